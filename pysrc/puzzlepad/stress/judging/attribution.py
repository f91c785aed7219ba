"""Attributes a failure to the solution or a helper, by checking the reference on its input."""

import re
from collections.abc import Callable, Iterable

from puzzlepad.core.messages import Message
from puzzlepad.core.runs import SOLUTION, Run
from puzzlepad.engine.cases import Candidate, HelperProgramError, TestCase, TestResult
from puzzlepad.engine.scheduler import Work
from puzzlepad.languages import get_language, named_files
from puzzlepad.stress import helper_errors
from puzzlepad.stress.judging.judge import SHORT_INPUT_CHARS, Judge, ReferenceFailedError
from puzzlepad.stress.package.model import ProblemPackage
from puzzlepad.stress.program_io import ProgramRunner

# Appended to an input, to see whether a program reads past its end.
_PADDINGS = tuple(f"{value}\n" * 64 for value in (1, 2, 97))
# Matches C or C++ code that may intentionally read until EOF.
_READ = r"(?:std::)?(?:cin|\w*scanf|getline|fgets|gets)\b"
_READS_TO_END = re.compile(
    r"EOF|eof\s*\(|getchar|\bf?read\s*\(|mmap|rdbuf|istream_iterator|peek"
    rf"|(?:\b(?:while|if)\s*\(|\bfor\s*\([^;]*;)[\s!~(]*{_READ}"
)


def get_checked_reference(package: ProblemPackage) -> str | None:
    """Returns the `RunRequest.program` of the reference's sanitizer build, if it is C or C++."""
    name = package.reference
    return f"{name} with checks" if name and _is_native(name) else None


def find_undefined_behaviour(
    runner: ProgramRunner, checked_reference: str | None, text: str, run: Run, time_limit: float
) -> Work[Run]:
    """Returns the reference's `run`, with the fault and line that its checked build reports."""
    if checked_reference and run.outcome in ("finished", "crashed"):
        checked_limit = helper_errors.get_helper_time_limit(time_limit)
        checked_run = yield from runner.run_program(checked_reference, text, checked_limit)
        if checked_run.fault or checked_run.outcome == run.outcome == "crashed":
            return run._replace(
                fault=checked_run.fault, line=checked_run.line, stderr=checked_run.stderr
            )
    return run


class Attributor:
    """`list_sample_inputs` yields other valid inputs, to test whether the reference ever prints."""

    def __init__(
        self,
        judge: Judge,
        checked_reference: str | None,
        list_sample_inputs: Callable[[], Iterable[Candidate]],
    ) -> None:
        self._judge = judge
        self._package = judge.package
        self._reference = judge.package.reference or ""
        self._checked_reference = checked_reference
        self._list_sample_inputs = list_sample_inputs
        self._last_attributed: TestResult | None = None
        # Whether the reference prints anything on the sample inputs.
        self._has_output: bool | None = None
        self._truncation_error: HelperProgramError | None = None

    def attribute_failure(self, failure: TestResult, time_limit: float) -> Work[TestResult]:
        """Returns `failure` with caveats. Raises HelperProgramError if a helper may be at fault."""
        failure = yield from self._check_reference(failure, time_limit)
        return self._add_unread_input_caveat(failure)

    def _add_unread_input_caveat(self, failure: TestResult) -> TestResult:
        run, caveat = failure.run, Message("stress.solution_unread")
        if run.has_read_stdin is not False or self._judge.runner.has_input_file(SOLUTION):
            return failure
        # A crash may precede the first read, so it is relevant only if the source opens a file.
        source = self._package.sources.get(self._package.solution, "")
        is_likely_cause = not run.fault and (
            run.outcome == "finished" or named_files.has_open_call(source)
        )
        if is_likely_cause and failure.text.strip() and caveat not in failure.caveats:
            return failure._replace(caveats=(*failure.caveats, caveat))
        return failure

    def _check_reference(self, failure: TestResult, time_limit: float) -> Work[TestResult]:
        if self._reference in ("", self._package.solution):
            return failure
        # Cached, since padding detects truncation on only some inputs.
        if self._truncation_error:
            raise self._truncation_error
        if self._last_attributed and self._last_attributed.run is failure.run:
            return self._last_attributed
        run = failure.reference_run
        if run is None or run.is_reused:
            run = yield from self._judge.runner.run_program(
                self._reference, failure.text, time_limit
            )
        if run.doubt or run.outcome in ("timed_out", "out_of_memory", "unsupported", "unjudged"):
            # A brute force times out on a long input. On a short one, both programs may be looping
            # at EOF.
            has_both_timed_out = run.outcome == failure.run.outcome == "timed_out"
            if has_both_timed_out and len(failure.text) <= SHORT_INPUT_CHARS:
                return failure._replace(
                    caveats=(Message("stress.both_timed_out", name=self._reference),)
                )
            return failure
        run = yield from self._find_undefined_behaviour(failure.text, run, time_limit)
        if not (failure.run.fault and run.fault):
            yield from self._require_complete_input(failure, run, time_limit)
        if run.fault or run.outcome != "finished":
            caveats = self._assess_reference_failure(failure, run, time_limit)
        else:
            caveats = yield from self._assess_reference_output(failure, run, time_limit)
            if failure.expected is None:
                failure = failure._replace(expected=run.stdout)
        self._last_attributed = failure._replace(caveats=caveats)
        return self._last_attributed

    def locate_error(
        self, error: HelperProgramError, time_limit: float
    ) -> Work[HelperProgramError]:
        """Adds the line number to a crash of the reference, by running its sanitizer build."""
        if not isinstance(error, ReferenceFailedError) or error.run.line or error.text is None:
            return error
        run = yield from self._find_undefined_behaviour(error.text, error.run, time_limit)
        return ReferenceFailedError(self._package, run, time_limit, error.text)

    def _find_undefined_behaviour(self, text: str, run: Run, time_limit: float) -> Work[Run]:
        return find_undefined_behaviour(
            self._judge.runner, self._checked_reference, text, run, time_limit
        )

    def _assess_reference_failure(
        self, failure: TestResult, run: Run, time_limit: float
    ) -> tuple[Message, ...]:
        package, text = self._package, failure.text
        cause = helper_errors.describe_failure(self._reference, run, time_limit)
        if failure.judgement.status == "wrong":
            if not self._judge.find_answered_test(text):
                raise ReferenceFailedError(package, run, time_limit, text)
        elif not package.validator:
            source, name = _get_input_source(failure.case, package)
            fields = {"solution": package.solution, "reference": self._reference, "source": source}
            message = helper_errors.join_messages(
                Message("stress.error.both_fail", **fields),
                helper_errors.describe_failure(package.solution, failure.run, time_limit),
                cause,
            )
            raise HelperProgramError(message, name, text)
        return (Message("stress.reference_fails_too", cause=cause),)

    def _assess_reference_output(
        self, failure: TestResult, run: Run, time_limit: float
    ) -> Work[tuple[Message, ...]]:
        name, text = self._reference, failure.text
        if failure.judgement.status != "wrong":
            return ()
        if test := self._judge.find_answered_test(text):
            yield from self._judge.require_agreement(test, run, failure.run.stdout)
            return ()
        if not run.stdout.strip():
            if self._has_output is None:
                self._has_output = yield from self._has_any_output(time_limit)
            if not self._has_output:
                message = Message(
                    "stress.error.silent_reference", name=name, solution=self._package.solution
                )
                raise HelperProgramError(message, name, text, run.stderr)
            return (Message("stress.reference_blank", name=name),)
        if (
            run.has_read_stdin is False
            and text.strip()
            and not self._judge.runner.has_input_file(name)
        ):
            message = Message("stress.reference_unread", name=name)
            if named_files.has_open_call(self._package.sources.get(name, "")):
                raise HelperProgramError(message, name, text, run.stderr)
            return (message,)
        return ()

    def _has_any_output(self, time_limit: float) -> Work[bool]:
        for candidate in self._list_sample_inputs():
            if case := candidate if isinstance(candidate, TestCase) else (yield from candidate):
                run = yield from self._judge.runner.run_program(
                    self._reference, case.text, time_limit
                )
                if run.stdout.strip() or run.outcome == "timed_out":
                    return True
        return False

    def _require_complete_input(
        self, failure: TestResult, run: Run, time_limit: float
    ) -> Work[None]:
        """Raises HelperProgramError if appending data to the input changes the reference's output.

        C and C++ programs read past EOF with no error, and continue with indeterminate values.
        """
        package, name = self._package, self._reference
        source = package.sources.get(name, "")
        if package.validator or not _is_native(name) or _READS_TO_END.search(source):
            return
        if run.outcome != "finished" or self._judge.find_answered_test(failure.text):
            return
        for padding in _PADDINGS:
            padded_run = yield from self._judge.runner.run_program(
                name, failure.text + padding, time_limit
            )
            if padded_run.outcome != "finished" or padded_run.stdout == run.stdout:
                continue
            # A reference may be nondeterministic, so the difference must be reproducible.
            repeated = yield from self._judge.runner.run_program(
                name, failure.text + padding, time_limit
            )
            if repeated.stdout == padded_run.stdout:
                label, program = _get_input_source(failure.case, package)
                message = Message("stress.error.truncated_input", source=label, reference=name)
                self._truncation_error = HelperProgramError(message, program, failure.text)
                raise self._truncation_error


def _get_input_source(case: TestCase, package: ProblemPackage) -> tuple[str | Message, str]:
    """Returns a label for the origin of `case`, and the file to report an error under."""
    if invocation := case.provenance.invocation:
        return invocation.generator.label, invocation.generator.program
    if (test := case.provenance.test) and test in package.tests:
        return test.name, test.name
    if package.spec and package.generates_from_spec:
        return package.spec.name, package.spec.name
    return Message("stress.source.user"), package.reference or package.solution


def _is_native(name: str) -> bool:
    return get_language(name) in ("c", "cpp")
