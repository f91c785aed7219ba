"""Finds a runtime's report of an uncaught exception in a thread, in standard error.

Python and Java print the report and still exit with status 0. Our launchers make a source file exit
with status 1 instead, so its stderr only supplies the cause. For a command given after `--`, the
report is the only evidence, so it must include the frame in which the runtime starts a thread.
"""

import re

from puzzlepad.core.messages import Message

MAX_EXCEPTION_LENGTH = 300

_PYTHON_REPORT = re.compile(
    r"(?:Exception ignored in thread started by.*\nTraceback \(most recent call last\):\n"
    r'|^Traceback \(most recent call last\):\n  File ".*threading\.py", .* in _bootstrap_inner\n)'
    r"(?: .*\n)+(\S.*)",
    re.MULTILINE,
)
_JAVA_REPORT = re.compile(
    r'Exception in thread "(.*?)" ([\w.$]+.*)\n(?:[^\t\n].*\n){0,20}(?:\tat (.*)\n)+'
)


def find_thread_exception(stderr: str, return_code: int) -> Message | None:
    if " in thread " not in stderr:
        return None
    exceptions = _PYTHON_REPORT.findall(stderr)
    for thread_name, exception, outermost_frame in _JAVA_REPORT.findall(stderr):
        # The trace of a stack overflow is truncated, and a program may name any thread "main".
        is_truncated = exception == "java.lang.StackOverflowError"
        if ".run(" in outermost_frame or (
            is_truncated and (thread_name != "main" or return_code == 0)
        ):
            exceptions.append(exception)
    if not exceptions:
        return None
    return Message("execution.thread_exception", exception=exceptions[0][:MAX_EXCEPTION_LENGTH])
