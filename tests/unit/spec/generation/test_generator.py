"""Generated inputs are valid by construction, varied, deterministic, and within the size limit."""

import os
import subprocess
import sys
from itertools import islice
from random import Random

import pytest

from puzzlepad.core.errors import InputError
from puzzlepad.spec.generation import generator as generator_module
from puzzlepad.spec.generation.drawing.state import MAX_INPUT_SIZE
from puzzlepad.spec.generation.generator import InputGenerator
from puzzlepad.spec.syntax.parser import parse_spec
from puzzlepad.spec.validation import validate_input
from sitegen.toolchain import ROOT
from tests.support.fuzzing import SCALE
from tests.unit.spec.generation.example_specs import SPECS, expand_spec, make_generator
from tests.unit.spec.generation.random_specs import write_random_specs


@pytest.mark.parametrize("name", SPECS)
def test_constraints_are_met_without_shrinking_the_input(name, monkeypatch):
    """Rejection alone would need a smaller profile: 40 random values are seldom a permutation."""
    spec = parse_spec(expand_spec(SPECS[name]))
    generator = InputGenerator(spec)
    relax_profile, relaxed = generator_module.relax_profile, []

    def record_relaxation(random, profile, attempt, **options):
        result = relax_profile(random, profile, attempt, **options)
        relaxed.append(result != profile)
        return result

    monkeypatch.setattr(generator_module, "relax_profile", record_relaxation)
    for seed in range(8 * SCALE):
        validate_input(spec, generator.generate_input(seed, (1, 3, 7, 12, 25, 40)[seed % 6]))
    assert sum(relaxed) < SCALE
    for text in generator.list_previews() + [x.text for x in islice(generator.list_inputs(0), 12)]:
        validate_input(spec, text)


def test_random_specs_give_valid_inputs_or_an_error_with_a_line():
    rng, generated_count = Random(SCALE), 0
    for _ in range(60 * SCALE):
        text = write_random_specs(rng, rng.choice([2, 3, 9, 100, 10**9]))[1]
        try:
            spec = parse_spec(text)
            generator = InputGenerator(spec)
        except InputError as error:
            assert 1 <= error.line <= len(text.splitlines()), text  # noqa: PT017
            continue
        for size in 2, 5, 15:
            validate_input(spec, generator.generate_input(0, size))
        generated_count += 1
    assert generated_count > 40 * SCALE


@pytest.mark.parametrize(
    ("text", "key", "line"),
    [
        ("N; 1 <= N", "no_upper", 1),
        ("N; A_1 ... A_N; N <= 9; A <= 9", "no_lower", 2),
        ("N; S; N = 1; S: [a-z]", "no_length", 2),
        ("N; 1 <= N <= 5; N >= 6", "conflict", 3),
        ("A B; 1 <= A, B <= 10^9; A < B; B < A", "conflict", 4),
        ("N; A_1 ... A_N; 5 <= N <= 9; 1 <= A <= 4; A: distinct", "conflict", 5),
        ("N; A_1 ... A_N; 5 <= N <= 9; 1 <= A <= 4; sum(A) = 3", "conflict", 5),
        ("N M; U_i V_i for i in 1..M; N = 4; 7 <= M <= 9; graph(N, U, V): simple", "conflict", 5),
        ("S; S: [a-c]; S: [x-z]; |S| = 1", "conflict", 3),
        ("N; 24 <= N <= 28; N: prime", "unmet", 3),
        ("A B; 1 <= A, B <= 10^9; A*A = 2*B*B", "unmet", 3),
        ('N; N = 1; exclude "1"', "unmet", 3),
        ("N; A_1 ... A_N; N = 10^9; A = 1", "too_large", 2),
        ("S; S: [a-z]; |S| = 10^9", "too_large", 1),
    ],
)
def test_an_unusable_spec_is_reported_at_its_line(text, key, line):
    with pytest.raises(InputError) as caught:
        make_generator(text)
    assert (caught.value.message.key, caught.value.line) == (f"generation.{key}", line)
    assert caught.value.render("ko") != caught.value.render("en")


@pytest.mark.parametrize(
    "text",
    [
        "N; 1 <= N <= 100",
        "N; 1 <= N <= 10^5",
        "A B; 0 < A, B < 10",
        "S; S: [()], balanced; |S| <= 50",
        "N; P_2 ... P_N; 1 <= N <= 50; tree(N, P)",
        "N; P_1 ... P_N; 1 <= N <= 8; P: permutation",
    ],
)
def test_consecutive_seeds_give_mostly_different_inputs(text):
    assert len(set(map(make_generator(text).generate_input, range(100)))) >= 70


def test_consecutive_seeds_cover_a_spec_with_few_inputs():
    texts = set(map(make_generator("N; 1 <= N <= 45").generate_input, range(7, 52)))
    assert texts == {f"{number}\n" for number in range(1, 46)}


@pytest.mark.parametrize(
    ("text", "size", "first_line"),
    [
        (SPECS["array"], 7, "7"),
        (SPECS["connected"], 50, "50 50"),
        (SPECS["queries"], 30, "30 30"),
        ("N; A_1 ... A_N; 5 <= N <= 20; A = 0", 1, "5"),
        ("N; A_1 ... A_N; 5 <= N <= 20; A = 0", "max", "20"),
        ("N; 1 <= N <= 10^18", "max", str(10**18)),
        ("N; 1 <= N <= 20", 7, "7"),
    ],
)
def test_a_requested_size_is_met_as_nearly_as_the_spec_allows(text, size, first_line):
    generator = make_generator(text)
    assert {generator.generate_input(x, size).split("\n")[0] for x in range(3)} == {first_line}


def test_the_largest_input_is_within_the_limit():
    generator = make_generator("N M; G_i for i in 1..N; 1 <= N, M <= 10^9; |G| = M; G: [.#]")
    height, width, *rows = generator.generate_input(0, "max").split()
    assert (len(rows), len(rows[0])) == (int(height), int(width))
    assert 0.99 * MAX_INPUT_SIZE < int(height) * int(width) <= MAX_INPUT_SIZE


def test_copied_cases_meet_their_sum():
    text = "T; repeat T:;   N;   A_1 ... A_N; T = 1000; 1 <= N <= 9; 1 <= A <= N; sum(N) = 3000"
    lines = make_generator(text).generate_input(0, 5).splitlines()[1:]
    lengths = list(map(int, lines[::2]))
    assert (len(lengths), sum(lengths)) == (1000, 3000)
    assert lengths == [len(line.split()) for line in lines[1::2]]


def test_an_excluded_input_is_skipped():
    generator = make_generator('N; 1 <= N <= 3; exclude "2"')
    assert [each.text for each in generator.list_inputs(0)] == ["1\n", "3\n"]
    assert set(map(generator.generate_input, range(9))) == {"1\n", "3\n"}


def test_previews_are_short_and_different():
    previews = make_generator(SPECS["cases"]).list_previews()
    assert len(set(previews)) == 3
    assert max(len(each.split()) for each in previews) <= 15


def test_inputs_do_not_depend_on_the_hash_seed():
    program = (
        "from tests.unit.spec.generation.example_specs import SPECS, make_generator\n"
        "for text in SPECS.values(): print(make_generator(text).generate_input(1, 9))"
    )
    environment = {"PYTHONPATH": f"{ROOT / 'pysrc'}{os.pathsep}{ROOT}", "PYTHONHASHSEED": "1"}
    command = [sys.executable, "-c", program]
    output = subprocess.check_output(command, env=os.environ | environment, text=True)
    assert output == "".join(f"{make_generator(x).generate_input(1, 9)}\n" for x in SPECS.values())


@pytest.mark.parametrize(
    "text",
    [
        "N M; G_{i,1} ... G_{i,M} for i in 1..N; 1 <= N <= 50; M = 0; G = 1",
        "X; X: real; 0 <= X <= 10^120",
        "N; X_i | Y_i for i in 1..N; 1 <= N <= 9; 1 <= X <= 2; 3 <= Y <= 4",
    ],
)
def test_an_input_that_the_reader_would_refuse_or_misread_is_not_returned(text, monkeypatch):
    monkeypatch.setattr("puzzlepad.spec.reader.MAX_EMPTY_ITERATIONS", 10)
    validate_input(parse_spec(expand_spec(text)), make_generator(text).generate_input(0, "max"))
