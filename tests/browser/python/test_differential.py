"""The sandbox matches native CPython, or reports `unsupported` with the cause."""

from functools import cache
from textwrap import dedent

import pytest

from tests.browser.python import idioms
from tests.browser.python.native import run_in_cpython
from tests.browser.python.sandbox import DEFAULT_TIME_LIMIT

SHORT_TIME_LIMIT = 0.3  # The time limit for NON_TERMINATING_PROGRAMS.
NON_TERMINATING_PROGRAMS = {
    "termination: an endless loop",
    "threads: an empty queue",
    "threads: an empty queue, under a bare except",
    "threads: an empty queue, in a thread",
    "threads: a full queue",
}


@pytest.fixture(scope="module")
def get_native_result(tmp_path_factory):
    directory = tmp_path_factory.mktemp("native")
    return cache(
        lambda source, seconds: run_in_cpython(dedent(source), idioms.INPUT, directory, seconds)
    )


def describe_differences(sandbox, get_native_result, names):
    results = {}
    for name in names:
        source = idioms.SUPPORTED_PROGRAMS[name]
        seconds = SHORT_TIME_LIMIT if name in NON_TERMINATING_PROGRAMS else DEFAULT_TIME_LIMIT
        run, expected = sandbox.run_program(source, seconds), get_native_result(source, seconds)
        if (run["outcome"], run["stdout"]) != expected:
            results[name] = f"{expected!r:.200} natively, but {run!r:.900}"
    return "\n".join(f"{name}: {difference}" for name, difference in results.items())


def is_stack_idiom(name):
    return name.startswith(("recursion", "deallocation"))


def test_idioms_match_cpython_outcome_and_output(sandbox, get_native_result):
    names = [name for name in idioms.SUPPORTED_PROGRAMS if not is_stack_idiom(name)]
    assert not (difference := describe_differences(sandbox, get_native_result, names)), difference


@pytest.mark.core
@pytest.mark.optimised
def test_deep_recursion_and_deallocation_match_cpython(sandbox, get_native_result):
    names = filter(is_stack_idiom, idioms.SUPPORTED_PROGRAMS)
    assert not (difference := describe_differences(sandbox, get_native_result, names)), difference


def test_unsupported_program_reports_expected_cause(sandbox, get_native_result):
    results = {}
    for source in idioms.UNSUPPORTED_PROGRAMS:
        assert get_native_result(source, DEFAULT_TIME_LIMIT)[0] == "finished", source
        run = sandbox.run_program(source)
        results[source] = run["cause"] if run["outcome"] == "unsupported" else run
    assert results == idioms.UNSUPPORTED_PROGRAMS


def test_random_seed_varies_per_run_and_hash_seed_per_interpreter(sandbox):
    def count_distinct_values(expression):
        source = f"import random\nprint(random.getrandbits(64), {expression})\nrandom.seed(1)"
        rows = []
        sandbox.run_program(source)
        for _ in range(3):
            sandbox.replace_interpreter()
            rows += [run["stdout"].split() for run in sandbox.run_batch(source, [""] * 3)]
        return [len(set(column)) for column in zip(*rows, strict=True)]

    # `getattr` evades the detection of hashing, so all three interpreters share the snapshot's
    # seed.
    assert count_distinct_values("getattr('seed', '__hash__')()") == [9, 1]
    assert count_distinct_values("''.join({*'abcdefghijklmnop'})") == [9, 3]
    sandbox.disable_seed_variation()


def test_traceback_formatting_is_excluded_from_time_limit(sandbox):
    # Formatting the eight tracebacks takes far longer than raising the exceptions.
    source = """
        def f(): g()
        def g(): f()
        causes = []
        for _ in range(8):
            try: f()
            except RecursionError as error: causes.append(error)
        raise ExceptionGroup("deep", causes)
    """
    run = sandbox.run_program(source, seconds=0.25)
    assert (run["outcome"], run["line"]) == ("crashed", 8)


def test_truncated_output_before_timeout_is_marked(sandbox):
    source = """
        import sys
        for i in range(600): print(i, file=sys.stderr)
        print("whole", flush=True)
        while True: pass
    """
    sandbox.replace_interpreter()  # Only a worker's first run sends its output before it exits.
    run = sandbox.run_program(source, seconds=1)
    assert (run["outcome"], run["stdout"]) == ("timed_out", "whole\n")
    assert run["stderr"].startswith("0\n1\n")
    assert run["stderr"].endswith("\n…\n")
    run = sandbox.run_program("print('x' * 70_000, flush=True)\nwhile True: pass", seconds=1)
    assert run["stdout"] == "x" * 2**16 + "\n…\n"
