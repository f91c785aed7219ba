"""Finds the faults of the game's plan incrementally.

Checking 500 routes takes several frames, and a move changes only one. So the results for the
previous plan are cached, and only the changed routes are scanned again.
"""

from collections import Counter
from functools import lru_cache
from itertools import islice

from puzzlepad.puzzles.save_the_world.faults import Fault, RouteSet, Rule
from puzzlepad.puzzles.save_the_world.rules import HOME, Cell, Heroes, list_cells

Visit = tuple[int, Cell]  # A tick, and the cell that a hero moves to at that tick.


class IncrementalChecker:
    """The results depend only on the last call of `set_orders`, not on earlier calls."""

    def __init__(self, heroes: Heroes) -> None:
        self.route_set = RouteSet(heroes, [""] * len(heroes))
        self.arrivals: list[int | None] = [None] * len(heroes)
        self._route_faults: dict[int, Fault] = {}
        self._visit_counts = Counter[Visit]()
        self._shared_visits: set[Visit] = set()

    def set_orders(self, orders: list[str]) -> None:
        previous_orders, self.route_set = (
            self.route_set.orders,
            RouteSet(self.route_set.heroes, orders),
        )
        for hero, (old_orders, new_orders) in enumerate(zip(previous_orders, orders, strict=True)):
            if old_orders != new_orders:
                self._replace_route(hero, old_orders, new_orders)

    def list_faults(self, max_count: int) -> list[Fault]:
        """Returns the earliest `max_count` faults. An incomplete route is not a fault here."""
        collisions = self.route_set.iter_collisions_at(
            sorted({tick for tick, _ in self._shared_visits})
        )
        return sorted([*self._route_faults.values(), *islice(collisions, max_count)])[:max_count]

    def _replace_route(self, hero: int, old_orders: str, new_orders: str) -> None:
        old_cells, new_cells = (
            list_cells(self.route_set.heroes[hero], orders) for orders in (old_orders, new_orders)
        )
        for delta, cells in (-1, old_cells), (1, new_cells):
            for visit in enumerate(cells[1:], 1):
                self._update_visit_count(visit, delta)
        self.arrivals[hero] = len(new_orders) if new_cells[-1] == HOME else None
        fault = self.route_set.find_route_fault(hero, len(new_orders))
        if fault and fault.rule != Rule.INCOMPLETE:
            self._route_faults[hero] = fault
        else:
            self._route_faults.pop(hero, None)

    def _update_visit_count(self, visit: Visit, delta: int) -> None:
        visit_count = self._visit_counts[visit] = self._visit_counts.get(visit, 0) + delta
        if visit_count > 1:
            self._shared_visits.add(visit)
        else:
            self._shared_visits.discard(visit)


get_checker = lru_cache(maxsize=1)(IncrementalChecker)
