"""Verifies the interactive game against the oracle."""

from contextlib import suppress
from itertools import combinations, islice
from math import inf
from random import Random

import pytest

from puzzlepad import InputError
from puzzlepad.core.messages import LANGUAGES
from puzzlepad.puzzles.epic_win import PUZZLE
from puzzlepad.puzzles.gameplay import InvalidMoveError
from tests.unit.puzzles.epic_win import oracle
from tests.unit.puzzles.epic_win.machines import build_ring, expand_lines, generate_inputs

LEVELS = [PUZZLE.read_level(name) for name in PUZZLE.levels]
INPUTS = [*LEVELS, *generate_inputs([1, 2, 5, 11])]


def play_moves(text, moves, seed=0):
    return PUZZLE.play(PUZZLE.parse(text), list(moves), seed)


def finish_with_hints(text, moves=(), seed=0):
    machine, moves = PUZZLE.parse(text), list(moves)
    while (hint := PUZZLE.get_hint(machine, moves, seed)).move:
        assert all(hint.reason.render(lang) for lang in LANGUAGES)
        assert hint.move in PUZZLE.play(machine, moves, seed).legal
        moves.append(hint.move)
    return moves, PUZZLE.play(machine, moves, seed)


def get_start_state(text, seed):
    return finish_with_hints(text, seed=seed)[1].status.args["start"]


def test_hints_follow_answer_and_win_at_par():
    for text in [*INPUTS, *generate_inputs([30])]:
        answer = oracle.solve(text)
        assert PUZZLE.check(PUZZLE.parse(text), answer).accepted
        for seed in (0, 1, 65535):
            moves, final_position = finish_with_hints(text, seed=seed)
            assert (
                final_position.outcome,
                final_position.at_par,
                final_position.status.args["par"],
            ) == ("won", True, len(moves))
            game = oracle.iterate_rounds(text, answer, final_position.status.args["start"])
            assert moves == [x for *_, x in islice(game, len(moves))]


def test_game_ends_after_three_wins_against_identified_opponent():
    rng = Random(0)
    for seed, text in enumerate(INPUTS):
        move, transitions = oracle.parse_machine(text)
        e = oracle.compute_distances(move, transitions)
        state, candidates, moves, streak = get_start_state(text, seed), set(move), [], 0
        while streak < 3 and len(moves) < 25:
            # The test reads the hidden state, so it often wins before identification.
            m = move[state]
            x = oracle.BEATS[m] if rng.random() < 0.7 else rng.choice("RPS")
            is_identified = all(e[a][b] == inf for a, b in combinations(candidates, 2))
            streak = streak + 1 if is_identified and x == oracle.BEATS[m] else 0
            state, candidates = (
                transitions[state][x],
                {transitions[q][x] for q in candidates if move[q] == m},
            )
            moves.append(x)
            position = play_moves(text, moves, seed)
            assert {q + 1 for q in position.figure["candidates"]} == candidates
            assert position.outcome == ("won" if streak == 3 else "playing")
            assert all(position.status.render(lang) for lang in LANGUAGES)
        moves, final_position = finish_with_hints(text, moves, seed)
        assert final_position.outcome == "won"
        assert final_position.at_par == (len(moves) <= len(finish_with_hints(text, seed=seed)[0]))


def test_wins_before_identification_do_not_end_game():
    position = play_moves(PUZZLE.read_level("steering"), "P" * 20)
    assert [outcome for _, _, _, outcome, _ in position.figure["rounds"]] == [1] * 20
    assert position.outcome == "playing"


def test_equivalent_candidates_count_as_identified():
    _, final_position = finish_with_hints(PUZZLE.read_level("twins"))
    assert (final_position.outcome, final_position.figure["candidates"]) == ("won", [2, 3])


def test_merging_level_can_be_won_under_par():
    final_position = play_moves(PUZZLE.read_level("merging"), "PSPS")
    assert final_position.status.key == "epic-win.play.won.under"


def test_starts_vary_and_need_several_rounds_to_identify():
    for text in LEVELS:
        move, transitions = oracle.parse_machine(text)
        e = oracle.compute_distances(move, transitions)
        status_args = [finish_with_hints(text, seed=seed)[1].status.args for seed in range(12)]
        assert any(e[a["start"]][b["start"]] < inf for a, b in combinations(status_args, 2))
        assert status_args[0]["par"] == max(final_position["par"] for final_position in status_args)
        assert (
            text == LEVELS[0]
            or min(final_position["par"] for final_position in status_args) > 1 + 3
        )


def test_responses_do_not_leak_start_state():
    def get_response(text, moves, seed):
        try:
            position = play_moves(text, moves, seed)
        except InvalidMoveError as error:
            return str(error)
        return position, PUZZLE.get_hint(PUZZLE.parse(text), moves, seed)

    text = PUZZLE.read_example("six-suspects")
    assert get_start_state(text, 0) != get_start_state(text, 1)
    for moves in [[], ["R"], ["R", "R"], *(["r", f"x{q}"] for q in range(1, 8))]:
        assert get_response(text, moves, 0) == get_response(text, moves, 1)


def test_manual_elimination_matches_automatic_elimination():
    text = PUZZLE.read_example("six-suspects")
    pending_position = play_moves(text, ["r", "x5"])
    assert (pending_position.figure["candidates"], pending_position.legal) == (
        [0, 1, 2, 3, 5],
        ["x", "x3"],
    )
    assert (
        play_moves(text, ["r", "x5", "x3"]) == play_moves(text, ["r", "x"]) == play_moves(text, "R")
    )
    assert finish_with_hints(text, "r")[1].at_par
    for move, expected_text in [
        ("x1", "plays rock, just as"),
        ("x5", "not a candidate"),
        ("R", "First"),
    ]:
        with pytest.raises(InvalidMoveError, match=expected_text):
            play_moves(text, ["r", "x5", move])


def test_only_legal_moves_are_accepted():
    malformed_moves = [
        "",
        "RR",
        "R\n",
        " R",
        "X",
        "x0",
        "x01",
        "x-1",
        "x٣",
        "x9999",
        "x" + "9" * 5000,
    ]
    move_strings = [*malformed_moves, *"RPSrpsx", *(f"x{q}" for q in range(1, 8))]
    rng = Random(0)
    for text in [*LEVELS, expand_lines("1 / R 1 1 1")]:
        moves = []
        for _ in range(20):
            accepted = []
            for move in move_strings:
                with suppress(InvalidMoveError):
                    play_moves(text, [*moves, move])
                    accepted.append(move)
            assert accepted == play_moves(text, moves).legal
            moves += rng.sample(accepted, min(1, len(accepted)))


def test_oversized_opponent_is_rejected():
    assert play_moves(build_ring(200, "RP"), "R").outcome == "playing"
    with pytest.raises(InputError, match="up to 200"):
        play_moves(build_ring(201, "RP"), [])
