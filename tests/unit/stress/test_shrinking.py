"""Shrinking yields a valid input with the same kind of failure, for any order of runs."""

import shutil
from random import Random

import pytest

from puzzlepad.core.runs import RunRequest
from puzzlepad.stress.shrink import text_reduction
from puzzlepad.stress.shrink.sort_key import count_tokens
from tests.support.stressing import build_program, render_messages, run_stress_test
from tests.unit.stress import problems
from tests.unit.stress.problems import HELD_OUT, READ_TOKENS, TUNED

PROBLEMS = TUNED | HELD_OUT


def is_valid_input(files, text):
    return (
        build_program("validator.py", files["validator.py"])(RunRequest("", text)).outcome
        == "finished"
    )


@pytest.mark.parametrize("name", PROBLEMS)
@pytest.mark.slow
def test_generator_passes_reach_minimum_through_valid_inputs(name):
    problem = PROBLEMS[name]
    if not (problem.is_python or shutil.which("g++")):
        pytest.skip("g++ is absent")
    result = run_stress_test(problem.get_files(has_validator=False), max_inputs=2000)
    assert count_tokens(result.failure.text) == problem.min_tokens
    files = problem.get_files()
    assert all(is_valid_input(files, text) for text in set(result.solution_inputs))


def format_rows(*rows):
    return "".join(" ".join(map(str, row)) + "\n" for row in rows)


def make_large_input(name, item_count):
    rng, side = Random(1), int(item_count**0.5)
    labels = rng.sample(range(1, item_count + 1), item_count)
    match name:
        case "strictly increasing":
            return format_rows([item_count], rng.choices(range(1, 1001), k=item_count))
        case "cycles":
            return format_rows([item_count], labels)
        case "islands":
            return format_rows(
                [side, side], *(["".join(rng.choices(".#", k=side))] for _ in range(side))
            )
        case "diameter":
            return format_rows(
                [item_count], *((labels[rng.randrange(v)], labels[v]) for v in range(1, item_count))
            )
        case "components":
            return format_rows(
                [item_count // 2, item_count],
                *(rng.sample(range(1, item_count // 2), 2) for _ in labels),
            )
        case "stale maximum":
            cases = (rng.choices(labels, k=rng.randint(1, 2 * side)) for _ in range(side))
            return format_rows([side], *(row for case in cases for row in ([len(case)], case)))


@pytest.mark.parametrize(
    "name", ["strictly increasing", "cycles", "islands", "diameter", "components", "stale maximum"]
)
@pytest.mark.slow
def test_large_fixed_test_is_minimized_without_generator(name):
    files = TUNED[name].get_files() | {"big.in": make_large_input(name, 100_000)}
    del files["gen.py"]
    result = run_stress_test(files)
    assert count_tokens(result.failure.text) == TUNED[name].min_tokens
    assert is_valid_input(files, result.failure.text)
    assert sum(map(len, result.solution_inputs)) < 12 * len(files["big.in"])
    assert "edits that the validator accepts" in render_messages(result)


def test_long_list_is_truncated_in_one_step():
    files = {
        "sol.py": "input(); print(max(map(int, input().split())) // 2)",
        "brute.py": "input(); print(max(map(int, input().split())))",
        "validator.py": "assert int(input()) == len(input().split()) > 0",
        "big.in": f"50000\n{' '.join(['7'] * 50_000)}\n",
    }
    assert list(map(count_tokens, run_stress_test(files).solution_inputs[:2])) == [50_001, 51]


@pytest.mark.parametrize(
    ("validator", "failure_condition", "text", "min_tokens"),
    [
        (
            problems.ARRAY.format(1, 999),
            "{17, 900} < set(a)",
            format_rows([999], range(1, 1000)),
            3,
        ),
        (problems.ARRAY.format(1, 999), "a[0] >= 700", format_rows([999], *[[5]] * 999), 701),
        (
            "n, *a = numbers()\nassert len(a) == n - 1\n"
            "assert all(0 < p < v for v, p in enumerate(a, 2))",
            "any(a[p - 1] > 1 for p in a[1:] if p > 1)",
            format_rows([500], (v // 2 for v in range(2, 501))),
            4,
        ),
        (
            "n, q, *a = numbers()\nassert len(a) == n + 2 * q and all(0 < i <= n for i in a[n:])",
            "any(a[i + 1] == 77 for i in a[a[0] + 2 :])",
            format_rows([300, 100], range(300), *((i, 3 * i) for i in range(1, 101))),
            5,
        ),
    ],
    ids=["two values", "a threshold", "parents", "queries"],
)
def test_text_edits_repair_dependent_tokens(validator, failure_condition, text, min_tokens):
    solution = f"{READ_TOKENS}a = numbers()\nassert not ({failure_condition})"
    result = run_stress_test(
        {"validator.py": READ_TOKENS + validator, "sol.py": solution, "a.in": text}
    )
    assert count_tokens(result.failure.text) == min_tokens


def test_counts_are_repaired_without_a_layout(monkeypatch):
    monkeypatch.setattr(text_reduction, "list_input_layouts", lambda _: [])
    validator = """
count, *lines = sys.stdin.read().splitlines()
assert int(count) == len(lines) and all(int(x.split()[0]) == len(x.split()) - 1 for x in lines)
"""
    files = {
        "validator.py": f"import sys{validator}",
        "sol.py": READ_TOKENS + "assert not any('q' in word for word in words)",
        "a.in": "3\n2 ab c\n3 de fqg h\n1 i\n",
    }
    assert run_stress_test(files).failure.text == "1\n1 q\n"


@pytest.mark.parametrize("text", ["", "\n\n", "x", "3\n\n1 2\n", "-1 0\n- -\n", "2\n٣ 1e9\n9" * 3])
def test_text_reduction_handles_malformed_input(text):
    result = run_stress_test({"validator.py": "", "sol.py": "1 / 0", "a.in": text})
    assert count_tokens(result.failure.text) == 0


@pytest.mark.parametrize("has_validator", [False, True])
def test_shrinking_preserves_failure_kind(has_validator):
    solution = READ_TOKENS + "n = numbers()[0]\nif n > 9: [][0]\nif n > 5: 1 / 0\nprint('wrong')"
    files = TUNED["cycles"].get_files(has_validator=has_validator) | {"sol.py": solution}
    result = run_stress_test(files, saved_inputs=[format_rows([30], range(1, 31))])
    assert "IndexError" in result.failure.run.stderr
    assert count_tokens(result.failure.text) == 11


def test_choice_pass_minimizes_failure_that_needs_large_input():
    files = TUNED["overflowing sum"].get_files(has_validator=False)
    result = run_stress_test(files | {"sol.py": f"{files['ref.py']}\nassert len(words) <= 700"})
    assert count_tokens(result.failure.text) == 701


@pytest.mark.parametrize("has_validator", [False, True])
@pytest.mark.parametrize("name", ["knapsack", "stale maximum"])
@pytest.mark.slow
def test_result_is_independent_of_batch_size_and_order(name, has_validator):
    def get_outcome(**driver_options):
        result = run_stress_test(
            TUNED[name].get_files(has_validator=has_validator), seed=3, **driver_options
        )
        return result.first_failure.text, result.failure.text, render_messages(result)

    def sample_half(requests):
        return Random(len(requests)).sample(requests, (len(requests) + 1) // 2)

    assert (
        get_outcome()
        == get_outcome(batch_size=8, reorder=reversed)
        == get_outcome(batch_size=31, reorder=sample_half)
    )


def test_mutation_runs_after_a_number_is_lowered():
    files = {
        "validator.py": READ_TOKENS
        + "assert len(words) == int(words[0]) + 2 and int(words[1]) > 0",
        "sol.py": READ_TOKENS + "assert words[2:] not in (list('aab'), list('bb'))",
        "a.in": "3 7\na a b\n",
    }
    assert run_stress_test(files).failure.text == "2 1\nb b\n"
