"""Turns a spec's `assert` lines into a Python program, which a driver runs as a user's program.

The program reads the JSON of an input's values. Its last line of output is the JSON of the first
failure, or null.
"""

import json
from typing import NamedTuple

from puzzlepad.spec.model import InputSpec, Values

# What an assertion may use besides Python's built-in names.
MODULE_NAMES = ("collections", "itertools", "math", "re")
MATH_NAMES = ("comb", "factorial", "gcd", "isqrt", "lcm", "prod", "sqrt")

_PROLOGUE = f"""import json as _json, sys as _sys, {", ".join(MODULE_NAMES)}
from math import {", ".join(MATH_NAMES)}
_values, _length, _range = _json.loads(_sys.stdin.read()), len, range
"""
_EPILOGUE = """for _line, _check in [{checks}]:
    try:
        if _check():
            continue
        _error = None
    except Exception as _exception:
        _error = f"{{type(_exception).__name__}}: {{_exception}}"
    print("\\n" + _json.dumps([_line, _error]))
    break
else:
    print("\\nnull")
"""


class AssertionFailure(NamedTuple):
    line: int
    error: str | None  # The exception, if the assertion raised one instead of being false.


def build_program(spec: InputSpec) -> str:
    """Returns the program's source code."""
    lines = []
    for assertion in spec.assertions:
        lines.append(f"def _check_{assertion.line}():")
        subscripts = [f"[_{depth}]" for depth in range(len(assertion.loops))]
        for depth, loop in enumerate(assertion.loops):
            column = f"_values[{loop.names[0]!r}]{''.join(subscripts[:depth])}"
            lines.append(f"{' ' * (depth + 1)}for _{depth} in _range(_length({column} or ())):")
        statements = [
            f"{name} = _values[{variable.name!r}]{''.join(subscripts[:depth])}"
            for name, variable, depth in assertion.bindings
        ]
        # A variable is None in the lines that took another alternative.
        conditions = [f"{name} is not None" for name, _, _ in assertion.bindings]
        condition = " and ".join([*conditions, f"not ({assertion.source})"])
        statements.append(f"if {condition}: return False")
        lines += (" " * (len(assertion.loops) + 1) + statement for statement in statements)
        lines.append(" return True")
    checks = ", ".join(f"({each.line}, _check_{each.line})" for each in spec.assertions)
    return _PROLOGUE + "\n".join([*lines, _EPILOGUE.format(checks=checks)])


def encode_values(values: Values) -> str:
    """Returns the program's standard input. A real becomes a float."""
    return json.dumps(values, default=float)


def parse_output(stdout: str) -> AssertionFailure | None:
    """Returns the failure that the program printed. Raises ValueError if it printed no result."""
    match json.loads(stdout.strip().rpartition("\n")[2]):
        case None:
            return None
        case [int(line), str() | None as error]:
            return AssertionFailure(line, error)
    raise ValueError(f"stdout does not end in a result: {stdout[-80:]!r}")
