"""The values that one quantity may take, as a sorted sequence of any length."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from math import gcd
from typing import NamedTuple


class Domain(NamedTuple):
    """`size` values from `low`, `step` apart; or, if there are `members`, those."""

    low: int
    size: int  # `len` cannot return one over 2^31 in Pyodide, so this is no `range`.
    step: int = 1
    members: Sequence[int] | None = None

    def get_value(self, index: int) -> int:
        return self.members[index] if self.members else self.low + index * self.step

    def list_values(self, indices: Iterable[int]) -> list[int]:
        if self.members:
            return list(map(self.members.__getitem__, indices))
        low, step = self.low, self.step
        return [low + x * step for x in indices] if step > 1 else [low + x for x in indices]

    def find_index(self, value: int) -> int:
        """Returns the index of the first value that is at least `value`, or else of the last."""
        if self.members:
            return min(bisect_left(self.members, value), self.size - 1)
        return max(0, min(-((self.low - value) // self.step), self.size - 1))

    def find_common_step(self) -> int:
        """Returns the greatest number that divides the difference of any two values."""
        members = self.members
        return (gcd(*(each - members[0] for each in members)) or 1) if members else self.step

    def find_window(self, width: int) -> tuple[int, int]:
        """Returns the first index and the number of the at most `width` values nearest to 0."""
        width = min(width, self.size)
        return max(0, min(self.find_index(0) - (width - 1) // 2, self.size - width)), width
