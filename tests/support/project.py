"""A temporary copy of the project, for tests that change and build it."""

import os
import shutil
import subprocess
import sys

from sitegen.toolchain import CACHE, NODE_MODULES, ROOT


def copy_project(directory):
    for name in ("pysrc", "site"):
        shutil.copytree(ROOT / name, directory / name, ignore=shutil.ignore_patterns("__pycache__"))
    for file in ROOT.iterdir():
        if file.is_file() and file.name != ".git":
            shutil.copy(file, directory)
    # The slow steps' outputs are keyed by their inputs, so builds can share them.
    (directory / CACHE.name).mkdir()
    for step in ("hosted", "libcxx", "llvm", "sysroot"):
        (directory / CACHE.name / step).symlink_to(CACHE / step)
    (directory / "node_modules").symlink_to(NODE_MODULES)
    return directory


def run_project_python(project, *arguments, **options):
    env = {**os.environ, "PYTHONPATH": str(project / "pysrc")}
    command = [sys.executable, *arguments]
    return subprocess.check_output(command, cwd=project, env=env, text=True, **options)


def build_project(project):
    run_project_python(project, "-m", "sitegen", project / "dist")
    return project / "dist"
