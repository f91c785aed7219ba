"""Packs the Python of the sandbox, which runs users' programs. Runs inside Pyodide, called by
pack.mjs.
"""

import sys
from importlib import import_module
from importlib.util import cache_from_source
from pathlib import PurePosixPath
from zipfile import ZIP_DEFLATED

from sitegen.packing import archives
from sitegen.packing.archives import LIBRARY, SITE_PACKAGES, FileContents

# Standard modules that contest programs commonly import. Compiling one from source would count
# towards a program's time limit.
CONTEST_MODULES = {
    *("bisect", "collections", "copy", "dataclasses", "datetime", "decimal", "fractions"),
    *("functools", "heapq", "itertools", "math", "operator", "queue", "random", "re"),
    *("statistics", "string", "threading", "typing"),
}


def pack_files() -> FileContents:
    """Returns the sandbox's zips by file name. Call it after micropip has installed a wheel."""
    # Renamed to `_runner`, so that a user's program cannot import our solvers.
    runner = {
        f"_runner/{PurePosixPath(name).name}": source
        for name, source in archives.read_installed_files("puzzlepad/pyodide_runner/*.py").items()
    }
    zips = {
        "full.zip": _collect_library(archives.list_standard_imports(runner) | CONTEST_MODULES),
        # No source: tracebacks omit the runner's frames.
        "runner.zip": archives.compile_modules(runner, SITE_PACKAGES, optimize=0),
        "micropip.zip": _collect_micropip(),
    }
    return {name: archives.make_zip(files, ZIP_DEFLATED) for name, files in zips.items()}


def _collect_library(module_names: set[str]) -> FileContents:
    """Returns all of the standard library's source, and bytecode for `module_names`, their imports
    and every module that is already loaded, which includes Pyodide's and micropip's imports.
    """
    for name in sorted(module_names):
        import_module(name)
    library = archives.read_standard_library()
    origins = _list_module_origins() | {f"{LIBRARY}/{archives.SITE_CUSTOMIZATION}"}
    loaded = archives.select_loaded(library, origins)
    return library | archives.compile_modules(loaded, LIBRARY, optimize=0)


def _collect_micropip() -> FileContents:
    """Returns micropip as installed, with bytecode in `__pycache__` for its loaded modules."""
    files = archives.read_installed_files("micropip/**/*")
    files |= archives.read_installed_files("micropip-*.dist-info/METADATA")
    origins = _list_module_origins()
    loaded = {name: files[name] for name in files if f"{SITE_PACKAGES}/{name}" in origins}
    compiled = archives.compile_modules(loaded, SITE_PACKAGES, optimize=2)
    return files | {cache_from_source(name): compiled[f"{name}c"] for name in loaded}


def _list_module_origins() -> set[str]:
    specs = [getattr(module, "__spec__", None) for module in list(sys.modules.values())]
    return {spec.origin for spec in specs if spec}
