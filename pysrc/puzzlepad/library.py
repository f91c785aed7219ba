"""The text-to-text functions of `import puzzlepad`.

The page and the command use only `parse_input` and `generate`. They need several results from one
parsed input, so they otherwise call the puzzle's functions directly.
"""

from puzzlepad.core.errors import InputError
from puzzlepad.core.messages import Message
from puzzlepad.core.output_tokens import check_output_size
from puzzlepad.core.verdicts import Verdict
from puzzlepad.puzzles import registry
from puzzlepad.puzzles.puzzle import ParsedInput, Puzzle


def solve(puzzle: str, text: str) -> str:
    """Returns the expected output of `puzzle` for the input `text`."""
    record = registry.find_puzzle(puzzle)
    return record.solve(parse_input(record, text))


def check(puzzle: str, text: str, output: str, rule: str | None = None) -> Verdict:
    """Judges `output` for the input `text`, under `rule` or the puzzle's default rule."""
    record = registry.find_puzzle(puzzle).with_rule(rule)
    check_output_size(output, record.output_bytes)
    return record.check(parse_input(record, text), output)


def explain(puzzle: str, text: str, lang: str = "en") -> str:
    """Explains the answer for the input `text`, in the language `lang`."""
    record = registry.find_puzzle(puzzle)
    return "".join(f"{line.render(lang)}\n" for line in record.narrate(parse_input(record, text)))


def notes(puzzle: str, text: str) -> list[Message]:
    """Lists the contest's limits and guarantees that the input `text` violates."""
    record = registry.find_puzzle(puzzle)
    return record.list_notes(parse_input(record, text))


def generate(puzzle: str, shape: str | None = None, size: int | None = None, seed: int = 0) -> str:
    """Returns a valid input. The same arguments give the same text on every Python version."""
    from random import Random

    record = registry.find_puzzle(puzzle)
    shape = next(iter(record.shapes)) if shape is None else shape.lower()
    size = record.default_size if size is None else size
    if shape not in record.shapes:
        raise InputError(Message("common.unknown_shape", name=shape, known=list(record.shapes)))
    if not 1 <= size <= record.max_size:
        raise InputError(Message("common.bad_size", size=size, limit=record.max_size))
    return record.write(record.shapes[shape](Random(seed), size))


def parse_input(puzzle: Puzzle, text: str) -> ParsedInput:
    """Parses `text`. If it is valid only for another puzzle, the error names that puzzle."""
    try:
        return puzzle.parse(text)
    except InputError as error:
        for other in registry.list_puzzles():
            if other is not puzzle and _can_parse(other, text):
                hint = Message("common.other_puzzle", message=error.message, other=other.title)
                raise InputError(hint, error.line) from None
        raise


def _can_parse(puzzle: Puzzle, text: str) -> bool:
    try:
        puzzle.parse(text)
    except InputError:
        return False
    return True
