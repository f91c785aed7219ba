"""Judges the solution on one input of a user's problem."""

import math
from collections import defaultdict
from typing import TYPE_CHECKING, NamedTuple

from puzzlepad.core.judgements import (
    Judgement,
    apply_run_checks,
    judge_unfinished_run,
    make_judgement,
    make_unjudged,
)
from puzzlepad.core.messages import Message
from puzzlepad.core.output_tokens import MAX_OUTPUT_BYTES
from puzzlepad.core.runs import SOLUTION, Run
from puzzlepad.engine.cases import HelperProgramError, TestCase, TestResult
from puzzlepad.engine.scheduler import Work
from puzzlepad.stress import helper_errors
from puzzlepad.stress.generation.invocation import Provenance
from puzzlepad.stress.judging.checker import KATTIS_ACCEPTED, Checker, trim_trailing_whitespace
from puzzlepad.stress.judging.comparison import Suggestion, compare_outputs
from puzzlepad.stress.judging.pass_evidence import PassEvidence
from puzzlepad.stress.package.model import FixedTest, ProblemPackage
from puzzlepad.stress.package.roles import is_unconfirmed_test
from puzzlepad.stress.program_io import ProgramRunner

if TYPE_CHECKING:
    from puzzlepad.spec.model import InputSpec

# If the reference times out on an input up to this length, the cause is its values, not its size.
SHORT_INPUT_CHARS = 100
# The reference's time limit on a test with a stored answer. A timeout only skips the cross-check.
CROSS_CHECK_TIME_LIMIT = 1.0

_BLAMELESS_STATUSES = ("accepted", "unjudged", "unsupported")
_PROGRAMMING_ERRORS = (
    "SyntaxError",
    "IndentationError",
    "NameError",
    "ImportError",
    "ModuleNotFoundError",
)


class _Assessment(NamedTuple):
    """A judgement of the solution's run, with the expected output and its source."""

    judgement: Judgement
    expected: str | None
    reference_run: Run | None = None


class Judge:
    """`checked_reference` is the `RunRequest.program` of the reference's sanitizer build."""

    def __init__(
        self, package: ProblemPackage, time_limit: float, checked_reference: str | None = None
    ) -> None:
        self.package = package
        self.spec: InputSpec | None = None  # If set, it finds the test case of a difference.
        sources = {**package.sources, SOLUTION: package.sources.get(package.solution, "")}
        input_programs = filter(None, (SOLUTION, package.reference, package.validator))
        program_sources = {name: sources.get(name, "") for name in input_programs}
        if checked_reference and package.reference:
            program_sources[checked_reference] = program_sources[package.reference]
        self.runner = ProgramRunner(program_sources)
        self.evidence = PassEvidence(package, self.runner)
        self.rejected_tests: dict[str, Message | str] = {}  # The reason, by test name.
        # The names of tests whose run hit a platform limit.
        self.unfinished_tests: set[str] = set()
        self.checker: Checker | None = None
        if name := package.checker:
            self.checker = Checker(name, sources.get(name, ""), time_limit)
        self._time_limit = time_limit
        # Keyed by input text, since a saved or generated input may equal a fixed test.
        self._answered_tests: dict[str, list[FixedTest]] = defaultdict(list)
        for test in package.tests:
            if test.answer is not None:
                self._answered_tests[test.text].append(test)
        # The length of the shortest input on which the reference timed out.
        self._min_timeout_length = math.inf
        self._cross_check_timeout_length = math.inf

    def judge_case(
        self, case: TestCase, reference_run: Run | None = None
    ) -> Work[TestResult | None]:
        """Validates `case`, runs the solution and judges it. Returns None if `case` is invalid.

        `reference_run` is a "finished" or "unjudged" run on `case`, if the caller has one.
        """
        if not (yield from self._validate_case(case)):
            return None
        case = case._replace(provenance=case.provenance._replace(is_validated=True))
        run = yield from self._run_solution(case)
        test = self.find_answered_test(case.text)
        assessment = yield from self._assess_run(case.text, run, test, reference_run)
        if assessment.judgement.status == "accepted":
            self.evidence.record_pass(
                case.text, run, assessment.reference_run, has_answer=bool(test)
            )
            if test:
                yield from self._cross_check_reference(test)
        return self._make_result(case, run, assessment)

    def find_answered_test(self, text: str) -> FixedTest | None:
        """Returns the fixed test with the input `text` and a stored answer, if there is one.

        Raises HelperProgramError if two such tests have different answers.
        """
        if not (tests := self._answered_tests.get(text)):
            return None
        first = tests[0]
        for other in tests[1:] if not self.checker else ():
            judgement = compare_outputs(
                other.answer or "", first.answer or "", self.package.comparison
            )
            if judgement.status == "wrong":
                names = [first.answer_name, other.answer_name]
                message = Message("stress.error.answers_differ", names=names)
                raise HelperProgramError(message, other.answer_name or other.name, text)
        return first

    def check_output(self, text: str, output: str, expected: str | None) -> Work[Judgement]:
        if self.checker:
            test = self.find_answered_test(text)
            source = test.answer_name if test else self.package.reference
            return (yield from self.checker.check_output(text, output, expected, source or ""))
        if expected is None:
            return make_judgement(True, Message("stress.not_compared"))
        return compare_outputs(output, expected, self.package.comparison, text, self.spec)

    def require_agreement(self, test: FixedTest, reference_run: Run, output: str) -> Work[None]:
        """Raises HelperProgramError if `reference_run` contradicts the stored answer of `test`.

        `output` is the solution's. It decides which of the two files the error is reported under.
        """
        if self.package.has_several_answers and not self.checker:
            return
        judgement = yield from self.check_output(test.text, reference_run.stdout, test.answer)
        if judgement.status != "wrong":
            return
        reference, answer = self.package.reference or "", test.answer_name or test.name
        names = {"reference": reference, "answer": answer, "test": test.name}
        message = Message("stress.error.contradiction", **names, reason=judgement.reason)
        faulty_file, details = answer, judgement.details
        if compare_outputs(output, test.answer or "", self.package.comparison).status == "accepted":
            faulty_file, details = reference, (Message("stress.agrees_with", name=answer), *details)
        elif (
            compare_outputs(output, reference_run.stdout, self.package.comparison).status
            == "accepted"
        ):
            details = (Message("stress.agrees_with", name=reference), *details)
        raise HelperProgramError(
            helper_errors.join_messages(message, *details), faulty_file, test.text
        )

    def require_valid_input(self) -> None:
        """Raises HelperProgramError if there is no generator, and every fixed test is invalid."""
        package, reasons = self.package, self.rejected_tests
        if reasons and not package.generators and len(reasons) == len(package.tests):
            test = package.tests[0]
            message = Message("stress.rejected_test", name=test.name, reason=reasons[test.name])
            raise HelperProgramError(message, package.validator or "", test.text)

    def require_evidence(self) -> None:
        """Raises HelperProgramError if the passing inputs are no evidence of correctness."""
        if self.checker:
            self.checker.require_proof()
        self.evidence.require_comparison()

    def _validate_case(self, case: TestCase) -> Work[bool]:
        """Whether `case` is valid.

        Raises HelperProgramError if the validator fails, or rejects a generator's unforced input.
        """
        name, provenance = self.package.validator, case.provenance
        assert isinstance(provenance, Provenance)
        if name is None or provenance.is_validated:
            return True
        time_limit = helper_errors.get_helper_time_limit(self._time_limit)
        # A pasted sample often has trailing whitespace, which a strict validator rejects.
        trimmed = [f"{trim_trailing_whitespace(case.text)}\n"] if provenance.test else []
        for text in dict.fromkeys([case.text, *trimmed]):
            run = yield from self.runner.run_program(name, text, time_limit)
            if run.status not in (None, KATTIS_ACCEPTED) and run.is_reused and provenance.test:
                run = yield self.runner.make_request(name, text, time_limit)._replace(
                    is_isolated=True
                )
            if run.outcome == "finished" or run.status == KATTIS_ACCEPTED:
                return True
        # Most exceptions mean an invalid input, since a validator is often only parsing and
        # assertions.
        if run.outcome != "crashed" or helper_errors.get_exception_type(run) in _PROGRAMMING_ERRORS:
            message = Message("stress.error.validator", name=name)
            raise helper_errors.make_helper_error(message, name, run, time_limit, case.text)
        if provenance.test:
            self.rejected_tests[provenance.test.name] = helper_errors.get_last_line(
                run.stderr or run.stdout
            )
        elif provenance.invocation and not provenance.invocation.forced_choices:
            generator, seed, _ = provenance.invocation
            names = {"name": generator.label, "validator": name}
            message = Message("stress.error.invalid_input", **names, seed=seed)
            raise HelperProgramError(message, generator.program, case.text, run.stderr)
        return False

    def _run_solution(self, case: TestCase) -> Work[Run]:
        run = yield from self.runner.run_program(SOLUTION, case.text)
        if run.outcome == "unjudged" and case.provenance.test:
            self.unfinished_tests.add(case.provenance.test.name)
        return run

    def _assess_run(
        self, text: str, run: Run, test: FixedTest | None, reference_run: Run | None
    ) -> Work[_Assessment]:
        """Judges the solution's `run` by the stored answer of `test`, or else by the reference."""
        expected = test.answer if test else None
        if judgement := judge_unfinished_run(run, self._time_limit, MAX_OUTPUT_BYTES):
            return _Assessment(judgement, expected)
        if self.package.reference and not test:
            if reference_run is None:
                reference_run = yield from self._run_reference(self.package.reference, text)
            return (yield from self._compare_with_reference(text, run, reference_run))
        return _Assessment((yield from self.check_output(text, run.stdout, expected)), expected)

    def _compare_with_reference(self, text: str, run: Run, reference_run: Run) -> Work[_Assessment]:
        if reference_run.outcome != "finished":
            cause = reference_run.cause or self._describe_slow_reference()
            return _Assessment(make_unjudged(cause), None, reference_run)
        judgement = yield from self.check_output(text, run.stdout, reference_run.stdout)
        if judgement.status == "wrong" and reference_run.doubt:
            return _Assessment(make_unjudged(reference_run.doubt), None, reference_run)
        return _Assessment(judgement, reference_run.stdout, reference_run)

    def _make_result(self, case: TestCase, run: Run, assessment: _Assessment) -> TestResult:
        judgement, expected, reference_run = assessment
        is_compared = expected is not None or self.checker is not None
        judgement = apply_run_checks(run, judgement, is_compared=is_compared)
        may_be_correct = (
            judgement.status == "wrong"
            and self.package.has_several_answers
            and not self.checker
            and bool(run.stdout.strip())
        )
        if may_be_correct:
            details = (*judgement.details, Message("spec_testing.needs_checker"))
            judgement = judgement._replace(details=details)
        return TestResult(
            case,
            run,
            judgement,
            _get_failure_kind(run, judgement, expected),
            expected,
            is_reused=run.is_reused or bool(reference_run and reference_run.is_reused),
            request=self.runner.make_request(SOLUTION, case.text),
            reference_run=reference_run,
            is_compared=is_compared,
            doubts=self._list_doubts(case) if judgement.status not in _BLAMELESS_STATUSES else (),
            may_be_correct=may_be_correct,
        )

    def _list_doubts(self, case: TestCase) -> tuple[Message, ...]:
        """A test that was saved as unconfirmed stays so, if nothing can validate it any longer."""
        test = case.provenance.test
        if test and is_unconfirmed_test(test.name) and not (self.spec or self.package.validator):
            return (Message("spec_testing.doubt.unconfirmed_test", name=test.name),)
        return ()

    def _run_reference(self, name: str, text: str) -> Work[Run]:
        """Returns a "finished" or "unjudged" run. Raises ReferenceFailedError if the run fails."""
        if len(text) >= self._min_timeout_length:
            return Run("unjudged")
        run = yield from self.runner.run_program(name, text)
        if run.outcome == "timed_out":
            if len(text) > SHORT_INPUT_CHARS:
                self._min_timeout_length = min(self._min_timeout_length, len(text))
            return Run("unjudged")
        if run.outcome in ("finished", "unjudged"):
            return run
        if run.doubt:
            return Run("unjudged", cause=run.doubt)
        raise ReferenceFailedError(self.package, run, self._time_limit, text)

    def _cross_check_reference(self, test: FixedTest) -> Work[None]:
        """Checks the reference on `test`, since a wrong reference would cause false failures."""
        name = self.package.reference
        if (
            not name
            or name == self.package.solution
            or len(test.text) >= self._cross_check_timeout_length
        ):
            return
        time_limit = min(self._time_limit, CROSS_CHECK_TIME_LIMIT)
        run = yield from self.runner.run_program(name, test.text, time_limit)
        if run.outcome == "timed_out":
            self._cross_check_timeout_length = max(len(test.text), SHORT_INPUT_CHARS)
        elif run.outcome == "finished" and not run.doubt:
            yield from self.require_agreement(test, run, test.answer or "")

    def _describe_slow_reference(self) -> Message:
        name = self.package.reference
        return Message("stress.reference_too_slow", name=name, seconds=self._time_limit)


class ReferenceFailedError(HelperProgramError):
    """The reference has crashed, or has undefined behaviour, on `text`."""

    def __init__(self, package: ProblemPackage, run: Run, time_limit: float, text: str) -> None:
        name = package.reference or ""
        message = helper_errors.join_messages(
            Message("stress.error.reference", name=name),
            helper_errors.describe_failure(name, run, time_limit),
        )
        if not package.validator and not run.fault:
            generator_labels = [generator.label for generator in package.generators[:1]]
            key = (
                "stress.suspect_generator"
                if len(package.generators) == 1
                else "stress.suspect_input"
            )
            message = helper_errors.join_messages(message, Message(key, name=generator_labels))
        super().__init__(message, name, text, run.stderr, run.line)
        self.run = run


def _get_failure_kind(run: Run, judgement: Judgement, expected: str | None) -> str:
    """Returns the signature that shrinking preserves, such as the exception type.

    Suggested options and a blank `expected` are included, so that a wrong answer does not shrink to
    a difference in format alone.
    """
    if run.fault:
        return run.kind
    if run.outcome == "crashed":
        cause = helper_errors.get_exception_type(run) or run.status or (run.cause and run.cause.key)
        return f"crashed {cause}"
    suggested_options = [
        option
        for detail in judgement.details
        if isinstance(detail, Suggestion)
        for option in detail.args
    ]
    is_blank = run.outcome == "finished" and expected is not None and not expected.strip()
    return " ".join([run.outcome, *suggested_options, *["blank"] * is_blank])
