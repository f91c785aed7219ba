"""Reads a problem's spec and statement, and takes the statement's samples and limits."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from puzzlepad.cli.stress.problem_files import ProblemFiles
from puzzlepad.core.errors import InputError
from puzzlepad.core.messages import Message
from puzzlepad.execution.file_io import read_bytes
from puzzlepad.stress.package import roles, scope
from puzzlepad.stress.package.layout import PackageLayout
from puzzlepad.stress.package.loader import normalize_input
from puzzlepad.stress.package.model import FixedTest, SpecFile
from puzzlepad.stress.package.settings import ProblemSettings
from puzzlepad.stress.spec_loading import attribute_errors

if TYPE_CHECKING:
    from puzzlepad.spec.statement.model import Statement

DEFAULT_SPEC_STEM = "input"
MAX_DOCUMENT_BYTES = 8 * 2**20  # Each parser has a lower limit, in characters.


class StatementFile(NamedTuple):
    path: Path
    text: str
    content: "Statement"

    def get_settings(self, *, has_checker: bool) -> ProblemSettings:
        content = self.content
        limits = ProblemSettings(time_limit=content.time_limit, memory_limit=content.memory_limit)
        if has_checker:
            return limits
        return limits._replace(tolerance=content.tolerance or 0.0, ignore_case=content.ignore_case)


def read_spec(path: Path) -> SpecFile:
    return SpecFile(path.name, _read_document(path))


def read_statement(path: Path) -> StatementFile:
    """Raises InputError, which names `path`, if it is unreadable or over a limit."""
    from puzzlepad.spec.statement.parser import parse_statement

    text = _read_document(path)
    with attribute_errors(str(path)):
        return StatementFile(path, text, parse_statement(text))


def load_statement(root: Path, name: str | None, notes: list[Message]) -> StatementFile | None:
    """An unusable statement only adds to `notes`, since the problem may not depend on it."""
    try:
        statement = read_statement(root / name) if name else None
    except InputError as error:
        notes.append(error.message)
        return None
    return statement if statement and statement.text.strip() else None


def load_spec(path: Path) -> SpecFile | None:
    """A blank spec is absent, as in the page."""
    spec = read_spec(path)
    return spec if spec.text.strip() else None


def get_spec_path(files: ProblemFiles, directory_layout: PackageLayout, solution: Path) -> Path:
    """In a directory of several problems, a new spec is named after `solution`."""
    root = files.directory or Path()
    if directory_layout.spec:
        return root / directory_layout.spec
    is_shared = bool(scope.find_other_solutions(files.paths, solution.name))
    return root / f"{solution.stem if is_shared else DEFAULT_SPEC_STEM}{roles.SPEC_SUFFIX}"


def add_samples(tests: Sequence[FixedTest], statement: StatementFile) -> tuple[FixedTest, ...]:
    """Returns `tests` after the statement's samples. A test stands in for an equal sample."""
    samples, merged = [], list(tests)
    for number, (text, answer) in enumerate(statement.content.samples, 1):
        name, tokens = f"{statement.path.stem}#{number}", text.split()
        answer_fields = (answer, None if answer is None else name)
        matches = (
            i for i, test in enumerate(tests) if test.text.split(None, len(tokens)) == tokens
        )
        if (index := next(matches, None)) is None:
            samples.append(FixedTest(name, normalize_input(text), *answer_fields))
        elif tests[index].answer is None:
            merged[index] = FixedTest(tests[index].name, tests[index].text, *answer_fields)
    return (*samples, *merged)


def _read_document(path: Path) -> str:
    data = read_bytes(str(path), MAX_DOCUMENT_BYTES)
    cause = Message("package.skipped.too_large", megabytes=MAX_DOCUMENT_BYTES >> 20)
    if len(data) <= MAX_DOCUMENT_BYTES:
        try:
            return data.decode(json.detect_encoding(data))  # PowerShell writes UTF-16.
        except UnicodeDecodeError:
            cause = Message("package.skipped.not_text")
    raise InputError(Message("package.invalid_file", path=path, cause=cause))
