"""The solver's baseline, and the games whose moves are timed."""

import puzzlepad
from puzzlepad.puzzles.save_the_world import PUZZLE
from puzzlepad.puzzles.save_the_world.moves import format_route_move, get_schedule
from tests.benchmarks.measure import BenchmarkRow
from tests.benchmarks.solvers import measure_solver
from tests.unit.puzzles.save_the_world.wrong._base_solution import BaseSolution

LARGEST_GAME = PUZZLE.contest_size


def measure_rows(seed: int) -> list[BenchmarkRow]:
    return [measure_solver(PUZZLE, BaseSolution().solve, seed)]


def list_games(text: str) -> list[tuple[list[str], str]]:
    """Returns the farthest hero's steps twice: with no other route drawn, and with all drawn."""
    routes = puzzlepad.solve(PUZZLE.name, text).split()
    *others, last = get_schedule(PUZZLE.parse(text))
    other_moves = [format_route_move(hero, routes[hero]) for hero in others]
    return [
        ([*initial_moves, format_route_move(last, "")], routes[last])
        for initial_moves in ([], other_moves)
    ]
