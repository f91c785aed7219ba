"""Judges an output with the user's checker, and proves that the checker can reject.

| Protocol | Arguments | Accepts | Rejects |
|---|---|---|---|
| testlib | INPUT OUTPUT ANSWER | 0 | 1, 2, or fewer points than the answer gets |
| Kattis | INPUT ANSWER FEEDBACK_DIRECTORY, with the output on stdin | 42 | 43 |
"""

import re
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from puzzlepad.core.judgements import Judgement, make_judgement, make_unjudged
from puzzlepad.core.messages import Message
from puzzlepad.core.runs import Run, RunRequest
from puzzlepad.engine.cases import HelperProgramError
from puzzlepad.engine.scheduler import Work
from puzzlepad.languages.tracebacks import find_error_line
from puzzlepad.stress import helper_errors

TESTLIB_PRESENTATION_ERROR = 2
TESTLIB_FAILURE = 3  # A fault of the checker, or of the answer.
KATTIS_ACCEPTED, KATTIS_REJECTED = 42, 43
# A checker that accepts every altered output on this many inputs is reported as never rejecting.
MAX_PROOF_INPUT_COUNT = 30
POINTS_TOLERANCE = 1e-9

_POINTS = re.compile(r"^(?:points |partially correct \()(\d+(?:\.\d+)?)", re.MULTILINE)
_KATTIS_SOURCE = re.compile(r"\b42\b|validat(?:e|or)\.h|EXIT_AC")
_NUMBER = re.compile(r"(?<!\S)(-?)(\d{1,18})(?=(?:\.\d*)?(?!\S))", re.ASCII)
_OPPOSITES = {"yes": "no", "no": "yes", "possible": "impossible", "impossible": "possible"}


class CheckerResponse(Enum):
    ACCEPTED = auto()
    REJECTED = auto()
    SCORED = auto()
    RAISED = auto()  # An exception or a signal, which the output may have caused.
    FAILED = auto()


class CheckResult(NamedTuple):
    response: CheckerResponse
    run: Run
    points: float = 0.0


class Checker:
    def __init__(self, name: str, source: str, time_limit: float) -> None:
        self._name = name
        self._time_limit = helper_errors.get_helper_time_limit(time_limit)
        self._source_lines = source.split("\n")
        self._has_kattis_markers = bool(_KATTIS_SOURCE.search(source))
        # None until the checker has accepted an output.
        self._is_kattis: bool | None = None
        self._has_rejected = False
        self._unproved_inputs: list[str] = []

    def check_output(
        self, text: str, output: str, expected: str | None, answer_source: str = ""
    ) -> Work[Judgement]:
        """Judges `output` for the input `text`. `answer_source` names the origin of `expected`."""
        result = yield from self._query_checker(text, output, expected or "")
        if result.response is CheckerResponse.ACCEPTED:
            yield from self._prove_rejection(text, output, expected or "", result)
            return make_judgement(True, Message("stress.checker_accepts"))
        if result.response is CheckerResponse.FAILED:
            raise self._make_error(result, text, answer_source)
        if expected is None:
            return (yield from self._reject_without_answer(text, output, result))
        control = (
            result
            if expected == output
            else (yield from self._query_checker(text, expected, expected))
        )
        if control.response is result.response is CheckerResponse.SCORED:
            return (yield from self._compare_points(text, output, expected, result, control))
        if control.response in (CheckerResponse.RAISED, CheckerResponse.FAILED):
            raise self._make_error(control, text, answer_source)
        if control.response is CheckerResponse.REJECTED:
            message = Message("stress.error.rejects_answer", name=self._name, source=answer_source)
            raise HelperProgramError(message, self._name, text, control.run.stderr)
        return self._make_rejection(result)

    def require_proof(self) -> None:
        """Raises HelperProgramError if the checker has accepted every altered output."""
        if self._unproved_inputs and not self._has_rejected:
            count = len(self._unproved_inputs)
            message = Message("stress.error.never_rejects", name=self._name, n=count)
            raise HelperProgramError(message, self._name, self._unproved_inputs[0])

    def _compare_points(
        self, text: str, output: str, expected: str, result: CheckResult, control: CheckResult
    ) -> Work[Judgement]:
        points = {"points": result.points, "expected": control.points}
        if result.points < control.points - POINTS_TOLERANCE:
            return make_judgement(False, Message("stress.checker_points", **points))
        yield from self._prove_rejection(text, output, expected, result)
        return make_judgement(True, Message("stress.checker_points", **points))

    def _reject_without_answer(
        self, text: str, output: str, result: CheckResult
    ) -> Work[Judgement]:
        if result.response is CheckerResponse.SCORED:
            return make_unjudged(Message("stress.points_need_answer", name=self._name))
        if (
            yield from self._query_checker(text, output, output)
        ).response is CheckerResponse.ACCEPTED:
            # The checker only compares `output` with the answer, and this input has none.
            message = Message("stress.error.needs_answer", name=self._name)
            raise HelperProgramError(message, self._name, text, result.run.stderr)
        if result.response is CheckerResponse.RAISED:
            message = Message("stress.error.checker_or_output", name=self._name)
            raise helper_errors.make_helper_error(
                message, self._name, result.run, self._time_limit, text
            )
        return self._make_rejection(result)

    def _make_rejection(self, result: CheckResult) -> Judgement:
        run = result.run
        if result.response is CheckerResponse.RAISED:
            cause = helper_errors.describe_failure(self._name, run, self._time_limit)
            return make_judgement(False, Message("stress.checker_raises"), (cause,))
        feedback = dict(run.written_files).get("judgemessage.txt", "")
        last_line = helper_errors.get_last_line(
            feedback.strip() or run.stderr.strip() or run.stdout
        )
        key = "stress.checker_feedback" if last_line else "stress.checker_rejects"
        return make_judgement(False, Message(key, feedback=last_line))

    def _make_error(self, result: CheckResult, text: str, answer_source: str) -> HelperProgramError:
        # testlib also fails when the answer is malformed, or worse than the output.
        key = "stress.error.checker_or_answer" if answer_source else "stress.error.checker"
        message = Message(key, name=self._name, source=answer_source)
        return helper_errors.make_helper_error(
            message, self._name, result.run, self._time_limit, text
        )

    def _prove_rejection(
        self, text: str, output: str, answer: str, accepted: CheckResult
    ) -> Work[None]:
        """Alters `output` until the checker rejects it. A format error does not count."""
        for altered in dict.fromkeys(_alter_output(output)) if not self._has_rejected else ():
            response, run, points = yield from self._query_checker(text, altered, answer)
            is_testlib_format_error = run.status == TESTLIB_PRESENTATION_ERROR and (
                run.stderr.startswith("wrong output format")
            )
            is_lower = accepted.response is CheckerResponse.ACCEPTED or points < accepted.points
            self._has_rejected |= (
                response is CheckerResponse.REJECTED and not is_testlib_format_error
            )
            self._has_rejected |= response is CheckerResponse.SCORED and is_lower
            if self._has_rejected:
                return
        if not self._has_rejected:
            self._unproved_inputs.append(text)
            if len(self._unproved_inputs) >= MAX_PROOF_INPUT_COUNT:
                self.require_proof()

    def _query_checker(self, text: str, output: str, answer: str) -> Work[CheckResult]:
        """Runs the checker, and retries a rejection with trailing whitespace removed.

        Some checkers rely on their contest's judge to remove it.
        """
        result = yield from self._run_any_protocol(text, output, answer)
        if result.run.outcome == "crashed" and result.response is not CheckerResponse.ACCEPTED:
            trimmed = trim_trailing_whitespace(output), trim_trailing_whitespace(answer)
            if trimmed != (output, answer):
                retry = yield from self._run_any_protocol(text, *trimmed)
                is_better = retry.response in (CheckerResponse.ACCEPTED, CheckerResponse.SCORED)
                return (
                    retry if is_better and result.response is not CheckerResponse.SCORED else result
                )
        return result

    def _run_any_protocol(self, text: str, output: str, answer: str) -> Work[CheckResult]:
        is_kattis = self._is_kattis
        result = yield from self._run_protocol(text, output, answer, is_kattis=bool(is_kattis))
        if is_kattis is not None:
            return result
        statuses = (KATTIS_ACCEPTED, KATTIS_REJECTED)
        if result.run.status in statuses or (self._has_kattis_markers and result.run.status):
            kattis_result = yield from self._run_protocol(text, output, answer, is_kattis=True)
            if kattis_result.response is CheckerResponse.ACCEPTED:
                self._is_kattis = True
            # Some checkers take testlib's arguments, and exit with Kattis's statuses.
            if self._is_kattis or (
                kattis_result.run.status in statuses
                and result.response is not CheckerResponse.ACCEPTED
            ):
                return kattis_result
        if result.response is CheckerResponse.ACCEPTED:
            self._is_kattis = False
        return result

    def _run_protocol(
        self, text: str, output: str, answer: str, *, is_kattis: bool
    ) -> Work[CheckResult]:
        files = (("input.txt", text), ("output.txt", output), ("answer.txt", answer))
        request = RunRequest(self._name, "", tuple(dict(files)), files, self._time_limit)
        if is_kattis:
            request = request._replace(
                stdin=output, args=("input.txt", "answer.txt", "./"), files=files[::2]
            )
        run = yield request
        if points := not is_kattis and _POINTS.search(run.stderr):
            return CheckResult(CheckerResponse.SCORED, run, float(points[1]))
        return CheckResult(self._classify_run(run, is_kattis=is_kattis), run)

    def _classify_run(self, run: Run, *, is_kattis: bool) -> CheckerResponse:
        if run.status == KATTIS_ACCEPTED or (run.outcome == "finished" and not is_kattis):
            return CheckerResponse.ACCEPTED
        if run.outcome != "crashed":
            return CheckerResponse.FAILED
        if run.status == KATTIS_REJECTED:
            return CheckerResponse.REJECTED
        exception = helper_errors.get_exception_type(run)
        if run.status is None or (exception and (is_kattis or not self._is_deliberate(run))):
            return CheckerResponse.RAISED
        return (
            CheckerResponse.FAILED
            if is_kattis or run.status == TESTLIB_FAILURE
            else CheckerResponse.REJECTED
        )

    def _is_deliberate(self, run: Run) -> bool:
        """Whether the checker's exception comes from an `assert` or `raise` of its own."""
        exception = helper_errors.get_exception_type(run)
        line_number = run.line or find_error_line(run.stderr) or 0
        line = "".join(self._source_lines[line_number - 1 : line_number])
        return exception == "AssertionError" or f"raise {exception}" in line


def trim_trailing_whitespace(text: str) -> str:
    return "\n".join(line.rstrip() for line in text.rstrip().split("\n"))


def _alter_output(output: str) -> Iterator[str]:
    """Yields well-formed variants of `output`, of which at least one is almost surely wrong."""
    tokens = output.split(None, 1)
    if not tokens:
        yield "1\n"
        return
    first_token = tokens[0]
    if opposite := _OPPOSITES.get(first_token.lower()):
        if first_token.isupper():
            opposite = opposite.upper()
        elif first_token.istitle():
            opposite = opposite.title()
        yield f"{opposite}\n"
    if numbers := list(_NUMBER.finditer(output)):
        last = numbers[-1]
        yield f"{output[: last.start(2)]}{int(last[2]) + 1}{output[last.end() :]}"
        yield _NUMBER.sub(lambda number: f"{number[1]}{2 * int(number[2]) + 7}", output)
        yield _NUMBER.sub("1", output)
    stripped = output.rstrip()
    other_character = next((c for c in stripped if c != stripped[-1] and not c.isspace()), "0")
    yield f"{stripped[:-1]}{other_character}\n"
    yield re.sub(r"\S", lambda _: stripped[-1], output)
    yield re.sub(r"[^\W\d]", lambda letter: "b" if letter[0] == "a" else "a", output)
    yield "-1\n"
