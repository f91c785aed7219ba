"""Finds the headers that C or C++ source code includes."""

import posixpath
import re
from collections.abc import Collection, Mapping
from typing import NamedTuple

_INCLUDE = re.compile(r'(?m)^\ufeff?[ \t]*#[ \t]*include[ \t]*(?:"([^"\n]+)"|<?([^>"\s]*))')
_DEFINED_OPERAND = re.compile(r'(?m)^[ \t]*#[ \t]*define[ \t]+\w+[ \t]+(?:"([^"\n]+)"|<([^>\s]+)>)')
_MACHINE_PATH = re.compile(r"(?:/|~/|\.\./|[A-Za-z]:).*|.*\\.*")

# The directory of a problem that is on the include path of each of its programs.
INCLUDE_DIRECTORY = "include/"


class Include(NamedTuple):
    name: str
    is_quoted: bool

    def get_relative_path(self, includer_path: str) -> str | None:
        """Returns the path that a compiler tries first, beside the including file."""
        path = posixpath.normpath(posixpath.join(posixpath.dirname(includer_path), self.name))
        return path if self.is_quoted else None

    @property
    def search_name(self) -> str:
        """The name to find on the include path. For a path outside it, only the base name."""
        if _MACHINE_PATH.fullmatch(self.name):
            return re.split(r"[/\\:]", self.name)[-1]
        return posixpath.normpath(self.name)


def find_included_names(source: str) -> set[str]:
    """Returns the operand of each `#include` line in `source`, without its delimiters."""
    return set(map("".join, _INCLUDE.findall(source)))


def list_local_includes(source: str, bracketed_names: Collection[str]) -> list[str]:
    """Lists the names that `source` includes in quotes, and any of `bracketed_names`, in order."""
    return [
        quoted or bracketed
        for quoted, bracketed in _INCLUDE.findall(source)
        if quoted or bracketed in bracketed_names
    ]


def list_includes(source: str) -> list[Include]:
    """Lists what `source` may include: under any condition, or through a macro."""
    operands = _INCLUDE.findall(source) + _DEFINED_OPERAND.findall(source)
    # `#include STRINGIFY(debug.h)` has its name inside the parentheses.
    return [
        Include(quoted or re.sub(r"^\w+\((.*)\)$", r"\1", other), bool(quoted))
        for quoted, other in operands
        if quoted or other
    ]


def resolve_include(include: Include, includer_path: str, paths: Collection[str]) -> str | None:
    """Returns the one of `paths` that `include` names, if the include path is their root."""
    candidates = include.get_relative_path(includer_path), include.search_name
    return next((path for path in candidates if path in paths), None)


def select_referenced_headers(source: str, headers: Mapping[str, str]) -> dict[str, str]:
    """Returns the items of `headers` (texts by name) that `source` may include, at any depth."""
    selected: dict[str, str] = {}
    queue = [("", source)] if headers else []
    for includer_path, text in queue:
        for include in list_includes(text):
            path = resolve_include(include, includer_path, headers)
            if path is not None and path not in selected:
                selected[path] = headers[path]
                queue.append((path, headers[path]))
    return selected


def rewrite_machine_paths(source: str, header_names: Collection[str]) -> str:
    """Rewrites `#include "/home/me/debug.h"` to name `debug.h`, if that is in `header_names`."""

    def rewrite_directive(match: re.Match[str]) -> str:
        name = match[1] or match[2]
        search_name = Include(name, is_quoted=True).search_name
        return match[0].replace(name, search_name) if search_name in header_names else match[0]

    return _INCLUDE.sub(rewrite_directive, source) if header_names else source


def map_include_names(headers: Mapping[str, str], program_path: str) -> dict[str, str]:
    """Maps each name that `program_path` may include to its text in `headers`, a problem's files.

    A name is resolved relative to the program, then to the top directory, then to
    INCLUDE_DIRECTORY, then as a base name.
    """

    def map_directory(directory: str) -> dict[str, str]:
        return {
            path.removeprefix(directory): text
            for path, text in headers.items()
            if path.startswith(directory)
        }

    # As a base name, include/atcoder/string would hide <string>.
    base_names = {
        posixpath.basename(path): text
        for path, text in headers.items()
        if not path.startswith(INCLUDE_DIRECTORY) or path.endswith((".h", ".hpp"))
    }
    program_directory = program_path[: program_path.rfind("/") + 1]
    return (base_names | map_directory(INCLUDE_DIRECTORY) | dict(headers)) | map_directory(
        program_directory
    )
