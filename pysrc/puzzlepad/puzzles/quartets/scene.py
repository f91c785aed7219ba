"""Builds the games' figure: the public state and, when the game is over, a proof."""

from puzzlepad.puzzles.quartets.proof_steps import ProofStep
from puzzlepad.puzzles.quartets.rules import CARD_NAMES, CARDS, PLAYERS, Action, Log, PublicState


def replay_log(log: Log) -> PublicState:
    state = PublicState()
    for action in log:
        state.apply_action(action)
    return state


def serialize_action(action: Action) -> list[object]:
    return [action.kind, action.player + 1, action.target + 1, action.card]


def build_scene(log: Log) -> dict[str, object]:
    """Serializes only the public state after `log`, so the scene cannot reveal a contradiction."""
    state = replay_log(log)
    return {
        "cards": CARD_NAMES,
        "log": [serialize_action(action) for action in log],
        "turn": 0 if state.is_over else state.turn + 1,
        "seats": [_serialize_seat(state, player) for player in PLAYERS],
    }


def build_proof_scene(contradiction_number: int, steps: list[ProofStep]) -> dict[str, object]:
    return {
        "contradictionNumber": contradiction_number,
        "proof": [step._asdict() for step in steps],
    }


def _serialize_seat(state: PublicState, player: int) -> dict[str, object]:
    known_cards = [
        card
        for card in CARDS
        if state.known_holders[card] == player and card // 4 not in state.removed_suits
    ]
    return {
        "knownCards": known_cards,
        "hiddenCount": max(0, state.hand_sizes[player] - len(known_cards)),
        "removedSuits": [
            suit for suit in state.removed_suits if state.known_holders[4 * suit] == player
        ],
    }
