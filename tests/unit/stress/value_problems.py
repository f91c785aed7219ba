"""Generators and fixed tests with large values, and the exact least input for a seeded bug."""

from typing import NamedTuple

PYTHON_PRELUDE = "from random import *\n"
READ_NUMBERS = "import sys\nwords = sys.stdin.read().split()\nn, *a = map(eval, words)\n"


class ValueBug(NamedTuple):
    """The solution fails if `condition` holds for the first number `n` and the others `a`."""

    source: str  # A Python generator, or the text of a fixed test.
    constraint: str
    condition: str
    minimum: str
    unvalidated_minimum: str | None = None  # It differs where 0 or a tie would be a fluke.

    def get_files(self, *, has_validator):
        files = {"sol.py": f"{READ_NUMBERS}assert not ({self.condition})"}
        validator = f"{READ_NUMBERS}assert {self.constraint}"
        return files | ({"validator.py": validator} if has_validator else {})


def make_array_generator(value):
    return f"n = randint(1, 50)\nprint(n)\nprint(*({value} for _ in range(n)))"


def make_array_constraint(low, high):
    return f"len(a) == n >= 1 and all({low} <= x <= {high} for x in a)"


def make_threshold_bug(value, low, high, condition="max(a) > 50", minimum="51", extra="1"):
    constraint = f"{make_array_constraint(low, high)} and all({extra} for x in words[1:])"
    return ValueBug(make_array_generator(value), constraint, condition, f"1\n{minimum}\n")


SIGNED = "randint(-10**9, 10**9)"
SIGNED_ARRAY = make_array_constraint(-(10**9), 10**9)
HAS_TWO_DECIMALS = "x[-3:-2] == '.'"
WEIGHTED_TREE = (
    "n >= 2 and len(a) == 3 * n - 3 and a[1::3] == [*range(2, n + 1)] "
    "and all(0 < u < v and 0 < w <= 10**9 for u, v, w in zip(a[::3], a[1::3], a[2::3]))"
)
TREE_GENERATOR = (
    "n = randint(2, 200)\nprint(n)\n"
    "for v in range(2, n + 1): print(randint(1, v - 1), v, randint(1, 10**9))"
)

PYTHON = {
    "randint": make_threshold_bug("randint(1, 100)", 1, 100),
    "signed": make_threshold_bug(SIGNED, -(10**9), 10**9),
    "negative": make_threshold_bug(SIGNED, -(10**9), 10**9, "min(a) < -50", "-51"),
    "large threshold": make_threshold_bug(
        "randint(-10**18, 10**18)", -(10**18), 10**18, "max(a) >= 2**31", "2147483648"
    ),
    "randrange": make_threshold_bug(
        "randrange(-7000, 7000, 7)", -7000, 7000, minimum="56", extra="int(x) % 7 == 0"
    ),
    "scaled and offset": make_threshold_bug(
        "1000 - 5 * randint(0, 10**6)",
        -(10**7),
        1000,
        "min(a) < -51",
        "-55",
        extra="int(x) % 5 == 0",
    ),
    "range above zero": make_threshold_bug("randint(500, 10**6)", 500, 10**6, minimum="500"),
    "range below zero": make_threshold_bug("randint(-10**6, -500)", -(10**6), -500, "a", "-500"),
    "getrandbits": make_threshold_bug("getrandbits(64) - 2**63", -(2**63), 2**63),
    "choice of a range": make_threshold_bug("choice(range(-10**6, 10**6))", -(10**6), 10**6),
    "choice of a list": make_threshold_bug(
        "choice([10**9, 999, 3, 70, -5])",
        -5,
        10**9,
        minimum="70",
        extra="int(x) in (10**9, 999, 3, 70, -5)",
    ),
    "sign and magnitude": make_threshold_bug(
        "choice([-1, 1]) * randint(1, 10**9)", -(10**9), 10**9, "max(map(abs, a)) > 50"
    ),
    "truncated random": make_threshold_bug("int(random() * 2e9) - 10**9", -(10**9), 10**9),
    "uniform": make_threshold_bug(
        "f'{uniform(-1e6, 1e6):.2f}'", -1e6, 1e6, "max(a) > 2.5", "2.51", HAS_TWO_DECIMALS
    ),
    "random": make_threshold_bug(
        "f'{random():.2f}'", 0, 1, "max(a) > 0.25", "0.26", HAS_TWO_DECIMALS
    ),
    "gauss": make_threshold_bug("round(gauss(0, 10**6))", -(10**9), 10**9),
    "logarithmic": make_threshold_bug("int(10 ** uniform(0, 9))", 1, 10**9),
    "greatest of three": make_threshold_bug(f"max({SIGNED}, {SIGNED}, {SIGNED})", -(10**9), 10**9),
    "remainder": make_threshold_bug(SIGNED, -(10**9), 10**9, "a[0] > 0 and a[0] % 7 == 5", "5"),
    "irrelevant values": ValueBug(
        make_array_generator(SIGNED), SIGNED_ARRAY, "n > 1", "2\n0 0\n", "2\n1 2\n"
    ),
    "sorted sample": ValueBug(
        "n = randint(1, 50)\nprint(n)\nprint(*sorted(sample(range(-10**9, 10**9), n)))",
        f"{SIGNED_ARRAY} and a == sorted(set(a))",
        "n > 2 and a[-1] > 50",
        "3\n0 1 51\n",
        "3\n1 2 51\n",
    ),
    "sum": ValueBug(
        "print(randint(1, 10**9), randint(1, 10**9))",
        "len(a) == 1 and min(n, *a) > 0",
        "n + a[0] > 5000",
        "1 5000\n",
    ),
    "interval": ValueBug(
        "l = randint(1, 10**9)\nprint(l, randint(l, 10**9))",
        "len(a) == 1 and 1 <= n <= a[0]",
        "a[0] > 50",
        "1 51\n",
    ),
    "weights": ValueBug(
        TREE_GENERATOR, WEIGHTED_TREE, "n > 2", "3\n1 2 1\n1 3 1\n", "3\n1 2 1\n1 3 2\n"
    ),
    "heavy edge": ValueBug(TREE_GENERATOR, WEIGHTED_TREE, "max(a[2::3]) > 5000", "2\n1 2 5001\n"),
}

# The two methods that the hook overrides, and testlib's documented meaning of `wnext`.
TESTLIB = """
class random_t {
    unsigned long long seed;
public:
    int next(int n) { return 0; }
    double next() { return 0; }
    int next(int low, int high) { return low + next(high - low + 1); }
    double next(double low, double high) { return low + next() * (high - low); }
    int wnext(int low, int high, int type) {
        int result = next(low, high);
        for (int i = 0; i < type; i++) result = std::max(result, next(low, high));
        for (int i = 0; i < -type; i++) result = std::min(result, next(low, high));
        return result;
    }
} rnd;
"""
_INTEGER_BUG = make_threshold_bug("", -(10**9), 10**9)
_REAL_BUG = make_threshold_bug("", -1e9, 1e9, "max(a) > 2.5", "2.51", HAS_TWO_DECIMALS)
NATIVE = {
    "rand() % 2000001 - 1000000": _INTEGER_BUG,
    "(rand() % 2001 - 1000) * 3": _INTEGER_BUG,
    "(long long)(wide() % 2000000001) - 1000000000": _INTEGER_BUG,
    "(int)(engine() % 2001) - 1000": _INTEGER_BUG,
    "uniform_int_distribution<int>(-1e9, 1e9)(engine)": _INTEGER_BUG,
    "uniform_real_distribution<double>(-1e9, 1e9)(engine)": _REAL_BUG,
    "normal_distribution<>(0, 1000)(engine)": _REAL_BUG,
    "rand() / (double)RAND_MAX * 2000 - 1000": _REAL_BUG,
    "rnd.next(-1000000000, 1000000000)": _INTEGER_BUG,
    "rnd.next(-1e6, 1e6)": _REAL_BUG,
    "rnd.wnext(-1000000, 1000000, 3)": _INTEGER_BUG,
    "rnd.wnext(-1000000, 1000000, -2)": _INTEGER_BUG,
}
# One compilation serves every style. Its argument is an index into NATIVE.
NATIVE_GENERATOR = f"""#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <random>
#include "testlib.h"
using namespace std;
void print(int x) {{ printf("%d", x); }}
void print(long long x) {{ printf("%lld", x); }}
void print(double x) {{ printf("%.2f", x); }}
int main(int, char **arguments) {{
    mt19937 engine(1);
    mt19937_64 wide(2);
    int n = rand() % 50 + 1;
    printf("%d\\n", n);
    for (int i = 1; i <= n; putchar(i++ < n ? ' ' : '\\n')) switch (atoi(arguments[1])) {{
        {" ".join(f"case {index}: print({value}); break;" for index, value in enumerate(NATIVE))}
    }}
}}"""

REAL_ARRAY = make_array_constraint(-1e9, 1e9)
FIXED = {
    "threshold": ValueBug("3\n7 83 12\n", make_array_constraint(1, 100), "max(a) > 50", "1\n51\n"),
    "negative": ValueBug("2\n-918273645 5\n", SIGNED_ARRAY, "min(a) < -50", "1\n-51\n"),
    "lower bound": ValueBug("1\n918273\n", make_array_constraint(500, 10**6), "a", "1\n500\n"),
    "opposites": ValueBug(
        "3\n-918273645 4 918273645\n",
        SIGNED_ARRAY,
        "any(x and -x in a for x in a)",
        "2\n1 -1\n",
    ),
    "neighbours": ValueBug(
        "2\n918273645 918273646\n", SIGNED_ARRAY, "a[-1] - a[0] == 1", "2\n0 1\n"
    ),
    "small difference": ValueBug(
        "3\n8 1 7\n", make_array_constraint(1, 9), "n == 3 and a[0] - 1 == a[2] > 2", "3\n4 1 3\n"
    ),
    "few digits": ValueBug("2\n-3.25 734512.918273645\n", REAL_ARRAY, "max(a) > 2.5", "1\n3\n"),
    "fraction": ValueBug("1\n-734512.918273645\n", REAL_ARRAY, "a[0] % 1", "1\n0.1\n"),
    "fixed decimals": ValueBug(
        "1\n734512.91\n", f"{REAL_ARRAY} and words[1][-3] == '.'", "a[0] > 2.5", "1\n2.51\n"
    ),
    "edge weights": ValueBug(
        "3\n1 2 918273645\n2 3 564738291\n", WEIGHTED_TREE, "a[2] > a[-1]", "3\n1 2 2\n1 3 1\n"
    ),
    "long array": ValueBug(
        f"100\n{' '.join(str((-7) ** 7 + 9973 * index) for index in range(100))}\n",
        SIGNED_ARRAY,
        "n == 100 and a[0] < -50",
        f"100\n-51{' 0' * 99}\n",
    ),
}

# Generators of other shapes than one array.
MIXED = {
    "several cases": ValueBug(
        "t = randint(1, 20)\nprint(t)\nfor _ in range(t):\n"
        "    print(randint(1, 10**12), randint(2, 10**6))",
        "len(a) == 2 * n > 0 and min(a[::2]) > 0 and min(a[1::2]) > 1",
        "any(x >= 2**32 for x in a[::2])",
        "1\n4294967296 2\n",
    ),
    "matrix": ValueBug(
        "h, w = randint(1, 30), randint(1, 30)\nprint(h, w)\n"
        "for _ in range(h): print(*choices(range(-9999, 10000), k=w))",
        "n > 0 < a[0] and len(a) == 1 + n * a[0]",
        "min(a[1:]) <= -128",
        "1 1\n-128\n",
    ),
    "points": ValueBug(
        "points = {(randint(-10**4, 10**4), randint(-10**4, 10**4)) for _ in range(randint(1, 99))}"
        "\nprint(len(points))\nfor point in sorted(points): print(*point)",
        "len(a) == 2 * n > 0",
        "any(x < -300 and y > 700 for x, y in zip(a[::2], a[1::2]))",
        "1\n-301 701\n",
    ),
    "increasing times": ValueBug(
        "n = randint(2, 99)\nprint(n)\nt = 0\nfor _ in range(n): t += randint(1, 10**6); print(t)",
        "len(a) == n > 1 and 0 < a[0] and a == sorted(set(a))",
        "any(y - x > 3600 for x, y in zip(a, a[1:]))",
        "2\n1\n3602\n",
    ),
    "queries": ValueBug(
        "q = randint(1, 99)\nprint(q)\nfor _ in range(q):\n"
        "    print(*((1, randint(-10**5, 10**5)) if random() < 0.5 else (2, randint(1, 10**9))))",
        "len(a) == 2 * n > 0 and set(a[::2]) <= {1, 2}",
        "any(kind == 1 and x < -999 for kind, x in zip(a[::2], a[1::2]))",
        "1\n1 -1000\n",
    ),
    "sorted bounds": ValueBug(
        "print(*sorted(randrange(1, 10**18) for _ in range(2)))",
        "len(a) == 1 and 0 < n <= a[0]",
        "a[0] - n >= 10**6",
        "1 1000001\n",
    ),
    "prices": ValueBug(
        "n = randint(1, 40)\nprint(n)\n"
        "for _ in range(n): print('%d.%02d' % divmod(randint(1, 10**7), 100))",
        "len(a) == n > 0 < min(a) and all(x[-3:-2] == '.' for x in words[1:])",
        "max(a) >= 655.36",
        "1\n655.36\n",
    ),
    "random magnitude": ValueBug(
        make_array_generator("randint(1, 10 ** randint(1, 18))"),
        make_array_constraint(1, 10**18),
        "max(a) > 2**53",
        "1\n9007199254740993\n",
    ),
    "shuffled": ValueBug(
        "a = [2 * randint(1, 10**8) + 1 for _ in range(randint(2, 60))]\nshuffle(a)\n"
        "print(len(a))\nprint(*a)",
        "len(a) == n > 1 and all(x > 2 and x % 2 for x in a)",
        "min(a) > 1000 and len(set(a)) > 1",
        "2\n1001 1003\n",
    ),
    "square": ValueBug(
        "print(randint(1, 10**9) ** 2)",
        "not a and n > 0 and round(n**0.5) ** 2 == n",
        "n > 10**6",
        "1002001\n",
    ),
    "exponential": ValueBug(
        make_array_generator("1 + int(expovariate(1e-6))"),
        make_array_constraint(1, 10**9),
        "max(a) > 32767",
        "1\n32768\n",
    ),
    "knapsack": ValueBug(
        "n = randint(1, 99)\ncapacity = randint(1, 10**9)\nprint(n, capacity)\n"
        "for _ in range(n): print(randint(1, capacity), randint(1, 10**9))",
        "len(a) == 2 * n + 1 > 1 and min(a) > 0 and max(a[1::2]) <= a[0]",
        "max(a[1::2]) > 100000",
        "1 100001\n100001 1\n",
    ),
}
