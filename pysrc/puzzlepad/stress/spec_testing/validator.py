"""Validates an input by a spec's constraints, and by running its assertions."""

import math
from contextlib import suppress

from puzzlepad.core.errors import InputError
from puzzlepad.core.messages import Message
from puzzlepad.core.runs import RunRequest
from puzzlepad.engine.cases import HelperProgramError
from puzzlepad.engine.scheduler import Work
from puzzlepad.spec import assertions
from puzzlepad.spec.model import InputSpec, Values
from puzzlepad.spec.reader import read_input
from puzzlepad.spec.validation import validate_input
from puzzlepad.stress import helper_errors


class AssertionTimeoutError(InputError):
    """The assertions did not finish, so the input is neither valid nor invalid."""


class SpecValidator:
    """`name` is the spec's, and the `RunRequest.program` of its assertions."""

    def __init__(self, name: str, spec: InputSpec, time_limit: float) -> None:
        self._name = name
        self._spec = spec
        self._time_limit = time_limit
        self._min_timeout_length = math.inf  # Of an input on which the assertions timed out.

    def find_error(self, text: str, *, is_from_spec: bool = False) -> Work[InputError | None]:
        """Returns why `text` is invalid. With `is_from_spec`, only an assertion can reject it.

        Raises HelperProgramError if the assertions' program fails.
        """
        if is_from_spec and not self._spec.assertions:
            return None
        try:
            values = (read_input if is_from_spec else validate_input)(self._spec, text)
        except InputError as error:
            return error
        if not self._spec.assertions:
            return None
        if len(text) < self._min_timeout_length:
            with suppress(TimeoutError):
                return (yield from self._run_assertions(values, text))
            self._min_timeout_length = min(self._min_timeout_length, len(text))
        message = Message("spec_testing.assertion.timeout", seconds=self._time_limit)
        return AssertionTimeoutError(message)

    def _run_assertions(self, values: Values, text: str) -> Work[InputError | None]:
        stdin = assertions.encode_values(values)
        run = yield RunRequest(self._name, stdin, time_limit=self._time_limit)
        if run.outcome == "timed_out":
            raise TimeoutError
        try:
            failure = assertions.parse_output(run.stdout)
        except ValueError:
            message = Message("spec_testing.assertion.no_result", name=self._name)
            if run.outcome == "finished":
                raise HelperProgramError(message, self._name, text) from None
            run = run._replace(line=None)  # It is a line of the generated program.
            raise helper_errors.make_helper_error(
                message, self._name, run, self._time_limit, text
            ) from None
        return self._describe_failure(failure) if failure else None

    def _describe_failure(self, failure: assertions.AssertionFailure) -> InputError:
        code = "".join(self._spec.code_lines[failure.line - 1 : failure.line])
        if failure.error is None:
            return InputError(Message("spec.input.unmet", code=code, spec_line=failure.line))
        cause = failure.error[: helper_errors.MAX_EXCERPT_CHARS]
        fields = {"code": code, "spec_line": failure.line, "cause": cause}
        return InputError(Message("spec_testing.assertion.raised", **fields))
