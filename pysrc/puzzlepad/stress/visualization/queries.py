"""Lists a case's queries, and the items of its figure that each indexes, by the spec's bounds."""

from collections.abc import Iterator, Sequence
from itertools import product

from puzzlepad.spec.model import (
    Choice,
    Comparison,
    Expression,
    InputSpec,
    Line,
    Loop,
    Reference,
    Variable,
    has_zero_bound,
    list_variables,
    walk_layout,
)
from puzzlepad.spec.writer import format_line
from puzzlepad.stress.visualization.cases import Case
from puzzlepad.stress.visualization.figures import Axis, Drawing, Geometry

MAX_QUERIES = 30


def list_queries(case: Case, drawing: Drawing) -> list[Geometry]:
    """Returns the lines of the last table after the figure's values, unless it is too long."""
    nodes = case.loops[0].body if case.loops else case.spec.layout
    loop = next((node for node in reversed(nodes) if isinstance(node, Loop)), None)
    if not loop or any(loop.line <= each.line for each in drawing.loops) or len(loop.body) > 1:
        return []
    [body] = loop.body
    columns = [case.scope.get_value(name, case.loops) for name in loop.names]
    if isinstance(body, Loop) or len(columns[0]) > MAX_QUERIES:
        return []
    queries: list[Geometry] = []
    for parts in zip(*columns, strict=True):
        row = dict(zip(loop.names, parts, strict=True))
        line: Line = body.alternatives[row[body.selector]] if isinstance(body, Choice) else body
        variables = [each for each in walk_layout((line,)) if isinstance(each, Variable)]
        indices = [(each, row[each.name]) for each in variables if type(row[each.name]) is int]
        marks = _list_marks(case.spec, indices, drawing.axes)
        queries.append({"text": format_line(line, row), "marks": marks})
    return queries


def _list_marks(
    spec: InputSpec, values: list[tuple[Variable, int]], axes: Sequence[Axis]
) -> list[int]:
    """Returns offsets into the figure's items, row by row. An ordered pair marks its range."""
    spans: list[tuple[bool, Sequence[int]]] = []
    for axis_index, axis in enumerate(axes):
        indices = [each for each in values if _is_index(spec, each[0], axis.size)]
        if len(axes) == 2 and axes[0].size == axes[1].size:  # Rows and columns alternate.
            indices = indices[axis_index::2]
        first = 0 if indices and has_zero_bound(spec.constraints, indices[0][0]) else 1
        offsets = [value - first for _, value in indices]
        if (
            len(indices) == 2
            and axis.has_ranges
            and indices[1][0] in _list_upper_bounds(spec, indices[0][0])
        ):
            spans.append((True, range(max(0, offsets[0]), min(offsets[1] + 1, axis.length))))
        else:
            spans.append((False, offsets))
    if len(spans) < 2:
        return list(spans[0][1]) if spans else []
    (are_rows_a_range, rows), (_, columns) = spans
    cells = product(rows, columns) if are_rows_a_range else zip(rows, columns, strict=False)
    return [row * axes[1].length + column for row, column in cells]


def _is_index(spec: InputSpec, variable: Variable, size: Expression | None) -> bool:
    """Whether `variable` is bounded by the variable in `size`, directly or through others."""
    sizes = set(list_variables(size)) if size else set()
    reached, pending = {variable}, [variable]
    while pending:
        for bound in _list_upper_bounds(spec, pending.pop()):
            if bound not in reached and bound.loops == variable.loops:
                pending.append(bound)
            reached.add(bound)
    return bool(sizes & reached)


def _list_upper_bounds(spec: InputSpec, variable: Variable) -> Iterator[Variable]:
    for each in spec.constraints:
        if (
            isinstance(each, Comparison)
            and "<" in each.operator
            and _refers_to(each.left, variable)
        ):
            yield from list_variables(each.right)


def _refers_to(expression: Expression, variable: Variable) -> bool:
    return isinstance(expression, Reference) and expression.variable is variable
