"""Which failures the next command tries first, and which it must not try."""

import json
import re
import shlex
from pathlib import Path

import pytest

from puzzlepad.cli.failure_store import DIRECTORY_VARIABLE
from puzzlepad.stress.problem import StressProblem
from tests.support.command_line import invoke_cli
from tests.support.hunt_command import ALWAYS_YES_COMMAND, read_tree, write_files

pytestmark = pytest.mark.usefixtures("workspace")

ECHO = "print(input())"
GENERATOR = "import random, limits\nprint(random.randint(limits.LOW, 99))"
PROBLEM = {
    "sol.py": "print(min(int(input()), 5))",
    "brute.py": ECHO,
    "gen.py": GENERATOR,
    "limits.py": "LOW = 10",
    "1.in": "1",
    "1.out": "1",
}
HELPER_OPTIONS = ["--gen", "gen.py", "--ref", "brute.py"]


@pytest.fixture
def skip_shrinking(monkeypatch):
    """Shrinking takes most of a stress test's time, and does not decide what is remembered."""
    monkeypatch.setattr(StressProblem, "shrink", lambda *_: iter(()))


def read_report(command, *arguments):
    return json.loads(invoke_cli(command, "--json", "--time-limit", 60, *arguments).out)


def find_failure(*arguments):
    report = read_report("stress", "sol.py", *arguments)
    assert report["verdict"] == "WA"
    return report


def list_remembered_verdicts(*arguments):
    tests = read_report("test", "sol.py", *arguments)["tests"]
    return [test["verdict"] for test in tests if test["remembered"]]


@pytest.mark.slow
@pytest.mark.usefixtures("skip_shrinking")
def test_failure_is_tried_first_until_it_is_forgotten():
    write_files(PROBLEM)
    tree = read_tree(Path())
    first = find_failure(*HELPER_OPTIONS, "--seed", 1)
    assert (first["remembered"], find_failure(*HELPER_OPTIONS)["remembered"]) == (False, True)
    assert not find_failure(*HELPER_OPTIONS, "--seed", 1)["remembered"]
    assert "--seed" not in invoke_cli("stress", "sol.py", ".").out
    assert set(list_remembered_verdicts()) == {"WA"}
    assert read_tree(Path()) == tree

    write_files({"sol.py": ECHO})
    assert set(list_remembered_verdicts()) == {"AC"}
    assert list_remembered_verdicts("--forget") == list_remembered_verdicts() == []


@pytest.mark.slow
@pytest.mark.usefixtures("skip_shrinking")
def test_failure_is_skipped_while_it_may_be_invalid():
    write_files(PROBLEM)
    find_failure(".")
    for changes, expected in [
        ({"gen.py": GENERATOR.replace("99", "98")}, []),
        ({"limits.py": "LOW = 11"}, []),
        ({"1.in": "2", "1.out": "2"}, []),
        ({"validator.py": "assert int(input()) < 10"}, []),
        ({"brute.py": "print(input() + '0')"}, ["ERROR"]),  # It contradicts 1.out.
        ({"2.in": "2", "2.out": "2", "gen2.py": GENERATOR}, ["WA"]),
    ]:
        write_files(changes)
        assert list_remembered_verdicts(".") == expected, changes
        for name in changes:
            Path(name).unlink()
        write_files(PROBLEM)
    assert list_remembered_verdicts(".", "--gen", "gen.py {seed} 1") == []

    write_files({"brute.py": "print(input() + '0')"})
    assert read_report("stress", "sol.py", ".")["verdict"] == "ERROR"


@pytest.mark.usefixtures("skip_shrinking")
def test_unchanged_validator_and_reference_keep_a_failure_of_a_changed_generator():
    write_files(PROBLEM | {"validator.py": "assert 0 < int(input()) < 100"})
    find_failure(".")
    write_files({"limits.py": "LOW = 11"})
    assert list_remembered_verdicts(".") == ["WA"]
    write_files({"brute.py": f"{ECHO}  # The next problem."})
    assert list_remembered_verdicts(".") == []


@pytest.mark.usefixtures("skip_shrinking")
def test_failure_that_is_skipped_for_a_changed_generator_is_named():
    write_files(PROBLEM)
    text = find_failure(".")["input"]
    write_files({"limits.py": "LOW = 11"})
    path = re.search(r"--input (\S+)", invoke_cli("test", "sol.py").err)[1]
    assert read_report("test", "sol.py", "--input", path)["input"] == text
    write_files({"1.in": "2", "1.out": "2"})
    assert "Skipped" not in invoke_cli("test", "sol.py").err


@pytest.mark.usefixtures("skip_shrinking")
def test_failure_is_skipped_for_tests_that_are_newer_than_it():
    write_files({name: code for name, code in PROBLEM.items() if name.endswith(".py")})
    find_failure(*HELPER_OPTIONS)
    assert list_remembered_verdicts() == ["WA"]
    write_files({"test/1.in": "3", "test/1.out": "3"})
    assert list_remembered_verdicts() == []
    assert "Skipped 1 remembered" in invoke_cli("test", "sol.py").err


@pytest.mark.usefixtures("skip_shrinking")
def test_rejected_failure_is_no_passed_test():
    write_files({name: code for name, code in PROBLEM.items() if name.endswith(".py")})
    find_failure()
    write_files({"validator.py": "assert int(input()) < 10"})
    status, out, _ = invoke_cli("test", "sol.py")
    assert (status, "No test ran" in out, "passed" in out) == (2, True, False)


@pytest.mark.usefixtures("skip_shrinking")
def test_failure_without_its_reference_prevents_a_pass():
    write_files(PROBLEM)
    Path("brute.py").rename("oracle.py")
    find_failure("--ref", "oracle.py")
    status, out, _ = invoke_cli("test", "sol.py", "--time-limit", 60)
    assert (status, "Add --ref FILE" in out) == (2, True)
    assert list_remembered_verdicts("--ref", "oracle.py") == ["WA"]


@pytest.mark.usefixtures("skip_shrinking")
def test_rerun_command_keeps_the_reference_beside_the_solution():
    write_files(PROBLEM)
    out = invoke_cli("stress", "sol.py", "--time-limit", 60).out
    command = re.search(r"To try this input first:\npuzzlepad (.*)", out)[1]
    assert read_report(*shlex.split(command), "--forget")["verdict"] == "WA"


def test_failure_depends_on_the_test_that_it_was_shrunk_from():
    validator = "assert int(input()) == len(input().split()) > 0"
    write_files({"sol.py": "print(-int(input()))", "brute.py": ECHO, "validator.py": validator})
    write_files({"1.in": "3\n7 8 9", "2.in": "4\n6 7 8 9"})
    assert find_failure(".")["input"].startswith("1\n")
    Path("validator.py").unlink()
    assert list_remembered_verdicts(".") == ["WA"]
    Path("1.in").unlink()
    assert list_remembered_verdicts(".") == []


def test_stress_starts_with_the_test_that_failed_last():
    write_files({"sol.py": ECHO, "1.in": "1", "1.out": "1", "2.in": "22", "2.out": "0"})
    assert read_report("test", "sol.py")["verdict"] == "WA"
    assert (find_failure(".")["passed"], find_failure(".", "--seed", 1)["passed"]) == (0, 1)


def test_hunt_remembers_beside_the_build_cache(tmp_path, monkeypatch):
    monkeypatch.delenv(DIRECTORY_VARIABLE)
    for name in ("XDG_CACHE_HOME", "LOCALAPPDATA"):
        monkeypatch.setenv(name, str(tmp_path / "cache"))

    def hunt(*options):
        return read_report("hunt", "quartets", *options, "--", *ALWAYS_YES_COMMAND)

    first, second = hunt("--seed", 1), hunt()
    assert (first["remembered"], second["remembered"], second["passed"]) == (False, True, 0)
    stored = [path.read_text() for path in tmp_path.glob("cache/puzzlepad/failures/*.in")]
    assert first["input"] in stored
    assert hunt("--seed", 1) | {"seconds": 0, "memory": 0} == first | {"seconds": 0, "memory": 0}
    assert not hunt("--forget")["remembered"]
