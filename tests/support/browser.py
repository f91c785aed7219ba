"""Launches browsers, and drives a puzzle page through its `data-testid` attributes."""

from playwright.sync_api import expect as playwright_expect

from sitegen.browsers import find_chromium, find_firefox, find_webkit
from tests.support.webkit.assertions import Assertions
from tests.support.webkit.browser import Browser as WebKit
from tests.support.webkit.locator import Locator as WebKitLocator

NO_BACKGROUND_NETWORK = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
]
# WebAssembly's bounds checks use a signal, which the crash reporter's handler forwards. The
# headless shell has no such handler by default, so an access out of bounds would crash the page.
HEADLESS_SHELL_OPTIONS = ["--enable-crash-reporter"]
# Each new page would optimise Pyodide again, which takes longer than most tests run.
UNOPTIMISED_OPTIONS = ["--js-flags=--liftoff-only"]
# Rejects registration, as a browser that denies storage does. The page then caches neither the site
# nor a snapshot.
NO_SERVICE_WORKER = """if (self.ServiceWorkerContainer)
  ServiceWorkerContainer.prototype.register = () => Promise.reject(new Error("Denied"))"""
TIMEOUT_MS = 120_000
POLL_MS = 100
LIST_SNAPSHOTS = """async () => {
  const name = (await caches.keys()).find((name) => name.includes("snapshot"));
  const cache = name && (await caches.open(name));
  return cache ? (await cache.keys()).map((request) => ({ cache, request })) : [];
}"""

playwright_expect.set_options(timeout=TIMEOUT_MS / 2)


def expect(actual, message=None):
    """Playwright's `expect`, extended to WebKit's locators."""
    if isinstance(actual, WebKitLocator):
        return Assertions(actual, TIMEOUT_MS / 2)
    return playwright_expect(actual, message)


def launch_browser(playwright, name="chromium", optimised=True):
    """`optimised` selects WebAssembly's optimising compiler, and applies only to Chromium."""
    if name == "webkit":
        return WebKit(find_webkit())
    if name == "firefox":
        return playwright.firefox.launch(channel="moz-firefox", executable_path=find_firefox())
    chromium = find_chromium()
    options = (
        NO_BACKGROUND_NETWORK
        + HEADLESS_SHELL_OPTIONS * ("headless" in str(chromium))
        + UNOPTIMISED_OPTIONS * (not optimised)
    )
    return playwright.chromium.launch(executable_path=chromium, args=options)


class PageDriver:
    """`ui["solve"]` is the element with that `data-testid`."""

    def __init__(self, page, site):
        self.page = page
        self.site = site

    def __getitem__(self, test_id):
        return self.page.get_by_test_id(test_id)

    def open_puzzle(self, puzzle, lang="en", fragment=""):
        self.page.goto(f"{self.site}{'' if lang == 'en' else f'{lang}/'}{puzzle}/{fragment}")
        expect(self["solve"]).to_be_enabled()
        return self

    def wait_for_python(self):
        expect(self.page.locator("body")).to_have_attribute("data-python", "ready")

    def wait_until_stored(self):
        """Waits until the site and Python's snapshot are cached.

        The test needs the mark `offline`.
        """
        self.wait_until(f"async () => (await ({LIST_SNAPSHOTS})()).length")

    def wait_for_explanation(self):
        expect(self.page.locator("#explanation")).to_have_attribute("aria-busy", "false")

    def paste_text(self, test_id, text):
        """Sets a long `text` by script, because Playwright's `fill` takes minutes over thousands of
        lines.
        """
        if text.count("\n") < 200:
            self[test_id].fill(text)
        else:
            self[test_id].evaluate(
                "(box, text) => { box.value = text; box.dispatchEvent(new Event('input')) }", text
            )

    def drop_file(self, test_id, text):
        files = self.page.evaluate_handle(
            """(text) => { const files = new DataTransfer();
            files.items.add(new File([text], "dropped.txt")); return files }""",
            text,
        )
        self[test_id].dispatch_event("drop", {"dataTransfer": files})

    def wait_until(self, predicate):
        """Polls an async JavaScript `predicate`.

        `wait_for_function` would treat its promise as true.
        """
        self.page.evaluate(
            f"""async () => {{
              for (const end = Date.now() + {TIMEOUT_MS}; !(await ({predicate})()); ) {{
                if (Date.now() > end) throw new Error("The condition never held");
                await new Promise((resolve) => setTimeout(resolve, {POLL_MS}));
              }}
            }}"""
        )

    def solve_input(self, text):
        self.paste_text("input", text)
        self["solve"].click()
        self.wait_for_explanation()

    def check_output(self, output):
        """Checks `output`, waits for its replay, and returns the verdict's status."""
        self["answer-tab"].click()
        self.paste_text("answer", output)
        self["check"].click()
        status = self["verdict"].get_attribute("data-status")
        self.wait_for_explanation()
        return status

    def create_link(self):
        self["share"].click()
        expect(self["link"]).not_to_have_value("")
        return self["link"].input_value()

    def expect_output(self, text):
        """Compares exactly, whereas `to_have_text` normalizes white space."""
        expect(self["output"]).to_have_js_property("textContent", text)
