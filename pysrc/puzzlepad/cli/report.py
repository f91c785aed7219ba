"""Formats a stress test's report. The verdict comes first, and again last to stay visible."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from puzzlepad.cli import exit_codes, json_report
from puzzlepad.cli.saving import SaveResult
from puzzlepad.cli.session import SessionResult
from puzzlepad.cli.streams import print_error, write_stdout
from puzzlepad.core.messages import Message
from puzzlepad.core.text import escape_control_characters, excerpt_lines
from puzzlepad.engine.cases import TestResult
from puzzlepad.execution.sanitizers import split_at_report

MAX_DISPLAYED_LINES = 30
MAX_LINES_BEFORE_SANITIZER = 5

ReportLine = Message | str
ReportSections = Mapping[str, Sequence[ReportLine]]  # By their keys under `cli.section`.


class FailureReport(NamedTuple):
    session: SessionResult
    failure: TestResult
    saved: SaveResult
    output: Sequence[ReportLine]
    expected_output: Sequence[ReportLine]
    verdict_details: Sequence[Message]
    extra_sections: ReportSections
    link: str | None
    is_remembered: bool  # Whether the search failed on an input from an earlier command.

    def print_report(self, lang: str, *, is_json: bool, is_verbose: bool) -> int:
        """Returns the exit status."""
        if is_json:
            json_report.write_json(self._serialize(lang))
        else:
            write_stdout(render_lines(self._list_lines(is_verbose=is_verbose), lang))
        if not self.saved.error:
            return self.session.exit_code
        print_error(self.saved.error, lang)
        return exit_codes.ERROR

    def _list_lines(self, *, is_verbose: bool) -> Iterator[ReportLine]:
        failure, session = self.failure, self.session
        yield from (failure.verdict.title, failure.verdict.reason, "")
        yield from format_sections(
            {
                "input": excerpt_input(failure.text, self.saved.path),
                "answer": self.expected_output,
                "output": self.output or [Message("cli.empty")],
                "stderr": excerpt_stderr(failure.run.stderr),
                "warnings": session.compiler_warnings,
                **self.extra_sections,
            }
        )
        summary = [Message("cli.remembered")] if self.is_remembered else []
        summary += [*(session.details if is_verbose else ()), *session.summary]
        if summary:
            yield from summary
            yield ""
        yield from self._list_verdict()

    def _list_verdict(self) -> list[Message]:
        _, title, reason, _ = self.failure.verdict
        return [title, reason, *self.verdict_details, *self.failure.caveats, *self.session.hints]

    def _serialize(self, lang: str) -> json_report.JsonFields:
        messages = [*self._list_verdict(), *self.session.summary]
        return {
            **json_report.serialize_failure(self.failure, messages, lang),
            **_serialize_session(self.session, self.link),
            "remembered": self.is_remembered,
            "saved": self.saved.path,
        }


def print_summary(
    session: SessionResult,
    lang: str,
    *,
    is_json: bool,
    is_compared: bool = True,
    link: str | None = None,
) -> None:
    """Reports a `session` that found no failure. `is_compared` is whether it judged outputs."""
    if not is_json:
        sections = format_sections({"stress_link": [link] if link else []})
        write_stdout(render_lines([*sections, *session.summary], lang))
        return
    pass_verdict = "AC" if is_compared else None
    json_report.write_json(
        {
            "verdict": "ERROR" if session.exit_code else pass_verdict,
            "message": json_report.join_messages(session.summary, lang),
            **_serialize_session(session, link),
        }
    )


def _serialize_session(session: SessionResult, link: str | None) -> json_report.JsonFields:
    return {"seed": session.seed, "passed": session.result.passed_count, "link": link}


def render_lines(lines: Iterable[ReportLine], lang: str) -> str:
    texts = (line if isinstance(line, str) else line.render(lang) for line in lines)
    return "".join(
        f"{escape_control_characters(line)}\n" for text in texts for line in text.split("\n")
    )


def format_sections(sections: ReportSections) -> Iterator[ReportLine]:
    """Yields the heading, the lines and a blank line for each non-empty entry of `sections`."""
    for name, lines in sections.items():
        if lines:
            yield from (Message(f"cli.section.{name}"), *lines, "")


def is_truncated(text: str) -> bool:
    return text.count("\n") > MAX_DISPLAYED_LINES


def excerpt_input(text: str, saved_path: str | None) -> list[ReportLine]:
    lines, omitted_count = excerpt_lines(text, MAX_DISPLAYED_LINES)
    if not omitted_count:
        return [*lines] or [Message("cli.empty")]
    if saved_path is None:
        return [*lines, Message("cli.later_lines")]
    return [*lines, Message("cli.input_saved", n=omitted_count, path=saved_path)]


def excerpt_stderr(stderr: str) -> list[ReportLine]:
    """Returns the last lines before any sanitizer report, and the first lines of that report."""
    before, report = split_at_report(stderr)
    max_lines = MAX_LINES_BEFORE_SANITIZER if report else MAX_DISPLAYED_LINES
    return _excerpt_tail(before, max_lines) + excerpt_head(report)


def excerpt_head(text: str, max_lines: int = MAX_DISPLAYED_LINES) -> list[ReportLine]:
    lines, omitted_count = excerpt_lines(text, max_lines)
    return [*lines, Message("cli.later_lines")] if omitted_count else [*lines]


def _excerpt_tail(text: str, max_lines: int) -> list[ReportLine]:
    lines, omitted_count = excerpt_lines(text, max_lines, keep_end=True)
    return [Message("cli.earlier_lines"), *lines] if omitted_count else [*lines]
