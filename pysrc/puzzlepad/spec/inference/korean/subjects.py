"""What a noun phrase refers to, and the facts that apply a restriction to it."""

import re
from collections.abc import Iterable, Sequence
from itertools import combinations
from typing import Literal, NamedTuple

from puzzlepad.spec.inference.korean.restrictions import DISTINCT, Restriction
from puzzlepad.spec.inference.korean.tokens import Token
from puzzlepad.spec.inference.readings import SUBJECT, Fact
from puzzlepad.spec.model import Kind

Measure = Literal["length", "digits", "absolute", "sum", "total length", "count"]

COUNT = "count"
NUMBER = "수"  # The noun of a value that has neither a name nor any other noun.
MEASURES: dict[str, Measure] = {
    "길이": "length",
    "글자수": "length",
    "자릿수": "digits",
    "자리수": "digits",
    "절댓값": "absolute",
    "합": "sum",
    "총합": "sum",
}
KINDS: dict[str, Kind] = {
    "정수": "integer",
    "자연수": "integer",
    "정수값": "integer",
    "실수": "real",
    "문자열": "string",
    "문자": "string",
    "글자": "string",
    "단어": "string",
    "이름": "string",
    "문장": "string",
}
TYPE_CODES = {"자연수": "1 <= @", "실수": "@: real", "순열": "@: permutation"}
STRING_NOUNS = frozenset({"string", "단어", "이름", "문장", "줄", "제목", "닉네임", "식", "텍스트"})
# These do not tell one value from another.
GENERIC_NOUNS = frozenset(
    {
        "수",
        "숫자",
        "값",
        "정수",
        "자연수",
        "정수값",
        "실수",
        "범위",
        "입력",
        "것",
        "변수",
        "하나",
        "중",
    }
)
_COUNT_NOUNS = frozenset({"개수", "횟수", "회수", "가짓수", "인원"})
_TRANSLATIONS = {
    "정점": ("vertex",),
    "노드": ("vertex",),
    "간선": ("edge",),
    "에지": ("edge",),
    "엣지": ("edge",),
    "케이스": ("test", "case"),
    "테스트": ("test", "case"),
    "행": ("row",),
    "세로": ("row",),
    "열": ("column",),
    "가로": ("column",),
    "쿼리": ("query",),
    "질의": ("query",),
    "부모": ("parent",),
    "문자열": ("string",),
    "길이": ("length",),
    "좌표": ("coordinate",),
    "번호": ("number",),
}
_COMPOUND = re.compile(
    r"(.{2,}?|)(번호|길이|좌표|크기|개수|횟수|시간|비용)값?|(.{2,})(값)|(학생|사람|인구)(수)"
)
# A number with more digits exceeds the limit of a spec's integers, and is a string.
_SHORT_DIGIT_COUNT = re.compile("@ ([<>]?=?) ([0-3]?[0-9]{1,3})")


class Subject(NamedTuple):
    """The values with `names`, or else the one that `nouns` describe."""

    names: tuple[str, ...] = ()
    nouns: tuple[str, ...] = ()
    measure: Measure | None = None
    is_universal: bool = False
    is_tuple: bool = False  # Whether `names` are one pair, as in "(u, v)".
    is_aggregate: bool = False  # Whether it counts something that no line mentions.
    counted_literal: str | None = None  # If set, the subject is how often the value has this.


def list_nouns(tokens: Sequence[Token]) -> tuple[str, ...]:
    """Returns the distinguishing nouns of `tokens`, with COUNT for "the number of"."""
    nouns: list[str] = []
    follows_noun = False
    for token in tokens:
        for stem in _split_compound(token.text) if token.kind in ("noun", "word") else ():
            if stem in _COUNT_NOUNS or (stem in ("수", "숫자") and follows_noun):
                nouns.append(COUNT)
            elif stem not in GENERIC_NOUNS:
                nouns += _TRANSLATIONS.get(stem, (stem,))
            follows_noun = stem not in GENERIC_NOUNS
        if token.kind not in ("noun", "name", "word") or token.role not in ("none", "genitive"):
            follows_noun = False
    return remove_duplicates(nouns)


def remove_duplicates(nouns: Sequence[str]) -> tuple[str, ...]:
    """Keeps the last occurrence of each noun, so that the head stays at the end."""
    return tuple(dict.fromkeys(reversed(nouns)))[::-1]


def make_facts(subject: Subject, restriction: Restriction) -> list[Fact] | None:
    """Returns the facts of `restriction` for `subject`, or None if a spec cannot express them."""
    if restriction.codes == (DISTINCT,) and subject.is_tuple:
        return [Fact(f"({', '.join(subject.names)}): distinct")]
    if restriction.codes == (DISTINCT,) and len(subject.names) > 1:
        return [Fact(f"{first} != {second}") for first, second in combinations(subject.names, 2)]
    measure = _get_measure(subject, restriction)
    codes = restriction.codes
    if codes == ("@: sorted",) and subject.nouns[-1:] == ("number",):
        codes = ("@: increasing",)  # Identifiers in order are a set.
    if (
        measure == "digits"
        and not all(map(_SHORT_DIGIT_COUNT.fullmatch, codes))
        and restriction.is_bound
    ):
        measure, codes = "length", ("@: digits", '@_1 != "0"', *codes)
    facts = []
    for name in subject.names or (SUBJECT,):
        for code in codes:
            if not (line := _format_code(code, name, measure, subject.counted_literal)):
                return None
            facts.append(
                Fact(line) if subject.names else Fact(line, subject.nouns, subject.is_universal)
            )
    return facts


def list_restrictions(tokens: Iterable[Token]) -> list[Restriction]:
    """Returns the restrictions in `tokens`, including those that a noun such as 자연수 implies."""
    return [
        token.restriction or Restriction((TYPE_CODES[token.text],))
        for token in tokens
        if token.restriction or (token.kind == "noun" and token.text in TYPE_CODES)
    ]


def _split_compound(stem: str) -> list[str]:
    match = _COMPOUND.fullmatch(stem)
    return [part for part in match.groups() if part] if match else [stem]


def _get_measure(subject: Subject, restriction: Restriction) -> Measure | None:
    if restriction.unit == "줄":
        return "count"
    if restriction.unit == "자리" and "string" not in subject.nouns:
        return "digits"
    if not subject.measure and subject.nouns[-1:] and subject.nouns[-1] in STRING_NOUNS:
        return None if restriction.codes[0].startswith("@ in") else "length"
    is_length = restriction.unit in ("글자", "자", "자리", "바이트")
    return "length" if is_length and subject.measure != "total length" else subject.measure


def _format_code(code: str, name: str, measure: Measure | None, literal: str | None) -> str | None:
    if code.startswith("@:") or "|@|" in code or '"' in code:
        return code.replace(SUBJECT, name, 1)
    if measure == "digits":
        return _format_digit_count(code, name)
    operand = {
        None: f"count({name}, {literal})" if literal else name,
        "length": f"|{name}|",
        "absolute": f"|{name}|",
        "sum": f"sum({name})",
        "count": f"count({name})",
        "total length": f"sum(|{name}|)",
    }[measure]
    if measure == "absolute" and (match := re.fullmatch("@ (<=?) (.+)", code)):
        negative = f"-({match[2]})" if re.search("[-+]", match[2]) else f"-{match[2]}"
        return f"{negative} {match[1]} {name} {match[1]} {match[2]}"
    if match := re.fullmatch("@ >(=?) (.+)", code):
        return f"{match[2]} <{match[1]} {operand}"
    return code.replace(SUBJECT, operand, 1)


def _format_digit_count(code: str, name: str) -> str | None:
    if not (match := _SHORT_DIGIT_COUNT.fullmatch(code)):
        return code.replace(SUBJECT, name, 1)
    count = int(match[2]) + {"<": -1, ">": 1}.get(match[1], 0)
    low = "" if "<" in match[1] else f"{f'10^{count - 1}' if count > 1 else 0} <= "
    return f"{low}{name}{'' if '>' in match[1] else f' < 10^{count}'}"
