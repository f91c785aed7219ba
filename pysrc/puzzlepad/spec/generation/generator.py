"""Generates the valid inputs of a spec: one for a seed, or a sequence for a stress test."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from hashlib import blake2b
from itertools import count, islice
from random import Random
from typing import Literal, NamedTuple

from puzzlepad.core.errors import InputError
from puzzlepad.core.messages import Message
from puzzlepad.spec.generation.drawing.budget import (
    MAX_INPUT_OPERATIONS,
    MAX_STARTUP_OPERATIONS,
    BudgetError,
    OperationBudget,
)
from puzzlepad.spec.generation.drawing.builder import InputBuilder
from puzzlepad.spec.generation.drawing.sampler import Profile, Sampler
from puzzlepad.spec.generation.drawing.state import MAX_INPUT_SIZE, DrawError, TooLargeError
from puzzlepad.spec.generation.enumeration import Enumeration
from puzzlepad.spec.generation.planning.planner import build_plan
from puzzlepad.spec.generation.profiles import (
    MAX_SPREAD,
    MIN_RETRY_SIZE,
    ProfileChooser,
    SizeClass,
    relax_profile,
)
from puzzlepad.spec.model import InputSpec

MAX_ATTEMPT_COUNT = 300  # For one input.
MAX_WORK = 150_000  # Of the failed attempts at one small input. See `DrawState.work`.
MAX_ENUMERATED_COUNT = 120  # The inputs that a stress test lists in order, at its start.
# From this input of those on, random ones are interleaved, since a slow program runs only a few.
FIRST_INTERLEAVED_INDEX = 7
ENUMERATION_STEPS = 8_000  # The budget for listing those.
RESUMED_ENUMERATION_STEPS = 200  # The budget for a new input, after a random one was a duplicate.
MAX_DUPLICATE_COUNT = 2_000  # Consecutive ones, after which a list ends.
WORK_PER_DUPLICATE = 400  # A costly duplicate counts as several, and so does a failed attempt.
PROBE_COUNT = 32  # The small inputs that show whether a spec needs larger ones to vary.
MAX_PROBE_DUPLICATES = 1
MAX_PROBE_CHARS = 400  # An input this long varies enough, or does not at any size.
FIRST_LARGE_INDEX = 300  # Among the random inputs of a stress test. See `_get_size_class`.

Stage = Literal["exhaustive", "small", "medium", "large", "max"]


class GeneratedInput(NamedTuple):
    text: str
    stage: Stage


class InputGenerator:
    """Every input passes `validate_input`. The spec's assertions are left to the caller.

    The constructor raises InputError, at a line of the spec, if a value lacks a bound or if no
    valid input is found. After that, no method raises it.
    """

    def __init__(self, spec: InputSpec) -> None:
        plan = build_plan(spec)
        self._builder = InputBuilder(plan)
        self._profiles = ProfileChooser(plan)
        self._has_sizes = plan.has_sizes
        self._first_input = self._find_first_input(spec)

    def generate_input(self, seed: int, size: int | Literal["max"] | None = None) -> str:
        """With `size`, each count and length is as near to it as the spec allows. Without, the
        seed decides: most inputs are small, and one in a hundred has the largest size."""
        random = Random(f"{seed} {size}")
        if size is not None:
            return self._draw_input(random, self._profiles.choose_exact_profile(random, size))
        if inputs := self._all_inputs:
            return inputs[seed % len(inputs)]
        profile = self._profiles.choose_profile(random, _pick_size_class(random), self._spread)
        return self._draw_input(random, profile)

    def list_previews(self, preview_count: int = 3) -> list[str]:
        """Returns up to `preview_count` different small inputs, the shortest first."""
        previews = {self._first_input: None}
        is_small = len(self._first_input) <= MAX_INPUT_SIZE // 100
        budget = OperationBudget(MAX_STARTUP_OPERATIONS)
        for seed in range(1, 4 * preview_count * is_small):
            if len(previews) < preview_count:
                profile = Profile(3 + seed * 3 % 4, 2, "small" if seed % 2 else "uniform")
                text = self._try_profile(Random(seed), profile, [], budget)
                previews[text or self._first_input] = None
        return sorted(previews, key=len)

    def list_inputs(self, seed: int) -> Iterator[GeneratedInput]:
        """Yields different inputs, in the order for a stress test.

        It ends once all have been listed, or after MAX_DUPLICATE_COUNT consecutive duplicates.
        """
        digests: set[bytes] = set()

        def record_input(text: str) -> bool:
            """Returns whether `text` is new."""
            known_count = len(digests)
            digests.add(blake2b(text.encode(errors="replace"), digest_size=8).digest())
            return len(digests) > known_count

        enumeration, random = Enumeration(self._builder), Random(f"{seed} list")
        smallest = filter(record_input, enumeration.list_inputs(ENUMERATION_STEPS))
        for index, text in enumerate(islice(smallest, MAX_ENUMERATED_COUNT)):
            yield GeneratedInput(text, "exhaustive")
            if index >= FIRST_INTERLEAVED_INDEX and index % 2:
                profile = self._profiles.choose_short_profile(
                    random, has_large_values=index % 4 > 1
                )
                if record_input(text := self._draw_input(random, profile)):
                    yield GeneratedInput(text, "small")
        duplicate_count = 0
        for index in count():
            if enumeration.is_complete or duplicate_count > MAX_DUPLICATE_COUNT:
                return
            size_class, spread = _get_size_class(index), min(duplicate_count, MAX_SPREAD)
            profile = self._profiles.choose_profile(random, size_class, spread)
            errors: list[DrawError] = []
            text = self._draw_input(random, profile, errors)
            if record_input(text):
                duplicate_count = 0
                yield GeneratedInput(text, size_class if self._has_sizes else "small")
                continue
            work = len(text) + sum(error.work for error in errors)
            duplicate_count += 1 + len(errors) + work // WORK_PER_DUPLICATE
            for text in filter(record_input, enumeration.list_inputs(RESUMED_ENUMERATION_STEPS)):
                duplicate_count = 1
                yield GeneratedInput(text, "exhaustive")
                break

    @cached_property
    def _spread(self) -> int:
        """The least spread at which small random inputs seldom repeat."""
        if len(self._first_input) > MAX_PROBE_CHARS:
            return 0
        budget = OperationBudget(MAX_STARTUP_OPERATIONS)
        varied = (spread for spread in range(MAX_SPREAD) if self._is_varied(spread, budget))
        return next(varied, MAX_SPREAD)

    def _is_varied(self, spread: int, budget: OperationBudget) -> bool:
        random, texts = Random(spread), set[str]()
        for probe_count in range(1, PROBE_COUNT + 1):
            profile = self._profiles.choose_profile(random, "small", spread)
            texts.add(self._try_profile(random, profile, [], budget) or self._first_input)
            if probe_count - len(texts) > MAX_PROBE_DUPLICATES:
                return False
        return True

    @cached_property
    def _all_inputs(self) -> list[str]:
        """Every input, in a fixed random order, if random ones would repeat and they are few."""
        if self._spread < MAX_SPREAD:
            return []
        enumeration = Enumeration(self._builder, first_width=ENUMERATION_STEPS)
        texts = list(dict.fromkeys(enumeration.list_inputs(ENUMERATION_STEPS)))
        return Random(0).sample(texts, len(texts)) if enumeration.is_complete else []

    def _find_first_input(self, spec: InputSpec) -> str:
        errors: list[DrawError] = []
        budget = OperationBudget(MAX_STARTUP_OPERATIONS)
        text = self._try_profile(Random(0), Profile(4, 1, "small"), errors, budget)
        if not text and not budget.is_exhausted:
            text = next(Enumeration(self._builder).list_inputs(ENUMERATION_STEPS), None)
        if text:
            return text
        if not errors:
            raise InputError(Message("generation.too_slow"), spec.layout[-1].line)
        causes = Counter((error.line, isinstance(error, TooLargeError)) for error in errors)
        [((line, is_too_large), _)] = causes.most_common(1)
        if is_too_large:
            raise InputError(Message("generation.too_large", limit=MAX_INPUT_SIZE), line)
        raise InputError(Message("generation.unmet", code=spec.code_lines[line - 1]), line)

    def _draw_input(
        self, random: Random, profile: Profile, errors: list[DrawError] | None = None
    ) -> str:
        """Falls back to the first input. Appends each failure to `errors`."""
        budget, errors = OperationBudget(MAX_INPUT_OPERATIONS), [] if errors is None else errors
        return self._try_profile(random, profile, errors, budget) or self._first_input

    def _try_profile(
        self, random: Random, profile: Profile, errors: list[DrawError], budget: OperationBudget
    ) -> str | None:
        """Moves away from `profile` as attempts fail. Appends each failure to `errors`."""
        small_work = 0
        for attempt in range(MAX_ATTEMPT_COUNT):
            try:
                return self._builder.build_input(Sampler(random, profile, attempt % 16), budget)
            except BudgetError:
                break
            except DrawError as error:
                errors.append(error)
            work = errors[-1].work
            small_work += work if profile.size <= MIN_RETRY_SIZE else 0
            if small_work > MAX_WORK:
                break
            profile = relax_profile(random, profile, attempt, is_costly=work > MAX_WORK // 50)
        return None


def _pick_size_class(random: Random) -> SizeClass:
    percentile = random.randrange(100)
    if percentile >= 96:
        return "max" if percentile == 99 else "large"
    return "medium" if percentile >= 72 else "small"


def _get_size_class(index: int) -> SizeClass:
    """Returns the class of the random input at `index`. The larger a class, the rarer it is."""
    if index >= FIRST_LARGE_INDEX:
        offset = index - FIRST_LARGE_INDEX
        if offset % 2_000 == 200 or offset in (300, 500, 900):
            return "max"
        if offset % 100 == 0 or offset in (20, 40, 60):
            return "large"
    return "medium" if index >= 60 and index % 6 == 5 else "small"
