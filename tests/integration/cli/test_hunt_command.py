"""`puzzlepad hunt` on real programs."""

import os
import pty
import re
import signal
import sys
from contextlib import suppress

import pytest

import puzzlepad
from puzzlepad.execution import driver, process
from tests.support.command_line import invoke_cli, spawn_cli, wait_for_cli
from tests.support.execution import wait_until
from tests.support.hunt_command import (
    ALWAYS_YES_COMMAND,
    CORRECT_COMMAND,
    compile_c,
    get_section,
    get_verdict_lines,
    invoke_hunt,
    make_python_command,
    make_shell_command,
)
from tests.support.links import decode_link

pytestmark = pytest.mark.usefixtures("workspace")

# A wrong solution: each hero takes a shortest path to the origin, and never avoids a collision.
SHORTEST_PATH_SOLUTION = r"""
#include <stdio.h>
int main(void) {
    int n, x, y;
    if (scanf("%d", &n) != 1) return 1;
    while (n-- && scanf("%d %d", &x, &y) == 2) {
        while (x || y) {
            int dx = (x < 0) - (x > 0), dy = (y < 0) - (y > 0);
            putchar("ZXCA.DQWE"[3 * dy + dx + 4]);
            x += dx, y += dy;
        }
        putchar('\n');
    }
    return 0;
}
"""


@pytest.fixture
def is_fifo_closed():
    """A function that tells whether every program that opened `fifo` for writing has exited."""
    os.mkfifo("fifo")
    pipe = os.open("fifo", os.O_RDONLY | os.O_NONBLOCK)

    def has_no_writers():
        with suppress(BlockingIOError):
            return os.read(pipe, 1) == b""
        return False

    yield has_no_writers
    os.close(pipe)


def test_wrong_answer_is_reported_saved_and_linked(tmp_path):
    status, out, err = invoke_hunt(
        ALWAYS_YES_COMMAND, "--save", "fail.in", "--site", "https://example.org"
    )
    text = (tmp_path / "fail.in").read_text()
    assert status == 1
    assert out.startswith("Wrong answer\n")
    assert "\n".join(get_verdict_lines(out)).startswith(
        str(puzzlepad.check("quartets", text, "yes"))
    )
    assert get_section(out, "Input") == text
    assert get_section(out, "Your program's output") == "yes\n"
    assert get_section(out, "Expected output") == puzzlepad.solve("quartets", text)
    assert int(text.split()[0]) <= 6
    assert decode_link(get_section(out, "See it step by step").strip())[1] == {
        "puzzle": "quartets",
        "input": text,
        "output": "yes\n",
    }
    assert "fail.in" in err


@pytest.mark.slow
def test_seed_determines_report_for_any_core_count(monkeypatch):
    # The varying delay makes the runs finish out of order.
    solution = make_shell_command("sleep 0.00$(($$ % 4 * 3)); echo yes")
    reports = []
    for cores in (1, 5):
        monkeypatch.setattr(driver, "count_cores", lambda cores=cores: cores)
        reports.append(invoke_hunt(solution)[:2])
    assert reports[0] == reports[1]
    assert reports[0][0] == 1


def test_correct_solution_reports_pass_count_and_saves_nothing(tmp_path):
    status, out, _ = invoke_hunt(CORRECT_COMMAND, "--seconds", 0.5, "--save", "fail.in")
    assert status == 0
    assert re.match(r"No failure found: \d+ input.*\nPassed: Examples \(\d", out)
    assert not (tmp_path / "fail.in").exists()


def test_options_after_separator_are_passed_to_program():
    status, out, _ = invoke_cli(
        "hunt", "quartets", "--lang", "ko", "--", "echo", "--lang", "en", "--"
    )
    assert status == 1
    assert get_section(out, "프로그램의 출력") == "--lang en --\n"


def test_wrong_native_executable_gets_a_counterexample():
    status, out, _ = invoke_hunt(compile_c(SHORTEST_PATH_SOLUTION), puzzle="save-the-world")
    assert status == 1
    assert out.startswith("Wrong answer")
    assert get_section(out, "Input").startswith("2\n")


@pytest.mark.parametrize(
    ("script", "expected_parts"),
    [
        ("echo oops >&2; exit 3", ["Runtime error", "status was 3", "standard error:\noops"]),
        ("kill -SEGV $$", ["Runtime error", "SIGSEGV", "output:\n(nothing)"]),
        ("yes", ["Output limit exceeded", "(later lines left out)"]),
        ("yes | head -n 99999 >&2; echo end >&2; false", ["(earlier lines left out)", "y\nend"]),
        ("yes | tr -d '\\n' | head -c 99999", ["Wrong answer", "yyy…"]),
        ("printf '\\033[2J\\377\\r'", ["Wrong answer", "<U+001B>[2J\ufffd<U+000D>"]),
    ],
)
def test_failure_report_is_short_and_printable(script, expected_parts):
    status, out, _ = invoke_hunt(make_shell_command(script), "--seconds", 1e-9)
    assert status == 1
    assert [part for part in expected_parts if part not in out] == []
    assert len(out) < 2_000
    assert out.replace("\n", "").isprintable()


def test_timeout_after_search_deadline_is_reported():
    status, out, _ = invoke_hunt(["sleep", "60"], "--time-limit", 0.1, "--seconds", 0.03)
    assert status == 1
    assert get_verdict_lines(out)[:2] == [
        "Time limit exceeded",
        "The program did not finish within 0.1 seconds.",
    ]


def test_hunt_terminates_when_deadline_passes_during_rerun():
    """The command is a subprocess, so that an infinite loop fails by `wait_for_cli`'s timeout."""
    solution = make_shell_command("sleep 0.05; echo maybe")
    command = spawn_cli("hunt", "quartets", "--seconds", 0.01, "--", *solution)
    assert wait_for_cli(command).status == 1


@pytest.mark.skipif(sys.platform != "linux", reason="memory is watched through /proc")
def test_memory_limit_kills_the_run(monkeypatch):
    monkeypatch.setattr(process, "MAX_MEMORY_BYTES", 30 * 2**20)
    status, out, _ = invoke_hunt(
        make_python_command("import time; held = b'x' * 2**26; time.sleep(60)"), "--seconds", 1e-9
    )
    assert status == 1
    assert out.startswith("Memory limit exceeded")


def test_stdin_is_a_regular_file():
    _, out, _ = invoke_hunt(
        make_python_command("import os; os.write(1, os.read(0, os.fstat(0).st_size))"),
        "--seconds",
        1e-9,
    )
    assert get_section(out, "Your program's output") == get_section(out, "Input")


@pytest.mark.parametrize(
    ("script", "title"),
    [
        ("sleep 60 & echo maybe", "Wrong answer"),
        ("sleep 60 >/dev/null 2>&1 & echo maybe", "Wrong answer"),
        ("trap '' TERM; sleep 60 & sleep 60", "Time limit exceeded"),
        pytest.param(
            "timeout 60 sleep 60; true",
            "Time limit exceeded",
            marks=pytest.mark.skipif(sys.platform != "linux", reason="needs /proc"),
        ),
    ],
)
@pytest.mark.slow
def test_descendant_processes_are_killed_after_hunt(script, title, is_fifo_closed, tmp_path):
    limits = ("--time-limit", 0.2 if title.startswith("Time") else 60, "--seconds", 1e-9)
    _, out, _ = invoke_hunt(make_shell_command(f"exec 3>{tmp_path}/fifo; {script}"), *limits)
    assert out.startswith(title)
    wait_until(is_fifo_closed)


@pytest.mark.parametrize("signal_number", [signal.SIGINT, signal.SIGTERM])
def test_signal_stops_hunt_and_kills_its_processes(signal_number, is_fifo_closed, tmp_path):
    script = f"cd {tmp_path}; exec 3>fifo; trap '' INT TERM; sleep 60 & touch started; sleep 60"
    command = spawn_cli("hunt", "quartets", "--time-limit", 60, "--", *make_shell_command(script))
    wait_until((tmp_path / "started").exists)
    assert not is_fifo_closed()
    command.send_signal(signal_number)
    status, out, err = wait_for_cli(command)
    assert status == 128 + signal_number
    assert "before any input" in out
    assert "Traceback" not in err
    wait_until(is_fifo_closed)


def test_progress_line_is_redrawn_and_cleared_on_terminal():
    master, slave = pty.openpty()
    command = spawn_cli("hunt", "quartets", "--seconds", 0.2, "--", *CORRECT_COMMAND, stderr=slave)
    os.close(slave)
    terminal_output = b""
    with suppress(OSError):  # At the end of a pty's output, Linux raises EIO.
        while chunk := os.read(master, 4096):
            terminal_output += chunk
    os.close(master)
    assert wait_for_cli(command).status == 0
    assert re.search(r"\r\[\d+ s\] Stress testing: [^\n]*\r +\r$", terminal_output.decode())
