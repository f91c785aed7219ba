"""The formulas that may give the length of an array or a loop. A cost is in bits of surprise."""

import operator
from collections.abc import Callable, Iterator, Sequence
from itertools import combinations
from math import inf, log2
from typing import NamedTuple

from puzzlepad.spec.inference.samples.nodes import ROW_INDEX, Count, Field

MAX_EXPONENT = 24
MAX_OPERAND_CHOICES = 8
MAX_COMMON_COST = 4.6
REUSE_COST = 1.5  # Of a field that is a count already.
SKIP_COST = 0.6  # For each earlier field that is not a count yet.

_Formula = tuple[float, str, Callable[..., int]]

_UNARY_FORMULAS: list[_Formula] = [
    (0, "{0}", lambda n: n),
    (3, "{0} - 1", lambda n: n - 1),
    (5.5, "2*{0}", lambda n: 2 * n),
    (6, "{0} + 1", lambda n: n + 1),
    (7, "2*{0} - 1", lambda n: 2 * n - 1),
    (7, "{0}*{0}", lambda n: n * n),
    (7, "2^{0}", lambda n: 1 << min(n, MAX_EXPONENT)),
    (6.5, "2^{0} - 1", lambda n: (1 << min(n, MAX_EXPONENT)) - 1),
    (8, "3*{0}", lambda n: 3 * n),
    (8, "{0} - 2", lambda n: n - 2),
    (8, "{0}*({0} - 1)/2", lambda n: n * (n - 1) // 2),
]
_BINARY_FORMULAS: list[_Formula] = [(4, "{0} + {1}", operator.add), (6, "{0}*{1}", operator.mul)]
_TRIANGLE_FORMULAS: list[_Formula] = [
    (3, "{0} - {1}", operator.sub),
    (3, "{0} - {1} + 1", lambda n, index: n - index + 1),
]


class CountOption(NamedTuple):
    cost: float
    formula: Count


def list_counts(
    fields: Sequence[Field], used_fields: frozenset[Field], max_cost: float = inf
) -> list[CountOption]:
    """Returns the formulas over the scalars `fields`, of which `used_fields` are counts already."""
    half = MAX_OPERAND_CHOICES // 2
    costs: dict[Field, float] = {}
    skipped_count = 0
    for field in dict.fromkeys((*fields[:half], *fields[-half:])):
        costs[field] = REUSE_COST if field in used_fields else SKIP_COST * min(skipped_count, 2)
        skipped_count += field not in used_fields
    options = [
        CountOption(cost + field_cost, Count(template, function, (field,)))
        for cost, template, function in _UNARY_FORMULAS
        for field, field_cost in costs.items()
        if cost + field_cost <= max_cost
    ]
    return options + [
        CountOption(cost + costs[first] + costs[second], Count(template, function, (first, second)))
        for cost, template, function in _BINARY_FORMULAS
        for first, second in combinations(list(costs)[:half], 2)
        if cost + costs[first] + costs[second] <= max_cost
    ]


def list_triangle_counts(row_count: Count) -> Iterator[CountOption]:
    """Yields the lengths of a row that depend on its index in a loop of `row_count` rows."""
    yield CountOption(2, Count("{0}", lambda index: index, (ROW_INDEX,)))
    yield CountOption(4, Count("{0} + 1", lambda index: index + 1, (ROW_INDEX,)))
    for field in row_count.operands[:1]:
        for cost, template, function in _TRIANGLE_FORMULAS:
            yield CountOption(cost, Count(template, function, (field, ROW_INDEX)))


def is_count_credible(cost: float, max_length: int) -> bool:
    """Whether a formula of `cost` is worth trying. Some rare formula fits any small length."""
    return cost <= MAX_COMMON_COST or max_length > 2


def make_constant_count(value: int) -> CountOption:
    return CountOption(4.5 + log2(value) / 2, Count(str(value), lambda: value))
