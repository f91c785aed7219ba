"""Accepts any valid orders, and otherwise reports the earliest violation."""

from puzzlepad.core.messages import Message
from puzzlepad.core.output_tokens import describe_invalid_characters
from puzzlepad.core.text import quote_token
from puzzlepad.core.verdicts import Verdict
from puzzlepad.puzzles.save_the_world.faults import Fault, Plan, RouteSet, Rule
from puzzlepad.puzzles.save_the_world.output_layout import OutputLayout
from puzzlepad.puzzles.save_the_world.rules import KEYS, Heroes, format_cell, make_message
from puzzlepad.puzzles.save_the_world.solve import schedule_arrivals

TOKEN_PREFIX_LENGTH = 100  # Characters of each token that are inspected for a likely cause.


def check(heroes: Heroes, output: str) -> Verdict:
    plan = Plan(heroes, output)
    if fault := plan.find_first_fault():
        return Verdict(False, describe_fault(plan, fault), _list_likely_causes(plan, fault))
    return Verdict(True, describe_valid_plan(plan))


def describe_valid_plan(plan: Plan) -> Message:
    """Reports the finishing tick of `plan` and the optimal one."""
    optimal_tick = max(schedule_arrivals(plan.heroes).values())
    key = "accepted.optimal" if plan.last_tick == optimal_tick else "accepted.suboptimal"
    return make_message(key, finish=plan.last_tick, best=optimal_tick)


def describe_fault(plan: Plan, fault: Fault) -> Message:
    key = f"fault.{fault.rule.name.lower()}"
    if fault.cell is None:
        summary = make_message(key, n=len(plan.heroes), found=len(plan.orders))
        return _add_layout_details(summary, plan.layout, fault)
    hero, tick = fault.heroes[0], fault.tick
    message_args: dict[str, object] = {"tick": tick, "cell": format_cell(fault.cell)}
    if fault.rule == Rule.INVALID_KEY:
        message_args["letter"] = quote_token(plan.orders[hero][tick - 1])
    elif fault.rule == Rule.REVISITS:
        message_args["before"] = plan.find_first_visit(hero, tick)
    elif fault.rule in (Rule.INCOMPLETE, Rule.LEAVES_HOME):
        message_args["before"] = tick - 1
    return make_message(key, heroes=[hero + 1 for hero in fault.heroes], **message_args)


def serialize_fault(plan: RouteSet, fault: Fault) -> dict[str, object]:
    """Returns `fault` as figure data. `letters` lists the ticks to highlight in the orders."""
    letters = [max(1, fault.tick)]
    if fault.rule == Rule.REVISITS and (
        before := plan.find_first_visit(fault.heroes[0], fault.tick)
    ):
        letters.insert(0, before)
    return {
        "tick": fault.tick,
        "heroes": fault.heroes,
        "cell": fault.cell,
        "letters": letters,
        "label": make_message(f"rule.{fault.rule.name.lower()}"),
    }


def _add_layout_details(summary: Message, layout: OutputLayout, fault: Fault) -> Message:
    """Appends to `summary` the first missing, split or misplaced string, if one is identified."""
    if fault.heroes and layout.strings:
        key = "layout.blank" if layout.blank_line_heroes else "layout.missing"
        return make_message(key, summary=summary, hero=fault.heroes[0] + 1)
    if fault.rule != Rule.SHIFTED:
        return summary
    split_indices = layout.find_split_routes()
    hero = min([*layout.find_misplaced_heroes(), *split_indices])
    key = "layout.split" if hero in split_indices else "layout.misplaced"
    string_number = (layout.string_index_by_hero | split_indices)[hero] + 1
    return make_message(
        key, summary=summary, hero=hero + 1, number=string_number, next=string_number + 1
    )


def _list_likely_causes(plan: Plan, fault: Fault) -> tuple[Message, ...]:
    """Returns the likely causes of `fault` that the output's text gives evidence for."""
    alphabet = "".join(KEYS)
    if fault.rule == Rule.INVALID_KEY:
        letter = plan.orders[fault.heroes[0]][fault.tick - 1]
        return (
            (make_message("hint.no_waiting"),)
            if letter in "Ss"
            else describe_invalid_characters(letter, alphabet)
        )
    if fault.rule == Rule.INCOMPLETE and _is_y_axis_inverted(plan):
        return (make_message("hint.inverted_y"),)
    if (
        fault.rule in (Rule.TOO_MANY, Rule.SHIFTED)
        and plan.orders[0][:TOKEN_PREFIX_LENGTH].isdecimal()
    ):
        return (make_message("hint.no_number"),)
    if fault.rule == Rule.TOO_MANY and all(len(orders) == 1 for orders in plan.orders):
        return (make_message("hint.no_spaces"),)
    if fault.cell is None:
        return describe_invalid_characters(
            "".join(orders[:TOKEN_PREFIX_LENGTH] for orders in plan.orders), alphabet
        )
    return ()


def _is_y_axis_inverted(plan: Plan) -> bool:
    """Returns whether every route would end at home if y increased downwards."""
    return all(
        plan.get_cell(hero, plan.last_tick) == (0, 2 * y) for hero, (_, y) in enumerate(plan.heroes)
    )
