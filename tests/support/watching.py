"""Runs `puzzlepad test --watch` as a subprocess, and reads its output as it appears."""

import os
import re
import signal
import subprocess
import time
from contextlib import contextmanager
from queue import Empty, Queue
from threading import Thread

from tests.support.command_line import ROOT, spawn_cli

TIMEOUT_SECONDS = 90
WAITING = "Waiting for a save"


class WatchProcess:
    def __init__(self, *arguments):
        environment = {**os.environ, "PYTHONPATH": str(ROOT / "pysrc"), "PYTHONUTF8": "1"}
        settings = {"env": environment, "stdin": subprocess.DEVNULL, "stderr": subprocess.STDOUT}
        self.process = spawn_cli("test", "--watch", *arguments, **settings)
        self._lines = Queue()
        Thread(target=self._read_lines, daemon=True).start()

    def read_until(self, pattern):
        """Returns the unread output, up to the first line that matches `pattern`."""
        lines, deadline = [], time.monotonic() + TIMEOUT_SECONDS
        while not lines or not re.search(pattern, lines[-1]):
            try:
                line = self._lines.get(timeout=max(0, deadline - time.monotonic()))
            except Empty:
                line = None
            assert line is not None, f"no line matches {pattern!r} in:\n{''.join(lines)}"
            lines.append(line)
        return "".join(lines)

    def interrupt(self):
        """Sends SIGINT, and returns the exit status."""
        self.process.send_signal(signal.SIGINT)
        return self.process.wait(TIMEOUT_SECONDS)

    def _read_lines(self):
        with self.process.stdout as pipe:
            for line in pipe:
                self._lines.put(line)
        self._lines.put(None)


@contextmanager
def start_watch(*arguments):
    watch = WatchProcess(*arguments)
    try:
        yield watch
    finally:
        watch.process.kill()
        watch.process.wait()
