"""Selects the warnings in a compiler's log that usually indicate a wrong answer."""

import re
from collections.abc import Sequence
from pathlib import Path

from puzzlepad.languages.clang.commands import WARNINGS

MAX_WARNING_COUNT = 5

# WARNINGS names Clang's warning groups. These are GCC's equivalents, and the groups' members.
_EXTRA_WARNINGS = (
    "aggressive-loop-optimizations",
    "bool-compare",
    "div-by-zero",
    "maybe-uninitialized",
    "memset-elt-size",
    "overflow",
    "return-local-addr",
    "sequence-point",
    "sometimes-uninitialized",
    "stringop-overflow",
)
_WARNING = re.compile(r"^(.+?):(\d+):\d+: [^:\n]+: (.*) \[-W([\w-]+)=?\]\r?$", re.MULTILINE)
# GCC's -Wparentheses also flags expressions that are usually correct, such as `l + r >> 1`.
_FALSE_POSITIVE = re.compile(r"parentheses around (?:arithmetic|.&&. within|.[-+]. in)")


def select_warnings(log: str, files: Sequence[Path]) -> tuple[str, ...]:
    selected = (
        f"{file}:{line}: {text}"
        for file, line, text, name in _WARNING.findall(log)
        if Path(file) in files
        and name in (*WARNINGS, *_EXTRA_WARNINGS)
        and not _FALSE_POSITIVE.search(text)
    )
    return tuple(dict.fromkeys(selected))[:MAX_WARNING_COUNT]
