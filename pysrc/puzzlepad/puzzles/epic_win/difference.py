"""Finds a machine's first difference from the answer, and describes the rule that applies."""

from typing import NamedTuple

from puzzlepad.core.messages import Message
from puzzlepad.puzzles.epic_win.formatting import MOVE_NAMES, format_distance, format_state_set
from puzzlepad.puzzles.epic_win.rules import MOVES, Machine
from puzzlepad.puzzles.epic_win.solve import Opponent, get_min_state


class Difference(NamedTuple):
    """The first mismatch. Earlier states match, so both machines agree on the set of `state`."""

    state: int
    observed_move: int | None  # Selects the wrong transition; None if the state's move is wrong.
    reason: Message


def find_first_difference(
    opponent: Opponent, answer: Machine, candidate_sets: list[int], submitted: Machine
) -> Difference | None:
    """Return None if `submitted` and `answer` match in every state that both have."""
    for state, candidates in enumerate(candidate_sets[: len(submitted.moves)]):
        x, actual_move = answer.moves[state], submitted.moves[state]
        if actual_move != x:
            reason = Message(
                "epic-win.wrong_move",
                state=state + 1,
                candidates=format_state_set(candidates),
                expected=MOVE_NAMES[x],
                found=MOVE_NAMES[actual_move],
                rule=describe_move_rule(opponent, candidates, actual_move),
            )
            return Difference(state, None, reason)
        for m in MOVES:
            if submitted.transitions[state][m] != answer.transitions[state][m]:
                reason = Message(
                    "epic-win.wrong_next",
                    state=state + 1,
                    candidates=format_state_set(candidates),
                    seen=MOVE_NAMES[m],
                    expected=answer.transitions[state][m] + 1,
                    found=submitted.transitions[state][m] + 1,
                    rule=_describe_transition_rule(opponent, answer, candidate_sets, state, m),
                )
                return Difference(state, m, reason)
    return None


def describe_move_rule(
    opponent: Opponent, candidates: int, alternative: int | None = None
) -> Message:
    """Describe why the statement selects its move for `candidates` rather than `alternative`."""
    x = opponent.choose_move(candidates)
    if candidates.bit_count() == 1:
        their_move = MOVE_NAMES[opponent.moves[get_min_state(candidates)]]
        return Message("epic-win.rule.beat", theirs=their_move, move=MOVE_NAMES[x])
    e, a, b = opponent.find_closest_pair(candidates)
    distances = opponent.get_successor_distances(a, b)
    if distances[x] == opponent.infinity:
        key = "epic-win.rule.all_infinite"
    elif (
        distances.count(distances[x]) > 1
        if alternative is None
        else distances[alternative] == distances[x]
    ):
        key = "epic-win.rule.tie"
    else:
        key = "epic-win.rule.least"
    r, p, s = (format_distance(opponent, distance) for distance in distances)
    choice = Message(key, move=MOVE_NAMES[x])
    return Message("epic-win.rule.pair", a=a + 1, b=b + 1, e=e, r=r, p=p, s=s, choice=choice)


def _describe_transition_rule(
    opponent: Opponent, answer: Machine, candidate_sets: list[int], state: int, m: int
) -> Message:
    survivors = candidate_sets[state] & opponent.states_by_move[m]
    if not survivors:
        return Message("epic-win.rule.impossible", seen=MOVE_NAMES[m])
    target = answer.transitions[state][m]
    successors = opponent.advance_states(survivors, answer.moves[state])
    if successors != candidate_sets[target]:
        reduction = Message(
            "epic-win.rule.reduced",
            moved=format_state_set(successors),
            reduced=format_state_set(candidate_sets[target]),
        )
    elif equivalent_pair := _find_equivalent_pair(opponent, successors):
        reduction = Message(
            "epic-win.rule.not_reduced",
            moved=format_state_set(successors),
            a=equivalent_pair[0] + 1,
            b=equivalent_pair[1] + 1,
        )
    else:
        reduction = Message("epic-win.rule.moved", moved=format_state_set(successors))
    max_assigned_index = max(
        [0, *answer.transitions[state][:m], *map(max, answer.transitions[:state])]
    )
    key = "epic-win.rule.new_number" if target > max_assigned_index else "epic-win.rule.old_number"
    return Message(key, outcome=reduction, number=target + 1)


def _find_equivalent_pair(opponent: Opponent, states: int) -> tuple[int, int] | None:
    """Return two members of `states` at infinite distance, or None if there are none."""
    while states:
        a = get_min_state(states)
        states &= states - 1
        if equivalent_states := states & ~opponent.distinguishable[a][-1]:
            return a, get_min_state(equivalent_states)
    return None
