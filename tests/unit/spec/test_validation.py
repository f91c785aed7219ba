"""Each construct of the spec language, with inputs that it must accept and reject."""

import pytest

from puzzlepad.core.errors import InputError
from puzzlepad.spec.syntax.parser import parse_spec
from puzzlepad.spec.validation import validate_input
from puzzlepad.spec.writer import write_input

EDGES = "N M\nU_i V_i for i in 1..M\n"
ARRAY = "N\nA_1 ... A_N\n"
GRID = "N M\nG_{i,1} ... G_{i,M} for i in 1..N\n"
CASES = "T\nrepeat T:\n    N\n    A_1 A_2 ... A_N\n"

# The spec, its valid inputs, and its invalid inputs. "/" separates an input's lines.
EXAMPLES = [
    ("N K\n1 ≤ K ≤ N ≤ 2×10⁵", ["200000 1"], ["200001 1", "3 4", "3", "3 1 1", "03 1", "3 1/1"]),
    ("A B\n1 <= a, b < 1,000", ["999 1"], ["1000 1", "1 0"]),
    ("A B\n1 <= A <= 5, 7 <= B <= 1e2", ["5 7", "1 100"], ["6 7", "1 6", "1 101"]),
    ("N M\nN-1 <= M <= min(N(N-1)/2,100); N >= 2", ["4 6"], ["4 7", "4 2", "20 101", "1 0"]),
    ("x_1 y_1\n|x_1|, |y_1| <= 2^3 - 1\nx_1 != y_1", ["-7 7"], ["-8 0", "1 1"]),
    ("A B C\nA, B, C: distinct\nA: odd\nC: prime", ["-1 4 97"], ["3 4 3", "2 4 5", "1 4 91"]),
    ("X\nX: 2 decimals\n0.5 < X <= 1", ["0.51", "1.00"], ["0.50", "0.6", "1", "1.01", "x"]),
    ("X Y\nX, Y: up to 1 decimal\nX + Y = 0.3", ["0.1 0.2", "0 0.3"], ["0.15 0.15", "0.1 0.3"]),
    ("N\nS\nS: [.#] # a row\n|S| = N\nS_1 = '#'", ["2/#."], ["2/#", "2/#x", "2/.#"]),
    ("K S\nS: [a-z ]\n|S| <= 5", ["1 a b c"], ["1 a b cd", "1"]),
    ("S\nS: /([01][0-9]|2[0-3]):[0-5]\\d/", ["23:59", "00:00"], ["24:00", "23:5", "23:590"]),
    ("S\nS: [()], balanced", ["(())()"], [")(", "(()"]),
    ("S X\nS in {'up', 'down'}\nX in {-1,100}", ["up -1"], ["left -1", "up 1"]),
    (ARRAY + "A: permutation", ["3/3 1 2"], ["3/1 1 2", "3/1 2 4", "3/1 2"]),
    (ARRAY + "0 <= A_i\nA: permutation", ["2/1 0"], ["2/1 2"]),
    (ARRAY + "1 <= A_1 < A_2 < ... < A_N <= 9", ["3/1 2 9"], ["2/2 2", "2/0 1", "2/1 10"]),
    (ARRAY + "A_i >= A_{i+1}", ["3/2 2 1"], ["2/1 2"]),
    (ARRAY + "A_i != A_j", ["3/2 3 1"], ["3/1 2 1"]),
    (ARRAY + "|A_i - A_{i-1}| <= 1\nA_N = max(A)", ["3/1 2 2"], ["2/1 3", "2/2 1"]),
    (ARRAY + "B_1 ... B_N\nA[i] < B[i]\n(A, B): distinct", ["2/1 1/2 3"], ["1/1/1", "2/1 1/2 2"]),
    ("N\nP_2 ... P_N\n1 <= P_i < i", ["3/1 2", "1/"], ["3/2 1", "3/1 3"]),
    ("N X_1 Y_1 ... X_N Y_N\nX < Y", ["2 1 2 3 4"], ["2 1 2 4 3", "2 1 2 3"]),
    ("A_1 A_2 ... 0\n1 <= A\ncount(A) <= 2", ["4 5 0"], ["4 5", "4 5 6 0", "0 0"]),
    (GRID + "G: symmetric\nG_{i,i} = 0", ["2 2/0 1/1 0"], ["2 2/0 1/2 0", "2 2/1 1/1 0"]),
    (GRID + "G_i: distinct\nsum(G_i) <= 3", ["2 2/1 2/2 1"], ["1 2/1 1", "2 2/1 2/2 3"]),
    (GRID + "G: distinct\ncount(G, 0) = 1", ["2 1/0/1"], ["2 2/0 1/1 2", "2 1/1/2"]),
    ("N\nS_1\n:\nS_N\nS: [S.]\ncount(S, 'S') = 1", ["2/../.S"], ["2/S./.S", "1/."]),
    ("N\nA_{1,1}\n...\nA_{N,1} ... A_{N,N}", ["2/1/2 3"], ["2/1 1/2 3"]),
    ("N\nK_1 A_{1,1} ... A_{1,K_1}\n:\nK_N A_{N,1} ... A_{N,K_N}", ["2/1 5/2 6 7"], ["1/2 5"]),
    ("N\nrepeat N:\n  K_i A_{i,1} ... A_{i,K_i}\nA <= K", ["2/1 1/2 2 2"], ["2/1 2/2 2 2"]),
    (CASES + "1 <= A_i <= N\nsum(N) <= 3", ["2/1/1/2/2 1"], ["2/2/1 1/2/1 1", "1/1/2", "2/1/1"]),
    (CASES + "sum(A) <= 3\nsum(sum(A)) <= 5", ["2/1/3/2/1 1"], ["1/2/2 2", "2/1/3/1/3"]),
    ("repeat until 0 0:\n  A B\nA < 5", ["1 0/2 2/0 0"], ["1 0", "0 0/1 1", "5 0/0 0"]),
    ("repeat until EOF:\n  N\n  A_1 ... A_N\ncount(N) <= 2", ["1/1/1/2"], ["1/1/2", "1/1/1/1/1/1"]),
    ('Q\n1 X_i | 2 X_i Y_i | "pop" for i in 1..Q\nX < Y', ["3/1 9/2 1 2/pop"], ["1/2 2 1", "1/3"]),
    (EDGES + "graph(N, U, V): simple", ["3 1/1 3"], ["3 1/1 1", "3 2/1 2/2 1", "3 1/1 4"]),
    (EDGES + "graph(N, U, V): connected, bipartite", ["3 2/1 2/3 2"], ["3 1/1 2", "1 1/1 1"]),
    (EDGES + "graph(N, U, V): directed, acyclic", ["3 3/1 2/2 3/1 3"], ["2 2/1 2/2 1"]),
    (EDGES + "graph(N, U, V): acyclic, 0-based", ["3 2/0 1/1 2"], ["3 3/0 1/1 2/0 2", "2 1/1 2"]),
    ("N\nU_1 V_1\n⋮\nU_{N-1} V_{N-1}\ntree(N, U, V)", ["3/3 1/2 1", "1"], ["3/1 2/2 1"]),
    ("N\nU V for i in 2..N\ntree(N, U, V): directed", ["3/1 3/3 2"], ["3/1 3/2 3", "2/2 1"]),
    ("N\nP_2 ... P_N\ntree(N, P)", ["3/3 1"], ["3/3 2", "2/2"]),
    (ARRAY + "tree(N, A): root -1, 0-based", ["3/1 -1 0"], ["2/-1 -1", "2/1 0"]),
    (ARRAY + "A_i <= 5 (2 <= i <= N)", ["2/9 5"], ["2/1 6"]),
    (ARRAY + "A_i in {0} for i in 1..N-1", ["3/0 0 7"], ["3/0 7 0"]),
    (ARRAY + "A_i < A_{i+1} (1 < i < N)", ["3/9 1 2"], ["3/1 2 2"]),
    (GRID + "1 <= G_{i,j} (i != j)", ["2 2/0 1/1 0"], ["2 2/1 1/0 1"]),
    (EDGES + "V_i = 0 if U_i = 1", ["1 2/1 0/2 5"], ["1 1/1 5"]),
    ("N\nU_i V_i (0 <= i < N)\nU_0 = 7", ["2/7 1/2 3"], ["2/1 7/7 3", "2/7 1"]),
    ("x_1 y_1 x_2 y_2\n0 <= x_i < y_i", ["0 1 5 6"], ["0 1 6 6", "-1 1 5 6"]),
    ("x_1 x_2 x_3\nx_i != x_j\nx_i <= 5 (2 <= i <= 3)", ["9 1 2"], ["1 2 1", "1 2 9"]),
    ("x_1 x_2 x_3\nx_i: real\nx_i < x_{i+1}", ["0.5 1 2"], ["1 2 2", "2 1 3"]),
    ("S\nS_i in {'a', 'b'}\nS_i != S_{i+1}", ["abab", "b"], ["abba", "abc"]),
    ("S T\nS, T: binary\nS_i <= T_i\nS_i in {1} (i < 3)", ["110 111"], ["111 110", "10 11"]),
    ("N\nS_i for i in 1..N\nS: [ab]\nS_{i,j} != S_{i+1,j}", ["2/ab/ba"], ["2/ab/bb"]),
    ('N\nexclude "7"', ["6"], ["7"]),
]


@pytest.mark.parametrize(("spec_text", "valid_inputs", "invalid_inputs"), EXAMPLES)
def test_spec_accepts_exactly_the_valid_inputs(spec_text, valid_inputs, invalid_inputs):
    spec = parse_spec(spec_text)
    for text in (each.replace("/", "\n") + "\n" for each in valid_inputs):
        assert write_input(spec, validate_input(spec, text)) == text
    for text in invalid_inputs:
        with pytest.raises(InputError) as caught:
            validate_input(spec, text.replace("/", "\n"))
        assert caught.value.render("en") != caught.value.render("ko")


@pytest.mark.parametrize(
    ("spec_text", "text", "expected"),
    [
        (CASES + "A_i <= N", "2\n1\n1\n\n2\n1 3", "Line 6: A_2 = 3, N = 2 breaks “A_i <= N”"),
        (EDGES + "U_i < V_i", "3 2\n1 2\n3 2\n", "Line 3: U_2 = 3, V_2 = 2 breaks"),
        (GRID + "G <= 5", "2 2\n1 1\n1 6\n", "Line 3: G_{2,2} = 6 breaks"),
        (CASES + "sum(N) <= 1", "2\n1\n1\n1\n1\n", "sum(N) = 2 breaks"),
        (EDGES, "3 2\n1 2\n3 x\n", "Line 3: V must be an integer, not “x”"),
        (EDGES, "3 2\n1 2\n", "Line 3: Expected “U_i V_i for i in 1..M”, but the input has ended"),
    ],
)
def test_error_names_the_line_and_the_value(spec_text, text, expected):
    with pytest.raises(InputError) as caught:
        validate_input(parse_spec(spec_text), text)
    assert expected in str(caught.value)


def test_white_space_does_not_matter():
    values = validate_input(parse_spec(ARRAY), "\ufeff\r\n 2 \r\n\r\n5\t 6\r\n\r\n")
    assert values == {"N": 2, "A": [5, 6]}
