"""Shrinks an opponent. Every well-formed machine satisfies the statement's constraints."""

from collections.abc import Iterator

from puzzlepad.puzzles.epic_win.rules import MOVES, Machine

# Single-state edits are numerous, and would not make a larger machine readable.
_MAX_FINE_SHRINK_SIZE = 16


def shrink(machine: Machine) -> Iterator[Machine]:
    """Yield machines with fewer states, or with a lower move or target, so shrinking terminates."""
    size = len(machine.moves)
    for bypass_move in (None, *MOVES):
        width = size // 2
        while width:
            for offset in range(0, size, width):
                yield _bypass_states(machine, range(offset, min(offset + width, size)), bypass_move)
            width //= 2
    if size <= _MAX_FINE_SHRINK_SIZE:
        for removed in range(size):
            for replacement in range(size):
                if replacement != removed:
                    yield _remove_states(machine, {removed: [replacement] * 3})
        yield from _zero_entries(machine)


def _bypass_states(machine: Machine, removed: range, bypass_move: int | None) -> Machine:
    """Remove the states in `removed`, forwarding transitions past them to shorten a ring or chain.

    A transition is forwarded along `bypass_move`, or along its own move if `bypass_move` is None.
    """

    def find_exit_state(q: int, x: int) -> int:
        for _ in removed:
            q = machine.transitions[q][x]
            if q not in removed:
                return q
        return 0 if removed.start else removed.stop

    moves = MOVES if bypass_move is None else [bypass_move] * 3
    return _remove_states(machine, {q: [find_exit_state(q, x) for x in moves] for q in removed})


def _remove_states(machine: Machine, replacements: dict[int, list[int]]) -> Machine:
    """Remove each key q of `replacements`, redirecting move x into q to replacements[q][x]."""
    retained = [q for q in range(len(machine.moves)) if q not in replacements]
    new_index = {q: index for index, q in enumerate(retained)}
    transitions = [
        [
            new_index[replacements[target][x] if target in replacements else target]
            for x, target in enumerate(machine.transitions[q])
        ]
        for q in retained
    ]
    return Machine([machine.moves[q] for q in retained], transitions)


def _zero_entries(machine: Machine) -> Iterator[Machine]:
    """Yield copies of `machine` with a move set to rock, or with targets set to state 1."""
    moves, transitions = machine
    for x in MOVES:
        if any(row[x] for row in transitions):
            yield Machine(moves, [[*row[:x], 0, *row[x + 1 :]] for row in transitions])
    for q, row in enumerate(transitions):
        if moves[q]:
            yield Machine([*moves[:q], 0, *moves[q + 1 :]], transitions)
        for x in MOVES:
            if row[x]:
                yield Machine(
                    moves, [*transitions[:q], [*row[:x], 0, *row[x + 1 :]], *transitions[q + 1 :]]
                )
