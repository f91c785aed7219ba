"""Measures the size of shrunk counterexamples against the known minimum and against Hypothesis."""

import io
from contextlib import redirect_stdout, suppress
from typing import NamedTuple

import hypothesis
from hypothesis import strategies

from puzzlepad.core.runs import SOLUTION, RunRequest
from puzzlepad.stress.shrink.sort_key import count_tokens
from tests.benchmarks.measure import BenchmarkRow
from tests.support.stressing import build_program, run_stress_test
from tests.unit.stress import problems

SECONDS = 10  # For each phase, as by default.


class ShrinkOutcome(NamedTuple):
    token_count: float
    run_count: int
    invalid_count: int = 0


def shrink_with_puzzlepad(problem, seed, *, has_validator):
    result = run_stress_test(
        problem.get_files(has_validator=has_validator), seed=seed, seconds=SECONDS, max_inputs=10**6
    )
    validator = build_program("validator.py", problem.get_files()["validator.py"])
    invalid_count = sum(
        validator(RunRequest("", text)).outcome != "finished" for text in result.solution_inputs
    )
    token_count = count_tokens(result.failure.text) if result.failure else float("inf")
    return ShrinkOutcome(token_count, result.run_counts[SOLUTION], invalid_count)


def shrink_with_hypothesis(problem, seed):
    """Shrinks `problem` with Hypothesis. Like the engine, it runs the solution once per input."""
    files = problem.get_files()
    solution, reference = (build_program(name, files[name]) for name in ("sol.py", "ref.py"))
    generator = compile(problem.generator, "gen.py", "exec")
    failures_by_input = {}

    @hypothesis.seed(seed)
    @hypothesis.settings(
        database=None,
        deadline=None,
        max_examples=1000,
        phases=[hypothesis.Phase.generate, hypothesis.Phase.shrink],
        suppress_health_check=list(hypothesis.HealthCheck),
    )
    @hypothesis.given(strategies.randoms(use_true_random=False))
    def check_outputs_match(rng):
        with redirect_stdout(io.StringIO()) as printed:
            exec(generator, {"random": rng})
        request = RunRequest("", printed.getvalue())
        if request.stdin not in failures_by_input:
            failures_by_input[request.stdin] = solution(request)[:2] != reference(request)[:2]
        assert not failures_by_input[request.stdin]

    with suppress(AssertionError):
        check_outputs_match()
    sizes = (count_tokens(text) for text, has_failed in failures_by_input.items() if has_failed)
    return ShrinkOutcome(min(sizes, default=float("inf")), len(failures_by_input))


def measure_rows(seed):
    for title, problem_set in (("tuned on", problems.TUNED), ("held out", problems.HELD_OUT)):
        unvalidated = {
            name: shrink_with_puzzlepad(each, seed, has_validator=False)
            for name, each in problem_set.items()
        }
        validated_results = {
            name: shrink_with_puzzlepad(each, seed, has_validator=True)
            for name, each in problem_set.items()
        }
        for preposition, results in (("with", validated_results), ("without", unvalidated)):
            minimal_count = sum(
                results[name].token_count == each.min_tokens for name, each in problem_set.items()
            )
            invalid_count = sum(result.invalid_count for result in results.values())
            yield BenchmarkRow(
                f"Minimal input, problems {title}, {preposition} a validator",
                f"{len(problem_set)} problems",
                f"{minimal_count} minimal, {invalid_count} invalid inputs",
                f"{minimal_count / len(problem_set):.0%}",
                "80%, none invalid",
                minimal_count >= 0.8 * len(problem_set) and not invalid_count,
            )
        hypothesis_results = {
            name: shrink_with_hypothesis(each, seed)
            for name, each in problem_set.items()
            if each.is_python
        }
        larger_count = sum(
            unvalidated[name].token_count > result.token_count
            for name, result in hypothesis_results.items()
        )
        puzzlepad_runs, hypothesis_runs = (
            sum(each[name].run_count for name in hypothesis_results)
            for each in (unvalidated, hypothesis_results)
        )
        yield BenchmarkRow(
            f"Runs of the solution beside Hypothesis, problems {title}",
            f"{hypothesis_runs:,} runs",
            f"{puzzlepad_runs:,} runs, larger on {larger_count}",
            f"{puzzlepad_runs / hypothesis_runs:.0%}",
            "50%, never larger",
            2 * puzzlepad_runs <= hypothesis_runs and not larger_count,
        )
