"""Draws a matrix, or an array of strings, as a grid. A string is a grid with one row."""

from collections.abc import Iterator, Sequence
from functools import partial

from puzzlepad.core.messages import Message
from puzzlepad.spec.model import Comparison, Expression, Operation, Variable, make_reference
from puzzlepad.spec.reader import REAL
from puzzlepad.stress.visualization.cases import Case
from puzzlepad.stress.visualization.figures import (
    Axis,
    Drawing,
    Geometry,
    format_label,
    format_value,
)

MAX_SIDE = 50
HUE_COUNT = 4

_TONES = {".": "empty", "0": "empty", "#": "wall"}

Rows = Sequence[Sequence[str]]


def draw_case(case: Case) -> Drawing | None:
    for variable, rows, column_size in _list_grids(case):
        height, width = len(rows), max(map(len, rows), default=0)
        if not (0 < height <= MAX_SIDE and 0 < width <= MAX_SIDE):
            continue
        loops = variable.loops[len(case.loops) :]
        is_rectangular = all(len(row) == width for row in rows)
        axes = [Axis(loops[0].count, height)] if loops else []
        caption = Message("picture.grid.sized", rows=height, columns=width)
        return Drawing(
            caption if loops else Message("picture.grid.string", n=width),
            partial(_build_geometry, [[*row, *[""] * (width - len(row))] for row in rows]),
            is_likely=is_rectangular and _is_likely_grid(case, variable, rows),
            loops=loops,
            axes=(*axes, Axis(column_size, width)),
        )
    return None


def _list_grids(case: Case) -> Iterator[tuple[Variable, Rows, Expression | None]]:
    """Yields each candidate's variable, its rows of cells, and the expression for its width."""
    for variable, rows in case.list_values(2):
        if None not in rows:
            yield variable, [list(map(format_value, row)) for row in rows], variable.loops[-1].count
    for [column] in (table for table in case.list_tables() if len(table) == 1):
        if column.variable.kind == "string":
            yield column.variable, column.items, _find_length(case, column.variable)
    for variable, text in case.list_values(0):
        if isinstance(text, str):
            yield variable, [text], _find_length(case, variable)


def _find_length(case: Case, variable: Variable) -> Expression | None:
    length = Operation("len", (make_reference(variable),))
    for each in case.spec.constraints:
        if isinstance(each, Comparison) and (each.left, each.operator) == (length, "="):
            return each.right
    return length


def _is_likely_grid(case: Case, variable: Variable, rows: Rows) -> bool:
    """Whether `rows` are more than a column of flags or, in an inferred layout, some words."""
    symbols = {cell for row in rows for cell in row}
    if variable.kind != "string" or symbols <= set(".#*"):
        return True
    width = len(rows[0])
    if not case.is_inferred:
        return width > 1 or not any(table[0].is_numeric for table in case.list_tables())
    is_counted = any(value == width for _, value in case.list_values(0))
    are_words = len(rows) > 1 and len(symbols) > HUE_COUNT and "".join(symbols).isalpha()
    return width > 1 and not are_words and (is_counted or len(rows) > 2)


def _build_geometry(rows: Rows) -> Geometry:
    """Shades numbers by rank. Other symbols get a hue each, if there are at most HUE_COUNT."""
    texts = sorted({cell for row in rows for cell in row})
    if all(map(REAL.fullmatch, texts)):
        values = sorted({float(text) for text in texts})
        ranks = {value: rank / max(1, len(values) - 1) for rank, value in enumerate(values)}
        styles = {text: ("number", round(ranks[float(text)], 2)) for text in texts}
    else:
        other_symbols = [text for text in texts if text not in _TONES]
        hues = {
            text: f"hue-{i + 1}"
            for i, text in enumerate(other_symbols)
            if len(other_symbols) <= HUE_COUNT
        }
        styles = {text: ((_TONES | hues).get(text, "plain"), 0) for text in texts}
    cells = {
        text: {"text": text, "label": format_label(text), "tone": tone, "shade": shade}
        for text, (tone, shade) in styles.items()
    }
    return {"rows": [[cells[text] for text in row] for row in rows]}
