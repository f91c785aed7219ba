"""Generator arguments and scheduling, and the plausibility of inputs with forced choices."""

import pytest

from puzzlepad.core.errors import InputError
from puzzlepad.stress.generation.arguments import parse_arguments
from puzzlepad.stress.helper_errors import MIN_HELPER_TIME_LIMIT
from tests.support.stressing import build_program, render_messages, run_stress_test

COUNTING = {
    "ref.py": "input(); print(len(input().split()))",
    "sol.py": "input(); print(min(3, len(input().split())))",
}
format_row_code = "print(n)\nprint(*(random.randint({}, {}) for _ in range(n)))".format


def test_argument_template_is_split_and_expanded():
    template = parse_arguments("-n={2..8} 'a b' { -3 .. -1 } {SEED}")
    assert template.expand_placeholders(77, [6, 0]) == ("-n=8", "a b", "-3", "77")
    assert parse_arguments("").expand_placeholders(5, []) == ("5",)


@pytest.mark.parametrize("template", ["{8..2}", "{n}", "{1..1e9}", "{2-8}", "'open"])
def test_malformed_template_error_quotes_the_template(template):
    with pytest.raises(InputError, match="arguments") as caught:
        parse_arguments(template)
    assert template in caught.value.render("ko")


@pytest.mark.parametrize("source", ["random", "random.SystemRandom()", "None"])
def test_range_arguments_stay_in_bounds_and_shrink(source):
    values = "range(n)" if source == "None" else f"({source}.randint(1, 9) for _ in range(n))"
    generator = f"import random, sys\nn = int(sys.argv[2])\nprint(n)\nprint(*{values})"
    result = run_stress_test(
        COUNTING | {"gen.py": generator}, arguments={"gen.py": "-n {2..900} {seed}"}
    )
    assert result.failure.text.split()[0] == "4"
    assert all(2 <= int(text.split()[0]) <= 900 for text in result.solution_inputs)


def test_seed_is_passed_on_stdin():
    generator = "n = int(input()) * 7919 % 9 + 1\nprint(n)\nprint(*range(n))"
    assert run_stress_test(COUNTING | {"gen.py": generator}).failure.text == "4\n0 1 2 3\n"


def test_size_argument_is_detected():
    generator = f"import random, sys\nn = int(sys.argv[1])\n{format_row_code(1, 9)}"
    result = run_stress_test(COUNTING | {"gen.py": generator}, seed=2_000)
    assert result.failure.text.split()[0] == "4"
    assert "takes its argument for a size" in render_messages(result)


def test_missing_argument_error_includes_hint():
    result = run_stress_test(COUNTING | {"gen.py": "import sys\nprint(sys.argv[2])"})
    assert '--gen "gen.py {2..8} {seed}"' in render_messages(result)


def test_generator_uses_helper_time_limit():
    limits, generate = (
        [],
        build_program("gen.py", "import random\nprint(1)\nprint(random.random())"),
    )
    run_stress_test(
        COUNTING
        | {"gen.py": lambda request, time_limit: limits.append(time_limit) or generate(request)},
        max_inputs=3,
    )
    assert set(limits) == {MIN_HELPER_TIME_LIMIT}


def test_generators_are_profiled_lazily():
    generators = {
        f"gen{n:02}.py": f"import random\nn = 9\n{format_row_code(1, 9)}" for n in range(100)
    }
    result = run_stress_test(COUNTING | generators)
    assert result.failure
    assert len(generators.keys() & result.run_counts.keys()) <= 4


@pytest.mark.parametrize("seed", range(3))
def test_zero_size_is_tried_only_if_generator_produces_it(seed):
    files = {
        "ref.py": "import sys\nprint(max(map(int, sys.stdin.read().split()[1:]), default=-1))",
        "sol.py": "import sys\nprint(max(map(int, sys.stdin.read().split()[1:]), default=0))",
    }
    rare = run_stress_test(
        files | {"gen.py": f"import random\nn = random.randrange(20000)\n{format_row_code(1, 99)}"},
        seed=seed,
        max_inputs=60,
    )
    assert (rare.failure, rare.is_conclusive) == (None, True)
    frequent = run_stress_test(
        files | {"gen.py": f"import random\nn = random.randrange(5)\n{format_row_code(1, 99)}"},
        seed=seed,
    )
    assert frequent.failure.text.split() == ["0"]


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("separator", [" ", "\n"])
def test_shrinking_avoids_implausible_zeros_and_duplicates(seed, separator):
    row_code = format_row_code(0, 10**12)[:-1]
    generator = f"import random\nn = random.randrange(500)\n{row_code}, sep={separator!r})"
    read = "import sys\nn, *a = sys.stdin.read().split()\n"
    files = {"ref.py": f"{read}print(len(a))", "sol.py": f"{read}print(min(3, len(set(a))) or -1)"}
    count, *values = map(
        int, run_stress_test(files | {"gen.py": generator}, seed=seed).failure.text.split()
    )
    assert (count, sorted(values)) == (4, [1, 2, 3, 4])


@pytest.mark.parametrize("seed", range(3))
def test_signed_values_shrink_toward_zero(seed):
    files = {
        "gen.py": f"import random\nn = random.randint(1, 9)\n{format_row_code(-(10**9), 10**9)}",
        "ref.py": "input(); print(sum(map(int, input().split())))",
        "sol.py": "input(); *a, = map(int, input().split()); print(sum(a) + (min(a)<0<max(a)))",
    }
    assert sorted(run_stress_test(files, seed=seed).failure.text.split()) == ["-1", "1", "2"]
