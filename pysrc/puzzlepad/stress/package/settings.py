"""puzzlepad.json: a link's payload without its files. docs/formats.md is the specification."""

import json
from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple

from puzzlepad.core.links import STRESS_PAGE
from puzzlepad.languages import BROWSER_LANGUAGES
from puzzlepad.stress.package.json_fields import parse_json_object

UNREADABLE_CAUSES = ("too_large", "not_text", "read_failed", "not_stored")


class ProblemSettings(NamedTuple):
    """Paths are relative to the problem's directory, with forward slashes."""

    name: str = ""
    url: str = ""  # The statement's address, which identifies the problem.
    time_limit: float | None = None  # In seconds.
    memory_limit: float | None = None  # In megabytes.
    tolerance: float = 0.0
    ignore_case: bool = False
    standard: str | None = None  # Of C++.
    has_checks: bool = True
    solution: str = ""
    generator_arguments: Mapping[str, str] = MappingProxyType({})
    unreadable_files: Mapping[str, str] = MappingProxyType({})  # One of UNREADABLE_CAUSES by path.


def parse_settings(text: str) -> ProblemSettings:
    """Raises InputError with the line or the field at fault. Unknown fields are ignored."""
    fields = parse_json_object(text)
    arguments, unreadable = fields.get_object("generatorArguments"), fields.get_object("unreadable")
    return ProblemSettings(
        name=fields.get_string("name"),
        url=fields.get_string("url"),
        time_limit=fields.get_number("timeLimit", allows_zero=False),
        memory_limit=fields.get_number("memoryLimit", allows_zero=False),
        tolerance=fields.get_number("tolerance", allows_zero=True) or 0.0,
        ignore_case=fields.get_boolean("ignoreCase"),
        standard=fields.get_choice("standard", BROWSER_LANGUAGES["cpp"].standards),
        has_checks=fields.get_boolean("checks", default=True),
        solution=fields.get_string("solution"),
        generator_arguments={path: arguments.get_string(path) for path in arguments.list_keys()},
        unreadable_files={
            path: cause
            for path in unreadable.list_keys()
            if (cause := unreadable.get_choice(path, UNREADABLE_CAUSES))
        },
    )


def encode_settings(settings: ProblemSettings) -> dict[str, object]:
    """Returns the payload's fields, without those that have their default value."""
    fields: dict[str, object] = {
        "url": settings.url,
        "timeLimit": _simplify_number(settings.time_limit),
        "memoryLimit": _simplify_number(settings.memory_limit),
        "tolerance": settings.tolerance,
        "ignoreCase": settings.ignore_case,
        "standard": settings.standard,
        "solution": settings.solution,
        "generatorArguments": dict(settings.generator_arguments),
        "unreadable": dict(settings.unreadable_files),
    }
    return {
        "puzzle": STRESS_PAGE,
        "name": settings.name,
        **{key: value for key, value in fields.items() if value},
        **({} if settings.has_checks else {"checks": False}),
    }


def format_settings(settings: ProblemSettings) -> str:
    return json.dumps(encode_settings(settings), ensure_ascii=False, indent=2) + "\n"


def _simplify_number(number: float | None) -> float | None:
    return int(number) if number and number == int(number) else number
