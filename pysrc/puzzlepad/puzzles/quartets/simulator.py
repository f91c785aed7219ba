"""Simulates a game for the generators. Players may lie, but every transfer uses a real deck."""

from collections.abc import Container, Sequence
from random import Random

from puzzlepad.puzzles.quartets.rules import (
    CARDS,
    HAND_SIZE,
    NO,
    PLAYERS,
    SUITS,
    YES,
    Action,
    PublicState,
    get_suit_cards,
    make_quartet_action,
)

Deal = list[int]  # The initial holder of each card.


def copy_shuffled(rng: Random, items: Sequence[int]) -> list[int]:
    return rng.sample(items, len(items))


def make_random_deal(rng: Random, suit: int = 0, suit_holders: Sequence[int] = ()) -> Deal:
    """Returns a random deal. `suit_holders`, if given, are dealt the four cards of `suit`."""
    rest = [player for player in PLAYERS for _ in range(HAND_SIZE - suit_holders.count(player))]
    rng.shuffle(rest)
    return [*rest[: 4 * suit], *suit_holders, *rest[4 * suit :]]


def make_grouped_deal(rng: Random, swap_count: int) -> Deal:
    """Deals two whole suits to each player, then swaps `swap_count` random pairs of cards.

    With few swaps, a quartet takes only a few actions.
    """
    deal = [player for player in copy_shuffled(rng, [*PLAYERS, *PLAYERS]) for _ in range(4)]
    for _ in range(swap_count):
        first, second = rng.choice(CARDS), rng.choice(CARDS)
        deal[first], deal[second] = deal[second], deal[first]
    return deal


class GameSimulator:
    """Builds a valid `log`. A method first passes the turn to the acting player, if necessary."""

    def __init__(self, rng: Random, deal: Deal, reserved_suit: int | None = None) -> None:
        self.rng = rng
        self.deal = deal
        self.reserved_suit = reserved_suit  # Questions that only pass the turn avoid this suit.
        self.holders = list(deal)
        self.state = PublicState()
        self.log: list[Action] = []

    def list_active_players(self, *, excluding: int | None = None) -> list[int]:
        return [
            player for player in PLAYERS if self.state.hand_sizes[player] and player != excluding
        ]

    def get_suit_holders(self, suit: int) -> list[int]:
        return self.holders[4 * suit : 4 * suit + 4]

    def get_hand(self, player: int) -> list[int]:
        holders, removed_suits = self.holders, self.state.removed_suits
        return [
            card for card in CARDS if holders[card] == player and card // 4 not in removed_suits
        ]

    def ask_for_card(
        self, player: int, target: int, card: int, *, force_denial: bool = False
    ) -> None:
        """Appends a question. `target` answers truthfully, or always "no" with `force_denial`."""
        self.pass_turn(player)
        is_transferred = self.holders[card] == target and not force_denial
        if is_transferred:
            self.holders[card] = player
        self._append_action(Action(YES if is_transferred else NO, player, target, card))

    def take_card(self, player: int, card: int) -> None:
        if self.holders[card] != player:
            self.ask_for_card(player, self.holders[card], card)

    def collect_suit(self, player: int, suit: int) -> None:
        """Makes `player` take the missing cards of `suit` and lay it down."""
        self.pass_turn(player)
        for card in copy_shuffled(self.rng, get_suit_cards(suit)):
            self.take_card(player, card)
        self._append_action(make_quartet_action(player, suit))

    def pass_turn(self, target: int) -> None:
        """Passes the turn to `target` with an honest question, for a card that the asker holds."""
        player = self.state.turn
        if player != target:
            card = min(self.get_hand(player), key=lambda card: card // 4 == self.reserved_suit)
            self._append_action(Action(NO, player, target, card))

    def play_random_action(
        self,
        preferred_suits: Container[int] = SUITS,
        *,
        lie_probability: float = 0,
        progress_probability: float = 1,
    ) -> None:
        """Appends a random action, about one of `preferred_suits` if the player holds one.

        `lie_probability` applies to each kind of lie. `progress_probability` is the probability of
        allowing an irreversible action: laying down a quartet, or taking an opponent's last card of
        a suit. At least two players stay in the game, so the log can reach any length.
        """
        rng, hand_sizes, player = self.rng, self.state.hand_sizes, self.state.turn
        others = self.list_active_players(excluding=player)
        held_suits = [card // 4 for card in self.get_hand(player)]
        complete_suits = [suit for suit in held_suits if held_suits.count(suit) == 4]
        can_progress = rng.random() < progress_probability
        if complete_suits and (
            not others or (can_progress and (len(others) > 1 or hand_sizes[player] > 4))
        ):
            self.collect_suit(player, rng.choice(complete_suits))
            return
        if rng.random() < lie_probability:
            held_suits = [suit for suit in SUITS if suit not in self.state.removed_suits]
        suit = rng.choice(
            [suit for suit in held_suits if suit in preferred_suits] or held_suits[:1]
        )
        missing_cards = [card for card in get_suit_cards(suit) if self.holders[card] != player]
        card = rng.choice(
            missing_cards if missing_cards and rng.random() < 0.9 else get_suit_cards(suit)
        )
        asks_holder = self.holders[card] != player and rng.random() < 0.3
        target = self.holders[card] if asks_holder else rng.choice(others)
        must_avoid_transfer = (len(others) == 1 and hand_sizes[target] == 1) or (
            not can_progress and self.get_suit_holders(suit).count(target) == 1
        )
        if must_avoid_transfer and self.holders[card] == target:
            card ^= 1
        self.ask_for_card(player, target, card, force_denial=rng.random() < lie_probability)

    def resize_log(self, size: int) -> list[Action]:
        """Returns `size` actions: the log truncated, or padded with actions before and after it."""
        padding_count = size - len(self.log)
        for _ in range(
            padding_count if padding_count < 3 else self.rng.randint(0, min(padding_count - 2, 4))
        ):
            if not self.state.is_over:
                self.play_random_action()
        prefix = GameSimulator(self.rng, self.deal, self.reserved_suit)
        # The prefix transfers no card and ends on player 0's turn, so `self.log` can follow it.
        while len(prefix.log) + len(self.log) < size or prefix.state.turn != 0:
            turn, remaining_count = prefix.state.turn, size - len(self.log) - len(prefix.log)
            targets = [p for p in PLAYERS if p != turn and (p != 0 or remaining_count != 2)]
            prefix.pass_turn(0 if remaining_count <= 1 and turn != 0 else self.rng.choice(targets))
        return (prefix.log + self.log)[:size]

    def _append_action(self, action: Action) -> None:
        self.state.apply_action(action)
        self.log.append(action)
