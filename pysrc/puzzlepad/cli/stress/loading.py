"""Loads a problem from a directory and the options. An option replaces the directory's own file."""

import os
import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from puzzlepad.cli.answer_files import pair_option_test
from puzzlepad.cli.defaults import DEFAULT_TIME_LIMIT
from puzzlepad.cli.stress import documents, metadata
from puzzlepad.cli.stress.fixed_tests import get_size, load_option_tests, read_test
from puzzlepad.cli.stress.headers import read_source
from puzzlepad.cli.stress.options import StressOptions
from puzzlepad.cli.stress.problem_files import ProblemFiles, find_problem_files
from puzzlepad.cli.stress.program_paths import ProgramPaths
from puzzlepad.cli.stress.solution_command import SolutionFiles, find_solution_files
from puzzlepad.core.errors import InputError
from puzzlepad.core.messages import Message
from puzzlepad.execution import toolchains
from puzzlepad.execution.file_io import FileReadError, read_bytes
from puzzlepad.stress.package import layout, loader, roles
from puzzlepad.stress.package.layout import PackageLayout, TestPaths
from puzzlepad.stress.package.model import ComparisonOptions, Generator, ProblemPackage
from puzzlepad.stress.package.settings import ProblemSettings

_SUFFIX = "|".join(map(re.escape, toolchains.SUFFIXES))
_GENERATOR_OPTION = re.compile(rf"""\s*(["']?)(.*?(?:{_SUFFIX}))\1\s+(.*)""", re.DOTALL | re.I)


class LoadedProblem(NamedTuple):
    program_paths: ProgramPaths
    package: ProblemPackage
    time_limit: float
    test_paths: list[Path]
    answer_paths: list[Path]
    notes: list[Message]  # The files that were skipped, and the assumptions that were made.
    settings: ProblemSettings  # The options, merged with the files in `settings_paths`.
    settings_paths: list[Path]  # These include the statement.
    statement: documents.StatementFile | None
    spec_path: Path  # The spec's file, or the path at which to save an inferred one.
    needs_inference: bool  # Whether a stress test would infer a spec to generate from.

    @property
    def memory_limit(self) -> float | None:
        return self.settings.memory_limit

    @property
    def has_checks(self) -> bool:
        return self.settings.has_checks


def load_problem(options: StressOptions, *, is_suite: bool = False) -> LoadedProblem:
    """Raises InputError for an invalid option or an exceeded limit, before any test is read.

    With `is_suite`, the solution's directory is used even if the options give inputs.
    """
    solution = _find_solution(options)
    notes: list[Message] = []
    files = find_problem_files(options, solution.source, notes, is_suite=is_suite)
    declared = metadata.merge_settings(options, files.settings_by_path, [])
    root = files.directory or Path()
    generators = list(dict.fromkeys(map(_parse_generator, options.generators)))
    option_paths = _get_option_paths(options, solution, files, [path for path, _ in generators])
    option_tests = [pair_option_test(name, solution.command_files) for name in options.input_files]
    missing_files = _list_missing_files(declared, files)
    directory_layout = _resolve_layout(
        files, solution, option_paths, option_tests, declared.solution, missing_files
    )
    statement = documents.load_statement(root, directory_layout.statement, notes)
    if statement:
        has_checker = bool(option_paths.checker or directory_layout.checker)
        files.settings_by_path[statement.path] = statement.get_settings(has_checker=has_checker)
    settings = metadata.merge_settings(options, files.settings_by_path, notes)
    paths = _merge_paths(option_paths, directory_layout, missing_files, notes)
    generators = generators or [
        (root / name, settings.generator_arguments.get(name, ""))
        for name in directory_layout.generators
    ]

    test_files = [[Path(path) for path in test if path] for test in option_tests]
    test_files += ([root / path for path in test if path] for test in directory_layout.tests)
    sizes = (map(get_size, files) for files in test_files)
    layout.check_limits(len(generators), sizes, layout.MAX_TOTAL_TEST_BYTES)

    comparison = ComparisonOptions(settings.tolerance, settings.ignore_case)
    package = _load_package(paths, solution.source, directory_layout, missing_files, comparison)
    first_tests = load_option_tests(option_tests, package.sources[package.solution], notes)
    cph_tests = files.cph_problem.tests if files.cph_problem else []
    tests = (*first_tests, *cph_tests, *package.tests)
    tests = documents.add_samples(tests, statement) if statement else tests
    spec_path = documents.get_spec_path(files, directory_layout, paths.solution)
    # Only the options can give one generator several argument templates, or put a test first.
    package = package._replace(
        generators=tuple(
            Generator(paths.get_program_name(path), template) for path, template in generators
        ),
        tests=tests,
        spec=documents.load_spec(spec_path) if directory_layout.spec else None,
        has_several_answers=bool(statement and statement.content.has_several_answers),
    )
    notes += loader.describe_skipped(package.skipped)
    if package.checker and any(comparison):
        notes.append(Message("cli.stress.comparison_ignored"))
    if not settings.name:
        is_named = files.directory and not files.is_inferred
        settings = settings._replace(name=root.resolve().name if is_named else paths.solution.stem)
    return LoadedProblem(
        paths,
        package,
        settings.time_limit or _get_default_time_limit(files, notes),
        [files[0] for files in test_files],
        [path for files in test_files for path in files[1:]],
        notes,
        settings,
        list(files.settings_by_path),
        statement,
        spec_path,
        bool(statement or directory_layout.tests or cph_tests) and _lacks_inputs(package),
    )


def _lacks_inputs(package: ProblemPackage) -> bool:
    """Whether nothing generates inputs, although they could be judged or there are no tests."""
    return not (package.generators or package.spec) and (
        package.has_oracle or not package.has_inputs
    )


def _find_solution(options: StressOptions) -> SolutionFiles:
    if options.solution is None:
        return find_solution_files(options.command)
    _validate_program(source := Path(options.solution))
    return SolutionFiles(source, source)


def _list_missing_files(settings: ProblemSettings, files: ProblemFiles) -> dict[str, Message]:
    """Maps each file that the page could not load, and that is still absent, to the cause."""
    present_paths = set(files.paths)
    return {
        path: Message("package.skipped.not_downloaded")
        for path in settings.unreadable_files
        if path not in present_paths and not Path(path).anchor
    }


def _load_package(
    paths: ProgramPaths,
    solution_source: Path | None,
    directory_layout: PackageLayout,
    missing_files: Mapping[str, Message],
    comparison: ComparisonOptions,
) -> ProblemPackage:
    """Loads the programs in `paths`, under their names, and the tests in `directory_layout`."""
    sources: dict[str, Path | None] = {paths.get_program_name(path): path for path in paths.helpers}
    sources[paths.get_program_name(paths.solution)] = solution_source
    root = paths.directory or Path()

    def get_name(path: Path | None) -> str | None:
        return paths.get_program_name(path) if path else None

    def read_text(name: str) -> str:
        if name in sources:
            return read_source(source) if (source := sources[name]) else ""
        if name in missing_files:
            raise InputError(missing_files[name])
        return read_test(root / name)

    package_layout = directory_layout._replace(
        solution=get_name(paths.solution),
        generators=tuple(map(paths.get_program_name, paths.generators)),
        reference=get_name(paths.reference),
        validator=get_name(paths.validator),
        checker=get_name(paths.checker),
        spec=None,
    )
    return loader.load_package(package_layout, read_text, comparison=comparison)


def _parse_generator(option: str) -> tuple[Path, str]:
    """Splits `--gen` into a path, which may have spaces, and a template for the arguments."""
    is_file = os.path.isfile(option)  # noqa: PTH113 (Path.is_file raises for a long name)
    match = None if is_file else _GENERATOR_OPTION.fullmatch(option)
    return (Path(match[2]), match[3].strip()) if match else (Path(option), "")


def _get_option_paths(
    options: StressOptions, solution: SolutionFiles, files: ProblemFiles, generators: list[Path]
) -> ProgramPaths:
    """Returns the programs that `options` or CPH name. Raises InputError if one cannot be built."""
    others = (options.reference, options.validator, options.checker)
    reference, validator, checker = (None if path is None else Path(path) for path in others)
    if files.cph_problem and files.cph_file and not checker:
        checker = metadata.find_cph_checker(files.cph_problem, files.cph_file)
    paths = ProgramPaths(
        solution.path,
        files.directory,
        list(dict.fromkeys(generators)),
        reference,
        validator,
        checker,
        options.command,
        solution.command_files,
        has_solution_source=solution.path == solution.source,
    )
    if options.command and solution.source:
        toolchains.validate_source_file(solution.source)
    for path in paths.helpers:
        _validate_program(path)
    return paths


def _validate_program(path: Path) -> None:
    toolchains.validate_source_file(path)
    if path.suffix.lower() not in toolchains.SUFFIXES:
        raise InputError(Message("cli.stress.unknown_suffix", path=path, known=toolchains.SUFFIXES))


def _resolve_layout(
    files: ProblemFiles,
    solution: SolutionFiles,
    option_paths: ProgramPaths,
    option_tests: Sequence[TestPaths],
    declared_solution: str,
    missing_files: Iterable[str],
) -> PackageLayout:
    """Assigns roles to the directory's files, except those that already have a role."""
    if not (directory := files.directory):
        return PackageLayout(skipped=tuple(files.skipped))

    def get_relative_path(path: Path) -> str:
        absolute = path.parent.resolve() / path.name
        with suppress(ValueError):
            return absolute.relative_to(directory.resolve()).as_posix()
        return absolute.as_posix()

    sizes = dict.fromkeys([*files.paths, *missing_files], 0)
    test_files = [Path(name) for test in option_tests for name in test if name]
    for path in (*option_paths.helpers, *solution.command_files, *test_files):
        sizes.pop(get_relative_path(path), None)
    sizes.pop(declared_solution, None)
    if roles.SETTINGS_FILE in sizes:  # The page treats a blank program as absent.
        for name in [name for name in sizes if roles.is_program(name)]:
            if _is_blank(directory / name):
                del sizes[name]
    solution_path = get_relative_path(solution.source or solution.path)
    if not solution.source:
        # The stem of a.out names no problem, and a system's program has no relevant directory.
        parent = "" if Path(solution_path).anchor else solution_path.rpartition("/")[0]
        solution_path = f"{parent}/?".removeprefix("/")
    resolved = layout.resolve_layout(sizes, solution=solution_path, can_build=_can_build)
    # The solution's own directory may hold anything, so only files with a role are reported.
    skipped = [file for file in resolved.skipped if not (files.is_inferred and file.is_unrelated)]
    return resolved._replace(skipped=(*skipped, *files.skipped))


def _is_blank(path: Path) -> bool:
    with suppress(FileReadError):
        return not read_bytes(str(path), toolchains.MAX_SOURCE_BYTES).strip()
    return False


def _can_build(path: str) -> bool:
    """Whether `path` is in a supported language and, if it is a reference, has a compiler.

    Another reference can replace it. In any other role, a missing compiler fails the build.
    """
    try:
        toolchain = toolchains.get_toolchain(Path(path.lower()))
        if roles.get_role(path) == "reference":
            toolchain.find_tool()
    except InputError:
        return False
    return True


def _merge_paths(
    option_paths: ProgramPaths,
    directory_layout: PackageLayout,
    missing_files: Mapping[str, Message],
    notes: list[Message],
) -> ProgramPaths:
    """Fills the roles that `option_paths` lacks from `directory_layout`. Appends to `notes`."""
    root = option_paths.directory or Path()

    def join_root(path: str | None) -> Path | None:
        return root / path if path else None

    paths = option_paths._replace(
        generators=option_paths.generators or [root / each for each in directory_layout.generators],
        reference=option_paths.reference or join_root(directory_layout.reference),
        validator=option_paths.validator or join_root(directory_layout.validator),
        checker=option_paths.checker or join_root(directory_layout.checker),
    )
    skipped_paths = [file.path for file in directory_layout.skipped]
    for name in () if paths.checker else skipped_paths:
        # Falling back to token comparison would reject correct outputs.
        if roles.get_role(name) == "checker" and not _can_build(name):
            raise InputError(Message("cli.stress.unusable_checker", path=root / name))
    for name, cause in missing_files.items():
        if root / name in paths.helpers:
            raise InputError(Message("package.invalid_file", path=root / name, cause=cause))
    if not paths.reference and paths.directory:
        is_solution_reference = roles.get_role(paths.solution.name) == "reference"
        if is_solution_reference:
            notes.append(Message("cli.stress.only_reference"))
        # If the problem has a reference, its checker expects an answer file.
        has_skipped_reference = "reference" in map(roles.get_role, skipped_paths)
        can_replace = paths.has_solution_source and _can_build(paths.solution.name)
        if paths.checker and can_replace and (is_solution_reference or has_skipped_reference):
            notes.append(Message("cli.stress.solution_as_reference"))
            paths = paths._replace(reference=paths.solution)
    for path in paths.helpers:
        toolchains.validate_source_file(path)
    return paths


def _get_default_time_limit(files: ProblemFiles, notes: list[Message]) -> float:
    """Returns DEFAULT_TIME_LIMIT, unless a testcase.ac metadata.yaml among `files` raises it."""
    if files.directory and "metadata.yaml" in files.paths:
        seconds = metadata.read_yaml_time_limit(files.directory / "metadata.yaml")
        if seconds > DEFAULT_TIME_LIMIT:
            notes.append(Message("cli.stress.time_limit", seconds=seconds))
            return seconds
    return DEFAULT_TIME_LIMIT
