"""Enumerates the layouts that match all samples, by a best-first search over their prefixes.

A prefix grows by a line, by a table (a loop around one line), or by opening or closing a block (a
loop around several nodes). A block's body is built on its first iteration in each sample, and its
other iterations are matched when it closes. A cost is in bits: common formats are cheap.
"""

from __future__ import annotations

import heapq
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import count as count_from
from math import inf
from typing import NamedTuple

from puzzlepad.spec.inference.samples.counts import (
    list_counts,
    list_triangle_counts,
)
from puzzlepad.spec.inference.samples.line_forms import (
    FormOption,
    list_line_forms,
    list_query_forms,
)
from puzzlepad.spec.inference.samples.matching import Cursor, Matcher, Sample
from puzzlepad.spec.inference.samples.nodes import (
    Field,
    Line,
    Loop,
    Node,
    Query,
    create_fields,
)
from puzzlepad.spec.inference.samples.prefixes import (
    BLOCK_COST,
    CASE_BLOCK_COST,
    MAX_OBSERVED_ROWS,
    MIN_FORM_COST,
    NODE_COST,
    SPLIT_RUN_COST,
    Prefix,
    can_open_block,
    count_iterations,
    estimate_remaining_cost,
    list_loops,
    measure_repetition,
    observe_row,
    splits_run,
)

STEPS_PER_ROW = 3  # The additional budget, so that a large sample can be matched at all.
EXPANSION_STEPS = 30
MAX_PREFIXES_PER_POSITION = 5
MAX_NODES = 10  # In one block, or outside all blocks.

MAX_ROW_LENGTH_COST = 6.0  # Of the formula for the length of an array within a table.


class SearchLimits(NamedTuple):
    """A step is about as much work as matching one row."""

    max_layouts: int
    max_cost_gap: float  # Above the cheapest complete layout.
    max_steps: int
    max_extra_steps: int  # After the first complete layout.


class CompleteLayout(NamedTuple):
    cost: float
    nodes: tuple[Node, ...]


class _Move(NamedTuple):
    """Appends `node` to `prefix`, or opens it if it is a loop without a body."""

    prefix: Prefix
    node: Node


class _Table(NamedTuple):
    """Stands for the moves that give `loop` a body of one line, until their turn is near."""

    prefix: Prefix
    loop: Loop


def enumerate_layouts(samples: Sequence[Sample], limits: SearchLimits) -> list[CompleteLayout]:
    """Returns the layouts that were found within `limits`, the cheapest first."""
    return _LayoutSearch(samples, limits).find_layouts()


class _LayoutSearch:
    def __init__(self, samples: Sequence[Sample], limits: SearchLimits) -> None:
        self._limits = limits
        self._row_count = sum(len(sample.rows) for sample in samples)
        self._remaining_steps = limits.max_steps + STEPS_PER_ROW * self._row_count
        self._queue: list[tuple[float, int, float, _Move | Prefix | _Table]] = []
        self._serials = count_from()
        self._visit_counts: Counter[tuple[object, ...]] = Counter()
        self._max_cost = inf
        self._expand_prefix(Prefix(tuple(Cursor(sample, 0, {}) for sample in samples)), 0)

    def find_layouts(self) -> list[CompleteLayout]:
        layouts: list[CompleteLayout] = []
        while self._queue and self._remaining_steps > 0 and len(layouts) < self._limits.max_layouts:
            priority, _, cost, item = heapq.heappop(self._queue)
            if priority > self._max_cost:
                break
            if isinstance(item, Prefix):
                if self._record_visit(item):
                    self._expand_prefix(item, cost)
            elif isinstance(item, _Table):
                for form_cost, form in self._list_table_forms(*item):
                    self._push_item(
                        cost + form_cost, _Move(item.prefix, _set_body(item.loop, form))
                    )
            elif prefix := self._apply_move(item):
                if prefix.blocks or any(cursor.remaining_count for cursor in prefix.cursors):
                    self._push_prefix(cost, prefix)
                else:
                    layouts.append(CompleteLayout(cost, prefix.nodes))
                    self._narrow_search(cost)
        return sorted(layouts, key=lambda layout: layout.cost)

    def _narrow_search(self, found_cost: float) -> None:
        self._max_cost = min(self._max_cost, found_cost + self._limits.max_cost_gap)
        extra_steps = self._limits.max_extra_steps + self._row_count
        self._remaining_steps = min(self._remaining_steps, extra_steps)

    def _push_prefix(self, cost: float, prefix: Prefix) -> None:
        cost += SPLIT_RUN_COST * splits_run(prefix)
        if prefix.blocks and (len(prefix.nodes) > 1 or _ends_with_loop(prefix)):
            outer_prefix, loop = prefix.blocks[-1]
            self._push_item(cost, _Move(outer_prefix, _set_body(loop, *prefix.nodes)))
        if len(prefix.nodes) < MAX_NODES:
            self._push_item(cost, prefix, estimate_remaining_cost(prefix))

    def _record_visit(self, prefix: Prefix) -> bool:
        """Returns False if enough cheaper prefixes have ended at the same rows."""
        block = id(prefix.blocks[-1][1]) if prefix.blocks else None
        key = (block, *(cursor.position for cursor in prefix.cursors))
        self._visit_counts[key] += 1
        return self._visit_counts[key] <= MAX_PREFIXES_PER_POSITION

    def _push_item(
        self, cost: float, item: _Move | Prefix | _Table, remaining_cost: float = 0
    ) -> None:
        self._remaining_steps -= 1
        heapq.heappush(self._queue, (cost + remaining_cost, next(self._serials), cost, item))

    def _apply_move(self, move: _Move) -> Prefix | None:
        prefix, node = move
        used_fields = prefix.used_fields.union(_list_operands(node))
        if isinstance(node, Loop) and not node.body:
            entering = tuple(each for each in prefix.cursors if count_iterations(node, each))
            blocks = (*prefix.blocks, (prefix, node))
            return Prefix(entering, (), prefix.fields, used_fields, blocks)
        cursors = []
        for cursor in prefix.cursors:
            matcher = Matcher(cursor)
            next_cursor = matcher.match_nodes([node])
            self._remaining_steps -= matcher.step_count + 1
            if not next_cursor:
                return None
            cursors.append(next_cursor)
        new_fields = node.head if isinstance(node, Line) else ()
        counts = [each for each in new_fields if all(each in c.bindings for c in cursors)]
        fields = (*prefix.fields, *counts)
        return Prefix(tuple(cursors), (*prefix.nodes, node), fields, used_fields, prefix.blocks)

    def _expand_prefix(self, prefix: Prefix, cost: float) -> None:
        counts = list_counts(prefix.fields, prefix.used_fields, self._max_cost - cost - NODE_COST)
        self._remaining_steps -= EXPANSION_STEPS + len(counts)
        observations = [observe_row(cursor, 0) for cursor in prefix.cursors]
        for form_cost, form in list_line_forms(observations, counts):
            form_cost += NODE_COST + measure_repetition(prefix, form)
            self._push_item(cost + form_cost, _Move(prefix, form))
        is_outermost = len(prefix.nodes) + len(prefix.fields) <= 2 and not prefix.blocks
        block_cost = CASE_BLOCK_COST if is_outermost else BLOCK_COST
        for loop_cost, loop in list_loops(prefix, counts):
            self._push_item(cost + NODE_COST + loop_cost, _Table(prefix, loop), MIN_FORM_COST)
            if can_open_block(prefix, loop):
                self._push_item(cost + block_cost + loop_cost, _Move(prefix, loop))

    def _list_table_forms(self, prefix: Prefix, loop: Loop) -> Iterator[FormOption]:
        observations = [
            observe_row(cursor, offset)
            for cursor in prefix.cursors
            for offset in range(min(count_iterations(loop, cursor), MAX_OBSERVED_ROWS))
        ]
        if not observations:  # The block's later iterations will tell the width.
            yield from (FormOption(3, Line(create_fields(width))) for width in (2, 3, 1))
            return
        used_fields = prefix.used_fields.union(_list_operands(loop))
        counts = list_counts(prefix.fields, used_fields, MAX_ROW_LENGTH_COST)
        counts += list_triangle_counts(loop.count) if loop.count else ()
        self._remaining_steps -= len(counts) // 2 + 2 * len(observations)
        yield from list_line_forms(observations, counts)
        yield from list_query_forms([observation.row for observation in observations])


def _set_body(loop: Loop, *body: Node) -> Loop:
    return Loop(loop.count, loop.sentinel, body)


def _ends_with_loop(prefix: Prefix) -> bool:
    return bool(prefix.nodes) and isinstance(prefix.nodes[-1], Loop)


def _list_operands(node: Node) -> Iterator[Field]:
    """Yields the fields on which the counts in `node` depend."""
    if not isinstance(node, Query) and node.count:
        yield from node.count.operands
    for child in node.body if isinstance(node, Loop) else ():
        yield from _list_operands(child)
