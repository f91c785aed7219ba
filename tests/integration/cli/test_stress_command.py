"""`puzzlepad stress` on problems whose programs are Python."""

import shlex
from pathlib import Path

import pytest

from puzzlepad.cli.stress import loading
from puzzlepad.execution import driver
from puzzlepad.stress.package.roles import get_role
from tests.support.command_line import invoke_cli
from tests.support.hunt_command import (
    MAXIMUM_PROBLEM,
    get_section,
    get_verdict_lines,
    invoke_stress,
    write_files,
)
from tests.support.links import decode_link

pytestmark = pytest.mark.usefixtures("workspace")

SITE = ("--site", "https://example.org")
ECHO = "print(input())"


@pytest.fixture(autouse=True)
def clear_search_path(workspace, monkeypatch):
    """With an empty PATH no compiler is found, and Python programs run in `sys.executable`."""
    monkeypatch.setenv("PATH", "")


@pytest.mark.slow
def test_failure_is_shrunk_marked_and_reproducible(monkeypatch):
    write_files(MAXIMUM_PROBLEM)
    status, out, _ = invoke_stress("sol.py", "--gen", "gen.py", "--ref", "brute.py")
    count, number = get_section(out, "Input").split()
    assert (status, count) == (1, "1")
    assert get_section(out, "Your program's output") == "max 0\n    ^\n"
    assert get_section(out, "Expected output") == f"max {number}\n    {'^' * len(number)}\n"
    assert get_verdict_lines(out) == [
        "Wrong answer",
        f"Line 1: expected “max {number}”, found “max 0”.",
    ]
    assert out.splitlines()[:2] == get_verdict_lines(out)
    assert "Found on try" not in out

    monkeypatch.setattr(driver, "count_cores", lambda: 3)
    by_seed = shlex.split(get_section(out, "To repeat this stress test"))
    by_input = shlex.split(get_section(out, "To try this input first"))
    assert get_section(invoke_cli(*by_seed[1:]).out, "Input") == get_section(out, "Input")
    assert Path(by_input[-1]).read_text() == get_section(out, "Input")
    out = invoke_cli(*by_input[1:], "--seconds", 0.01, "--verbose").out
    assert "Found on try 1, with 2 numbers." in out  # Alone, it may be two scalars.


def test_directory_assigns_roles_excluding_the_solution():
    names = {"sol.py": "correct_a.py", "brute.py": "correct_b.py", "gen.py": "generator_1.py"}
    write_files({f"p/{names[name]}": code for name, code in MAXIMUM_PROBLEM.items()})
    write_files({"p/rejected_a.py": "(", "p/correct_0.go": "", "p/metadata.yaml": ""})
    write_files({"p/a.in": "1\n-7", "p/a.out": "\x7fELF\0"})
    status, out, _ = invoke_stress("p/correct_a.py", "p", "--seconds", 0.01, "--verbose")
    assert (status, get_verdict_lines(out)[0]) == (1, "Wrong answer")
    assert "Found on try 1" in out
    assert "ELF" not in out

    Path("p/correct_b.py").unlink()
    status, out, err = invoke_stress("p/correct_a.py", "p", "--seconds", 0.01)
    assert status == 0
    assert "only for crashes" in out
    assert "correct_0.go: its language cannot be built" in err


@pytest.mark.parametrize(
    ("limit_ms", "options", "status"),
    [(60_000, [], 0), (1, [], 1), (60_000, ["--time-limit", 0.05], 1)],
)
def test_metadata_raises_default_time_limit(limit_ms, options, status, monkeypatch):
    monkeypatch.setattr(loading, "DEFAULT_TIME_LIMIT", 0.05)
    write_files({"sol.py": "import time\ntime.sleep(0.2)", "1.in": ""})
    write_files({"metadata.yaml": f"title: A\r\ntimeLimitMs: {limit_ms}\r\n"})
    assert invoke_cli("stress", "sol.py", ".", *options).status == status


def test_checker_uses_solution_output_without_other_reference():
    checker = "import sys\nassert open(sys.argv[2]).read() == open(sys.argv[3]).read()"
    write_files({"correct.py": ECHO, "checker.py": checker, "1.in": "5"})
    status, _, err = invoke_stress("correct.py", ".")
    assert status == 0
    assert "own output as the answer" in err


def test_reference_without_compiler_is_skipped():
    write_files({"sol.py": "print(1)", "ref_a.rs": "", "ref_b.py": "print(2)", "1.in": ""})
    assert "expected 2" in invoke_stress("sol.py", ".").out


@pytest.mark.parametrize(
    ("answer", "option"), [("0.50001 yes", "--tolerance 1e-05"), ("0.5 YES", "--ignore-case")]
)
def test_suggested_comparison_option_accepts_output(answer, option):
    write_files({"sol.py": ECHO, "big.in": "0.5 yes\r\n", "big.ans": answer})
    status, out, _ = invoke_stress("sol.py", "--input", "big.in")
    assert (status, get_verdict_lines(out)[-1]) == (1, f"To allow that, add {option}")
    assert invoke_stress("sol.py", "--input", "big.in", *option.split()).status == 0


def test_checker_files_do_not_overwrite_user_files():
    checker = """import sys
text, output, answer = (open(name).read().split() for name in sys.argv[1:])
sys.exit(None if output == answer else f"saw {text + output + answer}")"""
    write_files({"sol.py": "print(2)", "ref.py": "print(3)", "checker.py": checker, "1.in": "1"})
    write_files({"input.txt": "mine", "notes": "mine"})
    Path("answer.txt").symlink_to("notes")
    out = invoke_stress("sol.py", ".").out
    assert get_verdict_lines(out)[1].endswith("saw ['1', '2', '3']")
    assert "^" not in out
    assert Path("input.txt").read_text() == Path("notes").read_text() == "mine"


def test_validator_status_42_accepts_and_crash_shows_expected_output():
    validator = "raise SystemExit(42 if input() == '0' else 43)"
    write_files(
        {"sol.py": "1 / int(input())", "ref.py": ECHO, "validator.py": validator, "1.in": "0"}
    )
    status, out, _ = invoke_stress("sol.py", ".")
    assert (status, get_verdict_lines(out)[0]) == (1, "Runtime error")
    assert get_section(out, "Expected output") == "0\n"


@pytest.mark.parametrize(
    ("name", "code", "expected_parts"),
    [
        ("brute.py", "input()\n[][0]", ["Input:\n", 'brute.py", line 2', "The reference brute.py"]),
        ("gen.py", "import random\n1 / 0", ['gen.py", line 2', "The generator gen.py"]),
        ("gen.py", "print(", ["SyntaxError", " gen.py”"]),
        ("gen.py", "print(1); print(1)", ["always prints the same"]),
        ("validator.py", "assert False, 'too big'", ["Input:\n", "too big", "rejects what"]),
        ("validator.py", "import gone", ["No module named 'gone'"]),
        ("checker.py", "{}[1]", ["KeyError", "The checker checker.py"]),
    ],
)
@pytest.mark.slow
def test_helper_program_error_exits_with_status_2_and_stderr(name, code, expected_parts):
    write_files(MAXIMUM_PROBLEM | {"sol.py": MAXIMUM_PROBLEM["brute.py"], name: code})
    status, out, err = invoke_stress("sol.py", ".")
    assert (status, out) == (2, "")
    assert [part for part in expected_parts if part not in err] == []
    assert "hooked" not in err


def test_generator_imports_sibling_modules():
    generator = "import random, limits\nprint(random.randint(limits.LOW, 999))"
    write_files(
        {"sol.py": "print(0)", "ref.py": ECHO, "g/make.py": generator, "g/limits.py": "LOW = 7"}
    )
    out = invoke_stress("sol.py", "--gen", "g/make.py", "--ref", "ref.py", "--seconds", 0.01).out
    assert int(get_section(out, "Input")) >= 7


def test_link_file_names_encode_roles():
    write_files({"a.py": "print(0)", "b.py": ECHO, "x/c.py": "print(5)", "y/c.py": "print(6)"})
    write_files({"t.txt": "0", "t.ans": "0"})
    options = ["--ref", "b.py", "--gen", "x/c.py", "--gen", "y/c.py", "--input", "t.txt"]
    _, out, err = invoke_stress("a.py", *options, "--tolerance", 0.5, *SITE)
    page, state = decode_link(get_section(out, "Open it in the page"))
    files = state.pop("files")
    assert page == "https://example.org/stress/"
    assert state == {
        "puzzle": "stress",
        "name": "a",
        "input": "5\n",
        "tolerance": 0.5,
        "timeLimit": 60,
    }
    assert files["sol.py"] == "print(0)"
    assert sorted((get_role(name), text) for name, text in files.items()) == [
        ("answer", "0"),
        ("generator", "print(5)"),
        ("generator", "print(6)"),
        ("reference", ECHO),
        ("solution", "print(0)"),
        ("test", "0\n"),
    ]
    assert "holds your solution's code" in err

    out = invoke_stress("b.py", "--input", "t.txt", "--ignore-case", "--lang", "ko", *SITE).out
    page, state = decode_link(out.splitlines()[1])
    assert (page, state["input"], state["ignoreCase"]) == (f"{SITE[1]}/ko/stress/", "", True)
