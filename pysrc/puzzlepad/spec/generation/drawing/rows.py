"""Reads, writes and checks the columns of a group as rows."""

from collections.abc import Sequence
from typing import Any

from puzzlepad.spec.generation.drawing.state import DrawState
from puzzlepad.spec.generation.planning.plan import ColumnGroup

Columns = Sequence[list[int]]
Row = Any  # A tuple of integers; or, which is faster, the integer itself if there is one column.


def make_rows(columns: Columns) -> list[Row]:
    return columns[0] if len(columns) == 1 else list(zip(*columns, strict=True))


def load_columns(state: DrawState, group: ColumnGroup) -> Columns:
    return [state.get_value(each.key, each.depth) for each in group.quantities]


def store_columns(state: DrawState, group: ColumnGroup, columns: Columns) -> None:
    for quantity, column in zip(group.quantities, columns, strict=True):
        state.set_value(quantity.key, column)


def store_rows(state: DrawState, group: ColumnGroup, rows: list[Row]) -> None:
    indices = range(len(group.quantities))
    columns = [rows] if len(indices) == 1 else [[row[at] for row in rows] for at in indices]
    store_columns(state, group, columns)


def list_invalid_rows(state: DrawState, group: ColumnGroup) -> list[int]:
    return sorted({row for each in group.quantities for row in state.list_invalid_rows(each)})


def depends_on_position(group: ColumnGroup) -> bool:
    """Whether a valid row may become invalid by moving, as with `P_i != i`."""
    return any(
        each.depth == quantity.depth and each not in group.quantities
        for quantity in group.quantities
        for each in quantity.list_dependencies()
    )
