"""Reads the files of a layout into a ProblemPackage."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from pathlib import PurePosixPath

from puzzlepad.core.errors import InputError
from puzzlepad.core.messages import Message
from puzzlepad.languages.named_files import find_output_names
from puzzlepad.stress.package.layout import PackageLayout, SkippedFile, TestPaths
from puzzlepad.stress.package.model import (
    ComparisonOptions,
    FixedTest,
    Generator,
    ProblemPackage,
    SpecFile,
)
from puzzlepad.stress.package.roles import is_unconfirmed_test

MAX_LISTED_PATHS = 8
# The compiler's default output, which resembles the answer to a.in.
EXECUTABLE_NAME = "a.out"

# Returns the text of the file at a path, or raises InputError with the cause as its message.
ReadText = Callable[[str], str]


def load_package(
    layout: PackageLayout,
    read_text: ReadText,
    *,
    generator_arguments: Mapping[str, str] | None = None,
    comparison: ComparisonOptions = ComparisonOptions(),  # noqa: B008 (immutable)
) -> ProblemPackage:
    """Loads `layout`, with tests sorted by length. `generator_arguments` is keyed by path."""
    if layout.solution is None:
        raise InputError(Message("package.no_solution"))
    helpers = (*layout.generators, layout.reference, layout.validator, layout.checker)
    sources = {path: read_text(path) for path in (layout.solution, *filter(None, helpers))}
    tests, unreadable, skipped = load_tests(layout.tests, read_text, sources[layout.solution])
    arguments = generator_arguments or {}
    return ProblemPackage(
        solution=layout.solution,
        sources=sources,
        generators=tuple(Generator(path, arguments.get(path, "")) for path in layout.generators),
        reference=layout.reference,
        validator=layout.validator,
        checker=layout.checker,
        tests=tuple(sorted(tests, key=lambda test: len(test.text))),
        unreadable_tests=tuple(unreadable),
        skipped=(*layout.skipped, *skipped),
        comparison=comparison,
        spec=SpecFile(layout.spec, read_text(layout.spec)) if layout.spec else None,
    )


def load_tests(
    paths: Iterable[TestPaths], read_text: ReadText, solution_source: str
) -> tuple[list[FixedTest], list[SkippedFile], list[SkippedFile]]:
    """Returns the tests, the files that make a test unreadable, and the skipped answer files."""
    tests, unreadable, skipped = [], [], []
    solution_outputs = find_output_names(solution_source)
    for input_path, answer_path in paths:
        if answer_path in solution_outputs:
            skipped.append(SkippedFile(answer_path, Message("package.skipped.own_output")))
            answer_path = None
        texts: dict[str | None, str] = {}
        for path in filter(None, (input_path, answer_path)):
            try:
                texts[path] = _read_test_file(path, read_text)
            except InputError as error:
                if PurePosixPath(path).name == EXECUTABLE_NAME:
                    skipped.append(SkippedFile(path, error.message))
                    continue
                unreadable.append(SkippedFile(path, error.message))
                break
        else:
            answer = texts.get(answer_path)
            answer_name = None if answer is None else answer_path
            text = normalize_input(texts[input_path])
            is_generated = is_unconfirmed_test(input_path)
            tests.append(FixedTest(input_path, text, answer, answer_name, is_generated))
    return tests, unreadable, skipped


def normalize_input(text: str) -> str:
    """Returns `text` in canonical form: no BOM, Unix line breaks, and a final line break."""
    text = text.removeprefix("\ufeff").replace("\r\n", "\n")
    return text if text.endswith("\n") or not text else f"{text}\n"


def describe_skipped(files: Iterable[SkippedFile]) -> list[Message]:
    """Returns one message for each cause, which lists its first files and counts the rest."""
    paths_by_cause: dict[Message, list[str | Message]] = defaultdict(list)
    for path, cause, *_ in files:
        paths_by_cause[cause].append(path)
    messages = []
    for cause, paths in paths_by_cause.items():
        if len(paths) > MAX_LISTED_PATHS:
            remainder = Message("package.more_paths", n=len(paths) - MAX_LISTED_PATHS)
            paths[MAX_LISTED_PATHS:] = [remainder]
        messages.append(Message("package.skipped", paths=paths, cause=cause))
    if len(messages) > MAX_LISTED_PATHS:
        count = len(messages) - MAX_LISTED_PATHS
        messages[MAX_LISTED_PATHS:] = [Message("package.more_causes", n=count)]
    return messages


def _read_test_file(path: str, read_text: ReadText) -> str:
    text = read_text(path)
    if "\0" in text:
        raise InputError(Message("package.skipped.not_text"))
    return text
