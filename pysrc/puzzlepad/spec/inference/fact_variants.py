"""Lists what a fact may mean for a layout: 0-based values, or digits with or without spaces."""

import re
from collections.abc import Iterator, Mapping

from puzzlepad.spec.inference.graph_facts import append_attribute
from puzzlepad.spec.model import Variable
from puzzlepad.spec.syntax.declarations import GRAPH

_DIGIT_SET = re.compile(r"(\S+) in \{((?:\d, ?)*\d)\}")
_DIGIT_RANGE = re.compile(r"(\d) <= (\S+) <= (\d)")
_CHARACTER_SET = re.compile(r'(\S+) in \{((?:"[^"\\]", ?)*"[^"\\]")\}')


def list_variants(code: str, variables: Mapping[str, Variable]) -> Iterator[str]:
    """Yields the lines to try in order, until the samples satisfy one."""
    name, _, attribute = code.partition(": ")
    variable = variables.get(name)
    is_array = variable and variable.loops and variable.loops[-1].is_inline
    if variable and is_array and variable.kind == "integer" and attribute.startswith("["):
        ranges = re.findall("([0-9])(?:-([0-9]))?", attribute)
        digits = (x for low, high in ranges for x in range(int(low), int(high or low) + 1))
        yield f"{name} in {{{', '.join(map(str, digits))}}}"
    yield code
    if GRAPH.fullmatch(code) or code.endswith("permutation"):
        yield append_attribute(code, "0-based")
    elif match := _DIGIT_RANGE.fullmatch(code):
        yield f"{match[2].partition('_')[0]}: [{match[1]}-{match[3]}]"
    elif match := _DIGIT_SET.fullmatch(code) or _CHARACTER_SET.fullmatch(code):
        characters = re.findall(r'"(.)"', match[2]) or re.findall(r"\d", match[2])
        escaped = (f"\\{each}" if each in "]^-" else each for each in characters)
        yield f"{match[1].partition('_')[0]}: [{''.join(escaped)}]"
