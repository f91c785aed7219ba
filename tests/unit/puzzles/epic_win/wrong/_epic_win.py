"""A correct solution with one method per rule. Each wrong program overrides one method."""

from collections import defaultdict, deque
from itertools import combinations

INF = 10**9


class Solution:
    def __init__(self, text):
        tokens = text.split()
        self.states = range(int(tokens[0]))
        self.move = ["RPS".index(tokens[1 + 4 * q]) for q in self.states]
        self.next = [[int(t) - 1 for t in tokens[2 + 4 * q : 5 + 4 * q]] for q in self.states]
        self.e = self.compute_distances()

    def compute_distances(self):
        """Run a reverse BFS from the pairs that play different moves."""
        predecessors = defaultdict(list)
        for q in self.states:
            for x in range(3):
                predecessors[self.next[q][x], x].append(q)
        e = [[1 if m != other else INF for other in self.move] for m in self.move]
        queue = deque((a, b) for a, b in combinations(self.states, 2) if e[a][b] == 1)
        while queue:
            a, b = queue.popleft()
            for x in range(3):
                for c in predecessors[a, x]:
                    for d in predecessors[b, x]:
                        if e[c][d] == INF:
                            e[c][d] = e[d][c] = e[a][b] + 1
                            queue.append((c, d))
        return e

    def reduce_candidates(self, states):
        members = tuple(sorted(set(states)))
        return members if self.list_finite_pairs(members) else members[:1]

    def list_finite_pairs(self, members):
        return [(a, b) for a, b in combinations(members, 2) if self.e[a][b] < INF]

    def get_initial_set(self):
        return self.reduce_candidates(self.states)

    def find_closest_pair(self, members):
        return min(self.list_finite_pairs(members), key=lambda pair: self.e[pair[0]][pair[1]])

    def get_successor_distance(self, a, b, x):
        return self.e[self.next[a][x]][self.next[b][x]]

    def choose_move_for_pair(self, a, b):
        return min(range(3), key=lambda x: self.get_successor_distance(a, b, x))

    def choose_move(self, members):
        if len(members) == 1:
            return (self.move[members[0]] + 1) % 3
        return self.choose_move_for_pair(*self.find_closest_pair(members))

    def list_successors(self, members):
        """Return the next set for each opponent move, or None if no candidate plays that move."""
        x = self.choose_move(members)
        targets = ([self.next[q][x] for q in members if self.move[q] == m] for m in range(3))
        return [self.reduce_candidates(states) if states else None for states in targets]

    def get_set_key(self, members):
        return members

    def enumerate_sets(self):
        sets = [self.get_initial_set()]
        seen = {self.get_set_key(sets[0])}
        for members in sets:
            for successor in filter(None, self.list_successors(members)):
                if self.get_set_key(successor) not in seen:
                    seen.add(self.get_set_key(successor))
                    sets.append(successor)
        return sets

    def format_output(self):
        sets = self.enumerate_sets()
        number = {self.get_set_key(members): i for i, members in enumerate(sets, 1)}
        lines = [str(len(sets))]
        for members in sets:
            r, p, s = (
                number[self.get_set_key(target)] if target else 1
                for target in self.list_successors(members)
            )
            lines.append(f"{'RPS'[self.choose_move(members)]} {r} {p} {s}")
        return "\n".join(lines) + "\n"
