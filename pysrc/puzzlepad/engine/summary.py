"""The messages that describe a stress test's progress and its result."""

from collections.abc import Iterator

from puzzlepad.core.messages import Message
from puzzlepad.engine.problem import Problem
from puzzlepad.engine.result import StressTestResult


def describe_progress(problem: Problem, result: StressTestResult) -> Message:
    if result.phase == "rerunning":
        return Message("hunt.rerunning")
    if result.phase == "attributing":
        return Message("hunt.attributing")
    if result.pending_fixed_count:
        return Message("hunt.fixed_inputs", n=result.pending_fixed_count)
    if result.smallest_failure and result.first_failure:
        return Message(
            "hunt.shrinking",
            found=problem.describe_size(result.first_failure.text),
            size=problem.describe_size(result.smallest_failure.text),
        )
    largest_size = problem.describe_size(result.largest_passed_input)
    return Message("hunt.searching", n=result.passed_count, size=largest_size)


def summarize_result(problem: Problem, result: StressTestResult) -> list[Message]:
    """Returns what the user must know besides the verdict. It may be empty after a failure.

    A helper program's error is reported by itself, with no summary.
    """
    if result.helper_error:
        return []
    summarize = _summarize_failure if result.failure else _summarize_search
    return [*summarize(problem, result), *problem.list_remarks(result)]


def list_details(problem: Problem, result: StressTestResult) -> list[Message]:
    """Describes how the failure was found and shrunk. Empty if there is no failure."""
    if result.helper_error or not (result.first_failure and result.failure):
        return []
    first_size = problem.describe_size(result.first_failure.text)
    final_size = problem.describe_size(result.failure.text)
    tried_count = result.passed_count + result.unconfirmed_count + result.unjudged_count + 1
    details = [Message("hunt.found", n=tried_count, size=first_size)]
    if final_size != first_size:
        details.append(Message("hunt.shrunk", size=final_size))
    return [*details, *problem.list_details(result.failure)]


def _summarize_failure(problem: Problem, result: StressTestResult) -> Iterator[Message]:
    assert result.failure
    if problem.measure_size(result.failure.text) > problem.small_size:
        yield Message("hunt.large", size=problem.describe_size(result.failure.text))
    if result.reruns and result.is_flaky:
        run_count, failure_count = result.reruns
        yield Message("hunt.comes_and_goes", failures=failure_count, runs=run_count)
    elif result.is_phase_expired or result.phase != "done":
        yield Message("hunt.cut_short")


def _summarize_search(problem: Problem, result: StressTestResult) -> Iterator[Message]:
    if result.first_failure:
        yield Message("hunt.not_attributed")
        return
    if result.pending_fixed_count:
        yield Message("hunt.stopped_before", n=result.pending_fixed_count)
    yield from problem.list_untried()
    if result.passed_count:
        largest_size = problem.describe_size(result.largest_passed_input)
        key = "hunt.nothing_found" if result.is_conclusive else "hunt.incomplete"
        yield Message(key, n=result.passed_count, size=largest_size)
        counts = result.passed_by_source.items()
        items = [Message("hunt.count", source=source, n=count) for source, count in counts]
        yield Message("hunt.counts", counts=items)
    else:
        yield Message("hunt.nothing_tried")
    if result.unconfirmed_count:
        yield Message("hunt.unconfirmed", n=result.unconfirmed_count)
    if result.runs_interfere:
        yield Message("hunt.reuse_disabled")
    if result.unjudged_count:
        yield Message("hunt.unjudged", n=result.unjudged_count, reason=result.unjudged_reason)
