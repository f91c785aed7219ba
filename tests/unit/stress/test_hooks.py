"""Hooks make unmodified generators replayable, and preserve their semantics."""

import shutil
from collections import Counter
from itertools import pairwise

import pytest

from puzzlepad.core.runs import RunRequest
from puzzlepad.stress.generation import hooks
from tests.support.stressing import build_program, execute_request, render_messages, run_stress_test

needs_compiler = pytest.mark.skipif(not shutil.which("g++"), reason="g++ is absent")

# Any two numbers trigger the bug, and no generator here is likely to produce so few unforced.
COUNTING = {
    "ref.py": "input(); print(len(input().split()))",
    "sol.py": "input(); print(min(1, len(input().split())))",
}
TESTLIB = """
#include <cstdio>
#include <cstdlib>
class random_t {
    unsigned long long seed;
    unsigned long long bits() { return (seed = seed * 6364136223846793005ULL + 1) >> 33; }
public:
    void setSeed(long long value) { seed = value; }
    int next(int n) { return bits() % n; }
    long long next(long long n) { return bits() % n; }
    double next() { return bits() / 2147483648.0; }
    int next(int low, int high) { return low + next(high - low + 1); }
} rnd;
"""


def make_python_generator(prelude, size, values):
    return f"{prelude}\nn = {size}\nprint(n)\nprint(*{values})\n"


def make_native_generator(prelude, size, value, postlude=""):
    return f"""{prelude}
    int n = {size};
    static int a[20000];
    for (int i = 0; i < n; i++) a[i] = {value};
    {postlude};
    printf("%d\\n", n);
    for (int i = 0; i < n; i++) printf("%d%c", a[i], i < n - 1 ? ' ' : '\\n');
    }}"""


IMPORT_RANDOM, RANDOM_SIZE = "from random import *", "randint(1, 20000)"
format_list_code = "[{} for _ in range(n)]".format
C_INCLUDES = "#include <stdio.h>\n#include <stdlib.h>\n#include <time.h>\n"
CPP_INCLUDES = f"{C_INCLUDES}#include <algorithm>\n#include <random>\n"
PYTHON = {
    "unseeded": make_python_generator(
        "import random", f"random.{RANDOM_SIZE}", format_list_code("random.randrange(99)")
    ),
    "by argument": make_python_generator(
        f"{IMPORT_RANDOM}\nimport sys\nseed(sys.argv[1])",
        RANDOM_SIZE,
        format_list_code("choice('abc')"),
    ),
    "by clock": make_python_generator(
        f"{IMPORT_RANDOM}\nimport time\nseed(time.time())", RANDOM_SIZE, "choices('abc', k=n)"
    ),
    "fixed seed": make_python_generator(
        f"{IMPORT_RANDOM}\nseed(42)", RANDOM_SIZE, "choices('ab', [1, 2], k=n)"
    ),
    "own Random": make_python_generator(
        f"{IMPORT_RANDOM}\nr = Random(5)", f"r.{RANDOM_SIZE}", "r.sample(range(10**9), n)"
    ),
    "floats": make_python_generator(
        IMPORT_RANDOM, "1 + int(random() * 20000)", format_list_code("int(uniform(0, 9))")
    ),
    "bits": make_python_generator(IMPORT_RANDOM, "1 + getrandbits(14)", "randbytes(n)"),
    "curves": make_python_generator(
        IMPORT_RANDOM,
        RANDOM_SIZE,
        format_list_code("int(gauss(0, 1) + expovariate(1) + triangular())"),
    ),
    "shuffle": make_python_generator(
        IMPORT_RANDOM, RANDOM_SIZE, "(shuffle(a := [*range(n)]) or a)"
    ),
    "exit": make_python_generator(IMPORT_RANDOM, RANDOM_SIZE, format_list_code("randint(1, 9)"))
    + "import sys; sys.exit()",
    "retries": make_python_generator(
        IMPORT_RANDOM,
        RANDOM_SIZE,
        format_list_code("next(x for x in iter(random, 2) if x > 0.5) > 0"),
    ),
    "thread": f"{IMPORT_RANDOM}\nimport threading\ndef main():\n"
    f" n = {RANDOM_SIZE}; print(n); print(*range(n))\n"
    "threading.Thread(target=main).start()",
}
NATIVE = {
    "gen.c": make_native_generator(
        f"{C_INCLUDES}int main() {{ srand(time(0));", "rand() % 20000 + 1", "rand() % 99"
    ),
    "gen_file.c": make_native_generator(
        f'{C_INCLUDES}int main() {{ freopen("a.in", "w", stdout);',
        "rand() % 20000 + 1",
        "rand() % 99",
    ).removesuffix("}")
    + "fclose(stdout); }",
    "gen_remainder.cpp": make_native_generator(
        f"{CPP_INCLUDES}using namespace std;\nint main() {{ mt19937_64 g(random_device{{}}());",
        "g() % 20000 + 1",
        "g() % 99",
    ),
    "gen_distributions.cpp": make_native_generator(
        f"{CPP_INCLUDES}int main(int, char **v) {{ std::mt19937 g(atoi(v[1]));",
        "std::uniform_int_distribution<>(1, 20000)(g)",
        "std::uniform_real_distribution<>(0, 99)(g)",
        "std::shuffle(a, a + n, g)",
    ),
    "gen_testlib.cpp": make_native_generator(
        '#include "testlib.h"\nint main(int, char **v) { rnd.setSeed(atoi(v[1]));',
        "rnd.next(1, 20000)",
        "rnd.next(99LL) * rnd.next()",
    ),
}


@pytest.mark.parametrize(
    "files",
    [
        *(pytest.param({"gen.py": source}, id=name) for name, source in PYTHON.items()),
        *(
            pytest.param({name: source, "testlib.h": TESTLIB}, id=name, marks=needs_compiler)
            for name, source in NATIVE.items()
        ),
    ],
)
@pytest.mark.slow
def test_unmodified_generator_is_replayed(files):
    result = run_stress_test(COUNTING | files)
    assert len(result.failure.text.split()) == 3
    assert "smaller random numbers" in render_messages(result)


def test_recording_preserves_python_generator_output():
    for name, source in PYTHON.items():
        program = build_program("gen.py", source, ())
        plain, recorded = (
            execute_request(
                program,
                RunRequest(
                    "gen.py", args=("1",), files=(hooks.make_control_file(3, (), record_count=n),)
                ),
            )
            for n in (0, 1)
        )
        text, choices = hooks.split_record(recorded.stdout)
        assert (text, bool(choices)) == (plain.stdout, True), name


def test_unhooked_generator_is_resampled():
    unhooked = make_python_generator("import sys", "int(sys.argv[1]) * 7919 % 97 + 1", "range(n)")
    result = run_stress_test(COUNTING | {"gen.py": unhooked})
    assert result.failure.text == "2\n0 1\n" != result.first_failure.text
    assert "tried more seeds." in render_messages(result)


REPEATING = {
    "gen.py": f"""{IMPORT_RANDOM}
row = lambda source=Random(): print(*(source.randint(0, 10**9) for _ in range(3)))
row(Random(7)); other = Random(8); row(Random(7))
state = other.getstate(); row(other); other.setstate(state); row(other)
for _ in range(2): seed('x'); print(random(), randint(0, 10**9))
""",
    "gen.cpp": f"""{CPP_INCLUDES}#include "testlib.h"
int main() {{
    std::mt19937 first(7), copy = first;
    printf("%d\\n%d\\n", int(first() / 2), int(copy() / 2));
    for (int i = 0; i < 2; i++) srand(7), printf("%d\\n", rand());
    for (int i = 0; i < 2; i++) rnd.setSeed(9), printf("%d\\n", rnd.next(1000000000));
}}""",
}


@pytest.mark.parametrize("name", ["gen.py", pytest.param("gen.cpp", marks=needs_compiler)])
@pytest.mark.parametrize(("forced_choices", "max_tracked"), [((), 99), (range(1, 30), 99), ((), 1)])
def test_reseeding_repeats_the_sequence(name, forced_choices, max_tracked, monkeypatch):
    monkeypatch.setattr(hooks, "MAX_TRACKED_CHOICES", max_tracked)
    program = build_program(name, REPEATING[name], (("testlib.h", TESTLIB),))
    lines = execute_request(
        program, RunRequest(name, files=(hooks.make_control_file(1, forced_choices),))
    ).stdout.splitlines()
    assert lines[::2] == lines[1::2]
    assert len(set(lines)) == 3


@pytest.mark.parametrize("name", ["gen.py", pytest.param("gen.c", marks=needs_compiler)])
def test_untracked_choices_are_uniform_and_depend_on_seed(name, monkeypatch):
    monkeypatch.setattr(hooks, "MAX_TRACKED_CHOICES", 10)
    sources = {
        "gen.py": make_python_generator(IMPORT_RANDOM, 6000, format_list_code("randrange(6)")),
        "gen.c": make_native_generator(f"{C_INCLUDES}int main() {{", 6000, "rand() % 6"),
    }
    program = build_program(name, sources[name], ())
    first, repeated, other = (
        execute_request(
            program, RunRequest(name, files=(hooks.make_control_file(seed, ()),))
        ).stdout.split()[1:]
        for seed in (1, 1, 2)
    )
    assert first == repeated
    assert first[-50:] != other[-50:]
    pairs = Counter(pairwise(first))
    assert len(pairs) == 36
    assert 110 < min(pairs.values()) <= max(pairs.values()) < 230


def test_large_fixed_size_input_is_reduced_before_resampling():
    files = COUNTING | {
        "gen.py": make_python_generator(IMPORT_RANDOM, 20000, format_list_code("randrange(99)")),
        "validator.py": "assert 1 <= int(input()) == len(input().split())",
    }
    # The fake clock advances only on generator runs, and allows 12 of them.
    requests = []
    generate = build_program("gen.py", files["gen.py"], ())
    files["gen.py"] = lambda request, time_limit: (
        requests.append(request) or generate(request, time_limit)
    )
    result = run_stress_test(files, seconds=12, clock=lambda: len(requests))
    assert len(result.failure.text.split()) == 3


def test_probabilistic_constraint_causes_no_false_failure():
    distinct = make_python_generator(
        IMPORT_RANDOM, "randint(1, 100)", format_list_code("randint(1, 10**18)")
    )
    files = COUNTING | {"gen.py": distinct, "sol.py": "input(); print(len(set(input().split())))"}
    result = run_stress_test(files)
    assert (result.failure, result.passed_count) == (None, 300)
    strict = "input(); a = input().split(); assert len(set(a)) == len(a)"
    result = run_stress_test(files | {"validator.py": strict})
    assert (result.failure, result.helper_error) == (None, None)


@pytest.mark.parametrize(("name", "variant_count"), [("gen.cpp", 2), ("singlegen.cpp", 1)])
def test_original_source_is_the_last_variant(name, variant_count):
    for source, headers in (("rand();", {}), ("rnd.next(2);", {"testlib.h": TESTLIB})):
        variants = hooks.list_source_variants(name, source, "cpp", headers)
        assert (len(variants), variants[-1]) == (variant_count, (source, headers))
    assert hooks.list_source_variants(name, "int main() {}", "cpp", {}) == [("int main() {}", {})]


def test_unhookable_sources_and_headers_are_unchanged():
    assert hooks.hook_source("gen.java", "rand()", "java") == "rand()"
    assert (
        hooks.hook_source("gen.cpp", 'puts("rand"); x.rand();', "cpp") == 'puts("rand"); x.rand();'
    )
    assert hooks.hook_header("int next(int n) {}") == "int next(int n) {}"
