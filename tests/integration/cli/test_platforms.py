"""The command's core behaviour on Windows and macOS. On Linux it runs under Wine."""

import os
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import pytest

from tests.support.command_line import ROOT, CommandResult
from tests.support.hunt_command import MAXIMUM_PROBLEM, get_section, get_verdict_lines, write_files
from tests.support.wine import start_wine

pytestmark = [pytest.mark.usefixtures("workspace"), pytest.mark.slow]

IS_WINDOWS = sys.platform != "darwin"
FIXED_INPUT_OPTIONS = (
    "--seed",
    "1",
    "--time-limit",
    "60",
    "--seconds",
    "1e-9",
    "--input",
    "first.in",
)


class TargetPlatform(NamedTuple):
    python: list[str]
    environment: dict[str, str]

    def run_command(self, *arguments):
        return self.run_python("-m", "puzzlepad", *arguments)

    def run_python(self, *arguments):
        command = [*self.python, *arguments]
        result = subprocess.run(
            command, env=self.environment, input=b"", capture_output=True, timeout=150
        )
        return CommandResult(result.returncode, result.stdout.decode(), result.stderr.decode())

    def hunt_source(self, name, code, *options):
        write_files({name: code, "first.in": "1\n1 A 2 1A yes\n"})
        return self.run_command("hunt", "quartets", *FIXED_INPUT_OPTIONS, *options, f"./{name}")


@pytest.fixture(scope="module")
def platform():
    if sys.platform == "linux":
        with start_wine() as (python, environment):
            yield TargetPlatform(python, environment)
    else:
        yield TargetPlatform([sys.executable], {**os.environ, "PYTHONPATH": str(ROOT / "pysrc")})


def test_stress_finds_wrong_answer_without_overwriting_files(platform):
    solution = "open('data/old', 'w').write('new')\n" + MAXIMUM_PROBLEM["sol.py"]
    write_files(MAXIMUM_PROBLEM | {"sol.py": solution, "data/old": "old", "1.in": "1\n-1\n"})
    options = ["--input", "1.in", "--ref", "brute.py", "--save", "fail.in", "--time-limit", "60"]
    status, out, err = platform.run_command("stress", "sol.py", *options)
    assert (status, get_verdict_lines(out)[0]) == (1, "Wrong answer"), err
    assert Path("fail.in").read_bytes() == b"1\n-1\n"
    assert Path("data/old").read_text() == "old"


def test_exit_status_is_reported_and_output_is_utf8_with_lf(platform):
    status, out, err = platform.hunt_source("풀이.py", "print('가\\n나')\nraise SystemExit(3)")
    assert (status, get_verdict_lines(out)[0]) == (1, "Runtime error"), err
    assert "status was 3" in out
    assert get_section(out, "Your program's output") == "가\n나\n"


def test_cpp_has_bits_stdcxx_large_stack_and_named_crash(platform):
    code = """#include <bits/stdc++.h>
int recurse(int n) { volatile char pad[99]; pad[0] = 1; return n ? recurse(n - 1) + pad[0] : 0; }
int *volatile null_pointer;
int main() { std::cout << recurse(700000) << std::endl; return *null_pointer; }"""
    status, out, err = platform.hunt_source("-sol.cpp", code, "--no-checks")
    assert status == 1, err
    assert get_section(out, "Your program's output") == "700000\n"
    assert ("0xC0000005 (STATUS_ACCESS_VIOLATION)" if IS_WINDOWS else "SIGSEGV") in out


def test_testlib_validator_accepts_lf(platform):
    # testlib.h decides by this condition whether a line must end in CRLF.
    header = "#if defined(_WIN32) && !defined(FOR_LINUX)\n#error expects CRLF\n#endif\n"
    files = {"testlib.h": header, "validator.cpp": '#include "testlib.h"\nint main() {}'}
    write_files(files | {"sol.py": "print(input())", "1.in": "1\n", "1.out": "1\n"})
    status, out, err = platform.run_command("stress", "sol.py", ".", "--time-limit", "60")
    assert status == 0, out + err


def test_killed_command_leaves_no_descendant_or_directory(platform):
    # Each grandchild holds a connection to the driver, which is closed when the grandchild exits.
    grandchild = """import os, socket, time
connection = socket.create_connection(("127.0.0.1", int(os.environ["DRIVER_PORT"])))
connection.sendall(os.getcwd().encode())
time.sleep(200)"""
    solution = "import subprocess, sys\nsubprocess.run([sys.executable, 'grandchild.py'])"
    driver = """import contextlib, os, socket, subprocess, sys, time
server = socket.create_server(("127.0.0.1", 0))
os.environ["DRIVER_PORT"] = str(server.getsockname()[1])
arguments = "-m puzzlepad hunt quartets --time-limit 200 sol.py".split()
command = subprocess.Popen([sys.executable, *arguments])
connection, _ = server.accept()
directory = connection.recv(4096).decode()
assert os.path.exists(directory)
command.kill()
with contextlib.suppress(ConnectionResetError):
    assert connection.recv(1) == b""
while os.path.exists(directory):
    time.sleep(0.05)"""
    write_files({"grandchild.py": grandchild, "sol.py": solution, "driver.py": driver})
    status, out, err = platform.run_python("driver.py")
    assert status == 0, out + err


def test_memory_limit_ends_a_command(platform):
    hold = "import time\nblock = b'x' * (int(input()) << 20)\ntime.sleep(1)\nprint(1)"
    write_files({"hold.py": hold, "1.in": "1", "1.out": "1", "large/2.in": "200"})
    options = ["--memory-limit", "100", "--time-limit", "60", "--seconds", "1e-9"]
    command = ["--", platform.python[-1], "hold.py"]
    status, out, err = platform.run_command("stress", "--input", "1.in", *options, *command)
    assert status == 0, out + err
    status, out, err = platform.run_command("stress", "large", *options, *command)
    assert (status, "memory limit of 100 MB" in out) == (1, True), out + err
