"""WebKitGTK behind the part of Playwright's API that core tests use.

Playwright drives only its own patched WebKit, so this goes through Selenium.
"""

import os
import re
import subprocess
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory
from types import SimpleNamespace

from selenium.webdriver import WebKitGTK, WebKitGTKOptions, WebKitGTKService

from sitegen.browsers import SYSTEM_PYTHON
from tests.support.webkit.page import Page

WINDOW = Path(__file__).with_name("window.py")
ENVIRONMENT = {
    "GDK_BACKEND": "x11",
    # WebAssembly's optimizing compiler spends seconds on each interpreter, and tests start many.
    "JSC_useOMGJIT": "false",
}
# How the console logs an uncaught exception or rejection. `console.error` has no "JS".
UNCAUGHT = re.compile(r"CONSOLE JS ERROR (.*)")


class Browser:
    """WebKitGTK has no headless mode, so it gets a virtual screen, with a clipboard of its own."""

    def __init__(self, driver_path):
        self.driver_path = driver_path
        self.screen = subprocess.Popen(
            ["Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", "1920x1200x24"],
            stdout=subprocess.PIPE,
            text=True,
        )
        self.display = f":{int(self.screen.stdout.readline())}"

    def new_context(self, viewport=None):
        return Context(self, viewport or {"width": 1280, "height": 720})

    def close(self):
        self.screen.terminate()
        self.screen.communicate()


class Context(ExitStack):
    """A browser process of its own, with empty storage."""

    def __init__(self, browser, viewport):
        super().__init__()
        self.viewport = viewport
        self.timeout_ms = 30_000
        self.handlers = {"weberror": []}
        self.tab_in_use = None
        profile = Path(self.enter_context(TemporaryDirectory(ignore_cleanup_errors=True)))
        self.console = profile / "console.log"
        self.init_script = profile / "init.js"
        self.init_script.touch()
        self.callback(self._report_errors)
        options = WebKitGTKOptions()
        options.binary_location = SYSTEM_PYTHON
        for argument in ("-I", str(WINDOW), str(profile)):
            options.add_argument(argument)
        service = WebKitGTKService(
            browser.driver_path,
            log_output=str(self.console),
            env={**os.environ, **ENVIRONMENT, "DISPLAY": browser.display},
        )
        self.driver = self.enter_context(WebKitGTK(options, service))

    def set_default_timeout(self, timeout):
        self.timeout_ms = timeout
        self.driver.set_script_timeout(timeout / 1000)
        self.driver.set_page_load_timeout(timeout / 1000)

    def on(self, event, handler):
        """Only `weberror`. Its handlers are called as the context closes."""
        self.handlers[event].append(handler)

    def add_init_script(self, script):
        with self.init_script.open("a", encoding="utf-8") as file:
            file.write(f"{script};\n")

    def new_page(self):
        if self.tab_in_use:
            self.driver.switch_to.new_window("window")
        self.tab_in_use = self.driver.current_window_handle
        page = Page(self, self.tab_in_use)
        page.set_viewport_size(self.viewport)
        return page

    def _report_errors(self):
        for error in UNCAUGHT.findall(self.console.read_text("utf-8", "replace")):
            for handler in self.handlers["weberror"]:
                handler(SimpleNamespace(error=error))
