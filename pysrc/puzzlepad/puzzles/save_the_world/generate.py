"""Input generators, one per shape.

A shape ranks the cells of the square and selects the `size` lowest, so it works at every size: when
the shape has too few cells, the nearest other cells are added. The rows are shuffled.
"""

from collections.abc import Callable
from functools import cache
from math import isqrt
from random import Random

from puzzlepad.puzzles.puzzle import Shape
from puzzlepad.puzzles.save_the_world import PUZZLE
from puzzlepad.puzzles.save_the_world.rules import (
    CONTEST_MAX_COORDINATE,
    HOME,
    KEYS,
    MAX_COORDINATE,
    Cell,
    Heroes,
    get_ring,
)


def generate_random(rng: Random, size: int) -> Heroes:
    """Samples cells uniformly, as most of the contest's tests do."""
    return tuple(rng.sample(_list_square_cells(_get_radius(size)), size))


def generate_crowd(rng: Random, size: int) -> Heroes:
    """Packs the heroes around home with few or no gaps, which forces long detours."""
    jitter = rng.choice((1, 1, 2, 3))
    cells = _list_square_cells(min(_get_radius(size), _get_min_radius(size) + jitter))
    return _select_cells(rng, cells, size, lambda cell: get_ring(cell) + rng.randrange(jitter))


def generate_ring(rng: Random, size: int) -> Heroes:
    """Puts all heroes on one ring, so they tie for every arrival tick."""
    radius = _get_radius(size)
    min_ring = min(radius, (size + 7) // 8)
    target_ring = min(rng.randint(min_ring, radius), rng.randint(min_ring, radius))
    return _select_cells(
        rng, _list_square_cells(radius), size, lambda cell: abs(get_ring(cell) - target_ring)
    )


def generate_diagonals(rng: Random, size: int) -> Heroes:
    """Puts the heroes on the diagonals, which are the rings' corners, several per ring."""
    return _generate_near_lines(rng, size, lambda cell: abs(abs(cell[0]) - abs(cell[1])))


def generate_axes(rng: Random, size: int) -> Heroes:
    """Puts the heroes on the axes, where one coordinate is 0, several per ring."""
    return _generate_near_lines(rng, size, lambda cell: min(abs(cell[0]), abs(cell[1])))


def generate_block(rng: Random, size: int) -> Heroes:
    """Puts the heroes in one contiguous block, so their first moves can collide."""
    radius = _get_radius(size)
    dx, dy = rng.choice(list(KEYS.values()))
    distance = rng.choice((1, 2, rng.randint(1, radius), radius))
    x, y = dx * distance, dy * distance
    return _select_cells(
        rng, _list_square_cells(radius), size, lambda cell: get_ring((cell[0] - x, cell[1] - y))
    )


def generate_mirrored(rng: Random, size: int) -> Heroes:
    """Includes each hero's reflections and rotations, whose routes meet on the symmetry axes."""
    cells = _list_square_cells(
        rng.randint(min(_get_radius(size), _get_min_radius(size) + 1), _get_radius(size))
    )
    ranks: dict[Cell, float] = {}

    def get_rank(cell: Cell) -> float:
        return ranks.setdefault((get_ring(cell), min(abs(cell[0]), abs(cell[1]))), rng.random())

    return _select_cells(rng, cells, size, get_rank)


def generate_rim(rng: Random, size: int) -> Heroes:
    """Puts the heroes at the coordinate limit, for the latest finish and the widest routes."""
    if size <= PUZZLE.contest_size:
        prefers_corners = rng.random() < 0.5
        return _select_cells(
            rng,
            _list_square_cells(CONTEST_MAX_COORDINATE),
            size,
            lambda cell: -2 * get_ring(cell) - (prefers_corners and abs(cell[0]) == abs(cell[1])),
        )
    limit = MAX_COORDINATE
    sides = (((limit, k), (-k, limit), (-limit, -k), (k, -limit)) for k in range(-limit, limit))
    return tuple(rng.sample([cell for cells in sides for cell in cells], size))


def _generate_near_lines(
    rng: Random, size: int, get_line_distance: Callable[[Cell], int]
) -> Heroes:
    radius = _get_radius(size)
    target_ring = rng.choice((1, rng.randint(1, radius)))
    return _select_cells(
        rng,
        _list_square_cells(radius),
        size,
        lambda cell: get_line_distance(cell) * radius + abs(get_ring(cell) - target_ring),
    )


def _select_cells(
    rng: Random, cells: Heroes, size: int, get_rank: Callable[[Cell], float]
) -> Heroes:
    selected = sorted(cells, key=lambda cell: (get_rank(cell), rng.random()))[:size]
    rng.shuffle(selected)
    return tuple(selected)


def _get_radius(size: int) -> int:
    """Returns the contest's radius, or for a larger `size` one with about the same density."""
    return CONTEST_MAX_COORDINATE if size <= PUZZLE.contest_size else _get_min_radius(2 * size)


def _get_min_radius(size: int) -> int:
    return (isqrt(size) + 1) // 2


@cache
def _list_square_cells(radius: int) -> Heroes:
    span = range(-radius, radius + 1)
    return tuple((x, y) for x in span for y in span if (x, y) != HOME)


SHAPES: dict[str, Shape] = {
    "random": generate_random,
    "crowd": generate_crowd,
    "ring": generate_ring,
    "diagonals": generate_diagonals,
    "axes": generate_axes,
    "block": generate_block,
    "mirrored": generate_mirrored,
    "rim": generate_rim,
}
