"""Playwright's `Page`, over WebDriver."""

from selenium.common import JavascriptException

from tests.support.webkit.devices import Keyboard, Mouse
from tests.support.webkit.locator import SearchScope
from tests.support.webkit.waiting import wait_until


class Page(SearchScope):
    def __init__(self, context, tab):
        super().__init__(self, [])
        self.context = context
        self.tab = tab
        self.keyboard = Keyboard(self)
        self.mouse = Mouse(self)

    @property
    def driver(self):
        """WebDriver talks to one tab at a time."""
        if self.context.tab_in_use != self.tab:
            self.context.driver.switch_to.window(self.tab)
            self.context.tab_in_use = self.tab
        return self.context.driver

    @property
    def url(self):
        return self.driver.current_url

    def goto(self, url):
        self.driver.get(url)

    def reload(self):
        self.driver.refresh()

    def go_back(self):
        self.driver.back()

    def evaluate(self, script, arg=None):
        """`script` is a function, an expression or, with no result, statements."""
        call = f"const it = ({script}\n); return typeof it === 'function' ? it(arguments[0]) : it"
        try:
            return self.driver.execute_script(call, arg)
        except JavascriptException as error:
            # The pages' policy forbids `eval`, which would take either form.
            if "Unexpected token ';'" not in error.msg:
                raise
            return self.driver.execute_script(script)

    def wait_for_function(self, script, arg=None):
        self.wait_until(lambda: self.evaluate(script, arg), bool, script)

    def set_viewport_size(self, size):
        width, height = size["width"], size["height"]
        self.driver.set_window_size(width, height)
        self.wait_for_function(f"innerWidth === {width} && innerHeight === {height}")

    def add_init_script(self, script):
        """Unlike Playwright's, it reaches the context's other tabs too."""
        self.context.add_init_script(script)

    def wait_until(self, read, predicate, description):
        return wait_until(read, predicate, self.context.timeout_ms, description)
