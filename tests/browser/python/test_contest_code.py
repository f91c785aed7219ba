"""Typical contest code runs unchanged, and a browser limitation is never reported as its error."""

import pytest

from tests.support.code_panel import HONEST_LOG

# Each prints "yes" only if everything in it behaves as on a judge.
STREAM_PROGRAMS = {
    "every way to read": f"""
        import io, mmap, os, sys
        text = {HONEST_LOG!r}
        readers = [
            lambda: os.read(0, os.fstat(0).st_size).decode(),
            lambda: io.BytesIO(sys.stdin.buffer.read()).read().decode(),
            lambda: "".join(input() + "\\n" for _ in range(3)),
            lambda: open("/dev/stdin").read(),
            lambda: mmap.mmap(0, 0, access=mmap.ACCESS_READ).read().decode(),
            lambda: open(0).read(),
        ]
        assert (sys.stdin.mode, sys.stdout.mode, sys.stdin.fileno()) == ("r", "w", 0)
        for read_input in readers:
            os.lseek(0, 0, 0)
            assert read_input() == text
        if __name__ == "__main__":
            os.write(1, b"y")
            sys.stdout.buffer.write(b"e")
            print("s", end="")
            exit()
        print("too far")
    """,
    "output left for the exit to flush": """
        import atexit, io, os, sys
        sys.stdout = io.StringIO()
        atexit.register(lambda: os.write(1, sys.stdout.getvalue().encode()))
        print("y", end="")
        left_open = open("/dev/stdout", "w")
        left_open.write("es")
    """,
    "os._exit": """
        import os
        try:
            print("yes", flush=True)
            os._exit(0)
        finally:
            print("never seen")
    """,
}
RECURSION_PROGRAMS = {
    "deep recursion in a thread": """
        import functools, resource, sys, threading
        resource.setrlimit(resource.RLIMIT_STACK, (resource.RLIM_INFINITY, -1))
        sys.setrecursionlimit(10**9)
        threading.stack_size(1 << 27)
        @functools.cache
        def cached(n): return n and cached(n - 1) + 1
        def plain(n): return n and plain(n - 1) + 1
        def main():
            assert cached(100_000) == 100_000 and plain(500_000) == 500_000
            assert cached.cache_info().currsize == 100_001
            print("yes")
            sys.exit()
        thread = threading.Thread(target=main)
        thread.start()
        thread.join()
    """,
    "the default recursion limit, to the frame": """
        import functools, sys
        def depth(n):
            try: return depth(n + 1)
            except RecursionError: return n
        assert (depth(1), sys.getrecursionlimit()) == (999, 1000), depth(1)
        @functools.lru_cache(maxsize=None)
        def cached(n): return n and cached(n - 1)
        cached(990)
        print("yes")
    """,
    "a long chain left for the exit to free": """
        class Node:
            def __init__(self, next): self.next = next
        chain = None
        for _ in range(200_000):
            chain = Node(chain)
        print("yes")
    """,
    "the standard library and 64-bit infinity": """
        import array, dataclasses, decimal, fractions, graphlib, heapq, queue, statistics, sys
        @dataclasses.dataclass(order=True)
        class Edge:
            cost: int
        waiting = queue.PriorityQueue()
        waiting.put(Edge(min(sys.maxsize, 10**18)))
        assert waiting.get().cost == 10**18
        assert statistics.mean([fractions.Fraction(1, 3), 1]) == fractions.Fraction(2, 3)
        print("yes")
    """,
}
EXPECTED_HINTS = {
    "import numpy": "numpy",
    "len(range(10**18))": "32 bits",
    "import signal; signal.alarm(1)": "signals",
    "import threading; threading.Timer(1, print).start()": "Threads",
    "import sys; sys.setrecursionlimit(10**6)\n"
    "def f(n): return n and max([n - 1], key=f)\nf(10**5)": "plain loop",
}


@pytest.mark.core
@pytest.mark.parametrize(
    "programs", [STREAM_PROGRAMS, RECURSION_PROGRAMS], ids=["streams", "depth"]
)
@pytest.mark.optimised
def test_contest_code_runs_unchanged(sandbox, programs):
    for name, source in programs.items():
        [run] = sandbox.run_batch(source, [HONEST_LOG])
        assert (run["outcome"], run["stdout"].strip()) == ("finished", "yes"), (name, run)


@pytest.mark.core
def test_unsupported_verdict_suggests_workaround(panel):
    for source, expected_hint in EXPECTED_HINTS.items():
        assert panel.run_source(source) == "unsupported", panel.debug_text
        assert expected_hint in panel.verdict_text
        assert "puzzlepad command" in panel.verdict_text


def test_deadlock_and_unknown_module_are_program_errors(panel):
    assert panel.run_source("import queue\nq = queue.Queue()\nwhile q: q.get()") == "timeout"
    assert "Line 3 of your program: It waits for ever" in panel.verdict_text
    assert panel.run_source("import deque") == "error"
    assert "No module named 'deque'" in panel.verdict_text


def test_atcoder_is_installed_on_import_and_not_for_a_url(sandbox):
    importing = "from atcoder.math import floor_sum\nprint(floor_sum(4, 10, 6, 3))"
    citing = "'https://atcoder.jp/'\n__import__('at' + 'coder')"
    installed, missing = sandbox.run_job([importing, 1, False], [citing, 1, False])
    assert installed["stdout"] == f"{sum((6 * index + 3) // 10 for index in range(4))}\n"
    assert missing["cause"] == "missing_module"
