"""Parses the index range that ends a line, such as `(1 <= i < j <= N)` or `for i in 1..N`."""

from collections.abc import Container, Iterator, Sequence
from itertools import product
from typing import NamedTuple

from puzzlepad.spec.model import Comparator
from puzzlepad.spec.syntax.expressions import ELLIPSIS, Lexeme, LineParser, Syntax

OPERATORS = ("<", "<=", ">", ">=", "=", "!=")
_COMPARATORS: dict[str, Comparator] = {
    "<": "<",
    "<=": "<=",
    ">": "<",
    ">=": "<=",
    "=": "=",
    "!=": "!=",
}
_FILLERS = ("for", "if", "all", "each", "every", "and", ",", "(", ")", ":")


class Condition(NamedTuple):
    left: Syntax
    operator: Comparator
    right: Syntax


def make_condition(left: Syntax, operator: str, right: Syntax) -> Condition:
    """Exchanges the sides if `operator` is `>` or `>=`."""
    if operator.startswith(">"):
        left, right = right, left
    return Condition(left, _COMPARATORS[operator], right)


def split_index_range(parser: LineParser, variable_names: Container[str] = ()) -> LineParser:
    """Removes the index range from `parser`, and returns a parser for it, which may be empty."""
    lexemes = parser.lexemes
    texts = ["" if each.kind == "string" else each.text for each in lexemes]
    depth = group_start = 0
    for offset, text in enumerate(texts):
        if depth == 0:
            group_start = offset
            if text in ("for", "if") or _starts_listed_range(lexemes, offset, variable_names):
                return parser.split_lexemes(offset)
        elif text in (*OPERATORS, "for", "in") and group_start and texts[group_start] == "(":
            return parser.split_lexemes(group_start)
        depth += (text in ("(", "[", "{")) - (text in (")", "]", "}"))
    return parser.split_lexemes(len(lexemes))


def _starts_listed_range(
    lexemes: Sequence[Lexeme], offset: int, variable_names: Container[str]
) -> bool:
    """Whether the lexemes from `offset` are like `, 1 <= i <=`."""
    match [each.text for each in lexemes[offset : offset + 5]]:
        case [",", _, "<" | "<=", "i" | "j" as index, "<" | "<=" | ","]:
            return index not in variable_names
    return False


def parse_conditions(parser: LineParser) -> list[Condition]:
    """Returns no condition for `for all i`. `i in 1..N` gives `1 <= i` and `i <= N`."""
    conditions: list[Condition] = []
    while not parser.is_at_end:
        if not parser.accept_text(*_FILLERS):
            conditions += _parse_chain(parser)
    return conditions


def _parse_chain(parser: LineParser) -> Iterator[Condition]:
    lefts = _parse_operands(parser)
    if parser.has_symbol(ELLIPSIS, "..") and parser.accept_text("in", "="):
        start, stop = _parse_interval(parser)
        for index in lefts:
            yield from (Condition(start, "<=", index), Condition(index, "<=", stop))
        return
    is_first = True
    while operator := parser.accept_text(*OPERATORS):
        # Only `1 <= i, j <= N` has a list. After `i <= N`, a comma starts another chain.
        is_list = is_first and isinstance(lefts[0], int)
        rights = _parse_operands(parser) if is_list else [parser.parse_expression()]
        yield from (make_condition(left, operator, right) for left, right in product(lefts, rights))
        lefts, is_first = rights, False
    if is_first and parser.next_lexeme.text not in ("", "(", ")"):
        raise parser.make_error("“<=”")


def _parse_operands(parser: LineParser) -> list[Syntax]:
    """Parses an expression, or two indices that a comma separates."""
    operands = [parser.parse_expression()]
    following = parser.lexemes[:2]
    if [each.text for each in following] in ([",", "j"], [",", "k"]):
        parser.take_lexeme()
        operands.append(parser.parse_name())
    return operands


def _parse_interval(parser: LineParser) -> tuple[Syntax, Syntax]:
    """Returns the first and the last value of `1..N` or of `1, 2, ..., N`."""
    start = expected = parser.parse_expression()
    while parser.accept_text(",") and parser.next_lexeme.kind == "number":
        expected = expected + 1 if isinstance(expected, int) else ELLIPSIS
        if parser.next_lexeme.text != str(expected):
            raise parser.make_error(f"“{expected}”")
        parser.take_lexeme()
    if not parser.accept_text(ELLIPSIS):
        parser.expect_text("..")
    parser.accept_text(",")
    return start, parser.parse_expression()
