"""Formats moves, rounds, distances and state sets for messages."""

from puzzlepad.core.messages import Message
from puzzlepad.puzzles.epic_win.rules import get_outcome
from puzzlepad.puzzles.epic_win.solve import Opponent, get_min_state

MOVE_NAMES = (Message("epic-win.rock"), Message("epic-win.paper"), Message("epic-win.scissors"))

_MAX_LISTED_STATES = 12
OUTCOME_KEYS = {1: "win", 0: "draw", -1: "lose"}


def format_round_caption(
    number: int, x: int, m: int, subject: str, consequence: Message
) -> Message:
    """Format one round. `subject` ("we" or "yours") plays `x`; `consequence` is the last clause."""
    key = f"epic-win.round.{subject}.{OUTCOME_KEYS[get_outcome(x, m)]}"
    return Message(key, round=number, x=MOVE_NAMES[x], m=MOVE_NAMES[m], consequence=consequence)


def format_distance(opponent: Opponent, distance: int) -> str:
    return "∞" if distance == opponent.infinity else str(distance)


def format_state_set(states: int) -> str:
    """Format `states` as "{1, 2, 5}". A long set is elided before its last member."""
    parts: list[str] = []
    while states and len(parts) < _MAX_LISTED_STATES - 1:
        parts.append(str(get_min_state(states) + 1))
        states &= states - 1
    if states.bit_count() > 1:
        parts.append("…")
    if states:
        parts.append(str(states.bit_length()))
    return "{" + ", ".join(parts) + "}"


def list_states(states: int) -> list[int]:
    return [q for q in range(states.bit_length()) if states >> q & 1]
