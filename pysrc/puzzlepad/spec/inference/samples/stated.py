"""What a spec's constraints say already, so that a guess fills only what they leave open."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from typing import Literal, NamedTuple

from puzzlepad.spec.model import (
    Aggregate,
    Alphabet,
    Comparison,
    Constant,
    Constraint,
    Decimals,
    Expression,
    Graph,
    Membership,
    Operation,
    Pattern,
    Position,
    Property,
    Reference,
    Variable,
    list_variables,
)

Side = Literal[-1, 1]  # The lower and the upper side of a range.
SIDES: tuple[Side, Side] = (-1, 1)

_IMPLIED_PROPERTIES = {
    "increasing": ("distinct", "nondecreasing"),
    "decreasing": ("distinct", "nonincreasing"),
    "tree": ("connected", "acyclic", "no loops", "no parallel edges", "distinct"),
    "no parallel edges": ("distinct",),
}


class Limit(NamedTuple):
    constant: int | Fraction | None  # None if it depends on values that are read earlier.


class StatedConstraints:
    """A string's limits are those of its length."""

    def __init__(
        self, variables: Mapping[str, Variable], constraints: Iterable[Constraint]
    ) -> None:
        self._indices = {variable: index for index, variable in enumerate(variables.values())}
        self._limits: dict[tuple[Variable, Side], list[Expression]] = defaultdict(list)
        self._types: dict[Variable, set[type]] = defaultdict(set)
        self._properties: dict[frozenset[Variable], set[str]] = defaultdict(set)
        self.add_constraints(constraints)

    def add_constraints(self, constraints: Iterable[Constraint]) -> None:
        for constraint in constraints:
            if isinstance(constraint, Comparison):
                self._add_comparison(constraint)
            variables = frozenset(_list_constrained_variables(constraint))
            self._properties[variables] |= _list_implied_properties(constraint)
            for variable in variables:
                self._types[variable].add(type(constraint))

    def implies_properties(self, constraints: Iterable[Constraint]) -> bool:
        """Whether `constraints` have graphs or properties, and all of those are stated already."""
        results = [
            _list_implied_properties(each)
            <= self._properties[frozenset(_list_constrained_variables(each))]
            for each in constraints
            if isinstance(each, Graph | Property)
        ]
        return bool(results) and all(results)

    def is_distinct(self, variable: Variable) -> bool:
        return "distinct" in self._properties[frozenset([variable])]

    def has_constraint(self, variable: Variable, *types: type) -> bool:
        return not self._types[variable].isdisjoint(types)

    def are_compared(self, first: Variable, second: Variable) -> bool:
        limits = self._limits[first, -1] + self._limits[first, 1]
        return any(second in list_variables(limit) for limit in limits)

    def find_length_variables(self, string: Variable) -> set[Variable]:
        """Returns the integers that equal the length of `string`."""
        lengths = set(self._limits[string, -1]) & set(self._limits[string, 1])
        return {length.variable for length in lengths if isinstance(length, Reference)}

    def find_limit(self, variable: Variable, side: Side) -> Limit | None:
        """Follows chains such as `L <= R <= 9`. Returns None if `side` of `variable` is open."""
        constants, is_limited = [], False
        pending, visited = [variable], {variable}
        while pending:
            current = pending.pop()
            is_limited |= self.has_constraint(current, Membership, Pattern)
            for expression in self._limits[current, side]:
                later = [
                    each
                    for each in list_variables(expression)
                    if self._indices[each] >= self._indices[variable]
                ]
                is_limited |= not later
                peers = [each for each in later if each.loops == variable.loops]
                pending += [each for each in peers if each not in visited]
                visited.update(peers)
                if isinstance(expression, Constant) and not isinstance(expression.value, str):
                    constants.append(expression.value)
        tightest = min(constants, key=lambda constant: constant * side, default=None)
        return Limit(tightest) if is_limited else None

    def _add_comparison(self, comparison: Comparison) -> None:
        pairs = [(comparison.left, comparison.right), (comparison.right, comparison.left)]
        for smaller, larger in pairs[: {"!=": 0, "=": 2}.get(comparison.operator, 1)]:
            for variable in _list_subjects(smaller, 1):
                self._limits[variable, 1].append(larger)
            for variable in _list_subjects(larger, -1):
                self._limits[variable, -1].append(smaller)
            if isinstance(smaller, Operation) and smaller.operator == "abs":
                for variable in _list_subjects(smaller, 1):
                    self._limits[variable, -1].append(Operation("-", (Constant(0), larger)))


def _list_constrained_variables(constraint: Constraint) -> Iterable[Variable]:
    match constraint:
        case Membership(operand=Reference(variable)):
            return [variable]
        case Alphabet() | Pattern() | Decimals():
            return [constraint.variable]
        case Graph():
            return filter(None, (constraint.source, constraint.target))
        case Property():
            return constraint.variables
    return []


def _list_implied_properties(constraint: Constraint) -> set[str]:
    if not isinstance(constraint, Graph | Property):
        return set()
    names = (
        {"graph", *constraint.properties} if isinstance(constraint, Graph) else {constraint.name}
    )
    return names.union(*(_IMPLIED_PROPERTIES.get(name, ()) for name in names))


def _list_subjects(expression: Expression, side: Side) -> Iterator[Variable]:
    """Yields the variables that a limit on `side` of `expression` limits too."""
    match expression:
        case Reference(variable, subscripts) | Operation("len", (Reference(variable, subscripts),)):
            is_whole = len({each for each in subscripts if isinstance(each, Position)}) == len(
                subscripts
            )
            if is_whole and (variable.kind == "string") == isinstance(expression, Operation):
                yield variable
        case Operation("+" | "*", (operand, Constant())) | Operation("*", (Constant(), operand)):
            yield from _list_subjects(operand, side)
        case Operation("abs", (operand,)) | Aggregate("sum" | "max", operand) if side == 1:
            yield from _list_subjects(operand, side)
        case Operation("+" | "*" | "max", operands) if side == 1:
            for operand in operands:
                yield from _list_subjects(operand, side)
