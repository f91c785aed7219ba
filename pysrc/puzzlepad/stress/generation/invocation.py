"""Runs a user's generator once, optionally with forced choices.

A *choice* is one random number that a generator consumes. *Forced* choices replace the first ones,
usually to make the input small. Each `{A..B}` in the arguments is a choice too; those come first.
"""

from collections.abc import Iterator, Sequence
from itertools import count
from random import Random
from typing import NamedTuple

from puzzlepad.core.messages import Message
from puzzlepad.core.runs import Run, RunRequest
from puzzlepad.engine.cases import HelperProgramError, TestCase
from puzzlepad.engine.scheduler import Work
from puzzlepad.stress import helper_errors
from puzzlepad.stress.generation import hooks
from puzzlepad.stress.generation.arguments import EXAMPLE_ARGUMENTS, parse_arguments
from puzzlepad.stress.package.loader import normalize_input
from puzzlepad.stress.package.model import FixedTest, Generator
from puzzlepad.stress.package.roles import is_single_generator
from puzzlepad.stress.program_io import select_generated_text

# The allowance beyond the forced choices. Rejection sampling may never end once a size is lowered.
MAX_EXTRA_CHOICES = 5_000
MAX_SEED = 2**31 - 1

ChoiceSequence = Sequence[int]


class GeneratorInvocation(NamedTuple):
    """The values that determine a generator's output."""

    generator: Generator
    seed: int
    forced_choices: ChoiceSequence = ()


class Provenance(NamedTuple):
    """The origin of a test case, which shrinking and attribution need."""

    invocation: GeneratorInvocation | None = None
    choices: ChoiceSequence = ()  # The recorded prefix of the generator's choices.
    test: FixedTest | None = None
    is_validated: bool = False
    is_from_spec: bool = False  # Whether a spec generated it. Its assertions are not checked yet.


def generate_case(
    invocation: GeneratorInvocation, time_limit: float, *, record_count: int = 0
) -> Work[TestCase | None]:
    """Runs the generator, and records its first `record_count` choices.

    Returns None if the run fails with forced choices or with `record_count` above 1, since the hook
    may be the cause. Raises HelperProgramError if any other run fails.
    """
    generator, seed, forced_choices = invocation
    template = parse_arguments(generator.arguments)
    indices = _choose_argument_indices(template.ranges, seed, forced_choices)
    args = template.expand_placeholders(seed, indices)
    control_file = hooks.make_control_file(
        seed,
        forced_choices[len(indices) :],
        record_count=record_count,
        max_choices=2 * len(forced_choices) + MAX_EXTRA_CHOICES if forced_choices else 0,
    )
    files = () if is_single_generator(generator.program) else (control_file,)
    time_limit = helper_errors.get_helper_time_limit(time_limit)
    run = yield RunRequest(generator.program, f"{seed}\n", args, files, time_limit)
    if run.outcome != "finished":
        if forced_choices or record_count > 1:
            return None
        raise _make_generator_error(generator, args, run, time_limit)
    text, choices = _parse_output(run, seed)
    source = Message("stress.source", name=generator.label)
    return TestCase(normalize_input(text), source, Provenance(invocation, [*indices, *choices]))


def derive_seeds(seed: int) -> Iterator[int]:
    return (derive_seed(seed, index) for index in count())


def derive_seed(seed: int, index: int) -> int:
    """Returns a generator seed that fits a 32-bit int, and is small if `seed` is small."""
    return (seed * 1_000_003 + index) % MAX_SEED + 1


def _choose_argument_indices(
    ranges: Sequence[range], seed: int, forced_choices: ChoiceSequence
) -> list[int]:
    """Returns an index into each of `ranges`: its forced choice, or else a random one."""
    if not ranges:
        return []
    rng = Random(seed)
    indices = [rng.randrange(values.stop - values.start) for values in ranges]
    for position, (values, choice) in enumerate(zip(ranges, forced_choices, strict=False)):
        if choice != hooks.UNFORCED:
            indices[position] = min(choice, values.stop - values.start - 1)
    return indices


def _parse_output(run: Run, seed: int) -> tuple[str, list[int]]:
    """Returns the input that a generator's `run` printed or wrote, and its recorded choices."""
    stdout, choices = hooks.split_record(run.stdout)
    if not run.written_files:
        return stdout, choices
    files = tuple(file for file in run.written_files if file[0] != hooks.CONTROL_FILE_NAME)
    output = select_generated_text(run._replace(stdout=stdout, written_files=files), seed)
    text, file_choices = hooks.split_record(output)  # A redirected stdout holds the record too.
    return text, choices + file_choices


def _make_generator_error(
    generator: Generator, args: Sequence[str], run: Run, time_limit: float
) -> HelperProgramError:
    name = generator.program
    message = Message("stress.error.generator", name=name, command=" ".join([name, *args]))
    error = helper_errors.make_helper_error(message, name, run, time_limit)
    may_need_arguments = not helper_errors.get_exception_type(run) or "arg" in run.stderr
    if may_need_arguments and not generator.arguments:
        hint = Message("stress.arguments.hint", name=name, example=EXAMPLE_ARGUMENTS)
        error.message = helper_errors.join_messages(error.message, hint)
    return error
