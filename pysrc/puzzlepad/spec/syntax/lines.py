"""Splits a spec's text into lines of code and comments, and reads and resolves its doubts."""

import json
import re
from collections.abc import Iterator
from typing import NamedTuple

from puzzlepad.core.errors import InputError
from puzzlepad.core.messages import Message
from puzzlepad.spec.model import Doubt
from puzzlepad.spec.patterns import CHARACTER_CLASS

MAX_SPEC_CHARS = 100_000
MAX_LINE_COUNT = 2_000
MAX_CODE_CHARS = 1_000  # In one line, other than an `exclude` line.

STRING = r""""(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'"""
PATTERN = r"/(?:\\.|[^/\\])+/"
# What may hold a `#` that starts no comment. An unclosed quote is reported later.
_CODE = re.compile(rf"""(?:{STRING}|:\s*(?:{CHARACTER_CLASS}|{PATTERN})|[^#"'])*+""")
_MARKER = re.compile(r"#\s*(guess|check)\b:?\s*", re.IGNORECASE)
_RESOLVED_MARKERS = {"guess": "# confirmed: ", "check": "# checked: "}
_EXCLUSION = re.compile(r"exclude\s+(?=\")", re.IGNORECASE)


class SourceLine(NamedTuple):
    number: int  # From 1.
    indent: int
    code: str
    comment: str  # With its `#`.


def split_lines(text: str) -> list[SourceLine]:
    """Raises InputError if `text` is over a limit."""
    if len(text) > MAX_SPEC_CHARS:
        raise InputError(Message("spec.error.too_long", limit=MAX_SPEC_CHARS))
    if text.count("\n") >= MAX_LINE_COUNT:
        raise InputError(Message("spec.error.too_complex"), MAX_LINE_COUNT + 1)
    lines = []
    for number, line in enumerate(text.removeprefix("\ufeff").split("\n"), 1):
        content = line.strip()
        indent = len(line[: len(line) - len(line.lstrip())].expandtabs(4))
        scanned = content if is_exclusion(content) else content[: MAX_CODE_CHARS + 1]
        match = _CODE.match(scanned)
        assert match
        end = match.end() if content[match.end() :].startswith("#") else len(content)
        if end > MAX_CODE_CHARS and not is_exclusion(content):
            raise InputError(Message("spec.error.long_line", limit=MAX_CODE_CHARS), number)
        code = "" if content.startswith("```") else content[:end].rstrip()
        lines.append(SourceLine(number, indent, code, content[end:]))
    return lines


def list_doubts(lines: list[SourceLine]) -> Iterator[Doubt]:
    for line in lines:
        if marker := _MARKER.match(line.comment):
            remark = line.comment[marker.end() :]
            if marker[1].lower() == "guess":
                yield Doubt(line.number, "guess", line.code or remark)
            else:
                yield Doubt(line.number, "check", remark or line.code)


def confirm_spec(text: str) -> str:
    """Returns `text` with every guess marked as confirmed, and every quoted sentence as checked."""
    raw_lines = text.split("\n")
    for line in split_lines(text):
        if marker := _MARKER.match(line.comment):
            code = raw_lines[line.number - 1].rstrip().removesuffix(line.comment)
            comment = _RESOLVED_MARKERS[marker[1].lower()] + line.comment[marker.end() :]
            raw_lines[line.number - 1] = code + comment.rstrip(": ")
    return "\n".join(raw_lines)


def exclude_input(text: str, input_text: str) -> str:
    """Returns the spec `text` with a line that makes `input_text` invalid.

    Raises InputError if the result would be over the size limit.
    """
    extended = f"{text.rstrip()}\nexclude {json.dumps(input_text.strip(), ensure_ascii=False)}\n"
    split_lines(extended)
    return extended


def is_exclusion(code: str) -> bool:
    return bool(_EXCLUSION.match(code))


def parse_exclusion(code: str) -> tuple[str, ...]:
    """Returns the tokens of the input that the `exclude` line `code` quotes."""
    try:
        return tuple(json.loads(_EXCLUSION.sub("", code, count=1)).split())
    except ValueError:
        raise InputError(Message("spec.error.exclusion")) from None
