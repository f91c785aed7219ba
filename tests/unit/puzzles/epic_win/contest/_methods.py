"""Two solutions for the contest's rule, one method per step. Each wrong program overrides one."""

from collections import deque
from functools import cache


class Solution:
    def __init__(self, text):
        tokens = text.split()
        self.states = range(int(tokens[0]))
        self.move = ["RPS".index(tokens[1 + 4 * q]) for q in self.states]
        self.next = [[int(t) - 1 for t in tokens[2 + 4 * q : 5 + 4 * q]] for q in self.states]
        self.rows = []  # (move, next state by observed move). A missing transition is state 1.

    def get_winning_move(self, q):
        return (self.move[q] + 1) % 3

    def format_output(self):
        self.build_rows()
        lines = [str(len(self.rows))]
        for x, transitions in self.rows:
            lines.append(" ".join(["RPS"[x], *(str(transitions.get(m, 0) + 1) for m in range(3))]))
        return "\n".join(lines) + "\n"


class CopySolution(Solution):
    """Chains copies of the opponent. An unexpected move leads to a new, synchronized copy."""

    def build_rows(self):
        self.add_copy()
        for start in self.list_starts():
            self.cover_start(start)

    def add_copy(self):
        offset = len(self.rows)
        for q in self.states:
            x = self.get_winning_move(q)
            self.rows.append((x, {self.move[q]: offset + self.next[q][x]}))
        return offset

    def list_starts(self):
        return self.states

    def cover_start(self, their_state):
        our_state, visited = 0, set()
        while not self.has_repeated(their_state, our_state, visited):
            visited.add((their_state, our_state))
            x, transitions = self.rows[our_state]
            if self.move[their_state] not in transitions:
                entry_state = self.get_entry_state(their_state, x)
                transitions[self.move[their_state]] = self.add_copy() + entry_state
                return
            their_state, our_state = self.next[their_state][x], transitions[self.move[their_state]]

    def has_repeated(self, their_state, our_state, visited):
        return (their_state, our_state) in visited

    def get_entry_state(self, their_state, x):
        return self.next[their_state][x]


class ExperimentSolution(Solution):
    """Tracks the candidates, and plays a full distinguishing sequence for the last two."""

    def __init__(self, text):
        super().__init__(text)
        self.find_distinguishing_sequence = cache(self.find_distinguishing_sequence)

    def build_rows(self):
        nodes = [self.create_node(self.states, ())]
        index_by_node = {nodes[0]: 0}
        for members, plan in nodes:
            transitions = {}
            for m in {self.move[q] for q in members}:
                successors = [self.next[q][plan[0]] for q in members if self.move[q] == m]
                remaining_plan = plan[1:] if len(set(successors)) == len(members) else ()
                node = self.create_node(successors, remaining_plan)
                if node not in index_by_node:
                    index_by_node[node] = len(nodes)
                    nodes.append(node)
                transitions[m] = index_by_node[node]
            self.rows.append((plan[0], transitions))

    def create_node(self, states, plan):
        members = sorted(set(states))
        while not plan and len(members) > 1:
            plan = self.find_distinguishing_sequence(*members[-2:])
            if not plan:
                members.pop()
        return tuple(members), plan or (self.get_winning_move(members[0]),)

    def find_distinguishing_sequence(self, a, b):
        """Return a shortest move sequence that distinguishes `a` from `b`, or () if none does."""
        queue, seen = deque([(a, b, ())]), {(a, b)}
        while queue:
            a, b, moves = queue.popleft()
            if self.move[a] != self.move[b]:
                return (*moves, self.get_winning_move(a))
            for x in self.list_moves(moves):
                if (pair := (self.next[a][x], self.next[b][x])) not in seen:
                    seen.add(pair)
                    queue.append((*pair, (*moves, x)))
        return ()

    def list_moves(self, prefix):
        return range(3)
