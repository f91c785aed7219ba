"""Parses an `assert` line, without running it."""

import ast
import builtins
import re
import warnings
from collections.abc import Mapping

from puzzlepad.core.errors import InputError
from puzzlepad.core.messages import Message
from puzzlepad.spec.assertions import MATH_NAMES, MODULE_NAMES
from puzzlepad.spec.model import Assertion, Loop, Variable
from puzzlepad.spec.syntax.resolver import INDEX_NAMES

ASSERTION = re.compile(r"assert\b\s*", re.IGNORECASE)
MAX_BRACKET_COUNT = 60  # Python's parser recurses on the C stack, which is small in a browser.

_CARET_POWER = re.compile(r"\b10\s*\^\s*[0-9]")


def parse_assertion(code: str, variables: Mapping[str, Variable], line: int) -> Assertion:
    source = ASSERTION.sub("", code, count=1)
    if _CARET_POWER.search(source):
        raise InputError(Message("spec.error.caret"))
    depths: dict[str, tuple[Variable, int]] = {}
    for name in _list_free_names(source):
        array_name, _, index = name.rpartition("_")
        if variable := variables.get(name):
            depths[name] = variable, len(variable.loops) - variable.rank
        elif index in INDEX_NAMES and (variable := variables.get(array_name)) and variable.rank:
            depths[name] = variable, len(variable.loops) - variable.rank + 1
        elif not (hasattr(builtins, name) or name in (*MODULE_NAMES, *MATH_NAMES)):
            raise InputError(Message("spec.error.python_name", name=name))
    chains = [variable.loops[:depth] for variable, depth in depths.values()]
    loops: tuple[Loop, ...] = max(chains, key=len, default=())
    for chain in chains:
        for own, shared in zip(chain, loops, strict=False):
            if own is not shared and not (own.count and own.count == shared.count):
                raise InputError(Message("spec.error.unrelated", spec_line=own.line))
    return Assertion(line, loops, source, tuple((name, *each) for name, each in depths.items()))


def _list_free_names(source: str) -> list[str]:
    if sum(map(source.count, "([{~-")) > MAX_BRACKET_COUNT:
        raise InputError(Message("spec.error.too_complex"))
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(source, mode="eval")
            compile(tree, "<assert>", "eval")
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        cause = error.msg if isinstance(error, SyntaxError) else type(error).__name__
        raise InputError(Message("spec.error.python", cause=cause)) from None
    nodes = list(ast.walk(tree))
    names = [node for node in nodes if isinstance(node, ast.Name)]
    bound_names = {node.arg for node in nodes if isinstance(node, ast.arg)}
    bound_names |= {name.id for name in names if isinstance(name.ctx, ast.Store)}
    return [name.id for name in names if name.id not in bound_names]
