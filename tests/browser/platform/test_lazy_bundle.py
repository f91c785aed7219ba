"""The Python modules that only jobs and the stress page need are a separate download."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.code_panel import CodePanel

LAZY_BUNDLE = "/lazy-"
CRASH_ON_NEXT_JOB = """() => {
  const { stringify } = JSON;
  JSON.stringify = (request) => {
    if (request.call === "plan_programs") throw new Error("boom");
    return stringify(request);
  };
}"""


def count_downloads(host):
    return sum(LAZY_BUNDLE in path for path, _ in host.sent)


def test_code_panel_prefetches_the_bundle_and_a_restarted_worker_reuses_it(ui, host):
    ui.open_puzzle("quartets").solve_input("2\n1 A 2 3C no\n2 A 1 4A yes\n")
    ui.expect_output("yes\n")
    assert not any(re.search("/(lazy|stress|inference)-.*bin", path) for path, _ in host.sent)
    backend_worker = ui.page.workers[0]
    with ui.page.expect_request_finished(lambda request: LAZY_BUNDLE in request.url):
        ui["code-tab"].click()
    panel = CodePanel(ui)
    assert panel.run_source("print('yes')") == "accepted", panel.debug_text

    host.faults[LAZY_BUNDLE] = "dropped"
    backend_worker.evaluate(CRASH_ON_NEXT_JOB)
    ui["run"].click()
    expect(ui["verdict"]).to_contain_text("boom")
    assert panel.run_source() == "accepted", panel.debug_text


def test_stress_page_reports_a_failed_download_and_retry_loads_it(ui, host):
    host.faults[LAZY_BUNDLE] = "cut"
    ui.page.goto(f"{host.url}stress/")
    expect(ui.page.locator("#load-failure")).to_contain_text("lazy-")
    host.faults.clear()
    ui.page.get_by_role("button", name="Retry").click()
    ui.wait_for_python()
    expect(ui.page.locator("#load-failure")).to_be_hidden()


@pytest.mark.offline
def test_stress_page_starts_offline_from_the_snapshot_after_a_puzzle_page_visit(ui, host):
    ui.open_puzzle("quartets").wait_until_stored()
    host.faults[""] = "dropped"
    ui.page.context.new_cdp_session(ui.page).send("Network.clearBrowserCache")
    ui.page.goto(f"{host.url}stress/")
    ui.wait_for_python()
    ui.paste_text("input", "3 2\n1 2\n2 3\n")
    expect(ui.page.locator("#drawing")).to_contain_text("A graph with n = 3")
