"""Reads which lines a clause is about: "둘째 줄부터 N개의 줄에", "각 줄에"."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from puzzlepad.spec.inference.formulas import count_range
from puzzlepad.spec.inference.korean.tokens import Token

SEVERAL = "?"


class LinePosition(NamedTuple):
    line_number: int | None
    row_count: str | None
    is_per_line: bool  # Whether the values are those of each line, as after "한 줄에".


def locate_lines(tokens: Sequence[Token]) -> LinePosition:
    """`tokens` are all of the kind "line"."""
    starts = [token for token in tokens if is_line_start(token)]
    first = starts[0] if starts else None
    line_number = None
    if first and first.line_form == "last":
        line_number = -1
    elif first and re.fullmatch("[0-9]{1,3}", first.text):
        line_number = int(first.text)
    is_per_line = any(
        x.line_form == "each" or _is_index(x) or (x.line_form, x.text) == ("count", "1")
        for x in tokens
    )
    return LinePosition(line_number, _count_rows(tokens, starts), is_per_line)


def is_line_start(token: Token) -> bool:
    """Whether `token` names the line at which some values begin."""
    if token.kind != "line" or "까지" in token.source or _is_index(token):
        return False
    return token.line_form in ("ordinal", "next", "last") or "부터" in token.source


def _is_index(token: Token) -> bool:
    return token.line_form == "ordinal" and bool(re.search(r"\b[ijkr]\b", token.text))


def _count_rows(tokens: Sequence[Token], starts: Sequence[Token]) -> str | None:
    last = next((token for token in tokens if "까지" in token.source), None)
    if (
        len(starts) == 2
        and "부터" in starts[0].source
        and starts[1].line_form == "ordinal"
        and not starts[1].text.isdecimal()
    ):
        last = starts[1]  # "둘째 줄부터 N+1번째 줄에".
    for token in tokens:
        if token.line_form == "count" and token.text != "1" and token not in (*starts, last):
            return token.text if token.text.isascii() else SEVERAL
    if last and last.text.isascii():
        return count_range(
            starts[0].text if starts and starts[0].text.isascii() else "2", last.text
        )
    if len(starts) > 1 and starts[0].role == "conjunction":
        return str(len(starts))
    return SEVERAL if last or (starts and "부터" in starts[0].source) else None
