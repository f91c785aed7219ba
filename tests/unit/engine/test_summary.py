"""The summary of flaky failures, unjudged inputs and undefined behaviour."""

from random import Random

import pytest

from puzzlepad import InputError, NotJudgedError
from puzzlepad.core.judgements import FAILURE_STATUSES
from puzzlepad.core.messages import Message
from puzzlepad.core.runs import Run
from puzzlepad.core.verdicts import Verdict
from puzzlepad.hunt import Hunt
from puzzlepad.puzzles.input_order import count_rows
from puzzlepad.puzzles.problem import judge_puzzle_run
from tests.support.hunting import drive_hunt, get_summary
from tests.support.sums import CONTEST_SIZE, TIMEOUT, format_numbers, make_program, parse_numbers

FAULT = Message("common.accepted")  # An arbitrary message.


def get_summary_keys(hunt):
    return [line.key for line in get_summary(hunt)]


def drive_in_interpreters(hunt, should_fail, max_runs=3000, renew_every=100):
    """Simulates reused interpreters, and returns each input's results.

    A run fails if `should_fail(numbers, interpreter index, earlier runs in it)`.
    """
    interpreter = earlier = 0
    results = {}
    for _ in range(max_runs):
        if hunt.done:
            break
        [text], _, confirming = hunt.batch(1)
        if (
            confirming
            or hunt.runs_interfere
            or (earlier >= renew_every and hunt.phase == "searching")
        ):
            interpreter, earlier = interpreter + 1, 0
        failed = should_fail(parse_numbers(text), interpreter, earlier)
        results.setdefault(text, []).append(failed)
        hunt.record(text, make_program(lambda _, failed=failed: failed)(text), alone=not earlier)
        earlier += 1
    return results


@pytest.mark.parametrize("seed", range(20))
def test_a_program_wrong_three_times_in_a_hundred_is_reported_with_its_true_count(toy, seed):
    hunt, rng = Hunt(toy, seed, 5, confirm=FAILURE_STATUSES), Random(seed)
    results = drive_in_interpreters(hunt, lambda *_: rng.random() < 0.03)
    assert hunt.failure.run.stdout == "nonsense"
    assert True in results[hunt.failure.text]
    if (
        hunt.get_result().reruns
    ):  # With no reruns, it failed twice in a row and counted as deterministic.
        later = results[hunt.failure.text][-hunt.get_result().reruns.run_count :]
        expected_message = Message("hunt.comes_and_goes", failures=sum(later), runs=len(later))
        assert expected_message in get_summary(hunt)


@pytest.mark.parametrize("seed", range(20))
def test_a_failure_on_half_of_the_hash_seeds_is_found(toy, seed):
    def should_fail(numbers, interpreter, earlier):
        return len(numbers) > 12 and Random(f"{seed} {interpreter}").random() < 0.5

    hunt = Hunt(toy, seed, 5, confirm=FAILURE_STATUSES)
    drive_in_interpreters(hunt, should_fail)
    assert count_rows(hunt.failure.text) > 12


@pytest.mark.parametrize("harmless_runs", [1, 2, 10])
def test_leaked_state_is_not_attributed_to_the_solution(toy, harmless_runs):
    hunt = Hunt(toy, 0, 5, confirm=FAILURE_STATUSES)
    drive_in_interpreters(hunt, lambda _, __, earlier: earlier >= harmless_runs, max_runs=300)
    assert (hunt.failure, hunt.runs_interfere) == (None, True)
    assert "hunt.unconfirmed" in get_summary_keys(hunt)


def test_flaky_failure_gets_more_reruns_than_a_deterministic_one(toy):
    steady = Hunt(toy, 0, 5, saved=["1\n7\n"], repeat=True)
    assert len(drive_hunt(steady, make_program(lambda numbers: True))) == 4
    assert get_summary_keys(steady) == []

    unsteady, turns = Hunt(toy, 0, 5, saved=["1\n7\n"], repeat=True), iter(range(99))
    drive_hunt(unsteady, make_program(lambda numbers: next(turns) % 4 == 0))
    assert get_summary(unsteady)[-1] == Message("hunt.comes_and_goes", failures=5, runs=20)


def test_a_timeout_is_not_repeated(toy):
    hunt = Hunt(toy, 0, 5, saved=["1\n7\n"], repeat=True)
    assert len(drive_hunt(hunt, lambda text: TIMEOUT)) == 1


def test_a_limit_of_the_checker_leaves_the_input_not_judged_and_the_hunt_goes_on(toy):
    limit, check = Message("judging.too_large", megabytes=1), toy.check

    def check_with_limit(numbers, output):
        if len(numbers) == 2:
            raise NotJudgedError(limit)
        return check(numbers, output)

    toy.check = check_with_limit
    right, wrong = Hunt(toy, 0, 5), Hunt(toy, 0, 5)
    sizes = [
        len(parse_numbers(text)) for text, _ in drive_hunt(right, make_program(), max_inputs=30)
    ]
    assert (right.failure, right.get_result().passed_count) == (None, 30 - sizes.count(2))
    assert Message("hunt.unjudged", n=sizes.count(2), reason=limit) in get_summary(right)
    drive_hunt(wrong, make_program(lambda numbers: len(numbers) >= 2))
    assert count_rows(wrong.failure.text) == 3


def test_failure_only_at_contest_size_gets_a_remark(toy):
    for min_rows, is_reported in [(CONTEST_SIZE, True), (CONTEST_SIZE - 1, False)]:
        hunt = Hunt(toy, 0, 5, saved=[format_numbers(range(CONTEST_SIZE))])
        drive_hunt(hunt, make_program(lambda numbers, min_rows=min_rows: len(numbers) >= min_rows))
        assert (
            count_rows(hunt.failure.text),
            "hunt.needs_full_size" in get_summary_keys(hunt),
        ) == (
            min_rows,
            is_reported,
        )


def test_undefined_behaviour_fails_a_run_and_says_how_its_output_was(toy):
    for output, expected_key in [
        ("3", "hunt.fault.output_right"),
        ("4", "hunt.fault.output_wrong"),
    ]:
        status, _, reason, [detail] = judge_puzzle_run(
            toy, [1, 2], Run("finished", output, fault=FAULT), 5
        )
        assert (status, reason, detail.key) == ("error", FAULT, expected_key)


def test_shrinking_preserves_undefined_behaviour(toy):
    hunt = Hunt(toy, 0, 5, saved=[format_numbers(range(20))])
    drive_hunt(
        hunt, lambda text: Run("finished", fault=FAULT if len(parse_numbers(text)) > 3 else None)
    )
    assert (count_rows(hunt.failure.text), hunt.failure.run.fault) == (4, FAULT)


def test_rule_is_passed_to_the_checker_and_unknown_rule_is_rejected(toy):
    with pytest.raises(InputError):
        toy.with_rule("lax")
    toy.rules, toy.explain = ("strict", "lax"), print
    toy.check = lambda numbers, output, rule="strict": Verdict(rule == "lax", FAULT)
    lax = toy.with_rule("LAX")
    assert [bool(p.check([], "")) for p in (toy, lax, lax.with_rule("strict"))] == [
        False,
        True,
        False,
    ]
    assert (toy.with_rule("strict"), lax.rule, lax.with_rule("strict").rule) == (toy, "lax", None)
    with pytest.raises(InputError, match="strict and lax"):
        toy.with_rule("other")
