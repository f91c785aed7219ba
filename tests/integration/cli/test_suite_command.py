"""`puzzlepad test`, and the options that it shares with the other commands that judge."""

import json
import re
import signal
import sys
import unicodedata
from pathlib import Path
from unittest.mock import patch

import pytest

from tests.support.command_line import invoke_cli, spawn_cli, wait_for_cli
from tests.support.hunt_command import (
    ALWAYS_YES_COMMAND,
    MAXIMUM_PROBLEM,
    invoke_hunt,
    invoke_stress,
    make_python_command,
    read_tree,
    require_sanitizers,
    write_files,
)

pytestmark = pytest.mark.usefixtures("workspace")

ECHO = "print(input())"
ALLOCATION = "data = b'x' * (150 << 20)"


def invoke_test(*arguments):
    return invoke_cli("test", "--time-limit", 60, *arguments)


def get_verdicts(out):
    return {test["test"]: test["verdict"] for test in json.loads(out)["tests"]}


@pytest.mark.slow
def test_every_test_gets_its_own_verdict_time_and_memory():
    actions = {"1": "pass", "2": "print(0)", "3": "1 / 0", "4": "time.sleep(60)", "5": ALLOCATION}
    actions["10"] = "time.sleep(0.3)"
    write_files({"sol.py": "import time\nexec(input())\nprint('ok')"})
    for name, action in actions.items():
        write_files({f"test/{name}.in": action, f"test/{name}.out": "ok"})
    tree = read_tree(Path())
    limits = ["--time-limit", 2, "--memory-limit", 100]
    status, out, _ = invoke_cli("test", "sol.py", *limits, "--json")
    report = json.loads(out)
    assert (status, report["verdict"], report["input"]) == (1, "WA", "print(0)\n")
    assert (report["expected"], report["output"]) == ("ok", "0\nok\n")
    tests = report["tests"]
    assert [(test["solution"], test["test"]) for test in tests] == [
        ("sol.py", f"test/{name}.in") for name in actions
    ]
    assert [test["verdict"] for test in tests] == ["AC", "WA", "RE", "TLE", "MLE", "AC"]
    assert tests[5]["seconds"] >= 0.3
    assert tests[4]["memory"] > 100 > tests[5]["memory"] > 1
    assert read_tree(Path()) == tree


@pytest.mark.parametrize("lang", ["en", "ko"])
def test_table_is_aligned_and_failures_fit_the_terminal(lang, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.setenv("LINES", "30")
    lines = [f"row {number}" for number in range(100)]
    write_files({"sol.py": "print(open(0).read().replace('row 70', 'row -1'))"})
    names = ["1", "예제", unicodedata.normalize("NFD", "한글é"), "긴이름" * 20, "esc\x1b[2J"]
    for index, name in enumerate(names):
        text = "\n".join([*lines, str(index)])
        write_files({f"{name}.in": text, f"{name}.out": text})
    status, out, _ = invoke_test("sol.py", ".", "--lang", lang)

    def measure_width(line):  # The only wide characters here are Hangul syllables.
        line = unicodedata.normalize("NFC", line)
        return len(line) + len(re.findall("[가-힣]", line))

    table = out.splitlines()[: len(names) + 1]
    assert (status, "\x1b" in out) == (1, False)
    assert {measure_width(line) for line in table} == {79}
    verdict_starts = {measure_width(re.split("WA|Verdict|결과", line)[0]) for line in table}
    assert len(verdict_starts) == 1
    assert sum((measure_width(line) - 1) // 80 + 1 or 1 for line in out.splitlines()) < 30
    assert re.search(r"(?s) row 0\n.* row 70\n.* row -1\n", out)
    assert invoke_test("sol.py", ".", "--verbose").out.count("Wrong answer") == len(names)


def test_difference_far_into_a_line_is_shown():
    values = " ".join(map(str, range(1000)))
    write_files({"sol.py": "print(input().replace(' 777 ', ' -1 '))", "1.in": values})
    write_files({"1.out": values})
    out = invoke_test("sol.py").out
    assert re.search("Expected .*776 777 778", out)
    assert re.search("Found .*776 -1 778", out)


@pytest.mark.parametrize(
    ("files", "status", "verdict", "expected_part"),
    [
        ({}, 2, "ERROR", "No tests were found"),
        ({"gen.py": "("}, 2, "ERROR", "generator, but no test"),
        ({"1.in": "1"}, 2, "ERROR", "Nothing was compared"),
        ({"1.in": "1", "brute.py": ECHO}, 0, "AC", "The only test passed"),
        ({"1.in": "1", "brute.py": "1 / 0"}, 2, "ERROR", "could not be judged"),
        ({"1.in": "1", "1.out": "1", "2.in": "2"}, 0, "AC", "1 test has no expected output"),
        ({"1.in": "1", "1.out": "1", "2.in": "\0\0\0"}, 2, "ERROR", "could not be judged"),
        ({"1.in": "1", "1.out": "1", "gen.c": "(", "brute.c": "("}, 0, "AC", "passed"),
        ({"1.in": "1", "1.out": "1", "validator.py": "exit(1)"}, 2, "ERROR", "not be judged"),
        ({"1.in": "1", "1.out": "1", "sol.py": "("}, 2, "ERROR", "SyntaxError"),
    ],
)
def test_only_a_complete_comparison_is_a_pass(files, status, verdict, expected_part):
    write_files({"sol.py": ECHO, **files})
    result = invoke_test("sol.py", "--json")
    assert (result.status, json.loads(result.out)["verdict"]) == (status, verdict)
    assert expected_part in json.loads(result.out)["message"]
    result = invoke_test("sol.py")
    assert (result.status, expected_part in result.out + result.err) == (status, True)


@pytest.mark.skipif(sys.platform != "linux", reason="macOS does not poll a run's memory")
def test_only_a_killed_run_has_a_lower_bound_on_memory():
    write_files({"sol.py": "exec(input())", "1.in": "pass"})
    # A run that is judged only by its peak, after it has exited.
    with patch("puzzlepad.execution.memory.read_resident_bytes", return_value=0):
        out = invoke_test("sol.py", "--memory-limit", 1).out
    assert re.search(r"1\.in +MLE +\d+ ms +[\d.]+ MB", out)
    write_files({"1.in": "import time; time.sleep(600)"})
    assert re.search(r"1\.in +MLE +\d+ ms +>", invoke_test("sol.py", "--memory-limit", 1).out)


@pytest.mark.parametrize("arguments", [["test"], ["stress"], ["hunt", "quartets"]])
def test_empty_command_is_an_error(arguments):
    write_files({"1.in": "1", "1.out": "1"})
    status, _, err = invoke_cli(*arguments, "--", "")
    assert (status, "after -- is empty" in err) == (2, True)


@pytest.mark.skipif(sys.platform == "win32", reason="a symbolic link needs a privilege")
def test_symbolic_link_loop_gives_no_traceback():
    write_files({"sol.py": ECHO, "1.in": "1", "1.out": "1"})
    Path("loop").symlink_to("loop")
    status, _, err = invoke_test("sol.py", "loop")
    assert (status, "Cannot read “loop”" in err) == (2, True)
    assert invoke_stress("sol.py", "--save", "loop").status == 0


def test_command_is_the_solution():
    write_files({"p/1.in": "1", "p/1.out": "1", "p/2.in": "2", "p/2.out": "3"})
    status, out, _ = invoke_test("p", "--json", "--", "cat")
    assert (status, get_verdicts(out)) == (1, {"1.in": "AC", "2.in": "WA"})
    assert json.loads(out)["tests"][0]["solution"] == "cat"


@pytest.mark.slow
def test_undefined_behaviour_has_its_line_and_a_note_on_the_figures():
    require_sanitizers("cc")
    code = 'int a[2], i;\nint main() {\nscanf("%d", &i);\nprintf("%d", a[i]);\n}'
    write_files({"sol.c": f"#include <stdio.h>\n{code}", "1.in": "1", "1.out": "0"})
    status, out, _ = invoke_test("sol.c")
    assert (status, "inflate" in out) == (0, False)
    write_files({"2.in": "2", "2.out": "0"})
    status, out, _ = invoke_test("sol.c")
    assert (status, "inflate" in out) == (1, True)
    assert re.search(r"(?s)2\.in +UB.*sol\.c(:|, line )5", out)


@pytest.mark.slow
def test_interrupt_reports_the_finished_tests():
    write_files({"sol.py": "exec(input())", "1.in": "print(1)", "1.out": "1"})
    write_files({"2.in": "import time; time.sleep(600)", "2.out": "2"})
    process = spawn_cli("test", "sol.py", "--time-limit", 600, "--json")
    next(line for line in process.stderr if "1 of 2 tests run" in line)
    process.send_signal(signal.SIGINT)
    status, out, _ = wait_for_cli(process)
    assert (status, json.loads(out)["verdict"], get_verdicts(out)) == (130, "ERROR", {"1.in": "AC"})


@pytest.mark.parametrize(
    "arguments",
    ["test", "test gone.py", "stress --seed x", "hunt gone -- true", "check quartets gone -"],
)
def test_json_reports_an_error_as_one_object(arguments):
    name, *others = arguments.split()
    status, out, err = invoke_cli(name, "--json", *others)
    report = json.loads(out)
    assert (status, report["verdict"], report["input"]) == (2, "ERROR", None)
    assert report["message"] in err


def test_json_of_check_and_hunt():
    write_files({"1.in": "1\n1 A 2 1A yes\n"})
    for output, expected in (("yes", (0, "AC")), ("no", (1, "WA"))):
        status, out, _ = invoke_cli("check", "quartets", "1.in", "-", "--json", stdin=output)
        assert (status, json.loads(out)["verdict"]) == expected
    status, out, _ = invoke_hunt(ALWAYS_YES_COMMAND, "--json", "--save", "fail.in")
    report = json.loads(out)
    assert (status, report["verdict"], report["output"], report["seed"]) == (1, "WA", "yes\n", 1)
    assert report["input"] == Path("fail.in").read_text()
    assert report["expected"] == Path("fail.out").read_text()
    assert report["expected"] == invoke_cli("solve", "quartets", "fail.in").out


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({"1.out": "1"}, (0, "AC", None)),
        ({}, (0, None, None)),
        ({"1.out": "2"}, (1, "WA", "1\n")),
        ({"brute.py": "1 / 0"}, (2, "ERROR", "1\n")),
        ({"sol.py": ALLOCATION}, (1, "MLE", "1\n")),
    ],
)
def test_json_of_stress(files, expected):
    write_files({"sol.py": ECHO, "1.in": "1", **files})
    status, out, _ = invoke_stress("sol.py", ".", "--json", "--memory-limit", 100)
    assert (status, json.loads(out)["verdict"], json.loads(out)["input"]) == expected


@pytest.mark.skipif(sys.platform != "linux", reason="it needs /dev/full")
def test_failed_save_still_reports_the_failure():
    write_files({"sol.py": ECHO, "1.in": "1", "1.out": "2"})
    status, out, err = invoke_stress("sol.py", ".", "--json", "--save", "/dev/full")
    assert (status, json.loads(out)["verdict"], "Cannot write" in err) == (2, "WA", True)


@pytest.mark.slow
def test_hunt_enforces_the_memory_limit():
    command = make_python_command(ALLOCATION)
    status, out, _ = invoke_hunt(command, "--memory-limit", 100, "--seconds", 0.01, "--json")
    assert (status, json.loads(out)["verdict"]) == (1, "MLE")


@pytest.mark.slow
def test_saved_counterexample_is_a_test_without_the_reference():
    write_files(MAXIMUM_PROBLEM)
    assert invoke_stress("sol.py", ".", "--save", "fail.in").status == 1
    Path("brute.py").unlink()
    assert get_verdicts(invoke_test("sol.py", "--json").out) == {"fail.in": "WA"}
