"""Finds the browsers for tests and benchmarks, and installs Chromium if there is none."""

import os
import shutil
import subprocess
from functools import cache

from sitegen.toolchain import SetupError, run_command, run_python

# WebKitGTK's bindings come as a system package, which a virtual environment does not see.
SYSTEM_PYTHON = "/usr/bin/python3"


def find_chromium() -> str | None:
    """Returns None if there is none on PATH. Playwright then uses its own download."""
    return _find_program("PUZZLEPAD_CHROMIUM", "chromium", "chromium-browser", "google-chrome")


def find_firefox() -> str | None:
    return _find_program("PUZZLEPAD_FIREFOX", "firefox-esr", "firefox")


@cache
def find_webkit() -> str | None:
    """Returns WebKitGTK's WebDriver, if its Python bindings and Xvfb are installed too."""
    driver = _find_program("PUZZLEPAD_WEBKIT", "WebKitWebDriver")
    if not (driver and shutil.which("Xvfb") and shutil.which(SYSTEM_PYTHON)):
        return None
    probe = [SYSTEM_PYTHON, "-I", "-c", "import gi; gi.require_version('WebKit2', '4.1')"]
    return driver if subprocess.run(probe, capture_output=True).returncode == 0 else None


def ensure_chromium() -> None:
    if find_chromium() is None and not _install_from_debian("chromium"):
        run_python("-m", "playwright", "install", "chromium")


def _find_program(variable: str, *names: str) -> str | None:
    if configured := os.environ.get(variable):
        if path := shutil.which(configured):
            return path
        raise SetupError(f"{variable} is set to {configured}, which is not a program.")
    return next(filter(None, map(shutil.which, names)), None)


def _install_from_debian(package: str) -> bool:
    if not shutil.which("apt-get") or os.geteuid() != 0:
        return False
    try:
        run_command("apt-get", "update", "-qq")
        run_command("apt-get", "install", "-y", "-qq", package, DEBIAN_FRONTEND="noninteractive")
    except subprocess.CalledProcessError:
        return False
    return shutil.which(package) is not None
