"""Times `puzzlepad stress` at three sizes, on a problem that no target's row uses.

The problem is to count the different numbers in a list. The bug takes -x for x.
"""

import shutil
import tempfile
from pathlib import Path

from tests.benchmarks import shell_loop
from tests.benchmarks.command_line import count_passed_inputs, run_puzzlepad
from tests.benchmarks.measure import format_duration, format_table, make_timer

SIZES = (10, 100_000, 1_000_000)
SECONDS = 10
COLUMNS = ["Programs", "Items", "Build and one run", "One run", "Stress, per input"]
COLUMNS += ["Shell loop, per input", "Find and shrink", "Tokens left"]

CPP_START = "#include <bits/stdc++.h>\nusing namespace std;\nint main(int, char **words) {\n"
CPP_READ = CPP_START + "cin.tie(0)->sync_with_stdio(0); int n; cin >> n; vector<int> a(n);\n"
PROGRAMS = {
    ".cpp": {
        "gen": CPP_START
        + r"""mt19937 rng(atoi(words[1])); int n = SIZE; printf("%d\n", n);
        while (n--) printf("%d%c", int(rng() % (2 * SIZE)) - SIZE, n ? ' ' : '\n'); }""",
        "sol": CPP_READ
        + """for (int &x : a) cin >> x, x = VALUE; sort(a.begin(), a.end());
        cout << unique(a.begin(), a.end()) - a.begin() << endl; }""",
        "brute": CPP_READ
        + """vector<bool> seen(2 * SIZE); for (int x; cin >> x;) seen[x + SIZE] = true;
        cout << count(seen.begin(), seen.end(), true) << endl; }""",
        "validator": CPP_READ
        + "for (int &x : a) if (!(cin >> x) || x < -SIZE || x >= SIZE) return 1;"
        + "return n < 1 || cin >> n; }",
    },
    ".py": {
        "gen": "import random, sys\nrandom.seed(sys.argv[1])\nprint(SIZE)\n"
        "print(' '.join(str(random.randrange(-SIZE, SIZE)) for _ in range(SIZE)))",
        "sol": "input()\nprint(len({VALUE for x in map(int, input().split())}))",
        "brute": "input()\nprint(len(set(input().split())))",
        "validator": "n, *a = map(int, open(0).read().split())\n"
        "assert n == len(a) and -SIZE <= min(a) and max(a) < SIZE",
    },
}


def build_report(seed: int) -> str:
    suffixes = [".cpp", ".py"] if shutil.which("g++") else [".py"]
    return format_table(
        COLUMNS, [measure_row(suffix, size, seed) for suffix in suffixes for size in SIZES]
    )


def measure_row(suffix: str, size: int, seed: int) -> list[str]:
    with tempfile.TemporaryDirectory() as name:
        directory = Path(name)

        def write_programs(value):
            for role, text in PROGRAMS[suffix].items():
                text = text.replace("SIZE", str(size)).replace("VALUE", value)
                (directory / f"{role}{suffix}").write_text(text)

        def time_stress(*options):
            """Returns the command's seconds and its CompletedProcess."""
            done = []
            arguments = [
                "stress",
                f"sol{suffix}",
                f"--ref=brute{suffix}",
                f"--seed={seed}",
                *options,
            ]
            return make_timer(lambda: done.append(run_puzzlepad(arguments, directory)))(), done[0]

        generator, validator = f"--gen=gen{suffix}", f"--validator=validator{suffix}"
        write_programs("abs(x)")
        time_stress(generator, validator, "--seconds=0.001", "--save=fail")  # Builds them all.
        shrink, _ = time_stress(generator, validator, "--save=fail")
        tokens = len((directory / "fail").read_text().split())

        write_programs("x")
        for role in shell_loop.ROLES if suffix == ".cpp" else ():
            shell_loop.compile_program(directory, role)
        inputs = 20 if size < 1000 else 2
        loop = shell_loop.run_loop(directory, suffix, seed, inputs)[0] / inputs
        build, once = (time_stress("--input=input")[0] for _ in range(2))
        seconds, done = time_stress(generator, f"--seconds={SECONDS}")
    times = build, once, seconds / count_passed_inputs(done), loop, shrink
    return [
        "C++" if suffix == ".cpp" else "Python",
        f"{size:,}",
        *map(format_duration, times),
        str(tokens),
    ]
