"""Reads a problem's settings from puzzlepad.json, CPH's file and metadata.yaml."""

import json
import os
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from puzzlepad.cli.stress.options import StressOptions
from puzzlepad.core.errors import InputError
from puzzlepad.core.messages import Message
from puzzlepad.execution.file_io import read_bytes
from puzzlepad.execution.manifest import make_absolute
from puzzlepad.stress.package import cph
from puzzlepad.stress.package.settings import ProblemSettings

MAX_METADATA_BYTES = 64 * 2**20  # CPH's file holds the tests too.
# Multiplies metadata.yaml's time limit, which omits the extra time that some languages get.
TIME_LIMIT_FACTOR = 2

_Parsed = TypeVar("_Parsed")


def read_metadata(path: Path, parse: Callable[[str], _Parsed]) -> _Parsed:
    """Raises InputError with `path`, and with the line or the field at fault."""
    data = read_bytes(str(path), MAX_METADATA_BYTES)
    try:
        if len(data) > MAX_METADATA_BYTES:
            megabytes = MAX_METADATA_BYTES >> 20
            raise InputError(Message("package.skipped.too_large", megabytes=megabytes))
        return parse(data.decode(json.detect_encoding(data), errors="replace"))
    except InputError as error:
        cause = error.message
        if error.line is not None:
            cause = Message("common.at_line", line=error.line, message=cause)
        raise InputError(Message("package.invalid_file", path=path, cause=cause)) from None


def find_cph_file(source: Path) -> Path | None:
    directory = source.parent / cph.DIRECTORY_NAME
    times = {}
    with suppress(OSError), os.scandir(directory) as entries:
        for entry in entries:
            if source.name.lower() in entry.name.lower() and entry.is_file():
                times[entry.name] = entry.stat().st_mtime
    name = cph.select_problem_file(times, str(make_absolute(source)))
    return directory / name if name else None


def find_cph_checker(problem: cph.CphProblem, cph_file: Path) -> Path | None:
    """Raises InputError if it is missing, since a comparison may reject a correct output."""
    candidates = [cph_file.parent.parent / name for name in problem.checker_candidates]
    checker = next(filter(os.path.isfile, candidates), None)
    if candidates and not checker:
        raise InputError(Message("package.cph.no_checker", path=candidates[0], file=cph_file))
    return checker


def read_yaml_time_limit(path: Path) -> float:
    """Returns TIME_LIMIT_FACTOR times the limit in testcase.ac's metadata.yaml, or 0."""
    match = read_metadata(path, re.compile(r"(?m)^timeLimitMs: *([0-9]{1,9})\s*$").search)
    return TIME_LIMIT_FACTOR * int(match[1]) / 1000 if match else 0


def merge_settings(
    options: StressOptions, settings_by_path: dict[Path, ProblemSettings], notes: list[Message]
) -> ProblemSettings:
    """Takes each setting from `options`, or else from the first file that has it.

    Appends a note for each file whose settings are used.
    """
    values: dict[str, object] = {
        "time_limit": options.time_limit,
        "memory_limit": options.memory_limit,
        "tolerance": options.tolerance,
        "ignore_case": options.ignore_case or None,
        "has_checks": None if options.has_checks else False,
        "generator_arguments": {} if options.generators else None,
    }
    values = {field: value for field, value in values.items() if value is not None}
    for path, settings in settings_by_path.items():
        used = {
            field: value
            for field, value in settings._asdict().items()
            if field not in values and value != ProblemSettings._field_defaults[field]
        }
        values |= used
        if labels := list(_describe_settings(ProblemSettings(**used))):
            notes.append(Message("package.settings.taken", path=path, settings=labels))
    return ProblemSettings(**values)  # type: ignore[arg-type]


def describe_limits(settings: ProblemSettings) -> Iterator[Message]:
    if settings.time_limit:
        yield Message("package.settings.time_limit", seconds=settings.time_limit)
    if settings.memory_limit:
        yield Message("package.settings.memory_limit", megabytes=settings.memory_limit)


def _describe_settings(settings: ProblemSettings) -> Iterator[Message]:
    yield from describe_limits(settings)
    if settings.tolerance:
        yield Message("package.settings.tolerance", tolerance=settings.tolerance)
    if settings.ignore_case:
        yield Message("package.settings.ignore_case")
    if settings.standard:
        yield Message("package.settings.standard", standard=settings.standard)
    if not settings.has_checks:
        yield Message("package.settings.no_checks")
    if names := list(settings.generator_arguments):
        yield Message("package.settings.generator_arguments", names=names)
