"""Decides the sizes and the magnitudes of one input, and draws numbers accordingly.

Only integer arithmetic and `random()` are used, so a seed gives one input on every platform.
"""

from collections.abc import Sequence
from math import floor
from random import Random
from typing import Literal, NamedTuple, TypeVar

from puzzlepad.spec.generation.drawing.domain import Domain
from puzzlepad.spec.generation.planning.quantities import Quantity

Item = TypeVar("Item")

# The first three are windows around 0, of the widths below. "extreme" is at or next to a bound.
Magnitude = Literal["tiny", "small", "medium", "uniform", "logarithmic", "extreme"]
WINDOW_WIDTHS = {"tiny": (2, 3, 3, 4), "small": (5, 7, 10, 10, 20), "medium": (50, 100, 1000)}
MAX_FLOAT_WIDTH = 1 << 40  # Of a range that one call of `random()` covers evenly.
MAX_DENSE_SIZE = 60


class Profile(NamedTuple):
    """The kind of input to draw."""

    size: int  # Each count and length is at most this, unless its bounds need more.
    case_count: int  # The same for the number of test cases.
    magnitude: Magnitude
    is_exact: bool = False  # Whether each size is as near to its limit as its bounds allow.
    window_scale: int = 1  # Widens the windows, for an input that has too few values to vary.
    scalar_target: int | None = None  # What each `Quantity.is_scale` is as near to as it may be.


class Sampler:
    is_exhaustive = False

    def __init__(self, random: Random, profile: Profile, failure_count: int = 0) -> None:
        self.random = random
        self.profile = profile
        self.failure_count = failure_count  # Of the current draw.
        self.limits_monotone_steps = bool(failure_count) or self.draw_boolean(
            0.5
        )  # See `Quantity.trend`.
        self.characters_by_alphabet: dict[tuple[str, str], str] = {}  # See `WordDrawer`.
        self._magnitudes: dict[Quantity, Magnitude] = {}
        self._is_dense = (
            profile.size <= MAX_DENSE_SIZE and not profile.is_exact and self.draw_boolean(0.3)
        )

    def draw_boolean(self, probability: float) -> bool:
        return self.random.random() < probability

    def pick_index(self, size: int) -> int:
        if size <= MAX_FLOAT_WIDTH:
            return floor(self.random.random() * size)
        return self.random.getrandbits(size.bit_length() + 16) % size

    def pick_item(self, items: Sequence[Item]) -> Item:
        return items[floor(self.random.random() * len(items))]

    def list_indices(self, start: int, size: int, count: int) -> list[int]:
        """Returns `count` uniform integers from `start`, each below `start` + `size`."""
        if size > MAX_FLOAT_WIDTH:
            get_bits, bit_count = self.random.getrandbits, size.bit_length() + 16
            return [start + get_bits(bit_count) % size for _ in range(count)]
        random = self.random.random
        return [start + floor(random() * size) for _ in range(count)]

    def shuffle_items(self, items: list[Item]) -> list[Item]:
        """Returns a shuffled copy. It takes half the time of `Random.shuffle`."""
        random, shuffled = self.random.random, items[:]
        for index, item in enumerate(items):
            other = floor(random() * (index + 1))
            shuffled[index] = shuffled[other]
            shuffled[other] = item
        return shuffled

    def pick_value_index(self, quantity: Quantity, domain: Domain) -> int:
        if domain.size == 1:
            return 0
        if quantity.is_size and quantity.role != "sum":
            return self._pick_size_index(quantity, domain)
        if quantity.is_scale and (target := self.profile.scalar_target) is not None:
            return self._lower_after_failure(domain.find_index(target * quantity.unit))
        if quantity.is_range_limit and self.draw_boolean(0.7):
            return self._pick_size_index(quantity, domain)
        if domain.size <= self.profile.size * 4 and self.draw_boolean(0.15):
            return self.pick_item((0, domain.size - 1))
        return self.list_value_indices(quantity, domain, 1)[0]

    def _pick_size_index(self, quantity: Quantity, domain: Domain) -> int:
        top = self.find_size_limit(quantity, domain)
        if self.profile.is_exact:
            return self._lower_after_failure(top)
        start = 0 if self.draw_boolean(0.2) else top // 2
        return start + self.pick_index(top - start + 1)

    def _lower_after_failure(self, index: int) -> int:
        return max(0, index - self.pick_index(1 + self.failure_count**2))

    def find_size_limit(self, quantity: Quantity, domain: Domain) -> int:
        """Returns the index of the greatest value of a size that the profile allows."""
        size = self.profile.case_count if quantity.is_case_count else self.profile.size
        if not self.profile.is_exact and not quantity.is_case_count:
            if quantity.is_edge_count:
                size = size * size if self._is_dense else size * 3 // 2
            size = max(size, domain.get_value(0) + size // 2)
        index = domain.find_index(size)
        return index - (index > 0 and domain.get_value(index) > size)

    def list_value_indices(self, quantity: Quantity, domain: Domain, count: int) -> list[int]:
        if quantity.is_size and quantity.role != "sum":
            top = self.find_size_limit(quantity, domain)
            is_fixed = self.profile.is_exact or self.draw_boolean(0.2)
            return [top] * count if is_fixed else self.list_indices(0, top + 1, count)
        magnitude = self.get_magnitude(quantity, domain)
        if magnitude == "extreme":
            return self._list_extreme_indices(domain, count)
        if magnitude == "logarithmic":
            bit_count = domain.size.bit_length()
            windows = [
                domain.find_window(2 << self.pick_index(bit_count)) for _ in range(count)[:9]
            ]
            columns = [self.list_indices(*each, -(-count // len(windows))) for each in windows]
            return self.shuffle_items([index for column in columns for index in column])[:count]
        if (
            quantity.unit > 1
            and magnitude != "uniform"
            and domain.step == 1
            and self.draw_boolean(0.5)
        ):
            return self._list_round_indices(quantity, domain, count)
        return self.list_indices(*self.pick_window(quantity, domain), count)

    def _list_round_indices(self, quantity: Quantity, domain: Domain, count: int) -> list[int]:
        """Returns reals that are whole or halves where `domain` has them, so that ties occur."""
        step = quantity.unit // self.pick_item((1, 2))
        values = domain.list_values(self.list_indices(*self.pick_window(quantity, domain), count))
        return [domain.find_index(value - value % step) for value in values]

    def _list_extreme_indices(self, domain: Domain, count: int) -> list[int]:
        last, zero = domain.size - 1, domain.find_index(0)
        near_ends = [0, 1, last - 1, last, last, zero, zero + 1]
        indices = self.pick_item(
            ([last], [last, last - 1, last - 2], [0, last], near_ends, near_ends)
        )
        indices = [max(0, min(index, last)) for index in indices]
        if count == 1 and self.draw_boolean(0.5):
            return [last - self.pick_index(min(last + 1, 10 * self.profile.window_scale))]
        return [indices[each] for each in self.list_indices(0, len(indices), count)]

    def pick_window(self, quantity: Quantity, domain: Domain) -> tuple[int, int]:
        """Returns the first index and the number of the values to draw from."""
        widths = WINDOW_WIDTHS.get(self.get_magnitude(quantity, domain))
        if not widths:
            return 0, domain.size
        width = self.pick_item(widths) * self.profile.window_scale + self.failure_count
        if not (quantity.variable and quantity.variable.rank):  # It may be a target or a capacity.
            width = max(width, 4) * self.pick_item((1, 1, 2, self.profile.size))
        is_signed = domain.get_value(0) < 0 < domain.get_value(domain.size - 1)
        return domain.find_window((width * 2 - 1 if is_signed else width) * quantity.unit)

    def get_magnitude(self, quantity: Quantity, domain: Domain) -> Magnitude:
        """Is constant for `quantity`, and mostly that of the profile."""
        if self.failure_count or quantity not in self._magnitudes:
            magnitude = self.profile.magnitude
            if self.draw_boolean(0.3):
                is_large = magnitude not in WINDOW_WIDTHS
                others: Sequence[Magnitude] = ("tiny", "small", "uniform" if is_large else "small")
                magnitude = self.pick_item(others)
            is_index = bool(quantity.bounds) or quantity.role != "value"
            if is_index and domain.size <= self.profile.size * 4 and self.draw_boolean(0.8):
                magnitude = "uniform"
            self._magnitudes[quantity] = magnitude
        return self._magnitudes[quantity]

    def arrange_items(self, items: list[Item]) -> list[Item]:
        """Mostly returns `items`. At times sorts them, or repeats some of them in a pattern."""
        count = len(items)
        if count < 3 or self.draw_boolean(0.65):
            return items
        ordered = sorted(items)  # type: ignore[type-var]
        match self.pick_index(11):
            case 0 | 1:
                return ordered
            case 2 | 3:
                return ordered[::-1]
            case 4 | 5:
                return items[:1] * count
            case 6:
                return (items[: 2 + self.pick_index(2)] * count)[:count]
            case 7:
                return items[: count // 2] + items[: count - count // 2][::-1]
            case 8:
                return ordered[::2] + ordered[1::2][::-1]
            case 9:
                run_length = 2 + self.pick_index(count // 2)
                return [items[index // run_length] for index in range(count)]
        first, second = self.list_indices(0, count, 2)
        ordered[first], ordered[second] = ordered[second], ordered[first]
        return ordered

    def sample_indices(self, start: int, size: int, count: int) -> list[int]:
        """Returns `count` different integers from `start`, each below `start` + `size`."""
        if size <= 3 * count:
            return self.shuffle_items(list(range(start, start + size)))[:count]
        indices: dict[int, None] = {}
        while len(indices) < count:
            indices |= dict.fromkeys(self.list_indices(start, size, count - len(indices)))
        return list(indices)
