"""Reads the clauses that deny that a value is repeated."""

import re

from puzzlepad.spec.inference.korean.context import Context
from puzzlepad.spec.inference.korean.graphs import REPEATED
from puzzlepad.spec.inference.korean.phrases import NO_LOOPS
from puzzlepad.spec.inference.korean.restrictions import DISTINCT, Restriction
from puzzlepad.spec.inference.korean.subjects import Subject, list_nouns, make_facts
from puzzlepad.spec.inference.korean.tokens import Clause
from puzzlepad.spec.inference.readings import Fact

_SAMENESS = re.compile(r"(?<![와과] )같[은을]|동일|중복|겹[치쳐]|일치")
_DENIAL = re.compile(r"(?:없|않|1번만 )[^ ]*+(?: 것이)?(?: 보장[^ ]*| 가정[^ ]*| [^ ]+다)?$")
_IDIOM_NOUNS = frozenset(
    {"경우", "일", "중복", "이상", "줄", "쌍", "곳", "어느", "어떤", "임의", "번", "위", "칸"}
)
_MAX_SUBJECT_LENGTH = 9  # In tokens. A longer clause says more than that values differ.


def list_distinctness_facts(clause: Clause, context: Context) -> list[Fact]:
    """Reads "같은 수가 두 번 주어지는 경우는 없다" and "A와 B가 같은 경우는 없다"."""
    text = clause.text
    if not (_SAMENESS.search(text) and _DENIAL.search(text)):
        return []
    tokens = [
        x for x in clause.content if x.kind in ("noun", "name") and x.text not in _IDIOM_NOUNS
    ]
    if len(tokens) > _MAX_SUBJECT_LENGTH or clause.has_kind("literal", "formula") or "번째" in text:
        return []
    names = [x.text for x in tokens if x.kind == "name" and context.has_name(x.text)]
    nouns = context.select_nouns(list_nouns(tokens))
    endpoints = [value for value in context.line_values if "number" in value.nouns]
    has_pair = len(endpoints) == 2 or [value.count for value in endpoints] == ["2"]
    if not names and has_pair and text.startswith("2개의") and nouns[-1:] == ("number",):
        return [NO_LOOPS]
    is_tuple = len(names) > 1 and bool(re.search(rf"쌍|{REPEATED}|^같은|이상", text))
    subject = Subject(tuple(names), nouns, is_tuple=is_tuple)
    return make_facts(subject, Restriction((DISTINCT,))) or []
