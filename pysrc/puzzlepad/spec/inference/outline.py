"""Merges the mentions of a statement's sentences into one list of the input's lines."""

import re
from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import dataclass, field, replace
from itertools import pairwise

from puzzlepad.spec.inference.codes import NameUse, list_names, simplify_count
from puzzlepad.spec.inference.format_blocks import find_query_forms
from puzzlepad.spec.inference.readings import (
    BlockMention,
    FormatMention,
    LineMention,
    Reading,
    ValueMention,
)
from puzzlepad.spec.model import Kind
from puzzlepad.spec.syntax.expressions import KEYWORDS
from puzzlepad.spec.syntax.resolver import INDEX_NAMES

UNKNOWN_COUNT = "?"
INPUT_SECTIONS = ("input", "constraints")
MAX_SLOT_COUNT = 60
CASE_NOUNS = frozenset({"test", "case", "testcase", "dataset", "scenario"})
_VALID_NAME = re.compile(r"[^\W\d_][^\W_]{0,19}(?:_[^\W_]{1,10})?")


@dataclass(eq=False)
class Slot:
    """All that the statement says of one value, or of one run of values."""

    name: str | None = None
    kind: Kind | None = None
    count: str | None = None
    nouns: set[str] = field(default_factory=set)
    counted_nouns: set[str] = field(default_factory=set)
    reading_indices: set[int] = field(default_factory=set)  # The sentences that mention it.
    is_name_guessed: bool = False

    def merge_slot(self, other: "Slot") -> None:
        self.name, self.kind = self.name or other.name, self.kind or other.kind
        if self.count in (None, UNKNOWN_COUNT):
            self.count = other.count or self.count
        self.nouns |= other.nouns
        self.counted_nouns |= other.counted_nouns
        self.reading_indices |= other.reading_indices


@dataclass(eq=False)
class OutlineLine:
    slots: list[Slot]
    row_count: str | None
    line_number: int | None
    reading_index: int
    query_forms: tuple[str, ...] = ()  # Its alternatives, such as "1 l r" and "2 x".


class Outline:
    def __init__(self, readings: Sequence[Reading]) -> None:
        self.lines: list[OutlineLine] = []
        self.formats: list[tuple[str, ...]] = []
        self.block: BlockMention | None = None
        self.block_index = 0  # How many of `lines` precede the first BlockMention.
        self.is_partial = False  # Whether it omits a line that the statement mentions.
        query_forms = find_query_forms([reading.sentence for reading in readings])
        if len(set(query_forms.values())) < 2 or not any(" " in x for x in query_forms.values()):
            query_forms = {}
        for index, reading in enumerate(readings):
            for mention in () if index in query_forms else reading.mentions:
                if isinstance(mention, FormatMention):
                    self.formats.append(mention.lines)
                elif isinstance(mention, BlockMention):
                    self._add_block(mention)
                elif len(self.lines) + len(self.slots) + len(mention.values) <= MAX_SLOT_COUNT:
                    self._add_line(mention, index)
                else:
                    self.is_partial = True
        self.case_counter = self._find_case_counter()
        self._remove_case_rows()
        for line in self.lines:
            line.slots = line.slots or [Slot(reading_indices={line.reading_index})]
        tables = [line for line in self.lines if line.row_count]
        if tables:
            tables[-1].query_forms = tuple(query_forms.values())
        self._name_counters()
        self._mark_arrays(readings)
        self._name_subjects(readings)

    @property
    def slots(self) -> list[Slot]:
        return [slot for line in self.lines for slot in line.slots]

    def list_repairs(self) -> Iterator["Outline"]:
        """Yields copies in which one line only elaborates the one before it, or is omitted."""
        for index, (line, next_line) in enumerate(pairwise(self.lines)):
            if line.row_count and not any(slot.name for slot in line.slots):
                yield self._replace_lines(index, 2, [replace(line, slots=next_line.slots)])
        for index, line in enumerate(self.lines):
            if len(self.lines) > 1 and self.case_counter not in line.slots:
                yield self._replace_lines(index, 1, [])

    def _replace_lines(self, start: int, line_count: int, lines: list[OutlineLine]) -> "Outline":
        outline = copy(self)
        outline.lines = [*self.lines[:start], *lines, *self.lines[start + line_count :]]
        outline.block_index -= start < self.block_index
        outline.is_partial = True
        return outline

    def _add_block(self, mention: BlockMention) -> None:
        if not self.block:
            self.block_index = len(self.lines)
        if not self.block or self.block.end == "unknown" or mention.end == "sentinel":
            self.block = mention

    def _add_line(self, mention: LineMention, reading_index: int) -> None:
        mention = mention._replace(row_count=_normalize_count(mention.row_count))
        known_slots = {slot.name: slot for slot in self.slots if slot.name}
        slots = []
        for slot in (_make_slot(value, reading_index) for value in mention.values):
            namesake = known_slots.get(slot.name or "")
            if namesake and slot.name and self._is_other_array(slot, namesake, mention):
                slot.name = slot.name.swapcase()
            if slot.name in known_slots:
                known_slots[slot.name].merge_slot(slot)
            else:
                slots.append(slot)
                known_slots |= {slot.name: slot} if slot.name else {}
        if self._is_refinement(mention, reading_index):
            _refine_line(self.lines[-1], slots, mention)
        elif slots or not mention.values:
            self.lines.append(
                OutlineLine(slots, mention.row_count, mention.line_number, reading_index)
            )

    def _is_other_array(self, slot: Slot, namesake: Slot, mention: LineMention) -> bool:
        """Whether `slot` is `a_1 ... a_n`, and `namesake` is a scalar `a` of an earlier line."""
        line = next((each for each in self.lines if namesake in each.slots), None)
        if not line or line.row_count or namesake.count or not slot.count:
            return False
        return mention.line_number not in (None, line.line_number)

    def _is_refinement(self, mention: LineMention, reading_index: int) -> bool:
        """Whether `mention` describes the last of `lines` again."""
        if not self.lines:
            return False
        last = self.lines[-1]
        is_case_count = any(slot.counted_nouns & CASE_NOUNS for slot in last.slots)
        if (self.block and self.block_index == len(self.lines)) or is_case_count:
            return False
        if mention.is_elaboration:
            return bool(last.row_count) or not last.slots or not mention.row_count
        if mention.line_number is not None:
            is_same_shape = bool(mention.row_count) == bool(last.row_count)
            return mention.line_number == last.line_number and is_same_shape
        is_unnamed_table = bool(last.row_count) and not any(slot.name for slot in last.slots)
        return is_unnamed_table and not mention.row_count and reading_index == last.reading_index

    def _find_case_counter(self) -> Slot | None:
        slots = [slot for line in self.lines if not line.row_count for slot in line.slots]
        block = self.block
        if block and block.end in ("sentinel", "eof"):
            return None
        counters = [slot for slot in slots if block and block.text and slot.name == block.text]
        counters += [slot for slot in slots if slot.counted_nouns & CASE_NOUNS]
        if block and block.end == "count":
            counters += slots[:1]
        if counters and block and block.text and _VALID_NAME.fullmatch(block.text):
            counters[0].name = counters[0].name or block.text
        return counters[0] if counters else None

    def _remove_case_rows(self) -> None:
        """Removes "T lines follow" if it only introduces the cases that later lines describe."""
        name = self.case_counter and self.case_counter.name
        self.lines = [
            line
            for line in self.lines
            if line is self.lines[-1] or not name or line.row_count != name or line.slots
        ]

    def _name_counters(self) -> None:
        """Gives each name that only a count uses to the last unnamed scalar before that count."""
        names = {slot.name.lower() for slot in self.slots if slot.name}
        unnamed_slots: list[Slot] = []
        for line in self.lines:
            for count, slot in _list_counts(line):
                for name in list_names(count or ""):
                    is_known = {name.text.lower(), name.spelling.lower()} & names
                    if not is_known and len(unnamed_slots) == 1:
                        unnamed_slots.pop().name = name.text
                        names.add(name.text.lower())
                if slot and not (slot.name or slot.count or slot is self.case_counter):
                    unnamed_slots.append(slot)

    def _mark_arrays(self, readings: Sequence[Reading]) -> None:
        """Gives an unknown count to each single value that a constraint indexes, as `A_i`."""
        indexed_names = {
            name.text
            for name in _list_fact_names(readings)
            if name.subscript.removeprefix("_") in INDEX_NAMES
        }
        counter_names = {x.text for line in self.lines for x in list_names(line.row_count or "")}
        has_counter = False
        for line in self.lines:
            slot = line.slots[0]
            if has_counter and not line.row_count and line.slots == [slot]:
                is_array = slot.name in indexed_names and slot.kind != "string"
                is_array &= slot.name not in counter_names  # `M_i` may count the i-th block.
                slot.count = slot.count or (UNKNOWN_COUNT if is_array else None)
            has_counter |= slot is not self.case_counter

    def _name_subjects(self, readings: Sequence[Reading]) -> None:
        """Names the unnamed slots, in order, if the constraints have as many unknown names."""
        known_names = {slot.name.lower() for slot in self.slots if slot.name} | set(INDEX_NAMES)
        is_subscripted = {
            name.text: bool(name.subscript)
            for name in _list_fact_names(readings)
            if not {name.text.lower(), name.spelling.lower()} & known_names
        }
        is_array = {
            slot: bool(line.row_count or slot.count)
            for line in self.lines
            for slot in line.slots
            if not slot.name
        }
        for accepted in ((True,), (False,), (True, False)):
            names = [name for name, flag in is_subscripted.items() if flag in accepted]
            slots = [slot for slot, flag in is_array.items() if flag in accepted]
            if len(names) == len(slots) and not any(slot.name for slot in slots):
                for name, slot in zip(names, slots, strict=True):
                    slot.name, slot.is_name_guessed = name, len(is_array) > 1


def _list_fact_names(readings: Sequence[Reading]) -> Iterator[NameUse]:
    for reading in readings:
        for fact in reading.facts if reading.sentence.section in INPUT_SECTIONS else ():
            yield from list_names(fact.code)


def _list_counts(line: OutlineLine) -> Iterator[tuple[str | None, Slot | None]]:
    yield line.row_count, None
    yield from ((slot.count, slot) for slot in line.slots)


def _normalize_count(count: str | None) -> str | None:
    return count and (simplify_count(count) or UNKNOWN_COUNT)


def _make_slot(value: ValueMention, reading_index: int) -> Slot:
    is_valid = value.name and _VALID_NAME.fullmatch(value.name) and value.name not in KEYWORDS
    return Slot(
        value.name if is_valid else None,
        value.kind,
        None if value.count == "1" else _normalize_count(value.count),
        set(value.nouns),
        set(value.counted_nouns),
        {reading_index},
    )


def _refine_line(line: OutlineLine, slots: list[Slot], mention: LineMention) -> None:
    """Replaces the unnamed slots of `line` with `slots`, if these say more."""
    if line.row_count in (None, UNKNOWN_COUNT):
        line.row_count = mention.row_count or line.row_count
    unnamed_slots = [slot for slot in line.slots if not slot.name]
    if len(unnamed_slots) == len(slots):
        for old_slot, slot in zip(unnamed_slots, slots, strict=True):
            old_slot.merge_slot(slot)
    elif len(slots) == 1 and not slots[0].name and line.slots:
        for old_slot in line.slots:
            old_slot.reading_indices |= slots[0].reading_indices
    elif slots:
        for slot in slots:
            slot.reading_indices |= {i for old in unnamed_slots for i in old.reading_indices}
        line.slots = [slot for slot in line.slots if slot.name] + slots
