"""Serializes a test's outcome as a `TestRow` of site/backend/results.ts, whose size is bounded."""

from codecs import utf_16_le_decode, utf_16_le_encode

from puzzlepad.core.errors import InputError
from puzzlepad.core.judgements import Judgement
from puzzlepad.core.messages import Message
from puzzlepad.core.runs import Run
from puzzlepad.engine.cases import HelperProgramError
from puzzlepad.engine.suite import TestOutcome
from puzzlepad.rpc.job_problem import JobProblem
from puzzlepad.rpc.serialization import Json, Span, serialize_judged_run

MAX_EXCERPT_LENGTH = 4_000  # In UTF-16 code units.
_ELLIPSIS = "…"


def serialize_row(problem: JobProblem, outcome: TestOutcome) -> Json:
    """Each long text is cut to an excerpt around its first difference."""
    judged = _serialize_outcome(problem, outcome)
    run, expected, marks = judged["run"], judged.get("expected"), judged.get("marks")
    output_mark, expected_mark = marks or ((0, 0), (0, 0))
    stdout, output_span = extract_excerpt(run["stdout"], output_mark)
    expected_excerpt, expected_span = extract_excerpt(expected or "", expected_mark)
    stderr = run["stderr"]
    if len(stderr) > MAX_EXCERPT_LENGTH:
        stderr = _ELLIPSIS + stderr[-MAX_EXCERPT_LENGTH:]
    excerpts = {
        "input": None,
        "run": run | {"stdout": stdout, "stderr": stderr},
        "expected": None if expected is None else expected_excerpt,
        "marks": marks and [output_span, expected_span],
    }
    is_complete = (stdout, stderr, excerpts["expected"]) == (run["stdout"], run["stderr"], expected)
    return {
        "judged": judged | excerpts,
        "expectedMark": marks and expected_mark,
        "isComplete": is_complete and not isinstance(outcome, InputError),
        "hasRun": not isinstance(outcome, InputError),
    }


def extract_excerpt(text: str, span: Span) -> tuple[str, Span]:
    """Returns the part of `text` around `span`, and `span` relative to it. Offsets are UTF-16."""
    # `str.encode` would import a module of `encodings`, which the page does not ship.
    units, _ = utf_16_le_encode(text, "surrogatepass")
    length = len(units) // 2
    if length <= MAX_EXCERPT_LENGTH:
        return text, span
    start = max(0, min(span[0] - MAX_EXCERPT_LENGTH // 2, length - MAX_EXCERPT_LENGTH))
    end = start + MAX_EXCERPT_LENGTH
    prefix, suffix = _ELLIPSIS * (start > 0), _ELLIPSIS * (end < length)
    excerpt, _ = utf_16_le_decode(units[2 * start : 2 * end], "surrogatepass", True)
    shift = len(prefix) - start
    return prefix + excerpt + suffix, (span[0] + shift, min(span[1], end) + shift)


def _serialize_outcome(problem: JobProblem, outcome: TestOutcome) -> Json:
    if isinstance(outcome, HelperProgramError):
        return problem.serialize_helper_error(outcome)
    if not isinstance(outcome, InputError):
        return problem.serialize_result(outcome)
    reason = outcome.message
    if outcome.line is not None:
        reason = Message("common.at_line", line=outcome.line, message=reason)
    judgement = Judgement("error", Message("common.not_judged"), reason, ())
    return serialize_judged_run(judgement, None, Run("unjudged"))
