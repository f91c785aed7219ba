"""Writes the format lines that an outline may stand for, without looking at any sample."""

from collections.abc import Iterator
from itertools import chain, islice, product
from typing import NamedTuple

from puzzlepad.spec.inference.format_blocks import format_queries
from puzzlepad.spec.inference.outline import UNKNOWN_COUNT, Outline, OutlineLine, Slot
from puzzlepad.spec.inference.samples.candidates import (
    INDENT,
    find_unused_name,
    format_element,
    list_index_names,
)

MAX_VARIANT_COUNT = 12
_SCALAR_COUNTS = ("2", "3", "4")  # "Three integers" are three names, but nine are one array.
_NAMES_BY_ROLE = {"cases": "TQ", "counter": "NMKQ", "string": "SRW", "number": "ABCDEFGH"}


class Variant(NamedTuple):
    """One way to write a part of the format."""

    text: str
    is_guess: bool = False  # Whether it relies on something that the statement does not say.


class OutlineWriter:
    def __init__(self, outline: Outline) -> None:
        self._outline = outline
        self._used_names = [slot.name for slot in outline.slots if slot.name]
        self._index = list_index_names(self._used_names)[0]
        self._names = {slot: self._choose_names(slot) for slot in outline.slots}

    @property
    def slots_by_name(self) -> dict[str, Slot]:
        return {name: slot for slot, names in self._names.items() for name in names}

    def list_variants(self) -> Iterator[Variant]:
        """Yields whole formats, the likeliest first."""
        variants = chain.from_iterable(
            self._list_formats(header, start) for header, start in self._list_blocks()
        )
        return islice(variants, 2 * MAX_VARIANT_COUNT)

    def _choose_names(self, slot: Slot) -> list[str]:
        if slot.name:
            return [slot.name]
        role = "counter" if slot.counted_nouns else "string" if slot.kind == "string" else "number"
        preferred = _NAMES_BY_ROLE["cases" if slot is self._outline.case_counter else role]
        is_short = slot.count in _SCALAR_COUNTS
        start = len(self._used_names)
        for _ in range(int(slot.count or 1) if is_short else 1):
            self._used_names.append(find_unused_name(preferred, self._used_names))
        return self._used_names[start:]

    def _list_blocks(self) -> Iterator[tuple[Variant, int]]:
        """Yields the header of the block of cases, and the index of the first line within it."""
        outline = self._outline
        lines, block, counter = outline.lines, outline.block, outline.case_counter
        if counter:
            name = self._names[counter][0]
            start = next(i for i, line in enumerate(lines) if counter in line.slots) + 1
            if start < len(lines) and not any(line.row_count == name for line in lines[start:]):
                yield Variant(f"repeat {name}:"), start
            yield Variant("", not lines[start:] or lines[-1].row_count != name), len(lines)
        elif block:
            end = block.text if block.end == "sentinel" else "EOF"
            header = Variant(f"repeat until {end}:", block.end not in ("sentinel", "eof"))
            yield header, outline.block_index if outline.block_index < len(lines) else 0
            yield header._replace(is_guess=True), 0
            yield header._replace(is_guess=True), len(lines) - 1
        else:
            yield Variant(""), len(lines)

    def _list_formats(self, header: Variant, start: int) -> Iterator[Variant]:
        lines = self._outline.lines
        is_one_line = bool(header.text) and start == len(lines) - 1
        options = [
            list(self._list_line_variants(line, is_case=is_one_line and line is lines[-1]))
            for line in lines
        ]
        for variants in islice(product(*options), MAX_VARIANT_COUNT):
            texts = [variant.text for variant in variants]
            block_lines = [INDENT + line for text in texts[start:] for line in text.split("\n")]
            text = "\n".join([*texts[:start], header.text, *block_lines]).strip()
            yield Variant(text, any(variant.is_guess for variant in (header, *variants)))

    def _list_line_variants(self, line: OutlineLine, *, is_case: bool) -> Iterator[Variant]:
        """`is_case` means that `line` is all of a block, which may be what repeats it."""
        if not line.row_count or (is_case and line.row_count == UNKNOWN_COUNT):
            yield from self._list_item_variants(line, ())
            return
        for row_count in (
            self._list_counts(line.row_count, line.slots[0]) if line.query_forms else ()
        ):
            yield row_count._replace(text=format_queries(line.query_forms, row_count.text))
        index = self._index
        rows = list(self._list_item_variants(line, (index,)))
        for row_count, row in product(self._list_counts(line.row_count, line.slots[0]), rows):
            text = f"{row.text}   for {index} in 1..{row_count.text}"
            yield Variant(text, row.is_guess or row_count.is_guess or bool(line.query_forms))
        if line.row_count == UNKNOWN_COUNT and line is self._outline.lines[-1]:
            for row in self._list_item_variants(line, ()):
                yield Variant(f"repeat until EOF:\n{INDENT}{row.text}", is_guess=True)

    def _list_item_variants(self, line: OutlineLine, indices: tuple[str, ...]) -> Iterator[Variant]:
        options = [list(self._list_slot_variants(slot, indices)) for slot in line.slots]
        for variants in islice(product(*options), MAX_VARIANT_COUNT):
            texts, guesses = zip(*variants, strict=True)
            yield Variant(" ".join(texts), any(guesses))

    def _list_slot_variants(self, slot: Slot, indices: tuple[str, ...]) -> Iterator[Variant]:
        names = self._names[slot]
        scalars = " ".join(format_element(name, indices) for name in names)
        if not slot.count or len(names) > 1:
            yield Variant(scalars, not (slot.name or slot.kind or slot.counted_nouns))
            if not (slot.name or slot.count or slot.counted_nouns):
                yield from (
                    x._replace(is_guess=True)
                    for x in self._list_arrays(slot, UNKNOWN_COUNT, indices)
                )
            return
        if slot.kind == "string" and slot.count != UNKNOWN_COUNT:
            yield Variant(scalars)
        yield from self._list_arrays(slot, slot.count, indices)
        if slot.count == UNKNOWN_COUNT:
            first, second = (format_element(names[0], (*indices, each)) for each in "12")
            yield Variant(f"{first} {second} ...", is_guess=True)

    def _list_arrays(self, slot: Slot, count: str, indices: tuple[str, ...]) -> Iterator[Variant]:
        name = self._names[slot][0]
        first = format_element(name, (*indices, "1"))
        for length in self._list_counts(count, slot):
            last = format_element(name, (*indices, length.text))
            yield Variant(f"{first} ... {last}", length.is_guess)

    def _list_counts(self, stated_count: str, slot: Slot) -> list[Variant]:
        """Returns `stated_count`, or if it is unknown, the scalars before `slot` that may be it."""
        if stated_count != UNKNOWN_COUNT:
            return [Variant(stated_count)]
        outline = self._outline
        scalars = {each for line in outline.lines if not line.row_count for each in line.slots}
        earlier_slots = outline.slots[: outline.slots.index(slot)]
        counters = [
            each
            for each in earlier_slots
            if each in scalars and not each.count and each.kind in (None, "integer")
        ]
        counters = [each for each in counters if each is not outline.case_counter] or counters
        linked = [each for each in counters if each.counted_nouns & slot.nouns]
        used_names = {each.count for each in outline.slots} | {x.row_count for x in outline.lines}
        used_names.discard(None)
        counters.sort(key=lambda x: (x in linked, bool(x.counted_nouns), x.name not in used_names))
        certain = [each for each in linked if len(linked) == 1 and each.name not in used_names]
        counts = [Variant(self._names[each][0], each not in certain) for each in counters[:-4:-1]]
        row_count = next(line.row_count for line in outline.lines if slot in line.slots) or ""
        is_square = row_count.isdecimal() and not certain  # A fixed height suggests a fixed width.
        return [Variant(row_count, is_guess=True)] * is_square + counts
