"""Builds the mention of a line: how many rows it has, and how many values of each phrase."""

import re
from collections.abc import Sequence
from dataclasses import replace

from puzzlepad.spec.inference.korean.context import Context
from puzzlepad.spec.inference.korean.phrases import Phrase
from puzzlepad.spec.inference.korean.positions import (
    SEVERAL,
    locate_lines,
)
from puzzlepad.spec.inference.korean.tokens import Clause
from puzzlepad.spec.inference.readings import LineMention, ValueMention

# A phrase with one of these heads stands for a record of several values.
RECORD_NOUNS = ("정보", "query", "명령", "연산", "내용", "데이터", "줄")
_NOT_VALUES = (("case",), ("부분",))
_ONE_PER_LINE = re.compile(r"줄(?:에|마다) (?:[^ ]+ )?(?:하나|1개|1쌍)씩|1줄씩")
_PLURAL = re.compile("각 (?!케이스)|들[이을의]|[서례]대로|차례로|공백|빈 칸")


def make_line_mention(
    segment: Clause, phrases: list[Phrase], context: Context, is_new_case: bool
) -> LineMention:
    """`segment` is the part of a clause that is about one line, and `phrases` are its values."""
    text = segment.text
    line_number, row_count, is_per_line = locate_lines(
        [x for x in segment.tokens if x.kind == "line"]
    )
    is_elaboration = False
    if is_per_line and not (row_count or line_number or is_new_case):
        is_elaboration = context.has_open_rows
        if not is_elaboration and re.search("씩|줄마다|각(?:각의)? [줄행]|번째 줄", text):
            row_count = context.announced_row_count or SEVERAL
    row_count, phrases = _distribute_counts(row_count, phrases, text, is_per_line)
    is_list = not row_count and line_number != 1 and bool(_PLURAL.search(text))
    values = _make_values(phrases, text, is_list=is_list, is_repeated=bool(row_count))
    return LineMention(values, row_count, line_number, is_elaboration)


def _distribute_counts(
    row_count: str | None, phrases: list[Phrase], text: str, is_per_line: bool
) -> tuple[str | None, list[Phrase]]:
    """Decides whether "N개의 수" is the number of values in a line, or of lines."""
    owner_count = next((phrase.count for phrase in phrases if phrase.is_count_of_owner), None)
    if owner_count and row_count in (SEVERAL, owner_count):
        return owner_count, [replace(x, count=None) if x.is_count_of_owner else x for x in phrases]
    count = phrases[0].count if len(phrases) == 1 else None
    if not count:
        return row_count, phrases
    if _ONE_PER_LINE.search(text):
        counts_rows = row_count in (None, SEVERAL, count) or not count.isdecimal()
    elif is_per_line or re.search("개씩|없이|문자[가로]", text):
        counts_rows = False
    elif row_count == SEVERAL:
        counts_rows = not count.isdecimal()
    else:
        counts_rows = (row_count or "").lower() == count.lower() and bool(
            re.search("걸쳐|까지|줄과", text)
        )
    return (count, [replace(phrases[0], count=None)]) if counts_rows else (row_count, phrases)


def _make_values(
    phrases: Sequence[Phrase], text: str, *, is_list: bool, is_repeated: bool
) -> tuple[ValueMention, ...]:
    values = [x.make_mention() for x in phrases if x.name or x.nouns[-1:] not in _NOT_VALUES]
    if len(values) == 1:
        values = [_complete_only_value(values[0], text, is_list=is_list, is_repeated=is_repeated)]
    for index, value in enumerate(values):
        if any(_is_counted_by(following, value) for following in values[index + 1 : index + 2]):
            values[index + 1] = values[index + 1]._replace(count=SEVERAL)
        elif value.count or (is_repeated and not value.name):
            values[index] = value._replace(counted_nouns=())
    return tuple(values)


def _is_counted_by(value: ValueMention, counter: ValueMention) -> bool:
    """Whether `value` is the second of "일의 개수와 일의 번호"."""
    is_open = not (value.name or value.count) and "number" in value.nouns
    return is_open and not set(counter.counted_nouns).isdisjoint(value.nouns)


def _complete_only_value(
    value: ValueMention, text: str, *, is_list: bool, is_repeated: bool
) -> ValueMention:
    """Adds the count or the kind that `text` implies for a line's only phrase."""
    if value.count:
        is_word = re.search("(?:공백|띄어쓰기) ?없이|붙어서", text)
        return value._replace(kind="string") if is_word else value
    if value.name:
        subscript = r"(?:_\{?i,? ?j|\[\w\]\[)" if is_repeated else r"(?:_i|\[i\])"
        is_array = re.search(re.escape(value.name) + subscript, text) and not value.counted_nouns
        return value._replace(count=SEVERAL) if is_array else value
    head = value.nouns[-1] if value.nouns else None
    if head == "쌍":
        return value._replace(count="2")
    is_record = head in RECORD_NOUNS and value.kind != "string"
    return value._replace(count=SEVERAL) if is_record or is_list else value
