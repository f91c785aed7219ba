"""An argparse parser whose help and usage errors come from the message catalog."""

import argparse
import re
from collections.abc import Iterable
from functools import partial
from typing import Any, NoReturn

from puzzlepad.cli import streams
from puzzlepad.core.errors import InputError
from puzzlepad.core.messages import LANGUAGES, Message

# argparse's English error messages, by their keys under `cli.usage`. A `kind` group overrides the
# key; argparse takes it from the name of the `type` function. Any other error is shown in English.
_ERROR_PATTERNS = {
    "required": r"the following arguments are required: (?P<names>.*)",
    "unrecognized": r"unrecognized arguments: (?P<arguments>.*)",
    "no_value": r"argument (?P<name>\S+): expected one argument",
    "choice": (
        r"argument (?P<name>\S+): invalid choice: (?P<value>.*) \(choose from (?P<known>.*)\)"
    ),
    "invalid_value": (
        r"argument (?P<name>\S+): invalid (?:parse_)?"
        r"(?P<kind>int|size|seconds|megabytes|tolerance) value: (?P<value>.*)"
    ),
}


class HelpShownError(Exception):
    """Replaces argparse's SystemExit after `--help`, so that `main` returns to its caller."""


class _LocalizedFormatter(argparse.HelpFormatter):
    def __init__(self, prog: str, lang: str) -> None:
        super().__init__(prog)
        self.usage_prefix = Message("cli.help.usage").render(lang) + " "

    def add_usage(
        self, usage: str | None, actions: Iterable[Any], groups: Any, prefix: str | None = None
    ) -> None:
        super().add_usage(usage, actions, groups, self.usage_prefix if prefix is None else prefix)


class LocalizedParser(argparse.ArgumentParser):
    def __init__(self, lang: str, *, has_help_option: bool = True, **settings: Any) -> None:
        formatter = partial(_LocalizedFormatter, lang=lang)
        super().__init__(add_help=False, allow_abbrev=False, formatter_class=formatter, **settings)
        self.lang = lang
        self.arguments = self.add_argument_group(self._get_help("arguments"))
        self.options = self.add_argument_group(self._get_help("options"))
        if has_help_option:
            self.options.add_argument("-h", "--help", action="help", help=self._get_help("help"))
        self.options.add_argument(
            "--lang", choices=LANGUAGES, default=lang, help=self._get_help("lang")
        )

    def add_parameter(self, name: str, metavar: str, help_key: str = "", **settings: Any) -> None:
        """`help_key` defaults to an option's `name`, or to a positional argument's `metavar`."""
        group, key = (self.options, name) if name.startswith("-") else (self.arguments, metavar)
        group.add_argument(name, metavar=metavar, help=self._get_help(help_key or key), **settings)

    def add_flag(self, name: str, help_key: str = "", **settings: Any) -> None:
        settings.setdefault("action", "store_true")
        self.options.add_argument(name, help=self._get_help(help_key or name), **settings)

    def print_help(self, file: object = None) -> NoReturn:
        streams.write_stdout(self.format_help())
        raise HelpShownError

    def error(self, message: str) -> NoReturn:
        cause: Message | str = message
        for key, pattern in _ERROR_PATTERNS.items():
            if match := re.fullmatch(pattern, message, re.DOTALL):
                fields = match.groupdict()
                cause = Message(f"cli.usage.{fields.pop('kind', key)}", **fields)
        raise InputError(Message("cli.usage.error", cause=cause, program=self.prog))

    def _get_help(self, key: str) -> str:
        return Message(f"cli.help.{key}").render(self.lang)
