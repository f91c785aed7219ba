"""Wordings and spellings that the English reader reduces to the ones that it reads directly."""

import pytest

from puzzlepad.core.errors import InputError
from puzzlepad.spec.inference.english.reader import read_statement
from puzzlepad.spec.inference.infer import infer_spec
from puzzlepad.spec.statement.parser import parse_statement
from puzzlepad.spec.syntax.parser import parse_spec
from puzzlepad.spec.validation import validate_input

COUNT = "The first line contains n (1 <= n <= 9). "
ARRAY = f"{COUNT}The second line contains n integers a_1, ..., a_n (-9 <= a_i <= 9). "
STRING = "The only line contains a string s (1 <= |s| <= 9). "
XY = "(1 <= x, y <= 5)"

# Each has an input section, a valid input and an invalid one. "/" separates an input's lines.
CASES = [
    (f"{COUNT}Then n integers follow, each from 1 to 5.", "2/1 5", "2/1 6"),
    (f"{COUNT}Then n pairs of integers x, y {XY} follow.", "2/1 2/3 4", "2/1 2"),
    (f"{COUNT}Then n - 1 roads follow. Each road is given as x, y {XY}.", "2/1 2", "1/1 2"),
    (f"{COUNT}Lines from 2 to n + 1 contain two integers x and y {XY}.", "1/1 2", "2/1 2"),
    (f'{COUNT}Then n lines contain moves in the format "x y" {XY}.', "1/1 2", "1/1"),
    (f"{COUNT}Then follows an n x n matrix of integers from 0 to 5.", "2/0 1/2 3", "2/0 1"),
    (f"{COUNT}The next line contains the permutation p_1, ..., p_n.", "2/2 1", "2/1 1"),
    (f"{COUNT}The next line contains p_2, p_3, ..., p_n (1 <= p_i < i).", "3/1 2", "3/2 2"),
    (f"{COUNT}The next line contains id1, id2, ..., idn (1 <= idi <= 5).", "3/1 2 3", "1/6"),
    (f"{COUNT}The next line contains k (1 <= k <= n2).", "2/4", "2/5"),
    (
        f'{COUNT}Each of the next n lines contains "on", if it is lit, or "no", if not.',
        "1/on",
        "1/o",
    ),
    (
        f"{COUNT}The next line contains k (1 <= k <= 5). On the 2 + i line (1 <= i <= n), one"
        " integer d_i (1 <= d_i <= 5) is written.",
        "2/1/3/4",
        "2/1/3",
    ),
    (
        f"{COUNT}The next n lines each contain k (1 <= k <= 3), the number of marks, followed by k"
        " integers in the range [4, 5].",
        "1/2 4 5",
        "1/2 4",
    ),
    (
        f"{ARRAY}The third line contains the array b in the same format (0 <= b_i <= 1).",
        "2/1 2/0 1",
        "2/1 2/0",
    ),
    (f"{ARRAY}None of the numbers exceeds 5.", "1/5", "1/6"),
    (f"{ARRAY}No number appears twice.", "2/1 2", "2/1 1"),
    (f"{ARRAY}Number a_i equals 1, if door i is open. Every a_i is less or equal 2.", "1/2", "1/3"),
    (f"{ARRAY}\n\n2 <= each number <= 3", "1/2", "1/4"),
    (f"{STRING}It is made up of the letters A, B and C.", "CAB", "D"),
    (f"{STRING}It contains only ';' (ASCII 59) and digits.", "1;", "a"),
    (f"{STRING}Each character is a grade (A, B or C).", "CAB", "D"),
    (f"{STRING}\n\n* '.' means sand.\n* 'o' means rock.", ".o", "x"),
    ("A single integer n (1 <= n <= 9).", "9", "10"),
    ("The only line contains ax, ay, bx, by (|ax|, |ay|, |bx|, |by| <= 5).", "1 2 3 4", "1 2 3 6"),
    ("The only line contains a string s of length n (2 <= n <= 3), of digits.", "12", "1"),
    ("The input is one line. Its length is from 1 to 3. It consists of digits.", "007", "1234"),
    ("|V| |E|\n\n1 <= |V|, |E| <= 5", "1 5", "-1 5"),
    ("```\nA A'\n```\n\n1 <= A < A' <= 5", "1 2", "2 2"),
    (
        "```\nn\na_1 ... a_n\n```\n\n1 <= n, a_i <= 5\n\nThe end of the input is a line with 0.",
        "1/5/2/1 2/0",
        "1/5",
    ),
]


def infer_text(input_section: str) -> str:
    return infer_spec([], parse_statement(f"Input\n{input_section}"))


@pytest.mark.parametrize(("input_section", "valid_input", "invalid_input"), CASES)
def test_paraphrase_is_read(input_section: str, valid_input: str, invalid_input: str) -> None:
    spec = parse_spec(infer_text(input_section))
    validate_input(spec, valid_input.replace("/", "\n"))
    with pytest.raises(InputError):
        validate_input(spec, invalid_input.replace("/", "\n"))


def test_variable_alphabet_keeps_its_case_and_is_quoted() -> None:
    text = infer_text(f"{STRING}It consists of the first k capital letters.")
    assert "s: [A-Z]" in text
    assert "# check: It consists of the first k" in text


def test_length_of_an_unread_line_is_not_substituted() -> None:
    text = infer_text(
        "We get n (1 <= n <= 9). The next line has a string s of length n, of digits."
    )
    assert "# check: We get n" in text


@pytest.mark.parametrize(
    ("legend", "promise", "is_understood"),
    [
        ("No two goats have the same weight.", "", False),
        ("The goats stand at distinct points.", "", False),
        ("The goats stand at distinct points.", "All numbers are distinct.", True),
        ("Each goat weighs at most 80 pounds.", "", False),
        ("Find a herd in which all weights are distinct.", "", True),
    ],
)
def test_legend_restriction_is_quoted(legend: str, promise: str, is_understood: bool) -> None:
    readings = read_statement(parse_statement(f"{legend}\n\nInput\n{ARRAY}{promise}"))
    assert readings[0].is_understood == is_understood
