"""Evaluates a spec's expressions on one input's values, for one iteration or for a whole loop."""

import operator
from collections.abc import Callable, Iterator, Sequence
from decimal import Decimal
from fractions import Fraction
from itertools import repeat
from typing import Any

from puzzlepad.core.errors import InputError
from puzzlepad.core.messages import Message
from puzzlepad.spec.model import (
    Aggregate,
    Comparator,
    Constant,
    Expression,
    Loop,
    Operator,
    Position,
    Reference,
    Values,
)

MAX_DIGITS = 4_000  # Of an integer. Python converts at most 4,300 digits to or from text.
MAX_BITS = MAX_DIGITS * 10 // 3
COMPARATORS: dict[Comparator, Callable[[Any, Any], bool]] = {
    "<": operator.lt,
    "<=": operator.le,
    "=": operator.eq,
    "!=": operator.ne,
}


def _divide_exactly(dividend: Any, divisor: Any) -> int | Fraction:
    quotient, remainder = divmod(dividend, divisor)
    return Fraction(dividend, divisor) if remainder else int(quotient)


def _raise_to_power(base: Any, exponent: Any) -> int | Fraction | None:
    if exponent.denominator != 1:
        return None
    if (max(abs(base.numerator), base.denominator) - 1).bit_length() * abs(exponent) > 2 * MAX_BITS:
        raise InputError(Message("spec.error.number_size", limit=MAX_DIGITS))
    power: int | Fraction = (Fraction(base) if exponent < 0 else base) ** int(exponent)
    return power


_FUNCTIONS: dict[Operator, Callable[..., Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": _divide_exactly,
    "%": operator.mod,
    "^": _raise_to_power,
    "min": min,
    "max": max,
    "abs": abs,
    "len": len,
    "char": lambda text, offset: text[offset] if 0 <= offset < len(text) else None,
    "occurrences": lambda value, item: (
        value.count(item) if isinstance(value, str) else int(value == item)
    ),
    "if <": lambda value, left, right: value if left < right else None,
    "if <=": lambda value, left, right: value if left <= right else None,
    "if =": lambda value, left, right: value if left == right else None,
    "if !=": lambda value, left, right: value if left != right else None,
}


def apply_operator(name: Operator, *operands: Any) -> Any:
    """Returns None if an operand is None, or if the result is undefined."""
    if None in operands:
        return None
    try:
        return _FUNCTIONS[name](*(Fraction(x) if isinstance(x, Decimal) else x for x in operands))
    except (ZeroDivisionError, TypeError):  # TypeError is from a fractional offset.
        return None


class Scope:
    """`values`, and the current iteration of each enclosing loop in `positions`.

    The value of each `Aggregate` is cached, so use a new Scope after changing what one has read.
    """

    def __init__(self, values: Values) -> None:
        self.values = values
        self.positions: dict[Loop, int] = {}
        self._aggregates: dict[tuple[int, ...], Any] = {}
        self._column_loop: Loop | None = None  # The loop that `evaluate_column` is evaluating.

    def get_value(self, name: str, loops: Sequence[Loop]) -> Any:
        """Returns `values[name]`, indexed by the current position of each of `loops`."""
        value = self.values[name]
        for loop in loops:
            value = value[self.positions[loop]]
        return value

    def set_value(self, name: str, loops: Sequence[Loop], value: Any) -> None:
        """The inverse of `get_value`. The last position may be that after the end of its list."""
        if loops:
            position = self.positions[loops[-1]]
            self.get_value(name, loops[:-1])[position : position + 1] = [value]
        else:
            self.values[name] = value

    def get_length(self, loop: Loop) -> int:
        """Returns how many iterations `loop` has in `values`, at the current position."""
        return len(self.get_value(loop.names[0], loop.chain[:-1]) or ())

    def iterate_loops(self, loops: Sequence[Loop]) -> Iterator[None]:
        """Sets `positions` to each iteration of the nested `loops`, and yields for each."""
        if not loops:
            yield
            return
        for position in range(self.get_length(loops[0])):
            self.positions[loops[0]] = position
            yield from self.iterate_loops(loops[1:])

    def evaluate_column(self, expression: Expression, loop: Loop) -> Any:
        """Returns the list of values over all iterations of `loop`, or one if they all share it."""
        outer_loop, self._column_loop = self._column_loop, loop
        try:
            return self.evaluate_expression(expression)
        finally:
            self._column_loop = outer_loop

    def evaluate_expression(self, expression: Expression) -> Any:
        """Returns None if `expression` has no value, as for a subscript that is out of range."""
        if isinstance(expression, Constant):
            return expression.value
        if isinstance(expression, Reference):
            return self._evaluate_reference(expression)
        if isinstance(expression, Position):
            if expression.loop is self._column_loop:
                return list(range(self.get_length(expression.loop)))
            return self.positions[expression.loop]
        if isinstance(expression, Aggregate):
            return self._evaluate_aggregate(expression)
        operands = list(map(self.evaluate_expression, expression.operands))
        return _apply_to_columns(expression.operator, operands)

    def _evaluate_reference(self, reference: Reference) -> Any:
        value: Any = self.values.get(reference.variable.name)
        is_column = False
        for loop, subscript in zip(reference.variable.loops, reference.subscripts, strict=True):
            is_own = isinstance(subscript, Position) and subscript.loop is loop
            if is_own and loop is self._column_loop and not is_column:
                value, is_column = value or [], True
                continue
            position = self.evaluate_expression(subscript)
            if is_column or isinstance(position, list):
                lists = value if is_column else repeat(value)
                value, is_column = list(map(_get_element, lists, broadcast_value(position))), True
            else:
                value = _get_element(value, position)
        return value

    def _evaluate_aggregate(self, aggregate: Aggregate) -> Any:
        outer_loops = aggregate.loops[0].chain[:-1]
        if self._column_loop in outer_loops:
            assert self._column_loop
            iterations = self.iterate_loops([self._column_loop])
            return [self._compute_aggregate(aggregate, outer_loops) for _ in iterations]
        return self._compute_aggregate(aggregate, outer_loops)

    def _compute_aggregate(self, aggregate: Aggregate, outer_loops: tuple[Loop, ...]) -> Any:
        key = (id(aggregate), *(self.positions[loop] for loop in outer_loops))
        if key not in self._aggregates:
            *loops, last_loop = aggregate.loops
            saved_positions = dict(self.positions)
            items: list[Any] = []
            for _ in self.iterate_loops(loops):
                column = self.evaluate_column(aggregate.operand, last_loop)
                items += (
                    column if isinstance(column, list) else [column] * self.get_length(last_loop)
                )
            self.positions.update(saved_positions)
            items = [item for item in items if item is not None]
            self._aggregates[key] = _reduce_items(aggregate.function, items)
        return self._aggregates[key]


def _reduce_items(function: str, items: list[Any]) -> Any:
    if function == "count":
        return len(items)
    if function == "sum":
        return sum(map(Fraction, items) if items and isinstance(items[0], Decimal) else items)
    return (min if function == "min" else max)(items, default=None)


def _get_element(items: list[Any] | None, position: Any) -> Any:
    return (
        items[position] if items and type(position) is int and 0 <= position < len(items) else None
    )


def broadcast_value(operand: Any) -> Any:
    """Returns `operand` if it is a column, and otherwise an iterator that repeats it."""
    return operand if isinstance(operand, list) else repeat(operand)


def _apply_to_columns(name: Operator, operands: list[Any]) -> Any:
    if not any(isinstance(operand, list) for operand in operands):
        return apply_operator(name, *operands)
    types = {t for each in operands for t in map(type, each if isinstance(each, list) else [each])}
    columns = list(map(broadcast_value, operands))
    if types <= {int, str} and name not in ("/", "%", "^"):  # These never raise.
        return list(map(_FUNCTIONS[name], *columns))
    return list(map(apply_operator, repeat(name), *columns))
