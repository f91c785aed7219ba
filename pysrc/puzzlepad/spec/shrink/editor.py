"""Lists the edits of an input, as lists of items of which any chunk can be edited."""

import heapq
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import NamedTuple

from puzzlepad.core.errors import InputError
from puzzlepad.spec.evaluation import Scope
from puzzlepad.spec.model import Graph, InputSpec, Value, Values, Variable
from puzzlepad.spec.reader import read_input
from puzzlepad.spec.shrink.cells import Path, read_cells, replace_cells
from puzzlepad.spec.shrink.deletion import ItemDeleter
from puzzlepad.spec.shrink.dimensions import Dimension, InputStructure
from puzzlepad.spec.shrink.graph_edits import GraphEditor
from puzzlepad.spec.shrink.simplification import LetterEditor, find_simplest_value
from puzzlepad.spec.validation import find_violation
from puzzlepad.spec.writer import write_input


class ItemList(NamedTuple):
    """`propose_edits` yields the ways to remove a chunk from the list, the likeliest first."""

    size: int
    propose_edits: Callable[[range], Iterable[Values]]


ItemLister = Callable[[Values], ItemList]  # Lists the same items again after each accepted edit.


class InputEditor:
    """With `is_inferred`, `spec` is only a guessed layout, and a validator must judge each edit."""

    def __init__(self, spec: InputSpec, *, is_inferred: bool = False) -> None:
        self.spec = spec
        self.structure = InputStructure(spec, is_inferred=is_inferred)
        sizes = self.structure.size_variables
        self.value_variables = [each for each in spec.variables.values() if each not in sizes]

    def read_values(self, text: str) -> Values | None:
        """Returns None if `text` does not have the layout."""
        try:
            return read_input(self.spec, text)
        except InputError:
            return None

    def write_edits(self, edits: Iterable[Values]) -> Iterator[tuple[str, Values]]:
        """Yields each of `edits` that breaks no constraint, after its text."""
        for values in edits:
            if self.structure.is_inferred or not find_violation(self.spec, values):
                yield write_input(self.spec, values) or "\n", values

    def list_deletions(
        self, dimension: Dimension, values: Values, max_count: int
    ) -> Iterator[ItemLister]:
        """Yields the items of `dimension` in the `max_count` iterations where it has the most."""
        scope = Scope(values)
        sizes = {
            tuple(map(scope.positions.__getitem__, dimension.loops)): dimension.get_size(scope)
            for _ in scope.iterate_loops(dimension.loops)
        }
        for path in heapq.nlargest(max_count, sizes, key=sizes.__getitem__):
            if dimension.graph:
                yield partial(self._list_isolated_vertices, dimension.graph, dimension, path)
                yield partial(self._list_edges, dimension.graph, dimension, path)
            yield partial(self.list_items, dimension, path)

    def list_items(self, dimension: Dimension, path: Path, values: Values) -> ItemList:
        deleter = ItemDeleter(self.structure, dimension, path, values)
        return ItemList(deleter.item_count, deleter.delete_items)

    def list_simplifications(self) -> Iterator[ItemLister]:
        """Yields the values, and the characters, that are not yet the simplest ones."""
        for variable in self.value_variables:
            simplest = find_simplest_value(self.spec, self.structure.bounds, variable)
            if simplest is not None:
                yield partial(_list_other_values, variable, simplest)
            elif variable.kind == "string":
                yield partial(self._list_letters, variable)

    def list_substitutions(self, values: Values) -> Iterator[Values]:
        """Renames the letters of all strings together, since a failure may need their matches."""
        strings = [each for each in self.value_variables if each.kind == "string"]
        for variables in dict.fromkeys([tuple(strings), *zip(strings, strict=True)]):
            yield from LetterEditor(self.spec, variables, values).list_substitutions()

    def _list_isolated_vertices(
        self, graph: Graph, dimension: Dimension, path: Path, values: Values
    ) -> ItemList:
        """All isolated vertices are one item. `list_items` deletes single ones."""
        deleter = ItemDeleter(self.structure, dimension, path, values)
        isolated = GraphEditor(graph, deleter).list_isolated_vertices()
        return ItemList(int(bool(isolated)), lambda _: deleter.delete_items(isolated))

    def _list_edges(
        self, graph: Graph, dimension: Dimension, path: Path, values: Values
    ) -> ItemList:
        editor = GraphEditor(graph, ItemDeleter(self.structure, dimension, path, values))
        return ItemList(len(editor.edges), editor.contract_edges)

    def _list_letters(self, variable: Variable, values: Values) -> ItemList:
        editor = LetterEditor(self.spec, [variable], values)
        return ItemList(len(editor.positions), lambda chunk: [editor.lower_letters(chunk)])


def _list_other_values(variable: Variable, simplest: Value, values: Values) -> ItemList:
    cells = [cell for cell, value in read_cells(values, variable).items() if value != simplest]

    def propose_edits(chunk: range) -> list[Values]:
        return [replace_cells(values, dict.fromkeys(cells[chunk.start : chunk.stop], simplest))]

    return ItemList(len(cells), propose_edits)
