"""Draws the first two columns of a table as points in the plane."""

from collections.abc import Sequence
from decimal import Decimal
from functools import partial

from puzzlepad.core.messages import Message
from puzzlepad.stress.visualization.cases import Case, Column
from puzzlepad.stress.visualization.figures import Drawing, Geometry, format_label, format_value

MAX_POINTS = 200
MAX_ASPECT_RATIO = 8  # Axes share a scale, unless one range is this many times the other.


def draw_case(case: Case) -> Drawing | None:
    for table in case.list_tables():
        columns = [column for column in table if column.is_numeric][:2]
        if len(columns) == 2 and (count := len(columns[0].items)) <= MAX_POINTS:
            names = [column.variable.name.lower() for column in columns]
            is_likely = _are_likely_points(table) if case.is_inferred else names == ["x", "y"]
            is_first = table == case.list_tables()[0]
            caption = Message("picture.points", n=count)
            loops = (columns[0].loop,)
            return Drawing(
                caption, partial(_build_geometry, columns), is_likely and is_first, loops
            )
    return None


def _are_likely_points(table: list[Column]) -> bool:
    """Distinguishes points from intervals and weight-value pairs, by negative values or (0, 0)."""
    pairs = list(zip(*(column.items for column in table), strict=True))
    if len(table) > 2 or len(set(pairs)) < max(3, len(pairs)) or all(x <= y for x, y in pairs):
        return False
    is_signed = all(min(column.items) < 0 for column in table)
    return is_signed or (len(pairs) >= 4 and (0, 0) in pairs[:-1])


def _build_geometry(columns: list[Column]) -> Geometry:
    """Normalizes coordinates to [0, 1] along the longer axis. The y axis points up."""
    xs, ys = (_compute_offsets(column.items) for column in columns)
    rows = list(zip(*(map(format_value, column.items) for column in columns), strict=True))
    width, height = max(xs), max(ys)
    is_stretched = 0 < min(width, height) < max(width, height) / MAX_ASPECT_RATIO
    x_unit, y_unit = (width, height) if is_stretched else (max(width, height) or 1,) * 2
    xs, ys = [round(x / x_unit, 4) for x in xs], [round(y / y_unit, 4) for y in ys]
    indices_by_point: dict[tuple[float, float], list[int]] = {}
    for index, point in enumerate(zip(xs, ys, strict=True)):
        indices_by_point.setdefault(point, []).append(index)
    return {
        "points": [
            {
                "x": x,
                "y": y,
                "label": _format_indices(indices),
                "text": " ".join(f"({', '.join(rows[index])})" for index in indices),
            }
            for (x, y), indices in indices_by_point.items()
        ],
        "columns": _select_ticks(xs, [row[0] for row in rows]),
        "rows": _select_ticks(ys, [row[1] for row in rows]),
        "isStretched": is_stretched,
    }


def _compute_offsets(values: Sequence[int | Decimal]) -> list[float]:
    """Returns each value minus the minimum. They are subtracted exactly, not as floats."""
    minimum = min(values)
    return [float(value - minimum) for value in values]


def _format_indices(indices: Sequence[int]) -> str:
    return ",".join(str(index + 1) for index in indices[:2]) + "…" * (len(indices) > 2)


def _select_ticks(positions: Sequence[float], tokens: Sequence[str]) -> list[Geometry]:
    """Returns ticks at both ends of `positions`, and at others whose labels do not overlap."""
    labels = dict(sorted(zip(positions, map(format_label, tokens), strict=True)))
    min_gap = 0.04 + 0.035 * max(map(len, labels.values()))
    last = max(labels)
    ticks = [0.0]
    for position in labels:
        if position - ticks[-1] >= min_gap and (position == last or last - position >= min_gap):
            ticks.append(position)
    return [{"at": position, "label": labels[position]} for position in ticks]
