from functools import cache
from itertools import product

import pytest

import puzzlepad
from puzzlepad.puzzles.quartets import PUZZLE
from puzzlepad.puzzles.quartets.solve import TARGET_WEIGHT
from tests.unit.puzzles.quartets import logs, oracle


def solve_input(text):
    return puzzlepad.solve("quartets", text)


@pytest.mark.parametrize(
    ("example", "answer"),
    [
        ("one-card-for-two", "no\n9\n"),
        ("honest-table", "yes\n"),
        ("given-away", "no\n5\n"),
        ("telltale-quartet", "no\n5\n"),
        ("nobody-has-it", "no\n4\n"),
        ("ninth-card", "no\n5\n"),
        ("crowded-pair", "no\n8\n"),
        ("own-card", "yes\n"),
        ("to-the-end", "yes\n"),
    ],
)
def test_example_has_expected_answer(example, answer):
    assert (
        solve_input(PUZZLE.read_example(example))
        == oracle.solve(PUZZLE.read_example(example))
        == answer
    )


@cache
def deduplicate_distributions(states):
    """Returns one of `states` for each distribution of card counts among the players."""
    return frozenset((tuple(sorted(dealt)), ()) for dealt, _ in states)


@pytest.mark.slow
def test_all_three_action_logs_match_oracle(monkeypatch):
    """Enumerates three actions over two cards of one set, and quartets of it and two other sets."""
    cached_count = cache(oracle.count_deals)
    # `count_deals` dominates the oracle's time, and depends only on each set's distributions.
    monkeypatch.setattr(
        oracle,
        "count_deals",
        lambda sets: cached_count(tuple(sorted(map(deduplicate_distributions, sets), key=hash))),
    )
    texts = logs.enumerate_inputs(3, cards=[0, 1], suits=[0, 1, 2])
    answers = list(map(solve_input, texts))
    assert answers == list(map(oracle.solve, texts))
    assert set(answers) == {"yes\n", "no\n2\n", "no\n3\n"}


def test_generated_logs_match_oracle():
    for text in logs.generate_inputs([6, 13, 60]):
        assert solve_input(text) == oracle.solve(text), text


def test_constrained_logs_match_oracle():
    for text in map(logs.generate_constrained_input, range(15)):
        assert solve_input(text) == oracle.solve(text), text


def test_only_equal_hand_sizes_have_target_weight():
    hands = ((a, b, c, 32 - a - b - c) for a, b, c in product(range(33), repeat=3))
    matching = [
        hand_sizes
        for hand_sizes in hands
        if hand_sizes[3] >= 0
        and sum(n * 9**player for player, n in enumerate(hand_sizes)) == TARGET_WEIGHT
    ]
    assert matching == [(8, 8, 8, 8)]
