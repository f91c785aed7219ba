"""The requests of a debug run, which runs the solution on one input and judges no output."""

from puzzlepad.core.judgements import judge_unfinished_run
from puzzlepad.core.messages import Message
from puzzlepad.core.output_tokens import MAX_OUTPUT_BYTES
from puzzlepad.core.runs import SOLUTION
from puzzlepad.languages.clang.widening import WIDEN_SUFFIX
from puzzlepad.languages.named_files import find_input_names
from puzzlepad.languages.reports import RunReport, parse_run_report
from puzzlepad.puzzles import registry
from puzzlepad.rpc.job_requests import plan_programs
from puzzlepad.rpc.puzzle_requests import parse_page_input
from puzzlepad.rpc.serialization import Json


def plan_debug_run(problem: Json, input_text: str) -> Json:
    """Returns the solution's plan, and the input that Run would give it.

    The input is also in every file that the source may read, such as `input.txt`.
    """
    [plan] = [plan for plan in plan_programs(problem, input_text) if plan["name"] == SOLUTION]
    if problem["kind"] == "puzzle":
        puzzle = registry.find_puzzle(problem["name"])
        stdin = puzzle.write(parse_page_input(puzzle, input_text))
    else:
        # Imported here, so that a run on a puzzle page does not wait for puzzlepad.stress.
        from puzzlepad.stress.package.loader import normalize_input

        stdin = normalize_input(input_text)
    names = find_input_names(str(plan["variants"][0]["text"]))
    return {"plan": plan, "input": {"stdin": stdin, "files": [(name, stdin) for name in names]}}


def describe_debug_run(language: str, report: RunReport, time_limit: float) -> Json:
    """Says how the run ended, and returns its outputs."""
    run = parse_run_report(report, language, MAX_OUTPUT_BYTES)
    judgement = judge_unfinished_run(run, time_limit, MAX_OUTPUT_BYTES)
    title, lines = Message("setup.debug.finished"), [Message("setup.debug.not_judged")]
    if run.fault:
        title, lines = Message("hunt.title.fault"), [run.fault]
    elif judgement:
        title, lines = judgement.title, [judgement.reason, *judgement.details]
    # A macro that stringifies `v.size()` prints the build's rewrite of that expression.
    streams = {
        "stdout": report["stdout"].replace(WIDEN_SUFFIX, ""),
        "stderr": report["stderr"].replace(WIDEN_SUFFIX, ""),
    }
    return {"isError": bool(run.fault or judgement), "title": title, "lines": lines, **streams}
