"""The commands that run no program of the user's. Each returns its exit status."""

import sys
from collections.abc import Iterable

from puzzlepad import library
from puzzlepad.cli import exit_codes
from puzzlepad.cli.defaults import choose_seed
from puzzlepad.cli.streams import print_notes, print_stderr, write_stdout
from puzzlepad.core.errors import InputError, NotJudgedError
from puzzlepad.core.messages import Message
from puzzlepad.core.verdicts import RuleOffer
from puzzlepad.execution.file_io import STDIN, read_bytes
from puzzlepad.puzzles import registry
from puzzlepad.puzzles.puzzle import ParsedInput, Puzzle
from puzzlepad.puzzles.token_reader import MAX_INPUT_CHARS

# A UTF-8 character takes at most four bytes, and a byte-order mark may come first.
MAX_INPUT_BYTES = 4 * (MAX_INPUT_CHARS + 1)


def list_puzzles(*, lang: str) -> int:
    write_stdout("\n".join(_format_listing(puzzle, lang) for puzzle in registry.list_puzzles()))
    return exit_codes.SUCCESS


def solve_input(puzzle_name: str, input_file: str = STDIN, *, lang: str) -> int:
    puzzle = registry.find_puzzle(puzzle_name)
    write_stdout(puzzle.solve(_parse_with_notes(puzzle, read_input(input_file, lang), lang)))
    return exit_codes.SUCCESS


def check_output(
    puzzle_name: str,
    input_file: str,
    output_file: str,
    rule: str | None,
    *,
    is_json: bool,
    lang: str,
) -> int:
    puzzle = registry.find_puzzle(puzzle_name).with_rule(rule)
    _reject_duplicate_stdin(input_file, output_file)
    text = read_input(input_file, lang)
    parsed_input = _parse_with_notes(puzzle, text, lang)
    try:
        verdict = puzzle.check(parsed_input, _read_output(puzzle, output_file, lang))
    except NotJudgedError as error:
        raise InputError(Message("cli.not_judged", reason=error.message)) from None
    verdict = verdict._replace(details=add_rule_options(verdict.details))
    if is_json:
        from puzzlepad.cli.json_report import write_json

        fields = {"verdict": "AC"} if verdict.accepted else {"verdict": "WA", "input": text}
        write_json({**fields, "message": verdict.render(lang)})
    else:
        write_stdout(f"{verdict.render(lang)}\n")
    return exit_codes.SUCCESS if verdict.accepted else exit_codes.FAILURE


def explain_answer(puzzle_name: str, input_file: str, *, lang: str) -> int:
    puzzle = registry.find_puzzle(puzzle_name)
    lines = puzzle.narrate(_parse_with_notes(puzzle, read_input(input_file, lang), lang))
    write_stdout("".join(f"{line.render(lang)}\n" for line in lines))
    return exit_codes.SUCCESS


def generate_input(
    puzzle_name: str, shape: str | None, size: int | None, seed: int | None, *, lang: str
) -> int:
    chosen_seed = choose_seed(seed)
    text = library.generate(puzzle_name, shape, size, chosen_seed)
    if seed is None:
        print_stderr(Message("cli.seed", seed=chosen_seed).render(lang))
    print_notes(library.notes(puzzle_name, text), lang)
    write_stdout(text)
    return exit_codes.SUCCESS


def print_example(puzzle_name: str, example_name: str, *, lang: str) -> int:
    puzzle = registry.find_puzzle(puzzle_name)
    if example_name not in puzzle.examples:
        raise InputError(Message("cli.unknown_example", name=example_name, known=puzzle.examples))
    print_stderr(Message(f"{puzzle.name}.lesson.{example_name}").render(lang))
    write_stdout(puzzle.read_example(example_name))
    return exit_codes.SUCCESS


def print_link(
    puzzle_name: str,
    input_file: str,
    site_url: str,
    output_file: str | None,
    rule: str | None,
    *,
    lang: str,
) -> int:
    from puzzlepad.core import links

    puzzle = registry.find_puzzle(puzzle_name).with_rule(rule)
    _reject_duplicate_stdin(input_file, output_file)
    page_url = links.build_page_url(site_url, puzzle.name, lang)
    text = read_input(input_file, lang)
    _parse_with_notes(puzzle, text, lang)
    output = None if output_file is None else _read_output(puzzle, output_file, lang)
    url = links.build_permalink(page_url, puzzle.name, text, output, puzzle.rule)
    write_stdout(f"{url}\n")
    print_notes(links.list_link_warnings(url), lang)
    return exit_codes.SUCCESS


def add_rule_options(details: Iterable[Message]) -> tuple[Message, ...]:
    """Returns a verdict's `details`, with the matching `--rule` option after each RuleOffer."""
    lines = []
    for detail in details:
        lines.append(detail)
        if isinstance(detail, RuleOffer):
            lines.append(Message("cli.rule_option", rule=detail.args["rule"]))
    return tuple(lines)


def read_input(path: str, lang: str) -> str:
    return read_with_prompt(path, MAX_INPUT_BYTES, lang).decode("utf-8-sig", errors="replace")


def _read_output(puzzle: Puzzle, path: str, lang: str) -> str:
    """Preserves a byte-order mark in `path`, since a judge would reject it."""
    data = read_with_prompt(path, puzzle.output_bytes, lang)
    if len(data) > puzzle.output_bytes:
        raise NotJudgedError(Message("judging.too_large", megabytes=puzzle.output_bytes >> 20))
    return data.decode(errors="replace")


def _reject_duplicate_stdin(input_file: str, output_file: str | None) -> None:
    if input_file == output_file == STDIN:
        raise InputError(Message("cli.duplicate_stdin"))


def read_with_prompt(path: str, max_bytes: int, lang: str) -> bytes:
    if path == STDIN and sys.stdin and sys.stdin.isatty():
        keys = "Ctrl+Z, Enter" if sys.platform == "win32" else "Ctrl+D"
        print_stderr(Message("cli.stdin_prompt", keys=keys).render(lang))
    return read_bytes(path, max_bytes)


def _parse_with_notes(puzzle: Puzzle, text: str, lang: str) -> ParsedInput:
    """Parses `text`, and prints a note for each contest limit that it violates."""
    parsed_input = library.parse_input(puzzle, text)
    print_notes(puzzle.list_notes(parsed_input), lang)
    return parsed_input


def _format_listing(puzzle: Puzzle, lang: str) -> str:
    lines = [
        f"{puzzle.name}: {puzzle.title.render(lang)}",
        f"  {Message(f'{puzzle.name}.tagline').render(lang)}",
    ]
    width = max(map(len, [*puzzle.examples, *puzzle.shapes]))
    sizes = {"contest_size": puzzle.contest_size, "max_size": puzzle.max_size}
    for kind, names in (("example", puzzle.examples), ("shape", puzzle.shapes)):
        lines.append(f"  {Message(f'cli.list.{kind}s', **sizes).render(lang)}")
        for name in names:
            label = Message(f"{puzzle.name}.{kind}.{name}").render(lang)
            lines.append(f"    {name:{width}}  {label}")
    return "".join(f"{line}\n" for line in lines)
