"""The parsed form of a spec, and the representation of one input's values.

An input is `Values`: for each variable, nested lists with one level per enclosing loop. With
`repeat T:` around `A_1 ... A_N`, `values["A"][t][k]` is element `k` of case `t`, both from 0. A
variable of an alternative that a line did not take is None.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from typing import Any, Literal

from puzzlepad.spec.patterns import PatternNode

Value = int | Decimal | str
Values = dict[str, Any]
Kind = Literal["integer", "real", "string"]
Comparator = Literal["<", "<=", "=", "!="]


@dataclass(eq=False)
class Variable:
    name: str
    loops: tuple[Loop, ...]  # The outermost first.
    rank: int  # How many of the last `loops` are its subscripts: 1 for an array, 2 for a grid.
    line: int  # As in every node: the line of the spec, from 1.
    kind: Kind = "integer"
    has_spaces: bool = False  # Whether it is a string that extends to the end of its line.


@dataclass(frozen=True)
class Token:
    """Fixed text in a line, such as a query's type. An empty `text` stands for a blank line."""

    text: str


@dataclass(eq=False)
class Loop:
    """Repeats `body`: lines, or if `is_inline`, variables within one line."""

    parent: Loop | None = field(repr=False)
    line: int
    is_inline: bool = False
    index: str | None = None  # The name of its index, unless it is a `repeat`.
    start: int = 1  # The index of its first iteration.
    # Without a `count`, it ends at the `sentinel` line, or at the end of its line or of the input.
    count: Expression | None = None
    sentinel: tuple[str, ...] = ()
    body: tuple[Any, ...] = ()  # Variables if `is_inline`, and otherwise `Node`s.
    names: tuple[str, ...] = ()  # Every key of `Values` that it encloses. Never empty.
    # Whether it is no part of the layout, but ranges over the string `names[0]` in one constraint.
    is_over_characters: bool = False

    @property
    def chain(self) -> tuple[Loop, ...]:
        """The enclosing loops, the outermost first, and then this one."""
        return (*self.parent.chain, self) if self.parent else (self,)


@dataclass(eq=False)
class Line:
    """One line of the input."""

    items: tuple[Variable | Token | Loop, ...]
    line: int


@dataclass(eq=False)
class Choice:
    """A line with several forms. `Values[selector]` is the index of the form that it took."""

    alternatives: tuple[Line, ...]
    selector: str
    names: tuple[str, ...]  # The variables of all alternatives.
    line: int


Node = Line | Choice | Loop


@dataclass(frozen=True)
class Constant:
    value: int | Fraction | str


@dataclass(frozen=True)
class Position:
    """The current iteration of `loop`, from 0."""

    loop: Loop


@dataclass(frozen=True)
class Reference:
    """One value of `variable`. There is a subscript, from 0, for each of its loops."""

    variable: Variable
    subscripts: tuple[Expression, ...] = ()


# "char" takes a string and an offset from 0. "occurrences" counts its second operand in a string,
# and for a number is 1 or 0. "if <" is its first operand if the second is less than the third, and
# otherwise has no value.
Operator = (
    Literal["+", "-", "*", "/", "%", "^", "min", "max", "abs", "len", "char", "occurrences"]
    | Literal["if <", "if <=", "if =", "if !="]
)


@dataclass(frozen=True)
class Operation:
    operator: Operator
    operands: tuple[Expression, ...]


@dataclass(frozen=True)
class Aggregate:
    """`function` of the values that `operand` takes over all iterations of the nested `loops`."""

    function: Literal["sum", "min", "max", "count"]
    operand: Expression
    loops: tuple[Loop, ...]


Expression = Constant | Position | Reference | Operation | Aggregate


@dataclass(frozen=True)
class _Constraint:
    line: int
    loops: tuple[Loop, ...]  # It must hold in every iteration of these, the outermost first.


@dataclass(frozen=True)
class Comparison(_Constraint):
    """Holds trivially where a side has no value, as `A_{i+1}` at the last `i`."""

    left: Expression
    operator: Comparator
    right: Expression


@dataclass(frozen=True)
class Membership(_Constraint):
    operand: Expression
    members: tuple[int | Fraction | str, ...]


@dataclass(frozen=True)
class Alphabet(_Constraint):
    variable: Variable
    characters: str


@dataclass(frozen=True)
class Pattern(_Constraint):
    variable: Variable
    root: PatternNode


@dataclass(frozen=True)
class Decimals(_Constraint):
    """The number of digits after a real's decimal point."""

    variable: Variable
    min_count: int
    max_count: int


PropertyName = Literal[
    "distinct",
    "increasing",
    "nondecreasing",
    "decreasing",
    "nonincreasing",
    "symmetric",
    "prime",
    "balanced",
]


@dataclass(frozen=True)
class Property(_Constraint):
    """Holds for the values of `variables` within `loops`. Several variables form tuples.

    A permutation is "distinct" with two `Comparison`s.
    """

    name: PropertyName
    variables: tuple[Variable, ...]


GraphProperty = Literal[
    "tree", "connected", "directed", "acyclic", "bipartite", "no loops", "no parallel edges"
]


@dataclass(frozen=True)
class Graph(_Constraint):
    """The edges from `source` to `target`. `Comparison`s on the same line bound both.

    Without `target`, `source` holds each vertex's parent. It then omits the first vertex, which is
    the root, unless there is a `root_marker`. A "directed" tree has edges from parent to child, and
    the first vertex as its root. "connected" ignores directions.
    """

    vertex_count: Expression
    source: Variable
    target: Variable | None
    properties: frozenset[GraphProperty]
    first_vertex: int = 1
    root_marker: int | None = None


Constraint = Comparison | Membership | Alphabet | Pattern | Decimals | Property | Graph


@dataclass(frozen=True)
class Assertion:
    """A user's Python expression. Only the program of `assertions.py` may evaluate it."""

    line: int
    loops: tuple[Loop, ...]
    source: str
    # For each name in `source`: its variable, and how many of `loops` index it.
    bindings: tuple[tuple[str, Variable, int], ...]


@dataclass(frozen=True)
class Doubt:
    """A guessed line, or a quoted sentence of the statement that the spec may not express."""

    line: int
    kind: Literal["guess", "check"]
    text: str  # The guessed line's code, or the sentence.


@dataclass(eq=False)
class InputSpec:
    code_lines: tuple[str, ...]  # Each line of the text, without its indentation and comment.
    layout: tuple[Node, ...]
    variables: dict[str, Variable]  # In the order in which an input gives them.
    constraints: tuple[Constraint, ...] = ()
    assertions: tuple[Assertion, ...] = ()
    exclusions: dict[tuple[str, ...], int] = field(default_factory=dict)  # The line, by tokens.
    doubts: tuple[Doubt, ...] = ()


def walk_expression(expression: Expression) -> Iterator[Expression]:
    """Yields `expression` and all its subexpressions, in preorder."""
    yield expression
    children: tuple[Expression, ...] = ()
    if isinstance(expression, Reference):
        children = expression.subscripts
    elif isinstance(expression, Operation):
        children = expression.operands
    elif isinstance(expression, Aggregate):
        children = (expression.operand,)
    for child in children:
        yield from walk_expression(child)


def list_variables(*expressions: Expression) -> list[Variable]:
    """Returns the variable of each reference in `expressions`, in preorder."""
    nodes = (node for expression in expressions for node in walk_expression(expression))
    return [each.variable for each in nodes if isinstance(each, Reference)]


def list_operands(constraint: Constraint) -> list[Expression]:
    """Returns the expressions whose values `constraint` tests. A graph gives only its source."""
    if isinstance(constraint, Comparison):
        return [constraint.left, constraint.right]
    if isinstance(constraint, Membership):
        return [constraint.operand]
    if isinstance(constraint, Property):
        return list(map(make_reference, constraint.variables))
    variable = constraint.source if isinstance(constraint, Graph) else constraint.variable
    return [make_reference(variable)]


def walk_constraint(constraint: Constraint) -> Iterator[Expression]:
    for operand in list_operands(constraint):
        yield from walk_expression(operand)


def walk_layout(nodes: tuple[Any, ...]) -> Iterator[Node | Variable | Token]:
    """Yields `nodes` and everything within them, in the order of the input."""
    for node in nodes:
        yield node
        if isinstance(node, Loop):
            yield from walk_layout(node.body)
        elif isinstance(node, Line):
            yield from walk_layout(node.items)
        elif isinstance(node, Choice):
            yield from walk_layout(node.alternatives)


def split_offset(expression: Expression) -> tuple[Expression, int]:
    """Returns `N` and -1 for `N - 1`. The base of an integer is the constant 0."""
    match expression:
        case Constant(int(value)):
            return Constant(0), value
        case Operation("+", (base, Constant(int(offset)))):
            return base, offset
    return expression, 0


def make_reference(variable: Variable) -> Reference:
    """Returns the reference to the value of `variable` in the current iteration of its loops."""
    return Reference(variable, tuple(map(Position, variable.loops)))


def has_zero_bound(constraints: Iterable[Constraint], variable: Variable) -> bool:
    """Whether `0 <= variable` is among `constraints`, so that as an index it counts from 0."""
    return any(
        isinstance(each, Comparison)
        and (each.left, each.operator) == (Constant(0), "<=")
        and isinstance(each.right, Reference)
        and each.right.variable is variable
        for each in constraints
    )


def get_table_variables(loop: Loop) -> tuple[Variable, ...]:
    """Returns the columns of `loop` if each iteration is one token per variable, and else ()."""
    items = loop.body
    if not loop.is_inline:
        items = items[0].items if len(items) == 1 and isinstance(items[0], Line) else ()
    return items if all(isinstance(it, Variable) and not it.has_spaces for it in items) else ()
