"""Translates a spec's expressions into polynomials, and creates the quantities that they need."""

from fractions import Fraction
from functools import reduce
from typing import Any

from puzzlepad.spec.generation.planning.plan import Occurrences, Plan, Total
from puzzlepad.spec.generation.planning.quantities import (
    Function,
    Polynomial,
    Quantity,
    make_polynomial,
)
from puzzlepad.spec.model import (
    Aggregate,
    Constant,
    Expression,
    Loop,
    Operation,
    Operator,
    Position,
    Reference,
    list_variables,
    split_offset,
    walk_expression,
)

MAX_TERM_COUNT = 64  # Of a product that is expanded.
MAX_DEGREE = 6
_FIRST_FUNCTION_SERIAL = 1 << 30


class UntranslatableError(Exception):
    """The expression has an index range, or reads a character or an element such as `A_1`."""


def are_aligned(first: Loop, second: Loop) -> bool:
    """Whether two loops are at one depth and have equal counts."""
    return first is second or (
        first.count is not None
        and first.count == second.count
        and len(first.chain) == len(second.chain)
    )


def split_subscript(subscript: Expression) -> tuple[Loop, int] | None:
    """Returns the loop and the offset of a subscript such as `i + 1`."""
    base, offset = split_offset(subscript)
    return (base.loop, offset) if isinstance(base, Position) else None


class ExpressionTranslator:
    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self._factors: dict[tuple[Any, ...], Any] = {}  # Equal expressions share one factor.
        self._shifts: dict[int, int] = {}  # What to subtract from a position, by its loop's depth.
        self._line = 1

    def translate_expressions(self, line: int, *expressions: Expression) -> list[Polynomial]:
        """Shifts the subscripts so that none looks ahead: `A_{i+1} - A_i` is `A_i - A_{i-1}`."""
        self._line, self._shifts = line, {}
        for each in (node for root in expressions for node in walk_expression(root)):
            if isinstance(each, Reference) and each.subscripts:
                depth, parts = len(each.subscripts), split_subscript(each.subscripts[-1])
                if parts:
                    self._shifts[depth] = max(parts[1], self._shifts.get(depth, parts[1]))
        return list(map(self._translate_expression, expressions))

    def _translate_expression(self, expression: Expression) -> Polynomial:
        match expression:
            case Constant(value) if not isinstance(value, str):
                return make_polynomial(value)
            case Position(loop) if not loop.is_over_characters:
                index = self._plan.loops[loop].index
                return index.polynomial - self._shifts.get(index.depth, 0)
            case Reference(variable) if variable.kind != "string":
                quantity = self._find_quantity(expression)
                unit = (quantity.source or quantity).unit
                return quantity.polynomial * (Fraction(1, unit) if unit > 1 else 1)
            case Operation("len", (Reference() as reference,)):
                return self._find_quantity(reference).polynomial
            case Operation("occurrences"):
                return self._translate_occurrences(expression, ())
            case Operation(operator, operands) if not operator.startswith("if "):
                return self._apply_operator(
                    operator, list(map(self._translate_expression, operands))
                )
            case Aggregate():
                return self._translate_aggregate(expression)
        raise UntranslatableError

    def _find_quantity(self, reference: Reference) -> Quantity:
        quantity, lag = self._plan.quantity_by_name[reference.variable.name], 0
        for depth, subscript in enumerate(reference.subscripts, 1):
            parts = split_subscript(subscript)
            if lag or not parts or not are_aligned(parts[0], quantity.loops[depth - 1]):
                raise UntranslatableError
            lag = self._shifts.get(depth, 0) - parts[1]
        if not lag:
            return quantity
        if (quantity, lag) not in self._factors:
            previous = self._plan.add_quantity("previous", quantity.loops, self._line)
            previous.source, previous.lag = quantity, lag
            self._factors[quantity, lag] = previous
        found: Quantity = self._factors[quantity, lag]
        return found

    def _apply_operator(self, operator: Operator, operands: list[Polynomial]) -> Polynomial:
        first, last = operands[0], operands[-1]
        constant = None if last.quantities else last.terms.get((), 0)
        if operator in ("+", "-"):
            return first + last if operator == "+" else first - last
        if operator == "/" and constant:
            return first * (1 / Fraction(constant))
        if operator == "^" and constant in range(1, MAX_DEGREE + 1):
            return reduce(self._multiply_polynomials, [first] * int(constant or 1))
        if operator == "*":
            return self._multiply_polynomials(first, last)
        return self._make_function(operator, operands)

    def _multiply_polynomials(self, first: Polynomial, second: Polynomial) -> Polynomial:
        degree = sum(max(map(len, each.terms), default=0) for each in (first, second))
        if len(first.terms) * len(second.terms) <= MAX_TERM_COUNT and degree <= MAX_DEGREE:
            return first * second
        return self._make_function("*", [first, second])

    def _make_function(self, operator: Operator, operands: list[Polynomial]) -> Polynomial:
        function = Function(
            _FIRST_FUNCTION_SERIAL + len(self._factors), operator, tuple(operands), self._line
        )
        return make_polynomial(self._factors.setdefault((operator, *operands), function))

    def _translate_aggregate(self, aggregate: Aggregate) -> Polynomial:
        function, operand, loops = aggregate.function, aggregate.operand, aggregate.loops
        if any(self._shifts.values()):
            raise UntranslatableError
        if function == "sum" and isinstance(operand, Operation) and _is_occurrences(operand):
            return self._translate_occurrences(operand, loops)
        result = make_polynomial(1) if function == "count" else self._translate_expression(operand)
        names = (variable.name for variable in list_variables(operand))
        if function == "count" and any(self._plan.quantity_by_name[x].is_optional for x in names):
            raise UntranslatableError
        for loop in reversed(loops):
            count = self._plan.loops[loop].count
            if function in ("count", "sum") and result.depth < len(loop.chain) and count:
                result = self._multiply_polynomials(result, count)
            else:
                result = self._make_total("sum" if function == "count" else function, result, loop)
        return result

    def _make_total(self, role: Any, operand: Polynomial, loop: Loop) -> Polynomial:
        scaled = operand.clear_denominators()
        if not scaled.terms or not scaled.is_integral:
            raise UntranslatableError
        if (role, scaled, loop) not in self._factors:
            quantity = self._plan.add_quantity(role, loop.chain[:-1], self._line)
            self._plan.loops[loop].totals.append(Total(quantity, scaled))
            self._factors[role, scaled, loop] = quantity
        monomial = next(iter(scaled.terms))
        scale = Fraction(operand.terms[monomial], scaled.terms[monomial])
        return make_polynomial(self._factors[role, scaled, loop]) * (1 if scale == 1 else scale)

    def _translate_occurrences(self, operation: Operation, loops: tuple[Loop, ...]) -> Polynomial:
        reference, item = operation.operands
        if not isinstance(reference, Reference) or self._find_quantity(reference).source:
            raise UntranslatableError
        assert isinstance(item, Constant)
        variable = reference.variable
        if variable.kind == "real" or isinstance(item.value, Fraction):
            raise UntranslatableError
        key = (variable, item.value, len(loops))
        if key not in self._factors:
            outer_loops = variable.loops[: len(variable.loops) - len(loops)]
            quantity = self._plan.add_quantity("occurrences", outer_loops, self._line)
            quantity.low = 0
            self._plan.occurrences.append(Occurrences(quantity, variable, item.value))
            if isinstance(item.value, str):
                self._plan.texts[variable.name].counted += item.value
            if loops:
                self._plan.loops[variable.loops[quantity.depth]].occurrences.append(quantity)
            self._factors[key] = quantity
        return make_polynomial(self._factors[key])


def _is_occurrences(operation: Operation) -> bool:
    return operation.operator == "occurrences"
