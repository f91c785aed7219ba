"""Classifies a run's termination: a normal exit, a program error, or a browser limitation."""

import errno
import linecache
import re
import sys
import traceback
from collections import deque
from collections.abc import Iterator
from opcode import opmap
from pathlib import Path
from types import TracebackType
from typing import TypedDict

from . import int64_shims
from .threads import ConcurrencyRequired, Deadlock

MAX_TRACEBACK_FRAMES = 2000  # Enough for a full traceback at the default recursion limit.

_INT32_OVERFLOW_PATTERN = r"C ssize_t|index-sized|sys\.maxsize|MAX_PREC|MAX_EMAX|MIN_EMIN"
_LARGE_EXPONENT_PATTERN = r"\d[eE][-+]?\d{9,18}\b"
_UNSUPPORTED_ERRNOS = (errno.ENOSYS, errno.ENOTSUP)
_SYSTEM_MODULES = ("signal", "resource", "_multiprocessing", "_posixshmem")
_WINDOWS_MODULES = {"msvcrt", "nt", "winreg", "winsound", "_winapi"}
# Packages that a well-known judge installs. Any other missing module is the program's error.
_JUDGE_PACKAGES = {
    *("__pypy__", "acl_cpp", "atcoder", "bitarray", "cffi", "cppyy", "cython", "Cython", "gmpy2"),
    *("lightgbm", "mip", "more_itertools", "mpmath", "networkx", "numba", "numpy", "ortools"),
    *("pandas", "polars", "pulp", "pypyjit", "rustworkx", "scipy", "shapely", "sklearn"),
    *("sortedcontainers", "sympy", "torch", "typing_extensions", "z3"),
}
_RUNNER_DIRECTORY = str(Path(__file__).parent)


class Termination(TypedDict, total=False):
    """`cause` names a message in locales/*/sandbox.json, and `detail` fills its placeholder."""

    outcome: str
    cause: str
    detail: str
    line: int | None
    traceback: str


def classify_termination(
    error: BaseException | None,
    thread_errors: list[BaseException],
    exit_status: int | None,
    path: str,
) -> Termination:
    """`error` ended the main thread, unless `os._exit` gave an `exit_status` first.

    An uncaught exception in a thread fails the run, although CPython exits with status 0. The first
    of `thread_errors` is reported, since later errors may follow from it. A limit of the browser,
    in any thread, takes precedence over it.
    """
    if exit_status is not None or error is None:
        main_termination = _classify_exit_code(exit_status)
    elif isinstance(error, SystemExit):
        main_termination = _classify_exit_code(error.code)
        if main_termination["outcome"] != "finished":
            main_termination["line"] = _find_error_line(error, path)
    else:
        main_termination = _describe_exception(error, path)
    if not thread_errors:
        return main_termination
    terminations = [*(_describe_exception(each, path) for each in thread_errors), main_termination]
    return next(
        (each for each in terminations if each["outcome"] == "unsupported"), terminations[0]
    )


def describe_flush_error(error: Exception) -> Termination:
    """CPython exits with status 120 if flushing a standard stream raises `error`."""
    text = f"Exception while flushing a standard stream at exit:\n{_format_traceback(error)}"
    return {"outcome": "crashed", "cause": "exit_status", "detail": "120", "traceback": text}


def _classify_exit_code(code: object) -> Termination:
    if code is None or (isinstance(code, int) and code % 256 == 0):
        return {"outcome": "finished"}
    if isinstance(code, int):
        return {"outcome": "crashed", "cause": "exit_status", "detail": str(code % 256)}
    return {"outcome": "crashed", "cause": "exit_status", "detail": "1", "traceback": f"{code}\n"}


def _describe_exception(error: BaseException, path: str) -> Termination:
    line = _find_error_line(error, path)
    if isinstance(error, Deadlock):
        return {"outcome": "timed_out", "cause": "waits_forever", "line": line}
    if isinstance(error, ConcurrencyRequired):
        return {"outcome": "unsupported", "cause": "threads", "line": line}
    termination = _classify_exception(error, path, linecache.getline(path, line or 0))
    termination["line"] = line
    termination["traceback"] = _format_traceback(error).replace(path, Path(path).name)
    return termination


def _classify_exception(error: BaseException, path: str, source_line: str) -> Termination:
    is_allocation_failure = isinstance(error, OSError) and error.errno == errno.ENOMEM
    if isinstance(error, MemoryError) or is_allocation_failure or _is_oversized_repetition(error):
        return {"outcome": "out_of_memory", "cause": "memory"}
    summary = traceback.format_exception_only(error)
    detail = next(line for line in summary if not line.startswith(" ")).strip()
    if limitation := _find_browser_limitation(error, detail, source_line):
        return {"outcome": "unsupported", "cause": limitation, "detail": detail}
    if isinstance(error, ModuleNotFoundError) and error.name:
        if _is_judge_module(error.name):
            return {"outcome": "unsupported", "cause": "missing_module", "detail": error.name}
        return {"outcome": "crashed", "cause": "unknown_module", "detail": detail}
    is_source_invalid = isinstance(error, SyntaxError) and error.filename in (path, None)
    return {
        "outcome": "crashed",
        "cause": "syntax" if is_source_invalid else "exception",
        "detail": detail,
    }


def _is_oversized_repetition(error: BaseException) -> bool:
    """Whether `error` comes from a repetition such as `[0] * 10**10`, which overflows a 32-bit
    length here and would exceed a judge's memory limit.
    """
    if not (isinstance(error, OverflowError) and re.search("index-sized|too long", str(error))):
        return False
    *_, last_entry = _walk_traceback(error)
    return last_entry.tb_frame.f_code.co_code[last_entry.tb_lasti] == opmap["BINARY_OP"]


def _find_browser_limitation(error: BaseException, text: str, source_line: str) -> str | None:
    if isinstance(error, OverflowError | ValueError) and re.search(_INT32_OVERFLOW_PATTERN, text):
        *_, last_entry = _walk_traceback(error)
        return None if last_entry.tb_frame.f_globals is vars(int64_shims) else "narrow_integers"
    if text.startswith("decimal.Overflow") and int64_shims.is_exponent_clamped:
        return "narrow_decimals"
    if text.startswith("decimal.InvalidOperation") and re.search(
        _LARGE_EXPONENT_PATTERN, source_line
    ):
        return "narrow_decimals"
    if text.startswith("RecursionError: Stack overflow"):
        return "stack"
    if isinstance(error, OSError) and error.errno in _UNSUPPORTED_ERRNOS:
        return "system"
    if isinstance(error, AttributeError) and getattr(error.obj, "__name__", "") in _SYSTEM_MODULES:
        return "system"
    if isinstance(error, ImportError) and error.name in _SYSTEM_MODULES:
        return "system"
    if isinstance(error, RuntimeError) and re.search("new thread|stack switch", text):
        return "threads"
    return None


def _is_judge_module(module: str) -> bool:
    return module in (sys.stdlib_module_names - _WINDOWS_MODULES) | _JUDGE_PACKAGES


def _walk_traceback(error: BaseException) -> Iterator[TracebackType]:
    entry = error.__traceback__
    while entry:
        yield entry
        entry = entry.tb_next


def _truncate_traceback(error: BaseException) -> TracebackType | None:
    """Returns the last MAX_TRACEBACK_FRAMES entries, since formatting a million takes seconds."""
    return next(iter(deque(_walk_traceback(error), MAX_TRACEBACK_FRAMES)), None)


def _find_error_line(error: BaseException, path: str) -> int | None:
    if isinstance(error, SyntaxError) and error.filename == path:
        return error.lineno
    program_entries = (
        entry for entry in _walk_traceback(error) if entry.tb_frame.f_code.co_filename == path
    )
    return next((entry.tb_lineno for entry in deque(program_entries, 1)), None)


def _format_traceback(error: BaseException) -> str:
    report = traceback.TracebackException(
        type(error), error, _truncate_traceback(error), limit=MAX_TRACEBACK_FRAMES
    )
    chained_report: traceback.TracebackException | None = report
    while chained_report:
        chained_report.stack[:] = [
            f for f in chained_report.stack if not f.filename.startswith(_RUNNER_DIRECTORY)
        ]
        chained_report = chained_report.__cause__ or chained_report.__context__
    return "".join(report.format())
