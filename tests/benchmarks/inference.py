"""Measures inferred specs against problems' own validators.

    python -m tests.benchmarks.inference PROBLEMS VALIDATORS

PROBLEMS has one directory per problem, with `statement.md` and `sample_*.in`. VALIDATORS has one
executable per problem, of the same name, which exits with status 0 if its standard input is valid.
A problem passes if its validator accepts the inputs of all seeds, and at least half of them differ.
Fewer may differ if they are all that the spec allows, and no line of the spec is a guess.
"""

import argparse
import json
import subprocess
import time
from collections import Counter
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from puzzlepad.core.errors import InputError
from puzzlepad.spec.generation.generator import InputGenerator
from puzzlepad.spec.inference.infer import infer_spec
from puzzlepad.spec.model import InputSpec
from puzzlepad.spec.statement.parser import parse_statement
from puzzlepad.spec.syntax.parser import parse_spec

VALIDATOR_TIMEOUT_SECONDS = 20
MAX_DETAIL_CHARS = 150


class ProblemResult(NamedTuple):
    name: str
    outcome: str  # "pass", "invalid", "repetitive", "no spec" or "no input".
    detail: str = ""
    spec_text: str = ""
    is_complete: bool = False
    inference_seconds: float = 0


def measure_problem(directory: Path, options: argparse.Namespace) -> ProblemResult:
    samples = [file.read_text("utf-8") for file in sorted(directory.glob("sample_*.in"))]
    statement_file = directory / "statement.md"
    has_statement = statement_file.exists() and not options.no_statement
    start = time.process_time()
    try:
        statement = parse_statement(statement_file.read_text("utf-8")) if has_statement else None
        text = infer_spec([] if options.no_samples else samples, statement)
    except InputError as error:
        return ProblemResult(directory.name, "no spec", str(error))
    seconds = time.process_time() - start
    spec = parse_spec(text)
    try:
        outcome, detail = check_inputs(spec, options.validators / directory.name, options.inputs)
    except InputError as error:
        outcome, detail = "no input", str(error)
    return ProblemResult(directory.name, outcome, detail, text, not spec.doubts, seconds)


def check_inputs(spec: InputSpec, validator: Path, input_count: int) -> tuple[str, str]:
    """Returns the outcome and its detail. Stops at the first invalid input."""
    generator = InputGenerator(spec)
    inputs: set[str] = set()
    for seed in range(1, input_count + 1):
        text = generator.generate_input(seed)
        if text not in inputs and (reason := run_validator(validator, text)):
            return "invalid", f"seed {seed}: {reason} in {text[:MAX_DETAIL_CHARS]!r}"
        inputs.add(text)
    if 2 * len(inputs) >= input_count:
        return "pass", ""
    all_inputs = {each.text for each in islice(generator.list_inputs(1), input_count)}
    has_guesses = any(doubt.kind == "guess" for doubt in spec.doubts)
    if all_inputs <= inputs and not has_guesses:
        return "pass", f"all {len(inputs)} inputs"
    return "repetitive", f"{len(inputs)} different inputs"


def run_validator(validator: Path, text: str) -> str | None:
    """Returns why `validator` rejects the input `text`, or None if it accepts it."""
    try:
        run = subprocess.run(
            [validator], input=text.encode(), capture_output=True, timeout=VALIDATOR_TIMEOUT_SECONDS
        )
    except subprocess.TimeoutExpired:
        return "timeout"
    message = " ".join(run.stderr.decode(errors="replace").split())[-MAX_DETAIL_CHARS:]
    return f"status {run.returncode}, {message}" if run.returncode else None


def format_summary(results: list[ProblemResult]) -> str:
    def format_share(count: int, total: int) -> str:
        return f"{count} of {total} ({count / max(total, 1):.1%})"

    outcome_counts = Counter(result.outcome for result in results)
    complete_outcomes = [result.outcome for result in results if result.is_complete]
    seconds = sorted(result.inference_seconds for result in results)
    rows = {
        **{name: format_share(count, len(results)) for name, count in outcome_counts.most_common()},
        "complete": format_share(len(complete_outcomes), len(results)),
        "complete but invalid": format_share(
            complete_outcomes.count("invalid"), len(complete_outcomes)
        ),
        "inference time": f"median {seconds[len(seconds) // 2]:.3f} s, max {seconds[-1]:.3f} s",
    }
    return "\n".join(f"{name}: {value}" for name, value in rows.items())


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("problems", type=Path)
    parser.add_argument("validators", type=Path)
    parser.add_argument("--no-statement", action="store_true", help="infer from the samples alone")
    parser.add_argument("--no-samples", action="store_true", help="infer from the statement alone")
    parser.add_argument("--inputs", type=int, default=100, help="seeds per problem (default: 100)")
    parser.add_argument("--only", nargs="+", metavar="NAME", help="measure only these problems")
    parser.add_argument("--step", type=int, default=1, help="measure every STEP-th problem")
    parser.add_argument("--offset", type=int, default=0, help="skip this many problems first")
    parser.add_argument("--json", type=Path, help="write each result, with its spec, to this file")
    return parser.parse_args()


def main() -> None:
    options = parse_options()
    directories = [
        directory
        for directory in sorted(options.problems.iterdir())
        if (options.validators / directory.name).is_file()
        and (not options.only or directory.name in options.only)
    ][options.offset :: options.step]
    if not directories:
        raise SystemExit(
            f"No problem in {options.problems} has a validator in {options.validators}"
        )
    results = []
    for directory in directories:
        results.append(result := measure_problem(directory, options))
        completeness = "complete" if result.is_complete else "doubts"
        print(result.name, result.outcome, completeness, result.detail, sep="\t", flush=True)
    print(f"\n{format_summary(results)}")
    if options.json:
        rows = [result._asdict() for result in results]
        options.json.write_text(json.dumps(rows, ensure_ascii=False, indent=1), "utf-8")


if __name__ == "__main__":
    main()
