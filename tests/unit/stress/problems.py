"""Problems with a seeded bug, and the minimum token count of an input that triggers it.

`min_tokens` is the minimum over valid inputs, and the generator can produce such an input.
"""

from typing import NamedTuple

READ_TOKENS = (
    "import sys\nwords = sys.stdin.read().split()\nnumbers = lambda: list(map(int, words))\n"
)
IMPORT_RANDOM = "import random, sys\n"


class SeededBug(NamedTuple):
    """The solution is the reference with `bug[0]` replaced by `bug[1]`."""

    min_tokens: int
    generator: str
    validator: str
    reference: str
    bug: tuple[str, str]

    @property
    def is_python(self):
        return "#include" not in self.generator

    def get_files(self, *, has_validator=True):
        assert self.bug[0] in self.reference
        generator = (
            {"gen.py": IMPORT_RANDOM + self.generator}
            if self.is_python
            else {"gen.cpp": self.generator}
        )
        return {
            **generator,
            **({"validator.py": READ_TOKENS + self.validator} if has_validator else {}),
            "ref.py": READ_TOKENS + self.reference,
            "sol.py": READ_TOKENS + self.reference.replace(*self.bug),
        }


ARRAY = "n, *a = numbers()\nassert len(a) == n >= 1 and all({} <= x <= {} for x in a)"
PERMUTATION = "n, *a = numbers()\nassert len(a) == n >= 1 and sorted(a) == list(range(1, n + 1))"
GRID = """
h, w, *rows = words
assert len(rows) == int(h) >= 1
assert all(len(row) == int(w) and set(row) <= set('.#') for row in rows)
"""
TREE = """
n, *ends = numbers()
assert n >= 1 and len(ends) == 2 * n - 2 and all(1 <= v <= n for v in ends)
up = list(range(n + 1))
for u, v in zip(ends[::2], ends[1::2]):
    while up[u] != u: up[u] = u = up[up[u]]
    while up[v] != v: up[v] = v = up[up[v]]
    assert u != v
    up[u] = v
"""
GRAPH = """
n, m, *ends = numbers()
assert n >= 2 and len(ends) == 2 * m and all(1 <= v <= n for v in ends)
assert all(u != v for u, v in zip(ends[::2], ends[1::2]))
"""
CASES = """
lines = iter(numbers())
t = next(lines)
assert t >= 1
for _ in range(t):
    n = next(lines)
    assert n >= 1 and all(1 <= next(lines) <= 10**9 for _ in range(n))
assert next(lines, None) is None
"""
NEIGHBOURS = """
n, *ends = numbers()
near = [[] for _ in range(n + 1)]
for u, v in zip(ends[::2], ends[1::2]):
    near[u].append(v)
    near[v].append(u)
"""

# The problems that the shrinker was tuned on.
TUNED = {
    # The minimal input has two equal numbers: 2 / x x.
    "strictly increasing": SeededBug(
        3,
        "n = random.randint(1, 100_000)\nprint(n)\n"
        "print(*(random.randint(1, 1000) for _ in range(n)))",
        ARRAY.format(1, 1000),
        """
from bisect import bisect_left, bisect_right
tails = []
for x in numbers()[1:]:
    at = bisect_left(tails, x)
    tails[at : at + 1] = [x]
print(len(tails))
""",
        ("at = bisect_left", "at = bisect_right"),
    ),
    # Three numbers up to 10^9 can sum to more than 2^31, and two cannot.
    "overflowing sum": SeededBug(
        4,
        "n = random.randint(1, 10_000)\nprint(n)\n"
        "print(*(random.randint(1, 10**9) for _ in range(n)))",
        ARRAY.format(1, 10**9),
        "print(sum(numbers()[1:]))",
        ("[1:])", "[1:]) % 2**31"),
    ),
    # The minimum swap count is half the number of misplaced items, unless a cycle has length 3.
    "cycles": SeededBug(
        4,
        "n = random.randint(1, 5000)\na = list(range(1, n + 1))\nrandom.shuffle(a)\n"
        "print(n)\nprint(*a)",
        PERMUTATION,
        """
a = numbers()
swaps, misplaced = 0, sum(a[i] != i for i in range(1, len(a)))
for i in range(1, len(a)):
    while (j := a[i]) != i:
        a[i], a[j], swaps = a[j], j, swaps + 1
print(swaps)
""",
        ("print(swaps)", "print(misplaced // 2)"),
    ),
    # Diagonal neighbours need two rows.
    "islands": SeededBug(
        4,
        "h, w = random.randint(1, 100), random.randint(1, 100)\nprint(h, w)\n"
        "for _ in range(h): print(''.join(random.choice('.#') for _ in range(w)))",
        GRID,
        """
land = {(r, c) for r, row in enumerate(words[2:]) for c, x in enumerate(row) if x == '#'}
islands = 0
while land:
    islands, stack = islands + 1, [land.pop()]
    for r, c in stack:
        near = land & {(r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)}
        land -= near
        stack += near
print(islands)
""",
        ("{(r + 1, c),", "{(r + 1, c + 1), (r - 1, c - 1), (r + 1, c),"),
    ),
    # The height from vertex 1 is the diameter unless 1 is in the middle: three vertices.
    "diameter": SeededBug(
        5,
        "n = random.randint(1, 20_000)\nprint(n)\n"
        "for v in range(2, n + 1): print(random.randint(1, v - 1), v)",
        TREE,
        NEIGHBOURS
        + """
def farthest(start):
    depth, order = {start: 0}, [start]
    for u in order:
        for v in near[u]:
            if v not in depth:
                depth[v] = depth[u] + 1
                order.append(v)
    return order[-1], depth[order[-1]]
print(farthest(farthest(1)[0])[1])
""",
        ("farthest(1)[0]", "1"),
    ),
    # There are n - m components until a cycle closes, which takes two edges.
    "components": SeededBug(
        6,
        "n = random.randint(2, 1000)\nm = random.randint(0, 2000)\nprint(n, m)\n"
        "for _ in range(m): print(*random.sample(range(1, n + 1), 2))",
        GRAPH,
        """
n, m, *ends = numbers()
up = list(range(n + 1))
for u, v in zip(ends[::2], ends[1::2]):
    while up[u] != u: up[u] = u = up[up[u]]
    while up[v] != v: up[v] = v = up[up[v]]
    n -= u != v
    up[u] = v
print(n)
""",
        ("n -= u != v", "n -= 1"),
    ),
    # The minimal input has two cases of one number each.
    "stale maximum": SeededBug(
        5,
        """
t = random.randint(1, 100)
print(t)
for _ in range(t):
    n = random.randint(1, 100)
    print(n)
    print(*(random.randint(1, 10**9) for _ in range(n)))
""",
        CASES,
        """
lines, best = iter(numbers()), 0
for _ in range(next(lines)):
    best = 0
    for _ in range(next(lines)):
        best = max(best, next(lines))
    print(best)
""",
        ("    best = 0\n", ""),
    ),
    # The greedy algorithm needs two items to fail: "2 W", then a weight and a value for each.
    "knapsack": SeededBug(
        6,
        "n = random.randint(1, 100)\nprint(n, random.randint(1, 100))\n"
        "for _ in range(n): print(random.randint(1, 50), random.randint(1, 50))",
        "n, w, *a = numbers()\n"
        "assert len(a) == 2 * n > 0 and 1 <= w <= 100 and all(1 <= x <= 50 for x in a)",
        """
n, room, *a = numbers()
items, best, greedy = list(zip(a[::2], a[1::2])), [0] * (room + 1), 0
for w, v in items:
    best[w:] = [max(old, less + v) for old, less in zip(best[w:], best)]
for w, v in sorted(items, key=lambda item: item[0] / item[1]):
    if w <= room:
        room, greedy = room - w, greedy + v
print(best[-1])
""",
        ("print(best[-1])", "print(greedy)"),
    ),
    # The minimal input has one negative number.
    "best subarray, by rand()": SeededBug(
        2,
        r"""
#include <cstdio>
#include <cstdlib>
int main(int, char **argv) {
    srand(atoi(argv[1]));
    int n = rand() % 100000 + 1;
    printf("%d\n", n);
    while (n--) printf("%d%c", rand() % 201 - 100, n ? ' ' : '\n');
}
""",
        ARRAY.format(-100, 100),
        """
best, run = -101, 0
for x in numbers()[1:]:
    run = max(run, 0) + x
    best = max(best, run)
print(best)
""",
        ("-101", "0"),
    ),
}

# The problems that were written after tuning.
HELD_OUT = {
    # The minimal input is one string with a premature closing bracket.
    "brackets": SeededBug(
        2,
        "n = 2 * random.randint(1, 500)\nprint(n)\n"
        "print(''.join(random.choice('()') for _ in range(n)))",
        "n, s = words\nassert len(s) == int(n) and int(n) % 2 == 0 and set(s) <= set('()')",
        """
depth = lowest = 0
for letter in words[1]:
    depth += 1 if letter == '(' else -1
    lowest = min(lowest, depth)
print(depth == 0 and lowest == 0)
""",
        (" and lowest == 0", ""),
    ),
    # Taking every other house is best until there are four, as in 2 1 1 2.
    "house robber": SeededBug(
        5,
        "n = random.randint(1, 50_000)\nprint(n)\n"
        "print(*[random.randint(1, 10_000) for _ in range(n)])",
        ARRAY.format(1, 10_000),
        """
a, skipped, best = numbers()[1:], 0, 0
for x in a:
    skipped, best = best, max(best, skipped + x)
print(best)
""",
        ("print(best)", "print(max(sum(a[::2]), sum(a[1::2])))"),
    ),
    # The minimal input has two nested intervals.
    "covered length": SeededBug(
        5,
        """
n = random.randint(1, 2000)
print(n)
for _ in range(n):
    left = random.randint(0, 10**6 - 1)
    print(left, random.randint(left + 1, 10**6))
""",
        "n, *a = numbers()\nassert len(a) == 2 * n > 0\n"
        "assert all(0 <= l < r <= 10**6 for l, r in zip(a[::2], a[1::2]))",
        """
a, end, total = numbers()[1:], 0, 0
for left, right in sorted(zip(a[::2], a[1::2])):
    total += max(0, right - max(left, end))
    end = max(end, right)
print(total - end)
""",
        ("end = max(end, right)", "end = right"),
    ),
    # The minimal input has one number, and one query whose left end is 1.
    "range sums": SeededBug(
        5,
        """
n, q = random.randint(1, 1000), random.randint(1, 1000)
print(n, q)
print(*(random.randint(1, 100) for _ in range(n)))
for _ in range(q): print(*sorted(random.randint(1, n) for _ in 'lr'))
""",
        "n, q, *a = numbers()\nassert n >= 1 <= q and len(a) == n + 2 * q and min(a) >= 1\n"
        "assert all(l <= r <= n for l, r in zip(a[n::2], a[n + 1 :: 2]))",
        """
from itertools import accumulate
n, q, *a = numbers()
sums = [*accumulate(a[:n]), 0]
for l, r in zip(a[n::2], a[n + 1 :: 2]):
    print(sums[r - 1] - sums[l - 2])
""",
        ("[*accumulate(a[:n]), 0]", "[*accumulate(a[:n])]"),
    ),
    # The minimal input has two parallel edges, the heavier one last.
    "shortest path": SeededBug(
        8,
        """
n, m = random.randint(2, 100), random.randint(1, 300)
print(n, m)
for _ in range(m): print(*random.sample(range(1, n + 1), 2), random.randint(1, 1000))
""",
        "n, m, *a = numbers()\nassert n >= 2 and len(a) == 3 * m > 0 and min(a) >= 1\n"
        "assert all(n >= u != v <= n for u, v in zip(a[::3], a[1::3]))",
        """
n, m, *a = numbers()
cost, far = {}, [10**9, 0] + [10**9] * (n - 1)
for u, v, w in zip(a[::3], a[1::3], a[2::3]):
    cost[u, v] = min(w, cost.get((u, v), w))
for _ in range(n):
    for (u, v), w in cost.items():
        far[v] = min(far[v], far[u] + w)
print(*far[1:])
""",
        ("min(w, cost.get((u, v), w))", "w"),
    ),
    # An upward move needs two rows.
    "maze": SeededBug(
        4,
        """
h, w = random.randint(1, 30), random.randint(1, 30)
print(h, w)
for _ in range(h): print(''.join('#' if random.random() < 0.25 else '.' for _ in range(w)))
""",
        GRID,
        """
free = {(r, c) for r, row in enumerate(words[2:]) for c, x in enumerate(row) if x == '.'}
seen = [(0, 0)] if (0, 0) in free else []
free -= set(seen)
for r, c in seen:
    near = free & {(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)}
    free -= near
    seen += near
print(len(seen))
""",
        ("(r - 1, c), ", ""),
    ),
    # The larger side of a tree is its largest independent set until it has six vertices.
    "independent set": SeededBug(
        6,
        "n = random.randint(2, 100_000)\nprint(n)\n"
        "print(*(random.randint(1, v) for v in range(1, n)))",
        "n, *a = numbers()\nassert len(a) == n - 1 > 0\n"
        "assert all(1 <= p < v for v, p in enumerate(a, 2))",
        """
n, *a = numbers()
parent, side, taken = [0, 0, *a], [0] * (n + 1), [0] + [1] * n
for v in range(2, n + 1):
    side[v] = 1 - side[parent[v]]
for v in range(n, 1, -1):
    taken[parent[v]] &= 1 - taken[v]
print(sum(taken))
""",
        ("print(sum(taken))", "print(max(sum(side), n - sum(side)))"),
    ),
    # The minimal input has two numbers, such as 9 and 10, whose lexicographic order differs.
    "sorted as text": SeededBug(
        4,
        """
t = random.randint(1, 20)
print(t)
for _ in range(t):
    a = random.choices(range(1, 1001), k=random.randint(1, 500))
    print(len(a))
    print(*a)
""",
        CASES,
        """
lines = iter(words)
for _ in range(int(next(lines))):
    print(*sorted([next(lines) for _ in range(int(next(lines)))], key=int))
""",
        (", key=int", ""),
    ),
    # Counting the descents finds every inversion until there are three numbers.
    "inversions, by mt19937": SeededBug(
        4,
        r"""
#include <algorithm>
#include <cstdio>
#include <numeric>
#include <random>
int main() {
    std::mt19937 rng(std::random_device{}());
    std::vector<int> a(std::uniform_int_distribution<int>(1, 1000)(rng));
    std::iota(a.begin(), a.end(), 1);
    std::shuffle(a.begin(), a.end(), rng);
    printf("%zu\n", a.size());
    for (int &x : a) printf("%d%c", x, &x == &a.back() ? '\n' : ' ');
}
""",
        PERMUTATION,
        "a = numbers()[1:]\nprint(sum(x > y for i, x in enumerate(a) for y in a[i + 1 :]))",
        ("a[i + 1 :]", "a[i + 1 : i + 2]"),
    ),
}
