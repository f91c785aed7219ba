"""Finds the topic of a clause, and the values that it refers to."""

import re
from collections.abc import Sequence

from puzzlepad.spec.inference.korean.context import Context
from puzzlepad.spec.inference.korean.subjects import (
    COUNT,
    GENERIC_NOUNS,
    MEASURES,
    STRING_NOUNS,
    Measure,
    Subject,
    list_nouns,
)
from puzzlepad.spec.inference.korean.tokens import Clause, Token

_PRONOUNS = ("이는", "이것은", "이들은")
_LIST_NOUNS = ("수열", "배열", "목록", "리스트")
_ELEMENT_NOUNS = ("원소", "성분", "문자", "글자")
# With one of these, a topic is only some of the values that its nouns describe.
_QUANTIFIERS = ("경우", "때", "적어도", "중", "제외한", "나머지", "마지막", "처음", "가장")
_FREQUENCY = re.compile("[0-9A-Z] ?[개명]|[0-9]번(?:만|씩| )|하나")


def split_topic(clause: Clause) -> tuple[list[Token], list[Token]]:
    """Returns the tokens of the topic, which may be absent, and those of the predicate."""
    tokens = clause.content
    indices = [i for i, x in enumerate(tokens) if x.role == "topic" and not x.restriction]
    # A verb can look like a topic, so the last one before a restriction is the likeliest.
    limit = next((i for i, x in enumerate(tokens) if x.restriction), 0)
    indices = [i for i in indices if i < limit and tokens[i].text not in MEASURES][-1:] or indices
    indices += [i for i, x in enumerate(tokens) if x.role == "subject" and not x.restriction]
    end = indices[0] + 1 if indices else 0
    return tokens[:end], tokens[end:]


def parse_subjects(tokens: Sequence[Token], text: str, context: Context) -> list[Subject] | None:
    """Returns what `tokens`, the topic of the clause `text`, refer to, if Subjects can say so."""
    if any(map(_narrows_topic, tokens)):
        return None
    if tokens[-1].source in _PRONOUNS:
        return context.subjects
    tokens, measure = _split_measure(list(tokens), context)
    if measure and not tokens:
        return [each._replace(measure=measure) for each in context.subjects or [Subject()]]
    chunks = _split_conjuncts(tokens)
    if not measure and (counted := list_counted_symbols(tokens, text, context)):
        return counted
    if any(token.kind == "literal" and token.role == "conjunction" for token in tokens):
        return None  # "(1, 1)과 (N, M)" are cells of a grid.
    names = [name for chunk in chunks if (name := _find_head_name(chunk))]
    if len(names) > 1 and re.search(r"쌍|\w\)", text):
        return [Subject(tuple(names), is_tuple=True)]
    subjects = [Subject(tuple(names))] if names else []
    subjects += (_describe_value(x, text, context) for x in chunks if not _find_head_name(x))
    return [each._replace(measure=measure) for each in subjects]


def list_counted_symbols(tokens: Sequence[Token], text: str, context: Context) -> list[Subject]:
    """Reads "'S'의 개수", and "출구는 1개" if a legend has explained that noun."""
    if COUNT not in list_nouns(tokens) and not _FREQUENCY.search(text):
        return []
    symbols = [_find_symbol(chunk, context) for chunk in _split_conjuncts(tokens)]
    if not all(symbol and symbol not in '"\\' for symbol in symbols):
        return []
    return [Subject(counted_literal=x if x.isdecimal() else f'"{x}"') for x in symbols]


def _find_symbol(tokens: Sequence[Token], context: Context) -> str:
    nouns = set(list_nouns(tokens)) - {COUNT}
    if not nouns:
        texts = [x.text.strip("'\"") for x in tokens if x.kind in ("literal", "name")]
        is_known = texts and (texts[0] in context.symbols or tokens[0].kind == "literal")
        return texts[0] if is_known and len(texts) == 1 else ""
    symbols = [symbol for symbol, meaning in context.symbols.items() if nouns <= set(meaning)]
    return symbols[0] if len(symbols) == 1 else ""


def _narrows_topic(token: Token) -> bool:
    is_position = token.kind == "ordinal" and not re.fullmatch("[a-z]", token.text)
    is_selection = bool(token.restriction and token.restriction.is_bound)
    return token.role == "condition" or is_position or is_selection or token.text in _QUANTIFIERS


def _split_conjuncts(tokens: Sequence[Token]) -> list[list[Token]]:
    chunks: list[list[Token]] = [[]]
    for token in tokens:
        if token.text not in ("및", "또는"):
            chunks[-1].append(token)
        if token.role == "conjunction" or token.has_comma or token.text in ("및", "또는"):
            chunks.append([])
    return [chunk for chunk in chunks if chunk]


def _describe_value(tokens: Sequence[Token], text: str, context: Context) -> Subject:
    nouns = list_nouns(tokens)
    has_only_names = all(value.name for value in context.line_values)
    is_given = has_only_names and re.search("입력|주어[지진]", text)
    if not nouns and ("모든" in text or is_given):
        return Subject(is_universal=True)
    if not nouns and has_only_names and context.line_values:
        return Subject(tuple(value.name for value in context.line_values if value.name))
    if len(nouns) == 1 and nouns[0] in _ELEMENT_NOUNS:
        return Subject()
    is_aggregate = COUNT in nouns and not context.has_noun(nouns[nouns.index(COUNT) - 1])
    return Subject(nouns=context.select_nouns(nouns), is_aggregate=is_aggregate)


def _find_head_name(tokens: Sequence[Token]) -> str | None:
    """Returns "A" for "정수 A", "A의 값", "A의 각 원소" and "A좌표"."""
    for token in reversed(tokens):
        if token.kind == "name":
            return token.text
        if token.text not in (*GENERIC_NOUNS, *_ELEMENT_NOUNS, "좌표", "쌍", "순서쌍"):
            break
    return None


def _split_measure(tokens: list[Token], context: Context) -> tuple[list[Token], Measure | None]:
    """Separates "의 길이", "의 절댓값" or "의 합" from the end of a topic."""
    while len(tokens) > 1 and tokens[-1].text in ("범위", "값"):
        tokens = tokens[:-1]
    owner, head = tokens[-2].text if len(tokens) > 1 else "", tokens[-1].text
    if owner in ("글자", "문자") and head in ("수", "개수"):
        return tokens[:-2], "length"
    measure = MEASURES.get(head)
    if measure == "sum" and owner == "길이":
        return tokens[:-2], "total length"
    if measure == "length" and owner in ("수", "숫자", "정수", "자연수"):
        return tokens[:-1], "digits"
    if measure == "length" and owner in _LIST_NOUNS and not context.has_noun("length"):
        return tokens[:-1], "count"
    if not measure or (measure == "length" and not _is_string_length(tokens[:-1], context)):
        return tokens, None
    return tokens[:-1], measure


def _is_string_length(owner: Sequence[Token], context: Context) -> bool:
    """Whether "길이" after `owner` is that of a text, and not a value such as a road's length."""
    if owner and (owner[-1].kind == "name" or STRING_NOUNS.intersection(list_nouns(owner))):
        return True
    if owner and {value.kind for value in context.line_values} == {"integer"}:
        return False
    is_value = any("length" in value.nouns and value.kind != "string" for value in context.values)
    has_string = any(value.kind == "string" for value in context.line_values)
    return has_string or (not is_value and (not owner or len(context.line_values) == 1))
