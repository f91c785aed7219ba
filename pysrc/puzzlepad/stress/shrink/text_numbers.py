"""Edits the numbers in an input's values, for the search of `number_search.py`."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from decimal import Decimal

from puzzlepad.engine.scheduler import Steps
from puzzlepad.spec.model import Value, Values, Variable
from puzzlepad.spec.shrink.bounds import clamp_values
from puzzlepad.spec.shrink.cells import Cell, read_cells, replace_cells
from puzzlepad.spec.shrink.dimensions import MAX_ITEM_COUNT
from puzzlepad.spec.shrink.editor import InputEditor
from puzzlepad.spec.writer import format_values
from puzzlepad.stress.shrink import decimals
from puzzlepad.stress.shrink.number_search import Attempt, Number

MAX_GROUPS = 12
MAX_ROUNDED_REALS = 60  # With more reals than this, they are only rounded all at once.
ROUNDED_DECIMAL_COUNTS = (0, 1, 2, 3, 6)

_PARSERS: dict[str, Callable[[str], Value]] = {"integer": int, "real": Decimal, "string": str}


class TextNumberEditor:
    """A NumberEditor. `try_edits` keeps the first of its edits that is smaller and still fails."""

    def __init__(
        self,
        editor: InputEditor,
        get_values: Callable[[], Values],
        try_edits: Callable[[Iterable[Values]], Steps[Attempt]],
    ) -> None:
        self._editor = editor
        self._get_values = get_values
        self._try_edits = try_edits
        tokens = self._read_tokens()
        self._cells = [cell for cell, token in tokens.items() if self._is_searched(cell, token)]
        self._cells.sort(key=_get_input_order)
        self._load_numbers()

    def list_groups(self) -> list[list[int]]:
        """Returns the indices of the numbers of each variable that has several."""
        groups: dict[Variable, list[int]] = {}
        for index, cell in enumerate(self._cells):
            groups.setdefault(cell.variable, []).append(index)
        return [group for group in groups.values() if len(group) > 1][:MAX_GROUPS]

    def round_reals(self) -> Steps[None]:
        """Rounds the reals to fewer decimals, all at once and then one at a time."""
        indices = [index for index, count in enumerate(self._decimal_counts) if count]
        singletons = [[index] for index in indices if 1 < len(indices) <= MAX_ROUNDED_REALS]
        for group in (indices, *singletons) if indices else ():
            for tokens in self._list_roundings(group):
                if (yield from self._try_tokens(tokens)) is Attempt.SHRUNK:
                    break

    def try_values(self, targets: Mapping[int, int]) -> Steps[Attempt]:
        return self._try_tokens(
            {
                index: decimals.format_number(value, self._decimal_counts[index])
                for index, value in targets.items()
            }
        )

    def _list_roundings(self, indices: list[int]) -> Iterator[dict[int, str]]:
        for decimal_count in ROUNDED_DECIMAL_COUNTS:
            for increment in (0, decimals.get_unit(decimal_count) - 1):  # Down, and then up.
                tokens = {}
                for index in indices:
                    value = self.numbers[index].value
                    value += -increment if value < 0 else increment
                    if decimal_count < self._decimal_counts[index]:
                        tokens[index] = decimals.format_number(value, decimal_count)
                yield tokens

    def _try_tokens(self, tokens: Mapping[int, str]) -> Steps[Attempt]:
        cells = {self._cells[index]: token for index, token in tokens.items()}
        replacements = {cell: _PARSERS[cell.variable.kind](x) for cell, x in cells.items()}
        values = replace_cells(self._get_values(), replacements)
        editor = self._editor
        # Lowering M in `X <= M` also lowers X. A size stays, so that the cells do too.
        bounds = [x for x in editor.structure.bounds if x.variable in editor.value_variables]
        clamp_values(bounds, values)
        if (attempt := (yield from self._try_edits([values]))) is Attempt.SHRUNK:
            self._load_numbers()
        return attempt

    def _is_searched(self, cell: Cell, token: str) -> bool:
        if decimals.parse_number(token) is None:
            return False
        return cell.variable in self._editor.value_variables or int(token) > MAX_ITEM_COUNT

    def _read_tokens(self) -> dict[Cell, str]:
        tokens: dict[Cell, str] = {}
        for variable in self._editor.spec.variables.values():
            cells = read_cells(self._get_values(), variable)
            tokens.update(zip(cells, format_values(variable, cells.values()), strict=True))
        return tokens

    def _load_numbers(self) -> None:
        tokens = list(map(self._read_tokens().__getitem__, self._cells))
        self._decimal_counts = list(map(decimals.count_decimals, tokens))
        self.numbers = [
            Number(decimals.parse_number(token) or 0, decimals.get_unit(decimal_count))
            for token, decimal_count in zip(tokens, self._decimal_counts, strict=True)
        ]


def _get_input_order(cell: Cell) -> list[tuple[int, int]]:
    """Orders by line of the input. Within a line, a stable sort keeps the variables' order."""
    steps = zip(cell.variable.loops, cell.path, strict=True)
    return [*((loop.line, position) for loop, position in steps), (cell.variable.line, -1)]
