"""The stress page's files in a real browser: IndexedDB, decoding, pasting and the questions."""

import zipfile

import pytest

from tests.browser.stress.test_page import (
    DIVISION_FILES,
    choose_menu_item,
    open_stress_page,
    press_and_expect,
    upload_files,
)
from tests.support.accessibility import find_axe_violations
from tests.support.browser import expect
from tests.support.links import decode_link, encode_fragment

COUNT_TOKENS = "import sys\nprint(len(sys.stdin.read().split()))\n"


def upload_zip(ui, zip_path, files):
    with zipfile.ZipFile(zip_path, "w", zipfile.ZIP_DEFLATED) as archive:
        for path, text in files.items():
            archive.writestr(path, text)
    ui["files"].set_input_files(zip_path)


def reload_page(ui):
    ui.page.reload()
    expect(ui["share"]).to_be_enabled()


@pytest.mark.core
def test_reload_preserves_a_large_test_and_the_last_keystroke(ui, tmp_path):
    page = open_stress_page(ui).page
    answer = "1500000\r\n".encode("utf-16")  # PowerShell's `>` writes UTF-16 with CRLF.
    tests = {"b/tests/1.in": "1 " * 1_500_000, "b/tests/1.ans": answer, "b/tests/1.out": "stale"}
    upload_zip(
        ui,
        tmp_path / "round.zip",
        {"a/a.py": "print()", "a/1.in": "1", "b/b.py": COUNT_TOKENS, **tests},
    )
    page.locator("#question button").filter(has_text="b/b.py").click()
    expect(ui["code"]).to_contain_text("sys.stdin")
    expect(page.locator("#news")).to_contain_text("b/tests/1.ans is the answer")
    reload_page(ui)
    ui["code"].fill(f"{COUNT_TOKENS}# edited")
    reload_page(ui)
    expect(ui["code"]).to_contain_text("# edited")
    press_and_expect(ui, "hunt", "accepted")
    ui["code"].fill("print(len(input()))")
    press_and_expect(ui, "hunt", "wrong")
    expect(page.locator("#code-expected")).to_have_text("1500000")


def test_own_files_replace_the_example_and_a_pasted_link_replaces_nothing(ui):
    page = open_stress_page(ui).page
    upload_files(ui, {"thirds.py": DIVISION_FILES["sol.py"]})
    expect(page.locator("#example-removed")).to_be_visible()
    upload_files(ui, {"maker.py": DIVISION_FILES["gen.py"]})
    expect(page.locator("#question")).to_contain_text("maker.py")
    assert find_axe_violations(page) == []
    page.locator("#question").get_by_role("button", name="Generator").click()
    ui["generator-arguments"].fill("-n {2..8} {seed}")
    expect(page.locator("#hunt-command")).to_contain_text("stress Untitled/thirds.py Untitled")
    shared = decode_link(ui.create_link())[1]
    assert shared["files"] == {
        "thirds.py": DIVISION_FILES["sol.py"],
        "gen.py": DIVISION_FILES["gen.py"],
    }
    assert (shared["generatorArguments"], shared["input"]) == ({"gen.py": "-n {2..8} {seed}"}, "")

    link = (
        f"{ui.site}stress/{encode_fragment(puzzle='stress', input='', files={'sol.py': 'theirs'})}"
    )
    paste = """(editor, text) => { const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", text);
      editor.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true })) }"""  # noqa: E501
    for insert_text in (lambda text: ui["code"].evaluate(paste, text), ui["code"].fill):
        insert_text(link[:-4])
        expect(ui["error"]).to_contain_text("damaged")
        expect(ui["code"]).to_have_text("print(int(input()) / 3)")
    ui["input"].fill(link)
    expect(ui["code"]).to_have_text("theirs")
    expect(ui["input"]).to_have_value("")


def test_full_storage_is_listed_and_a_double_click_deletes_one_problem(ui, tmp_path):
    ui.page.add_init_script("navigator.storage.persist = async () => (window.persisted = true)")
    page = open_stress_page(ui).page
    for name in ("One", "Two", "Three"):
        upload_zip(
            ui,
            tmp_path / f"{name}.zip",
            {f"{name}/sol.py": name, f"{name}/1.in": "1" * 2**20 * len(name)},
        )
        expect(ui["code"]).to_have_text(name)
    assert page.evaluate("window.persisted")
    choose_menu_item(ui, "problems", "delete-problem")
    expect(page.locator("#news")).to_contain_text("Three")

    page.evaluate("""() => { window.put = IDBObjectStore.prototype.put;
      IDBObjectStore.prototype.put = function (...args) {
        if (this.name === "texts") throw new DOMException("Full", "QuotaExceededError");
        return put.apply(this, args) } }""")
    ui["code"].fill("edited")
    page.locator("#not-stored button").click()
    rows = page.locator("#stored-problems .draft")
    expect(rows).to_contain_text(["3 MB", "3 MB"])
    assert find_axe_violations(page) == []
    page.evaluate("() => { IDBObjectStore.prototype.put = put }")
    rows.filter(has_text="One").get_by_role("button").dblclick(delay=100)
    expect(page.locator("#not-stored")).to_be_hidden()
    expect(rows).to_contain_text(["Two"])
    page.evaluate("() => { addEventListener('pagehide', () => sessionStorage.clear()) }")
    reload_page(ui)
    expect(ui["code"]).to_have_text("edited")
    expect(rows).to_have_count(1)


def test_unreadable_test_prevents_a_pass_until_it_is_removed(ui, tmp_path):
    page = open_stress_page(ui).page
    tests = {f"{n}.{suffix}": "1" for n in range(6) for suffix in ("in", "out")}
    upload_zip(
        ui,
        tmp_path / "round.zip",
        {"sol.py": COUNT_TOKENS, **tests, "big.in": "1" * (16 * 2**20 + 1)},
    )
    expect(page.locator("#missing-files")).to_contain_text("big.in: it is larger than 16 MB")
    reload_page(ui)
    press_and_expect(ui, "hunt", "unsupported")
    expect(ui["verdict"]).to_contain_text("big.in")
    page.locator("#missing-files button").click()
    expect(ui["verdict"]).to_have_attribute("data-stale", "true")
    press_and_expect(ui, "hunt", "accepted")
    row = page.locator("[data-id='3.in']")
    row.locator("[aria-expanded]").click()
    row.locator("[data-field=expected] textarea").fill("2")
    upload_files(ui, {"brute.py": f"# The reference.\n{COUNT_TOKENS}"})
    press_and_expect(ui, "hunt", "error")
    expect(ui["verdict"]).to_contain_text("3.out")
    page.locator("#open-faulty-file").click()
    expect(ui["file-code"]).to_have_text("2")


def test_generator_receives_its_arguments_and_an_invalid_template_is_reported(ui):
    files = {"sol.py": "print(min(int(input()), 104))", "brute.py": "print(input())"}
    upload_files(open_stress_page(ui), {**files, "gen.py": "import sys\nprint(sys.argv[2])"})
    expect(ui["code"]).to_contain_text("104")
    ui["generator-arguments"].fill("-n {109..102}")
    press_and_expect(ui, "hunt", "unsupported")
    expect(ui["verdict"]).to_contain_text("{109..102}")
    ui["generator-arguments"].fill("-n {102..109}")
    press_and_expect(ui, "hunt", "wrong")
    expect(ui["input"]).to_have_value("105\n")


def test_denied_storage_is_reported_and_reload_preserves_the_code(ui):
    ui.page.add_init_script("""
      for (const name of ["indexedDB", "localStorage", "sessionStorage", "BroadcastChannel"])
        Object.defineProperty(window, name, { get() { throw new DOMException("", "SecurityError") } })
    """)  # noqa: E501
    open_stress_page(ui)["code"].fill("print('mine')")
    expect(ui.page.locator("#not-stored")).to_be_visible()
    reload_page(ui)
    expect(ui["code"]).to_have_text("print('mine')")
