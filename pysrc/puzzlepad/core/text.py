"""Makes untrusted text short and printable enough for a message or a terminal."""

MAX_LINE_CHARS = 200
MAX_QUOTED_CHARS = 24


def escape_control_characters(line: str) -> str:
    """Writes the unprintable characters of `line` as <U+XXXX>, so that none controls a terminal."""
    return "".join(c if c.isprintable() or c == "\t" else f"<U+{ord(c):04X}>" for c in line)


def excerpt_lines(text: str, max_lines: int, *, keep_end: bool = False) -> tuple[list[str], int]:
    """Returns the first or last `max_lines` of `text`, escaped, and the number omitted."""
    if not (text := text.replace("\r\n", "\n").rstrip("\n")):
        return [], 0
    omitted_count = max(0, text.count("\n") + 1 - max_lines)
    start = 0
    for _ in range(omitted_count if keep_end else 0):
        start = text.index("\n", start) + 1
    lines: list[str] = []
    while start <= len(text) and len(lines) < max_lines:
        end = found if (found := text.find("\n", start)) >= 0 else len(text)
        line = text[start : min(end, start + MAX_LINE_CHARS + 1)]
        lines.append(
            escape_control_characters(line[:MAX_LINE_CHARS]) + "…" * (len(line) > MAX_LINE_CHARS)
        )
        start = end + 1
    return lines, omitted_count


def quote_token(token: str) -> str:
    """Quotes `token` for a message, escaped and clipped to MAX_QUOTED_CHARS."""
    escaped = "".join(
        c if c.isprintable() else f"<U+{ord(c):04X}>" for c in token[:MAX_QUOTED_CHARS]
    )
    return f"“{escaped}…”" if len(token) > MAX_QUOTED_CHARS else f"“{escaped}”"
