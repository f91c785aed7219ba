"""Short logs that every stress test runs, because random logs rarely cover these cases.

Each log is honest until its last action, so it detects both an early answer and a missed
contradiction. Only the labels of players, suits and cards are random.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, combinations, cycle, islice, pairwise, zip_longest
from random import Random
from typing import TypeVar

from puzzlepad.core.messages import read_package_text
from puzzlepad.puzzles.quartets.rules import (
    CARDS,
    NO,
    PLAYERS,
    QUARTET,
    SUITS,
    Action,
    Log,
    get_suit_cards,
    parse,
)
from puzzlepad.puzzles.quartets.simulator import GameSimulator, copy_shuffled, make_grouped_deal

T = TypeVar("T")

# Every kind of action that can prove that a card was in a player's initial hand.
_FINAL_ACTION_KINDS = ("quartet", "denied question", "granted question", "transfer", "denial")
_ATTEMPT_COUNT = 12  # Player order affects the log's length, so take the shortest of this many.


def generate_corner_cases(rng: Random) -> Iterator[Log]:
    lies = _generate_short_lies(rng)
    # The first two logs detect the most common bugs, and shrink further than logs about hand sizes.
    yield from islice(lies, 2)
    yield from _interleave_iterables(
        _generate_nine_card_hands(rng), _generate_overfull_groups(rng), lies
    )


def _interleave_iterables(*iterables: Iterable[T]) -> Iterator[T]:
    return filter(None, chain.from_iterable(zip_longest(*iterables)))


def _generate_short_lies(rng: Random) -> Iterator[Log]:
    """Yields one log per kind of contradiction that up to five actions can produce in one suit.

    tests/unit/puzzles/quartets/short_logs.py finds them by exhaustive search, up to symmetry.
    """
    for line in read_package_text("puzzles/quartets/short_lies.txt").splitlines():
        rows = line.split(" / ")
        yield _relabel_randomly(rng, parse("\n".join([str(len(rows)), *rows])))


def _relabel_randomly(rng: Random, log: Log) -> Log:
    """Permutes players, suits and cards. In `log`, no player may leave or use the last suit."""
    players, suits = copy_shuffled(rng, PLAYERS), copy_shuffled(rng, SUITS)
    cards = [card for suit in suits for card in copy_shuffled(rng, get_suit_cards(suit))]
    prefix = [Action(NO, 0, players[0], cards[-1])] if players[0] else []
    return prefix + [
        Action(
            kind,
            players[player],
            players[target],
            cards[card] & ~3 if kind == QUARTET else cards[card],
        )
        for kind, player, target, card in log
    ]


def _generate_nine_card_hands(rng: Random) -> Iterator[Log]:
    """Yields a log per player and final action kind. The first five cover each player and kind."""
    players = copy_shuffled(rng, PLAYERS)
    for index in range(len(players) * len(_FINAL_ACTION_KINDS)):
        yield _build_nine_card_hand(
            rng,
            players[index % len(players)],
            _FINAL_ACTION_KINDS[index % len(_FINAL_ACTION_KINDS)],
        )


def _build_nine_card_hand(rng: Random, player: int, final_kind: str) -> Log:
    """Builds a log that implies nine dealt cards for `player`.

    The player is dealt a complete suit, three cards of another and a single card. A lie adds the
    ninth.
    """
    partner, owner, fourth_player = copy_shuffled(
        rng, [other for other in PLAYERS if other != player]
    )
    deal = make_grouped_deal(rng, 0)
    hands = [copy_shuffled(rng, [card for card in CARDS if deal[card] == p]) for p in PLAYERS]
    swapped_card, single_card, ninth_card = hands[player][0], hands[partner][0], hands[owner][0]
    complete_suit = next(card // 4 for card in hands[player] if card // 4 != swapped_card // 4)
    deal[swapped_card], deal[single_card] = partner, player
    game = GameSimulator(rng, deal, ninth_card // 4)

    game.collect_suit(player, swapped_card // 4)
    if final_kind != "quartet":
        game.collect_suit(player, complete_suit)
    if final_kind == "transfer":
        game.ask_for_card(player, partner, ninth_card)
        game.take_card(partner, single_card)
    elif final_kind == "granted question":
        game.take_card(player, ninth_card)
        game.take_card(player, single_card ^ 1)
    elif final_kind == "denied question":
        game.take_card(player, single_card ^ 1)
        game.ask_for_card(player, fourth_player, ninth_card)
    elif final_kind == "denial":
        game.ask_for_card(player, owner, single_card ^ 1)
        for asker, target in pairwise([owner, partner, fourth_player, owner]):
            game.ask_for_card(asker, target, ninth_card, force_denial=True)
    else:
        game.take_card(player, ninth_card)
        game.take_card(player, single_card ^ 1)
        game.collect_suit(player, complete_suit)
    return game.log


def _generate_overfull_groups(rng: Random) -> Iterator[Log]:
    """Yields a log per group of two or three players. Half end on a quartet, half on a question."""
    groups = _interleave_iterables(combinations(PLAYERS, 2), combinations(PLAYERS, 3))
    for group, ends_on_quartet in zip(groups, cycle((True, True, False, False)), strict=False):
        attempts = (
            _build_overfull_group(rng, group, ends_on_quartet) for _ in range(_ATTEMPT_COUNT)
        )
        yield min(attempts, key=len)


def _build_overfull_group(rng: Random, group: Sequence[int], ends_on_quartet: bool) -> Log:
    """Builds a log in which `group` reveals all its cards, and the other players deny one more."""
    owner, *non_members = copy_shuffled(rng, [player for player in PLAYERS if player not in group])
    deal = make_grouped_deal(rng, 0)
    suits = [suit for suit in SUITS if deal[4 * suit] in group]
    denied_card = rng.choice([card for card in CARDS if deal[card] == owner])
    asker = non_members[0] if non_members else rng.choice(group)
    if asker in group:
        # Deal the asker a card of the suit, or the asker's hand alone would be overfull.
        deal[deal.index(asker)], deal[denied_card ^ 1] = owner, asker
    game = GameSimulator(rng, deal, denied_card // 4)

    def lay_down_suits() -> None:
        while suits:
            # The last card of a suit is never the swapped one, so its holder was dealt the suit.
            suit = min(suits, key=lambda suit: game.get_suit_holders(suit)[-1] != game.state.turn)
            game.collect_suit(game.get_suit_holders(suit)[-1], suit)
            suits.remove(suit)

    if not ends_on_quartet:
        lay_down_suits()
    if asker in group:
        game.ask_for_card(asker, owner, denied_card, force_denial=True)
        game.take_card(owner, denied_card ^ 1)
    else:
        game.ask_for_card(owner, asker, denied_card)
        game.ask_for_card(asker, owner, denied_card, force_denial=True)
    lay_down_suits()
    return game.log
