"""Opponent generators, one per shape.

A uniformly random opponent is identified in a few rounds, so the other shapes target harder cases.
An outlier is a state whose move differs from the one that most states play.
"""

from collections.abc import Sequence
from random import Random

from puzzlepad.puzzles.epic_win.rules import BEATS, MAX_ANSWER_STATES, MOVES, Machine
from puzzlepad.puzzles.puzzle import Shape


def generate_random(rng: Random, size: int) -> Machine:
    return Machine([rng.randrange(3) for _ in range(size)], _generate_transitions(rng, size))


def generate_lopsided(rng: Random, size: int) -> Machine:
    """Nearly all states play one move, so distances vary and many of them tie."""
    return Machine(
        _generate_moves(rng, size, rng.randint(1, 1 + size // 4)), _generate_transitions(rng, size)
    )


def generate_ring(rng: Random, size: int) -> Machine:
    """A ring with one outlier that only some moves advance, so distances reach n - 1."""
    steps = [1, rng.choice((0, 1)), rng.choice((0, 0, 1, -1))]
    rng.shuffle(steps)
    transitions = [[(q + step) % size for step in steps] for q in range(size)]
    return _shuffle_states(rng, Machine(_generate_moves(rng, size, 1), transitions))


def generate_permutation(rng: Random, size: int) -> Machine:
    """Each move permutes the states: candidates never merge, and only the outlier splits a set."""
    columns = [rng.sample(range(size), size) for _ in MOVES]
    return Machine(_generate_moves(rng, size, 1), list(zip(*columns, strict=True)))


def generate_clones(rng: Random, size: int) -> Machine:
    """Copies of a smaller machine's states, so that candidate sets contain equivalent states."""
    base = rng.choice((generate_random, generate_lopsided, generate_permutation))(
        rng, _choose_base_size(rng, size)
    )
    return _shuffle_states(rng, _clone_states(rng, base, size))


def generate_twins(rng: Random, size: int) -> Machine:
    """Equivalent states that remain in the final set, which excludes the smallest equivalent."""
    base_size = min(size, max(2, size // 3))
    base = generate_permutation(rng, base_size)
    transitions = []
    for q in range(size):
        row = []
        for original in base.transitions[q % base_size]:
            copies = range(original, size, base_size)
            target_copies = copies[:0:-1] if len(copies) > 2 else copies[::-1]
            row.append(target_copies[q // base_size % len(target_copies)])
        transitions.append(row)
    return Machine([base.moves[q % base_size] for q in range(size)], transitions)


def generate_dead_end(rng: Random, size: int) -> Machine:
    """Every move maps the first pair to equal or equivalent states, at infinite distance."""
    moves, transitions = generate_random(rng, _choose_base_size(rng, size))
    if len(moves) > 1:
        moves, transitions = [*rng.sample(MOVES, 2), *moves[2:]], [transitions[1], *transitions[1:]]
    return _clone_states(rng, Machine(moves, transitions), size)


def generate_shortcut(rng: Random, size: int) -> Machine:
    """The first move depends on a short path to the outlier through the high-numbered `gate`.

    A search in state order finds the long path along the chain first. A depth-first search computes
    wrong distances because of the chain's back edges.
    """
    if size < 7:
        return generate_lock(rng, size)
    top, gate, sink, outlier = range(size - 4, size)
    transitions = [[rng.choice((sink, q + 1)), rng.choice((0, q)), q - 1] for q in range(top)]
    transitions[1][2] = outlier
    transitions += [[top - 1, gate, sink], [top, outlier, sink], [sink] * 3, [sink] * 3]
    for row in transitions:
        rng.shuffle(row)
    # State 3 and `top` are both two steps from the outlier, so the earlier move is correct.
    transitions[0] = [top, 2]
    transitions[0].insert(rng.randrange(3), sink)
    return Machine(_generate_moves(rng, size, 1), transitions)


def generate_corridor(rng: Random, size: int) -> Machine:
    """One move maps all candidates to states 1 and 2, which have the maximum distance, n - 1.

    That pair then traverses the whole chain, and so does the last candidate.
    """
    moves = _generate_moves(rng, size, 1)
    last, forward = size - 1, BEATS[moves[0]]
    merge_move = next(x for x in MOVES if x not in (forward, BEATS[moves[last]]))
    transitions = [[0, 0, 0] for _ in range(size)]
    for q, row in enumerate(transitions):
        row[forward], row[merge_move] = (0, last) if q == last else (q + 1, q % 2)
    return Machine(moves, transitions)


def generate_one_move(rng: Random, size: int) -> Machine:
    """Every state plays the same move, so even the initial set is reduced to one state."""
    return Machine(_generate_moves(rng, size, 0), _generate_transitions(rng, size))


def generate_funnel(rng: Random, size: int) -> Machine:
    """Most transitions share a few targets, so candidates merge and distances turn infinite."""
    targets = rng.sample(range(size), min(size, rng.randint(1, 3)))
    transitions = [
        [rng.choice(targets) if rng.random() < 0.7 else rng.randrange(size) for _ in MOVES]
        for _ in range(size)
    ]
    return Machine([rng.randrange(3) for _ in range(size)], transitions)


def generate_lock(rng: Random, size: int) -> Machine:
    """In each state one move advances to the next state, and the other two stay or go back."""
    transitions = []
    for q in range(size):
        row = [(q + 1) % size, rng.randint(0, q), rng.choice((0, q))]
        rng.shuffle(row)
        transitions.append(row)
    return _shuffle_states(rng, Machine(_generate_moves(rng, size, 1), transitions))


def generate_setback(rng: Random, size: int) -> Machine:
    """An opponent whose answer has about n²/4 states.

    Rock advances the candidates along a chain to the outlier at its end, where one is eliminated.
    There the rule selects a move that keeps the pair at distance 1, and that move sends all other
    candidates back by half the chain. So each of n/2 candidates takes n/2 rounds.
    """
    # Above the contest's size, a shorter jump keeps the answer within MAX_ANSWER_STATES.
    jump_length = min(size // 2 - rng.randint(0, size // 20), MAX_ANSWER_STATES // size - 5)
    last = size - 1
    is_paper_jump = rng.random() < 0.5
    transitions = []
    for q in range(size):
        forward, back, idle = (0, last, 0) if q == last else (q + 1, max(0, q - jump_length), q)
        transitions.append((forward, back, idle) if is_paper_jump else (forward, idle, back))
    return _shuffle_states(rng, Machine(_generate_moves(rng, size, 1), transitions))


def generate_rings(rng: Random, size: int) -> Machine:
    """Disjoint rings of equivalent states, whose combined period is long.

    Each ring alternates two moves. A win advances it, and any other result resets it to one of its
    first two states. No first move wins from every start, so from some start one candidate remains
    on each ring. From 82 states on, that set has a period of 60,060 wins unless it is reduced.
    """
    pair = rng.sample(MOVES, 2)
    moves: list[int] = []
    transitions: list[Sequence[int]] = []
    for length in (4, 6, 10, 14, 22, 26):
        head = len(moves)
        if head + length > size:
            break
        for offset in range(length):
            row = [head + (offset + 1) % 2] * 3
            row[BEATS[pair[offset % 2]]] = head + (offset + 1) % length
            moves.append(pair[offset % 2])
            transitions.append(row)
    padding_moves, padding_transitions = generate_random(rng, size - len(moves))
    transitions += [[len(moves) + q for q in row] for row in padding_transitions]
    return _shuffle_states(rng, Machine([*moves, *padding_moves], transitions))


def _generate_moves(rng: Random, size: int, outlier_count: int) -> list[int]:
    """Return `size` moves, all equal except for the last `outlier_count`."""
    default_move, *others = rng.sample(MOVES, 3)
    return [default_move] * (size - outlier_count) + [
        rng.choice(others) for _ in range(outlier_count)
    ]


def _generate_transitions(rng: Random, size: int) -> list[Sequence[int]]:
    return [[rng.randrange(size) for _ in MOVES] for _ in range(size)]


def _choose_base_size(rng: Random, size: int) -> int:
    min_size = min(2, size)
    return rng.randint(min_size, max(min_size, size * 2 // 3))


def _clone_states(rng: Random, base: Machine, size: int) -> Machine:
    """Extend `base` to `size` states with copies. A transition leads to any copy of its target."""
    originals = range(len(base.moves))
    original_of = [*originals, *(rng.choice(originals) for _ in range(size - len(originals)))]
    copies: list[list[int]] = [[] for _ in originals]
    for q, original in enumerate(original_of):
        copies[original].append(q)
    transitions = [
        [rng.choice(copies[q]) for q in base.transitions[original]] for original in original_of
    ]
    return Machine([base.moves[original] for original in original_of], transitions)


def _shuffle_states(rng: Random, machine: Machine) -> Machine:
    """Renumber the states of `machine` randomly, since tie-breaking depends on state numbers."""
    order = rng.sample(range(len(machine.moves)), len(machine.moves))
    new_index = {q: index for index, q in enumerate(order)}
    transitions = [[new_index[target] for target in machine.transitions[q]] for q in order]
    return Machine([machine.moves[q] for q in order], transitions)


SHAPES: dict[str, Shape] = {
    "random": generate_random,
    "lopsided": generate_lopsided,
    "clones": generate_clones,
    "permutation": generate_permutation,
    "ring": generate_ring,
    "lock": generate_lock,
    "funnel": generate_funnel,
    "twins": generate_twins,
    "dead-end": generate_dead_end,
    "shortcut": generate_shortcut,
    "corridor": generate_corridor,
    "one-move": generate_one_move,
    "setback": generate_setback,
    "rings": generate_rings,
}
