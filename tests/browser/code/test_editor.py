"""The editor, its drafts, code in links, packages, and offline use."""

import pytest
from playwright.sync_api import expect

from puzzlepad.puzzles import registry
from tests.support.accessibility import find_axe_violations
from tests.support.code_panel import CodePanel
from tests.support.drafts import select_draft
from tests.support.links import decode_link
from tests.support.setup import close_setup, open_setup, write_wheel

SORTED_LIST_PROGRAM = "from sortedcontainers import SortedList\nprint(SortedList(['yes', 'z'])[0])"


def was_fetched(host, name):
    return any(name in path for path, _ in host.sent)


def test_runner_and_micropip_load_on_demand(ui, host):
    ui.open_puzzle("quartets").wait_for_python()
    assert not any(was_fetched(host, name) for name in ("panel-", "python-full", "sandbox-"))
    panel = CodePanel(ui).open_page()
    assert panel.run_source("print('yes')") == "accepted"
    assert not was_fetched(host, "micropip")
    assert panel.run_source(SORTED_LIST_PROGRAM) == "accepted", panel.debug_text
    assert was_fetched(host, "micropip")


@pytest.mark.core
def test_draft_survives_reload_and_starter_can_be_restored(panel):
    first_line = registry.find_puzzle("quartets").read_starter().splitlines()[0]
    expect(panel.ui["code"]).to_contain_text(first_line)
    panel.enter_source("print('초안')")
    panel.open_page()
    expect(panel.ui["code"]).to_have_text("print('초안')")
    menu = panel.page.locator("#code-drafts")
    menu.select_option(label="Starter program")
    expect(panel.ui["code"]).to_contain_text(first_line)
    select_draft(panel.ui, "code", "초안")
    expect(panel.ui["code"]).to_have_text("print('초안')")


def test_tab_indents_without_trapping_focus(panel):
    keyboard, next_control = panel.page.keyboard, panel.page.locator("[name=time_limit]")
    panel.enter_source("")
    panel.page.locator("#open-code").focus()
    keyboard.press("Tab")
    expect(panel.ui["code"]).to_be_focused()
    keyboard.press("Tab")
    expect(next_control).to_be_focused()

    keyboard.press("Shift+Tab")
    keyboard.type("x")
    keyboard.press("Tab")
    expect(panel.ui["code"]).to_have_js_property("textContent", "    x")
    keyboard.press("Escape")
    keyboard.press("Tab")
    expect(next_control).to_be_focused()
    keyboard.press("Control+Enter")
    expect(panel.ui["verdict"]).to_contain_text("IndentationError")


def test_shared_code_is_opt_in_and_neither_runs_nor_replaces_draft(panel, new_user):
    panel.enter_source("print('from the sender')")
    assert "code" not in decode_link(panel.ui.create_link())[1]
    link_without_code = panel.ui["link"].input_value()
    panel.page.locator("#share-code").check()
    expect(panel.ui["link"]).not_to_have_value(link_without_code)

    recipient = CodePanel(new_user()).open_page()
    recipient.enter_source("print('my draft')")
    recipient.page.goto(panel.ui["link"].input_value())
    expect(recipient.ui["code"]).to_have_text("print('from the sender')")
    recipient.ui.wait_for_explanation()
    expect(recipient.page.locator(".progress, .verdict")).to_have_count(0)
    assert find_axe_violations(recipient.page) == []
    recipient.page.reload()
    recipient.page.get_by_role("button", name="Back to my draft").click()
    expect(recipient.ui["code"]).to_have_text("print('my draft')")


@pytest.mark.core
def test_user_wheel_is_installed_or_rejected_with_reason(panel, tmp_path):
    wheel = tmp_path / "oracle-1.0-py3-none-any.whl"
    open_setup(panel.ui)
    picker = panel.page.locator("#wheel-file")
    status = panel.page.locator("#package-status")
    wheel.write_text("not a zip")
    picker.set_input_files(wheel)
    expect(status).to_contain_text("could not be installed")

    picker.set_input_files(write_wheel(tmp_path, "import sortedcontainers\nANSWER = 'yes'"))
    expect(status).to_contain_text("Installed")
    close_setup(panel.ui)
    assert panel.run_source("import oracle; print(oracle.ANSWER)") == "accepted", panel.debug_text
    panel.page.locator("#language").click()
    expect(panel.page.locator("html")).to_have_attribute("lang", "ko")
    assert panel.run_source() == "accepted", panel.debug_text
    panel.page.locator("#language").click()
    open_setup(panel.ui)
    panel.page.get_by_role("button", name=f"Remove {wheel.name}").click()
    close_setup(panel.ui)
    assert panel.run_source() == "error"
    assert "add its wheel" in panel.verdict_text


def test_hunt_command_includes_wheel_language_and_site(ui, host, dist):
    CodePanel(ui).open_page(lang="ko")
    [wheel] = (dist / "wheels").iterdir()
    assert ui.page.locator("#hunt-command").text_content().splitlines() == [
        f"pip install {host.url}wheels/{wheel.name}",
        f"puzzlepad hunt quartets --lang ko --site {host.url} sol.py",
    ]


@pytest.mark.offline
def test_runner_and_packages_work_offline_after_first_use(panel, host):
    assert panel.run_source("print('yes')") == "accepted"
    panel.page.evaluate(
        """async () => {
            const { runtime, micropip, hosted } = JSON.parse(config.textContent).runner;
            const paths = [...Object.values(runtime), micropip, ...hosted.map((w) => w.path)];
            await navigator.serviceWorker.ready;
            for (const path of paths) {
                while (!(await caches.match(`../${path}`, { ignoreSearch: true }))) {
                    await new Promise(requestAnimationFrame);
                }
            }
        }"""
    )
    host.faults[""] = "dropped"
    panel.page.context.new_cdp_session(panel.page).send("Network.clearBrowserCache")
    assert panel.open_page(lang="ko").run_source(SORTED_LIST_PROGRAM) == "accepted", (
        panel.debug_text
    )
