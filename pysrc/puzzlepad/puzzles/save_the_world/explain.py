"""Replays an output tick by tick, and compares its arrivals with the lower bound."""

from bisect import bisect_right

from puzzlepad.core.messages import Message
from puzzlepad.puzzles.explanation import Explanation, ViewOptions
from puzzlepad.puzzles.save_the_world.check import (
    describe_fault,
    describe_valid_plan,
    serialize_fault,
)
from puzzlepad.puzzles.save_the_world.faults import Fault, Plan
from puzzlepad.puzzles.save_the_world.route_scanner import encode_route
from puzzlepad.puzzles.save_the_world.rules import (
    CONTEST_MAX_COORDINATE,
    HOME,
    KEYS,
    Heroes,
    format_cell,
    get_ring,
    make_message,
)
from puzzlepad.puzzles.save_the_world.solve import schedule_arrivals

# Limits of the figure. The common spiral solution needs about 960 ticks and 250,000 moves for 500
# heroes.
MAX_TICKS = 5_000
MAX_MOVES = 1_000_000
TRAILING_CHARACTERS = 24  # Characters of the orders shown after the last replayed move.


def explain(heroes: Heroes, output: str, options: ViewOptions) -> Explanation:
    if not heroes:
        return _explain_empty_map()
    plan = Plan(heroes, output)
    bound = list(schedule_arrivals(heroes).values())
    drawable_ticks = _count_drawable_ticks(plan)
    is_fully_drawable = drawable_ticks == plan.last_tick
    fault = plan.find_first_fault(None if is_fully_drawable else drawable_ticks)
    if not is_fully_drawable and fault is None:
        size = {"ticks": plan.last_tick, "moves": sum(map(len, plan.routes))}
        too_large = make_message("step.too_large", max_ticks=MAX_TICKS, max_moves=MAX_MOVES, **size)
        headline = make_message("headline.bound", n=len(heroes), best=bound[-1])
        return {"headline": headline, "captions": [too_large], "opens_at": 0, "figure": None}

    # An output too large to replay in full is still replayed up to its fault.
    last_tick = (
        plan.last_tick if fault is None else max(fault.tick, plan.last_tick * is_fully_drawable)
    )
    orders = plan.orders
    if fault and not fault.tick:
        # After a layout fault a string's index does not identify its hero, so use the matches.
        string_indices = map(plan.layout.string_index_by_hero.get, range(len(heroes)))
        orders = ["" if index is None else orders[index] for index in string_indices]
        last_tick = min(last_tick, max(map(len, orders)))
    arrivals = _find_arrivals(plan, fault)
    captions = _make_captions(heroes, arrivals, bound, fault.tick - 1 if fault else last_tick)
    if fault:
        captions.append(describe_fault(plan, fault))
        later_ticks = range(fault.tick + 1, last_tick + 1)
        key = "step.after_fault" if fault.tick else "step.after_layout"
        captions += (make_message(key, tick=tick, fault=fault.tick) for tick in later_ticks)
    move_counts = [len(encode_route(letters[:last_tick])) for letters in orders]
    figure = {
        "keys": KEYS,
        "square": CONTEST_MAX_COORDINATE,
        "starts": heroes,
        "rings": [get_ring(cell) for cell in heroes],
        "orders": [orders[hero][: n + TRAILING_CHARACTERS] for hero, n in enumerate(move_counts)],
        "moves": move_counts,
        "lastTick": last_tick,
        "arrivals": [{"tick": tick, "hero": hero} for tick, hero in arrivals.items()],
        "bound": bound,
        "boundReason": describe_lower_bound(heroes),
        "fault": fault and serialize_fault(plan, fault),
    }
    return {
        "headline": _make_headline(plan, fault, bound[-1]),
        "captions": captions,
        "opens_at": fault.tick if fault else 0,
        "figure": figure,
    }


def narrate(heroes: Heroes) -> list[Message]:
    arrivals = schedule_arrivals(heroes)
    lines = [
        make_message("headline.bound", n=len(heroes), best=max(arrivals.values())),
        describe_lower_bound(heroes),
        make_message("narrate.schedule"),
    ]
    if any(tick > get_ring(heroes[hero]) for hero, tick in arrivals.items()):
        lines.append(make_message("narrate.detours"))
    lines.append(make_message("narrate.no_collisions"))
    for hero, tick in arrivals.items():
        ring = get_ring(heroes[hero])
        spare = tick - ring
        key = "narrate." + ("straight", "sidestep", "out_and_back")[min(spare, 2)]
        message_args = {"ring": ring, "spare": spare, "top": ring + spare // 2}
        lines.append(
            make_message(
                key, tick=tick, hero=hero + 1, cell=format_cell(heroes[hero]), **message_args
            )
        )
    return lines


def describe_lower_bound(heroes: Heroes) -> Message:
    """Explains the bound by the ring r that maximizes r + the number of heroes on rings >= r."""
    farthest_first = sorted(map(get_ring, heroes), reverse=True)
    count, ring = max(enumerate(farthest_first, 1), key=sum)
    key = "bound.distance" if count == 1 else "bound.one_per_tick" if ring == 1 else "bound.queue"
    return make_message(key, count=count, ring=ring, best=ring + count - 1)


def _explain_empty_map() -> Explanation:
    """Returns the figure with no heroes, which the editor starts from."""
    list_fields = ("starts", "rings", "orders", "moves", "arrivals", "bound")
    figure: dict[str, object] = {name: [] for name in list_fields}
    figure |= {
        "keys": KEYS,
        "square": CONTEST_MAX_COORDINATE,
        "lastTick": 0,
        "boundReason": "",
        "fault": None,
    }
    captions = [make_message("step.empty")]
    return {
        "headline": make_message("headline.empty"),
        "captions": captions,
        "opens_at": 0,
        "figure": figure,
    }


def _count_drawable_ticks(plan: Plan) -> int:
    lengths = [len(route) for route in plan.routes]
    ticks = range(1, min(plan.last_tick, MAX_TICKS) + 1)
    return bisect_right(ticks, MAX_MOVES, key=lambda tick: sum(min(n, tick) for n in lengths))


def _find_arrivals(plan: Plan, fault: Fault | None) -> dict[int, int]:
    """Maps each tick before `fault` to the hero that arrives then, in tick order."""
    last_valid_tick = fault.tick - 1 if fault else plan.last_tick
    ends = sorted(
        (min(len(route), last_valid_tick), hero) for hero, route in enumerate(plan.routes)
    )
    return {tick: hero for tick, hero in ends if tick > 0 and plan.get_cell(hero, tick) == HOME}


def _make_headline(plan: Plan, fault: Fault | None, optimal_tick: int) -> Message:
    if fault:
        return make_message("headline.fault" if fault.tick else "headline.layout", tick=fault.tick)
    if plan.last_tick > optimal_tick:
        return describe_valid_plan(plan)
    return make_message("headline.optimal", n=len(plan.heroes), best=optimal_tick)


def _make_captions(
    heroes: Heroes, arrivals: dict[int, int], bound: list[int], last_tick: int
) -> list[Message]:
    """Returns a caption for each tick from 0 to `last_tick`, which must precede any fault."""
    n = len(heroes)
    captions = (
        [make_message("step.start" if n > 1 else "step.start_alone", n=n)] if last_tick >= 0 else []
    )
    home_count = 0
    for tick in range(1, last_tick + 1):
        if tick in arrivals:
            home_count += 1
            hero = arrivals[tick]
            ring = get_ring(heroes[hero])
            route_description = make_message(
                "step.detour" if tick > ring else "step.direct", ring=ring, by=tick - ring
            )
            key = "step.arrives" if home_count < n else "step.last"
            captions.append(
                make_message(
                    key, tick=tick, hero=hero + 1, how=route_description, left=n - home_count
                )
            )
        elif home_count < n and tick < bound[home_count]:
            captions.append(make_message("step.too_far", tick=tick, ring=bound[home_count]))
        else:
            max_home_count = bisect_right(bound, tick)
            captions.append(
                make_message("step.no_arrival", tick=tick, home=home_count, max_home=max_home_count)
            )
    return captions
