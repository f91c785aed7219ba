"""Judges the inputs of a problem that has a spec, without blaming the solution on a guess."""

from collections.abc import Iterator

from puzzlepad.core.errors import InputError
from puzzlepad.core.judgements import FAILURE_STATUSES
from puzzlepad.core.messages import Message
from puzzlepad.core.runs import Run
from puzzlepad.engine.cases import HelperProgramError, TestCase, TestResult
from puzzlepad.engine.result import StressTestResult
from puzzlepad.engine.result_cache import hash_input
from puzzlepad.engine.scheduler import Work
from puzzlepad.spec.model import InputSpec
from puzzlepad.stress import helper_errors
from puzzlepad.stress.judging.attribution import find_undefined_behaviour
from puzzlepad.stress.judging.judge import Judge, ReferenceFailedError
from puzzlepad.stress.package.model import FixedTest
from puzzlepad.stress.spec_loading import locate_message
from puzzlepad.stress.spec_testing.reference_screen import ReferenceScreen
from puzzlepad.stress.spec_testing.tally import InputTally
from puzzlepad.stress.spec_testing.validator import AssertionTimeoutError, SpecValidator


class SpecJudge:
    """Wraps `judge`. A user's validator overrides `spec`, whose doubts then do not count."""

    def __init__(
        self, judge: Judge, spec: InputSpec, time_limit: float, checked_reference: str | None
    ) -> None:
        package = self._package = judge.package
        assert package.spec
        self.spec = spec
        self._file = package.spec
        self._judge = judge
        self._time_limit = time_limit
        self._checked_reference = checked_reference
        self._validator = SpecValidator(self._file.name, spec, time_limit)
        self._tally = InputTally(self._file.name)
        self._sample_texts = {test.text for test in package.tests if not test.is_generated}
        self._failed_hashes: set[int] = set()
        # The reference's undefined behaviour on the first input where that excused a failure.
        self._reference_error: HelperProgramError | None = None
        is_unverified = package.generates_from_spec and not package.validator
        self._doubts = describe_doubts(spec) if is_unverified else ()
        self._screen: ReferenceScreen | None = None
        if is_unverified and package.reference and package.reference != package.solution:
            self._screen = ReferenceScreen(
                package.reference, judge.runner, time_limit, has_doubts=bool(self._doubts)
            )

    def judge_case(self, case: TestCase) -> Work[TestResult | None]:
        """Returns None if the spec, the validator or the reference is evidence against `case`."""
        test = case.provenance.test
        if (test and not test.is_generated) or case.text in self._sample_texts:
            return (yield from self._judge.judge_case(case))
        outcome = (yield from self._find_rejection(case)) or (yield from self._run_programs(case))
        if isinstance(outcome, Message):
            self._tally.record_skipped(case, outcome)
            if test:
                self._judge.rejected_tests.setdefault(test.name, outcome)
            return None
        if outcome.judgement.status == "unjudged":
            self._tally.record_unjudged(case, outcome.judgement.reason)
            return outcome
        self._tally.record_judged(case)
        if outcome.judgement.status in ("accepted", "unsupported"):
            return outcome
        self._failed_hashes.add(hash_input(case.text))
        return outcome._replace(doubts=self._doubts)

    def require_valid_sample(self, test: FixedTest) -> Work[None]:
        """Raises HelperProgramError, with a line of each file, if `test` breaks the spec."""
        if test.is_generated or self._package.validator or self._file.is_inferred:
            return
        error = yield from self._validator.find_error(test.text)
        if error and not isinstance(error, AssertionTimeoutError):
            name, cause = self._file.name, locate_message(test.name, error)
            message = Message("spec_testing.invalid_sample", name=name, cause=cause)
            line = error.message.args.get("spec_line")
            raise HelperProgramError(
                message, name, test.text, line=line if isinstance(line, int) else None
            )

    def can_shrink(self, failure: TestResult) -> bool:
        """False if editing the input by a guess would turn a real verdict into DIFFERS."""
        return failure.doubts == self._doubts

    def require_comparison(self) -> None:
        """Raises HelperProgramError if the spec's inputs are no evidence of correctness."""
        if self._reference_error:
            raise self._reference_error
        self._tally.require_judged_input()

    def list_remarks(self, result: StressTestResult) -> Iterator[Message]:
        name = self._file.name
        if self._package.generates_from_spec and not result.first_failure:
            yield Message("spec_testing.used", name=name)
            if self.spec.doubts:
                yield Message("spec_testing.narrow_guesses", n=len(self.spec.doubts))
        elif result.failure and self._package.has_oracle and not self.can_shrink(result.failure):
            yield Message("spec_testing.not_shrunk", name=name)
        yield from self._tally.describe_skipped()

    def _find_rejection(self, case: TestCase) -> Work[Message | None]:
        """Raises HelperProgramError if the spec rejects a generator's unforced input."""
        provenance = case.provenance
        if provenance.is_validated or (self._package.validator and not provenance.is_from_spec):
            return None
        error = yield from self._validator.find_error(
            case.text, is_from_spec=provenance.is_from_spec
        )
        if error is None:
            return None
        if isinstance(error, AssertionTimeoutError):
            return None if provenance.invocation else error.message
        if provenance.invocation and not provenance.invocation.forced_choices:
            raise self._make_generator_error(case, error)
        if provenance.is_from_spec:
            return Message("spec_testing.skip.assertion", cause=error.message)
        return error.message

    def _make_generator_error(self, case: TestCase, error: InputError) -> HelperProgramError:
        generator, seed, _ = case.provenance.invocation
        fields = {"name": generator.label, "validator": self._file.name, "seed": seed}
        cause = error.message
        if error.line:
            cause = Message("common.at_line", line=error.line, message=cause)
        message = helper_errors.join_messages(
            Message("stress.error.invalid_input", **fields), cause
        )
        return HelperProgramError(message, generator.program, case.text)

    def _run_programs(self, case: TestCase) -> Work[TestResult | Message]:
        """Returns the solution's result, or the evidence against the input."""
        if not self._screen:
            result = yield from self._run_solution(case, None)
            return result or Message("spec_testing.skip.validator", name=self._package.validator)
        # A rerun must not lose its failure to a lowered time limit.
        is_rerun = bool(case.provenance.test) or hash_input(case.text) in self._failed_hashes
        run = yield from self._screen.run_reference(case.text, has_full_limit=is_rerun)
        if isinstance(run, Message):
            return run
        result = yield from self._run_solution(case, run)
        assert result  # There is no validator to reject it.
        if result.judgement.status not in FAILURE_STATUSES:
            return result
        run = yield from find_undefined_behaviour(
            self._judge.runner, self._checked_reference, case.text, run, self._time_limit
        )
        if not run.fault:
            return result
        error = ReferenceFailedError(self._package, run, self._time_limit, case.text)
        self._reference_error = self._reference_error or self._add_suspect(error)
        cause = helper_errors.describe_failure(error.program, run, self._time_limit)
        return Message("spec_testing.skip.reference_failed", cause=cause)

    def _run_solution(self, case: TestCase, reference_run: Run | None) -> Work[TestResult | None]:
        try:
            return (yield from self._judge.judge_case(case, reference_run))
        except HelperProgramError as error:
            if self._doubts:  # The checker may have failed on an invalid input.
                self._add_suspect(error)
            raise

    def _add_suspect(self, error: HelperProgramError) -> HelperProgramError:
        suspect = Message("stress.suspect_generator", name=self._file.name)
        error.message = helper_errors.join_messages(error.message, suspect)
        return error


def describe_doubts(spec: InputSpec) -> tuple[Message, ...]:
    return tuple(
        Message(f"spec_testing.doubt.{doubt.kind}", line=doubt.line, text=doubt.text)
        for doubt in spec.doubts
    )
