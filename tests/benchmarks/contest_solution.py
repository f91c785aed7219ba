"""Epic Win! as a contestant would submit it: right, quick and with no imports."""

n, *tokens = open(0).read().split()  # noqa: SIM115
n = int(n)
move = ["RPS".index(letter) for letter in tokens[::4]]
after = [[int(token) - 1 for token in tokens[4 * q + 1 : 4 * q + 4]] for q in range(n)]

# Each level splits the states that one more round tells apart.
levels = [move]
while True:
    last, names = levels[-1], {}
    keys = [(last[q], last[r], last[p], last[s]) for q, (r, p, s) in enumerate(after)]
    level = [names.setdefault(key, len(names)) for key in keys]
    if len(names) == len(set(last)):
        break
    levels.append(level)


def closest(states):
    """The distance and the pair that the statement picks; no pair if none can be told apart."""
    for distance, level in enumerate(levels):
        for b in states:
            if level[b] != level[states[0]]:
                return distance, states[0], b
    return (len(levels),)


def cut(states):
    states = tuple(sorted(set(states)))
    return states if len(closest(states)) > 1 else states[:1]


queue = [cut(range(n))]
number = {queue[0]: 1}
rows = []
for states in queue:
    if len(states) == 1:
        ours = (move[states[0]] + 1) % 3
    else:
        _, a, b = closest(states)
        ours = min(range(3), key=lambda x: closest((after[a][x], after[b][x]))[0])
    row = ["RPS"[ours]]
    for seen in range(3):
        rest = cut(after[q][ours] for q in states if move[q] == seen) or queue[0]
        if rest not in number:
            queue.append(rest)
            number[rest] = len(queue)
        row.append(str(number[rest]))
    rows.append(" ".join(row))
print(len(rows), *rows, sep="\n")
