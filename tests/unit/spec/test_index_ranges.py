"""An index range that has every element changes nothing, and any range can be generated."""

from itertools import islice, product

import pytest

from puzzlepad.spec.generation.generator import InputGenerator
from puzzlepad.spec.syntax.parser import parse_constraint, parse_spec

SPEC = parse_spec(
    "N M\nA_1 ... A_N\nU_i V_i for i in 1..M\nG_{i,1} ... G_{i,N} for i in 1..N\nS\n"
    "S: string\n|S| = N"
)


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("1 <= A_i <= N(1 <= i <= N)", "1 <= A <= N"),
        (r"$1 \le A_i \le 9$ $(1 \le i \le N)$", "1 <= A <= 9"),
        ("1 <= M <= A_i for i in 1..N", "1 <= M <= A"),
        ("1 <= A_i <= 9, 1 <= i <= N", "1 <= A <= 9"),
        ("A_i <= 9 (i = 1, 2, ..., N)", "A <= 9"),
        ("A_i <= 9 for each i (0 < i < N + 1)", "A <= 9"),
        ("A_i <= 9 for all i", "A <= 9"),
        ("G_{i,j} <= 9 (1 <= i, j <= N)", "G <= 9"),
        ("G_{i,j} <= 9 (1 <= i <= N, 1 <= j <= N)", "G <= 9"),
        ("G_{i,j} = G_{j,i} (1 <= i < j <= N)", "G: symmetric"),
        ("A_i < A_{i+1} (1 <= i <= N - 1)", "A: increasing"),
        ("A_{i-1} >= A_i (2 <= i <= N)", "A: nonincreasing"),
        ("A_i != A_j (i != j)", "A: distinct"),
        ("A_i <= A_j (1 <= i < j <= N)", "A: sorted"),
        ("A_i > A_j if i < j", "A: decreasing"),
        ("(U_i, V_i) != (U_j, V_j) (1 <= i < j <= M)", "(U, V): distinct"),
        ("S_i in {'a', 'b'} (1 <= i <= N)", "S: [ab]"),
    ],
)
def test_complete_range_gives_the_plain_constraint(line, expected):
    assert parse_constraint(line, SPEC) == parse_constraint(expected, SPEC)


def list_all_inputs(spec_text):
    inputs = InputGenerator(parse_spec(spec_text)).list_inputs(0)
    return {each.text.strip() for each in islice(inputs, 100)}


def test_partial_range_generates_exactly_its_inputs():
    expected = {f"{a} {b} {c}" for a, b, c in product((1, 2, 3), (1, 2), (1, 2))}
    assert list_all_inputs("A_1 ... A_3\n1 <= A_i <= 3\nA_i < 3 (2 <= i <= 3)") == expected


def test_character_constraint_is_met_in_a_long_string():
    spec = parse_spec("S\nS_i in {'a', 'b', 'c'}\nS_i != S_{i+1}\n|S| <= 500")
    text = InputGenerator(spec).generate_input(0, "max").strip()
    assert (len(text), set(text)) == (500, set("abc"))
    assert not any(letter * 2 in text for letter in "abc")
