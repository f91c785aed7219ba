"""The shrink phase: the problem proposes smaller inputs, and the engine keeps those that fail."""

from collections.abc import Iterable
from contextlib import suppress

from puzzlepad.engine.cases import Candidate, HelperProgramError, TestResult
from puzzlepad.engine.scheduler import Steps, T, Work
from puzzlepad.engine.state import EngineState
from puzzlepad.engine.verification import FailureVerifier

# Seconds for each helper program on an input that is not yet shrunk, where a brute force is slow.
PRELIMINARY_TIME_LIMIT = 1.0


def shrink_failure(state: EngineState, verifier: FailureVerifier, first: TestResult) -> Steps[None]:
    """Sets `state.failure` to a shrunk form of `first`, or raises the error of a helper program.

    To save time, only the last step is verified. If it does not hold, shrinking is repeated and
    every step is verified.
    """
    # A helper may fail on `first` only because the input is large, so shrinking goes on anyway.
    preliminary_limit = min(state.time_limit, PRELIMINARY_TIME_LIMIT)
    attributed = yield from verifier.attribute_failure(first, preliminary_limit)
    if isinstance(attributed, TestResult):
        state.failure = attributed
    is_uncertain = first.judgement.status in verifier.confirm_statuses or not state.failure
    last = yield from _ShrinkLoop(
        state, verifier, first, verify_steps=not is_uncertain
    ).minimize_failure()
    state.solution_time_limit = state.time_limit
    shrunk = None if last is first else (yield from verifier.verify_failure(last.case))
    is_settled = False
    if shrunk and shrunk.kind == first.kind:
        shrunk = shrunk._replace(case=last.case)
        attributed = yield from verifier.attribute_failure(shrunk, state.time_limit)
        is_settled = isinstance(attributed, TestResult)
    if state.failure and not is_settled:
        if last is not first:
            yield from _ShrinkLoop(state, verifier, first, verify_steps=True).minimize_failure()
        attributed = yield from verifier.attribute_failure(state.failure, state.time_limit)
    if not isinstance(attributed, TestResult):
        state.failure = None
        raise attributed
    state.failure = state.smallest_failure = attributed


class _ShrinkLoop:
    """Implements ShrinkContext. With `verify_steps`, it confirms and attributes each new `best`."""

    def __init__(
        self,
        state: EngineState,
        verifier: FailureVerifier,
        start: TestResult,
        *,
        verify_steps: bool,
    ) -> None:
        self._state = state
        self._verifier = verifier
        self._verify_steps = verify_steps
        self._visited_inputs = {start.text}
        self._set_best(start)

    def minimize_failure(self) -> Steps[TestResult]:
        state = self._state
        with suppress(TimeoutError, HelperProgramError):
            yield from state.problem.shrink(self, state.seed)
        state.enqueue_candidates(())
        return self.best

    def try_candidates(self, candidates: Iterable[Candidate]) -> Steps[bool]:
        state = self._state
        state.enqueue_candidates(candidates)
        while task := (yield from state.wait_for_task()):
            # A task with a helper's error has no result. It is skipped, which keeps `best`.
            case = task.result
            if not case or case.text in self._visited_inputs or not state.is_interesting(case.text):
                continue
            self._visited_inputs.add(case.text)
            if self._verify_steps:
                yield from self._verifier.confirm_failure(case)
                if not state.is_interesting(case.text):
                    continue
                failure = state.cache.failures[case.text]._replace(case=case)
                attributed = yield from self._verifier.attribute_failure(failure, state.time_limit)
                if not isinstance(attributed, TestResult):
                    continue
                state.failure = attributed
            self._set_best(state.cache.failures[case.text]._replace(case=case))
            return True
        if state.is_phase_expired:
            raise TimeoutError
        return False

    def has_passed(self, text: str) -> bool:
        return self._state.cache.has_passed(text)

    def run_work(self, work: Work[T]) -> Steps[T]:
        return self._state.scheduler.run_work(work, lambda: self._state.is_phase_expired)

    def _set_best(self, failure: TestResult) -> None:
        state, problem = self._state, self._state.problem
        self.best = state.smallest_failure = failure
        has_timed_out = failure.run.outcome == "timed_out"
        size = problem.measure_size(failure.text)
        is_large = size > max(problem.small_size, state.largest_passed_size)
        self.is_slow = has_timed_out and is_large
        if not is_large and not (has_timed_out and self._verify_steps):
            # A timeout on a small input is an infinite loop, which a shorter limit also shows.
            run_seconds = 0 if has_timed_out else failure.run.seconds
            typical_seconds = max(state.cache.slowest_pass_seconds, run_seconds)
            short_limit = max(state.time_limit / 10, 4 * typical_seconds)
            state.solution_time_limit = min(state.solution_time_limit, short_limit)
