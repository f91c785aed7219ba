import pytest

import puzzlepad
from tests.unit.puzzles.epic_win.machines import NAME, build_ring, expand_lines


@pytest.mark.parametrize(
    ("text", "line", "expected_text"),
    [
        ("0", 1, "the number of states"),
        ("1001 / R 1 1 1", 1, "limit is 1,000 states"),
        ("2 / R 1 1 2 / X 2 2 1", 3, "Expected a move (R, P or S), but found “X”"),
        ("2 / R 1 3 2 / P 2 2 1", 2, "Expected a state from 1 to 2, but found “3”"),
        ("2 / R 1 1 2 / P 0 1 1", 3, "Expected a state from 1 to 2, but found “0”"),
        ("2 / R 1 1 / P 2 2 1", 2, "found the end of the line"),
        ("3 / R 1 1 2 / P 2 2 1", 3, "Expected 3 states"),
        ("1 / R 1 1 1 / P 1 1 1", 3, "end after 1 state,"),
    ],
)
def test_invalid_input_reports_line_and_cause(text, line, expected_text):
    with pytest.raises(puzzlepad.InputError) as raised:
        puzzlepad.solve(NAME, expand_lines(text))
    assert raised.value.line == line
    assert expected_text in str(raised.value)


def test_only_input_over_contest_size_has_note():
    assert puzzlepad.notes(NAME, build_ring(100, "RP")) == []
    [note] = puzzlepad.notes(NAME, build_ring(101, "RP"))
    assert "101 states, past the contest's limit of 100" in str(note)
