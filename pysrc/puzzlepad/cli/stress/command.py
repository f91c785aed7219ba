"""Validates the options, builds the problem's programs, runs the stress test and reports it."""

from collections.abc import Iterable
from pathlib import Path

from puzzlepad.cli import exit_codes, json_report, saving
from puzzlepad.cli.defaults import choose_seed
from puzzlepad.cli.report import (
    FailureReport,
    ReportLine,
    excerpt_head,
    excerpt_input,
    excerpt_stderr,
    format_sections,
    print_summary,
    render_lines,
)
from puzzlepad.cli.session import run_stress_session
from puzzlepad.cli.streams import print_error, print_notes, print_stderr
from puzzlepad.cli.stress.building import build_programs
from puzzlepad.cli.stress.diff_excerpt import excerpt_difference, find_marked_spans
from puzzlepad.cli.stress.loading import LoadedProblem, load_problem
from puzzlepad.cli.stress.options import StressOptions
from puzzlepad.cli.stress.preparation import prepare_problem
from puzzlepad.cli.stress.sharing import create_link
from puzzlepad.cli.stress.spec_actions import list_doubt_lines
from puzzlepad.cli.stress.suggestions import add_comparison_options
from puzzlepad.core import links
from puzzlepad.core.errors import InputError
from puzzlepad.core.judgements import FAILURE_STATUSES
from puzzlepad.core.messages import Message
from puzzlepad.core.runs import SOLUTION
from puzzlepad.engine.cases import HelperProgramError, TestResult
from puzzlepad.engine.engine import StressTestEngine
from puzzlepad.stress.package.model import ProblemPackage
from puzzlepad.stress.package.roles import UNCONFIRMED_MARK
from puzzlepad.stress.problem import StressProblem


def run_stress(options: StressOptions) -> int:
    lang, site_url = options.lang, options.site_url
    # All options are validated before the builds and the search, which may take minutes.
    page_url = None if site_url is None else links.build_page_url(site_url, links.STRESS_PAGE, lang)
    if options.share_code and not page_url:
        raise InputError(Message("cli.cannot_share"))
    loaded, history = prepare_problem(load_problem(options), options)
    paths, package = loaded.program_paths, loaded.package
    if not package.has_inputs:
        raise InputError(Message("cli.stress.no_inputs"))
    if options.save_path is not None:
        protected = [
            *loaded.answer_paths,
            *paths.command_files,
            loaded.spec_path,
            *loaded.settings_paths,
        ]
        saving.check_destination(Path(options.save_path), protected)
    print_stderr(Message("cli.building", path=[path.name for path in paths.programs]).render(lang))
    programs = build_programs(loaded)
    print_notes(programs[SOLUTION].executable.notes, lang)

    # --seed and --input each determine what is tried first, whatever earlier commands have found.
    uses_history = options.seed is None and not options.input_files
    tests = history.sort_tests(package.tests) if uses_history else package.tests
    engine = create_engine(
        loaded._replace(package=package._replace(tests=tests)),
        choose_seed(options.seed),
        history.list_first_inputs() if uses_history else (),
    )
    session = run_stress_session(engine, programs, options.seconds, lang)
    if error := session.result.helper_error:
        report_helper_error(error, lang)
        if options.is_json:
            fields = {"verdict": "ERROR", "input": error.text, "message": error.render(lang)}
            json_report.write_json({**fields, "stderr": error.stderr, "seed": session.seed})
        return max(session.exit_code, exit_codes.ERROR)

    history.record_result(session.result)
    failure, link = session.result.failure, None
    if page_url:
        # The page would judge a link's input as the user's own, and blame the solution for it.
        link_input = failure.text if failure and not failure.doubts else ""
        link, notes = create_link(page_url, loaded, link_input)
        print_notes(notes, lang)
    if not failure:
        is_compared = package.has_oracle or any(test.answer is not None for test in tests)
        print_summary(session, lang, is_json=options.is_json, is_compared=is_compared, link=link)
        return session.exit_code

    # If the solution stands in for the reference, its output is no expected output.
    expected = None if package.reference == package.solution else failure.expected
    save_path, prefix = options.save_path, links.STRESS_PAGE
    if failure.doubts:  # Without the mark, a later command would take the file for a valid test.
        save_path = save_path and saving.mark_unconfirmed(save_path)
        prefix = f"{prefix}-{UNCONFIRMED_MARK}"
    saved = saving.save_failure(save_path, prefix, failure.text, expected, loaded.test_paths, lang)
    first_failure = session.result.first_failure or failure
    is_remembered = uses_history and first_failure.text in (each.text for each in history.failures)
    is_reordered = tests != package.tests and first_failure.case.provenance.test
    seed = None if is_remembered or is_reordered else session.seed
    sections = {"stress_link": [link] if link else []}
    sections |= _format_rerun_commands(options._replace(seed=seed), loaded, failure, saved.path)
    output, expected_output = _excerpt_outputs(failure, package)
    details = [
        *add_comparison_options(failure.judgement.details),
        *list_doubt_lines(failure, package),
    ]
    report = FailureReport(
        session, failure, saved, output, expected_output, details, sections, link, is_remembered
    )
    return report.print_report(lang, is_json=options.is_json, is_verbose=options.is_verbose)


def create_engine(
    loaded: LoadedProblem, seed: int, first_inputs: Iterable[str] = ()
) -> StressTestEngine:
    time_limit = loaded.time_limit
    problem = StressProblem(loaded.package, time_limit, first_inputs, has_checks=loaded.has_checks)
    return StressTestEngine(
        problem, seed, time_limit, confirm_statuses=FAILURE_STATUSES, has_isolated_runs=True
    )


def report_helper_error(error: HelperProgramError, lang: str) -> None:
    text, saved_path = error.text, None
    if text:
        saved_path = saving.save_failure(None, links.STRESS_PAGE, text, None, [], lang).path
    sections = {
        "input": [] if text is None else excerpt_input(text, saved_path),
        "helper_stderr": excerpt_stderr(error.stderr),
    }
    print_stderr(render_lines(["", *format_sections(sections)], lang).removesuffix("\n"))
    print_error(error, lang)


def _excerpt_outputs(
    failure: TestResult, package: ProblemPackage
) -> tuple[list[ReportLine], list[ReportLine]]:
    """Returns the lines to show of the solution's output and of the expected output."""
    output, expected = failure.run.stdout, failure.expected
    if expected is None:
        return excerpt_head(output), []
    if spans := find_marked_spans(failure, package):
        expected_lines = excerpt_difference(expected, spans[1])
        return excerpt_difference(output, spans[0]), expected_lines or [Message("cli.empty")]
    return excerpt_head(output), excerpt_head(expected) or [Message("cli.empty")]


def _format_rerun_commands(
    options: StressOptions, loaded: LoadedProblem, failure: TestResult, saved_path: str | None
) -> dict[str, list[str]]:
    """Returns report sections with commands that reproduce `failure`, by seed and by input."""
    sections = {} if options.seed is None else {"rerun_seed": [options.format_command()]}
    # A fixed test already runs first, and --input would vouch for an input that may be invalid.
    if saved_path and not (failure.case.provenance.test or failure.doubts):
        input_files = list(dict.fromkeys([saved_path, *options.input_files]))
        rerun_options = options._replace(input_files=input_files, seed=None)
        # With --input, `stress` does not look for the reference beside the solution. `test` does.
        is_inferred = options.directory is None and loaded.program_paths.directory is not None
        sections["rerun_input"] = [
            rerun_options.format_command("test" if is_inferred else "stress")
        ]
    return sections
