"""The compiled form of a spec.

A `Block` lists the quantities in the order of drawing, which is not that of the input. Each has
bounds in terms of earlier ones only, and those bounds leave valid values for all later ones.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from puzzlepad.spec.generation.planning.quantities import (
    INFINITY,
    Polynomial,
    Quantity,
    Relation,
    Role,
)
from puzzlepad.spec.model import (
    Comparison,
    Graph,
    InputSpec,
    Loop,
    Membership,
    Property,
    Variable,
)
from puzzlepad.spec.patterns import PatternNode

DISTINCT_PROPERTIES = ("distinct", "increasing", "decreasing")
DESCENDING_PROPERTIES = ("decreasing", "nonincreasing")


@dataclass(eq=False)
class Total:
    """`quantity` is the sum, the minimum or the maximum of `operand` over one loop."""

    quantity: Quantity
    operand: Polynomial
    budgets: tuple[Quantity, Quantity] | None = None  # Of a sum that is met row by row.
    is_exact: bool = False  # Whether it is drawn before its terms, and not only kept in a range.
    min_term: int = -INFINITY  # What a relation says of `operand`, as `L <= R` does of `R - L`.


class Occurrences(NamedTuple):
    """`quantity` is how often `item` occurs in `variable`, within the loops of `quantity`."""

    quantity: Quantity
    variable: Variable
    item: int | str


@dataclass(eq=False)
class ColumnGroup:
    """Columns that are drawn together, since `graph` or `properties` relate their rows."""

    quantities: tuple[Quantity, ...]
    graph: Graph | None = None
    vertex_count: Polynomial = field(default_factory=Polynomial)
    edge_direction: int = 0  # 1 if no edge's source may exceed its target, and -1 for the reverse.
    properties: list[Property] = field(default_factory=list)


@dataclass(eq=False)
class Block:
    """One iteration of a loop, or the whole input: first `quantities`, and then `loops`."""

    quantities: list[Quantity] = field(default_factory=list)
    loops: list[LoopPlan] = field(default_factory=list)

    def walk_loops(self) -> Iterator[LoopPlan]:
        for loop in self.loops:
            yield loop
            yield from loop.body.walk_loops()


@dataclass(eq=False)
class LoopPlan:
    loop: Loop
    index: Quantity
    count: Polynomial | None = None  # None if only a Scope can evaluate it.
    totals: list[Total] = field(default_factory=list)
    occurrences: list[Quantity] = field(default_factory=list)  # Those that range over this loop.
    groups: list[ColumnGroup] = field(default_factory=list)
    body: Block = field(default_factory=Block)  # Includes the quantities of `groups`.
    keys: list[str] = field(default_factory=list)  # Of every quantity that it encloses.
    row_weight: int = 1  # What an iteration's own numbers add to the size of an input.
    is_columnar: bool = False  # Whether `body` can be drawn one whole column at a time.
    is_repeatable: bool = False  # Whether a copy of one valid iteration is another.


@dataclass(eq=False)
class TextRules:
    """What a string variable may hold, apart from its length."""

    alphabet: str | None = None
    members: list[str] | None = None
    pattern: PatternNode | None = None
    counted: str = ""  # The characters whose occurrences are drawn, and then placed by a repair.
    excluded: list[str] = field(default_factory=list)
    properties: list[Property] = field(default_factory=list)


@dataclass(eq=False)
class Plan:
    spec: InputSpec
    root: Block = field(default_factory=Block)
    quantities: list[Quantity] = field(default_factory=list)
    quantity_by_name: dict[str, Quantity] = field(default_factory=dict)  # Of each variable.
    loops: dict[Loop, LoopPlan] = field(default_factory=dict)
    relations: list[Relation] = field(default_factory=list)
    texts: dict[str, TextRules] = field(default_factory=dict)
    min_decimals: dict[str, int] = field(default_factory=dict)  # Of each real variable.
    occurrences: list[Occurrences] = field(default_factory=list)
    symmetries: list[Property] = field(default_factory=list)
    # Those that are no Relation, such as `A_1 = 0`. They are met by changing the drawn values.
    cell_constraints: list[Comparison | Membership] = field(default_factory=list)

    @property
    def has_sizes(self) -> bool:
        """Whether the length of an input can vary."""
        return any(each.is_size and each.low < each.high for each in self.quantities)

    def add_quantity(self, role: Role, loops: tuple[Loop, ...], line: int) -> Quantity:
        serial = len(self.quantities)
        self.quantities.append(Quantity(serial, role, f"#{serial}", loops, line))
        return self.quantities[-1]

    def require_order(self, lesser: Polynomial, greater: Polynomial, line: int) -> None:
        self.relations.append(Relation((greater - lesser).clear_denominators(), ">=", line))
