"""Draws one array, or several of the same length, as a bar chart."""

from functools import partial

from puzzlepad.core.messages import Message
from puzzlepad.stress.visualization.cases import Case, Column
from puzzlepad.stress.visualization.figures import (
    Axis,
    Drawing,
    Geometry,
    format_label,
    format_value,
)

MAX_BARS = 200
MAX_ARRAYS = 3


def draw_case(case: Case) -> Drawing | None:
    graphs = case.list_graphs()
    tables = [
        [column for column in table if column.is_numeric]
        for table in case.list_tables()
        if all(graph.source.loops[-1] is not table[0].loop for graph in graphs)
    ]
    tables = [table for table in tables if table and len(table[0].items) <= MAX_BARS]
    if not tables:
        return None
    loop, length = tables[0][0].loop, len(tables[0][0].items)
    parallel_tables = [
        each for each in tables[1:] if loop.count and each[0].loop.count == loop.count
    ]
    columns = [column for table in (tables[0], *parallel_tables) for column in table][:MAX_ARRAYS]
    caption = Message("picture.bars.arrays" if columns[1:] else "picture.bars.array", n=length)
    is_array = len(tables[0]) == 1 and (loop.is_inline or len(loop.names) == 1)
    if case.is_inferred and not loop.is_inline:  # After a lone count, a column may be n cases.
        is_array = is_array and len(list(case.list_values(0))) > 1
    if case.is_inferred and not case.loops:  # Two numbers may be an edge, or two scalars.
        is_array = is_array and length > 2
    return Drawing(
        caption,
        partial(_build_geometry, columns, is_named=not case.is_inferred),
        is_likely=is_array or not case.is_inferred,
        loops=tuple(column.loop for column in columns),
        axes=(Axis(loop.count, length),),
    )


def _build_geometry(columns: list[Column], *, is_named: bool) -> Geometry:
    """Scales each of `columns` separately, so that its bars span a total height of 1."""
    arrays = []
    for _, items in columns:
        span = float(max(0, *items) - min(0, *items)) or 1
        arrays.append(
            [
                {"text": text, "label": format_label(text), "height": float(item) / span}
                for item, text in zip(items, map(format_value, items), strict=True)
            ]
        )
    names = [format_label(column.variable.name) if is_named else "" for column in columns]
    return {"arrays": arrays, "names": names, "start": columns[0].loop.start}
