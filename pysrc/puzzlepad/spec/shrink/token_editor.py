"""Edits an input with no known layout, as lines of tokens, and guesses which token is a count."""

import re
from collections.abc import Iterator
from itertools import chain

from puzzlepad.spec.model import InputSpec, Line, Loop, Values, Variable
from puzzlepad.spec.shrink.cells import Cell, Path, replace_cells
from puzzlepad.spec.shrink.dimensions import Dimension
from puzzlepad.spec.shrink.editor import InputEditor, ItemList

MAX_COUNTS_PER_LINE = 3
MAX_COUNT_DIGITS = 9

_REAL = re.compile(r"-?\d+\.\d+", re.ASCII)


def _build_spec() -> InputSpec:
    lines = Loop(None, 1, names=("token",))
    tokens = Loop(lines, 1, is_inline=True, names=("token",))
    variable = Variable("token", (lines, tokens), 2, 1, "string")
    lines.body, tokens.body = (Line((tokens,), 1),), (variable,)
    return InputSpec(("",), (lines,), {variable.name: variable})


class TokenEditor(InputEditor):
    """Unlike a spec's reader, it keeps blank lines and consecutive spaces."""

    def __init__(self) -> None:
        super().__init__(_build_spec(), is_inferred=True)
        self._token = self.spec.variables["token"]

    def read_values(self, text: str) -> Values:
        lines = (line.rstrip(" ") for line in text.removesuffix("\n").split("\n"))
        return {"token": [line.split(" ") if line else [] for line in lines]}

    def list_items(self, dimension: Dimension, path: Path, values: Values) -> ItemList:
        items = super().list_items(dimension, path, values)
        if len(path) == 2 and _REAL.fullmatch(values["token"][path[0]][path[1]]):
            return items._replace(size=0)  # Deleting its characters could leave ".5".

        def propose_edits(chunk: range) -> Iterator[Values]:
            for edited in items.propose_edits(chunk):
                row, column, *_ = (*path, chunk.start, 0)
                counts = self._find_counts(values["token"], row, column)
                # A chunk of lines may be one case.
                for decrement in dict.fromkeys((len(chunk), len(chunk) if path else 1)):
                    for cell, count in counts.items():
                        if decrement <= count <= items.size + 1:
                            yield replace_cells(edited, {cell: str(count - decrement)})
                yield edited

        return items._replace(propose_edits=propose_edits)

    def _find_counts(self, rows: list[list[str]], row: int, column: int) -> dict[Cell, int]:
        """Returns the leading integers of the lines likeliest to count what starts at a token."""
        header = next((at for at in range(row - 1, 0, -1) if len(rows[at]) != len(rows[row])), 0)
        positions = chain.from_iterable(
            ((at, offset) for offset in range(min(MAX_COUNTS_PER_LINE, len(rows[at]))))
            for at in (0, header, max(0, row - 1), row)
        )
        tokens = {(at, offset): rows[at][offset] for at, offset in positions}
        return {
            Cell(self._token, position): int(token)
            for position, token in tokens.items()
            if position < (row, column) and token.isdecimal() and len(token) <= MAX_COUNT_DIGITS
        }
