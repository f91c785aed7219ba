"""Stop and the time limit terminate a program, so that the browser's processes become idle."""

import time
from contextlib import suppress

import psutil
import pytest
from playwright.sync_api import expect

from tests.support.browser import TIMEOUT_MS
from tests.support.code_panel import ENDLESS_LOOP

pytestmark = pytest.mark.optimised

SAMPLE_SECONDS = 0.5
# A fraction of one core. An endless loop uses more than this even on a loaded machine.
MAX_IDLE_CPU_USAGE = 0.05
UNINTERRUPTIBLE_LOOP = """
    while True:
        try: 9 ** 9 ** 9
        except BaseException: pass
"""


def get_cpu_seconds():
    """Returns the CPU time of each descendant process, including the browser's, by process id."""
    seconds = {}
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            times = process.cpu_times()
            seconds[process.pid] = times.user + times.system
    return seconds


def measure_max_cpu_usage():
    before = get_cpu_seconds()
    time.sleep(SAMPLE_SECONDS)
    return max(now - before.get(pid, 0) for pid, now in get_cpu_seconds().items()) / SAMPLE_SECONDS


def wait_until_idle():
    deadline = time.monotonic() + TIMEOUT_MS / 1000
    while (usage := measure_max_cpu_usage()) > MAX_IDLE_CPU_USAGE:
        assert time.monotonic() < deadline, f"A process still uses {usage:.0%} of a core"


@pytest.mark.core
def test_stop_and_the_time_limit_end_an_endless_loop(panel):
    panel.set_seconds(time_limit=60)
    for button in ("run", "hunt"):
        panel.enter_source(ENDLESS_LOOP)
        panel.ui[button].click()
        expect(panel.page.locator(".progress")).not_to_contain_text("Starting Python")
        assert measure_max_cpu_usage() > MAX_IDLE_CPU_USAGE, button

        assert panel.click_and_get_status("stop") == "stopped", button
        wait_until_idle()
        assert panel.run_source("print('yes')") == "accepted", button

    panel.set_seconds(time_limit=0.5)
    assert panel.run_source(UNINTERRUPTIBLE_LOOP) == "timeout"
    wait_until_idle()


def test_sandbox_frame_removed_while_idle_is_replaced(panel):
    assert panel.run_source("print('yes')") == "accepted"
    wait_until_idle()
    # A mobile browser may discard an idle frame.
    panel.page.evaluate("document.querySelector('iframe').remove()")
    assert panel.run_source() == "accepted"
