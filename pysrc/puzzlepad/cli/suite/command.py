"""Loads a problem, judges the solution on every test, and reports the result."""

from puzzlepad.cli.streams import print_notes
from puzzlepad.cli.stress.history import FailureHistory
from puzzlepad.cli.stress.loading import LoadedProblem, load_problem
from puzzlepad.cli.stress.options import StressOptions
from puzzlepad.cli.stress.preparation import prepare_problem
from puzzlepad.cli.suite.judging import judge_suite
from puzzlepad.cli.suite.report import print_suite, print_suite_json
from puzzlepad.core.errors import InputError
from puzzlepad.core.messages import Message


def run_tests(options: StressOptions) -> int:
    loaded, history = prepare_suite(load_problem(options, is_suite=True), options)
    if not has_tests(loaded, history):
        raise InputError(describe_missing_tests(loaded))
    suite = judge_suite(options, loaded, history)
    (print_suite_json if options.is_json else print_suite)(suite, loaded, options)
    return suite.exit_code


def prepare_suite(
    loaded: LoadedProblem, options: StressOptions
) -> tuple[LoadedProblem, FailureHistory]:
    """Also prints the notes about the files and the remembered failures that are not used."""
    loaded, history = prepare_problem(loaded, options, is_suite=True)
    # Without this note, a pass after an edit of the generator would look like a fix.
    if skipped := history.list_skipped_failures():
        print_notes(
            [Message("cli.test.stale", n=len(skipped), path=skipped[-1].path)], options.lang
        )
    return loaded, history


def has_tests(loaded: LoadedProblem, history: FailureHistory) -> bool:
    return bool(loaded.package.tests or loaded.package.unreadable_tests or history.failures)


def describe_missing_tests(loaded: LoadedProblem) -> Message:
    if loaded.package.generates_from_spec or loaded.needs_inference:
        return Message("spec_cli.only_spec")
    return Message("cli.test.only_generator" if loaded.package.generators else "cli.test.no_tests")
