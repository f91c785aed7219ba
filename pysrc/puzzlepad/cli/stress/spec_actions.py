"""Offers and applies the two answers to a DIFFERS verdict: `--confirm-spec` and `--invalid`."""

from pathlib import Path

from puzzlepad.cli.streams import print_notes
from puzzlepad.cli.stress.loading import LoadedProblem
from puzzlepad.cli.stress.options import StressOptions
from puzzlepad.core.errors import InputError
from puzzlepad.core.messages import Message
from puzzlepad.engine.cases import TestResult
from puzzlepad.execution.file_io import describe_os_error
from puzzlepad.stress.package.model import ProblemPackage, SpecFile
from puzzlepad.stress.spec_loading import attribute_errors, parse_spec_file


def list_doubt_lines(failure: TestResult, package: ProblemPackage) -> list[Message]:
    """Returns what to check before `failure` counts, and the two actions. Empty if nothing."""
    if not (failure.doubts and package.spec and package.generates_from_spec):
        return list(failure.doubts)
    return [
        Message("spec_cli.doubts", name=package.spec.name),
        *(Message("spec_cli.doubt", doubt=doubt) for doubt in failure.doubts),
        Message("spec_cli.offer_confirm"),
        Message("spec_cli.offer_invalid"),
    ]


def apply_spec_actions(
    loaded: LoadedProblem, options: StressOptions, last_input: str | None
) -> LoadedProblem:
    """Edits the spec as `options` ask, and writes it. `last_input` is its newest counterexample."""
    if not (options.should_confirm_spec or options.should_exclude_input):
        return loaded
    from puzzlepad.spec.syntax.lines import confirm_spec, exclude_input

    spec, path = loaded.package.spec, loaded.spec_path
    if not spec:
        raise InputError(Message("spec_cli.no_spec"))
    text, exclusions, notes = spec.text, parse_spec_file(spec).exclusions, []
    if options.should_exclude_input:
        if last_input is None:
            raise InputError(Message("spec_cli.no_last_input"))
        if tuple(last_input.split()) not in exclusions:
            with attribute_errors(spec.name):
                text = exclude_input(text, last_input)
        notes.append(Message("spec_cli.excluded", path=path))
    if options.should_confirm_spec:
        text = confirm_spec(text)
        notes.append(Message("spec_cli.confirmed", path=path))
    if spec.is_inferred or text != spec.text:
        _write_spec(path, text, is_new=spec.is_inferred)
    print_notes(notes, options.lang)
    return loaded._replace(package=loaded.package._replace(spec=SpecFile(spec.name, text)))


def _write_spec(path: Path, text: str, *, is_new: bool) -> None:
    """With `is_new`, it replaces only a blank file, which loading has treated as absent."""
    try:
        if is_new and path.exists() and path.read_bytes().strip():
            raise InputError(Message("spec_cli.exists", path=path))
        path.write_bytes(text.encode())
    except OSError as error:
        cause = describe_os_error(error)
        raise InputError(Message("cli.cannot_write", path=path, cause=cause)) from None
