"""The single numbers and characters of the drawn values, which a repair reads and overwrites."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from puzzlepad.spec.model import Values, Variable


class Cell(NamedTuple):
    """The value of `variable` at `path`, or with an `offset`, one character of that value."""

    variable: Variable
    path: tuple[int, ...]
    offset: int | None = None

    def get_value(self, values: Values) -> Any:
        value = get_part(values, self.variable, self.path)
        return value if self.offset is None else value[self.offset]

    def set_value(self, values: Values, value: Any) -> None:
        if self.offset is not None:
            text = get_part(values, self.variable, self.path)
            value = text[: self.offset] + value + text[self.offset + 1 :]
        set_part(values, self.variable, self.path, value)


def get_part(values: Values, variable: Variable, path: tuple[int, ...]) -> Any:
    part = values[variable.name]
    for position in path:
        part = part[position]
    return part


def set_part(values: Values, variable: Variable, path: tuple[int, ...], part: Any) -> None:
    if path:
        get_part(values, variable, path[:-1])[path[-1]] = part
    else:
        values[variable.name] = part


def list_paths(
    values: Values, variable: Variable, prefix: tuple[int, ...], depth: int
) -> Iterator[tuple[int, ...]]:
    """Yields each path of length `depth` that starts with `prefix` and leads to a value."""
    part = get_part(values, variable, prefix)
    if part is not None and len(prefix) == depth:
        yield prefix
    elif part is not None:
        for position in range(len(part)):
            yield from list_paths(values, variable, (*prefix, position), depth)
