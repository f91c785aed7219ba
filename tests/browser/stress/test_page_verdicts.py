"""The stress page on typical contest files, with the real compiler and runners."""

import io
import zipfile

import pytest

from tests.browser.stress.test_page import choose_menu_item, open_stress_page, upload_files
from tests.support.browser import expect
from tests.support.precompiled_headers import BUILD_TIMEOUT_MS, share_precompiled_headers

SOLUTION = """#include <stdio.h>
int main(void) {
  freopen("fence.in", "r", stdin);
  freopen("fence.out", "w", stdout);
  long long total = 0;
  int n, height;
  scanf("%d", &n);
  for (int i = 0; i < n && i < LIMIT; i++) scanf("%d", &height), total += height;
  printf("%lld\\n", total);
}"""
REFERENCE = """#include <stdio.h>
int main(void) {
  FILE *in = fopen("fence.in", "r"), *out = fopen("fence.out", "w");
  int n, height, total = 0;
  fscanf(in, "%d", &n);
  while (n--) fscanf(in, "%d", &height), total += height;
  fprintf(out, "%d\\n", total);
}"""
GENERATOR = """import random, sys
n, top = map(int, sys.argv[1:3])
with open("fence.in", "w") as file:
    print(n, *(random.randint(1, top) for _ in range(n)), file=file)"""


@pytest.fixture
def ui(ui, host, browser_name):
    with share_precompiled_headers(ui, host, browser_name):
        yield ui


@pytest.mark.optimised
def test_file_io_problem_yields_counterexample_and_reference_error_is_attributed(ui):
    library_zip = io.BytesIO()
    with zipfile.ZipFile(library_zip, "w") as archive:
        archive.writestr("mine/all", '#include "limit.h"\n')
        archive.writestr("mine/limit.h", "#define LIMIT 3\n")
    open_stress_page(ui)["files"].set_input_files(
        {"name": "mine.zip", "mimeType": "application/zip", "buffer": library_zip.getvalue()}
    )
    expect(ui.page.locator("#header-library li")).to_have_count(1)
    ui.page.keyboard.press("Escape")
    solution = f"#include <mine/all>\n{SOLUTION}"
    upload_files(ui, {"fence.c": solution, "naive.c": REFERENCE, "gen.py": GENERATOR})
    expect(ui["code"]).to_contain_text("fence.in")
    # The link must work for a recipient who lacks the library.
    link = ui.create_link()
    choose_menu_item(ui, "more", "open-setup")
    ui.page.locator("#header-library li button").click()
    expect(ui.page.locator("#header-library li")).to_have_count(0)
    ui.page.keyboard.press("Escape")
    ui.wait_until("async () => !history.state?.sheet")
    ui.page.goto(link)
    expect(ui.page.locator("#files-card [data-file='include/mine/all']")).to_be_visible()
    ui["generator-arguments"].fill("{1..900} 50 {seed}")
    ui.page.locator("[name=hunt_seconds]").fill("60")
    ui["hunt"].click()
    assert ui["verdict"].get_attribute("data-status", timeout=BUILD_TIMEOUT_MS) == "wrong"
    count, *heights = map(int, ui["input"].input_value().split())
    assert count == 4
    expect(ui.page.locator("#code-expected")).to_have_text(str(sum(heights)))
    expect(ui.page.locator("#code-stdout")).to_have_text(str(sum(heights[:3])))

    ui["input"].fill("3 1000000000 1000000000 1000000000")
    ui["run"].click()
    expect(ui["verdict"]).to_contain_text("naive.c, line 6: undefined behaviour")
    expect(ui["verdict"]).to_have_attribute("data-status", "error")
