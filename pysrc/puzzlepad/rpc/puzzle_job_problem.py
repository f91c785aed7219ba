"""A built-in puzzle as the problem of a job."""

from functools import partial

from puzzlepad.core.judgements import judge_unfinished_run
from puzzlepad.core.messages import Message
from puzzlepad.core.runs import SOLUTION, Run, RunRequest
from puzzlepad.engine.cases import HelperProgramError, TestCase, TestResult
from puzzlepad.engine.scheduler import Work
from puzzlepad.engine.suite import TestJudge
from puzzlepad.languages.reports import RunReport, parse_run_report
from puzzlepad.puzzles import registry
from puzzlepad.puzzles.problem import PuzzleProblem, judge_puzzle_run
from puzzlepad.rpc.job_problem import InputOrigin, ListedTest
from puzzlepad.rpc.program_plans import ProgramPlan, make_program_plan
from puzzlepad.rpc.puzzle_requests import parse_page_input
from puzzlepad.rpc.serialization import Json, serialize_judged_run, serialize_marks


class PuzzleJobProblem:
    """A `JobProblem` whose generators, validator and checker are the puzzle's own functions."""

    requires_all_judged = True  # Every input that a puzzle generates is valid.

    def __init__(self, name: str, rule: str | None, language: str, source: str) -> None:
        self._puzzle = registry.find_puzzle(name).with_rule(rule)
        self._language = language
        self._source = source

    def check_input(self, input_text: str) -> None:
        parse_page_input(self._puzzle, input_text)

    def plan_programs(self, *, is_stress_test: bool) -> list[ProgramPlan]:
        plan = make_program_plan(
            SOLUTION,
            self._language,
            [(self._source, {})],
            interpreter_group="solution",
            max_output_bytes=self._puzzle.output_bytes,
        )
        return [plan]

    def create_input_judge(
        self, input_text: str, time_limit: float, origin: InputOrigin
    ) -> TestJudge:
        return partial(self._judge_input, input_text, time_limit, with_answer=False)

    def create_test_judges(self, tests: list[ListedTest], time_limit: float) -> list[TestJudge]:
        return [
            partial(self._judge_input, test["input"], time_limit, with_answer=True)
            for test in tests
        ]

    def create_engine_problem(self, time_limit: float, saved_inputs: list[str]) -> PuzzleProblem:
        return PuzzleProblem(self._puzzle, time_limit, saved_inputs)

    def parse_report(self, program: str, report: RunReport) -> Run:
        return parse_run_report(report, self._language, self._puzzle.output_bytes)

    def is_validator(self, program: str) -> bool:
        return False

    def decides_verdicts(self, program: str) -> bool:
        return False

    def serialize_result(self, result: TestResult) -> Json:
        output, expected = result.run.stdout, result.expected
        judged = serialize_judged_run(
            result.judgement, result.text, result.run, result.verdict_code
        )
        if expected is None:
            return judged
        has_unique_answer, spans = self._puzzle.has_unique_answer, None
        if has_unique_answer and result.judgement.status == "wrong":
            # Imported here, so that other jobs do not wait for puzzlepad.stress.
            from puzzlepad.stress.judging.comparison import find_first_difference
            from puzzlepad.stress.package.model import ComparisonOptions

            spans = find_first_difference(output, expected, ComparisonOptions())
        marks = serialize_marks(output, expected, spans)
        return judged | {
            "expected": expected,
            "marks": marks,
            "hasOtherAnswers": not has_unique_answer,
        }

    def serialize_syntax_error(self, program: str, run: Run) -> Json:
        judgement = judge_unfinished_run(run, 0, self._puzzle.output_bytes)
        assert judgement
        return serialize_judged_run(judgement, None, run)

    def serialize_helper_error(self, error: HelperProgramError) -> Json:
        raise error  # Unreachable, because a puzzle has no helper programs.

    def _judge_input(self, text: str, time_limit: float, *, with_answer: bool) -> Work[TestResult]:
        """The solution receives the canonical input, however `text` is formatted.

        With `with_answer`, the result's `expected` is our solver's output.
        """
        puzzle = self._puzzle
        canonical_text = puzzle.write(parse_page_input(puzzle, text))
        run = yield RunRequest(SOLUTION, canonical_text)
        parsed_input = puzzle.parse(canonical_text)
        judgement = judge_puzzle_run(puzzle, parsed_input, run, time_limit)
        if judgement.status != "accepted" and (notes := puzzle.list_notes(parsed_input)):
            details = (*judgement.details, Message("sandbox.invalid_input_note"), *notes)
            judgement = judgement._replace(details=details)
        case = TestCase(canonical_text, Message("hunt.source.examples"))
        expected = puzzle.solve(parsed_input) if with_answer else None
        return TestResult(case, run, judgement, expected=expected)
