"""`hunt` and `stress` reject invalid options and problems before they build anything."""

from pathlib import Path

import pytest

from tests.support.command_line import invoke_cli
from tests.support.hunt_command import MAXIMUM_PROBLEM, hunt_source, invoke_stress, write_files

pytestmark = pytest.mark.usefixtures("enter_temporary_directory")

ECHO = "print(input())"
SITE = ("--site", "https://example.org/")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("sol.py empty", "Add --gen FILE"),
        ("sol.py gen.py", "is not a directory"),
        ("sol.py gone", "Cannot read “gone”"),
        ("sol.py . --ref gone.py", "Cannot read “gone.py”"),
        ("sol.py . --checker notes.kt", "known suffixes"),
        ("sol.py . --tolerance nan", "--tolerance must be"),
        ("sol.py . --save a/b", "Cannot write"),
    ],
)
def test_invalid_stress_option_is_rejected_before_build(arguments, cause):
    write_files(MAXIMUM_PROBLEM | {"notes.kt": "", "empty/.keep": ""})
    status, _, err = invoke_stress(*arguments.split())
    assert status == 2
    assert cause in err
    assert "Preparing" not in err


@pytest.mark.parametrize(
    ("sizes", "cause"),
    [
        ({"gen.cpp": 5 * 2**20}, "“gen.cpp” is larger than Puzzlepad's limit of 4 MB"),
        ({f"gen{n}.cpp": 0 for n in range(101)}, "There are 101 generators"),
        ({f"{n}.in": 0 for n in range(5001)}, "number 5,001"),
        ({f"{n}.{end}": 2**24 for n in range(17) for end in ("in", "ans")}, "take 544 MB"),
    ],
)
def test_oversized_problem_is_rejected_before_build(sizes, cause):
    for name, size in {"sol.py": 0, **sizes}.items():
        with Path(name).open("wb") as file:
            file.truncate(size)
    status, _, err = invoke_stress("sol.py", ".")
    assert status == 2
    assert cause in err
    assert "Preparing" not in err


def test_checker_in_unsupported_language_is_an_error():
    write_files({"sol.py": ECHO, "1.in": "1", "1.ans": "2", "checker.go": ""})
    status, _, err = invoke_stress("sol.py", ".")
    assert (status, "checker.go” cannot be built" in err) == (2, True)


@pytest.mark.parametrize("name", ["sol.py", "brute.py", "1.ans", "link"])
def test_save_rejects_program_or_answer_path(name):
    files = {"sol.py": "print(input(), 0)", "brute.py": ECHO, "1.in": "1", "1.ans": "1"}
    write_files(files)
    Path("link").symlink_to("1.ans")
    status, _, err = invoke_stress("sol.py", ".", "--save", name)
    assert (status, "one of the problem's own files" in err) == (2, True)
    assert {name: Path(name).read_text() for name in files} == files


@pytest.mark.parametrize(
    ("variable", "value", "cause"),
    [("PATH", "", "g++ and clang++"), ("CXX", "no-such++ -O1", "CXX names “no-such++”")],
)
def test_missing_compiler_error_names_the_compiler(variable, value, cause, monkeypatch):
    monkeypatch.delenv("CXX", raising=False)
    monkeypatch.setenv(variable, value)
    status, _, err = hunt_source("sol.cpp", "int main() {}")
    assert status == 2
    assert cause in err


def test_missing_or_extra_source_file_is_rejected():
    assert "Cannot read “gone.cpp”" in invoke_cli("hunt", "quartets", "gone.cpp").err
    assert "Unexpected: b.cpp" in invoke_cli("hunt", "quartets", "a.cpp", "b.cpp").err


@pytest.mark.parametrize(("name", "options"), [("sol.rs", SITE), ("sol.py", ())])
def test_share_code_requires_site_and_browser_language(name, options):
    status, _, err = hunt_source(name, "", "--share-code", *options)
    assert status == 2
    assert "--share-code needs" in err
