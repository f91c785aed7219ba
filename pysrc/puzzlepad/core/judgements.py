"""The judgement of one run: its status, and the messages that explain it."""

from typing import Literal, NamedTuple

from puzzlepad.core.messages import Message
from puzzlepad.core.runs import Outcome, Run

# "differs" is a failure on an input that may be invalid. Only `TestResult.verdict` has it.
Status = Literal["accepted", "wrong", "error", "timeout", "unsupported", "unjudged", "differs"]

# A verdict's abbreviation. "ERROR" means that the solution could not be judged.
VerdictCode = Literal["AC", "WA", "RE", "TLE", "MLE", "OLE", "UB", "DIFFERS", "ERROR"]

FAILURE_STATUSES: tuple[Status, ...] = ("wrong", "error", "timeout", "unsupported")


_STATUS_BY_OUTCOME: dict[Outcome, Status] = {
    "crashed": "error",
    "timed_out": "timeout",
    "output_limit_exceeded": "error",
    "out_of_memory": "error",
    "unsupported": "unsupported",
}

_CODE_BY_OUTCOME: dict[Outcome, VerdictCode] = {
    "finished": "WA",
    "crashed": "RE",
    "timed_out": "TLE",
    "output_limit_exceeded": "OLE",
    "out_of_memory": "MLE",
}


class Judgement(NamedTuple):
    status: Status
    title: Message
    reason: Message
    details: tuple[Message, ...]


def get_verdict_code(run: Run, judgement: Judgement) -> VerdictCode:
    if judgement.status == "accepted":
        return "AC"
    if judgement.status in ("unsupported", "unjudged"):
        return "ERROR"
    return "UB" if run.fault else _CODE_BY_OUTCOME[run.outcome]


def judge_unfinished_run(run: Run, time_limit: float, output_bytes: int) -> Judgement | None:
    """Judges a `run` that crashed or reached a limit. None if it finished, and has an output."""
    if run.outcome == "finished":
        return None
    if run.outcome == "unjudged":
        return make_unjudged(run.cause or Message("hunt.reason.unsupported"))
    limits = {"seconds": time_limit, "megabytes": output_bytes >> 20}
    reason = Message(f"hunt.reason.{run.outcome}", **limits)
    if run.outcome == "out_of_memory" and run.memory_limit_bytes:
        reason = Message("hunt.memory_limit", megabytes=round(run.memory_limit_bytes / 2**20, 1))
    return Judgement(
        _STATUS_BY_OUTCOME[run.outcome],
        Message(f"hunt.title.{run.outcome}"),
        reason,
        (run.cause,) if run.cause else (),
    )


def apply_run_checks(run: Run, judgement: Judgement, *, is_compared: bool = True) -> Judgement:
    """Amends `judgement` with the undefined behaviour and the remarks that `run` reports.

    `is_compared` is whether `judgement` comes from checking the output.
    """
    if judgement.status != "accepted" and run.doubt:
        return make_unjudged(run.doubt)
    if not run.fault:
        return judgement._replace(details=(*judgement.details, *run.remarks))
    output_notes: tuple[Message, ...] = ()
    if run.outcome != "finished":
        output_notes = (Message("hunt.fault.no_output"),)
    elif judgement.status == "wrong":
        output_notes = (Message("hunt.fault.output_wrong", reason=judgement.reason),)
    elif judgement.status == "accepted" and is_compared:
        output_notes = (Message("hunt.fault.output_right"),)
    return Judgement("error", Message("hunt.title.fault"), run.fault, (*output_notes, *run.remarks))


def make_judgement(accepted: bool, reason: Message, details: tuple[Message, ...] = ()) -> Judgement:
    if accepted:
        return Judgement("accepted", Message("common.accepted"), reason, details)
    return Judgement("wrong", Message("common.rejected"), reason, details)


def make_unjudged(reason: Message) -> Judgement:
    return Judgement("unjudged", Message("common.not_judged"), reason, ())
