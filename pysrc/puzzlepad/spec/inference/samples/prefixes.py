"""A partial layout: the loops that may extend it, and the costs in bits that depend on it."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile
from math import inf
from typing import NamedTuple

from puzzlepad.spec.inference.samples.counts import (
    CountOption,
    is_count_credible,
    make_constant_count,
)
from puzzlepad.spec.inference.samples.line_forms import (
    WEAK_EVIDENCE_COST,
    Observation,
)
from puzzlepad.spec.inference.samples.matching import Cursor
from puzzlepad.spec.inference.samples.nodes import (
    ROW_INDEX,
    Field,
    Line,
    Loop,
    Node,
    Query,
    Row,
)

MAX_BLOCK_DEPTH = 2
MAX_OBSERVED_ROWS = 12  # Of one table in one sample. The others are only matched.

NODE_COST = 2.0
MIN_FORM_COST = 0.5
CASE_BLOCK_COST = 1.7
BLOCK_COST = 4.0
EOF_COST = 9.0
CONSTANT_ROWS_COST = 3.0
OWN_COUNT_COST = 3.0  # Of a loop with the count of a block that encloses it.
SPLIT_RUN_COST = 1.5
SCALAR_LINE_COST = 0.5  # For each line of scalars that directly precedes another.
SQUARE_BONUS = 1.0
PARALLEL_ARRAY_BONUS = 1.5

_NUMERIC_SENTINEL = re.compile(r"-1|0|-?[01]\.0{1,9}|-9{1,9}")
_WORD_SENTINEL = re.compile(r"([^\w\s])\1{0,2}|(?i:end\w{0,12}|eo[fi]|stop|quit|exit)")


class Prefix(NamedTuple):
    cursors: tuple[Cursor, ...]  # Within a block, only of the samples that enter it.
    nodes: tuple[Node, ...] = ()  # Those of the innermost open block.
    fields: tuple[Field, ...] = ()  # The scalars in scope that can be counts.
    used_fields: frozenset[Field] = frozenset()
    blocks: tuple[tuple[Prefix, Loop], ...] = ()  # The open blocks, each with what precedes it.


def list_loops(prefix: Prefix, counts: Sequence[CountOption]) -> Iterator[tuple[float, Loop]]:
    """Yields the loops, without bodies, for which every sample has enough rows left."""
    cursors = prefix.cursors
    run_lengths = {
        each.sample.run_ends[each.position] - each.position if each.remaining_count else 0
        for each in cursors
    }
    if len(run_lengths) == 1 and min(run_lengths) > 2:
        cost, constant = make_constant_count(min(run_lengths))
        cost -= SQUARE_BONUS * (len(observe_row(cursors[0], 0).row) in run_lengths)
        counts = [
            *counts,
            CountOption(
                cost + CONSTANT_ROWS_COST * (1 + bool(prefix.fields)) / len(cursors), constant
            ),
        ]
    for cost, count in counts:
        max_length = 0
        for cursor in cursors:
            if not 0 <= (length := count.evaluate(cursor.bindings)) <= cursor.remaining_count:
                break
            max_length = max(max_length, length)
        else:
            if is_count_credible(cost, max_length) and (max_length or prefix.blocks):
                is_own = any(count == block.count for _, block in prefix.blocks)
                yield (
                    cost + WEAK_EVIDENCE_COST * (max_length < 2) + OWN_COUNT_COST * is_own,
                    Loop(count),
                )
    if not prefix.blocks and any(cursor.remaining_count > 1 for cursor in cursors):
        yield EOF_COST + len(cursors) - 1 + 2 * len(prefix.nodes), Loop()
    if sentinel := _find_sentinel(prefix):
        loop = Loop(sentinel=sentinel)
        is_weak = all(count_iterations(loop, cursor) < 2 for cursor in cursors)
        yield 3 + 2 * len(prefix.nodes) + WEAK_EVIDENCE_COST * is_weak, loop


def can_open_block(prefix: Prefix, loop: Loop) -> bool:
    lengths = [(count_iterations(loop, each), each.remaining_count) for each in prefix.cursors]
    if len(prefix.blocks) == MAX_BLOCK_DEPTH or not any(length for length, _ in lengths):
        return False
    if not loop.count:
        return not prefix.blocks
    return loop.count.template == "{0}" and all(2 * length <= rest for length, rest in lengths)


def count_iterations(loop: Loop, cursor: Cursor) -> int:
    """Returns the count of `loop`. Without one, returns that of the rows before its end."""
    if loop.count:
        return loop.count.evaluate(cursor.bindings)
    rows = cursor.sample.rows[cursor.position : cursor.position + MAX_OBSERVED_ROWS]
    return rows.index(loop.sentinel) if loop.sentinel and loop.sentinel in rows else len(rows)


def observe_row(cursor: Cursor, offset: int) -> Observation:
    row = cursor.sample.rows[cursor.position + offset] if offset < cursor.remaining_count else []
    return Observation(row, {**cursor.bindings, ROW_INDEX: offset + 1})


def estimate_remaining_cost(prefix: Prefix) -> float:
    """Returns about the least cost of completing `prefix`: a node for each width that is left."""
    if prefix.blocks:
        return (NODE_COST + MIN_FORM_COST) * max(1, 2 - len(prefix.nodes))
    runs = (cursor.sample.count_runs(cursor.position, 3) for cursor in prefix.cursors)
    return (NODE_COST + MIN_FORM_COST) * max(runs)


def splits_run(prefix: Prefix) -> bool:
    """Whether `prefix` ends between two rows of one width, other than 1, in every sample."""
    last = prefix.nodes[-1] if len(prefix.nodes) > 1 else None
    max_width = 2 if isinstance(last, Line) and last.array else inf  # Long arrays come in pairs.
    return last is not None and all(
        0 < position < len(sample.rows)
        and 1 < len(sample.rows[position - 1]) == len(sample.rows[position]) <= max_width
        for sample, position, _ in prefix.cursors
    )


def measure_repetition(prefix: Prefix, form: Line | Query) -> float:
    """Returns the cost of `form` after the lines of `prefix`.

    Arrays often follow each other, but a loop should explain many lines of scalars.
    """
    if isinstance(form, Line) and form.count and prefix.nodes:
        last = prefix.nodes[-1]
        if not isinstance(last, Line) or not last.array:
            return 0
        return -PARALLEL_ARRAY_BONUS * (1 if form.count == last.count else 0.5)
    nodes = reversed((*prefix.nodes, form))
    lines = list(takewhile(lambda node: isinstance(node, Line) and not node.array, nodes))
    return SCALAR_LINE_COST * max(0, len(lines) - 1)


def _find_sentinel(prefix: Prefix) -> Row | None:
    """Returns the last row, or within a block the nearest one, if it looks like a sentinel."""
    sample, position, _ = prefix.cursors[0]
    following = sample.rows[position + 1 : position + 2 * MAX_OBSERVED_ROWS]
    rows = following if prefix.blocks else [*sample.rows[-1:], *following] if following else []
    for row in rows:
        is_numeric = len(row) <= 6 and all(map(_NUMERIC_SENTINEL.fullmatch, row))
        if (is_numeric and len(set(row)) == 1) or (
            len(row) == 1 and _WORD_SENTINEL.fullmatch(row[0])
        ):
            return row
    return None
