"""Shrinks a log to smaller logs that a real deck can produce.

A draft is a log with actions deleted or relabeled. It may violate turn order, so it is repaired
before it becomes a candidate.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations, permutations

from puzzlepad.puzzles.quartets.rules import NO, PLAYERS, QUARTET, SUITS, Action, Log, PublicState
from puzzlepad.puzzles.quartets.solve import find_first_contradiction

# Each candidate costs a run of the user's program, so a long log is split into few chunks.
_MAX_CHUNKS = 32
_MAX_PAIR_DELETION_LENGTH = 16  # Up to this length, also try deleting every pair of actions.


def shrink(log: Log) -> Iterator[Log]:
    """Yields candidates with a smaller sort key than `log`, which guarantees termination."""
    seen_keys = set()
    # Relabeling does not make a long log easier to read, so accept only shorter candidates for it.
    max_key = _get_sort_key(log) if len(log) <= _MAX_CHUNKS else (len(log), "")
    for draft in _generate_drafts(log):
        for candidate in _generate_repairs(draft):
            if candidate and (key := _get_sort_key(candidate)) < max_key and key not in seen_keys:
                seen_keys.add(key)
                yield candidate


def _get_sort_key(log: Log) -> tuple[int, str]:
    return len(log), " ".join(map(str, log))


def _generate_drafts(log: Log) -> Iterator[Log]:
    if contradiction_number := find_first_contradiction(log):
        yield log[:contradiction_number]
    suits = sorted({action.suit for action in log}, key=lambda suit: suit != log[-1].suit)
    for suit in suits:
        yield [action for action in log if action.suit == suit]
    for suit in reversed(suits):
        yield [action for action in log if action.suit != suit]
    chunk_size = len(log)
    min_chunk_size = 1 if len(log) <= 2 * _MAX_CHUNKS else 2 * len(log) // _MAX_CHUNKS
    while chunk_size > min_chunk_size:
        chunk_size = (chunk_size + 1) // 2
        for start in reversed(range(0, len(log), chunk_size)):
            yield [*log[:start], *log[start + chunk_size :]]
    if len(log) <= _MAX_PAIR_DELETION_LENGTH:
        for pair in combinations(range(len(log)), 2):
            yield [action for index, action in enumerate(log) if index not in pair]
    yield from _generate_relabelings(log)


def _generate_relabelings(log: Log) -> Iterator[Log]:
    """Yields `log` with suits and cards numbered by first use, then with players permuted."""
    suits = list(dict.fromkeys(action.suit for action in log))
    asked_cards = list(dict.fromkeys(action.card for action in log if action.kind != QUARTET))

    def relabel_action(action: Action) -> Action:
        suit_cards = [card for card in asked_cards if card // 4 == action.suit]
        letter = 0 if action.kind == QUARTET else suit_cards.index(action.card)
        return action._replace(card=4 * suits.index(action.suit) + letter)

    yield [relabel_action(action) for action in log]
    yield [action._replace(card=4 * suits.index(action.suit) + action.card % 4) for action in log]
    for others in permutations(PLAYERS[1:]):
        yield _relabel_players(log, [0, *others])


def _relabel_players(log: Log, labels: Sequence[int]) -> list[Action]:
    return [
        Action(kind, labels[player], labels[target], card) for kind, player, target, card in log
    ]


def _generate_repairs(draft: Log) -> Iterator[Log]:
    if not draft:
        return
    # Rotating the players preserves their cyclic order, and makes the first actor player 0.
    rotated = _relabel_players(draft, [(player - draft[0].player) % 4 for player in PLAYERS])
    yield _repair_by_passing_turn(rotated, can_redirect=False)
    if len(draft) <= _MAX_CHUNKS:
        yield _repair_by_passing_turn(rotated, can_redirect=True)
        yield _repair_by_swapping_players(rotated)
    yield _repair_by_passing_turn(draft, can_redirect=False)


def _repair_by_passing_turn(draft: Log, *, can_redirect: bool) -> Log:
    """Drops the invalid actions of `draft`, and inserts questions that pass the turn as needed.

    With `can_redirect`, changes the target of a preceding "no" instead, where possible.
    """
    state = PublicState()
    log: list[Action] = []
    # Inserted questions prefer a suit that `draft` does not use, to avoid new conflicts.
    mentioned = {action.suit for action in draft}
    filler_suits = sorted(SUITS, key=lambda suit: suit in mentioned)
    for action in draft:
        turn = state.turn
        state.turn = action.player
        if not state.hand_sizes[action.player] or not _is_valid_action(state, action):
            state.turn = turn
            continue
        if turn != action.player:
            if can_redirect and log and log[-1].kind == NO and log[-1].player != action.player:
                log[-1] = log[-1]._replace(target=action.player)
            else:
                suit = next(suit for suit in filler_suits if suit not in state.removed_suits)
                log.append(Action(NO, turn, action.player, 4 * suit))
        state.apply_action(action)
        log.append(action)
    return log


def _repair_by_swapping_players(draft: Log) -> Log:
    """Repairs turn order by swapping the labels of the actor and the player whose turn it is.

    Each swap also applies to all later actions of `draft`.
    """
    state = PublicState()
    log = []
    labels = list(PLAYERS)
    for original in draft:
        labels[labels.index(state.turn)], labels[original.player] = (
            labels[original.player],
            state.turn,
        )
        (action,) = _relabel_players([original], labels)
        if _is_valid_action(state, action):
            state.apply_action(action)
            log.append(action)
    return log


def _is_valid_action(state: PublicState, action: Action) -> bool:
    return state.find_rule_violation(action) is None and state.is_possible_with_real_deck(action)
