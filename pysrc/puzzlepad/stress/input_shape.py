"""Finds an input's size and test cases for messages, by its spec or an unambiguous layout."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import TYPE_CHECKING

from puzzlepad.core.messages import Message

if TYPE_CHECKING:
    from puzzlepad.spec.model import InputSpec
    from puzzlepad.spec.outline import InputOutline

_NON_NUMERIC_CHARACTER = re.compile(r"[^-+.\d\s]", re.ASCII)
_CASE_LABEL = re.compile(
    r"^[ \t]*(?:(?:test ?case|case|test|scenario|data ?set) ?#?|#)(\d{1,9})\b",
    re.ASCII | re.IGNORECASE | re.MULTILINE,
)


@lru_cache(maxsize=4)  # Each progress report describes the same inputs, which may be huge.
def describe_input_size(
    text: str, spec: InputSpec | None = None, original: str | None = None
) -> Message:
    """Returns "n = 5" if `text` starts with its size, or a count of cases, numbers or lines.

    `original` is the input that `text` was shrunk from.
    """
    line_count = _count_lines(text)
    if line_count > 1 and (outline := _find_outline(text, spec, original)):
        if outline.case_count > 1:
            return Message("stress.size.cases", n=outline.case_count)
        if outline.leading_size:
            return Message("stress.size.leading", n=outline.leading_size)
    if not _NON_NUMERIC_CHARACTER.search(text):
        return Message("stress.size.numbers", n=len(text.split()))
    if line_count == 1:
        return Message("stress.size.characters", n=len(text.strip()))
    return Message("stress.size.lines", n=line_count)


def find_case_number(
    text: str, expected: str, offset: int, spec: InputSpec | None = None
) -> int | None:
    """Returns the number of the case in the input `text` that `expected[offset]` answers.

    Returns None unless there are several cases, and either `expected` labels each of them or it has
    exactly one line for each.
    """
    labels = list(_CASE_LABEL.finditer(expected))
    if len(labels) > 1 and all(int(label[1]) == index + 1 for index, label in enumerate(labels)):
        return sum(label.start() <= offset for label in labels) or None
    line_count = _count_lines(expected)
    if line_count < 2 or not (spec or text.split(None, 1)[:1] == [str(line_count)]):
        return None
    outline = _find_outline(text, spec)
    is_one_line_per_case = outline and outline.case_count == line_count
    return _count_lines(expected[: offset + 1]) if is_one_line_per_case else None


def _count_lines(text: str) -> int:
    """Counts the lines that are not blank."""
    return sum(map(bool, map(str.strip, text.split("\n"))))


def _find_outline(
    text: str, spec: InputSpec | None, original: str | None = None
) -> InputOutline | None:
    from puzzlepad.spec.outline import find_outline  # Start-up must not load the spec's modules.

    return find_outline(text, spec, original)
