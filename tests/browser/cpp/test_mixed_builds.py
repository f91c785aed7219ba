"""One job on the stress page runs sanitized and unsanitized builds, which use named files."""

import pytest
from playwright.sync_api import expect

from tests.browser.stress.test_page import open_stress_page, upload_files
from tests.support.precompiled_headers import BUILD_TIMEOUT_MS, share_precompiled_headers

GENERATOR = """#include <bits/stdc++.h>
int main(int, char **argv) {
    freopen("square.in", "w", stdout);
    std::mt19937 engine(atoi(argv[1]));
    std::cout << 50000 + engine() % 9 << "\\n";
}
"""
PROGRAM = """#include <bits/stdc++.h>
int main() {
    freopen("square.in", "r", stdin);
    freopen("square.out", "w", stdout);
    TYPE n;
    std::cin >> n;
    std::cout << n * n << "\\n";
}
"""


@pytest.mark.optimised
def test_reference_is_rebuilt_with_sanitizers(ui, host, browser_name):
    files = {
        "gen.cpp": GENERATOR,
        "sol.cpp": PROGRAM.replace("TYPE", "long long"),
        "brute.cpp": PROGRAM.replace("TYPE", "int"),
    }
    with share_precompiled_headers(ui, host, browser_name):
        upload_files(open_stress_page(ui), files)
        ui["hunt"].click()
        assert ui["verdict"].get_attribute("data-status", timeout=BUILD_TIMEOUT_MS) == "error"
        expect(ui["verdict"]).to_contain_text("brute.cpp, line 7: undefined behaviour")
