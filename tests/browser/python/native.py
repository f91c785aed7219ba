"""Runs a program in this machine's own CPython, as a judge would."""

import resource
import subprocess
import sys

STACK_BYTES = 2**30


def run_in_cpython(source, stdin_text, directory, timeout_seconds):
    """Returns the outcome, as the sandbox names it, and the standard output."""
    (directory / "solution.py").write_text(source, encoding="utf-8")
    (directory / "stdin").write_text(stdin_text, encoding="utf-8")
    with (directory / "stdin").open() as stdin:
        try:
            process = subprocess.run(
                [sys.executable, "-I", "-X", "utf8", "solution.py"],
                stdin=stdin,
                capture_output=True,
                cwd=directory,
                timeout=timeout_seconds,
                preexec_fn=_raise_stack_limit,
            )
        except subprocess.TimeoutExpired:
            return "timed_out", ""
    return "crashed" if process.returncode else "finished", process.stdout.decode()


def _raise_stack_limit():
    _, hard_limit = resource.getrlimit(resource.RLIMIT_STACK)
    size = STACK_BYTES if hard_limit == resource.RLIM_INFINITY else hard_limit
    resource.setrlimit(resource.RLIMIT_STACK, (size, hard_limit))
