"""Rejects lines that parse, but that almost certainly mean something else to their author."""

import re
from collections.abc import Iterable, Mapping, Set

from puzzlepad.core.errors import InputError
from puzzlepad.core.messages import Message
from puzzlepad.spec.model import Variable
from puzzlepad.spec.syntax.lines import STRING, SourceLine

_PROSE_WORD = re.compile(r"\b(?:[Tt]he|is|are|of|distinct|sorted)\b")
# `A_i < A_i+1`, or `A_i-1 < A_i`.
_UNBRACED_SUBSCRIPT = re.compile(
    r"\b(\w+_[ijk]) *[<>!=]+ *\1 *[-+] *1\b|\b(\w+_[ijk]) *[-+] *1 *[<>!=]+ *\2\b"
)
_STRING_LENGTH = re.compile(r"\|([STst])(?:_i)?\|")
# A decimal number that is a whole operand of a comparison, unlike that of `1.5*10^5`.
_DECIMAL_BOUND = re.compile(r"(?:^|[<>=]) *-?(\d+\.\d+) *(?:$|[<>=])")


def check_format_lines(lines: Iterable[SourceLine]) -> None:
    for line in lines:
        if _PROSE_WORD.search(re.sub(STRING, "", line.code)):
            raise InputError(Message("spec.error.prose"), line.number)


def check_variables(variables: Mapping[str, Variable]) -> None:
    """Raises InputError for an `A_i` outside any loop, unless it is a coordinate beside `A_j`."""
    for name, variable in variables.items():
        if name.endswith("_i") and f"{name[:-1]}j" not in variables:
            raise InputError(Message("spec.error.no_loop", name=name), variable.line)


def check_comparison(code: str, variables: Mapping[str, Variable], declared: Set[str]) -> None:
    """`declared` has the names of the variables that have a declaration."""
    if _UNBRACED_SUBSCRIPT.search(code):
        raise InputError(Message("spec.error.subscript_braces"))
    for name in _STRING_LENGTH.findall(code):
        if name in variables and variables[name].kind == "integer" and name not in declared:
            raise InputError(Message("spec.error.undeclared_string", name=name))
    has_reals = any(variable.kind == "real" for variable in variables.values())
    if not has_reals and (bound := _DECIMAL_BOUND.search(code)):
        raise InputError(Message("spec.error.undeclared_real", bound=bound[1]))
