"""Describes where an output first differs from the expected output, by test case and line."""

import re
from itertools import islice
from os.path import commonprefix
from typing import TYPE_CHECKING, NamedTuple

from puzzlepad.core.messages import Message
from puzzlepad.core.text import MAX_QUOTED_CHARS, quote_token
from puzzlepad.stress.input_shape import find_case_number

if TYPE_CHECKING:
    from puzzlepad.spec.model import InputSpec

TOKEN = re.compile(r"[^ \t\r\n\f\v]+")
CONTEXT_CHARS = 8  # Shown before the first differing character of a long token.

_PLAIN_TOKEN = re.compile(r"-?\w+(\.\w+)?", re.ASCII)


class _Position(NamedTuple):
    """A position among the tokens of one line. It may be just past the last of them."""

    line_number: int
    tokens: list[str]
    column: int
    offset: int  # Of the token in the whole text, or of the preceding one if past the last.

    @property
    def token(self) -> str | None:
        return self.tokens[self.column] if self.column < len(self.tokens) else None


def describe_difference(
    output: str, expected: str, index: int, text: str, spec: "InputSpec | None"
) -> Message:
    """`index` is that of the first token that differs, or is missing. `text` is the input."""
    found_at, expected_at = _locate_token(output, index), _locate_token(expected, index)
    is_truncated, has_extra = found_at.token is None, expected_at.token is None
    if is_truncated and expected_at.column == 0:
        found_at = _Position(found_at.line_number + 1, [], 0, len(output))
    elif has_extra and found_at.column == 0:
        expected_at = _Position(expected_at.line_number + 1, [], 0, len(expected))
    elif found_at.column != expected_at.column and len(output.split()) != len(expected.split()):
        found_at, expected_at = _align_lines(output, expected, index) or (found_at, expected_at)

    location = Message("stress.at.line", line=found_at.line_number)
    if expected_at.tokens and (case := find_case_number(text, expected, expected_at.offset, spec)):
        location = Message("stress.at.case", case=case, line=found_at.line_number)
    location, values = _select_excerpts(location, found_at, expected_at)
    if not values["found"]:
        key = "stress.output_too_short" if is_truncated else "stress.line_too_short"
        return Message(key if index else "stress.output_empty", location=location, **values)
    if not values["expected"]:
        key = "stress.output_too_long" if has_extra else "stress.line_too_long"
        return Message(key, location=location, **values)
    return Message("stress.differs", location=location, **values)


def _locate_token(text: str, index: int) -> _Position:
    """Returns the position of token `index`, or the end of the last line if there is none."""
    match = next(islice(TOKEN.finditer(text), index, None), None)
    if match is None:
        return _locate_token_end(text, index - 1) if index else _Position(0, [], 0, 0)
    start = text.rfind("\n", 0, match.start()) + 1
    end = text.find("\n", start)
    tokens = TOKEN.findall(text, start, end if end >= 0 else len(text))
    column = len(TOKEN.findall(text, start, match.start()))
    return _Position(text.count("\n", 0, start) + 1, tokens, column, match.start())


def _locate_token_end(text: str, index: int) -> _Position:
    position = _locate_token(text, index)
    return position._replace(column=position.column + 1)


def _align_lines(output: str, expected: str, index: int) -> tuple[_Position, _Position] | None:
    """Returns the positions after token `index - 1`, if both lines start with the same token."""
    found_at, expected_at = (_locate_token_end(text, index - 1) for text in (output, expected))
    return (found_at, expected_at) if found_at.column == expected_at.column else None


def _select_excerpts(
    location: Message, found_at: _Position, expected_at: _Position
) -> tuple[Message, dict[str, str]]:
    """Returns both lines if they are short. Otherwise, the tokens and a more exact `location`."""
    found, expected = " ".join(found_at.tokens), " ".join(expected_at.tokens)
    is_aligned = found_at.tokens[: found_at.column] == expected_at.tokens[: expected_at.column]
    is_comparable = len(found_at.tokens) == len(expected_at.tokens) or None in (
        found_at.token,
        expected_at.token,
    )
    if is_aligned and is_comparable and max(len(found), len(expected)) <= MAX_QUOTED_CHARS:
        return location, {"found": _format_excerpt(found), "expected": _format_excerpt(expected)}
    if found_at.column or len(found_at.tokens) > 1:
        location = Message("stress.at.value", location=location, n=found_at.column + 1)
    found, expected = found_at.token or "", expected_at.token or ""
    prefix_length = len(commonprefix([found, expected]))  # noqa: RUF071 (They are not paths.)
    if found and expected and max(len(found), len(expected)) > MAX_QUOTED_CHARS:
        location = Message("stress.at.character", location=location, n=prefix_length + 1)
        if (start := prefix_length - CONTEXT_CHARS) > 0:
            found, expected = f"…{found[start:]}", f"…{expected[start:]}"
    return location, {"found": _format_excerpt(found), "expected": _format_excerpt(expected)}


def _format_excerpt(excerpt: str) -> str:
    """Quotes `excerpt`, unless it is empty or one short word or number."""
    is_plain = len(excerpt) <= MAX_QUOTED_CHARS and _PLAIN_TOKEN.fullmatch(excerpt)
    return excerpt if is_plain or not excerpt else quote_token(excerpt)
