"""Completes a loaded problem with its remembered failures, and with its inferred or edited spec."""

from puzzlepad.cli.streams import print_notes
from puzzlepad.cli.stress.history import FailureHistory
from puzzlepad.cli.stress.inference import add_inferred_spec
from puzzlepad.cli.stress.loading import LoadedProblem
from puzzlepad.cli.stress.options import StressOptions
from puzzlepad.cli.stress.spec_actions import apply_spec_actions


def prepare_problem(
    loaded: LoadedProblem, options: StressOptions, *, is_suite: bool = False
) -> tuple[LoadedProblem, FailureHistory]:
    """Also prints the notes. With `is_suite`, a spec is inferred only if something needs it."""
    print_notes(loaded.notes, options.lang)
    history = FailureHistory(loaded)
    spec_inputs = history.list_spec_inputs()
    # Copying a spec's counterexample into a test does not make it a valid input.
    tests = [
        test._replace(is_generated=True) if test.text in spec_inputs else test
        for test in loaded.package.tests
    ]
    prepared = loaded._replace(package=loaded.package._replace(tests=tuple(tests)))
    has_action = options.should_confirm_spec or options.should_exclude_input
    if not is_suite or spec_inputs or has_action or any(test.is_generated for test in tests):
        prepared = add_inferred_spec(prepared, options, should_print=not is_suite)
    prepared = apply_spec_actions(prepared, options, spec_inputs[-1] if spec_inputs else None)
    if options.should_forget or prepared.package.spec != loaded.package.spec:
        history = FailureHistory(prepared, should_forget=options.should_forget)
    return prepared, history
