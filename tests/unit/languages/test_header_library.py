"""Selection of library headers. GCC's preprocessor is the oracle for their layout."""

import shutil
import subprocess

import pytest

from puzzlepad.languages.header_library import select_headers
from puzzlepad.languages.includes import (
    map_include_names,
    rewrite_machine_paths,
    select_referenced_headers,
)

# The AtCoder Library's structure: a file with no suffix forwards to each header.
CONTEST_LIBRARY = {
    "atcoder/all": '#include "atcoder/dsu"\n#include "atcoder/string"\n',
    "atcoder/dsu": '#include "atcoder/dsu.hpp"\n',
    "atcoder/dsu.hpp": "#pragma once\n#include <string>\nint dsu;\n",
    "atcoder/string": '#include "atcoder/string.hpp"\n',
    "atcoder/string.hpp": "#pragma once\nint z_algorithm;\n",
}
NESTED_LIBRARY = {
    "cp/base/types.hpp": "#pragma once\nint types;\n",
    "cp/graph/dfs.hpp": '#pragma once\n#include "../base/types.hpp"\n#include "util.h"\nint dfs;\n',
    "cp/graph/util.h": "int graph_util;\n",
    "cp/number/math.h": "int own_math;\n",
    "cp/bits/stdc++.h": "int own_stdc;\n",
    "debug/print.h": '#include "util.h"\n',
    "debug/util.h": "int debug_util;\n",
}


def select_lazily(source, library, own_headers=None):
    """Loads texts as the page does. Returns the headers, and the paths that were loaded."""
    known = dict.fromkeys(library)
    while True:
        headers, unloaded_paths = select_headers([source], own_headers or {}, known)
        if not unloaded_paths:
            return headers, {path for path, text in known.items() if text is not None}
        known |= {path: library[path] for path in unloaded_paths}


def preprocess_source(source, files, directory, include_paths):
    for path, text in {**files, "system/string": "", "program/main.cpp": source}.items():
        (directory / path).parent.mkdir(parents=True, exist_ok=True)
        (directory / path).write_text(text)
    flags = [f"-I{path}" for path in (*include_paths, "system")]
    command = ["g++", "-E", "-P", "-nostdinc", *flags, "program/main.cpp"]
    return subprocess.check_output(command, cwd=directory, text=True).split()


@pytest.mark.parametrize("prefix", ["", "ac-library/", "downloads/ac-library-master/"])
def test_only_reached_headers_are_selected_under_any_parent_directory(prefix):
    library = {prefix + path: text for path, text in CONTEST_LIBRARY.items()}
    library[f"{prefix}test/dsu.hpp"] = "unrelated"
    assert select_lazily("#include <atcoder/all>", library)[0] == CONTEST_LIBRARY
    headers, loaded_paths = select_lazily('#include "atcoder/dsu"\n#include <string>', library)
    assert headers.keys() == {"atcoder/dsu", "atcoder/dsu.hpp"}
    assert loaded_paths == {prefix + path for path in headers}


@pytest.mark.skipif(not shutil.which("g++"), reason="g++ is not installed")
@pytest.mark.parametrize(
    ("names", "include_paths"),
    [
        (["graph/dfs.hpp"], ["cp"]),
        (["dfs.hpp"], ["cp/graph"]),
        (["cp/graph/dfs.hpp", "base/types.hpp", "types.hpp"], [".", "cp", "cp/base"]),
        (["print.h", "dfs.hpp"], ["debug", "cp/graph"]),
        (["print.h", "graph/util.h", "util.h"], ["debug", "cp"]),
        (["dsu.hpp", "atcoder/all"], ["acl", "acl/atcoder"]),
    ],
)
def test_layout_preprocesses_as_the_original_directories_do(names, include_paths, tmp_path):
    library = NESTED_LIBRARY | {f"acl/{path}": text for path, text in CONTEST_LIBRARY.items()}
    library["acl/atcoder/dsu.hpp"] = "#pragma once\nint dsu;\n"
    source = "".join(f'#include "{name}"\n' for name in names)
    expected = preprocess_source(source, library, tmp_path / "original", include_paths)
    headers = select_referenced_headers(source, select_lazily(source, library)[0])
    assert preprocess_source(source, headers, tmp_path / "selected", ["."]) == expected != []


def test_library_never_replaces_a_system_header():
    source = '#include <math.h>\n#include "bits/stdc++.h"\n#include <string>\n#include "absent.h"'
    assert select_lazily(source, NESTED_LIBRARY | CONTEST_LIBRARY) == ({}, set())


def test_own_header_takes_precedence_and_may_include_the_library():
    own_headers = {"print.h": "#include <atcoder/dsu>", "atcoder/dsu.hpp": "int own;"}
    headers, _ = select_lazily('#include "print.h"', NESTED_LIBRARY | CONTEST_LIBRARY, own_headers)
    assert headers.keys() == {"atcoder/dsu"}


@pytest.mark.parametrize(
    "operand", ["/home/me/cp/print.h", "../print.h", "C:\\cp\\print.h", "C:/print.h", "./print.h"]
)
def test_path_on_the_authors_machine_is_found_by_base_name(operand):
    source = f'#ifdef LOCAL\n  #  include "{operand}" // mine\n#endif\n'
    headers = select_referenced_headers(source, select_lazily(source, NESTED_LIBRARY)[0])
    assert headers.keys() == {"print.h", "util.h"}
    assert rewrite_machine_paths(source, headers) == source.replace(operand, "print.h")


@pytest.mark.parametrize(
    "source",
    ['#define H "print.h"\n#include H', "#define S(x) #x\n#include S(print.h)"],
)
def test_header_named_through_a_macro_is_selected(source):
    assert "print.h" in select_referenced_headers(source, select_lazily(source, NESTED_LIBRARY)[0])


def test_headers_from_a_link_need_no_library():
    files = {f"include/{path}": text for path, text in CONTEST_LIBRARY.items()}
    source = "#include <string>\n#include <atcoder/all>"
    assert select_referenced_headers(source, map_include_names(files, "sol.cpp")) == CONTEST_LIBRARY
