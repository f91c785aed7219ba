"""Reads and writes the single values within the nested lists of `Values`."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from puzzlepad.spec.evaluation import Scope
from puzzlepad.spec.model import Loop, Value, Values, Variable

Path = tuple[int, ...]  # A position in each of some nested loops, the outermost first.


class Cell(NamedTuple):
    variable: Variable
    path: Path


def make_scope(values: Values, loops: tuple[Loop, ...], path: Path) -> Scope:
    scope = Scope(values)
    scope.positions = dict(zip(loops, path, strict=True))
    return scope


def copy_values(values: Values) -> Values:
    return {name: _copy_lists(value) for name, value in values.items()}


def read_cells(values: Values, variable: Variable) -> dict[Cell, Value]:
    """Returns each value of `variable`, in the order of the input."""
    entries: list[tuple[Path, Any]] = [((), values.get(variable.name))]
    for _ in variable.loops:
        entries = [
            ((*path, position), item)
            for path, items in entries
            for position, item in enumerate(items or ())
        ]
    return {Cell(variable, path): value for path, value in entries if value is not None}


def replace_cells(values: Values, replacements: Mapping[Cell, Value]) -> Values:
    """Returns a copy of `values` with the `replacements`."""
    values = copy_values(values)
    for (variable, path), value in replacements.items():
        *keys, last_key = (variable.name, *path)
        container: Any = values
        for key in keys:
            container = container[key]
        container[last_key] = value
    return values


def iterate_rows(scope: Scope, variable: Variable, depth: int = 0) -> Iterator[list[Any]]:
    """Yields the innermost lists of `variable`, which the caller may change in place.

    The first `depth` loops stay at their positions in `scope`. A scalar is a list of one value.
    """
    name, loops = variable.name, variable.loops
    if len(loops) == depth:
        row = [scope.get_value(name, loops)]
        yield row
        scope.set_value(name, loops, row[0])
        return
    for _ in scope.iterate_loops(loops[depth:-1]):
        if row := scope.get_value(name, loops[:-1]):
            yield row


def _copy_lists(value: Any) -> Any:
    if not isinstance(value, list):
        return value
    return list(map(_copy_lists, value)) if list in map(type, value) else value[:]
