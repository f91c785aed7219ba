"""Tokenizes one line of a spec, and parses its expressions. Names are resolved later."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal, NamedTuple

from puzzlepad.core.errors import InputError
from puzzlepad.core.messages import Message
from puzzlepad.spec.syntax.lines import STRING

MAX_NESTING_DEPTH = 20
MAX_OPERAND_COUNT = 100  # In one expression.
ELLIPSIS = "..."
TUPLE = "(,)"
FUNCTION_NAMES = frozenset({"sum", "min", "max", "count", "abs", "len"})
KEYWORDS = frozenset({"for", "in"})

_SYMBOLS = {"==": "=", "**": "^"}
_SUPERSCRIPTS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹", "0123456789")
_TOKEN = re.compile(
    rf"(?P<space>\s*)(?:(?P<string>{STRING})|(?P<power>[⁰¹²³⁴-⁹]+)"
    r"|(?P<number>[0-9]+(?:\.[0-9]+)?(?:[eE][-+]?[0-9]{1,3}(?![0-9]))?)"
    r"|(?P<name>[^\W\d_⁰¹²³⁴-⁹][^\W_⁰¹²³⁴-⁹]*)|(?P<symbol>\.\.\.?|[<>!=]=|\*\*|\S))"
)
_GROUPED_NUMBER = re.compile(r"[1-9][0-9]{0,2}(?:[,_][0-9]{3})+(?![0-9])")


class Lexeme(NamedTuple):
    kind: str  # "name", "number", "string", "symbol" or "end".
    text: str  # A string's is its value.
    follows_space: bool = True


@dataclass(frozen=True)
class Name:
    text: str
    subscripts: tuple[Syntax, ...] = ()


@dataclass(frozen=True)
class Call:
    """An operator, a function, TUPLE, or "|" for a pair of bars."""

    function: str
    arguments: tuple[Syntax, ...]


Syntax = int | Fraction | str | Name | Call


class LineParser:
    def __init__(self, code: str) -> None:
        self._lexemes = [*_tokenize_code(code), Lexeme("end", "")]
        self._index = 0
        self._depth = 0
        self._operand_count = 0

    @property
    def next_lexeme(self) -> Lexeme:
        return self._lexemes[self._index]

    @property
    def lexemes(self) -> list[Lexeme]:
        """Those that have not been consumed."""
        return self._lexemes[self._index : -1]

    def split_lexemes(self, offset: int) -> LineParser:
        """Moves `lexemes[offset:]` to a new parser, and returns it."""
        start, rest = self._index + offset, LineParser("")
        rest._lexemes[:0] = self._lexemes[start:-1]
        del self._lexemes[start:-1]
        return rest

    @property
    def is_at_end(self) -> bool:
        return self.next_lexeme.kind == "end"

    def has_symbol(self, *symbols: str) -> bool:
        """Whether any of `symbols` occurs in the rest of the line."""
        return any(each.kind == "symbol" and each.text in symbols for each in self.lexemes)

    def take_lexeme(self) -> Lexeme:
        lexeme = self.next_lexeme
        self._index += not self.is_at_end
        return lexeme

    def accept_text(self, *texts: str) -> str | None:
        """Consumes and returns the next symbol or word, if in lower case it is one of `texts`."""
        kind, text, _ = self.next_lexeme
        if kind in ("symbol", "name") and text.lower() in texts:
            return self.take_lexeme().text.lower()
        return None

    def expect_text(self, text: str) -> None:
        if not self.accept_text(text):
            raise self.make_error(f"“{text}”")

    def expect_end(self) -> None:
        if not self.is_at_end:
            raise self.make_error(Message("spec.error.end_of_line"))

    def make_error(self, expected: str | Message) -> InputError:
        found = (
            Message("spec.error.end_of_line") if self.is_at_end else f"“{self.next_lexeme.text}”"
        )
        return InputError(Message("spec.error.expected", expected=expected, found=found))

    def parse_list(self, closer: Literal[")", "]", "}"]) -> tuple[Syntax, ...]:
        """Parses expressions that are separated by commas, and then `closer`."""
        items = [self.parse_expression()]
        while self.accept_text(","):
            items.append(self.parse_expression())
        self.expect_text(closer)
        return tuple(items)

    def parse_operand(self) -> Syntax:
        """Parses an expression, or a tuple such as `(U_i, V_i)`."""
        start = self._index
        if self.accept_text("(") and len(items := self.parse_list(")")) > 1:
            return Call(TUPLE, items)
        self._index = start
        return self.parse_expression()

    def parse_expression(self) -> Syntax:
        if not self._depth:
            self._operand_count = 0
        left = self._parse_product()
        while operator := self.accept_text("+", "-"):
            left = Call(operator, (left, self._parse_product()))
        return left

    def parse_name(self) -> Name:
        """Parses a name with its subscripts: `A_i`, `A_{i,j}` or `A[i][j]`."""
        if self.next_lexeme.kind != "name":
            raise self.make_error(Message("spec.error.a_name"))
        text = self.take_lexeme().text
        subscripts: list[Syntax] = []
        while opener := self.accept_text("_", "["):
            if opener == "[" or self.accept_text("{"):
                subscripts += self.parse_list("]" if opener == "[" else "}")
            elif self.next_lexeme.kind == "name":
                subscripts.append(Name(self.take_lexeme().text))
            else:
                subscripts.append(self._parse_number())
        return Name(text, tuple(subscripts))

    def _parse_product(self) -> Syntax:
        left = self._parse_factor()
        while True:
            kind, text, follows_space = self.next_lexeme
            is_implicit = not follows_space and (kind == "name" or (kind, text) == ("symbol", "("))
            operator = "*" if is_implicit else self.accept_text("*", "/", "%", "mod")
            if not operator:
                return left
            left = Call(operator.replace("mod", "%"), (left, self._parse_factor()))

    def _parse_factor(self) -> Syntax:
        self._depth += 1
        self._operand_count += 1
        if self._depth > MAX_NESTING_DEPTH or self._operand_count > MAX_OPERAND_COUNT:
            raise InputError(Message("spec.error.too_complex"))
        factor: Syntax
        if sign := self.accept_text("-", "+"):
            factor = Call(sign, (0, self._parse_factor()))
        else:
            factor = self._parse_atom()
            if self.accept_text("^"):
                factor = Call("^", (factor, self._parse_factor()))
        self._depth -= 1
        return factor

    def _parse_atom(self) -> Syntax:
        kind, text, _ = self.next_lexeme
        if kind == "string":
            return self.take_lexeme().text
        if kind == "name":
            if text.lower() in FUNCTION_NAMES and self._lexemes[self._index + 1].text == "(":
                self._index += 2
                return Call(text.lower(), self.parse_list(")"))
            if text.lower() == "sum" and self._lexemes[self._index + 1].kind == "name":
                self._index += 1
                self.accept_text("of")
                return Call("sum", (self.parse_name(),))
            return self.parse_name()
        if opener := self.accept_text("(", "{", "|"):
            inner = self.parse_expression()
            self.expect_text({"(": ")", "{": "}", "|": "|"}[opener])
            return Call("|", (inner,)) if opener == "|" else inner
        return self._parse_number()

    def _parse_number(self) -> int | Fraction:
        if self.next_lexeme.kind != "number":
            raise self.make_error(Message("spec.error.a_value"))
        number = Fraction(self.take_lexeme().text)
        return int(number) if number.denominator == 1 else number


def flatten_name(name: Name) -> str:
    """Returns the text of a scalar's name that has a subscript, such as `x_1` or `S_x`."""
    parts = (each.text if isinstance(each, Name) else str(each) for each in name.subscripts)
    return "_".join([name.text, *parts])


def walk_syntax(syntax: Syntax) -> Iterator[Syntax]:
    """Yields `syntax` and all its subexpressions, in preorder."""
    yield syntax
    if isinstance(syntax, Name | Call):
        for child in syntax.subscripts if isinstance(syntax, Name) else syntax.arguments:
            yield from walk_syntax(child)


def substitute_syntax(syntax: Syntax, replacements: Mapping[Syntax, Syntax]) -> Syntax:
    """Replaces each outermost subexpression that is a key of `replacements`."""
    if syntax in replacements:
        return replacements[syntax]
    if isinstance(syntax, Name):
        subscripts = tuple(substitute_syntax(each, replacements) for each in syntax.subscripts)
        return Name(syntax.text, subscripts)
    if isinstance(syntax, Call):
        arguments = tuple(substitute_syntax(each, replacements) for each in syntax.arguments)
        return Call(syntax.function, arguments)
    return syntax


def _tokenize_code(code: str) -> list[Lexeme]:
    lexemes: list[Lexeme] = []
    offset = bracket_depth = 0
    while match := _TOKEN.match(code, offset):
        kind = match.lastgroup or ""
        text, follows_space, offset = match[kind], bool(match["space"]), match.end()
        if kind == "string":
            text = re.sub(r"\\(.)", r"\1", text[1:-1])
        elif kind == "power":
            lexemes.append(Lexeme("symbol", "^"))
            kind, text = "number", text.translate(_SUPERSCRIPTS)
        elif kind == "symbol" or text.lower() in KEYWORDS:
            kind, text = "symbol", _SYMBOLS.get(text, text.lower())
            bracket_depth += (text in "([{") - (text in ")]}")
        # Within brackets, a comma separates arguments: min(1,100).
        elif not bracket_depth and (grouped := _GROUPED_NUMBER.match(code, match.start(kind))):
            text, offset = re.sub("[,_]", "", grouped[0]), grouped.end()
        lexemes.append(Lexeme(kind, text, follows_space))
    return lexemes
