"""Runs programs in a ProcessPool, without the engine."""

import time
from pathlib import Path

from puzzlepad.core.runs import SOLUTION, RunRequest
from puzzlepad.execution import toolchains
from puzzlepad.execution.pool import open_pool
from puzzlepad.execution.program import LocalProgram
from puzzlepad.execution.toolchains.tools import Executable

MAX_OUTPUT_BYTES = 2**20
TIMEOUT_SECONDS = 60


def wait_until(condition):
    deadline = time.monotonic() + TIMEOUT_SECONDS
    while not condition():
        assert time.monotonic() < deadline, f"{condition} is false after {TIMEOUT_SECONDS} s"
        time.sleep(0.01)


def build_program(source, *, has_checks=False, max_output_bytes=MAX_OUTPUT_BYTES, **settings):
    """`source` is the path of a source file, or a command as a list of arguments."""
    if isinstance(source, list):
        executable = Executable(source)
    else:
        executable = toolchains.build_source(Path(source), has_checks=has_checks)
    return LocalProgram(executable, max_output_bytes, **settings)


def run_in_pool(pool, request, *, is_fresh=False):
    """Cancels any other run in `pool`, and returns the Run of `request`."""
    pool.set_requests({request: TIMEOUT_SECONDS}, is_fresh=is_fresh)
    while not (completed := pool.wait_for_run()):
        pass
    return completed.run


def run_program(source, stdin="", *, is_fresh=False, **settings):
    with open_pool({SOLUTION: build_program(source, **settings)}) as pool:
        return run_in_pool(pool, RunRequest(SOLUTION, stdin), is_fresh=is_fresh)
