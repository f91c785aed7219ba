"""Formats a test's input, expected output and found output in a few lines, under the table."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from puzzlepad.cli.display_width import get_display_width, pad_text, truncate_text
from puzzlepad.cli.stress.diff_excerpt import find_marked_spans
from puzzlepad.cli.stress.spec_actions import list_doubt_lines
from puzzlepad.cli.stress.suggestions import add_comparison_options
from puzzlepad.cli.suite.judging import TestRow
from puzzlepad.core.errors import InputError
from puzzlepad.core.messages import Message
from puzzlepad.core.text import escape_control_characters, excerpt_lines
from puzzlepad.engine.cases import HelperProgramError
from puzzlepad.execution.sanitizers import split_at_report
from puzzlepad.stress.package.model import ProblemPackage

MIN_TEXT_WIDTH = 20
MAX_STDERR_LINES = 4
_LABELS = ("input", "expected", "found", "stderr")


class DetailFormatter(NamedTuple):
    package: ProblemPackage
    width: int
    max_lines: int  # For each text, apart from the lines that count the omitted ones.
    lang: str

    def format_row(self, row: TestRow, hints: Sequence[Message] = ()) -> list[str]:
        messages = list_messages(row, self.package, hints)
        first, *others = (message.render(self.lang) for message in messages)
        heading = Message("cli.test.heading", name=row.name, verdict=first).render(self.lang)
        lines = [heading, *(f"  {line}" for text in others for line in text.split("\n"))]
        labels = {name: Message(f"cli.test.label.{name}").render(self.lang) for name in _LABELS}
        label_width = max(map(get_display_width, labels.values()))
        text_width = max(MIN_TEXT_WIDTH, self.width - label_width - 5)
        for name, texts in self._list_sections(row, text_width):
            for index, text in enumerate(texts):
                lines.append(f"  {pad_text('' if index else labels[name], label_width)}  {text}")
        return lines

    def _list_sections(self, row: TestRow, width: int) -> Iterator[tuple[str, list[str]]]:
        if not (result := row.result):
            if isinstance(row.outcome, HelperProgramError):
                yield "stderr", self._excerpt_stderr(row.outcome.stderr, width)
            return
        input_lines = self._excerpt_text(result.text, 0, width)
        if row.stored_path and input_lines != result.text.splitlines():
            input_lines.append(
                Message("cli.test.stored_in", path=row.stored_path).render(self.lang)
            )
        yield "input", input_lines
        spans = find_marked_spans(result, self.package) or [(0, 0), (0, 0)]
        if result.expected is not None:
            yield "expected", self._excerpt_text(result.expected, spans[1][0], width)
        if result.run.stdout or result.run.outcome == "finished":
            yield "found", self._excerpt_text(result.run.stdout, spans[0][0], width)
        yield "stderr", self._excerpt_stderr(result.run.stderr, width)

    def _excerpt_text(self, text: str, offset: int, width: int) -> list[str]:
        """Returns up to `max_lines` lines of `text`, among them the character at `offset`."""
        if not text.strip():
            return [Message("cli.empty").render(self.lang)]
        marked_index = text.count("\n", 0, offset)
        is_near = marked_index < self.max_lines
        first_index = 0 if is_near else marked_index - self.max_lines // 2
        start = line_start = text.rfind("\n", 0, offset) + 1
        for _ in range(marked_index - first_index):
            start = text.rfind("\n", 0, start - 1) + 1
        lines, omitted_count = excerpt_lines(text[start:], self.max_lines)
        if offset - line_start > width * 3 // 4:
            [marked], _ = excerpt_lines(f"…{text[offset - width // 2 : offset + width]}", 1)
            lines[marked_index - first_index] = marked
        lines = [truncate_text(line.expandtabs(), width) for line in lines]
        if first_index:
            lines.insert(0, Message("cli.stress.lines_before", n=first_index).render(self.lang))
        if omitted_count:
            lines.append(Message("cli.test.lines_after", n=omitted_count).render(self.lang))
        return lines

    def _excerpt_stderr(self, stderr: str, width: int) -> list[str]:
        """Omits a sanitizer's report, which the verdict has summarized."""
        max_lines = max(self.max_lines, MAX_STDERR_LINES)
        lines, _ = excerpt_lines(split_at_report(stderr)[0], max_lines, keep_end=True)
        return [
            truncate_text(escape_control_characters(line).expandtabs(), width) for line in lines
        ]


def list_messages(
    row: TestRow, package: ProblemPackage, hints: Sequence[Message] = ()
) -> list[Message]:
    """Returns the title of the verdict of `row`, and then its explanation."""
    if isinstance(row.outcome, InputError):
        return [Message("common.not_judged"), row.outcome.message]
    result = row.outcome
    title = result.verdict.title if row.verdict else Message("cli.test.not_compared")
    details = add_comparison_options(result.judgement.details)
    doubt_lines = list_doubt_lines(result, package)
    return [title, result.judgement.reason, *details, *result.caveats, *hints, *doubt_lines]
