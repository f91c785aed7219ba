"""The English reader, mostly through the specs that its readings give."""

import pytest

from puzzlepad.core.errors import InputError
from puzzlepad.spec.inference.english.reader import read_statement
from puzzlepad.spec.inference.infer import infer_spec
from puzzlepad.spec.inference.readings import Reading
from puzzlepad.spec.statement.parser import parse_statement
from puzzlepad.spec.syntax.parser import parse_spec
from puzzlepad.spec.validation import validate_input

ARRAY = (
    "The first line contains n (1 <= n <= 9). The second line contains n integers a_1, ..., a_n."
)
STRING = "The only line contains a string s."
EDGES = (
    "The first line contains n and m. Each of the next m lines contains two integers u_i and v_i."
)
POINTS = "The first line has n - the number of lamps. The next n lines contain x_i and y_i."

# Each has a statement, a valid input, and inputs that each break one of its sentences.
STATEMENTS = {
    "codeforces": (
        """Input
        Each test contains multiple test cases. The first line contains the number of test cases
        t (1 ≤ t ≤ 3). The description of the test cases follows.

        The first line of each test case contains two integers n, k (1 ≤ k ≤ n ≤ 4) — the number of
        bells and of ropes.

        The second line contains n distinct integers b_1, b_2, …, b_n (-5 ≤ b_i ≤ 5).

        It is guaranteed that the sum of n over all test cases does not exceed 5.""",
        "2\n2 1\n-5 5\n3 3\n1 2 3",
        ["1\n2 3\n1 2", "1\n2 1\n4 4", "1\n1 1\n6", "2\n3 1\n1 2 3\n3 1\n1 2 3"],
    ),
    "atcoder grid": (
        r"""Constraints
        * 1 \leq H, W \leq 3
        * H and W are integers.
        * C_{i,j} is `.` or `#`.

        Input
        The input is given from Standard Input in the following format:

        H W
        C_{1,1}C_{1,2}\ldots C_{1,W}
        \vdots
        C_{H,1}C_{H,2}\ldots C_{H,W}""",
        "2 3\n.#.\n###",
        ["1 2\n.#.", "1 2\n.x", "1 4\n...."],
    ),
    "atcoder queries": (
        r"""Constraints
        * 1 \leq N, Q \leq 5
        * 1 \leq x \leq N
        * 1 \leq l \leq r \leq N

        Input
        N Q
        query_1
        \vdots
        query_Q

        Each query is in one of the following formats:

        1 x

        2 l r""",
        "3 2\n2 1 3\n1 3",
        ["3 1\n1 4", "3 1\n2 3 1", "3 1\n3 1"],
    ),
    "atcoder cases": (
        r"""Constraints
        * 1 \leq T \leq 5
        * N is an odd number between 1 and 5, inclusive.
        * (P_1, \ldots, P_N) is a permutation of (1, 2, \ldots, N).

        Input
        T
        case_1
        \vdots
        case_T

        Each case is given in the following format:

        N
        P_1 P_2 \ldots P_N""",
        "2\n1\n1\n3\n3 1 2",
        ["1\n2\n1 2", "1\n3\n1 1 2"],
    ),
    "atcoder jagged rows": (
        r"""Constraints
        * 1 \leq M, k_i \leq 3
        * 1 \leq s_{ij} \leq 5

        Input
        M
        k_1 s_{11} s_{12} ... s_{1k_1}
        :
        k_M s_{M1} s_{M2} ... s_{Mk_M}""",
        "2\n1 5\n3 1 2 3",
        ["1\n1 6", "1\n2 1"],
    ),
    "queries as cases": (
        """Input
        The first line contains one integer q (1 ≤ q ≤ 3) — the number of queries.

        The first line of the query contains an integer n (1 ≤ n ≤ 3) — the length of string s.

        The second line of the query contains the string s, consisting of characters + and -.""",
        "2\n1\n+\n3\n-+-",
        ["1\n2\n+", "1\n1\n*"],
    ),
    "library checker queries": (
        r"""Process Q queries.
        - `0 $u$`: Mark the post $u$.
        - `1 $u$ $v$`: Count the marks between two posts.

        ## Constraints
        - $2 \leq N, Q \leq 1\thinspace 000$
        - $0 \leq u _ i, v _ i < N$
        - The graph is a tree.

        ## Input
        ```
        $N$ $Q$
        $u_0$ $v_0$
        :
        $u_{N - 2}$ $v_{N - 2}$
        Query_0
        :
        Query_{Q - 1}
        ```""",
        "2 2\n0 1\n0 1\n1 0 0",
        ["2 2\n0 1\n0 2\n1 0 0", "2 2\n1 1\n0 1\n1 0 0"],
    ),
    "library checker cases": (
        """## Constraints
        - 1 <= T, A, B <= 3

        ## Input
        ```
        T
        A B
        :
        A B
        ```""",
        "3\n1 2\n3 3\n2 1",
        ["2\n1 2", "1\n1 4"],
    ),
    "atcoder case count before prose": (
        r"""Constraints
        * 1 \leq T \leq 3
        * 1 \leq N \leq 2
        * |S| = 2 N - 1
        * S consists of `0` and `1`.
        * c is a lowercase English letter.

        Input
        The first line is as follows:

        T

        Then, T test cases follow, each in the following format:

        N c
        S""",
        "2\n1 a\n0\n2 z\n101",
        ["1\n2 a\n10", "1\n1 ab\n1"],
    ),
    "scalar and array of one name": (
        """Input
        The input contains integers r and n, one per line (1 ≤ r, n ≤ 3).

        Then n lines follow. The i-th (1 ≤ i ≤ n) of them contains an integer r_i (1 ≤ r_i ≤ r).""",
        "2\n2\n1\n2",
        ["2\n1\n3", "2 1\n1"],
    ),
    "letter after an explanation": (
        """Input
        The only line contains an integer m (1 ≤ m ≤ 3) — the floor, followed by a space, then by a
        lowercase letter c — the wing.""",
        "2 b",
        ["2", "2 bc", "2 B"],
    ),
    "cses": (
        """You are given a tree of n huts.

        Input
        The first input line has two integers n and q: the number of huts and walks.

        Then there are n-1 lines describing the trails. Each line has two integers a and b: there is
        a trail between huts a and b.

        Finally, there are q lines describing the walks. Each line has an integer k: the first hut.

        Constraints
        - 2 ≤ n, q ≤ 9
        - 1 ≤ a, b, k ≤ n""",
        "3 2\n1 2\n3 2\n3\n1",
        ["3 2\n1 2\n2 1\n3\n1", "3 2\n1 2\n3 2\n4\n1"],
    ),
    "prose queries": (
        """Input
        The first line contains two integers n and q (1 ≤ n, q ≤ 9).

        The next q lines describe the queries, each in one of two forms:

        - 1 p (1 ≤ p ≤ n) — ring the bell p.
        - 2 l r (1 ≤ l ≤ r ≤ n) — count the bells from l to r.""",
        "3 2\n2 1 3\n1 3",
        ["3 1\n1 4", "3 1\n2 3 1"],
    ),
    "usaco": (
        """The farm has N (1 <= N <= 5) goats, which eat on M (1 <= M <= 4) days.

        Input
        * Line 1: Two space-separated integers: N and M
        * Lines 2..N+1: Line i+1 contains a single integer W_i (1 <= W_i <= 50)
        * Lines N+2..N+M+1: Two integers A and B (1 <= A <= B <= N)""",
        "2 1\n50\n7\n1 2",
        ["1 5\n1\n1 1\n1 1\n1 1\n1 1\n1 1", "1 1\n51\n1 1", "2 1\n5\n7\n2 1"],
    ),
    "kattis": (
        """Input
        The input consists of:
        - One line with an integer n (1 ≤ n ≤ 5), the number of kites.
        - n lines, each with a string s and a real number w (0 < w ≤ 9).

        Each string consists of between 1 and 3 uppercase letters.
        Each w has at most 2 digits after the decimal point.""",
        "2\nABC 0.25\nZ 9",
        ["1\nABCD 1", "1\nab 1", "1\nA 0.125"],
    ),
    "sentinel": (
        """Input
        There will be several test cases in the input. Each test case begins with a line with two
        integers r and c (1 ≤ r, c ≤ 3). Each of the next r lines contains c characters, each of
        which is either 'o' or 'x'. The input ends with a line containing two zeros.""",
        "1 2\nox\n2 1\no\no\n0 0",
        ["1 2\nox", "1 2\noz\n0 0", "1 2\no\n0 0"],
    ),
}


def read_last_sentence(text: str) -> Reading:
    return read_statement(parse_statement(text))[-1]


@pytest.mark.parametrize("name", STATEMENTS)
def test_spec_allows_exactly_the_stated_inputs(name: str) -> None:
    text, valid_input, invalid_inputs = STATEMENTS[name]
    spec = parse_spec(infer_spec([], parse_statement(text.replace("\n        ", "\n"))))
    assert not spec.doubts
    validate_input(spec, valid_input)
    for invalid_input in invalid_inputs:
        with pytest.raises(InputError):
            validate_input(spec, invalid_input)


@pytest.mark.parametrize(
    ("context", "sentence", "expected"),
    [
        (
            ARRAY,
            "All elements are positive and do not exceed one million.",
            ["1 <= a", "a <= 1000000"],
        ),
        (ARRAY, "Each a_i is at most 50 by absolute value.", ["-(50) <= a_i <= 50"]),
        (ARRAY, "The numbers are given in non-decreasing order.", ["a: nondecreasing"]),
        (ARRAY, "No two of these numbers are equal.", ["a: distinct"]),
        (ARRAY, "It is guaranteed that n is divisible by 3.", ["n % (3) = 0"]),
        (ARRAY, "Also, a_i = 4 or a_i = 7.", ["a_i in {4, 7}"]),
        (ARRAY, "Here a_i is 0 if the door is shut, and 1 otherwise.", ["a in {0, 1}"]),
        (STRING, "Its length is from 2 to 80.", ["2 <= |s| <= 80"]),
        (STRING, "It consists only of digits and the characters '+' and '?'.", ["s: [+0-9?]"]),
        (STRING, "The string consists of lowercase letters from 'a' to 'e'.", ["s: [a-e]"]),
        (STRING, "The i-th character is 'W' if day i is wet, and 'D' if it is dry.", ["s: [DW]"]),
        (STRING, 's is either "up" or "down".', ['s in {"up", "down"}']),
        (
            EDGES,
            "The graph has no self-loops or multiple edges.",
            ["graph(@): no loops, no parallel edges"],
        ),
        (EDGES, "It is guaranteed that these edges form a tree.", ["tree(@)"]),
        (EDGES, "One can travel between any two towns.", ["graph(@): connected"]),
        (POINTS, "No two lamps are at the same point.", ["(x, y): distinct"]),
        (POINTS, "If i != j, then x_i != x_j or y_i != y_j.", ["(x, y): distinct"]),
        (POINTS, "All pairs (x_i, y_i) are distinct.", ["(x, y): distinct"]),
        (ARRAY, "It is guaranteed that all n numbers are distinct.", ["a: distinct"]),
        (ARRAY, "The value a_i denotes the weight of the i-th crate.", []),
        (ARRAY, "Some of the numbers may be equal.", []),
        (EDGES, "The graph is not necessarily connected.", []),
        (EDGES, "The graph may contain loops and multiple edges.", []),
    ],
)
def test_sentence_gives_its_facts(context: str, sentence: str, expected: list[str]) -> None:
    reading = read_last_sentence(f"Input\n{context}\n\n{sentence}")
    assert [fact.code for fact in reading.facts] == expected
    assert reading.is_understood


@pytest.mark.parametrize(
    "sentence",
    [
        "It is guaranteed that a solution exists.",
        "At least one of the numbers is odd.",
        "Adjacent numbers are different.",
        "The numbers are not all distinct.",
        "The first number is the largest.",
        "The number of zeros does not exceed 4.",
        "Each number appears exactly twice.",
        "Every number occurs twice.",
        "If n is odd, then a_i <= 5.",
        "The sequence is a palindrome.",
        "The numbers are powers of two.",
        "The numbers may be equal, but at most two times.",
        "The third line contains k (1 <= k <= 9), which is a Fibonacci number.",
        "The third line contains k (1 <= k <= 9), a divisor of n.",
        "The third line contains a valid date.",
        "The third line contains a string of the first n letters of the alphabet.",
        "The guests can be seated so that everyone is happy.",
        "It is guaranteed that a_i = 0 for at least one i.",
        pytest.param("The third line contains " + "b, " * 400 + "c.", id="over the length limit"),
    ],
)
def test_unexpressed_restriction_is_not_understood(sentence: str) -> None:
    assert not read_last_sentence(f"Input\n{ARRAY}\n\n{sentence}").is_understood


def test_array_is_renamed_if_a_scalar_has_its_name() -> None:
    text = "Input\nThe first line contains a and n. The second line contains a_1, ..., a_n."
    validate_input(parse_spec(infer_spec([], parse_statement(text))), "1 3\n1 1 1")


@pytest.mark.parametrize("sentence", ["n is an even number.", "Here, n is even."])
def test_legend_states_a_parity(sentence: str) -> None:
    reading = read_statement(parse_statement(f"{sentence}\n\nInput\n{ARRAY}"))[0]
    assert [fact.code for fact in reading.facts] == ["n: even"]


def test_legend_is_doubted_only_for_a_guarantee() -> None:
    text = f"No goat eats twice. You may assume that the goats never meet.\n\nInput\n{ARRAY}"
    readings = read_statement(parse_statement(text))
    assert [reading.is_understood for reading in readings[:2]] == [True, False]


def test_block_after_prose_is_not_the_whole_format() -> None:
    text = "Input\nThe first line contains n (1 <= n <= 3). Then n lines follow:\n\nx y\n"
    validate_input(parse_spec(infer_spec([], parse_statement(text))), "2\n1 1\n1 1")
