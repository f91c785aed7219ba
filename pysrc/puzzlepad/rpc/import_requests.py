"""Decides which files of a dropped directory or zip the page reads, from their paths and sizes."""

import posixpath
import re
from collections.abc import Mapping
from typing import NoReturn

from puzzlepad.core.errors import InputError
from puzzlepad.core.messages import Message
from puzzlepad.languages import get_browser_language
from puzzlepad.rpc.serialization import Json
from puzzlepad.stress.package.layout import (
    PackageLayout,
    SkippedFile,
    check_limits,
    is_hidden,
    resolve_layout,
)
from puzzlepad.stress.package.loader import describe_skipped
from puzzlepad.stress.package.roles import (
    LIBRARY_DIRECTORY,
    SETTINGS_FILE,
    Role,
    get_role,
    is_program,
)

MAX_SOURCE_BYTES = 2**20  # For one program or header.
MAX_HEADER_COUNT = 1_000
MAX_TOTAL_SOURCE_BYTES = 16 * 2**20
# Each job copies the tests into Python, with a peak memory use of about 15 times their size.
MAX_PAGE_TEST_BYTES = 64 * 2**20

# The same as HEADER_SUFFIXES in site/platform/setup/header-import.ts, which reads the files.
LIBRARY_HEADER_SUFFIXES = (".h", ".hh", ".hpp", ".hxx", ".inc", ".inl", ".ipp", ".tcc")
# The only top-level program in the AtCoder Library's zip and repository.
_ATCODER_LIBRARY_TOOL = "expander.py"
# A path that is absolute, or has a backslash, a control character or a component such as `..`.
UNSAFE_PATH = re.compile(r"(?:^|/)\.{0,2}(?:/|$)|^[A-Za-z]:/|[\\\x00-\x1f]")


def plan_import(sizes: Mapping[str, int], solution: str | None = None) -> Json:
    """`sizes` is keyed by the dropped paths. The result's paths, like `solution`, omit `prefix`.

    If there are several `solutionCandidates`, the page asks the user and repeats the request.
    `libraryPaths` maps each dropped path that belongs in the user's header library to its path
    there. Raises InputError if the files exceed a limit.
    """
    unsafe_paths = set(filter(UNSAFE_PATH.search, sizes))
    paths = [
        path
        for path in sizes
        if path not in unsafe_paths and not any(map(is_hidden, path.split("/")))
    ]
    library_paths, paths = _split_header_library(paths)
    _check_library_size([sizes[path] for path in library_paths])
    prefix = _find_top_directory(paths)
    sizes = {path.removeprefix(prefix): sizes[path] for path in paths}
    if solution not in sizes or not is_program(solution):
        solution = None
    layout = resolve_page_layout(sizes, solution)
    if not layout.solution_candidates:
        check_page_limits(layout, sizes)
    selected = [*list_layout_paths(layout), *find_unbuildable_helpers(layout).values()]
    selected_set = set(selected)
    skipped = [
        *(
            SkippedFile(path, Message("package.skipped.unsafe_path"))
            for path in sorted(unsafe_paths)
        ),
        *(file for file in layout.skipped if file.path not in selected_set),
    ]
    return {
        "prefix": prefix,
        "solution": layout.solution,
        "solutionCandidates": layout.solution_candidates,
        "settingsPath": SETTINGS_FILE if SETTINGS_FILE in sizes else None,
        "paths": list(dict.fromkeys(selected)),
        "libraryPaths": library_paths,
        "notes": describe_skipped(skipped),
    }


def resolve_page_layout(sizes: Mapping[str, int], solution: str | None) -> PackageLayout:
    return resolve_layout(
        sizes, solution=solution, can_build=lambda path: bool(get_browser_language(path))
    )


def check_page_limits(layout: PackageLayout, sizes: Mapping[str, int]) -> None:
    test_sizes = ([sizes[path] for path in test if path] for test in layout.tests)
    check_limits(len(layout.generators), test_sizes, MAX_PAGE_TEST_BYTES)
    source_sizes = (sizes.get(path, 0) for path in list_layout_paths(layout._replace(tests=())))
    total_bytes = sum(size for size in source_sizes if size <= MAX_SOURCE_BYTES)
    if len(layout.headers) > MAX_HEADER_COUNT or total_bytes > MAX_TOTAL_SOURCE_BYTES:
        _raise_source_limit(len(layout.headers), total_bytes)


def list_layout_paths(layout: PackageLayout) -> list[str]:
    """Returns the path of every file that has a role in `layout`."""
    helpers = (*layout.generators, layout.reference, layout.validator, layout.checker)
    tests = (path for test in layout.tests for path in test)
    paths = (layout.solution, *helpers, layout.spec, layout.statement, *layout.headers, *tests)
    return list(filter(None, paths))


def find_unbuildable_helpers(layout: PackageLayout) -> dict[Role, str]:
    """Maps each role whose only programs the page cannot build to the first such program."""
    paths_by_role: dict[Role | None, object] = {
        "generator": layout.generators,
        "reference": layout.reference,
        "validator": layout.validator,
        "checker": layout.checker,
    }
    return {
        role: file.path
        for file in reversed(layout.skipped)
        if file.is_unbuildable and (role := get_role(file.path)) and not paths_by_role[role]
    }


def _split_header_library(paths: list[str]) -> tuple[dict[str, str], list[str]]:
    """Returns the paths that form a header library, as in `libraryPaths`, and the problem's paths.

    Headers with no program or test are a library. Beside a problem's files, so is a directory laid
    out like the AtCoder Library, in which `dsu` forwards to `dsu.hpp`.
    """
    headers = {path for path in paths if path.lower().endswith(LIBRARY_HEADER_SUFFIXES)}
    if not headers:
        return {}, paths
    suffixless = {path for path in paths if "." not in posixpath.basename(path)}
    is_problem = any(
        is_program(path)
        or get_role(path) in ("test", "answer", "spec", "statement")
        or posixpath.basename(path) == SETTINGS_FILE
        for path in paths
    )
    if not is_problem:
        return {path: path for path in paths if path in headers or path in suffixless}, []
    prefix = _find_top_directory(paths)
    directories = {posixpath.dirname(path) for path in suffixless if f"{path}.hpp" in headers}
    # A shared problem's include/ has its sender's headers, which must not replace the user's.
    directories = {
        directory
        for directory in directories - {prefix.rstrip("/")}
        if not directory.startswith(f"{prefix}{LIBRARY_DIRECTORY}/")
    }
    library_paths = {
        path: "/".join(path.split("/")[-2:])
        for path in paths
        if posixpath.dirname(path) in directories and (path in headers or path in suffixless)
    }
    others = [path for path in paths if path not in library_paths]
    top_programs = [p for p in others if is_program(p) and "/" not in p.removeprefix(prefix)]
    is_distribution = library_paths and top_programs == [prefix + _ATCODER_LIBRARY_TOOL]
    return library_paths, [] if is_distribution else others


def _check_library_size(sizes: list[int]) -> None:
    """Raises InputError before a zip is unpacked. The library applies its other limits itself."""
    if sum(sizes) > MAX_TOTAL_SOURCE_BYTES:
        _raise_source_limit(len(sizes), sum(sizes))


def _raise_source_limit(header_count: int, total_bytes: int) -> NoReturn:
    actual = {"n": header_count, "size": total_bytes >> 20}
    limits = {"limit": MAX_HEADER_COUNT, "megabytes": MAX_TOTAL_SOURCE_BYTES >> 20}
    raise InputError(Message("package.too_many_sources", **actual, **limits))


def _find_top_directory(paths: list[str]) -> str:
    """Returns the directory common to `paths`, or "" if a role depends on it, as in tests/01."""
    prefix = paths[0].partition("/")[0] + "/" if paths else ""
    is_removable = all(
        path.startswith(prefix) and (get_role(path.removeprefix(prefix)) or not get_role(path))
        for path in paths
    )
    return prefix if is_removable else ""
