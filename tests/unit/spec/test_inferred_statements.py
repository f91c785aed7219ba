"""Whole statements give specs that express or quote each promise, and guess only on evidence."""

import pytest

from puzzlepad.spec.inference.infer import infer_spec
from puzzlepad.spec.statement.parser import parse_statement

ARRAY = "첫째 줄에 N이 주어진다. (1 ≤ N ≤ 50) 둘째 줄에 N개의 정수가 주어진다. "
SIGNED_ARRAY = ARRAY + "각 정수는 -99 이상 99 이하이다. "
PAIRS = "첫째 줄에 N이 주어진다. (1 ≤ N ≤ 50) 다음 N개의 줄에 p, q가 주어진다. (1 ≤ p, q ≤ 900) "
WORD = "첫째 줄에 문자열 S가 주어진다. S의 길이는 1 이상 20 이하이다. "


def infer_korean_spec(input_section: str, *samples: str, legend: str = "답을 구하시오.") -> str:
    statement = f"## 문제\n\n{legend}\n\n## 입력\n\n{input_section}\n\n## 출력\n\n답을 출력한다.\n"
    return infer_spec(samples, parse_statement(statement))


def infer_english_spec(input_section: str, sample: str) -> str:
    statement = f"## Input\n\n{input_section}\n\n## Output\n\nPrint the answer.\n"
    return infer_spec([sample], parse_statement(statement))


def list_codes(spec: str) -> list[str]:
    return [line.partition("  #")[0].rstrip() for line in spec.splitlines()]


@pytest.mark.parametrize(
    ("text", "is_quoted"),
    [
        ("합을 묻는 질의는 하나 이상 주어진다.", True),
        ("수 사이에는 공백이 하나 이상 있다.", False),
    ],
)
def test_a_minimum_count_of_selected_items_is_quoted(text, is_quoted):
    spec = infer_korean_spec(SIGNED_ARRAY + text, "3\n4 -7 9\n")
    assert (f"# check: {text}" in spec) == is_quoted


@pytest.mark.parametrize(
    ("legend", "is_quoted"),
    [("서로 다른 두 막대가 주어진다.", True), ("서로 다른 막대의 수를 구하시오.", False)],
)
def test_distinct_input_in_the_legend_is_quoted(legend, is_quoted):
    spec = infer_korean_spec("첫째 줄에 A와 B가 주어진다. (1 ≤ A, B ≤ 9)", "3 5\n", legend=legend)
    assert (f"# check: {legend}" in spec) == is_quoted


@pytest.mark.parametrize(("sample", "is_guessed"), [("3\n4 -7 9\n", True), ("2\n0 -7\n", False)])
def test_positive_and_negative_integers_exclude_zero(sample, is_guessed):
    legend = "수입은 양의 정수로, 지출은 음의 정수로 적는다."
    assert ("!= 0" in infer_korean_spec(SIGNED_ARRAY, sample, legend=legend)) == is_guessed


@pytest.mark.parametrize(
    ("sample", "code"),
    [
        ("UDLRRLDU\n", "count("),
        ("4\n3 + 8\n12 + 1\n6 - 2\n9 * 4\n", "count("),
        ("7\n5 15 40 25 70 10 35\n", "% 5"),
    ],
)
def test_a_coincidence_in_one_sample_is_not_guessed(sample, code):
    assert code not in infer_spec([sample], None)


def test_equal_counts_of_many_characters_are_guessed_from_one_sample():
    assert 'count(S, "K") = 2' in infer_spec(["ABCDEFGHIJKKBDFHJACEGI\n"], None)


def test_a_stated_range_is_not_narrowed_to_the_values_of_the_samples():
    rows = "".join(f"{p} {q}\n" for p, q in zip([7, 2, 9, 4, 3, 8, 5], [1, 500] * 4, strict=False))
    assert " in {" not in infer_korean_spec(PAIRS, "7\n" + rows)


def test_a_stated_range_is_not_narrowed_to_a_parity_without_a_cue():
    sample = "5\n4 -8 20 6 12\n"
    assert "even" not in infer_korean_spec(SIGNED_ARRAY + "답은 항상 존재한다.", sample)


def test_a_stated_case_count_varies_although_the_sample_has_one_case():
    text = "첫째 줄에 테스트 케이스의 개수 T가 주어진다. 각 테스트 케이스의 " + SIGNED_ARRAY
    assert "1 <= T <= 8" in list_codes(infer_korean_spec(text, "1\n3\n4 -7 9\n"))


def test_positions_are_bounded_by_the_board_and_are_no_graph():
    text = (
        "첫째 줄에 판의 크기 N이 주어진다. (2 ≤ N ≤ 30) 둘째 줄에 돌의 개수 K가 주어진다. "
        "(1 ≤ K ≤ 30) 다음 K개의 줄에 돌의 위치 r, c가 주어진다."
    )
    spec = infer_korean_spec(text, "5\n3\n1 4\n2 5\n4 3\n")
    assert "graph(" not in spec
    assert "1 <= r_i, c_i <= N" in list_codes(spec)


@pytest.mark.parametrize(("axis", "expected"), [("x", "p: distinct"), ("y", "q: distinct")])
def test_distinctness_of_one_axis_applies_to_its_column(axis, expected):
    text = PAIRS + f"두 기둥이 같은 {axis}좌표를 가지는 경우는 없다."
    assert expected in list_codes(infer_korean_spec(text, "2\n8 3\n1 6\n"))


@pytest.mark.parametrize(
    ("text", "sample", "expected"),
    [
        ("S는 UDLR로만 이루어져 있다.", "UUL\n", "S: [DLRU]"),
        ("알파벳 A부터 F가 음을 대신해서 쓰여 있다.", "ABBD\n", "S: [A-F]"),
    ],
)
def test_a_list_of_letters_gives_the_alphabet(text, sample, expected):
    assert expected in list_codes(infer_korean_spec(WORD + text, sample))


def test_a_referenced_table_gives_the_words():
    legend = "<table><tr><td>oak</td><td>3</td></tr><tr><td>elm</td><td>5</td></tr></table>"
    text = "첫째 줄에 나무의 이름 S가 주어진다. 위의 표에 있는 나무만 주어진다."
    assert 'S in {"oak", "elm"}' in list_codes(infer_korean_spec(text, "elm\n", legend=legend))


def test_an_angle_is_no_symbol():
    text = "첫째 줄에 문자 C가 주어진다. 왼쪽(C가 'L') 또는 오른쪽(C가 'R')으로 45도 돈다는 뜻이다."
    assert '"45"' not in infer_korean_spec(text, "L\n")


def test_a_comparison_of_a_noun_phrase_in_parentheses_is_a_bound():
    text = (
        "첫째 줄에 N과 W가 주어진다. (1 ≤ N, W ≤ 50) 둘째 줄에 N개의 상자의 무게가 주어진다. "
        "(1 ≤ 각 상자의 무게 ≤ 50) 들 수 없는 상자는 없다. (즉, 각 상자의 무게 ≤ W)"
    )
    spec = infer_korean_spec(text, "3 9\n4 7 2\n")
    assert "1 <= A_i <= min(W, 50)" in list_codes(spec)


def test_an_announced_line_count_applies_to_each_line():
    text = "입력은 네 줄로 구성되어 있다. 각각의 줄은 두 개의 정수 a, b로 이루어져 있다."
    assert "a_i b_i for i in 1..4" in " ".join(
        infer_korean_spec(text, "1 8\n5 3\n9 9\n7 2\n").split()
    )


def test_the_numbers_of_a_described_string_stay_numbers():
    text = "첫째 줄에 T가 주어진다. 다음 T개의 줄에 수식이 주어진다."
    codes = list_codes(infer_korean_spec(text, "3\n31 + 8\n12 - 10\n6 * 2\n"))
    assert "6 <= A_i <= 31" in codes


@pytest.mark.parametrize(
    ("samples", "expected"),
    [(["2.0\n", "7.5\n"], "X: 1 decimals"), (["2\n", "7.5\n"], "X: up to 1 decimals")],
)
def test_a_limit_on_decimals_is_exact_if_every_sample_reaches_it(samples, expected):
    text = "첫째 줄에 실수 X가 주어진다. (1 ≤ X ≤ 9) X는 소수점 첫째 자리까지 주어진다."
    assert expected in list_codes(infer_korean_spec(text, *samples))


def test_a_range_of_digits_applies_to_an_array_of_numbers():
    spec = infer_korean_spec(ARRAY + "수열은 0, 1, 2, 3, 7로 이루어져 있다.", "3\n2 1 7\n")
    assert "in {0, 1, 2, 3, 7}" in spec


def test_a_last_line_of_zeros_is_a_sentinel():
    text = (
        "There are several data sets. Each test set is a line with two integers A and B "
        "(1 ≤ A, B ≤ 70). The last line has two zeros."
    )
    assert list_codes(infer_english_spec(text, "4 9\n0 0\n"))[0] == "repeat until 0 0:"


def test_ligatures_are_read_and_a_blank_line_repeats_with_its_case():
    text = (
        "The \ufb01rst line contains the number of test cases t (1 ≤ t ≤ 30). "
        "Each test case contains a single line with an integer k (1 ≤ k ≤ 70)."
    )
    codes = list_codes(infer_english_spec(text, "1\n\n8\n"))
    assert codes[:4] == ["t", "repeat t:", '    ""', "    k"]


def test_a_pattern_allows_zero_only_if_a_sample_has_it():
    spec = infer_spec(["100:7\n", "8:3\n", "40:5\n"], None)
    assert "/([148]|" in spec
