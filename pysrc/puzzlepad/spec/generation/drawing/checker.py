"""Checks drawn values and their text, so that no invalid input leaves the generator."""

from collections import Counter

from puzzlepad.core.errors import InputError
from puzzlepad.spec.generation.drawing.budget import ELEMENTS_PER_OPERATION
from puzzlepad.spec.generation.drawing.numbers import Copies
from puzzlepad.spec.generation.drawing.state import DrawError
from puzzlepad.spec.generation.planning.intervals import estimate_count
from puzzlepad.spec.generation.planning.plan import Plan
from puzzlepad.spec.model import (
    Choice,
    Graph,
    Line,
    Loop,
    Token,
    Values,
    Variable,
    list_operands,
    list_variables,
    walk_constraint,
    walk_layout,
)
from puzzlepad.spec.reader import read_input
from puzzlepad.spec.validation import list_violations

MAX_PLAIN_MAGNITUDE = 10**99  # The reader may refuse a number with more digits.
_STABLE_ROLES = ("value", "count", "index")  # No repair changes one of these that is a size.


class InputChecker:
    """Its methods raise DrawError. It skips the costly checks that cannot fail for its plan."""

    def __init__(self, plan: Plan) -> None:
        self._spec = spec = plan.spec
        graph_lines = _list_constructed_graph_lines(plan)
        self._unproven_constraints = tuple(
            each
            for each in spec.constraints
            if not (isinstance(each, Graph) and each.line in graph_lines)
        )
        self._node_counts: Counter[tuple[Loop, ...]] = Counter()  # By the loops of a constraint.
        for each in spec.constraints:
            self._node_counts[each.loops] += sum(1 for _ in walk_constraint(each))
        self._may_be_misread = any(_may_be_misread(x, plan) for x in walk_layout(spec.layout))

    def estimate_operations(self, iteration_counts: Counter[Loop]) -> int:
        """Returns the cost of `check_values`, which evaluates each innermost loop as a column."""
        total = 0
        for loops, node_count in self._node_counts.items():
            column_count, row_count = [1, 1, *(iteration_counts[each] for each in loops)][-2:]
            total += node_count * (3 * column_count + row_count // ELEMENTS_PER_OPERATION)
        return total

    def check_values(
        self, values: Values, copies: list[Copies], *, are_graphs_proven: bool
    ) -> None:
        """Also appends the `copies`. A constraint within one iteration is checked before that."""
        constraints = self._unproven_constraints if are_graphs_proven else self._spec.constraints
        inner = [each for each in constraints if copies and each.loops]
        outer = [each for each in constraints if not (copies and each.loops)]
        violation = next(list_violations(inner, values), None)
        for loop_plan, positions in copies:
            for name in loop_plan.loop.names:
                values[name] += list(map(values[name].__getitem__, positions))
        if violation := violation or next(list_violations(outer, values), None):
            raise DrawError(violation.constraint.line)

    def check_text(self, text: str, values: Values) -> None:
        """Checks that `text` is not excluded, and that it reads back as `values`."""
        spec = self._spec
        if spec.exclusions and (line := spec.exclusions.get(tuple(text.split()))):
            raise DrawError(line)
        if self._may_be_misread:
            try:
                read_values = read_input(spec, text)
            except InputError:
                read_values = {}
            for name, variable in spec.variables.items():
                if name not in read_values or read_values[name] != values[name]:
                    raise DrawError(variable.line)


def _list_constructed_graph_lines(plan: Plan) -> list[int]:
    """Returns the graphs that nothing changes once drawn. Checking one costs as much as drawing."""
    changed = {each.variable for each in plan.occurrences}
    for constraint in plan.cell_constraints:
        changed.update(list_variables(*list_operands(constraint)))
    changed.update(each.variables[0] for each in plan.symmetries)
    return [
        group.graph.line
        for loop_plan in plan.loops.values()
        for group in loop_plan.groups
        if group.graph and not group.properties
        if not any(
            each.is_optional or each.variable in changed
            for each in group.quantities + group.vertex_count.quantities
        )
    ]


def _may_be_misread(node: object, plan: Plan) -> bool:
    """Whether `node` might make the text of valid values read as others, or not at all."""
    if isinstance(node, Choice):
        heads = [line.items[0] for line in node.alternatives]
        return not all(isinstance(each, Token) for each in heads) or len(set(heads)) < len(heads)
    if isinstance(node, Line):
        return any(isinstance(each, Loop) and each.count is None for each in node.items[:-1])
    if isinstance(node, Variable):
        if rules := plan.texts.get(node.name):
            return bool(node.has_spaces or rules.pattern or rules.members)
        quantity = plan.quantity_by_name[node.name]
        return max(-quantity.low, quantity.high) > MAX_PLAIN_MAGNITUDE
    if isinstance(node, Loop):
        count = plan.loops[node].count
        is_stable = count and all(each.role in _STABLE_ROLES for each in count.quantities)
        is_open = node.count is None or all(_may_be_empty(each, plan) for each in node.body)
        return not is_stable or (is_open and not node.is_inline)
    return False


def _may_be_empty(node: object, plan: Plan) -> bool:
    if isinstance(node, Line):
        return all(_may_be_empty(item, plan) for item in node.items)
    if isinstance(node, Loop):
        return estimate_count(plan, node)[0] < 1 or all(_may_be_empty(x, plan) for x in node.body)
    return node == Token("")
