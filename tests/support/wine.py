"""Provides Windows builds of Python and GCC from conda-forge, to run under Wine."""

import os
import shutil
import subprocess
from contextlib import contextmanager

import pytest

from tests.support.command_line import ROOT

INSTALLATION = ROOT / ".cache" / "windows"
PACKAGES = ("python=3.12", "m2w64-gcc")


def to_windows_path(path):
    return "Z:" + str(path).replace("/", "\\")


@contextmanager
def start_wine():
    """Yields the command that starts Windows Python, and its environment."""
    if not shutil.which("wine"):
        pytest.skip("Wine is not installed")
    python = INSTALLATION / "python.exe"
    if not python.exists():
        install_packages()
    environment = os.environ | {
        "WINEPREFIX": str(ROOT / ".cache" / "wine"),
        "WINEDEBUG": "-all,err+virtual",
        "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe,winedbg.exe=",
        "WINEPATH": to_windows_path(INSTALLATION / "Library" / "mingw-w64" / "bin"),
        "PYTHONPATH": to_windows_path(ROOT / "pysrc"),
    }
    command = [*get_fixed_address_prefix(), "wine", str(python)]
    # Wine's services inherit the streams of the process that starts them, and exit with the last
    # process. This idle process keeps them running, so that they hold no test's pipes open.
    with subprocess.Popen(
        [*command, "-c", "import sys; print(flush=True); sys.stdin.read()"],
        env=environment,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
    ) as session:
        assert session.stdout.readline(), "Wine cannot start python.exe"
        yield command, environment


def get_fixed_address_prefix():
    """Returns a command prefix that turns off address randomization, where that is permitted.

    Debian's Wine has no preloader, so a random heap sometimes covers an address that Windows fixes.
    The process then exits with status 1. Descendants inherit the setting.
    """
    prefix = ["setarch", "--addr-no-randomize"]
    return [] if subprocess.run([*prefix, "true"], capture_output=True).returncode else prefix


def install_packages():
    if not shutil.which("micromamba"):
        pytest.skip("micromamba, which installs Windows Python, is not installed")
    shutil.rmtree(INSTALLATION, ignore_errors=True)
    options = ["--yes", "--prefix", INSTALLATION, "--platform=win-64", "--channel=conda-forge"]
    result = subprocess.run(["micromamba", "create", *options, *PACKAGES], capture_output=True)
    if result.returncode:
        pytest.skip(f"micromamba cannot install {PACKAGES}: {result.stderr[-300:]}")
