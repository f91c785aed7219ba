"""Deletes items of one Dimension, and fits every loop and string to the new sizes."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from puzzlepad.spec.evaluation import Scope
from puzzlepad.spec.model import Loop, Position, Values, Variable, list_variables, walk_expression
from puzzlepad.spec.shrink.bounds import clamp_values
from puzzlepad.spec.shrink.cells import Path, copy_values, make_scope
from puzzlepad.spec.shrink.dimensions import MAX_ITEM_COUNT, Axis, Dimension, InputStructure
from puzzlepad.spec.shrink.renumbering import Renumbering


class ItemDeleter(NamedTuple):
    """Deletes from `dimension` in the iteration `path` of its loops, and leaves `values` as is."""

    structure: InputStructure
    dimension: Dimension
    path: Path
    values: Values

    @property
    def scope(self) -> Scope:
        return make_scope(self.values, self.dimension.loops, self.path)

    @property
    def size(self) -> int:
        return self.dimension.get_size(self.scope)

    @property
    def item_count(self) -> int:
        """The number of items that can be listed for deletion."""
        return self.size if self.size <= MAX_ITEM_COUNT else 0

    def delete_items(
        self, deleted: Sequence[int], merges: Mapping[int, int] | None = None
    ) -> Iterator[Values]:
        """Like `shorten_axes`, but also repairs the indices, once for each of the `index_sets`.

        `merges` gives the new number of a deleted item: see `Renumbering`.
        """
        if (shortened := self.shorten_axes(deleted)) is None:
            return
        structure, dimension = self.structure, self.dimension
        for variables in dimension.index_sets:
            edited = self._replace(values=copy_values(shortened))
            renumbering = Renumbering(
                dimension, variables, self.scope, is_inferred=structure.is_inferred
            )
            renumbering.renumber_indices(edited.scope, deleted, merges or {})
            has_clamped = clamp_values(structure.bounds, edited.values)
            # A bound such as `M <= N` may have lowered another size.
            if not has_clamped or edited._fit_axes((), edited.size):
                yield edited.values

    def shorten_axes(self, deleted: Sequence[int]) -> Values | None:
        """Deletes the items at the ascending indices `deleted`. None means an invalid count."""
        size, dimension = self.size, self.dimension
        edited = self._replace(values=copy_values(self.values))
        if isinstance(dimension.size, Variable):
            edited.scope.set_value(dimension.size.name, dimension.loops, size - len(deleted))
        else:
            delete_from_axis(edited.scope, dimension.size, deleted)
        return edited.values if edited._fit_axes(deleted, size) else None

    def _fit_axes(self, deleted: Sequence[int], old_size: int) -> bool:
        """Shortens each Axis to its length, in place. Returns False if one would have to grow."""
        for axis in self.structure.axes:
            if axis.length is None:
                continue
            scope, is_right_aligned = self.scope, self._is_right_aligned(axis)
            for _ in scope.iterate_loops([x for x in axis.loops if x not in self.dimension.loops]):
                if (items := scope.get_value(axis.names[0], axis.loops)) is None:
                    continue
                length = scope.evaluate_expression(axis.length)
                if type(length) is not int or not 0 <= length <= len(items):
                    return False
                if length < len(items):
                    offset = old_size - len(items) if is_right_aligned else 0
                    indices = _select_indices(deleted, old_size, offset, len(items), length)
                    delete_from_axis(scope, axis, indices)
        return True

    def _is_right_aligned(self, axis: Axis) -> bool:
        """Whether `axis` omits the first items, as `P_2 ... P_N` and `D_{i,i+1} ... D_{i,N}` do."""
        graph = self.dimension.graph
        if graph and not graph.target:
            return True
        assert axis.length
        has_position = any(isinstance(term, Position) for term in walk_expression(axis.length))
        is_triangular = has_position and self.dimension.size in list_variables(axis.length)
        return is_triangular or (isinstance(axis.owner, Loop) and axis.owner.start > 1)


def delete_from_axis(scope: Scope, axis: Axis, indices: Sequence[int]) -> None:
    """Deletes the ascending `indices` from every list or string of `axis`, in place."""
    for name in axis.names:
        items = scope.get_value(name, axis.loops)
        scope.set_value(name, axis.loops, _omit_indices(items, indices))


def _select_indices(
    deleted: Sequence[int], size: int, offset: int, old_length: int, length: int
) -> Sequence[int]:
    """Returns the elements to delete from a list whose element 0 belongs to the item `offset`."""
    indices = [index - offset for index in deleted if 0 <= index - offset < old_length]
    if len(indices) == old_length - length:
        return indices
    # The list has no element per item, as with the length 2N. Its proportional part is deleted.
    start = min(deleted[0] * old_length // size, length) if deleted else length
    return range(start, start + old_length - length)


def _omit_indices(items: Any, indices: Sequence[int]) -> Any:
    if not indices:
        return items
    if indices[-1] - indices[0] < len(indices):
        return items[: indices[0]] + items[indices[-1] + 1 :]
    omitted = set(indices)
    kept = [item for index, item in enumerate(items) if index not in omitted]
    return "".join(kept) if isinstance(items, str) else kept
