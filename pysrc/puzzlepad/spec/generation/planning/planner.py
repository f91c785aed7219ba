"""Runs the passes that turn a spec into a plan."""

from puzzlepad.core.errors import InputError
from puzzlepad.core.messages import Message
from puzzlepad.spec.generation.planning import implications
from puzzlepad.spec.generation.planning.elimination import eliminate_quantities
from puzzlepad.spec.generation.planning.intervals import propagate_bounds
from puzzlepad.spec.generation.planning.ordering import arrange_plan
from puzzlepad.spec.generation.planning.plan import LoopPlan, Plan, Total
from puzzlepad.spec.generation.planning.quantities import INFINITY, Quantity
from puzzlepad.spec.generation.planning.translation import translate_spec
from puzzlepad.spec.model import InputSpec
from puzzlepad.spec.properties import MAX_PRIME

DEFAULT_MAX_ITERATIONS = 30  # Of an uncounted loop that no constraint bounds.


def build_plan(spec: InputSpec) -> Plan:
    """Raises InputError if a value lacks a bound, or if the bounds contradict each other."""
    plan = translate_spec(spec)
    implications.orient_graphs(plan)
    arrange_plan(plan)
    plan.relations += implications.list_graph_relations(plan)
    plan.relations.sort(key=lambda relation: relation.line)
    propagate_bounds(plan, plan.relations)
    if term_relations := list(implications.list_term_relations(plan)):
        propagate_bounds(plan, plan.relations + term_relations)
    plan.relations += implications.list_text_relations(plan)
    propagate_bounds(plan, eliminate_quantities(plan) + term_relations)
    for quantity in plan.quantities:
        if quantity.role == "count" and quantity.high == INFINITY:
            quantity.high = quantity.low + DEFAULT_MAX_ITERATIONS - 1
    propagate_bounds(plan, plan.relations + term_relations)
    for quantity in plan.quantity_by_name.values():
        _check_bounds(quantity)
        if quantity.prime_line:
            quantity.high = min(quantity.high, MAX_PRIME)
    for loop_plan in plan.loops.values():
        loop_plan.row_weight = max(1, sum(each.weight for each in loop_plan.body.quantities))
        for total in loop_plan.totals:
            _complete_total(plan, loop_plan, total)
    _mark_scales(plan)
    return plan


def _complete_total(plan: Plan, loop_plan: LoopPlan, total: Total) -> None:
    quantity = total.quantity
    is_ranged = quantity.role == "sum" and not quantity.conditions
    total.is_exact = not is_ranged or _is_read_early(plan, loop_plan, quantity)
    for polynomial, operator, _ in plan.relations:
        if operator == ">=" and not (gap := total.operand - polynomial).quantities:
            total.min_term = max(total.min_term, gap.terms.get((), 0))


def _is_read_early(plan: Plan, loop_plan: LoopPlan, total: Quantity) -> bool:
    """Whether a quantity that is drawn before the end of the loop depends on `total`."""
    readers = [
        each
        for each in plan.quantities
        if each.key in loop_plan.keys or total.order < each.order < loop_plan.index.order
    ]
    return any(total in each.list_dependencies() for each in readers)


def _mark_scales(plan: Plan) -> None:
    """Marks each range limit; and every single number, if the spec has no size."""
    for quantity in plan.quantities:
        for bound in quantity.bounds if quantity.role == "value" else ():
            for limit in bound.offset.quantities if bound.slope.terms == {(): -1} else ():
                if limit.depth < quantity.depth and limit.role == "value" and limit.unit == 1:
                    limit.is_range_limit = limit.is_scale = True
    for quantity in () if plan.has_sizes else plan.root.quantities:
        quantity.is_scale = True


def _check_bounds(quantity: Quantity) -> None:
    assert quantity.variable
    if quantity.low > -INFINITY and quantity.high < INFINITY:
        return
    if quantity.role == "length":
        key = "generation.no_length"
    else:
        key = "generation.no_upper" if quantity.high == INFINITY else "generation.no_lower"
    raise InputError(Message(key, name=quantity.variable.name), quantity.line)
