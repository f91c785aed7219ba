"""Scans routes for repeated and shared cells, in memory that grows slowly with route length.

A route is a hero's orders as bytes, valid keys only. A cell is encoded as x * stride + y, so a
route's cells are prefix sums, home is 0, and every loop over moves runs inside `accumulate`, `zip`
or `set`.
"""

from array import array
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate, compress, count, islice, product
from operator import indexOf

from puzzlepad.puzzles.save_the_world.rules import HOME, KEYS, MAX_COORDINATE, Cell

# A set of a 16-million-move route's cells would take a gigabyte. A route longer than
# MAX_UNPARTITIONED_MOVES is split into segments and searched one square region at a time, using
# only the segments that can reach that region.
MAX_UNPARTITIONED_MOVES = 2**17
SEGMENT_LENGTH = 128
REGION_SIZE = 512

Segment = tuple[int, int, int]  # Start tick, end tick and encoded start cell.

_KEY_BYTES = "".join(KEYS).encode()
_DX_TABLE = bytes.maketrans(_KEY_BYTES, bytes(dx + 1 for dx, _ in KEYS.values()))
_DY_TABLE = bytes.maketrans(_KEY_BYTES, bytes(dy + 1 for _, dy in KEYS.values()))


class RouteScanner:
    """Scans routes of up to `max_moves` moves."""

    def __init__(self, max_moves: int) -> None:
        self._stride = 2 * (MAX_COORDINATE + max_moves) + 1
        self._offsets = [0] * 128
        for key, step in KEYS.items():
            self._offsets[ord(key)] = self._encode_cell(step)

    def find_first_return(self, start: Cell, route: bytes) -> int | None:
        """Returns the first tick at which `route` enters home or a visited cell, or None."""
        # Excluding the final move to home lets a valid route pass on the fast cell count alone.
        ends_at_home = get_end_cell(start, route) == HOME
        move_count = len(route) - ends_at_home
        whole_route = [(0, move_count, self._encode_cell(start))]
        partitions = (
            [whole_route]
            if move_count <= MAX_UNPARTITIONED_MOVES
            else self._partition_by_region(start, route, move_count)
        )
        ticks = (self._find_first_repeat(start, route, segments) for segments in partitions)
        return min(filter(None, ticks), default=len(route) if ends_at_home else None)

    def iter_collision_ticks(
        self, starts: Sequence[Cell], routes: Sequence[bytes]
    ) -> Iterator[int]:
        """Yields each tick at which two heroes move to the same cell, home included."""
        longest_first = sorted(range(len(routes)), key=lambda hero: -len(routes[hero]))
        cell_iterators = [
            self._iter_cells(self._encode_cell(starts[hero]), routes[hero])
            for hero in longest_first
        ]
        tick = 0
        while len(cell_iterators) > 1:
            end_tick = len(routes[longest_first[len(cell_iterators) - 1]])
            if end_tick > tick:
                cells_by_tick = islice(zip(*cell_iterators, strict=False), end_tick - tick)
                collision_flags = map(len(cell_iterators).__gt__, map(len, map(set, cells_by_tick)))
                yield from compress(count(tick + 1), collision_flags)
                tick = end_tick
            cell_iterators.pop()

    def find_first_visit(self, start: Cell, route: bytes) -> int:
        """Returns the first tick at which the hero is on the end cell of `route`."""
        begin, end = self._encode_cell(start), self._encode_cell(get_end_cell(start, route))
        return 0 if begin == end else indexOf(self._iter_cells(begin, route), end) + 1

    def _encode_cell(self, cell: Cell) -> int:
        return cell[0] * self._stride + cell[1]

    def _iter_cells(self, cell: int, route: bytes) -> Iterator[int]:
        """Yields the encoded cell after each move of `route`, starting from `cell`."""
        cells = accumulate(map(self._offsets.__getitem__, route), initial=cell)
        next(cells)
        return cells

    def _find_first_repeat(self, start: Cell, route: bytes, segments: list[Segment]) -> int | None:
        """Returns the first tick in `segments` that enters home or a visited cell, or None.

        A fast pass counts distinct cells. The move-by-move pass runs only if a cell repeats.
        """
        seen = {0, self._encode_cell(start)}
        expected_count = len(seen)
        for begin, end, cell in segments:
            seen.update(self._iter_cells(cell, route[begin:end]))
            expected_count += end - begin
            if len(seen) < expected_count:
                break
        else:
            return None
        seen = {0, self._encode_cell(start)}
        for begin, end, cell in segments:
            for tick, entered_cell in enumerate(
                self._iter_cells(cell, route[begin:end]), begin + 1
            ):
                if entered_cell in seen:
                    return tick
                seen.add(entered_cell)
        return None

    def _partition_by_region(
        self, start: Cell, route: bytes, move_count: int
    ) -> Iterator[list[Segment]]:
        """Yields, per region, the segments of the first `move_count` moves that may enter it."""
        # There may be a million segments, so they are stored in integer arrays until yielded.
        start_ticks_by_region: defaultdict[Cell, array[int]] = defaultdict(lambda: array("q"))
        cells = array("q")
        x, y = start
        for begin in range(0, move_count, SEGMENT_LENGTH):
            west, east, south, north = _count_directions(route[begin : begin + SEGMENT_LENGTH])
            columns = {(x - west) // REGION_SIZE, (x + east) // REGION_SIZE}
            rows = {(y - south) // REGION_SIZE, (y + north) // REGION_SIZE}
            cells.append(self._encode_cell((x, y)))
            for region in product(columns, rows):
                start_ticks_by_region[region].append(begin)
            x, y = x + east - west, y + north - south
        for ticks in start_ticks_by_region.values():
            yield [
                (begin, min(begin + SEGMENT_LENGTH, move_count), cells[begin // SEGMENT_LENGTH])
                for begin in ticks
            ]


def get_end_cell(start: Cell, route: bytes) -> Cell:
    west, east, south, north = _count_directions(route)
    return start[0] + east - west, start[1] + north - south


def _count_directions(route: bytes) -> tuple[int, int, int, int]:
    """Counts the moves west, east, south and north. A diagonal move counts on both axes."""
    west, east = map(route.translate(_DX_TABLE).count, (0, 2))
    south, north = map(route.translate(_DY_TABLE).count, (0, 2))
    return west, east, south, north


def encode_route(orders: str) -> bytes:
    """Returns `orders` as bytes, truncated at the first character that is not a key."""
    letters = orders.encode("ascii", "replace")
    invalid_letters = letters.translate(None, _KEY_BYTES)
    return letters[: letters.index(invalid_letters[0])] if invalid_letters else letters
