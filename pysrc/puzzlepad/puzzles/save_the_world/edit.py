"""Applies the figure's edits to the input."""

from puzzlepad.core.errors import InputError
from puzzlepad.puzzles.explanation import ViewOptions
from puzzlepad.puzzles.save_the_world import PUZZLE
from puzzlepad.puzzles.save_the_world.rules import (
    HOME,
    MAX_COORDINATE,
    Heroes,
    get_ring,
    make_message,
)


def edit(heroes: Heroes, change: ViewOptions) -> Heroes:
    """Toggles the hero at the `x` and `y` of `change`. With `clear`, removes all heroes."""
    if change.get("clear") is True:
        return ()
    x, y = change.get("x"), change.get("y")
    if type(x) is not int or type(y) is not int or get_ring((x, y)) > MAX_COORDINATE:
        raise InputError(make_message("edit.invalid_coordinates", limit=MAX_COORDINATE))
    if (x, y) == HOME:
        raise InputError(make_message("edit.at_home"))
    if (x, y) in heroes:
        return tuple(cell for cell in heroes if cell != (x, y))
    if len(heroes) >= PUZZLE.max_size:
        raise InputError(make_message("edit.too_many_heroes", limit=PUZZLE.max_size))
    return (*heroes, (x, y))
