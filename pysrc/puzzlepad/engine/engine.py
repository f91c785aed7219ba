"""The engine's interface for drivers, and the order of its phases."""

from collections.abc import Collection
from types import MappingProxyType

from puzzlepad.core.judgements import Status
from puzzlepad.core.runs import SOLUTION, Run, RunRequest
from puzzlepad.engine.cases import HelperProgramError, TestCase
from puzzlepad.engine.problem import Problem
from puzzlepad.engine.result import Phase, StressTestResult
from puzzlepad.engine.scheduler import Steps, Task
from puzzlepad.engine.search import find_failure
from puzzlepad.engine.shrink_loop import shrink_failure
from puzzlepad.engine.state import EngineState
from puzzlepad.engine.verification import FailureVerifier


class StressTestEngine:
    """Searches for an input on which the solution fails, verifies the failure, and shrinks it.

    A driver calls `get_requests`, runs them and passes each to `record_run`, until `done`.

    A failure whose status is in `confirm_statuses` is rerun in a fresh process, because other runs
    may have caused it. `has_isolated_runs` says that a fresh process is cheap: the final failure is
    then rerun to check for flakiness. With `require_all_judged`, a search that left an input
    unjudged is not a pass.
    """

    def __init__(
        self,
        problem: Problem,
        seed: int,
        time_limit: float,
        *,
        confirm_statuses: Collection[Status] = (),
        has_isolated_runs: bool = False,
        require_all_judged: bool = False,
    ) -> None:
        self._state = EngineState(problem, seed, time_limit)
        self._verifier = FailureVerifier(
            self._state, confirm_statuses, has_isolated_runs=has_isolated_runs
        )
        self._require_all_judged = require_all_judged
        self._steps = self._run_phases()
        self._advance_phases()

    @property
    def problem(self) -> Problem:
        return self._state.problem

    @property
    def seed(self) -> int:
        return self._state.seed

    @property
    def time_limit(self) -> float:
        return self._state.time_limit

    @property
    def phase(self) -> Phase:
        return self._state.phase

    @property
    def done(self) -> bool:
        return self._state.phase == "done"

    @property
    def is_phase_expired(self) -> bool:
        return self._state.is_phase_expired

    @property
    def is_confirming(self) -> bool:
        """Whether the pending requests need fresh processes that no other run can disturb."""
        return self._state.is_confirming

    @property
    def runs_interfere(self) -> bool:
        """Whether the driver must stop reusing processes."""
        return self._state.runs_interfere

    @property
    def pending_fixed_count(self) -> int:
        return 0 if self._state.first_failure else self._state.pending_fixed_count

    @property
    def has_judged(self) -> bool:
        """Whether the search has a result for at least one input."""
        state = self._state
        has_count = state.passed_by_source or state.unjudged_count or state.unconfirmed_count
        return bool(has_count or state.first_failure)

    def get_requests(self, max_count: int) -> list[RunRequest]:
        """Returns up to `max_count` pending requests. They stay pending until recorded."""
        return self._state.scheduler.get_requests(max_count, self._is_interesting_task)

    def get_time_limit(self, request: RunRequest) -> float:
        state = self._state
        default = state.solution_time_limit if request.program == SOLUTION else state.time_limit
        return request.time_limit or default

    def record_run(self, request: RunRequest, run: Run) -> None:
        self._state.scheduler.record_run(request, run)
        self._advance_phases()

    def expire_phase(self) -> None:
        """Ends the current phase. Keep driving until `done`: verification may need more runs."""
        if not self.done:
            self._state.is_phase_expired = True
            self._advance_phases()

    def get_result(self) -> StressTestResult:
        """Returns a snapshot, which later runs do not change."""
        state = self._state
        return StressTestResult(
            phase=state.phase,
            is_phase_expired=state.is_phase_expired,
            first_failure=state.first_failure,
            smallest_failure=state.smallest_failure,
            failure=state.failure,
            reruns=state.reruns,
            helper_error=state.helper_error,
            passed_by_source=MappingProxyType(dict(state.passed_by_source)),
            largest_passed_input=state.largest_passed_input,
            unconfirmed_count=state.unconfirmed_count,
            unjudged_count=state.unjudged_count,
            unjudged_reason=state.unjudged_reason,
            pending_fixed_count=self.pending_fixed_count,
            runs_interfere=state.runs_interfere,
            is_conclusive=bool(state.failure) or self._is_complete_pass(),
        )

    def _is_complete_pass(self) -> bool:
        state = self._state
        return bool(state.passed_by_source) and not (
            state.first_failure
            or state.helper_error
            or state.pending_fixed_count
            or (self._require_all_judged and state.unjudged_count)
            or state.problem.list_untried()
        )

    def _is_interesting_task(self, task: Task) -> bool:
        return isinstance(task.result, TestCase) and self._state.is_interesting(task.result.text)

    def _advance_phases(self) -> None:
        next(self._steps, None)

    def _run_phases(self) -> Steps[None]:
        state, verifier = self._state, self._verifier
        try:
            first = yield from find_failure(state, verifier)
            state.first_failure = state.smallest_failure = first
            if not first:
                state.problem.validate_pass()
            elif first.judgement.status == "unsupported":
                state.failure = first  # The browser's limit is at fault, so it is not shrunk.
            else:
                state.phase, state.is_phase_expired = "shrinking", False
                yield from shrink_failure(state, verifier, first)
            if state.failure:
                yield from verifier.check_flakiness(state.failure)
        except HelperProgramError as error:
            if not state.failure:
                with state.enter_phase("attributing"):
                    work = state.problem.locate_error(error)
                    state.helper_error = yield from state.scheduler.run_work(work)
        state.enqueue_candidates(())
        state.phase = "done"
