"""`puzzlepad stress` builds C and C++ programs, with their headers and generator hooks."""

from pathlib import Path

import pytest

from tests.support.hunt_command import (
    get_section,
    get_verdict_lines,
    invoke_stress,
    require_tool,
    write_files,
)
from tests.support.links import decode_link

pytestmark = pytest.mark.usefixtures("workspace")

# A stub of testlib.h, with only the declarations that the hook matches.
TESTLIB = """#ifndef TESTLIB
#define TESTLIB
#include <stdio.h>
class random_t {
    unsigned long long seed;
public:
    int next(int n) {
        return n - 1;
    }
} rnd;
#endif
"""
GENERATOR = (
    '#include "testlib.h"\n#include "low.h"\nint main() { printf("%d", LOW + rnd.next(999)); }'
)
PROBLEM = {
    "a/p/sol.py": "print(0)",
    "a/p/ref.py": "print(input())",
    "a/p/gen.cc": GENERATOR,
    "a/p/low.h": "#define LOW 7\n",
}


@pytest.fixture(autouse=True)
def require_compiler():
    require_tool("g++")


@pytest.mark.parametrize("testlib_directory", ["a/p", "a/third_party/testlib", "elsewhere"])
@pytest.mark.slow
def test_testlib_is_found_hooked_and_shared(testlib_directory, monkeypatch):
    write_files(PROBLEM | {f"{testlib_directory}/testlib.h": TESTLIB})
    monkeypatch.setenv("CPLUS_INCLUDE_PATH", str(Path("elsewhere").absolute()))
    status, out, err = invoke_stress("a/p/sol.py", "a/p", "--site", "https://example.org")
    assert status == 1, err
    assert get_section(out, "Input") == "7\n"
    files = decode_link(get_section(out, "Open it in the page"))[1]["files"]
    assert files.keys() == {"sol.py", "ref.py", "gen.cpp", "low.h", "testlib.h"}
    assert (files["gen.cpp"], files["testlib.h"]) == (GENERATOR, TESTLIB)


def test_missing_testlib_is_reported():
    write_files(PROBLEM)
    status, _, err = invoke_stress("a/p/sol.py", "a/p")
    assert status == 2
    assert "“a/p/gen.cc” includes testlib.h, which is not" in err


def test_hook_compile_error_falls_back_to_original_generator():
    generator = """int printf(const char *, ...), atoi(const char *), FILE;
    int rand(int seed) { return seed % 5 + 1; }
    int main(int n, char **argv) { printf("%d", rand(atoi(argv[1]))); }"""
    write_files({"sol.py": "print(0)", "ref.py": "print(input())", "gen.c": generator})
    status, out, _ = invoke_stress("sol.py", ".", "--seconds", 0.3)
    assert (status, get_verdict_lines(out)[0]) == (1, "Wrong answer")

    write_files({"gen.c": "int main() {\n  return rand() + gone;\n}"})
    status, _, err = invoke_stress("sol.py", ".")
    assert status == 2
    assert "\ngen.c:2:19: error" in err
    assert "puzzlepad_" not in err


def test_only_the_solution_is_checked_for_undefined_behaviour():
    code = '#include <stdio.h>\nint main() { int n; scanf("%d", &n);\nprintf("%d", n << n & 0); }'
    write_files({"sol.py": "print(0)", "ref.c": code, "1.in": "99"})
    assert invoke_stress("sol.py", ".").status == 0
    status, out, _ = invoke_stress("ref.c", "--input", "1.in", "--ref", "sol.py")
    title, fault, outcome = get_verdict_lines(out)
    assert (status, title, fault[:8]) == (1, "Undefined behaviour", "ref.c:3:")
    assert "right all the same" in outcome


def test_link_notes_omitted_rust_source():
    require_tool("rustc")
    write_files({"sol.py": "print(1)", "ref.rs": 'fn main() { println!("1"); }', "1.in": ""})
    status, out, err = invoke_stress("sol.py", ".", "--site", "https://example.org")
    assert status == 0
    assert decode_link(out.splitlines()[1])[1]["files"].keys() == {"sol.py", "1.in"}
    assert "leaves out ref.rs" in err
