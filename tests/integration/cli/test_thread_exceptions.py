"""An uncaught exception in a thread fails the run, however the program was started."""

import subprocess
import sys

import pytest

from puzzlepad.core.runs import SOLUTION, RunRequest
from puzzlepad.execution.driver import run_request
from tests.support.execution import build_program, run_program
from tests.support.hunt_command import (
    compile_java,
    get_verdict_lines,
    hunt_source,
    invoke_stress,
    require_tool,
    write_files,
)

pytestmark = pytest.mark.usefixtures("workspace")

PYTHON_FAILURES = {
    "threading": """import threading
def solve(): [][int(input())]
threading.Thread(target=solve).start()""",
    "joined": """from threading import Thread
def solve(): [][int(input())]
thread = Thread(target=solve, daemon=True); thread.start(); thread.join(); print("yes")""",
    "_thread": """import _thread, time
def solve(): [][int(input())]
_thread.start_new_thread(solve, ()); time.sleep(0.2)
while _thread._count(): time.sleep(0.01)""",
}
PYTHON_SUCCESSES = {
    "printed": """import sys, threading, traceback
def solve():
    try: 1 / 0
    except Exception:
        print("Exception in thread Thread-1 (solve):", file=sys.stderr)
        traceback.print_exc()
threading.Thread(target=solve).start()""",
    "exit": "import sys, threading\nthreading.Thread(target=sys.exit).start()",
    "own hook": """import threading
threading.excepthook = print
threading.Thread(target=lambda: 1 / 0).start()""",
}
JAVA = """public class Main {
    static int recurse(int depth) { return recurse(depth + 1) + 1; }
    public static void main(String[] args) {
        String mode = new java.util.Scanner(System.in).next();
        if (mode.equals("main")) Integer.parseInt(mode);
        new Thread(null, () -> {
            if (mode.equals("thread")) Integer.parseInt(mode);
            if (mode.equals("overflow")) recurse(0);
            System.err.println("Exception in thread \\"a\\" java.lang.Error");
            System.err.println("\\tat Main.solve(Main.java:1)");
        }, mode.equals("thread") ? "main" : mode, 1 << 20).start();
    }
}"""


@pytest.fixture(params=["forked", "not forked", "command"])
def run_python(request):
    def run_code(code):
        write_files({"sol.py": code})
        program = [sys.executable, "sol.py"] if request.param == "command" else "sol.py"
        return run_program(program, "1\n", is_fresh=request.param == "not forked")

    return run_code


@pytest.mark.parametrize("name", PYTHON_FAILURES)
def test_python_thread_exception_is_a_crash(name, run_python, request):
    run = run_python(PYTHON_FAILURES[name])
    assert run.outcome == "crashed"
    assert str(run.cause).endswith("uncaught exception: IndexError: list index out of range")
    assert 'sol.py", line 2' in run.stderr
    assert run.line == (None if "command" in request.node.name else 2)


@pytest.mark.parametrize("name", PYTHON_SUCCESSES)
def test_handled_python_exception_is_not_a_crash(name, run_python):
    assert run_python(PYTHON_SUCCESSES[name]).outcome == "finished"


def test_source_file_outcome_does_not_depend_on_stderr():
    write_files({"sol.py": PYTHON_FAILURES["threading"]})
    report = subprocess.run([sys.executable, "sol.py"], input="1", capture_output=True, text=True)
    write_files({"sol.py": f"import sys\nsys.stderr.write({report.stderr!r})"})
    assert run_program("sol.py").outcome == "finished"
    write_files({"sol.py": "import sys; sys.stderr = None\n" + PYTHON_FAILURES["threading"]})
    assert run_program("sol.py", "1\n").outcome == "crashed"


def test_hunt_reports_thread_exception():
    code = "import threading\nprint('yes')\nthreading.Thread(target=lambda: 1 / 0).start()"
    status, out, _ = hunt_source("sol.py", code)
    assert (status, get_verdict_lines(out)[0]) == (1, "Runtime error")
    assert "uncaught exception: ZeroDivisionError" in out


def test_generator_thread_exception_is_reported():
    generator = "import random, threading\nprint(random.randint(1, 9))\n"
    write_files({"sol.py": "input()", "gen.py": generator + "threading.Timer(0, [].pop).start()"})
    status, _, err = invoke_stress("sol.py", "--gen", "gen.py")
    assert status == 2
    assert "IndexError: pop from empty list" in err


@pytest.mark.slow
@pytest.mark.parametrize("is_command", [False, True])
def test_java_thread_exception_is_a_crash(is_command):
    require_tool("javac")
    write_files({"sol.java": JAVA})
    if is_command:
        compile_java("Main.java", JAVA)
    program = build_program(["java", "Main"] if is_command else "sol.java")
    assert run_request(program, RunRequest(SOLUTION, "printed"), 60).outcome == "finished"
    cases = [
        ("main", "exit status was 1", 5),
        ("thread", "uncaught exception: java.lang.NumberFormatException", 7),
        ("overflow", "uncaught exception: java.lang.StackOverflowError", 2),
    ]
    for mode, expected_cause, expected_line in cases:
        run = run_request(program, RunRequest(SOLUTION, mode), 60)
        assert (run.outcome, run.line) == ("crashed", None if is_command else expected_line)
        assert expected_cause in str(run.cause)
        assert "Puzzlepad" not in run.stderr
        assert "reflect" not in run.stderr
