"""A naive reference implementation of the statement, which simulates one tick at a time."""

from itertools import count, product
from typing import NamedTuple

MOVES = {
    letter: (column - 1, 1 - row)
    for row, letters in enumerate(("QWE", "ASD", "ZXC"))
    for column, letter in enumerate(letters)
    if letter != "S"
}


class Violation(NamedTuple):
    tick: int
    rule: str
    heroes: tuple = ()
    cell: tuple | None = None


def parse_starts(text):
    numbers = [int(token) for token in text.split()[1:]]
    return list(zip(numbers[::2], numbers[1::2], strict=True))


def find_violations(text, output):
    """Returns all violations of the first tick that has any. Hero indices are 0-based."""
    cells = parse_starts(text)
    orders = output.split()
    if len(orders) != len(cells):
        return [Violation(0, "too_few" if len(orders) < len(cells) else "too_many")]
    visited = [{cell} for cell in cells]
    active = list(range(len(cells)))
    tick = 0
    while active:
        tick += 1
        violations, occupied, still_active = [], set(), []
        shared_cells = set()
        for hero in active:
            cell, letters = cells[hero], orders[hero]
            if tick > len(letters):
                violations.append(Violation(tick, "incomplete", (hero,), cell))
            elif letters[tick - 1] not in MOVES:
                violations.append(Violation(tick, "invalid_key", (hero,), cell))
            elif cell == (0, 0):
                violations.append(Violation(tick, "leaves_home", (hero,), cell))
            else:
                dx, dy = MOVES[letters[tick - 1]]
                cell = cells[hero] = (cell[0] + dx, cell[1] + dy)
                if cell in visited[hero]:
                    violations.append(Violation(tick, "revisits", (hero,), cell))
                visited[hero].add(cell)
                if cell in occupied:
                    shared_cells.add(cell)
                occupied.add(cell)
                if cell != (0, 0) or tick < len(letters):
                    still_active.append(hero)
        for cell in shared_cells:
            rule = "arrive_together" if cell == (0, 0) else "collision"
            colliding_heroes = tuple(hero for hero in active if cells[hero] == cell)
            violations.append(Violation(tick, rule, colliding_heroes, cell))
        if violations:
            return violations
        active = still_active
    return []


def compute_earliest_ticks(text):
    """Returns the lower bound: each hero reserves the first free tick that it could reach alone."""
    reserved_ticks = set()
    for x, y in parse_starts(text):
        tick = 0
        while (x, y) != (0, 0):
            x, y = x - (x > 0) + (x < 0), y - (y > 0) + (y < 0)
            tick += 1
        while tick in reserved_ticks:
            tick += 1
        reserved_ticks.add(tick)
    return sorted(reserved_ticks)


def search_min_finish_tick(text):
    """Finds the minimum finishing tick by exhaustive search of joint moves. For tiny maps only."""
    state = tuple((cell, frozenset([cell])) for cell in parse_starts(text))
    return next(deadline for deadline in count(1) if _can_finish(state, deadline))


def _can_finish(state, ticks_left):
    """Searches depth first. `state` holds each active hero's cell and visited cells."""
    if not state or not ticks_left:
        return not state
    next_states = _iter_joint_moves(state, ticks_left - 1)
    return any(_can_finish(next_state, ticks_left - 1) for next_state in next_states)


def _iter_joint_moves(state, ticks_left):
    def list_steps(x, y, visited):
        neighbours = [(x + dx, y + dy) for dx, dy in MOVES.values()]
        # A move changes a coordinate by at most 1, so other cells are too far for `ticks_left`.
        feasible = [cell for cell in neighbours if max(map(abs, cell)) <= ticks_left]
        return [(cell, visited | {cell}) for cell in feasible if cell not in visited]

    for moved in product(*(list_steps(*cell, visited) for cell, visited in state)):
        if len({cell for cell, _ in moved}) == len(moved):
            yield tuple(hero for hero in moved if hero[0] != (0, 0))
