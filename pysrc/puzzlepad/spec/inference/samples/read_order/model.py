"""One read of the input in a program's text."""

from typing import NamedTuple

MAX_LOOP_DEPTH = 5  # Deeper loops are not searched for reads.
MAX_CALL_DEPTH = 4

LoopNames = frozenset[str]  # The identifiers in a loop's header, among them its count.


class Read(NamedTuple):
    name: str  # The variable that receives the value, or "" if there is none.
    loops: tuple[LoopNames, ...]  # The enclosing loops, the outermost first.
    is_whole_line: bool = False  # Whether it takes any number of values, as a list or a text.
