"""The user's set-up, on a puzzle page and on the stress page."""

import pytest
from playwright.sync_api import expect

from tests.browser.stress.test_page import open_stress_page, press_and_expect, upload_files
from tests.support.accessibility import find_axe_violations
from tests.support.browser import PageDriver
from tests.support.code_panel import CodePanel
from tests.support.links import decode_link
from tests.support.precompiled_headers import BUILD_TIMEOUT_MS
from tests.support.setup import close_setup, open_setup, write_wheel

# C is used because it needs no precompiled header. tests/integration/cpp covers C++.
LIBRARY = {
    "contest/all": '#include "contest/answer.h"\n',
    "contest/answer.h": '#define ANSWER "yes"\n',
    "contest/unused.h": "",
    "debug.h": '#define dbg(x) (puts("trace"), fprintf(stderr, #x " = %d", x))\n',
    "docs/index.md": "# Documentation\n",
}
PROGRAM = """#include <stdio.h>
#include <contest/all>
#ifdef LOCAL
#include "debug.h"
#else
#define dbg(x)
#endif
int main() { dbg(LIMIT); puts(ANSWER); }
"""
PYTHON_SOURCE = "import sys\nprint(1)"


def write_library(directory, files):
    for path, text in files.items():
        (directory / path).parent.mkdir(parents=True, exist_ok=True)
        (directory / path).write_text(text)
    return directory


@pytest.mark.optimised
def test_library_and_macros_serve_both_pages(ui, tmp_path):
    panel, page = CodePanel(ui).open_page(), ui.page
    panel.enter_source(PROGRAM)
    ui["run"].click()
    expect(ui["verdict"]).to_contain_text("includes contest/all", timeout=BUILD_TIMEOUT_MS)

    open_setup(ui)
    page.locator("#header-directory").set_input_files(write_library(tmp_path / "cp", LIBRARY))
    expect(page.locator("#header-status")).to_contain_text("Headers added: 4")
    page.locator("#macro-text").fill("LOCAL LIMIT = 5")
    expect(page.locator("#macro-status")).to_contain_text("“=” is not a macro")
    assert find_axe_violations(page) == []
    page.locator("#macro-text").fill("LOCAL LIMIT=5")
    close_setup(ui)
    expect(ui["verdict"]).to_have_attribute("data-stale", "true")

    ui["debug"].click()
    expect(page.locator("#debug-stdout")).to_have_text("trace\nyes\n")
    expect(page.locator("#debug-stderr")).to_have_text("LIMIT = 5")
    assert find_axe_violations(page) == []
    assert panel.run_source() == "accepted", panel.debug_text
    expect(page.locator("#debug-run")).to_have_count(0)

    open_stress_page(ui)
    upload_files(ui, {"sol.c": PROGRAM, "brute.c": PROGRAM, "1.in": "1\n"})
    expect(ui["code-language"]).to_have_value("c")
    ui["debug"].click()
    expect(page.locator("#debug-stderr")).to_have_text("LIMIT = 5")
    press_and_expect(ui, "run", "accepted")
    expect(page.locator("#code-stdout")).to_have_text("yes\n")
    link = ui.create_link()
    shared_headers = {path for path in decode_link(link)[1]["files"] if "/" in path}
    assert shared_headers == {"include/contest/all", "include/contest/answer.h", "include/debug.h"}

    other_tab = CodePanel(PageDriver(page.context.new_page(), ui.site)).open_page().ui
    open_setup(other_tab).get_by_role("button", name="Remove cp/").click()
    expect(ui["verdict"]).to_have_attribute("data-stale", "true")
    other_tab.page.close()
    page.goto(link)
    expect(ui["verdict"]).to_have_count(0)
    press_and_expect(ui, "run", "accepted")


def test_new_problem_starts_from_the_last_languages_template(ui):
    panel, page = CodePanel(ui).open_page(), ui.page
    panel.enter_source(PROGRAM)
    page.locator("#save-template").click()
    open_setup(ui)
    expect(page.locator("#template-text")).to_have_value(PROGRAM)
    page.locator("#template-text").fill("// mine\n")
    page.reload()
    expect(page.locator("#template-text")).to_have_value("// mine\n")

    open_stress_page(ui)
    expect(ui["code-language"]).to_have_value("python")  # The example.
    page.locator("#problems").click()
    page.locator("#new-problem").click()
    expect(ui["code-language"]).to_have_value("c")
    expect(ui["code"]).to_have_text("// mine")

    panel.enter_source(PYTHON_SOURCE)
    expect(ui["code-language"]).to_have_value("python")
    ui["language-note"].get_by_role("button", name="Undo: use C").click()
    expect(ui["code-language"]).to_have_value("c")
    expect(ui["code"]).to_contain_text("import sys")
    CodePanel(ui).open_page("epic-win", text="")
    expect(ui["code-language"]).to_have_value("c")


def test_wheel_serves_every_program_on_the_stress_page(ui, tmp_path):
    open_stress_page(ui)
    open_setup(ui)
    ui.page.locator("#wheel-file").set_input_files(write_wheel(tmp_path, "VALUE = 7"))
    expect(ui.page.locator("#package-status")).to_contain_text("Installed")
    close_setup(ui)
    source = "from oracle import VALUE\nprint(VALUE)\n"
    upload_files(
        ui, {"sol.py": source.replace("E)", "E + 1)"), "brute.py": source, "gen.py": source}
    )
    press_and_expect(ui, "hunt", "wrong")
    expect(ui.page.locator("#code-expected")).to_have_text("7\n")
