"""A spec alone, with no generator and no validator, shrinks a failure through valid inputs."""

import pytest

from puzzlepad.core.runs import RunRequest
from puzzlepad.spec.syntax.parser import parse_spec
from puzzlepad.stress.input_shape import describe_input_size
from puzzlepad.stress.shrink.sort_key import count_tokens
from tests.support.stressing import build_program, render_messages, run_stress_test
from tests.unit.stress.problems import HELD_OUT, READ_TOKENS, TUNED
from tests.unit.stress.test_shrinking import format_rows, make_large_input

PROBLEMS = TUNED | HELD_OUT
ARRAY = "N\nA_1 ... A_N\n1 <= N <= 200000\n"
SPECS = {
    "strictly increasing": f"{ARRAY}1 <= A_i <= 1000",
    "cycles": f"{ARRAY}A: permutation",
    "islands": "H W\nS_i for i in 1..H\n1 <= H, W <= 500\nS: [.#]\n|S_i| = W",
    "diameter": "N\nU_i V_i for i in 1..N-1\n1 <= N <= 200000\ntree(N, U, V)",
    "components": "N M\nU_i V_i for i in 1..M\n2 <= N <= 10^5\n0 <= M <= 10^5\n"
    "graph(N, U, V): no loops",
    "stale maximum": "T\nrepeat T:\n N\n A_1 ... A_N\n1 <= T, N <= 1000\n1 <= A_i <= 10^9",
}


def shrink_text(spec, text, failure_condition):
    """`failure_condition` is Python, over the list `words` of the input's tokens."""
    solution = f"{READ_TOKENS}assert not ({failure_condition})"
    files = {"input.spec": spec, "sol.py": solution, "a.in": text}
    return run_stress_test(files)


@pytest.mark.parametrize("name", SPECS)
def test_large_fixed_test_is_minimized_through_valid_inputs(name):
    files = PROBLEMS[name].get_files()
    validator = build_program("validator.py", files.pop("validator.py"))
    del files["gen.py"]
    text = make_large_input(name, 5000)
    result = run_stress_test(files | {"input.spec": SPECS[name], "big.in": text})
    assert count_tokens(result.failure.text) == PROBLEMS[name].min_tokens
    assert {validator(RunRequest("", x)).outcome for x in result.solution_inputs} == {"finished"}
    assert sum(map(len, result.solution_inputs)) < 12 * len(text)
    assert "edits that the spec allows" in render_messages(result)


@pytest.mark.parametrize(
    ("spec", "text", "failure_condition", "expected"),
    [
        (f"{ARRAY}500 <= A_i <= 10^6", "3\n918273 777 5000\n", "words[2:]", "2\n500 500\n"),
        ("M X\n1 <= X <= M <= 10^9", "918273 918000\n", "int(words[0]) > 70", "71 1\n"),
        ("X\nX: 2 decimals\n0 <= X <= 999", "734.91\n", "float(words[0]) > 2.5", "2.51\n"),
        ("S\nS: [a-z]\n1 <= |S| <= 9", "wzqzk\n", "len(set(words[0])) < len(words[0])", "aa\n"),
        ("S\nS: [a-z]\n1 <= |S| <= 9", "wzqzk\n", "len(set(words[0])) > 2", "abc\n"),
        ('N\n1 <= N <= 99\nexclude "1"\nexclude "2"', "77\n", "words", "3\n"),
        (
            'repeat until 0 0:\n ""\n A B\n0 <= A, B <= 9',
            "\n5 6\n\n7 8\n0 0\n",
            "words[2:]",
            "\n0 1\n0 0\n",
        ),
        (
            "N\nU_i V_i for i in 1..2\n1 <= N <= 10^30\ngraph(N, U, V): simple",
            f"{10**30}\n5 {10**29}\n7 5\n",
            "words",
            "3\n1 2\n1 3\n",
        ),
    ],
    ids=[
        "lower bound",
        "dependent bound",
        "real",
        "tie",
        "letters",
        "exclusions",
        "sentinel",
        "huge",
    ],
)
def test_values_reach_the_least_that_the_spec_allows(spec, text, failure_condition, expected):
    assert shrink_text(spec, text, failure_condition).failure.text == expected


def test_values_of_a_long_input_are_simplified():
    text = format_rows([3000], range(1000, 4000))
    result = shrink_text("N\nA_1 ... A_N\nN = 3000\n7 <= A_i <= 9999", text, "words")
    assert result.failure.text == format_rows([3000], [7] * 3000)


def test_resampling_finds_a_failure_that_no_edit_reaches():
    text = format_rows([40], range(40))
    condition = "words[0] == '2' or len(set(words)) > 40"
    result = shrink_text(f"{ARRAY}0 <= A_i <= 99\nsum(A) >= 150", text, condition)
    assert count_tokens(result.failure.text) == 3


def test_validator_overrides_a_spec_that_does_not_fit():
    files = TUNED["cycles"].get_files() | {"big.in": make_large_input("cycles", 100)}
    del files["gen.py"]
    result = run_stress_test(files | {"input.spec": "A B\n1 <= A, B <= 9"})
    assert count_tokens(result.failure.text) == 4


@pytest.mark.parametrize(
    ("spec", "location", "size"),
    [
        ("T\nrepeat T:\n A\n", "Test case 2, line 2", "3 test cases"),
        ("N\nA_i for i in 1..N\n1 <= N <= 9\n", "Line 2", "n = 3"),
    ],
)
def test_messages_take_the_cases_from_the_spec(spec, location, size):
    files = {"input.spec": f"{spec}1 <= A <= 9", "a.in": "3\n4\n5\n6\n", "a.ans": "1\n2\n3\n"}
    result = run_stress_test(files | {"sol.py": "print(1, 0, 3, sep='\\n')"})
    assert f"{location}: expected 2" in render_messages(result)
    assert str(describe_input_size(files["a.in"], parse_spec(files["input.spec"]))) == size
