"""Restricts a constraint to its index range, unless the range has every element anyway."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple, cast

from puzzlepad.core.errors import InputError
from puzzlepad.core.messages import Message
from puzzlepad.spec.model import (
    Comparator,
    Comparison,
    Constant,
    Constraint,
    Expression,
    Loop,
    Operation,
    Operator,
    Position,
    Reference,
    Variable,
    split_offset,
    walk_expression,
)
from puzzlepad.spec.syntax.expressions import Name, Syntax, walk_syntax
from puzzlepad.spec.syntax.index_ranges import Condition
from puzzlepad.spec.syntax.resolver import Resolver, is_index_name, is_string


class Guard(NamedTuple):
    """A resolved `Condition`."""

    left: Expression
    operator: Comparator
    right: Expression


def list_indices(operands: Iterable[Syntax], variables: Mapping[str, Variable]) -> set[Name]:
    nodes = (node for operand in operands for node in walk_syntax(operand))
    return {each for each in nodes if isinstance(each, Name) and is_index_name(each, variables)}


def check_conditions(
    conditions: Iterable[Condition], operands: Iterable[Syntax], variables: Mapping[str, Variable]
) -> None:
    """Raises InputError if one of `conditions` has no index of `operands`."""
    indices = list_indices(operands, variables)
    if not all(indices & list_indices((x.left, x.right), variables) for x in conditions):
        raise InputError(Message("spec.error.index_range"))


def resolve_guards(
    resolver: Resolver,
    conditions: Iterable[Condition],
    operands: Sequence[Expression],
    comparisons: Sequence[Constraint] = (),
) -> Iterator[Guard]:
    """Yields the `conditions` that exclude an iteration in which `operands` have values.

    `resolver` has resolved `operands`. `comparisons` may equate a string's length with a bound.
    """
    for left_syntax, operator, right_syntax in conditions:
        left, right = resolver.resolve_expressions(left_syntax, right_syntax)
        if is_string(left) != is_string(right):
            raise InputError(Message("spec.error.operands", operator=operator))
        guard = Guard(left, operator, right)
        if not _is_implied(guard, operands, comparisons):
            yield guard


def select_conditions(
    conditions: Iterable[Condition], operands: Iterable[Syntax], variables: Mapping[str, Variable]
) -> list[Condition]:
    """Returns the `conditions` that have no index other than those of `operands`."""
    indices = list_indices(operands, variables)
    return [x for x in conditions if list_indices((x.left, x.right), variables) <= indices]


def apply_guards(expression: Expression, guards: Iterable[Guard]) -> Expression:
    """Returns an expression that has the value of `expression` only where `guards` hold."""
    for left, operator, right in guards:
        expression = Operation(cast(Operator, f"if {operator}"), (expression, left, right))
    return expression


def _is_implied(
    guard: Guard, operands: Sequence[Expression], comparisons: Sequence[Constraint]
) -> bool:
    """Raises InputError if `guard` is a bound that lies outside the indices of its loop."""
    if guard.operator not in ("<", "<="):
        return False
    (left, left_offset), (right, right_offset) = map(split_offset, (guard.left, guard.right))
    gap = right_offset - left_offset - (guard.operator == "<")  # It is `left <= right + gap`.
    if isinstance(right, Position) and left == Constant(0):
        skipped_count = -gap
        undefined_count = -min(_list_offsets(right.loop, operands))
    elif isinstance(left, Position):
        counts = dict(map(split_offset, _list_counts(left.loop, comparisons)))
        if right not in counts:
            return False
        skipped_count = counts[right] - 1 - gap
        undefined_count = max(_list_offsets(left.loop, operands))
    else:
        return False
    if skipped_count < 0:
        raise InputError(Message("spec.error.index_bounds"))
    return skipped_count <= undefined_count


def _list_offsets(loop: Loop, operands: Sequence[Expression]) -> Iterator[int]:
    """Yields 0, and `k` for each subscript `i + k` into an array of the length of `loop`."""
    yield 0
    for node in (each for operand in operands for each in walk_expression(operand)):
        counts_by_subscript: dict[Expression, Expression | None] = {}
        match node:
            case Reference(variable, subscripts):
                counts = (each.count for each in variable.loops)
                counts_by_subscript = dict(zip(subscripts, counts, strict=True))
            case Operation("char", (text, subscript)):
                counts_by_subscript = {subscript: Operation("len", (text,))}
        for subscript, count in counts_by_subscript.items():
            base, offset = split_offset(subscript)
            if base == Position(loop) and count == loop.count:
                yield offset


def _list_counts(loop: Loop, comparisons: Sequence[Constraint]) -> Iterator[Expression]:
    """Yields the count of `loop`, and each expression that `comparisons` equate with it."""
    if loop.count:
        yield loop.count
    for each in comparisons:
        if isinstance(each, Comparison) and each.operator == "=":
            yield from (each.left, each.right) if loop.count in (each.left, each.right) else ()
