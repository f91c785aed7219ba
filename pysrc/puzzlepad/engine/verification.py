"""Checks that a failure is reproducible, and that the solution is at fault for it."""

from collections.abc import Collection

from puzzlepad.core.judgements import Status
from puzzlepad.engine.cases import HelperProgramError, TestCase, TestResult
from puzzlepad.engine.flakiness import FlakinessCheck
from puzzlepad.engine.result import RerunCounts
from puzzlepad.engine.scheduler import Steps, Task, Work
from puzzlepad.engine.state import EngineState


class FailureVerifier:
    """StressTestEngine documents `confirm_statuses` and `has_isolated_runs`."""

    def __init__(
        self, state: EngineState, confirm_statuses: Collection[Status], *, has_isolated_runs: bool
    ) -> None:
        self.confirm_statuses = confirm_statuses
        self._state = state
        self._has_isolated_runs = has_isolated_runs
        self._confirmed_inputs: set[str] = set()

    def confirm_failure(self, case: TestCase) -> Steps[TestResult | None]:
        """Reruns `case` in a fresh process if other runs could have caused its cached failure."""
        failures = self._state.cache.failures
        failure = failures[case.text]
        is_undisturbed = not failure.is_reused and failure.run.is_undisturbed
        is_confirmed = is_undisturbed or case.text in self._confirmed_inputs
        if failure.judgement.status in self.confirm_statuses and not is_confirmed:
            self._confirmed_inputs.add(case.text)
            yield from self._state.rerun_case(failure.case, is_fresh=True)
        return failures.get(case.text)

    def verify_failure(self, case: TestCase) -> Steps[TestResult | None]:
        """Returns the failure of `case`, flaky or not, or None if other runs caused it."""
        state = self._state
        original = state.cache.failures[case.text]
        confirmed = yield from self.confirm_failure(case)
        is_flaky = state.reruns is not None
        if (confirmed and not is_flaky) or not original.run.is_repeatable or state.runs_interfere:
            return confirmed
        check = FlakinessCheck()
        check.add_run(is_fresh=True, has_failed=bool(confirmed))
        counts = yield from self._run_check(check, original.case)
        if check.is_state_leak and not is_flaky:
            state.runs_interfere = True
            return None
        state.reruns = counts
        return original

    def check_flakiness(self, failure: TestResult) -> Steps[None]:
        """Counts how often the final `failure` recurs, where that is cheap and not yet known."""
        if self._has_isolated_runs and failure.run.is_repeatable and not self._state.reruns:
            self._state.reruns = yield from self._run_check(FlakinessCheck(), failure.case)

    def attribute_failure(
        self, failure: TestResult, time_limit: float
    ) -> Steps[TestResult | HelperProgramError]:
        """Returns `failure` if the solution is at fault, and otherwise the helper's error."""
        state = self._state
        with state.enter_phase("attributing"):
            for is_fresh in (False, True):  # An error counts only if fresh processes repeat it.
                try:
                    work = state.problem.attribute_failure(failure, time_limit)
                    return (yield from state.run_to_completion(work, is_fresh=is_fresh))
                except HelperProgramError as caught:
                    error = caught
        return error

    def is_error_reproducible(self, task: Task) -> Steps[bool]:
        """False if the helper that failed `task` was reused, and differs in a fresh process."""
        assert task.error
        request, run = task.last_runs.get(task.error.program, (None, None))
        if not (request and run and run.is_reused):
            return True

        def compare_rerun() -> Work[bool]:
            rerun = yield request
            return (rerun.outcome, rerun.stdout) == (run.outcome, run.stdout)

        with self._state.enter_phase("attributing"):
            return (yield from self._state.run_to_completion(compare_rerun(), is_fresh=True))

    def _run_check(self, check: FlakinessCheck, case: TestCase) -> Steps[RerunCounts]:
        state = self._state
        plan = check.plan_process_runs if self._has_isolated_runs else check.plan_interpreter_runs
        with state.enter_phase("rerunning"):
            for is_fresh in plan():
                yield from state.rerun_case(case, is_fresh=is_fresh)
                failure = state.cache.failures.get(case.text)
                has_failed_fresh = bool(failure and not failure.is_reused)
                check.add_run(is_fresh=is_fresh or has_failed_fresh, has_failed=bool(failure))
                if state.is_phase_expired:
                    break
        return RerunCounts(check.run_count, check.failure_count)
