"""Overwrites values to meet what bounds cannot: `A_1 = 0`, `S_1 != "0"`, symmetry, counts."""

from collections import defaultdict
from collections.abc import Iterator
from decimal import Decimal
from fractions import Fraction
from typing import Any

from puzzlepad.spec.evaluation import COMPARATORS, Scope
from puzzlepad.spec.generation.drawing.cells import Cell, get_part, list_paths, set_part
from puzzlepad.spec.generation.drawing.occurrences import fit_items, fit_occurrences
from puzzlepad.spec.generation.drawing.sampler import Sampler
from puzzlepad.spec.generation.drawing.state import DrawError, DrawState
from puzzlepad.spec.generation.drawing.words import WordDrawer, get_alphabet
from puzzlepad.spec.generation.planning.plan import DESCENDING_PROPERTIES, DISTINCT_PROPERTIES, Plan
from puzzlepad.spec.model import (
    Comparison,
    Constant,
    Expression,
    Membership,
    Operation,
    Property,
    Reference,
    Values,
    Variable,
    walk_constraint,
)
from puzzlepad.spec.properties import ORDER_BY_PROPERTY

MAX_CANDIDATE_COUNT = 12  # The random values that are tried for one cell.
CELL_WORK = 20  # Of trying one. See `DrawState.work`.
NODE_OPERATIONS = 4  # Of evaluating one node of an expression. See `OperationBudget`.
COPIED_CHARS_PER_OPERATION = 5_000


class Repairer:
    """Makes one pass over the constraints. The caller validates the result."""

    def __init__(self, plan: Plan, state: DrawState, sampler: Sampler) -> None:
        self._plan, self._state, self._sampler = plan, state, sampler
        self._values: Values = state.values
        self._fixed_cells: dict[Cell, None] = {}  # Those that a constraint has read.

    def repair_values(self) -> None:
        plan = self._plan
        for constraint in plan.cell_constraints:
            self._repair_cells(constraint)
        groups = defaultdict(list)
        for each in plan.occurrences:
            if self._is_changeable(each.variable):
                groups[each.variable, each.quantity.depth].append(each)
        for (variable, _), counted in groups.items():
            fillers = self._list_fillers(variable)
            fit_occurrences(self._values, self._sampler, counted, fillers, self._fixed_cells)
        for symmetry in plan.symmetries:
            if self._is_changeable(symmetry.variables[0]):
                self._mirror_matrices(symmetry)

    def _is_changeable(self, variable: Variable) -> bool:
        """Whether no loop's length may depend on its values."""
        return variable.kind == "string" or not self._plan.quantity_by_name[variable.name].is_size

    def _list_fillers(self, variable: Variable) -> list[Any]:
        if variable.kind == "string":
            return list(get_alphabet(variable, self._plan.texts[variable.name]).replace(" ", ""))
        quantity = self._plan.quantity_by_name[variable.name]
        start = max(quantity.low, min(0, quantity.high - 3))
        return quantity.members or list(range(start, min(start + 3, quantity.high) + 1))

    def _mirror_matrices(self, symmetry: Property) -> None:
        variable, values = symmetry.variables[0], self._values
        for path in list(list_paths(values, variable, (), len(symmetry.loops))):
            rows = get_part(values, variable, path)
            if any(row is None or len(row) != len(rows) for row in rows):
                raise DrawError(symmetry.line)
            pairs = enumerate(zip(rows, zip(*rows, strict=True), strict=True))
            rows = [[*column[:index], *row[index:]] for index, (row, column) in pairs]
            is_text = variable.kind == "string" and len(variable.loops) == len(path) + 1
            set_part(values, variable, path, list(map("".join, rows)) if is_text else rows)

    def _repair_cells(self, constraint: Comparison | Membership) -> None:
        scope = Scope(self._values)
        nodes = list(walk_constraint(constraint))
        are_cells_kept = bool(self._plan.occurrences) or len(self._plan.cell_constraints) > 1
        for _ in scope.iterate_loops(constraint.loops):
            self._state.budget.spend_operations(NODE_OPERATIONS * len(nodes))
            is_met = _is_met(constraint, scope)
            if is_met and not are_cells_kept:
                continue
            self._state.budget.spend_operations(NODE_OPERATIONS * len(nodes))
            cells = self._list_cells(nodes, scope)
            if not is_met and not any(self._try_cell(constraint, scope, x) for x in cells):
                return
            self._fixed_cells |= dict.fromkeys(cells)

    def _list_cells(self, nodes: list[Expression], scope: Scope) -> list[Cell]:
        """Returns the cells that `nodes` read and that may change, the best to change first."""
        offsets = {
            id(each.operands[0]): each.operands[1]
            for each in nodes
            if isinstance(each, Operation) and each.operator == "char"
        }
        references = (each for each in nodes if isinstance(each, Reference))
        found = (_find_cell(each, offsets, scope) for each in references)
        cells = [cell for cell in found if cell and self._is_changeable(cell.variable)]
        order = self._plan.quantity_by_name
        cells.sort(
            key=lambda x: (order[x.variable.name].order, x.path, x.offset or 0), reverse=True
        )
        return sorted(cells, key=self._fixed_cells.__contains__)

    def _try_cell(self, constraint: Comparison | Membership, scope: Scope, cell: Cell) -> bool:
        """Whether some value of `cell` meets `constraint`. If so, that value is stored."""
        values = self._values
        original = cell.get_value(values)
        copied_count = 0 if cell.offset is None else len(get_part(values, cell.variable, cell.path))
        for candidate in self._list_candidates(constraint, scope, cell):
            length = len(candidate) if isinstance(candidate, str) else 0
            self._state.add_work(CELL_WORK + length, constraint.line)
            self._state.budget.spend_operations(
                CELL_WORK + copied_count // COPIED_CHARS_PER_OPERATION
            )
            cell.set_value(values, candidate)
            if _is_met(constraint, scope):
                self._restore_properties(cell, original)
                return True
        cell.set_value(values, original)
        return False

    def _restore_properties(self, cell: Cell, original: Any) -> None:
        """Keeps a distinct or sorted array so, after `cell` has changed from `original`."""
        if cell.offset is not None or not cell.path:
            return
        items, index = get_part(self._values, cell.variable, cell.path[:-1]), cell.path[-1]
        for each in self._plan.spec.constraints:
            if not isinstance(each, Property) or each.variables != (cell.variable,):
                continue
            self._state.add_work(len(items), each.line)
            value = items[index]
            if each.name == "distinct":
                items[:] = [
                    original if x == value and at != index else x for at, x in enumerate(items)
                ]
            elif each.name in ORDER_BY_PROPERTY and isinstance(value, int) and None not in items:
                sign = -1 if each.name in DESCENDING_PROPERTIES else 1
                gap = each.name in DISTINCT_PROPERTIES
                items[:] = [
                    sign * (min if at < index else max)(sign * x, sign * value + gap * (at - index))
                    for at, x in enumerate(items)
                ]

    def _list_candidates(
        self, constraint: Comparison | Membership, scope: Scope, cell: Cell
    ) -> Iterator[Any]:
        sampler, variable = self._sampler, cell.variable
        if isinstance(constraint, Membership):
            hints = sampler.shuffle_items(list(constraint.members))
        else:
            hints = [
                scope.evaluate_expression(each) for each in (constraint.left, constraint.right)
            ]
        numbers = [each for each in hints if not isinstance(each, str)]
        texts = [each for each in hints if isinstance(each, str) and each]
        texts = [each for each in texts if variable.has_spaces or each.split() == [each]]
        if variable.kind != "string":
            yield from self._list_numbers(cell, numbers)
        elif cell.offset is None:
            yield from self._list_words(constraint, cell, numbers)
            yield from texts
        else:
            letters = self._list_fillers(variable)
            yield from (sampler.pick_item(letters) for _ in range(3))
            yield from (each for each in texts if len(each) == 1)
            yield from letters

    def _list_words(
        self, constraint: Comparison | Membership, cell: Cell, hints: list[Any]
    ) -> Iterator[str]:
        """Yields the word of `cell` with a counted character `hints` times, and then new words."""
        sampler, variable, word = self._sampler, cell.variable, cell.get_value(self._values)
        for node in walk_constraint(constraint):
            match node:
                case Operation("occurrences", (_, Constant(str(item)))) if len(item) == 1:
                    fillers = [each for each in self._list_fillers(variable) if each != item]
                    for count in (int(hint) + step for step in (0, 1, -1) for hint in hints):
                        characters = list(word)
                        fit_items(
                            sampler, characters, {item: min(count, len(word))}, fillers, set()
                        )
                        yield "".join(characters)
        words = WordDrawer(sampler, variable, self._plan.texts[variable.name])
        yield from (words.draw_word(len(word), is_uniform=True) for _ in range(MAX_CANDIDATE_COUNT))

    def _list_numbers(self, cell: Cell, hints: list[Any]) -> Iterator[int | Decimal]:
        """Yields random values of `cell`, and then those that would equalize the two `hints`."""
        state, quantity = self._state, self._plan.quantity_by_name[cell.variable.name]
        state.budget.spend_operations(CELL_WORK * MAX_CANDIDATE_COUNT)
        state.path[:] = cell.path
        try:
            domain = state.find_domain(quantity)
        finally:
            state.path.clear()
        unit, original = quantity.unit, Fraction(cell.get_value(self._values))
        gap = Fraction(hints[0]) - Fraction(hints[-1])
        targets = [*map(Fraction, hints[:MAX_CANDIDATE_COUNT]), original + gap, original - gap]
        indices = self._sampler.list_value_indices(quantity, domain, 2)
        indices += (domain.find_index(int(x * unit) + step) for step in (0, 1, -1) for x in targets)
        indices += [
            0,
            domain.size - 1,
            *self._sampler.list_indices(0, domain.size, MAX_CANDIDATE_COUNT),
        ]
        for value in domain.list_values(indices):
            is_real = cell.variable.kind == "real"
            yield Decimal(f"{value}E-{len(str(unit)) - 1}") if is_real else value


def _is_met(constraint: Comparison | Membership, scope: Scope) -> bool:
    if isinstance(constraint, Membership):
        value = scope.evaluate_expression(constraint.operand)
        return value is None or value in constraint.members
    left, right = map(scope.evaluate_expression, (constraint.left, constraint.right))
    return left is None or right is None or COMPARATORS[constraint.operator](left, right)


def _find_cell(reference: Reference, offsets: dict[int, Expression], scope: Scope) -> Cell | None:
    """Returns None if `reference` has no value, or ranges over the loop of an aggregate."""
    try:
        path = tuple(map(scope.evaluate_expression, reference.subscripts))
        value = scope.evaluate_expression(reference)
        offset = (
            scope.evaluate_expression(offsets[id(reference)]) if id(reference) in offsets else None
        )
    except KeyError:
        return None
    if value is None or (offset is not None and offset not in range(len(value))):
        return None
    return Cell(reference.variable, path, offset)
