"""Splits a section's lines into paragraphs and sentences."""

import re
from collections.abc import Iterator

from puzzlepad.spec.statement.sections import TextLine

MIN_WRAPPED_CHARS = 50  # A shorter line was not broken to fit a page.

_BOUNDARY = re.compile(
    r"""['"`][().!?]['"`]|[()]|(?<!\.\.)(?<!\be\.g)(?<!\bi\.e)(?<!\bMr)(?<!\bDr)(?<!\bvs)"""
    r"""(?P<stop>[.!?]['"”]?(?= [^a-z]| [a-z](?:_| is\b| <))|(?<=[다자요오])\.(?![.\d]))"""
)
_PARENTHESIS = re.compile(r" ?\((?:[^()]|\((?:[^()]|\([^()]*+\))*+\))*+\)(?:\.|(?= |$))")
_UNFINISHED_CLAUSE = re.compile(r"(?:[,(]|(?![다요])[가-힣])$")
_LIST_ITEM = re.compile(r"\s*(?:[-*+•]|\\item|\d{1,2}[.)])\s")


def list_paragraphs(lines: list[TextLine]) -> Iterator[list[TextLine]]:
    """Yields the lines of each paragraph, list item and code block, with wrapped lines joined."""
    paragraph: list[TextLine] = []
    for line in lines:
        is_blank = not line.text.strip()
        if paragraph and not line.block and (is_blank or _LIST_ITEM.match(line.text)):
            yield paragraph
            paragraph = []
        if paragraph and not line.block and _is_wrapped(paragraph[-1].text, line.text.strip()):
            paragraph[-1] = TextLine(f"{paragraph[-1].text.rstrip()} {line.text.strip()}")
        elif not is_blank:
            paragraph.append(line)
    if paragraph:
        yield paragraph


def split_sentences(text: str) -> Iterator[str]:
    """A parenthesis after a full stop, such as "(1 <= N <= 9)", stays with that sentence."""
    start = depth = 0
    for match in _BOUNDARY.finditer(text):
        if match[0] in ("(", ")"):
            depth = max(0, depth + (1 if match[0] == "(" else -1))
        elif match["stop"] and not depth and match.end() > start:
            end = match.end()
            while parenthesis := _PARENTHESIS.match(text, end):
                end = parenthesis.end()
            yield text[start:end].strip()
            start = end
    if rest := text[start:].strip():
        yield rest


def _is_wrapped(previous: str, text: str) -> bool:
    previous = previous.rstrip()
    if text.startswith("$") and _UNFINISHED_CLAUSE.search(previous[-2:]):
        return True  # Baekjoon's copy starts a line at each formula.
    if len(previous) < MIN_WRAPPED_CHARS or previous.endswith(":"):
        return False
    if previous.endswith((".", ")")):
        return text.startswith("(")
    has_words = len(re.findall(r"[a-z]{3}|[가-힣]", previous[-MIN_WRAPPED_CHARS:])) > 2
    return has_words and not re.match(r"[A-Z][a-z]* [a-z]|\$?\d+ ?(?:[<≤]|\\le)", text)
