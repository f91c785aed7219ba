"""Detection of a checker's protocol, and the proof that the checker can reject."""

from functools import partial

import pytest

from tests.support import stressing
from tests.support.stressing import render_messages

run_stress_test = partial(stressing.run_stress_test, max_inputs=40)

CORRECT = "print(2 * int(input()))"
WRONG = "n = int(input()); print(2 * n - (n >= 7))"
DOUBLING = {
    "sol.py": CORRECT,
    "ref.py": CORRECT,
    "gen.py": "import random; print(random.randint(1, 99))",
}
TESTLIB = "import sys\n_, output, answer = (int(open(name).read()) for name in sys.argv[1:])\n"
KATTIS = """import sys
output, answer = int(input()), int(open(sys.argv[2]).read())
if output != answer:
    with open(sys.argv[3] + "judgemessage.txt", "w") as file:
        print("off by", answer - output, file=file)
"""
CHECKERS = {
    "status": (TESTLIB + "sys.exit(int(output != answer))", "rejects the output"),
    "raise": (TESTLIB + "if output != answer:\n    raise ValueError('odd')", "odd"),
    "kattis": (KATTIS + "sys.exit(42 if output == answer else 43)", "off by 1"),
    "hybrid": (TESTLIB + "sys.exit(42 if output == answer else 43)", "rejects the output"),
    "points": (
        TESTLIB
        + "print('points', 100 if output == answer else 37.5, file=sys.stderr)\nsys.exit(7)",
        "37.5 for your output, and 100",
    ),
    "partial": (
        TESTLIB + "if output != answer:\n    print('partially correct (0)', file=sys.stderr)",
        "partially correct",
    ),
}


@pytest.mark.parametrize(("checker", "expected_text"), CHECKERS.values(), ids=CHECKERS)
def test_protocol_accepts_correct_and_rejects_wrong_solution(checker, expected_text):
    files = DOUBLING | {"checker.py": checker}
    correct, wrong = run_stress_test(files), run_stress_test(files | {"sol.py": WRONG})
    assert (correct.failure, correct.helper_error, correct.is_conclusive) == (None, None, True)
    assert (wrong.failure.text, wrong.failure.judgement.status) == ("7\n", "wrong")
    assert expected_text in render_messages(wrong)


@pytest.mark.parametrize(
    "checker",
    [
        "",
        TESTLIB + "print('OK' if output == answer else 'WA')",
        TESTLIB + "print('points 1', file=sys.stderr)\nsys.exit(7)",
        "import sys\nsys.exit(42)",
    ],
    ids=["empty", "prints", "constant points", "always 42"],
)
@pytest.mark.parametrize("input_count", [1, 40])
def test_checker_that_never_rejects_is_reported(checker, input_count):
    result = run_stress_test(
        DOUBLING | {"checker.py": checker or "pass", "sol.py": WRONG}, max_inputs=input_count
    )
    assert (result.failure, result.helper_error.program) == (None, "checker.py")
    assert "never rejects" in render_messages(result)


@pytest.mark.parametrize("output", ["YES", "abc", "0.5", "-1", "#.\\n.#", "1 2 3", "한글", ""])
def test_rejection_is_proved_for_each_output_format(output):
    comparing_checker = (
        "import sys\na, b = (open(n).read().split() for n in sys.argv[2:])\nsys.exit(int(a != b))"
    )
    result = run_stress_test(
        {
            "sol.py": f"print('{output}')",
            "checker.py": comparing_checker,
            "a.in": "",
            "a.out": output.replace("\\n", "\n"),
        }
    )
    assert (result.helper_error, result.is_conclusive) == (None, True)


def test_checker_exception_on_solution_output_is_rejection():
    files = DOUBLING | {"checker.py": CHECKERS["status"][0], "sol.py": "print([int(input())])"}
    result = run_stress_test(files)
    assert (result.failure.run.stdout, result.failure.judgement.status) == ("[1]\n", "wrong")
    assert "checker.py: ValueError" in render_messages(result)

    on_both = run_stress_test(files | {"ref.py": "print('two', input())"})
    assert (on_both.failure, on_both.helper_error.program) == (None, "checker.py")
    assert "either it or the answer from ref.py" in render_messages(on_both)


def test_score_without_answer_is_unjudged():
    scoring = "import sys\nprint('points 5', file=sys.stderr)\nsys.exit(7)"
    result = run_stress_test({"sol.py": CORRECT, "checker.py": scoring, "a.in": "1"})
    assert (result.unjudged_count, result.is_conclusive) == (1, False)
