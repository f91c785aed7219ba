"""Finds the answer file of an input that an option names."""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from puzzlepad.execution.file_io import STDIN
from puzzlepad.stress.package import roles
from puzzlepad.stress.package.layout import TestPaths


def pair_option_test(name: str, excluded_paths: Iterable[Path] = ()) -> TestPaths:
    """Finds the answer to the `--input` file `name` in its directory, by the test naming rules."""
    if name == STDIN:
        return TestPaths(name, None)
    path = Path(name)
    # A file whose name is not a test's is paired as if it were STEM.in.
    alias = path.name if roles.get_role(path.name) == "test" else f"{path.stem}.in"
    test_name = roles.parse_test_name(alias)
    answers = []
    excluded_names = {path.name, *(each.name for each in excluded_paths)}
    with suppress(OSError):
        for entry in os.scandir(path.parent):
            other = roles.parse_test_name(entry.name) if entry.name not in excluded_names else None
            if other and test_name and (other.role, other.key) == ("answer", test_name.key):
                answers.append((other.rank, entry.name))
    return TestPaths(name, str(path.with_name(min(answers)[1])) if answers else None)
