"""The lengths that each part of a pattern can match, as bit sets: bit k stands for the length k."""

from collections.abc import Sequence
from functools import reduce
from itertools import accumulate
from operator import or_

from puzzlepad.spec.patterns import Group, PatternNode


def list_bits(bits: int) -> list[int]:
    return [index for index, digit in enumerate(reversed(f"{bits:b}")) if digit == "1"]


def _add_lengths(first: int, second: int) -> int:
    """Returns the set of all sums of a length in `first` and one in `second`."""
    sparse, dense = sorted((first, second), key=int.bit_count)
    sums = 0
    while sparse:
        length = sparse.bit_length() - 1
        sums, sparse = sums | dense << length, sparse ^ 1 << length
    return sums


class PatternLengths:
    """Caches by the identity of a node, so the pattern must outlive it."""

    def __init__(self) -> None:
        self._repetitions: dict[int, list[int]] = {}
        self._suffixes: dict[int, list[int]] = {}

    def get_lengths(self, node: PatternNode) -> int:
        if isinstance(node, str):
            return 0b10
        return reduce(or_, self.list_repetition_lengths(node)[node.min_count :])

    def list_repetition_lengths(self, group: Group) -> list[int]:
        """Element k has the lengths of k repetitions of `group`."""
        if id(group) not in self._repetitions:
            alternatives = group.alternatives if group.max_count else ()
            once = reduce(or_, (self.list_suffix_lengths(each)[-1] for each in alternatives), 0)
            repetitions = accumulate([once] * group.max_count, _add_lengths, initial=1)
            self._repetitions[id(group)] = list(repetitions)
        return self._repetitions[id(group)]

    def list_suffix_lengths(self, sequence: Sequence[PatternNode]) -> list[int]:
        """Element k has the lengths of the last k nodes of `sequence`."""
        if id(sequence) not in self._suffixes:
            lengths = map(self.get_lengths, reversed(sequence))
            self._suffixes[id(sequence)] = list(accumulate(lengths, _add_lengths, initial=1))
        return self._suffixes[id(sequence)]
