"""Parses the lines that show an input's format, and rewrites their ellipses as ranges."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace
from itertools import takewhile

from puzzlepad.core.errors import InputError
from puzzlepad.core.messages import Message
from puzzlepad.spec.model import Token
from puzzlepad.spec.syntax.expressions import (
    ELLIPSIS,
    Call,
    LineParser,
    Name,
    Syntax,
    substitute_syntax,
    walk_syntax,
)
from puzzlepad.spec.syntax.index_ranges import parse_conditions, split_index_range

VERTICAL_ELLIPSIS = re.compile(r"[:⋮…⋯]|\.{1,3}|\\[vlc]dots")
_ROW_INDEX = "row index"  # No name in a spec has a space, so this one cannot collide.


@dataclass(frozen=True)
class Range:
    """The header of a loop. Without `stop`, it ends at `sentinel`, or else at the end."""

    index: str | None = None
    start: Syntax = 1
    stop: Syntax | None = None
    sentinel: tuple[str, ...] = ()


@dataclass(frozen=True)
class InlineArray:
    """`X_1 Y_1 ... X_N Y_N`. `names` are the variables of one iteration."""

    names: tuple[Name, ...]
    range: Range


Item = Name | Token | InlineArray


@dataclass(frozen=True)
class FormatLine:
    """A line of the input with its alternatives, or with none, the header of a block."""

    alternatives: tuple[tuple[Item, ...], ...]
    range: Range | None = None


def parse_format_line(code: str) -> FormatLine:
    parser = LineParser(code)
    if parser.accept_text("repeat"):
        return FormatLine((), _parse_repeat(parser))
    range_parser = split_index_range(parser)
    alternatives = [_parse_items(parser)]
    while parser.accept_text("|"):
        alternatives.append(_parse_items(parser))
    loop_range = None if range_parser.is_at_end else _parse_range(range_parser, alternatives)
    if alternatives == [()] and loop_range:
        alternatives = []
    elif not all(alternatives):
        raise parser.make_error(Message("spec.error.a_name"))
    parser.expect_end()
    return FormatLine(tuple(alternatives), loop_range)


def merge_rows(first: FormatLine, last: FormatLine) -> FormatLine:
    """Returns the loop for the rows from `first` to `last`, such as `U_1 V_1` and `U_M V_M`."""
    first_names, last_names = list_row_names(first), list_row_names(last)
    if not first_names or first_names != last_names:
        raise InputError(Message("spec.error.rows"))
    start, stop = (_list_names(row)[0].subscripts[0] for row in (first, last))

    def rewrite_item(item: Item, first_item: Item) -> Item:
        if not isinstance(item, InlineArray) or item.range.stop is None:
            return item
        if isinstance(first_item, InlineArray) and first_item.range == item.range:
            return item
        old_range = item.range
        new_start, new_stop = (
            substitute_syntax(x, {stop: Name(_ROW_INDEX)})
            for x in (old_range.start, item.range.stop)
        )
        return replace(item, range=Range(None, new_start, new_stop))

    items = tuple(map(rewrite_item, last.alternatives[0], first.alternatives[0]))
    return FormatLine((items,), Range(_ROW_INDEX, start, stop))


def list_row_names(line: FormatLine) -> list[str]:
    """Returns the names in `line` if it can be one row around a vertical ellipsis, and else []."""
    names = _list_names(line) if len(line.alternatives) == 1 and not line.range else []
    return [name.text for name in names] if all(name.subscripts for name in names) else []


def _list_names(line: FormatLine) -> list[Name]:
    items = (item for item in line.alternatives[0] if not isinstance(item, Token))
    return [name for item in items for name in ([item] if isinstance(item, Name) else item.names)]


def _parse_repeat(parser: LineParser) -> Range:
    if not parser.accept_text("until"):
        loop_range = Range(stop=parser.parse_expression())
        parser.accept_text("times")
    elif parser.accept_text("eof"):
        loop_range = Range()
    else:
        items = _parse_items(parser)
        tokens = [item.text for item in items if isinstance(item, Token) and item.text]
        if not tokens or len(tokens) < len(items):
            raise InputError(Message("spec.error.sentinel"))
        loop_range = Range(sentinel=tuple(tokens))
    parser.accept_text(":")
    parser.expect_end()
    return loop_range


def _parse_range(parser: LineParser, alternatives: list[tuple[Item, ...]]) -> Range:
    """Only after `for` may the index be absent from the subscripts of `alternatives`."""
    has_keyword = parser.has_symbol("for")
    names = [x for items in alternatives for x in _list_names(FormatLine((items,)))]
    subscripts = [x for name in names for each in name.subscripts for x in walk_syntax(each)]
    match parse_conditions(parser):
        case [(start, "<" | "<=" as low, Name() as index), (other, "<" | "<=" as high, stop)]:
            if index == other and (has_keyword or index in subscripts):
                start = Call("+", (start, 1)) if low == "<" else start
                return Range(index.text, start, Call("-", (stop, 1)) if high == "<" else stop)
    raise InputError(Message("spec.error.format_range"))


def _parse_items(parser: LineParser) -> tuple[Item, ...]:
    """Parses items up to the first symbol that none can start with."""
    items: list[Item | None] = []  # None is an ellipsis.
    is_separated = True
    while True:
        kind, _, follows_space = parser.next_lexeme
        symbol = parser.accept_text(",", "-", ELLIPSIS, "..")
        if not symbol and kind not in ("name", "string", "number"):
            break
        if symbol in (None, "-") and not (follows_space or is_separated):
            cause = "subscript_braces" if symbol else "joined_items"
            raise InputError(Message(f"spec.error.{cause}"))
        is_separated = symbol in (",", ELLIPSIS, "..")
        if symbol == "-":
            if parser.next_lexeme.kind != "number":
                raise parser.make_error(Message("spec.error.a_value"))
            items.append(Token(f"-{parser.take_lexeme().text}"))
        elif symbol:
            items += [] if symbol == "," else [None]
        elif kind == "name":
            items.append(parser.parse_name())
        else:
            items += map(Token, parser.take_lexeme().text.split() or [""])
    while None in items:
        _merge_ellipsis(items)
    return tuple(filter(None, items))


def _merge_ellipsis(items: list[Item | None]) -> None:
    """Replaces the first ellipsis in `items`, and the elements around it, with an InlineArray."""
    position = items.index(None)
    before, after = _take_elements(items[:position][::-1]), _take_elements(items[position + 1 :])
    shared_texts = {name.text for name in before} & {name.text for name in after}
    if shared_texts:
        before = list(takewhile(lambda name: name.text in shared_texts, before))
    after = list(takewhile(lambda name: name.text in shared_texts, after))
    if not shared_texts and before:  # `K_i A_{i,1} ...` repeats only the names of the same rank.
        rank = len(before[0].subscripts)
        before = list(takewhile(lambda name: len(name.subscripts) == rank, before))
    rest = items[position + 1 :]
    if not before or not (after or all(isinstance(item, Token) for item in rest)):
        raise InputError(Message("spec.error.ellipsis"))
    names = tuple({name.text: name for name in reversed(before)}.values())
    stop = after[-1].subscripts[-1] if after else None
    array = InlineArray(names, Range(None, before[-1].subscripts[-1], stop))
    items[position - len(before) : position + 1 + len(after)] = [array]


def _take_elements(items: list[Item | None]) -> list[Name]:
    """Returns the leading `items` that are names with subscripts."""
    names = []
    for item in items:
        if not (isinstance(item, Name) and item.subscripts):
            break
        names.append(item)
    return names
