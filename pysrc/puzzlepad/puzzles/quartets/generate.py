"""Generates logs that a real deck can produce.

Random play rarely reaches the hard cases, so most shapes start from a scripted scenario.
"""

from collections.abc import Callable
from random import Random

from puzzlepad.puzzles.puzzle import Shape
from puzzlepad.puzzles.quartets import scenarios
from puzzlepad.puzzles.quartets.rules import SUITS, Log, get_suit_cards
from puzzlepad.puzzles.quartets.simulator import (
    GameSimulator,
    copy_shuffled,
    make_grouped_deal,
    make_random_deal,
)

_MAX_ATTEMPTS = 8


def generate_casual(rng: Random, size: int) -> Log:
    """Generates random play with a few expected lies, independent of `size`."""
    return _simulate_game(rng, size, lie_probability=min(0.3, 5 / size)).log


def generate_honest(rng: Random, size: int) -> Log:
    return _simulate_game(rng, size, lie_probability=0).log


def generate_late_lie(rng: Random, size: int) -> Log:
    """Generates honest play, then a denial of a card just before giving it or after taking it."""
    game = _simulate_game(rng, size - 3, lie_probability=0)
    asker = game.state.turn
    suits = {card // 4 for card in game.get_hand(asker)}
    opponent_cards = [
        card
        for player in game.list_active_players(excluding=asker)
        for card in game.get_hand(player)
    ]
    card = rng.choice([card for card in opponent_cards if card // 4 in suits] or opponent_cards)
    owner = game.holders[card]
    if game.get_suit_holders(card // 4).count(owner) > 1 and rng.random() < 0.8:
        game.take_card(asker, card)
        game.ask_for_card(owner, asker, card, force_denial=True)
    else:
        game.ask_for_card(asker, owner, card, force_denial=True)
        game.take_card(asker, card)
    return game.log[:size]


def generate_full_game(rng: Random, size: int) -> Log:
    """Generates honest play up to the last quartet, so that players leave and turns skip them."""
    # A full game needs 8 quartets and up to 24 transfers. Each swap adds at most 6 transfers.
    game = GameSimulator(
        rng, make_random_deal(rng) if size >= 32 else make_grouped_deal(rng, (size - 8) // 6)
    )
    for _ in range(size - 32):
        game.play_random_action(progress_probability=0)
    while not game.state.is_over:
        player = game.state.turn
        game.collect_suit(player, rng.choice(game.get_hand(player)) // 4)
    return game.resize_log(size)


def generate_one_set(rng: Random, size: int) -> Log:
    """Generates repeated questions about one suit, with occasional false denials."""
    suit = rng.choice(SUITS)
    game = GameSimulator(
        rng, make_random_deal(rng, suit, copy_shuffled(rng, [0, 1, 2, rng.choice([0, 3])])), suit
    )
    for _ in range(min(size, 16)):
        player, card = game.state.turn, rng.choice(get_suit_cards(suit))
        target = game.holders[card]
        if target == player or rng.random() < 0.5:
            holders = [owner for owner in game.get_suit_holders(suit) if owner != player]
            target = rng.choice(holders or game.list_active_players(excluding=player))
        game.ask_for_card(player, target, card, force_denial=rng.random() < 0.2)
    return game.resize_log(size)


def _simulate_game(rng: Random, size: int, lie_probability: float) -> GameSimulator:
    """Simulates `size` actions. Suits enter gradually, so late actions still add constraints."""
    game = GameSimulator(rng, make_grouped_deal(rng, min(2 * size, 64)))
    suits = copy_shuffled(rng, SUITS)
    for index in range(size):
        preferred_suits = suits[: 2 + 7 * index // max(size, 30)]
        game.play_random_action(
            preferred_suits, lie_probability=lie_probability, progress_probability=60 / size
        )
    return game


def _make_scenario_shape(build_scenario: Callable[[Random], GameSimulator]) -> Shape:
    """Returns a shape that retries `build_scenario` for a log of at most `size` actions.

    Truncating a longer log would remove its contradiction.
    """

    def generate_log(rng: Random, size: int) -> Log:
        games = (build_scenario(rng) for _ in range(_MAX_ATTEMPTS - 1))
        short_game = next((game for game in games if len(game.log) <= size), None)
        return (short_game or build_scenario(rng)).resize_log(size)

    return generate_log


SHAPES: dict[str, Shape] = {
    "casual": generate_casual,
    "honest": generate_honest,
    "late-lie": generate_late_lie,
    "full-game": generate_full_game,
    "one-set": generate_one_set,
    "given-away": _make_scenario_shape(scenarios.build_given_away),
    "telltale-quartet": _make_scenario_shape(scenarios.build_exposing_quartet),
    "too-few-cards": _make_scenario_shape(scenarios.build_too_few_cards),
    "denied-by-all": _make_scenario_shape(scenarios.build_denied_by_all),
    "ninth-card": _make_scenario_shape(scenarios.build_ninth_card),
    "crowded-pair": _make_scenario_shape(scenarios.build_overfull_pair),
    "short-hand": _make_scenario_shape(scenarios.build_overfull_triple),
}
