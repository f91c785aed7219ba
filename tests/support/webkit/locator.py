"""Playwright's `Locator`, over WebDriver: a list of steps that is evaluated again at each use."""

import re
from pathlib import Path

from sitegen.toolchain import NODE_MODULES

IN_PAGE = Path(__file__).with_name("in_page.js").read_text("utf-8")
END_CLICK = "window.clickGuard?.abort(), window.clickMissed ? 'missed' : 'hit'"
AXE = NODE_MODULES / "axe-core/axe.min.js"


class SearchScope:
    """The base of Page and Locator. in_page.js evaluates its `steps`."""

    def __init__(self, page, steps):
        self.page = page
        self.steps = steps

    def locator(self, selector, has_text=None):
        found = self._add_step("css", selector)
        return found if has_text is None else found.filter(has_text=has_text)

    def get_by_test_id(self, test_id):
        return self.locator(f'[data-testid="{test_id}"]')

    def get_by_role(self, role, name="", exact=False):
        return self._add_step("role", role, _build_regexp_arguments(name, exact))

    def get_by_label(self, text, exact=False):
        return self._add_step("label", _build_regexp_arguments(text, exact))

    def get_by_text(self, text, exact=False):
        return self._add_step("innermost", _build_regexp_arguments(text, exact))

    def _add_step(self, *step):
        return Locator(self.page, [*self.steps, step])


class Locator(SearchScope):
    def __repr__(self):
        return f"Locator{self.steps}"

    def filter(self, has_text):
        return self._add_step("text", _build_regexp_arguments(has_text, exact=False))

    def nth(self, index):
        return self._add_step("nth", index)

    @property
    def first(self):
        return self.nth(0)

    @property
    def last(self):
        return self.nth(-1)

    def evaluate_all(self, function, arg=None):
        """`function` may use the helpers of in_page.js, as `helpers`."""
        needs_axe = "helpers.getAccessibleName" in function or any(
            step[0] == "role" for step in self.steps
        )
        if needs_axe and not self.page.evaluate("'axe' in window"):
            self.page.driver.execute_script(AXE.read_text("utf-8"))
        return self.page.driver.execute_script(
            f"{IN_PAGE}\nreturn ({function})(helpers.findElements(arguments[0]), arguments[1])",
            self.steps,
            arg,
        )

    def read_each(self, function, arg=None):
        each = f"(all, arg) => Promise.all(all.map((element) => ({function})(element, arg)))"
        return self.evaluate_all(each, arg)

    def evaluate(self, function, arg=None):
        """Waits for the one element. As in Playwright, a second match is an error."""
        while True:
            count = self.page.wait_until(self.count, bool, self)
            assert count == 1, f"{self} matches {count} elements"
            if results := self.read_each(function, arg):
                return results[0]

    def count(self):
        return self.evaluate_all("(all) => all.length")

    def all_text_contents(self):
        return self.read_each("(element) => element.textContent")

    def text_content(self):
        return self.evaluate("(element) => element.textContent")

    def inner_text(self):
        return self.evaluate("(element) => element.innerText")

    def inner_html(self):
        return self.evaluate("(element) => element.innerHTML")

    def input_value(self):
        return self.evaluate("(element) => element.value")

    def get_attribute(self, name):
        return self.evaluate("(element, name) => element.getAttribute(name)", name)

    def bounding_box(self):
        return self.evaluate("helpers.getBoundingBox")

    def focus(self):
        self.evaluate("(element) => element.focus()")

    def press(self, chord):
        self.focus()
        self.page.keyboard.press(chord)

    def press_sequentially(self, text):
        self.focus()
        self.page.keyboard.type(text)

    def click(self):
        def try_click():
            self.page.mouse.click(*self._perform_action("getClickPoint"))
            return self.page.wait_until(lambda: self.page.evaluate(END_CLICK), bool, "the page")

        self.page.wait_until(try_click, lambda outcome: outcome == "hit", f"a click on {self}")

    def check(self):
        if not self.evaluate("(box) => box.checked"):
            self.click()

    def fill(self, text):
        self._perform_action("fillText", text)

    def select_option(self, value=None, label=None):
        self._perform_action("selectOption", value if label is None else label)

    def dispatch_event(self, kind):
        self.evaluate("(it, kind) => it.dispatchEvent(new Event(kind, { bubbles: true }))", kind)

    def set_input_files(self, path):
        self.evaluate("(picker) => picker").send_keys(str(path))

    def _perform_action(self, helper, arg=None):
        """Calls `helper` of in_page.js until it succeeds.

        It returns null while a user could not act.
        """
        return self.page.wait_until(
            lambda: self.evaluate(f"helpers.{helper}", arg), bool, f"{helper} on {self}"
        )


def _build_regexp_arguments(text, exact):
    """The arguments of a JavaScript RegExp that matches as Playwright does."""
    if isinstance(text, re.Pattern):
        return [text.pattern, "i" if text.flags & re.IGNORECASE else ""]
    escaped = re.escape(" ".join(text.split()))
    return [f"^{escaped}$", ""] if exact else [escaped, "i"]
