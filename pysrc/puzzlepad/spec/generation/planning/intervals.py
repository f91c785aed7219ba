"""Interval arithmetic on polynomials, and the propagation of constant bounds."""

from collections.abc import Callable, Iterable, Sequence
from itertools import groupby
from math import ceil, floor
from typing import Any

from puzzlepad.core.errors import InputError
from puzzlepad.core.messages import Message
from puzzlepad.spec.evaluation import MAX_BITS
from puzzlepad.spec.generation.planning.plan import Plan
from puzzlepad.spec.generation.planning.quantities import (
    INFINITY,
    Function,
    Polynomial,
    Quantity,
    Relation,
)
from puzzlepad.spec.model import Loop

MAX_FINITE = 1 << MAX_BITS
MAX_PROPAGATION_ROUNDS = 12

Interval = tuple[Any, Any]  # Of ints or Fractions.
GetInterval = Callable[[Quantity], Interval]


def get_static_interval(quantity: Quantity) -> Interval:
    quantity = quantity.source or quantity
    return quantity.low, quantity.high


def estimate_interval(
    polynomial: Polynomial, get_interval: GetInterval = get_static_interval
) -> Interval:
    """Returns an interval that holds every value of `polynomial`."""
    lows, highs = [], []
    for monomial, coefficient in polynomial.terms.items():
        term = (coefficient, coefficient)
        for factor, repeats in groupby(monomial):
            if isinstance(factor, Function):
                operands = [estimate_interval(each, get_interval) for each in factor.operands]
                base = _estimate_function(factor.operator, operands)
            else:
                base = get_interval(factor)
            term = _multiply_intervals(term, _raise_interval(base, len(list(repeats))))
        lows.append(term[0])
        highs.append(term[1])
    return (
        -INFINITY if -INFINITY in lows else _saturate_integer(sum(lows)),
        INFINITY if INFINITY in highs else _saturate_integer(sum(highs)),
    )


def _saturate_integer(number: Any) -> Any:
    return INFINITY if number > MAX_FINITE else -INFINITY if number < -MAX_FINITE else number


def _multiply_intervals(first: Interval, second: Interval) -> Interval:
    products = [left * right for left in first for right in second]
    return _saturate_integer(min(products)), _saturate_integer(max(products))


def _get_magnitudes(interval: Interval) -> Interval:
    low, high = interval
    return max(low, -high, 0), max(-low, high)


def _raise_interval(base: Interval, exponent: int) -> Interval:
    low, high = base if exponent % 2 else _get_magnitudes(base)
    return _raise_number(low, exponent), _raise_number(high, exponent)


def _raise_number(base: Any, exponent: int) -> Any:
    bit_count = (max(abs(base.numerator), base.denominator) - 1).bit_length()
    if exponent > 1 and bit_count * exponent > 2 * MAX_BITS:
        return INFINITY if base > 0 else -INFINITY
    return _saturate_integer(base**exponent)


def _estimate_function(operator: str, operands: list[Interval]) -> Interval:
    lows, highs = zip(*operands, strict=True)
    if operator == "abs":
        return _get_magnitudes(operands[0])
    if operator in ("min", "max"):
        select = min if operator == "min" else max
        return select(lows), select(highs)
    if operator == "*":
        return _multiply_intervals(*operands)
    if operator == "%" and lows[1] >= 0:
        return 0, highs[1]
    if operator == "/" and lows[1] >= 1:
        least = lows[0] // (highs[1] if lows[0] >= 0 else lows[1])
        return _saturate_integer(least), _saturate_integer(
            -(-highs[0] // (lows[1] if highs[0] >= 0 else highs[1]))
        )
    if operator == "^" and lows[1] >= 0:
        greatest = _raise_number(max(1, ceil(_get_magnitudes(operands[0])[1])), ceil(highs[1]))
        least = _raise_number(floor(lows[0]), floor(lows[1])) if lows[0] >= 1 else -greatest
        return min(least, MAX_FINITE), greatest
    return -INFINITY, INFINITY


def estimate_count(plan: Plan, loop: Loop) -> Interval:
    count = plan.loops[loop].count
    return (0, INFINITY) if count is None else estimate_interval(count)


def propagate_bounds(plan: Plan, relations: Iterable[Relation]) -> None:
    """Narrows `low` and `high` of each quantity. Raises InputError if no value is left."""
    pairs = [
        (relation, quantity, relation.polynomial.split_linear(quantity))
        for relation in relations
        if relation.operator == ">="
        for quantity in relation.polynomial.quantities
    ]
    for _ in range(MAX_PROPAGATION_ROUNDS):
        for each in plan.loops.values():
            each.index.high = max(
                0, _saturate_integer(floor(estimate_count(plan, each.loop)[1]) - 1)
            )
        is_changed = False
        for relation, quantity, parts in pairs:
            if _applies_to_every_value(plan, relation.polynomial.quantities, quantity):
                interval = _solve_linear(*parts) if parts else _narrow_interval(relation, quantity)
                is_changed |= narrow_quantity(plan, quantity, interval, relation.line)
        if not is_changed:
            return
        pairs.reverse()


def narrow_quantity(plan: Plan, quantity: Quantity, interval: Interval, line: int) -> bool:
    """Returns whether `quantity` has changed."""
    low, high = max(quantity.low, interval[0]), min(quantity.high, interval[1])
    if quantity.members is not None:
        members = [each for each in quantity.members if low <= each <= high]
        low, high = (members[0], members[-1]) if members else (1, 0)
    if low > high:
        if any(estimate_count(plan, loop)[1] < 1 for loop in quantity.loops):
            return False
        raise make_conflict_error(plan, line)
    is_changed = (low, high) != (quantity.low, quantity.high)
    quantity.low, quantity.high = low, high
    return is_changed


def make_conflict_error(plan: Plan, line: int) -> InputError:
    return InputError(Message("generation.conflict", code=plan.spec.code_lines[line - 1]), line)


def _applies_to_every_value(plan: Plan, quantities: Sequence[Quantity], target: Quantity) -> bool:
    """Whether all `quantities` have values wherever `target` has, so that a relation limits it."""
    return target.role not in ("index", "budget") and all(
        each.role != "previous"
        and (target.is_optional or not each.is_optional)
        and all(estimate_count(plan, loop)[0] >= 1 for loop in each.loops[target.depth :])
        for each in quantities
    )


def _solve_linear(slope: Polynomial, offset: Polynomial) -> Interval:
    """Returns the interval of every x such that `slope` * x + `offset` >= 0 may hold."""
    slopes, greatest_offset = estimate_interval(slope), estimate_interval(offset)[1]
    if greatest_offset < INFINITY and (slopes[0] > 0 or slopes[1] < 0):
        limit = _saturate_integer(max(greatest_offset // abs(each) for each in slopes))
        return (-limit, INFINITY) if slopes[0] > 0 else (-INFINITY, limit)
    return -INFINITY, INFINITY


def _narrow_interval(relation: Relation, quantity: Quantity) -> Interval:
    """Returns loose finite ends for the infinite ones of `quantity`, where `relation` has any."""

    def is_refuted(interval: Interval) -> bool:
        def get_interval(each: Quantity) -> Interval:
            return interval if each is quantity else get_static_interval(each)

        return bool(estimate_interval(relation.polynomial, get_interval)[1] < 0)

    low, high = quantity.low, quantity.high
    limits = [1 << (1 << shift) for shift in range(9)]
    if low == -INFINITY:
        low = next((-each for each in limits if is_refuted((low, -each))), low)
    if high == INFINITY:
        high = next((each for each in limits if is_refuted((each, high))), high)
    return low, high
