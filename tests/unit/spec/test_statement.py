"""One problem in each markup must give the same sentences, samples and limits."""

import pytest

from puzzlepad.core.errors import InputError
from puzzlepad.spec.statement.model import Sample
from puzzlepad.spec.statement.parser import MAX_MARKUP_CHARS, MAX_PROSE_CHARS, parse_statement

EXPECTED_INPUT = [
    "The first line has n (1 <= n <= 2*10^5).",
    "The next has a_1, a_2, ..., a_n (0 <= a_i < 1000000).",
]
SAMPLES = (Sample("2\n5 7\n", "12\n"),)

MARKDOWN = r"""# Total
Time limit: 1500 ms, memory limit: 1 GB

Add them up.
## Input
The **first** line has $n$ ($1 \le n \le 2 \cdot 10^{5}$). The next has $a_1, a_2, \ldots, a_{n}$
($0 \leq a_i \lt 1\,000\,000$).
## Output
Print the sum.
### Sample Input 1
```text
2
5 7
```
### Sample Output 1
```
12
```
Since 5 + 7 = 12.
"""
HTML = """<html><head><style>p { color: red }</style></head><body><h1>Total</h1>
<div>time limit per test</div>1.5 seconds<div>memory limit per test</div>1024 megabytes
<div>input</div>standard input<div>output</div>standard output
<p>Add them up.</p><div class="section-title">Input</div>
<p>The first line has <i>n</i> (1&nbsp;&le; <i>n</i> ≤ 2·10<sup>5</sup>).
The next has <span class="katex"><span class="katex-mathml"><math><semantics><mi>x</mi>
<annotation>a_1, a_2, \\dots, a_n</annotation></semantics></math></span><span>x</span></span>
(<math><mn>0</mn><mo>≤</mo><msub><mi>a</mi><mi>i</mi></msub></math> < 1,000,000).<p>
<div>Output</div><p>Print the sum.</p><div>Example</div>
<div>Input<div class="input-output-copier">Copy</div></div><pre><div>2</div><div>5 7</div></pre>
<div>Output</div><pre>12<br></pre></body></html>"""
LATEX = r"""Total
Time limit: 1.5 s. Memory limit: 1024 MB.
\section*{Input}
The first line has \(n\) (\(1 \leqslant n \leqslant 2 \times 10^5\)).
The next has $a_1, a_2, \cdots, a_n$ ($0 \le a_i < 1{,}000{,}000$).
\section*{Output}
Print the sum.
\subsection*{Sample Input}
\begin{verbatim}
2
5 7
\end{verbatim}
\subsection*{Sample Output}
\begin{verbatim}
12
\end{verbatim}"""
MATHJAX_COPY = """Total
time limit per test1.5 seconds
memory limit per test1024 megabytes
inputstandard input
outputstandard output
Input
The first line has 𝑛
 (1≤𝑛≤2⋅105
).

The next has 𝑎1, 𝑎2, …, 𝑎𝑛
 (0≤𝑎𝑖<1 000 000
).

Output
Print the sum.

Example
InputCopy
2
5 7
OutputCopy
12
Note
Five and seven make twelve.""".replace("\n", "\r\n")
KATEX_COPY = """Total
Time Limit: 1.5 sec / Memory Limit: 1024 MiB
INPUT FORMAT (from stdin):
The first line has n (1≤n≤2×10\x20
5
 ).
The next has a₁, a₂, …, aₙ (0≤a\x20
i
\u200b
 <1000000).
OUTPUT FORMAT:
Print the sum.
SAMPLE INPUT:
2
5 7
SAMPLE OUTPUT:
12

The two numbers add up to twelve."""


def list_texts(statement, section):
    return [sentence.text for sentence in statement.sentences if sentence.section == section]


@pytest.mark.parametrize("text", [MARKDOWN, HTML, LATEX, MATHJAX_COPY, KATEX_COPY], ids=range(5))
def test_each_markup_gives_the_same_statement(text):
    statement = parse_statement(text)
    assert list_texts(statement, "input") == EXPECTED_INPUT
    assert list_texts(statement, "output") == ["Print the sum."]
    assert statement[2:6] == (SAMPLES, "Total", 1.5, 1024)
    assert not any(sentence.guessed_powers for sentence in statement.sentences)


def test_korean_page_copy():
    statement = parse_statement(
        "합\n시간 제한\t메모리 제한\t제출\n2 초\t128 MB\t77\n문제\n더하자.\n입력\n"
        "N이 주어진다. (1 ≤ N ≤ 105) 각 수는 231-1 이하이다.\n출력\n합\n제한\nN은 짝수\n"
        "예제 입력 1 복사\n2\n5 7\n예제 출력 1 복사\n12\n출처\n어느 대회"
    )
    sentences = [each for each in statement.sentences if each.section == "input"]
    assert [(each.text, each.guessed_powers) for each in sentences] == [
        ("N이 주어진다. (1 <= N <= 10^5)", ("10^5",)),
        ("각 수는 2^31-1 이하이다.", ("2^31",)),
    ]
    assert list_texts(statement, "constraints") == ["N은 짝수"]
    assert (statement.language, *statement[2:6]) == ("ko", SAMPLES, "합", 2, 128)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("n ≤ 105 and m ≤ 10^9", "n <= 105 and m <= 10^9"),
        ("<p>0<a and b>0, 1<n<5</p>", "0 < a and b > 0, 1 < n < 5"),
        (r"$m \le \frac{n(n-1)}{2}$", "m <= (n(n-1))/2"),
        (r"$A_{i, j} \in \{1, 2\}$, $2^{n-1}$", "A_{i,j} in {1, 2}, 2^(n-1)"),
        (r"the $i^{th}$ is \texttt{.} or <code>#</code>", "the i-th is `.` or `#`"),
        (r"$P_ i \le 1\thinspace 000$", "P_i <= 1000"),
        ("the point (1,100), at most 1,500", "the point (1,100), at most 1500"),
        ("( − 10⁹ ≤ x ≤ 200 000 )", "(-10^9 <= x <= 200000)"),
    ],
)
def test_notation(text, expected):
    assert list_texts(parse_statement(f"Input\n{text}"), "input") == [expected]


@pytest.mark.parametrize(
    ("output", "expected"),
    [
        ("1\n\n2\nNote\nNone.", "1\n\n2\n"),
        ("It takes 3 days.\nIt takes 4 days.", "It takes 3 days.\nIt takes 4 days.\n"),
        ("3\nThe best way is to wait.", None),
        ("3\n\nShare\nHome", None),
        ("3\n1+2=3", None),
        ("3 4\nRecent problems\nHome", None),
        ("3\nExplanation: 1+2", "3\n"),
        ("YES\n1 -2.5\nNO\ncopy", "YES\n1 -2.5\nNO\ncopy\n"),
    ],
)
def test_answer_is_whole_or_absent(output, expected):
    statement = parse_statement(f"Sample Input\n1\nSample Output\n{output}")
    assert statement.samples == (Sample("1\n", expected),)


def test_samples_in_a_table():
    row = (
        "<tr><th>Sample Input {0}</th><th>Sample Output {0}</th></tr><tr><td><pre>{0} &lt; 9</pre>"
    )
    text = "".join(
        f"<table>{row.format(k)}</td><td><pre>yes</pre></td></tr></table>" for k in (1, 2)
    )
    assert parse_statement(text).samples == (Sample("1 < 9\n", "yes\n"), Sample("2 < 9\n", "yes\n"))


@pytest.mark.parametrize("explanation", ["INPUT DETAILS:\nTwo cows.", "\nThere are two cows."])
def test_sample_around_the_output_format(explanation):
    statement = parse_statement(
        f"INPUT FORMAT\nN\nSAMPLE INPUT (file a.in)\n2\n{explanation}\nOUTPUT FORMAT\nA count\n"
        "SAMPLE OUTPUT (file a.out)\n5\nOUTPUT DETAILS:\nFive."
    )
    assert statement.samples == (Sample("2\n", "5\n"),)
    assert list_texts(statement, "output") == ["A count"]


@pytest.mark.parametrize(
    ("rule", "cells", "expected"),
    [
        ("Print the sums.", "1\n2\n\t\n3\n4", [("1\n2\n", "3\n4\n")]),
        ("Print the sums.", "1\n2\n\n3", []),
        ("Print the sums.", "1 2\n3", [("1 2\n", "3\n")]),
        ("Output a single integer.", "1\n2\n3", [("1\n2\n", "3\n")]),
        ("Output one line for each query.", "1\n2\n3", []),
        ("Output one integer. Then list the items.", "1\n2\n3", []),
        ("Output a single integer.", "1\n2\n3\nSubmit", []),
    ],
)
def test_copied_table_is_split_only_where_it_is_unambiguous(rule, cells, expected):
    statement = parse_statement(f"Output\n{rule}\nSample Input 1\tSample Output 1\n{cells}")
    assert statement.samples == tuple(Sample(*each) for each in expected)


@pytest.mark.parametrize(
    ("text", "expected"),
    [("1≤K≤2 \nN\n ", "1 <= K <= 2^N"), ("수 \n$N$ (\n$N < 9$)이 있다.", "수 N (N < 9)이 있다.")],
)
def test_copied_formula_stays_in_its_sentence(text, expected):
    assert list_texts(parse_statement(f"Input\n{text}"), "input") == [expected]


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("Print any value whose relative error is at most $10^{-6}$.", {"tolerance": 1e-6}),
        ("An absolute error of 0.005 is allowed.", {"tolerance": 0.005}),
        ("오차가 10<sup>-9</sup>이하이면 된다.", {"tolerance": 1e-9}),
        ("You may print any letter in any case.", {"ignore_case": True}),
        ("If several routes exist, output any.", {"has_several_answers": True}),
        ("답이 여럿이면 아무 순열이나 출력한다.", {"has_several_answers": True}),
        ("If several routes exist, print the shortest. Do not print any more.", {}),
        ("답이 없으면 아무것도 출력하지 않는다.", {}),
        ("The robot has a time limit of 10 seconds.", {}),
        ("The time limit for this problem is 4s.", {"time_limit": 4}),
    ],
)
def test_judging_rules(sentence, expected):
    statement = parse_statement(f"Output\n{sentence}")._replace(title=None)
    defaults = statement._field_defaults
    actual = {key: value for key, value in statement._asdict().items() if key in defaults}
    assert actual == {**defaults, **expected}


def test_subtask_bounds_are_not_constraints():
    statement = parse_statement("Constraints\n- N <= 9\nSubtasks\n- N <= 2")
    assert list_texts(statement, "constraints") == ["N <= 9"]


@pytest.mark.parametrize("text", ["x" * (MAX_MARKUP_CHARS + 1), "ab\n" * MAX_PROSE_CHARS], ids="ab")
def test_statement_over_a_limit_is_refused(text):
    with pytest.raises(InputError, match="characters"):
        parse_statement(text)
