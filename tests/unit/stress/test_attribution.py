"""Attribution of failures to the solution or a helper program, and the evidence for a pass."""

from functools import partial

import pytest

from puzzlepad.core.judgements import FAILURE_STATUSES
from puzzlepad.core.messages import Message
from puzzlepad.core.runs import Run
from puzzlepad.engine.engine import StressTestEngine
from puzzlepad.stress.package.layout import SkippedFile
from puzzlepad.stress.package.model import FixedTest, ProblemPackage
from puzzlepad.stress.problem import StressProblem
from tests.support import stressing
from tests.support.stressing import build_program, drive_engine, render_messages

run_stress_test = partial(stressing.run_stress_test, max_inputs=40)

CORRECT = "input()\nprint(sum(map(int, input().split())))"
WRONG = "input()\nprint(sum(set(map(int, input().split()))))"
GENERATOR = """import random
n = random.randint(1, 6)
print(n)
print(*(random.randint(1, 5) for _ in range(n)))"""
SUMS = {"sol.py": CORRECT, "ref.py": f"{CORRECT}\n", "gen.py": GENERATOR}


def make_input(count):
    return f"{count}\n{' '.join(['1'] * count)}\n"


def assert_helper_error(result, program, *expected_texts):
    assert (result.failure, result.helper_error.program) == (None, program)
    assert not result.is_conclusive
    assert [
        expected_text
        for expected_text in expected_texts
        if expected_text not in render_messages(result)
    ] == []


@pytest.mark.parametrize("count", [2, 5_000])
def test_unreadable_input_is_attributed_to_its_source(count):
    generator = f"import random\nprint(random.randint({count}, {count + 9}), '\\n', 'x ' * {count})"
    expected_texts = ("Both sol.py and the reference ref.py", "ValueError")
    assert_helper_error(run_stress_test(SUMS | {"gen.py": generator}), "gen.py", *expected_texts)
    assert_helper_error(
        run_stress_test(SUMS | {"big.in": "title\n" + "x " * count}), "big.in", *expected_texts
    )


def test_validated_input_keeps_verdict_when_reference_also_crashes():
    crash = "assert int(input()) < 3\nprint(len(input()))"
    result = run_stress_test(
        SUMS | {"sol.py": crash, "ref.py": crash, "validator.py": "", "gen.py": GENERATOR}
    )
    assert result.failure.judgement.status == "error"
    assert "The reference fails on this input too. ref.py: AssertionError" in render_messages(
        result
    )


def test_reference_crash_on_large_input_does_not_hide_small_failure():
    files = {
        "sol.py": f"{CORRECT}".replace("input()\n", "assert int(input()) < 3\n", 1),
        "ref.py": f"{CORRECT}".replace("input()\n", "assert int(input()) < 50\n", 1),
        "big.in": make_input(99),
    }
    failure = run_stress_test(SUMS | files).failure
    assert (failure.text.split()[0], failure.caveats) == ("3", ())
    assert int(failure.expected) == sum(map(int, failure.text.split()[1:]))


def test_shrinking_excludes_inputs_that_crash_the_reference():
    files = {
        "sol.py": "input()\n[][0]",
        "ref.py": CORRECT.replace("input()\n", "assert int(input()) > 2\n", 1),
        "big.in": make_input(6),
    }
    failure = run_stress_test(SUMS | files).failure
    assert (failure.text.split()[0], failure.caveats) == ("3", ())


def test_silent_reference_is_reported():
    assert_helper_error(run_stress_test(SUMS | {"ref.py": "input()"}), "ref.py", "prints nothing")


def test_blank_reference_output_adds_caveat():
    conditional_reference = "n = int(input())\nif n > 1: print(sum(map(int, input().split())))"
    result = run_stress_test(SUMS | {"ref.py": conditional_reference})
    assert result.failure.text.split()[0] == "1"
    assert "If the answer should not be empty, the fault is in ref.py" in render_messages(result)


def test_reference_reading_another_file_is_reported(tmp_path):
    (tmp_path / "old").write_text(make_input(3))
    reference = f"import sys\nsys.stdin = open({str(tmp_path / 'old')!r})\n{CORRECT}"
    assert_helper_error(
        run_stress_test(SUMS | {"ref.py": reference}), "ref.py", "did not read this input"
    )


@pytest.mark.parametrize("count", [2, 5_000])
def test_conflict_between_stored_answer_and_reference_is_reported(count):
    wrong_answer = {"a.in": make_input(count), "a.out": "0"}
    assert_helper_error(
        run_stress_test(SUMS | wrong_answer),
        "a.out",
        "a.out and the reference ref.py",
        "with ref.py",
    )
    wrong_reference = {"a.in": make_input(count), "a.out": str(count), "ref.py": WRONG}
    assert_helper_error(
        run_stress_test(SUMS | wrong_reference),
        "ref.py",
        "a.out and the reference ref.py",
        "with a.out",
    )


def test_stored_answer_applies_when_reference_fails():
    files = {"sol.py": WRONG, "a.in": make_input(300), "a.out": "300"}
    for reference in ("raise TimeoutError", "input()\n[][0]"):
        assert run_stress_test(files | {"ref.py": reference}).failure.expected == "300"
        assert run_stress_test(files | {"ref.py": reference, "sol.py": CORRECT}).is_conclusive


def test_conflicting_stored_answers_are_reported():
    files = {"sol.py": CORRECT, "a.in": "1\n2", "a.out": "2", "b.in": "1\n2\n", "b.out": "3"}
    assert_helper_error(run_stress_test(files), "b.out", "a.out and b.out")


@pytest.mark.parametrize(
    ("program", "expected_text"), [("input()", "printed nothing"), ("print(3)", "never read")]
)
def test_empty_output_or_unread_input_prevents_pass(program, expected_text):
    result = run_stress_test(SUMS | {"sol.py": program, "ref.py": program})
    assert_helper_error(result, "sol.py", f"sol.py and ref.py {expected_text}")
    result = run_stress_test({"sol.py": program, "ref.py": program, "a.in": "1"})
    assert_helper_error(result, "sol.py", f"sol.py and ref.py {expected_text}")


def test_unread_input_adds_caveat():
    assert "Your solution did not read" in render_messages(
        run_stress_test(SUMS | {"sol.py": "print(0)"})
    )
    assert "did not read" not in render_messages(run_stress_test(SUMS | {"sol.py": "[][0]"}))


def test_constant_output_passes_with_remark():
    result = run_stress_test(SUMS | dict.fromkeys(["sol.py", "ref.py"], "input()\nprint('NO')"))
    assert result.is_conclusive
    assert "The output was “NO” for all 40 inputs" in render_messages(result)


def test_result_without_judged_inputs_is_inconclusive():
    result = run_stress_test(SUMS | {"ref.py": "raise TimeoutError"})
    assert (result.failure, result.helper_error, result.is_conclusive) == (None, None, False)


def run_fixed_tests(count, *, unreadable=(), **driver_options):
    tests = tuple(FixedTest(f"{n}.in", make_input(n), str(n)) for n in range(1, count + 1))
    package = ProblemPackage("sol.py", tests=tests, unreadable_tests=unreadable)
    engine = StressTestEngine(StressProblem(package, 5), 0, 5, confirm_statuses=FAILURE_STATUSES)
    return drive_engine(engine, {"solution": build_program("sol.py", CORRECT)}, **driver_options)


def test_fixed_tests_run_after_time_budget_expires():
    ticks = iter(range(10**6))
    result = run_fixed_tests(30, seconds=1, clock=lambda: next(ticks))
    assert (result.passed_count, result.is_conclusive) == (30, True)


def test_early_stop_reports_remaining_fixed_tests():
    result = run_fixed_tests(30, max_inputs=12)
    assert not result.is_conclusive
    assert "18 fixed tests did not run" in render_messages(result)
    assert "No failure found" not in render_messages(result)


def test_unreadable_or_rejected_test_makes_result_inconclusive():
    unreadable = (SkippedFile("9.ans", Message("package.skipped.not_text")),)
    result = run_fixed_tests(3, unreadable=unreadable)
    assert not result.is_conclusive
    assert "1 of 4 fixed tests did not run. Skipped 9.ans: it is not UTF-8" in render_messages(
        result
    )

    rejected = run_stress_test(
        SUMS | {"validator.py": "assert int(input()) < 9", "a.in": make_input(9)}
    )
    assert (rejected.failure, rejected.is_conclusive) == (None, False)


def test_sample_with_trailing_whitespace_passes_strict_validator():
    strict = (
        "import sys\nassert not any(line.endswith(' \\n') or line == '\\n' for line in sys.stdin)"
    )
    result = run_stress_test(
        {"sol.py": CORRECT, "validator.py": strict, "a.in": "2 \n1 2 \n\n", "a.out": "3"}
    )
    assert result.is_conclusive


def make_stateful_program(source, outcome):
    """Returns a program that fails in a reused process, from its third run on."""
    program, requests = build_program("leaky.py", source), []

    def run_program(request, time_limit, is_fresh):
        requests.append(request)
        if is_fresh or request.is_isolated or len(requests) < 3:
            return program(request, time_limit)._replace(is_reused=not is_fresh)
        return Run(
            outcome,
            "leftover",
            status=1 if outcome == "crashed" else None,
            is_reused=True,
            has_read_stdin=True,
        )

    return run_program


@pytest.mark.parametrize("outcome", ["finished", "crashed"])
@pytest.mark.parametrize("name", ["solution", "ref.py", "validator.py"])
@pytest.mark.parametrize("has_isolated_runs", [False, True])
def test_failure_only_in_reused_process_is_discarded(name, outcome, has_isolated_runs):
    tests = tuple(FixedTest(f"{n}.in", make_input(n)) for n in range(1, 9))
    package = ProblemPackage("sol.py", tests=tests, reference="ref.py", validator="validator.py")
    engine = StressTestEngine(
        StressProblem(package, 5),
        0,
        5,
        confirm_statuses=FAILURE_STATUSES,
        has_isolated_runs=has_isolated_runs,
    )
    programs = dict.fromkeys(
        ["solution", "ref.py", "validator.py"], build_program("sol.py", CORRECT)
    )
    stateful_program = make_stateful_program(CORRECT, outcome)
    programs[name] = lambda *request: stateful_program(
        *request, engine.is_confirming or engine.runs_interfere
    )
    result = drive_engine(engine, programs)
    assert (result.failure, result.helper_error) == (None, None)
    assert result.passed_count + result.unconfirmed_count == 8
    assert result.runs_interfere or name == "validator.py"
    assert result.is_conclusive
