"""Tests and limits from the `.cph/*.prob` files of the CPH extension."""

import hashlib
import json
import os
from pathlib import Path

import pytest

from puzzlepad.core.errors import InputError
from tests.support.command_line import invoke_cli
from tests.support.hunt_command import invoke_stress, write_files
from tests.support.loading import join_notes, list_used_names, load_arguments

pytestmark = pytest.mark.usefixtures("workspace")


def write_cph_file(source, *tests, saved_path=None, **fields):
    """`saved_path` is where `source` was when CPH saved the problem."""
    saved_path = saved_path or str(Path(source).absolute())
    problem = {
        "name": "A. Echo",
        "url": "https://example.org/a",
        "interactive": False,
        "memoryLimit": 256,
        "timeLimit": 1500,
        "group": "Round 1",
        "tests": [{"id": 1, "input": text, "output": answer} for text, answer in tests],
        "srcPath": saved_path,
    }
    digest = hashlib.md5(saved_path.encode()).hexdigest()
    path = Path(source).parent / ".cph" / f".{Path(source).name}_{digest}.prob"
    write_files({source: "print(input())", path: json.dumps(problem | fields)})
    return path


def list_tests(arguments):
    tests = load_arguments(arguments, is_suite=True).package.tests
    return [(test.name, test.text, test.answer) for test in tests]


def test_tests_and_limits_are_loaded():
    path = write_cph_file("a.py", ("1\r\n2", "3\r\n"), ("", ""), ("4", " \n"), ("", "5"))
    assert list_tests("a.py") == [
        ("CPH 1", "1\n2\n", "3\n"),
        ("CPH 3", "4\n", None),
        ("CPH 4", "", "5\n"),
    ]
    problem = load_arguments("a.py . --memory-limit 9")
    assert (problem.time_limit, problem.memory_limit) == (1.5, 9)
    assert f"From {path}: time limit 1.5 s." in join_notes(problem)


def test_wrong_answer_names_the_test():
    write_cph_file("a.py", ("1", "1"), ("2", "3"))
    status, out, _ = invoke_stress("a.py")
    assert (status, "CPH 2" in out) == (1, True)


def test_each_source_gets_its_own_file_also_after_a_move():
    write_cph_file("p/a.py", ("current", ""))
    write_cph_file("p/a.py", ("copied", ""), saved_path="/elsewhere/a.py")
    write_cph_file("p/aa.py", ("other", ""))
    write_files({"p/b.py": "", "p/test/1.in": "unclear"})
    os.utime(write_cph_file("p/a.py", ("current", "")), (1, 1))
    assert list_tests("p/a.py") == list_tests("-- pypy3 p/a.py") == [("CPH 1", "current\n", None)]
    Path("p").rename("moved")
    assert list_tests("moved/a.py") == [("CPH 1", "copied\n", None)]
    assert list_tests("moved/aa.py") == [("CPH 1", "other\n", None)]
    assert list_tests("moved/b.py") == []


def test_file_of_another_problem_is_not_mixed_with_a_directory():
    write_cph_file("a.py", ("1", "1"))
    write_files({"p/1.in": "2", "puzzlepad.json": '{"url": "https://example.org/b"}'})
    assert list_used_names(load_arguments("a.py p")) == {"1.in"}
    assert list_used_names(load_arguments("a.py .")) == {"p/1.in"}


def test_file_is_used_with_the_received_directory_of_the_same_problem():
    write_cph_file("A_Echo.py", ("1", "1"))
    write_files({"A-Echo/1.in": "2", "A-Echo/puzzlepad.json": '{"url": "https://example.org/a"}'})
    assert list_used_names(load_arguments("A_Echo.py")) == {"CPH 1", "1.in"}
    write_files({"A-Echo/puzzlepad.json": '{"url": "https://example.org/b"}'})
    problem = load_arguments("A_Echo.py")
    assert (list_used_names(problem), "Skipped .cph" in join_notes(problem)) == ({"1.in"}, True)


def test_local_problem_has_no_limits():
    write_cph_file("a.py", ("1", "1"), local=True, timeLimit=3000, memoryLimit=1024)
    problem = load_arguments("a.py")
    assert (problem.time_limit, problem.memory_limit) == (5, None)


def test_interactive_problem_is_refused_unless_options_give_inputs():
    write_cph_file("a.py", ("1", "1"), interactive=True)
    status, _, err = invoke_cli("stress", "a.py")
    assert (status, "is an interactive problem" in err) == (2, True)
    write_files({"1.in": "1"})
    assert list_used_names(load_arguments("a.py --input 1.in")) == {"1.in"}


def test_custom_checker_moves_with_the_directory():
    paths = {"saved_path": "c:\\old\\a.py", "customCheckerPath": "C:\\old\\tools\\even.py"}
    write_cph_file("a.py", ("2", "4"), ("6", ""), **paths)
    with pytest.raises(InputError, match=r"custom checker “tools.even\.py”"):
        load_arguments("a.py")
    write_files({"tools/even.py": "import sys\nsys.exit(int(open(sys.argv[2]).read()) % 2)"})
    assert invoke_cli("test", "a.py").status == 0
    write_files({"a.py": "print(3)"})
    assert invoke_stress("a.py").out.startswith("Wrong answer")


def test_invalid_file_names_the_field():
    write_cph_file("a.py", ("1", "1"), (2, "2"))
    with pytest.raises(InputError, match=r"\.prob”: the field “tests\[1\]\.input” must be a str"):
        load_arguments("a.py")
