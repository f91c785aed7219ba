"""A typical problem, and the shell loop that is the baseline for stress-testing it."""

import shutil
import subprocess
import sys
from pathlib import Path
from time import perf_counter

PROBLEM = Path(__file__).with_name("inversions")
ROLES = ("gen", "brute", "sol")
# Equal numbers then count as an inversion, which about half of the inputs show.
BUG = ("k = rank - 1", "k = rank")

LOOP = """
for seed in $(seq "$1" "$2"); do
    $GEN "$seed" > input
    $SOL < input > output
    $BRUTE < input > answer
    diff output answer > /dev/null || exit 1
done
"""


def read_sources(suffix: str, *, buggy: bool = False) -> dict[str, str]:
    files = {f"{role}{suffix}": (PROBLEM / f"{role}{suffix}").read_text() for role in ROLES}
    if buggy:
        files[f"sol{suffix}"] = files[f"sol{suffix}"].replace(*BUG)
    return files


def write_files(files: dict[str, str], directory: Path) -> None:
    for name, text in files.items():
        (directory / name).write_text(text)


def compile_program(directory: Path, role: str) -> None:
    command = [shutil.which("g++") or "g++", "-std=gnu++20", "-O2", f"{role}.cpp", "-o", role]
    subprocess.run(command, cwd=directory, check=True)


def run_loop(directory: Path, suffix: str, seed: int, input_count: int) -> tuple[float, bool]:
    """Returns the total seconds, and whether the loop found a failure.

    C++ must be compiled already.
    """
    commands = {
        role.upper(): f"{sys.executable} {role}.py" if suffix == ".py" else f"./{role}"
        for role in ROLES
    }
    settings = [f"{name}={command}" for name, command in commands.items()]
    command = ["env", *settings, "sh", "-c", LOOP, "sh", str(seed), str(seed + input_count - 1)]
    start = perf_counter()
    status = subprocess.run(command, cwd=directory, check=False).returncode
    return perf_counter() - start, status != 0
