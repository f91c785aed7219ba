"""Finds the local headers that a C or C++ program includes, and testlib.h."""

import os
from collections.abc import Iterator
from contextlib import suppress
from importlib.util import decode_source
from pathlib import Path

from puzzlepad.execution import toolchains
from puzzlepad.execution.child_processes import create_temporary_directory
from puzzlepad.execution.toolchains.native import BUILDERS_BY_LANGUAGE, TESTLIB
from puzzlepad.execution.toolchains.tools import read_prerequisites, run_tool
from puzzlepad.languages import get_language
from puzzlepad.languages.includes import find_included_names, list_local_includes
from puzzlepad.stress.package.roles import LIBRARY_DIRECTORY


def read_source(path: Path) -> str:
    """Decodes invalid UTF-8 with surrogateescape, so that the text can be written back exactly."""
    data = path.read_bytes()
    if path.suffix.lower() == ".py":  # A Python file may declare its encoding.
        with suppress(SyntaxError, ValueError):
            return decode_source(data)
    return data.decode("utf-8-sig", errors="surrogateescape")


def find_headers(source: Path, directory: Path | None) -> dict[str, Path | None]:
    """Maps each name that `source` includes, transitively, to its path, or to None if missing."""
    headers: dict[str, Path | None] = {}
    queue = [source] if get_language(source.name) in BUILDERS_BY_LANGUAGE else []
    for file in queue:
        for name, candidates in list_header_candidates(file, read_source(file), directory).items():
            if name not in headers:
                roots = [file.parent, *filter(None, [directory])]
                testlib_paths = _list_testlib_paths(source, roots) if name == TESTLIB else None
                paths = testlib_paths or candidates
                headers[name] = next(filter(Path.is_file, paths), None)
                queue += filter(None, [headers[name]])
    return headers


def find_library_directory(directory: Path | None) -> Path | None:
    """Returns the subdirectory of `directory` that `#include <...>` searches, if it exists."""
    library = directory and directory / LIBRARY_DIRECTORY
    return library if library and library.is_dir() else None


def list_header_candidates(file: Path, code: str, directory: Path | None) -> dict[str, list[Path]]:
    """Maps each local header that `code`, the text of `file`, includes to its possible paths."""
    library = find_library_directory(directory)
    names = find_included_names(code) if library else ()
    library_names = [name for name in names if library and os.path.isfile(library / name)]  # noqa: PTH113
    roots = [file.parent, *filter(None, [directory, library])]
    return {
        name: [root / name for root in roots]
        for name in list_local_includes(code, [TESTLIB, *library_names])
    }


def _list_testlib_paths(source: Path, roots: list[Path]) -> Iterator[Path]:
    """Yields candidate paths in `roots`, in their ancestors, and on the compiler's include path."""
    yield from (root / TESTLIB for root in roots)
    for root in map(Path.resolve, roots):
        for ancestor in (root, *root.parents):
            yield from (ancestor / TESTLIB, ancestor / "third_party" / "testlib" / TESTLIB)
    tool = toolchains.get_toolchain(source).find_tool()
    with create_temporary_directory("puzzlepad-") as temporary_directory:
        dependency_file = temporary_directory / "rules"
        options = ["-xc++", "-M", "-MF", str(dependency_file), "-include", TESTLIB, os.devnull]
        if run_tool([*tool.command, *tool.flags, *options])[0] == 0:
            yield from (
                path for path in read_prerequisites(dependency_file) if path.name == TESTLIB
            )
