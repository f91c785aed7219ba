"""Samples forced choices, so that a generator produces small inputs and boundary values."""

from random import Random

from puzzlepad.engine.cases import TestCase
from puzzlepad.engine.scheduler import Work
from puzzlepad.stress.generation.hooks import MAX_CHOICE, UNFORCED
from puzzlepad.stress.generation.invocation import GeneratorInvocation, derive_seed, generate_case
from puzzlepad.stress.generation.plausibility import find_zero_sizes
from puzzlepad.stress.generation.profile import LARGE_INPUT_CHARS, GeneratorProfile

INITIAL_FORCED_INPUTS = 48  # The number of forced inputs before a generator's first unforced one.
FORCED_VALUE_COUNT = 120  # The number of choices that may be forced after the sizes.


def generate_search_case(
    profile: GeneratorProfile, seed: int, index: int, time_limit: float, *, has_validator: bool
) -> Work[TestCase | None]:
    """Generates the search's input number `index` for the generator of `profile`.

    Small inputs come first: they run quickly, and a slow reference can judge them. Unless
    `has_validator`, only sizes are forced, and an input with a new size of 0 is discarded.
    """
    generator, first_seed, _ = profile.first_case.provenance.invocation
    generator_seed = derive_seed(seed, index)
    choices = _sample_search_choices(profile, generator_seed, index, has_validator=has_validator)
    if not choices and generator_seed == first_seed:
        return profile.first_case
    invocation = GeneratorInvocation(generator, generator_seed, choices)
    case = yield from generate_case(invocation, time_limit)
    if case and choices and not has_validator and find_zero_sizes(case.text) - profile.zero_sizes:
        return None
    return case


def sample_small_choices(rng: Random, max_value: int, size_choice_count: int) -> list[int]:
    """Returns choices for a small input, assuming that the generator chooses its sizes first."""
    count = max(size_choice_count, rng.choice((1, 2, 2, 3, 4)))
    return [rng.randint(0, max_value) for _ in range(count)] + sample_value_choices(rng, max_value)


def sample_value_choices(rng: Random, max_value: int) -> list[int]:
    """Returns choices to follow the sizes: none, small ones that collide, or boundary values."""
    small_values = range(max_value + 2)
    population = rng.choice(
        (
            (),
            (),
            small_values,
            small_values,
            (*small_values, UNFORCED, UNFORCED),
            (0, 1, MAX_CHOICE, MAX_CHOICE, UNFORCED),
            (MAX_CHOICE, UNFORCED),
        )
    )
    return rng.choices(population, k=FORCED_VALUE_COUNT) if population else []


def _sample_search_choices(
    profile: GeneratorProfile, generator_seed: int, index: int, *, has_validator: bool
) -> list[int]:
    can_force = profile.is_hooked and (has_validator or profile.size_choice_count > 0)
    # A large unforced input costs as much as hundreds of small ones, so it is generated rarely.
    unforced_period = 41 if len(profile.first_case.text) > LARGE_INPUT_CHARS else 2
    is_initial = index < INITIAL_FORCED_INPUTS
    if not (can_force and (is_initial or (index - INITIAL_FORCED_INPUTS) % unforced_period)):
        return []
    rng = Random(generator_seed + 2**31)  # Independent of the generator's own random stream.
    max_value = min(2 + index // 2, rng.choice((4, 8, 16, 16, 64, 512)))
    if has_validator and (index if is_initial else rng.getrandbits(1)) % 2:
        return sample_small_choices(rng, min(max_value, 16), profile.size_choice_count)
    return [rng.randint(0, max_value) for _ in range(profile.size_choice_count)]
