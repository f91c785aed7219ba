"""Drives a SuiteRunner, until it is done or a signal arrives."""

from collections.abc import Callable

from puzzlepad.engine.suite import SuiteRunner
from puzzlepad.execution.driver import record_signals
from puzzlepad.execution.pool import ProgramsByName, open_pool


def drive_suite(
    runner: SuiteRunner, programs: ProgramsByName, time_limit: float, on_tick: Callable[[], None]
) -> int:
    """Returns the number of the signal that stopped `runner`, or 0. Calls `on_tick` between waits.

    Each request runs alone in its own process, so that its time and memory depend on no other run.
    """
    with record_signals() as signals, open_pool(programs) as pool:
        pool.disable_process_reuse()
        while not (runner.done or signals):
            [request] = runner.get_requests(1)
            pool.set_requests({request: request.time_limit or time_limit})
            if completed := pool.wait_for_run():
                run = completed.run
                run = run._replace(was_alone=True, remarks=(*run.remarks, *completed.hints))
                runner.record_run(request, run)
            on_tick()
    return signals[0] if signals else 0
