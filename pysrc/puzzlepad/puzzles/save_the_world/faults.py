"""Finds the earliest rule violation, for both the checker and the replay."""

from collections import Counter
from collections.abc import Iterable, Iterator
from enum import IntEnum
from typing import NamedTuple

from puzzlepad.puzzles.save_the_world.output_layout import OutputLayout
from puzzlepad.puzzles.save_the_world.route_scanner import RouteScanner, encode_route, get_end_cell
from puzzlepad.puzzles.save_the_world.rules import HOME, Cell, Heroes


class Rule(IntEnum):
    """Ordered by priority within a tick: an invalid order precedes the faults of its move."""

    TOO_FEW = 1
    TOO_MANY = 2
    SHIFTED = 3
    INVALID_KEY = 4
    INCOMPLETE = 5
    LEAVES_HOME = 6
    REVISITS = 7
    COLLISION = 8
    ARRIVE_TOGETHER = 9


class Fault(NamedTuple):
    """A rule violation. The minimum in tuple order is reported. Hero indices are 0-based.

    A fault in the output's layout has `tick` 0 and no `cell`, and its `heroes` have no orders.
    """

    tick: int
    rule: Rule
    heroes: tuple[int, ...]
    cell: Cell | None = None


class RouteSet:
    """The routes of all `heroes`: the valid prefix of each hero's `orders`."""

    def __init__(self, heroes: Heroes, orders: list[str]) -> None:
        self.heroes = heroes
        self.orders = orders
        self.routes = [encode_route(letters) for letters in orders[: len(heroes)]]
        self.last_tick = max(map(len, self.routes), default=0)
        self._scanner = RouteScanner(self.last_tick)

    def get_cell(self, hero: int, tick: int) -> Cell:
        return get_end_cell(self.heroes[hero], self.routes[hero][:tick])

    def find_first_visit(self, hero: int, tick: int) -> int:
        """Returns the tick at which `hero` first visited the cell that it re-enters at `tick`."""
        return self._scanner.find_first_visit(self.heroes[hero], self.routes[hero][:tick])

    def _find_first_move_fault(self, max_tick: int) -> Fault | None:
        faults = []
        for hero in range(len(self.heroes)):
            if (fault := self.find_route_fault(hero, max_tick)) and fault.tick <= max_tick:
                faults.append(fault)
                max_tick = fault.tick
        if fault := next(self._iter_collisions(max_tick), None):
            faults.append(fault)
        return min(faults, default=None)

    def find_route_fault(self, hero: int, max_tick: int) -> Fault | None:
        """Returns the first fault of `hero` up to `max_tick`, ignoring the other heroes."""
        route, letter_count = self.routes[hero], len(self.orders[hero])
        return_tick = self._scanner.find_first_return(self.heroes[hero], route[:max_tick])
        tick = return_tick or len(route)
        cell = self.get_cell(hero, tick)
        if return_tick and cell != HOME:
            return Fault(tick, Rule.REVISITS, (hero,), cell)
        if tick == len(route) < letter_count:
            return Fault(tick + 1, Rule.INVALID_KEY, (hero,), cell)
        if not return_tick:
            return Fault(tick + 1, Rule.INCOMPLETE, (hero,), cell)
        if tick < letter_count:
            return Fault(tick + 1, Rule.LEAVES_HOME, (hero,), cell)
        return None

    def _iter_collisions(self, max_tick: int) -> Iterator[Fault]:
        routes = [route[:max_tick] for route in self.routes]
        return self.iter_collisions_at(self._scanner.iter_collision_ticks(self.heroes, routes))

    def iter_collisions_at(self, ticks: Iterable[int]) -> Iterator[Fault]:
        for tick in ticks:
            moving_heroes = (hero for hero, route in enumerate(self.routes) if len(route) >= tick)
            cells = {hero: self.get_cell(hero, tick) for hero in moving_heroes}
            shared_cells = [cell for cell, heroes in Counter(cells.values()).items() if heroes > 1]
            for cell in sorted(shared_cells, key=lambda cell: cell == HOME):
                rule = Rule.ARRIVE_TOGETHER if cell == HOME else Rule.COLLISION
                yield Fault(tick, rule, tuple(hero for hero in cells if cells[hero] == cell), cell)


class Plan(RouteSet):
    """A parsed output. `orders` holds its tokens: at most one more than there are heroes."""

    def __init__(self, heroes: Heroes, output: str) -> None:
        self.layout = OutputLayout(heroes, output)
        super().__init__(heroes, self.layout.strings)

    def find_first_fault(self, max_tick: int | None = None) -> Fault | None:
        """Returns the earliest fault, searching only up to `max_tick` if that is given."""
        hero_count = len(self.heroes)
        if len(self.orders) < hero_count:
            return Fault(0, Rule.TOO_FEW, self.layout.find_heroes_without_orders())
        if len(self.orders) > hero_count:
            return Fault(0, Rule.TOO_MANY, ())
        fault = self._find_first_move_fault(self.last_tick + 1 if max_tick is None else max_tick)
        if fault and self.layout.is_shifted():
            return Fault(0, Rule.SHIFTED, self.layout.blank_line_heroes)
        return fault
