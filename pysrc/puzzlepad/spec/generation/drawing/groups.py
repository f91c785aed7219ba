"""Draws the columns whose rows are related: sorted, distinct, or the edges of a graph."""

from collections.abc import Sequence

from puzzlepad.spec.generation.drawing.columns import ColumnDrawer, find_total_range
from puzzlepad.spec.generation.drawing.distinct import DistinctRowDrawer
from puzzlepad.spec.generation.drawing.graph_columns import list_graph_columns
from puzzlepad.spec.generation.drawing.rows import (
    Columns,
    depends_on_position,
    list_invalid_rows,
    load_columns,
    make_rows,
    store_columns,
    store_rows,
)
from puzzlepad.spec.generation.drawing.sampler import Sampler
from puzzlepad.spec.generation.drawing.state import DrawError, DrawState
from puzzlepad.spec.generation.drawing.sums import fit_sum
from puzzlepad.spec.generation.planning.plan import (
    DESCENDING_PROPERTIES,
    DISTINCT_PROPERTIES,
    ColumnGroup,
    Total,
)
from puzzlepad.spec.generation.planning.quantities import Quantity
from puzzlepad.spec.properties import ORDER_BY_PROPERTY

MAX_SWAP_ATTEMPTS = 30


class GroupDrawer:
    """Stores columns of `state.row_count` values at the path of `state`."""

    def __init__(self, state: DrawState, sampler: Sampler) -> None:
        self._state, self._sampler = state, sampler
        self._columns = ColumnDrawer(state, sampler)
        self._distinct = DistinctRowDrawer(state, sampler)

    def draw_group(self, group: ColumnGroup, totals: Sequence[Total]) -> None:
        """`totals` are those of the loop. Only the first column is made to meet them."""
        state, sampler, first = self._state, self._sampler, group.quantities[0]
        names = [each.name for each in group.properties]
        totals = [each for each in totals if each.operand.get_quantity() is first]
        if group.graph:
            self._draw_graph(group)
        elif any(name in DISTINCT_PROPERTIES for name in names):
            store_rows(state, group, self._distinct.take_rows(group))
            for total in totals if len(group.quantities) == 1 else ():
                self._fit_distinct_column(first, total)
        else:
            for quantity in group.quantities:
                self._columns.draw_column(quantity, totals if quantity is first else ())
        if order := next((name for name in names if name in ORDER_BY_PROPERTY), None):
            self._sort_rows(group, is_descending=order in DESCENDING_PROPERTIES)
        elif group.graph:
            return
        elif depends_on_position(group):
            self._swap_invalid_rows(group)
        elif sampler.draw_boolean(0.12):
            self._sort_rows(group, is_descending=sampler.draw_boolean(0.5))
        self._redraw_invalid_rows(group)

    def _sort_rows(self, group: ColumnGroup, *, is_descending: bool) -> None:
        rows = make_rows(load_columns(self._state, group))
        store_rows(self._state, group, sorted(rows, reverse=is_descending))

    def _redraw_invalid_rows(self, group: ColumnGroup) -> None:
        for quantity in group.quantities:
            self._columns.redraw_rows(quantity, self._state.list_invalid_rows(quantity))

    def _draw_graph(self, group: ColumnGroup) -> None:
        state, graph = self._state, group.graph
        assert graph
        vertex_count = state.evaluate_polynomial(group.vertex_count)
        if vertex_count is None or vertex_count % 1:
            raise DrawError(graph.line)
        for columns in list_graph_columns(self._sampler, group, int(vertex_count), state.row_count):
            store_columns(state, group, columns)
            if not list_invalid_rows(state, group):
                return
        state.has_unchecked_graph = True
        self._redraw_invalid_rows(group)

    def _fit_distinct_column(self, quantity: Quantity, total: Total) -> None:
        state, sampler, count = self._state, self._sampler, self._state.row_count
        column = sorted(state.get_value(quantity.key, quantity.depth))
        low, high = find_total_range(state, total)
        if total.quantity.role != "sum":
            column[0 if total.quantity.role == "min" else -1] = low
        else:  # Without their ranks, distinct values are any sorted ones.
            least, greatest = state.find_limits(quantity)
            limits = [least] * count, [greatest - count + 1] * count
            rank_sum = count * (count - 1) // 2
            column = [value - rank for rank, value in enumerate(column)]
            column = sorted(fit_sum(sampler, column, limits, (low - rank_sum, high - rank_sum)))
            column = [value + rank for rank, value in enumerate(column)]
        state.set_value(quantity.key, sampler.shuffle_items(column))

    def _swap_invalid_rows(self, group: ColumnGroup) -> None:
        columns = load_columns(self._state, group)
        for row in list_invalid_rows(self._state, group):
            others = self._sampler.list_indices(0, self._state.row_count, MAX_SWAP_ATTEMPTS)
            if not any(self._try_swap(group, columns, row, other) for other in [row, *others]):
                return

    def _try_swap(self, group: ColumnGroup, columns: Columns, first: int, second: int) -> bool:
        """Exchanges two rows. Undoes that, and returns False, unless both are then valid."""
        _swap_rows(columns, first, second)
        if self._is_row_valid(group, first) and self._is_row_valid(group, second):
            return True
        _swap_rows(columns, first, second)
        return False

    def _is_row_valid(self, group: ColumnGroup, row: int) -> bool:
        self._state.path.append(row)
        is_valid = all(map(self._state.is_value_valid, group.quantities))
        self._state.path.pop()
        return is_valid


def _swap_rows(columns: Columns, first: int, second: int) -> None:
    for column in columns:
        column[first], column[second] = column[second], column[first]
