"""Finds the files on which a problem's verdicts depend, without running a compiler."""

import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from puzzlepad.cli.stress.headers import list_header_candidates
from puzzlepad.cli.stress.loading import LoadedProblem
from puzzlepad.execution.file_io import STDIN
from puzzlepad.execution.toolchains import MAX_SOURCE_BYTES
from puzzlepad.execution.toolchains.native import BUILDERS_BY_LANGUAGE, TESTLIB
from puzzlepad.languages import get_language

_IMPORT = re.compile(r"(?m)^[ \t]*(?:from[ \t]+([\w.]+)[ \t]+)?import[ \t(]+([\w., \t]+)")


def list_watched_paths(problem: LoadedProblem) -> list[Path]:
    """Returns the programs with their dependencies, the tests, the settings and the spec."""
    paths = problem.program_paths
    sources = [
        *(paths.programs if paths.has_solution_source else paths.helpers),
        *paths.command_files,
    ]
    dependencies = [path for each in sources for path in list_dependencies(each, paths.directory)]
    tests = [path for path in (*problem.test_paths, *problem.answer_paths) if str(path) != STDIN]
    documents = [*problem.settings_paths, *([problem.spec_path] if problem.package.spec else [])]
    return list(dict.fromkeys([*sources, *dependencies, *tests, *documents]))


def list_dependencies(source: Path, directory: Path | None) -> list[Path]:
    """Returns the existing files that `source` needs, transitively. testlib.h is omitted.

    Headers are also searched for in `directory`.
    """
    language = get_language(source.name)
    if language != "python" and language not in BUILDERS_BY_LANGUAGE:
        return []
    files = [source]
    for file in files:
        with suppress(OSError, ValueError, RuntimeError), file.open("rb") as stream:
            code = stream.read(MAX_SOURCE_BYTES).decode("utf-8-sig", errors="replace")
            if language == "python":
                candidates = list(_list_module_paths(code, source.resolve().parent))
            else:
                headers = list_header_candidates(file, code, directory).values()
                candidates = [path for paths in headers for path in paths if path.name != TESTLIB]
            paths = dict.fromkeys(path.resolve() for path in candidates if path.is_file())
            files += [path for path in paths if path not in files]
    return files[1:]


def _list_module_paths(code: str, root: Path) -> Iterator[Path]:
    """Yields each path under `root` that an import statement in `code` could refer to."""
    for package, names in _IMPORT.findall(code):
        for name in names.split(","):
            path = root
            for part in filter(None, f"{package}.{name.strip().partition(' ')[0]}".split(".")):
                path /= part
                yield from (path.with_name(f"{part}.py"), path / "__init__.py")
