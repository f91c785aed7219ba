"""Test inputs: handwritten, generated, exhaustive, and impossible with a real deck."""

from itertools import product
from random import Random

import puzzlepad
from puzzlepad.puzzles.quartets import PUZZLE
from puzzlepad.puzzles.quartets.rules import (
    CARDS,
    NO,
    PLAYERS,
    SUITS,
    YES,
    Action,
    make_quartet_action,
)
from puzzlepad.puzzles.quartets.scene import replay_log


def make_input(rows):
    """Converts `rows`, actions separated by slashes, to an input text."""
    actions = [row.strip() for row in rows.split("/")]
    return "\n".join([str(len(actions)), *actions]) + "\n"


THREE_CHEATERS = make_input("1 A 2 4A no / 2 A 3 4B no / 3 Q 4")
NINE_CARDS_REVEALED = make_input(
    "1 A 2 1A yes / 1 Q 2 / 1 A 2 1B no / 2 A 1 1C yes"
    " / 2 A 1 3A yes / 2 A 1 3B yes / 2 A 1 3C yes / 2 A 1 3D yes"
)
ASKS_AGAIN = make_input(
    "1 A 2 1A yes / 1 Q 1 / 1 A 2 2A no / 2 A 1 2B yes / 2 A 1 5A no / 1 A 2 2C no"
    " / 2 A 1 5A no / 1 Q 3"
)
TRANSFERRED_TWICE = make_input("1 A 2 1A yes / 1 A 2 1A yes")
EXPOSED_LATER = make_input("1 A 2 7C no / 2 A 3 7C no / 3 A 1 7C no / 1 A 4 7C no / 4 A 2 7C yes")


def read_examples():
    return [PUZZLE.read_example(name) for name in PUZZLE.examples]


def generate_inputs(sizes, seeds=range(1)):
    return [
        puzzlepad.generate("quartets", shape, size, 100 * size + seed)
        for shape, size, seed in product(PUZZLE.shapes, sizes, seeds)
    ]


def list_valid_actions(state, cards, suits):
    """Lists the valid actions on `cards` and `suits`, even those impossible with a real deck."""
    questions = [Action(*ask) for ask in product((YES, NO), [state.turn], PLAYERS, cards)]
    quartets = [make_quartet_action(state.turn, suit) for suit in suits]
    return [action for action in questions + quartets if state.find_rule_violation(action) is None]


def enumerate_inputs(length, cards, suits):
    logs = [[]]
    for _ in range(length):
        logs = [
            [*log, action]
            for log in logs
            for action in list_valid_actions(replay_log(log), cards, suits)
        ]
    return [PUZZLE.write(log) for log in logs]


def extend_randomly(text, rng):
    """Appends up to 12 actions in the suits of `text`, nearly all possible with a real deck."""
    log = list(PUZZLE.parse(text))
    suits = sorted({action.suit for action in log})
    cards = [card for card in CARDS if card // 4 in suits]
    for _ in range(rng.randrange(13)):
        state = replay_log(log)
        options = list_valid_actions(state, cards, suits)
        if options := [
            action
            for action in options
            if state.is_possible_with_real_deck(action) or rng.random() < 0.03
        ]:
            log.append(rng.choice(options))
    return PUZZLE.write(log)


def generate_constrained_input(seed):
    """Appends random actions, retrying each a few times to avoid a contradiction.

    The logs end in complex contradictions of every kind, some impossible with a real deck.
    """
    rng = Random(seed)
    suits = rng.sample(SUITS, rng.choice([1, 3, 8, 8]))
    cards = [card for card in CARDS if card // 4 in suits]
    rare_kind = rng.choice([YES, NO, None])
    log = []
    while len(log) < 150 and (options := list_valid_actions(replay_log(log), cards, suits)):
        options = [
            action for action in options if action.kind != rare_kind or rng.random() < 0.2
        ] or options
        for action in rng.choices(options, k=2 + seed % 5):
            if is_honest := PUZZLE.solve([*log, action]) == "yes\n":
                break
        log.append(action)
        if not is_honest:
            break
    return PUZZLE.write(log)
