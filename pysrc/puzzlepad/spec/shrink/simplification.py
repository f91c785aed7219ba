"""Replaces numbers and letters with the simplest ones that the spec allows."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from functools import cached_property

from puzzlepad.spec.model import (
    Alphabet,
    Constant,
    Decimals,
    InputSpec,
    Membership,
    Value,
    Values,
    Variable,
    make_reference,
)
from puzzlepad.spec.shrink.bounds import Bound
from puzzlepad.spec.shrink.cells import Cell, read_cells, replace_cells

MAX_MERGED_LETTERS = 8  # With more distinct letters, they are not replaced one at a time.


def find_simplest_value(spec: InputSpec, bounds: list[Bound], variable: Variable) -> Value | None:
    """Returns the least member or the integer nearest to 0. None if `variable` has no constant."""
    decimal_count = 0
    for each in spec.constraints:
        if isinstance(each, Decimals) and each.variable is variable:
            decimal_count = each.min_count
        elif isinstance(each, Membership) and each.operand == make_reference(variable):
            members = [member for member in each.members if isinstance(member, int | str)]
            if members and variable.kind != "real":
                return min(members, key=lambda member: (len(str(member)), member))
    limits = [
        (bound.is_upper, bound.round_limit(bound.limit.value))
        for bound in bounds
        if bound.variable is variable and isinstance(bound.limit, Constant)
    ]
    if not limits:
        return None
    number = max([0, *(limit for is_upper, limit in limits if not is_upper)])
    number = min([number, *(limit for is_upper, limit in limits if is_upper)])
    return Decimal(f"{Decimal(number):.{decimal_count}f}") if variable.kind == "real" else number


class LetterEditor:
    """Edits the characters of the string `variables`, and keeps the lengths."""

    def __init__(self, spec: InputSpec, variables: Sequence[Variable], values: Values) -> None:
        self._values = values
        self._strings = {
            cell: str(text) for each in variables for cell, text in read_cells(values, each).items()
        }
        self._letters = list(dict.fromkeys("".join(self._strings.values())))
        declared = "".join(
            each.characters
            for each in spec.constraints
            if isinstance(each, Alphabet) and each.variable in variables
        )
        self._alphabet = sorted(set(declared or self._letters) - {" "})

    @cached_property
    def positions(self) -> list[tuple[Cell, int]]:
        """The cell and the offset of each character that is above the least letter."""
        least = self._alphabet[0] if self._alphabet else ""
        return [
            (cell, offset)
            for cell, text in self._strings.items()
            for offset, letter in enumerate(text)
            if letter > least
        ]

    def lower_letters(self, chunk: range) -> Values:
        """Replaces the characters at `positions[chunk]` with the least letter."""
        positions = self.positions[chunk.start : chunk.stop]
        letters = {cell: list(self._strings[cell]) for cell in {cell for cell, _ in positions}}
        for cell, offset in positions:
            letters[cell][offset] = self._alphabet[0]
        return replace_cells(self._values, {cell: "".join(x) for cell, x in letters.items()})

    def list_substitutions(self) -> Iterator[Values]:
        """Yields edits that keep equal letters equal: ranks, and then one letter for another."""
        letters = [letter for letter in self._letters if letter != " "]
        tables = [dict(zip(x, self._alphabet, strict=False)) for x in (letters, sorted(letters))]
        if len(letters) <= MAX_MERGED_LETTERS:
            lower_letters = self._alphabet[: len(letters)]
            tables += [{old: new} for old in letters for new in lower_letters if new < old]
        for table in map(str.maketrans, tables):
            strings = {cell: text.translate(table) for cell, text in self._strings.items()}
            yield replace_cells(self._values, strings)
