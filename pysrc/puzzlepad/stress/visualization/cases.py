"""Splits an input's values into test cases, and groups each case's values by dimension."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from puzzlepad.spec.evaluation import Scope
from puzzlepad.spec.model import Graph, InputSpec, Loop, Values, Variable
from puzzlepad.stress.visualization.figures import MAX_NUMBER


class Column(NamedTuple):
    variable: Variable
    items: list[Any]

    @property
    def loop(self) -> Loop:
        return self.variable.loops[-1]

    @property
    def is_numeric(self) -> bool:
        return self.variable.kind != "string" and all(abs(item) < MAX_NUMBER for item in self.items)


class Case(NamedTuple):
    spec: InputSpec
    scope: Scope  # Positioned at this case.
    loops: tuple[Loop, ...]  # The loop over the cases, if there is one.
    is_inferred: bool  # Whether `spec` is only a layout, inferred from this input.

    def list_values(self, rank: int) -> Iterator[tuple[Variable, Any]]:
        """Yields the scalars for a `rank` of 0, the arrays for 1, and the matrices for 2."""
        for variable in self.spec.variables.values():
            if variable.loops[: len(self.loops)] == self.loops and (
                len(variable.loops) == len(self.loops) + rank
            ):
                yield variable, self.scope.get_value(variable.name, self.loops)

    def list_tables(self) -> list[list[Column]]:
        """Returns the columns of each loop, except those with lines of several forms."""
        tables: dict[Loop, list[Column]] = {}
        for variable, items in self.list_values(1):
            loop = variable.loops[-1]
            if items and all(name in self.spec.variables for name in loop.names):
                tables.setdefault(loop, []).append(Column(variable, items))
        return list(tables.values())

    def list_graphs(self) -> list[Graph]:
        constraints = self.spec.constraints
        return [
            each for each in constraints if isinstance(each, Graph) and each.loops == self.loops
        ]


def list_cases(spec: InputSpec, values: Values, *, is_inferred: bool) -> Iterator[Case]:
    loop = find_case_loop(spec)
    for position in range(len(values[loop.names[0]]) if loop else 1):
        scope = Scope(values)
        scope.positions = {loop: position} if loop else {}
        yield Case(spec, scope, (loop,) if loop else (), is_inferred)


def find_case_loop(spec: InputSpec) -> Loop | None:
    """Returns the loop that holds all of the input's arrays and strings, unless it is their row."""
    drawable = [each for each in spec.variables.values() if each.loops or each.kind == "string"]
    outer_loops = {each.loops[0] if each.loops else None for each in drawable}
    if len(outer_loops) != 1 or all(each.rank == len(each.loops) for each in drawable):
        return None
    has_content = any(len(each.loops) > 1 or each.kind == "string" for each in drawable)
    return outer_loops.pop() if has_content else None
