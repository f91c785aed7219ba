"""Converts the page's report of a run into a `Run`, with messages for the program's language.

The page has validated a report's types and sizes, but the user's code may have forged its values.
"""

from typing import NotRequired, TypedDict

from puzzlepad.core.messages import Message, load_templates
from puzzlepad.core.output_tokens import MAX_OUTPUT_BYTES
from puzzlepad.core.runs import MAX_PAGE_PYTHON_MEMORY_BYTES, Outcome, Run
from puzzlepad.languages.clang import commands, run_messages


class RunReport(TypedDict):
    outcome: Outcome
    stdout: str
    stderr: str
    seconds: float
    cause: str
    detail: str
    line: int | None
    fault: str
    notes: dict[str, str]
    written_files: NotRequired[list[tuple[str, str]]]
    has_read_stdin: NotRequired[bool | None]
    memory_bytes: NotRequired[int | None]
    was_fresh: bool  # Whether the run was isolated, so that no other run can have affected it.
    is_seed_independent: NotRequired[bool]  # Whether the program is independent of the hash seed.


def parse_run_report(report: RunReport, language: str, output_bytes: int) -> Run:
    """`output_bytes` is the contest's output limit."""
    if _exceeds_only_page_limit(report, output_bytes) and not report["fault"]:
        sizes = {"ours": MAX_OUTPUT_BYTES >> 20, "allowed": output_bytes >> 20}
        return Run("unjudged", cause=Message("hunt.past_page_limit", **sizes))
    run = Run(report["outcome"], report["stdout"], report["stderr"], report["seconds"])
    cause_name, detail, line = report["cause"], report["detail"], report["line"]
    status = int(detail) if cause_name == "exit_status" and detail.isdecimal() else None
    if language == "python" and cause_name == "exception":
        status = 1
    run = run._replace(line=line, status=status, was_alone=report["was_fresh"])
    run = run._replace(
        written_files=tuple((name, text) for name, text in report.get("written_files", ())),
        has_read_stdin=report.get("has_read_stdin"),
        memory_bytes=report.get("memory_bytes"),
    )
    if report["outcome"] == "out_of_memory":
        run = run._replace(memory_limit_bytes=_get_exceeded_limit(cause_name, detail, language))
    if language == "python":
        is_known = f"cause.{cause_name}" in load_templates("sandbox", "en")
        args = {"detail": detail, "megabytes": MAX_PAGE_PYTHON_MEMORY_BYTES >> 20}
        cause = Message(f"sandbox.cause.{cause_name}", **args) if is_known else None
    else:
        cause = run_messages.describe_cause(cause_name, detail, report["stderr"])
        notes = report["notes"]
        run = run._replace(
            doubt=run_messages.describe_platform_limit(cause_name, detail, notes),
            remarks=run_messages.describe_notes(notes),
        )
    if report["fault"]:
        description = run_messages.describe_fault(report["fault"])
        message_key = "faults.at_line" if line else "faults.at_unknown_line"
        return run._replace(fault=Message(message_key, line=line, what=description))
    if cause and line:
        cause = Message("sandbox.at_line", line=line, message=cause)
    return run._replace(cause=cause)


def _get_exceeded_limit(cause_name: str, detail: str, language: str) -> int:
    """Returns the problem's memory limit if the run exceeded that, or else the page's own."""
    if cause_name == "memory_limit" and detail.isdecimal():
        return int(detail)
    return MAX_PAGE_PYTHON_MEMORY_BYTES if language == "python" else commands.MEMORY_CAPACITY_BYTES


def _exceeds_only_page_limit(report: RunReport, output_bytes: int) -> bool:
    """Whether the output is over MAX_OUTPUT_BYTES, with no evidence that it is over `output_bytes`.

    The page counts standard output up to `output_bytes`, but ends a run as soon as its written
    files exceed MAX_OUTPUT_BYTES.
    """
    if report["outcome"] == "output_limit_exceeded" and report["cause"] == "written_files":
        return output_bytes > MAX_OUTPUT_BYTES
    return report["outcome"] == "unjudged" and not report["cause"]
