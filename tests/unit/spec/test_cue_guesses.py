"""A sentence that no reader expresses gives a marked guess if the samples agree with its cue."""

import pytest

from puzzlepad.spec.inference.readings import ValueMention
from tests.unit.spec.test_assembly import (
    ARRAY,
    ARRAY_SAMPLE,
    SIZE,
    assemble_checked_spec,
    list_codes,
    list_doubts,
    make_line,
    make_reading,
)

GRID = make_reading(make_line(ValueMention("g", count="n"), row_count="n"), "0 <= g <= 1")
PAIRS = make_reading(make_line("x", "y", row_count="n"), "1 <= x, y <= 500")


@pytest.mark.parametrize(
    ("values", "sample", "text", "expected"),
    [
        (GRID, "2\n0 1\n1 1\n", "Cell (n, 1) is always a wall.", "g_{n,1} = 1"),
        (ARRAY, ARRAY_SAMPLE, "무게가 7인 귤이 반드시 있다.", "count(a, 7) >= 1"),
        (ARRAY, ARRAY_SAMPLE, "무게가 7인 귤은 유일하게 존재한다.", "count(a, 7) = 1"),
        (PAIRS, "2\n1 5\n3 2\n", "The answer is unique.", "y: distinct"),
    ],
)
def test_a_cue_gives_a_guess(values, sample, text, expected):
    promise = make_reading(text=text, section="output", is_understood=False)
    spec = assemble_checked_spec([sample], SIZE, values, promise)
    assert expected in list_codes(spec)
    assert list_doubts(spec, "guess")
    assert list_doubts(spec, "check") == [text]


@pytest.mark.parametrize(
    ("text", "sample", "is_guessed"),
    [
        ("The towers are at distinct positions.", ARRAY_SAMPLE, True),
        ("키가 같은 기린은 없다.", ARRAY_SAMPLE, True),
        ("The towers are at distinct positions.", "3\n4 4 9\n", False),
        ("Count the distinct values.", ARRAY_SAMPLE, False),
    ],
)
def test_distinctness_in_the_legend_is_a_doubt(text, sample, is_guessed):
    spec = assemble_checked_spec([sample], make_reading(text=text, section="legend"), SIZE, ARRAY)
    assert ("a: distinct" in list_codes(spec)) == is_guessed
    assert list_doubts(spec, "check") == [text] * is_guessed


@pytest.mark.parametrize(("row", "expected"), [("90 4 37", ["Second."]), ("90 4 38", [])])
def test_an_array_that_repeats_an_earlier_one_is_quoted(row, expected):
    first, second = (
        make_reading(make_line(ValueMention(name, count="n")), f"1 <= {name} <= 99", text=text)
        for name, text in (("a", "First."), ("b", "Second."))
    )
    spec = assemble_checked_spec([f"3\n4 37 90\n{row}\n"], SIZE, first, second)
    assert list_doubts(spec, "check") == expected
