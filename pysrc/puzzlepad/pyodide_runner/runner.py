"""Runs one program on a sequence of inputs. Called by site/execution/languages/python/worker.ts."""

import atexit
import builtins
import contextvars
import gc
import json
import linecache
import sys
from functools import cache
from pathlib import Path
from types import CodeType, ModuleType

from . import hashing, recursion, rewriting
from .shims import RuntimeShims
from .state import InterpreterState
from .streams import StandardStreams
from .termination import classify_termination, describe_flush_error

FILE_NAME = "solution.py"
# Freed on MemoryError, so that enough memory remains to report the error.
RESERVE_BYTES = 2**20


class PyodideRunner:
    """Writes `source` to the working directory and compiles it, replacing any earlier program.

    Each run calls `prepare_run`, `execute_program`, `describe_termination` and `finish_run`, in
    that order. Only `execute_program` counts towards the time limit.
    """

    def __init__(self, source: str) -> None:
        self._path = str(Path(FILE_NAME).absolute())
        source = source.removeprefix("\ufeff")
        Path(self._path).write_text(source, encoding="utf-8", errors="replace")
        linecache.clearcache()
        self._reserve = bytearray(RESERVE_BYTES)
        self._streams, self._shims, self._state = _patch_interpreter()
        self._main = ModuleType("__main__")
        self._error: BaseException | None = None
        self._streams.open_streams("")  # For the compiler's warnings.
        self._code: CodeType | Exception
        self.may_depend_on_hash_seed = False
        try:
            self._code = rewriting.compile_program(source, self._path)
        except Exception as error:
            self._code = error.with_traceback(None)
        else:
            self.may_depend_on_hash_seed = hashing.may_depend_on_hash_seed(self._code)
        gc.freeze()  # Later collections then traverse only the program's objects.

    def prepare_run(self, stdin_text: str, args_json: str | None = None) -> None:
        """`args_json` is a JSON list of command-line arguments."""
        args = json.loads(args_json) if args_json else ()
        self._streams.open_streams(stdin_text)
        self._main = sys.modules["__main__"] = ModuleType("__main__")
        vars(self._main).update(__file__=self._path, __builtins__=builtins)
        sys.argv = [FILE_NAME, *args]
        self._state.track_changes()

    def execute_program(self) -> bool:
        """Returns whether any thread raised an exception, whose traceback takes time to format."""
        if isinstance(self._code, Exception):
            self._error = self._code
        else:
            # A new context limits settings such as decimal's precision to this run.
            contextvars.Context().run(self._execute_code, self._code)
        is_clean = self._error is None or type(self._error) is SystemExit
        return not is_clean or self._shims.threads.errors != []

    def describe_termination(self) -> str:
        """Returns the run's `Termination` as JSON."""
        threads, outputs = self._shims.threads, (sys.stdout, sys.stderr)
        self._state.restore_state()
        flush_error = self._streams.flush_files(outputs)
        exit_status = None if threads.fatal_error else self._shims.exit_status
        termination = classify_termination(
            threads.fatal_error or self._error, threads.errors, exit_status, self._path
        )
        if flush_error and termination["outcome"] == "finished" and exit_status is None:
            termination = describe_flush_error(flush_error)
        return json.dumps(termination)

    def finish_run(self) -> None:
        """Frees the program's objects as Python does at exit, which may still write output."""
        self._error = None
        self._shims.reset_state()
        self._main = sys.modules["__main__"] = ModuleType("__main__")
        gc.collect()
        self._streams.close_outputs()

    def _execute_code(self, code: CodeType) -> None:
        self._shims.clock.reset_time()
        recursion.reset_limit()
        try:
            exec(code, self._main.__dict__)
        except BaseException as error:
            if isinstance(error, MemoryError):
                del self._reserve[:]
            self._error = error
        if self._shims.exit_status is None:
            self._shims.threads.join_all_threads()
        atexit._run_exitfuncs()
        recursion.reset_limit()  # The program's limit may be too low for the runner.


@cache
def _patch_interpreter() -> tuple[StandardStreams, RuntimeShims, InterpreterState]:
    streams = StandardStreams(Path("/dev"))
    return streams, RuntimeShims(streams.discard_output), InterpreterState()
