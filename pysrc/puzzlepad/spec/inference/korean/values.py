"""Reads a list of noun phrases, such as "정점의 수 N과 두 자연수 A, B", as the values of a line."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from puzzlepad.spec.inference.korean.phrases import Phrase, parse_phrase
from puzzlepad.spec.inference.korean.subjects import (
    KINDS,
)
from puzzlepad.spec.inference.korean.tokens import Token

_RELATION = re.compile("사이|잇는|연결[하되된]|간의")  # "A와 B를 잇는 길" is one value.
_SHARED_HEAD_NOUNS = frozenset({"row", "column"})  # "행과 열의 개수".


def parse_values(tokens: Sequence[Token]) -> list[Phrase]:
    """Returns a phrase for each value of `tokens`, which have no verb or line of their own."""
    phrases: list[Phrase] = []
    for chunk, is_apposition in _split_chunks(tokens):
        phrases += parse_phrase(chunk, is_apposition)
    values: list[Phrase] = []
    for run in _group_runs(phrases):
        _append_run(values, run)
    if any("coordinate" in value.nouns for value in values):  # "x, y좌표".
        for value in (each for each in values if each.name in ("x", "y", "X", "Y")):
            value.nouns += ("coordinate",)
    return values


def _split_chunks(tokens: Sequence[Token]) -> Iterator[tuple[list[Token], bool]]:
    """Yields the tokens of each noun phrase, and whether it is in apposition to the previous."""
    subject_index = max((i for i, x in enumerate(tokens) if x.role == "subject"), default=-1)
    if any(x.role == "modifier" and not x.restriction for x in tokens[subject_index + 1 :]):
        subject_index = -1
    chunk: list[Token] = []
    is_apposition = False
    for index, token in enumerate(tokens):
        if token.text == "및" or token.kind == "means":
            ends_chunk, starts_apposition = True, token.kind == "means"
        else:
            chunk.append(token)
            is_type = token.text in KINDS or token.kind == "name" or token.text in ("숫자", "수")
            starts_apposition = index == subject_index or (token.role == "instrument" and is_type)
            ends_chunk = starts_apposition or _is_list_item(tokens, index)
        if ends_chunk:
            if chunk:
                yield chunk, is_apposition
            chunk, is_apposition = [], starts_apposition
    if chunk:
        yield chunk, is_apposition


def _is_list_item(tokens: Sequence[Token], index: int) -> bool:
    token, following = tokens[index], tokens[index + 1 : index + 4]
    precedes_name = bool(following) and following[0].kind == "name"
    if token.kind in ("name", "formula") and token.role == "none" and precedes_name:
        return True
    has_comma = token.has_comma and token.role in ("none", "subject")
    is_joined = (token.role == "conjunction" or has_comma) and not token.restriction
    return is_joined and not _continues_modifier(following)


def _continues_modifier(tokens: Sequence[Token]) -> bool:
    """Whether `tokens` follow "A와" in "A와 B를 잇는 길", or "A," in "A, B 상자의 크기"."""
    if len(tokens) > 1 and tokens[0].kind == "name" and not tokens[0].has_comma:
        roles = tokens[0].role, tokens[1].role
        if roles in (("object", "modifier"), ("none", "genitive")) and tokens[1].kind != "means":
            return True
    for token in tokens:
        if _RELATION.match(token.source):
            return True
        if token.role in ("conjunction", "subject", "genitive") or token.has_comma:
            break
    return False


def _group_runs(phrases: Sequence[Phrase]) -> list[list[Phrase]]:
    """Groups each named phrase with the bare names after it, which share its description."""
    runs: list[list[Phrase]] = []
    for phrase in phrases:
        if runs and _continues_run(runs[-1][0], phrase):
            runs[-1].append(phrase.merge_phrase(replace(runs[-1][0], count=phrase.count)))
        else:
            runs.append([phrase])
    return runs


def _continues_run(first: Phrase, phrase: Phrase) -> bool:
    if not (first.name and phrase.name) or phrase.is_apposition:
        return False
    # "...를 나타내는 정수 N과 정수 M".
    is_parallel = first.is_apposition and not (first.restrictions or phrase.nouns)
    return phrase.is_bare or is_parallel


def _append_run(values: list[Phrase], run: list[Phrase]) -> None:
    """Appends `run` to `values`, or merges it with the unnamed phrases that describe it."""
    start = len(values)
    while start and not values[start - 1].name:
        start -= 1
    first, descriptions = run[0], values[start:]
    if not first.name and first.is_apposition and values:
        targets = descriptions or values
        is_total = len(targets) > 1 or bool(targets[0].name and (first.count or "").isdecimal())
        shared = replace(first, count=None) if is_total else first
        values[-len(targets) :] = [target.merge_phrase(shared) for target in targets]
    elif not first.name or not descriptions:
        if descriptions and set(descriptions[-1].nouns[-1:]) & _SHARED_HEAD_NOUNS:
            descriptions[-1].nouns += first.nouns[1:]
        values += run
    elif first.is_apposition and len(descriptions) == len(run):
        values[start:] = map(_name_phrase, run, descriptions)
    elif not first.is_apposition and len(descriptions) + 1 == len(run):
        heads = (replace(each, nouns=each.nouns + first.nouns[1:]) for each in descriptions)
        values[start:] = [
            replace(x, nouns=head.nouns) for x, head in zip(run, (*heads, first), strict=True)
        ]
    else:
        values[start:] = [_name_phrase(phrase, descriptions[-1]) for phrase in run]


def _name_phrase(phrase: Phrase, description: Phrase) -> Phrase:
    is_number_of_names = (description.count or "").isdecimal()
    return phrase.merge_phrase(
        replace(description, count=None) if is_number_of_names else description
    )
