"""Proposes the forms of a line that fit some rows, each with its cost in bits."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from puzzlepad.spec.inference.samples.counts import (
    CountOption,
    is_count_credible,
    make_constant_count,
)
from puzzlepad.spec.inference.samples.matching import MAX_QUERY_TYPES, parse_count
from puzzlepad.spec.inference.samples.nodes import (
    Bindings,
    Count,
    Field,
    Line,
    Query,
    Row,
    create_fields,
)

MAX_SCALARS = 10  # In one line.
MAX_HEAD_SCALARS = 3  # Before an array or a text in the same line.
MAX_ELEMENT_WIDTH = 3
TERMINATORS = ("0", "-1")
WEAK_EVIDENCE_COST = 2.5  # Of a count that is never over 1.

_NUMBER = re.compile(r"[-+]?[0-9.]+")


class Observation(NamedTuple):
    """A row, and the scalars that were read before it."""

    row: Row
    bindings: Bindings


class FormOption(NamedTuple):
    cost: float
    form: Line | Query


def list_line_forms(
    observations: Sequence[Observation], counts: Sequence[CountOption]
) -> Iterator[FormOption]:
    """Yields the forms that fit all `observations`. `counts` are the lengths of an array to try."""
    rows = [observation.row for observation in observations if observation.row]
    if not rows:
        return
    widths = set(map(len, rows))
    yield from _list_counted_arrays(observations, counts)
    if len(rows) < len(observations):
        return
    if len(widths) == 1:
        yield from _list_fixed_forms(len(rows[0]))
    if max(widths) > 2:
        yield from _list_prefixed_arrays(rows)
    if max(widths) > 1:
        yield from _list_unbounded_forms(rows, len(widths))


def list_query_forms(rows: Sequence[Row]) -> Iterator[FormOption]:
    """Yields a choice of lines, if the first tokens of `rows` look like the types of queries."""
    types = {row[0] for row in rows}
    if not 2 <= len(types) == len({(row[0], len(row)) for row in rows}) <= MAX_QUERY_TYPES:
        return
    widths = set(map(len, rows))
    numbers = [number for number in map(parse_count, types) if number is not None]
    if numbers and (len(numbers) < len(types) or max(numbers) > len(types) + 1):
        return
    if len(widths) > 1:  # Where no numeric type repeats, any ragged rows fit.
        is_weak = bool(numbers) and len(types) == len(rows)
        yield FormOption(2.5 + len(types) + 3 * is_weak, Query(Field()))
    elif len(rows[0]) > 1 and len(types) <= min(3, len(rows) - 1):
        yield FormOption(1 + len(types) + 0.6 * len(rows[0]), Query(Field()))


def is_number(token: str) -> bool:
    return bool(_NUMBER.fullmatch(token)) and token.strip("+-.") != ""


def _list_fixed_forms(width: int) -> Iterator[FormOption]:
    if width <= MAX_SCALARS:
        yield FormOption(0.6 * width + 0.7 * max(0, width - 4), Line(create_fields(width)))
    if width > 3:
        cost, count = make_constant_count(width)
        yield FormOption(cost, Line(array=create_fields(1), count=count))


def _list_counted_arrays(
    observations: Sequence[Observation], counts: Sequence[CountOption]
) -> Iterator[FormOption]:
    """Yields the arrays whose length is given by earlier lines."""
    row, bindings = max(observations, key=lambda observation: len(observation.row))
    for cost, count in counts:
        length = count.evaluate(bindings)
        if (
            length < 1
            or not length <= len(row) <= 2 * length + 1
            or not is_count_credible(cost, length)
        ):
            continue
        element_width, extra_count = divmod(len(row), length)
        if extra_count > 1 or element_width > 2 or (length == 1 and len(row) > 1):
            continue
        if element_width > 1 and (extra_count or count.template != "{0}"):
            continue
        lengths = ((count.evaluate(each.bindings), len(each.row)) for each in observations)
        if all(n * element_width + extra_count in (0, width) for n, width in lengths):
            cost += 0.5 + 6 * (element_width - 1) + {1: WEAK_EVIDENCE_COST, 2: 0.9}.get(length, 0)
            array, extra = create_fields(element_width), create_fields(extra_count)
            yield FormOption(cost + 6 * extra_count, Line(extra, array, count))
            if extra:
                yield FormOption(cost + 7, Line((), array, count, extra))


def _list_prefixed_arrays(rows: Sequence[Row]) -> Iterator[FormOption]:
    """Yields the forms such as `K A_1 ... A_K`, in which the line holds its array's length."""
    for index in range(min(MAX_HEAD_SCALARS, *map(len, rows))):
        lengths = [parse_count(row[index]) for row in rows]
        if None in lengths:
            continue
        for width in range(1, MAX_ELEMENT_WIDTH + 1):
            pairs = zip(rows, lengths, strict=True)
            scalar_count, *others = {len(row) - width * (n or 0) for row, n in pairs}
            if others or not index < scalar_count <= MAX_HEAD_SCALARS or not any(lengths):
                continue
            cost = 1.5 + 2.5 * scalar_count + 2.5 * (width - 1) + (len(set(lengths)) == 1)
            fields, array = create_fields(scalar_count), create_fields(width)
            count = Count("{0}", lambda n: n, (fields[index],))
            yield FormOption(cost, Line(fields, array, count))
            if index + 1 < scalar_count:
                yield FormOption(cost + 1, Line(fields[:-1], array, count, fields[-1:]))


def _list_unbounded_forms(rows: Sequence[Row], width_count: int) -> Iterator[FormOption]:
    """Yields the forms that extend to the end of the line. Each row's width is unexplained."""
    width_cost = 1.5 * min(len(rows), 8)
    numeric_count = sum(all(map(is_number, row[:MAX_SCALARS])) for row in rows)
    if numeric_count < len(rows):
        cost = 4.5 + (width_count == 1) * min(len(rows), 4) + 2 * min(numeric_count, 6)
        cost += min(3, sum(is_number(row[-1]) for row in rows))
        yield FormOption(cost, Line(create_fields(1), has_text=True))
        if all(len(row) > 1 and is_number(row[0]) for row in rows):
            yield FormOption(cost - 0.5, Line(create_fields(2), has_text=True))
    yield FormOption(7 + width_cost, Line(array=create_fields(1)))
    terminator = rows[0][-1]
    if terminator in TERMINATORS and all(
        terminator in row[1:] and row.index(terminator) == len(row) - 1 for row in rows
    ):
        cost = 3.5 + 2 * (width_count == 1) * min(len(rows), 3) - (len(rows[0]) > 4) * 1.5
        yield FormOption(cost, Line(array=create_fields(1), terminator=terminator))
