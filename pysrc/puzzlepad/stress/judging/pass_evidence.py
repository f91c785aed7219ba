"""Tracks whether the passing inputs have exercised a real comparison."""

from puzzlepad.core.messages import Message
from puzzlepad.core.runs import SOLUTION, Run
from puzzlepad.core.text import quote_token
from puzzlepad.engine.cases import HelperProgramError
from puzzlepad.stress.package.model import ProblemPackage
from puzzlepad.stress.program_io import ProgramRunner

# File reads are not observable. A program that names an input file is considered to ignore it once
# its output has been the same for this many inputs.
MIN_CONSTANT_INPUT_COUNT = 5


class PassEvidence:
    """Counts only inputs with no stored answer, since a matched answer is evidence by itself."""

    def __init__(self, package: ProblemPackage, runner: ProgramRunner) -> None:
        self._runner = runner
        self._package = package
        self._input_count = 0
        self._first_input = self._first_output = ""
        self._has_varied = False
        self._has_output = False
        self._has_read_stdin = False

    def record_pass(
        self, text: str, run: Run, reference_run: Run | None, *, has_answer: bool
    ) -> None:
        self._has_output = self._has_output or not (run.stdout.isspace() or not run.stdout)
        if has_answer or not text or text.isspace():
            return
        if not self._input_count:
            self._first_input, self._first_output = text, run.stdout
        self._input_count += 1
        self._has_varied = self._has_varied or run.stdout != self._first_output
        self._has_read_stdin |= bool(
            run.has_read_stdin or (reference_run and reference_run.has_read_stdin)
        )

    def require_comparison(self) -> None:
        """Raises HelperProgramError if the programs printed nothing, or ignored their input."""
        package = self._package
        if not self._input_count or (package.checker and not package.reference):
            return
        names = list(dict.fromkeys(filter(None, (package.solution, package.reference))))
        if package.reference and not self._has_output:
            key = "stress.error.no_output"
        elif not self._has_read_stdin and (self._is_constant or self._has_no_input_file):
            key = "stress.error.ignores_input"
        else:
            return
        message = Message(key, names=names, n=self._input_count)
        raise HelperProgramError(message, package.solution, self._first_input)

    def describe_constant_output(self) -> list[Message]:
        if not (self._is_constant and self._package.reference and self._first_output.strip()):
            return []
        output = quote_token(" ".join(self._first_output[:100].split()))
        return [Message("stress.constant_output", n=self._input_count, output=output)]

    @property
    def _has_no_input_file(self) -> bool:
        """Whether the output is constant, and neither compared program names an input file."""
        reference = self._package.reference
        if not reference or self._has_varied:
            return False
        return not any(map(self._runner.has_input_file, (SOLUTION, reference)))

    @property
    def _is_constant(self) -> bool:
        return not self._has_varied and self._input_count >= MIN_CONSTANT_INPUT_COUNT
