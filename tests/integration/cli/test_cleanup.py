"""No child process and no temporary directory outlives a killed command."""

import os
import signal
import sys
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

from tests.support.command_line import ENVIRONMENT, spawn_cli, wait_for_cli
from tests.support.execution import wait_until
from tests.support.hunt_command import require_tool, write_files

pytestmark = [
    pytest.mark.usefixtures("workspace"),
    pytest.mark.skipif(sys.platform == "win32", reason="test_platforms.py covers Windows"),
]

ONLY_LINUX = pytest.mark.skipif(sys.platform != "linux", reason="needs /proc")
SLEEP = "trap '' TERM; sleep 600 & touch {marker}; sleep 600"
FILES = {
    "sol.py": f'import os\nos.system("{SLEEP}")',
    "sol.c": f'#include <stdlib.h>\nint main(void) {{{{ return system("{SLEEP}"); }}}}',
    "run.sh": SLEEP,
    "detach.sh": "setsid sh run.sh & sleep 600",
    "slow-cc": f'#!/bin/sh\n[ "$1" = --version ] && exit\n{SLEEP}',
}


def is_alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


@pytest.mark.parametrize(
    ("arguments", "compiler", "signal_name"),
    [
        ("sol.py", "cc", "SIGKILL"),
        ("sol.c", "cc", "SIGKILL"),
        ("-- sh run.sh", "cc", "SIGKILL"),
        pytest.param("-- sh detach.sh", "cc", "SIGKILL", marks=ONLY_LINUX),
        ("sol.c", "./slow-cc", "SIGKILL"),
        ("sol.c", "./slow-cc", "SIGTERM"),
    ],
)
def test_killed_command_leaves_no_process_or_directory(
    arguments, compiler, signal_name, tmp_path, workspace
):
    require_tool("cc")
    marker = tmp_path / "started"
    write_files({name: text.format(marker=marker) for name, text in FILES.items()})
    Path("slow-cc").chmod(0o755)
    settings = {"CC": compiler, "TMPDIR": str(workspace), "XDG_CACHE_HOME": str(tmp_path / "cache")}
    options = ["--no-checks", "--time-limit", 600, *arguments.split()]
    command = spawn_cli("hunt", "quartets", *options, env=ENVIRONMENT | settings)
    wait_until(marker.exists)
    descendants = psutil.Process(command.pid).children(recursive=True)
    assert len(descendants) >= 3
    os.kill(command.pid, signal.Signals[signal_name])
    wait_for_cli(command)
    try:
        wait_until(lambda: not any(map(is_alive, descendants)))
    finally:
        for process in filter(is_alive, descendants):
            process.kill()
    assert [*workspace.iterdir(), *tmp_path.rglob("building-*")] == []
