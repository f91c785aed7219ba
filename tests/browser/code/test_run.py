"""Run on a puzzle page: verdicts, resource limits, and Stop."""

import pytest
from playwright.sync_api import expect

from tests.support.accessibility import find_axe_violations
from tests.support.code_panel import ENDLESS_LOOP, HONEST_LOG, CodePanel


@pytest.mark.core
def test_run_shows_output_errors_time_and_verdict(panel):
    panel.ui["input"].fill(f"```\n{HONEST_LOG.lower()}```")
    echo = "import sys; print(sys.stdin.read(), '<b>한글</b>', file=sys.stderr); print('yes')"
    assert panel.run_source(echo) == "accepted"
    assert panel.get_stream_text("stdout") == "yes\n"
    assert panel.get_stream_text("stderr") == f"{HONEST_LOG} <b>한글</b>\n"
    expect(panel.page.locator("#test-result")).to_contain_text(" ms")

    assert panel.run_source("print('no'); print(1)") == "wrong"
    assert panel.get_stream_text("stdout") == "no\n1\n"
    panel.ui.expect_output("yes\n")
    expect(panel.page.locator("#explanation")).to_contain_text("Your output")

    panel.ui["input"].fill("2\n1 A 2 3C no\n2 A 9 4A yes\n")
    expect(panel.ui["verdict"]).to_have_count(0)
    assert panel.run_source() == "error"
    expect(panel.ui["error"]).to_contain_text("Line 3")


def test_traceback_reports_the_line_in_the_user_code(panel):
    assert panel.run_source("import json\ndef f():\n    return json.loads('?')\nf()\n") == "error"
    assert "Line 3 of your program: json.decoder.JSONDecodeError" in panel.verdict_text
    assert panel.get_stream_text("stderr").startswith(
        'Traceback (most recent call last):\n  File "solution.py", line 4, in <module>\n    f()\n'
    )
    assert "_runner" not in panel.get_stream_text("stderr")
    expect(panel.page.locator(".cm-line.faulty")).to_have_text("    return json.loads('?')")
    assert find_axe_violations(panel.page) == []

    assert (
        panel.run_source("import sys\nsys.setrecursionlimit(10**5)\ndef f(): f()\nf()") == "error"
    )
    assert "Line 3 of your program: RecursionError" in panel.verdict_text


@pytest.mark.core
def test_each_exceeded_limit_gets_its_verdict_and_the_next_run_works(panel):
    panel.set_seconds(time_limit=0.5)
    assert (
        panel.run_source(f"import sys; print('so far', file=sys.stderr)\n{ENDLESS_LOOP}")
        == "timeout"
    )
    assert panel.get_stream_text("stderr") == "so far\n"
    panel.set_seconds(time_limit=30)
    expected_texts = {
        "while True:\n    try: print('x' * 9999)\n    except: pass": "more than 16 MB",
        "blocks = []\nwhile True: blocks.append([0] * 10**6)": "memory limit of 512 MB",
        "import os; os.abort()": "ended the Python interpreter",
        "file = open('large', 'w')\nwhile True: file.write('x' * 10**6)": "Output limit exceeded",
    }
    for source, expected_text in expected_texts.items():
        assert panel.run_source(source) == "error", panel.debug_text
        assert expected_text in panel.verdict_text
    assert panel.run_source("print('yes')") == "accepted"


def test_each_run_has_a_fresh_interpreter(panel):
    source = "import json\nprint('no' if hasattr(json.JSONEncoder, 'seen') else 'yes')\n"
    assert [panel.run_source(source + "json.JSONEncoder.seen = 1") for _ in range(2)] == [
        "accepted"
    ] * 2


def test_stop_works_while_python_is_loading(ui, host):
    with host.block_requests("python-full"):
        panel = CodePanel(ui).open_page()
        panel.enter_source("print('yes')")
        for button in ("run", "hunt"):
            ui[button].click()
            expect(ui["verdict"]).to_have_count(0)
            assert panel.click_and_get_status("stop") == "stopped"
    assert panel.run_source() == "accepted"


@pytest.mark.offline
def test_failed_download_is_reported_and_retried(ui, host):
    host.faults["python-full"] = "missing"
    panel = CodePanel(ui).open_page()
    assert panel.run_source("print('yes')") == "unsupported"
    assert "python-full" in panel.verdict_text
    host.faults.clear()
    assert panel.run_source() == "accepted"


@pytest.mark.optimised
def test_repeated_run_and_stop_leaks_no_workers(panel):
    panel.enter_source(ENDLESS_LOOP)
    for round_number in range(30):
        panel.ui["run"].click()
        if round_number % 5 == 0:  # In the other rounds, Stop may arrive during start-up.
            expect(panel.page.locator(".progress")).to_have_text("Running…")
        assert panel.click_and_get_status("stop") == "stopped"
    assert panel.run_source("print('yes')") == "accepted"

    expect(panel.page.locator("iframe")).to_have_count(1)
    devtools = panel.page.context.browser.new_browser_cdp_session()

    def list_workers():
        targets = devtools.send("Target.getTargets")["targetInfos"]
        return [target for target in targets if target["type"] == "worker"]

    # Chromium waits two seconds before it forcibly terminates a busy worker.
    for _ in range(200):
        if len(list_workers()) == 2:
            break
        panel.page.wait_for_timeout(50)
    # Only the spare interpreter and the backend worker remain.
    assert sorted(worker["url"][:4] for worker in list_workers()) == ["data", "http"]
