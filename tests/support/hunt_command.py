"""Programs for `puzzlepad hunt` and `stress` to run, and parsers for their reports."""

import os
import shutil
import subprocess
import sys
from functools import cache
from pathlib import Path

import pytest

from tests.support.command_line import PUZZLEPAD, invoke_cli

ALWAYS_YES_COMMAND = ["echo", "yes"]
CORRECT_COMMAND = [*PUZZLEPAD, "solve", "quartets"]
# The task is to print the maximum. The solution fails if every number is negative.
MAXIMUM_PROBLEM = {
    "sol.py": "input()\nprint('max', max(0, *map(int, input().split())))",
    "brute.py": "input()\nprint('max', max(map(int, input().split())))",
    "gen.py": """import random
n = random.randint(1, 1000)
print(n)
print(*(random.randint(-9, 9) for _ in range(n)))""",
}


def invoke_stress(*arguments):
    return invoke_cli("stress", "--seed", 1, "--time-limit", 60, *arguments)


def write_files(files):
    for name, text in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(text.encode())


def read_tree(directory):
    """Maps each path under `directory` to the file's bytes, or to False for a directory."""
    return {path: path.is_file() and path.read_bytes() for path in directory.rglob("*")}


def invoke_hunt(command, *options, puzzle="quartets"):
    return invoke_cli("hunt", puzzle, "--seed", 1, *options, "--", *command)


def make_shell_command(script):
    return ["sh", "-c", script]


def make_python_command(code):
    return [sys.executable, "-S", "-c", code]


def require_tool(tool):
    if not shutil.which(tool):
        pytest.skip(f"{tool} is not on PATH")


def compile_c(source, *flags):
    require_tool("cc")
    Path("sol.c").write_text(source)
    result = subprocess.run(["cc", "-g", *flags, "sol.c"], capture_output=True, text=True)
    if result.returncode and flags and "san" in result.stderr:
        pytest.skip("the compiler has no sanitizers")
    assert result.returncode == 0, result.stderr
    return ["./a.out"]


def compile_java(name, code):
    """Writes `code` to `name`, and compiles it into the current directory."""
    require_tool("javac")
    Path(name).write_text(code)
    # Disabling the optimising JIT makes this short run of javac faster.
    subprocess.run(["javac", "-J-XX:TieredStopAtLevel=1", name], check=True)


def get_section(report, heading):
    return report.split(f"\n{heading}:\n")[1].split("\n\n")[0] + "\n"


def get_verdict_lines(report):
    """Returns the lines of the last paragraph of `report`."""
    return report.split("\n\n")[-1].splitlines()


def hunt_source(name, code, *options, text="1\n1 A 2 1A yes\n", puzzle="quartets"):
    """Writes `code` to `name`, and hunts with `text` first. The default's answer is "yes"."""
    Path(name).write_text(code)
    Path("first.in").write_text(text)
    input_options = ["--input", "first.in", "--seconds", 1e-9, "--time-limit", 60]
    return invoke_cli("hunt", puzzle, "--seed", 1, *input_options, *options, name)


@cache  # A skip raises, so only success is cached.
def require_sanitizers(compiler):
    require_tool(compiler)
    command = [compiler, "-xc", "-fsanitize=address,undefined", "-", "-o", os.devnull]
    if subprocess.run(command, input=b"int main() {}", capture_output=True).returncode:
        pytest.skip("the compiler has no sanitizers")
