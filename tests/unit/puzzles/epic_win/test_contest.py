"""The contest's rule, verified against an oracle that counts wins without cycle detection."""

from random import Random

import pytest

import puzzlepad
from puzzlepad.core.errors import NotJudgedError
from puzzlepad.core.verdicts import RuleOffer
from puzzlepad.puzzles.epic_win import PUZZLE, scoring
from puzzlepad.puzzles.epic_win.contest_replay import explain_contest
from puzzlepad.puzzles.epic_win.output import read_machine
from puzzlepad.puzzles.epic_win.scoring import score_machine
from tests.unit.puzzles.epic_win import oracle
from tests.unit.puzzles.epic_win.machines import (
    HALF_WON_INPUT,
    NAME,
    build_ring,
    expand_lines,
    generate_inputs,
    generate_random_machine,
    load_contest_solver,
    mutate_output,
    prepend_moves,
)

ROCK = expand_lines("1 / R 1 1 1")


def check_output(text, output):
    verdict = puzzlepad.check(NAME, text, output, rule="contest")
    assert verdict.render("ko") != verdict.render("en")
    return verdict


def list_offered_rules(text, output):
    details = puzzlepad.check(NAME, text, output).details
    return [detail.args["rule"] for detail in details if isinstance(detail, RuleOffer)]


def assert_verdict_matches_oracle(text, output):
    starts = range(1, int(text.split()[0]) + 1)
    wins = [oracle.count_wins(text, output, start, 10**9) for start in starts]
    verdict = check_output(text, output)
    assert verdict.accepted == (min(wins) >= 990_000_000)
    assert verdict.reason.args["wins"] == wins[verdict.reason.args["start"] - 1] == min(wins)
    is_other_epic_win = verdict.accepted and output != oracle.solve(text)
    assert list_offered_rules(text, output) == ["contest"] * is_other_epic_win
    return verdict.accepted


def test_verdict_matches_oracle_for_correct_mutated_and_random_machines():
    rng, solve_by_copies = Random(6), load_contest_solver("right_copies")
    accepted = []
    for text in generate_inputs([1, 3, 5], seeds=2):
        correct_outputs = [oracle.solve(text), solve_by_copies(text)]
        other_outputs = [
            *(mutate_output(output, rng)[0] for output in correct_outputs),
            generate_random_machine(rng, 3),
        ]
        assert all(assert_verdict_matches_oracle(text, output) for output in correct_outputs)
        accepted += [assert_verdict_matches_oracle(text, output) for output in other_outputs]
    assert min(accepted.count(True), accepted.count(False)) > 50


@pytest.mark.parametrize(
    ("prefix", "period", "wins"),
    [
        ("", "R" + "P" * 99, 990_000_000),
        ("R", "P" * 99 + "R", 990_000_000),  # The last period ends before its draw.
        ("R", "R" + "P" * 99, 989_999_999),
        ("", "R" + "P" * 98, 989_898_989),
    ],
)
def test_win_count_is_exact_at_threshold(prefix, period, wins):
    output = prepend_moves(prefix, build_ring(len(period), period))
    assert_verdict_matches_oracle(ROCK, output)
    assert check_output(ROCK, output).reason.args["wins"] == wins


def test_failure_reports_start_and_cycle():
    verdict = check_output(
        HALF_WON_INPUT, load_contest_solver("wrong_first_move_unset")(HALF_WON_INPUT)
    )
    assert not verdict.accepted
    assert "starts in state 1, this machine wins 500,000,000 of" in str(verdict.reason)
    assert "a cycle of 4 rounds, and the machine wins 2 of them" in str(verdict.details[0])


def test_default_rule_is_exact_and_limits_99_percent_note_to_input():
    text = PUZZLE.read_example("two-states")
    output = load_contest_solver("wrong_first_move_unset")(text)
    verdict = puzzlepad.check(NAME, text, output)
    assert verdict.render() == puzzlepad.check(NAME, text, output, rule="exact").render()
    assert not verdict.accepted
    assert "an epic win on this input" in str(verdict.details[-1])


@pytest.mark.parametrize("output", ["", "2 R 1 1 1", "1 P 0 0 0", "50001"])
def test_malformed_output_is_rejected(output):
    assert not check_output(ROCK, output).accepted
    assert list_offered_rules(ROCK, output) == []


def test_game_over_round_limit_is_not_judged():
    with pytest.raises(NotJudgedError, match="undecided"):
        check_output(build_ring(120, "R"), build_ring(49_999, "P"))


def test_answer_is_exempt_from_round_limit():
    text = puzzlepad.generate(NAME, "setback", 400, 0)
    assert check_output(text, puzzlepad.solve(NAME, text)).accepted


def test_unscored_start_is_replayed_without_cycle(monkeypatch):
    monkeypatch.setattr(scoring, "MAX_PLAYED_ROUNDS", 64)
    opponent, player = PUZZLE.parse(build_ring(3, "R")), read_machine(build_ring(200, "P"))
    scores = score_machine(opponent, player)
    explanation = explain_contest(opponent, player, scores, scores.worst_start)
    assert "undecided" in str(explanation["headline"])
    assert "first rounds only" in str(explanation["captions"][0])
    assert "the replay stops here" in str(explanation["captions"][-1])
    assert explanation["figure"]["game"]["cycle"] is None
