"""A toy puzzle for testing the hunt, and programs for it: add up a list of numbers."""

from puzzlepad.core.messages import Message
from puzzlepad.core.runs import Run
from puzzlepad.core.verdicts import Verdict
from puzzlepad.puzzles.puzzle import Puzzle
from puzzlepad.puzzles.token_reader import TokenReader

CONTEST_SIZE = 300
CRASH = Run("crashed")
TIMEOUT = Run("timed_out", seconds=5)


def parse_numbers(text):
    reader = TokenReader(text)
    return [
        reader.read_integer("toy.number", 0, 9_999) for _ in reader.read_rows("toy.rows", 1_000)
    ]


def format_numbers(numbers):
    return "".join(f"{number}\n" for number in [len(numbers), *numbers])


def shrink_numbers(numbers):
    cut = len(numbers) // 2
    while cut:
        for start in range(0, len(numbers), cut):
            yield numbers[:start] + numbers[start + cut :]
        cut //= 2


def make_shape(digit):
    """Returns a generator whose numbers end in `digit`, which identifies the shape of an input."""
    return lambda rng, size: [rng.randrange(100) * 10 + digit for _ in range(size)]


def make_toy():
    puzzle = Puzzle(
        "toy", examples=("one",), default_size=3, contest_size=CONTEST_SIZE, max_size=1_000
    )
    puzzle.parse, puzzle.write, puzzle.shrink = parse_numbers, format_numbers, shrink_numbers
    puzzle.list_notes = lambda numbers: [Message("toy.too_big")] * (max(numbers) > 999)
    puzzle.check = lambda numbers, output: Verdict(output == str(sum(numbers)), Message("toy.why"))
    puzzle.shapes = {f"ends-{digit}": make_shape(digit) for digit in range(10)}
    puzzle.read_example = lambda name: "2\n1\n2\n"
    return puzzle


def make_program(fails=lambda numbers: False, failure=None):
    def run_program(text):
        numbers = parse_numbers(text)
        if fails(numbers):
            return failure or Run("finished", "nonsense")
        return Run("finished", str(sum(numbers)), seconds=0.01)

    return run_program
