"""The integers that a generator decides, and the polynomials that relate them.

A `Quantity` is an integer value, a real in units of its last digit, a string's length, or a total.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from math import gcd, lcm
from typing import Any, Literal, NamedTuple

from puzzlepad.spec.model import Loop, Operator, Variable

INFINITY = 1 << 20_000  # An integer, since a float cannot be added to one of 4,000 digits.

Role = Literal[
    "value",  # Of a variable that is a number.
    "length",  # Of a variable that is a string.
    "count",  # Of the iterations of an uncounted loop.
    "sum",
    "min",
    "max",
    "occurrences",
    # These three are not drawn.
    "index",  # The position in a loop, from 0.
    "previous",  # The value of `source` in an earlier iteration.
    "budget",  # The least or the most that one iteration may add to a sum.
]


class Relation(NamedTuple):
    """`polynomial` `operator` 0."""

    polynomial: Polynomial
    operator: Literal[">=", "=", "!="]
    line: int


class Bound(NamedTuple):
    """`slope` * quantity + `offset` >= 0."""

    slope: Polynomial
    offset: Polynomial
    depth: int  # The greater of the depths of `slope` and `offset`.
    relation: Relation


class Congruence(NamedTuple):
    """The quantity is `residue` modulo `modulus`."""

    residue: Polynomial
    modulus: Polynomial


@dataclass(eq=False, repr=False)
class Quantity:
    serial: int
    role: Role
    key: str  # In `Values`. For an integer variable, its name.
    loops: tuple[Loop, ...]
    line: int
    variable: Variable | None = None
    unit: int = 1  # The quantity is the variable's value times this power of 10.
    low: int = -INFINITY
    high: int = INFINITY
    members: list[int] | None = None  # Sorted.
    prime_line: int | None = None  # The line that requires it to be prime.
    is_optional: bool = False  # Whether it belongs to an alternative of a Choice.
    is_size: bool = False  # Whether the length of the input grows with it.
    is_case_count: bool = False
    is_edge_count: bool = False
    is_range_limit: bool = False  # Whether it is no size, but an N as in `1 <= X_i <= N`.
    is_scale: bool = False  # Whether it is no size, but follows a size that the user requests.
    order: int = 0  # Its position in the order of drawing.
    bounds: list[Bound] = field(default_factory=list)
    congruences: list[Congruence] = field(default_factory=list)
    conditions: list[Relation] = field(default_factory=list)  # What `bounds` cannot express.
    source: Quantity | None = None
    lag: int = 0  # How many iterations before the current one a "previous" is.
    trend: int = 0  # 1 or -1 if earlier iterations bound it only from below or only from above.

    def __post_init__(self) -> None:
        self.depth = len(self.loops)
        self.polynomial = make_polynomial(self)

    def list_dependencies(self) -> list[Quantity]:
        """Returns the quantities that its bounds and conditions read, which may include itself."""
        relations = [*(bound.relation for bound in self.bounds), *self.conditions]
        return [each for relation in relations for each in relation.polynomial.quantities]

    @property
    def weight(self) -> int:
        """What one value adds to an input's size: 1 for up to 12 digits. A length is its own."""
        return 1 + max(-self.low, self.high).bit_length() // 41 if self.role == "value" else 0


@dataclass(frozen=True, eq=False)
class Function:
    """A factor that is no polynomial, such as `X % 2`."""

    serial: int  # Orders the factors of a monomial.
    operator: Operator
    operands: tuple[Polynomial, ...]
    line: int


Monomial = tuple[Quantity | Function, ...]


class Polynomial:
    """Immutable. A coefficient is an int or a Fraction."""

    def __init__(self, terms: Iterable[tuple[Monomial, Any]] = ()) -> None:
        totals: dict[Monomial, Any] = {}
        for monomial, coefficient in terms:
            totals[monomial] = totals.get(monomial, 0) + coefficient
        self.terms = {monomial: total for monomial, total in totals.items() if total}

    def __add__(self, other: Operand) -> Polynomial:
        return Polynomial([*self.terms.items(), *make_polynomial(other).terms.items()])

    def __sub__(self, other: Operand) -> Polynomial:
        return self + -make_polynomial(other)

    def __neg__(self) -> Polynomial:
        return self * -1

    def __mul__(self, other: Operand) -> Polynomial:
        return Polynomial(
            (tuple(sorted(left + right, key=lambda factor: factor.serial)), first * second)
            for right, second in make_polynomial(other).terms.items()
            for left, first in self.terms.items()
        )

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Polynomial) and self.terms == other.terms

    def __hash__(self) -> int:
        return hash(frozenset(self.terms.items()))

    @cached_property
    def quantities(self) -> tuple[Quantity, ...]:
        """Includes those in the operands of a Function."""
        return tuple(dict.fromkeys(each for term in self.terms for each in list_quantities(term)))

    @cached_property
    def depth(self) -> int:
        """The number of loops whose positions its value depends on."""
        return max((each.depth for each in self.quantities), default=0)

    @cached_property
    def operation_count(self) -> int:
        """Estimates the cost of one evaluation, without that of the operands of its functions."""
        weight = max((each.weight for each in self.quantities), default=0)
        return (1 + weight // 8) * sum(1 + 2 * len(monomial) for monomial in self.terms)

    @property
    def is_integral(self) -> bool:
        """Whether every value is an integer."""
        return all(
            coefficient.denominator == 1 and all(map(_is_integral, monomial))
            for monomial, coefficient in self.terms.items()
        )

    def get_quantity(self) -> Quantity | None:
        """Returns the quantity that this is a positive multiple of, if any."""
        if len(self.terms) != 1:
            return None
        [(monomial, coefficient)] = self.terms.items()
        if len(monomial) != 1 or coefficient < 0 or isinstance(monomial[0], Function):
            return None
        return monomial[0]

    def split_linear(self, quantity: Quantity) -> tuple[Polynomial, Polynomial] | None:
        """Returns (a, b) such that this is a * `quantity` + b, or None if it is not linear."""
        slope: list[tuple[Monomial, Any]] = []
        offset: list[tuple[Monomial, Any]] = []
        for monomial, coefficient in self.terms.items():
            others = tuple(factor for factor in monomial if factor is not quantity)
            if len(monomial) - len(others) > 1 or quantity in list_quantities(others):
                return None
            (slope if others != monomial else offset).append((others, coefficient))
        return Polynomial(slope), Polynomial(offset)

    def clear_denominators(self) -> Polynomial:
        """Returns the positive multiple whose coefficients are coprime integers."""
        scale = lcm(*(each.denominator for each in self.terms.values()))
        divisor = gcd(*(int(each * scale) for each in self.terms.values()))
        return Polynomial((term, int(each * scale) // divisor) for term, each in self.terms.items())


def make_polynomial(value: Operand) -> Polynomial:
    if isinstance(value, Polynomial):
        return value
    return Polynomial([((), value) if isinstance(value, int | Fraction) else ((value,), 1)])


def list_quantities(monomial: Monomial) -> Iterator[Quantity]:
    for factor in monomial:
        if isinstance(factor, Function):
            for operand in factor.operands:
                yield from operand.quantities
        else:
            yield factor


def _is_integral(factor: Quantity | Function) -> bool:
    return not isinstance(factor, Function) or (
        factor.operator not in ("/", "^") and all(each.is_integral for each in factor.operands)
    )


Operand = Polynomial | Quantity | Function | int | Fraction
