"""Compares a layout with the reads of programs, in order to rank it and to name its variables."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from puzzlepad.spec.inference.samples.candidates import LayoutCandidate
from puzzlepad.spec.inference.samples.nodes import Count, Field, Line, Loop, Node
from puzzlepad.spec.inference.samples.read_order.c_reads import list_c_reads
from puzzlepad.spec.inference.samples.read_order.model import Read
from puzzlepad.spec.inference.samples.read_order.python_reads import list_python_reads
from puzzlepad.spec.syntax.expressions import FUNCTION_NAMES, KEYWORDS

MAX_SOURCES = 4
MAX_SOURCE_CHARS = 30_000  # A longer program is ignored.
FULL_MATCH_BONUS = 6.0
PREFIX_MATCH_BONUS = 2.0  # If all of the layout, but not all of the program, is matched.
COUNT_BONUS = 1.5  # For each loop whose count the program uses too.

_NAME = re.compile(r"[A-Za-z][A-Za-z0-9]{0,7}")
_RESERVED_NAMES = (
    FUNCTION_NAMES | KEYWORDS | {"and", "assert", "exclude", "graph", "repeat", "tree", "until"}
)


class _Slot(NamedTuple):
    """A field of a layout, with the counts of its enclosing loops."""

    field: Field
    line: Line
    counts: tuple[Count | None, ...]


class _Agreement(NamedTuple):
    bonus: float
    names: dict[Field, str]


def list_program_reads(sources: Sequence[str]) -> list[list[Read]]:
    """Returns the reads of each of `sources` in which any were found.

    A loop around all reads may run once, as in `t = 1; while (t--)`. Such a program is listed
    both with and without that loop.
    """
    sources = [source for source in sources[:MAX_SOURCES] if len(source) <= MAX_SOURCE_CHARS]
    programs = [reads for x in sources if (reads := list_c_reads(x) or list_python_reads(x))]
    return programs + [
        [read._replace(loops=read.loops[1:]) for read in reads]
        for reads in programs
        if all(read.loops for read in reads)
    ]


def apply_reads(candidate: LayoutCandidate, programs: Sequence[Sequence[Read]]) -> LayoutCandidate:
    """Lowers the cost of `candidate` by its best agreement, and takes that program's names."""
    agreements = (_measure_agreement(candidate, reads) for reads in programs)
    bonus, names = max(agreements, key=lambda each: each.bonus, default=_Agreement(0, {}))
    new_names: dict[str, str] = {}
    for field, name in names.items():
        is_reserved = name.lower() in (*_RESERVED_NAMES, *map(str.lower, new_names.values()))
        if _NAME.fullmatch(name) and not is_reserved and field in candidate.field_names:
            new_names[candidate.field_names[field]] = name
    return replace(candidate.rename_variables(new_names), cost=candidate.cost - bonus)


def _measure_agreement(candidate: LayoutCandidate, reads: Sequence[Read]) -> _Agreement:
    slots = list(_list_slots(candidate.nodes, ()))
    names: dict[Field, str] = {}
    agreed_counts: set[Count] = set()
    slot_index = read_count = 0
    for read in reads:
        is_string = slot_index < len(slots) and candidate.kinds[slots[slot_index].field] == "string"
        if not (matched := _match_read(read, slots[slot_index:], is_string=is_string)):
            break
        if len(matched) == 1:
            names[matched[0].field] = read.name
        for count, loop_names in zip(matched[0].counts, read.loops, strict=False):
            if count and count.operands and names.get(count.operands[0]) in loop_names:
                agreed_counts.add(count)
        slot_index, read_count = slot_index + len(matched), read_count + 1
    bonus = COUNT_BONUS * len(agreed_counts)
    if slot_index < len(slots):
        return _Agreement(bonus, {})
    is_full = read_count == len(reads)
    return _Agreement(bonus + (FULL_MATCH_BONUS if is_full else PREFIX_MATCH_BONUS), names)


def _match_read(read: Read, slots: Sequence[_Slot], *, is_string: bool) -> Sequence[_Slot]:
    """Returns the leading `slots` that `read` fills. A string may be read by character."""
    if not slots:
        return []
    field, line, counts = slots[0]
    if read.is_whole_line:
        is_match = len(read.loops) == len(counts) - (field in line.array)
        return [slot for slot in slots if slot.line is line and is_match]
    return slots[:1] if 0 <= len(read.loops) - len(counts) <= is_string else []


def _list_slots(nodes: Sequence[Node], counts: tuple[Count | None, ...]) -> Iterator[_Slot]:
    """Yields the fields in the order of the input. Of a query, yields only its type."""
    for node in nodes:
        if isinstance(node, Loop):
            yield from _list_slots(node.body, (*counts, node.count))
            continue
        line = node if isinstance(node, Line) else Line((node.selector,))
        for field in (*line.head, *line.array, *line.tail):
            yield _Slot(field, line, (*counts, line.count) if field in line.array else counts)
