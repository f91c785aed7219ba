"""Inputs and outputs that several test files share."""

import re
from pathlib import Path
from random import Random

import puzzlepad
from puzzlepad.puzzles.epic_win import PUZZLE

NAME = PUZZLE.name


def expand_lines(one_line_text):
    return one_line_text.replace(" / ", "\n") + "\n"


def format_machine(rows):
    """Format `rows` of (letter, r, p, s), with 1-based states, as a machine's text."""
    return f"{len(rows)}\n" + "".join(" ".join(map(str, row)) + "\n" for row in rows)


def generate_inputs(sizes, seeds=1):
    return [
        puzzlepad.generate(NAME, shape, size, seed)
        for shape in PUZZLE.shapes
        for size in sizes
        for seed in range(seeds)
    ]


def generate_random_machine(rng, size):
    return format_machine(
        [(rng.choice("RPS"), *rng.choices(range(1, size + 1), k=3)) for _ in range(size)]
    )


def mutate_output(output, rng: Random):
    """Change one value of `output`. Return (new output, state, column); column 0 is the move."""
    rows = [line.split() for line in output.splitlines()[1:]]
    state, column = rng.randrange(len(rows)), rng.randrange(4 if len(rows) > 1 else 1)
    values = [str(target + 1) for target in range(len(rows))] if column else "RPS"
    rows[state][column] = rng.choice([value for value in values if value != rows[state][column]])
    return format_machine(rows), state + 1, column


def build_ring(size, letters):
    """Return a ring of `size` states that advances on every move and plays `letters` cyclically."""
    return format_machine(
        [(letters[q % len(letters)], *[(q + 1) % size + 1] * 3) for q in range(size)]
    )


# A public solution, like contest/wrong_first_move_unset.py, wins only half its rounds here.
HALF_WON_INPUT = expand_lines("6 / R 6 3 3 / R 5 2 5 / R 1 5 6 / P 2 4 6 / R 4 6 5 / S 3 5 4")
CONTEST_PROGRAM_DIRECTORY = Path(__file__).with_name("contest")


def append_unreachable_state(output):
    return format_machine([line.split() for line in output.splitlines()[1:]] + [("R", 1, 1, 1)])


def prepend_moves(letters, output):
    """Return a machine that plays `letters` unconditionally and then behaves like `output`."""
    prefix = [(letter, *[q + 2] * 3) for q, letter in enumerate(letters)]
    rows = [line.split() for line in output.splitlines()[1:]]
    return format_machine(
        prefix + [(x, *(int(target) + len(prefix) for target in targets)) for x, *targets in rows]
    )


def read_contest_source(name):
    """Return the source of contest/`name`.py with its import of _methods.py inlined."""
    program, methods = (
        (CONTEST_PROGRAM_DIRECTORY / f"{n}.py").read_text() for n in (name, "_methods")
    )
    return re.sub("from _methods import .*", lambda _: methods, program)


def load_contest_solver(name):
    namespace = {"__name__": name}
    exec(read_contest_source(name), namespace)
    return namespace["solve"]
