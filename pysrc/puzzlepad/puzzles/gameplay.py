"""The types that a puzzle's game returns and raises.

A game is stateless. Its position is computed from the input, a seed and the list of moves, so Undo
removes the last move, and a link needs only those three values.
"""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from puzzlepad.core.errors import InputError
from puzzlepad.core.messages import Message

Move = str  # Each puzzle defines its syntax. A move may come from a link, so validate it.


class GamePosition(NamedTuple):
    """The `outcome` "broken" means that a rule is violated but, unlike "lost", further moves can
    fix it.
    """

    outcome: Literal["playing", "broken", "won", "lost"]
    status: Message  # The state of the game, in a sentence or two.
    legal: list[Move]  # The moves that the view may offer next.
    figure: Mapping[str, object]  # It holds nothing that the player must not know yet.
    at_par: bool = False  # Whether a won game scored as well as following the hints would.
    output: str | None = None  # The moves as an output for this input, if they form one.
    recorded: str | None = None  # The moves as a new input, if they form one.


class Hint(NamedTuple):
    reason: Message
    move: Move | None  # None if no move can help.


class InvalidMoveError(InputError):
    """The rules do not allow one of the moves. Its message tells the player why."""
