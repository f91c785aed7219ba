import tracemalloc
from collections import Counter
from random import Random

import pytest

import puzzlepad
from puzzlepad import library
from puzzlepad.core.messages import LANGUAGES
from puzzlepad.puzzles.save_the_world import PUZZLE, route_scanner
from puzzlepad.puzzles.save_the_world.faults import Plan, Rule
from tests.unit.puzzles.save_the_world import oracle, spiral
from tests.unit.puzzles.save_the_world.random_cases import generate_cases

THREE_HEROES = "3\n-1 1\n0 1\n1 1\n"


def check_output(text, output):
    return puzzlepad.check(PUZZLE.name, text, output)


def assert_agrees_with_oracle(text, output):
    """Asserts that the checker and the oracle agree, and returns the violated rule or None."""
    violations = oracle.find_violations(text, output)
    fault = Plan(PUZZLE.parse(text), output).find_first_fault()
    if fault is None:
        assert violations == [], (text, output)
        return None
    if fault.rule == Rule.SHIFTED:
        assert violations, (text, output)
        return fault.rule
    heroes = fault.heroes if fault.tick else ()
    assert (fault.tick, fault.rule.name.lower(), heroes, fault.cell) in violations, (text, output)
    return fault.rule


@pytest.mark.parametrize(
    ("output", "reason"),
    [
        ("C ZD", "Expected 3 strings of orders, one per hero, but found 2."),
        ("", "Expected 3 strings of orders, one per hero, but found 0."),
        ("C ZD EXZA W", "Expected 3 strings of orders, one per hero, but found more."),
        ("C Z? DZA", "At tick 2, hero 2 at (-1, 0) is given “?”, which is none of the keys"),
        ("C Z DZA", "At tick 2, hero 2 has no move: its orders end after tick 1 at (-1, 0)"),
        (
            "CX ZD DZA",
            "At tick 2, hero 1 is ordered on, though it reached home at (0, 0) at tick 1",
        ),
        ("C ZD DAZ", "At tick 2, hero 3 enters (1, 1) again: it was already there at tick 0."),
        ("C ZD DWDZZ", "At tick 4, hero 3 enters (2, 1) again: it was already there at tick 1."),
        ("C WXX QZXD", "At tick 1, heroes 2 and 3 collide: they move onto the same cell, (0, 2)."),
        ("C X Z", "At tick 1, heroes 1, 2 and 3 arrive at (0, 0) together"),
    ],
)
def test_each_rule_has_its_own_message(output, reason):
    verdict = check_output(THREE_HEROES, output)
    assert not verdict.accepted
    assert verdict.reason.render().startswith(reason)


@pytest.mark.parametrize(
    ("text", "output", "finish", "optimal_tick"),
    [
        pytest.param("2\n0 1\n1 1\n", "DZ AZD", 3, 2, id="swapping places"),
        pytest.param("2\n1 1\n1 2\n", "EXZA CAZ", 4, 2, id="crossing diagonals"),
        pytest.param("2\n1 0\n2 0\n", "A AA", 2, 2, id="following in another's steps"),
        pytest.param("1\n15 0\n", "EC" + "X" + "A" * 16 + "Q", 20, 15, id="leaving the square"),
        pytest.param(THREE_HEROES, "\r\n C\tZD \r\n\r\nDZA", 3, 3, id="any white space"),
    ],
)
def test_valid_output_is_accepted_and_compared_with_optimum(text, output, finish, optimal_tick):
    verdict = check_output(text, output)
    assert verdict.accepted
    assert verdict.reason.args == {"finish": finish, "best": optimal_tick}
    assert ("no plan is faster" in str(verdict)) == (finish == optimal_tick)


def test_earliest_violation_is_reported():
    assert "tick 1, heroes 2 and 3" in str(check_output(THREE_HEROES, "AAD? X Z"))
    assert "tick 2, hero 3 enters" in str(check_output(THREE_HEROES, "WDC ZXE DAZ"))


@pytest.mark.parametrize(
    ("output", "cause"),
    [
        ("c zd dza", "judging.letter_case"),
        ("\ufeffC ZD DZA", "judging.invisible"),
        ("C\u00a0ZD\u00a0DZA", "judging.invisible"),
        ("Ｃ ZD DZA", "judging.look_alike"),
        ("C, ZD, DZA", "judging.punctuation"),
        ("C,ZD,DZA", "judging.punctuation"),
        ("C SX DZA", "save-the-world.hint.no_waiting"),
        ("3 C ZD DZA", "save-the-world.hint.no_number"),
        ("C Z D D Z A", "save-the-world.hint.no_spaces"),
        ("E QD DQA", "save-the-world.hint.inverted_y"),
    ],
)
def test_rejection_reports_likely_cause(output, cause):
    assert [detail.key for detail in check_output(THREE_HEROES, output).details] == [cause]


def test_incomplete_route_reports_no_likely_cause():
    assert check_output(THREE_HEROES, "C Z DZA").details == ()


@pytest.mark.slow
def test_checker_matches_oracle_on_every_rule():
    rule_counts = Counter()
    for text, output in generate_cases(4000):
        rule_counts[assert_agrees_with_oracle(text, output)] += 1
        assert all(check_output(text, output).render(lang) for lang in LANGUAGES)
    assert min(rule_counts[rule] for rule in {None, *Rule} - {Rule.SHIFTED}) >= 20


def test_spiral_solution_is_valid_but_suboptimal():
    text = library.generate(PUZZLE.name, "rim", 500)
    verdict = check_output(text, spiral.solve(text))
    assert verdict.accepted
    assert verdict.reason.args == {"finish": 960, "best": 510}


def test_partitioned_search_matches_oracle(monkeypatch):
    monkeypatch.setattr(route_scanner, "MAX_UNPARTITIONED_MOVES", 0)
    monkeypatch.setattr(route_scanner, "SEGMENT_LENGTH", 3)
    monkeypatch.setattr(route_scanner, "REGION_SIZE", 4)
    rng = Random(1)
    rule_counts = Counter()
    for _ in range(1500):
        runs = (rng.choice("QWEADZXC") * rng.randint(1, 9) for _ in range(rng.randint(1, 12)))
        text = f"1\n{rng.randint(1, 3)} {rng.randint(-3, 3)}\n"
        rule_counts[assert_agrees_with_oracle(text, "".join(runs))] += 1
    assert (
        min(rule_counts[Rule.REVISITS], rule_counts[Rule.INCOMPLETE], rule_counts[Rule.LEAVES_HOME])
        >= 20
    )
    for text, output in generate_cases(300):
        assert_agrees_with_oracle(text, output)


def test_long_route_check_uses_under_ten_bytes_per_move():
    distance = 250_000
    tracemalloc.start()
    verdict = check_output("1\n1 1\n", "D" * distance + "X" + "A" * (distance + 1))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert verdict.accepted
    assert peak < 10 * 2 * distance


def test_long_cycle_is_reported_at_first_revisit():
    distance = 100_000
    verdict = check_output("1\n1 1\n", "D" * distance + "W" + "A" * (distance - 5) + "XX")
    assert verdict.reason.args == {
        "heroes": [1],
        "tick": 2 * distance - 3,
        "cell": "(6, 1)",
        "before": 5,
    }
