"""`puzzlepad stress` on typical contest directories, with real processes and compilers."""

import signal
import subprocess
from pathlib import Path

import pytest

from tests.support.command_line import PUZZLEPAD, invoke_cli
from tests.support.execution import wait_until
from tests.support.hunt_command import (
    MAXIMUM_PROBLEM,
    get_section,
    get_verdict_lines,
    invoke_stress,
    require_sanitizers,
    write_files,
)
from tests.support.links import decode_link

pytestmark = pytest.mark.usefixtures("workspace")

ECHO = "print(input())"
FENCE = """#include <stdio.h>
int main(void) {
  freopen("fence.in", "r", stdin);
  freopen("fence.out", "w", stdout);
  int n, total = 0, height;
  scanf("%d", &n);
  for (int i = 0; i < n; i++) {
    scanf("%d", &height);
    total += TERM;
  }
  printf("%d\\n", total);
}"""
SIZED_GENERATOR = """import random, sys
n = int(sys.argv[2])
print(n)
print(*(random.randint(1, 10**9) for _ in range(n - MISSING)))"""


def write_fence_problem(solution_term, reference_term, missing=0):
    require_sanitizers("gcc")
    write_files(
        {
            "fence.c": FENCE.replace("TERM", solution_term),
            "naive.c": FENCE.replace("TERM", reference_term),
            "make.py": SIZED_GENERATOR.replace("MISSING", str(missing)),
            "fence.in": "1\n4\n",
            "fence.out": "stale\n",
        }
    )
    return "fence.c", ".", "--gen", "make.py -n {2..40} {seed}", "--seconds", 5


@pytest.mark.slow
def test_programs_using_named_files_get_shrunk_counterexample():
    arguments = write_fence_problem("i < 3", "1")
    status, out, err = invoke_stress(*arguments, "--site", "https://example.org")
    assert (status, get_section(out, "Input").split()[0]) == (1, "4")
    assert get_verdict_lines(out) == ["Wrong answer", "Line 1: expected 4, found 3."]
    assert "Skipped fence.out: the solution writes that file" in err
    assert (Path("fence.in").read_text(), Path("fence.out").read_text()) == ("1\n4\n", "stale\n")
    assert "--gen 'make.py -n {2..40} {seed}'" in get_section(out, "To repeat this stress test")
    state = decode_link(get_section(out, "Open it in the page"))[1]
    assert state["generatorArguments"] == {"gen_make.py": "-n {2..40} {seed}"}


@pytest.mark.slow
def test_reference_undefined_behaviour_is_reported_with_line():
    arguments = write_fence_problem("height", "height")
    int64_solution = FENCE.replace("TERM", "height").replace(
        "int n, total = 0,", "long long total = 0; int n,"
    )
    write_files({"fence.c": int64_solution.replace('"%d\\n"', '"%lld\\n"')})
    status, out, err = invoke_stress(*arguments)
    assert (status, out) == (2, "")
    assert "naive.c, line 9: undefined behaviour" in err


@pytest.mark.slow
def test_truncated_input_is_attributed_to_generator():
    arguments = write_fence_problem("height % 7; height = 0", "height % 7", missing=1)
    status, out, err = invoke_stress(*arguments)
    assert (status, out) == (2, "")
    assert "from make.py -n {2..40} {seed} ends too soon" in err


def test_no_judged_input_exits_with_status_2():
    write_files({"sol.py": ECHO, "ref.py": "while True: pass", "1.in": "1"})
    status, out, _ = invoke_cli("stress", "sol.py", ".", "--time-limit", 0.5, "--seconds", 0.1)
    assert status == 2
    assert "No failure found" not in out


def test_tests_are_paired_by_case_insensitive_path():
    write_files({"SOL.PY": ECHO, "data/sample/1.in": "1", "data/sample/1.ANS": "1", "notes.md": ""})
    write_files({"data/secret/1.in": "2", "data/secret/1.ans": "2", "data/secret/1.out": "3"})
    write_files({"in1.txt": "4", "ans1.txt": "4", "t_1.in.txt": "5", "t_1.out.txt": "5"})
    status, out, err = invoke_stress("SOL.PY", ".")
    assert (status, "Fixed tests (4)" in out) == (0, True)
    assert "Skipped data/secret/1.out: data/secret/1.ans is the answer" in err
    assert "Skipped notes.md" in err


def test_utf16_answer_is_decoded_and_binary_answer_prevents_pass():
    write_files({"sol.py": ECHO, "1.in": "1", "2.in": "2", "2.ans": "2"})
    Path("1.ans").write_text("7\r\n", encoding="utf-16")
    assert (
        get_verdict_lines(invoke_stress("sol.py", ".").out)[1]
        == "Test 1.in failed. Line 1: expected 7, found 1."
    )
    Path("1.ans").write_bytes(b"\x89PNG\r\n\x1a\n\0\0")
    status, out, _ = invoke_stress("sol.py", ".")
    assert status == 2
    assert "1 of 2 fixed tests did not run" in out
    assert "1.ans: it is not UTF-8 text" in out


def test_save_uses_numbered_name_instead_of_overwriting_test():
    write_files(
        {"sol.py": "print(min(5, int(input())))", "ref.py": ECHO, "a.in": "1", "b.in": "77"}
    )
    assert invoke_stress("sol.py", ".", "--save", "a.in").status == 1
    assert [Path(name).read_text() for name in ("a.in", "a-2.in")] == ["1", "77\n"]


@pytest.mark.slow
def test_sigint_during_shrinking_reports_smallest_failure():
    """The generator blocks when it replays minimal choices, and the signal is sent then."""
    marker = Path("blocked").absolute()
    generator = f"""import random, time
values = [random.randint(-9, -1) for _ in range(random.randint(2, 3))]
if values == [-9, -9]:
    open({str(marker)!r}, "w").close()
    time.sleep(60)
print(len(values))
print(*values)"""
    write_files(MAXIMUM_PROBLEM | {"gen.py": generator})
    command = [*PUZZLEPAD, "stress", "sol.py", ".", "--seed", "1", "--time-limit", "60"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        wait_until(marker.exists)
        process.send_signal(signal.SIGINT)
        out, _ = process.communicate(timeout=50)
    assert (process.returncode, get_verdict_lines(out)[0]) == (130, "Wrong answer")
    assert "Shrinking stopped early" in out


@pytest.mark.parametrize("is_absolute", [False, True])
def test_generator_write_via_dunder_file_preserves_user_files(is_absolute):
    generator = """import os, random
with open(os.path.join(os.path.dirname(__file__), "tests", "0.in"), "w") as file:
    file.write(str(random.randint(1, 99)))"""
    write_files(
        {"p/sol.py": "print(0)", "p/ref.py": ECHO, "p/gen.py": generator, "p/tests/0.in": "0"}
    )
    directory = Path("p").absolute() if is_absolute else Path("p")
    status, out, err = invoke_stress(directory / "sol.py", directory)
    assert status == 1, err
    assert (get_section(out, "Input"), Path("p/tests/0.in").read_text()) == ("1\n", "0")
