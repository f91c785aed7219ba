from io import StringIO
from itertools import islice
from random import Random

import puzzlepad
from puzzlepad.puzzles.epic_win import PUZZLE, scoring, starter
from puzzlepad.puzzles.epic_win.output import read_machine
from puzzlepad.puzzles.epic_win.scoring import score_answer, score_machine
from puzzlepad.puzzles.epic_win.solve import Opponent, build_answer
from tests.unit.puzzles.epic_win import oracle
from tests.unit.puzzles.epic_win.machines import (
    NAME,
    build_ring,
    format_machine,
    generate_inputs,
    generate_random_machine,
)


def assert_wins_match_oracle(text, output):
    wins = score_machine(PUZZLE.parse(text), read_machine(output)).wins
    starts = range(1, int(text.split()[0]) + 1)
    assert wins == [oracle.count_wins(text, output, start, 10**9) for start in starts]


def test_wins_match_oracle_for_random_machines():
    rng = Random(2)
    for _ in range(100):
        text, output = (
            generate_random_machine(rng, rng.randint(1, max_size)) for max_size in (6, 12)
        )
        assert_wins_match_oracle(text, output)


def test_wins_match_oracle_for_shared_prefixes_and_cycles():
    rng = Random(3)
    for size, length in [(6, 45), (7, 64), (4, 32), (5, 33), (8, 100)]:
        text = build_ring(size, rng.choices("RPS", k=size))
        assert_wins_match_oracle(text, build_ring(length, rng.choices("RPS", k=length)))
        prefix = [(rng.choice("RPS"), *[q + 2] * 3) for q in range(length)]
        assert_wins_match_oracle(text, format_machine([*prefix, ("P", *[length // 2] * 3)]))


def test_answer_scores_match_short_simulation():
    for text in generate_inputs([1, 5, 14], seeds=2):
        opponent = Opponent(PUZZLE.parse(text))
        scores = score_answer(opponent, *build_answer(opponent))
        output, states = oracle.solve(text), oracle.build_answer_rows(text)
        for start, wins in enumerate(scores.wins):
            game = list(islice(oracle.iterate_rounds(text, output, start + 1), 300))
            assert 10**9 - wins == sum(oracle.BEATS[m] != x for _, _, m, x in game)
            search_round_count = sum(
                len(states[our_state - 1][0]) > 1 for _, our_state, _, _ in game
            )
            assert scores.rounds_to_identify[start] == search_round_count


def test_both_scorers_agree_at_contest_size():
    for text in generate_inputs([100]):
        machine = PUZZLE.parse(text)
        answer, candidate_sets = build_answer(opponent := Opponent(machine))
        assert (
            score_machine(machine, answer).wins
            == score_answer(opponent, answer, candidate_sets).wins
        )


def test_round_limit_preserves_scored_starts(monkeypatch):
    monkeypatch.setattr(scoring, "MAX_PLAYED_ROUNDS", 128)
    machine = PUZZLE.parse(format_machine([("R", q, q, q) for q in (1, 2, 3)]))
    assert score_machine(machine, read_machine(build_ring(64, "P"))).wins == [10**9] * 2


def test_starter_wins_every_round_from_first_start_only(capsys, monkeypatch):
    text = puzzlepad.generate(NAME, "random", 6, 1)
    monkeypatch.setattr("sys.stdin", StringIO(text))
    starter.main()
    wins = score_machine(PUZZLE.parse(text), read_machine(capsys.readouterr().out)).wins
    assert wins[0] == 10**9 > min(wins)
