"""Locates a problem's directory, lists its files, and reads the files that describe it."""

import os
from pathlib import Path
from typing import NamedTuple

from puzzlepad.cli.stress import discovery
from puzzlepad.cli.stress.directory_listing import list_files
from puzzlepad.cli.stress.metadata import find_cph_file, read_metadata
from puzzlepad.cli.stress.options import StressOptions
from puzzlepad.core.errors import InputError
from puzzlepad.core.messages import Message
from puzzlepad.stress.package import cph, roles
from puzzlepad.stress.package.layout import SkippedFile
from puzzlepad.stress.package.settings import ProblemSettings, parse_settings


class ProblemFiles(NamedTuple):
    directory: Path | None
    is_inferred: bool  # Whether `directory` is the solution's, and may have unrelated files.
    paths: list[str]  # Relative to `directory`.
    skipped: list[SkippedFile]
    settings_by_path: dict[Path, ProblemSettings]  # In order of precedence.
    cph_file: Path | None = None
    cph_problem: cph.CphProblem | None = None


def find_problem_files(
    options: StressOptions, source: Path | None, notes: list[Message], *, is_suite: bool
) -> ProblemFiles:
    """`source` is the solution's source file, if known. Appends to `notes`."""
    directory = None if options.directory is None else Path(options.directory)
    has_option_inputs = bool(options.generators or options.input_files)
    needs_directory = directory is None and (is_suite or not has_option_inputs)
    cph_file = find_cph_file(source) if source and _is_inside(source, directory) else None
    if needs_directory and source:
        directory = discovery.find_problem_directory(source)

    skipped: list[SkippedFile] = []
    is_inferred = needs_directory and directory is None
    if is_inferred:
        directory = source.parent if source else Path()
        name = source.name if source else ""
        paths = discovery.select_own_files(directory, name, skipped, has_cph_problem=bool(cph_file))
    else:
        paths = list(list_files(directory, skipped)) if directory else []
    if directory:
        paths = [path for path in paths if not discovery.is_build_script(directory, path)]
    files = ProblemFiles(directory, is_inferred, paths, skipped, {})

    settings = ProblemSettings()
    if directory and roles.SETTINGS_FILE in paths:
        settings_file = directory / roles.SETTINGS_FILE
        settings = files.settings_by_path[settings_file] = read_metadata(
            settings_file, parse_settings
        )
        if options.directory is None and settings.name:
            notes.append(Message("package.found_problem", name=settings.name, path=settings_file))
    if not cph_file:
        return files
    problem = read_metadata(cph_file, cph.parse_problem)
    if settings.url and problem.settings.url not in ("", settings.url):
        skipped.append(SkippedFile(str(cph_file), Message("package.skipped.other_url")))
        return files
    if problem.is_interactive:
        message = Message("package.cph.interactive", name=problem.settings.name, path=cph_file)
        if is_suite or not has_option_inputs:
            raise InputError(message)
        notes.append(message)
        return files
    files.settings_by_path[cph_file] = problem.settings
    notes.append(Message("package.cph.tests", n=len(problem.tests), name=problem.settings.name))
    return files._replace(cph_file=cph_file, cph_problem=problem)


def _is_inside(source: Path, directory: Path | None) -> bool:
    """A source file that is tested against a separate directory may solve another problem."""
    return directory is None or source.parent.resolve().is_relative_to(os.path.realpath(directory))
