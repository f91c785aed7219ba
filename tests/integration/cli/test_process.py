"""The command as a process: its imports, its streams and its signals."""

import os
import pty
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from puzzlepad.puzzles import registry
from tests.support.command_line import ENVIRONMENT, spawn_cli, wait_for_cli

LIST_MODULES = """
import sys
from puzzlepad.cli import main
status = main(sys.argv[1:])
print(*sys.modules, file=sys.stderr)
sys.exit(status)
"""


@pytest.mark.parametrize("puzzle", registry.list_puzzles(), ids=lambda puzzle: puzzle.name)
def test_solve_imports_no_unused_modules(puzzle):
    result = subprocess.run(
        [sys.executable, "-S", "-c", LIST_MODULES, "solve", puzzle.name],
        input=puzzle.read_example(puzzle.examples[0]),
        env=ENVIRONMENT,
        capture_output=True,
        text=True,
        check=True,
    )
    modules = result.stderr.split()
    assert f"puzzlepad.puzzles.{puzzle.package_name}.solve" in modules
    unused = {"argparse", "dataclasses", "inspect", "json", "pathlib", "random", "subprocess"}
    unused |= {"check", "explain", "generate", "hunt", "links", "shrink"}
    unused |= {other.package_name for other in registry.list_puzzles() if other is not puzzle}
    assert not unused & {part for module in modules for part in module.split(".")}


@pytest.mark.parametrize("arguments", ["list", "--help", "generate quartets --seed 1"])
def test_broken_pipe_exits_without_error_message(arguments):
    read_end, write_end = os.pipe()
    os.close(read_end)
    process = spawn_cli(*arguments.split(), stdout=write_end)
    os.close(write_end)
    assert wait_for_cli(process) == (141, None, "")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="there is no /dev/full")
def test_full_disk_error_is_reported():
    with Path("/dev/full").open("w") as full:
        status, _, err = wait_for_cli(spawn_cli("list", stdout=full))
    assert (status, len(err.splitlines())) == (2, 1)


def test_infinite_input_is_rejected():
    status, _, err = wait_for_cli(spawn_cli("solve", "quartets", "/dev/zero"))
    assert status == 2
    assert "zero byte" in err


def test_terminal_stdin_prompts_and_sigint_exits_silently():
    master, slave = pty.openpty()
    process = spawn_cli("solve", "quartets", stdin=slave)
    assert "Ctrl+D" in process.stderr.readline()
    process.send_signal(signal.SIGINT)
    assert wait_for_cli(process) == (130, "", "")
    os.close(master)
    os.close(slave)


def test_unencodable_characters_fall_back_to_ascii():
    ascii_environment = {**ENVIRONMENT, "PYTHONIOENCODING": "ascii"}
    status, _, err = wait_for_cli(spawn_cli("solve", "quartets", env=ascii_environment), "x")
    assert status == 2
    assert 'found "x"' in err
    status, out, _ = wait_for_cli(spawn_cli("list", "--lang", "ko", env=ascii_environment))
    assert status == 0
    assert "quartets: " in out
    assert "???" in out
