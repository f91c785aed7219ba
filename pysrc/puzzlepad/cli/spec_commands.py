"""`puzzlepad spec`, `generate FILE.spec` and `validate`. Each returns its exit status."""

from itertools import chain, islice
from pathlib import Path
from typing import Literal, TypeVar

from puzzlepad.cli import exit_codes
from puzzlepad.cli.defaults import choose_seed
from puzzlepad.cli.puzzle_commands import read_with_prompt
from puzzlepad.cli.streams import print_notes, print_stderr, write_stdout
from puzzlepad.cli.stress import discovery, documents
from puzzlepad.cli.stress.building import build_assertions, create_helper
from puzzlepad.cli.stress.directory_listing import list_files
from puzzlepad.cli.stress.fixed_tests import decode_test, get_size, read_test
from puzzlepad.cli.stress.headers import read_source
from puzzlepad.cli.stress.inference import infer_spec_text
from puzzlepad.core.errors import InputError
from puzzlepad.core.messages import Message
from puzzlepad.core.text import escape_control_characters
from puzzlepad.engine.scheduler import Work
from puzzlepad.execution.driver import drive_work
from puzzlepad.execution.file_io import STDIN
from puzzlepad.execution.toolchains import validate_source_file
from puzzlepad.spec.assertions import build_program
from puzzlepad.spec.generation.generator import InputGenerator
from puzzlepad.stress.generation.invocation import derive_seeds
from puzzlepad.stress.helper_errors import MIN_HELPER_TIME_LIMIT, join_messages
from puzzlepad.stress.package import layout, loader, scope
from puzzlepad.stress.package.model import SpecFile
from puzzlepad.stress.package.roles import get_role, is_program
from puzzlepad.stress.spec_loading import attribute_errors, locate_message, parse_spec_file
from puzzlepad.stress.spec_testing.validator import AssertionTimeoutError, SpecValidator

# `generate` gives up once the assertions have rejected this many inputs, or characters.
MAX_ATTEMPT_COUNT = 2_000
MAX_REJECTED_CHARS = 30_000_000

T = TypeVar("T")
Size = int | Literal["max"] | None


def print_spec(operand: str | None, statement_file: str | None, *, lang: str) -> int:
    """Ignores any existing spec, since a shell may be redirecting the output to it."""
    statement = documents.read_statement(Path(statement_file)) if statement_file else None
    root, files = Path(), layout.PackageLayout()
    if operand is not None or not (statement and statement.content.samples):
        root, files = _find_files(operand)
    if files.statement and not statement:
        statement = documents.read_statement(root / files.statement)
    input_paths = [layout.TestPaths(test.input, None) for test in files.tests]
    sizes = ([get_size(root / test.input)] for test in input_paths)
    layout.check_limits(0, sizes, layout.MAX_TOTAL_TEST_BYTES)
    tests, unreadable, _ = loader.load_tests(input_paths, lambda name: read_test(root / name), "")
    other_statements = (file for file in files.skipped if get_role(file.path) == "statement")
    print_notes(loader.describe_skipped([*unreadable, *other_statements]), lang)
    samples = documents.add_samples(tests, statement) if statement else tests
    if not (samples or statement):
        raise InputError(Message("spec_cli.no_evidence", path=root))
    programs = [root / name for name in (files.reference, files.solution) if name]
    for program in programs:
        validate_source_file(program)
    text = infer_spec_text(samples, statement, list(map(read_source, programs)), lang)
    write_stdout("".join(f"{escape_control_characters(line)}\n" for line in text.splitlines()))
    return exit_codes.SUCCESS


def generate_input(spec_file: str, size: Size, seed: int | None, *, lang: str) -> int:
    if isinstance(size, int) and size < 0:
        raise InputError(Message("cli.usage.size", name="--size", value=size))
    chosen_seed = choose_seed(seed)
    file = documents.read_spec(Path(spec_file))
    text = _run_work(file, _generate_valid_input(file, size, chosen_seed))
    if seed is None:
        print_stderr(Message("cli.seed", seed=chosen_seed).render(lang))
    write_stdout(text)
    return exit_codes.SUCCESS


def validate_input(spec_file: str, input_file: str, *, lang: str) -> int:
    if spec_file == input_file == STDIN:
        raise InputError(Message("spec_cli.duplicate_stdin"))
    file = documents.read_spec(Path(spec_file))
    validator = _make_validator(file)
    data = read_with_prompt(input_file, layout.MAX_TEST_BYTES, lang)
    try:
        text = decode_test(data)
    except InputError as cause:
        raise InputError(locate_message(input_file, cause)) from None
    error = _run_work(file, validator.find_error(loader.normalize_input(text)))
    if isinstance(error, AssertionTimeoutError):
        raise error
    verdict = error or Message("spec_cli.valid", name=file.name)
    write_stdout(f"{escape_control_characters(verdict.render(lang))}\n")
    return exit_codes.FAILURE if error else exit_codes.SUCCESS


def _find_files(operand: str | None) -> tuple[Path, layout.PackageLayout]:
    """`operand` is a directory or a solution. Returns the problem's directory, and its files."""
    root, solution = Path(operand or ""), None
    if operand is None:
        paths = discovery.list_nearby_files(root, "", [])
    elif root.is_dir() or not is_program(operand):
        paths = list(list_files(root, []))
    elif problem_directory := discovery.find_problem_directory(root):
        root, paths = problem_directory, list(list_files(problem_directory, []))
    else:
        root, solution = root.parent, root.name
        paths = discovery.select_own_files(root, solution, [], has_cph_problem=False)
    files = layout.resolve_layout(dict.fromkeys(paths, 0), solution=solution)
    for name in files.solution_candidates:
        if scope.find_other_files({path: get_role(path) for path in paths if path != name}, name):
            raise InputError(Message("spec_cli.several_problems", path=root, name=root / name))
    return root, files


def _generate_valid_input(file: SpecFile, size: Size, seed: int) -> Work[str]:
    """Tries `seed`, and then seeds derived from it, until the assertions accept an input."""
    spec, validator = parse_spec_file(file), _make_validator(file)
    with attribute_errors(file.name):
        generator = InputGenerator(spec)
    rejected_chars = 0
    for attempt_seed in islice(chain([seed], derive_seeds(seed)), MAX_ATTEMPT_COUNT):
        with attribute_errors(file.name):
            text = generator.generate_input(attempt_seed, size)
        if not (error := (yield from validator.find_error(text, is_from_spec=True))):
            return text
        if (rejected_chars := rejected_chars + len(text)) > MAX_REJECTED_CHARS:
            break
    assert error
    example = Message("spec_testing.skip.assertion", cause=error.message)
    raise InputError(join_messages(Message("spec_testing.strict_assertions"), example))


def _make_validator(file: SpecFile) -> SpecValidator:
    return SpecValidator(file.name, parse_spec_file(file), MIN_HELPER_TIME_LIMIT)


def _run_work(file: SpecFile, work: Work[T]) -> T:
    """Runs `work`, whose only requests are for the assertions of `file`."""
    spec, programs = parse_spec_file(file), {}
    if spec.assertions:
        programs[file.name] = create_helper(build_assertions(build_program(spec)))
    return drive_work(work, programs, MIN_HELPER_TIME_LIMIT)
