import pytest

from puzzlepad.spec.inference.formulas import extract_formulas, find_names


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("n and m (1 <= n, m <= 2*10^5) - the sizes", ["1 <= n, m <= 2*10^5"]),
        ("N(1 <= N <= 100)이 주어진다.", ["1 <= N <= 100"]),
        ("1 <= n <= 100 - the size", ["1 <= n <= 100"]),
        ("(1 <= u, v <= n, u != v)", ["1 <= u, v <= n", "u != v"]),
        ("(2 <= n <= 9, n - 1 <= m <= n(n-1)/2)", ["2 <= n <= 9", "n - 1 <= m <= n(n-1)/2"]),
        ("(1 <= k <= n, m <= 50)", ["1 <= k <= n, m <= 50"]),
        ("(1 <= x <= n, x < y)", ["1 <= x <= n", "x < y"]),
        ("( - 10^9 <= x_i, y_i <= 10^{9})", ["- 10^9 <= x_i, y_i <= 10^{9}"]),
        ("two integers, N, M <= 5, follow", ["N, M <= 5"]),
        ("1 <= A_1 < A_2 < ... < A_N <= L", ["1 <= A_1 < A_2 < ... < A_N <= L"]),
        ("0 <= a_1, a_2, ..., a_n <= 7", ["0 <= a_i <= 7"]),
        ("a_1 + a_2 + ... + a_n <= 70", ["sum(a) <= 70"]),
        ("1 <= P_i < i (2 <= i <= N)", ["1 <= P_i < i"]),
        ("(A_i, B_i) != (A_j, B_j) (i != j)", ["(A, B): distinct"]),
        ("(a, b) != (0, 0)", ["|a - (0)| + |b - (0)| > 0"]),
        ("0 <= M <= min(N*(N-1)/2, 1000)", ["0 <= M <= min(N*(N-1)/2, 1000)"]),
        ("1 <= |S| <= 2N (inclusive)", ["1 <= |S| <= 2N"]),
        ("t in {1, 2}, 0 <= x", ["t in {1, 2}", "0 <= x"]),
        ("t in {0, 1, ..., 9}", ["0 <= t <= 9"]),
        ("c_i in {'L', 'R'}", ['c_i in {"L", "R"}']),
        ("x1 <= x2, y1 <= y2", ["x1 <= x2", "y1 <= y2"]),
        ("l <= x, y <= r", ["l <= x, y <= r"]),
        ("b = 0, 1", ["b in {0, 1}"]),
    ],
)
def test_formulas_become_constraint_lines(text: str, expected: list[str]) -> None:
    extraction = extract_formulas(text)
    assert [fact.code for fact in extraction.facts] == expected
    assert extraction.is_understood


@pytest.mark.parametrize("text", ["gcd(a, b) = 1", "1 <= n <= 5!", "x <= the width", "t <= √n"])
def test_unsupported_formula_is_not_understood(text: str) -> None:
    assert not extract_formulas(text).is_understood


def test_remainder_omits_formulas_and_their_parentheses() -> None:
    assert extract_formulas("N (1 <= N <= 5, 0 < M) and M").remainder == "N and M"


def test_names_have_their_counts() -> None:
    runs = find_names("N, x_1, B_{i,j}, A_1, A_2, ..., A_N, p_2 ... p_n, q_0, ..., q_{n-1}")
    expected = [("N", None), ("x_1", None), ("B", None), ("A", "N"), ("p", "n - 1"), ("q", "n")]
    assert [(run.name, run.count) for run in runs] == expected
