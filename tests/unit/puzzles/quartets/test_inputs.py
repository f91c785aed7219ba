"""Tests that the generators and the shrinker produce only logs that a real deck can produce."""

from itertools import islice

import pytest

import puzzlepad
from puzzlepad.puzzles.quartets import PUZZLE
from tests.unit.puzzles.quartets import logs, oracle


def generate_input(shape, size, seed):
    return puzzlepad.generate("quartets", shape, size, seed)


def is_possible_with_real_deck(text):
    return (
        oracle.count_deals(oracle.filter_states(oracle.parse_rows(text), trusted=set()).values())
        > 0
    )


@pytest.mark.parametrize("shape", PUZZLE.shapes)
@pytest.mark.slow
def test_shape_generates_valid_input_of_requested_size(shape):
    for size in [*range(1, 45), 1000]:
        for seed in range(3):
            text = generate_input(shape, size, 100 * size + seed)
            assert len(PUZZLE.parse(text)) == size
            assert puzzlepad.notes("quartets", text) == []
    assert len(PUZZLE.parse(generate_input(shape, PUZZLE.max_size, 0))) == PUZZLE.max_size


def test_real_deck_note_matches_oracle():
    texts = logs.generate_inputs([12]) + list(map(logs.generate_constrained_input, range(25)))
    has_no_notes = [not puzzlepad.notes("quartets", text) for text in texts]
    assert has_no_notes == list(map(is_possible_with_real_deck, texts))
    assert set(has_no_notes) == {True, False}


@pytest.mark.parametrize("shape", ["honest", "full-game"])
def test_honest_shapes_have_no_contradiction(shape):
    for size in range(1, 120, 3):
        assert puzzlepad.solve("quartets", generate_input(shape, size, size)) == "yes\n"


def test_full_game_lays_down_every_set():
    assert (
        generate_input("full-game", 8, 0).count("Q")
        == generate_input("full-game", 200, 0).count("Q")
        == 8
    )


@pytest.mark.parametrize(
    ("shape", "expected_phrases"),
    [
        ("late-lie", "certainly cheated"),
        ("given-away", "given away in action"),
        ("telltale-quartet", "quartet in action|down in action"),
        ("too-few-cards", "each need a card of their own"),
        ("denied-by-all", "all four players deny it"),
        ("ninth-card", "9 cards where"),
        ("crowded-pair", "17 cards where"),
        ("short-hand", "25 cards where"),
    ],
)
def test_shape_produces_its_intended_contradiction(shape, expected_phrases):
    for seed in range(12):
        explanation = puzzlepad.explain("quartets", generate_input(shape, 20 + 9 * seed, seed))
        assert any(phrase in explanation for phrase in expected_phrases.split("|")), explanation


def test_shrink_candidates_are_valid_distinct_and_smaller():
    for text in logs.read_examples() + logs.generate_inputs([9, 25, 150]):
        log = PUZZLE.parse(text)
        candidates = [PUZZLE.write(smaller) for smaller in islice(PUZZLE.shrink(log), 150)]
        assert len(set(candidates)) == len(candidates) > 0
        for candidate in candidates:
            assert puzzlepad.notes("quartets", candidate) == []
            assert (candidate.count("\n"), candidate) < (text.count("\n"), text)


def shrink_input(text, is_interesting):
    log = PUZZLE.parse(text)
    while smaller := next(filter(is_interesting, PUZZLE.shrink(log)), None):
        log = smaller
    return PUZZLE.write(log)


def test_shrink_repairs_turn_order_and_normalizes_labels():
    text = logs.make_input(
        "1 A 4 3B no / 4 A 2 7C no / 2 A 3 5A no / 3 A 1 6D yes / 3 A 4 2A no / 4 A 2 7C yes"
    )
    expected = logs.make_input("1 A 2 1A no / 2 A 1 2A no / 1 A 2 1A yes")
    assert shrink_input(text, lambda log: PUZZLE.solve(log) != "yes\n") == expected


def test_shrink_limits_candidates_for_long_log():
    assert len(list(PUZZLE.shrink(PUZZLE.parse(generate_input("honest", 1000, 1))))) < 150
