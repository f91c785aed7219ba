"""Matches a layout against a sample's rows, by their widths, and collects each field's tokens."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from puzzlepad.spec.inference.samples.nodes import (
    ROW_INDEX,
    Bindings,
    Field,
    Line,
    Loop,
    Node,
    Query,
    Row,
)

MAX_COUNT_DIGITS = 7
MAX_QUERY_TYPES = 8
MAX_QUERY_WIDTH = 8
MAX_QUERY_TYPE_CHARS = 20


class Sample:
    """The rows of an input, split as `reader.py` splits them."""

    def __init__(self, text: str) -> None:
        self.rows = list(filter(None, map(str.split, text.removeprefix("\ufeff").split("\n"))))
        self.token_count = sum(map(len, self.rows))
        self.run_ends: list[int] = []  # For each row, the index of the next one of another width.
        for _, run in groupby(map(len, self.rows)):
            length = len(list(run))
            self.run_ends += [len(self.run_ends) + length] * length

    def count_runs(self, position: int, max_count: int) -> int:
        """Returns how many runs of rows with one width follow `position`, up to `max_count`."""
        run_count = 0
        while position < len(self.rows) and run_count < max_count:
            position, run_count = self.run_ends[position], run_count + 1
        return run_count


class Cursor(NamedTuple):
    sample: Sample
    position: int  # The index of the next row.
    bindings: Bindings

    @property
    def remaining_count(self) -> int:
        return len(self.sample.rows) - self.position


class Columns:
    """The tokens that a layout's fields matched, over all samples."""

    def __init__(self) -> None:
        self.tokens: dict[Field, list[str]] = defaultdict(list)
        # The arguments of each type of query, by the query's selector and then by its first token.
        self.alternatives: dict[Field, dict[str, list[Field]]] = defaultdict(dict)


class MismatchError(Exception):
    """The rows do not have the layout."""


def parse_count(token: str) -> int | None:
    is_count = token.isascii() and token.isdigit() and len(token) <= MAX_COUNT_DIGITS
    return int(token) if is_count and (token[0] != "0" or token == "0") else None


def bind_fields(fields: Sequence[Field], tokens: Sequence[str], bindings: Bindings) -> None:
    for field, token in zip(fields, tokens, strict=False):
        if (value := parse_count(token)) is None:
            bindings.pop(field, None)
        else:
            bindings[field] = value


class Matcher:
    """Consumes rows from `cursor` on. With `columns`, it also records their tokens there."""

    def __init__(self, cursor: Cursor, columns: Columns | None = None) -> None:
        self.step_count = 0
        self._sample, self._rows = cursor.sample, cursor.sample.rows
        self._position, self._bindings = cursor.position, dict(cursor.bindings)
        self._columns = columns
        self._query_widths: dict[Field, dict[str, int]] = defaultdict(dict)

    def match_nodes(self, nodes: Sequence[Node]) -> Cursor | None:
        """Returns the cursor after `nodes`, or None if the rows do not match them."""
        try:
            self._consume_nodes(nodes)
        except MismatchError:
            return None
        return Cursor(self._sample, self._position, self._bindings)

    def _consume_nodes(self, nodes: Sequence[Node]) -> None:
        for node in nodes:
            self.step_count += 1
            if isinstance(node, Line):
                self._consume_line(node)
            elif isinstance(node, Query):
                self._consume_query(node)
            else:
                self._consume_loop(node)

    def _consume_loop(self, loop: Loop) -> None:
        remaining_count = len(self._rows) - self._position
        count = loop.count.evaluate(self._bindings) if loop.count else remaining_count
        if not 0 <= count <= remaining_count:
            raise MismatchError
        if not loop.sentinel and self._consume_table(loop.body, count):
            return
        for index in range(1, count + 1):
            if not loop.count and self._get_row() in ([], loop.sentinel):
                break
            self._bindings[ROW_INDEX], start = index, self._position
            self._consume_nodes(loop.body)
            if self._position == start and not loop.count:
                raise MismatchError
        if loop.sentinel:
            if self._get_row() != loop.sentinel:
                raise MismatchError
            self._position += 1

    def _consume_table(self, body: Sequence[Node], count: int) -> bool:
        """Consumes `count` rows at once. Returns False unless `body` is one line of scalars."""
        line, start = body[0], self._position
        if len(body) > 1 or not isinstance(line, Line) or line.array or line.has_text:
            return False
        self._position += count
        if count and (
            len(self._rows[start]) != len(line.head)
            or self._sample.run_ends[start] < self._position
        ):
            raise MismatchError
        if self._columns:
            columns = zip(*self._rows[start : self._position], strict=True)
            for field, column in zip(line.head, columns, strict=False):
                self._columns.tokens[field] += column
        return True

    def _consume_line(self, line: Line) -> None:
        row = self._get_row()
        if line.has_text and len(row) > len(line.head):
            row = [*row[: len(line.head) - 1], " ".join(row[len(line.head) - 1 :])]
        bind_fields(line.head, row, self._bindings)
        start, stop = len(line.head), len(row) - len(line.tail) - bool(line.terminator)
        if line.count:
            length = line.count.evaluate(self._bindings) * len(line.array)
            if length == 0 and not line.head and not line.tail:
                return
            is_match = 0 <= length == stop - start
        elif line.array:
            is_match = stop > start and line.terminator in (None, row[-1])
        else:
            is_match = stop == start
        if not is_match:
            raise MismatchError
        self._position += 1
        if self._columns:
            self._record_tokens((*line.head, *line.tail), row[:start] + row[stop:])
            for offset, field in enumerate(line.array):
                self._columns.tokens[field] += row[start + offset : stop : len(line.array)]

    def _consume_query(self, query: Query) -> None:
        row, widths = self._get_row(), self._query_widths[query.selector]
        if not 0 < len(row) <= MAX_QUERY_WIDTH or len(row[0]) > MAX_QUERY_TYPE_CHARS:
            raise MismatchError
        if self._columns:  # Only here are the types of all samples compared.
            alternatives = self._columns.alternatives[query.selector]
            fields = alternatives.setdefault(row[0], [Field() for _ in row[1:]])
            widths[row[0]] = len(fields) + 1
            self._record_tokens((query.selector, *fields), row)
        if widths.setdefault(row[0], len(row)) != len(row) or len(widths) > MAX_QUERY_TYPES:
            raise MismatchError
        self._position += 1

    def _record_tokens(self, fields: Sequence[Field], tokens: Row) -> None:
        assert self._columns
        for field, token in zip(fields, tokens, strict=False):
            self._columns.tokens[field].append(token)

    def _get_row(self) -> Row:
        return self._rows[self._position] if self._position < len(self._rows) else []


def collect_columns(nodes: Sequence[Node], samples: Sequence[Sample]) -> Columns | None:
    """Returns None unless `nodes` match every sample."""
    columns = Columns()
    cursors = (Matcher(Cursor(sample, 0, {}), columns).match_nodes(nodes) for sample in samples)
    return columns if all(cursors) else None
