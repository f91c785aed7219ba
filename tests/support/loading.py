"""Loads a problem from the arguments of `puzzlepad stress`, without running anything."""

import shlex
from unittest.mock import patch

from puzzlepad.cli import parser
from puzzlepad.cli.stress.loading import load_problem


def load_arguments(arguments, *, is_suite=False):
    with patch("puzzlepad.cli.stress.command.run_stress", lambda options: options):
        options = parser.dispatch_command(["stress", *shlex.split(arguments)], "en")
    return load_problem(options, is_suite=is_suite)


def list_used_names(problem):
    """Returns the names of the tests and the helper programs."""
    helpers = problem.program_paths.helpers
    return {test.name for test in problem.package.tests} | {path.name for path in helpers}


def join_notes(problem):
    return "\n".join(map(str, problem.notes))
