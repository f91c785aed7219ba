"""Normalizes pasted input. Every token keeps its line number, for error messages."""

from itertools import islice

SEPARATORS = ",;|()[]{}\"'`\x1a“”‘’、"
REPLACEMENT_CHARACTER = "\ufffd"  # Decoding replaces each byte that is not UTF-8 with this.
MAX_TITLE_LINES = 10

_SEPARATORS_TO_SPACES = dict.fromkeys(map(ord, SEPARATORS), " ")
# Not NFKC, which would read 1² as 12. The soft hyphen stays: from a PDF, it may be a minus.
_ASCII_REPLACEMENTS: dict[int, str | None] = {
    **{wide: chr(wide - 0xFEE0) for wide in range(0xFF01, 0xFF5F)},
    **dict.fromkeys(map(ord, "−‐‑‒–—﹣"), "-"),
    **dict.fromkeys([0xFEFF, 0x2060, *range(0x200B, 0x2010), *range(0x202A, 0x202F)]),
}


def normalize_characters(text: str) -> str:
    """Replaces look-alike characters in `text` with ASCII, and drops invisible ones."""
    return text if text.isascii() else text.translate(_ASCII_REPLACEMENTS)


def normalize_lines(text: str) -> list[str]:
    """Splits `text` into lines, with separators replaced by spaces.

    Code fences and titles become empty lines.
    """
    text = normalize_characters(text).replace("\r\n", "\n").replace("\r", "\n")
    if "```" in text or "~~~" in text:
        text = "\n".join("" if _is_fence(line) else line for line in text.split("\n"))
    lines = text.translate(_SEPARATORS_TO_SPACES).split("\n")
    first = _find_first_data_line(lines)
    lines[:first] = [""] * first
    count = lines[first].split(None, 2)
    if len(count) == 2 and len(count[1]) == 3 and ",".join(count) in text.split("\n")[first]:
        lines[first] = "".join(count)  # The comma was a thousands separator.
    return lines


def is_integer(token: str) -> bool:
    return (token[1:] if token.startswith(("-", "+")) else token).isdecimal()


def _is_fence(line: str) -> bool:
    """Whether `line` is a Markdown code fence.

    Backticks before a number are inline code instead.
    """
    line = line.strip()
    return line.startswith(("```", "~~~")) and not line.lstrip("`~[( \t")[:1].isdecimal()


def _find_first_data_line(lines: list[str]) -> int:
    """Returns the index of the first of `lines` that is not blank or a title."""
    nonblank_lines = ((index, line) for index, line in enumerate(lines) if line.strip())
    head = [
        (index, line.split(None, 8)[:8]) for index, line in islice(nonblank_lines, MAX_TITLE_LINES)
    ]
    for position, (index, tokens) in enumerate(head):
        if not _is_title(tokens):
            is_whole_input = position == len(head) - 1 and len(tokens) > 2
            has_count = is_integer(tokens[0]) and (len(tokens) == 1 or is_whole_input)
            # One word directly above the rows is a mistyped count, and no title.
            is_mistyped = position == 1 and len(head[0][1]) == 1 and not has_count
            return head[0][0] if is_mistyped else index
    return 0


def _is_title(tokens: list[str]) -> bool:
    """Whether `tokens` are a heading or its underline.

    A data row starts with a number, or has only single letters.
    """
    if is_integer(tokens[0]):
        return False
    has_words = any(
        sum(c.isalpha() or c == REPLACEMENT_CHARACTER for c in token[:20]) > 1 for token in tokens
    )
    return has_words or not any(map(str.isalnum, "".join(tokens)))
