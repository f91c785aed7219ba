from itertools import product

import pytest

import puzzlepad
from puzzlepad.puzzles.epic_win import PUZZLE
from tests.unit.puzzles.epic_win import oracle
from tests.unit.puzzles.epic_win.machines import NAME, expand_lines, format_machine, generate_inputs


def assert_answers_match_oracle(texts):
    for text in texts:
        assert puzzlepad.solve(NAME, text) == oracle.solve(text), text


def test_answer_matches_hand_computed_machine():
    # e(1, 2) = 1, and only rock keeps the two apart. Paper is then beaten by scissors, which sends
    # state 1 to itself; scissors is beaten by rock, which sends state 2 to itself.
    text, answer = (
        expand_lines("2 / P 1 2 1 / S 2 2 1"),
        expand_lines("3 / R 1 2 3 / S 1 2 1 / R 1 1 3"),
    )
    assert puzzlepad.solve(NAME, text) == oracle.solve(text) == answer


@pytest.mark.parametrize("size", [1, 2])
def test_all_one_and_two_state_machines_match_oracle(size):
    rows = list(product("RPS", *[range(1, size + 1)] * 3))
    assert_answers_match_oracle(format_machine(machine) for machine in product(rows, repeat=size))


@pytest.mark.parametrize("moves", ["RRS", "PRP"])
@pytest.mark.slow
def test_all_three_state_transition_tables_match_oracle(moves):
    tables = product(product((1, 2, 3), repeat=3), repeat=3)
    assert_answers_match_oracle(
        format_machine([(move, *row) for move, row in zip(moves, transitions, strict=True)])
        for transitions in tables
    )


def test_examples_match_oracle():
    assert_answers_match_oracle(map(PUZZLE.read_example, PUZZLE.examples))


def test_small_generated_inputs_match_oracle():
    assert_answers_match_oracle(generate_inputs(range(1, 19), seeds=6))


@pytest.mark.slow
def test_large_generated_inputs_match_oracle():
    assert_answers_match_oracle(generate_inputs([33, 65, 100]))


def test_answer_over_state_limit_is_rejected():
    chain = [("R", q + 1, max(1, q - 250), q) for q in range(1, 500)]
    with pytest.raises(puzzlepad.InputError, match="limit of 50,000"):
        puzzlepad.solve(NAME, format_machine([*chain, ("S", 1, 500, 1)]))
