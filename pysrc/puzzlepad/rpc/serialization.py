"""The JSON forms of a job's result. site/backend/results.ts and rpc.ts declare their types."""

import re
from collections.abc import Sequence
from typing import Any

from puzzlepad.core.judgements import Judgement, VerdictCode
from puzzlepad.core.runs import Run
from puzzlepad.core.verdicts import serialize_verdict

Json = dict[str, Any]
Span = tuple[int, int]

_DISPLAYED_RUN_FIELDS = ("outcome", "stdout", "stderr", "seconds", "line", "memory_bytes")
_SURROGATE_PAIR_CHARACTER = re.compile("[\U00010000-\U0010ffff]")


def serialize_judged_run(
    judgement: Judgement,
    input_text: str | None,
    run: Run,
    code: VerdictCode | None = "ERROR",
) -> Json:
    """Returns a `JudgedRun`. `input_text` is None if the verdict does not depend on an input.

    `code` is None if the output was not compared with anything.
    """
    status, title, reason, details = judgement
    page_status = "unsupported" if status == "unjudged" else status
    return {
        "verdict": serialize_verdict(page_status, title, reason, details),
        "code": code,
        "input": input_text,
        "run": {name: getattr(run, name) for name in _DISPLAYED_RUN_FIELDS},
    }


def serialize_marks(output: str, expected: str, spans: Sequence[Span] | None) -> list[Span] | None:
    """Converts a span of `output` and one of `expected` from code points to UTF-16 offsets."""
    if not spans:
        return None
    return [
        (_to_utf16_offset(text, start), _to_utf16_offset(text, end))
        for text, (start, end) in zip((output, expected), spans, strict=True)
    ]


def make_final_step(judged_run: Json | None) -> Json:
    """Returns the `JobStep` that ends a job with `judged_run` and no summary."""
    return {
        "isDone": True,
        "requests": [],
        "summary": [],
        "details": [],
        "passedCount": 0,
        "isConclusive": False,
        "judged": judged_run,
    }


def _to_utf16_offset(text: str, offset: int) -> int:
    return offset + len(_SURROGATE_PAIR_CHARACTER.findall(text, 0, offset))
