"""The stress page's main workflows. tests/unit/site/ covers the permutations of its state."""

import re
import zipfile

import pytest
from playwright.sync_api import expect

from tests.support.accessibility import find_axe_violations
from tests.support.browser import PageDriver
from tests.support.links import decode_link, encode_fragment

DIVISION_FILES = {
    "sol.py": "print(int(input()) / 3)\n",
    "brute.py": 'print(f"{int(input()) / 3:.6f}")\n',
    "gen.py": "import random\nprint(random.randint(1, 50))\n",
}


def open_stress_page(ui, relative_url="stress/"):
    ui.page.goto(ui.site + relative_url)
    expect(ui["share"]).to_be_enabled()
    return ui


def upload_files(ui, files):
    ui["files"].set_input_files(
        [
            {"name": name, "mimeType": "text/plain", "buffer": text.encode()}
            for name, text in files.items()
        ]
    )


def choose_menu_item(ui, menu_id, item_id):
    ui.page.locator(f"#{menu_id}").click()
    ui.page.locator(f"#{item_id}").click()


def press_and_expect(ui, button, status):
    ui[button].click()
    expect(ui["verdict"]).to_have_attribute("data-status", status)


def compute_max_sum(coins):
    return max(coins[0] + compute_max_sum(coins[2:]), compute_max_sum(coins[1:])) if coins else 0


@pytest.mark.core
@pytest.mark.optimised
def test_hunt_finds_the_bug_in_the_example_problem(new_user):
    ui = new_user(viewport={"width": 1366, "height": 650})
    page = ui.page
    page.goto(ui.site)
    page.locator("a[href='stress/']").click()
    ui["hunt"].click()
    assert ui["verdict"].get_attribute("data-status") == "wrong"
    _, *coins = map(int, ui["input"].input_value().split())
    assert len(coins) < 10
    expect(page.locator("#code-expected mark")).to_have_text(str(compute_max_sum(coins)))
    actual = max(sum(coins[::2]), sum(coins[1::2]))
    expect(page.locator("#code-stdout mark")).to_have_text(str(actual))
    expect(ui["figure"]).to_have_attribute("data-kind", "bars")


def test_result_is_visible_and_survives_reload_and_language_switch(new_user):
    ui = open_stress_page(new_user(viewport={"width": 1366, "height": 650}))
    page = ui.page
    ui["input"].fill("4\n2 1 1 2\n")
    for size in ({"width": 1366, "height": 650}, {"width": 360, "height": 640}):
        page.set_viewport_size(size)
        press_and_expect(ui, "run", "wrong")
        for element in (
            ui["verdict"],
            ui["input"],
            page.locator("#code-expected"),
            ui["figure"],
        ):
            expect(element).to_be_in_viewport(ratio=0.95)
        assert page.evaluate("document.documentElement.scrollWidth") == size["width"]
        assert find_axe_violations(page) == []
    page.reload()
    expect(ui["verdict"]).to_have_attribute("data-stale", "false")
    page.locator("[name=tolerance]").fill("0.001")
    page.locator("#language").click()
    expect(ui["verdict"]).to_contain_text("설정이 바뀌었습니다")
    expect(ui["input"]).to_have_value("4\n2 1 1 2\n")


def test_files_create_a_problem_and_errors_name_their_file(ui):
    page = open_stress_page(ui).page
    upload_files(ui, {**DIVISION_FILES, "notes.md": "x"})
    expect(page.locator("#news")).to_contain_text(re.compile(r"Skipped notes\.md"))
    ui["input"].fill("1")
    press_and_expect(ui, "run", "wrong")
    page.locator("#suggestion").click()
    expect(ui["verdict"]).to_have_attribute("data-status", "accepted")

    upload_files(ui, {"ref.py": "input()\n1 / 0\n"})
    expect(ui["verdict"]).to_have_attribute("data-stale", "true")
    press_and_expect(ui, "run", "error")
    expect(ui["verdict"]).to_contain_text("ref.py")
    page.get_by_role("button", name="Generator").click()
    page.locator("#go-to-line").click()
    expect(ui["file-code"].locator(".faulty")).to_have_text("1 / 0")
    expect(ui["code"].locator(".faulty")).to_have_count(0)

    upload_files(ui, {"validator.cpp": '#include "testlib.h"\nint main() {}\n'})
    expect(page.locator("#compiler")).to_be_visible()
    upload_files(ui, {"testlib.h": "// mine\n"})
    expect(page.locator("#news")).to_contain_text("testlib.h")
    assert decode_link(ui.create_link())[1]["files"]["testlib.h"] == "// mine\n"


def test_link_and_download_contain_the_whole_problem(new_user, tmp_path):
    sender = open_stress_page(new_user())
    upload_files(sender, DIVISION_FILES)
    expect(sender["code"]).to_contain_text("/ 3")
    sender.page.locator("#problem-name").fill("Thirds")
    sender.page.locator("#ignore-case").check()
    sender.page.locator("[name=time_limit]").fill("2")
    sender.page.locator("[name=memory_limit]").fill("128")
    link = sender.create_link()
    shared = {"puzzle": "stress", "name": "Thirds", "files": DIVISION_FILES, "input": ""}
    assert decode_link(link)[1] == {
        **shared,
        "ignoreCase": True,
        "timeLimit": 2,
        "memoryLimit": 128,
    }
    with sender.page.expect_download() as download:
        choose_menu_item(sender, "problems", "download-problem")
    download.value.save_as(tmp_path / "saved.zip")
    with zipfile.ZipFile(tmp_path / "saved.zip") as archive:
        archive.extractall(tmp_path)
    assert {
        name: (tmp_path / "Thirds" / name).read_text() for name in DIVISION_FILES
    } == DIVISION_FILES

    reader = open_stress_page(new_user(), "stress/" + encode_fragment(**shared)[:-4])
    expect(reader["error"]).to_contain_text("damaged")
    for import_problem in (
        lambda: reader.page.goto(link),
        lambda: reader["files"].set_input_files(tmp_path / "saved.zip"),
        lambda: reader.page.locator("#folder").set_input_files(tmp_path / "Thirds"),
    ):
        choose_menu_item(reader, "problems", "new-problem")
        expect(reader.page.locator("[name=memory_limit]")).to_have_value("")
        import_problem()
        expect(reader["code"]).to_contain_text("/ 3")
        assert decode_link(reader.create_link())[1]["files"] == DIVISION_FILES
        expect(reader.page.locator("#ignore-case")).to_be_checked()
        expect(reader.page.locator("[name=time_limit]")).to_have_value("2")
        expect(reader.page.locator("[name=memory_limit]")).to_have_value("128")
        expect(reader["stop"]).to_have_attribute("aria-disabled", "true")
        expect(reader["verdict"]).to_have_count(0)


@pytest.mark.offline
def test_conflicting_tabs_fork_the_problem_and_the_page_works_offline(ui):
    upload_files(open_stress_page(ui), DIVISION_FILES)
    expect(ui["code"]).to_contain_text("/ 3")
    ui.wait_until_stored()
    other = open_stress_page(PageDriver(ui.page.context.new_page(), ui.site))
    other["code"].fill("print('second tab')")
    other.wait_until("async () => JSON.stringify({...localStorage}).includes('second tab')")
    other.page.close()
    ui["code"].fill("print('first tab')")
    expect(ui.page.locator("#problem-name")).to_have_value("Untitled (2)")
    ui.page.locator("#problems").click()
    ui.page.get_by_role("menuitem", name=re.compile(r"^Untitled \d")).click()
    expect(ui["code"]).to_have_text("print('second tab')")

    ui.page.context.set_offline(True)
    ui.page.reload()
    ui["input"].fill("3")
    press_and_expect(ui, "run", "wrong")
    expect(ui.page.locator("#code-stdout")).to_have_text("second tab")
