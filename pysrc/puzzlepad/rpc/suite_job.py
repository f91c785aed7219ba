"""The job that judges a list of tests. It reports each test's outcome as soon as there is one."""

from collections.abc import Sequence
from functools import partial

from puzzlepad.core.errors import InputError
from puzzlepad.core.runs import SOLUTION, Run, RunRequest
from puzzlepad.engine.cases import TestResult
from puzzlepad.engine.scheduler import Work
from puzzlepad.engine.suite import SuiteRunner, TestJudge, TestOutcome
from puzzlepad.languages import get_browser_language
from puzzlepad.languages.reports import RunReport
from puzzlepad.rpc.job_problem import JobProblem
from puzzlepad.rpc.run_requests import IdentifiedReports, RequestIdTable, serialize_request
from puzzlepad.rpc.serialization import Json, make_final_step
from puzzlepad.rpc.suite_rows import serialize_row

MAX_BATCH_SIZE = 128
# A step takes no further request once its inputs total this length. Long tests are thus judged one
# at a time, and a reference that times out on one of them is not run on the longer ones.
MAX_BATCH_INPUT_CHARS = 8_000


class SuiteJob:
    """Each step has a `TestRow` for every test whose outcome has changed.

    A failure is sent at once, and again when `SuiteRunner` has confirmed it, because confirming
    takes a new interpreter.
    """

    def __init__(self, problem: JobProblem, judges: Sequence[TestJudge], time_limit: float) -> None:
        self._problem = problem
        self._time_limit = time_limit
        self._has_single_test = len(judges) == 1
        self._request_ids = RequestIdTable()
        self._unsent_outcomes: dict[int, TestOutcome] = {}
        self._runner = SuiteRunner(
            [partial(self._record_outcome, index, judge) for index, judge in enumerate(judges)]
        )

    def take_step(self, reports: IdentifiedReports) -> Json:
        problem, runner = self._problem, self._runner
        for request, report in self._request_ids.resolve_ids(reports):
            run = problem.parse_report(request.program, report)
            if report["cause"] == "syntax":
                return make_final_step(problem.serialize_syntax_error(request.program, run))
            is_reused = self._can_be_disturbed(request.program, report, run)
            runner.record_run(request, run._replace(is_reused=is_reused))
        requests = [
            serialize_request(
                request,
                request_id,
                request.time_limit or self._time_limit,
                is_fresh=self._has_single_test and request.program == SOLUTION,
            )
            for request, request_id in self._request_ids.assign_ids(self._select_requests()).items()
        ]
        step = make_final_step(None) | {"isDone": runner.done, "requests": requests}
        return step | {"batchSize": MAX_BATCH_SIZE, "canRunAhead": False} | self._take_results()

    def _take_results(self) -> Json:
        """Returns the fields of a step that carry the outcomes since the previous step."""
        outcomes, self._unsent_outcomes = self._unsent_outcomes, {}
        final_outcomes = self._runner.outcomes if outcomes else []
        rows = [
            serialize_row(self._problem, outcome)
            | {"index": index, "isConfirmed": final_outcomes[index] is not None}
            for index, outcome in outcomes.items()
        ]
        return {"rows": rows}

    def _record_outcome(self, index: int, judge: TestJudge) -> Work[TestResult]:
        try:
            result = yield from judge()
        except InputError as error:
            self._unsent_outcomes[index] = error
            raise
        self._unsent_outcomes[index] = result
        return result

    def _select_requests(self) -> list[RunRequest]:
        selected: list[RunRequest] = []
        char_count = 0
        for request in self._runner.get_requests(MAX_BATCH_SIZE):
            if char_count >= MAX_BATCH_INPUT_CHARS:
                break
            selected.append(request)
            char_count += len(request.stdin) + sum(len(text) for _, text in request.files)
        return selected

    def _can_be_disturbed(self, program: str, report: RunReport, run: Run) -> bool:
        """Whether an earlier run may have affected `run` in a way that causes a false failure."""
        is_valid_input = self._problem.is_validator(program) and run.outcome == "finished"
        if report["was_fresh"] or is_valid_input:
            return False
        return program == SOLUTION or get_browser_language(program) == "python"
