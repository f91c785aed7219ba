"""Compiles modules and writes zips. Runs inside Pyodide, whose compiler must write the bytecode.

Compiling source is most of a stock start-up, so every module that a page will import is shipped
compiled.
"""

import ast
import importlib.util
import io
import marshal
import site
import sys
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from zipfile import ZipFile, ZipInfo

FileContents = dict[str, bytes]

LIBRARY = f"/lib/python{sys.version_info.major}{sys.version_info.minor}.zip"
SITE_PACKAGES = site.getsitepackages()[0]
SITE_CUSTOMIZATION = "sitecustomize.py"
_UNCHECKED_HASH = (1).to_bytes(4, "little")


@cache
def read_standard_library() -> FileContents:
    """Returns Pyodide's library, and our SITE_CUSTOMIZATION."""
    with ZipFile(LIBRARY) as archive:
        files = {name: archive.read(name) for name in archive.namelist() if name[-1] != "/"}
    return files | {SITE_CUSTOMIZATION: Path(__file__).with_name(SITE_CUSTOMIZATION).read_bytes()}


def read_installed_files(pattern: str) -> FileContents:
    """Reads the files that match the glob `pattern`, keyed by their paths in site-packages."""
    root = Path(SITE_PACKAGES)
    return {
        str(file.relative_to(root)): file.read_bytes()
        for file in root.glob(pattern)
        if file.is_file() and file.suffix != ".pyc"
    }


def select_modules(files: FileContents) -> FileContents:
    return {name: content for name, content in files.items() if name.endswith(".py")}


def select_loaded(library: FileContents, loaded_paths: Iterable[str]) -> FileContents:
    paths = set(loaded_paths)
    return {name: source for name, source in library.items() if f"{LIBRARY}/{name}" in paths}


def list_imports(source: bytes) -> Iterator[tuple[str, list[str]]]:
    """Yields the module of each absolute import in `source`, with the names imported from it."""
    for node in _parse_imports(source):
        if isinstance(node, ast.Import):
            yield from ((alias.name, []) for alias in node.names)
        elif node.module and not node.level:
            yield node.module, [alias.name for alias in node.names]


def list_standard_imports(modules: FileContents) -> set[str]:
    names = {name for source in modules.values() for name, _ in list_imports(source)}
    return {name for name in names if name.partition(".")[0] in sys.stdlib_module_names}


def compile_modules(sources: FileContents, directory: str, optimize: int) -> FileContents:
    def compile_module(name: str, source: bytes) -> bytes:
        code = compile(source, f"{directory}/{name}", "exec", dont_inherit=True, optimize=optimize)
        header = importlib.util.MAGIC_NUMBER + _UNCHECKED_HASH + importlib.util.source_hash(source)
        return header + marshal.dumps(code)

    return {f"{name}c": compile_module(name, source) for name, source in sources.items()}


def make_zip(files: FileContents, method: int) -> bytes:
    content = io.BytesIO()
    with ZipFile(content, "w") as archive:
        write_entries(archive, files, method)
    return content.getvalue()


def write_entries(archive: ZipFile, files: FileContents, method: int) -> None:
    for name in sorted(files):
        archive.writestr(ZipInfo(name), files[name], method, 9)


@cache
def _parse_imports(source: bytes) -> list[ast.Import | ast.ImportFrom]:
    nodes = ast.walk(ast.parse(source))
    return [node for node in nodes if isinstance(node, ast.Import | ast.ImportFrom)]
