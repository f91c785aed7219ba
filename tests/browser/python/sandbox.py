"""Runs Python programs in the page's sandbox directly, without the code panel. See batch.ts."""

from functools import cache
from textwrap import dedent

from sitegen.scripts import bundle_script
from tests.browser.python import idioms

DEFAULT_TIME_LIMIT = 30


@cache
def bundle_batch_script():
    return bundle_script("tests/browser/python/batch.ts", "--global-name=batch").decode()


class Sandbox:
    def __init__(self, ui):
        self.page = ui.open_puzzle("quartets").page
        self.page.evaluate(f"() => {{ {bundle_batch_script()}; window.batch = batch }}")

    def run_batch(self, source, inputs, seconds=DEFAULT_TIME_LIMIT, memory_limit_bytes=0):
        """Each of `inputs` is the text of standard input, or a `RunInput` of protocol.ts."""
        args = [dedent(source), inputs, seconds, memory_limit_bytes]
        return self.page.evaluate("(args) => batch.runBatch(...args)", args)

    def run_program(self, source, seconds=DEFAULT_TIME_LIMIT):
        [run] = self.run_batch(source, [idioms.INPUT], seconds)
        return run

    def run_job(self, *requests):
        return self.page.evaluate("(requests) => batch.runJob(requests)", list(requests))

    def replace_interpreter(self):
        """Makes the next run use a fresh interpreter, with a new hash seed if the last program may
        depend on it.
        """
        self.page.evaluate("() => batch.replaceInterpreter()")

    def disable_seed_variation(self):
        self.page.evaluate("() => batch.disableSeedVariation()")
