"""Repairs the values that number the items of a Dimension, after some items were deleted."""

from bisect import bisect_right
from collections.abc import Mapping, Sequence

from puzzlepad.spec.evaluation import Scope
from puzzlepad.spec.model import Variable
from puzzlepad.spec.shrink.cells import iterate_rows
from puzzlepad.spec.shrink.dimensions import Dimension


class Renumbering:
    """Classifies `variables` by their values in `scope`, before a deletion from `dimension`.

    With `is_inferred`, a variable is an index only if none of its values exceeds the size.
    """

    def __init__(
        self,
        dimension: Dimension,
        variables: Sequence[Variable],
        scope: Scope,
        *,
        is_inferred: bool,
    ) -> None:
        self._dimension = dimension
        self._size = size = dimension.get_size(scope)
        self._first_numbers: dict[Variable, int] = {}  # The number of the first item: 0 or 1.
        self._permutations: set[Variable] = set()
        graph = dimension.graph
        for variable in variables:
            if graph and variable in (graph.source, graph.target):
                self._first_numbers[variable] = graph.first_vertex
                continue
            rows = list(iterate_rows(scope, variable, len(dimension.loops)))
            numbers = set().union(*rows) - {None}
            if not numbers or (is_inferred and not -1 <= min(numbers) <= max(numbers) <= size):
                continue
            is_zero_based = 0 in numbers and size not in numbers
            self._first_numbers[variable] = graph.first_vertex if graph else int(not is_zero_based)
            if len(numbers) == size and all(len(row) == len(set(row)) == size for row in rows):
                self._permutations.add(variable)

    def renumber_indices(
        self, scope: Scope, deleted: Sequence[int], merges: Mapping[int, int]
    ) -> None:
        """Edits `scope` in place. A permutation is replaced with its ranks.

        The number of a deleted item becomes its value in `merges`, or else that of the item before.
        """
        for variable, first in self._first_numbers.items():
            for row in iterate_rows(scope, variable, len(self._dimension.loops)):
                if variable in self._permutations and len(row) < self._size:
                    labels = {number: rank for rank, number in enumerate(sorted(row), first)}
                else:
                    labels = {
                        number: self._shift_number(merges.get(number, number), first, deleted)
                        for number in set(row) - {None}
                    }
                row[:] = map(labels.get, row)

    def _shift_number(self, number: int, first: int, deleted: Sequence[int]) -> int:
        if number < first:
            return number  # It is a marker, such as the parent of a root.
        return max(first, number - bisect_right(deleted, number - first))
