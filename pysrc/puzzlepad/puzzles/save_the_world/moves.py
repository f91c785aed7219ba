"""Parses the game's moves, and applies them to each hero's orders.

2DZ     hero 2 steps D, then Z. A step straight back erases the step before it
2:3DZ   hero 2 keeps its first 3 letters, and DZ is appended with no erasing
"""

import re
from collections.abc import Sequence
from functools import lru_cache

from puzzlepad.core.errors import InputError
from puzzlepad.puzzles.gameplay import InvalidMoveError
from puzzlepad.puzzles.save_the_world import PUZZLE
from puzzlepad.puzzles.save_the_world.route_scanner import get_end_cell
from puzzlepad.puzzles.save_the_world.rules import HOME, KEYS, Cell, Heroes, get_ring, make_message
from puzzlepad.puzzles.save_the_world.solve import schedule_arrivals

# Every route is checked and sent to the page again after each move, so a game has to be smaller
# than an input may be. A contest's input needs some 130,000 letters at most.
MAX_LETTERS = 200_000
MAX_TICKS_OVER_PAR = 500

_KEY_PATTERN = f"[{''.join(KEYS)}]"
_MOVE_PATTERN = re.compile(
    rf"([1-9][0-9]{{0,3}})(?::(0|[1-9][0-9]{{0,3}})|(?={_KEY_PATTERN}))({_KEY_PATTERN}*)"
)
_OPPOSITE_KEYS = {
    key: other for key, (x, y) in KEYS.items() for other in KEYS if KEYS[other] == (-x, -y)
}


@lru_cache(maxsize=1)
def get_schedule(heroes: Heroes) -> dict[int, int]:
    """Returns `schedule_arrivals(heroes)`. Raises InputError if the map is too large to play."""
    arrivals = schedule_arrivals(heroes)
    if len(heroes) > PUZZLE.contest_size or sum(arrivals.values()) > MAX_LETTERS:
        raise InputError(
            make_message("play.too_large", heroes=PUZZLE.contest_size, moves=MAX_LETTERS)
        )
    return arrivals


def format_route_move(hero: int, orders: str) -> str:
    return f"{hero + 1}:0{orders}"


def replay_moves(heroes: Heroes, moves: Sequence[str]) -> tuple[list[str], int | None]:
    """Returns each hero's orders after `moves`, and the index of the hero moved last."""
    max_length = max(get_schedule(heroes).values(), default=0) + MAX_TICKS_OVER_PAR
    orders, moved_hero = [""] * len(heroes), None
    for move in moves:
        match = _MOVE_PATTERN.fullmatch(move) if isinstance(move, str) else None
        if not match or int(match[1]) > len(heroes):
            raise InvalidMoveError(make_message("play.invalid_move"))
        hero, prefix_length, letters = int(match[1]) - 1, match[2], match[3]
        if prefix_length is None:
            orders[hero] = _apply_steps(orders[hero], letters)
        elif int(prefix_length) <= len(orders[hero]):
            orders[hero] = orders[hero][: int(prefix_length)] + letters
        else:
            raise InvalidMoveError(make_message("play.invalid_move"))
        if len(orders[hero]) > max_length:
            raise InvalidMoveError(make_message("play.too_long", limit=max_length))
        if _continues_past_home(heroes[hero], orders[hero]):
            raise InvalidMoveError(make_message("play.is_home", hero=hero + 1))
        moved_hero = hero
    return orders, moved_hero


def _apply_steps(orders: str, steps: str) -> str:
    letters = list(orders)
    for key in steps:
        if letters and letters[-1] == _OPPOSITE_KEYS[key]:
            letters.pop()
        else:
            letters.append(key)
    return "".join(letters)


@lru_cache(maxsize=8192)
def _continues_past_home(cell: Cell, orders: str) -> bool:
    """Returns whether `orders`, starting from `cell`, has moves after it reaches home.

    From ring d, home is at least d moves away, so d moves are applied at once.
    """
    route, tick = orders.encode(), 0
    while cell != HOME and tick < len(route):
        segment = route[tick : tick + get_ring(cell)]
        cell, tick = get_end_cell(cell, segment), tick + len(segment)
    return tick < len(route)
