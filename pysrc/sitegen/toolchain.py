"""Installs the pinned tools into the checkout. It needs only the standard library."""

import hashlib
import os
import shutil
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

WINDOWS = os.name == "nt"
ROOT = Path(__file__).resolve().parents[2]
DIST = ROOT / "dist"
CACHE = ROOT / ".cache"
VENV = ROOT / ".venv"
NODE_MODULES = ROOT / "node_modules"
PYTHON = VENV / ("Scripts/python.exe" if WINDOWS else "bin/python")
HOSTED_WHEELS = CACHE / "hosted"
MIN_NODE_VERSION = 20
PIP = ("-m", "pip", "--quiet", "--disable-pip-version-check")


class SetupError(Exception):
    """A problem with the environment that the user must fix."""


def run_command(*command: str | Path, **env: str) -> None:
    subprocess.run(command, cwd=ROOT, env={**os.environ, **env}, check=True)


def run_python(*arguments: str | Path, **env: str) -> None:
    run_command(PYTHON, *arguments, PYTHONPATH=str(ROOT / "pysrc"), **env)


def get_node_tool(name: str) -> str:
    return str(NODE_MODULES / ".bin" / _get_shim_name(name))


def _get_shim_name(name: str) -> str:
    """On Windows npm also writes a shell script with no extension, which cannot be started."""
    return f"{name}.cmd" if WINDOWS else name


def install_dependencies(group: str) -> None:
    """`group` names a lock in requirements/. Each step reruns only when its lock has changed."""
    npm = _find_npm()
    _make_venv()
    lock, hosted = ROOT / f"requirements/{group}.txt", ROOT / "requirements/hosted.txt"

    def download_hosted_wheels() -> None:
        shutil.rmtree(HOSTED_WHEELS, ignore_errors=True)
        for_pyodide = ("--no-deps", "--python-version", "3.14", "--only-binary", ":all:")
        run_python(*PIP, "download", *for_pyodide, "--dest", HOSTED_WHEELS, "-r", hosted)

    _install_if_changed(lock, VENV, lambda: run_python(*PIP, "install", "-r", lock))
    _install_if_changed(hosted, HOSTED_WHEELS, download_hosted_wheels)
    _install_if_changed(
        ROOT / "package-lock.json",
        NODE_MODULES,
        lambda: run_command(
            npm, "ci", "--include=dev", "--ignore-scripts", "--no-audit", "--no-fund"
        ),
    )


def _find_npm() -> str:
    node = shutil.which("node")
    # Some version managers for Windows install a program in place of the shim.
    npm = shutil.which(_get_shim_name("npm")) or shutil.which("npm.exe")
    if node and npm:
        version = subprocess.check_output([node, "--version"], text=True)
        if int(version.lstrip("v").split(".")[0]) >= MIN_NODE_VERSION:
            return npm
    raise SetupError(f"Puzzlepad needs Node {MIN_NODE_VERSION} or later, with npm, on PATH.")


def _make_venv() -> None:
    if PYTHON.exists():
        return
    if subprocess.run([sys.executable, "-m", "venv", "--clear", VENV]).returncode:
        shutil.rmtree(VENV, ignore_errors=True)
        raise SetupError("Could not create .venv. On Debian or Ubuntu, install python3-venv.")


def _install_if_changed(lock: Path, directory: Path, install: Callable[[], None]) -> None:
    stamp = directory / f".installed-{lock.stem}"
    digest = hashlib.sha256(lock.read_bytes()).hexdigest()
    if not stamp.exists() or stamp.read_text() != digest:
        print(f"Installing {lock.relative_to(ROOT)}", flush=True)
        install()
        stamp.write_text(digest)
