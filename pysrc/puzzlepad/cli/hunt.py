"""`puzzlepad hunt`, which stress-tests a solution of a built-in puzzle."""

import os
import shutil
from collections.abc import Iterator
from pathlib import Path

from puzzlepad import library
from puzzlepad.cli import saving
from puzzlepad.cli.defaults import choose_seed
from puzzlepad.cli.failure_store import FailureStore
from puzzlepad.cli.puzzle_commands import add_rule_options, read_input
from puzzlepad.cli.report import FailureReport, excerpt_head, is_truncated, print_summary
from puzzlepad.cli.session import run_stress_session
from puzzlepad.cli.streams import print_notes, print_stderr
from puzzlepad.core import links
from puzzlepad.core.errors import InputError
from puzzlepad.core.judgements import FAILURE_STATUSES
from puzzlepad.core.messages import Message
from puzzlepad.core.runs import SOLUTION, Run
from puzzlepad.core.text import quote_token
from puzzlepad.engine.cases import TestResult
from puzzlepad.execution import toolchains
from puzzlepad.execution.file_io import read_bytes
from puzzlepad.execution.program import LocalProgram
from puzzlepad.execution.toolchains.tools import Executable
from puzzlepad.hunt import Hunt
from puzzlepad.languages import BROWSER_LANGUAGES
from puzzlepad.puzzles import registry
from puzzlepad.puzzles.puzzle import Puzzle

MAX_NAMED_FILE_COUNT = 3


def run_hunt(
    puzzle_name: str,
    command: list[str],
    seconds: float,
    time_limit: float,
    memory_limit: float | None,
    seed: int | None,
    save_path: str | None,
    site_url: str | None,
    rule: str | None,
    input_files: list[str],
    *,
    is_command: bool,
    has_checks: bool,
    share_code: bool,
    is_json: bool,
    is_verbose: bool,
    should_forget: bool,
    lang: str,
) -> int:
    """`is_command` says that `command` came after `--`, and so cannot be a source file."""
    puzzle = registry.find_puzzle(puzzle_name).with_rule(rule)
    if not command:
        raise InputError(Message("cli.no_command", puzzle=puzzle.name))
    # All options are validated before the search, which may take minutes.
    page_url = None if site_url is None else links.build_page_url(site_url, puzzle.name, lang)
    if save_path is not None:
        saving.check_destination(Path(save_path), map(Path, command))
    inputs = [_read_valid_input(puzzle, path, lang) for path in input_files]
    store = FailureStore(f"puzzle {puzzle.name}")
    if should_forget:
        store.remove_failures(store.list_failures())
    stored_inputs = [failure.text for failure in reversed(store.list_failures())]
    # A seed must give the same result, whatever earlier commands have found.
    remembered = [text for text in stored_inputs if seed is None and text not in inputs]
    seed = choose_seed(seed)
    source = None if is_command else _find_source_file(command)
    code_fields = _get_code_fields(source, page_url) if share_code else {}
    executable = (
        _build_solution(source, lang, has_checks=has_checks) if source else Executable(command)
    )

    engine = Hunt(
        puzzle,
        seed,
        time_limit,
        saved=[*inputs, *remembered],
        confirm=FAILURE_STATUSES,
        repeat=True,
    )
    programs = {SOLUTION: LocalProgram(executable, puzzle.output_bytes, memory_limit=memory_limit)}
    session = run_stress_session(engine, programs, seconds, lang)
    if not (failure := session.result.failure):
        print_summary(session, lang, is_json=is_json)
        return session.exit_code

    link = _create_link(page_url, puzzle, failure, code_fields, lang) if page_url else None
    session = session._replace(hints=[*_describe_file_use(failure.run), *session.hints])
    if failure.text not in stored_inputs:
        store.add_failure(failure.text)
    expected = puzzle.solve(puzzle.parse(failure.text))
    saved = saving.SaveResult()
    if save_path is not None or is_truncated(failure.text):
        test_paths = list(map(Path, input_files))
        saved = saving.save_failure(
            save_path, puzzle.name, failure.text, expected, test_paths, lang
        )
    report = FailureReport(
        session,
        failure._replace(expected=expected),
        saved,
        output=excerpt_head(failure.run.stdout),
        expected_output=excerpt_head(expected),
        verdict_details=add_rule_options(failure.judgement.details),
        extra_sections={"link": [link] if link else []},
        link=link,
        is_remembered=(session.result.first_failure or failure).text in remembered,
    )
    return report.print_report(lang, is_json=is_json, is_verbose=is_verbose)


def _describe_file_use(run: Run) -> Iterator[Message]:
    """Yields hints if `run` seems to use named files, since the judges use stdin and stdout."""
    # A file that a crash writes, such as a core dump, is not an output.
    if not run.stdout and run.outcome == "finished":
        if names := [quote_token(name) for name, _ in run.written_files[:MAX_NAMED_FILE_COUNT]]:
            yield Message("cli.hint.wrote_files", names=names)
        elif run.has_read_stdin is not False:
            yield Message("cli.hint.printed_nothing")
    if run.has_read_stdin is False and not run.fault:
        yield Message("cli.hint.stdin_unread")


def _find_source_file(arguments: list[str]) -> Path | None:
    """Returns the source file that `arguments` name, or None if they are a command without `--`."""
    first = arguments[0]
    path = Path(first)
    is_runnable = shutil.which(first) is not None
    if len(arguments) > 1:
        if path.suffix.lower() in toolchains.SUFFIXES and not is_runnable:
            raise InputError(Message("cli.extra_arguments", arguments=" ".join(arguments[1:])))
        return None
    if path.suffix.lower() in toolchains.SUFFIXES:
        # On a Windows drive every file is executable, so a script must also have a shebang.
        is_script = is_runnable and os.sep in first and read_bytes(first, 1) == b"#!"
        return None if is_script else path
    return path if path.is_file() and not is_runnable else None


def _build_solution(source: Path, lang: str, *, has_checks: bool) -> Executable:
    print_stderr(Message("cli.building", path=source).render(lang))
    executable = toolchains.build_source(source, has_checks=has_checks)
    print_notes(executable.notes, lang)
    return executable


def _get_code_fields(source: Path | None, page_url: str | None) -> dict[str, str]:
    """Returns the link fields that `--share-code` adds for `source`."""
    language = source and toolchains.get_toolchain(source).language
    if not (source and page_url and language in BROWSER_LANGUAGES):
        raise InputError(Message("cli.cannot_share"))
    code = read_bytes(str(source), links.MAX_UNPACKED_BYTES).decode("utf-8-sig", errors="replace")
    # A link's `language` field defaults to Python.
    return {"code": code} if language == "python" else {"code": code, "language": language}


def _read_valid_input(puzzle: Puzzle, path: str, lang: str) -> str:
    """Raises InputError if `path` violates a contest limit, which a correct program may assume."""
    text = read_input(path, lang)
    try:
        violations = puzzle.list_notes(library.parse_input(puzzle, text))
    except InputError as error:
        cause = error.render(lang)
        raise InputError(Message("cli.malformed_input", path=path, cause=cause)) from None
    if violations:
        raise InputError(Message("cli.invalid_input", path=path, cause=violations[0]))
    return text


def _create_link(
    page_url: str, puzzle: Puzzle, failure: TestResult, code_fields: dict[str, str], lang: str
) -> str:
    """The link omits the output of `failure` if it is incomplete or too large."""
    output = failure.run.stdout if failure.run.outcome == "finished" else None
    try:
        url = links.build_permalink(
            page_url, puzzle.name, failure.text, output, puzzle.rule, **code_fields
        )
    except InputError:
        url = links.build_permalink(
            page_url, puzzle.name, failure.text, None, puzzle.rule, **code_fields
        )
    print_notes(links.list_link_warnings(url), lang)
    return url
