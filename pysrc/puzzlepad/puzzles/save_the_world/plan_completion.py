"""Completes a player's plan at par, so that a hint preserves the player's usable routes.

Routes that still allow par are fixed. The other heroes get the free ticks, nearest first, and each
searches for a route that avoids the rest. If a search fails, the solver's plan is returned.

Drawing one route of the result does not change its other routes, so hints never cycle: they either
complete this plan, or converge to the solver's.
"""

from collections.abc import Iterator
from functools import lru_cache

from puzzlepad.puzzles.save_the_world.moves import get_schedule
from puzzlepad.puzzles.save_the_world.rules import (
    HOME,
    KEYS,
    Cell,
    Heroes,
    apply_move,
    get_ring,
    list_cells,
)
from puzzlepad.puzzles.save_the_world.solve import plan_route as solver_orders
from puzzlepad.puzzles.save_the_world.solve import solve

MAX_SEARCH_NODES = 3000  # Nodes that the search for one route may expand.

Reservations = set[tuple[int, Cell]]  # Occupied (tick, cell) pairs, home included.

_ORTHOGONAL_FIRST_KEYS = sorted(KEYS, key=lambda key: all(KEYS[key]))


def complete_plan(heroes: Heroes, player_orders: list[str]) -> list[str]:
    solver_plan = _get_solver_plan(heroes)
    if all(
        orders in ("", solver_route)
        for orders, solver_route in zip(player_orders, solver_plan, strict=True)
    ):
        return solver_plan
    plan, reserved = _select_reusable_routes(heroes, player_orders)
    for hero, tick in _assign_free_ticks(heroes, plan).items():
        orders = next(
            _iter_candidate_routes(heroes[hero], player_orders[hero], tick, reserved), None
        )
        if orders is None:
            return solver_plan
        plan[hero] = orders
        reserved.update(enumerate(list_cells(heroes[hero], orders)))
    return [plan[hero] for hero in range(len(heroes))]


@lru_cache(maxsize=1)
def _get_solver_plan(heroes: Heroes) -> list[str]:
    return solve(heroes).split()


def _select_reusable_routes(
    heroes: Heroes, player_orders: list[str]
) -> tuple[dict[int, str], Reservations]:
    par = max(get_schedule(heroes).values())
    fixed_routes: dict[int, str] = {}
    reserved: Reservations = set()
    for hero in get_schedule(heroes):
        cells = list_cells(heroes[hero], player_orders[hero])
        if (
            cells[-1] == HOME
            and len(player_orders[hero]) <= par
            and _is_conflict_free(cells, reserved)
        ):
            extended_routes = fixed_routes | {hero: player_orders[hero]}
            if max(_assign_free_ticks(heroes, extended_routes).values(), default=0) <= par:
                fixed_routes = extended_routes
                reserved.update(enumerate(cells))
    return fixed_routes, reserved


def _assign_free_ticks(heroes: Heroes, fixed_routes: dict[int, str]) -> dict[int, int]:
    """Assigns each hero not in `fixed_routes` the earliest arrival tick that is still free."""
    reserved_ticks = set(map(len, fixed_routes.values()))
    ticks, tick = {}, 0
    for hero in get_schedule(heroes):
        if hero not in fixed_routes:
            tick = max(tick + 1, get_ring(heroes[hero]))
            while tick in reserved_ticks:
                tick += 1
            ticks[hero] = tick
    return ticks


def _iter_candidate_routes(
    start: Cell, prefix: str, arrival: int, reserved: Reservations
) -> Iterator[str]:
    """Yields routes by preference: extensions of `prefix`, the solver's route, then any other."""
    if prefix and _is_conflict_free(list_cells(start, prefix), reserved):
        yield from _search_routes(start, prefix, arrival, reserved)
    solver_route = solver_orders(*start, arrival)
    if _is_conflict_free(list_cells(start, solver_route), reserved):
        yield solver_route
    yield from _search_routes(start, "", arrival, reserved)


def _search_routes(start: Cell, prefix: str, arrival: int, reserved: Reservations) -> Iterator[str]:
    """Searches depth first from `prefix`, pruning cells too far to reach home by `arrival`."""
    stack = [(prefix, list_cells(start, prefix))]
    for _ in range(MAX_SEARCH_NODES):
        if not stack:
            return
        orders, cells = stack.pop()
        if cells[-1] == HOME:
            if len(orders) == arrival:
                yield orders
            continue
        tick = len(cells)
        for key in reversed(_ORTHOGONAL_FIRST_KEYS):
            cell = apply_move(cells[-1], key)
            if (
                get_ring(cell) <= arrival - tick
                and (tick, cell) not in reserved
                and cell not in cells
            ):
                stack.append((orders + key, [*cells, cell]))


def _is_conflict_free(cells: list[Cell], reserved: Reservations) -> bool:
    return len(set(cells)) == len(cells) and reserved.isdisjoint(enumerate(cells))
