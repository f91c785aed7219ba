"""Status messages, hints and figure of a match. site/puzzles/epic-win/board.ts has the schema."""

from collections.abc import Sequence

from puzzlepad.core.messages import Message
from puzzlepad.puzzles.epic_win.formatting import (
    MOVE_NAMES,
    OUTCOME_KEYS,
    format_state_set,
    list_states,
)
from puzzlepad.puzzles.epic_win.match import REQUIRED_STREAK, Match
from puzzlepad.puzzles.epic_win.rules import LETTERS, Machine, get_outcome
from puzzlepad.puzzles.epic_win.solve import Opponent, get_min_state
from puzzlepad.puzzles.gameplay import GamePosition, Hint

_MAX_LOGGED_ROUNDS = 30


def play(machine: Machine, moves: Sequence[str], seed: int = 0) -> GamePosition:
    match = Match(machine, moves, seed)
    figure = _build_figure(machine, match)
    if match.is_won:
        rounds = len(match.rounds)
        result = "par" if rounds == match.par else "under" if rounds < match.par else "over"
        status = _create_message(
            f"won.{result}", rounds=rounds, par=match.par, start=match.start + 1
        )
        return GamePosition("won", status, [], figure, at_par=rounds <= match.par)
    if match.pending_eliminations:
        legal_moves = ["x", *(f"x{q + 1}" for q in list_states(match.pending_eliminations))]
    else:
        legal_moves = [*LETTERS, *LETTERS.lower()]
    return GamePosition("playing", _describe_status(match), legal_moves, figure)


def get_hint(machine: Machine, moves: Sequence[str], seed: int = 0) -> Hint:
    match = Match(machine, moves, seed)
    opponent = match.opponent
    if match.is_won:
        return Hint(Message("epic-win.move_error.over"), None)
    if match.pending_eliminations:
        q = get_min_state(match.pending_eliminations)
        state_move, observed_move = MOVE_NAMES[opponent.moves[q]], MOVE_NAMES[match.rounds[-1].m]
        return Hint(
            _create_message("hint.cross", state=q + 1, own=state_move, m=observed_move), f"x{q + 1}"
        )
    candidates = opponent.reduce_candidates(match.candidates)
    x = opponent.choose_move(candidates)
    return Hint(_describe_hint(opponent, candidates, x), LETTERS[x])


def _describe_hint(opponent: Opponent, candidates: int, x: int) -> Message:
    a = get_min_state(candidates)
    args = {"a": a + 1, "m": MOVE_NAMES[opponent.moves[a]], "x": MOVE_NAMES[x]}
    if candidates.bit_count() == 1:
        return _create_message("hint.beat", **args)
    e, _, b = opponent.find_closest_pair(candidates)
    if e == 1:
        return _create_message("hint.differ", **args, b=b + 1)
    next_a, next_b = (opponent.transitions[q][x] + 1 for q in (a, b))
    key = "hint.separate" if e == 2 else "hint.approach"
    return _create_message(key, **args, b=b + 1, to_a=next_a, to_b=next_b, rounds=e - 1)


def _describe_status(match: Match) -> Message:
    if not match.rounds:
        if match.is_identified:
            return _create_message("start.equivalent", count=REQUIRED_STREAK)
        return _create_message("start", size=match.candidates.bit_count())
    x, m, _ = match.rounds[-1]
    key = f"round.{OUTCOME_KEYS[get_outcome(x, m)]}"
    return _create_message(
        key, x=MOVE_NAMES[x], m=MOVE_NAMES[m], consequence=_describe_progress(match)
    )


def _describe_progress(match: Match) -> Message:
    _, m, candidates_before = match.rounds[-1]
    remaining_count = match.candidates.bit_count()
    if match.pending_eliminations:
        return _create_message("consequence.cross", m=MOVE_NAMES[m])
    if match.is_identified:
        goal = _create_message(
            "goal.more" if match.streak else "goal", count=REQUIRED_STREAK - match.streak
        )
        if remaining_count == 1:
            return _create_message(
                "consequence.known", state=get_min_state(match.candidates) + 1, goal=goal
            )
        return _create_message(
            "consequence.twins", states=format_state_set(match.candidates), goal=goal
        )
    if remaining_count == candidates_before.bit_count():
        return _create_message("consequence.stalled", left=remaining_count)
    has_merged = (
        remaining_count < (candidates_before & match.opponent.states_by_move[m]).bit_count()
    )
    return _create_message(
        "consequence.merged" if has_merged else "consequence.fewer", left=remaining_count
    )


def _build_figure(machine: Machine, match: Match) -> dict[str, object]:
    logged_rounds = match.rounds[-_MAX_LOGGED_ROUNDS:]
    remaining_sets = [
        *(match_round.candidates_before for match_round in logged_rounds),
        match.candidates,
    ][1:]
    first_number = len(match.rounds) - len(logged_rounds) + 1
    last_round = None
    if logged_rounds:
        x, m, candidates_before = logged_rounds[-1]
        survivors = (
            match.candidates
            if match.pending_eliminations
            else candidates_before & match.opponent.states_by_move[m]
        )
        last_round = {
            "playerMove": x,
            "opponentMove": m,
            "candidatesBefore": list_states(candidates_before),
            "eliminated": list_states(candidates_before ^ survivors),
        }
    return {
        "opponent": machine._asdict(),
        "candidates": list_states(match.candidates),
        "isEliminating": bool(match.pending_eliminations),
        "lastRound": last_round,
        "rounds": [
            (number, x, m, get_outcome(x, m), remaining.bit_count())
            for number, ((x, m, _), remaining) in enumerate(
                zip(logged_rounds, remaining_sets, strict=True), first_number
            )
        ],
        "streak": match.streak,
        "requiredStreak": REQUIRED_STREAK,
    }


def _create_message(key: str, **args: object) -> Message:
    return Message(f"epic-win.play.{key}", **args)
