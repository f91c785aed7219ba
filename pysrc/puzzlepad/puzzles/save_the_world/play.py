"""The game: draw every hero's route. Routes may be incomplete, and a fault can be corrected."""

from collections.abc import Sequence
from functools import lru_cache

from puzzlepad.core.messages import Message
from puzzlepad.puzzles.gameplay import GamePosition, Hint
from puzzlepad.puzzles.save_the_world.check import serialize_fault
from puzzlepad.puzzles.save_the_world.explain import describe_lower_bound
from puzzlepad.puzzles.save_the_world.faults import Fault
from puzzlepad.puzzles.save_the_world.incremental_checker import get_checker
from puzzlepad.puzzles.save_the_world.moves import format_route_move, get_schedule, replay_moves
from puzzlepad.puzzles.save_the_world.plan_completion import complete_plan
from puzzlepad.puzzles.save_the_world.rules import KEYS, Heroes, get_ring, make_message

MAX_FAULTS = 12  # More fault markers than this would hide the routes.
MAX_MARGIN = 3  # Visible cells beyond the farthest hero.


def play(heroes: Heroes, moves: Sequence[str], seed: int = 0) -> GamePosition:
    orders, moved_hero = replay_moves(heroes, moves)
    if not heroes:
        return GamePosition("playing", make_message("play.empty"), [], {"starts": []})
    checker = get_checker(heroes)
    checker.set_orders(orders)
    route_set, faults = checker.route_set, checker.list_faults(MAX_FAULTS)
    # The status reports the first fault, so those of `moved_hero` are sorted first.
    faults.sort(key=lambda fault: moved_hero not in fault.heroes)
    par = max(get_schedule(heroes).values())
    arrivals = list(checker.arrivals)
    remaining_heroes = [hero for hero, tick in enumerate(arrivals) if tick is None]
    figure = {
        "keys": KEYS,
        "starts": heroes,
        "orders": orders,
        "arrivals": arrivals,
        "par": par,
        "margin": _compute_margin(heroes),
        "faults": [serialize_fault(route_set, fault) for fault in faults],
        "last": None if moved_hero is None else {"hero": moved_hero, "move": moves[-1]},
    }
    legal_moves = [f"{hero + 1}{key}" for hero in remaining_heroes for key in KEYS]
    if faults:
        return GamePosition("broken", _describe_fault(faults[0]), legal_moves, figure)
    if remaining_heroes:
        return GamePosition(
            "playing",
            _describe_progress(orders, moved_hero, remaining_heroes, par),
            legal_moves,
            figure,
        )
    is_at_par = route_set.last_tick == par
    status = make_message(
        "play.par" if is_at_par else "play.slow", finish=route_set.last_tick, par=par
    )
    return GamePosition("won", status, legal_moves, figure, is_at_par, "\n".join(orders) + "\n")


def get_hint(heroes: Heroes, moves: Sequence[str], seed: int = 0) -> Hint:
    """Suggests one whole route, from a plan at par that reuses the player's routes if possible."""
    orders, _ = replay_moves(heroes, moves)
    if not heroes:
        return Hint(make_message("play.empty"), None)
    plan = complete_plan(heroes, orders)
    hero = next((hero for hero in get_schedule(heroes) if plan[hero] != orders[hero]), None)
    if hero is None:
        return Hint(describe_lower_bound(heroes), None)
    tick, distance = len(plan[hero]), get_ring(heroes[hero])
    key = "play.hint." + ("straight", "sidestep", "detour")[min(tick - distance, 2)]
    reason = make_message(key, hero=hero + 1, ring=distance, tick=tick, spare=tick - distance)
    if not plan[hero].startswith(orders[hero]):
        reason = make_message("play.hint.redraw", reason=reason)
    return Hint(reason, format_route_move(hero, plan[hero]))


@lru_cache(maxsize=1)
def _compute_margin(heroes: Heroes) -> int:
    spare = max(tick - get_ring(heroes[hero]) for hero, tick in get_schedule(heroes).items())
    return min(MAX_MARGIN, max(1, spare // 2))


def _describe_fault(fault: Fault) -> Message:
    heroes = [hero + 1 for hero in fault.heroes]
    return make_message(f"play.{fault.rule.name.lower()}", heroes=heroes, tick=fault.tick)


def _describe_progress(
    orders: list[str], moved_hero: int | None, remaining_heroes: list[int], par: int
) -> Message:
    if moved_hero is None or not any(orders):
        return make_message("play.start_alone" if len(orders) == 1 else "play.start", par=par)
    key = "play.incomplete_route" if moved_hero in remaining_heroes else "play.home"
    return make_message(
        key, hero=moved_hero + 1, tick=len(orders[moved_hero]), left=len(remaining_heroes), par=par
    )
