"""Decides which quantities are sizes, the order of drawing, and how each loop is drawn."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import count

from puzzlepad.spec.generation.planning.plan import Block, LoopPlan, Plan
from puzzlepad.spec.generation.planning.quantities import Quantity, list_quantities
from puzzlepad.spec.model import Choice, Loop, Property, Reference, walk_constraint, walk_layout

SIZE_MARKING_ROUNDS = 3


def arrange_plan(plan: Plan) -> None:
    """Fills the blocks of `plan`, and sets the `order` of each quantity."""
    _mark_sizes(plan)
    members = _assign_to_loops(plan)
    for loop, loop_plan in plan.loops.items():
        (plan.loops[loop.parent].body if loop.parent else plan.root).loops.append(loop_plan)
        loop_plan.body.quantities = _sort_quantities(members[loop], loop_plan)
    plan.root.quantities = _sort_quantities(members[None], None)
    for loop_plan in plan.loops.values():
        _choose_strategy(plan, loop_plan)
    for order, quantity in zip(count(), _walk_quantities(plan, plan.root)):
        quantity.order = order
    for loop_plan in plan.loops.values():
        inner = list(_walk_iteration(plan, loop_plan))
        loop_plan.keys = [each.key for each in inner if each.role not in ("index", "previous")]
        nodes = walk_layout((loop_plan.loop,))
        loop_plan.keys += (each.selector for each in nodes if isinstance(each, Choice))
        loop_plan.is_repeatable = _is_repeatable(plan, loop_plan, set(inner))
        if loop_plan.count and _is_case_loop(loop_plan.loop, inner):
            for quantity in loop_plan.count.quantities:
                quantity.is_case_count = True


def _mark_sizes(plan: Plan) -> None:
    """Marks each count, and each quantity that would be drawn before a size and force it up."""
    for loop_plan in plan.loops.values():
        counts = loop_plan.count.quantities if loop_plan.count else ()
        graphs = [group for group in loop_plan.groups if group.graph]
        vertex_counts = [each for group in graphs for each in group.vertex_count.quantities]
        for quantity in *counts, *vertex_counts:
            quantity.is_size = True
            quantity.is_edge_count |= bool(graphs) and quantity not in vertex_counts
    totals = [total for loop_plan in plan.loops.values() for total in loop_plan.totals]
    for _ in range(SIZE_MARKING_ROUNDS):
        for total in totals:
            terms = total.operand.quantities
            for quantity in terms if total.quantity.is_size else ():
                quantity.is_size = True
            total.quantity.is_size |= any(each.is_size for each in terms)
        for polynomial, operator, _ in plan.relations:
            signed = [(x, c > 0) for m, c in polynomial.terms.items() for x in list_quantities(m)]
            for size, is_raised in (pair for pair in signed if pair[0].is_size):
                for other, is_positive in signed:
                    is_earlier = other.depth < size.depth or size.role == "sum"
                    is_floor = operator == ">=" and is_raised and is_earlier
                    is_equal = operator == "=" and (is_earlier or size.role == "length")
                    other.is_size |= is_positive != is_raised and (is_floor or is_equal)


def _assign_to_loops(plan: Plan) -> dict[Loop | None, list[Quantity]]:
    """Returns each loop's own quantities. A group's columns all go to the loop of the first."""
    owners: dict[Quantity, Loop] = {}
    for loop, loop_plan in plan.loops.items():
        groups, loop_plan.groups = loop_plan.groups, []
        for group in sorted(groups, key=lambda each: (not each.graph, len(each.quantities))):
            if not any(each in owners for each in group.quantities):
                loop_plan.groups.append(group)
                owners |= dict.fromkeys(group.quantities, loop)
    headers = {each for loop_plan in plan.loops.values() for each in loop_plan.occurrences}
    members = defaultdict[Loop | None, list[Quantity]](list)
    for quantity in plan.quantities:
        if quantity.role in ("value", "length", "count", "occurrences") and quantity not in headers:
            loop_key = owners.get(quantity, quantity.loops[-1] if quantity.loops else None)
            members[loop_key].append(quantity)
    return members


def _sort_quantities(quantities: list[Quantity], loop_plan: LoopPlan | None) -> list[Quantity]:
    """Puts the most constrained first: groups, then sizes, then the terms of totals."""
    groups, totals = (loop_plan.groups, loop_plan.totals) if loop_plan else ([], [])
    grouped = [quantity for group in groups for quantity in group.quantities]
    terms = {quantity for total in totals for quantity in total.operand.quantities}
    return grouped + sorted(
        (each for each in quantities if each not in grouped),
        key=lambda each: (
            each.role == "occurrences",
            not each.is_size,
            each.role == "length",
            each.is_edge_count,
            each not in terms,
            each.members is None and not each.prime_line,
        ),
    )


def _choose_strategy(plan: Plan, loop_plan: LoopPlan) -> None:
    quantities, depth = loop_plan.body.quantities, loop_plan.index.depth
    is_recurrent = any(
        any(each.role == "previous" and each.depth == depth for each in polynomial.quantities)
        and any(each in quantities for each in polynomial.quantities)
        for polynomial, _, _ in plan.relations
    )
    sums = [total for total in loop_plan.totals if total.quantity.role == "sum"]
    loop_plan.is_columnar = (
        not is_recurrent
        and not loop_plan.body.loops
        and all(total.operand.get_quantity() in quantities for total in sums)
    )
    first_columns = [group.quantities[0] for group in loop_plan.groups]
    for total in loop_plan.totals:
        quantity, operand, line = total.quantity, total.operand, total.quantity.line
        if quantity.role == "min":
            plan.require_order(quantity.polynomial, operand, line)
        elif quantity.role == "max":
            plan.require_order(operand, quantity.polynomial, line)
        elif not loop_plan.is_columnar and operand.get_quantity() not in first_columns:
            low, high = (plan.add_quantity("budget", loop_plan.loop.chain, line) for _ in range(2))
            total.budgets = low, high
            plan.require_order(low.polynomial, operand, line)
            plan.require_order(operand, high.polynomial, line)


def _walk_quantities(plan: Plan, block: Block) -> Iterator[Quantity]:
    yield from block.quantities
    for loop_plan in block.loops:
        yield from (total.quantity for total in loop_plan.totals)
        yield from loop_plan.occurrences
        yield from _walk_iteration(plan, loop_plan)


def _walk_iteration(plan: Plan, loop_plan: LoopPlan) -> Iterator[Quantity]:
    yield loop_plan.index
    yield from (x for x in plan.quantities if x.source and x.loops[-1] is loop_plan.loop)
    yield from (budget for total in loop_plan.totals for budget in total.budgets or ())
    yield from _walk_quantities(plan, loop_plan.body)


def _is_case_loop(loop: Loop, inner: list[Quantity]) -> bool:
    """Whether each iteration is a test case with its own size."""
    is_block = loop.index is None or len(loop.body) > 1
    return is_block and not loop.is_inline and not loop.parent and any(x.is_size for x in inner)


def _is_repeatable(plan: Plan, loop_plan: LoopPlan, inner: set[Quantity]) -> bool:
    """Whether nothing but a sum depends on an iteration's position, or on two iterations."""
    loop = loop_plan.loop
    if loop.parent or loop_plan.is_columnar or loop_plan.groups or loop_plan.occurrences:
        return False
    polynomials = [each.polynomial for each in plan.relations]
    polynomials += (each.count for each in plan.loops.values() if each.count)
    polynomials += (total.operand for each in plan.loops.values() for total in each.totals)
    for polynomial in polynomials:
        varying = [each for each in polynomial.quantities if each.depth]
        is_positional = any(x.depth == 1 and x.role in ("index", "previous") for x in varying)
        if inner.intersection(varying) and (is_positional or not inner.issuperset(varying)):
            return False
    names = {x.selector for x in walk_layout((loop,)) if isinstance(x, Choice)}
    names.update(each.variable.name for each in inner if each.variable)
    spanning = [
        variable
        for each in plan.spec.constraints
        if isinstance(each, Property) and not each.loops and each.name not in ("prime", "balanced")
        for variable in each.variables
    ]
    for constraint in plan.cell_constraints:
        references = (each for each in walk_constraint(constraint) if isinstance(each, Reference))
        spanning += (x.variable for x in references if x.variable.rank == len(x.variable.loops))
        if not constraint.loops:
            return False
    return (
        names == set(loop.names)
        and all(each.count is not None for each in plan.loops.values())
        and all(total.quantity.role == "sum" for total in loop_plan.totals)
        and not any(variable.name in names for variable in spanning)
    )
