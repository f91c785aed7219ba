"""Finds the sizes of a spec's inputs that shrinking can reduce, and what depends on each."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from puzzlepad.spec.evaluation import Scope
from puzzlepad.spec.model import (
    Comparison,
    Expression,
    Graph,
    InputSpec,
    Loop,
    Operation,
    Position,
    Reference,
    Variable,
    list_variables,
    make_reference,
    walk_expression,
    walk_layout,
)
from puzzlepad.spec.shrink.bounds import Bound, list_bounds

# A larger size, such as a vertex count of 10^18, has no list of items. It is lowered as a number.
MAX_ITEM_COUNT = 2_000_000


class Axis(NamedTuple):
    """The iterations of a loop or the characters of a string. `length` is None if it is free."""

    owner: Loop | Variable
    length: Expression | None

    @property
    def loops(self) -> tuple[Loop, ...]:
        """The enclosing loops."""
        return self.owner.chain[:-1] if isinstance(self.owner, Loop) else self.owner.loops

    @property
    def names(self) -> tuple[str, ...]:
        return self.owner.names if isinstance(self.owner, Loop) else (self.owner.name,)


@dataclass(frozen=True)
class Dimension:
    """Items to delete: those that a variable such as N counts, or those of a free Axis."""

    size: Variable | Axis
    # The guesses at which variables hold the numbers of items, the likeliest first.
    index_sets: tuple[tuple[Variable, ...], ...] = ((),)
    graph: Graph | None = None  # The items are its vertices.

    @property
    def loops(self) -> tuple[Loop, ...]:
        return self.size.loops

    def get_size(self, scope: Scope) -> int:
        if isinstance(self.size, Variable):
            return max(0, scope.get_value(self.size.name, self.loops) or 0)
        return len(scope.get_value(self.size.names[0], self.loops) or ())


class InputStructure:
    """With `is_inferred`, no bound of `spec` is trusted, and any integer may be an index."""

    def __init__(self, spec: InputSpec, *, is_inferred: bool) -> None:
        self.bounds = [] if is_inferred else list(list_bounds(spec))
        self.is_inferred = is_inferred
        self.axes = list(_list_axes(spec))
        self._graphs = dict(_list_graphs(spec))
        counted = {
            each for axis in self.axes if axis.length for each in list_variables(axis.length)
        }
        integers = [each for each in spec.variables.values() if each.kind == "integer"]
        self.size_variables = [each for each in integers if each in counted or each in self._graphs]
        self._other_integers = [each for each in integers if each not in self.size_variables]
        # Within one depth, graphs go first, and then the later sizes: queries refer to an array.
        dimensions = [
            *map(self._make_dimension, reversed(self.size_variables)),
            *(Dimension(axis) for axis in self.axes if axis.length is None),
        ]
        self.dimensions = sorted(dimensions, key=lambda each: (len(each.loops), not each.graph))

    def _make_dimension(self, size: Variable) -> Dimension:
        graph, depth = self._graphs.get(size), len(size.loops)
        integers = [each for each in self._other_integers if each.loops[:depth] == size.loops]
        endpoints = {x for x in integers if graph and x in (graph.source, graph.target)}
        if self.is_inferred:
            # Queries may be indices while the array is not, though its values are small too.
            own_axes = [x for x in self.axes if x.length and size in list_variables(x.length)]
            own_names = {name for axis in own_axes for name in axis.names}
            others = {each for each in integers if each.name not in own_names}
            guesses = [endpoints, endpoints | others, set(integers), others, set()]
        else:
            guesses = [endpoints | self._find_bounded_variables(size), endpoints]
        index_sets = (tuple(x for x in integers if x in guess) for guess in guesses)
        return Dimension(size, tuple(dict.fromkeys(index_sets)), graph)

    def _find_bounded_variables(self, size: Variable) -> set[Variable]:
        """Returns the variables below `size`, as in `L <= R <= N` or `P_i < i`."""
        found, pending = {size}, [size]
        while pending:
            limit = pending.pop()
            for bound in self.bounds:
                if bound.is_upper and bound.variable not in found and _depends_on(bound, limit):
                    found.add(bound.variable)
                    pending += [] if bound.variable in self.size_variables else [bound.variable]
        return found


def _depends_on(bound: Bound, variable: Variable) -> bool:
    if isinstance(bound.limit, Reference):
        return bound.limit.variable is variable
    loops = [each.loop for each in walk_expression(bound.limit) if isinstance(each, Position)]
    expressions = [bound.limit, *(loop.count for loop in loops if loop.count)]
    return any(variable in list_variables(each) for each in expressions)


def _list_axes(spec: InputSpec) -> Iterator[Axis]:
    """Yields each Axis after those that enclose it."""
    lengths: dict[Variable, Expression] = {}
    strings = {
        Operation("len", (make_reference(variable),)): variable
        for variable in spec.variables.values()
        if variable.kind == "string"
    }
    for each in spec.constraints:
        if isinstance(each, Comparison) and each.operator == "=":
            for side, length in ((each.left, each.right), (each.right, each.left)):
                variable = strings.get(side) if isinstance(side, Operation) else None
                if variable and variable.loops == each.loops:
                    lengths.setdefault(variable, length)
                    break
    yield from (Axis(x, x.count) for x in walk_layout(spec.layout) if isinstance(x, Loop))
    yield from (Axis(variable, lengths.get(variable)) for variable in strings.values())


def _list_graphs(spec: InputSpec) -> Iterator[tuple[Variable, Graph]]:
    """Yields each graph whose vertex count is one variable of its own case, with that variable."""
    for graph in spec.constraints:
        if isinstance(graph, Graph) and isinstance(count := graph.vertex_count, Reference):
            is_own = count == make_reference(count.variable)
            if is_own and count.variable.loops == graph.loops:
                yield count.variable, graph
