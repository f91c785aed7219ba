"""The recording game: the user enters a log, and the first contradiction is reported at once.

Each move is an action by the player whose turn it is: `2:3A:yes` and `2:3A:no` ask player 2 for 3A,
and `Q3` lays down set 3. A complete log with no contradiction wins, and is always at par.
"""

from collections.abc import Sequence

from puzzlepad.core.text import quote_token
from puzzlepad.puzzles.gameplay import GamePosition, Hint, InvalidMoveError, Move
from puzzlepad.puzzles.quartets import PUZZLE
from puzzlepad.puzzles.quartets.messages import describe_action, make_message
from puzzlepad.puzzles.quartets.proof import build_report, find_honest_deal
from puzzlepad.puzzles.quartets.rules import (
    CARD_NAMES,
    CARDS,
    NO,
    PLAYERS,
    QUARTET,
    SUITS,
    YES,
    Action,
    Log,
    PublicState,
    get_suit_cards,
    make_quartet_action,
    write,
)
from puzzlepad.puzzles.quartets.scene import build_proof_scene, build_scene
from puzzlepad.puzzles.quartets.solve import find_first_contradiction


def _format_move(action: Action) -> Move:
    if action.kind == QUARTET:
        return f"Q{action.suit + 1}"
    return f"{action.target + 1}:{CARD_NAMES[action.card]}:{action.kind}"


def _map_moves_to_actions(player: int) -> dict[Move, Action]:
    questions = [
        Action(kind, player, p, card) for p in PLAYERS for card in CARDS for kind in (YES, NO)
    ]
    return {
        _format_move(action): action
        for action in questions + [make_quartet_action(player, s) for s in SUITS]
    }


_ACTIONS_BY_PLAYER = [_map_moves_to_actions(player) for player in PLAYERS]


def compute_position(moves: Sequence[Move]) -> GamePosition:
    log, state = _replay_moves(moves)
    candidates = _ACTIONS_BY_PLAYER[state.turn] if len(log) < PUZZLE.max_size else {}
    legal_moves = [
        move for move, action in candidates.items() if not state.find_rule_violation(action)
    ]
    figure, recorded = build_scene(log), write(log) if log else None
    if contradiction_number := find_first_contradiction(log):
        # Moves stay legal after a contradiction, because a later action may identify the cheater.
        report = build_report(log, contradiction_number)
        figure |= build_proof_scene(contradiction_number, report.list_steps())
        return GamePosition("lost", report.headline, legal_moves, figure, recorded=recorded)
    if state.is_over:
        return GamePosition(
            "won", make_message("record.won"), legal_moves, figure, at_par=True, recorded=recorded
        )
    status = (
        make_message("record.honest", action=describe_action(log[-1]))
        if log
        else make_message("record.start")
    )
    return GamePosition("playing", status, legal_moves, figure, recorded=recorded)


def get_hint(moves: Sequence[Move]) -> Hint:
    """Suggests completing a suit under one honest deal, so following the hints ends the game."""
    log, state = _replay_moves(moves)
    if contradiction_number := find_first_contradiction(log):
        return Hint(make_message("hint.undo", k=contradiction_number), None)
    if state.is_over:
        return Hint(make_message("record.won"), None)
    if len(log) == PUZZLE.max_size:
        return Hint(make_message("record.full", n=len(log)), None)
    player, deal = state.turn, find_honest_deal(log)
    holders = [
        dealt if known is None else known
        for dealt, known in zip(deal, state.known_holders, strict=True)
    ]
    missing_cards = {
        suit: [card for card in get_suit_cards(suit) if holders[card] != player]
        for suit in SUITS
        if suit not in state.removed_suits
    }
    suit = min(missing_cards, key=lambda suit: len(missing_cards[suit]))
    if not missing_cards[suit]:
        return Hint(
            make_message("hint.lay", player=player + 1, suit=suit + 1),
            _format_move(make_quartet_action(player, suit)),
        )
    card = missing_cards[suit][0]
    arguments = {"player": player + 1, "target": holders[card] + 1, "suit": suit + 1}
    reason = make_message("hint.take", card=CARD_NAMES[card], **arguments)
    return Hint(reason, _format_move(Action(YES, player, holders[card], card)))


def _replay_moves(moves: Sequence[Move]) -> tuple[Log, PublicState]:
    if len(moves) > PUZZLE.max_size:
        raise InvalidMoveError(make_message("record.full", n=PUZZLE.max_size))
    log, state = [], PublicState()
    for move in moves:
        if (action := _ACTIONS_BY_PLAYER[state.turn].get(move)) is None:
            raise InvalidMoveError(make_message("play.unknown", found=quote_token(move)))
        if violation := state.find_rule_violation(action):
            raise InvalidMoveError(violation)
        state.apply_action(action)
        log.append(action)
    return log, state
