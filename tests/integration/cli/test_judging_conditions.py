"""A solution runs with a judge's limits, and a failure to start is not a counterexample."""

import resource
import shlex
import sys
from pathlib import Path

import pytest

from puzzlepad.execution import stack_limit
from tests.support.command_line import spawn_cli, wait_for_cli
from tests.support.execution import run_program
from tests.support.hunt_command import (
    CORRECT_COMMAND,
    compile_c,
    compile_java,
    get_section,
    get_verdict_lines,
    invoke_hunt,
    make_python_command,
    make_shell_command,
    require_tool,
)

pytestmark = pytest.mark.usefixtures("workspace")

HARD_STACK_LIMIT = resource.getrlimit(resource.RLIMIT_STACK)[1]

DEEP_C = r"""
#include <stdio.h>
int recurse(int n) { volatile char pad[64]; pad[0] = 1; return n ? recurse(n - 1) + pad[0] : 0; }
int main(void) {
    volatile char large[64 << 20];
    large[0] = 0;
    printf("%d\n", recurse(1000000) + large[0]);
}
"""
DEEP_JAVA = """
public class Deep {
    static long recurse(long n, long a, long b) {
        return n == 0 ? 0 : 1 + recurse(n - 1, b, a + b);
    }
    public static void main(String[] args) { System.out.println(recurse(1000000, 0, 1)); }
}
"""
OVERRUN = r"""
#include <stdio.h>
#include <stdlib.h>
int main(void) {
    int n, *cells = malloc(3 * sizeof(int));
    scanf("%d", &n);
    cells[n < 3 ? n : 3] = 1;
    puts("yes");
}
"""
OVERFLOW = r"""
#include <stdio.h>
int main(void) {
    int n, sum = 2147483647;
    scanf("%d", &n);
    sum += n;
    for (int i = 0; i < 20000; i++) fprintf(stderr, "debug %d\n", sum);
    puts("yes");
}
"""


def get_first_output(command, tmp_path):
    """Returns the output of `command` and the whole report, without searching or shrinking."""
    (tmp_path / "one.in").write_text("1\n1 A 2 1A yes\n")
    out = invoke_hunt(command, "--input", "one.in", "--seconds", 0.01, "--time-limit", 60).out
    return get_section(out, "Your program's output"), out


@pytest.mark.skipif(
    0 <= HARD_STACK_LIMIT < stack_limit.JUDGE_STACK_BYTES, reason="the system caps the stack"
)
def test_stack_limit_allows_deep_recursion_and_large_locals(tmp_path):
    original_limits = resource.getrlimit(resource.RLIMIT_STACK)
    assert get_first_output(compile_c(DEEP_C), tmp_path)[0] == "1000000\n"
    assert resource.getrlimit(resource.RLIMIT_STACK) == original_limits


def test_low_hard_stack_limit_adds_a_hint():
    def limit_stack():
        resource.setrlimit(resource.RLIMIT_STACK, (2**23, 2**23))

    out = wait_for_cli(
        spawn_cli(
            "hunt", "quartets", "--seconds", 1e-9, "--", *compile_c(DEEP_C), preexec_fn=limit_stack
        )
    ).out
    assert "stack of only 8 MB" in get_verdict_lines(out)[-1]


def test_java_gets_large_stack_without_options_notice():
    compile_java("Deep.java", DEEP_JAVA)
    run = run_program(["java", "Deep"])
    assert (run.stdout, run.stderr) == ("1000000\n", "")


@pytest.mark.parametrize(("megabytes", "status"), [(25, 0), (129, 1)])
def test_hunt_enforces_puzzle_output_limit(megabytes, status):
    answer = shlex.join([*CORRECT_COMMAND[:-1], "save-the-world"])
    padded = make_shell_command(f"{answer}; head -c {megabytes * 2**20} /dev/zero | tr '\\0' ' '")
    result = invoke_hunt(padded, "--seconds", 0.01, "--time-limit", 60, puzzle="save-the-world")
    assert result.status == status
    assert ("printed more than 128 MB" if status else "Passed: Examples") in result.out


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ([sys.executable, "gone.py"], "{directory}/gone.py"),
        ([sys.executable, "-m", "gone"], "No module named gone"),
        ([sys.executable, "unclosed.py"], "SyntaxError"),
        (make_python_command("import gone"), "No module named 'gone'"),
        (["java", "Gone"], "main class Gone"),
        (["java", "-jar", "gone.jar"], "gone.jar"),
        (["node", "gone.js"], "{directory}/gone.js"),
        (["sh", "gone.sh"], "gone.sh"),
        (make_shell_command("./gone"), "./gone"),
        (["./windows.sh"], "carriage return"),
        (["./orphan.sh"], "#!/no/such/shell"),
        (["./unclosed.py"], "name its interpreter"),
    ],
)
def test_startup_failure_is_not_a_counterexample(command, cause, tmp_path):
    scripts = {
        "unclosed.py": "print(",
        "windows.sh": "#!/bin/sh\r\n",
        "orphan.sh": "#!/no/such/shell\n",
    }
    for name, text in scripts.items():
        Path(name).write_text(text)
        Path(name).chmod(0o755)
    require_tool(command[0])
    status, out, err = invoke_hunt(command, "--save", "fail.in")
    assert (status, out) == (2, "")
    assert "Cannot start" in err
    assert cause.format(directory=tmp_path) in err
    assert not Path("fail.in").exists()


@pytest.mark.parametrize(
    "command",
    [
        make_python_command("input(); eval('(')"),
        make_python_command("1 / 0"),
        make_shell_command("read n; echo lost >&2; exit 127"),
    ],
    ids=["eval", "before reading", "status 127"],
)
def test_runtime_error_is_not_taken_for_startup_failure(command):
    status, out, _ = invoke_hunt(command, "--seconds", 1e-9)
    assert (status, get_verdict_lines(out)[0]) == (1, "Runtime error")


@pytest.mark.slow
def test_address_sanitizer_report_is_excerpted():
    Path("four.in").write_text("4\n1 A 2 1A yes\n1 A 3 1B no\n3 A 2 1C yes\n3 A 1 1B no\n")
    status, out, _ = invoke_hunt(compile_c(OVERRUN, "-fsanitize=address"), "--input", "four.in")
    assert (status, get_verdict_lines(out)[0]) == (1, "Undefined behaviour")
    assert "heap-buffer-overflow" in get_verdict_lines(out)[1]
    assert "WRITE of size 4" in out
    assert "sol.c:7" in out
    assert get_section(out, "Input").startswith("3\n")


def test_undefined_behaviour_fails_despite_correct_output():
    Path("yes.in").write_text("1\n1 A 2 1A yes\n")
    command = compile_c(OVERFLOW, "-fsanitize=undefined")
    status, out, _ = invoke_hunt(command, "--input", "yes.in", "--seconds", 1e-9)
    title, summary, outcome = get_verdict_lines(out)
    assert (status, title) == (1, "Undefined behaviour")
    assert "sol.c:6" in summary
    assert "signed integer overflow" in summary
    assert "right all the same" in outcome
