"""The runs of a stress test reuse one WebAssembly instance, but cannot observe each other."""

import pytest
from playwright.sync_api import expect

from tests.browser.stress.test_page import open_stress_page, press_and_expect, upload_files

GENERATOR = """#include <stdio.h>
#include <stdlib.h>
int main(int argc, char **argv) { printf("%d\\n", atoi(argv[1]) % 400); }
"""
# `is_clean` checks that data, heap, stack and stdin are in their initial state, then modifies each.
PROBE = """#include <stdio.h>
#include <stdlib.h>
#include <string.h>
int zeros[300000], seven = 7;
__attribute__((noinline)) int is_stack_clean(int depth) {
    volatile int local[250];
    int clean = local[100] != 0x5eed;
    local[100] = 0x5eed;
    return (depth ? is_stack_clean(depth - 1) : 1) & clean & (local[100] != 0);
}
int is_clean(int n) {
    size_t size = n % 50 ? 4000 : 3000000;
    volatile int *heap = malloc(size);
    int clean = !zeros[299999] && seven == 7 && heap[900] != 0x5eed;
    clean &= getchar() == '\\n' && getchar() == EOF;
    zeros[299999] = seven = heap[900] = 0x5eed;
    free((void *)heap);
    return clean & is_stack_clean(n % 70 ? 100 : 2000);
}
"""
REFERENCE = """int main() {
    int n;
    scanf("%d", &n);
    if (!is_clean(n)) abort();
    puts("ok");
    exit(0);
}"""
# The out-of-bounds write occurs only if `is_clean` finds no state from an earlier run.
SOLUTION = """int main() {
    int n, small[2] = {0, 0};
    scanf("%d", &n);
    small[is_clean(n) && n == 399 ? n - 397 : 0] = 1;
    puts(small[0] ? "ok" : "ok ");
    exit(0);
}"""


@pytest.mark.optimised
def test_reused_instance_is_reset_and_still_detects_faults(ui):
    files = {"gen.c": GENERATOR, "brute.c": PROBE + REFERENCE, "sol.c": PROBE + SOLUTION}
    upload_files(open_stress_page(ui), files)
    ui.page.locator("[name=hunt_seconds]").fill("60")
    press_and_expect(ui, "hunt", "error")
    expect(ui["input"]).to_have_value("399\n")
    expect(ui["verdict"]).to_have_attribute("data-line", str(PROBE.count("\n") + 4))
    expect(ui["verdict"]).to_contain_text("index 2")
