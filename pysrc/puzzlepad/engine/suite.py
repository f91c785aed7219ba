"""Judges the solution on every test of a list, without stopping at a failure or shrinking it."""

from collections.abc import Callable, Sequence

from puzzlepad.core.errors import InputError
from puzzlepad.core.runs import Run, RunRequest
from puzzlepad.engine.cases import TestResult
from puzzlepad.engine.scheduler import Scheduler, Steps, Work

# An InputError means that the input is invalid or, as a HelperProgramError, that a helper failed.
TestOutcome = TestResult | InputError
# Judges one test, or raises InputError. It is called again to confirm a failure.
TestJudge = Callable[[], Work[TestResult]]


class SuiteRunner:
    """A driver calls `get_requests`, runs them and passes each to `record_run`, until `done`.

    The tests run concurrently, and may reuse processes. Afterwards, each failure that another run
    could have caused is judged again, one isolated request at a time.
    """

    def __init__(self, judges: Sequence[TestJudge]) -> None:
        self.done = False
        self._scheduler = Scheduler()
        self._tests = [_SuiteTest(judge) for judge in judges]
        self._steps = self._judge_tests()
        next(self._steps, None)

    @property
    def outcomes(self) -> list[TestOutcome | None]:
        """The outcome of each test, in order. It is None until it is final."""
        return [test.outcome for test in self._tests]

    def get_requests(self, max_count: int) -> list[RunRequest]:
        """Returns up to `max_count` pending requests. They stay pending until recorded."""
        return self._scheduler.get_requests(max_count, lambda _: False)

    def record_run(self, request: RunRequest, run: Run) -> None:
        self._scheduler.record_run(request, run)
        next(self._steps, None)

    def _judge_tests(self) -> Steps[None]:
        self._scheduler.replace_queue(test.judge_once(is_isolated=False) for test in self._tests)
        while (yield from self._scheduler.wait_for_task(bool)):
            pass
        for test in self._tests:
            if test.outcome is None:
                yield from self._scheduler.run_work(test.judge_once(is_isolated=True))
        self.done = True


class _SuiteTest:
    def __init__(self, judge: TestJudge) -> None:
        self.outcome: TestOutcome | None = None
        self._judge = judge
        self._undisturbed_runs: dict[RunRequest, Run] = {}

    def judge_once(self, *, is_isolated: bool) -> Work[None]:
        """Sets `outcome`, unless it is a failure that needs a second call with `is_isolated`."""
        work, is_disturbed = self._judge(), False
        outcome: TestOutcome
        try:
            request = next(work)
            while True:
                run = self._undisturbed_runs.pop(request, None) if is_isolated else None
                if run is None:
                    run = yield request._replace(is_isolated=is_isolated or request.is_isolated)
                    if not run.is_undisturbed:
                        is_disturbed = True
                    elif not is_isolated:
                        self._undisturbed_runs[request] = run
                request = work.send(run)
        except StopIteration as stop:
            outcome = stop.value
        except InputError as error:
            outcome = error
        has_passed = isinstance(outcome, TestResult) and outcome.judgement.status == "accepted"
        if has_passed or is_isolated or not is_disturbed:
            self.outcome = outcome
            self._undisturbed_runs.clear()
