"""Shows the progress of a stress test or a test run on stderr."""

import shutil
import sys
import time
from collections.abc import Callable

from puzzlepad.cli.display_width import get_display_width, truncate_text
from puzzlepad.cli.streams import print_stderr
from puzzlepad.core.messages import Message
from puzzlepad.core.text import escape_control_characters

TERMINAL_INTERVAL_SECONDS = 0.1
LOG_INTERVAL_SECONDS = 5


class ProgressLine:
    """Overwrites one line if stderr is a terminal, and otherwise prints a line at intervals."""

    def __init__(self, describe_state: Callable[[], Message], lang: str) -> None:
        self._describe_state = describe_state
        self._lang = lang
        self._is_terminal = bool(sys.stderr) and sys.stderr.isatty()
        self._interval = TERMINAL_INTERVAL_SECONDS if self._is_terminal else LOG_INTERVAL_SECONDS
        self._start_time = self._last_print_time = time.monotonic()
        self._width = 0

    def print_if_due(self) -> None:
        now = time.monotonic()
        if now - self._last_print_time < self._interval:
            return
        self._last_print_time = now
        elapsed = int(now - self._start_time)
        line = Message("cli.progress", seconds=elapsed, state=self._describe_state())
        if self._is_terminal:
            self._overwrite_line(line.render(self._lang))
        else:
            print_stderr(line.render(self._lang))

    def clear_line(self) -> None:
        if self._width:
            self._overwrite_line("")

    def _overwrite_line(self, line: str) -> None:
        # Truncates `line`, because a carriage return cannot overwrite a line that has wrapped.
        line = truncate_text(
            escape_control_characters(line), shutil.get_terminal_size().columns - 1
        )
        print(f"\r{' ' * self._width}\r{line}", end="", file=sys.stderr, flush=True)
        self._width = get_display_width(line)
