"""Packs the backend worker's Python. Runs inside Pyodide, called by pack.mjs.

The *start-up bundle* has what the calls of PUZZLE_HANDLERS need. The *lazy bundles* have the rest
of our package, and the standard modules that only they import. None is a zip by itself: appended in
order to the start-up bundle, they make one zip, so the package needs no second search path.

The zips are stored and then gzipped. That is smaller than deflating each file, and the browser
inflates it faster than Python would.
"""

import gzip
import io
import re
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import PurePosixPath
from zipfile import ZIP_STORED, ZipFile

from sitegen.packing import archives
from sitegen.packing.archives import LIBRARY, FileContents
from sitegen.packing.shims import SHIMS

EXCLUDED_PREFIXES = (
    "puzzlepad/cli/",
    "puzzlepad/execution/",
    "puzzlepad/pyodide_runner/",
    "puzzlepad/__main__",
    "puzzlepad/core/links",
    "puzzlepad/puzzles/svg",
    *(
        f"puzzlepad/stress/package/{name}."
        for name in ("companion", "cph", "json_fields", "settings")
    ),
    "puzzlepad/stress/starters/",
)
# Files of a puzzle that the build inlines in its page, so the bundles omit them.
INLINED_PATH_PARTS = ("/starter.", "/levels/", "/illustrate.")
# The start-up bundle has these files, the modules that they import, and the message catalogs that
# those modules use: the worker's entry point, and each puzzle's directory.
STARTUP_PATHS = re.compile(r"puzzlepad/(rpc/dispatcher\.py|puzzles/\w+/.+)")
# The lazy bundles in order. A file is in the last one whose pattern matches the start of its path,
# and a call may import only from its bundle and earlier ones. site/backend/rpc.ts has the same
# order. A puzzle's job needs `stress` to mark a difference, so most of that package is in "lazy".
LAZY_BUNDLE_PATHS = {
    "lazy": re.compile(r"puzzlepad/"),
    "stress": re.compile(r"puzzlepad/(spec|stress/(spec_testing|visualization))/"),
    "inference": re.compile(
        r"puzzlepad/(rpc/inference_requests|spec/statement/|spec/inference/(?!samples/|__init__))"
    ),
}
# The standard library imports these only inside functions that our code may call.
FUNCTION_LEVEL_IMPORTS = {"copy", "heapq", "inspect"}


def list_bundle_imports() -> list[list[str]]:
    """Lists the standard modules that each bundle imports, the start-up bundle first."""
    startup, *lazy = (
        archives.list_standard_imports(archives.select_modules(files))
        for files in (_select_startup_files(), *_split_lazy_files().values())
    )
    return list(map(sorted, (startup | FUNCTION_LEVEL_IMPORTS, *lazy)))


def pack_probe_library() -> bytes:
    return archives.make_zip(archives.read_standard_library() | SHIMS, ZIP_STORED)


def pack_files(loaded_paths: Sequence[str]) -> FileContents:
    """Returns the start-up library and every bundle, by file name.

    Each text of `loaded_paths` lists, one per line, the standard modules that are loaded after
    importing the next list of `list_bundle_imports`.
    """
    startup_library, *lazy_libraries = _split_library(loaded_paths)
    combined_zip = archives.make_zip(_compile_package(_select_startup_files()), ZIP_STORED)
    zips = {"startup.gz": archives.make_zip(startup_library, ZIP_STORED), "bundle.gz": combined_zip}
    for (name, files), library in zip(_split_lazy_files().items(), lazy_libraries, strict=True):
        zips[f"{name}.gz"] = _make_zip_suffix(combined_zip, _compile_package(files) | library)
        combined_zip += zips[f"{name}.gz"]
    return {name: gzip.compress(content, mtime=0) for name, content in zips.items()}


def _split_library(loaded_paths: Sequence[str]) -> list[FileContents]:
    """Returns the compiled standard modules for start-up, and then those for each lazy bundle.

    A start-up package is never split, because its `__path__` names only one zip.
    """
    library = archives.read_standard_library() | SHIMS
    loaded = [archives.select_loaded(library, paths.splitlines()) for paths in loaded_paths]
    startup_roots = {name.partition("/")[0] for name in loaded[0]}
    parts: list[FileContents] = [{} for _ in loaded]
    for name, source in loaded[-1].items():
        first_index = next(index for index, names in enumerate(loaded) if name in names)
        parts[0 if name.partition("/")[0] in startup_roots else first_index][name] = source
    return [archives.compile_modules(part, LIBRARY, optimize=2) for part in parts]


def _split_lazy_files() -> dict[str, FileContents]:
    """Returns our package's files in each lazy bundle, by the bundle's name."""
    bundles: dict[str, FileContents] = {name: {} for name in LAZY_BUNDLE_PATHS}
    for path, content in _read_package_files().items():
        if path not in _select_startup_files():
            names = [name for name, pattern in LAZY_BUNDLE_PATHS.items() if pattern.match(path)]
            bundles[names[-1]][path] = content
    return bundles


@cache
def _read_package_files() -> FileContents:
    return {
        name: content
        for name, content in archives.read_installed_files("puzzlepad/**/*.*").items()
        if not name.startswith(EXCLUDED_PREFIXES)
        and not any(part in name for part in INLINED_PATH_PARTS)
    }


@cache
def _select_startup_files() -> FileContents:
    files = _read_package_files()
    selected: FileContents = {}
    pending = [name for name in files if STARTUP_PATHS.fullmatch(name)]
    while pending:
        name = pending.pop()
        if name in files and name not in selected:
            selected[name] = files[name]
            if name.endswith(".py"):
                pending += _list_dependency_paths(name, files[name])
    return selected


def _list_dependency_paths(path: str, source: bytes) -> Iterator[str]:
    """Yields every path that the module at `path` may need, including paths that do not exist."""
    yield from (f"{package}/__init__.py" for package in PurePosixPath(path).parents)
    for module, members in archives.list_imports(source):
        for name in (module, *(f"{module}.{member}" for member in members)):
            stem = name.replace(".", "/")
            yield from (f"{stem}.py", f"{stem}/__init__.py")
    for name in _read_package_files():
        # A message's key is a string literal that starts with its catalog's name.
        is_catalog = name.startswith("puzzlepad/locales/")
        if is_catalog and f'"{PurePosixPath(name).stem}.'.encode() in source:
            yield name


def _compile_package(files: FileContents) -> FileContents:
    modules = archives.select_modules(files)
    data = {name: content for name, content in files.items() if name not in modules}
    return data | archives.compile_modules(modules, "", optimize=2)


def _make_zip_suffix(base_zip: bytes, files: FileContents) -> bytes:
    """Returns the bytes whose concatenation to `base_zip` is a zip that also has `files`."""
    content = io.BytesIO(base_zip)
    with ZipFile(content, "a") as archive:
        # By default the new entries would overwrite the central directory of `base_zip`.
        archive.start_dir = len(base_zip)
        archives.write_entries(archive, files, ZIP_STORED)
    return content.getvalue()[len(base_zip) :]
