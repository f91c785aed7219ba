"""Finds whether a generator is hooked or constant, and which choices control its output size."""

from itertools import islice
from typing import NamedTuple

from puzzlepad.engine.cases import TestCase
from puzzlepad.engine.scheduler import Work
from puzzlepad.stress.generation import plausibility
from puzzlepad.stress.generation.invocation import GeneratorInvocation, derive_seeds, generate_case
from puzzlepad.stress.package.model import Generator
from puzzlepad.stress.package.roles import is_single_generator

SMALL_INPUT_CHARS = 200
LARGE_INPUT_CHARS = 20_000
MAX_LEADING_SIZES = 4  # At most this many of a generator's first choices are treated as sizes.


class GeneratorProfile(NamedTuple):
    first_case: TestCase  # Generated with no forced choices.
    is_hooked: bool = False
    is_constant: bool = False
    size_choice_count: int = 0  # The input is small if this many leading choices are small.

    @property
    def generator(self) -> Generator:
        invocation: GeneratorInvocation = self.first_case.provenance.invocation
        return invocation.generator

    @property
    def zero_sizes(self) -> set[plausibility.InputFeature]:
        return plausibility.find_zero_sizes(self.first_case.text[:SMALL_INPUT_CHARS])


def profile_generator(generator: Generator, seed: int, time_limit: float) -> Work[GeneratorProfile]:
    seeds = derive_seeds(seed)
    invocation = GeneratorInvocation(generator, next(seeds))
    first_case = yield from generate_case(invocation, time_limit, record_count=1)
    assert first_case
    if is_single_generator(generator.program):
        return GeneratorProfile(first_case, is_constant=True)
    is_hooked = bool(first_case.provenance.choices)
    lengths = [len(first_case.text)]  # Indexed by the number of forced choices.
    while is_hooked and len(lengths) <= MAX_LEADING_SIZES and lengths[-1] > SMALL_INPUT_CHARS:
        invocation = GeneratorInvocation(generator, next(seeds), [2] * len(lengths))
        case = yield from generate_case(invocation, time_limit)
        lengths.append(len(case.text) if case else lengths[0])
    if len(set(lengths)) > 1:
        count = next(index for index, length in enumerate(lengths) if length <= 2 * min(lengths))
        return GeneratorProfile(first_case, is_hooked, size_choice_count=count)
    for generator_seed in islice(seeds, 3 if len(first_case.text) > LARGE_INPUT_CHARS else 30):
        case = yield from generate_case(GeneratorInvocation(generator, generator_seed), time_limit)
        if case and case.text != first_case.text:
            return GeneratorProfile(first_case, is_hooked)
    return GeneratorProfile(first_case, is_constant=True)
