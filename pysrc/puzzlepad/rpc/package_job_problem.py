"""The stress page's package as the problem of a job."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import partial
from typing import Any

from puzzlepad.core.judgements import Judgement, Status, judge_unfinished_run
from puzzlepad.core.messages import Message
from puzzlepad.core.output_tokens import MAX_OUTPUT_BYTES
from puzzlepad.core.runs import SOLUTION, Run
from puzzlepad.engine.cases import HelperProgramError, TestResult
from puzzlepad.engine.suite import TestJudge
from puzzlepad.languages.reports import RunReport, parse_run_report
from puzzlepad.languages.tracebacks import find_error_line
from puzzlepad.rpc.job_problem import InputOrigin, ListedTest
from puzzlepad.rpc.package_programs import get_program_language, plan_package_programs
from puzzlepad.rpc.package_requests import load_page_package
from puzzlepad.rpc.program_plans import ProgramPlan
from puzzlepad.rpc.serialization import Json, serialize_judged_run, serialize_marks
from puzzlepad.stress.generation.arguments import parse_arguments
from puzzlepad.stress.judging.attribution import get_checked_reference
from puzzlepad.stress.judging.comparison import Suggestion, find_first_difference
from puzzlepad.stress.package.loader import normalize_input
from puzzlepad.stress.package.model import FixedTest
from puzzlepad.stress.package.roles import UNCONFIRMED_MARK, is_unconfirmed_test
from puzzlepad.stress.problem import StressProblem, check_has_inputs
from puzzlepad.stress.spec_loading import parse_spec_file

# The page's interpreter runs every program under the name solution.py.
_QUOTED_SCRIPT_PATH = re.compile(r'"[^"\n]*solution\.py"')
_SCRIPT_FRAME = re.compile(r'(?m)^  File "[^"\n]*solution\.py".*\n(    .*\n)*')


class PackageJobProblem:
    """A `JobProblem` whose results are `StressRun`s. `options` go to `load_page_package`."""

    requires_all_judged = False

    def __init__(self, files: Mapping[str, str], has_checks: bool, **options: Any) -> None:
        self._files = files
        self._has_checks = has_checks
        self._package = load_page_package(files, **options)

    def check_input(self, input_text: str) -> None:
        """Only the validator, which is a program, can reject an input."""

    def plan_programs(self, *, is_stress_test: bool) -> list[ProgramPlan]:
        if is_stress_test:
            check_has_inputs(self._package)
            for generator in self._package.generators:
                parse_arguments(generator.arguments)
        return plan_package_programs(self._package, self._files, with_generators=is_stress_test)

    def create_input_judge(
        self, input_text: str, time_limit: float, origin: InputOrigin
    ) -> TestJudge:
        """A test with the same tokens as `input_text` supplies the expected output."""
        package, text = self._package, normalize_input(input_text)
        tokens = text.split()
        matches = (test for test in package.tests if test.text.split(None, len(tokens)) == tokens)
        name = UNCONFIRMED_MARK if origin == "unconfirmed" else "input"
        test = next(matches, FixedTest(name, text, is_generated=origin != "user"))
        test = test._replace(text=text)
        tests = package.tests if test.answer is None else (test,)
        return partial(self._create_test_problem(tests, time_limit).judge_test, test)

    def create_test_judges(self, tests: list[ListedTest], time_limit: float) -> list[TestJudge]:
        """`tests` replace the package's own, whose texts the page need not send.

        Tests with the same input and different answers go to different problems, so that a test is
        judged by its own answer only.
        """
        answers_by_input: dict[str, dict[str | None, int]] = defaultdict(dict)
        groups: dict[int, list[FixedTest]] = defaultdict(list)
        grouped_tests = []
        for test in map(_make_fixed_test, tests):
            answers = answers_by_input[test.text]
            group_index = answers.setdefault(test.answer, len(answers))
            groups[group_index].append(test)
            grouped_tests.append((group_index, test))
        problems = [self._create_test_problem(group, time_limit) for group in groups.values()]
        return [partial(problems[index].judge_test, test) for index, test in grouped_tests]

    def create_engine_problem(self, time_limit: float, saved_inputs: list[str]) -> StressProblem:
        return StressProblem(self._package, time_limit, saved_inputs, has_checks=self._has_checks)

    def parse_report(self, program: str, report: RunReport) -> Run:
        path = self._get_path(program)
        language = get_program_language(self._package, path)
        run = parse_run_report(report, language, MAX_OUTPUT_BYTES)
        if language != "python":
            return run
        if program not in dict(self._package.generators):
            return run._replace(stderr=_QUOTED_SCRIPT_PATH.sub(lambda _: f'"{path}"', run.stderr))
        # A generator's script is the hook that runs it, whose frames are not the user's code.
        stderr = _SCRIPT_FRAME.sub("", run.stderr)
        report = {**report, "stderr": stderr, "line": find_error_line(stderr, path)}
        return parse_run_report(report, language, MAX_OUTPUT_BYTES)

    def is_validator(self, program: str) -> bool:
        return program == self._package.validator

    def decides_verdicts(self, program: str) -> bool:
        return program in (self._package.reference, self._package.checker)

    def serialize_result(self, result: TestResult) -> Json:
        package, output, expected = self._package, result.run.stdout, result.expected
        marks = None
        if expected is not None and not package.checker:
            spans = find_first_difference(output, expected, package.comparison)
            marks = serialize_marks(output, expected, spans)
        details = result.judgement.details
        suggestion = {
            name: value
            for detail in details
            if isinstance(detail, Suggestion)
            for name, value in detail.args.items()
        }
        doubts = self._serialize_spec_doubts() if result.doubts else []
        if result.doubts and not doubts:
            details = (*details, Message("bridge.unconfirmed_input"))
        judgement = result.verdict._replace(details=(*details, *result.caveats))
        return serialize_judged_run(judgement, result.text, result.run, result.verdict_code) | {
            "file": package.solution,
            "expected": expected,
            "marks": marks,
            "suggestion": suggestion or None,
            "doubts": doubts,
        }

    def serialize_syntax_error(self, program: str, run: Run) -> Json:
        judgement = judge_unfinished_run(run, 0, MAX_OUTPUT_BYTES)
        assert judgement
        return self._serialize_program_error(self._get_path(program), judgement, None, run)

    def serialize_helper_error(self, error: HelperProgramError) -> Json:
        line = error.line_in_program or find_error_line(error.stderr, error.program)
        run = Run("crashed", stderr=error.stderr, line=line)
        # An error that names the solution means that its passes are no evidence of correctness.
        status: Status = "unjudged" if error.program == self._package.solution else "error"
        judgement = Judgement(status, Message("common.not_judged"), error.message, ())
        return self._serialize_program_error(error.program, judgement, error.text, run)

    def _serialize_spec_doubts(self) -> list[Json]:
        """Returns no doubts beside a generator, where confirming them would not help."""
        spec = self._package.spec if self._package.generates_from_spec else None
        return list(map(vars, parse_spec_file(spec).doubts)) if spec else []

    def _create_test_problem(self, tests: Iterable[FixedTest], time_limit: float) -> StressProblem:
        """It has no generators, since the page builds them only for a stress test."""
        package = self._package.remove_generators()._replace(tests=tuple(tests))
        return StressProblem(package, time_limit, has_checks=self._has_checks)

    def _serialize_program_error(
        self, path: str, judgement: Judgement, input_text: str | None, run: Run
    ) -> Json:
        if path != self._package.solution:
            judgement = judgement._replace(title=Message("bridge.helper_failed", name=path))
        comparison_fields = {"expected": None, "marks": None, "suggestion": None}
        return serialize_judged_run(judgement, input_text, run) | {"file": path} | comparison_fields

    def _get_path(self, program: str) -> str:
        if program == get_checked_reference(self._package):
            return self._package.reference or program
        return self._package.solution if program == SOLUTION else program


def _make_fixed_test(test: ListedTest) -> FixedTest:
    name, answer = test["name"], test["expected"]
    answer_name = None if answer is None else test["answerName"] or name
    text = normalize_input(test["input"])
    is_generated = test["isGenerated"] or is_unconfirmed_test(name)
    return FixedTest(name, text, answer, answer_name, is_generated=is_generated)
