"""Reads the files of fixed tests."""

import json
from contextlib import suppress
from pathlib import Path

from puzzlepad.core.errors import InputError
from puzzlepad.core.messages import Message
from puzzlepad.execution.file_io import FileReadError, read_bytes
from puzzlepad.stress.package import layout, loader
from puzzlepad.stress.package.layout import TestPaths
from puzzlepad.stress.package.model import FixedTest


def load_option_tests(
    paths: list[TestPaths], solution_source: str, notes: list[Message]
) -> list[FixedTest]:
    """Loads the `--input` tests. Unlike a test in the directory, an unreadable one is an error."""
    tests, unreadable, skipped = loader.load_tests(paths, read_test, solution_source)
    for file in unreadable:
        raise InputError(Message("cli.stress.unreadable_test", path=file.path, cause=file.cause))
    notes += loader.describe_skipped(skipped)
    for test in tests:
        if test.answer_name:
            notes.append(Message("cli.stress.answer_file", path=test.answer_name, input=test.name))
    return tests


def get_size(path: Path) -> int:
    with suppress(OSError):
        return path.stat().st_size
    return 0


def read_test(path: Path | str) -> str:
    """Raises InputError with only the cause, and not `path`, as `loader.ReadText` requires."""
    try:
        data = read_bytes(str(path), layout.MAX_TEST_BYTES)
    except FileReadError as error:
        raise InputError(Message("cli.stress.cause", cause=error.cause)) from None
    return decode_test(data)


def decode_test(data: bytes) -> str:
    if len(data) > layout.MAX_TEST_BYTES:
        raise InputError(
            Message("package.skipped.too_large", megabytes=layout.MAX_TEST_BYTES >> 20)
        )
    return data.decode(json.detect_encoding(data), errors="replace")  # PowerShell writes UTF-16.
