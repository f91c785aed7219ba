"""Measures inference from English statements without samples, against their labelled grammars.

    PYTHONPATH=pysrc python -m tests.benchmarks.inference_english PROBLEMS.jsonl

Each line of the file has a "name", a "description", and a "grammar" with "productions" and
"constraints". A problem passes if its label allows the input of every seed, and at least half of
those inputs differ, or they are all that exist.
"""

import argparse
import json
import string
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from puzzlepad.core.errors import InputError
from puzzlepad.spec.generation.generator import InputGenerator
from puzzlepad.spec.inference.infer import infer_spec
from puzzlepad.spec.statement.parser import parse_statement
from puzzlepad.spec.syntax.parser import parse_spec
from tests.benchmarks.labelled_grammar import Checker, InvalidInputError, LabelError

SYMBOLS = string.punctuation.replace(".", "")  # A label does not say which numbers are integers.
STATUSES = ("passed", "invalid input", "too few inputs", "no spec", "uninterpretable label")


class Result(NamedTuple):
    status: str
    detail: str = ""
    is_complete: bool = False  # Whether the spec has no guess and no quoted sentence.


def measure_problem(problem: dict[str, Any], seed_count: int, size: int | None) -> Result:
    is_complete = False
    try:
        checker = Checker(**problem["grammar"])
        spec = parse_spec(infer_spec([], parse_statement(problem["description"])))
        is_complete = not spec.doubts
        generator = InputGenerator(spec)
        inputs = set()
        for seed in range(1, seed_count + 1):
            text = generator.generate_input(seed, size)
            if text not in inputs:
                checker.check_input(text)
                inputs.add(text)
    except LabelError as error:
        return Result("uninterpretable label", str(error))
    except InputError as error:
        return Result("no spec", str(error))
    except InvalidInputError as error:
        return Result("invalid input", str(error), is_complete)
    if 2 * len(inputs) < seed_count and (missing := find_missing_input(checker, inputs)):
        return Result("too few inputs", f"{len(inputs)}, without {missing[:40]!r}", is_complete)
    return Result("passed", "", is_complete)


def find_missing_input(checker: Checker, inputs: set[str]) -> str | None:
    """Returns a valid input that is one edit away from `inputs`, and not among them."""
    for text in sorted(inputs, key=len):
        for neighbor in list_neighbors(text.rstrip("\n")):
            if f"{neighbor}\n" not in inputs and is_valid(checker, neighbor):
                return neighbor
    return None


def list_neighbors(text: str) -> Iterator[str]:
    """Yields `text` with one character replaced, inserted or deleted, and no leading zero added."""
    for index in range(min(len(text), 100) + 1):
        for character in ("", *string.ascii_letters, *string.digits, *SYMBOLS):
            for end in (index, index + 1):
                neighbor = text[:index] + character + text[end:]
                if count_padded_numbers(neighbor) <= count_padded_numbers(text):
                    yield neighbor


def count_padded_numbers(text: str) -> int:
    return sum(word != "0" and word.lstrip("-").startswith("0") for word in text.split())


def is_valid(checker: Checker, text: str) -> bool:
    try:
        checker.check_input(text)
    except (InvalidInputError, LabelError):
        return False
    return True


def format_report(results: list[Result]) -> str:
    counts = Counter(result.status for result in results)
    complete = [result for result in results if result.is_complete]
    interpreted_count = len(results) - counts["uninterpretable label"]
    rows = [(status.capitalize(), counts[status], len(results)) for status in STATUSES]
    rows.append(("Passed, of the interpretable labels", counts["passed"], interpreted_count))
    invalid_count = sum(result.status == "invalid input" for result in complete)
    rows.append(("Invalid input, of the complete specs", invalid_count, len(complete)))
    lines = (
        f"| {name} | {part} of {total} | {part / max(total, 1):.1%} |" for name, part, total in rows
    )
    return "\n".join(["| Result | Problems | Share |", "|---|---|---|", *lines])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("path", type=Path)
    parser.add_argument("--seeds", type=int, default=100, help="the number of inputs per problem")
    parser.add_argument("--size", type=int, help="a fixed size of input, for a quicker run")
    options = parser.parse_args()
    sys.set_int_max_str_digits(0)
    results = []
    for line in options.path.read_text(encoding="utf-8").splitlines():
        problem = json.loads(line)
        result = measure_problem(problem, options.seeds, options.size)
        results.append(result)
        if result.status != "passed":
            claim = " (complete)" if result.is_complete else ""
            print(f"{problem['name']}: {result.status}{claim}: {result.detail}", flush=True)
    print(f"\n{format_report(results)}")


if __name__ == "__main__":
    main()
