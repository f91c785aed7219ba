"""Checks an input against a spec's constraints. Its assertions need a run: see `assertions.py`."""

from collections.abc import Callable, Iterable, Iterator
from itertools import repeat
from typing import Any, NamedTuple

from puzzlepad.core.errors import InputError
from puzzlepad.core.messages import Message
from puzzlepad.spec.evaluation import COMPARATORS, Scope
from puzzlepad.spec.graphs import list_broken_properties
from puzzlepad.spec.model import (
    Alphabet,
    Comparison,
    Constraint,
    Decimals,
    Graph,
    InputSpec,
    Loop,
    Membership,
    Pattern,
    Property,
    Values,
    list_operands,
)
from puzzlepad.spec.patterns import match_pattern
from puzzlepad.spec.properties import find_counterexample
from puzzlepad.spec.reader import InputReader
from puzzlepad.spec.violation_errors import make_violation_error


class Violation(NamedTuple):
    """The first iteration in which `constraint` fails."""

    constraint: Constraint
    positions: dict[Loop, int]


def validate_input(spec: InputSpec, text: str) -> Values:
    """Returns the values of `text`. Raises InputError, with its line, if it breaks `spec`."""
    reader = InputReader(spec, text)
    values = reader.read_values()
    if violation := find_violation(spec, values):
        scope = Scope(values)
        scope.positions = violation.positions
        raise make_violation_error(spec, reader, violation.constraint, scope)
    if spec.exclusions and (spec_line := spec.exclusions.get(tuple(text.split()))):
        raise InputError(Message("spec.input.excluded", spec_line=spec_line))
    return values


def find_violation(spec: InputSpec, values: Values) -> Violation | None:
    return next(list_violations(spec.constraints, values), None)


def list_violations(constraints: Iterable[Constraint], values: Values) -> Iterator[Violation]:
    """Yields one violation for each of `constraints` that `values` breaks."""
    scope = Scope(values)
    for constraint in constraints:
        scope.positions = {}
        if isinstance(constraint, Graph):
            iterations = scope.iterate_loops(constraint.loops)
            is_broken = any(any(list_broken_properties(constraint, scope)) for _ in iterations)
        elif isinstance(constraint, Property):
            iterations = scope.iterate_loops(constraint.loops)
            is_broken = any(_seek_property_failure(constraint, scope) for _ in iterations)
        else:
            is_broken = _seek_value_failure(constraint, scope)
        if is_broken:
            yield Violation(constraint, scope.positions)


def _seek_value_failure(
    constraint: Comparison | Membership | Alphabet | Pattern | Decimals, scope: Scope
) -> bool:
    """Whether `constraint` fails. If so, `scope` is left at the first position where it does."""
    operands, is_valid = list_operands(constraint), _make_predicate(constraint)
    if not constraint.loops:
        arguments = list(map(scope.evaluate_expression, operands))
        return None not in arguments and not is_valid(*arguments)
    *outer_loops, loop = constraint.loops
    for _ in scope.iterate_loops(outer_loops):
        length = scope.get_length(loop)
        columns = [scope.evaluate_column(operand, loop) for operand in operands]
        try:
            if all(map(is_valid, *(_expand_column(column, length) for column in columns))):
                continue
        except (TypeError, AttributeError):  # A column has None, which the next loop skips.
            pass
        rows = zip(*(_expand_column(column, length) for column in columns), strict=False)
        for scope.positions[loop], row in enumerate(rows):
            if None not in row and not is_valid(*row):
                return True
    return False


def _expand_column(column: Any, length: int) -> Iterable[Any]:
    return column if isinstance(column, list) else repeat(column, length)


def _make_predicate(
    constraint: Comparison | Membership | Alphabet | Pattern | Decimals,
) -> Callable[..., bool]:
    if isinstance(constraint, Comparison):
        return COMPARATORS[constraint.operator]
    if isinstance(constraint, Membership):
        return frozenset(constraint.members).__contains__
    if isinstance(constraint, Alphabet):
        return frozenset(constraint.characters).issuperset
    if isinstance(constraint, Pattern):
        return lambda text: match_pattern(constraint.root, text)
    return lambda real: constraint.min_count <= -real.as_tuple().exponent <= constraint.max_count


def _seek_property_failure(constraint: Property, scope: Scope) -> bool:
    """Whether `constraint` fails at the position of `scope`, which then moves to the value."""
    inner_loops = constraint.variables[0].loops[len(constraint.loops) :]
    columns = []
    for variable in constraint.variables:
        items = scope.get_value(variable.name, constraint.loops)
        items = (items or []) if inner_loops else [items]
        for _ in inner_loops[1:] if constraint.name != "symmetric" else ():
            items = [item for row in items for item in row or ()]
        columns.append(items)
    items = columns[0] if len(columns) == 1 else list(zip(*columns, strict=False))
    has_gaps = any(None in column for column in columns)
    if has_gaps:
        rows = zip(*columns, strict=False)
        items = [item for item, row in zip(items, rows, strict=False) if None not in row]
    index = find_counterexample(constraint.name, items)
    if index is not None and len(inner_loops) == 1 and not has_gaps:
        scope.positions[inner_loops[0]] = index
    return index is not None
