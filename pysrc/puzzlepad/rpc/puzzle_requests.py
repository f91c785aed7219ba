"""The requests about a built-in puzzle. Each handler takes the puzzle first."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

from puzzlepad import library
from puzzlepad.core.errors import NotJudgedError
from puzzlepad.core.messages import Message
from puzzlepad.core.output_tokens import check_output_size
from puzzlepad.core.verdicts import serialize_verdict
from puzzlepad.puzzles import registry
from puzzlepad.puzzles.explanation import Explanation, ViewOptions
from puzzlepad.puzzles.puzzle import ParsedInput, Puzzle

# Consecutive requests, such as solve and explain, usually have the same input.
_parse_cached = lru_cache(maxsize=1)(library.parse_input)


def parse_page_input(puzzle: Puzzle, text: str) -> ParsedInput:
    """Parsing does not depend on the rule, so the cache is keyed by the default rule's puzzle."""
    return _parse_cached(registry.find_puzzle(puzzle.name), text)


def _parse_allowing_blank(puzzle: Puzzle, text: str) -> ParsedInput:
    return () if puzzle.starts_empty and not text.strip() else parse_page_input(puzzle, text)


def _solve_input(puzzle: Puzzle, text: str) -> dict[str, object]:
    parsed_input = parse_page_input(puzzle, text)
    return {"output": puzzle.solve(parsed_input), "notes": puzzle.list_notes(parsed_input)}


def _check_output(puzzle: Puzzle, text: str, output: str) -> dict[str, object]:
    parsed_input = parse_page_input(puzzle, text)
    try:
        check_output_size(output)
        is_accepted, reason, details = puzzle.check(parsed_input, output)
    except NotJudgedError as error:
        return serialize_verdict("unsupported", Message("common.not_judged"), error.message, ())
    if is_accepted:
        return serialize_verdict("accepted", Message("common.accepted"), reason, details)
    return serialize_verdict("wrong", Message("common.rejected"), reason, details)


def _explain_output(puzzle: Puzzle, text: str, output: str, options: ViewOptions) -> Explanation:
    return puzzle.explain(_parse_allowing_blank(puzzle, text), output, options)


def _generate_input(puzzle: Puzzle, shape: str, size: int, seed: int) -> str:
    return library.generate(puzzle.name, shape, size, seed)


def _edit_input(puzzle: Puzzle, text: str, change: ViewOptions) -> str:
    parsed_input = puzzle.edit(_parse_allowing_blank(puzzle, text), change)
    return puzzle.write(parsed_input) if parsed_input else ""


def _play_moves(puzzle: Puzzle, text: str, moves: list[str], seed: int) -> dict[str, object]:
    return puzzle.play(_parse_allowing_blank(puzzle, text), moves, seed)._asdict()


def _get_hint(puzzle: Puzzle, text: str, moves: list[str], seed: int) -> dict[str, object]:
    return puzzle.get_hint(_parse_allowing_blank(puzzle, text), moves, seed)._asdict()


PUZZLE_HANDLERS: dict[str, Callable[..., Any]] = {
    "solve": _solve_input,
    "check": _check_output,
    "explain": _explain_output,
    "generate": _generate_input,
    "edit": _edit_input,
    "play": _play_moves,
    "hint": _get_hint,
}
