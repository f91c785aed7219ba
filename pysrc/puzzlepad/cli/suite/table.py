"""Formats the table of verdicts, and the summary under it."""

from collections.abc import Iterator

from puzzlepad.cli.display_width import get_display_width, pad_text, truncate_text
from puzzlepad.cli.suite.judging import SuiteResult, TestRow
from puzzlepad.core.messages import Message
from puzzlepad.core.text import escape_control_characters
from puzzlepad.execution.process import KILLED_AT_MEMORY_LIMIT

MIN_NAME_WIDTH = 12
MAX_NAMED_FAILURES = 3
_SEPARATOR = "  "
_MISSING = "-"
_COLUMNS = ("name", "verdict", "time", "memory")
_GREEN, _RED, _YELLOW = 32, 31, 33  # ANSI colour codes.


def format_table(rows: list[TestRow], width: int, lang: str, *, has_colour: bool) -> str:
    """Truncates the start of a test's name, if its line would be wider than `width`."""
    header = [Message(f"cli.test.column.{column}").render(lang) for column in _COLUMNS]
    table = [header, *(_list_cells(row, lang) for row in rows)]
    name_width, *widths = (max(map(get_display_width, column)) for column in zip(*table))  # noqa: B905
    remaining_width = width - 1 - sum(widths) - len(_SEPARATOR) * len(widths)
    name_width = min(name_width, max(MIN_NAME_WIDTH, remaining_width))
    lines = []
    for row, (name, verdict, time, memory) in zip([None, *rows], table, strict=True):
        verdict = pad_text(verdict, widths[0])
        if row and has_colour:
            colour = _RED if row.is_blamed else _GREEN if row.verdict == "AC" else _YELLOW
            verdict = f"\x1b[1;{colour}m{verdict}\x1b[0m"
        cells = (
            pad_text(truncate_text(name, name_width, keep_end=True), name_width),
            verdict,
            pad_text(time, widths[1], is_right_aligned=True),
            pad_text(memory, widths[2], is_right_aligned=True),
        )
        lines.append(_SEPARATOR.join(cells) + "\n")
    return "".join(lines)


def summarize_suite(suite: SuiteResult) -> Iterator[Message]:
    rows = suite.rows
    verdicts = [row.verdict for row in rows]
    total, passed_count = len(rows) + suite.unfinished_count, verdicts.count("AC")
    if names := [row.name for row in rows if row.is_blamed]:
        failed_count = len(names)
        if failed_count > MAX_NAMED_FAILURES:
            remainder = Message("cli.test.more_names", n=failed_count - MAX_NAMED_FAILURES)
            names[MAX_NAMED_FAILURES:] = [remainder]
        yield Message("cli.test.failed", n=failed_count, total=total, names=names)
    elif not total:
        yield Message("cli.test.all_rejected")
    elif passed_count == total:
        yield Message("cli.test.all_passed" if total > 1 else "cli.test.one_passed", n=total)
    elif passed_count:
        yield Message("cli.test.some_passed", n=passed_count, total=total)
    if differing_count := verdicts.count("DIFFERS"):
        yield Message("spec_cli.tests_differ", n=differing_count)
    if error_count := verdicts.count("ERROR"):
        yield Message("cli.test.unjudged", n=error_count)
    if uncompared_count := verdicts.count(None):
        yield Message("cli.test.uncompared", n=uncompared_count)
        if uncompared_count == total:
            yield Message("cli.test.nothing_compared")
    if suite.unfinished_count:
        yield Message("cli.test.stopped", n=suite.unfinished_count)


def _list_cells(row: TestRow, lang: str) -> list[str]:
    name = escape_control_characters(row.render_name(lang)).replace("\t", " ")
    verdict = row.verdict or Message("cli.test.not_compared").render(lang)
    if not row.result:
        return [name, verdict, _MISSING, _MISSING]
    run = row.result.run
    # A run that is killed at a limit would have used more.
    time = f"{'>' * (run.outcome == 'timed_out')}{run.seconds * 1000:.0f} ms"
    memory = _MISSING
    if run.memory_bytes is not None:
        was_killed = run.cause == KILLED_AT_MEMORY_LIMIT
        memory = f"{'>' * was_killed}{run.memory_bytes / 2**20:.1f} MB"
    return [name, verdict, time, memory]
