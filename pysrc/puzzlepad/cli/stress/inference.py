"""Infers a spec from a problem's statement and tests."""

from collections.abc import Iterable, Sequence
from itertools import accumulate

from puzzlepad.cli.streams import print_notes, print_stderr
from puzzlepad.cli.stress.documents import StatementFile
from puzzlepad.cli.stress.loading import LoadedProblem
from puzzlepad.cli.stress.options import StressOptions, join_arguments
from puzzlepad.core.errors import InputError
from puzzlepad.core.messages import Message
from puzzlepad.stress.package.model import FixedTest, SpecFile

# Inference reads only the shortest tests, up to these limits.
MAX_SAMPLE_COUNT = 50
MAX_TOTAL_SAMPLE_CHARS = 100_000


def infer_spec_text(
    tests: Iterable[FixedTest], statement: StatementFile | None, sources: Sequence[str], lang: str
) -> str:
    """Raises InputError if nothing can be inferred. `sources` are programs that read the input."""
    from puzzlepad.spec.inference.infer import infer_spec

    texts = sorted(dict.fromkeys(test.text for test in tests if not test.is_generated), key=len)
    totals = accumulate(map(len, texts[:MAX_SAMPLE_COUNT]))
    count = max(1, sum(total <= MAX_TOTAL_SAMPLE_CHARS for total in totals))
    return infer_spec(texts[:count], statement.content if statement else None, sources, lang)


def add_inferred_spec(
    loaded: LoadedProblem, options: StressOptions, *, should_print: bool
) -> LoadedProblem:
    """Returns `loaded` with an inferred spec, if it needs one.

    If inference fails, it prints a note, or raises InputError if there is no test to run either.
    """
    if loaded.package.spec or not loaded.needs_inference:
        return loaded
    from puzzlepad.spec.generation.generator import InputGenerator
    from puzzlepad.spec.syntax.parser import parse_spec

    package, lang = loaded.package, options.lang
    sources = [package.sources[name] for name in (package.reference, package.solution) if name]
    try:
        text = infer_spec_text(package.tests, loaded.statement, sources, lang)
        InputGenerator(parse_spec(text))
    except InputError as error:
        message = Message("spec_cli.not_inferred", cause=error.message)
        if not package.has_inputs:
            raise InputError(message) from None
        print_notes([message], lang)
        return loaded
    spec = SpecFile(loaded.spec_path.name, text, is_inferred=True)
    command = join_arguments(["puzzlepad", "spec", options.directory or options.solution or "."])
    fields = {"name": spec.name, "path": loaded.spec_path, "command": command}
    print_notes([Message("spec_cli.inferred", **fields)], lang)
    if should_print:
        lines = (f"{number:4}  {line}" for number, line in enumerate(text.splitlines(), 1))
        print_stderr("\n".join(["", *lines, ""]))
    return loaded._replace(package=package._replace(spec=spec))
