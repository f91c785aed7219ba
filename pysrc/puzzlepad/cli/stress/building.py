"""Builds a problem's programs in parallel."""

import os
from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from puzzlepad.cli.stress.headers import find_headers, find_library_directory, read_source
from puzzlepad.cli.stress.loading import LoadedProblem
from puzzlepad.core.errors import InputError
from puzzlepad.core.messages import Message
from puzzlepad.core.output_tokens import MAX_OUTPUT_BYTES
from puzzlepad.core.runs import SOLUTION
from puzzlepad.execution import toolchains
from puzzlepad.execution.driver import count_cores
from puzzlepad.execution.program import LocalProgram
from puzzlepad.execution.toolchains import python
from puzzlepad.execution.toolchains.cache import cache_files
from puzzlepad.execution.toolchains.native import (
    BUILDERS_BY_LANGUAGE,
    CPP_STANDARDS,
    TESTLIB,
    NativeBuilder,
)
from puzzlepad.execution.toolchains.tools import BuildError, Executable, cancel_event
from puzzlepad.stress.generation import hooks
from puzzlepad.stress.spec_loading import build_assertion_source

ASSERTIONS_FILE = "assertions.py"


class _ProgramTable(dict[str, LocalProgram]):
    """Builds a program that few runs need when a request first names it."""

    build_missing: Callable[[str], LocalProgram]

    def __missing__(self, name: str) -> LocalProgram:
        self[name] = self.build_missing(name)
        return self[name]


class _BuildSettings(NamedTuple):
    directory: Path | None  # For C and C++, it is also searched for headers.
    standard: str | None  # A key of CPP_STANDARDS.
    is_rebuilt_often: bool = False


def build_programs(
    problem: LoadedProblem, *, is_suite: bool = False, is_watching: bool = False
) -> dict[str, LocalProgram]:
    """Returns the programs, keyed by `RunRequest.program`.

    With `is_suite`, the solution's runs are measured, and generators are built only on request.
    With `is_watching`, so is the solution's unchecked build, and its compile time matters most.
    """
    paths = problem.program_paths
    settings = _BuildSettings(paths.directory, problem.settings.standard)
    solution_settings = settings._replace(is_rebuilt_often=is_watching)
    builds: dict[str, Callable[[], Executable]] = {
        SOLUTION: partial(Executable, list(paths.command))
        if paths.command
        else partial(
            _build_source, paths.solution, solution_settings, has_checks=problem.has_checks
        )
    }
    for path in paths.helpers:
        build = _build_generator if path in paths.generators else _build_source
        builds[paths.get_program_name(path)] = partial(build, path, settings)
    if problem.package.spec and (assertions := build_assertion_source(problem.package)):
        builds[problem.package.spec.name] = partial(build_assertions, assertions)
    input_readers = set(
        map(paths.get_program_name, filter(None, (paths.reference, paths.validator)))
    )
    deferred_names = set(map(paths.get_program_name, paths.generators if is_suite else ()))
    names = [name for name in builds if name not in deferred_names]
    needs_unchecked = problem.has_checks and not is_watching and not paths.command
    has_prebuild = needs_unchecked and (is_suite or count_cores() > 1)
    prebuilds = [partial(_prebuild_unchecked, paths.solution, settings)] if has_prebuild else []
    executables = _build_in_parallel([*map(builds.__getitem__, names), *prebuilds])

    def build_missing(name: str) -> LocalProgram:
        if name in builds:
            return create_helper(builds[name](), reads_test_input=name in input_readers)
        assert paths.reference  # Any other name is that of the reference's checked build.
        executable = _build_source(paths.reference, settings, has_checks=True)
        return LocalProgram(executable, MAX_OUTPUT_BYTES, has_stack_traces=True)

    programs = _ProgramTable()
    programs.build_missing = build_missing
    programs[SOLUTION] = LocalProgram(
        executables[0],
        MAX_OUTPUT_BYTES,
        is_measured=is_suite,
        has_unchecked_timing=not is_watching,
        memory_limit=problem.memory_limit,
    )
    for name, executable in zip(names[1:], executables[1:], strict=False):
        programs[name] = create_helper(executable, reads_test_input=name in input_readers)
    return programs


def create_helper(executable: Executable, *, reads_test_input: bool = False) -> LocalProgram:
    return LocalProgram(
        executable, MAX_OUTPUT_BYTES, has_fixed_hash_seed=True, reads_test_input=reads_test_input
    )


def build_assertions(source: str) -> Executable:
    """`source` is the Python program for a spec's assertions."""
    path = cache_files({ASSERTIONS_FILE: source}) / ASSERTIONS_FILE
    return toolchains.build_source(path, has_checks=False)


def _prebuild_unchecked(source: Path, settings: _BuildSettings) -> Executable:
    """Caches the solution's unchecked build, which a measurement or a diagnosis needs."""
    with suppress(BuildError):
        return _build_source(source, settings)
    return Executable([])


def _build_in_parallel(builds: Iterable[Callable[[], Executable]]) -> list[Executable]:
    """Raises the error of the earliest of `builds` that fails, and cancels the unfinished ones."""
    executor = ThreadPoolExecutor(count_cores())
    try:
        return list(executor.map(lambda build: build(), builds))
    finally:
        cancel_event.set()
        executor.shutdown(cancel_futures=True)
        # A second Ctrl+C skips this line, so that the remaining builds still stop.
        cancel_event.clear()


def _build_source(
    source: Path, settings: _BuildSettings, *, has_checks: bool = False
) -> Executable:
    toolchain = toolchains.get_toolchain(source)
    if toolchain.language not in BUILDERS_BY_LANGUAGE:
        return toolchains.build_source(source, has_checks=has_checks)
    headers = find_headers(source, settings.directory)
    builder = _configure_builder(toolchain.language, settings, _read_headers(headers))
    build = builder.build_checked if has_checks else builder.build_unchecked
    try:
        return build(toolchain.find_tool(), source)
    except BuildError as error:
        if TESTLIB in headers and not headers[TESTLIB] and TESTLIB in error.log:
            raise InputError(Message("cli.stress.no_testlib", path=source)) from None
        raise


def _build_generator(source: Path, settings: _BuildSettings) -> Executable:
    """Builds a hooked copy of `source`, whose random choices can be recorded and replayed.

    If the copy does not compile, `source` itself is built, so an error never shows the hook.
    """
    toolchain = toolchains.get_toolchain(source)
    text, headers = read_source(source), _read_headers(find_headers(source, settings.directory))
    variants = hooks.list_source_variants(
        _get_relative_name(source), text, toolchain.language, headers
    )
    if len(variants) == 1:
        return _build_source(source, settings)
    hooked_text, hooked_headers = variants[0]

    if toolchain.language == "python":
        hooked_source = cache_files({"hooked generator": hooked_text}) / "hooked generator"
        return python.build_executable(toolchain.find_tool(), hooked_source, source)
    changed_headers = {
        name: header
        for name, header in hooked_headers.items()
        if header != headers[name] and Path(name).name == name
    }
    builder = _configure_builder(toolchain.language, settings, hooked_headers)
    builder = builder._replace(
        include_directories=(source.parent, *builder.include_directories), original_source=source
    )
    with suppress(BuildError):
        hooked_source = cache_files({**changed_headers, source.name: hooked_text}) / source.name
        return builder.build_unchecked(toolchain.find_tool(), hooked_source)
    return _build_source(source, settings)


def _get_relative_name(source: Path) -> str:
    """Returns a hooked generator's `__file__`. An absolute path would reach the user's files."""
    with suppress(ValueError):  # On Windows, no relative path leads to another drive.
        return os.path.relpath(source)
    return source.name


def _read_headers(headers: dict[str, Path | None]) -> dict[str, str]:
    return {name: read_source(path) for name, path in headers.items() if path}


def _configure_builder(
    language: str, settings: _BuildSettings, headers: Mapping[str, str]
) -> NativeBuilder:
    testlib = next((text for name, text in headers.items() if Path(name).name == TESTLIB), None)
    builder = BUILDERS_BY_LANGUAGE[language]
    if language == "cpp" and settings.standard:
        builder = builder._replace(standard=CPP_STANDARDS[settings.standard])
    return builder._replace(
        include_directories=(settings.directory,) if settings.directory else (),
        library_directory=find_library_directory(settings.directory),
        testlib_text=testlib,
        is_rebuilt_often=settings.is_rebuilt_often,
    )
