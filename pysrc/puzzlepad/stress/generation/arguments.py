"""A generator's command line, from a template such as `-n {2..8} {seed}`."""

import re
import shlex
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from puzzlepad.core.errors import InputError
from puzzlepad.core.messages import Message

EXAMPLE_ARGUMENTS = "{2..8} {seed}"  # Shown in hints.

_PLACEHOLDER = re.compile(r"\{([^{}]*)\}")
_RANGE = re.compile(r"(-?\d{1,18})\.\.(-?\d{1,18})", re.ASCII)


class ArgumentTemplate(NamedTuple):
    tokens: tuple[str, ...]
    ranges: tuple[range, ...]  # One for each `{A..B}`, in order.

    def expand_placeholders(self, seed: int, indices: Sequence[int]) -> tuple[str, ...]:
        """Returns the arguments for `seed` and `indices`, which has an index into each range."""
        values = (each[index] for each, index in zip(self.ranges, indices, strict=True))

        def replace_placeholder(match: re.Match[str]) -> str:
            return str(seed if match[1] == "seed" else next(values))

        return tuple(_PLACEHOLDER.sub(replace_placeholder, token) for token in self.tokens)


@lru_cache(maxsize=256)
def parse_arguments(template: str) -> ArgumentTemplate:
    """Parses `template`, which defaults to `{seed}`. Raises InputError if it is malformed."""
    compact = _PLACEHOLDER.sub(lambda match: "".join(match[0].lower().split()), template)
    try:
        tokens = tuple(shlex.split(compact)) or ("{seed}",)
    except ValueError:
        raise InputError(Message("stress.arguments.quotes", arguments=template)) from None
    ranges = []
    for content in (found for token in tokens for found in _PLACEHOLDER.findall(token)):
        bounds = _RANGE.fullmatch(content)
        if bounds and int(bounds[1]) <= int(bounds[2]):
            ranges.append(range(int(bounds[1]), int(bounds[2]) + 1))
        elif content != "seed":
            fields = {"placeholder": f"{{{content}}}", "arguments": template}
            raise InputError(Message("stress.arguments.placeholder", **fields))
    return ArgumentTemplate(tokens, tuple(ranges))
