"""Selects the headers of the user's library that a program reaches, and lays them out for a build.

The library has its files under the paths at which the user picked them, so `<atcoder/dsu>` may be
`atcoder/dsu` or `ac-library-master/atcoder/dsu`. Any of its directories can therefore be the *root*
of an include name, as if each were on the compiler's include path.
"""

import posixpath
import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

from puzzlepad.languages.includes import Include, list_includes, resolve_include

# The library never supplies these names. It may well have an atcoder/string or a number/math.h.
_SYSTEM_HEADER = re.compile(
    r"\w+|(?:sys|ext)/.*|bits/(?:stdc|extc)\+\+\.h"
    r"|(?:assert|complex|ctype|errno|fcntl|fenv|float|inttypes|limits|locale|malloc|math|memory"
    r"|search|setjmp|signal|std(?:arg|bool|def|int|io|lib)|strings?|time|unistd|wchar|wctype)\.h"
)


class HeaderSelection(NamedTuple):
    headers: dict[str, str]  # Texts by path, relative to one include directory.
    unloaded_paths: list[str]  # While there are any, `headers` is empty.


def select_headers(
    sources: Iterable[str], own_headers: Mapping[str, str], library: Mapping[str, str | None]
) -> HeaderSelection:
    """Follows the includes of `sources`. A name in `own_headers` is never taken from `library`.

    A text of None in `library` is not loaded yet. An include that resolves nowhere is ignored,
    since it may be a system header or be under an inactive `#ifdef`.
    """
    reached: dict[str, str | None] = {}
    paths_by_name: dict[str, str] = {}  # For the includes that are not relative.
    visited_own_names: set[str] = set()
    queue = [("", text, False) for text in sources]
    for includer_path, text, is_in_library in queue:
        for include in list_includes(text):
            path = include.get_relative_path(includer_path) if is_in_library else None
            if path is None or path not in library:
                own_includer_path = "" if is_in_library else includer_path
                if name := resolve_include(include, own_includer_path, own_headers):
                    if name not in visited_own_names:
                        visited_own_names.add(name)
                        queue.append((name, own_headers[name], False))
                    continue
                path = _find_library_path(include, library)
                if path is None:
                    continue
                paths_by_name[include.search_name] = path
            if path not in reached:
                reached[path] = library[path]
                queue.append((path, library[path] or "", True))
    loaded = {path: text for path, text in reached.items() if text is not None}
    unloaded_paths = [path for path in reached if path not in loaded]
    return HeaderSelection(
        {} if unloaded_paths else _lay_out_headers(loaded, paths_by_name), unloaded_paths
    )


def _find_library_path(include: Include, paths: Collection[str]) -> str | None:
    """Of several matches, returns the one nearest to the top of the library."""
    name = include.search_name
    if _SYSTEM_HEADER.fullmatch(name):
        return None
    matches = (path for path in paths if path == name or path.endswith(f"/{name}"))
    return min(matches, key=lambda path: (path.count("/"), path), default=None)


def _lay_out_headers(texts: Mapping[str, str], paths_by_name: Mapping[str, str]) -> dict[str, str]:
    """Moves each top-level directory's common root to the include directory.

    A name with a deeper root gets a file that forwards to the header. A second copy would defeat
    `#pragma once`, and would break the header's relative includes.
    """
    directories: dict[str, list[str]] = defaultdict(list)
    for path in texts:
        directories[path.partition("/")[0]].append(posixpath.dirname(path))
    for name, path in paths_by_name.items():
        directories[path.partition("/")[0]].append(path.removesuffix(name))
    roots = {top: posixpath.commonpath(paths) for top, paths in directories.items()}
    new_paths = {path: path.removeprefix(f"{roots[path.partition('/')[0]]}/") for path in texts}
    owners = {new_path: path for path, new_path in new_paths.items()}
    has_collision = len(owners) < len(texts) or any(
        owners.get(name, path) != path for name, path in paths_by_name.items()
    )
    if has_collision:
        new_paths = {path: path for path in texts}
    forwarding_files = {
        name: f'#include "{"../" * name.count("/")}{new_paths[path]}"\n'
        for name, path in paths_by_name.items()
    }
    return forwarding_files | {new_paths[path]: text for path, text in texts.items()}
