"""Removes the markup from a line that was pasted from a statement into a spec."""

import re

from puzzlepad.core.errors import InputError
from puzzlepad.core.messages import Message
from puzzlepad.core.normalization import normalize_characters
from puzzlepad.spec.patterns import CHARACTER_CLASS
from puzzlepad.spec.symbols import replace_symbols
from puzzlepad.spec.syntax.lines import PATTERN, STRING

# An unclosed literal extends to the end of the line, so that no text is scanned twice.
_LITERAL = re.compile(rf"""({STRING}|{CHARACTER_CLASS}|:\s*{PATTERN}|["'\[].*)""")
_BULLET = re.compile(r"^(?:[*•・]|-(?= +(?:\$|[A-Za-z][a-z]+ [^-+*<>=\\]))|\\item\b) *")
_FINAL_PUNCTUATION = re.compile(r"""(?<=[\w)\]}|"'])[.,;]$""")


def remove_markup(code: str) -> str:
    """Strings, alphabets and patterns are kept as they are.

    Raises InputError if `code` starts with what may be either a bullet or a minus sign.
    """
    code = _BULLET.sub("", code)
    if code.startswith("- "):
        raise InputError(Message("spec.error.bullet"))
    parts = _LITERAL.split(code)
    parts[::2] = map(_normalize_formula, parts[::2])
    return _FINAL_PUNCTUATION.sub("", "".join(parts).strip())


def _normalize_formula(text: str) -> str:
    if not text.isascii() or "\\" in text:
        text = replace_symbols(normalize_characters(text))
    text = re.sub(r"(?<=\d)(?:\{,\}|\\,)(?=\d{3})|\$|\\[()]|\\(?=[{}])", "", text)
    return re.sub(r"(?<=\d) ?x ?(?=10\^)", "*", re.sub(r"\\[,;! ]", " ", text))
