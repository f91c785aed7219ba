"""The `.cph/*.prob` files of CPH, a VS Code extension. They extend Companion's format."""

import hashlib
import os
import re
from collections.abc import Mapping
from pathlib import PurePosixPath, PureWindowsPath
from typing import NamedTuple

from puzzlepad.stress.package import companion
from puzzlepad.stress.package.json_fields import parse_json_object
from puzzlepad.stress.package.model import FixedTest
from puzzlepad.stress.package.settings import ProblemSettings

DIRECTORY_NAME = ".cph"
_FILE_NAME = re.compile(r"\.(?P<source_name>.+)_(?P<digest>[0-9a-f]{32})\.prob", re.DOTALL)


class CphProblem(NamedTuple):
    settings: ProblemSettings
    tests: list[FixedTest]
    is_interactive: bool
    # Where the custom checker may be, relative to the source file's directory or absolute.
    checker_candidates: list[str]


def select_problem_file(modification_times: Mapping[str, float], source: str) -> str | None:
    """Returns the file name, among the keys of `modification_times`, for the absolute `source`.

    A name has the MD5 digest of the source's path. If none matches, as after a move of the
    directory, the newest file for the source's name is selected.
    """
    source_name = os.path.normcase(re.split(r"[/\\]", source)[-1])
    vscode_path = source[:1].lower() + source[1:]  # VS Code writes a drive letter in lower case.
    digest = hashlib.md5(os.fsencode(vscode_path), usedforsecurity=False).hexdigest()
    ranked = [
        (match["digest"] == digest, time, name)
        for name, time in modification_times.items()
        if (match := _FILE_NAME.fullmatch(name))
        and os.path.normcase(match["source_name"]) == source_name
    ]
    return max(ranked)[2] if ranked else None


def parse_problem(text: str) -> CphProblem:
    """Raises InputError with the line or the field at fault."""
    fields = parse_json_object(text)
    settings = companion.read_settings(fields)
    if fields.get_boolean("local"):  # It was not taken from a judge, so these are placeholders.
        settings = ProblemSettings(name=settings.name)
    tests = [
        FixedTest(name := f"CPH {number}", text, answer, None if answer is None else name)
        for number, text, answer in companion.read_samples(fields)
    ]
    checker = fields.get_string("customCheckerPath").strip()
    candidates = _list_checker_candidates(checker, fields.get_string("srcPath")) if checker else []
    return CphProblem(settings, tests, fields.get_boolean("interactive"), candidates)


def _list_checker_candidates(checker: str, old_source: str) -> list[str]:
    """A checker in the source's directory moves with it, so its relative path comes first."""
    path_type = PureWindowsPath if PureWindowsPath(old_source).drive else PurePosixPath
    path, old_directory = path_type(checker), path_type(old_source).parent
    if path.is_relative_to(old_directory):
        return [path.relative_to(old_directory).as_posix(), checker]
    return [checker]
