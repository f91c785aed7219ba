"""Judging of the solution and the helper programs, and comparison of outputs."""

from functools import partial

import pytest

from puzzlepad.core.errors import InputError
from puzzlepad.core.messages import Message
from puzzlepad.core.runs import Run
from puzzlepad.stress.judging.comparison import Suggestion, compare_outputs, find_first_difference
from puzzlepad.stress.package.model import ComparisonOptions
from tests.support import stressing
from tests.support.stressing import render_messages

run_stress_test = partial(stressing.run_stress_test, max_inputs=50)

CORRECT = "print(2 * int(input()))"
WRONG = "n = int(input()); print(2 * n + (n >= 7))"
DOUBLING = {
    "sol.py": CORRECT,
    "ref.py": CORRECT,
    "gen.py": "import random; print(random.randrange(50))",
}
CHECKER = """
import sys
given, output, _ = (open(name).read() for name in sys.argv[1:])
assert int(output) == 2 * int(given), "not twice"
"""


def make_stub_program(outcome, **fields):
    return lambda request, time_limit: Run(outcome, **fields)


def omit_file(name, files):
    return {each: source for each, source in files.items() if each != name}


def test_correct_solution_passes_all_inputs():
    result = run_stress_test(DOUBLING, max_inputs=51)
    assert (result.failure, result.helper_error, result.passed_count) == (None, None, 50)


@pytest.mark.parametrize("name", ["gen.py", "ref.py", "validator.py", "checker.py"])
@pytest.mark.parametrize(
    "program",
    [
        "oops",
        make_stub_program("output_limit_exceeded"),
        make_stub_program("out_of_memory"),
        make_stub_program("unsupported"),
    ],
    ids=["error", "output limit", "memory", "unsupported"],
)
def test_failing_helper_is_reported(name, program):
    result = run_stress_test(DOUBLING | {name: program})
    assert (result.failure, result.helper_error.program) == (None, name)
    assert f"{name} failed" in render_messages(result)
    assert (result.helper_error.text is None) == (name == "gen.py")
    assert ("NameError" in result.helper_error.stderr) == (program == "oops")


@pytest.mark.parametrize("name", ["gen.py", "validator.py", "checker.py"])
def test_helper_timeout_is_reported(name):
    result = run_stress_test(DOUBLING | {name: make_stub_program("timed_out")})
    assert (result.failure, result.helper_error.program) == (None, name)


def test_generator_traceback_omits_hook_frames():
    stderr = run_stress_test(
        DOUBLING | {"gen.py": "import random\nrandom.randint(2, 1)"}
    ).helper_error.stderr
    assert stderr.splitlines()[1:3] == [
        '  File "gen.py", line 2, in <module>',
        "    random.randint(2, 1)",
    ]


@pytest.mark.parametrize(
    ("files", "faulty_program", "expected_text"),
    [
        ({"gen.py": "print(3)"}, "gen.py", "always prints the same"),
        ({"gen.py": ""}, "gen.py", "Both sol.py and the reference ref.py fail"),
        ({"gen.py": "import random; print(random.randint(3, 9) // 10)"}, "gen.py", "the same"),
        ({"validator.py": "assert int(input()) < 40"}, "gen.py", "validator.py rejects"),
        ({"gen.py": "print('x')"}, "gen.py", "ValueError"),
        ({"checker.py": "raise SystemExit(1)"}, "checker.py", "rejects the expected output"),
        ({"checker.py": "raise SystemExit(3)"}, "checker.py", "failed"),
        ({"checker.py": make_stub_program("crashed")}, "checker.py", "failed"),
        (
            {"ref.py": WRONG, "a.in": "8", "a.out": "16"},
            "ref.py",
            "a.out and the reference ref.py disagree",
        ),
        (
            {"ref.py": make_stub_program("finished", fault=Message("stress.outputs_match"))},
            "ref.py",
            "failed",
        ),
    ],
)
def test_helper_error_is_not_attributed_to_solution(files, faulty_program, expected_text):
    result = run_stress_test(DOUBLING | files)
    assert result.failure is None
    assert result.helper_error.program == faulty_program
    assert expected_text in render_messages(result)


def test_constant_generator_among_others_adds_remark():
    result = run_stress_test(DOUBLING | {"gen2.py": "print(99)"})
    assert result.solution_inputs.count("99\n") == 1
    assert "gen2.py always prints the same" in render_messages(result)


def test_single_test_generator_keeps_its_seed():
    single_generator = "import random; print(random.Random(1).randrange(100))"
    result = run_stress_test(omit_file("gen.py", DOUBLING) | {"singlegen.py": single_generator})
    assert (result.solution_inputs, result.helper_error) == (["17\n"], None)


def test_validator_accepts_with_status_42():
    assert run_stress_test(DOUBLING | {"validator.py": "raise SystemExit(42)"}).passed_count == 50


def test_invalid_fixed_test_is_not_run():
    files = DOUBLING | {"validator.py": "assert int(input()) < 50, 'too big'", "a.in": "99"}
    result = run_stress_test(files)
    assert "99\n" not in result.solution_inputs
    assert "rejects the test a.in, so it was not tried. AssertionError: too big" in render_messages(
        result
    )
    assert run_stress_test(omit_file("gen.py", files)).helper_error.text == "99\n"


def test_reference_timeout_leaves_input_unjudged():
    slow = "n = int(input())\nif n < 45: raise TimeoutError\nprint(2 * n)"
    result = run_stress_test(DOUBLING | {"ref.py": slow})
    assert (result.failure, result.passed_count, result.unjudged_count) == (None, 5, 45)
    assert "ref.py is too slow" in render_messages(result)
    assert int(run_stress_test(DOUBLING | {"ref.py": slow, "sol.py": WRONG}).failure.text) >= 45


def test_reference_is_skipped_on_inputs_longer_than_a_timeout():
    tests = {f"{n}.in": "1" * n for n in (200, 300, 400)}
    result = run_stress_test({"sol.py": CORRECT, "ref.py": make_stub_program("timed_out"), **tests})
    assert (result.unjudged_count, result.run_counts["ref.py"]) == (3, 1)


def test_platform_limit_on_reference_leaves_input_unjudged():
    for outcome in ("finished", "crashed"):
        result = run_stress_test(
            DOUBLING | {"ref.py": make_stub_program(outcome, doubt=Message("stress.outputs_match"))}
        )
        assert (result.failure, result.helper_error, result.unjudged_count) == (None, None, 50)


def test_checker_works_without_reference():
    result = run_stress_test(
        omit_file("ref.py", DOUBLING) | {"checker.py": CHECKER, "sol.py": WRONG}
    )
    assert result.failure.text == "7\n"
    assert "not twice" in render_messages(result)


def test_comparing_checker_without_answer_is_reported():
    comparing_checker = "import sys\nassert open(sys.argv[2]).read() == open(sys.argv[3]).read()"
    result = run_stress_test(
        omit_file("ref.py", DOUBLING) | {"checker.py": comparing_checker, "sol.py": CORRECT}
    )
    assert (result.failure, result.helper_error.message.key) == (None, "stress.error.needs_answer")


def test_checker_is_retried_without_trailing_whitespace():
    strict = "import sys\nassert open(sys.argv[2]).read() == open(sys.argv[3]).read().strip()"
    result = run_stress_test(
        DOUBLING | {"checker.py": strict, "sol.py": "print(2 * int(input()), '')"}
    )
    assert (result.failure, result.helper_error) == (None, None)
    assert result.passed_count > 1


def test_stored_answers_judge_but_do_not_shrink():
    tests = {"a.in": "3", "a.out": "6", "b.in": "30\r\n", "b.ans": "60"}
    result = run_stress_test({"sol.py": WRONG, "validator.py": "", **tests})
    assert (result.failure.text, result.failure.expected) == ("30\n", "60")
    assert "add a reference (a brute force) or a checker" in render_messages(result)
    assert run_stress_test({"sol.py": WRONG, **tests}, saved_inputs=["30"]).failure.expected == "60"
    assert "looked only" not in render_messages(run_stress_test({"sol.py": CORRECT, **tests}))
    assert "Only the tests" in render_messages(
        run_stress_test(omit_file("ref.py", DOUBLING) | tests)
    )


def test_only_crashes_and_timeouts_are_found_without_oracle():
    files = omit_file("ref.py", DOUBLING)
    assert "only for crashes" in render_messages(run_stress_test(files | {"sol.py": WRONG}))
    for error, status in (("ValueError", "error"), ("TimeoutError", "timeout")):
        failure = run_stress_test(
            files | {"sol.py": f"if int(input()) >= 7: raise {error}"}
        ).failure
        assert (failure.text, failure.judgement.status) == ("7\n", status)


def test_problem_without_inputs_is_rejected():
    with pytest.raises(InputError, match="add the problem’s statement"):
        run_stress_test(omit_file("gen.py", DOUBLING))


def test_saved_failures_are_tried_first():
    assert run_stress_test(DOUBLING, saved_inputs=["77"]).solution_inputs[0] == "77\n"


@pytest.mark.parametrize(
    ("output", "expected", "suggested"),
    [
        ("yes", "YES", [{"ignore_case": True}]),
        ("0.33333", "0.333333333", [{"tolerance": 1e-5}]),
        ("2", "2.000", [{"tolerance": 1e-9}]),
        ("1000000.5", "1000000.0", [{"tolerance": 1e-6}]),
        ("Case 0.501", "CASE 0.5", [{"ignore_case": True}, {"tolerance": 1e-3}]),
        ("1000000001", "1000000000", []),
        ("nan", "0.5", []),
        ("0.6", "0.5", []),
        ("yes 1", "YES 2", []),
        ("yes", "YES 2", []),
    ],
)
def test_option_is_suggested_only_if_it_resolves_the_difference(output, expected, suggested):
    judgement = compare_outputs(output, expected, ComparisonOptions())
    assert judgement.status == "wrong"
    assert [each.args for each in judgement.details if isinstance(each, Suggestion)] == suggested
    options = ComparisonOptions(
        **{name: value for each in suggested for name, value in each.items()}
    )
    assert (compare_outputs(output, expected, options).status == "accepted") == bool(suggested)


def test_stress_test_applies_comparison_options():
    files = DOUBLING | {"ref.py": "print('X', 1 / 3)", "sol.py": "print('x', 0.3333)"}
    assert "tolerance of 0.0001" in render_messages(run_stress_test(files))
    assert run_stress_test(files, tolerance=1e-4, ignore_case=True).failure is None


def test_outputs_are_compared_by_tokens():
    assert find_first_difference("1  2\r\n3", "1\n2 3\n\n", ComparisonOptions()) is None
    assert find_first_difference("1  25 3", "1 2 3", ComparisonOptions()) == [(3, 5), (2, 3)]
    assert find_first_difference("1\n", "1 2", ComparisonOptions()) == [(1, 1), (2, 3)]


@pytest.mark.parametrize(
    ("output", "expected", "reason"),
    [
        ("*\n**\n", " *\n**\n", "Line 1: expected 1 leading space, found 0."),
        ("\n  a\n   b", "  a\n  b", "Line 3: expected 2 leading spaces, found 3."),
        (" *\n**\n", "*\n**\n", "Line 1: expected 0 leading spaces, found 1."),
        (
            "####\n# #\n",
            "####\n#  #\n",
            "Line 2: the values are right, but the spacing differs from the expected output.",
        ),
        (
            " * **",
            " *\n**\n",
            "Line 1: the values are right, but the spacing differs from the expected output.",
        ),
    ],
)
def test_indentation_and_ascii_art_spacing_are_significant(output, expected, reason):
    assert str(compare_outputs(output, expected, ComparisonOptions()).reason) == reason
    assert find_first_difference(output, expected, ComparisonOptions())


@pytest.mark.parametrize(
    ("output", "expected"),
    [(" * \r\n**\r\n\r\n", " *\n**"), (" 1  2", "1 2\n"), ("< >", "<\n>\n"), ("1\n2", "1\n \n2")],
)
def test_other_whitespace_is_ignored(output, expected):
    assert compare_outputs(output, expected, ComparisonOptions()).status == "accepted"


def test_negative_zero_equals_zero_with_tolerance():
    for output in ("-0", "-0.00"):
        assert compare_outputs(output, "0", ComparisonOptions(1e-6)).status == "accepted"
        assert compare_outputs(output, "0", ComparisonOptions()).status == "wrong"
