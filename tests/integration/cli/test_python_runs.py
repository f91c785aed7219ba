"""A forked run of a Python source file behaves like a run in a new interpreter."""

import os
import subprocess
import sys
import time
from pathlib import Path

import pytest

from puzzlepad.core.runs import SOLUTION, RunRequest
from puzzlepad.execution import fork_server
from puzzlepad.execution.pool import open_pool
from tests.support.execution import build_program, run_in_pool, run_program
from tests.support.hunt_command import write_files

pytestmark = [
    pytest.mark.usefixtures("workspace"),
    pytest.mark.skipif(sys.platform != "linux", reason="only Linux has the fork server"),
]

PRINTS_ENVIRONMENT = """
import atexit, io, mine, os, sys, threading
sys.stdout = io.TextIOWrapper(sys.stdout.detach(), encoding="utf-8")
atexit.register(print, "at exit")
print(__name__, sys.argv, mine.MINE, input(), sys.stdin.read(), __file__[-7:], sorted(globals()))
print(sys.path[1:], os.environ["PYTHONPATH"], sorted(n for n in os.environ if "PUZZLEPAD" in n))
threading.Timer(0.01, print, ["late"]).start()
def fail():
    raise KeyError(1)
fail()
"""


def run_python_requests(code, requests, **settings):
    write_files({"sol.py": code})
    with open_pool({SOLUTION: build_program("sol.py", **settings)}) as pool:
        for request in requests:
            yield run_in_pool(pool, request)


def test_forked_run_environment_matches_new_interpreter():
    write_files({"mine.py": "MINE = 1"})
    [run] = run_python_requests(
        PRINTS_ENVIRONMENT, [RunRequest(SOLUTION, "가\nb\n", ("5", "", "x y"))]
    )
    command = ["python3", "sol.py", "5", "", "x y"]
    expected = subprocess.run(command, input="가\nb\n", capture_output=True, text=True)
    assert (run.stdout, run.stderr) == (expected.stdout, expected.stderr)
    assert (run.status, run.line) == (1, 9)


EXIT_SCENARIOS = [
    "print('not flushed', end='')",
    "import sys\nprint(1, end='', file=sys.stderr)\nsys.exit(0)",
    "exit('message')",
    "exit(0.0)",
    "out = open(1, 'w')\ndef main(): out.write('left open')\nmain()",
    "class Last:\n    def __del__(self): print('deleted')\nlast = Last()",
    "import atexit\natexit.register(print, 'at exit')",
    "import queue, threading\nthreading.Timer(0.01, print, ['late']).start()",
    "import ctypes\nctypes.CDLL(None).printf(b'from C')",
    "import os\nprint('lost')\nos.close(1)",
    "print(1 is 1)",
    """import sys
def measure_depth(n):
    try: return measure_depth(n + 1)
    except RecursionError: return n
print(measure_depth(0), sys.getrecursionlimit(), sys.setrecursionlimit(50), measure_depth(0))""",
]


@pytest.mark.parametrize("code", EXIT_SCENARIOS)
def test_forked_run_shutdown_matches_new_interpreter(code, monkeypatch):
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    [run] = run_python_requests(code, [RunRequest(SOLUTION)])
    expected = subprocess.run(["python3", "sol.py"], capture_output=True, text=True)
    for each in (run, run_program("sol.py", is_fresh=True)):
        assert (each.stdout, each.stderr) == (expected.stdout, expected.stderr)
        assert (each.status or 0) == expected.returncode


def test_forked_runs_are_isolated_and_hash_seed_rotates(monkeypatch):
    monkeypatch.delenv("PYTHONHASHSEED", raising=False)
    code = """import os, random
print(os.getppid(), hash("a"), random.random(), hasattr(random, "mark"))
random.mark = 1"""
    requests = [RunRequest(SOLUTION)] * 3

    def collect_distinct_values(run_time_ratio, **settings):
        monkeypatch.setattr(fork_server, "MAX_RUN_TIME_RATIO", run_time_ratio)
        rows = [run.stdout.split() for run in run_python_requests(code, requests, **settings)]
        return list(map(set, zip(*rows, strict=True)))

    parents, hashes, random_values, marks = collect_distinct_values(run_time_ratio=10**6)
    assert str(os.getpid()) not in parents
    assert (len(parents), len(hashes), len(random_values), marks) == (1, 1, 3, {"False"})
    assert len(collect_distinct_values(run_time_ratio=0)[1]) == 3
    assert (
        len(
            collect_distinct_values(run_time_ratio=0, has_fixed_hash_seed=True)[1]
            | collect_distinct_values(run_time_ratio=0, has_fixed_hash_seed=True)[1]
        )
        == 1
    )


MODIFIES_STATE = """
import random, sys
class Node:
    def __init__(self): self.seen = []
print(input(), sys.argv, sys.getrecursionlimit(), "left" in dir(), Node().seen, end=" ")
print(random.random(), end="")
left = random.seed(1), sys.setrecursionlimit(99), sys.argv.append("more")
"""


def test_reused_process_resets_state_between_runs(monkeypatch):
    processes = []
    monkeypatch.setattr(
        fork_server.ForkedProcess,
        "wait_and_measure",
        record_instances(fork_server.ForkedProcess.wait_and_measure, processes),
    )
    requests = [RunRequest(SOLUTION, f"{n}\nunread\n", (str(n),)) for n in range(20)]
    seen, random_values = zip(
        *(run.stdout.rsplit(" ", 1) for run in run_python_requests(MODIFIES_STATE, requests)),
        strict=True,
    )
    assert list(seen) == [f"{n} ['sol.py', '{n}'] 1000 False []" for n in range(20)]
    assert len(set(random_values)) == 20
    assert len({process.pid for process in processes}) < 20


def test_disabling_reuse_gives_each_run_its_own_process(monkeypatch):
    processes = []
    monkeypatch.setattr(
        fork_server.ForkedProcess,
        "wait_and_measure",
        record_instances(fork_server.ForkedProcess.wait_and_measure, processes),
    )
    write_files({"sol.py": "print(input())"})
    with open_pool({SOLUTION: build_program("sol.py")}) as pool:
        run_in_pool(pool, RunRequest(SOLUTION, "reused\n"))
        pool.set_requests({RunRequest(SOLUTION, "0\n"): 60})
        pool.disable_process_reuse()
        outputs = [run_in_pool(pool, RunRequest(SOLUTION, f"{n}\n")).stdout for n in range(5)]
    assert outputs == [f"{n}\n" for n in range(5)]
    assert len({process.pid for process in processes[-5:]} - {processes[0].pid}) == 5


def record_instances(method, instances):
    """Wraps `method` so that each call appends its `self` to `instances`."""
    return lambda self: instances.append(self) or method(self)


def test_reusable_program_runs_after_each_kind_of_exit():
    code = """import sys
mode = input()
print(mode)
if mode == "quit": exit()
if mode == "fail": 1 / 0
if mode == "status": sys.exit(3)
if mode == "file": out = open(1, "w"); out.write("late")"""
    modes = ["a", "quit", "b", "fail", "c", "status", "d", "file", "e"]
    runs = run_python_requests(code, [RunRequest(SOLUTION, f"{mode}\n") for mode in modes])
    for mode, run in zip(modes, runs, strict=True):
        expected = subprocess.run(["python3", "sol.py"], input=mode, capture_output=True, text=True)
        assert (run.stdout, run.stderr) == (expected.stdout, expected.stderr)
        assert (run.status or 0) == expected.returncode


@pytest.mark.parametrize(
    "read_expression",
    [
        "next(sys.stdin)[0]",
        "sys.stdin.read(1)",
        "sys.stdin.buffer.read(1).decode()",
        "open(0).read(1)",
        "(sys.stdin.read(), sys.stdin.seek(0), input())[2][0]",
    ],
)
def test_buffered_stdin_is_discarded_between_runs(read_expression):
    requests = [RunRequest(SOLUTION, f"{n}가\n" + "unread\n" * 2000 * n) for n in range(4)]
    runs = run_python_requests(f"import sys\nprint({read_expression})", requests)
    assert [(run.stdout, run.stderr) for run in runs] == [(f"{n}\n", "") for n in range(4)]


def test_cancelling_a_finished_run_does_not_corrupt_the_next():
    write_files({"sol.py": "print(input())"})
    program = build_program("sol.py")
    with open_pool({SOLUTION: program}) as pool:
        for number in range(50):
            pool.set_requests({RunRequest(SOLUTION, "cancelled\n"): 60})
            time.sleep(number / 50_000)  # The delays cover every stage of a run.
            run = run_in_pool(pool, RunRequest(SOLUTION, f"{number}\n"))
            assert (run.outcome, run.stdout) == ("finished", f"{number}\n")


def test_one_fork_server_runs_several_programs():
    names = [f"dir{n % 2}/gen{n}.py" for n in range(6)]
    write_files({"dir0/helper.py": "N = 0", "dir1/helper.py": "N = 1"})
    code = "import helper, os, sys\nprint({}, helper.N, sys.argv, os.getppid(), sep=';')"
    write_files({name: code.format(n) for n, name in enumerate(names)})
    programs = {name: build_program(name, has_fixed_hash_seed=True) for name in names}
    with open_pool(programs) as pool:
        rows = [
            run_in_pool(pool, RunRequest(name, args=("7",))).stdout.split(";") for name in names * 2
        ]
    expected = [[str(n), str(n % 2), str([name, "7"])] for n, name in enumerate(names)]
    assert [row[:3] for row in rows] == expected * 2
    assert len({row[3] for row in rows}) == 1


def test_driver_delay_does_not_count_towards_time_limit():
    write_files({"sol.py": "print('x' * int(input()))"})
    program = build_program("sol.py", max_output_bytes=2**24)
    with open_pool({SOLUTION: program}) as pool:
        time_limits = {RunRequest(SOLUTION, str(length)): 0.5 for length in (1, 2**22)}
        pool.set_requests(time_limits)
        time.sleep(0.6)  # Outlasts the time limit, as judging a long output may.
        while time_limits:
            if completed := pool.wait_for_run():
                del time_limits[completed.request]
                assert completed.run.outcome == "finished"
                assert len(completed.run.stdout) == int(completed.request.stdin) + 1


def test_run_status_is_set_only_for_nonzero_exit():
    code = "import os\nn = int(input())\nos.kill(os.getpid(), -n) if n < 0 else exit(n)"
    statuses = [
        run.status
        for run in run_python_requests(code, [RunRequest(SOLUTION, n) for n in ("0", "42", "-9")])
    ]
    assert statuses == [None, 42, None]


def test_interpreter_shim_is_resolved_once(monkeypatch):
    write_files(
        {"python3": f'#!/bin/sh\necho >> {Path.cwd()}/starts\nexec {sys.executable} "$@"\n'}
    )
    Path("python3").chmod(0o755)
    monkeypatch.setenv("PATH", str(Path.cwd()))
    runs = list(
        run_python_requests(
            "print(input())", [RunRequest(SOLUTION, "1\n"), RunRequest(SOLUTION, "2\n", ("other",))]
        )
    )
    assert [run.stdout for run in runs] == ["1\n", "2\n"]
    assert Path("starts").read_text() == "\n"
