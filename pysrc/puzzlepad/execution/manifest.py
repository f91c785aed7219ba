"""Selects the user's files that are copied into a program's working directory.

A file is *referenced* if the command line or another referenced file contains its path, or imports
it. Referenced files are found by `stat`, so the size of their directory does not matter. A program
that may compute a path also gets the *neighbouring* files, from directories that are small enough.
"""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from importlib.machinery import all_suffixes
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from puzzlepad.core.messages import Message
from puzzlepad.languages import named_files


class CopyLimit(NamedTuple):
    entry_count: int
    byte_count: int


REFERENCED_LIMIT = CopyLimit(1_000, 256 * 2**20)
NEIGHBOUR_LIMIT = CopyLimit(200, 32 * 2**20)
# A larger output file is not copied, since an overwritten copy is restored after every run.
MAX_OLD_OUTPUT_BYTES = 2**20
MAX_SCANNED_BYTES = 4 * 2**20
MAX_REFERENCE_COUNT = 2_000  # The limit applies to each scanned file.
MAX_ROOT_COUNT = 8  # Referenced directories in which a file's other references are resolved.

_SOURCE_SUFFIXES = {".c", ".cc", ".cpp", ".cxx", ".c++", ".h", ".hpp", ".java", ".rs", ".py"}
_SCRIPT_SUFFIXES = {".sh", ".bash", ".bat", ".cmd", ".js", ".mjs", ".cjs", ".ts", ".rb", ".pl"}
_EXECUTABLE_HEADERS = (b"\x7fELF", b"MZ", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe")

_STRING_LITERAL = re.compile(r"""(?=(?:"([^"\n]{1,255})"|'([^'\n]{1,255})'))""")
_PATH_TOKEN = re.compile(r"[\w./][\w.$+/\\-]*")
_BINARY_FILE_NAME = re.compile(r"(?<![\w./-])[\w./-]{1,255}\.[a-z]{1,5}(?![\w./-])", re.ASCII)
_PYTHON_IMPORT = re.compile(r"\b(?:from[ \t]+([\w.]+)[ \t]+)?import\b[ \t]*(\([^)]*|[\w., \t]*)")
_COMPUTED_PATH = re.compile(
    r"""(?:open|fstream(?:\s+\w+)?|File\w*|Path|Paths\.get|read_to_string)\s*[({]\s*"""
    r"""(?![01]?\s*[,)]|["'][^"'\n]*["']\s*[,)}])"""
    r"|\b(?:listdir|scandir|r?glob|iterdir|os\.walk|opendir|directory_iterator|read_dir|__file__"
    r"|chdir|sys\.path|import_module|__import__|subprocess|system\s*\()"
)
_STDIN_REDIRECTION = re.compile(r"freopen|stdin\s*=|setIn|rdbuf")
_TEST_DATA_NAME = re.compile(
    r".*\.(?:in|inp|input|out|ans)(?:\.txt)?"
    r"|(?:.*[\W_]|my|std)?(?:in|inp|input|sample|test|out|output)[\d_-]*(?:\.txt|\.dat)?",
    re.IGNORECASE,
)


class Manifest(NamedTuple):
    """All paths are absolute."""

    current_directory: Path
    files: frozenset[Path]
    directories: frozenset[Path]
    omitted_paths: frozenset[Path]  # Referenced, but beyond REFERENCED_LIMIT.

    def add_omissions(self, cause: Message | None) -> Message | None:
        """Extends the `cause` of a crash, which a path that was not copied may explain."""
        if not (cause and self.omitted_paths):
            return cause
        return Message(
            "execution.omitted_paths",
            cause=cause,
            path=min(self.omitted_paths),
            entry_count=REFERENCED_LIMIT.entry_count,
            megabytes=REFERENCED_LIMIT.byte_count >> 20,
        )


def build_manifest(
    command: Sequence[str], sources: Sequence[Path], *, reads_test_input: bool
) -> Manifest:
    """`command` has the arguments that may be paths. `sources` are scanned but not copied.

    With `reads_test_input`, files that the program could read instead of stdin are excluded.
    """
    builder = _ManifestBuilder(reads_test_input)
    builder.add_command(command)
    for source in map(make_absolute, sources):
        builder.directories.add(source.parent)
        builder.scan_queue.append(source)
    builder.scan_files()
    if not sources or builder.has_computed_path:
        builder.add_neighbours()
    return builder.create_manifest()


def make_absolute(path: str | Path) -> Path:
    """Removes `..` without resolving symbolic links, which a working directory does not have."""
    return Path(os.path.abspath(path))


def is_native_executable(path: Path) -> bool:
    return path.suffix.lower() != ".class" and _read_prefix(path, 4).startswith(_EXECUTABLE_HEADERS)


class _ManifestBuilder:
    def __init__(self, reads_test_input: bool) -> None:
        self.directories = {Path.cwd()}
        self.scan_queue: list[Path] = []
        self.has_computed_path = False
        self._reads_test_input = reads_test_input
        self._current_directory = Path.cwd()
        self._files: set[Path] = set()
        self._argument_files: set[Path] = set()
        self._input_names: set[str] = set()  # Lower-case names of files that may replace stdin.
        self._listed_directories: set[Path] = set()
        self._omitted_paths: set[Path] = set()
        self._script_directories = {self._current_directory: None}
        self._remaining = REFERENCED_LIMIT

    def add_command(self, command: Sequence[str]) -> None:
        roots = [self._current_directory]
        for index, argument in enumerate(command):
            path = make_absolute(argument)
            is_copied = not Path(argument).is_absolute() or path.suffix.lower() == ".py"
            if _is_file(path) and is_copied:
                if path.suffix.lower() == ".py":
                    path = path.resolve() if path.is_symlink() else path
                    self._script_directories[path.parent] = None
                self._argument_files.add(path)
                self._add_file(path)
            elif _is_file(path) and index == 0:
                continue  # The interpreter's own strings are not references of the program.
            elif _is_file(path):
                self.scan_queue.append(path)
            else:
                # The argument is an option, a class path, a module name or inline code.
                roots = self._scan_text(argument, roots, "")
                self._add_python_imports(argument, roots)
                for module in (argument, f"{argument}.__main__"):
                    self._add_module(module, roots, [".class", ".py", ".js", ".exe"])

    def scan_files(self) -> None:
        scanned_paths = set()
        for path in self.scan_queue:  # Scanning appends to the queue.
            if path not in scanned_paths and path.name != "testlib.h":
                scanned_paths.add(path)
                self._scan_file(path)

    def add_neighbours(self) -> None:
        self._remaining = NEIGHBOUR_LIMIT
        roots = dict.fromkeys([self._current_directory, *(p.parent for p in self.scan_queue[:1])])
        self._add_directory_trees(list(roots), is_referenced=False)

    def create_manifest(self) -> Manifest:
        files = frozenset(path for path in self._files if not self._is_excluded(path))
        directories, omitted_paths = frozenset(self.directories), frozenset(self._omitted_paths)
        return Manifest(self._current_directory, files, directories, omitted_paths)

    def _scan_file(self, path: Path) -> None:
        data = _read_prefix(path, MAX_SCANNED_BYTES)
        roots = list(dict.fromkeys([self._current_directory, path.parent]))
        if is_native_executable(path):
            self._add_references(_BINARY_FILE_NAME.findall(data.decode("latin-1")), roots)
            return
        text = data.decode(errors="replace")
        if "__file__" in text or '".."' in text or "'..'" in text:
            roots += path.parents[1:3]
        roots = self._scan_text(text, roots, path.suffix.lower())
        if path.suffix.lower() == ".py":
            self._add_python_imports(text, [*self._script_directories, *roots])

    def _scan_text(self, text: str, roots: Sequence[Path], suffix: str) -> list[Path]:
        """Returns `roots` and the directories that `text` names."""
        literals = _find_literals(text)
        if self._reads_test_input:
            redirections = "\n".join(filter(_STDIN_REDIRECTION.search, text.splitlines()))
            names = [*named_files.find_input_names(text), *_find_literals(redirections)]
            self._input_names.update(Path(name).name.lower() for name in names)
        has_computed_path = bool(_COMPUTED_PATH.search(text))
        self.has_computed_path |= has_computed_path
        if suffix in _SOURCE_SUFFIXES:
            # The constant prefix of a format string may be a directory.
            prefixes = [re.split(r"[{%*]", literal)[0] for literal in literals if "/" in literal]
            references = [*literals, *prefixes]
        else:
            tokens = list(dict.fromkeys(_PATH_TOKEN.findall(text)))[:MAX_REFERENCE_COUNT]
            # A script may omit its own suffix in an import, and a class file always does.
            references = [*literals, *tokens, *(token + (suffix or ".class") for token in tokens)]
        directories = self._add_references(references, roots)
        if suffix in _SOURCE_SUFFIXES and not has_computed_path:
            return list(roots)  # A literal such as "A" equals a directory's name only by chance.
        # The path may be joined from two references, in a directory that is too large to list.
        directories += self._add_references(references, directories[:MAX_ROOT_COUNT])
        self._add_directory_trees(list(directories), is_referenced=True)
        return list(dict.fromkeys([*roots, *directories[:MAX_ROOT_COUNT]]))

    def _add_python_imports(self, text: str, roots: Sequence[Path]) -> None:
        for package, names in _PYTHON_IMPORT.findall(text):
            for name in re.findall(r"[\w.]+", names) or [""]:
                self._add_module(f"{package}.{name}", roots, all_suffixes())

    def _add_module(self, dotted_name: str, roots: Sequence[Path], suffixes: Sequence[str]) -> None:
        parts = dotted_name.strip(".").split(".")
        if not all(re.fullmatch(r"[\w$/-]+", part) for part in parts):
            return
        for root in dict.fromkeys(roots):
            for count in range(1, len(parts) + 1):
                stem = root.joinpath(*parts[:count])
                for name in (*(f"{stem}{suffix}" for suffix in suffixes), f"{stem}/__init__.py"):
                    if _is_file(name):
                        self._add_file(make_absolute(name))
                if not _is_directory(stem):
                    break

    def _add_references(self, references: Iterable[str], roots: Sequence[Path]) -> list[Path]:
        """Adds the references that are files, and returns those that are directories."""
        directories = []
        for reference in islice(dict.fromkeys(references), 3 * MAX_REFERENCE_COUNT):
            if not reference.strip("./\\ ") or os.path.isabs(reference):
                continue
            for root in roots:
                name = f"{root}/{reference}"
                if _is_file(name):
                    self._add_file(make_absolute(name))
                elif _is_directory(name):
                    directories.append(make_absolute(name))
                elif _is_directory(parent := os.path.dirname(name)):
                    self.directories.add(make_absolute(parent))  # The program may create the file.
        self.directories.update(directories)
        return list(dict.fromkeys(directories))

    def _add_directory_trees(self, directories: list[Path], *, is_referenced: bool) -> None:
        """Adds entries breadth first. A directory with too many entries is added without them."""
        for directory in directories:
            self.directories.add(directory)
            if directory in self._listed_directories:
                continue
            entry_limit, byte_limit = self._remaining
            paths = sorted(islice(_list_directory(directory), entry_limit + 1))
            if len(paths) > entry_limit:
                self._omitted_paths.update([directory] if is_referenced else [])
                continue
            self._listed_directories.add(directory)
            subdirectories = [path for path in paths if _is_directory(path)]
            self._remaining = CopyLimit(entry_limit - len(subdirectories), byte_limit)
            directories += (path for path in subdirectories if not path.name.startswith("."))
            for path in filter(_is_file, paths):
                self._add_file(path, is_referenced=False)

    def _add_file(self, path: Path, *, is_referenced: bool = True) -> None:
        self.directories.add(path.parent)
        if not os.access(path, os.R_OK) or self._is_excluded(path):
            return
        if path not in self._files:
            size = path.stat().st_size
            entry_limit, byte_limit = self._remaining
            if not entry_limit or size > byte_limit:
                self._omitted_paths.update([path] if is_referenced else [])
                return
            self._remaining = CopyLimit(entry_limit - 1, byte_limit - size)
            self._files.add(path)
        if is_referenced and _is_code(path):
            self.scan_queue.append(path)

    def _is_excluded(self, path: Path) -> bool:
        name = path.name.lower()
        is_input = name in self._input_names
        if path in self._argument_files and not is_input:
            return False
        if self._reads_test_input and (is_input or _TEST_DATA_NAME.fullmatch(name)):
            return not _is_code(path)
        is_output = named_files.is_output_name(name) or named_files.is_log_name(name)
        return is_output and path.stat().st_size > MAX_OLD_OUTPUT_BYTES and not _is_code(path)


def _is_code(path: Path) -> bool:
    if path.suffix.lower() in _SOURCE_SUFFIXES or path.suffix.lower() in _SCRIPT_SUFFIXES:
        return True
    return _read_prefix(path, 4).startswith((b"#!", *_EXECUTABLE_HEADERS))


def _find_literals(text: str) -> list[str]:
    """Tries each quotation mark in `text` as the start of a literal, so no lexer is needed."""
    return list(dict.fromkeys(map("".join, _STRING_LITERAL.findall(text))))


def _read_prefix(path: Path, byte_count: int) -> bytes:
    with suppress(OSError), path.open("rb") as file:
        return file.read(byte_count)
    return b""


def _list_directory(directory: Path) -> Iterator[Path]:
    with suppress(OSError), os.scandir(directory) as entries:
        yield from (Path(entry.path) for entry in entries)


# Unlike the methods of Path, these return False for a name that is too long or not accessible.
_is_file, _is_directory = os.path.isfile, os.path.isdir
