"""The search and the shrinker, on a toy puzzle: add up a list of numbers."""

from random import Random

import pytest

from puzzlepad.core.judgements import FAILURE_STATUSES
from puzzlepad.core.messages import LANGUAGES, Message
from puzzlepad.core.runs import Run
from puzzlepad.hunt import Hunt
from puzzlepad.puzzles.input_order import count_rows
from puzzlepad.puzzles.problem import judge_puzzle_run
from tests.support.hunting import drive_hunt, get_summary
from tests.support.sums import (
    CONTEST_SIZE,
    CRASH,
    TIMEOUT,
    format_numbers,
    make_program,
    parse_numbers,
)


def has_three_high_numbers(numbers):
    return sum(number > 900 for number in numbers) >= 3


def get_inputs(log):
    return [text for text, _ in log]


@pytest.mark.parametrize(
    ("run", "status"),
    [
        (Run("finished", "3"), "accepted"),
        (Run("finished", "4"), "wrong"),
        (Run("crashed", "3"), "error"),
        (Run("timed_out", "3"), "timeout"),
        (Run("output_limit_exceeded"), "error"),
        (Run("out_of_memory"), "error"),
        (Run("unsupported"), "unsupported"),
        (Run("unjudged"), "unjudged"),
    ],
)
def test_each_outcome_has_a_status_and_messages(toy, run, status):
    judgement = judge_puzzle_run(toy, [1, 2], run, time_limit=2.5)
    assert judgement.status == status
    if run.outcome != "finished":
        assert len({m.render(lang) for m in judgement[1:3] for lang in LANGUAGES}) == 4


def test_valid_saved_failures_are_tried_first(toy):
    saved = ["not an input", "1\n5000\n", "2 7 8", "2\n1\n2\n"]
    log = drive_hunt(Hunt(toy, 0, 5, saved=saved), make_program(), max_inputs=3)
    assert get_inputs(log)[:2] == ["2\n7\n8\n", "2\n1\n2\n"]
    assert count_rows(log[2][0]) == 1


@pytest.mark.parametrize("seed", range(3))
def test_inputs_grow_never_repeat_and_reach_full_size_in_every_shape(toy, seed):
    tried = get_inputs(
        drive_hunt(Hunt(toy, seed, 5, examples=False), make_program(), max_inputs=600)
    )
    sizes = list(map(count_rows, tried))
    assert len(set(tried)) == 600
    assert sizes[:35] == sorted(sizes[:35])
    assert max(sizes) == CONTEST_SIZE
    assert sizes[:60].count(CONTEST_SIZE) >= 3
    assert len({text[-2] for text in tried[:120] if count_rows(text) == CONTEST_SIZE}) == len(
        toy.shapes
    )
    assert any(12 < size < CONTEST_SIZE for size in sizes[:60])
    assert sum(size <= 12 for size in sizes[200:]) > 320


def test_a_puzzle_that_runs_out_of_inputs_ends_the_hunt(toy):
    toy.shapes = {"one": lambda rng, size: [rng.randrange(3)]}
    assert len(drive_hunt(Hunt(toy, 0, 5, examples=False), make_program())) == 3


def test_nothing_found_counts_what_passed_by_source(toy):
    hunt = Hunt(toy, 0, 5)
    drive_hunt(hunt, make_program(), max_inputs=21)
    assert hunt.failure is None
    assert hunt.get_result().passed_by_source == {
        Message("hunt.source.examples"): 1,
        **{Message(f"toy.shape.{name}"): 2 for name in toy.shapes},
    }
    assert get_summary(hunt)[0] == Message(
        "hunt.nothing_found", n=21, size=Message("hunt.rows", n=5)
    )
    assert Message("hunt.too_few", enough=200) in get_summary(hunt)


def test_failure_is_minimized_without_duplicate_runs(toy):
    hunt = Hunt(toy, 1, 5)
    tried = get_inputs(drive_hunt(hunt, make_program(has_three_high_numbers)))
    assert count_rows(hunt.get_result().first_failure.text) > count_rows(hunt.failure.text) == 3
    assert len(set(tried)) == len(tried)


@pytest.mark.parametrize("seed", range(5))
def test_batch_size_order_and_lost_runs_change_nothing(toy, seed):
    run = make_program(has_three_high_numbers)
    steady, erratic = Hunt(toy, seed, 5), Hunt(toy, seed, 5)
    drive_hunt(steady, run)
    rng = Random(seed)
    while not erratic.done:
        inputs = erratic.batch(rng.randint(1, 40)).inputs
        for text in rng.sample(inputs, rng.randint(1, len(inputs))):
            erratic.record(text, run(text))
    assert (erratic.get_result().first_failure, erratic.failure) == (
        steady.get_result().first_failure,
        steady.failure,
    )
    assert erratic.get_result().passed_by_source == steady.get_result().passed_by_source


def test_shrinking_keeps_the_kind_of_failure(toy):
    wrong = make_program(lambda numbers: len(numbers) >= 4)
    hunt = Hunt(toy, 0, 5, saved=[format_numbers(range(50))])
    drive_hunt(hunt, lambda text: CRASH if count_rows(text) < 4 else wrong(text))
    assert (hunt.failure.judgement.status, count_rows(hunt.failure.text)) == ("wrong", 4)


def test_irreducible_large_failure_is_replaced_by_a_small_one(toy):
    large = list(range(100))
    hunt = Hunt(toy, 0, 5, saved=[format_numbers(large)])
    drive_hunt(hunt, make_program(lambda numbers: numbers == large or max(numbers) > 900))
    assert (count_rows(hunt.get_result().first_failure.text), count_rows(hunt.failure.text)) == (
        100,
        1,
    )


def test_expired_shrinking_confirms_the_smallest_failure(toy):
    hunt = Hunt(toy, 0, 5, saved=[format_numbers(range(64))], confirm=FAILURE_STATUSES)
    while (
        not hunt.get_result().smallest_failure
        or count_rows(hunt.get_result().smallest_failure.text) > 16
    ):
        hunt.record(hunt.batch(1).inputs[0], CRASH)
    assert count_rows(hunt.failure.text) == 64
    hunt.expire_phase()
    [(_, batch)] = drive_hunt(hunt, lambda text: CRASH)
    assert batch.confirming
    assert count_rows(hunt.failure.text) == 16
    assert Message("hunt.cut_short") in get_summary(hunt)


def drive_disturbed(hunt, disturbed, alone, max_runs):
    for _ in range(max_runs):
        if not hunt.done:
            [text], _, confirming = hunt.batch(1)
            hunt.record(text, (alone if confirming else disturbed)(text))


def test_a_failure_that_does_not_happen_again_is_not_reported(toy):
    hunt = Hunt(toy, 0, 5, confirm=["timeout"])
    drive_disturbed(hunt, lambda text: TIMEOUT, make_program(), max_runs=10)
    assert (hunt.failure, hunt.get_result().unconfirmed_count) == (None, 5)
    assert Message("hunt.unconfirmed", n=5) in get_summary(hunt)


def test_unconfirmed_shrink_is_repeated_with_verified_steps(toy):
    hunt = Hunt(toy, 0, 5, saved=[format_numbers(range(880, 920))], confirm=FAILURE_STATUSES)
    drive_disturbed(
        hunt, lambda text: CRASH, make_program(has_three_high_numbers, CRASH), max_runs=200
    )
    assert hunt.done
    assert count_rows(hunt.failure.text) == 3
    assert has_three_high_numbers(parse_numbers(hunt.failure.text))


def test_hang_is_shrunk_with_a_short_limit_and_confirmed_with_the_full_limit(toy):
    hunt = Hunt(toy, 0, 5, saved=[format_numbers(range(10))], confirm=["timeout"])
    log = drive_hunt(hunt, make_program(lambda numbers: 7 in numbers, TIMEOUT))
    assert hunt.failure.text == "1\n7\n"
    assert [batch.time_limit for _, batch in log] == [5, 5, *[0.5] * (len(log) - 3), 5]


def test_a_slow_program_is_shrunk_only_in_large_steps(toy):
    hunt = Hunt(toy, 0, 5, saved=[format_numbers(range(CONTEST_SIZE))])
    log = drive_hunt(hunt, make_program(lambda numbers: len(numbers) > 100, TIMEOUT))
    assert 100 < count_rows(hunt.failure.text) <= CONTEST_SIZE // 2
    assert len(log) < 20


def test_unsupported_run_is_reported_without_shrinking(toy):
    hunt = Hunt(toy, 0, 5)
    assert len(drive_hunt(hunt, lambda text: Run("unsupported"))) == 1
    assert hunt.failure.judgement.status == "unsupported"
