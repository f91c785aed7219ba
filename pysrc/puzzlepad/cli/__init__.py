"""The `puzzlepad` command. docs/command-line.md is its reference."""

import sys
from collections.abc import Sequence
from itertools import takewhile

from puzzlepad.cli import exit_codes, puzzle_commands, streams
from puzzlepad.core.errors import InputError
from puzzlepad.core.messages import Message
from puzzlepad.execution.file_io import describe_os_error


def main(argv: Sequence[str] | None = None) -> int:
    """Runs the command in `argv`, and returns its exit status."""
    arguments = list(sys.argv[1:] if argv is None else argv)
    streams.configure_encoding()
    lang = "en"
    try:
        # A shell loop may call `solve` thousands of times, and argparse takes longer than solving.
        if _is_solve_without_options(arguments):
            return puzzle_commands.solve_input(*arguments[1:], lang=lang)
        from puzzlepad.cli import parser

        lang, arguments = parser.extract_language(arguments)
        return parser.dispatch_command(arguments, lang)
    except InputError as error:
        streams.print_error(error, lang)
        _write_json_error(arguments, error, lang)
        return exit_codes.ERROR
    except KeyboardInterrupt:
        _write_json_error(arguments, Message("cli.interrupted"), lang)
        return exit_codes.INTERRUPTED
    except BrokenPipeError:
        streams.discard_stdout()
        return exit_codes.BROKEN_PIPE
    except OSError as error:
        message = Message("cli.system_error", cause=describe_os_error(error))
        _write_json_error(arguments, message, lang)
        streams.discard_stdout()
        streams.print_error(message, lang)
        return exit_codes.ERROR


def _write_json_error(arguments: list[str], error: InputError | Message, lang: str) -> None:
    """Searches `arguments` for --json, since a usage error leaves no parsed options."""
    if "--json" in takewhile("--".__ne__, arguments):
        from puzzlepad.cli.json_report import write_json

        try:
            write_json({"verdict": "ERROR", "message": error.render(lang)})
        except OSError:
            streams.discard_stdout()


def _is_solve_without_options(arguments: list[str]) -> bool:
    has_option = any(argument.startswith("-") for argument in arguments)
    return arguments[:1] == ["solve"] and len(arguments) in (2, 3) and not has_option
