"""Parses and writes a game log, and validates the rules that do not depend on hidden cards.

Players are indexed from 0 to 3, sets ("suits", because `set` is a built-in) from 0 to 7, and cards
from 0 to 31, four per suit. Actions are numbered from 1, as in the statement.
"""

from collections.abc import Sequence
from typing import NamedTuple

from puzzlepad.core.messages import Message
from puzzlepad.puzzles.quartets import PUZZLE
from puzzlepad.puzzles.token_reader import TokenReader

PLAYERS = range(4)
SUITS = range(8)
CARDS = range(32)
HAND_SIZE = 8
YES, NO, QUARTET = "yes", "no", "Q"
CARD_NAMES = [f"{suit + 1}{letter}" for suit in SUITS for letter in "ABCD"]

_PLAYER_TOKENS = {str(player + 1): player for player in PLAYERS}
_SUIT_TOKENS = {str(suit + 1): suit for suit in SUITS}
_CARD_TOKENS = {name: card for card, name in enumerate(CARD_NAMES)}
_IS_QUESTION_TOKENS = {"A": True, "Q": False}
_REPLY_TOKENS = {"YES": YES, "NO": NO}


class Action(NamedTuple):
    """`player` asks `target` for `card`, or lays down the suit that starts with `card`."""

    kind: str
    player: int
    target: int
    card: int

    @property
    def suit(self) -> int:
        return self.card // 4

    @property
    def revealed_cards(self) -> Sequence[int]:
        """The cards that this action publicly removes from the hand of `target`."""
        if self.kind == QUARTET:
            return get_suit_cards(self.suit)
        return (self.card,) if self.kind == YES else ()

    def __str__(self) -> str:
        if self.kind == QUARTET:
            return f"{self.player + 1} Q {self.suit + 1}"
        return f"{self.player + 1} A {self.target + 1} {CARD_NAMES[self.card]} {self.kind}"


Log = Sequence[Action]


def make_quartet_action(player: int, suit: int) -> Action:
    return Action(QUARTET, player, player, 4 * suit)


def get_suit_cards(suit: int) -> range:
    return range(4 * suit, 4 * suit + 4)


class PublicState:
    """The game state that follows from the log alone, whether or not the players lie."""

    def __init__(self) -> None:
        self.turn = 0
        self.hand_sizes = [HAND_SIZE] * 4
        self.unrevealed_counts = [HAND_SIZE] * 4  # By player: the dealt cards not yet revealed.
        self.known_holders: list[int | None] = [None] * 32  # By card: who last took it.
        self.removed_suits: list[int] = []

    @property
    def is_over(self) -> bool:
        return len(self.removed_suits) == len(SUITS)

    def find_rule_violation(self, action: Action) -> Message | None:
        """Returns an error message if `action` is invalid in this state, or else None."""
        kind, player, target, card = action
        if self.is_over:
            return Message("quartets.game_over")
        if player != self.turn:
            key = "quartets.out_of_turn" if self.hand_sizes[player] else "quartets.player_left"
            return Message(key, player=player + 1, turn=self.turn + 1)
        if card // 4 in self.removed_suits:
            return Message("quartets.set_removed", suit=card // 4 + 1)
        if kind == QUARTET:
            if self.hand_sizes[player] < 4:
                return Message(
                    "quartets.too_few_cards", player=player + 1, n=self.hand_sizes[player]
                )
        elif target == player:
            return Message("quartets.asks_self", player=player + 1)
        elif not self.hand_sizes[target]:
            return Message("quartets.target_left", player=target + 1)
        return None

    def is_possible_with_real_deck(self, action: Action) -> bool:
        """Whether `action.target` can hold the cards that `action` reveals, even if players lie."""
        holders = [self.known_holders[card] for card in action.revealed_cards]
        unrevealed_count = holders.count(None)
        held_count = holders.count(action.target)
        return (
            unrevealed_count + held_count == len(holders)
            and unrevealed_count <= self.unrevealed_counts[action.target]
        )

    def apply_action(self, action: Action) -> None:
        kind, player, target, _ = action
        if kind == NO:
            self.turn = target
            return
        for card in action.revealed_cards:
            self.unrevealed_counts[target] -= self.known_holders[card] is None
            self.known_holders[card] = player
            self.hand_sizes[target] -= 1
        if kind == YES:
            self.hand_sizes[player] += 1
        else:
            self.removed_suits.append(action.suit)
            while not self.hand_sizes[self.turn] and not self.is_over:
                self.turn = (self.turn + 1) % 4


def parse(text: str) -> Log:
    reader = TokenReader(text)
    state = PublicState()
    log = []
    for _ in reader.read_rows("quartets.actions", PUZZLE.max_size):
        action = _read_action(reader)
        if violation := state.find_rule_violation(action):
            raise reader.make_error(violation)
        state.apply_action(action)
        log.append(action)
    return log


def _read_action(reader: TokenReader) -> Action:
    player = reader.read_choice("quartets.expected.player", _PLAYER_TOKENS)
    if not reader.read_choice("quartets.expected.action_type", _IS_QUESTION_TOKENS):
        return make_quartet_action(
            player, reader.read_choice("quartets.expected.set", _SUIT_TOKENS)
        )
    target = reader.read_choice("quartets.expected.player", _PLAYER_TOKENS)
    card = reader.read_choice("quartets.expected.card", _CARD_TOKENS)
    return Action(
        reader.read_choice("quartets.expected.reply", _REPLY_TOKENS), player, target, card
    )


def write(log: Log) -> str:
    return "".join(f"{row}\n" for row in (len(log), *log))


def list_notes(log: Log) -> list[Message]:
    notes = []
    if len(log) > PUZZLE.contest_size:
        notes.append(
            Message("quartets.exceeds_contest_size", n=len(log), limit=PUZZLE.contest_size)
        )
    state = PublicState()
    for number, action in enumerate(log, 1):
        if action.kind != NO and not state.is_possible_with_real_deck(action):
            return [*notes, Message("quartets.impossible_with_real_deck", action=number)]
        state.apply_action(action)
    return notes
