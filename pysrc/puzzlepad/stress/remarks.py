"""The messages that end the summary of a stress test: what was skipped, compared and shrunk."""

from collections.abc import Collection, Iterator

from puzzlepad.core.messages import Message
from puzzlepad.engine.cases import TestResult
from puzzlepad.engine.result import StressTestResult
from puzzlepad.stress.generation.arguments import EXAMPLE_ARGUMENTS
from puzzlepad.stress.generation.pool import GeneratorPool
from puzzlepad.stress.judging.judge import Judge
from puzzlepad.stress.package.loader import describe_skipped
from puzzlepad.stress.package.model import ProblemPackage
from puzzlepad.stress.package.roles import is_single_generator
from puzzlepad.stress.shrink.schedule import ShrinkMethod

MAX_LISTED_FILES = 3


def list_remarks(
    result: StressTestResult, judge: Judge, pool: GeneratorPool, *, has_spec: bool
) -> Iterator[Message]:
    """`has_spec` is whether a spec validates the inputs."""
    package = judge.package
    if result.failure:
        yield from _describe_counterexample(result.failure, package, pool, has_spec=has_spec)
        yield from _describe_untried_causes(judge)
    elif not package.has_oracle:
        has_answers = [test.answer is not None for test in package.tests]
        if package.generators or package.spec or not all(has_answers):
            yield Message(
                "stress.partly_compared" if any(has_answers) else "stress.nothing_compared"
            )
    elif result.phase == "done":
        yield from judge.evidence.describe_constant_output()
    yield from _describe_generators(result.first_failure, package, pool)


def list_details(
    failure: TestResult, package: ProblemPackage, tried_methods: Collection[ShrinkMethod]
) -> Iterator[Message]:
    if tried_methods:
        methods = [method for method in ShrinkMethod if method in tried_methods]
        labels = [Message(f"stress.method.{method.value}") for method in methods]
        yield Message("stress.shrink_methods", methods=labels)
    if not (package.validator or package.spec or _needs_reference(failure, package)):
        yield Message("stress.needs_validator")


def describe_untried_tests(judge: Judge) -> list[Message]:
    """Returns the number of fixed tests that could not run, followed by the causes."""
    unreadable_count = len(judge.package.unreadable_tests)
    count = len(judge.rejected_tests) + unreadable_count + len(judge.unfinished_tests)
    if not count:
        return []
    total = len(judge.package.tests) + unreadable_count
    return [Message("stress.tests_not_run", n=count, total=total), *_describe_untried_causes(judge)]


def _describe_untried_causes(judge: Judge) -> Iterator[Message]:
    yield from describe_skipped(judge.package.unreadable_tests)
    for name, reason in sorted(judge.rejected_tests.items())[:MAX_LISTED_FILES]:
        yield Message("stress.rejected_test", name=name, reason=reason)


def _describe_counterexample(
    failure: TestResult, package: ProblemPackage, pool: GeneratorPool, *, has_spec: bool
) -> Iterator[Message]:
    invocation, test = failure.case.provenance.invocation, failure.case.provenance.test
    if test and failure.judgement.status != "wrong":  # A wrong answer's reason names the test.
        yield Message("stress.from_test", name=test.name)
    if _needs_reference(failure, package):
        yield Message("stress.needs_reference")
    elif invocation and not (package.validator or has_spec):
        size_choice_count = pool.profiles[invocation.generator].size_choice_count
        if len(invocation.forced_choices) > size_choice_count:
            yield Message("stress.forced_choices")


def _needs_reference(failure: TestResult, package: ProblemPackage) -> bool:
    return failure.judgement.status == "wrong" and not package.has_oracle


def _describe_generators(
    first_failure: TestResult | None, package: ProblemPackage, pool: GeneratorPool
) -> Iterator[Message]:
    if first_failure:
        # Timing decides which other generators have been profiled, so they are not reported.
        invocation = first_failure.case.provenance.invocation
        used_generators = [invocation.generator] if invocation else []
    else:
        profiled = [generator for generator in package.generators if generator in pool.profiles]
        if unused_count := len(package.generators) - len(profiled):
            yield Message("stress.generators_not_run", n=unused_count)
        for generator in profiled:
            if pool.is_constant(generator) and not is_single_generator(generator.program):
                yield Message("stress.constant_generator", name=generator.label)
        used_generators = [pool.profiles[generator].generator for generator in profiled]
    # A generator differs from the package's if the pool has given it size arguments.
    overridden = [generator for generator in used_generators if generator not in package.generators]
    for generator in overridden[:MAX_LISTED_FILES]:
        yield Message(
            "stress.arguments.size",
            name=generator.program,
            example=EXAMPLE_ARGUMENTS,
            arguments=generator.arguments,
        )
