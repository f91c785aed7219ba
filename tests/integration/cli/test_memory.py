"""The peak memory of a run, and the memory limit."""

import os
import sys
from pathlib import Path

import pytest

from puzzlepad.core.errors import InputError
from puzzlepad.core.runs import SOLUTION, RunRequest
from puzzlepad.execution import memory
from puzzlepad.execution.fork_server import ForkServerPool
from puzzlepad.execution.pool import open_pool
from puzzlepad.execution.process import RunProcess
from tests.support.execution import build_program, run_in_pool, run_program
from tests.support.hunt_command import (
    make_python_command,
    make_shell_command,
    require_sanitizers,
    require_tool,
    write_files,
)

pytestmark = [
    pytest.mark.usefixtures("workspace"),
    pytest.mark.skipif(sys.platform != "linux", reason="test_platforms.py covers other systems"),
]

MEGABYTE = 2**20
# Each program allocates as many megabytes as its input says, and frees them at once.
ALLOCATE_PY = "print(len(b'x' * (int(input()) << 20)) >> 20)"
ALLOCATE_C = """#include <stdio.h>
#include <stdlib.h>
int main() {
    int megabytes, addend = 0;
    scanf("%d %d", &megabytes, &addend);
    volatile char *block = malloc(megabytes << 20);
    for (int i = 0; i < megabytes << 20; i += 4096) block[i] = 1;
    free((char *)block);
    printf("%d\\n", megabytes + addend);
}"""
ALLOCATE_JAVA = """public class Main {
    static byte[] garbage;
    public static void main(String[] args) {
        byte[] block = new byte[new java.util.Scanner(System.in).nextInt() << 20];
        for (int i = 0; i < 3000; i++) garbage = new byte[1 << 16];
        System.out.println(block.length >> 20);
    }
}"""
PROGRAMS = {
    "forked Python": ("sol.py", False),
    "fresh Python": ("sol.py", True),
    "forked C": ("sol.c", False),
    "command": (make_python_command(ALLOCATE_PY), False),
    "wrapped command": (make_shell_command("python3 -S sol.py; true"), False),
}


@pytest.fixture(autouse=True)
def write_sources(workspace):
    write_files({"sol.py": ALLOCATE_PY, "sol.c": ALLOCATE_C})


def run_inputs(source, inputs, *, is_fresh=False, **settings):
    if source == "sol.c":
        require_tool("cc")
    with open_pool({SOLUTION: build_program(source, **settings)}) as pool:
        return [
            run_in_pool(pool, RunRequest(SOLUTION, f"{text}\n"), is_fresh=is_fresh)
            for text in inputs
        ]


@pytest.mark.parametrize(("source", "is_fresh"), PROGRAMS.values(), ids=PROGRAMS)
def test_peak_excludes_parent_process_and_earlier_runs(source, is_fresh):
    parent_block = b"x" * (100 * MEGABYTE)
    sizes = [40, 8, 20]
    runs = run_inputs(source, sizes, is_fresh=is_fresh, is_measured=True)
    del parent_block
    overheads = [run.memory_bytes / MEGABYTE - size for run, size in zip(runs, sizes, strict=True)]
    assert min(overheads) > -0.5
    assert max(overheads) < min(25, min(overheads) + 2)


def test_peak_is_none_where_it_is_not_the_programs_own():
    assert run_program(["true"], is_measured=True).memory_bytes is None
    assert run_program(["true"]).memory_bytes is None
    write_files({"slow.py": "for _ in range(int(input())): pass"})
    _, reused_run = run_inputs("slow.py", [0, 3_000_000], memory_limit=64)
    assert reused_run.memory_bytes is None


@pytest.mark.parametrize(("source", "is_fresh"), PROGRAMS.values(), ids=PROGRAMS)
def test_excess_between_polls_is_out_of_memory(source, is_fresh, monkeypatch):
    monkeypatch.setattr(RunProcess, "enforce_limits", lambda _: None)
    runs = run_inputs(source, [1, 33, 1], is_fresh=is_fresh, memory_limit=32)
    assert [run.outcome for run in runs] == ["finished", "out_of_memory", "finished"]
    assert runs[1].memory_limit_bytes == 32 * MEGABYTE


def test_limit_above_the_parents_peak_needs_no_server(monkeypatch):
    monkeypatch.setattr(RunProcess, "enforce_limits", lambda _: None)
    monkeypatch.delattr(ForkServerPool, "execute_process")
    limit = memory.get_inherited_bytes() // MEGABYTE + 20
    runs = run_inputs(make_python_command(ALLOCATE_PY), [1, limit + 1], memory_limit=limit)
    assert [run.outcome for run in runs] == ["finished", "out_of_memory"]


def test_short_run_in_reusable_process_is_limited():
    assert run_inputs("sol.py", [0], memory_limit=1)[0].outcome == "out_of_memory"


def test_descendant_over_the_limit_is_killed():
    write_files({"hold.py": "import time\nblock = b'x' * 2**26\ntime.sleep(600)"})
    run = run_program(make_shell_command("python3 hold.py; true"), memory_limit=32)
    assert (run.outcome, run.seconds < 60) == ("out_of_memory", True)


def test_failed_allocation_is_out_of_memory_only_under_a_limit():
    [run] = run_inputs("sol.py", [2**40], memory_limit=64)
    assert (run.outcome, run.memory_bytes) == ("out_of_memory", None)
    assert run_inputs("sol.py", [2**40])[0].outcome == "crashed"


@pytest.mark.slow
def test_sanitizer_overhead_is_neither_blamed_nor_reported():
    require_sanitizers("cc")
    inputs = [60, 70, f"70 {2**31 - 1}"]
    within, above, faulty = run_inputs("sol.c", inputs, has_checks=True, memory_limit=64)
    assert (within.outcome, within.stdout, above.outcome) == ("finished", "60\n", "out_of_memory")
    assert (bool(faulty.fault), faulty.memory_bytes) == (True, None)
    [measured] = run_inputs("sol.c", [40], has_checks=True, is_measured=True)
    assert 39.5 < measured.memory_bytes / MEGABYTE < 43


@pytest.mark.slow
def test_java_heap_holds_the_limit_and_garbage_is_not_blamed():
    require_tool("javac")
    write_files({"Main.java": ALLOCATE_JAVA})
    runs = run_inputs("Main.java", [58, 80], memory_limit=64)
    assert [run.outcome for run in runs] == ["finished", "out_of_memory"]


def test_measured_command_has_the_same_environment_and_signals(monkeypatch):
    for name in [name for name in os.environ if name.startswith(("LC_", "LANG"))]:
        monkeypatch.delenv(name)
    script = "env | grep -v ^PWD= | sort; grep SigIgn /proc/$$/status; ls /proc/self/fd; cat"
    direct = run_program(make_shell_command(script), "input")
    measured = run_program(make_shell_command(script), "input", is_measured=True)
    assert (measured.stdout, measured.has_read_stdin) == (direct.stdout, True)


def test_measured_program_imports_its_own_resource_module():
    write_files({"resource.py": "NAME = 'own'", "main.py": "import resource\nprint(resource.NAME)"})
    assert [run.stdout for run in run_inputs("main.py", [1, 2], is_measured=True)] == ["own\n"] * 2


@pytest.mark.parametrize(
    ("name", "expected"),
    [("missing", "no such file"), ("./sol.py", "permission denied"), ("./text", "neither a")],
)
def test_measured_command_that_cannot_start_is_an_error(name, expected):
    Path("text").write_text("print(1)")
    Path("text").chmod(0o755)
    with pytest.raises(InputError, match=expected):
        run_program([name], is_measured=True)
