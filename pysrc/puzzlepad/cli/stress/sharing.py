"""Encodes a problem in a link to the stress page, which infers each file's role from its name."""

import re
from collections.abc import Iterator
from pathlib import Path

from puzzlepad.cli.defaults import DEFAULT_TIME_LIMIT
from puzzlepad.cli.stress.headers import find_headers, find_library_directory, read_source
from puzzlepad.cli.stress.loading import LoadedProblem
from puzzlepad.cli.stress.program_paths import ProgramPaths
from puzzlepad.core import links
from puzzlepad.core.errors import InputError
from puzzlepad.core.messages import Message
from puzzlepad.execution.manifest import make_absolute
from puzzlepad.languages import BROWSER_LANGUAGES, get_language
from puzzlepad.stress.package.model import ProblemPackage
from puzzlepad.stress.package.roles import Role, get_role, has_ambiguous_role
from puzzlepad.stress.package.settings import encode_settings
from puzzlepad.stress.spec_loading import load_spec


def create_link(
    page_url: str, problem: LoadedProblem, input_text: str
) -> tuple[str | None, list[Message]]:
    """Returns the link and its notes. The link is None if it is too large even without tests."""
    package = problem.package
    programs, arguments, omitted_paths = _collect_programs(problem.program_paths, package)
    if package.spec:
        programs[package.spec.name] = package.spec.text
    notes = [Message("cli.stress.link_has_code")]
    if omitted_paths:
        notes.append(Message("cli.stress.link_omits_files", paths=omitted_paths))
    settings = problem.settings._replace(
        url="",
        time_limit=None if problem.time_limit == DEFAULT_TIME_LIMIT else problem.time_limit,
        solution="",
        generator_arguments=arguments,
        unreadable_files={},
    )
    fields = {**encode_settings(settings), "input": input_text}
    if package.has_several_answers:
        fields["hasSeveralAnswers"] = True
    for optional_files, omission_notes in _list_optional_files(problem):
        try:
            url = links.encode_link(page_url, {**fields, "files": programs | optional_files})
        except InputError as error:
            error_message = error.message
        else:
            return url, [*notes, *omission_notes, *links.list_link_warnings(url)]
    return None, [error_message]


def _list_optional_files(problem: LoadedProblem) -> Iterator[tuple[dict[str, str], list[Message]]]:
    """Yields ever fewer of the statement and the tests, each time with notes on what is omitted."""
    tests, omissions = _collect_tests(problem.package), []
    if statement := problem.statement:
        yield {statement.path.name: statement.text, **tests}, []
        omissions.append(Message("spec_cli.link_omits_statement"))
    yield tests, omissions
    yield {}, [*omissions, Message("cli.stress.link_omits_tests")]


def _collect_programs(
    paths: ProgramPaths, package: ProblemPackage
) -> tuple[dict[str, str], dict[str, str], list[Path]]:
    """Returns the files that the page can run, the generators' arguments, and the omitted paths."""
    generators = {paths.get_program_name(path): path for path in paths.generators}
    programs: list[tuple[Role, str, Path | None, str]] = [
        ("solution", "sol", paths.solution, ""),
        *(("generator", "gen", generators[name], each) for name, each in package.generators),
        ("reference", "ref", paths.reference, ""),
        ("validator", "validator", paths.validator, ""),
        ("checker", "checker", paths.checker, ""),
    ]
    files: dict[str, str] = {}
    arguments: dict[str, str] = {}
    omitted_paths: list[Path] = []
    for role, prefix, path, template in programs:
        if path is None:
            continue
        if not (language := BROWSER_LANGUAGES.get(get_language(path.name) or "")):
            omitted_paths.append(path)
            continue
        has_role_name = get_role(path.name) == role and not has_ambiguous_role(path.name)
        stem = path.stem if has_role_name else f"{prefix}_{path.stem}"
        name = _make_unique_name(prefix if role == "solution" else stem, language.suffix, files)
        files[name] = read_source(path)
        if template:
            arguments[name] = template
        for header_name, header in find_headers(path, paths.directory).items():
            if not header:
                continue
            header_path = _get_library_path(header, paths.directory) or header_name
            if get_role(header_path) == "header":
                files[header_path] = read_source(header)
            else:
                omitted_paths.append(header)
    return files, arguments, list(dict.fromkeys(omitted_paths))


def _get_library_path(header: Path, directory: Path | None) -> str | None:
    """Returns the path of `header` within `directory`, if it is in the library directory."""
    library, path = find_library_directory(directory), make_absolute(header)
    if library and path.is_relative_to(make_absolute(library)):
        return path.relative_to(make_absolute(library).parent).as_posix()
    return None


def _collect_tests(package: ProblemPackage) -> dict[str, str]:
    files: dict[str, str] = {}
    # The page would take a saved DIFFERS input for a valid test.
    has_doubts = package.generates_from_spec and bool((spec := load_spec(package)) and spec.doubts)
    for test in (test for test in package.tests if not (test.is_generated and has_doubts)):
        stem = re.sub(r"\W+", "_", str(Path(test.name).with_suffix(""))).strip("_") or "test"
        name = _make_unique_name(stem, ".in", files)
        files[name] = test.text
        if test.answer is not None:
            files[f"{name.removesuffix('.in')}.out"] = test.answer
    return files


def _make_unique_name(stem: str, suffix: str, files: dict[str, str]) -> str:
    while stem + suffix in files:
        stem += "_"
    return stem + suffix
