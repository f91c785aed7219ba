"""Passes input to a program and collects its output, through standard streams or named files."""

import math
import re
from collections.abc import Mapping
from pathlib import PurePosixPath

from puzzlepad.core.runs import Run, RunRequest
from puzzlepad.engine.scheduler import Work
from puzzlepad.languages import named_files

# A program may loop forever if its input file is missing, so the probe run has a short limit.
PROBE_TIME_LIMIT = 1.0

# Matches a check that a file exists or was opened, in any of the five languages.
_EXISTENCE_CHECK = re.compile(
    r"[eE]xists|is_?[fF]ile|is_open|\baccess\s*\(|\.(?:good|fail)\(|\btry\b"
    r"|\bif\s*\([^;{]*\b(?:fopen|freopen|ifstream)\b|\bif\s*\(\s*!?\s*(?:f|fp|fin|file|in)\b"
)
_STARTS_WITH_NUMBER = re.compile(r"\s*-?\d+\s")
_TEST_FILE_NAME = re.compile(
    r".*\.(?:in|inp|dat)|(?:.*[\W_])?(?:in|input|test|data)\w*(?:\.txt)?", re.IGNORECASE
)


class ProgramRunner:
    """Runs the programs that read a test's input. `sources` is keyed by `RunRequest.program`.

    A program that names an input file gets the input in that file too, unless it reads standard
    input when the file is absent. This matches a contest's judge: a guarded `input.txt` often
    turns on debug output as well.
    """

    def __init__(self, sources: Mapping[str, str]) -> None:
        self.fastest_seconds: dict[str, float] = {}  # Of each program's finished runs.
        self._input_names = {
            program: named_files.find_input_names(source) for program, source in sources.items()
        }
        self._unprobed_programs = {
            program
            for program, names in self._input_names.items()
            if names and _EXISTENCE_CHECK.search(sources[program])
        }

    def run_program(self, program: str, text: str, time_limit: float | None = None) -> Work[Run]:
        """Runs `program` on `text`. The result's `stdout` is the answer, even if from a file."""
        if program in self._unprobed_programs:
            probe = yield RunRequest(program, text, time_limit=PROBE_TIME_LIMIT)
            self._unprobed_programs.discard(program)
            if probe.has_read_stdin:
                self._input_names[program] = ()
        request = self.make_request(program, text, time_limit)
        run = yield request
        if run.outcome == "finished" and run.seconds < self.fastest_seconds.get(program, math.inf):
            self.fastest_seconds[program] = run.seconds
        # The file names were only in a comment, or in local debugging code.
        if run.has_read_stdin:
            self._input_names[program] = ()
        return run._replace(stdout=_select_answer(run, request)) if run.written_files else run

    def has_input_file(self, program: str) -> bool:
        return bool(self._input_names.get(program))

    def make_request(self, program: str, text: str, time_limit: float | None = None) -> RunRequest:
        files = tuple((name, text) for name in self._input_names.get(program, ()))
        return RunRequest(program, text, files=files, time_limit=time_limit)


def select_generated_text(run: Run, seed: int) -> str:
    """Returns a generator's input: its stdout, or a file that it wrote, selected by `seed`."""
    files = [
        (name, text) for name, text in _list_data_files(run) if not named_files.is_output_name(name)
    ]
    tests = [text for name, text in files if _TEST_FILE_NAME.fullmatch(name)]
    # If a test file was written, stdout is a progress log unless it also looks like a test.
    if tests and _STARTS_WITH_NUMBER.match(run.stdout):
        tests = [text for text in tests if len(run.stdout.split()) == 1 < len(text.split())]
    elif not tests and not run.stdout.strip():
        tests = [text for _, text in files or _list_data_files(run)]
    return tests[seed % len(tests)] if tests else run.stdout


def _select_answer(run: Run, request: RunRequest) -> str:
    """Returns the output file's text or stdout. With file I/O, stdout may be only debug output."""
    files = [file for file in _list_data_files(run) if file[0] not in dict(request.files)]
    outputs = [text for name, text in files if named_files.is_output_name(name)]
    if run.stdout.strip() and (run.has_read_stdin or not outputs):
        return run.stdout
    return next(iter(outputs or [text for _, text in files]), run.stdout)


def _list_data_files(run: Run) -> list[tuple[str, str]]:
    """Returns the base name and text of each written file that is neither blank nor a log."""
    files = ((PurePosixPath(path).name, text) for path, text in sorted(run.written_files))
    return [
        (name, text) for name, text in files if text.strip() and not named_files.is_log_name(name)
    ]
