"""The search phase: judges the problem's candidates in order, until one fails."""

from puzzlepad.engine.cases import TestCase, TestResult
from puzzlepad.engine.result_cache import hash_input
from puzzlepad.engine.scheduler import Steps, Task
from puzzlepad.engine.state import EngineState
from puzzlepad.engine.verification import FailureVerifier

MAX_CONSECUTIVE_DUPLICATES = 1_000  # After this many, the problem has no new input left.


def find_failure(state: EngineState, verifier: FailureVerifier) -> Steps[TestResult | None]:
    """Returns the first verified failure. Raises HelperProgramError if a helper fails first."""
    seen_hashes: set[int] = set()
    while True:
        state.enqueue_candidates(state.problem.generate_candidates(state.seed))
        state.pending_fixed_count = state.problem.fixed_input_count
        outcome = yield from _consume_queue(state, verifier, seen_hashes)
        if not isinstance(outcome, Task):
            return outcome
        assert outcome.error
        if state.runs_interfere or (yield from verifier.is_error_reproducible(outcome)):
            raise outcome.error
        state.runs_interfere = True  # The search restarts, and the driver stops reusing processes.


def _consume_queue(
    state: EngineState, verifier: FailureVerifier, seen_hashes: set[int]
) -> Steps[TestResult | Task | None]:
    """Returns the first failure, or the task in which a helper program failed."""
    duplicate_count = 0
    max_duplicates = MAX_CONSECUTIVE_DUPLICATES + len(seen_hashes) + state.pending_fixed_count
    while duplicate_count < max_duplicates and (task := (yield from state.wait_for_task())):
        if task.error:
            return task
        state.pending_fixed_count = max(0, state.pending_fixed_count - 1)
        case: TestCase | None = task.result
        duplicate_count += 1
        if case and hash_input(case.text) not in seen_hashes:
            seen_hashes.add(hash_input(case.text))
            duplicate_count = 0
            if failure := (yield from _count_result(state, verifier, case)):
                return failure
    return None


def _count_result(
    state: EngineState, verifier: FailureVerifier, case: TestCase
) -> Steps[TestResult | None]:
    """Adds the cached result of `case` to the counters, or returns it if it is a real failure."""
    if reason := state.cache.get_unjudged_reason(case.text):
        state.unjudged_count += 1
        state.unjudged_reason = state.unjudged_reason or reason
    elif state.cache.has_passed(case.text):
        state.passed_by_source[case.source] += 1
        size = state.problem.measure_size(case.text)
        if size > state.largest_passed_size:
            state.largest_passed_size, state.largest_passed_input = size, case.text
    elif case.text in state.cache.failures:
        if failure := (yield from verifier.verify_failure(case)):
            # The cached result may be that of a later candidate with the same input.
            return failure._replace(case=case)
        state.unconfirmed_count += 1
    return None
