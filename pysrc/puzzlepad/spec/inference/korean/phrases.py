"""Reads one noun phrase, such as "100 이하의 자연수 N", as a value of a line."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from puzzlepad.spec.inference.formulas import find_formulas, is_name, strip_indices
from puzzlepad.spec.inference.korean.restrictions import DISTINCT, Restriction
from puzzlepad.spec.inference.korean.subjects import (
    COUNT,
    KINDS,
    NUMBER,
    Measure,
    Subject,
    list_nouns,
    list_restrictions,
    make_facts,
    remove_duplicates,
)
from puzzlepad.spec.inference.korean.tokens import Token
from puzzlepad.spec.inference.readings import Fact, ValueMention
from puzzlepad.spec.model import Kind

NO_LOOPS = Fact("graph(@): no loops")

_MEASURES: dict[str, Measure] = {"길이": "length", "절댓값": "absolute"}


@dataclass
class Phrase:
    name: str | None = None
    nouns: tuple[str, ...] = ()
    kind: Kind | None = None
    count: str | None = None
    restrictions: list[tuple[Measure | None, Restriction]] = field(default_factory=list)
    is_count_of_owner: bool = False  # As in "N개의 점의 좌표".
    is_apposition: bool = False  # Whether it renames the previous phrases: "...를 나타내는 정수 N".
    is_bare: bool = False  # Whether it is only a name, as M in "자연수 N과 M".

    def merge_phrase(self, other: "Phrase") -> "Phrase":
        return Phrase(
            self.name or other.name,
            other.nouns + self.nouns,
            self.kind or other.kind,
            self.count or other.count,
            other.restrictions + self.restrictions,
            self.is_count_of_owner if self.count else other.is_count_of_owner,
        )

    def make_mention(self) -> ValueMention:
        nouns = remove_duplicates(self.nouns) or (() if self.name else (NUMBER,))
        counted_nouns = nouns[: nouns.index(COUNT) or 1] if COUNT in nouns[-2:] else ()
        is_case_count = counted_nouns[-1:] in (("case",), ("데이터",))
        counted_nouns = ("test", "case") if is_case_count else counted_nouns[-1:]
        return ValueMention(self.name, nouns, self.kind, self.count, counted_nouns)


def parse_phrase(tokens: list[Token], is_apposition: bool) -> list[Phrase]:
    """Returns one phrase, or one for each name of a formula, or none for an adverbial."""
    tokens = _move_name_last(tokens)
    head = next((x for x in reversed(tokens) if x.kind != "count"), tokens[-1])
    is_manner = head.role == "instrument" and head.text in ("순", "단위", "순서")
    if head.role == "adverb" or is_manner or all(x.kind == "literal" for x in tokens):
        return []
    restrictions = list(_list_attached_restrictions(tokens))
    phrase = Phrase(
        nouns=list_nouns(tokens),
        kind=_find_kind(tokens, [restriction for _, restriction in restrictions]),
        restrictions=restrictions,
        is_apposition=is_apposition,
        is_bare=len(tokens) == 1 and head.kind == "name",
    )
    phrase.count, phrase.is_count_of_owner = _find_count(tokens, head)
    if head.kind == "formula":
        names = (strip_indices(x) for each in find_formulas(head.text) for x in each.operands)
        return [replace(phrase, name=name, is_bare=index > 0) for index, name in enumerate(names)]
    is_named = head.kind == "name" or (head.kind == "word" and len(tokens) > 1)
    return [replace(phrase, name=head.text) if is_named else phrase]


def _move_name_last(tokens: list[Token]) -> list[Token]:
    """Rewrites "x좌표" as "좌표 x", and "사람 수 N명" as "사람 수 N"."""
    if len(tokens) < 2:
        return tokens
    *others, previous, last = tokens
    if previous.kind == "name" and re.match("좌표|값|쌍", last.text):
        return [*others, last, previous]
    if last.kind == "count" and is_name(last.text) and COUNT in list_nouns(tokens)[-1:]:
        return [*others, previous, replace(last, kind="name")]
    return tokens


def _find_kind(tokens: Sequence[Token], restrictions: Sequence[Restriction]) -> Kind | None:
    for token in reversed(tokens[-3:]):
        if token.role == "genitive" and token.kind in ("noun", "name"):
            break
        if token.text in KINDS:
            return KINDS[token.text]
    return "string" if any(x.codes[0].startswith("@: [") for x in restrictions) else None


def _find_count(tokens: Sequence[Token], head: Token) -> tuple[str | None, bool]:
    """Returns how many values there are, and whether that is said of their owner."""
    indices = [i for i, token in enumerate(tokens) if token.kind == "count" and token.text != "1"]
    if head.run_length or not indices:
        return head.run_length, False
    count, following = tokens[indices[-1]].text, tokens[indices[-1] + 1 : -1]
    if head.kind in ("name", "formula"):
        is_array = "_i" in head.source and head.role in ("subject", "object")
        # "두 정수 A, B", "N가지 동전으로 만들 금액 M".
        if not is_array and (
            count.isdecimal() or any(x.role in ("instrument", "adverb") for x in following)
        ):
            return None, False
    return count, any(x.kind == "noun" and x.role == "genitive" for x in following)


def _list_attached_restrictions(
    tokens: list[Token],
) -> Iterator[tuple[Measure | None, Restriction]]:
    """Yields the restrictions of the head of `tokens`, and not those of its other nouns."""
    measure: Measure | None = None
    for index, token in enumerate(tokens):
        previous, following = tokens[index - 1] if index else None, tokens[index + 1 :]
        if token.kind == "noun" and token.text in _MEASURES and following:
            measure = _MEASURES[token.text]
        elif previous and previous.text == "길이" and token.kind in ("name", "literal"):
            is_string = any(KINDS.get(x.text) == "string" for x in following)
            if token.role in ("modifier", "genitive") and is_string:
                yield measure, Restriction((f"@ = {token.text}",))
        elif _is_attached(token, following):
            is_of_other_noun = previous and previous.role == "subject" and not measure
            if not (token.restriction and is_of_other_noun):
                yield from (
                    (measure if token.restriction else None, x) for x in list_restrictions([token])
                )


def _is_attached(token: Token, following: Sequence[Token]) -> bool:
    """Whether `token` describes the last of `following`."""
    restriction = token.restriction
    if restriction and restriction.codes == (DISTINCT,):
        return True
    is_nominal = not restriction or restriction.codes[0].startswith("@:")
    if is_nominal and following and token.role in ("genitive", "subject"):
        return False  # "자연수의 개수".
    if len(following) == 2 and following[-1].text in ("개수", "수"):
        return True  # "100 이하의 케이스의 개수".
    return not any(map(_starts_other_phrase, following[:-1]))


def _starts_other_phrase(token: Token) -> bool:
    if token.kind in ("verb", "given"):
        return not token.source.startswith(("이루어", "구성"))
    is_nominal = token.kind in ("noun", "name") and token.text not in _MEASURES
    return is_nominal and token.role in ("genitive", "adverb")


def list_phrase_facts(phrases: Sequence[Phrase]) -> Iterator[list[Fact] | None]:
    distinct_names = []
    for phrase in phrases:
        nouns = remove_duplicates(phrase.nouns)
        for measure, restriction in phrase.restrictions:
            if restriction.codes == (DISTINCT,) and phrase.name and not phrase.count:
                distinct_names.append(phrase.name)
            elif restriction.codes == (DISTINCT,) and phrase.count == "2" and "number" in nouns:
                yield [NO_LOOPS]  # "서로 다른 두 도시의 번호".
            else:
                names = (phrase.name,) if phrase.name else ()
                is_word = phrase.kind == "string" and restriction.unit == "자리"
                unit = "글자" if is_word else restriction.unit
                yield make_facts(Subject(names, nouns, measure), restriction._replace(unit=unit))
    if distinct_names:
        yield make_facts(Subject(tuple(distinct_names)), Restriction((DISTINCT,)))
