"""Builds a source file with the user's own toolchain, independently of the program's role."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from puzzlepad.core.errors import InputError
from puzzlepad.core.messages import Message
from puzzlepad.execution.file_io import read_bytes
from puzzlepad.execution.toolchains import java, native, python, rust
from puzzlepad.execution.toolchains.tools import Executable, Tool
from puzzlepad.languages import LANGUAGE_BY_SUFFIX

MAX_SOURCE_BYTES = 4 * 2**20


class Toolchain(NamedTuple):
    language: str
    find_tool: Callable[[], Tool]
    build_unchecked: Callable[[Tool, Path], Executable]
    build_checked: Callable[[Tool, Path], Executable] | None = None


TOOLCHAINS = (
    Toolchain(
        "cpp", native.find_cpp_compiler, native.CPP.build_unchecked, native.CPP.build_checked
    ),
    Toolchain("c", native.find_c_compiler, native.C.build_unchecked, native.C.build_checked),
    Toolchain("python", python.find_interpreter, python.build_executable),
    Toolchain("java", java.find_compiler, java.build_executable),
    Toolchain("rust", rust.find_compiler, rust.build_executable),
)
SUFFIXES = list(LANGUAGE_BY_SUFFIX)


def get_toolchain(source: Path) -> Toolchain:
    for toolchain in TOOLCHAINS:
        if toolchain.language == LANGUAGE_BY_SUFFIX.get(source.suffix.lower()):
            return toolchain
    raise InputError(Message("execution.unknown_suffix", path=source, known=SUFFIXES))


def validate_source_file(source: Path) -> None:
    """Raises InputError if `source` is unreadable or exceeds MAX_SOURCE_BYTES."""
    if len(read_bytes(str(source), MAX_SOURCE_BYTES)) > MAX_SOURCE_BYTES:
        megabytes = MAX_SOURCE_BYTES >> 20
        raise InputError(Message("execution.source_too_large", path=source, megabytes=megabytes))


def build_source(source: Path, *, has_checks: bool) -> Executable:
    """With `has_checks`, C and C++ are built with the checks for undefined behaviour."""
    toolchain = get_toolchain(source)
    validate_source_file(source)
    build = (has_checks and toolchain.build_checked) or toolchain.build_unchecked
    return build(toolchain.find_tool(), source)
