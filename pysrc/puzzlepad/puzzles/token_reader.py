"""Parses a puzzle's input: a count, then that many rows of tokens.

The text is normalized first, but ambiguous input is an error. Tokens are read from one flat list,
as a contest program reads them; lines are used only to locate and explain errors.
"""

from bisect import bisect_right
from collections.abc import Iterator, Mapping
from functools import cached_property
from itertools import accumulate, pairwise
from typing import TypeVar

from puzzlepad.core.errors import InputError
from puzzlepad.core.messages import Message
from puzzlepad.core.normalization import REPLACEMENT_CHARACTER, is_integer, normalize_lines
from puzzlepad.core.text import quote_token

MAX_INPUT_CHARS = 2_000_000
HEAD_CHARS = 2_000  # Read from a text that exceeds MAX_INPUT_CHARS, to find its count.
MAX_DIGITS = 20
MAX_ROW_TOKENS = 5

T = TypeVar("T")


class TokenReader:
    """Each `description_key` names a message for the token, such as "a player from 1 to 4"."""

    def __init__(self, text: str) -> None:
        self._is_too_long = len(text) > MAX_INPUT_CHARS
        self._lines = normalize_lines(text[:HEAD_CHARS] if self._is_too_long else text)
        self._body = " ".join(self._lines)
        if "\0" in self._body:
            line = next(number for number, line in enumerate(self._lines, 1) if "\0" in line)
            raise InputError(Message("reading.not_text"), line)
        self._tokens = self._body.upper().split()
        self._next_index = 0
        self._row_starts: list[int] = []

    def read_rows(self, noun: str, limit: int) -> Iterator[int]:
        """Reads the count, then yields 1 to count. The caller reads one row for each.

        `noun` is the key of the rows' name, with the placeholder `n` for its plural. `count` is set
        to the number of rows.
        """
        self._noun = Message(noun, n=limit)
        self.count = self._read_count(limit)
        count_args = {"count": self.count, "rows": Message(noun, n=self.count)}
        end = len(self._tokens)
        for row in range(1, self.count + 1):
            self._row_starts.append(self._next_index)
            if self._next_index == end:
                too_few = Message("reading.too_few", found=row - 1, **count_args)
                raise self._find_layout_error() or self._make_error_at_token(too_few)
            yield row
        self._row_starts.append(self._next_index)
        if self._next_index < end:
            self._take_token()
            too_many = Message("reading.too_many", found=self._quote_last_token(), **count_args)
            raise self._find_layout_error() or self._make_error_at_token(too_many)
        # If all tokens are numbers, only the line breaks can show that a value is in the wrong row.
        if not any(map(str.isalpha, self._tokens)) and (layout_error := self._find_layout_error()):
            raise layout_error

    def read_integer(self, description_key: str, low: int, high: int) -> int:
        """The message `description_key` may use the placeholders `low` and `high`."""
        token = self._take_token()
        is_number = token.removeprefix("-").isdecimal() or is_integer(token)  # Fast path first.
        if is_number and len(token) < MAX_DIGITS and low <= (number := int(token)) <= high:
            return number
        raise self._make_token_error(Message(description_key, low=low, high=high))

    def read_choice(self, description_key: str, values_by_token: Mapping[str, T]) -> T:
        """The keys of `values_by_token` are in upper case."""
        try:
            value = values_by_token[self._tokens[self._next_index]]
        except LookupError:
            self._take_token()
            raise self._make_token_error(Message(description_key)) from None
        self._next_index += 1
        return value

    def make_error(self, message: Message) -> InputError:
        """Returns an error for the row that has just been read."""
        self._row_starts.append(self._next_index)
        return self._find_layout_error() or self._make_error_at_token(message)

    def _take_token(self) -> str:
        self._next_index += 1
        return self._tokens[self._next_index - 1] if self._next_index <= len(self._tokens) else ""

    def _read_count(self, limit: int) -> int:
        digits = self._take_token().removeprefix("+").lstrip("0")
        if digits.isdecimal() and (len(digits) >= MAX_DIGITS or int(digits) > limit):
            message_args = {"found": self._quote_last_token(), "limit": limit, "rows": self._noun}
            raise self._make_error_at_token(Message("reading.past_limit", **message_args))
        if self._is_too_long:
            raise self._make_error_at_token(Message("reading.too_long", limit=MAX_INPUT_CHARS))
        if not digits.isdecimal() or not int(digits):
            raise self._make_token_error(Message("reading.count", rows=self._noun))
        return int(digits)

    def _make_token_error(self, expected: Message) -> InputError:
        index = self._next_index - 1
        if index >= len(self._tokens):
            found = Message("reading.input_ends", expected=expected)
        elif REPLACEMENT_CHARACTER in self._tokens[index]:
            return self._make_error_at_token(Message("reading.not_utf8", expected=expected))
        else:
            found = Message("reading.unexpected", expected=expected, found=self._quote_last_token())
        if layout_error := self._find_layout_error():
            return layout_error
        if self._row_starts and self._has_row_per_line():
            line = self._get_line_number(self._row_starts[-1])
            if line < self._get_line_number(index):
                return InputError(Message("reading.line_ends", expected=expected), line)
        return self._make_error_at_token(found)

    def _find_layout_error(self) -> InputError | None:
        """Detects a missing count, or a row of the wrong width, which shifts later tokens."""
        if len(self._widths) > 1 and 1 < self._widths[0] <= MAX_ROW_TOKENS:
            if self._widths[0] in self._widths[1:]:
                return InputError(
                    Message("reading.no_count", rows=self._noun), self._get_line_number(0)
                )
        elif self._has_row_per_line():
            boundaries = set(self._row_starts)
            if not set(self._line_starts) - boundaries - {0}:
                return None
            for start, after in pairwise(self._row_starts):
                line = self._get_line_number(start)
                first, end = self._line_starts[line - 1 : line + 1]
                if first == start and end not in boundaries:
                    message = Message("reading.width", width=after - start, found=end - start)
                    return InputError(message, line)
        return None

    def _has_row_per_line(self) -> bool:
        """Whether each row has a line, as opposed to one token a line, or joined lines."""
        return len(self._widths) > 2 and self._widths[0] == 1 and max(self._widths) > 1

    @cached_property
    def _line_starts(self) -> list[int]:
        """The index of each line's first token, followed by the total number of tokens."""
        return list(accumulate(map(len, map(str.split, self._lines)), initial=0))

    @cached_property
    def _widths(self) -> list[int]:
        return [end - start for start, end in pairwise(self._line_starts) if end > start]

    def _get_line_number(self, index: int) -> int:
        return bisect_right(self._line_starts, min(index, len(self._tokens) - 1)) or 1

    def _make_error_at_token(self, message: Message) -> InputError:
        return InputError(message, self._get_line_number(self._next_index - 1))

    def _quote_last_token(self) -> str:
        """Quotes the last token that was read, in its original letter case."""
        return quote_token(self._body.split(None, self._next_index)[self._next_index - 1])
