"""The values drawn so far, and the evaluation of polynomials and domains on them."""

import operator
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import repeat
from typing import Any

from puzzlepad.spec.evaluation import apply_operator, broadcast_value
from puzzlepad.spec.generation.drawing.budget import ELEMENTS_PER_OPERATION, OperationBudget
from puzzlepad.spec.generation.drawing.domain import Domain
from puzzlepad.spec.generation.planning.quantities import Function, Polynomial, Quantity, Relation
from puzzlepad.spec.model import Loop, Values
from puzzlepad.spec.properties import is_prime

MAX_INPUT_SIZE = 1_200_000  # The values and the characters of strings. See `Quantity.weight`.
SCALAR_WORK = 5
MAX_ATTEMPT_WORK = 3_000_000
BITS_PER_WORK = 256  # Of the result of a function, such as a power.
FUNCTION_OPERATIONS = 4  # Of applying a `Function` once. See `OperationBudget`.
RELATION_TESTS = {">=": operator.ge, "=": operator.eq, "!=": operator.ne}


class DrawError(Exception):
    """The values drawn so far leave no way to meet the spec's `line`."""

    def __init__(self, line: int) -> None:
        super().__init__(line)
        self.line = line
        self.work = 0  # That of the failed attempt. See `DrawState.work`.


class TooLargeError(DrawError):
    """The input would exceed MAX_INPUT_SIZE."""


class DrawState:
    """`values` has the form of `Values`, with a key for each quantity.

    `path` holds the position in each enclosing loop. A quantity that is one loop deeper than
    `path` evaluates to a column: a list of `row_count` values.
    """

    def __init__(self, budget: OperationBudget) -> None:
        self.budget = budget
        self.iteration_counts: Counter[Loop] = Counter()  # Over all runs of each loop.
        self.values: Values = {}
        self.path: list[int] = []
        self.row_count = 0
        self.has_unchecked_graph = False  # Whether one has no edge, or an edge was redrawn.
        self.work = 0  # The values drawn. One that is drawn or tested alone counts as SCALAR_WORK.

    def add_work(self, amount: int, line: int) -> None:
        """Raises DrawError at `line` past MAX_ATTEMPT_WORK, so that a smaller input is tried."""
        self.work += amount
        self.budget.spend_operations(amount)
        if self.work > MAX_ATTEMPT_WORK:
            raise DrawError(line)

    def get_value(self, key: str, depth: int) -> Any:
        value = self.values[key]
        for position in self.path[:depth]:
            value = value[position]
        return value

    def set_value(self, key: str, value: Any) -> None:
        if self.path:
            self.get_value(key, len(self.path) - 1)[self.path[-1]] = value
        else:
            self.values[key] = value

    def iterate_paths(self, key: str, loops: Sequence[Loop]) -> Iterator[None]:
        """Extends `path` by each position of `values[key]` within `loops`, and yields for each."""
        if not loops:
            yield
            return
        for position in range(len(self.get_value(key, len(self.path)) or ())):
            self.path.append(position)
            yield from self.iterate_paths(key, loops[1:])
            self.path.pop()

    def evaluate_polynomial(self, polynomial: Polynomial) -> Any:
        """Returns a number, a column, or None if a factor has no value."""
        operation_count = polynomial.operation_count
        if polynomial.depth > len(self.path):
            operation_count *= 1 + self.row_count // (3 * ELEMENTS_PER_OPERATION)
        self.budget.spend_operations(operation_count)
        total: Any = 0
        for monomial, term in polynomial.terms.items():
            for factor in monomial:
                value = self._evaluate_factor(factor)
                if value is None:
                    return None
                term = value if term == 1 else _apply_elementwise(operator.mul, term, value)
            total = term if total == 0 else _apply_elementwise(operator.add, total, term)
        return total

    def _evaluate_factor(self, factor: Quantity | Function) -> Any:
        path = self.path
        if isinstance(factor, Function):
            operands = list(map(self.evaluate_polynomial, factor.operands))
            if not any(isinstance(each, list) for each in operands):
                return self._apply_function(factor, operands)
            rows = zip(*map(broadcast_value, operands), strict=False)
            value = [self._apply_function(factor, row) for row in rows]
        elif factor.role == "index":
            is_column = factor.depth > len(path)
            return list(range(self.row_count)) if is_column else path[factor.depth - 1]
        elif factor.source:
            if factor.depth > len(path):  # Its first rows have no value.
                return None
            position = path[factor.depth - 1] - factor.lag
            rows = self.get_value(factor.source.key, factor.depth - 1)
            return rows[position] if position >= 0 else None
        else:
            value = self.get_value(factor.key, factor.depth)
            if not factor.is_optional and factor.role != "budget":  # Others have no gaps.
                return value
        return None if isinstance(value, list) and None in value else value

    def _apply_function(self, function: Function, operands: Sequence[Any]) -> Any:
        self.budget.spend_operations(FUNCTION_OPERATIONS)
        value = apply_operator(function.operator, *operands)
        if value and function.operator in ("^", "*"):
            bit_count = value.numerator.bit_length() + value.denominator.bit_length()
            self.add_work(bit_count // BITS_PER_WORK, function.line)
        return value

    def find_limits(self, quantity: Quantity) -> tuple[int, int]:
        """Applies the bounds that `path` determines. Raises DrawError if they leave no value."""
        low, high = quantity.low, quantity.high
        for slope_polynomial, offset_polynomial, depth, relation in quantity.bounds:
            if depth > len(self.path):
                continue
            slope = self.evaluate_polynomial(slope_polynomial)
            offset = self.evaluate_polynomial(offset_polynomial)
            if slope is None or offset is None:
                continue
            if slope > 0:
                low = max(low, -(offset // slope))
            elif slope < 0:
                high = min(high, offset // -slope)
            if low > high or (slope == 0 and offset < 0):
                raise DrawError(relation.line)
        return low, high

    def find_domain(self, quantity: Quantity) -> Domain:
        low, high = self.find_limits(quantity)
        if members := quantity.members:
            members = members[bisect_left(members, low) : bisect_right(members, high)]
            domain = Domain(low, len(members), 1, members)
        else:
            residue, step = self._find_congruence(quantity)
            low += (residue - low) % step
            domain = Domain(low, (high - low) // step + 1, step)
        if domain.size < 1:
            raise DrawError(quantity.conditions[0].line if quantity.conditions else quantity.line)
        return domain

    def _find_congruence(self, quantity: Quantity) -> tuple[int, int]:
        """Returns the residue and the greatest modulus of those that `path` determines."""
        best = 0, 1
        for parts in quantity.congruences:
            if all(each.depth <= len(self.path) for each in parts):
                residue, modulus = map(self.evaluate_polynomial, parts)
                if residue is not None and modulus and abs(modulus) > best[1]:
                    best = residue, abs(modulus)
        return best

    def find_broken_line(self, quantity: Quantity, value: int) -> int | None:
        """Stores `value`. Returns the line of a condition that it breaks, or None."""
        self.set_value(quantity.key, value)
        self.add_work(SCALAR_WORK, quantity.line)
        for polynomial, name, line in quantity.conditions:
            result = self.evaluate_polynomial(polynomial)
            if result is not None and not RELATION_TESTS[name](result, 0):
                return line
        return None if not quantity.prime_line or self.is_prime(value) else quantity.prime_line

    def is_prime(self, value: int) -> bool:
        self.budget.spend_operations(value.bit_length() // 3)
        return is_prime(value)

    def is_value_valid(self, quantity: Quantity) -> bool:
        value = self.get_value(quantity.key, quantity.depth)
        try:
            domain = self.find_domain(quantity)
        except DrawError:
            return False
        is_inside = domain.get_value(domain.find_index(value)) == value
        return is_inside and self.find_broken_line(quantity, value) is None

    def list_invalid_rows(self, quantity: Quantity, *, has_bounds_met: bool = False) -> list[int]:
        """Returns the rows at which the stored column of `quantity` breaks a constraint."""
        column = self.get_value(quantity.key, quantity.depth)
        relations: list[Relation] = list(quantity.conditions)
        rows: set[int] = set()
        if not has_bounds_met and column:
            relations += (
                bound.relation for bound in quantity.bounds if bound.depth > len(self.path)
            )
            low, high = self.find_limits(quantity)
            if min(column) < low or max(column) > high:
                rows.update(row for row, value in enumerate(column) if not low <= value <= high)
        for polynomial, name, _ in relations:
            results = self.evaluate_polynomial(polynomial)
            if results is None:  # Some row has no value, so each must be checked alone.
                return list(range(len(column)))
            if not all(tests := list(map(RELATION_TESTS[name], results, repeat(0)))):
                rows.update(row for row, is_valid in enumerate(tests) if not is_valid)
        if quantity.prime_line or quantity.members:
            invalid = set(column).difference(quantity.members) if quantity.members else set()
            invalid.update(x for x in set(column) if quantity.prime_line and not self.is_prime(x))
            rows.update(row for row, value in enumerate(column) if value in invalid)
        return sorted(rows)


def _apply_elementwise(function: Callable[[Any, Any], Any], first: Any, second: Any) -> Any:
    if isinstance(first, list) or isinstance(second, list):
        return list(map(function, broadcast_value(first), broadcast_value(second)))
    return function(first, second)
