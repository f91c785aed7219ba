"""A literal implementation of the statement: a table of pairs, and sets as sorted tuples."""

from itertools import combinations
from math import inf

BEATS = {"R": "P", "P": "S", "S": "R"}


def parse_machine(text):
    """Return move[q] and transitions[q][x], keyed by 1-based state and move letter."""
    tokens = text.split()
    move, transitions = {}, {}
    for q in range(1, int(tokens[0]) + 1):
        move[q], *targets = tokens[4 * q - 3 : 4 * q + 1]
        transitions[q] = dict(zip("RPS", map(int, targets), strict=True))
    return move, transitions


def compute_distances(move, transitions):
    """Return e[a][b], relaxed until its definition holds for every pair."""
    e = {a: {b: 1 if move[a] != move[b] else inf for b in move} for a in move}
    same_move = [(a, b) for a, b in combinations(move, 2) if move[a] == move[b]]
    has_changed = True
    while has_changed:
        has_changed = False
        for a, b in same_move:
            next_a, next_b = transitions[a], transitions[b]
            value = 1 + min(
                e[next_a["R"]][next_b["R"]],
                e[next_a["P"]][next_b["P"]],
                e[next_a["S"]][next_b["S"]],
            )
            if value < e[a][b]:
                e[a][b] = e[b][a] = value
                has_changed = True
    return e


def build_answer_rows(text):
    """Return (candidate set, move, three next states) for each state of the answer, in order."""
    move, transitions = parse_machine(text)
    e = compute_distances(move, transitions)

    def reduce_candidates(states):
        members = tuple(sorted(states))
        is_equivalent = all(e[a][b] == inf for a, b in combinations(members, 2))
        return members[:1] if is_equivalent else members

    sets = [reduce_candidates(move)]
    number = {sets[0]: 1}
    rows = []
    for members in sets:
        if len(members) == 1:
            our_move = BEATS[move[members[0]]]
        else:
            # `combinations` is in lexicographic order, and `min` returns the first minimum.
            a, b = min(combinations(members, 2), key=lambda pair: e[pair[0]][pair[1]])
            our_move = min("RPS", key=lambda x, a=a, b=b: e[transitions[a][x]][transitions[b][x]])
        targets = []
        for observed_move in "RPS":
            successors = {transitions[q][our_move] for q in members if move[q] == observed_move}
            successor = reduce_candidates(successors) if successors else sets[0]
            if successor not in number:
                sets.append(successor)
                number[successor] = len(sets)
            targets.append(number[successor])
        rows.append((members, our_move, targets))
    return rows


def solve(text):
    rows = build_answer_rows(text)
    return f"{len(rows)}\n" + "".join(f"{move} {r} {p} {s}\n" for _, move, (r, p, s) in rows)


def iterate_rounds(text, output, start):
    """Yield (their state, our state, their move, our move) for each round, indefinitely."""
    (their_move, their_next), (our_move, our_next) = parse_machine(text), parse_machine(output)
    their_state, our_state = start, 1
    while True:
        m, x = their_move[their_state], our_move[our_state]
        yield their_state, our_state, m, x
        their_state, our_state = their_next[their_state][x], our_next[our_state][m]


def count_wins(text, output, start, rounds):
    """Count wins in `rounds` rounds by binary lifting over state pairs, with no cycle search."""
    (their_move, their_next), (our_move, our_next) = parse_machine(text), parse_machine(output)
    jump_table = {
        (q, s): ((their_next[q][x], our_next[s][m]), int(BEATS[m] == x))
        for q, m in their_move.items()
        for s, x in our_move.items()
    }
    pair, total = (start, 1), 0
    while rounds:
        if rounds % 2:
            pair, win_count = jump_table[pair]
            total += win_count
        jump_table = {
            p: (jump_table[midpoint][0], win_count + jump_table[midpoint][1])
            for p, (midpoint, win_count) in jump_table.items()
        }
        rounds //= 2
    return total


def play_until_repeat(text, output, start):
    """Return the rounds before the first repetition, and the number of the round that repeats."""
    number_by_round, rounds = {}, iterate_rounds(text, output, start)
    while (game_round := next(rounds)) not in number_by_round:
        number_by_round[game_round] = len(number_by_round) + 1
    return list(number_by_round), number_by_round[game_round]
