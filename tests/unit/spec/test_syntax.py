"""Errors in a spec, its doubts, and its assertions."""

import subprocess
import sys

import pytest

from puzzlepad.core.errors import InputError
from puzzlepad.spec import assertions
from puzzlepad.spec.reader import read_input
from puzzlepad.spec.syntax.lines import MAX_SPEC_CHARS, confirm_spec, exclude_input
from puzzlepad.spec.syntax.parser import parse_spec
from puzzlepad.spec.validation import validate_input


@pytest.mark.parametrize(
    ("text", "line", "expected"),
    [
        ("", 1, "names no value"),
        ("N\n\n1 <= M <= 5", 3, "M is not in the input's format"),
        ("N\n1 <= N <=", 2, "found the end of the line"),
        ("N\nN", 2, "already in line 1"),
        ("A_1 ... A_N\nN", 1, "has not given yet"),
        ("N\nA ... B", 2, "between elements of one array"),
        ("N\nS_1S_2", 2, "Separate the values"),
        ("T\nrepeat T:\nN", 2, "indented lines"),
        ("repeat until N:\n  N", 1, "After “until”"),
        ("N\nU_1 V_1\n:", 3, "a first and a last row"),
        ("S\nS: [z-a]", 2, "not a valid alphabet"),
        ("S\nS: /a+/", 2, "Bound each repetition"),
        ("S\nS: /(a{999}){999}/", 2, "at most 20,000"),
        ("S\nS: [a-z]\nS * 9 <= 5", 3, "does not apply"),
        ("S K\nS: text", 1, "last value of its line"),
        ("N\nN: huge", 2, "“huge” is not known"),
        ("N\nN: sorted", 2, "does not apply to N"),
        ("N\nN <= 10^10^10", 2, "4,000 digits"),
        ("N\nN <= 1/0", 2, "does not apply"),
        ("N M\nA_1 ... A_N\nB_1 ... B_M\nA_i < B_j", 4, "every pair"),
        ("N\nA_1 ... A_N\nB_1 ... B_N\nA_i < B_j", 4, "every pair"),
        ("N U\ngraph(N, U)", 2, "Write graph(N, U, V)"),
        ("N\nassert N <", 2, "not a Python expression"),
        ("N\nassert M > 1", 2, "M is neither in"),
        ("N\nassert N < 10^9", 2, "10**9"),
        ("N\n- 2 <= N <= 9", 2, "a bullet or a minus sign"),
        ("N\nA_1 ... A_N\nA_i distinct", 3, "no sentences"),
        ("N\n- The value does not exceed 9.", 2, "no sentences"),
        ("N M\nU_i V_i", 2, "U_i is not repeated"),
        ("N\nA_1 ... A_N\nA_i < A_i+1", 3, "in braces"),
        ("N\nA_1 ... A_N-1", 2, "in braces"),
        ("N\nS\n|S| = N", 3, "a length or an absolute value"),
        ("X\n0.0 <= X <= 1.0", 2, "X: real"),
        ("N\nA_1 ... A_N\nA_i <= 9 (2 <= j <= N)", 3, "must be a subscript"),
        ("N\nA_1 ... A_N\nA_i <= 9 if N = 1", 3, "must be a subscript"),
        ("N\nA_1 ... A_N\nA_i <= 9 (0 <= i < N)", 3, "does not match"),
        ("N\nA_1 ... A_N\nA_i <= 9 (i = 1, 3, ..., N)", 3, "“2”"),
        ("N\nA_1 ... A_N\nA_i != A_j (2 <= i < j <= N)", 3, "other pairs"),
        ("N\nA_1 ... A_N\nA_i < A_j (i != j)", 3, "other pairs"),
        ("N (1 <= N <= 9)", 1, "line of their own"),
        ("N\nA_1 ... A_N (1 <= i <= N)", 2, "one of its subscripts"),
        ("x_1 x_2\nx_i <= 9 (3 <= i <= 4)", 2, "does not match"),
        ("N\nS_i for i in 1..N\nS: [ab]\nS_{1,j} = 'a'", 4, "characters of S"),
        ("N\nA_1 ... A_N\n1 <= A_2, ..., A_N", 3, "between elements"),
        ('N\nexclude "1', 2, "double quotes"),
        ("N\nN <= " + "(" * 99 + "1" + ")" * 99, 2, "limit"),
        ("N\nN <= " + "9" * 2000, 2, "longer than 1,000"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_error_is_reported_at_its_line(text, line, expected):
    with pytest.raises(InputError) as caught:
        parse_spec(text)
    assert (caught.value.line, expected in str(caught.value)) == (line, True), str(caught.value)
    assert caught.value.render("ko") != str(caught.value)


@pytest.mark.parametrize(
    "line",
    [
        r"- $1 \le A_i \leq 2 \times 10^{3}$",
        r"* 1 \leq A_i \leq 2{,}000.",
        r"• \(1 \le A_i \le \frac{4\,000}{2}\)",
        "１ ≦ A_i ≦ 2x10^3\r",
        "1 <= A_1, A_2, …, A_N <= 2.0*10^3,",
        "1 <= A_i; sum of A <= 2000",
    ],
)
def test_pasted_bound_means_the_same(line):
    spec = parse_spec(f"$\\mathrm{{N}}$\r\n$A_1$ $\\ldots$ $A_N$\r\n{line}")
    assert validate_input(spec, "1\n2000") == {"N": 1, "A": [2000]}
    for text in ("1\n0", "1\n2001"):
        with pytest.raises(InputError, match="line 3 of the spec"):
            validate_input(spec, text)


def test_literals_keep_what_looks_like_markup():
    spec = parse_spec('"$" S T U\nS: [$×]\nT in {"≤."}\nU: /a\\$/')
    assert validate_input(spec, "$ ×$ ≤. a$") == {"S": "×$", "T": "≤.", "U": "a$"}


def test_long_spec_is_refused():
    with pytest.raises(InputError, match="100,000"):
        parse_spec("N\n" + "#" * MAX_SPEC_CHARS)


def test_confirming_resolves_every_doubt_and_changes_no_constraint():
    text = "S\nS: [.#]  # guess: the samples\n|S| <= 5  # from the statement\n# check: It's a #.\n"
    spec, confirmed = parse_spec(text), parse_spec(confirm_spec(text))
    assert [(each.line, each.kind, each.text) for each in spec.doubts] == [
        (2, "guess", "S: [.#]"),
        (4, "check", "It's a #."),
    ]
    assert (confirmed.doubts, confirmed.code_lines) == ((), spec.code_lines)


def test_excluded_input_is_invalid():
    spec = parse_spec(exclude_input("S\nT\nS, T: string", '"#\\\n가\n'))
    assert validate_input(spec, "a\n가\n") == {"S": "a", "T": "가"}
    with pytest.raises(InputError, match="Line 4 of the spec excludes"):
        validate_input(spec, '"#\\ \r\n가')


def test_assertions_run_for_each_case_and_element():
    spec = parse_spec(
        "T\nrepeat T:\n  N\n  A_1 ... A_N\nassert any(a % 2 for a in A)\n"
        "assert gcd(A_i, N) == 1  # each element\nassert A[1] or print('text')"
    )

    def run_assertions(text):
        stdin = assertions.encode_values(read_input(spec, text))
        command = [sys.executable, "-c", assertions.build_program(spec)]
        return assertions.parse_output(subprocess.check_output(command, input=stdin, text=True))

    assert run_assertions("2\n2\n1 3\n3\n2 4 5") is None
    assert run_assertions("2\n2\n1 3\n3\n2 4 8") == (5, None)
    assert run_assertions("2\n2\n1 3\n3\n2 3 5") == (6, None)
    assert run_assertions("1\n1\n1") == (7, "IndexError: list index out of range")
