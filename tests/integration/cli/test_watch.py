"""`puzzlepad test --watch`. Each test makes many saves in one process."""

import re
import shutil
from pathlib import Path

import pytest

from tests.support.command_line import invoke_cli
from tests.support.hunt_command import (
    MAXIMUM_PROBLEM,
    require_sanitizers,
    require_tool,
    write_files,
)
from tests.support.watching import WAITING, start_watch

pytestmark = [pytest.mark.usefixtures("workspace"), pytest.mark.slow]


def save_by_renaming(name, text):
    Path(f".{name}.swap").write_text(text)
    Path(f".{name}.swap").replace(name)


def test_each_kind_of_change_reruns_the_tests():
    write_files({"sol.py": "from offset import OFFSET\nprint(int(input()) + OFFSET)"})
    write_files({"offset.py": "OFFSET = 1"})
    with start_watch("sol.py", "--time-limit", 600) as watch:
        watch.read_until("No tests were found")
        write_files({"test/1.in": "1", "test/1.out": "3"})
        watch.read_until("expected 3, found 2")
        write_files({"offset.py": "OFFSET = 3"})
        watch.read_until("expected 3, found 4")
        write_files({"test/1.out": "4"})
        watch.read_until("The only test passed")
        for value in (5, 6):  # A watch on the file itself would end at the first rename.
            save_by_renaming("sol.py", f"print({value})")
            watch.read_until(f"found {value}")

        Path("sol.py").unlink()
        watch.read_until("Cannot read “sol.py”")
        write_files({"sol.py": "print("})
        watch.read_until("SyntaxError")
        write_files({"sol.py": "while True: pass"})
        watch.read_until("0 of 1 tests run")
        write_files({"sol.py": "print(7)"})
        watch.read_until("expected 4, found 7")

        shutil.rmtree("test")
        write_files({"test/1.in": "1", "test/1.out": "8"})
        watch.read_until("expected 8, found 7")
        write_files({"test/2.in": "2", "test/2.out": "7"})
        watch.read_until("1 of 2 tests failed")
        write_files({"checker.py": "import sys\nsys.exit(open(sys.argv[2]).read().strip() == '7')"})
        watch.read_until("checker")
        assert watch.interrupt() == 130


def test_stress_test_resumes_and_its_failure_becomes_a_test():
    write_files(MAXIMUM_PROBLEM | {"1.in": "2\n1 5", "1.out": "max 5"})
    with start_watch("sol.py", "--seconds", 600, "--time-limit", 60, "--seed", 1) as watch:
        out = watch.read_until(WAITING)
        assert "The only test passed" in out
        assert "This input is now a test: counterexample 1." in out

        write_files({"sol.py": MAXIMUM_PROBLEM["sol.py"] + "\n"})
        out = watch.read_until("1 of 2 tests failed: counterexample 1") + watch.read_until(WAITING)
        assert "Stress testing" not in out

        seeds = {"1"}
        for padding in ("", "\n"):  # The second save interrupts a stress test of 600 seconds.
            write_files({"sol.py": MAXIMUM_PROBLEM["brute.py"] + padding})
            watch.read_until("All 2 tests passed")
            seeds.add(re.search(r"--seed (\d+)", watch.read_until("Stress testing for"))[1])
        assert len(seeds) == 3
        assert watch.interrupt() == 130


def test_spec_generates_and_its_change_is_watched():
    spec = "N\n1 <= N <= 9  # guess\n"
    write_files({"sol.py": "print(int(input()) % 5)", "ref.py": "print(input())", "a.spec": spec})
    with start_watch("sol.py", "--time-limit", 60) as watch:
        assert "counterexample 1: Differs" in watch.read_until(WAITING)
        write_files({"a.spec": spec.replace("guess", "confirmed")})
        assert "counterexample 1: Wrong answer" in watch.read_until(WAITING)


def test_header_change_fixes_a_compile_error():
    require_tool("cc")
    code = '#include <stdio.h>\n#include "lib/value.h"\nint main() { printf("%d", VALUE); }'
    write_files({"sol.c": code, "lib/value.h": "", "1.in": "", "1.out": "2"})
    with start_watch("sol.c", "--time-limit", 60) as watch:
        watch.read_until("VALUE")
        watch.read_until(WAITING)
        write_files({"lib/value.h": "#define VALUE 2"})
        assert "inflate time and memory" in watch.read_until("The only test passed")
        assert watch.interrupt() == 130


def test_precompiled_includes_keep_the_meaning_and_the_checks(monkeypatch):
    require_sanitizers("g++")
    monkeypatch.setenv("CXXFLAGS", f"-I{Path('lib').absolute()}")
    code = """#include <cstdio>
#include <mine>
#define NDEBUG
#include <cassert>
int main() { assert(0); int* a = new int[2](); printf("%d", a[INDEX]); }"""
    write_files({"sol.cpp": code, "lib/mine": "#define INDEX 1", "1.in": "", "1.out": "0"})
    with start_watch("sol.cpp", "--time-limit", 60) as watch:
        assert "The only test passed" in watch.read_until(WAITING)
        write_files({"lib/mine": "#define INDEX 2"})
        watch.read_until(r"1\.in +UB")


@pytest.mark.parametrize("options", [["--json"], ["--input", "-"]])
def test_conflicting_option_is_rejected(options):
    status, _, err = invoke_cli("test", "sol.py", "--watch", *options)
    assert (status, f"cannot be used with {' '.join(options)}" in err) == (2, True)
