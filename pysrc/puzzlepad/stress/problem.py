"""Adapts a user's ProblemPackage to the engine's Problem protocol."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import TYPE_CHECKING

from puzzlepad.core.errors import InputError
from puzzlepad.core.messages import Message
from puzzlepad.engine.cases import Candidate, HelperProgramError, TestCase, TestResult
from puzzlepad.engine.problem import ShrinkContext
from puzzlepad.engine.result import StressTestResult
from puzzlepad.engine.scheduler import Steps, Work
from puzzlepad.stress import remarks
from puzzlepad.stress.generation.invocation import GeneratorInvocation, Provenance, generate_case
from puzzlepad.stress.generation.pool import GeneratorPool
from puzzlepad.stress.input_shape import describe_input_size
from puzzlepad.stress.judging.attribution import Attributor, get_checked_reference
from puzzlepad.stress.judging.judge import Judge
from puzzlepad.stress.package.loader import normalize_input
from puzzlepad.stress.package.model import FixedTest, ProblemPackage
from puzzlepad.stress.shrink.schedule import ShrinkSchedule
from puzzlepad.stress.shrink.sort_key import count_tokens
from puzzlepad.stress.spec_loading import load_spec

if TYPE_CHECKING:
    from puzzlepad.stress.spec_testing.judge import SpecJudge

SAMPLE_INPUT_COUNT = 12


class StressProblem:
    """A user's problem. `saved_inputs` are earlier failures, which are tried first.

    With `has_checks`, the driver must serve requests for `get_checked_reference(package)`. It
    must also serve the program of `build_assertion_source(package)`, if there is one.
    """

    small_size = 40

    def __init__(
        self,
        package: ProblemPackage,
        time_limit: float,
        saved_inputs: Iterable[str] = (),
        *,
        has_checks: bool = False,
    ) -> None:
        self.package = package
        self._checked_reference = get_checked_reference(package) if has_checks else None
        self.judge = Judge(package, time_limit, self._checked_reference)
        self._attributor = self._make_attributor()
        self._time_limit = time_limit
        self._spec_judge: SpecJudge | None = None
        self._spec_error: HelperProgramError | None = None  # Raised once the spec is needed.
        try:
            self._spec_judge = self._make_spec_judge()
        except HelperProgramError as error:
            self._spec_error = error
        self._pool = GeneratorPool(package, time_limit, has_spec=self._spec_judge is not None)
        self._schedule = ShrinkSchedule(package, self._pool, time_limit)
        self._unshrunk_input: str | None = None
        self._saved_inputs = list(saved_inputs)
        self.fixed_input_count = len(self._saved_inputs) + len(package.tests)

    def generate_candidates(self, seed: int) -> Iterator[Candidate]:
        check_has_inputs(self.package)
        self._require_spec()
        source = Message("hunt.source.saved")
        saved_cases = (
            TestCase(normalize_input(text), source, Provenance()) for text in self._saved_inputs
        )
        fixed_cases = map(make_test_case, self.package.tests)
        generated = self._pool.generate_candidates(seed)
        return chain(saved_cases, fixed_cases, generated, self._generate_spec_cases(seed))

    def judge_case(self, case: TestCase) -> Work[TestResult | None]:
        if self._spec_judge and case.provenance.test:
            yield from self._spec_judge.require_valid_sample(case.provenance.test)
        result = yield from (self._spec_judge or self.judge).judge_case(case)
        if result and result.judgement.status == "wrong" and (test := case.provenance.test):
            reason = Message("stress.test_failed", name=test.name, reason=result.judgement.reason)
            return result._replace(judgement=result.judgement._replace(reason=reason))
        return result

    def judge_test(self, test: FixedTest) -> Work[TestResult]:
        """A `TestJudge`, once `test` is bound. A test with an answer must be in the package."""
        judge = self.judge
        try:
            if test.is_generated:
                self._require_spec()
            result = yield from (self._spec_judge or judge).judge_case(make_test_case(test))
            if result is None:
                reason = judge.rejected_tests[test.name]
                raise InputError(Message("bridge.invalid_input", reason=reason))
            if result.judgement.status in ("wrong", "error", "timeout"):
                # An Attributor remembers a truncated input, which says nothing of other tests.
                attributor = self._make_attributor()
                return (yield from attributor.attribute_failure(result, self._time_limit))
            is_matched_answer = test.answer is not None and not judge.checker
            if result.judgement.status == "accepted" and not is_matched_answer:
                judge.require_evidence()
        except HelperProgramError as error:
            raise (yield from self.locate_error(error)) from None
        return result

    def attribute_failure(self, failure: TestResult, time_limit: float) -> Work[TestResult]:
        return self._attributor.attribute_failure(failure, time_limit)

    def locate_error(self, error: HelperProgramError) -> Work[HelperProgramError]:
        return self._attributor.locate_error(error, self._time_limit)

    def shrink(self, context: ShrinkContext, seed: int) -> Steps[None]:
        self._unshrunk_input = context.best.text
        spec_judge = self._spec_judge
        spec = spec_judge.spec if spec_judge and spec_judge.can_shrink(context.best) else None
        return self._schedule.run_passes(context, seed, spec)

    def measure_size(self, text: str) -> int:
        return count_tokens(text)

    def describe_size(self, text: str) -> Message:
        return describe_input_size(text, self.judge.spec, self._unshrunk_input)

    def validate_pass(self) -> None:
        self._pool.require_varying_output()
        self.judge.require_valid_input()
        if self._spec_judge:
            self._spec_judge.require_comparison()
        self.judge.require_evidence()

    def list_untried(self) -> list[Message]:
        return remarks.describe_untried_tests(self.judge)

    def list_remarks(self, result: StressTestResult) -> Iterator[Message]:
        has_spec = self._spec_judge is not None
        yield from remarks.list_remarks(result, self.judge, self._pool, has_spec=has_spec)
        if self._spec_judge:
            yield from self._spec_judge.list_remarks(result)
        elif self.package.spec:
            cause = (
                self._spec_error.message if self._spec_error else Message("spec_testing.has_doubts")
            )
            yield Message("spec_testing.unused", name=self.package.spec.name, cause=cause)

    def list_details(self, failure: TestResult) -> Iterator[Message]:
        return remarks.list_details(failure, self.package, self._schedule.tried_methods)

    def _make_spec_judge(self) -> "SpecJudge | None":
        if not (spec := load_spec(self.package)):
            return None
        from puzzlepad.stress.spec_testing.judge import SpecJudge

        self.judge.spec = spec
        return SpecJudge(self.judge, spec, self._time_limit, self._checked_reference)

    def _require_spec(self) -> None:
        """Raises the spec's syntax error, unless the problem has a generator."""
        if self._spec_error and self.package.generates_from_spec:
            raise self._spec_error

    def _generate_spec_cases(self, seed: int) -> Iterator[Candidate]:
        if self._spec_judge and self.package.spec and self.package.generates_from_spec:
            from puzzlepad.stress.spec_testing.generation import generate_spec_cases

            yield from generate_spec_cases(self.package.spec.name, self._spec_judge.spec, seed)

    def _make_attributor(self) -> Attributor:
        return Attributor(self.judge, self._checked_reference, self._list_sample_inputs)

    def _list_sample_inputs(self) -> Iterator[Candidate]:
        generators = self.package.generators
        yield from map(make_test_case, self.package.tests[:SAMPLE_INPUT_COUNT])
        for seed in range(1, SAMPLE_INPUT_COUNT + 1) if generators else ():
            invocation = GeneratorInvocation(generators[seed % len(generators)], seed)
            yield generate_case(invocation, self._time_limit)
        yield from islice(self._generate_spec_cases(1), SAMPLE_INPUT_COUNT)


def check_has_inputs(package: ProblemPackage) -> None:
    if not package.has_inputs:
        raise InputError(Message("stress.no_inputs"))


def make_test_case(test: FixedTest) -> TestCase:
    return TestCase(test.text, Message("stress.source.tests"), Provenance(test=test))
