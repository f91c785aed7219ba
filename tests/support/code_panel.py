"""Drives the "Test my code" panel, by default on Quartets, where one line can pass an input."""

from textwrap import dedent

from playwright.sync_api import expect

HONEST_LOG = "2\n1 A 2 3C no\n2 A 1 4A yes\n"  # A Quartets input whose expected output is "yes".
ENDLESS_LOOP = "while True: pass"


class CodePanel:
    def __init__(self, ui):
        self.ui = ui
        self.page = ui.page

    def open_page(self, puzzle="quartets", lang="en", text=HONEST_LOG):
        self.ui.open_puzzle(puzzle, lang)
        if text:
            self.ui["input"].fill(text)
        self.ui["code-tab"].click()
        expect(self.ui["code"]).to_be_visible()
        return self

    def enter_source(self, source):
        # The editor observes `fill`'s selection asynchronously, and may reset it before that.
        self.ui["code"].press("ControlOrMeta+a")
        self.ui["code"].fill(dedent(source).lstrip("\n"))

    def select_language(self, language):
        self.ui["code-language"].select_option(language)
        return self

    @property
    def error_line(self):
        """The source line that the verdict reports, if any."""
        error_line = self.ui["verdict"].get_attribute("data-line")
        return error_line and int(error_line)

    def set_seconds(self, **fields):
        for name, seconds in fields.items():
            self.page.locator(f"#code-panel [name={name}]").fill(str(seconds))

    def click_and_get_status(self, button, source=None):
        """Enters `source` if given, clicks `button` (a test id), and returns the status."""
        if source is not None:
            self.enter_source(source)
        self.ui[button].click()
        return self.ui["verdict"].get_attribute("data-status")

    def run_source(self, source=None):
        return self.click_and_get_status("run", source)

    def hunt_source(self, source=None):
        return self.click_and_get_status("hunt", source)

    def get_stream_text(self, stream):
        """Returns the displayed text of `stream`, which is "stdout" or "stderr"."""
        return "".join(self.page.locator(f"#code-{stream}").all_text_contents())

    @property
    def verdict_text(self):
        return self.ui["verdict"].inner_text()

    @property
    def debug_text(self):
        """The verdict and both output streams, for an assertion's failure message."""
        return "\n".join([self.verdict_text, *map(self.get_stream_text, ("stdout", "stderr"))])
