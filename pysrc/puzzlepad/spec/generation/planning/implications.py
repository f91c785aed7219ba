"""The inequalities that a structure implies, such as M >= N - 1 for a connected graph."""

from collections.abc import Iterator
from dataclasses import replace
from functools import reduce
from itertools import islice, product
from operator import mul

from puzzlepad.spec.generation.planning.intervals import estimate_count, estimate_interval
from puzzlepad.spec.generation.planning.plan import (
    DISTINCT_PROPERTIES,
    ColumnGroup,
    LoopPlan,
    Plan,
    Total,
)
from puzzlepad.spec.generation.planning.quantities import (
    INFINITY,
    Polynomial,
    Quantity,
    Relation,
    make_polynomial,
)
from puzzlepad.spec.model import Graph, Loop

MAX_COMBINATION_COUNT = 16
MAX_CAPACITY_LENGTH = 40  # Longer strings have more values than any input has strings.


def orient_graphs(plan: Plan) -> None:
    """Finds each `U < V` or `U <= V`, and restates its graph so that any drawn edge can meet it."""
    polynomials = {each.polynomial for each in plan.relations if each.operator == ">="}
    differences = {each.polynomial for each in plan.relations if each.operator == "!="}
    for group in (group for loop_plan in plan.loops.values() for group in loop_plan.groups):
        if not group.graph or not group.graph.target:
            continue
        source, target = group.quantities
        properties = set(group.graph.properties)
        for sign in 1, -1:
            gap = (target.polynomial - source) * sign
            if gap - 1 in polynomials or gap in differences:
                properties.add("no loops")
            if polynomials & {gap, gap - 1} and not (
                sign < 0 and properties >= {"tree", "directed"}
            ):
                group.edge_direction = sign
        if group.edge_direction and not properties & {"tree", "acyclic"}:
            properties.discard("directed")
        group.graph = replace(group.graph, properties=frozenset(properties))


def list_graph_relations(plan: Plan) -> Iterator[Relation]:
    for loop_plan in plan.loops.values():
        for group in loop_plan.groups:
            if group.graph and loop_plan.count is not None:
                for each in _list_graph_bounds(group.graph, group.vertex_count, loop_plan.count):
                    yield Relation(each.clear_denominators(), ">=", group.graph.line)


def _list_graph_bounds(graph: Graph, n: Polynomial, m: Polynomial) -> Iterator[Polynomial]:
    """Yields polynomials that are >= 0 if `graph` has `n` vertices and `m` rows."""
    properties, is_directed = graph.properties, "directed" in graph.properties
    if graph.root_marker is not None:
        m -= 1
    if properties & {"tree", "connected"}:
        yield m - n + 1
    if "tree" in properties or ("acyclic" in properties and not is_directed):
        yield n - m - 1
        return
    is_loopless = bool(properties & {"no loops", "acyclic", "bipartite"})
    if "no parallel edges" in properties:
        direction_count = 2 if is_directed and "acyclic" not in properties else 1
        if "bipartite" in properties:
            yield n * n * direction_count - m * 4
        else:
            yield n * (n - 1) * direction_count + n * (0 if is_loopless else 2) - m * 2
    elif is_loopless:
        yield m * (n - 2)


def list_term_relations(plan: Plan) -> Iterator[Relation]:
    """A term is at most its sum, if none is negative. These bound a term that has no own bound."""
    for loop_plan in plan.loops.values():
        for total in loop_plan.totals:
            if total.quantity.role == "sum" and estimate_interval(total.operand)[0] >= 0:
                yield Relation(total.quantity.polynomial - total.operand, ">=", total.quantity.line)


def list_loop_relations(plan: Plan, loop_plan: LoopPlan) -> Iterator[Relation]:
    """Yields what the bounds of the values within a loop imply for its count and its totals."""
    for total in loop_plan.totals:
        for each in _list_total_bounds(plan, loop_plan, total):
            yield Relation(each, ">=", total.quantity.line)
    for group in loop_plan.groups:
        if group.quantities[0].depth and not any(each.is_optional for each in group.quantities):
            yield from _list_capacity_relations(plan, group)


def _list_limits(quantity: Quantity, sign: int, depth: int) -> list[Polynomial]:
    """Returns the upper (`sign` 1) or lower limits of `quantity` that `depth` loops determine."""
    constant = quantity.high if sign > 0 else quantity.low
    limits = [make_polynomial(constant)] if abs(constant) < INFINITY else []
    return limits + [
        bound.offset * sign
        for bound in quantity.bounds
        if bound.depth <= depth and bound.slope.terms == {(): -sign}
    ]


def _list_total_bounds(plan: Plan, loop_plan: LoopPlan, total: Total) -> Iterator[Polynomial]:
    quantity, term = total.quantity, total.operand.get_quantity()
    factor = loop_plan.count if quantity.role == "sum" else make_polynomial(1)
    if factor is None or any(each.is_optional for each in total.operand.quantities):
        return
    for sign, constant in zip((-1, 1), estimate_interval(total.operand), strict=True):
        limits = [make_polynomial(constant)] if abs(constant) < INFINITY else []
        for limit in _list_limits(term, sign, quantity.depth) if term else limits:
            if all(each.order < quantity.order for each in limit.quantities):
                yield (limit * factor - quantity) * sign


def _count_iterations(plan: Plan, loops: tuple[Loop, ...], depth: int) -> Polynomial | None:
    """Returns the iterations of the nested `loops`, if the outer `depth` loops determine that."""
    counts = [plan.loops[loop].count for loop in loops]
    if any(count is None or count.depth > depth for count in counts):
        return None
    return reduce(mul, counts, make_polynomial(1))


def _list_capacity_relations(plan: Plan, group: ColumnGroup) -> Iterator[Relation]:
    """Distinct values are at most as many as their range holds."""
    for each in group.properties:
        depth = len(each.loops)
        count = _count_iterations(plan, group.quantities[0].loops[depth:], depth)
        if count is not None and each.name in DISTINCT_PROPERTIES:
            widths = [_list_widths(quantity, depth) for quantity in group.quantities]
            for factors in islice(product(*widths), MAX_COMBINATION_COUNT):
                yield Relation(reduce(mul, factors) - count, ">=", each.line)


def _list_widths(quantity: Quantity, depth: int) -> list[Polynomial]:
    pairs = product(_list_limits(quantity, -1, depth), _list_limits(quantity, 1, depth))
    widths = [high - low + 1 for low, high in pairs][::-1]
    return [make_polynomial(len(quantity.members)), *widths] if quantity.members else widths


def list_text_relations(plan: Plan) -> Iterator[Relation]:
    """Distinct strings are at most as many as their alphabet or their set allows."""
    for name, rules in plan.texts.items():
        length = plan.quantity_by_name[name]
        if rules.members:
            capacity = len(rules.members)
        elif rules.alphabet and length.high <= MAX_CAPACITY_LENGTH:
            capacity = sum(len(rules.alphabet) ** k for k in range(length.low, length.high + 1))
        else:
            continue
        for each in rules.properties:
            count = _count_iterations(plan, length.loops[len(each.loops) :], len(each.loops))
            is_distinct = each.name == "distinct" and len(each.variables) == 1
            if count is not None and is_distinct and not length.is_optional:
                yield Relation(-count + capacity, ">=", each.line)


def list_occurrence_relations(plan: Plan, quantity: Quantity) -> Iterator[Relation]:
    """The counted items of one variable must fit in its cells, and fill them if no other can."""
    variable = next(each.variable for each in plan.occurrences if each.quantity is quantity)
    siblings = [
        each
        for each in plan.occurrences
        if each.variable is variable and each.quantity.depth == quantity.depth
    ]
    if quantity is not siblings[-1].quantity:
        return
    cell, depth = plan.quantity_by_name[variable.name], quantity.depth
    used = sum((each.quantity.polynomial for each in siblings), Polynomial())
    row_count = _count_iterations(plan, variable.loops[depth:], depth)
    if row_count is None:
        counts = (estimate_count(plan, loop)[1] for loop in variable.loops[depth:])
        yield Relation(
            -used + min(reduce(mul, counts) * max(1, cell.high), 1 << 40), ">=", cell.line
        )
        return
    alphabet = plan.texts[variable.name].alphabet if cell.role == "length" else None
    is_full = alphabet and {each.item for each in siblings}.issuperset(alphabet)
    for sign in (1, -1) if is_full else (1,):
        widths = [cell.polynomial] if cell.depth == depth else _list_limits(cell, sign, depth)
        for width in widths if cell.role == "length" else [make_polynomial(1)]:
            yield Relation((row_count * width - used) * sign, ">=", quantity.line)
