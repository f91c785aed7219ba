"""The rows of the benchmark table, and interleaved timing."""

from statistics import median
from time import perf_counter
from typing import NamedTuple

# Timed in the page, since the driver polls for a verdict only now and then.
PRESS_TO_VERDICT = """(button) => new Promise((resolve) => {
  const start = performance.now();
  document.querySelector(`[data-testid=${button}]`).click();
  new MutationObserver(() => {
    const verdict = document.querySelector("[data-testid=verdict]");
    if (verdict) resolve((performance.now() - start) / 1000);
  }).observe(document.body, { childList: true, subtree: true });
})"""


class BenchmarkRow(NamedTuple):
    label: str
    baseline: str  # The baseline's figure, with its unit.
    ours: str
    result: str
    target: str
    is_met: bool


def make_timer(work):
    """Returns a function that calls `work` and returns the elapsed seconds."""

    def measure_seconds():
        start = perf_counter()
        work()
        return perf_counter() - start

    return measure_seconds


def measure_interleaved(*timers, runs=7):
    """Returns the median of each of `timers`.

    Interleaving spreads the machine's noise over all of them.
    """
    rounds = [[measure_seconds() for measure_seconds in timers] for _ in range(runs)]
    return [median(column) for column in zip(*rounds, strict=True)]


def format_duration(seconds):
    if seconds >= 1:
        return f"{seconds:.2f} s"
    return f"{seconds * 1000:.{0 if seconds >= 0.02 else 1}f} ms"


def make_speedup_row(label, baseline_seconds, our_seconds, target):
    ratio = baseline_seconds / our_seconds
    figures = format_duration(baseline_seconds), format_duration(our_seconds)
    return BenchmarkRow(label, *figures, f"{ratio:.1f}× as fast", f"{target}×", ratio >= target)


def format_table(columns, rows):
    lines = [columns, ["---"] * len(columns), *rows]
    return "".join(f"| {' | '.join(line)} |\n" for line in lines)
