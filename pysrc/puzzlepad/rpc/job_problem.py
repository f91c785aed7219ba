"""The interface between a job and its problem, which is a built-in puzzle or a user's package."""

from typing import Literal, Protocol, TypedDict

from puzzlepad.core.runs import Run
from puzzlepad.engine.cases import HelperProgramError, TestResult
from puzzlepad.engine.problem import Problem
from puzzlepad.engine.suite import TestJudge
from puzzlepad.languages.reports import RunReport
from puzzlepad.rpc.program_plans import ProgramPlan
from puzzlepad.rpc.serialization import Json

# Who made an input: the user, a stress test, or a stress test whose spec had doubts.
InputOrigin = Literal["user", "generated", "unconfirmed"]


class ListedTest(TypedDict):
    """A test of the page's list. `expected` is None if it has no stored answer."""

    name: str
    input: str
    expected: str | None
    answerName: str | None
    isGenerated: bool  # Whether it is a stress test's counterexample.


class JobProblem(Protocol):
    """The `serialize_` methods return a `JudgedRun`."""

    requires_all_judged: bool  # Whether one unjudged input keeps a stress test from passing.

    def check_input(self, input_text: str) -> None:
        """Raises InputError if `input_text` is known to be invalid without running a program."""

    def plan_programs(self, *, is_stress_test: bool) -> list[ProgramPlan]:
        """Lists the programs to build.

        Raises InputError for any error that can be reported without waiting for a build.
        """

    def create_input_judge(
        self, input_text: str, time_limit: float, origin: InputOrigin
    ) -> TestJudge:
        """Returns the judge of the input box's text."""

    def create_test_judges(self, tests: list[ListedTest], time_limit: float) -> list[TestJudge]:
        """Returns a judge for each of `tests`. An invalid test raises only when it is judged."""

    def create_engine_problem(self, time_limit: float, saved_inputs: list[str]) -> Problem: ...

    def parse_report(self, program: str, report: RunReport) -> Run: ...

    def is_validator(self, program: str) -> bool: ...

    def decides_verdicts(self, program: str) -> bool:
        """Whether a spurious failure of `program` could be reported against the solution."""

    def serialize_result(self, result: TestResult) -> Json: ...

    def serialize_syntax_error(self, program: str, run: Run) -> Json:
        """Python reports a syntax error only when it runs `program`. No input causes it."""

    def serialize_helper_error(self, error: HelperProgramError) -> Json: ...
