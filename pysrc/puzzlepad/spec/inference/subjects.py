"""Finds the variables that a fact without a name is about: by its nouns, or else by position."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from puzzlepad.spec.inference.codes import list_names
from puzzlepad.spec.inference.outline import Slot
from puzzlepad.spec.inference.readings import SUBJECT, Fact
from puzzlepad.spec.model import Variable

_STRING_FACT = re.compile(
    rf'{SUBJECT}: (?:[\[/]|lowercase|uppercase|letters|binary|digits|string|text|balanced)|"'
)
_COUNT_NOUNS = frozenset({"count", "size", "length"})
_AXIS = re.compile(r"(?<![A-Za-z])([xy])(?:[ -]?(?:좌표|coordinate)|(?=,|[와과] | and ))")
_LIST_FACT = re.compile(r": (?:permutation|sorted|\w*creasing|symmetric)")


class Subjects(NamedTuple):
    variables: list[Variable]
    is_guess: bool = False


def find_subjects(
    fact: Fact,
    reading_index: int,
    variables: Mapping[str, Variable],
    slots: Mapping[str, Slot],
    needs_nouns: bool,
) -> Subjects:
    """`needs_nouns` is for a sentence outside the input section, whose position says nothing."""
    limit_names = {name.text for name in list_names(fact.code)}
    others = [each for each in variables.values() if each.name not in limit_names]
    eligible = _filter_variables(fact, others, slots)
    if fact.is_universal:
        numbers = [each for each in eligible if each.kind != "string"]
        return Subjects(numbers or eligible)
    described = {each: slots[each.name] for each in eligible if each.name in slots}
    scores = {each: _score_nouns(fact, slot, reading_index) for each, slot in described.items()}
    if best_score := max(scores.values(), default=0):
        return Subjects([each for each, score in scores.items() if score == best_score])
    if needs_nouns:
        is_clear = len(eligible) == 1 and eligible[0].kind == "string" and ":" in fact.code
        return Subjects(eligible if is_clear else [], is_guess=True)
    distances = {
        each: min(reading_index - i for i in slot.reading_indices if i <= reading_index)
        for each, slot in described.items()
        if min(slot.reading_indices) <= reading_index
    }
    nearest = [each for each in distances if distances[each] == min(distances.values())]
    unnamed = [x for x in nearest if not described[x].name and not described[x].counted_nouns]
    subjects = unnamed or [x for x in nearest if not described[x].counted_nouns] or nearest
    if not subjects:
        return Subjects([each for each in eligible if each.line == eligible[-1].line], True)
    is_unique = len({described[each] for each in subjects}) == 1
    return Subjects(subjects, is_guess=bool(fact.nouns) and not is_unique)


def select_axis(variables: list[Variable], text: str) -> list[Variable]:
    """Returns one of two `variables` if `text` names only the x or only the y coordinate."""
    axes = set(_AXIS.findall(text))
    is_one_axis = len(variables) == 2 and len(axes) == 1 and re.search("좌표|coordinate", text)
    return [variables["xy".index(axes.pop())]] if is_one_axis else variables


def _filter_variables(
    fact: Fact, variables: list[Variable], slots: Mapping[str, Slot]
) -> list[Variable]:
    """Returns the `variables` whose kind and rank suit `fact`."""
    strings = [each for each in variables if each.kind == "string"]
    if _STRING_FACT.search(fact.code):
        return strings or [
            each
            for each in variables
            if each.name not in slots or not slots[each.name].counted_nouns
        ]
    if f"|{SUBJECT}|" in fact.code:  # A length: readers write an absolute value as a range.
        return strings or [each for each in variables if each.rank] or variables
    if _LIST_FACT.search(fact.code):
        return [each for each in variables if each.loops]
    return variables


def _score_nouns(fact: Fact, slot: Slot, reading_index: int) -> float:
    """Counts the shared nouns. What a value counts, and the same sentence, only break ties."""
    nouns = set(fact.nouns)
    score = len(nouns & slot.nouns) + 0.4 * len(nouns & slot.counted_nouns - slot.nouns)
    is_about_count = nouns <= slot.nouns | slot.counted_nouns or nouns & _COUNT_NOUNS
    if not score or (slot.counted_nouns and not (is_about_count and re.search("[<>=]", fact.code))):
        return 0
    return score + 0.1 * (reading_index in slot.reading_indices)
