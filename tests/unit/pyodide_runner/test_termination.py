"""Classification of a run's termination as a program error or a browser limitation."""

import errno

import pytest

from puzzlepad.pyodide_runner.termination import classify_termination
from puzzlepad.pyodide_runner.threads import ConcurrencyRequired, Deadlock

PATH = "/home/solution.py"


def classify_source(source):
    try:
        exec(compile(source, PATH, "exec"), {})
    except BaseException as error:
        return classify_termination(error, [], None, PATH)
    return classify_termination(None, [], None, PATH)


@pytest.mark.parametrize(
    ("source", "outcome", "cause"),
    [
        ("pass", "finished", None),
        ("raise SystemExit", "finished", None),
        ("raise SystemExit(256)", "finished", None),
        ("raise SystemExit(3)", "crashed", "exit_status"),
        ("raise SystemExit('no')", "crashed", "exit_status"),
        ("1 / 0", "crashed", "exception"),
        ("print(", "crashed", "syntax"),
        ("eval('(')", "crashed", "exception"),
        ("import colections", "crashed", "unknown_module"),
        ("import deque", "crashed", "unknown_module"),
        ("import winreg", "crashed", "unknown_module"),
        ("import os.nothing", "crashed", "unknown_module"),
        ("[1][10**30]", "crashed", "exception"),
        ("2.0 ** 9999", "crashed", "exception"),
        ("raise MemoryError", "out_of_memory", "memory"),
        (f"raise OSError({errno.ENOMEM}, 'mmap')", "out_of_memory", "memory"),
        ("[0] * 10**30", "out_of_memory", "memory"),
        ("import atcoder", "unsupported", "missing_module"),
        ("len(range(10**30))", "unsupported", "narrow_integers"),
        ("import bisect; bisect.bisect([], 0, 0, 10**30)", "unsupported", "narrow_integers"),
        (f"raise OSError({errno.ENOSYS}, 'fork')", "unsupported", "system"),
        ("from signal import absent", "unsupported", "system"),
        ("raise RuntimeError('Cannot stack switch')", "unsupported", "threads"),
    ],
)
def test_termination_has_expected_outcome_and_cause(source, outcome, cause):
    termination = classify_source(source)
    assert (termination["outcome"], termination.get("cause")) == (outcome, cause)


@pytest.mark.parametrize("main_error", [None, SystemExit(0), KeyError(), Deadlock()])
def test_the_first_uncaught_exception_in_a_thread_fails_the_run(main_error):
    termination = classify_termination(
        main_error, [ValueError("first"), ValueError("second")], None, PATH
    )
    assert (termination["outcome"], termination["detail"]) == ("crashed", "ValueError: first")


def test_a_browser_limit_in_the_main_thread_takes_precedence_over_a_thread_exception():
    termination = classify_termination(ConcurrencyRequired(), [ValueError()], None, PATH)
    assert (termination["outcome"], termination["cause"]) == ("unsupported", "threads")


def test_browser_limitation_in_thread_takes_precedence_over_main_exception():
    termination = classify_termination(KeyError(), [OSError(errno.ENOSYS, "fork")], None, PATH)
    assert (termination["outcome"], termination["cause"]) == ("unsupported", "system")
