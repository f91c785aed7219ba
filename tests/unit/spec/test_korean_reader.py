import random

import pytest

from puzzlepad.core.errors import InputError
from puzzlepad.spec.inference.infer import infer_spec
from puzzlepad.spec.inference.korean.reader import (
    MAX_SENTENCE_LENGTH,
    MAX_TOTAL_LENGTH,
    read_statement,
)
from puzzlepad.spec.inference.readings import BlockMention, Fact, LineMention, Reading
from puzzlepad.spec.statement.model import Section, Sentence, Statement
from puzzlepad.spec.statement.parser import parse_statement
from puzzlepad.spec.syntax.parser import parse_spec
from puzzlepad.spec.validation import validate_input

HEADER = "첫째 줄에 두 정수 N과 K가 주어진다."


def read_sentences(*texts: str, last_section: Section = "input") -> list[Reading]:
    sections: list[Section] = ["input"] * (len(texts) - 1) + [last_section]
    sentences = (Sentence(text, section, 0) for text, section in zip(texts, sections, strict=True))
    return read_statement(Statement("ko", tuple(sentences)))


def format_line(line: LineMention) -> str:
    """Returns "A*N _ / M" for M rows, each of N values of A and one unnamed value."""
    items = (f"{x.name or '_'}{f'*{x.count}' if x.count else ''}" for x in line.values)
    return " ".join(items) + (f" / {line.row_count}" if line.row_count else "")


LINE_CASES = [
    ("첫째 줄에 선수의 수 n, 주장의 ID c가 주어진다.", ["n c"]),
    ("첫 번째 줄에 섬의 수 N과 다리의 수 M이 공백으로 구분되어 주어집니다.", ["N M"]),
    ("첫 줄에 폭과 높이를 나타내는 두 정수 W, H가 입력된다.", ["W H"]),
    ("첫째 줄에 낱말 S가, 둘째 줄에 낱말 T가 주어진다.", ["S", "T"]),
    ("둘째 줄에 귤의 당도 A_1, A_2, ..., A_N이 주어진다.", ["A*N"]),
    ("둘째 줄에 귤의 당도 A_1 ~ A_N이 주어진다.", ["A*N"]),
    ("첫째 줄에 두 상자의 폭이, 둘째 줄부터 K개의 수가 한 줄에 하나씩 주어진다.", ["_*2", "_ / K"]),
    ("둘째 줄에는 N개의 자연수가 빈칸을 사이에 두고 주어진다.", ["_*N"]),
    ("둘째 줄에는 각 귤의 당도가 차례대로 주어진다.", ["_*?"]),
    ("다음 N - 1개의 줄에 세 정수 u v w가 주어진다.", ["u v w / N-1"]),
    ("셋째 줄부터 M+2번째 줄까지 등대의 위치 (x_i, y_i)가 주어진다.", ["x y / M"]),
    ("둘째 줄부터 K개의 수가 한 줄에 하나씩 주어진다.", ["_ / K"]),
    ("그 다음 R줄에 걸쳐 한 줄에 C개씩 밭의 높이가 주어진다.", ["_*C / R"]),
    ("다음 N개의 줄에는 각 별의 x좌표와 y좌표가 주어진다.", ["x y / N"]),
    ("다음 N개 줄에는 손님이 찾는 책의 가격과 무게가 주어진다.", ["_ _ / N"]),
    ("첫째 줄에 귤의 수 N이 주어지고, 이어서 N개의 정수가 주어진다.", ["N _*N"]),
    ("첫째 줄과 둘째 줄에 문자열이 주어진다.", ["_ / 2"]),
    ("첫째 줄에 두 마을 A와 B를 잇는 길의 길이 L이 주어진다.", ["L"]),
]
FACT_CASES = [
    ("N은 300보다 작거나 같은 자연수이다.", ["N <= 300", "1 <= N"]),
    ("N은 2 이상 20만 이하이고, K는 N 미만입니다.", ["2 <= N", "N <= 200000", "K < N"]),
    ("K는 30억을 넘지 않는 음이 아닌 정수이다.", ["K <= 3000000000", "0 <= K"]),
    ("K는 2^31 - 1보다 크지 않은 자연수 또는 0이다.", ["K <= 2^31-1", "0 <= K"]),
    ("N과 K는 절댓값이 70 이하인 정수이다.", ["-70 <= N <= 70", "-70 <= K <= 70"]),
    ("K는 구간 [1, 2^N)에 포함된다.", ["1 <= K", "K <= 2^N-1"]),
    ("K는 10^k 꼴이다.", [f"K in {{{', '.join(str(10**x) for x in range(10))}}}"]),
    ("각 문자열은 0 또는 1의 숫자로 이루어져 있다.", ["@ in {0, 1}"]),
    ("N은 최대 백만이다.", ["N <= 1000000"]),
    ("K는 3부터 N까지의 정수이다.", ["3 <= K", "K <= N"]),
    ("N은 세 자리 수이다.", ["10^2 <= N < 10^3"]),
    ("K의 자릿수는 9000 이하이다.", ["K: digits", 'K_1 != "0"', "|K| <= 9000"]),
    ("N은 항상 홀수이며, K는 5의 배수이다.", ["N: odd", "K % 5 = 0"]),
    ("A는 1, 2, 3의 숫자들로 이루어진다.", ["A in {1, 2, 3}"]),
    ("수열의 길이는 70 이하이다.", ["count(@) <= 70"]),
    ("S는 0~7과 A~C로 이루어져 있다.", ["S: [0-7ABC]"]),
    ("중복 간선과 루프는 없다.", ["graph(@): no parallel edges", "graph(@): no loops"]),
    ("i != j이면 A_i != A_j이다.", ["A_i != A_j"]),
    ("K는 3, 5, 8 중 하나이다.", ["K in {3, 5, 8}"]),
    ("N과 K가 같은 경우는 없다.", ["N != K"]),
    ("S는 알파벳 소문자와 '_'로만 이루어져 있고, 길이는 최대 40이다.", ["S: [_a-z]", "|S| <= 40"]),
    ("S는 0과 1만으로 구성되며 열 글자 이하이다.", ["S: [01]", "|S| <= 10"]),
    ("S의 길이는 T의 길이보다 짧다.", ["|S| < |T|"]),
    ("X는 소수점 아래 둘째 자리까지 주어진다.", ["X: up to 2 decimals"]),
    ("A는 오름차순으로 주어지며 서로 다르다.", ["A: sorted", "A: distinct"]),
    ("(u, v) 쌍은 모두 다르다.", ["(u, v): distinct"]),
    ("모든 테스트 케이스에 대한 N의 합은 5000 이하임이 보장된다.", ["sum(N) <= 5000"]),
    ("같은 도로가 여러 번 주어지지 않는다.", ["graph(@): no parallel edges"]),
    ("임의의 두 섬 사이에는 경로가 항상 존재한다.", ["graph(@): connected"]),
    ("주어지는 그래프는 트리이다.", ["tree(@)"]),
    ("이는 u번 선수가 v번 선수보다 빠르다는 뜻이다.", ["graph(@): directed, acyclic"]),
    ("셋째 줄에 홀수 M(3 <= M <= 99)이 주어진다.", ["M: odd", "3 <= M <= 99"]),
    ("셋째 줄에 두 정수 i, j가 주어진다. (1 <= i <= j <= N)", ["1 <= i <= j <= N"]),
    ("셋째 줄에 K개의 소수가 주어진다.", ["@: prime"]),
    ("셋째 줄에 길이가 N인 문자열 S가 주어진다.", ["|S| = N"]),
]
REMARKS = [
    "N은 귤의 개수이고, K는 상자의 개수이다.",
    "이는 N번 선수가 K번 공을 찬다는 뜻이다.",
    "같은 수가 여러 번 나올 수도 있다.",
    "수와 수 사이에는 공백이 하나 있다.",
    "예를 들어, N = 3이면 상자는 세 개 이상이다.",
    "입력으로 주어지는 수는 모두 정수이다.",
]
PROMISES = [
    "답이 존재하는 경우만 입력으로 주어진다.",
    "N과 K는 서로소이다.",
    "N의 세제곱근은 항상 정수이다.",
    "상자의 무게도 마찬가지이다.",
    "N이 홀수이면 K는 5 이하이다.",
    "N과 K 중 적어도 하나는 양수이다.",
    "첫 번째 수는 10 이하이다.",
    "K = 0 또는 N < K이다.",
    "N은 팰린드롬 수이다.",
    "셋째 줄에 시각이 HH:MM 형식으로 주어진다.",
    "한 줄에 놓인 폭탄의 수는 최대 3개이다.",
    "A_i > K를 만족하는 i가 존재한다.",
    "밭의 가장자리는 모두 울타리로 둘러싸여 있다.",
    "(1, 1)과 (N, K)는 항상 0이다.",
    "(1, 1)과 (N, K)는 0이다.",
    "귤은 무게가 큰 것부터 순서대로 주어진다.",
    "K = N xor last_answer",
    "적어도 한 글자는 두 낱말에 모두 포함되어 있다.",
    "모든 모서리 칸은 울타리이다.",
    "K는 귤의 무게의 절반보다 작다.",
    "귤" * (MAX_SENTENCE_LENGTH + 1),
]


@pytest.mark.parametrize(("text", "expected"), LINE_CASES)
def test_reads_the_values_of_lines(text: str, expected: list[str]) -> None:
    [reading] = read_sentences(text)
    assert [format_line(x) for x in reading.mentions if isinstance(x, LineMention)] == expected
    assert reading.is_understood


@pytest.mark.parametrize(("text", "expected"), FACT_CASES)
def test_expresses_constraints(text: str, expected: list[str]) -> None:
    reading = read_sentences(HEADER, text)[1]
    assert [fact.code for fact in reading.facts] == expected
    assert reading.is_understood


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("첫 줄에 테스트케이스의 수 T가 주어진다.", BlockMention("count", "T")),
        ("입력은 여러 개의 테스트 케이스로 구성된다.", BlockMention("unknown")),
        ("입력의 마지막 줄에는 -1이 두 개 주어진다.", BlockMention("sentinel", "-1 -1")),
        ("N과 M이 모두 0이면 입력이 끝난다.", BlockMention("sentinel", "0 0")),
        ('입력의 끝에는 "STOP"이 주어진다.', BlockMention("sentinel", "STOP")),
        ("입력은 파일의 끝(EOF)에서 끝난다.", BlockMention("eof")),
    ],
)
def test_reads_how_test_cases_end(text: str, expected: BlockMention) -> None:
    assert read_sentences(text)[0].mentions[-1] == expected


@pytest.mark.parametrize("text", REMARKS)
def test_a_remark_is_understood_and_has_no_facts(text: str) -> None:
    reading = read_sentences(HEADER, text)[1]
    assert (reading.is_understood, reading.facts) == (True, ())


@pytest.mark.parametrize("section", ["input", "constraints"])
def test_an_unexpressed_promise_is_not_understood(section: Section) -> None:
    readings = [read_sentences(HEADER, text, last_section=section)[1] for text in PROMISES]
    assert [x.sentence.text for x in readings if x.is_understood] == []


def test_a_definition_among_the_constraints_is_not_understood() -> None:
    text = "K는 피보나치 수이다."
    assert not read_sentences(HEADER, text, last_section="constraints")[1].is_understood


@pytest.mark.parametrize(
    ("section", "text", "is_understood", "expected"),
    [
        ("legend", "과수원에는 N(2 <= N <= 80)그루의 나무가 있다.", True, ["2 <= N <= 80"]),
        ("legend", "단, K는 짝수라고 가정하자.", True, ["K: even"]),
        ("legend", "과수원은 트리 구조이다.", True, ["tree(@)"]),
        ("legend", "N이 10 이하이면 귤을 먹는다.", True, []),
        ("legend", "두 나무가 맞닿는 경우는 없다.", False, []),
        ("output", "답은 10^9보다 작다.", False, []),
        ("note", "항상 귤을 나눌 수 있음이 보장된다.", False, []),
    ],
)
def test_reads_other_sections(
    section: Section, text: str, is_understood: bool, expected: list[str]
) -> None:
    reading = read_sentences(HEADER, text, last_section=section)[1]
    assert (reading.is_understood, [x.code for x in reading.facts]) == (is_understood, expected)


@pytest.mark.parametrize("values", ["도로의 길이와 요금이", "도로의 정보가 세 개의 정수로"])
def test_a_road_has_a_length_as_its_value(values: str) -> None:
    readings = read_sentences(
        "첫째 줄에 도로의 개수 M이 주어진다.",
        f"다음 M개의 줄에 {values} 주어진다.",
        "도로의 길이는 50 이하이다.",
    )
    assert readings[2].facts == (Fact("@ <= 50", ("도로", "length")),)


@pytest.mark.parametrize(
    ("sentences", "sample", "valid_inputs", "invalid_inputs"),
    [
        (
            "첫째 줄에 밭의 크기 R, C가 주어진다. (1 ≤ R, C ≤ 9) 다음 R개의 줄에 길이가 C인 "
            "문자열이 주어진다. '.'은 흙, '#'은 바위, 'W'는 우물이다. 우물은 항상 한 개이다.",
            "2 3\n.#.\n..W\n",
            ["1 1\nW\n", "3 1\n#\nW\n#\n"],
            ["1 2\nWW\n", "1 2\n..\n", "1 2\nWx\n", "1 2\nW\n"],
        ),
        (
            "첫째 줄에 귤의 개수가 주어진다. 귤의 개수는 5 이하의 자연수이다. 둘째 줄에는 각 귤의 "
            "무게가 주어진다. 무게는 10 이상 99 이하이고, 무게가 같은 두 귤은 없다.",
            "3\n20 40 30\n",
            ["1\n99\n", "5\n14 13 12 11 10\n"],
            ["2\n20 20\n", "1\n9\n", "6\n11 12 13 14 15 16\n"],
        ),
        (
            "첫째 줄에 수의 개수 N과 쿼리의 수 Q가 주어진다. (1 ≤ N, Q ≤ 9) 다음 Q개의 줄에 "
            "쿼리가 주어진다.\n\n- 1 i v: i번째 수에 v를 더한다. (1 ≤ i ≤ N, 1 ≤ v ≤ 50)\n"
            "- 2 l r: 구간의 합을 출력한다. (1 ≤ l ≤ r ≤ N)",
            "4 3\n1 2 7\n2 1 3\n1 4 9\n",
            ["1 2\n1 1 50\n2 1 1\n"],
            ["4 1\n3 1 1\n", "4 1\n2 3 2\n", "4 1\n1 5 1\n"],
        ),
    ],
)
def test_the_inferred_spec_accepts_exactly_the_valid_inputs(
    sentences: str, sample: str, valid_inputs: list[str], invalid_inputs: list[str]
) -> None:
    statement = parse_statement(f"## 입력\n\n{sentences}\n\n## 출력\n\n답을 출력한다.")
    spec = parse_spec(infer_spec([sample], statement))
    for text in valid_inputs:
        validate_input(spec, text)
    for text in invalid_inputs:
        with pytest.raises(InputError):
            validate_input(spec, text)


def test_sentences_past_the_total_length_are_not_understood() -> None:
    text = "N은 300보다 작거나 같은 자연수이고, K는 N보다 작다."
    readable_count = MAX_TOTAL_LENGTH // len(text)
    readings = read_sentences(*[text] * (readable_count + 2))
    assert [x.is_understood for x in readings] == [True] * readable_count + [False] * 2


def test_shuffled_fragments_give_one_reading_each() -> None:
    generator = random.Random(21)
    texts = [text for text, _ in (*LINE_CASES, *FACT_CASES)] + REMARKS + PROMISES[:-1]
    words = [*" ".join(texts).split(), *"()'\",.:{}|", ""]
    for _ in range(150):
        sentences = [
            generator.choice(["", " ", " "]).join(
                generator.choices(words, k=generator.randint(1, 9))
            )
            for _ in range(4)
        ]
        section: Section = generator.choice(["legend", "input", "constraints"])
        readings = read_sentences(*sentences, last_section=section)
        assert [reading.sentence.text for reading in readings] == sentences
