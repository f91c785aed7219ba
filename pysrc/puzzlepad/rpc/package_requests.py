"""Loads the stress page's files as a ProblemPackage, and answers requests about their layout."""

from collections.abc import Iterable, Mapping

from puzzlepad.core.errors import InputError
from puzzlepad.core.messages import Message
from puzzlepad.languages import get_browser_language
from puzzlepad.languages.named_files import find_output_names
from puzzlepad.rpc import import_requests
from puzzlepad.rpc.serialization import Json
from puzzlepad.stress.package.layout import MAX_TEST_BYTES, SkippedFile, get_natural_key, is_hidden
from puzzlepad.stress.package.loader import describe_skipped, load_package, load_tests
from puzzlepad.stress.package.model import ComparisonOptions, ProblemPackage
from puzzlepad.stress.package.roles import get_answer_path, get_role


class _PageFiles:
    """The layout of the page's files. A blank program or header is treated as absent.

    `sizes` has 0 for a blank file. `unreadable` maps each file that the page could not load to the
    cause: `too_large`, `not_text`, `read_failed` or `not_stored`.
    """

    def __init__(
        self, sizes: Mapping[str, int], solution: str | None, unreadable: Mapping[str, str]
    ) -> None:
        self._unreadable = unreadable
        present_sizes = dict.fromkeys(unreadable, 0) | {
            path: size
            for path, size in sizes.items()
            if size or get_role(path) in ("test", "answer")
        }
        layout = import_requests.resolve_page_layout(present_sizes, solution)
        self.listed_tests = layout.tests
        # A blank input counts as a test only if it has an answer file.
        tests = [
            test
            for test in layout.tests
            if present_sizes[test.input] or test.answer or test.input in unreadable
        ]
        hidden = [
            SkippedFile(path, Message("package.skipped.no_role"))
            for path in present_sizes
            if path != solution and any(map(is_hidden, path.split("/")))
        ]
        self.layout = layout._replace(
            solution=layout.solution if layout.solution in present_sizes else None,
            tests=tuple(tests),
            skipped=(*layout.skipped, *hidden),
        )
        import_requests.check_page_limits(self.layout, present_sizes)

    def check_readable(self, path: str) -> None:
        if path in self._unreadable:
            raise InputError(_describe_cause(path, self._unreadable[path]))

    def check_programs(self) -> None:
        """Raises InputError if a program cannot be loaded or built in the page.

        Judging without one of the user's helper programs could give a false pass or failure.
        """
        layout = self.layout
        unbuildable = import_requests.find_unbuildable_helpers(layout)
        unbuildable.pop("generator", None)  # Only a stress test needs one, and checks for it.
        check_languages([*filter(None, [layout.solution]), *unbuildable.values()])
        for path in import_requests.list_layout_paths(layout._replace(tests=(), headers=())):
            if path in self._unreadable:
                cause = _describe_cause(path, self._unreadable[path])
                raise InputError(Message("package.unreadable_program", path=path, cause=cause))


def load_page_package(
    files: Mapping[str, str],
    tolerance: float,
    ignore_case: bool,
    generator_arguments: Mapping[str, str] | None = None,
    solution: str | None = None,
    unreadable: Mapping[str, str] | None = None,
    omitted_sizes: Mapping[str, int] | None = None,
    has_several_answers: bool = False,
) -> ProblemPackage:
    """`files` maps each path to its text. `solution` is the path in the solution's editor.

    `omitted_sizes` has the size of each test file whose text was not sent, which loads as empty.
    """
    sizes = {path: 0 if text.isspace() else len(text) for path, text in files.items()}
    page_files = _PageFiles({**sizes, **(omitted_sizes or {})}, solution, unreadable or {})
    page_files.check_programs()

    def read_text(path: str) -> str:
        page_files.check_readable(path)
        return files.get(path, "")

    package = load_package(
        page_files.layout,
        read_text,
        generator_arguments=generator_arguments,
        comparison=ComparisonOptions(tolerance, ignore_case),
    )
    return package._replace(has_several_answers=has_several_answers)


def inspect_problem(
    sizes: Mapping[str, int], solution: str, solution_source: str, unreadable: Mapping[str, str]
) -> Json:
    """Lists the tests, the files that a job would skip, and the ones that it cannot load.

    The `answer` of a test that has none is the path at which to create it.
    """
    page_files = _PageFiles(sizes, solution, unreadable)

    def read_text(path: str) -> str:
        page_files.check_readable(path)
        return ""

    layout = page_files.layout
    _, unreadable_tests, skipped_answers = load_tests(layout.tests, read_text, solution_source)
    skipped = [*layout.skipped, *skipped_answers]
    skipped_paths = {file.path for file in skipped}
    missing = [
        SkippedFile(path, _describe_cause(path, cause))
        for path, cause in unreadable.items()
        if path not in skipped_paths
    ]
    errors = {file.path: describe_skipped([file])[0] for file in unreadable_tests}
    solution_outputs = find_output_names(solution_source)
    tests = []
    for test in sorted(page_files.listed_tests, key=lambda test: get_natural_key(test.input)):
        answer = test.answer or get_answer_path(test.input)
        if answer in skipped_paths or answer in solution_outputs:
            answer = answer.rpartition(".")[0] + ".ans"
        error = errors.get(test.input) or errors.get(answer)
        tests.append({"input": test.input, "answer": answer, "error": error})
    return {
        "skipped": describe_skipped(skipped),
        "missing": describe_skipped(missing),
        "tests": tests,
    }


def check_languages(paths: Iterable[str]) -> None:
    """Raises InputError if the page cannot run the language of one of `paths`."""
    for path in paths:
        if not get_browser_language(path):
            raise InputError(Message("bridge.unsupported_language", name=path))


def _describe_cause(path: str, cause: str) -> Message:
    if cause == "too_large":
        is_test = get_role(path) in ("test", "answer")
        limit = MAX_TEST_BYTES if is_test else import_requests.MAX_SOURCE_BYTES
        return Message("package.skipped.too_large", megabytes=limit >> 20)
    return Message(f"package.skipped.{cause}")
