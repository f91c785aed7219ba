"""Drives the stress test of a user's problem: Python runs in process, and C and C++ natively."""

import io
import os
import subprocess
import sys
import tempfile
import traceback
from collections import Counter
from contextlib import chdir
from functools import cache
from pathlib import Path
from time import perf_counter
from types import SimpleNamespace

from puzzlepad.core.judgements import FAILURE_STATUSES
from puzzlepad.core.runs import SOLUTION, Run
from puzzlepad.engine.engine import StressTestEngine
from puzzlepad.engine.phase_timer import PhaseTimer
from puzzlepad.engine.summary import list_details, summarize_result
from puzzlepad.stress.generation import hooks
from puzzlepad.stress.package.layout import resolve_layout
from puzzlepad.stress.package.loader import load_package
from puzzlepad.stress.package.model import ComparisonOptions
from puzzlepad.stress.package.roles import get_role
from puzzlepad.stress.problem import StressProblem
from puzzlepad.stress.spec_loading import build_assertion_source
from tests.support.native_builds import compile_native

LANGUAGES = {".py": "python", ".c": "c", ".cpp": "cpp"}
TIME_LIMIT = 5

# Tests make tens of thousands of runs, whose files are much cheaper on a RAM disk.
_run_directory = tempfile.TemporaryDirectory(
    dir="/dev/shm" if os.access("/dev/shm", os.W_OK) else None
)
WORKING_DIRECTORY = Path(_run_directory.name)


def make_python_program(name, source):
    """Returns a function that runs `source`. Raising TimeoutError simulates a timeout instantly."""
    code = compile(source, name, "exec")

    def run_program(request, time_limit=TIME_LIMIT):
        stdout, stderr = io.StringIO(), io.StringIO()
        original_state = sys.stdin, sys.stdout, sys.__stdout__, sys.stderr, sys.argv
        sys.stdin, sys.argv = io.StringIO(request.stdin), [name, *request.args]
        sys.stdout, sys.__stdout__, sys.stderr = stdout, stdout, stderr
        status, stdin = None, sys.stdin
        try:
            exec(code, {"__name__": "__main__"})
        except SystemExit as exit_error:
            status = exit_error.code or None
        except TimeoutError:
            return Run("timed_out", seconds=time_limit)
        except Exception:
            traceback.print_exc()
            status = 1
        finally:
            sys.stdin, sys.stdout, sys.__stdout__, sys.stderr, sys.argv = original_state
        outcome = "crashed" if status else "finished"
        run = Run(outcome, stdout.getvalue(), stderr.getvalue(), status=status)
        return run._replace(has_read_stdin=stdin.tell() > 0)

    return run_program


def make_native_program(binary):
    def run_program(request, time_limit=TIME_LIMIT):
        try:
            process = subprocess.run(
                [binary, *request.args],
                input=request.stdin,
                capture_output=True,
                text=True,
                timeout=time_limit,
            )
        except subprocess.TimeoutExpired:
            return Run("timed_out", seconds=time_limit)
        outcome = "crashed" if process.returncode else "finished"
        return Run(
            outcome, process.stdout, process.stderr, status=max(0, process.returncode) or None
        )

    return run_program


@cache
def build_program(name, source, headers=()):
    language = LANGUAGES[Path(name).suffix]
    variant = hooks.SourceVariant(source, dict(headers))
    if get_role(name) == "generator":
        # No fallback to the original: a hook that does not compile must fail the test.
        variant = hooks.list_source_variants(name, source, language, variant.headers)[0]
    if language == "python":
        return make_python_program(name, variant.source)
    return make_native_program(compile_native(name, {**variant.headers, name: variant.source}))


def execute_request(program, request, time_limit=TIME_LIMIT):
    with chdir(WORKING_DIRECTORY):
        for name, text in request.files:
            Path(name).write_bytes(text.encode())
        run = program(request, time_limit)
        written_files = []
        for path in WORKING_DIRECTORY.iterdir():
            if (file := (path.name, path.read_bytes().decode())) not in request.files:
                written_files.append(file)
            path.unlink()
    return run._replace(written_files=tuple(written_files))


def run_stress_test(
    files,
    *,
    seed=0,
    saved_inputs=(),
    tolerance=0.0,
    ignore_case=False,
    arguments=None,
    **driver_options,
):
    """Stress-tests `files`, whose values are source texts or functions from a request to a Run."""
    headers = tuple((name, files[name]) for name in files if get_role(name) == "header")
    programs = {
        SOLUTION if get_role(name) == "solution" else name: (
            source if callable(source) else build_program(name, source, headers)
        )
        for name, source in files.items()
        if Path(name).suffix in LANGUAGES
    }
    texts = {name: "" if callable(text) else text for name, text in files.items()}
    package = load_package(
        resolve_layout(dict.fromkeys(files, 0)),
        texts.__getitem__,
        generator_arguments=arguments,
        comparison=ComparisonOptions(tolerance, ignore_case),
    )
    if assertion_source := build_assertion_source(package):
        programs[package.spec.name] = make_python_program(package.spec.name, assertion_source)
    engine = StressTestEngine(
        StressProblem(package, TIME_LIMIT, saved_inputs),
        seed,
        TIME_LIMIT,
        confirm_statuses=FAILURE_STATUSES,
    )
    return drive_engine(engine, programs, **driver_options)


def drive_engine(
    engine,
    programs,
    *,
    max_inputs=300,
    seconds=60,
    clock=perf_counter,
    batch_size=1,
    reorder=list,
):
    """Searches `max_inputs` inputs. Adds `run_counts` and `solution_inputs` to the result."""
    run_counts, solution_inputs = Counter(), []
    timer = PhaseTimer(engine, seconds, clock)
    while not engine.done:
        result = engine.get_result()
        judged_count = result.passed_count + result.unjudged_count
        is_search_complete = engine.phase == "searching" and judged_count >= max_inputs
        if not timer.seconds_left or is_search_complete:
            engine.expire_phase()
        for request in reorder(engine.get_requests(batch_size)):
            run = execute_request(
                programs[request.program], request, engine.get_time_limit(request)
            )
            run_counts[request.program] += 1
            if request.program == SOLUTION:
                solution_inputs.append(request.stdin)
            timer.charge_elapsed_time()
            engine.record_run(request, run)
    result = engine.get_result()
    return SimpleNamespace(
        **result._asdict(),
        passed_count=result.passed_count,
        summary=summarize_result(engine.problem, result),
        details=list_details(engine.problem, result),
        run_counts=run_counts,
        solution_inputs=solution_inputs,
    )


def render_messages(result):
    """Returns all messages of `result` in English, and asserts that each renders in Korean."""
    messages = [result.helper_error.message] if result.helper_error else result.summary
    if failure := result.failure:
        messages = [
            failure.judgement.reason,
            *failure.judgement.details,
            *failure.caveats,
            *messages,
            *result.details,
        ]
    assert all(message.render("ko") for message in messages)
    return " ".join(map(str, messages))
