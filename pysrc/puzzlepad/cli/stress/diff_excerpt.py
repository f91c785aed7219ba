"""Shows the part of an output around its first difference, with carets under that token."""

from puzzlepad.cli.display_width import get_display_width
from puzzlepad.cli.report import MAX_DISPLAYED_LINES, ReportLine, excerpt_head
from puzzlepad.core.messages import Message
from puzzlepad.core.text import escape_control_characters, excerpt_lines
from puzzlepad.engine.cases import TestResult
from puzzlepad.stress.judging.comparison import find_first_difference
from puzzlepad.stress.package.model import ProblemPackage

CONTEXT_LINES = 3  # Shown before a difference that is past MAX_DISPLAYED_LINES.
# A line is truncated to CONTEXT_CHARS on each side, since wrapping would misalign the carets.
CONTEXT_CHARS = 36
MAX_UNTRUNCATED_LENGTH = 78


def find_marked_spans(result: TestResult, package: ProblemPackage) -> list[tuple[int, int]] | None:
    """Returns the spans of the first difference, in the output and in the expected output."""
    # A checker may accept the first differing token, so it is marked only without a checker.
    if result.expected is None or result.run.outcome != "finished" or package.checker:
        return None
    return find_first_difference(result.run.stdout, result.expected, package.comparison)


def excerpt_difference(text: str, span: tuple[int, int]) -> list[ReportLine]:
    """`span` has the start and end offsets in `text` of the token to mark."""
    if not text.strip():
        return []
    start, end = span
    line_start = text.rfind("\n", 0, start) + 1
    line_end = offset if (offset := text.find("\n", end)) >= 0 else len(text)
    row = text.count("\n", 0, start)

    is_far = row >= MAX_DISPLAYED_LINES
    preceding = text[:line_start].replace("\r", "").split("\n")[:-1]
    lines: list[ReportLine] = []
    if is_far:
        lines.append(Message("cli.stress.lines_before", n=row - CONTEXT_LINES))
    for line in preceding[-CONTEXT_LINES:] if is_far else preceding:
        lines += excerpt_lines(line, 1)[0] or [""]
    lines += _mark_token(text[line_start:start], text[start:end], text[end:line_end].rstrip("\r"))
    max_following = max(CONTEXT_LINES, MAX_DISPLAYED_LINES - row - 1)
    return lines + excerpt_head(text[line_end + 1 :], max_following)


def _mark_token(before: str, token: str, after: str) -> list[str]:
    """Returns the line that contains `token`, and a line of carets under `token`."""
    if len(before) + len(token) + len(after) > MAX_UNTRUNCATED_LENGTH:
        before = "…" * (len(before) > CONTEXT_CHARS) + before[-CONTEXT_CHARS:]
        rest = token + after
        token = token[:CONTEXT_CHARS]
        after = rest[len(token) : CONTEXT_CHARS] + "…" * (len(rest) > CONTEXT_CHARS)
    before, token = escape_control_characters(before.expandtabs()), escape_control_characters(token)
    # An empty `token` is a missing one, whose caret goes one space past the end of `before`.
    indent = get_display_width(before) + (not token)
    return [before + token + after, " " * indent + "^" * max(1, get_display_width(token))]
