"""Reads an input's values by a spec's layout. Blank lines and extra white space are ignored."""

import re
from collections.abc import Sequence
from decimal import Decimal
from typing import Any

from puzzlepad.core.errors import InputError
from puzzlepad.core.messages import Message
from puzzlepad.spec.evaluation import MAX_DIGITS, Scope
from puzzlepad.spec.model import (
    Choice,
    InputSpec,
    Line,
    Loop,
    Node,
    Token,
    Value,
    Values,
    Variable,
    get_table_variables,
)

MAX_EMPTY_ITERATIONS = 100_000  # Iterations that consume no line, in one input.
MAX_QUOTED_CHARS = 40

INTEGER = re.compile(rf"0|-?[1-9][0-9]{{0,{MAX_DIGITS}}}")
REAL = re.compile(r"-?(?:0|[1-9][0-9]{0,99})(?:\.[0-9]{1,100})?")
_SYNTAX_BY_KIND = {"integer": INTEGER, "real": REAL}


def read_input(spec: InputSpec, text: str) -> Values:
    """Raises InputError, with a line of `text`, unless it has the layout. Checks no constraint."""
    return InputReader(spec, text).read_values()


def shorten_text(text: str) -> str:
    return text if len(text) <= MAX_QUOTED_CHARS else f"{text[:MAX_QUOTED_CHARS]}…"


class InputReader:
    def __init__(self, spec: InputSpec, text: str) -> None:
        self._spec = spec
        self._lines = text.removeprefix("\ufeff").split("\n")
        rows = list(map(str.split, self._lines))
        self._line_indices = [index for index, row in enumerate(rows) if row]
        self._rows = list(filter(None, rows))
        self._row_index = 0
        self._empty_count = 0
        self._scope = Scope({})
        # The index of the first row of a spec line, by that line and its loops' positions.
        self._row_indices: dict[tuple[int, ...], int] = {}

    def read_values(self) -> Values:
        self._read_nodes(self._spec.layout, ())
        if self._row_index < len(self._rows):
            found = shorten_text(" ".join(self._rows[self._row_index]))
            raise self._make_error(Message("spec.input.extra_line", found=found))
        return self._scope.values

    def find_line(self, variable: Variable, path: Sequence[int]) -> int | None:
        """Returns the input's line, from 1, of the value of `variable` at the positions `path`."""
        depth = sum(not loop.is_inline for loop in variable.loops)
        padded = [*path, *[0] * depth][:depth]
        row_index = self._row_indices.get((variable.line, *padded))
        if depth and (start := self._row_indices.get((variable.line, *padded[:-1]))) is not None:
            row_index = start + padded[-1]
        return None if row_index is None else self._get_line_number(row_index)

    def _read_nodes(self, nodes: Sequence[Node], loops: tuple[Loop, ...]) -> None:
        for node in nodes:
            if isinstance(node, Loop):
                self._read_loop(node, loops)
                continue
            self._record_row(node.line, loops)
            if isinstance(node, Choice):
                self._read_choice(node, loops)
            else:
                self._read_line(node, loops)

    def _read_loop(self, loop: Loop, outer_loops: tuple[Loop, ...]) -> None:
        count = self._evaluate_count(loop)
        if count is not None and self._read_table(loop, outer_loops, count):
            return
        for name in loop.names:
            self._scope.set_value(name, outer_loops, [])
        loops, position = (*outer_loops, loop), 0
        while (position < count) if count is not None else not self._skip_end(loop):
            self._scope.positions[loop], first_row_index = position, self._row_index
            self._read_nodes(loop.body, loops)
            self._empty_count += self._row_index == first_row_index
            if self._empty_count > MAX_EMPTY_ITERATIONS:
                raise self._make_error(Message("spec.input.empty_loop", spec_line=loop.line))
            position += 1

    def _read_table(self, loop: Loop, outer_loops: tuple[Loop, ...], count: int) -> bool:
        """Reads `loop` column by column. Returns False if it is not a well-formed table."""
        variables = get_table_variables(loop)
        rows = self._rows[self._row_index : self._row_index + count] if variables else []
        if len(rows) != count or set(map(len, rows)) != {len(variables)}:
            return False
        try:
            columns = list(map(self._parse_tokens, variables, zip(*rows, strict=True)))
        except InputError:
            return False
        for variable, column in zip(variables, columns, strict=True):
            self._scope.set_value(variable.name, outer_loops, column)
        self._record_row(variables[0].line, outer_loops)
        self._row_index += count
        return True

    def _skip_end(self, loop: Loop) -> bool:
        """Whether the uncounted `loop` ends here. Consumes its sentinel, if so."""
        if self._row_index == len(self._rows):
            if loop.sentinel:
                expected = " ".join(loop.sentinel)
                raise self._make_error(Message("spec.input.missing_line", expected=expected))
            return True
        is_sentinel = tuple(self._rows[self._row_index]) == loop.sentinel
        self._row_index += is_sentinel
        return is_sentinel

    def _read_choice(self, choice: Choice, loops: tuple[Loop, ...]) -> None:
        for index, alternative in enumerate(choice.alternatives):
            for name in choice.names:
                self._scope.set_value(name, loops, None)
            try:
                self._read_line(alternative, loops)
            except InputError:
                continue
            self._scope.set_value(choice.selector, loops, index)
            return
        raise self._make_line_error(choice.line)

    def _read_line(self, line: Line, loops: tuple[Loop, ...]) -> None:
        row = self._rows[self._row_index] if self._row_index < len(self._rows) else []
        column = 0
        for item_index, item in enumerate(line.items):
            if isinstance(item, Loop):
                spare_count = len(row) - column - len(line.items[item_index + 1 :])
                column += self._read_inline_loop(item, loops, row, column, spare_count)
            elif isinstance(item, Token):
                if item.text and row[column : column + 1] != [item.text]:
                    raise self._make_line_error(line.line)
                column += bool(item.text)
            elif column == len(row):
                raise self._make_line_error(line.line)
            elif item.has_spaces:
                text = self._lines[self._line_indices[self._row_index]]
                self._scope.set_value(item.name, loops, text.split(None, column)[-1].strip())
                column = len(row)
            else:
                self._scope.set_value(item.name, loops, self._parse_tokens(item, [row[column]])[0])
                column += 1
        if 0 < column < len(row):
            raise self._make_line_error(line.line)
        self._row_index += bool(column)

    def _read_inline_loop(
        self, loop: Loop, loops: tuple[Loop, ...], row: list[str], column: int, spare_count: int
    ) -> int:
        """Returns the number of tokens consumed: at most `spare_count` if `loop` has no count."""
        width = len(loop.body)
        count = self._evaluate_count(loop)
        token_count = width * (max(1, spare_count // width) if count is None else count)
        if column + token_count > len(row):
            raise self._make_line_error(loop.line)
        for offset, variable in enumerate(loop.body):
            tokens = row[column + offset : column + token_count : width]
            self._scope.set_value(variable.name, loops, self._parse_tokens(variable, tokens))
        return token_count

    def _evaluate_count(self, loop: Loop) -> int | None:
        if loop.count is None:
            return None
        count = self._scope.evaluate_expression(loop.count)
        if count is None or count < 0 or count != int(count):
            raise self._make_error(Message("spec.input.count", spec_line=loop.line))
        return int(count)

    def _parse_tokens(self, variable: Variable, tokens: Sequence[str]) -> list[Value]:
        if variable.kind == "string":
            return list(tokens)
        syntax = _SYNTAX_BY_KIND[variable.kind]
        if not all(map(syntax.fullmatch, tokens)):
            found = shorten_text(next(token for token in tokens if not syntax.fullmatch(token)))
            key = "spec.input.not_real" if variable.kind == "real" else "spec.input.not_integer"
            raise self._make_error(Message(key, name=variable.name, found=found))
        convert: Any = Decimal if variable.kind == "real" else int
        return list(map(convert, tokens))

    def _record_row(self, spec_line: int, loops: tuple[Loop, ...]) -> None:
        key = (spec_line, *map(self._scope.positions.__getitem__, loops))
        self._row_indices[key] = self._row_index

    def _make_line_error(self, spec_line: int) -> InputError:
        expected = self._spec.code_lines[spec_line - 1]
        if self._row_index == len(self._rows):
            return self._make_error(Message("spec.input.missing_line", expected=expected))
        row = self._rows[self._row_index]
        found = shorten_text(" ".join(row[:MAX_QUOTED_CHARS]))
        message = Message("spec.input.wrong_line", expected=expected, found=found, n=len(row))
        return self._make_error(message)

    def _make_error(self, message: Message) -> InputError:
        return InputError(message, self._get_line_number(self._row_index))

    def _get_line_number(self, row_index: int) -> int:
        if row_index < len(self._rows):
            return self._line_indices[row_index] + 1
        return self._line_indices[-1] + 2 if self._rows else 1
