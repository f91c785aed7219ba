"""What each kind of figure returns, and how values are labelled."""

import re
from collections.abc import Callable
from decimal import Decimal
from typing import NamedTuple

from puzzlepad.core.messages import Message
from puzzlepad.spec.model import Expression, Loop, Value

Geometry = dict[str, object]

MAX_LABEL_CHARS = 7
MAX_NUMBER = 10**100  # A larger one is not drawn to scale.

_NUMBER = re.compile(r"-?[0-9]{1,100}(\.[0-9]{1,100})?")


class Axis(NamedTuple):
    """One dimension of a figure, which the values of a query may index."""

    size: Expression | None
    length: int
    has_ranges: bool = True  # Whether `L <= R` means the items between them. Not for vertices.


class Drawing(NamedTuple):
    """One case, as one kind of figure."""

    caption: Message
    build_geometry: Callable[[], Geometry]
    is_likely: bool  # Whether the spec says that this kind fits, or it is only on offer.
    loops: tuple[Loop, ...]  # The loops that it shows. Later ones are queries.
    axes: tuple[Axis, ...] = ()


def format_value(value: Value) -> str:
    return f"{value:f}" if isinstance(value, Decimal) else str(value)


def format_label(token: str) -> str:
    """Abbreviates `token` to fit in a figure. A rounded number is prefixed with ≈."""
    if len(token) <= MAX_LABEL_CHARS:
        return token
    if not _NUMBER.fullmatch(token):
        return f"{token[: MAX_LABEL_CHARS - 1]}…"
    rounded = re.sub(r"e\+?(-?)0*", r"e\1", f"{float(token):.3g}")
    is_exact = float(rounded) == float(token) and len(token.strip("-+0.").replace(".", "")) <= 3
    return rounded if is_exact else f"≈{rounded}"


def join_captions(first: Message, second: Message) -> Message:
    return Message("picture.joined", first=first, second=second)
