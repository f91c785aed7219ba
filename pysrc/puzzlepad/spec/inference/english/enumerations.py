"""Reads the choices that a sentence lists by their meanings: "'x' if it is free, else 'o'"."""

import re
from collections.abc import Collection, Sequence
from itertools import groupby

from puzzlepad.spec.inference.english.subjects import Discourse
from puzzlepad.spec.inference.english.tokens import (
    TokenizedText,
    compile_phrase,
    list_literals,
    search_phrase,
)
from puzzlepad.spec.inference.readings import SUBJECT, Fact
from puzzlepad.spec.patterns import format_alphabet
from puzzlepad.spec.statement.model import Sentence

_CASE_VALUE = r"(?:is|equals|to|be|and|or) #(-?[0-9]{1,9}) (?=(?:if|when|in case|otherwise|\() )"
_LETTER_LIST = r"\( (?:\$[A-Z] , ){1,26}\$[A-Z] (?:, )?or \$[A-Z] \) "
_WORD_CHOICE = r"QUOTED (?:\( [^()]{0,40}\) )?(?:, )?(?:if|when) "
_ITEM = re.compile(
    r"""(?:(?:[Cc]haracter|[Ss]ymbol|[Ll]etter) )?["'`«]([^\s"'`»\\]{1,20})["'`»]"""
    r"(?: \(without quotes\))?(?:,? if\b|:| -| (?:mean|denote|represent|stand|indicate)s\b)"
)


def find_listed_literals(sentences: Sequence[Sentence]) -> dict[Sentence, list[str]]:
    """Returns the literals that start the items of each list, by the list's last sentence."""
    lists = {}
    for is_item, group in groupby(sentences, key=lambda each: bool(_ITEM.match(each.text))):
        items = list(group)
        if is_item and len(items) > 1 and items[0].section == "input":
            lists[items[-1]] = [match[1] for each in items if (match := _ITEM.match(each.text))]
    return lists


def read_enumeration(
    tokenized: TokenizedText,
    discourse: Discourse,
    bounded_names: Collection[str],
    listed_literals: Sequence[str],
) -> list[Fact]:
    """Returns the choices of the last value, if the statement restricts it in no other way.

    `listed_literals` are those of the list that this sentence ends.
    """
    literals = list(dict.fromkeys(listed_literals or _list_choices(tokenized.text)))
    numbers = _list_numbers(tokenized)
    members = literals if len(literals) > 1 else numbers
    values = discourse.values
    if len(members) < 2 or not values:
        return []
    strings = [value for value in values if value.kind == "string"]
    if strings and all(len(member) == 1 for member in members):
        code = f"{strings[-1].name or SUBJECT}: {format_alphabet(''.join(members))}"
        subject = discourse.make_subject(strings[-1:])
        has_alphabet = discourse.subjects_with_alphabet
        return [] if has_alphabet else discourse.record_codes([code], subject)
    last = values[-1]
    if members is literals:
        choice_count = len(compile_phrase(_WORD_CHOICE).findall(tokenized.text))
        is_listed = listed_literals or choice_count == len(literals)
        is_word = last.kind == "string" and len(discourse.lines[-1].values) == 1
        if not (is_listed and is_word and all(map(str.isalnum, literals))):
            return []
        members = [f'"{literal}"' for literal in literals]
    elif last.kind == "string" or last.name in bounded_names:
        return []
    code = f"{last.name or SUBJECT} in {{{', '.join(members)}}}"
    return [discourse.make_subject([last]).make_fact(code)]


def _list_choices(text: str) -> list[str]:
    match = search_phrase(_LETTER_LIST, text)
    return re.findall("[A-Z]", match[0]) if match else list_literals(text)


def _list_numbers(tokenized: TokenizedText) -> list[str]:
    numbers = compile_phrase(_CASE_VALUE).findall(tokenized.text)
    codes = "\n".join(code for formula in tokenized.formulas for code in formula.codes)
    if search_phrase("if |or (?=§[0-9]+ , )", tokenized.text):
        numbers += re.findall(r"(?m)_i = (-?[0-9]{1,9})$", codes)
    return list(dict.fromkeys(numbers))
