"""Reads the clauses that restrict a value, such as "단어의 길이는 100보다 작거나 같다"."""

import re
from collections.abc import Sequence

from puzzlepad.spec.inference.formulas import is_expression
from puzzlepad.spec.inference.korean.context import Context, Findings
from puzzlepad.spec.inference.korean.restrictions import Restriction
from puzzlepad.spec.inference.korean.subjects import (
    COUNT,
    GENERIC_NOUNS,
    KINDS,
    MEASURES,
    Subject,
    list_restrictions,
    make_facts,
)
from puzzlepad.spec.inference.korean.tokens import Clause, Token
from puzzlepad.spec.inference.korean.topics import parse_subjects, split_topic

# Words that complete a predicate without adding to it: "100 이하의 값을 가진다".
_INERT_WORD = re.compile(
    r"가[지진]|갖|있|되어|된다|보장|만족|제한|가정|한다|하자|것|[안내]에|형태|크기|표현|표시|정렬"
    r"|이다|사실"
    r"|해당|속[하한]|존재|매겨|부여|번호|붙|같다|수 ?있|등장|1개의$"
)
_ALTERNATIVE = re.compile("또는|혹은|경우|때|아니|않|없|제외")


def read_predicate(clause: Clause, context: Context, findings: Findings) -> bool:
    """Adds the facts of `clause`. Returns whether it has some and they express all of it."""
    subject_tokens, predicate = split_topic(clause)
    if subject_tokens:
        context.subjects = parse_subjects(subject_tokens, clause.text, context)
    if len(predicate) == 1 and predicate[0].kind == "name" and not _are_amounts(context.subjects):
        context.subjects = [Subject((predicate[0].text,))]  # "첫 번째 수는 N이고, ...".
        return False
    if context.subjects is None:
        return False
    context.subjects = subjects = context.subjects or [Subject()]
    if any(token.text == "번호" for token in predicate):  # "도시는 1부터 N까지 번호가 있다".
        subjects = [each._replace(nouns=(*each.nouns, "number")) for each in subjects]
    has_measure = any(token.kind == "noun" and token.text in MEASURES for token in predicate)
    measured = [each._replace(measure="length") for each in subjects] if has_measure else subjects
    unknown_tokens = [x for x in predicate if not _is_known(x, predicate, measured)]
    if any(x.role == "condition" or _ALTERNATIVE.match(x.source) for x in unknown_tokens):
        return False
    for previous, token in zip([None, *predicate], predicate, strict=False):
        if token.kind == "noun" and token.text in MEASURES:
            context.subjects = subjects = [
                x._replace(measure=MEASURES[token.text]) for x in subjects
            ]
        elif token not in unknown_tokens and (
            not unknown_tokens or _is_independent(token, previous)
        ):
            for restriction in _list_token_restrictions(token, predicate, subjects):
                _apply_restriction(restriction, token, subjects, findings)
    # "제곱근은 항상 정수이다" gives a kind to something that may not be a value of the input.
    are_values = all(x.names or not x.nouns or context.has_noun(x.nouns[-1]) for x in subjects)
    is_restrictive = any(
        (token.text in KINDS and (are_values or "항상" not in clause.text))
        or _list_token_restrictions(token, predicate, subjects)
        for token in predicate
    )
    return is_restrictive and not unknown_tokens and not any(x.is_aggregate for x in subjects)


def _apply_restriction(
    restriction: Restriction, token: Token, subjects: Sequence[Subject], findings: Findings
) -> None:
    for subject in subjects:
        # In "절댓값이 5 이하인 자연수", the noun is about the value and not about its measure.
        is_type = token.kind == "noun" and subject.measure in ("absolute", "sum")
        target = subject._replace(measure=None) if is_type else subject
        findings.add_facts(make_facts(target, restriction))


def _is_independent(token: Token, previous: Token | None) -> bool:
    """Whether `token` restricts the subject, whatever the predicate's unknown words mean."""
    has_owner = previous and not previous.restriction and previous.role in ("genitive", "subject")
    is_measured = previous and previous.text in MEASURES
    restriction = token.restriction
    is_simple = restriction and (restriction.is_bound or restriction.codes[0].startswith("@: ["))
    return bool(is_simple and (is_measured or not has_owner)) or token.text == "자연수"


def _is_known(token: Token, predicate: Sequence[Token], subjects: Sequence[Subject]) -> bool:
    if token.restriction and token.restriction.unit in ("개", "번", "명"):
        # "블록은 1개 이상 주어진다" is about occurrences, and not about a block's value.
        is_number = _are_amounts(subjects) or all(
            x.names or {COUNT, "number"} & set(x.nouns) for x in subjects
        )
        return is_number or predicate[-1].kind not in ("given", "verb")
    if token.role == "condition":
        return False
    is_plain_noun = token.kind == "noun" and token.text in (*GENERIC_NOUNS, *KINDS, *MEASURES)
    is_inert = is_plain_noun or token.kind == "given" or _INERT_WORD.match(token.source)
    return bool(is_inert or _list_token_restrictions(token, predicate, subjects))


def _are_amounts(subjects: Sequence[Subject] | None) -> bool:
    return bool(subjects) and all(each.measure or each.counted_literal for each in subjects or ())


def _list_token_restrictions(
    token: Token, predicate: Sequence[Token], subjects: Sequence[Subject]
) -> list[Restriction]:
    """A bare number is a restriction too: "길이는 10이다", "'S'는 1번만 주어진다"."""
    value = "1" if token.text == "하나" else token.text
    is_number = token.kind == "literal" and value[0].isalnum() and is_expression(value)
    is_final = token.role in ("end", "modifier", "genitive") or token is predicate[-1]
    if _are_amounts(subjects):
        is_frequency = token.kind in ("count", "ordinal") or token.text == "하나"
        is_equality = is_frequency or (is_final and (is_number or token.kind == "name"))
    else:
        is_equality = is_number and len(predicate) == 1 and all(each.names for each in subjects)
    return [Restriction((f"@ = {value}",))] if is_equality else list_restrictions([token])
