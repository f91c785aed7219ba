"""Formats the failure of a helper program as an error message."""

import re

from puzzlepad.core.judgements import judge_unfinished_run
from puzzlepad.core.messages import Message
from puzzlepad.core.output_tokens import MAX_OUTPUT_BYTES
from puzzlepad.core.runs import Run
from puzzlepad.engine.cases import HelperProgramError

# A generator, validator or checker is not under test, so a tight limit does not apply to it.
MIN_HELPER_TIME_LIMIT = 10.0
MAX_EXCERPT_CHARS = 300

_EXCEPTION = re.compile(r"^((?:\w[\w.]*)?(?:Error|Exception|Iteration))\b.*", re.MULTILINE)
_JAVA_EXCEPTION = re.compile(r'^Exception in thread "[^"\n]*" (?:\w+\.)*(\w+).*', re.MULTILINE)


def get_helper_time_limit(time_limit: float) -> float:
    return max(time_limit, MIN_HELPER_TIME_LIMIT)


def make_helper_error(
    message: Message, name: str, run: Run, time_limit: float, text: str | None = None
) -> HelperProgramError:
    """Returns an error with `message`, followed by the cause of the failed `run` of `name`."""
    message = join_messages(message, describe_failure(name, run, time_limit))
    return HelperProgramError(message, name, text, run.stderr, run.line)


def describe_failure(name: str, run: Run, time_limit: float) -> Message:
    """Returns one sentence with the program's `name`, the failing line if known, and the cause."""
    location = Message("stress.location", name=name, line=run.line) if run.line else name
    judgement = judge_unfinished_run(run, time_limit, MAX_OUTPUT_BYTES)
    exception = _match_exception(run)
    cause: object = judgement.reason if judgement else ""
    if run.fault:
        # In the page, `run.fault` includes the line number, which `location` would repeat.
        cause = Message("stress.undefined_behaviour", what=run.fault.args.get("what", run.fault))
    elif exception:
        cause = Message("stress.exception", text=exception[0][:MAX_EXCERPT_CHARS].rstrip(". \r"))
    elif run.cause and run.outcome != "timed_out":
        cause = run.cause.args.get("message", run.cause)
    return Message("stress.failure_at", location=location, cause=cause)


def join_messages(message: Message, *suffixes: Message) -> Message:
    for suffix in suffixes:
        message = Message("stress.joined", first=message, second=suffix)
    return message


def get_exception_type(run: Run) -> str:
    """Returns the type of the uncaught Python or Java exception that ended `run`, or ""."""
    match = _match_exception(run)
    return match[1] if match else ""


def get_last_line(text: str) -> str:
    return text.strip().rpartition("\n")[2][:MAX_EXCERPT_CHARS]


def _match_exception(run: Run) -> re.Match[str] | None:
    if run.outcome != "crashed":
        return None
    if 'File "' not in run.stderr:
        return _JAVA_EXCEPTION.search(run.stderr)
    matches = [*_EXCEPTION.finditer(run.stderr.rpartition("Traceback (most recent call last)")[2])]
    return matches[-1] if matches else None
