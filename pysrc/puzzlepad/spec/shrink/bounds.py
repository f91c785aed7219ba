"""The bounds that a spec's comparisons put on single variables."""

import math
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from puzzlepad.spec.evaluation import Scope, broadcast_value
from puzzlepad.spec.model import (
    Comparison,
    Constant,
    Expression,
    InputSpec,
    Reference,
    Values,
    Variable,
    list_variables,
    make_reference,
)
from puzzlepad.spec.shrink.cells import iterate_rows
from puzzlepad.spec.validation import list_violations


class Bound(NamedTuple):
    variable: Variable
    limit: Expression
    is_upper: bool
    comparison: Comparison

    def round_limit(self, limit: Any) -> int:
        """Returns the integer nearest to the value `limit` that this bound allows."""
        if self.comparison.operator == "<":
            return int(math.ceil(limit) - 1 if self.is_upper else math.floor(limit) + 1)
        return int(math.floor(limit) if self.is_upper else math.ceil(limit))


def list_bounds(spec: InputSpec) -> Iterator[Bound]:
    """Yields the bounds of the numbers, except those between the elements of one array."""
    for each in spec.constraints:
        if not isinstance(each, Comparison) or each.operator == "!=":
            continue
        for side, limit, is_left in ((each.left, each.right, True), (each.right, each.left, False)):
            if not isinstance(side, Reference):
                continue
            variable = side.variable
            is_own = side == make_reference(variable) and each.loops == variable.loops
            if is_own and variable.kind != "string" and variable not in list_variables(limit):
                for is_upper in (False, True) if each.operator == "=" else (is_left,):
                    yield Bound(variable, limit, is_upper, each)


def clamp_values(bounds: Iterable[Bound], values: Values) -> bool:
    """Lowers, in place, the integers above a bound that depends on other values.

    Returns whether there were any. `bounds` are applied from the last, as `L <= R <= N` needs.
    """
    has_changed = False
    for bound in reversed(list(bounds)):
        is_relevant = bound.is_upper and not isinstance(bound.limit, Constant)
        if not is_relevant or bound.variable.kind != "integer":
            continue
        if any(list_violations([bound.comparison], values)):
            _clamp_variable(bound, Scope(values))
            has_changed = True
    return has_changed


def _clamp_variable(bound: Bound, scope: Scope) -> None:
    loops = bound.variable.loops
    for row in iterate_rows(scope, bound.variable):
        column = (
            scope.evaluate_column(bound.limit, loops[-1])
            if loops
            else scope.evaluate_expression(bound.limit)
        )
        row[:] = [
            value if None in (value, limit) or value < limit else bound.round_limit(limit)
            for value, limit in zip(row, broadcast_value(column), strict=False)
        ]
