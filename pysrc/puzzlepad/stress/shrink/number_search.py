"""Moves an input's numbers toward zero, alone and together, until each is at a boundary.

A NumberEditor turns target values into an input, by editing text or a generator's choices. All
values are fixed-point (decimals.py). A *move* maps a magnitude for one *lead* number to targets for
several numbers, and the search finds the least magnitude at which the failure remains.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from enum import Enum, auto
from functools import partial
from itertools import combinations, count, pairwise
from math import isqrt
from typing import NamedTuple, Protocol

from puzzlepad.engine.cases import TestResult
from puzzlepad.engine.scheduler import Steps
from puzzlepad.stress.shrink.decimals import ONE

MAX_SEARCHED_TOKENS = 2_000  # The numbers of a longer input are not worth the runs.
MAX_ROUNDS = 4
MAX_SMALL_MAGNITUDE = 9  # In a number's own units. Most moves of several numbers omit these.
MAX_PAIRED_NUMBERS = 6
MAX_SINGLE_NUMBERS = 200
MANY_NUMBERS = 20  # With more numbers than this, only the first round searches the small ones.
LEAST_MAGNITUDE_COUNT = 6  # This many of the least magnitudes are tried, even if they are in use.
STEP_SIZES = (2, 3, 5, 7, 10, 100, 1000)  # A constraint may allow only multiples of one of these.


class Attempt(Enum):
    SHRUNK = auto()
    PASSED = auto()  # The input was valid, and the solution passed.
    REJECTED = auto()  # It was invalid, implausible, no smaller, or had another kind of failure.


class Number(NamedTuple):
    value: int
    unit: int  # The search tries only multiples of it.

    @property
    def magnitude(self) -> int:
        """The absolute value in units, rounded to the nearest."""
        return (2 * abs(self.value) + self.unit) // (2 * self.unit)

    def get_target(self, absolute_value: int) -> int:
        """Returns `absolute_value` with this number's sign, rounded up to a whole unit."""
        target = -(-max(0, absolute_value) // self.unit) * self.unit
        return -target if self.value < 0 else target


class NumberEditor(Protocol):
    numbers: list[Number]  # Of the best input. Their count and order never change.

    def try_values(self, targets: Mapping[int, int]) -> Steps[Attempt]:
        """Tries an input with values as near as possible to `targets`, keyed by index."""


_Move = Callable[[int], Mapping[int, int]]


def minimize_numbers(
    editor: NumberEditor, failure: TestResult, groups: Sequence[Sequence[int]] = ()
) -> Steps[None]:
    """`groups` hold the indices of numbers that are alike, such as those of one column."""
    # The boundary of a timeout is slow to find, and the failure would be flaky there.
    is_coarse = failure.run.outcome in ("timed_out", "out_of_memory")
    return _NumberSearch(editor, is_coarse=is_coarse).run_rounds(groups)


class _NumberSearch:
    """With `is_coarse`, a magnitude above 10 is found only to within a factor of two."""

    def __init__(self, editor: NumberEditor, *, is_coarse: bool) -> None:
        self._editor = editor
        self._is_coarse = is_coarse
        self._scanned_indices: set[int] = set()  # Of the numbers whose small values were tried.

    def run_rounds(self, groups: Sequence[Sequence[int]]) -> Steps[None]:
        for round_index in range(MAX_ROUNDS):
            previous = list(self._numbers)
            yield from self._replace_with_ranks()
            for group in (*groups, *self._list_equal_groups()):
                yield from self._search_group(group, self._clamp_numbers)
            indices = self._list_large_indices()
            if len(self._numbers) <= (MANY_NUMBERS if round_index else MAX_SINGLE_NUMBERS):
                indices = list(range(len(self._numbers)))
            if len(indices) <= MAX_SINGLE_NUMBERS:
                yield from self._minimize_each(indices)
            yield from self._move_together(groups)
            yield from self._swap_neighbours()
            if self._numbers == previous or self._is_coarse:
                return

    def _replace_with_ranks(self) -> Steps[None]:
        """Replaces the large magnitudes with their ranks, which preserves signs, order and ties."""
        indices = self._list_large_indices()
        values = sorted({abs(self._numbers[index].value) for index in indices})
        small = (abs(each.value) for each in self._numbers if each.magnitude <= MAX_SMALL_MAGNITUDE)
        for start in dict.fromkeys((0, max(small, default=0))) if len(values) > 1 else ():
            ranks = {value: start + rank * ONE for rank, value in enumerate(values, 1)}
            targets = self._map_numbers(indices, ranks.__getitem__)
            if (yield from self._editor.try_values(targets)) is Attempt.SHRUNK:
                return

    def _minimize_each(self, indices: Sequence[int]) -> Steps[None]:
        # Irrelevant numbers go first, since lowering one can shift the boundary of another.
        for index in indices:
            yield from self._try_least(index, partial(self._clamp_numbers, [index]))
        for index in indices:
            yield from self._search_move(index, partial(self._clamp_numbers, [index]))
            yield from self._try_irregular_values(index)

    def _try_irregular_values(self, index: int) -> Steps[None]:
        """Tries the values that bisection misses if the failure depends on a sign or remainder."""
        number = self._numbers[index]
        magnitudes: list[int] = []
        if number.magnitude > MAX_SMALL_MAGNITUDE and index not in self._scanned_indices:
            self._scanned_indices.add(index)
            suffixes = (number.magnitude % 10**digits for digits in (1, 2, 3))
            magnitudes = sorted({*range(1, MAX_SMALL_MAGNITUDE + 1), *suffixes})
        targets = [number.get_target(magnitude * number.unit) for magnitude in magnitudes]
        if number.value < 0:
            # Its absolute value may be in use, and so be invalid.
            targets += [-number.value, self._find_unused_magnitude(index, 1) * number.unit]
        for target in targets:
            if (yield from self._editor.try_values({index: target})) is Attempt.SHRUNK:
                return

    def _move_together(self, groups: Sequence[Sequence[int]]) -> Steps[None]:
        """Lowers numbers whose difference, ratio or sum the failure depends on."""
        for group in groups:
            yield from self._search_group(group, self._shift_numbers)
        for make_targets in (self._shift_numbers, self._scale_numbers):
            yield from self._search_group(self._list_large_indices(), make_targets)
        large_pairs = _list_pairs(self._list_large_indices())
        indices = [index for index, number in enumerate(self._numbers) if number.magnitude > 1]
        for pair in _list_pairs(indices) or large_pairs:
            yield from self._search_group(pair, self._shift_numbers)
        for pair in large_pairs:
            yield from self._search_move(pair[0], partial(self._transfer_value, pair))

    def _swap_neighbours(self) -> Steps[None]:
        """Puts a few numbers in ascending order, which ties prevent one number from reaching."""
        indices = range(len(self._numbers) if len(self._numbers) <= MAX_PAIRED_NUMBERS else 0)
        for first, second in pairwise(indices):
            targets = {first: self._numbers[second].value, second: self._numbers[first].value}
            if targets[first] != targets[second]:
                yield from self._editor.try_values(targets)

    def _search_group(
        self, indices: Sequence[int], make_targets: Callable[[Sequence[int], int], dict[int, int]]
    ) -> Steps[None]:
        """Searches a move of two or more numbers. The greatest of them is the lead."""
        if len(indices) > 1:
            ordered = sorted(indices, key=lambda index: -abs(self._numbers[index].value))
            yield from self._search_move(ordered[0], partial(make_targets, ordered))

    def _search_move(self, lead: int, move: _Move) -> Steps[None]:
        """Bisects between a magnitude that does not fail, `low`, and that of the `lead` number."""
        low = yield from self._try_least(lead, move)
        high = self._numbers[lead].magnitude
        # Two passes just below `high` mean a boundary. One could be a matter of parity.
        for magnitude in (high - 1, high - 2) if high - low > 3 and not self._is_coarse else ():
            if (yield from self._try_magnitude(lead, move, magnitude)) is not Attempt.PASSED:
                break
            if magnitude == high - 2:
                return
        while (high := self._numbers[lead].magnitude) - low > 1:
            if self._is_coarse and 10 < high <= 2 * low:
                return
            # The geometric mean finds the number of digits first.
            middle = isqrt((low + 1) * high) if high > 4 * (low + 1) else (low + high) // 2
            attempt = Attempt.REJECTED
            for magnitude in _round_to_steps(middle, high):
                attempt = yield from self._try_magnitude(lead, move, magnitude)
                if attempt is not Attempt.REJECTED:
                    break
            if attempt is not Attempt.SHRUNK:
                low = middle
            elif self._numbers[lead].magnitude >= high:
                return

    def _try_least(self, lead: int, move: _Move) -> Steps[int]:
        """Tries the least magnitude that is not rejected, and returns it."""
        magnitude = 0
        for magnitude in self._list_least_magnitudes(lead):
            if magnitude >= self._numbers[lead].magnitude:
                break
            if (yield from self._try_magnitude(lead, move, magnitude)) is not Attempt.REJECTED:
                break
        return magnitude

    def _list_least_magnitudes(self, lead: int) -> Iterator[int]:
        """Yields small magnitudes, and then the least unused one, since a tie may be invalid."""
        start = LEAST_MAGNITUDE_COUNT if len(self._numbers) <= MANY_NUMBERS else 2
        yield from range(start)
        yield self._find_unused_magnitude(lead, start)

    def _find_unused_magnitude(self, lead: int, start: int) -> int:
        used = {each.magnitude for index, each in enumerate(self._numbers) if index != lead}
        return next(magnitude for magnitude in count(start) if magnitude not in used)

    def _try_magnitude(self, lead: int, move: _Move, magnitude: int) -> Steps[Attempt]:
        return self._editor.try_values(move(magnitude * self._numbers[lead].unit))

    # The moves. The lead is `indices[0]`, and `lead_value` is its new absolute value.

    def _clamp_numbers(self, indices: Sequence[int], lead_value: int) -> dict[int, int]:
        return self._map_numbers(indices, lambda value: min(value, lead_value))

    def _shift_numbers(self, indices: Sequence[int], lead_value: int) -> dict[int, int]:
        """Returns no targets, which an editor rejects, if a number would pass zero."""
        values = [abs(self._numbers[index].value) for index in indices]
        decrement = values[0] - lead_value
        if decrement > min(values):
            return {}
        return self._map_numbers(indices, lambda value: value - decrement)

    def _scale_numbers(self, indices: Sequence[int], lead_value: int) -> dict[int, int]:
        divisor = abs(self._numbers[indices[0]].value) or 1
        return self._map_numbers(indices, lambda value: value * lead_value // divisor)

    def _transfer_value(self, indices: Sequence[int], lead_value: int) -> dict[int, int]:
        lead, other = (self._numbers[index] for index in indices)
        other_value = abs(other.value) + abs(lead.value) - lead_value
        return {indices[0]: lead.get_target(lead_value), indices[1]: other.get_target(other_value)}

    def _map_numbers(
        self, indices: Iterable[int], transform: Callable[[int], int]
    ) -> dict[int, int]:
        """Applies `transform` to the absolute value of each number at `indices`."""
        numbers = ((index, self._numbers[index]) for index in indices)
        return {index: each.get_target(transform(abs(each.value))) for index, each in numbers}

    def _list_equal_groups(self) -> list[list[int]]:
        """Returns the indices for each repeated magnitude, as the failure may need the tie."""
        groups: dict[int, list[int]] = {}
        for index, number in enumerate(self._numbers):
            groups.setdefault(abs(number.value), []).append(index)
        return [group for group in groups.values() if len(group) > 1][:MANY_NUMBERS]

    def _list_large_indices(self) -> list[int]:
        return [i for i, each in enumerate(self._numbers) if each.magnitude > MAX_SMALL_MAGNITUDE]

    @property
    def _numbers(self) -> list[Number]:
        return self._editor.numbers


def _list_pairs(indices: Sequence[int]) -> list[tuple[int, int]]:
    """Returns no pairs if there are more than MAX_PAIRED_NUMBERS `indices`."""
    return list(combinations(indices, 2)) if len(indices) <= MAX_PAIRED_NUMBERS else []


def _round_to_steps(magnitude: int, high: int) -> list[int]:
    """Returns `magnitude`, and its next multiple of each step size that divides `high`."""
    multiples = (-(-magnitude // step) * step for step in STEP_SIZES if high % step == 0)
    return sorted({magnitude, *(each for each in multiples if each < high)})
