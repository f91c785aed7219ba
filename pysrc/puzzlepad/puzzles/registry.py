"""Discovers the puzzles' packages. Nothing else lists the puzzles."""

from importlib import import_module

from puzzlepad import puzzles
from puzzlepad.core.errors import InputError
from puzzlepad.core.messages import Message
from puzzlepad.puzzles.puzzle import Puzzle


def list_puzzles() -> list[Puzzle]:
    import pkgutil  # Imported late: it is slow to import, and find_puzzle does not need it.

    package_names = sorted(
        module_info.name
        for module_info in pkgutil.iter_modules(puzzles.__path__)
        if module_info.ispkg
    )
    return [find_puzzle(package_name) for package_name in package_names]


def find_puzzle(name: str) -> Puzzle:
    package_name = name.lower().replace("-", "_")
    module = f"{puzzles.__name__}.{package_name}"
    if package_name.isidentifier() and not package_name.startswith("_"):
        try:
            puzzle: Puzzle = import_module(module).PUZZLE
        except ModuleNotFoundError as error:
            if error.name != module:
                raise
        else:
            return puzzle
    known = [puzzle.name for puzzle in list_puzzles()]
    raise InputError(Message("common.unknown_puzzle", name=name, known=known))
