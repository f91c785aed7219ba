"""Finds the report of a sanitizer, or of the C++ library's checks, in standard error."""

import re

from puzzlepad.core.messages import Message
from puzzlepad.execution.file_io import decode_output
from puzzlepad.languages import faults

MAX_TAIL_BYTES = 2**16
MAX_REPORT_BYTES = 2**14
MAX_LOCATION_LENGTH = 1_000
MAX_SUMMARY_LENGTH = 300

_REPORT_START = (
    r"(?::\d+|<unknown>|\+0x[0-9a-f]+\)): runtime error: |(?:ERROR|WARNING): \w+Sanitizer: "
    r"|:\d+:\r?\nIn function:\r?\n"  # libstdc++'s debug mode
    r"|:\d+: .{1,4000}?: Assertion '.*' failed"  # libstdc++; assert() opens its quote with `
    r"|:\d+: (?:libc\+\+ Hardening )?assertion .* failed: "  # libc++
)
_REPORT_KEYWORDS = (b"runtime error", b"Sanitizer", b"In function:", b"ssertion ")
_MEMORY_EXHAUSTED = re.compile(
    r"Sanitizer:? (?:stack-overflow|out.of.memory|allocator is out|requested allocation size"
    r"|failed to allocate|calloc parameters overflow)"
)
_REPORT_START_TEXT = re.compile(_REPORT_START)
_REPORT_START_BYTES = re.compile(_REPORT_START.encode())
_SUMMARY = re.compile(r"^SUMMARY: (\w+Sanitizer: .*)", re.MULTILINE)


class StderrBuffer:
    """A program's standard error, of any length, in bounded memory.

    Stores the tail, where a crash prints its cause, and the first sanitizer report.
    """

    def __init__(self) -> None:
        self._tail = bytearray()
        self._tail_offset = 0  # The offset of `_tail` in the whole stream.
        self._report = bytearray()
        self._report_offset: int | None = None

    def append_chunk(self, chunk: bytes) -> None:
        # The start of a report may be split between two chunks.
        search_start = max(0, len(self._tail) - MAX_LOCATION_LENGTH)
        self._tail += chunk
        if self._report_offset is not None:
            self._report += chunk[: MAX_REPORT_BYTES - len(self._report)]
        elif (start := self._find_report(search_start)) is not None:
            self._report_offset = self._tail_offset + start
            self._report = self._tail[start : start + MAX_REPORT_BYTES]
        excess = max(0, len(self._tail) - MAX_TAIL_BYTES)
        del self._tail[:excess]
        self._tail_offset += excess

    def get_text(self) -> str:
        data = self._tail
        if self._report_offset is not None and self._report_offset < self._tail_offset:
            data = self._report[: self._tail_offset - self._report_offset] + b"\n" + data
        return decode_output(bytes(data))

    def _find_report(self, start: int) -> int | None:
        # Debug output may be gigabytes long, and a substring search is far faster than the regex.
        if all(self._tail.find(keyword, start) < 0 for keyword in _REPORT_KEYWORDS):
            return None
        if not (match := _REPORT_START_BYTES.search(self._tail, start)):
            return None
        return max(
            self._tail.rfind(b"\n", 0, match.start()) + 1, match.start() - MAX_LOCATION_LENGTH
        )


def split_at_report(stderr: str) -> tuple[str, str]:
    """Returns the text before the first report, and the rest without ASan's shadow memory map."""
    if not (match := _REPORT_START_TEXT.search(stderr)):
        return stderr, ""
    # Unterminated debug output may precede the report's location, which has no space.
    line = stderr.rfind("\n", 0, match.start()) + 1
    is_long = match.start() - line > MAX_SUMMARY_LENGTH // 2
    start = max(line, stderr.rfind(" ", line, match.start()) + 1) if is_long else line
    return stderr[:start], stderr[start:].partition("Shadow bytes around")[0]


def is_memory_exhausted(stderr: str) -> bool:
    """Whether a sanitizer aborted the program because its heap or stack was exhausted."""
    return bool(_MEMORY_EXHAUSTED.search(stderr))


def is_stack_overflow(stderr: str) -> bool:
    return "stack-overflow" in stderr


def describe_fault(stderr: str) -> Message:
    """Localizes the first report's error. An unknown kind of error is quoted."""
    error = _extract_error(stderr)
    return faults.describe_sanitizer_report(error) or Message(
        "faults.other", report=error[:MAX_SUMMARY_LENGTH]
    )


def _extract_error(stderr: str) -> str:
    """Returns the first report's error text, without its location and stack trace."""
    report = split_at_report(stderr)[1]
    first, _, rest = report.partition("\n")
    if rest.startswith("In function:") and (error := re.search(r"\nError: ((?:.+\n)+)", rest)):
        container = re.search(r"type = [\w:]*::(\w+)<", rest)
        return " ".join(error[1].split()) + (f" ({container[1]})" if container else "")
    return re.split(r": runtime error: |(?:ERROR|WARNING): \w+Sanitizer: ", first)[-1]


def summarize_report(stderr: str) -> Message | None:
    """Quotes the first report in one line. Returns None if `stderr` has no report."""
    _, report = split_at_report(stderr)
    if not report:
        return None
    line = report.partition("\n")[0]
    if ": runtime error: " in line:
        line = line.replace(": runtime error: ", ": ", 1)
    elif "\nIn function:" in report:
        line = _extract_error(report)
    elif summary := _SUMMARY.search(report):
        line = summary[1]
    return Message("execution.sanitizer", summary=line[:MAX_SUMMARY_LENGTH].rstrip())
