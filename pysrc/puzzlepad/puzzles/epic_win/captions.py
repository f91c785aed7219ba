"""Selects the rounds of a game to replay, and formats a caption for each."""

from itertools import islice
from typing import NamedTuple

from puzzlepad.core.messages import Message
from puzzlepad.puzzles.epic_win.check import MachineReview
from puzzlepad.puzzles.epic_win.difference import Difference
from puzzlepad.puzzles.epic_win.formatting import MOVE_NAMES, format_round_caption
from puzzlepad.puzzles.epic_win.replay import (
    SearchRound,
    find_start_reaching_difference,
    find_start_taking_transition,
    iterate_rounds,
)
from puzzlepad.puzzles.epic_win.rules import ROUNDS
from puzzlepad.puzzles.epic_win.solve import Opponent, get_min_state

_WINNING_ROUNDS_SHOWN = 3
_MAX_ROUNDS_AFTER_DIFFERENCE = 300


class CaptionedReplay(NamedTuple):
    rounds: list[SearchRound]
    captions: list[Message]  # One per round.
    difference_round: int = 0  # The round that shows the difference, or 0 if there is none.


class Witness(NamedTuple):
    """A start state whose game demonstrates a difference."""

    start: int
    is_exercised: bool  # False if no game takes the transition; this one only reaches its state.


def find_witness(opponent: Opponent, review: MachineReview, difference: Difference) -> Witness:
    state, observed_move, _ = difference
    reaching_start = find_start_reaching_difference(
        opponent, review.answer, review.candidate_sets, difference
    )
    if (
        observed_move is None
        or review.candidate_sets[state] & opponent.states_by_move[observed_move]
    ):
        return Witness(reaching_start, True)
    # No candidate plays `observed_move`, but another wrong entry may make the transition reachable.
    taking_start = find_start_taking_transition(opponent, review.submitted, state, observed_move)
    return Witness(reaching_start, False) if taking_start is None else Witness(taking_start, True)


def build_answer_replay(opponent: Opponent, review: MachineReview, start: int) -> CaptionedReplay:
    """Replay a machine that behaves like the answer, until a few rounds after identification."""
    rounds = []
    game = iterate_rounds(opponent, review.submitted, start)
    for game_round in game:
        rounds.append(game_round)
        if game_round.candidates.bit_count() == 1:
            break
    rounds.extend(islice(game, _WINNING_ROUNDS_SHOWN - 1))
    subject = "we" if review.is_exact else "yours"
    captions = [
        _format_search_caption(number, game_round, subject)
        for number, game_round in enumerate(rounds, 1)
    ]
    ending = Message(
        f"epic-win.consequence.for_ever.{subject}", wins=review.scores.wins[start], rounds=ROUNDS
    )
    captions[-1] = _format_caption(len(rounds), rounds[-1], subject, ending)
    return CaptionedReplay(rounds, captions)


def build_difference_replay(
    opponent: Opponent, review: MachineReview, difference: Difference, witness: Witness, start: int
) -> CaptionedReplay:
    """Replay a machine that differs from the answer, until it repeats or reaches a round limit."""
    rounds: list[SearchRound] = []
    round_by_state_pair: dict[tuple[int, int], int] = {}
    # A game that reaches the difference does so in at most one round per answer state.
    last_round = len(review.candidate_sets) + _MAX_ROUNDS_AFTER_DIFFERENCE
    reached_round = exercised_round = 0
    ending = Message("epic-win.consequence.stops")
    for number, game_round in enumerate(iterate_rounds(opponent, review.submitted, start), 1):
        rounds.append(game_round)
        if earlier_round := round_by_state_pair.get((game_round.their_state, game_round.our_state)):
            ending = Message("epic-win.consequence.repeats", earlier=earlier_round)
            break
        if number == last_round:
            break
        round_by_state_pair[game_round.their_state, game_round.our_state] = number
        if game_round.our_state == difference.state and not exercised_round:
            reached_round = reached_round or number
            if difference.observed_move in (None, game_round.m):
                last_round, exercised_round = number + _MAX_ROUNDS_AFTER_DIFFERENCE, number
    captions = [
        _format_search_caption(number, game_round, "yours")
        for number, game_round in enumerate(rounds, 1)
    ]
    captions[-1] = _format_caption(len(rounds), rounds[-1], "yours", ending)
    if number := exercised_round or reached_round:
        captions[number - 1] = _format_difference_caption(
            number, rounds[number - 1], review, difference, witness
        )
    return CaptionedReplay(rounds, captions, number)


def _format_search_caption(number: int, game_round: SearchRound, subject: str) -> Message:
    return _format_caption(number, game_round, subject, _describe_deduction(game_round))


def _format_caption(
    number: int, game_round: SearchRound, subject: str, consequence: Message
) -> Message:
    return format_round_caption(number, game_round.x, game_round.m, subject, consequence)


def _describe_deduction(game_round: SearchRound) -> Message:
    size, survivor_count, remaining_count = (
        s.bit_count() for s in (game_round.candidates, game_round.survivors, game_round.remaining)
    )
    if size == 1:
        state = get_min_state(game_round.candidates)
        key = (
            "epic-win.consequence.known"
            if state == game_round.their_state
            else "epic-win.consequence.known_twin"
        )
        return Message(key, state=state + 1)
    if remaining_count == size:
        return Message("epic-win.consequence.nothing", size=size)
    if game_round.remaining != game_round.successors:
        remainder = Message("epic-win.remainder.equivalent")
    elif remaining_count < survivor_count:
        remainder = Message("epic-win.remainder.merge", left=remaining_count)
    else:
        remainder = Message("epic-win.remainder.remain", left=remaining_count)
    if survivor_count == size:
        return Message("epic-win.consequence.none_drop", remainder=remainder)
    return Message("epic-win.consequence.drop", dropped=size - survivor_count, remainder=remainder)


def _format_difference_caption(
    number: int,
    game_round: SearchRound,
    review: MachineReview,
    difference: Difference,
    witness: Witness,
) -> Message:
    state, m = difference.state, difference.observed_move
    if m is None:
        return Message(
            "epic-win.round.wrong_move",
            round=number,
            state=state + 1,
            expected=MOVE_NAMES[review.answer.moves[state]],
            found=MOVE_NAMES[review.submitted.moves[state]],
        )
    transition_args = {
        "round": number,
        "state": state + 1,
        "seen": MOVE_NAMES[m],
        "expected": review.answer.transitions[state][m] + 1,
        "found": review.submitted.transitions[state][m] + 1,
    }
    if game_round.m == m:
        return Message("epic-win.round.wrong_next", **transition_args)
    if witness.is_exercised:
        witness_note = Message("epic-win.witness.start", start=witness.start + 1)
    else:
        witness_note = Message("epic-win.witness.none")
    return Message(
        "epic-win.round.wrong_unused",
        **transition_args,
        m=MOVE_NAMES[game_round.m],
        witness=witness_note,
    )
