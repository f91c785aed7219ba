import pytest

import puzzlepad
from puzzlepad.puzzles.quartets import PUZZLE
from tests.unit.puzzles.quartets.logs import make_input

EMPTIED_BY_OTHERS = "1 A 2 1A no / 2 Q 2 / 2 A 3 1A no / 3 A 2 3A yes / 3 A 2 3B yes / 3 A 2 3C yes"
ALL_LAID_DOWN = "1 Q 1 / 1 Q 2 / 2 Q 3 / 2 Q 4 / 3 Q 5 / 3 Q 6 / 4 Q 7 / 4 Q 8"


@pytest.mark.parametrize(
    ("rows", "expected_text"),
    [
        ("2 A 1 1A no", "by player 1, whose turn it is, but found one by player 2"),
        ("1 A 3 1A no / 1 A 2 1B no", "by player 3, whose turn it is"),
        ("1 A 3 1A yes / 3 A 2 1B no", "by player 1, whose turn it is"),
        ("1 A 3 1A no / 1 Q 2", "by player 3, whose turn it is"),
        ("1 Q 1 / 1 Q 2 / 1 A 2 3A no", "player 1, who has no cards and has left"),
        ("1 Q 1 / 1 Q 2 / 2 A 1 3A no", "still in the game, but found player 1"),
        (f"{EMPTIED_BY_OTHERS} / 3 A 2 3D yes / 3 A 2 4A no", "but found player 2, who has no"),
        ("1 Q 4 / 1 A 2 4A no", "set 4, which is already laid down"),
        ("1 Q 4 / 1 Q 4", "set 4, which is already laid down"),
        (f"{EMPTIED_BY_OTHERS} / 3 A 2 1B no / 2 Q 5", "for a quartet, but player 2 has 1"),
        ("1 A 1 1A no", "asking themselves"),
        (f"{ALL_LAID_DOWN} / 4 Q 1", "all eight sets are laid down"),
        ("5 A 2 1A no", "a player from 1 to 4, but found “5”"),
        ("1 A 0 1A no", "a player from 1 to 4, but found “0”"),
        ("1 B 2 1A no", "A (ask) or Q (quartet), but found “B”"),
        ("1 A 2 9A no", "a card from 1A to 8D, but found “9A”"),
        ("1 A 2 1e no", "a card from 1A to 8D, but found “1e”"),
        ("1 A 2 1A maybe", "yes or no, but found “maybe”"),
        ("1 Q 9", "a set from 1 to 8, but found “9”"),
        ("1 A 2 1A", "yes or no"),
    ],
)
def test_invalid_row_error_has_line_and_reason(rows, expected_text):
    with pytest.raises(puzzlepad.InputError) as error:
        puzzlepad.solve("quartets", make_input(rows))
    assert error.value.line == rows.count("/") + 2
    assert expected_text in str(error.value)
    assert error.value.render("ko") != str(error.value)


def test_turn_skips_players_without_cards():
    rows = "1 A 2 1A no / 2 Q 2 / 2 Q 3 / 3 A 1 4A no / 1 Q 1 / 1 Q 5 / 3 A 4 4B no"
    assert puzzlepad.solve("quartets", make_input(rows)) == "yes\n"


@pytest.mark.parametrize(
    ("rows", "answer", "impossible_action"),
    [
        ("1 A 2 1A yes / 1 A 2 1A yes", 2, 2),
        ("1 A 2 1A yes / 1 A 2 2A no / 2 Q 1", 3, 3),
        ("1 A 2 1A yes / 1 Q 2 / 1 Q 3 / 1 A 2 4A no / 2 A 1 5A yes", 3, 5),
    ],
)
def test_impossible_log_is_solved_with_note(rows, answer, impossible_action):
    assert puzzlepad.solve("quartets", make_input(rows)) == f"no\n{answer}\n"
    [note] = puzzlepad.notes("quartets", make_input(rows))
    assert f"No deal explains action {impossible_action}, even with lies" in str(note)


def test_contest_size_adds_note_and_max_size_raises_error():
    def make_turn_passing_input(n):
        return make_input("/".join(["1 A 2 1A no", "2 A 1 2A no"][i % 2] for i in range(n)))

    assert puzzlepad.notes("quartets", make_turn_passing_input(1000)) == []
    assert "1,001 actions" in str(*puzzlepad.notes("quartets", make_turn_passing_input(1001)))
    assert puzzlepad.solve("quartets", make_turn_passing_input(PUZZLE.max_size)) == "yes\n"
    with pytest.raises(puzzlepad.InputError, match="10,000 actions"):
        puzzlepad.solve("quartets", make_turn_passing_input(PUZZLE.max_size + 1))
