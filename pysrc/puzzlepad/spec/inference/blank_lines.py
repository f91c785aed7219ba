"""Adds to a layout the blank lines that every sample has. A strict reader may expect them."""

from collections.abc import Iterator, Sequence

from puzzlepad.core.errors import InputError
from puzzlepad.spec.reader import read_input
from puzzlepad.spec.syntax.parser import parse_spec
from puzzlepad.spec.writer import write_input

MAX_FORMAT_LINE_COUNT = 12
MAX_SAMPLE_CHARS = 5_000  # Longer samples are not compared.


def add_blank_lines(
    format_lines: list[str], kind_lines: list[str], samples: Sequence[str]
) -> list[str]:
    """Returns `format_lines`, with a `""` line if that reproduces the samples' blank lines."""
    samples = [sample for sample in samples if len(sample) <= MAX_SAMPLE_CHARS][:3]
    expected = list(map(_list_blank_indices, samples))
    if not any(expected) or len(format_lines) > MAX_FORMAT_LINE_COUNT:
        return format_lines
    for lines in _list_insertions(format_lines):
        try:
            spec = parse_spec("\n".join(lines + kind_lines))
            texts = [write_input(spec, read_input(spec, sample)) for sample in samples]
        except InputError:
            continue
        if list(map(_list_blank_indices, texts)) == expected:
            return lines
    return format_lines


def _list_blank_indices(text: str) -> list[int]:
    return [index for index, line in enumerate(text.rstrip().split("\n")) if not line.strip()]


def _list_insertions(lines: list[str]) -> Iterator[list[str]]:
    """Yields `lines` with a blank line before each of them or after the last, innermost first.

    A sample of one case does not show whether its blank line repeats, and it usually does.
    """
    indents = [line.removesuffix(line.lstrip()) for line in [*lines, lines[-1]]]
    for index in sorted(range(len(indents)), key=lambda index: -len(indents[index])):
        yield [*lines[:index], indents[index] + '""', *lines[index:]]
