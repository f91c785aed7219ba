"""Shrinking reaches the exact least values, and gives the solution only valid inputs."""

import shutil
from decimal import ROUND_DOWN, Decimal
from random import Random

import pytest

from puzzlepad.core.runs import RunRequest
from puzzlepad.stress.generation.plausibility import PlausibilityModel
from puzzlepad.stress.shrink import decimals
from tests.support.stressing import build_program, run_stress_test
from tests.unit.stress import value_problems
from tests.unit.stress.value_problems import FIXED, MIXED, NATIVE, PYTHON, PYTHON_PRELUDE

GENERATED = PYTHON | MIXED

with_and_without_validator = pytest.mark.parametrize("has_validator", [False, True])


def check_minimum(bug, files, has_validator, **options):
    result = run_stress_test(bug.get_files(has_validator=has_validator) | files, **options)
    expected = bug.minimum if has_validator else bug.unvalidated_minimum or bug.minimum
    assert (result.failure.text, result.is_phase_expired) == (expected, False)
    validator = build_program("validator.py", bug.get_files(has_validator=True)["validator.py"])
    runs = {text: validator(RunRequest("", text)) for text in result.solution_inputs}
    assert [text for text, run in runs.items() if run.outcome != "finished"] == []


@with_and_without_validator
@pytest.mark.parametrize("name", GENERATED)
@pytest.mark.slow
def test_python_generator_reaches_the_least_values(name, has_validator):
    bug = GENERATED[name]
    check_minimum(bug, {"gen.py": PYTHON_PRELUDE + bug.source}, has_validator)


@pytest.mark.parametrize(
    ("style", "has_validator"),
    [*((style, False) for style in NATIVE), *((style, True) for style in list(NATIVE)[::5])],
)
@pytest.mark.skipif(not shutil.which("g++"), reason="g++ is absent")
@pytest.mark.slow
def test_native_generator_reaches_the_least_values(style, has_validator):
    files = {"gen.cpp": value_problems.NATIVE_GENERATOR, "testlib.h": value_problems.TESTLIB}
    arguments = {"gen.cpp": str(list(NATIVE).index(style))}
    check_minimum(NATIVE[style], files, has_validator, arguments=arguments)


@pytest.mark.parametrize("name", FIXED)
def test_fixed_test_reaches_the_least_values(name):
    check_minimum(FIXED[name], {"a.in": FIXED[name].source}, has_validator=True)


def test_real_printed_in_full_reaches_its_boundary():
    files = {
        "gen.py": f"{PYTHON_PRELUDE}print(uniform(-1e9, 1e9))",
        "sol.py": "assert float(input()) <= 2.5",
    }
    assert 2.5 < float(run_stress_test(files).failure.text) < 2.5011


def test_timeout_is_not_bisected_to_its_boundary():
    files = {
        "gen.py": f"{PYTHON_PRELUDE}print(randint(1, 10**18))",
        "sol.py": "if int(input()) > 10**7: raise TimeoutError",
    }
    result = run_stress_test(files)
    assert 10**7 < int(result.failure.text) <= 2 * 10**7
    assert len({text for text in result.solution_inputs if int(text) > 10**7}) < 10


def test_weight_may_equal_a_vertex_but_other_ties_stay_implausible():
    rng = Random(0)
    model = PlausibilityModel(
        [f"2\n1 2 {rng.randint(1, 10**9)}\n2 3 {rng.randint(1, 10**9)}\n" for _ in range(9)]
    )
    assert model.is_plausible("2\n1 2 1\n2 3 2\n")
    assert not model.is_plausible("2\n1 1 5\n2 3 6\n")
    assert not model.is_plausible("2\n1 2 5\n2 3 5\n")


@pytest.mark.parametrize("zero", ["0", "0.0", "-0.00"])
def test_real_zero_is_implausible_unless_sampled(zero):
    assert not PlausibilityModel(["1\n0.25\n"]).is_plausible(f"1\n{zero}\n")
    assert PlausibilityModel(["2\n0.00 1\n"]).is_plausible(f"2\n{zero} 3\n")


def test_fixed_point_numbers_agree_with_decimal():
    rng = Random(0)
    for _ in range(300):
        token, count = repr(rng.uniform(-9, 9) * 10.0 ** rng.randint(-2, 17)), rng.randrange(7)
        expected = Decimal(token).quantize(Decimal(10) ** -count, ROUND_DOWN) + 0
        assert decimals.format_number(decimals.parse_number(token), count) == f"{expected:f}"
