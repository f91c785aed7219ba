"""Runs the `puzzlepad` command, either in this process, which is faster, or as a subprocess."""

import io
import os
import signal
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

from puzzlepad.cli import main
from puzzlepad.cli.failure_store import DIRECTORY_VARIABLE

ROOT = Path(__file__).parents[2]
PUZZLEPAD = [sys.executable, "-m", "puzzlepad"]
ENVIRONMENT = {
    **os.environ,
    "PYTHONPATH": str(ROOT / "pysrc"),
    "PYTHONUTF8": "1",
    "PYTHONDONTWRITEBYTECODE": "",  # Caches bytecode, as an installed package does.
    DIRECTORY_VARIABLE: "",  # Remembers no failure.
}


class CommandResult(NamedTuple):
    status: int
    out: str
    err: str


def invoke_cli(*arguments, stdin=""):
    data = stdin.encode() if isinstance(stdin, str) else stdin
    with (
        patch("sys.stdin", io.TextIOWrapper(io.BytesIO(data))),
        redirect_stdout(io.StringIO()) as out,
        redirect_stderr(io.StringIO()) as err,
    ):
        status = main(list(map(str, arguments)))
    return CommandResult(status, out.getvalue(), err.getvalue())


def spawn_cli(*arguments, **settings):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    defaults = {**pipes, "env": ENVIRONMENT, "encoding": "utf-8"}
    if os.name == "posix":
        # A test runner in the background ignores SIGINT, which a child would inherit.
        defaults["preexec_fn"] = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
    return subprocess.Popen([*PUZZLEPAD, *map(str, arguments)], **defaults | settings)


def wait_for_cli(process, stdin=None):
    try:
        out, err = process.communicate(stdin, timeout=120)
    finally:
        process.kill()
    return CommandResult(process.returncode, out, err)
