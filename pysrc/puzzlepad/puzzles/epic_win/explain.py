"""Explains the game from one start state: as a figure for the page, or as text for the CLI."""

from puzzlepad.core.messages import Message
from puzzlepad.puzzles.epic_win.captions import (
    build_answer_replay,
    build_difference_replay,
    find_witness,
)
from puzzlepad.puzzles.epic_win.check import (
    MachineReview,
    describe_epic_test,
    review_if_exact,
    review_machine,
)
from puzzlepad.puzzles.epic_win.contest_replay import explain_contest, format_contest_headline
from puzzlepad.puzzles.epic_win.difference import Difference, describe_move_rule
from puzzlepad.puzzles.epic_win.formatting import format_distance, format_state_set
from puzzlepad.puzzles.epic_win.output import MachineFormatError, read_machine
from puzzlepad.puzzles.epic_win.replay import SearchRound
from puzzlepad.puzzles.epic_win.rules import LETTERS, MOVES, ROUNDS, Machine, get_outcome
from puzzlepad.puzzles.epic_win.scoring import score_answer, score_machine
from puzzlepad.puzzles.epic_win.solve import Opponent, build_answer
from puzzlepad.puzzles.explanation import Explanation, ViewOptions

MAX_DRAWN_STATES = 200

_NARRATED_HEAD_ROUNDS = 30
_NARRATED_TAIL_ROUNDS = 5


def explain(
    machine: Machine, output: str, options: ViewOptions, rule: str = "exact"
) -> Explanation:
    """Build the replay of `output`. site/puzzles/epic-win/figure.ts defines the figure's schema."""
    size = len(machine.moves)
    too_large = Message("epic-win.too_large_to_draw", size=size, limit=MAX_DRAWN_STATES)
    try:
        submitted = read_machine(output)
    except MachineFormatError as error:
        if size > MAX_DRAWN_STATES:
            return _build_static_explanation(error.reason, too_large, None)
        figure = {"opponent": machine._asdict(), "game": None}
        return _build_static_explanation(error.reason, Message("epic-win.no_game"), figure)

    requested_start = options.get("start")
    start = (
        requested_start - 1
        if type(requested_start) is int and 1 <= requested_start <= size
        else None
    )
    opponent = Opponent(machine)
    # Under either rule, the statement's machine is explained in terms of its candidate sets.
    review = (
        review_if_exact(opponent, submitted)
        if rule == "contest"
        else review_machine(opponent, submitted)
    )
    if review is None:
        scores = score_machine(machine, submitted)
        if size > MAX_DRAWN_STATES:
            return _build_static_explanation(format_contest_headline(scores, size), too_large, None)
        return explain_contest(
            machine, submitted, scores, scores.worst_start if start is None else start
        )
    if size > MAX_DRAWN_STATES:
        return _build_static_explanation(_format_headline(review), too_large, None)
    return _explain_search(opponent, review, start)


def _explain_search(opponent: Opponent, review: MachineReview, start: int | None) -> Explanation:
    if review.difference:
        witness = find_witness(opponent, review, review.difference)
        start = witness.start if start is None else start
        replay = build_difference_replay(opponent, review, review.difference, witness, start)
        difference_figure = _serialize_difference(
            review.answer, review.difference, witness.start, replay.difference_round
        )
    else:
        start = review.scores.worst_start if start is None else start
        replay, difference_figure = build_answer_replay(opponent, review, start), None
    game = {
        "kind": "search",
        "isUserMachine": not review.is_exact,
        "start": start,
        "worstStart": review.scores.worst_start,
        "scores": review.scores.to_rows(),
        "player": review.submitted._asdict(),
        "candidateSets": _serialize_candidate_sets(opponent, review),
        "difference": difference_figure,
        "rounds": [_serialize_round(opponent, game_round) for game_round in replay.rounds],
    }
    return {
        "headline": _format_headline(review),
        "captions": [_format_opening_caption(review, len(opponent.moves), start), *replay.captions],
        "opens_at": replay.difference_round,
        "figure": {
            "opponent": {"moves": opponent.moves, "transitions": opponent.transitions},
            "game": game,
        },
    }


def narrate(machine: Machine) -> list[Message]:
    opponent = Opponent(machine)
    answer, candidate_sets = build_answer(opponent)
    scores = score_answer(opponent, answer, candidate_sets)
    review = MachineReview(answer, answer, candidate_sets, None, scores)
    size, start = len(machine.moves), scores.worst_start
    lines = [
        _format_headline(review),
        Message("epic-win.narration.idea"),
        Message("epic-win.narration.worst", start=start + 1),
        _format_opening_caption(review, size, start),
    ]
    replay = build_answer_replay(opponent, review, start)
    skipped = range(_NARRATED_HEAD_ROUNDS, len(replay.rounds) - _NARRATED_TAIL_ROUNDS)
    for index, game_round in enumerate(replay.rounds):
        if index not in skipped:
            candidates = format_state_set(game_round.candidates)
            rule = describe_move_rule(opponent, game_round.candidates)
            state = game_round.our_state + 1
            lines.append(
                Message("epic-win.narration.state", state=state, set=candidates, rule=rule)
            )
            lines.append(replay.captions[index])
        elif index == skipped.start:
            lines.append(Message("epic-win.narration.skipped", count=len(skipped)))
    lines += [
        Message("epic-win.narration.start", start=q + 1, count=count, wins=wins, rounds=ROUNDS)
        for q, (wins, count, _) in enumerate(scores.to_rows())
    ]
    return [*lines, describe_epic_test(scores, size)]


def _build_static_explanation(
    headline: Message, caption: Message, figure: ViewOptions | None
) -> Explanation:
    return {"headline": headline, "captions": [caption], "opens_at": 0, "figure": figure}


def _format_headline(review: MachineReview) -> Message:
    if review.difference:
        return Message("epic-win.headline.differs", state=review.difference.state + 1)
    size = len(review.candidate_sets)
    if not review.is_exact:
        return Message("epic-win.extra_states", expected=size, found=len(review.submitted.moves))
    max_rounds = max(review.scores.rounds_to_identify or [0])
    key = "epic-win.headline.identifies" if max_rounds else "epic-win.headline.at_once"
    return Message(key, size=size, rounds=max_rounds)


def _format_opening_caption(review: MachineReview, size: int, start: int) -> Message:
    if size == 1:
        return Message("epic-win.opening.single")
    key = "epic-win.opening.equivalent" if review.candidate_sets[0] == 1 else "epic-win.opening.all"
    return Message(key, start=start + 1, size=size)


def _serialize_candidate_sets(opponent: Opponent, review: MachineReview) -> list[tuple[str, str]]:
    """Return (candidate set, its move letters) for each state up to the first difference."""
    known_sets = (
        review.candidate_sets[: review.difference.state + 1]
        if review.difference
        else review.candidate_sets
    )
    return [
        (
            f"{candidates:x}",
            "".join([LETTERS[m] for m in MOVES if candidates & opponent.states_by_move[m]]),
        )
        for candidates in known_sets
    ]


def _serialize_difference(
    answer: Machine, difference: Difference, start: int, difference_round: int
) -> dict[str, object]:
    state, observed_move, _ = difference
    expected = (
        answer.moves[state] if observed_move is None else answer.transitions[state][observed_move]
    )
    return {
        "state": state,
        "observedMove": observed_move,
        "expected": expected,
        "start": start,
        "round": difference_round,
    }


def _serialize_round(opponent: Opponent, game_round: SearchRound) -> tuple[object, ...]:
    """Return a tuple: a game has thousands of rounds, and keys would double the JSON size."""
    pair = None
    if game_round.candidates.bit_count() > 1:
        e, a, b = opponent.find_closest_pair(game_round.candidates)
        successor_distances = [
            format_distance(opponent, distance)
            for distance in opponent.get_successor_distances(a, b)
        ]
        pair = (a, b, e, successor_distances, opponent.choose_move(game_round.candidates))
    candidates = f"{game_round.candidates:x}"
    dropped = f"{game_round.candidates ^ game_round.survivors:x}"
    remaining_count = game_round.remaining.bit_count()
    return (
        game_round.their_state,
        game_round.our_state,
        get_outcome(game_round.x, game_round.m),
        candidates,
        dropped,
        remaining_count,
        pair,
    )
