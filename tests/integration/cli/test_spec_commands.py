"""`spec`, `generate FILE.spec` and `validate`, and a stress test that has no generator."""

import json
import math
from pathlib import Path

import pytest

from puzzlepad.cli.failure_store import DIRECTORY_VARIABLE
from tests.support.command_line import ENVIRONMENT, invoke_cli, spawn_cli, wait_for_cli
from tests.support.hunt_command import write_files
from tests.support.links import decode_link

pytestmark = pytest.mark.usefixtures("workspace")

STATEMENT = """# Echo
time limit per test: 40 seconds

## Input
The only line contains one integer $n$ ($1 \\le n \\le 20$).

## Sample Input 1
```
3
```
## Sample Output 1
```
3
```
## Sample Input 2
```
4
```
## Sample Output 2
```
4
```
"""
GUESSED_SPEC = "N\n1 <= N <= 12  # guess: from the samples\n"
COPRIME_SPEC = "A B\n2 <= A, B <= 50\nassert gcd(A, B) == 1\n"
PROGRAMS = {"sol.py": "print(min(int(input()), 5))", "brute.py": "print(input())"}
SAMPLE = {"1.in": "4\n", "1.out": "4\n"}


@pytest.fixture(autouse=True)
def failure_directory(monkeypatch, tmp_path_factory):
    monkeypatch.setenv(DIRECTORY_VARIABLE, str(tmp_path_factory.mktemp("failures")))


def read_report(command, *arguments):
    status, out, _ = invoke_cli(command, "sol.py", "--json", "--time-limit", 60, *arguments)
    return {**json.loads(out), "status": status}


def list_verdicts(*arguments):
    return {test["test"]: test["verdict"] for test in read_report("test", *arguments)["tests"]}


def test_statement_alone_gives_a_shrunk_counterexample_and_writes_nothing():
    write_files({**PROGRAMS, "statement.md": STATEMENT})
    status, out, err = invoke_cli("stress", "sol.py")
    assert (status, out.split("\n")[0]) == (1, "Wrong answer")
    assert "Input:\n6\n" in out
    assert "1 <= n <= 20" in err
    assert "time limit 40 s" in err
    assert sorted(path.name for path in Path().iterdir()) == ["brute.py", "sol.py", "statement.md"]


def test_samples_of_the_statement_are_tests_without_duplicates():
    write_files({"sol.py": PROGRAMS["sol.py"], "statement.md": STATEMENT, "1.in": " 4 \r\n"})
    assert list_verdicts() == {"1.in": "AC", "statement#1": "AC"}


def test_tests_without_a_reference_are_only_run():
    write_files({"sol.py": PROGRAMS["sol.py"], **SAMPLE})
    report = read_report("stress")
    assert (report["status"], report["passed"]) == (0, 1)


def test_inferred_guess_differs_until_it_is_confirmed():
    write_files({**PROGRAMS, **SAMPLE, "sol.py": "print(min(int(input()), 4))"})
    assert list_verdicts() == {"1.in": "AC"}
    report = read_report("stress", "--save", "fail.in")
    assert (report["status"], report["verdict"]) == (1, "DIFFERS")
    assert report["doubts"]
    assert report["saved"] == "fail-unconfirmed.in"
    assert list_verdicts("--forget") == {"1.in": "AC", report["saved"]: "DIFFERS"}
    assert list_verdicts() == {"1.in": "AC", report["saved"]: "DIFFERS"}
    without_spec = read_report("stress", "--input", report["saved"], "--ref", "brute.py")
    assert (without_spec["verdict"], len(without_spec["doubts"])) == ("DIFFERS", 1)
    assert read_report("stress")["verdict"] == "DIFFERS"
    assert not Path("input.spec").exists()
    assert read_report("stress", "--confirm-spec")["verdict"] == "WA"
    assert "# confirmed" in Path("input.spec").read_text("utf-8")
    assert list_verdicts() == {"1.in": "AC", report["saved"]: "WA"}


def test_statement_gives_the_tolerance_and_the_letter_case():
    rules = "## Output\nThe absolute error may be $10^{-6}$. Print letters in any case.\n"
    statement = f"{rules}## Sample Input\n3\n## Sample Output\nYES 0.3333333\n"
    write_files({"sol.py": "print('Yes', 1 / int(input()))", "statement.md": statement})
    assert list_verdicts() == {"statement#1": "AC"}


def test_one_of_several_answers_is_wrong_only_by_a_checker():
    statement = f"{STATEMENT}## Output format\nIf there are several answers, print any of them."
    write_files({"sol.py": "print(-int(input()))", "statement.md": statement})
    write_files({"brute.py": "print(2 * int(input()))"})
    report = read_report("stress", "--site", "https://example.org/")
    assert decode_link(report["link"])[1]["hasSeveralAnswers"] is True
    assert (report["verdict"], "add a checker" in report["message"]) == ("DIFFERS", True)
    assert set(list_verdicts().values()) == {"DIFFERS"}
    write_files({"checker.py": "import sys\nsys.exit('-' in open(sys.argv[2]).read())"})
    assert set(list_verdicts().values()) == {"WA"}


@pytest.mark.parametrize("script", ["a = Analysis(\n['sol.py'])", "Name: x\n%description\n"])
def test_build_script_is_no_spec(script):
    write_files({**PROGRAMS, "app.spec": script, "input.spec": GUESSED_SPEC})
    assert read_report("stress")["input"] == "6\n"


def test_spec_command_does_not_mix_the_samples_of_two_problems():
    write_files({"a.py": "", "b.py": "", "a1.in": "4\n", "b1.in": "two words\n"})
    status, _, err = invoke_cli("spec")
    assert (status, "puzzlepad spec a.py" in err) == (2, True)
    Path("a.spec").write_text(invoke_cli("spec", "a.py").out, "utf-8")
    assert [invoke_cli("validate", "a.spec", name).status for name in ("a1.in", "b1.in")] == [0, 1]


def test_invalid_excludes_the_last_input_and_goes_on():
    write_files({**PROGRAMS, "input.spec": GUESSED_SPEC})
    assert "--invalid needs" in read_report("stress", "--invalid")["message"]
    status, out, _ = invoke_cli("stress", "sol.py")
    assert (status, "Wrong answer" in out, "--input" in out) == (1, False, False)
    assert "Line 2 is a guess: 1 <= N <= 12" in out
    assert read_report("stress", "--invalid")["input"] == "7\n"
    assert Path("input.spec").read_text("utf-8") == f'{GUESSED_SPEC}exclude "6"\n'
    assert list_verdicts() == {"counterexample 2": "DIFFERS"}
    Path("input.spec").unlink()
    assert not read_report("test").get("tests")


def test_confirming_keeps_the_spec_of_another_problem():
    write_files({"sol.py": "", "a.py": PROGRAMS["sol.py"], "b.py": "", "a1.in": "4", "b.spec": "?"})
    write_files({"brute_a.py": PROGRAMS["brute.py"]})
    assert invoke_cli("test", "a.py", "--confirm-spec").status == 0
    assert (Path("b.spec").read_text("utf-8"), Path("a.spec").exists()) == ("?", True)


def test_link_carries_the_spec_and_the_statement():
    write_files({**PROGRAMS, "statement.md": STATEMENT, "input.spec": GUESSED_SPEC})
    _, fields = decode_link(read_report("stress", "--site", "https://example.org/")["link"])
    assert fields["files"]["input.spec"] == GUESSED_SPEC
    assert fields["files"]["statement.md"] == STATEMENT
    assert not fields.get("input")


def test_printed_spec_generates_and_validates():
    write_files({"page.md": STATEMENT, "input.spec": "stale", "1.in": "another problem"})
    Path("input.spec").write_text(invoke_cli("spec", "--statement", "page.md").out, "utf-8")
    assert 1 <= int(invoke_cli("generate", "input.spec", "--size", "max").out) <= 20
    assert invoke_cli("validate", "input.spec", stdin="20\n").status == 0
    status, out, _ = invoke_cli("validate", "input.spec", stdin="\n21\n")
    assert (status, out.startswith("Line 2")) == (1, True)


def test_commands_honour_assertions():
    write_files({"a.spec": COPRIME_SPEC, "bad.in": "4 6\n"})
    texts = [invoke_cli("generate", "a.spec", "--seed", seed).out for seed in (1, 2, 3, 1)]
    assert texts[0] == texts[3]
    assert all(math.gcd(*map(int, text.split())) == 1 for text in texts)
    assert invoke_cli("validate", "a.spec", stdin="4 7").status == 0
    status, out, _ = invoke_cli("validate", "a.spec", "bad.in")
    assert (status, "line 3 of the spec" in out) == (1, True)


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        (["generate", "broken.spec"], "broken.spec, line 2: "),
        (["validate", "broken.spec"], "broken.spec, line 2: "),
        (["generate", "strict.spec"], "reject nearly every input"),
        (["generate", "strict.spec", "--shape", "chain"], "only to a built-in puzzle"),
        (["generate", "quartets", "--size", "max"], "must be a whole number"),
        (["generate", "strict.spec", "--size", "-1"], "not -1"),
        (["generate", "exit.spec"], "ended without a result.\n"),
        (["validate", "absent.spec"], "absent.spec"),
        (["spec"], "no statement and no sample"),
    ],
)
def test_error_names_its_cause(arguments, expected, monkeypatch):
    monkeypatch.setattr("puzzlepad.cli.spec_commands.MAX_ATTEMPT_COUNT", 3)
    write_files({"broken.spec": "N\nK <= 3", "strict.spec": f"{GUESSED_SPEC}assert N < 0"})
    write_files({"exit.spec": f"{GUESSED_SPEC}assert __import__('sys').exit()"})
    status, out, err = invoke_cli(*arguments)
    assert (status, out) == (2, "")
    assert expected in err


def test_suite_without_a_spec_imports_no_spec_module():
    write_files({**PROGRAMS, **SAMPLE})
    environment = {**ENVIRONMENT, "PYTHONPROFILEIMPORTTIME": "1"}
    status, _, err = wait_for_cli(spawn_cli("test", "sol.py", env=environment))
    assert (status, "puzzlepad.stress.problem" in err) == (0, True)
    assert "puzzlepad.spec" not in err
