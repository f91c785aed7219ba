"""The mutable state that the engine's phases share. It is private to this package."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from puzzlepad.core.messages import Message
from puzzlepad.engine.cases import Candidate, HelperProgramError, TestCase, TestResult
from puzzlepad.engine.problem import Problem
from puzzlepad.engine.result import Phase, RerunCounts
from puzzlepad.engine.result_cache import ResultCache
from puzzlepad.engine.scheduler import Scheduler, Steps, T, Task, Work


class EngineState:
    def __init__(self, problem: Problem, seed: int, time_limit: float) -> None:
        self.problem = problem
        self.seed = seed
        self.time_limit = time_limit
        self.cache = ResultCache()
        self.scheduler = Scheduler()
        self.solution_time_limit = time_limit  # Lowered while a small input is being shrunk.
        self.is_confirming = False
        self.largest_passed_size = 0

        # StressTestResult documents these.
        self.phase: Phase = "searching"
        self.is_phase_expired = False
        self.first_failure: TestResult | None = None
        self.smallest_failure: TestResult | None = None
        self.failure: TestResult | None = None
        self.reruns: RerunCounts | None = None
        self.helper_error: HelperProgramError | None = None
        self.passed_by_source: Counter[Message] = Counter()
        self.largest_passed_input = ""
        self.unconfirmed_count = 0
        self.unjudged_count = 0
        self.unjudged_reason: Message | None = None
        self.pending_fixed_count = problem.fixed_input_count
        self.runs_interfere = False

    def is_interesting(self, text: str) -> bool:
        """Whether the input `text` fails, with the first failure's kind if there is one yet."""
        failure, first = self.cache.failures.get(text), self.first_failure
        return failure is not None and (first is None or failure.kind == first.kind)

    def enqueue_candidates(self, candidates: Iterable[Candidate]) -> None:
        """Replaces the queue. Each task's result is its TestCase, or None."""
        self.scheduler.replace_queue(map(self._judge_candidate, candidates))

    def wait_for_task(self) -> Steps[Task | None]:
        return self.scheduler.wait_for_task(lambda: self.is_phase_expired)

    def rerun_case(self, case: TestCase, *, is_fresh: bool) -> Steps[None]:
        """Replaces the cached result of `case`."""
        self.cache.remove_result(case.text)
        yield from self.run_to_completion(self._judge_candidate(case), is_fresh=is_fresh)

    def run_to_completion(self, work: Work[T], *, is_fresh: bool) -> Steps[T]:
        """Runs `work` with the full time limit, even if the phase has expired.

        With `is_fresh`, the driver gives each run a fresh process.
        """
        previous_limit = self.solution_time_limit
        self.is_confirming, self.solution_time_limit = is_fresh, self.time_limit
        try:
            return (yield from self.scheduler.run_work(work))
        finally:
            self.is_confirming, self.solution_time_limit = False, previous_limit

    @contextmanager
    def enter_phase(self, phase: Phase) -> Iterator[None]:
        """Suspends the current phase, and therefore its timer, until the block ends."""
        suspended = self.phase, self.is_phase_expired
        self.phase, self.is_phase_expired = phase, False
        try:
            yield
        finally:
            self.phase, self.is_phase_expired = suspended

    def _judge_candidate(self, candidate: Candidate) -> Work[TestCase | None]:
        case = candidate if isinstance(candidate, TestCase) else (yield from candidate)
        if case and case.text not in self.cache:
            result = yield from self.problem.judge_case(case)
            if case.text not in self.cache:  # A concurrent task may have had the same input.
                self.cache.add_result(case.text, result)
        return case
