"""The grid, the direction of each key, and the input format: each hero's start cell."""

from itertools import accumulate

from puzzlepad.core.messages import Message
from puzzlepad.puzzles.save_the_world import PUZZLE
from puzzlepad.puzzles.token_reader import TokenReader

Cell = tuple[int, int]
Heroes = tuple[Cell, ...]

HOME: Cell = (0, 0)
CONTEST_MAX_COORDINATE = 15
MAX_COORDINATE = 1000

KEYS: dict[str, Cell] = {
    "Q": (-1, 1), "W": (0, 1), "E": (1, 1),
    "A": (-1, 0), "D": (1, 0),
    "Z": (-1, -1), "X": (0, -1), "C": (1, -1),
}  # fmt: skip


def get_ring(cell: Cell) -> int:
    """Returns the minimum number of moves from `cell` to home."""
    return max(abs(cell[0]), abs(cell[1]))


def apply_move(cell: Cell, key: str) -> Cell:
    return cell[0] + KEYS[key][0], cell[1] + KEYS[key][1]


def list_cells(start: Cell, orders: str) -> list[Cell]:
    """Returns the hero's cell at each tick, with `start` at index 0."""
    return list(accumulate(orders, apply_move, initial=start))


def make_message(key: str, /, **args: object) -> Message:
    return Message(f"save-the-world.{key}", **args)


def format_cell(cell: Cell) -> str:
    return f"({cell[0]}, {cell[1]})"


def parse(text: str) -> Heroes:
    reader = TokenReader(text)
    hero_by_cell: dict[Cell, int] = {}
    for hero in reader.read_rows("save-the-world.heroes", PUZZLE.max_size):
        x = reader.read_integer("save-the-world.input.x", -MAX_COORDINATE, MAX_COORDINATE)
        y = reader.read_integer("save-the-world.input.y", -MAX_COORDINATE, MAX_COORDINATE)
        if (x, y) == HOME:
            raise reader.make_error(make_message("input.at_home", hero=hero))
        if (other := hero_by_cell.setdefault((x, y), hero)) != hero:
            raise reader.make_error(
                make_message(
                    "input.duplicate_cell", hero=hero, other=other, cell=format_cell((x, y))
                )
            )
    return tuple(hero_by_cell)


def write(heroes: Heroes) -> str:
    return f"{len(heroes)}\n" + "".join(f"{x} {y}\n" for x, y in heroes)


def list_notes(heroes: Heroes) -> list[Message]:
    notes = []
    if len(heroes) > PUZZLE.contest_size:
        notes.append(make_message("note.too_many_heroes", n=len(heroes), limit=PUZZLE.contest_size))
    farthest = max(heroes, key=get_ring)
    if get_ring(farthest) > CONTEST_MAX_COORDINATE:
        hero = heroes.index(farthest) + 1
        notes.append(
            make_message(
                "note.out_of_range",
                hero=hero,
                cell=format_cell(farthest),
                limit=CONTEST_MAX_COORDINATE,
            )
        )
    return notes
