"""A spec as a stress test's generator and validator, and who is blamed while it has doubts."""

import pytest

from puzzlepad.core.messages import Message
from puzzlepad.core.runs import SOLUTION, Run
from puzzlepad.engine.engine import StressTestEngine
from puzzlepad.engine.suite import SuiteRunner
from puzzlepad.stress.judging.attribution import get_checked_reference
from puzzlepad.stress.package.layout import resolve_layout
from puzzlepad.stress.package.model import FixedTest, Generator, ProblemPackage, SpecFile
from puzzlepad.stress.problem import StressProblem
from tests.support.stressing import (
    TIME_LIMIT,
    drive_engine,
    make_python_program,
    render_messages,
    run_stress_test,
)

CONFIRMED = "N\n1 <= N <= 30\n"
GUESSED = "N\n1 <= N <= 30  # guess: from the samples\n# check: N is lucky.\n"
ECHO = "print(input())"
WRONG = "print(min(int(input()), 9))"


def make_program(condition, statement):
    return f"n = int(input())\nif {condition}: {statement}\nprint(n)"


def run_problem(spec, solution=ECHO, reference=ECHO, files=(), **options):
    files = {"sol.py": solution, "brute.py": reference, "input.spec": spec, **dict(files)}
    return run_stress_test(files, **{"max_inputs": 60, **options})


def test_spec_and_statement_have_roles():
    paths = ["sol.py", "a.SPEC", "statement.pdf", "statement.tex", "old/b.spec", "statement.in"]
    layout = resolve_layout(dict.fromkeys(paths, 1))
    assert (layout.spec, layout.statement) == ("a.SPEC", "statement.tex")
    assert [test.input for test in layout.tests] == ["statement.in"]
    assert {file.path for file in layout.skipped} == {"statement.pdf", "old/b.spec"}


@pytest.mark.parametrize(
    ("solution", "code"),
    [
        (WRONG, "WA"),
        (make_program("n > 9", "raise ValueError"), "RE"),
        (make_program("n > 9", "raise TimeoutError"), "TLE"),
    ],
)
def test_failure_is_blamed_only_once_the_spec_is_confirmed(solution, code):
    failure = run_problem(GUESSED, solution).failure
    assert (failure.verdict_code, failure.verdict.status) == ("DIFFERS", "differs")
    assert [doubt.args["text"] for doubt in failure.doubts] == ["1 <= N <= 30", "N is lucky."]
    failure = run_problem(CONFIRMED, solution).failure
    assert (failure.verdict_code, failure.text, failure.doubts) == (code, "10\n", ())


def test_failure_on_a_sample_is_a_verdict_and_is_not_shrunk_by_a_guess():
    result = run_problem(GUESSED, WRONG, files={"1.in": "20", "1.out": "20"})
    assert (result.failure.verdict_code, result.failure.text) == ("WA", "20\n")
    assert "Once input.spec is confirmed" in render_messages(result)


def test_saved_input_differs_and_is_skipped_once_the_spec_rejects_it():
    result = run_problem(GUESSED, WRONG, saved_inputs=["99", "25"])
    assert (result.first_failure.text, result.failure.verdict_code) == ("25\n", "DIFFERS")
    assert "99\n" not in result.solution_inputs


def test_validator_overrides_the_spec_and_its_doubts():
    files = {"validator.py": "assert int(input()) % 5 == 2", "1.in": "-3"}
    failure = run_problem(GUESSED, WRONG, files=files).failure
    assert failure.verdict_code == "WA"
    assert int(failure.text) % 5 == 2


@pytest.mark.parametrize("spec", [GUESSED, "N N"])
def test_doubtful_or_broken_spec_does_not_affect_a_generator(spec):
    files = {"gen.py": "import random\nprint(random.randint(40, 90))"}
    result = run_problem(spec, WRONG, files=files)
    assert (result.failure.verdict_code, result.failure.text) == ("WA", "40\n")
    assert "input.spec was not used" in render_messages(result)


def test_confirmed_spec_validates_a_generator():
    result = run_problem(
        CONFIRMED, files={"gen.py": "import sys\nprint(40 + int(sys.argv[1]) % 9)"}
    )
    assert result.helper_error.program == "gen.py"
    assert "line 2 of the spec" in render_messages(result)


@pytest.mark.parametrize(
    ("spec", "line"), [("N\nM\n1 <= N, M <= 5\n", 3), ("N\nM\n1 <= N, M <= 9\nassert M < N", 4)]
)
def test_sample_that_breaks_the_spec_is_reported_with_its_line(spec, line):
    result = run_problem(spec, files={"1.in": "1\n7\n"})
    error = result.helper_error
    assert (error.program, error.line_in_program, error.text) == ("input.spec", line, "1\n7\n")
    assert ("1.in, line 2" if line == 3 else "1.in: ") in render_messages(result)


@pytest.mark.parametrize(("spec", "line"), [("N\n1 <= K <= 5", 2), ("N\n", 1)])
def test_unusable_spec_is_reported_at_its_line(spec, line):
    result = run_problem(spec)
    assert render_messages(result).startswith(f"input.spec, line {line}: ")
    assert not result.solution_inputs


def test_pass_names_the_spec_and_warns_of_guesses():
    guessed, confirmed = run_problem(GUESSED), run_problem(CONFIRMED)
    assert guessed.is_conclusive
    assert guessed.passed_count == 30
    assert "may be narrower" in render_messages(guessed)
    assert "came from input.spec" in render_messages(confirmed)
    assert "narrower" not in render_messages(confirmed)


@pytest.mark.parametrize("spec", [GUESSED, CONFIRMED])
@pytest.mark.parametrize("exception", ["ValueError", "TimeoutError"])
def test_input_is_skipped_where_the_reference_misbehaves(spec, exception):
    program = make_program("n % 3 == 0", f"raise {exception}")
    result = run_problem(spec, program, program)
    assert (result.failure, result.is_conclusive, result.passed_count) == (None, True, 20)
    assert "10 generated inputs were skipped" in render_messages(result)


def test_hangs_of_the_reference_take_less_and_less_time():
    limits = []

    def run_reference(request, time_limit):
        if int(request.stdin) < 4:
            return Run("finished", request.stdin, seconds=0.01, has_read_stdin=True)
        limits.append(time_limit)
        return Run("timed_out", seconds=time_limit)

    run_problem(GUESSED, reference=run_reference)
    assert len(limits) == 27
    assert sum(limits) < TIME_LIMIT + 1


def test_reference_that_starts_slowly_is_still_compared():
    def run_reference(request, time_limit):
        if time_limit < 2:
            return Run("timed_out", seconds=time_limit)
        return Run("finished", request.stdin, seconds=2, has_read_stdin=True)

    assert run_problem(GUESSED, reference=run_reference).passed_count == 27


def test_sample_alone_is_no_pass_if_every_generated_input_is_skipped():
    reference = make_program("n != 7", "raise ValueError")
    result = run_problem(GUESSED, reference=reference, files={"1.in": "7", "1.out": "7"})
    assert (result.helper_error.program, result.is_conclusive) == ("input.spec", False)
    assert "nothing was compared" in render_messages(result)


def test_assertions_filter_generated_and_shrunk_inputs():
    result = run_problem(f"{CONFIRMED}assert N % 7 == 0", WRONG)
    assert int(result.failure.text) > 9
    assert all(int(text) % 7 == 0 for text in result.solution_inputs)


@pytest.mark.parametrize(
    ("assertion", "is_pass", "expected"),
    [("N == 17", True, "N == 17"), ("N < 0", False, "N < 0"), ("N // 0", False, "ZeroDivision")],
)
def test_strict_assertions_are_reported(assertion, is_pass, expected):
    result = run_problem(f"{CONFIRMED}assert {assertion}")
    assert result.is_conclusive == is_pass
    assert expected in render_messages(result)
    assert "reject nearly every input" in render_messages(result)


def judge_remembered_input(package, text):
    """Returns the outcome of `text` as a remembered test, for the solution WRONG."""
    problem = StressProblem(package.remove_generators(), TIME_LIMIT)
    runner = SuiteRunner([lambda: problem.judge_test(FixedTest("old", text, is_generated=True))])
    sources = {SOLUTION: WRONG, "brute.py": ECHO}
    while not runner.done:
        [request] = runner.get_requests(1)
        runner.record_run(request, make_python_program("p", sources[request.program])(request))
    return runner.outcomes[0]


def test_remembered_test_differs_unless_it_came_from_a_generator():
    package = ProblemPackage("sol.py", reference="brute.py", spec=SpecFile("input.spec", GUESSED))
    assert judge_remembered_input(package, "20\n").verdict_code == "DIFFERS"
    assert "line 2 of the spec" in str(judge_remembered_input(package, "99\n"))
    with_generator = package._replace(generators=(Generator("gen.py"),))
    assert judge_remembered_input(with_generator, "99\n").verdict_code == "WA"


@pytest.mark.parametrize(
    ("faulty_values", "expected_input"), [(range(12), "12\n"), (range(99), None)]
)
def test_undefined_behaviour_of_the_reference_excuses_only_its_own_inputs(
    faulty_values, expected_input
):
    def run_checked(request, _time_limit):
        fault = Message("hunt.title.fault") if int(request.stdin) in faulty_values else None
        return Run("finished", request.stdin, fault=fault)

    package = ProblemPackage("sol.py", reference="ref.cpp", spec=SpecFile("input.spec", GUESSED))
    programs = {
        SOLUTION: make_python_program("sol.py", WRONG),
        "ref.cpp": make_python_program("ref.cpp", ECHO),
        get_checked_reference(package): run_checked,
    }
    problem = StressProblem(package, TIME_LIMIT, has_checks=True)
    result = drive_engine(StressTestEngine(problem, 0, TIME_LIMIT), programs)
    if expected_input:
        assert result.failure.text == expected_input
    else:
        assert (result.failure, result.helper_error.program) == (None, "ref.cpp")
