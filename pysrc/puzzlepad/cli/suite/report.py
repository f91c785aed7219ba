"""Prints the result of `puzzlepad test`, as text or as JSON."""

import os
import shutil
import sys

from puzzlepad.cli import json_report
from puzzlepad.cli.diagnosis import diagnose_failure
from puzzlepad.cli.display_width import get_display_width
from puzzlepad.cli.report import MAX_DISPLAYED_LINES, render_lines
from puzzlepad.cli.streams import can_use_ansi, print_notes, write_stdout
from puzzlepad.cli.stress.loading import LoadedProblem
from puzzlepad.cli.stress.options import StressOptions
from puzzlepad.cli.suite.details import DetailFormatter, list_messages
from puzzlepad.cli.suite.judging import SuiteResult, TestRow
from puzzlepad.cli.suite.table import format_table, summarize_suite
from puzzlepad.core.errors import InputError
from puzzlepad.core.messages import Message
from puzzlepad.core.runs import SOLUTION

LINE_LIMITS = (12, 8, 5, 3, 2)  # For each text of a failure. The first one that fits is used.
MAX_DETAILED_COUNT = 3
RESERVED_LINE_COUNT = 4  # For the build message, the count of omitted failures, and a status.


def print_suite(suite: SuiteResult, loaded: LoadedProblem, options: StressOptions) -> None:
    """Prints the table before any diagnosis, which may need another build."""
    lang, size = options.lang, shutil.get_terminal_size()
    has_colour = can_use_ansi() and not os.environ.get("NO_COLOR")
    # Redirected output has no width, and keeps the names whole.
    width = size.columns if sys.stdout.isatty() or "COLUMNS" in os.environ else sys.maxsize
    summary = [_describe_limits(loaded), *summarize_suite(suite)]
    if _has_inflated_usage(suite, options):
        summary.insert(1, Message("cli.test.inflated"))
    table = format_table(suite.rows, width, lang, has_colour=has_colour)
    summary_text = render_lines(summary, lang)
    write_stdout(table + summary_text)

    rows = [row for row in suite.rows if row.is_failure]
    rows += (row for row in suite.rows if row.verdict == "ERROR")
    rows += (row for row in suite.rows if row.verdict is None)
    if not rows:
        return
    rows[0], hints = _diagnose_row(suite, loaded, rows[0], lang)
    formatter = DetailFormatter(suite.problem.package, size.columns, MAX_DISPLAYED_LINES, lang)
    if options.is_verbose:
        blocks = [formatter.format_row(row, hints if row is rows[0] else ()) for row in rows]
    else:
        table_height = len(suite.rows) + 1
        height = size.lines - RESERVED_LINE_COUNT
        height -= _count_screen_lines(summary_text.splitlines(), size.columns)
        # A table that fills the screen scrolls away regardless, and the summary names the failures.
        height -= table_height if table_height < height else 0
        blocks = _fit_blocks(formatter, rows, hints, height)
    lines: list[Message | str] = [line for block in blocks for line in ("", *block)]
    if omitted_count := len(rows) - len(blocks):
        lines.append(Message("cli.test.more_details", n=omitted_count))
    write_stdout(render_lines(lines, lang))


def print_suite_json(suite: SuiteResult, loaded: LoadedProblem, options: StressOptions) -> None:
    lang = options.lang
    first_failure = next((row for row in suite.rows if row.is_failure), None)
    tests = []
    failure_fields: json_report.JsonFields = {}
    for row in suite.rows:
        fields: json_report.JsonFields = {}
        if row.verdict != "AC":
            diagnosed, hints = row, list[Message]()
            if row is first_failure:
                diagnosed, hints = _diagnose_row(suite, loaded, row, lang)
            messages = list_messages(diagnosed, loaded.package, hints)
            fields = {"message": json_report.join_messages(messages, lang)}
            if diagnosed.result:
                fields = json_report.serialize_failure(diagnosed.result, messages, lang)
        fields |= {"verdict": row.verdict, **json_report.serialize_usage(row.result)}
        failure_fields = fields if row is first_failure else failure_fields
        names = {"solution": options.solution_label, "test": row.render_name("en")}
        tests.append({**names, **fields, "remembered": row.stored_path is not None})
    json_report.write_json(
        {
            **failure_fields,
            "verdict": suite.verdict,
            "message": json_report.join_messages(summarize_suite(suite), lang),
            "tests": tests,
        }
    )


def _describe_limits(loaded: LoadedProblem) -> Message:
    key = "cli.test.limits" if loaded.memory_limit else "cli.test.time_limit"
    return Message(key, seconds=loaded.time_limit, megabytes=loaded.memory_limit)


def _has_inflated_usage(suite: SuiteResult, options: StressOptions) -> bool:
    """Whether a row has the time and memory of a checked build."""
    is_checked = suite.programs[SOLUTION].executable.build_unchecked is not None
    has_aborted = any(row.verdict in ("UB", "RE") for row in suite.rows)
    return is_checked and (options.is_watching or has_aborted)


def _diagnose_row(
    suite: SuiteResult, loaded: LoadedProblem, row: TestRow, lang: str
) -> tuple[TestRow, list[Message]]:
    """Adds the source line to a crash or undefined behaviour, and returns hints about it."""
    if row.result and row.verdict in ("UB", "RE") and not suite.stop_signal:
        try:
            failure, hints, _ = diagnose_failure(
                suite.problem, suite.programs, row.result, loaded.time_limit
            )
            return row._replace(outcome=failure), hints
        except InputError as error:  # A build or a helper program failed; the verdict still holds.
            print_notes([error.message], lang)
    return row, []


def _fit_blocks(
    formatter: DetailFormatter, rows: list[TestRow], hints: list[Message], height: int
) -> list[list[str]]:
    """Returns the details of the first of `rows`, and of as many more as fit in `height` lines."""
    for max_lines in LINE_LIMITS:
        formatter = formatter._replace(max_lines=max_lines)
        blocks = [formatter.format_row(rows[0], hints)]
        if _count_screen_lines(["", *blocks[0]], formatter.width) <= height:
            break
    for row in rows[1:MAX_DETAILED_COUNT]:
        extended = [*blocks, formatter.format_row(row)]
        if sum(_count_screen_lines(["", *block], formatter.width) for block in extended) > height:
            break
        blocks = extended
    return blocks


def _count_screen_lines(lines: list[str], width: int) -> int:
    return sum(max(0, get_display_width(line) - 1) // width + 1 for line in lines)
