"""Lowers and deletes the choices that produced the best input, and reruns its generator on them.

Every candidate is thus a generator output. The other programs run only on smaller inputs.
"""

from collections.abc import Iterable, Iterator
from itertools import chain
from random import Random

from puzzlepad.engine.cases import Candidate, TestCase
from puzzlepad.engine.problem import ShrinkContext
from puzzlepad.engine.scheduler import Steps, Work
from puzzlepad.stress.generation.hooks import MAX_CHOICE, MAX_TRACKED_CHOICES, UNFORCED
from puzzlepad.stress.generation.invocation import (
    MAX_SEED,
    ChoiceSequence,
    GeneratorInvocation,
    generate_case,
)
from puzzlepad.stress.generation.pool import CasePredicate
from puzzlepad.stress.generation.profile import MAX_LEADING_SIZES
from puzzlepad.stress.generation.sampling import sample_value_choices
from puzzlepad.stress.package.model import Generator
from puzzlepad.stress.shrink.choice_numbers import ChoiceNumberEditor
from puzzlepad.stress.shrink.number_search import MAX_SEARCHED_TOKENS, Attempt, minimize_numbers
from puzzlepad.stress.shrink.sort_key import count_tokens, get_sort_key, list_smaller_values

# In a longer sequence, only the leading choices are lowered individually.
MAX_SHORT_SEQUENCE_LENGTH = 200
MAX_SIZE_CHOICES = 48
# The number of offsets at which a span of choices is deleted, in a quick and a thorough attempt.
QUICK_OFFSET_COUNT, THOROUGH_OFFSET_COUNT = 6, 32
RESAMPLE_COUNT = 120


class ChoiceSequencePass:
    def __init__(
        self,
        context: ShrinkContext,
        seed: int,
        time_limit: float,
        is_plausible: CasePredicate,
    ) -> None:
        self._is_plausible = is_plausible
        self._context = context
        self._rng = Random(f"replay {seed}")  # Changing the salt changes every seed's result.
        self._time_limit = time_limit
        self.best_case = context.best.case
        # The best input's invocation, with all of its choices forced.
        self._invocation = GeneratorInvocation(Generator(""), 0)
        self._size_indices: list[int] = []  # The indices of the choices that are sizes.

    def record_choices(self) -> Steps[bool]:
        """Records the best input's choices. Returns False if a rerun does not reproduce it."""
        best = self._context.best.case
        if best.provenance.invocation is None:
            return False
        replayed = yield from self._context.run_work(
            self._generate_recorded_case(best.provenance.invocation)
        )
        if not (replayed and replayed.text == best.text and replayed.provenance.choices):
            return False
        self._set_current_case(replayed)
        return True

    def lower_leading_sizes(self) -> Steps[None]:
        return self._lower_sizes(QUICK_OFFSET_COUNT, MAX_LEADING_SIZES)

    def minimize_choices(self) -> Steps[None]:
        token_count = None
        while not self._context.is_slow and token_count != self._token_count:
            yield from self._lower_sizes(THOROUGH_OFFSET_COUNT)
            yield from self._delete_spans()
            if (yield from self._resample_values()):
                continue
            token_count = self._token_count
            yield from self._lower_values()
            yield from self._lower_sizes(QUICK_OFFSET_COUNT)

    def probe_sequence(self, sequence: ChoiceSequence) -> Steps[TestCase | None]:
        """Runs only the generator, with `sequence` as its forced choices."""
        invocation = self._invocation._replace(forced_choices=sequence)
        return self._context.run_work(self._generate_recorded_case(invocation))

    def try_case(self, case: TestCase) -> Steps[Attempt]:
        if self._is_improvement(case) and (yield from self._try_candidates([case])):
            return Attempt.SHRUNK
        return Attempt.PASSED if self._context.has_passed(case.text) else Attempt.REJECTED

    def _is_improvement(self, case: TestCase) -> bool:
        is_smaller = get_sort_key(case.text) < get_sort_key(self._context.best.text)
        return is_smaller and self._is_plausible(case)

    def _lower_sizes(self, offset_count: int, max_count: int = MAX_SIZE_CHOICES) -> Steps[None]:
        self._size_indices, index = [], 0
        while index < min(len(self._choices), max_count if self._is_short else MAX_LEADING_SIZES):
            if (yield from self._is_size(index)):
                self._size_indices.append(index)
                yield from self._lower_size(index, offset_count)
            index += 1

    def _is_size(self, index: int) -> Steps[bool]:
        """Whether lowering the choice at `index` changes the number of choices or tokens."""
        value = self._choices[index]
        for smaller_value in dict.fromkeys((value // 2, value - 1)) if value else ():
            case = yield from self._probe_choice(index, smaller_value)
            if not case or _measure_case(case) != (len(self._choices), self._token_count):
                return True
        return False

    def _lower_size(self, index: int, offset_count: int) -> Steps[None]:
        for smaller_value in (0, 1, 2, 3, self._choices[index] // 16):
            if smaller_value < self._choices[index] and (
                yield from self._try_size(index, smaller_value, offset_count)
            ):
                break
        # Subtraction also lowers a choice that the generator uses modulo a bound.
        step = (self._choices[index] + 1) // 2
        while step := min(step, self._choices[index]):
            if not (yield from self._try_size(index, self._choices[index] - step, offset_count)):
                step //= 2

    def _try_size(self, index: int, smaller_value: int, offset_count: int) -> Steps[bool]:
        """Tries `smaller_value` as the size at `index`.

        A smaller size leaves choices unused, not necessarily the last ones, so those are deleted at
        about `offset_count` offsets.
        """
        text = self._context.best.text
        case = yield from self._probe_choice(index, smaller_value)
        if not case or _measure_case(case) >= (len(self._choices), self._token_count):
            return False
        if self._context.is_slow and 4 * len(case.text) > 3 * len(text):
            return False
        if (yield from self.try_case(case)) is Attempt.SHRUNK:
            return True
        unused_count = len(self._choices) - len(case.provenance.choices)
        if not self._is_short and unused_count * offset_count < len(self._choices):
            return False
        lowered = _clamp_choices(self._choices, [index], smaller_value)
        sequences = _list_deletions(lowered, index + 1, unused_count, offset_count)
        return (yield from self._try_sequences(sequences))

    def _delete_spans(self) -> Steps[None]:
        """Deletes short spans, which shrinks a generator that loops until a choice stops it."""
        for length in (8, 4, 3, 2, 1) if self._is_short else ():
            has_shrunk = True
            while has_shrunk:
                sequences = _list_deletions(self._choices, 0, length, THOROUGH_OFFSET_COUNT)
                has_shrunk = yield from self._try_sequences(sequences, must_drop_tokens=True)

    def _resample_values(self) -> Steps[bool]:
        """Lowers a size and mutates later choices, since a smaller failure may need new values."""
        size_indices = [
            index for index in self._size_indices if any(self._choices[index : index + 1])
        ]
        if not (size_indices and self._is_short):
            return False
        sequences = [
            self._mutate_choices(self._rng.choice(size_indices[:4])) for _ in range(RESAMPLE_COUNT)
        ]
        return (
            yield from self._try_sequences(sequences, must_drop_tokens=True, should_reseed=True)
        )

    def _mutate_choices(self, index: int) -> ChoiceSequence:
        rng, choices = self._rng, self._choices
        prefix = [*choices[:index], max(0, choices[index] - rng.choice((1, 1, 1, 2)))]
        if rng.random() < 0.5:
            return prefix + sample_value_choices(rng, rng.choice((1, 3, 8)))
        suffix = choices[index + 1 :]
        replacements = (*suffix, 0, UNFORCED, UNFORCED, MAX_CHOICE)
        return prefix + [
            rng.choice(replacements) if rng.random() < 0.4 else choice for choice in suffix
        ]

    def _lower_values(self) -> Steps[None]:
        first_value_index = max(self._size_indices, default=-1) + 1
        value_indices = list(range(first_value_index, len(self._choices)))
        if not self._is_short:
            yield from self._lower_choice_group(value_indices)
            return
        # In a signed range, a lower choice is not nearer to zero, so numbers have their own search.
        editor = ChoiceNumberEditor(self)
        if self._token_count <= MAX_SEARCHED_TOKENS:
            yield from editor.find_numbers()
            yield from minimize_numbers(editor, self._context.best)
        yield from self._lower_choice_group(value_indices)
        # Equal choices are lowered together first, since the failure may depend on their equality.
        for value in sorted(set(self._choices), reverse=True):
            indices = [index for index, choice in enumerate(self._choices) if choice == value]
            if value > 2 and len(indices) > 1:
                yield from self._lower_choice_group(indices)
        for index in range(len(self._choices)):
            if index not in editor.choice_indices:
                yield from self._lower_choice_group([index])

    def _lower_choice_group(self, indices: list[int]) -> Steps[None]:
        while indices and indices[-1] < len(self._choices):
            smaller_values = list_smaller_values(max(self._choices[index] for index in indices))
            sequences = (_clamp_choices(self._choices, indices, value) for value in smaller_values)
            if not (yield from self._try_sequences(sequences)):
                return

    @property
    def _choices(self) -> ChoiceSequence:
        return self._invocation.forced_choices

    @property
    def _is_short(self) -> bool:
        return len(self._choices) <= MAX_SHORT_SEQUENCE_LENGTH

    @property
    def _token_count(self) -> int:
        return count_tokens(self._context.best.text)

    def _set_current_case(self, case: TestCase) -> None:
        self.best_case = case
        self._invocation = case.provenance.invocation._replace(
            forced_choices=case.provenance.choices
        )

    def _generate_recorded_case(self, invocation: GeneratorInvocation) -> Work[TestCase | None]:
        return generate_case(invocation, self._time_limit, record_count=MAX_TRACKED_CHOICES)

    def _probe_choice(self, index: int, value: int) -> Steps[TestCase | None]:
        return self.probe_sequence(_clamp_choices(self._choices, [index], value))

    def _try_sequences(
        self,
        sequences: Iterable[ChoiceSequence],
        *,
        must_drop_tokens: bool = False,
        should_reseed: bool = False,
    ) -> Steps[bool]:
        """Tries each of `sequences` in order. `should_reseed` also varies the unforced choices."""
        best_key = get_sort_key(self._context.best.text)
        generator, seed, _ = self._invocation

        def generate_if_smaller(
            index: int, forced_choices: ChoiceSequence
        ) -> Work[TestCase | None]:
            generator_seed = (seed + index) % MAX_SEED + 1 if should_reseed else seed
            case = yield from self._generate_recorded_case(
                GeneratorInvocation(generator, generator_seed, forced_choices)
            )
            key = case and get_sort_key(case.text)
            is_smaller = key and (key[0] < best_key[0] if must_drop_tokens else key < best_key)
            return case if case and is_smaller and self._is_plausible(case) else None

        return self._try_candidates(generate_if_smaller(*each) for each in enumerate(sequences))

    def _try_candidates(self, candidates: Iterable[Candidate]) -> Steps[bool]:
        if has_shrunk := (yield from self._context.try_candidates(candidates)):
            self._set_current_case(self._context.best.case)
        return has_shrunk


def _measure_case(case: TestCase) -> tuple[int, int]:
    return len(case.provenance.choices), count_tokens(case.text)


def _clamp_choices(
    choices: ChoiceSequence, indices: Iterable[int], max_value: int
) -> ChoiceSequence:
    """Copies `choices`, limiting those at `indices` to `max_value`."""
    clamped = list(choices)
    for index in indices:
        clamped[index] = min(max_value, clamped[index])
    return clamped


def _list_deletions(
    choices: ChoiceSequence, start: int, length: int, offset_count: int
) -> Iterator[ChoiceSequence]:
    """Yields copies of `choices` without a span of `length`, at offsets from `start` on.

    The first three offsets are always tried, since the choices there may be other sizes.
    """
    last_offset = len(choices) - length
    stride = max(1, length // 2 if length > 8 else 1, (last_offset - start) // offset_count)
    offsets = chain(range(start, start + 3), range(start + max(3, stride), last_offset + 1, stride))
    return (
        [*choices[:offset], *choices[offset + length :]]
        for offset in offsets
        if length > 0 and offset <= last_offset
    )
