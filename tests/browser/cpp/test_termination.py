"""Stop terminates a compiled program, and the compiler."""

import pytest
from playwright.sync_api import expect

from tests.browser.code.test_stop import MAX_IDLE_CPU_USAGE, measure_max_cpu_usage, wait_until_idle
from tests.support.code_panel import CodePanel

ACCEPTED_SOURCE = 'int main() { puts("yes"); }'
# Each macro expands to two of the previous one, so preprocessing would take hours.
EXPONENTIAL_MACROS = (
    "#define M0\n" + "".join(f"#define M{n + 1} M{n} M{n}\n" for n in range(40)) + "M40"
)


@pytest.mark.core
@pytest.mark.optimised
def test_stop_terminates_run_and_compilation(ui, browser_name):
    panel = CodePanel(ui).open_page().select_language("c")
    panel.set_seconds(time_limit=60)
    sources_by_phase = {"Running": "int main() { for (volatile int spin = 1; spin;); }"}
    if browser_name != "webkit":  # WebKit cannot terminate the compiler's worker.
        sources_by_phase["Compiling"] = EXPONENTIAL_MACROS
    for phase, source in sources_by_phase.items():
        panel.enter_source(source)
        ui["run"].click()
        expect(ui.page.locator(".progress")).to_contain_text(phase)
        # Three samples give the browser time to optimise the loop, which is then harder to stop.
        assert all(measure_max_cpu_usage() > MAX_IDLE_CPU_USAGE for _ in range(3))
        assert panel.click_and_get_status("stop") == "stopped"
        wait_until_idle()
    assert panel.run_source(ACCEPTED_SOURCE) == "accepted"
