"""The calling game: the user reveals the log action by action, and calls the first contradiction.

`+3` reveals three more actions, `no` calls the last revealed action, `no4` calls action 4, and
`yes` declares the whole log honest. Any revealed action can be called, so revealing too many loses
only par.
"""

import re
from collections.abc import Sequence

from puzzlepad.core.messages import Message
from puzzlepad.core.text import quote_token
from puzzlepad.puzzles.gameplay import GamePosition, Hint, InvalidMoveError, Move
from puzzlepad.puzzles.quartets.check import analyze_output
from puzzlepad.puzzles.quartets.deals import count_deals
from puzzlepad.puzzles.quartets.messages import describe_action, make_message, to_one_based
from puzzlepad.puzzles.quartets.proof import build_report, find_honest_deal
from puzzlepad.puzzles.quartets.rules import CARD_NAMES, Log, get_suit_cards
from puzzlepad.puzzles.quartets.scene import build_proof_scene, build_scene, replay_log
from puzzlepad.puzzles.quartets.solve import compute_mask_history, find_first_contradiction

_MOVE_PATTERN = re.compile(r"(\+|no)([1-9][0-9]{0,8})|no|yes")
_MAX_SHORT_LOG_LENGTH = 20  # In a longer log, hints skip the actions that change no mask.


def compute_position(log: Log, moves: Sequence[Move]) -> GamePosition:
    revealed_count, output = _replay_moves(log, moves)
    revealed_log, remaining_count = log[:revealed_count], len(log) - revealed_count
    figure = {**build_scene(revealed_log), "total": len(log)}
    if output is None:
        reveal_moves = [f"+{count}" for count in range(1, remaining_count + 1)]
        call_moves = [*(f"no{number}" for number in range(1, revealed_count + 1)), "no"]
        key = "play.ask" if remaining_count else "play.ask_last"
        status = make_message(key, number=revealed_count, action=describe_action(revealed_log[-1]))
        return GamePosition("playing", status, (reveal_moves or ["yes"]) + call_moves, figure)

    verdict, contradiction_number, early_number, is_too_late = analyze_output(log, output)
    if early_number or not contradiction_number:
        # A deal for the whole log would leak unrevealed actions to a user who then presses Undo.
        is_revealed_honest = not (remaining_count or contradiction_number)
        last_honest_number = early_number if early_number and not is_revealed_honest else len(log)
        figure |= {
            "deal": to_one_based(find_honest_deal(log[:last_honest_number])),
            "lastHonestNumber": last_honest_number,
            "calledNumber": early_number,
        }
        lost_key = "play.no_lie" if is_revealed_honest else "play.too_early"
        status = make_message(lost_key if early_number else "play.won_honest", k=last_honest_number)
    else:
        report = build_report(log[:contradiction_number], contradiction_number)
        figure |= build_proof_scene(contradiction_number, report.list_steps())
        if is_too_late:
            key = "play.too_late"
        else:
            key = "play.won" if revealed_count == contradiction_number else "play.won_late"
        status = make_message(key, headline=report.headline)
    is_at_par = verdict.accepted and contradiction_number in (None, revealed_count)
    return GamePosition(
        "won" if verdict.accepted else "lost", status, [], figure, is_at_par, output
    )


def get_hint(log: Log, moves: Sequence[Move]) -> Hint:
    revealed_count, output = _replay_moves(log, moves)
    if output is not None:
        return Hint(make_message("hint.called"), None)
    revealed_log = log[:revealed_count]
    if contradiction_number := find_first_contradiction(revealed_log):
        return Hint(
            _describe_conflict_type(log[:contradiction_number]),
            "no" if contradiction_number == revealed_count else f"no{contradiction_number}",
        )
    if revealed_count == len(log):
        return Hint(make_message("hint.honest"), "yes")
    count = 1
    if len(log) > _MAX_SHORT_LOG_LENGTH:
        narrowing_numbers = (
            number for number, _ in compute_mask_history(log) if number > revealed_count
        )
        count = next(narrowing_numbers, len(log)) - revealed_count
    key = "hint.next" if count == 1 else "hint.skip"
    return Hint(
        make_message(key, known=_describe_deduction(revealed_log), number=revealed_count + count),
        f"+{count}",
    )


def _replay_moves(log: Log, moves: Sequence[Move]) -> tuple[int, str | None]:
    """Returns the number of revealed actions, and the call as an output (None before the call)."""
    revealed_count, output = 1, None
    for move in moves:
        if output is not None:
            raise InvalidMoveError(make_message("hint.called"))
        if not (match := _MOVE_PATTERN.fullmatch(move)):
            raise InvalidMoveError(make_message("play.unknown", found=quote_token(move)))
        move_type, number = match[1] or move, int(match[2] or revealed_count)
        if move_type == "+":
            if revealed_count + number > len(log):
                raise InvalidMoveError(make_message("play.past_end", n=len(log)))
            revealed_count += number
        elif move_type == "no":
            if number > revealed_count:
                raise InvalidMoveError(make_message("play.not_revealed", number=number))
            output = f"no\n{number}\n"
        elif revealed_count < len(log):
            raise InvalidMoveError(make_message("play.not_finished"))
        else:
            output = "yes\n"
    return revealed_count, output


def _describe_conflict_type(log: Log) -> Message:
    """Describes the kind of conflict in `log`, which must end at its first contradiction."""
    masks = compute_mask_history(log)[-1][1]
    if all(masks):
        return make_message("hint.hand_size_conflict", k=len(log))
    return make_message("hint.set_conflict", k=len(log), suit=log[-1].suit + 1)


def _describe_deduction(revealed_log: Log) -> Message:
    """Describes what the honest `revealed_log` implies about the suit of its last action."""
    suit, masks = revealed_log[-1].suit, compute_mask_history(revealed_log)[-1][1]
    (total, by_card), state = count_deals(masks), replay_log(revealed_log)
    deductions = [
        make_message("hint.holder", card=CARD_NAMES[card], player=by_card[card].index(total) + 1)
        for card in get_suit_cards(suit)
        if state.known_holders[card] is None and total in by_card[card]
    ]
    if deductions:
        return make_message("hint.deduced", places=deductions)
    key = "hint.dealt" if suit in state.removed_suits else "hint.asker"
    return make_message(key, player=revealed_log[-1].player + 1, suit=suit + 1)
