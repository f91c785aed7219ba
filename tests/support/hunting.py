"""Drives a hunt over a Python function, in this process."""

from puzzlepad.core.runs import Run
from puzzlepad.engine.summary import summarize_result


def run_function(solve, text):
    try:
        return Run("finished", solve(text))
    except Exception as error:
        return Run("crashed", stderr=repr(error))


def drive_hunt(hunt, run, max_inputs=None):
    """Runs one input at a time, and searches at most `max_inputs`. Returns each (text, batch)."""
    log = []
    while not hunt.done:
        if hunt.phase == "searching" and len(log) == max_inputs:
            hunt.expire_phase()
            continue
        batch = hunt.batch(1)
        [text] = batch.inputs
        log.append((text, batch))
        hunt.record(text, run(text))
    return log


def get_summary(hunt):
    return summarize_result(hunt.problem, hunt.get_result())
