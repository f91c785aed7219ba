"""The documented interface of puzzlepad.hunt."""

import pytest

import puzzlepad
from puzzlepad.hunt import Hunt, Run
from puzzlepad.puzzles.quartets import PUZZLE


@pytest.mark.parametrize("puzzle", ["quartets", PUZZLE], ids=["name", "record"])
def test_documented_loop_finds_a_counterexample(puzzle):
    hunt = Hunt(puzzle, 1, time_limit=5)
    while not hunt.done:
        batch = hunt.batch(8)
        assert 0 < batch.time_limit <= 5
        for text in batch.inputs:
            hunt.record(text, Run("finished", "yes\n"))
    assert puzzlepad.solve("quartets", hunt.failure.text).startswith("no")


def test_result_is_an_immutable_snapshot():
    hunt = Hunt("quartets", 1, time_limit=5)
    before = hunt.get_result()
    [text] = hunt.batch(1).inputs
    assert hunt.record(text, Run("finished", puzzlepad.solve("quartets", text)))
    after = hunt.get_result()
    assert (before.passed_count, after.passed_count) == (0, 1)
    [source] = after.passed_by_source
    with pytest.raises(TypeError):
        after.passed_by_source[source] = 2
