"""Runs a problem's generators in round-robin order, profiling each on first use."""

import re
from collections.abc import Callable, Iterator
from itertools import count
from random import Random

from puzzlepad.core.messages import Message
from puzzlepad.engine.cases import Candidate, HelperProgramError, TestCase
from puzzlepad.engine.problem import ShrinkContext
from puzzlepad.engine.scheduler import Steps, Work
from puzzlepad.stress.generation.arguments import parse_arguments
from puzzlepad.stress.generation.hooks import UNFORCED
from puzzlepad.stress.generation.invocation import GeneratorInvocation, derive_seed, generate_case
from puzzlepad.stress.generation.plausibility import PlausibilityModel, find_zero_sizes
from puzzlepad.stress.generation.profile import GeneratorProfile, profile_generator
from puzzlepad.stress.generation.sampling import generate_search_case
from puzzlepad.stress.package.model import Generator, ProblemPackage
from puzzlepad.stress.package.roles import is_single_generator

SAMPLE_COUNT = 32  # The number of inputs from which a generator's plausible features are learned.
MAX_SAMPLE_CHARS = 200_000
# For a generator that uses a shell loop's counter as its size, where a seed would be too large.
DEFAULT_SIZE_ARGUMENTS = "{1..100}"
PROBE_SIZES = (13, 29)

_ARGUMENT_USE = re.compile(r"\[1\]|argparse|\bopt\b|\bargs\b")

CasePredicate = Callable[[TestCase], bool]


class GeneratorPool:
    """The generators of `package`. Raises InputError if the arguments of one are malformed.

    `has_spec` is whether a spec validates their inputs.
    """

    def __init__(
        self, package: ProblemPackage, time_limit: float, *, has_spec: bool = False
    ) -> None:
        for generator in package.generators:
            parse_arguments(generator.arguments)
        self.profiles: dict[Generator, GeneratorProfile] = {}
        self._generators = package.generators
        self._sources = package.sources
        self._has_validator = has_spec or package.validator is not None
        self._time_limit = time_limit

    def generate_candidates(self, seed: int) -> Iterator[Candidate]:
        active = list(self._generators)
        for index in count():
            yield from (self._generate_case(generator, seed, index) for generator in active)
            if not (active := [each for each in active if not self.is_constant(each)]):
                return

    def is_constant(self, generator: Generator) -> bool:
        """Whether `generator` has been profiled, and printed the same input for every seed."""
        return generator in self.profiles and self.profiles[generator].is_constant

    def require_varying_output(self) -> None:
        """Raises HelperProgramError if all generators not named `singlegen*` are constant."""
        generators = [each for each in self._generators if not is_single_generator(each.program)]
        if generators and all(map(self.is_constant, generators)):
            generator = generators[0]
            text = self.profiles[generator].first_case.text
            key = (
                "stress.error.constant_generator"
                if text.strip()
                else "stress.error.empty_generator"
            )
            raise HelperProgramError(Message(key, name=generator.label), generator.program, text)

    def load_profile(self, generator: Generator, seed: int) -> Work[GeneratorProfile]:
        """Returns the cached profile of `generator`, computing it on the first call.

        If `generator` uses its seed as a size, the profile's generator has DEFAULT_SIZE_ARGUMENTS.
        """
        if generator not in self.profiles:
            effective = generator
            if (yield from self._has_size_argument(generator)):
                effective = generator._replace(arguments=DEFAULT_SIZE_ARGUMENTS)
            profile = yield from profile_generator(effective, seed, self._time_limit)
            self.profiles[generator] = self.profiles[effective] = profile
        return self.profiles[generator]

    def learn_plausibility(
        self, context: ShrinkContext, profiles: list[GeneratorProfile], seed: int
    ) -> Steps[CasePredicate]:
        """Returns a predicate that rejects a forced input with a feature that no sample has."""
        if self._has_validator:
            return lambda _: True
        texts_by_generator = {profile.generator: [context.best.text] for profile in profiles}

        def collect_sample(invocation: GeneratorInvocation) -> Work[None]:
            case = yield from generate_case(invocation, self._time_limit)
            if case and not (invocation.forced_choices and find_zero_sizes(case.text)):
                texts_by_generator[invocation.generator].append(case.text)

        samples = (sample for profile in profiles for sample in _list_samples(profile, seed))
        yield from context.try_candidates(map(collect_sample, samples))
        models = {each: PlausibilityModel(texts) for each, texts in texts_by_generator.items()}

        def is_plausible(case: TestCase) -> bool:
            generator, _, forced_choices = case.provenance.invocation
            model = models.get(generator) or PlausibilityModel([])
            return not forced_choices or model.is_plausible(case.text)

        return is_plausible

    def _has_size_argument(self, generator: Generator) -> Work[bool]:
        """Whether `generator` prints its argument N in line 1, followed by N or more characters."""
        is_argument_used = _ARGUMENT_USE.search(self._sources.get(generator.program, ""))
        if generator.arguments or is_single_generator(generator.program) or not is_argument_used:
            return False
        for size in PROBE_SIZES:
            invocation = GeneratorInvocation(generator, size, [UNFORCED])
            case = yield from generate_case(invocation, self._time_limit)
            header, _, body = case.text.partition("\n") if case else ("", "", "")
            if str(size) not in header.split() or len(body) < size:
                return False
        return True

    def _generate_case(self, generator: Generator, seed: int, index: int) -> Work[TestCase | None]:
        profile = yield from self.load_profile(generator, seed)
        if profile.is_constant:
            return profile.first_case
        return (
            yield from generate_search_case(
                profile, seed, index, self._time_limit, has_validator=self._has_validator
            )
        )


def _list_samples(profile: GeneratorProfile, seed: int) -> Iterator[GeneratorInvocation]:
    """Yields invocations that force at most the sizes, so values keep their own distribution."""
    rng = Random(seed)
    input_length = len(profile.first_case.text) + 1
    unforced_count = MAX_SAMPLE_CHARS // input_length if profile.is_hooked else 0
    for index in range(SAMPLE_COUNT):
        generator_seed = derive_seed(seed + 2, index)
        if profile.size_choice_count and (index % 2 or index >= unforced_count):
            sizes = [rng.randint(0, 6) for _ in range(profile.size_choice_count)]
            yield GeneratorInvocation(profile.generator, generator_seed, sizes)
        elif index < unforced_count:
            yield GeneratorInvocation(profile.generator, generator_seed)
