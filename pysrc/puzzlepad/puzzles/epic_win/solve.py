"""Builds the machine that the statement specifies.

A set of the opponent's states is a bitmask, with bit q for state q. In the statement's symbols,
`candidates` is B, `get_distance` is e, our move is x and the opponent's is m. `reduce_candidates`
is the statement's "cut down".
"""

from bisect import bisect_left
from functools import reduce
from operator import getitem, or_

from puzzlepad.core.errors import InputError
from puzzlepad.core.messages import Message
from puzzlepad.puzzles.epic_win.rules import BEATS, MAX_ANSWER_STATES, MOVES, Machine, write


def solve(machine: Machine) -> str:
    answer, _ = build_answer(Opponent(machine))
    return write(answer)


def build_answer(opponent: "Opponent") -> tuple[Machine, list[int]]:
    """Return our machine, numbered breadth first, and the candidate set of each of its states."""
    candidate_sets = [opponent.reduce_candidates(opponent.all_states)]
    index_by_set = {candidate_sets[0]: 0}
    moves, transitions = [], []
    for candidates in candidate_sets:  # The list is also the BFS queue.
        x = opponent.choose_move(candidates)
        row = [0, 0, 0]  # A move that no candidate plays leads to the first state.
        for m in MOVES:
            if survivors := candidates & opponent.states_by_move[m]:
                successor = opponent.reduce_candidates(opponent.advance_states(survivors, x))
                row[m] = index_by_set.setdefault(successor, len(candidate_sets))
                if row[m] == len(candidate_sets):
                    candidate_sets.append(successor)
        if len(candidate_sets) > MAX_ANSWER_STATES:
            raise InputError(Message("epic-win.answer_too_large", limit=MAX_ANSWER_STATES))
        moves.append(x)
        transitions.append(row)
    return Machine(moves, transitions), candidate_sets


class Opponent:
    """The statement's rules about candidate sets, for one opposing machine."""

    def __init__(self, machine: Machine) -> None:
        self.moves, self.transitions = machine
        self.all_states = (1 << len(self.moves)) - 1
        self.states_by_move = [0, 0, 0]
        for q, move in enumerate(self.moves):
            self.states_by_move[move] |= 1 << q
        self.distinguishable = refine_partition(machine)
        self.infinity = len(self.distinguishable[0])
        self.image_tables = [
            build_image_tables([row[x] for row in self.transitions]) for x in MOVES
        ]

    def get_distance(self, a: int, others: int) -> int:
        """Return the minimum e(a, b) over all states b in `others`."""
        return bisect_left(self.distinguishable[a], 1, key=others.__and__)

    def reduce_candidates(self, candidates: int) -> int:
        a = get_min_state(candidates)
        return candidates if candidates & self.distinguishable[a][-1] else 1 << a

    def find_closest_pair(self, candidates: int) -> tuple[int, int, int]:
        """Return the minimum (e, a, b) over the pairs a < b in `candidates`.

        A level that splits the set separates its smallest member from some other member, so a is
        always the smallest member.
        """
        a = get_min_state(candidates)
        e = self.get_distance(a, candidates)
        return e, a, get_min_state(candidates & self.distinguishable[a][e])

    def get_successor_distances(self, a: int, b: int) -> list[int]:
        """Return e(next(a, x), next(b, x)) for each of our moves x."""
        next_a, next_b = self.transitions[a], self.transitions[b]
        return [self.get_distance(next_a[x], 1 << next_b[x]) for x in MOVES]

    def choose_move(self, candidates: int) -> int:
        if candidates.bit_count() == 1:
            return BEATS[self.moves[get_min_state(candidates)]]
        _, a, b = self.find_closest_pair(candidates)
        distances = self.get_successor_distances(a, b)
        return distances.index(min(distances))

    def advance_states(self, states: int, x: int) -> int:
        """Return the successors of `states` on our move `x`, with one lookup per eight states."""
        tables = self.image_tables[x]
        return reduce(or_, map(getitem, tables, states.to_bytes(len(tables), "little")))


def refine_partition(machine: Machine) -> list[tuple[int, ...]]:
    """Return a table whose entry [a][k] is the set of all b with e(a, b) ≤ k.

    This is Moore's partition refinement. At level k, the states that k rounds cannot distinguish
    form a class, identified by its first member. They share a class at level k + 1 if they play the
    same move and their successors share classes at level k. A level takes O(n), and the partition
    is stable after at most n levels.
    """
    states = range(len(machine.moves))
    all_states = (1 << len(states)) - 1
    successors = list(zip(*machine.transitions, strict=True))
    classes = [0] * len(states)
    complements = [0] + [all_states] * (len(states) - 1)  # Indexed by class id.
    levels = []
    while True:
        levels.append([complements[class_id] for class_id in classes])
        successor_classes = ([classes[q] for q in column] for column in successors)
        signatures = zip(machine.moves, *successor_classes, strict=True)
        class_by_signature: dict[tuple[int, ...], int] = {}
        refined_classes = list(map(class_by_signature.setdefault, signatures, states))
        if refined_classes == classes:
            return list(zip(*levels, strict=True))
        for q in states:
            if refined_classes[q] != classes[q]:
                complements[classes[q]] ^= 1 << q
                complements[refined_classes[q]] ^= 1 << q
        classes = refined_classes


def build_image_tables(targets: list[int]) -> list[list[int]]:
    """Return tables where tables[i][byte] is the set of targets[8i + j] over set bits j of byte."""
    tables = []
    for offset in range(0, len(targets), 8):
        table = [0]
        for target in targets[offset : offset + 8]:
            bit = 1 << target
            table += [image | bit for image in table]
        tables.append(table)
    return tables


def get_min_state(states: int) -> int:
    return (states & -states).bit_length() - 1
