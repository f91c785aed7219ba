"""A token is a word or a fixed phrase, with the role of its particle.

Text in parentheses is an *aside* of the token before it.
"""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from puzzlepad.spec.inference.korean.particles import Role
from puzzlepad.spec.inference.korean.restrictions import Restriction

TokenKind = Literal[
    "filler",  # A phrase that says nothing about the values, such as "공백으로 구분되어".
    "line",
    "given",  # A verb that presents input, such as "주어진다".
    "means",  # "나타내는" and its synonyms.
    "restriction",
    "formula",
    "ordinal",
    "count",
    "name",
    "word",  # A Latin word that is probably not a name.
    "literal",
    "noun",
    "verb",
]


@dataclass(eq=False)
class Token:
    kind: TokenKind
    text: str  # A noun's stem, a name, a count's expression or a literal with its quotes.
    role: Role = "none"
    source: str = ""  # The token as written, with its particle.
    restriction: Restriction | None = None
    run_length: str | None = None  # "N" for the name in `A_1, ..., A_N`.
    line_form: str | None = None  # The group of the "line" pattern that matched.
    has_comma: bool = False
    asides: list[str] = field(default_factory=list)


class Clause(NamedTuple):
    tokens: list[Token]

    @property
    def text(self) -> str:
        return " ".join(token.source + "," * token.has_comma for token in self.tokens)

    @property
    def content(self) -> list[Token]:
        return [token for token in self.tokens if token.kind != "filler"]

    def has_kind(self, *kinds: TokenKind) -> bool:
        return any(token.kind in kinds for token in self.tokens)
