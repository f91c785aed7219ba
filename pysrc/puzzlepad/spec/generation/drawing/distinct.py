"""Draws different values or tuples, even if they must fill their whole range."""

from itertools import product
from math import prod

from puzzlepad.spec.generation.drawing.domain import Domain
from puzzlepad.spec.generation.drawing.rows import (
    Columns,
    Row,
    depends_on_position,
    list_invalid_rows,
    make_rows,
    store_columns,
)
from puzzlepad.spec.generation.drawing.sampler import Sampler
from puzzlepad.spec.generation.drawing.state import MAX_INPUT_SIZE, DrawError, DrawState
from puzzlepad.spec.generation.planning.plan import ColumnGroup

MAX_ROUND_COUNT = 10  # Each round doubles the window and the number of candidates.
MAX_SPARE_CANDIDATES = 2_000  # In one round, beyond four times the rows that are needed.


class DistinctRowDrawer:
    def __init__(self, state: DrawState, sampler: Sampler) -> None:
        self._state, self._sampler = state, sampler
        # For values that are distinct over several loops: the outer path, and the unused rows.
        self._pools: dict[ColumnGroup, tuple[list[int], list[Row]]] = {}

    def take_rows(self, group: ColumnGroup) -> list[Row]:
        """Returns rows that also differ from those of earlier calls within the property's loops."""
        state, count, first = self._state, self._state.row_count, group.quantities[0]
        depth = min(len(each.loops) for each in group.properties)
        if depth == len(state.path):
            return self._draw_rows(group, count, count)
        outer_path, pool = self._pools.get(group, (None, []))
        if outer_path != state.path[:depth] or len(pool) < count:
            lengths = (len(state.get_value(first.key, at)) for at in range(depth, len(state.path)))
            pool = self._draw_rows(group, count, min(count * prod(lengths), MAX_INPUT_SIZE))
            self._pools[group] = state.path[:depth], pool
        return [pool.pop() for _ in range(count)]

    def _draw_rows(self, group: ColumnGroup, min_count: int, count: int) -> list[Row]:
        """Returns `count` rows, or at least `min_count`. Widens the windows until it has them."""
        state, quantities = self._state, group.quantities
        domains = list(map(state.find_domain, quantities))
        widths = [width for _, width in map(self._sampler.pick_window, quantities, domains)]
        max_count = 4 * count + MAX_SPARE_CANDIDATES
        rows: dict[Row, None] = {}
        for shift in range(MAX_ROUND_COUNT):
            widths = _widen_windows(domains, widths, count << shift)
            is_complete = prod(widths) <= min(count << shift + 1, max_count)
            candidate_count = None if is_complete else min(count - len(rows) << shift, max_count)
            columns = self._draw_candidates(domains, widths, candidate_count)
            state.add_work(len(columns[0]), group.properties[0].line)
            rows |= dict.fromkeys(self._filter_rows(group, columns))
            if len(rows) >= count or (is_complete and widths == [each.size for each in domains]):
                break
        if len(rows) < min_count:
            raise DrawError(group.properties[0].line)
        return list(rows)[:count]

    def _draw_candidates(
        self, domains: list[Domain], widths: list[int], count: int | None
    ) -> Columns:
        """Returns `count` random rows of the windows, or without it, all in a random order."""
        sampler, windows = self._sampler, list(map(Domain.find_window, domains, widths))
        if len(domains) == 1:
            indices = [sampler.sample_indices(*windows[0], count or widths[0])]
        elif count:
            indices = [sampler.list_indices(*window, count) for window in windows]
        else:
            rows = product(*(range(start, start + width) for start, width in windows))
            indices = list(map(list, zip(*sampler.shuffle_items(list(rows)), strict=True)))
        return list(map(Domain.list_values, domains, indices))

    def _filter_rows(self, group: ColumnGroup, columns: Columns) -> list[Row]:
        """Drops the rows that would be invalid at every position."""
        rows = make_rows(columns)
        if depends_on_position(group):
            return rows
        store_columns(self._state, group, columns)
        invalid = set(list_invalid_rows(self._state, group))
        return [row for index, row in enumerate(rows) if index not in invalid] if invalid else rows


def _widen_windows(domains: list[Domain], widths: list[int], count: int) -> list[int]:
    """Returns widths whose product is at least `count`, or else the sizes of `domains`."""
    sizes = [domain.size for domain in domains]
    while prod(widths) < count and widths != sizes:
        widths = list(map(min, sizes, (width + width // 2 + 1 for width in widths)))
    return widths
