"""Verifies explanations against the oracle."""

from itertools import combinations, islice, pairwise
from math import inf
from random import Random

import pytest

import puzzlepad
from puzzlepad.puzzles.epic_win import PUZZLE
from tests.unit.puzzles.epic_win import oracle
from tests.unit.puzzles.epic_win.machines import (
    NAME,
    build_ring,
    expand_lines,
    generate_inputs,
    generate_random_machine,
    mutate_output,
)

INPUTS = [*map(PUZZLE.read_example, PUZZLE.examples), *generate_inputs([1, 5, 11], seeds=2)]


def explain_output(text, output, **options):
    explanation = PUZZLE.explain(PUZZLE.parse(text), output, options)
    for message in (explanation["headline"], *explanation["captions"]):
        assert message.render("en") != message.render("ko")
    return explanation


def get_figure_game(text, output, **options):
    explanation = explain_output(text, output, **options)
    game = explanation["figure"]["game"]
    assert len(explanation["captions"]) == len(game["rounds"]) + 1
    return game


def parse_state_set(hexadecimal):
    return tuple(q for q, bit in enumerate(f"{int(hexadecimal, 16):b}"[::-1], 1) if bit == "1")


def assert_rounds_match_oracle(text, output, game):
    expected_rounds = oracle.iterate_rounds(text, output, game["start"] + 1)
    for (their_state, our_state, outcome, *_), (q, s, m, x) in zip(
        game["rounds"], expected_rounds, strict=False
    ):
        assert (their_state + 1, our_state + 1) == (q, s)
        assert outcome == (0 if m == x else 1 if oracle.BEATS[m] == x else -1)


def test_rounds_match_oracle_from_every_start():
    for text in INPUTS:
        move, transitions = oracle.parse_machine(text)
        e, states, output = (
            oracle.compute_distances(move, transitions),
            oracle.build_answer_rows(text),
            oracle.solve(text),
        )
        for start in move:
            game = get_figure_game(text, output, start=start)
            assert game["start"] + 1 == start
            for (candidates, letters), (expected_set, _, _) in zip(
                game["candidateSets"], states, strict=True
            ):
                assert (parse_state_set(candidates), set(letters)) == (
                    expected_set,
                    {move[q] for q in expected_set},
                )
            assert_rounds_match_oracle(text, output, game)
            for their_state, our_state, _, candidates, dropped, _, pair in game["rounds"]:
                expected_set = parse_state_set(candidates)
                assert expected_set == states[our_state][0]
                assert parse_state_set(dropped) == tuple(
                    q for q in expected_set if move[q] != move[their_state + 1]
                )
                assert any(e[q][their_state + 1] == inf for q in expected_set)
                assert (pair is None) == (len(expected_set) == 1)
                if pair:
                    distance, a, b = min((e[a][b], a, b) for a, b in combinations(expected_set, 2))
                    after = [
                        str(e[transitions[a][x]][transitions[b][x]]).replace("inf", "∞")
                        for x in "RPS"
                    ]
                    assert pair == (
                        a - 1,
                        b - 1,
                        distance,
                        after,
                        "RPS".index(states[our_state][1]),
                    )


def test_each_round_reduces_set_size_or_distance():
    for text in INPUTS:
        rounds = get_figure_game(text, oracle.solve(text))["rounds"]
        for (*_, candidates, _, remaining_count, pair), (*_, next_pair) in pairwise(rounds):
            size = len(parse_state_set(candidates))
            assert size == 1 or remaining_count < size or next_pair[2] == pair[2] - 1
        assert rounds[-1][5] == 1


@pytest.mark.parametrize("start", [None, 0, 7, -1, "2", 2.0, True, [2]])
def test_invalid_start_option_defaults_to_worst_start(start):
    text = PUZZLE.read_example("six-suspects")
    game = get_figure_game(text, oracle.solve(text), start=start)
    wins = [oracle.count_wins(text, oracle.solve(text), q, 10**9) for q in range(1, 7)]
    assert [score[0] for score in game["scores"]] == wins
    assert game["start"] == game["worstStart"]
    assert wins[game["start"]] == min(wins)


def test_replay_opens_at_first_difference():
    rng = Random(4)
    for text in INPUTS * 3:
        output, state, column = mutate_output(oracle.solve(text), rng)
        explanation = explain_output(text, output)
        game = explanation["figure"]["game"]
        assert_rounds_match_oracle(text, output, game)
        *before, (_, our_state, observed_move, _) = islice(
            oracle.iterate_rounds(text, output, game["start"] + 1), explanation["opens_at"]
        )
        assert our_state == state == game["difference"]["state"] + 1
        assert state not in [our_state for _, our_state, _, _ in before]
        assert "first difference" in str(explanation["captions"][explanation["opens_at"]])
        possible = {
            oracle.parse_machine(text)[0][q] for q in oracle.build_answer_rows(text)[state - 1][0]
        }
        if column and "RPS"[column - 1] in possible:
            assert observed_move == "RPS"[column - 1]


def test_failing_start_replays_until_repetition():
    rng = Random(5)
    for text in INPUTS:
        output = generate_random_machine(rng, 4)
        start = get_figure_game(text, output)["worstStart"] + 1
        game = get_figure_game(text, output, start=start)
        assert_rounds_match_oracle(text, output, game)
        assert game["scores"][start - 1][0] == oracle.count_wins(text, output, start, 10**9)
        *earlier, last = [game_round[:2] for game_round in game["rounds"]]
        assert last in earlier


def test_long_replay_is_truncated_with_notice():
    captions = explain_output(build_ring(7, "RRP"), build_ring(5000, "S"))["captions"]
    assert len(captions) < 400
    assert "the replay stops here" in str(captions[-1])


def test_malformed_output_renders_only_opponent():
    explanation = explain_output(expand_lines("1 / R 1 1 1"), "Segmentation fault")
    assert explanation["figure"]["game"] is None
    assert "“Segmentation”" in str(explanation["headline"])


@pytest.mark.parametrize("output", ["", expand_lines("1 / R 1 1 1")])
def test_oversized_opponent_has_no_figure(output):
    explanation = explain_output(build_ring(201, "RP"), output)
    assert explanation["figure"] is None
    assert "up to 200" in str(explanation["captions"][0])


def test_narration_elides_middle_rounds_and_lists_all_starts():
    text = puzzlepad.generate(NAME, "setback", 20, 0)
    narration = puzzlepad.explain(NAME, text)
    assert "Round 1:" in narration
    assert "rounds are left out" in narration
    assert "we win every later round too" in narration
    assert narration.count("identified after") == 20
    assert (
        f"{oracle.count_wins(text, oracle.solve(text), 20, 10**9):,}" in narration.splitlines()[-2]
    )
