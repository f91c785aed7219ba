"""Describes how a run of a compiled program has ended.

A run's notes come from site/execution/languages/cpp/runtime/ and from the page. Their kinds are:

    abort             the program called abort()
    throw             the type of the last exception thrown
    input_file        the missing file that was passed to freopen for stdin
    output_file       the file that was passed to freopen for stdout
    windows_format    printf or scanf was given a conversion such as "%I64d"
    command           a command that was passed to system(), and that Linux might have run
    hash_order        the run iterated over a pb_ds hash table whose order is not g++'s
    size_overflow     a size or a pointer difference overflowed the 32 bits that it has in wasm32
    size_type_32_bit  the source names size_t, and compiles only if that type is not widened
    unchecked         the run had no sanitizers, because they had exhausted time, memory or stack
"""

import re
from collections.abc import Mapping

from puzzlepad.core.messages import Message, load_templates
from puzzlepad.languages.clang.declarations import restore_names
from puzzlepad.languages.faults import describe_sanitizer_report

_TRAP_PATTERNS = {"division": r"by zero|integer overflow", "segmentation": r"bounds"}
_DISPLAYED_NOTES = ("input_file", "output_file", "windows_format", "unchecked")
_DESCRIBED_EXCEPTIONS = ("out_of_range", "invalid_argument", "length_error", "bad_array_new_length")


def describe_cause(cause: str, detail: str, stderr: str) -> Message | None:
    if cause == "trap":
        cause = next(
            (kind for kind, pattern in _TRAP_PATTERNS.items() if re.search(pattern, detail)),
            cause,
        )
    elif cause == "abort" and (failed := re.findall(r"Assertion failed: (.*) \(.*: \d+\)", stderr)):
        cause, detail = "assertion", restore_names(failed[-1])[:200]
    elif cause == "exception":
        cause = next((kind for kind in _DESCRIBED_EXCEPTIONS if detail.endswith(kind)), cause)
    is_known = f"cause.{cause}" in load_templates("cpp", "en")
    return Message(f"cpp.cause.{cause}", detail=detail) if is_known else None


def describe_fault(report: str) -> Message:
    report = restore_names(report)
    summary = report.rpartition("failed: ")[2].rpartition("runtime error: ")[2].strip()
    return describe_sanitizer_report(report) or Message("faults.other", report=summary)


def describe_platform_limit(cause: str, detail: str, notes: Mapping[str, str]) -> Message | None:
    """Describes a limit of the page that may be the real cause, if the run fails."""
    for kind in ("size_overflow", "size_type_32_bit", "command", "hash_order"):
        if kind in notes:
            return Message(f"cpp.doubt.{kind}", detail=notes[kind])
    if cause == "exception" and detail.endswith("system_error"):
        return Message("cpp.doubt.threads")
    return None


def describe_notes(notes: Mapping[str, str]) -> tuple[Message, ...]:
    kinds = (kind for kind in _DISPLAYED_NOTES if kind in notes)
    return tuple(Message(f"cpp.note.{kind}", detail=notes[kind]) for kind in kinds)
