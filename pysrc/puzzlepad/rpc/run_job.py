"""The Run button's job: a list of one test, whose result is sent whole, once it is final."""

from puzzlepad.core.errors import InputError
from puzzlepad.engine.cases import HelperProgramError
from puzzlepad.rpc.job_problem import InputOrigin, JobProblem
from puzzlepad.rpc.serialization import Json
from puzzlepad.rpc.suite_job import SuiteJob


class RunJob(SuiteJob):
    """`take_step` raises InputError if `input_text` is invalid."""

    def __init__(
        self, problem: JobProblem, input_text: str, time_limit: float, origin: InputOrigin
    ) -> None:
        judge = problem.create_input_judge(input_text, time_limit, origin)
        super().__init__(problem, [judge], time_limit)

    def _take_results(self) -> Json:
        [outcome] = self._runner.outcomes
        if isinstance(outcome, HelperProgramError):
            return {"judged": self._problem.serialize_helper_error(outcome)}
        if isinstance(outcome, InputError):
            raise outcome
        return {"judged": outcome and self._problem.serialize_result(outcome)}
