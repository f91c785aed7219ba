"""Two wrong programs fail only on rare inputs, which the shapes must therefore generate."""

from pathlib import Path
from runpy import run_path

import pytest

import puzzlepad
from puzzlepad import library
from puzzlepad.puzzles.save_the_world import PUZZLE

WRONG_PROGRAMS_DIRECTORY = Path(__file__).parent / "wrong"


@pytest.fixture
def is_accepted(monkeypatch):
    monkeypatch.syspath_prepend(WRONG_PROGRAMS_DIRECTORY)

    def is_accepted(program, text):
        solve = run_path(str(WRONG_PROGRAMS_DIRECTORY / f"{program}.py"))["solve"]
        return puzzlepad.check(PUZZLE.name, text, solve(text)).accepted

    return is_accepted


def test_closed_sector_fails_only_on_diagonal(is_accepted):
    text = library.generate(PUZZLE.name, "crowd", 200)
    assert not is_accepted("closed_sector", text)
    off_diagonals = [(x, y) for x, y in PUZZLE.parse(text) if abs(x) != abs(y)]
    assert is_accepted("closed_sector", PUZZLE.write(off_diagonals))


def test_short_buffer_fails_only_near_contest_size(is_accepted):
    assert is_accepted("short_buffer", library.generate(PUZZLE.name, "rim", 490))
    assert not is_accepted("short_buffer", library.generate(PUZZLE.name, "rim", 491))
