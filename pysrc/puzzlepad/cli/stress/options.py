"""The options of `puzzlepad stress` and `test`, and their conversion back to a command line."""

import shlex
import subprocess
import sys
from typing import NamedTuple

from puzzlepad.cli.defaults import DEFAULT_SECONDS


class StressOptions(NamedTuple):
    solution: str | None  # None if `command` is the solution.
    command: list[str]  # The arguments after `--`.
    directory: str | None
    generators: list[str]
    reference: str | None
    checker: str | None
    validator: str | None
    input_files: list[str]
    tolerance: float | None  # None if not given, as for the two limits.
    ignore_case: bool
    seconds: float
    time_limit: float | None
    memory_limit: float | None  # In megabytes.
    seed: int | None
    has_checks: bool
    save_path: str | None
    site_url: str | None
    share_code: bool  # Accepted for symmetry with `hunt`; a link always holds the code.
    lang: str
    is_json: bool = False
    is_verbose: bool = False
    is_watching: bool = False
    should_forget: bool = False
    should_confirm_spec: bool = False
    should_exclude_input: bool = False  # Whether the spec's newest counterexample is invalid.

    @property
    def solution_label(self) -> str:
        return self.solution or join_arguments(self.command)

    def format_command(self, command_name: str = "stress") -> str:
        """Returns a shell command with only the options that affect which failure is found."""
        option_values = [
            *(("--gen", path) for path in self.generators),
            ("--ref", self.reference),
            ("--checker", self.checker),
            ("--validator", self.validator),
            ("--tolerance", self.tolerance),
            ("--seconds", None if self.seconds == DEFAULT_SECONDS else self.seconds),
            ("--time-limit", self.time_limit),
            ("--memory-limit", self.memory_limit),
            ("--seed", self.seed),
            *(("--input", path) for path in self.input_files),
        ]
        arguments = ["puzzlepad", command_name, *filter(None, [self.solution, self.directory])]
        arguments += ["--ignore-case"] * self.ignore_case + ["--no-checks"] * (not self.has_checks)
        for name, value in option_values:
            if value is not None:
                arguments += [name, f"{value:g}" if isinstance(value, float) else str(value)]
        arguments += ["--", *self.command] if self.command else []
        return join_arguments(arguments)


def join_arguments(arguments: list[str]) -> str:
    return subprocess.list2cmdline(arguments) if sys.platform == "win32" else shlex.join(arguments)
