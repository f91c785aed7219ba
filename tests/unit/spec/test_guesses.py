"""Guessed and suggested constraints. A slash is a line break, and a semicolon ends a sample."""

from random import Random

import pytest

from puzzlepad.core.errors import InputError
from puzzlepad.core.messages import LANGUAGES
from puzzlepad.spec.generation.generator import InputGenerator
from puzzlepad.spec.inference.samples.guesses import guess_constraints
from puzzlepad.spec.inference.samples.layout_search import list_layouts
from puzzlepad.spec.inference.samples.suggestions import suggest_constraints
from puzzlepad.spec.reader import read_input
from puzzlepad.spec.syntax.parser import parse_spec
from puzzlepad.spec.validation import validate_input

ARRAY = "N/A_1 ... A_N"
PAIRS = "N/L R for i in 1..N"
EDGES = "N M/U V for i in 1..M"
GRID = "N M/S_i for i in 1..N/S: string"


def read_samples(spec_text, samples):
    spec = parse_spec(spec_text.replace("/", "\n"))
    return spec, [read_input(spec, x.replace("/", "\n")) for x in samples.split(";") if x]


def list_codes(spec_text, samples, **options):
    return [guess.code for guess in guess_constraints(*read_samples(spec_text, samples), **options)]


def create_generator(spec_text, samples):
    lines = spec_text.split("/") + list_codes(spec_text, samples)
    return InputGenerator(parse_spec("\n".join(lines)))


@pytest.mark.parametrize(
    ("spec_text", "samples", "expected"),
    [
        (ARRAY, "4/-7 30 12 12", "-7 <= A_i <= 30"),
        (ARRAY, f"2/-{'7' * 3000} 5", "-10^3000 <= A_i <= 10^3000"),
        (ARRAY, "5/2 5 1 4 3", "A: permutation"),
        (ARRAY, "6/3 8 20 21 40 77", "A: increasing"),
        (ARRAY, "7/5 2 2 9 5 5 2", "A_i in {2, 5, 9}"),
        (ARRAY, "5/90 45 315 180 135", "A_i % 45 = 0"),
        (ARRAY, "6/5 2 2 6 1 3", "A_i <= N"),
        (ARRAY, "6/-1 1 1 3 2 4", "A_i < i"),
        ("N M/A_1 ... A_N/B_1 ... B_M", "2 2/7 9/8 8", "M = N"),
        (PAIRS, "4/1 5/7 9/2 3/4 8", "L_i < R_i"),
        ("N K", "9 4;5 5;30 7", "K <= N"),
        ("T/repeat T:/ N/ A_1 ... A_N", "3/1/5/2/6 7/1/9", "1 <= T <= 8"),
        (EDGES, "4 3/1 2/3 2/4 3;3 3/1 2/2 3/3 1", "graph(N, U, V): simple, connected"),
        ("N/U V for i in 1..N-1", "4/2 1/2 3/4 3", "tree(N, U, V)"),
        (GRID, "2 4/S..#/.#..", "|S_i| = M"),
        (GRID, "2 4/S..#/.#..", "S: [#.S]"),
        (GRID, "2 4/S..#/.#..;2 3/..#/#S.", 'count(S, "S") = 1'),
        ("N/G_{i,1} ... G_{i,N} for i in 1..N", "3/0 4 9/4 0 2/9 2 0", "G: symmetric"),
        ("N/S for i in 1..N/S: string", "5/up/down/up/up/down", 'S_i in {"down", "up"}'),
        ("S/S: string", "7:05;9:30", "S: /[79][:](0[5-9]|1[0-9]|2[0-9]|3[0])/"),
        ("S/S: string", "1+2;3+2;GO=2", "S: /([13][+][2]|([G][O])[=][2])/"),
        (
            "S/S: string",
            "abdccadb;ddcabbca",
            'count(S, "a") = 2; count(S, "b") = 2; count(S, "c") = 2; count(S, "d") = 2',
        ),
        ("N/S/S: string", "2/abcabc;3/aabbccabc", "|S| = 3*N"),
        ("N/S for i in 1..N/S: string", "3/ab/cd/ef;2/abcde/cdefg", "|S_i| = |S_1|"),
        (PAIRS, "3/91 7/39 13/44 11", "L_i % R_i = 0"),
        ("N/K A_1 ... A_N for i in 1..N", "2/1 5 8/2 9 4;2/1 3 3/2 7 1", "K_i = i"),
        (ARRAY, "3/2 1 1;4/3 3 4 1;2/2 1", "A_i != i"),
        ("N/G_{i,1} ... G_{i,N} for i in 1..N", "3/1 2 3/3 1 2/1 3 2", "G_i: distinct"),
        (GRID, "3 4/EEE./..../#..#;2 7/E....#./.EE..#.", 'count(S, "E") = 3'),
        ("S/S: string", "thequickbrownfox", "S: [a-z]"),
        ("S/S: string", "(()());()", "S: balanced"),
        ("X/X: real", "1.50;2.25", "X: 2 decimals"),
    ],
)
def test_invariant_of_the_samples_is_guessed(spec_text, samples, expected):
    assert expected in list_codes(spec_text, samples)


def test_generated_grids_keep_the_border_of_the_samples():
    generator = create_generator(GRID, "4 5/#####/#..##/#.#.#/#####")
    for seed in range(5):
        top, *rows, bottom = generator.generate_input(seed, 5).split()[2:]
        assert set(top + bottom + "".join(row[0] + row[-1] for row in rows)) == {"#"}


@pytest.mark.parametrize(("spec_text", "samples"), [("N", "3"), ("N", "5000"), ("A B", "2 1")])
def test_one_small_sample_leaves_enough_variety(spec_text, samples):
    generator = create_generator(spec_text, samples)
    assert len({generator.generate_input(seed) for seed in range(100)}) >= 50


def test_a_huge_stated_length_does_not_overflow():
    assert list_codes("S/S: [A-Z]/|S| <= 10^3000", "") == ["1 <= |S|"]


def test_only_open_sides_are_guessed():
    stated = f"{PAIRS}/1 <= N <= 100/L <= R <= 50"
    assert list_codes(stated, "2/3 9/4 4", bounds_only=True) == ["3 <= L_i"]
    assert list_codes(f"{stated}/0 <= L", "2/3 9/4 4", bounds_only=True) == []


def test_stated_property_is_strengthened_but_not_repeated():
    stated, samples = f"{ARRAY}/1 <= N, A <= 99", "9/1 4 9 16 25 36 49 64 81;5/2 3 9 10 12"
    assert list_codes(f"{stated}/A: sorted", samples) == ["A: increasing"]
    assert list_codes(f"{stated}/A: increasing", samples) == []


@pytest.mark.parametrize(
    "spec_text",
    [ARRAY, "N K/500 <= K <= N", "A/A <= -5", "S X/S: string/X: real", f"{EDGES}/tree(N, U, V)"],
)
def test_spec_without_samples_is_completed_for_generation(spec_text):
    spec, _ = read_samples(spec_text, "")
    assert validate_input(spec, create_generator(spec_text, "").generate_input(1))


def test_arbitrary_samples_satisfy_their_guesses():
    rng = Random(2)
    unusual_tokens = [
        "-1",
        "0",
        "07",
        "0.5",
        "9" * 90,
        "9" * 999,
        "#.",
        '"',
        "\\",
        "a/]",
        "()",
        "\x07",
    ]
    for _ in range(60):
        tokens = ["1", "2", "3", *rng.sample(unusual_tokens, 2)]
        width, height = rng.randint(1, 3), rng.randint(1, 4)
        rows = (" ".join(rng.choices(tokens, k=width)) for _ in range(height))
        sample = "\n".join([f"{height} {rng.randint(1, 4)}", *rows])
        layout_text = list_layouts([sample])[0].text
        spec = parse_spec(layout_text)
        guesses = guess_constraints(spec, [read_input(spec, sample)])
        assert all(guess.reason.render(lang) for guess in guesses for lang in LANGUAGES)
        assert validate_input(parse_spec(layout_text + "\n".join(x.code for x in guesses)), sample)


@pytest.mark.parametrize(
    ("spec_text", "samples", "invalid_input", "expected"),
    [
        (ARRAY, "4/7 1 9 3", "4/3 9 3 1", "A: distinct"),
        (ARRAY, "4/7 1 9 9", "1/7", "2 <= N"),
        (PAIRS, "3/1 5/4 9/2 3", "3/1 5/4 3/2 9", "L_i <= R_i"),
        (EDGES, "4 3/1 2/3 2/4 3", "4 3/1 2/2 3/3 1", "graph(N, U, V): connected"),
    ],
)
def test_first_suggestion_is_the_broken_promise(spec_text, samples, invalid_input, expected):
    spec, sample_values = read_samples(spec_text, samples)
    [values] = read_samples(spec_text, invalid_input)[1]
    suggestions = suggest_constraints(spec, sample_values, values)
    assert suggestions[0].code == expected
    assert len(suggestions) <= 3


def test_sample_itself_gets_no_suggestion():
    spec, sample_values = read_samples(ARRAY, "4/7 1 9 3")
    assert suggest_constraints(spec, sample_values, sample_values[0]) == []


def test_count_applies_to_one_string_of_an_array():
    spec = parse_spec('N\nS_i for i in 1..N\nS: [#.]\ncount(S_N, "#") = 2')
    assert validate_input(spec, "2\n#..\n#.#")
    with pytest.raises(InputError):
        validate_input(spec, "2\n#..\n#..")
