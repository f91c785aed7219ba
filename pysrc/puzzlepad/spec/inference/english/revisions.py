"""Revises the readings of single sentences with what the other sentences say."""

import re
from collections.abc import Collection, Iterator

from puzzlepad.spec.inference.formulas import find_names
from puzzlepad.spec.inference.readings import (
    SUBJECT,
    BlockMention,
    Fact,
    FormatMention,
    LineMention,
    Mention,
    Reading,
    ValueMention,
)

_NAMED_LENGTH = re.compile(r"\|([A-Za-z]\w*)\| = ([A-Za-z])")
_LENGTH = re.compile(r"\|([A-Za-z]+)\|")
_SHIFTED_RUN = re.compile(r"\b([A-Za-z]+)_([02]), \1_[13], ")
_BARE_INDEX = re.compile(r"(?<![\w{,])i\b")


def revise_readings(readings: list[Reading], string_names: Collection[str]) -> list[Reading]:
    """`string_names` are the names that the statement treats as strings."""
    readings = _shift_indices(_repeat_format(_add_implied_string(readings)))
    return _substitute_lengths(_declare_strings(readings, string_names))


def _list_mentions(readings: list[Reading]) -> Iterator[Mention]:
    return (mention for reading in readings for mention in reading.mentions)


def _list_values(readings: list[Reading]) -> list[ValueMention]:
    lines = (each for each in _list_mentions(readings) if isinstance(each, LineMention))
    return [value for line in lines for value in line.values]


def _list_format_names(readings: list[Reading]) -> set[str]:
    formats = (each for each in _list_mentions(readings) if isinstance(each, FormatMention))
    return {run.name for each in formats for line in each.lines for run in find_names(line)}


def _add_implied_string(readings: list[Reading]) -> list[Reading]:
    """If no line is described, but a string's length or alphabet is, the input is that string."""
    if any(not isinstance(each, BlockMention) for each in _list_mentions(readings)):
        return readings
    line = LineMention((ValueMention(None, ("string",), "string"),))
    for index, reading in enumerate(readings):
        codes = "\n".join(fact.code for fact in reading.facts)
        if reading.sentence.section == "input" and re.search(rf"{SUBJECT}(?:\||: \[)", codes):
            revised = reading._replace(mentions=(*reading.mentions, line))
            return [*readings[:index], revised, *readings[index + 1 :]]
    return readings


def _repeat_format(readings: list[Reading]) -> list[Reading]:
    """Repeats a format that shows one dataset, if a sentinel ends the datasets."""
    blocks = (each for each in _list_mentions(readings) if isinstance(each, BlockMention))
    sentinel = next((block.text for block in blocks if block.end == "sentinel"), None)

    def repeat_mention(mention: Mention) -> Mention:
        if not isinstance(mention, FormatMention):
            return mention
        if any(line.startswith("repeat ") or line == sentinel for line in mention.lines):
            return mention
        return FormatMention((f"repeat until {sentinel}:", *(f"    {x}" for x in mention.lines)))

    if not sentinel or not re.fullmatch(r"[-0-9 ]+", sentinel):
        return readings
    return [each._replace(mentions=tuple(map(repeat_mention, each.mentions))) for each in readings]


def _shift_indices(readings: list[Reading]) -> list[Reading]:
    """Rewrites `p_i < i` for `p_2, ..., p_n`, since a described array is numbered from 1."""
    if _list_format_names(readings):
        return readings
    text = "\n".join(x.sentence.text for x in readings if x.sentence.section == "input")
    offsets = {f"{name}_i": int(first) - 1 for name, first in _SHIFTED_RUN.findall(text)}

    def shift_fact(fact: Fact) -> Fact:
        offset = next((value for name, value in offsets.items() if name in fact.code), 0)
        if not offset or ":" in fact.code:
            return fact
        return fact._replace(code=_BARE_INDEX.sub(f"(i{offset:+})", fact.code))

    return [each._replace(facts=tuple(map(shift_fact, each.facts))) for each in readings]


def _declare_strings(readings: list[Reading], string_names: Collection[str]) -> list[Reading]:
    """Declares each string of a shown format that has a length but no alphabet."""
    codes = [fact.code for reading in readings for fact in reading.facts]
    declarations = " ".join(re.split(": | in ", x)[0] for x in codes if re.search(': |"', x))
    names = _list_format_names(readings).intersection(string_names)
    names -= {run.name for run in find_names(declarations)}
    revised = []
    for reading in readings:
        found = names & {name for fact in reading.facts for name in _LENGTH.findall(fact.code)}
        names -= found
        facts = (Fact(f"{name}: string") for name in sorted(found))
        revised.append(reading._replace(facts=(*facts, *reading.facts)))
    return revised


def _substitute_lengths(readings: list[Reading]) -> list[Reading]:
    """Replaces `n` with `|s|` in every fact, if `|s| = n` and the input does not contain `n`."""
    values = _list_values(readings)
    if any(not value.name and value.kind != "string" for value in values):
        return readings  # That value may be `n`.
    names = {name.lower() for name in _list_format_names(readings)}
    names |= {value.name.lower() for value in values if value.name}
    lengths: dict[str, str] = {}
    for reading in readings:
        codes = [fact.code for fact in reading.facts]
        for match in filter(None, map(_NAMED_LENGTH.fullmatch, codes)):
            if match[2].lower() not in names:
                lengths.setdefault(match[2], f"|{match[1]}|")
        if reading.sentence.section == "input":  # It may describe a line that was not read.
            names |= {run.name.lower() for code in codes for run in find_names(code)}

    def substitute_facts(facts: tuple[Fact, ...]) -> Iterator[Fact]:
        for fact in facts:
            code = fact.code
            if not re.search(r'[:"]', code):
                code = re.sub(r"\b[A-Za-z]\b", lambda x: lengths.get(x[0], x[0]), code)
            if code not in (f"{length} = {length}" for length in lengths.values()):
                yield fact._replace(code=code)

    return [each._replace(facts=tuple(substitute_facts(each.facts))) for each in readings]
