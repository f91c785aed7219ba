"""Parses a problem's spec. Without one, start-up imports no module of `puzzlepad.spec`."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from typing import TYPE_CHECKING

from puzzlepad.core.errors import InputError
from puzzlepad.core.messages import Message
from puzzlepad.engine.cases import HelperProgramError
from puzzlepad.stress.package.model import ProblemPackage, SpecFile

if TYPE_CHECKING:
    from puzzlepad.spec.model import InputSpec


def load_spec(package: ProblemPackage) -> "InputSpec | None":
    """Returns None if there is no spec, or if its doubts could reject a generator's input.

    Raises HelperProgramError if the spec has a syntax error.
    """
    if not package.spec:
        return None
    spec = parse_spec_file(package.spec)
    return None if spec.doubts and package.generators and not package.validator else spec


@lru_cache(maxsize=1)
def parse_spec_file(file: SpecFile) -> "InputSpec":
    from puzzlepad.spec.syntax.parser import parse_spec

    with attribute_errors(file.name):
        return parse_spec(file.text)


def build_assertion_source(package: ProblemPackage) -> str | None:
    """Returns the Python program that a driver must serve as `package.spec.name`, if any."""
    with suppress(HelperProgramError):  # StressProblem reports it, if it needs the spec.
        if (spec := load_spec(package)) and spec.assertions:
            from puzzlepad.spec.assertions import build_program

            return build_program(spec)
    return None


@contextmanager
def attribute_errors(name: str) -> Iterator[None]:
    """Converts an InputError at a line of the spec `name` to a HelperProgramError."""
    try:
        yield
    except InputError as error:
        raise HelperProgramError(locate_message(name, error), name, line=error.line) from None


def locate_message(name: str, error: InputError) -> Message:
    """Returns the message of `error`, after the file `name` and the error's line in that file."""
    location = Message("stress.location", name=name, line=error.line) if error.line else name
    return Message("stress.failure_at", location=location, cause=error.message)
