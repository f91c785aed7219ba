"""Defines the commands and their options, and dispatches to the function of each command.

Each argparse destination is the name of a parameter of that function.
"""

import math
import sys
from collections.abc import Callable
from typing import Any

from puzzlepad.cli import exit_codes, puzzle_commands
from puzzlepad.cli.defaults import DEFAULT_SECONDS, DEFAULT_TIME_LIMIT
from puzzlepad.cli.localized_parser import HelpShownError, LocalizedParser
from puzzlepad.core.errors import InputError
from puzzlepad.core.messages import Message
from puzzlepad.execution.file_io import STDIN


def extract_language(arguments: list[str]) -> tuple[str, list[str]]:
    """Returns the value of `--lang` and the other `arguments`, whose errors are localized by it."""
    parser = LocalizedParser("en", prog="puzzlepad", has_help_option=False)
    own_arguments, program_arguments = _split_at_separator(arguments)
    options, remaining = parser.parse_known_args(own_arguments)
    return options.lang, remaining + program_arguments


def dispatch_command(arguments: list[str], lang: str) -> int:
    root_parser, parsers_by_name = _create_parsers(lang)
    try:
        if not arguments or arguments[0] not in parsers_by_name:
            root_parser.parse_args(arguments[:1])  # Prints the help, or raises a usage error.
        name, *arguments = arguments
        has_program = name in ("hunt", "stress", "test")
        arguments, program = _split_at_separator(arguments) if has_program else (arguments, [])
        # Unlike parse_args, this accepts an optional FILE after an option.
        options = vars(parsers_by_name[name].parse_intermixed_args(arguments))
    except HelpShownError:
        return exit_codes.SUCCESS
    if program[1:2] == [""]:
        raise InputError(Message("cli.empty_command"))
    if name == "hunt":
        options["command"] += program[1:]
        options["is_command"] = bool(program[1:])
    elif has_program:
        options |= _assign_operands(parsers_by_name[name], options, program[1:])
    handler: Callable[..., int] = options.pop("handler")
    return handler(**options | {"lang": lang})


def parse_seconds(text: str) -> float:
    if not 0 < (value := float(text)) < math.inf:
        raise ValueError(f"seconds must be positive and finite, not {text!r}")
    return value


def parse_megabytes(text: str) -> float:
    if not 0 < (value := float(text)) < math.inf:
        raise ValueError(f"megabytes must be positive and finite, not {text!r}")
    return value


def parse_tolerance(text: str) -> float:
    if not 0 <= (value := float(text)) < math.inf:
        raise ValueError(f"tolerance must be non-negative and finite, not {text!r}")
    return value


def parse_size(text: str) -> int | str:
    return text if text == "max" else int(text)


# These handlers import their commands lazily, since the others need no process or thread.
def _dispatch_hunt(**options: Any) -> int:
    from puzzlepad.cli.hunt import run_hunt

    return run_hunt(**options)


def _dispatch_stress(**options: Any) -> int:
    from puzzlepad.cli.stress.command import run_stress
    from puzzlepad.cli.stress.options import StressOptions

    return run_stress(StressOptions(**options))


def _dispatch_test(**values: Any) -> int:
    from puzzlepad.cli.stress.options import StressOptions
    from puzzlepad.cli.suite.command import run_tests

    options = StressOptions(**values, save_path=None, site_url=None, share_code=False)
    if not options.is_watching:
        return run_tests(options)
    if options.is_json or STDIN in options.input_files:
        option = "--json" if options.is_json else f"--input {STDIN}"
        raise InputError(Message("cli.watch.conflict", option=option))
    try:
        from puzzlepad.cli.suite.watch import watch_tests
    except ModuleNotFoundError as error:
        if error.name != "watchfiles":
            raise
        raise InputError(Message("cli.watch.not_installed", python=sys.executable)) from None
    return watch_tests(options)


def _dispatch_receive(**options: Any) -> int:
    from puzzlepad.cli.receive import run_receive

    return run_receive(**options)


def _dispatch_spec(**options: Any) -> int:
    from puzzlepad.cli.spec_commands import print_spec

    return print_spec(**options)


def _dispatch_validate(**options: Any) -> int:
    from puzzlepad.cli.spec_commands import validate_input

    return validate_input(**options)


def _dispatch_generate(source: str, shape: str | None, size: Any, **options: Any) -> int:
    """`source` is a puzzle's name or a spec's path."""
    if not source.lower().endswith(".spec"):
        if size == "max":
            raise InputError(Message("cli.usage.int", name="--size", value=repr(size)))
        return puzzle_commands.generate_input(source, shape, size, **options)
    if shape is not None:
        raise InputError(Message("spec_cli.no_shape"))
    from puzzlepad.cli.spec_commands import generate_input

    return generate_input(source, size=size, **options)


def _assign_operands(
    parser: LocalizedParser, options: dict[str, Any], command: list[str]
) -> dict[str, Any]:
    """Returns the options that depend on `command`. If there is one, it replaces SOLUTION."""
    if not command:
        if options["solution"] is None:
            parser.error("the following arguments are required: SOLUTION")
        return {"command": []}
    if options["directory"] is not None:
        parser.error(f"unrecognized arguments: {options['solution']}")
    return {"command": command, "solution": None, "directory": options["solution"]}


def _split_at_separator(arguments: list[str]) -> tuple[list[str], list[str]]:
    """Splits `arguments` before the first `--`, which the second list retains."""
    index = arguments.index("--") if "--" in arguments else len(arguments)
    return arguments[:index], arguments[index:]


def _create_parsers(lang: str) -> tuple[LocalizedParser, dict[str, LocalizedParser]]:
    """Returns the root parser, and each command's parser by the command's name."""

    def get_help(key: str) -> str:
        return Message(f"cli.help.{key}").render(lang)

    root_parser = LocalizedParser(
        lang, prog="puzzlepad", description=get_help("about"), epilog=get_help("statuses")
    )
    subparsers = root_parser.add_subparsers(
        title=get_help("commands"),
        metavar="COMMAND",
        required=True,
        prog="puzzlepad",
        parser_class=LocalizedParser,
    )

    def add_command(name: str, handler: Callable[..., int], **settings: Any) -> LocalizedParser:
        parser = subparsers.add_parser(name, lang=lang, help=get_help(name), **settings)
        parser.description = get_help(name)
        parser.set_defaults(handler=handler)
        if name in ("example", "solve", "check", "explain", "hunt", "link"):
            parser.add_parameter("puzzle_name", "PUZZLE")
        if name in ("solve", "explain", "link"):
            parser.add_parameter("input_file", "FILE", nargs="?", default=STDIN)
        if name in ("check", "hunt", "link"):
            parser.add_parameter("--rule", "R")
        return parser

    add_command("list", puzzle_commands.list_puzzles)
    add_command("example", puzzle_commands.print_example).add_parameter("example_name", "NAME")
    add_command("solve", puzzle_commands.solve_input)

    check = add_command("check", puzzle_commands.check_output)
    check.add_parameter("input_file", "INPUT")
    check.add_parameter("output_file", "OUTPUT")
    check.add_flag("--json", dest="is_json")

    add_command("explain", puzzle_commands.explain_answer)

    generate = add_command("generate", _dispatch_generate)
    generate.add_parameter("source", "PUZZLE | FILE.spec")
    generate.add_parameter("--shape", "S")
    generate.add_parameter("--size", "N", type=parse_size)
    generate.add_parameter("--seed", "K", type=int)

    usage = f"%(prog)s PUZZLE [{get_help('options')}] (SOURCE | -- COMMAND...)"
    hunt = add_command("hunt", _dispatch_hunt, usage=usage, epilog=get_help("hunt_example"))
    hunt.add_parameter("command", "SOURCE | COMMAND", nargs="*", default=[])
    _add_run_options(hunt)
    hunt.add_parameter("--save", "FILE", dest="save_path")
    hunt.set_defaults(time_limit=DEFAULT_TIME_LIMIT)
    hunt.add_parameter("--site", "URL", dest="site_url")
    hunt.add_flag("--share-code")

    usage = (
        f"%(prog)s SOLUTION [DIRECTORY] [{get_help('options')}]\n"
        f"       %(prog)s [DIRECTORY] [{get_help('options')}] -- COMMAND..."
    )
    test = add_command("test", _dispatch_test, usage=usage, epilog=get_help("test_example"))
    test.add_flag("--watch", dest="is_watching")
    _add_problem_parameters(test)
    _add_run_options(test)

    stress = add_command("stress", _dispatch_stress, usage=usage, epilog=get_help("stress_example"))
    _add_problem_parameters(stress)
    _add_run_options(stress)
    stress.add_parameter("--save", "FILE", dest="save_path")
    stress.add_parameter("--site", "URL", "stress_site", dest="site_url")
    stress.add_flag("--share-code", "stress_share_code")

    spec = add_command("spec", _dispatch_spec, epilog=get_help("spec_example"))
    spec.add_parameter("operand", "DIRECTORY | SOLUTION", "spec_directory", nargs="?")
    spec.add_parameter("--statement", "FILE", dest="statement_file")

    validate = add_command("validate", _dispatch_validate)
    validate.add_parameter("spec_file", "FILE.spec")
    validate.add_parameter("input_file", "INPUT", "FILE", nargs="?", default=STDIN)

    receive = add_command("receive", _dispatch_receive)
    receive.add_parameter("directory", "DIRECTORY", "receive_directory", nargs="?", default=".")
    receive.add_parameter("--port", "P", type=int)

    link = add_command("link", puzzle_commands.print_link)
    link.add_parameter("--site", "URL", dest="site_url", required=True)
    link.add_parameter("--output", "OUTPUT", dest="output_file")
    return root_parser, dict(subparsers.choices)


def _add_problem_parameters(parser: LocalizedParser) -> None:
    """Adds the parameters with which `stress` and `test` load a problem."""
    parser.add_parameter("solution", "SOLUTION", nargs="?")
    parser.add_parameter("directory", "DIRECTORY", nargs="?")
    parser.add_parameter("--gen", "FILE", dest="generators", action="append", default=[])
    parser.add_parameter("--ref", "FILE", dest="reference")
    parser.add_parameter("--checker", "FILE")
    parser.add_parameter("--validator", "FILE")
    parser.add_parameter("--tolerance", "E", type=parse_tolerance)
    parser.add_flag("--ignore-case")
    parser.add_flag("--confirm-spec", dest="should_confirm_spec")
    parser.add_flag("--invalid", dest="should_exclude_input")


def _add_run_options(parser: LocalizedParser) -> None:
    """Adds the options that `hunt`, `stress` and `test` share."""
    parser.add_parameter("--seconds", "S", type=parse_seconds, default=DEFAULT_SECONDS)
    parser.add_parameter("--time-limit", "T", type=parse_seconds)
    parser.add_parameter("--memory-limit", "MB", type=parse_megabytes)
    parser.add_parameter("--seed", "K", type=int)
    parser.add_parameter("--input", "FILE", dest="input_files", action="append", default=[])
    parser.add_flag("--no-checks", dest="has_checks", action="store_false")
    parser.add_flag("--forget", dest="should_forget")
    parser.add_flag("--verbose", dest="is_verbose")
    parser.add_flag("--json", dest="is_json")
