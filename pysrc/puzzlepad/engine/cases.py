"""Test cases, and the outcomes of judging one."""

from collections.abc import Generator
from typing import Any, NamedTuple

from puzzlepad.core.errors import InputError
from puzzlepad.core.judgements import Judgement, VerdictCode, get_verdict_code
from puzzlepad.core.messages import Message
from puzzlepad.core.runs import Run, RunRequest


class TestCase(NamedTuple):
    text: str  # The input.
    source: Message  # The label under which the summary counts it.
    provenance: Any = None  # The problem's own data. The engine does not read it.


# A test case, or the work of generating one, which returns None if it has no input to offer.
Candidate = TestCase | Generator[RunRequest, Run, TestCase | None]


class TestResult(NamedTuple):
    """The solution's judged run on `case`. Shrinking preserves the `kind` of a failure."""

    case: TestCase
    run: Run
    judgement: Judgement
    kind: str = ""
    expected: str | None = None  # The expected output, if judging needed it.
    is_reused: bool = False  # Whether a run that decided `judgement` was in a reused process.
    request: RunRequest | None = None  # The request for `run`, if it has more than stdin.
    reference_run: Run | None = None  # Set if `expected` is the reference's output.
    caveats: tuple[Message, ...] = ()  # What attribution found about the helper programs.
    is_compared: bool = True  # False if there was neither an expected output nor a checker.
    doubts: tuple[Message, ...] = ()  # Set for a failure on an input whose validity is a guess.
    may_be_correct: bool = False  # Whether the output may be another of several right answers.

    @property
    def verdict(self) -> Judgement:
        """The judgement to report. It assigns no blame for a failure that may not be real."""
        if not (self.doubts or self.may_be_correct):
            return self.judgement
        title = Message(f"spec_testing.title.{'differs' if self.doubts else 'several_answers'}")
        return self.judgement._replace(status="differs", title=title)

    @property
    def verdict_code(self) -> VerdictCode | None:
        """None if the solution finished, and there was nothing to compare its output with."""
        if self.doubts or self.may_be_correct:
            return "DIFFERS"
        code = get_verdict_code(self.run, self.judgement)
        return None if code == "AC" and not self.is_compared else code

    @property
    def text(self) -> str:
        return self.case.text


class HelperProgramError(InputError):
    """`program`, such as the generator, has failed, so the solution cannot be judged."""

    def __init__(
        self,
        message: Message,
        program: str,
        text: str | None = None,
        stderr: str = "",
        line: int | None = None,
    ) -> None:
        super().__init__(message)
        self.program = program
        self.text = text  # The input that reproduces the error.
        self.stderr = stderr
        self.line_in_program = line
