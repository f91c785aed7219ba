"""Scripted games that end in a contradiction, each of a kind that solutions often miss."""

from itertools import pairwise
from random import Random

from puzzlepad.puzzles.quartets.rules import CARDS, PLAYERS, SUITS, get_suit_cards
from puzzlepad.puzzles.quartets.simulator import (
    Deal,
    GameSimulator,
    copy_shuffled,
    make_grouped_deal,
    make_random_deal,
)


def build_given_away(rng: Random) -> GameSimulator:
    """A player loses their only cards of a suit, dealt or received, and asks in it anyway."""
    liar, taker, *others = copy_shuffled(rng, PLAYERS)
    game, cards = _create_game_with_suit(rng, [liar, others[0], rng.choice(others), taker])
    if rng.random() < 0.5:
        game.take_card(liar, cards[1])
    for card in cards[:3]:
        game.take_card(taker, card)
    game.ask_for_card(taker, liar, cards[3])
    game.ask_for_card(liar, rng.choice([taker, *others]), rng.choice(cards))
    return game


def build_exposing_quartet(rng: Random) -> GameSimulator:
    """A false question or a false denial is undetectable until the suit is laid down."""
    collector, other, third_player, _ = copy_shuffled(rng, PLAYERS)
    has_false_question = rng.random() < 0.5
    game, cards = _create_game_with_suit(
        rng, [third_player if has_false_question else other, *[collector] * 3]
    )
    game.ask_for_card(other, collector, cards[0 if has_false_question else 1], force_denial=True)
    game.collect_suit(collector, cards[0] // 4)
    return game


def build_too_few_cards(rng: Random) -> GameSimulator:
    """Some players each claim a card of a suit, with one card too few left for them."""
    players = copy_shuffled(rng, PLAYERS)
    askers = players[: rng.randint(2, 4)]
    game, cards = _create_game_with_suit(rng, [*askers[1:], *[players[-1]] * 3][:4])
    asked_card, *others = cards[len(askers) - 1 :]
    if len(askers) == 4:
        game.take_card(askers[0], asked_card)
    for asker, target in pairwise([*askers, askers[1 if len(askers) == 4 else 0]]):
        game.ask_for_card(asker, target, asked_card)
    for card in others:
        game.take_card(askers[0], card)
    return game


def build_denied_by_all(rng: Random) -> GameSimulator:
    """All four players deny a card. Its holder never asks, so only the denials prove the lie."""
    players = copy_shuffled(rng, PLAYERS)
    game, cards = _create_game_with_suit(rng, players)
    for asker, target in pairwise([players[2], *players]):
        game.ask_for_card(asker, target, cards[3], force_denial=True)
    return game


def build_ninth_card(rng: Random) -> GameSimulator:
    """A player reveals eight dealt cards and falsely claims a ninth. No single suit conflicts."""
    player, *others = copy_shuffled(rng, PLAYERS)
    deal, card = _make_deal_with_reserved_card(
        rng, [player], others[0], swap_count=rng.choice([0, 1, 1, 1, 2])
    )
    game = GameSimulator(rng, deal, card // 4)
    pending_suits = _reveal_some_suits(game, [player], probability=rng.choice([0.3, 1, 1]))
    # The target is the card's holder with probability 1/2.
    game.ask_for_card(player, rng.choice([others[0], *others]), card)
    for suit in pending_suits:
        _reveal_suit(game, suit, [player])
    return game


def build_overfull_pair(rng: Random) -> GameSimulator:
    """Two players reveal 16 dealt cards, and the other two deny a 17th."""
    owner, non_member, *pair = copy_shuffled(rng, PLAYERS)
    deal, card = _make_deal_with_reserved_card(rng, pair, owner, swap_count=rng.choice([0, 0, 1]))
    game = GameSimulator(rng, deal, card // 4)
    pending_suits = _reveal_some_suits(game, pair, probability=0.3)
    game.ask_for_card(owner, non_member, card)
    game.ask_for_card(non_member, owner, card, force_denial=True)
    for suit in pending_suits:
        _reveal_suit(game, suit, pair)
    return game


def build_overfull_triple(rng: Random) -> GameSimulator:
    """Three players reveal 24 dealt cards, and the fourth denies a 25th, so can have only seven."""
    owner, *triple = copy_shuffled(rng, PLAYERS)
    deal, card = _make_deal_with_reserved_card(rng, triple, owner, swap_count=0)
    # Deal the asker a card of the suit, or the asker's hand alone would be overfull.
    same_suit_card, swapped_card = card ^ 1, deal.index(triple[0])
    deal[same_suit_card], deal[swapped_card] = deal[swapped_card], deal[same_suit_card]
    game = GameSimulator(rng, deal, card // 4)
    game.ask_for_card(triple[0], owner, card, force_denial=True)
    game.take_card(owner, same_suit_card)
    while pending_cards := [c for player in triple for c in game.get_hand(player)]:
        next_card = min(pending_cards, key=lambda c: game.holders[c] != game.state.turn)
        game.collect_suit(game.holders[next_card], next_card // 4)
    return game


def _create_game_with_suit(rng: Random, suit_holders: list[int]) -> tuple[GameSimulator, list[int]]:
    """Returns a game and the cards of a random suit. `suit_holders[i]` is dealt the i-th card."""
    suit = rng.choice(SUITS)
    cards = copy_shuffled(rng, get_suit_cards(suit))
    deal = make_random_deal(
        rng, suit, [suit_holders[cards.index(card)] for card in get_suit_cards(suit)]
    )
    return GameSimulator(rng, deal, suit), cards


def _make_deal_with_reserved_card(
    rng: Random, group: list[int], owner: int, swap_count: int
) -> tuple[Deal, int]:
    """Returns a deal of whole suits, and a card of a suit that `owner` holds entirely.

    `swap_count` cards of `group` are swapped with other players' cards, outside that suit.
    """
    deal = make_grouped_deal(rng, 0)
    reserved_card = rng.choice([card for card in CARDS if deal[card] == owner])
    for _ in range(swap_count):
        group_card = rng.choice([card for card in CARDS if deal[card] in group])
        other_card = rng.choice(
            [c for c in CARDS if deal[c] not in group and c // 4 != reserved_card // 4]
        )
        deal[group_card], deal[other_card] = deal[other_card], deal[group_card]
    return deal, reserved_card


def _reveal_some_suits(game: GameSimulator, group: list[int], probability: float) -> list[int]:
    """Reveals each suit of `group` with `probability`, unless that could empty a hand.

    Returns the suits that were not revealed.
    """
    suits = [
        suit
        for suit in copy_shuffled(game.rng, SUITS)
        if set(group) & set(game.get_suit_holders(suit))
    ]
    pending_suits = []
    for suit in sorted(suits, key=lambda suit: -len(set(game.get_suit_holders(suit)))):
        suit_holders = game.get_suit_holders(suit)
        all_keep_cards = all(
            game.state.hand_sizes[player] > suit_holders.count(player) for player in suit_holders
        )
        if all_keep_cards and game.rng.random() < probability:
            _reveal_suit(game, suit, group)
        else:
            pending_suits.append(suit)
    return pending_suits


def _reveal_suit(game: GameSimulator, suit: int, group: list[int]) -> None:
    """Appends honest actions that prove how many cards of `suit` were dealt to `group`."""
    suit_holders = game.get_suit_holders(suit)
    majority_holder = max(suit_holders, key=suit_holders.count)
    members = [player for player in suit_holders if player in group]
    if len(members) == 1 and majority_holder not in group:
        game.take_card(members[0], 4 * suit + suit_holders.index(majority_holder))
    else:
        game.collect_suit(majority_holder, suit)
