"""Readings and samples become one spec. The readings are written out, so no reader is involved."""

from random import Random

import pytest

from puzzlepad.core.errors import InputError
from puzzlepad.spec.generation.generator import InputGenerator
from puzzlepad.spec.inference.infer import assemble_spec
from puzzlepad.spec.inference.readings import (
    BlockMention,
    Fact,
    FormatMention,
    LineMention,
    Reading,
    ValueMention,
)
from puzzlepad.spec.statement.model import Sentence
from puzzlepad.spec.syntax.parser import parse_spec
from puzzlepad.spec.validation import validate_input


def make_reading(*parts, text="A sentence.", section="input", powers=(), is_understood=True):
    """`parts` are mentions, facts, and the codes of facts."""
    facts = [Fact(x) if isinstance(x, str) else x for x in parts if isinstance(x, str | Fact)]
    mentions = [part for part in parts if not isinstance(part, str | Fact)]
    sentence = Sentence(text, section, 0, guessed_powers=powers)
    return Reading(sentence, tuple(mentions), tuple(facts), is_understood)


def make_line(*values, **fields):
    mentions = (ValueMention(x) if isinstance(x, str) else x for x in values)
    return LineMention(tuple(mentions), **fields)


def assemble_checked_spec(samples, *readings):
    """Also checks what holds for every result: it accepts `samples`, and generates an input."""
    spec = parse_spec(assemble_spec(samples, readings))
    for text in (*samples, InputGenerator(spec).generate_input(1, 3)):
        validate_input(spec, text)
    return spec


def list_codes(spec):
    return [" ".join(code.split()) for code in spec.code_lines if code]


def list_doubts(spec, kind):
    return [doubt.text for doubt in spec.doubts if doubt.kind == kind]


SIZE = make_reading(make_line("n"), "1 <= n <= 100")
ARRAY = make_reading(make_line(ValueMention("a", count="n")), "1 <= a_i <= 50")
ARRAY_SAMPLE = "3\n4 7 9\n"


@pytest.mark.parametrize("samples", [[], [ARRAY_SAMPLE]])
def test_a_fully_read_statement_is_complete_and_ignores_the_samples_invariants(samples):
    spec = assemble_checked_spec(samples, SIZE, ARRAY)
    assert list_codes(spec) == ["n", "a_1 ... a_n", "1 <= n <= 100", "1 <= a_i <= 50"]
    assert not spec.doubts


def test_a_line_is_commented_with_its_sentence():
    reading = make_reading(make_line("n"), "1 <= n <= 100", text="Read n (1 <= n <= 100).")
    assert "1 <= n <= 100  # “Read n (1 <= n <= 100).”" in assemble_spec([], [reading])


@pytest.mark.parametrize("code", ["a_i <= 8", "1 <= z <= 5", "a_i <=", "assert n", "x y", "n\nm"])
def test_a_broken_or_malformed_fact_quotes_its_sentence(code):
    reading = make_reading(code, text="Some\npromise.")
    spec = assemble_checked_spec([ARRAY_SAMPLE], SIZE, ARRAY, reading)
    assert list_doubts(spec, "check") == ["Some promise."]
    assert list(spec.variables) == ["n", "a"]
    assert not spec.assertions


def test_a_story_about_other_names_is_ignored():
    story = make_reading("1 <= z <= 5", section="legend")
    assert not assemble_checked_spec([ARRAY_SAMPLE], story, SIZE, ARRAY).doubts


def test_a_sentence_that_is_not_understood_keeps_the_samples_invariants_as_guesses():
    reading = make_reading(is_understood=False)
    spec = assemble_checked_spec(["8\n5 3 8 1 2 7 4 6\n", "4\n2 4 1 3\n"], SIZE, ARRAY, reading)
    assert any("permutation" in text for text in list_doubts(spec, "guess"))


def test_a_restored_power_is_a_guess():
    reading = make_reading(make_line("n"), "1 <= n <= 10^5", powers=("10^5",))
    assert list_doubts(assemble_checked_spec(["7\n"], reading), "guess") == ["1 <= n <= 10^5"]


def test_bounds_from_several_sentences_merge():
    spec = assemble_checked_spec(
        [],
        make_reading(make_line("n", "m", "k"), "1 <= n, m, k", "n, m <= 50"),
        make_reading("k <= 30", "k <= n", "2 <= k", "90 >= k"),
    )
    assert list_codes(spec)[1:] == ["1 <= n, m <= 50", "2 <= k <= min(n, 30)"]


def test_nouns_choose_the_subject():
    spec = assemble_checked_spec(
        [],
        SIZE,
        make_reading(make_line(ValueMention(None, ("weight",), "integer", "n"))),
        make_reading(make_line(ValueMention(None, ("price",), "integer", "n"))),
        make_reading(Fact("1 <= @ <= 7", ("weight",)), Fact("0 <= @ <= 9", ("price",))),
    )
    assert list_codes(spec)[-2:] == ["1 <= A_i <= 7", "0 <= B_i <= 9"]
    assert not spec.doubts


@pytest.mark.parametrize(
    ("block", "header", "sample"),
    [
        (BlockMention("sentinel", "0"), "repeat until 0:", "1\n5\n2\n3 4\n0\n"),
        (BlockMention("eof"), "repeat until EOF:", "1\n5\n2\n3 4\n"),
    ],
)
def test_cases_may_end_without_a_count(block, header, sample):
    spec = assemble_checked_spec([sample], make_reading(block), SIZE, ARRAY)
    assert list_codes(spec)[:3] == [header, "n", "a_1 ... a_n"]


def test_the_lines_after_the_number_of_cases_repeat():
    counter = ValueMention("t", counted_nouns=("test", "case"))
    spec = assemble_checked_spec([], make_reading(make_line(counter), "1 <= t <= 9"), SIZE, ARRAY)
    assert list_codes(spec)[:4] == ["t", "repeat t:", "n", "a_1 ... a_n"]
    assert not spec.doubts


def test_a_row_of_digits_without_spaces_is_a_string():
    row = make_line(ValueMention(None, kind="integer", count="w"), row_count="h")
    spec = assemble_checked_spec(
        ["2 3\n101\n011\n"],
        make_reading(make_line("h", "w"), "1 <= h, w <= 9"),
        make_reading(row, "@ in {0, 1}"),
    )
    validate_input(spec, "1 4\n0110\n")
    for text in ("1 4\n011\n", "1 4\n0120\n"):
        with pytest.raises(InputError):
            validate_input(spec, text)


def test_the_statement_chooses_among_layouts_that_fit_the_samples():
    spec = assemble_checked_spec(
        ["2 2\n1 5\n7 3\n"],
        make_reading(make_line("p", "q"), "1 <= p, q <= 9"),
        make_reading(make_line(row_count="q")),
    )
    assert list_codes(spec)[0] == "p q"
    assert list_codes(spec)[1].endswith("1..q")


@pytest.mark.parametrize(
    ("format_line", "expected"),
    [("u_i v_i for i in 1..n-1", "tree(n, u, v)"), ("p_2 ... p_n", "tree(n, p)")],
)
def test_a_tree_takes_its_arguments_from_the_layout(format_line, expected):
    reading = make_reading(FormatMention(("n", format_line)), "2 <= n <= 9", "tree(@)")
    spec = assemble_checked_spec([], reading)
    assert list_codes(spec)[-1] == expected
    assert not spec.doubts


def test_contradictory_constraints_are_quoted():
    spec = assemble_checked_spec([], SIZE, make_reading("n >= 200", text="It is large."))
    assert spec.doubts


def test_no_format_and_no_sample_is_an_error():
    with pytest.raises(InputError, match="No input format"):
        assemble_spec([" \n"], [make_reading("1 <= n <= 5")])


def test_blank_lines_of_the_samples_are_generated():
    counter = ValueMention("t", counted_nouns=("case",))
    spec = assemble_checked_spec(["2\n\n5\n\n7\n"], make_reading(make_line(counter)), SIZE)
    assert InputGenerator(spec).generate_input(1, 2).split("\n")[1::2] == ["", "", ""]


def test_query_forms_name_their_operands():
    spec = assemble_checked_spec(
        [],
        make_reading(make_line("n", "q"), "1 <= n, q <= 9"),
        make_reading(make_line(ValueMention("a", count="n")), "1 <= a_i <= 7"),
        make_reading(make_line(row_count="q")),
        make_reading("1 <= i <= j <= n", text="`1 i j`: print a sum."),
        make_reading("1 <= x <= 5", text="`2 x`: add x."),
    )
    validate_input(spec, "2 2\n7 7\n1 1 2\n2 5\n")
    with pytest.raises(InputError):
        validate_input(spec, "2 1\n8 7\n2 5\n")
    assert not spec.doubts


def test_a_scalar_and_an_array_may_share_a_name():
    spec = assemble_checked_spec(
        [],
        make_reading(make_line("a", "n", line_number=1), "1 <= a, n <= 9"),
        make_reading(make_line(ValueMention("a", count="n"), line_number=2), "5 <= a_i <= 50"),
    )
    assert list_codes(spec) == ["a n", "A_1 ... A_n", "1 <= a, n <= 9", "5 <= A_i <= 50"]


def test_an_indexed_bound_applies_to_numbered_scalars():
    spec = assemble_checked_spec([], make_reading(make_line("t_1", "t_2"), "1 <= t_i <= 9"))
    assert list_codes(spec) == ["t_1 t_2", "1 <= t_1, t_2 <= 9"]


@pytest.mark.parametrize(
    ("code", "guesses"), [("graph(@): no loops", []), ("graph(@): directed", ["u_i != v_i"])]
)
def test_graph_facts_merge_and_unmentioned_loops_are_a_doubt(code, guesses):
    spec = assemble_checked_spec(
        [],
        make_reading(make_line("n", "m"), "2 <= n <= 9", "n <= m <= 20"),
        make_reading(make_line("u", "v", row_count="m"), "graph(@): connected", code),
    )
    [graph_line] = [line for line in list_codes(spec) if line.startswith("graph(n, u, v)")]
    assert "connected" in graph_line
    assert code.partition(": ")[2] in graph_line
    assert list_doubts(spec, "guess") == guesses


def test_an_unused_size_is_guessed_to_be_a_length():
    size = make_reading(make_line(ValueMention("n", ("length",))), "1 <= n <= 9")
    word = make_reading(make_line(ValueMention("s", kind="string")), "s: [ab]")
    assert list_doubts(assemble_checked_spec([], size, word), "guess") == ["|s| = n"]


def test_a_line_that_is_mentioned_twice_keeps_the_other_lines_names():
    spec = assemble_checked_spec(
        ["3\n4 7\n5 1\n2 2\n"],
        SIZE,
        make_reading(make_line(ValueMention(None, ("point",)), row_count="n")),
        make_reading(make_line("x", "y"), "1 <= x, y <= 99"),
    )
    assert list_codes(spec)[:2] == ["n", "x_i y_i for i in 1..n"]


def test_a_format_may_show_the_last_two_rows():
    lines = ("n", "a_1", "a_2", ":", "a_{n-1}", "a_n")
    reading = make_reading(FormatMention(lines), "1 <= n, a_i <= 9")
    assert list(assemble_checked_spec(["1\n4\n"], reading).variables) == ["n", "a"]


def test_comments_are_in_the_requested_language():
    assert "예제" in assemble_spec([ARRAY_SAMPLE], [], lang="ko")


@pytest.mark.parametrize("seed", range(3))
def test_random_readings_give_a_usable_spec(seed):
    random = Random(seed)
    names = ("n", "m", "a", "i", "x_1", "for", None, None)
    counts = (None, None, "n", "m", "?", "2", "n-1", "a", "(")
    codes = ("1 <= n <= 9", "@ <= n", "@: [ab]", "tree(@)", "graph(@): simple", "@: distinct")
    codes += ("a: real", "|@| = m", "m < n", "n < m", "@ in {0, 1}", "a: permutation", "a_i > 5")
    blocks = (BlockMention("count"), BlockMention("sentinel", "0"), BlockMention("eof"))

    def draw_reading():
        values = [
            ValueMention(random.choice(names), (), random.choice((None, "string")), count)
            for count in random.choices(counts, k=random.randrange(3))
        ]
        line = make_line(*values, row_count=random.choice(counts))
        return make_reading(random.choice((line, line, *blocks)), *random.sample(codes, 2))

    for _ in range(10):
        sample = random.choice((ARRAY_SAMPLE, "3 2\n1 2\n2 3\n", "2 2\nab\nba\n"))
        assemble_checked_spec([sample], *(draw_reading() for _ in range(random.randrange(4))))


@pytest.mark.parametrize(("kind", "expected"), [(None, "string"), ("integer", "integer")])
def test_bars_mean_a_length_unless_the_value_is_a_number(kind, expected):
    reading = make_reading(make_line(ValueMention("s", kind=kind)), "1 <= |s| <= 9")
    assert assemble_checked_spec([], reading).variables["s"].kind == expected


def test_a_guarantee_about_other_names_is_quoted():
    story = make_reading("z <= 5", text="It is guaranteed that z <= 5.", section="legend")
    spec = assemble_checked_spec([ARRAY_SAMPLE], story, SIZE, ARRAY)
    assert list_doubts(spec, "check") == ["It is guaranteed that z <= 5."]


def test_facts_past_the_limit_are_quoted_and_bounds_are_still_guessed(monkeypatch):
    monkeypatch.setattr("puzzlepad.spec.inference.draft.MAX_ATTEMPT_COUNT", 1)
    spec = assemble_checked_spec([ARRAY_SAMPLE], SIZE, ARRAY)
    assert list_doubts(spec, "check")
    assert "1 <= a_i <= 50" not in list_codes(spec)


def test_a_count_without_a_lower_bound_starts_at_1():
    spec = assemble_checked_spec([ARRAY_SAMPLE], make_reading(make_line("n"), "n <= 9"), ARRAY)
    assert list_doubts(spec, "guess") == ["1 <= n <= 9"]


def test_an_unrelated_story_does_not_exclude_ties():
    story = make_reading(text="The gym is full.", section="legend", is_understood=False)
    spec = assemble_checked_spec(["5\n1 2 3 4 5\n"], story, SIZE, ARRAY)
    validate_input(spec, "3\n7 7 2\n")


def test_a_row_count_is_simplified():
    rows = make_reading(make_line("x", row_count="2*1+n+n - (n+2*1) - 1"), "1 <= x <= 5")
    assert list_codes(assemble_checked_spec([], SIZE, rows))[1] == "x_i for i in 1..n-1"


def test_a_range_from_two_sentences_quotes_both():
    first = make_reading(make_line("n"), "n <= 9", text="At most 9.")
    text = assemble_spec([], [first, make_reading("0 < n", text="Positive.")])
    assert "0 < n <= 9  # “Positive.”, “At most 9.”" in text


def test_a_fixed_height_suggests_a_fixed_width():
    grid = make_reading(make_line(ValueMention("g", count="?"), row_count="2"))
    spec = assemble_checked_spec(["2\n5 6\n7 8\n"], SIZE, grid)
    validate_input(spec, "1\n5 6\n7 8\n")


def test_one_value_in_each_row_is_not_a_grid():
    rows = make_reading(make_line(ValueMention("a", count="n"), row_count="n"), "1 <= a <= 9")
    assert list_codes(assemble_checked_spec(["1\n5\n"], SIZE, rows))[1] == "a_i for i in 1..n"


def test_a_stated_number_of_strings_is_an_array():
    words = make_reading(make_line(ValueMention("s", kind="string", count="n")))
    assert list_codes(assemble_checked_spec(["2\nab cd\n"], SIZE, words))[1] == "s_1 ... s_n"


def test_stated_counts_may_differ_although_the_samples_are_square():
    sizes = make_reading(make_line("n", "m"), "1 <= n, m <= 9")
    grid = make_reading(make_line(ValueMention("g", count="m"), row_count="n"), "0 <= g <= 9")
    promise = make_reading(is_understood=False)
    spec = assemble_checked_spec(["2 2\n1 2\n3 1\n"], sizes, grid, promise)
    validate_input(spec, "1 2\n1 2\n")


def test_a_start_is_guessed_not_to_exceed_its_end():
    ends = ValueMention("s", ("start",)), ValueMention("e", ("end",))
    rows = make_reading(make_line(*ends, row_count="n"), "1 <= s, e <= 50")
    assert "s_i <= e_i" in list_codes(assemble_checked_spec(["1\n2 8\n"], SIZE, rows))


def test_rows_without_a_count_do_not_repeat_if_every_sample_has_one():
    rows = make_reading(make_line("x", "y", row_count="?"), "1 <= x, y <= 50")
    assert list_codes(assemble_checked_spec(["3 4\n", "9 2\n"], rows))[0] == "x y"
