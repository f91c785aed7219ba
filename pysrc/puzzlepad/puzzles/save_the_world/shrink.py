"""Shrinks a map: removes heroes, then moves heroes towards home, then sorts the rows."""

from collections.abc import Iterator

from puzzlepad.puzzles.save_the_world.rules import HOME, Cell, Heroes, get_ring

# If no subset this small fails, the failure depends on the map's size. Removing or moving single
# heroes would then cost hundreds of slow runs without simplifying the test case.
MAX_FINE_SHRINK_SIZE = 32


def shrink(heroes: Heroes) -> Iterator[Heroes]:
    seen = {heroes}
    for candidate in _iter_candidates(heroes):
        if (
            candidate not in seen
            and HOME not in candidate
            and len(set(candidate)) == len(candidate)
        ):
            seen.add(candidate)
            yield candidate


def _iter_candidates(heroes: Heroes) -> Iterator[Heroes]:
    nearest_first = tuple(sorted(heroes, key=get_ring))
    yield from _iter_subsets(heroes, nearest_first)
    if len(heroes) <= MAX_FINE_SHRINK_SIZE:
        yield from _iter_contractions(heroes)
        yield from _iter_clamped_maps(heroes)
        for hero, cell in enumerate(heroes):
            for nearer_cell in _iter_nearer_cells(cell):
                yield (*heroes[:hero], nearer_cell, *heroes[hero + 1 :])
        yield nearest_first


def _iter_subsets(heroes: Heroes, nearest_first: Heroes) -> Iterator[Heroes]:
    """Removes chunks of `nearest_first`, since heroes interact by ring and not by input order."""
    hero_count = len(heroes)
    chunk_size = hero_count // 2
    while chunk_size:
        offsets = range(0, hero_count, chunk_size)
        for offset in offsets[:: -(1 + (len(offsets) - 1) // MAX_FINE_SHRINK_SIZE)]:
            dropped = set(nearest_first[offset : offset + chunk_size])
            yield tuple(cell for cell in heroes if cell not in dropped)
        chunk_size //= 2


def _iter_contractions(heroes: Heroes) -> Iterator[Heroes]:
    """Moves all heroes towards home at once, to preserve ties, diagonals and adjacency."""
    yield tuple((_halve_coordinate(x), _halve_coordinate(y)) for x, y in heroes)
    for dx, dy in ((1, 1), (1, 0), (0, 1)):
        yield tuple((x - dx * _get_sign(x), y - dy * _get_sign(y)) for x, y in heroes)


def _iter_clamped_maps(heroes: Heroes) -> Iterator[Heroes]:
    for limit in range(1, max(map(get_ring, heroes))):
        yield tuple((_clamp_coordinate(x, limit), _clamp_coordinate(y, limit)) for x, y in heroes)


def _iter_nearer_cells(cell: Cell) -> Iterator[Cell]:
    x, y = cell
    yield from (
        (_get_sign(x), _get_sign(y)),
        (x, 0),
        (0, y),
        (_halve_coordinate(x), _halve_coordinate(y)),
    )
    yield from ((x - _get_sign(x), y - _get_sign(y)), (x - _get_sign(x), y), (x, y - _get_sign(y)))


def _get_sign(value: int) -> int:
    return _clamp_coordinate(value, 1)


def _clamp_coordinate(value: int, limit: int) -> int:
    return max(-limit, min(value, limit))


def _halve_coordinate(value: int) -> int:
    return _get_sign(value) * ((abs(value) + 1) // 2)
