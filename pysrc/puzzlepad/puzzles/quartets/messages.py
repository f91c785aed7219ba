"""Builds this puzzle's messages, and formats cards, players and actions as their arguments."""

from collections.abc import Sequence

from puzzlepad.core.messages import Message
from puzzlepad.puzzles.quartets.rules import CARD_NAMES, NO, QUARTET, Action


def make_message(key: str, **args: object) -> Message:
    return Message(f"quartets.{key}", **args)


def get_card_names(cards: Sequence[int]) -> list[str]:
    return [CARD_NAMES[card] for card in cards]


def to_one_based(indices: Sequence[int]) -> list[int]:
    return [index + 1 for index in indices]


def describe_action(action: Action) -> Message:
    kind, player, target, card = action
    if kind == QUARTET:
        return make_message("step.quartet", player=player + 1, suit=action.suit + 1)
    key = "step.no" if kind == NO else "step.yes"
    return make_message(key, player=player + 1, target=target + 1, card=CARD_NAMES[card])
