from random import Random

import pytest

import puzzlepad
from puzzlepad.puzzles.epic_win import PUZZLE
from tests.unit.puzzles.epic_win import oracle
from tests.unit.puzzles.epic_win.machines import (
    NAME,
    build_ring,
    expand_lines,
    format_machine,
    generate_inputs,
    mutate_output,
)

TWO_STATES = PUZZLE.read_example("two-states")
ANSWER = expand_lines("3 / R 1 2 3 / S 1 2 1 / R 1 1 3")


def check_output(text, output):
    verdict = puzzlepad.check(NAME, text, output)
    assert verdict.render("ko") != verdict.render("en")
    return verdict


@pytest.mark.parametrize("output", [ANSWER, ANSWER.replace("\n", " "), f"\r\n\t{ANSWER}\n\n"])
def test_answer_is_accepted_with_any_whitespace(output):
    verdict = check_output(TWO_STATES, output)
    assert verdict.accepted
    assert "is passed from every start" in str(verdict.details[0])
    assert "state 1, with 999,999,999 wins" in str(verdict.details[0])


@pytest.mark.parametrize(
    ("output", "reason", "cause"),
    [
        ("", "is empty", ""),
        ("0", "starts with “0”", ""),
        ("50001 / R 1 1 1", "from 1 to 50,000", ""),
        ("9" * 5000, "from 1 to 50,000", ""),
        ("R 1 1 1", "starts with “R”", ""),
        ("\ufeff1 / R 1 1 1", "<U+FEFF>", "invisible"),
        ("１ / R 1 1 1", "number of states", "look-alike"),
        ("1 / r 1 1 1", "State 1 must start with its move", "letter case"),
        ("2 / R 1 1 1 / P 1 3 1", "State 2 leads to “3”", ""),
        ("1 / R 0 0 0", "leads to “0”", "numbered from 1"),
        ("1 / R 01 1 1", "leads to “01”", "leading zero"),
        ("1 / R 1, 1, 1", "leads to “1,”", "commas"),
        ("2 / R 1 1 1 / P 1", "ends after 1 whole row", ""),
        ("1 / R 1 1 1 / done", "“done” follows the last", ""),
        ("1 / \ud800 1 1 1", "must start with its move", ""),
    ],
)
def test_malformed_output_is_rejected_with_cause(output, reason, cause):
    verdict = check_output(TWO_STATES, expand_lines(output))
    assert not verdict.accepted
    assert reason in str(verdict.reason)
    assert cause in str(verdict.details[0])
    assert "cannot be run" in str(verdict.details[-1])


@pytest.mark.parametrize(
    ("example", "state", "column", "value", "expected_text"),
    [
        ("two-states", 2, 0, "P", "The only candidate plays paper, and scissors beats that"),
        ("two-states", 1, 0, "S", "is 1, ∞ and ∞: rock gives the least"),
        ("tie-break", 2, 0, "S", "is 2, 1 and 1: of the moves that tie for least, paper comes"),
        ("tie-break", 2, 0, "R", "is 2, 1 and 1: paper gives the least"),
        ("tie-break", 4, 0, "P", "all three are infinite"),
        ("two-states", 2, 1, "2", "No candidate plays rock"),
        ("two-states", 1, 2, "3", "move to {1}. That set is new"),
        ("two-states", 2, 2, "3", "move to {1}. That set already has the number 2"),
        ("twins", 1, 1, "1", "no play tells 1 from 2, but both stay"),
        ("twins", 4, 1, "1", "move to {1, 2}; no play tells those apart"),
    ],
)
def test_difference_reports_applicable_rule(example, state, column, value, expected_text):
    text = PUZZLE.read_example(example)
    rows = [line.split() for line in oracle.solve(text).splitlines()[1:]]
    rows[state - 1][column] = value
    verdict = check_output(text, format_machine(rows))
    assert not verdict.accepted
    assert verdict.reason.args["state"] == state
    assert expected_text in str(verdict.reason)


def test_any_mutated_value_is_detected():
    rng = Random(1)
    for text in generate_inputs([1, 4, 9, 30], seeds=3):
        output, state, column = mutate_output(oracle.solve(text), rng)
        verdict = check_output(text, output)
        assert not verdict.accepted
        assert verdict.reason.key == ("epic-win.wrong_next" if column else "epic-win.wrong_move")
        assert verdict.reason.args["state"] == state


def test_exact_rule_rejects_other_passing_machine():
    verdict = check_output(TWO_STATES, expand_lines("3 / R 1 3 2 / R 1 1 2 / S 1 3 1"))
    assert not verdict.accepted
    assert "an epic win on this input, with at least 999,999,999 wins" in str(verdict.details[-1])


def test_unreachable_states_are_rejected():
    verdict = check_output(TWO_STATES, expand_lines("4 / R 1 2 3 / S 1 2 1 / R 1 1 3 / R 1 1 1"))
    assert not verdict.accepted
    assert "ends at state 3" in str(verdict.reason)


def test_verdict_reports_failing_start():
    size, epic = check_output(TWO_STATES, expand_lines("1 / R 1 1 1")).details
    assert "has 3 states, and the output has 1" in str(size)
    assert "starts in state 1, this machine wins 0 of" in str(epic)


@pytest.mark.parametrize(("period", "key"), [(100, "offer"), (99, "fails")])
def test_win_threshold_is_inclusive(period, key):
    verdict = check_output(expand_lines("1 / R 1 1 1"), build_ring(period, "R" + "P" * 99))
    assert verdict.details[-1].key == f"epic-win.epic.{key}"


def test_max_cycle_within_contest_limits_is_scored():
    verdict = check_output(build_ring(100, "R" * 99 + "S"), build_ring(49_999, "P"))
    assert verdict.details[-1].args["wins"] == 990_000_000


def test_cycle_over_round_limit_is_undecided():
    verdict = check_output(build_ring(120, "R"), build_ring(49_999, "P"))
    assert not verdict.accepted
    assert "undecided" in str(verdict.details[-1])
