"""Writes a failing input and its expected output, without overwriting any file of the user's."""

import os
import tempfile
from collections.abc import Iterable
from contextlib import suppress
from itertools import chain, count
from pathlib import Path
from typing import NamedTuple

from puzzlepad.cli.answer_files import pair_option_test
from puzzlepad.cli.failure_store import FailureStore, compute_checksum
from puzzlepad.cli.streams import print_stderr
from puzzlepad.core.errors import InputError
from puzzlepad.core.messages import Message
from puzzlepad.execution.file_io import describe_os_error
from puzzlepad.stress.package import roles
from puzzlepad.stress.package.layout import METADATA_FILES


class SaveResult(NamedTuple):
    path: str | None = None  # The file that holds the whole input.
    error: InputError | None = None  # It is reported after the failure, which it must not hide.


def check_destination(path: Path, protected: Iterable[Path]) -> None:
    """Raises InputError if `path` is unwritable, is in `protected`, or is an existing source."""
    name = Path(os.path.realpath(path)).name  # Path.resolve raises for a symbolic link loop.
    is_source = roles.is_program(name) or roles.get_role(name) == "header" or name in METADATA_FILES
    if path.is_dir():
        cause = Message("execution.cause.directory")
    elif path.exists() and (is_source or _contains_file(protected, path)):
        cause = Message("cli.cause.problem_file")
    elif not path.parent.is_dir():
        cause = Message("cli.cause.no_directory")
    elif not os.access(path if path.exists() else path.parent, os.W_OK):
        cause = Message("execution.cause.permission_denied")
    else:
        return
    raise InputError(Message("cli.cannot_write", path=path, cause=cause))


def mark_unconfirmed(path: str) -> str:
    """Returns fail-unconfirmed.in for fail.in, and unconfirmed-in1.txt for in1.txt.

    An existing device or pipe keeps its name.
    """
    file = Path(path)
    if roles.is_unconfirmed_test(file.name) or (file.exists() and not file.is_file()):
        return path
    stem, dot, suffixes = file.name.partition(".")
    marked = f"{stem}-{roles.UNCONFIRMED_MARK}{dot}{suffixes}"
    if roles.get_role(marked) != roles.get_role(file.name):
        marked = f"{roles.UNCONFIRMED_MARK}-{file.name}"
    return str(file.with_name(marked))


def save_failure(
    path: str | None,
    prefix: str,
    text: str,
    expected: str | None,
    test_paths: list[Path],
    lang: str,
) -> SaveResult:
    """Saves a test as `path` or, if that is None, the input `text` in a temporary file."""
    try:
        if path:
            return SaveResult(_save_test(Path(path), text, expected, test_paths, lang))
        descriptor, path = tempfile.mkstemp(prefix=f"{prefix}-", suffix=".in")
        os.close(descriptor)
        _write_file(Path(path), text)
    except OSError as error:
        cause, name = describe_os_error(error), error.filename or path
        return SaveResult(None, InputError(Message("cli.cannot_write", path=name, cause=cause)))
    print_stderr(Message("cli.saved", path=path).render(lang))
    return SaveResult(path)


def _save_test(
    requested: Path, text: str, expected: str | None, test_paths: list[Path], lang: str
) -> str:
    """Writes the input `text` and, if it is known, `expected`. Returns the input's path.

    That is `requested` or, if it would replace a file of the user's or one of `test_paths`, the
    first free numbered name.
    """
    if requested.exists() and not requested.is_file():  # A device or a pipe.
        _write_file(requested, text)
        return str(requested)
    numbered = (requested.with_stem(f"{requested.stem}-{number}") for number in count(2))
    path = next(each for each in chain([requested], numbered) if _can_save(each, text, test_paths))
    if path != requested:
        print_stderr(Message("cli.save_kept", path=requested).render(lang))

    old_answer = _find_answer(path)
    if not _has_content(path, text):
        if old_answer:
            old_answer.unlink()
            old_answer = None
        _write_own_file(path, text)
    if expected is None or (old_answer and not _is_own_file(old_answer)):
        print_stderr(Message("cli.saved", path=path).render(lang))
    else:
        answer_path = old_answer or _get_answer_path(path)
        _write_own_file(answer_path, expected)
        print_stderr(Message("cli.saved_with_answer", path=path, answer=answer_path).render(lang))
    return str(path)


def _can_save(path: Path, text: str, test_paths: list[Path]) -> bool:
    if _has_content(path, text):
        return True
    # A script may pass an empty file from `mktemp`.
    is_free = not os.path.lexists(path) or _has_content(path, "") or _is_own_file(path)
    answer = _find_answer(path)
    return is_free and not _contains_file(test_paths, path) and (not answer or _is_own_file(answer))


def _find_answer(path: Path) -> Path | None:
    """Returns the existing file that the loader would take for the answer to `path`."""
    if answer := pair_option_test(str(path.absolute())).answer:
        return path.with_name(Path(answer).name)
    return _get_answer_path(path) if os.path.lexists(_get_answer_path(path)) else None


def _get_answer_path(path: Path) -> Path:
    if roles.get_role(path.name) == "test":
        return path.with_name(roles.get_answer_path(path.name))
    return path.with_suffix(".ans" if path.suffix.lower() == ".out" else ".out")


def _has_content(path: Path, text: str) -> bool:
    data = text.encode(errors="replace")
    with suppress(OSError):
        return path.is_file() and path.stat().st_size == len(data) and path.read_bytes() == data
    return False


def _open_record(path: Path) -> FailureStore:
    return FailureStore(f"saved {os.path.realpath(path)}")


def _is_own_file(path: Path) -> bool:
    """Whether `--save` wrote `path`, and the user has not changed it since."""
    with suppress(OSError):
        checksums = _open_record(path).read_checksums()
        return bool(checksums) and checksums == [compute_checksum(path.read_bytes())]
    return False


def _write_own_file(path: Path, text: str) -> None:
    _write_file(path, text)
    _open_record(path).write_checksums([compute_checksum(text.encode(errors="replace"))])


def _write_file(path: Path, text: str) -> None:
    path.write_bytes(text.encode(errors="replace"))


def _contains_file(paths: Iterable[Path], path: Path) -> bool:
    """Compares by file identity, so that a link to `path` or another letter case also matches."""
    for other in paths:
        with suppress(OSError, ValueError):
            if path.samefile(other):
                return True
    return False
