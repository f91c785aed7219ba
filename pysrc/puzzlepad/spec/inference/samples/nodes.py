"""The unnamed, untyped layouts that the search builds. `candidates.py` prints them as specs."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

Row = list[str]  # The tokens of a line that is not blank.


class Field:
    """A variable. It has only an identity until a layout is complete."""

    __slots__ = ()


ROW_INDEX = Field()  # The iteration of the innermost loop of lines, from 1.

Bindings = dict[Field, int]  # The latest value of each scalar that can be a count.


class Count(NamedTuple):
    """`function` of `operands`. `template` is the same formula in a spec's notation."""

    template: str
    function: Callable[..., int]
    operands: tuple[Field, ...] = ()

    def evaluate(self, bindings: Bindings) -> int:
        """Returns a negative number if an operand has no value."""
        try:
            return self.function(*[bindings[operand] for operand in self.operands])
        except KeyError:
            return -1


@dataclass(frozen=True)
class Line:
    """The scalars `head`, an array whose elements are `array`, and then `tail` or `terminator`."""

    head: tuple[Field, ...] = ()
    array: tuple[Field, ...] = ()
    count: Count | None = None  # Without it, an array extends to the end of the line.
    tail: tuple[Field, ...] = ()
    terminator: str | None = None
    has_text: bool = False  # Whether the last of `head` extends to the end of the line.


@dataclass(frozen=True)
class Query:
    """A line whose first token determines its width. The matched rows give its alternatives."""

    selector: Field


@dataclass(frozen=True)
class Loop:
    """Repeats `body` `count` times, or else up to the row `sentinel`, or else up to the end."""

    count: Count | None = None
    sentinel: Row | None = None
    body: tuple[Node, ...] = ()


Node = Line | Query | Loop


def create_fields(field_count: int) -> tuple[Field, ...]:
    return tuple(Field() for _ in range(field_count))


def walk_nodes(nodes: Sequence[Node], depth: int = 0) -> Iterator[tuple[Node, int]]:
    """Yields each node with the number of its enclosing loops, in the order of the input."""
    for node in nodes:
        yield node, depth
        if isinstance(node, Loop):
            yield from walk_nodes(node.body, depth + 1)
