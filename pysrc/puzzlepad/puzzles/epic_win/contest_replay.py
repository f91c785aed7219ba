"""Replays a user's machine under the contest's rule: up to the game's cycle, then one period."""

from itertools import islice
from typing import NamedTuple

from puzzlepad.core.messages import Message
from puzzlepad.puzzles.epic_win.contest import (
    describe_cycle,
    describe_undecided,
    get_worst_score_args,
)
from puzzlepad.puzzles.epic_win.cycle import Cycle, find_cycle, iterate_state_pairs
from puzzlepad.puzzles.epic_win.formatting import format_round_caption
from puzzlepad.puzzles.epic_win.rules import ROUNDS, Machine, get_outcome
from puzzlepad.puzzles.epic_win.scoring import Scores
from puzzlepad.puzzles.explanation import Explanation

# A game can take millions of rounds to repeat. The replay includes this many rounds from each of:
# the game's start, the cycle's start, and the cycle's first round that is not won.
_SEGMENT_ROUNDS = 100
_MAX_ARCS = 60


class _ReplayRound(NamedTuple):
    their_state: int
    our_state: int
    outcome: int
    number: int


class _CycleSummary:
    """The data that the figure needs about a cycle, accumulated round by round."""

    def __init__(self, cycle: Cycle) -> None:
        self.cycle = cycle
        self.first_non_win = 0  # Round number, or 0 if every round so far was won.
        self.non_win_counts = [0] * min(cycle.length, _MAX_ARCS)  # One count per arc.
        self.their_transitions: set[tuple[int, int]] = set()
        self.our_transitions: set[tuple[int, int]] = set()

    def add_round(self, number: int, their_state: int, our_state: int, m: int, x: int) -> None:
        self.their_transitions.add((their_state, x))
        self.our_transitions.add((our_state, m))
        if get_outcome(x, m) < 1:
            self.first_non_win = self.first_non_win or number
            self.non_win_counts[
                (number - self.cycle.first) * len(self.non_win_counts) // self.cycle.length
            ] += 1


def explain_contest(opponent: Machine, player: Machine, scores: Scores, start: int) -> Explanation:
    if start < len(scores.wins):
        cycle = find_cycle(opponent, player, start)
        rounds, summary = _replay_first_period(opponent, player, start, cycle)
        step_by_round = {game_round.number: step for step, game_round in enumerate(rounds, 1)}
        opens_at = 0 if scores.is_passing_start(start) else step_by_round[summary.first_non_win]
        total_args = {"wins": scores.wins[start], "rounds": ROUNDS, "cycle": describe_cycle(cycle)}
        opening = Message("epic-win.opening.contest", start=start + 1, **total_args)
        cycle_figure = {
            **cycle._asdict(),
            "step": step_by_round[cycle.first],
            "nonWinCounts": summary.non_win_counts,
            "theirTransitions": sorted(summary.their_transitions),
            "ourTransitions": sorted(summary.our_transitions),
        }
    else:
        cycle, cycle_figure, opens_at = None, None, 0
        opening = Message("epic-win.opening.unscored", start=start + 1)
        rounds = [
            _ReplayRound(
                their_state,
                our_state,
                get_outcome(player.moves[our_state], opponent.moves[their_state]),
                number,
            )
            for number, (their_state, our_state) in enumerate(
                islice(iterate_state_pairs(opponent, player, start), _SEGMENT_ROUNDS), 1
            )
        ]
    game = {
        "kind": "cycle",
        "isUserMachine": True,
        "start": start,
        "worstStart": scores.worst_start,
        "scores": scores.to_rows(),
        "player": player._asdict(),
        "candidateSets": [],
        "difference": None,
        "rounds": rounds,
        "cycle": cycle_figure,
    }
    return {
        "headline": format_contest_headline(scores, len(opponent.moves)),
        "captions": [opening, *_format_captions(opponent, player, rounds, cycle)],
        "opens_at": opens_at,
        "figure": {"opponent": opponent._asdict(), "game": game},
    }


def format_contest_headline(scores: Scores, start_count: int) -> Message:
    is_epic = scores.is_epic(start_count)
    if is_epic is None:
        return describe_undecided(scores)
    if is_epic:
        return Message("epic-win.headline.epic")
    return Message("epic-win.headline.not_epic", **get_worst_score_args(scores))


def _replay_first_period(
    opponent: Machine, player: Machine, start: int, cycle: Cycle
) -> tuple[list[_ReplayRound], _CycleSummary]:
    """Return the rounds to display, up to the first repeated one, and the summary of `cycle`."""
    rounds, summary, repeat_round = [], _CycleSummary(cycle), cycle.first + cycle.length
    for number, (their_state, our_state) in enumerate(
        islice(iterate_state_pairs(opponent, player, start), repeat_round), 1
    ):
        m, x = opponent.moves[their_state], player.moves[our_state]
        if cycle.first <= number < repeat_round:
            summary.add_round(number, their_state, our_state, m, x)
        if (
            number <= _SEGMENT_ROUNDS
            or 0 <= number - cycle.first < _SEGMENT_ROUNDS
            or number - summary.first_non_win < _SEGMENT_ROUNDS
            or number >= repeat_round - 1
        ):
            rounds.append(_ReplayRound(their_state, our_state, get_outcome(x, m), number))
    return rounds, summary


def _format_captions(
    opponent: Machine, player: Machine, rounds: list[_ReplayRound], cycle: Cycle | None
) -> list[Message]:
    captions, previous_number = [], 0
    for their_state, our_state, _, number in rounds:
        m, x = opponent.moves[their_state], player.moves[our_state]
        if number == rounds[-1].number:
            consequence = (
                Message("epic-win.consequence.repeats", earlier=cycle.first)
                if cycle
                else Message("epic-win.consequence.stops")
            )
        elif not cycle or number < cycle.first:
            next_states = {
                "ours": player.transitions[our_state][m] + 1,
                "theirs": opponent.transitions[their_state][x] + 1,
            }
            consequence = Message("epic-win.consequence.next_states", **next_states)
        elif cycle.length == 1:
            consequence = Message(
                "epic-win.consequence.stays", ours=our_state + 1, theirs=their_state + 1
            )
        else:
            position = number - cycle.first + 1
            consequence = Message(
                "epic-win.consequence.in_cycle",
                position=position,
                length=cycle.length,
                wins=cycle.wins,
            )
        caption = format_round_caption(number, x, m, "yours", consequence)
        if skipped_count := number - previous_number - 1:
            caption = Message("epic-win.round.after_gap", count=skipped_count, caption=caption)
        captions.append(caption)
        previous_number = number
    return captions
