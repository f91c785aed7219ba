"""The package builds and installs outside the checkout, without Node on PATH."""

import os
import shutil
import subprocess
import sys
import sysconfig
import venv

import pytest
from packaging.requirements import Requirement

from tests.support.command_line import ROOT
from tests.support.hunt_command import require_tool

OPPONENT, MACHINE = "2\nR 1 1 2\nP 2 2 1\n", "3\nR 2 3 1\nP 2 1 1\nS 1 2 1\n"


def run_command(*command, **settings):
    result = subprocess.run(command, capture_output=True, encoding="utf-8", **settings)
    assert result.returncode == 0, result.stderr
    return result.stdout


def copy_working_tree(destination):
    """Copies the files and not the last commit, so that uncommitted changes are tested too."""
    ignore = shutil.ignore_patterns("__pycache__")
    shutil.copytree(ROOT / "pysrc", destination / "pysrc", ignore=ignore)
    for path in ROOT.iterdir():
        if path.is_file() and path.name != ".git":
            shutil.copy(path, destination)


def build_wheel(source):
    """Builds a wheel from the directory `source`, and returns its path."""
    run_command(sys.executable, "-m", "hatchling", "build", "-t", "wheel", cwd=source)
    [wheel] = (source / "dist").iterdir()
    return wheel


def create_repository(source):
    """Commits the files in the directory `source`, and returns the `git+` URL."""
    require_tool("git")
    git = ["git", "-c", "user.name=test", "-c", "user.email=test@example.org"]
    for arguments in ("init", "add .", "commit --no-gpg-sign --no-verify -m test"):
        run_command(*git, *arguments.split(), cwd=source)
    return f"git+{source.as_uri()}"


@pytest.mark.parametrize(
    "create_requirement", [build_wheel, create_repository], ids=["wheel", "git"]
)
@pytest.mark.slow
def test_installed_command_works(create_requirement, tmp_path):
    source, prefix = tmp_path / "source", tmp_path / "venv"
    copy_working_tree(source)
    requirement = create_requirement(source)
    venv.create(prefix, symlinks=True)
    if git := shutil.which("git"):
        (prefix / "bin" / "git").symlink_to(git)
    environment = {**os.environ, "PATH": str(prefix / "bin"), "PYTHONPATH": "", "PYTHONUTF8": "1"}
    settings = {"cwd": tmp_path, "env": environment}
    pip = [sys.executable, "-m", "pip", "--disable-pip-version-check"]
    pip += ["--python", prefix / "bin" / "python", "install", "--no-compile", "--no-index"]
    pip += ["--no-deps"]
    # To need no network, pip imports the build backend from this environment.
    pip += ["--no-build-isolation", "--check-build-dependencies", "--ignore-installed"]
    build_environment = environment | {"PYTHONPATH": sysconfig.get_path("purelib")}
    run_command(*pip, requirement, cwd=tmp_path, env=build_environment)
    shutil.rmtree(source)

    assert run_command("puzzlepad", "solve", "epic-win", input=OPPONENT, **settings) == MACHINE
    listing = run_command("python", "-m", "puzzlepad", "list", "--lang", "ko", **settings)
    assert "입력 유형" in listing
    hunt = "puzzlepad hunt quartets --seconds 0.1 -- puzzlepad solve quartets"
    assert "Passed: Examples" in run_command(*hunt.split(), **settings)

    # Only --watch needs the dependency, which is declared but not installed here.
    (tmp_path / "sol.py").write_text("print(input())")
    for name in ("1.in", "1.ans"):
        (tmp_path / name).write_text("7")
    assert "passed" in run_command("puzzlepad", "test", "sol.py", **settings)
    watch = subprocess.run(
        ["puzzlepad", "test", "sol.py", "--watch"], capture_output=True, **settings
    )
    assert (watch.returncode, b"pip install watchfiles" in watch.stderr) == (2, True)
    code = "from importlib.metadata import requires; print(*requires('puzzlepad'))"
    requirement = Requirement(run_command("python", "-c", code, **settings).strip())
    platforms = ("linux", "win32", "emscripten")
    is_required = [requirement.marker.evaluate({"sys_platform": name}) for name in platforms]
    assert (requirement.name, is_required) == ("watchfiles", [True, True, False])
