"""Playwright's actions and assertions wait for the page; WebDriver's do not."""

import time

from selenium.common import JavascriptException, NoSuchFrameException

# Polling takes CPU time from the page, so the interval grows during a long wait.
MIN_POLL_SECONDS, MAX_POLL_SECONDS = 0.03, 0.2
# Raised when the page navigates while a script runs.
NAVIGATION_ERRORS = (JavascriptException, NoSuchFrameException)


def wait_until(read, predicate, timeout_ms, description):
    """Returns the first value of `read()` that satisfies `predicate`.

    `description` is for the timeout's message.
    """
    deadline = time.monotonic() + timeout_ms / 1000
    pause = MIN_POLL_SECONDS
    while True:
        try:
            value = read()
        except NAVIGATION_ERRORS as error:
            value = error
        else:
            if predicate(value):
                return value
        assert time.monotonic() < deadline, f"Waited for {description}, and last saw {value!r}"
        time.sleep(pause)
        pause = min(1.3 * pause, MAX_POLL_SECONDS)
