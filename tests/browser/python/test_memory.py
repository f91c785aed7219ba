"""Each run's peak memory is its own, also in a reused interpreter, and decides the memory limit."""

import pytest

MEGABYTE = 2**20
# Holds the given number of megabytes for a moment, in one object or in many small ones.
SOURCE = """
    import sys
    kind, megabytes = sys.stdin.readline().split()
    if kind == "whole":
        len(b"x" * (int(megabytes) << 20))
    else:
        len([b"x" * (1000 + index % 2) for index in range(int(megabytes) << 10)])
"""


@pytest.mark.core
def test_peak_memory_is_that_of_each_run(sandbox):
    cases = [("whole", 40), ("whole", 0), ("pieces", 10), ("whole", 60), ("pieces", 30)]
    inputs = [f"{kind} {megabytes}\n" for kind, megabytes in cases]
    unread_input = "whole 0\n" + "x" * (5 * MEGABYTE)
    runs = sandbox.run_batch(SOURCE, [*inputs, unread_input])
    expected = [*(megabytes for _, megabytes in cases), 0]
    assert [run["memory_bytes"] / MEGABYTE for run in runs] == pytest.approx(expected, abs=1.5)


def test_small_objects_measure_the_same_in_a_reused_heap(sandbox):
    sandbox.replace_interpreter()
    first, *later = sandbox.run_batch("len(list(range(10**6)))", [""] * 3)
    assert first["memory_bytes"] > 20 * 10**6  # A pointer and a 16-byte object for each item.
    expected = pytest.approx(first["memory_bytes"], abs=1.5 * MEGABYTE)
    assert [run["memory_bytes"] for run in later] == [expected] * 2


def test_memory_limit_is_blamed_only_with_evidence(sandbox):
    def get_verdict(megabytes, limit_megabytes):
        limit_bytes = limit_megabytes * MEGABYTE
        [run] = sandbox.run_batch(SOURCE, [f"whole {megabytes}"], memory_limit_bytes=limit_bytes)
        return run["outcome"], run["cause"]

    assert get_verdict(40, 32) == ("out_of_memory", "memory_limit")
    assert get_verdict(30, 32) == ("finished", "")
    assert get_verdict(600, 1024) == ("unjudged", "memory_capacity")
