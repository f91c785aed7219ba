"""The language menu. These tests do not load the compiler."""

import pytest
from playwright.sync_api import expect

from tests.support.code_panel import CodePanel
from tests.support.drafts import list_draft_labels

CPP_SOURCE = "#include <iostream>\nint main() {}"


def test_pasted_language_is_detected_and_each_language_has_its_own_draft(ui):
    panel = CodePanel(ui).open_page()
    panel.enter_source("draft = 1")
    panel.enter_source(CPP_SOURCE)
    expect(ui["code-language"]).to_have_value("cpp")
    expect(ui["code"]).to_contain_text("iostream")
    expect(ui["language-note"]).to_contain_text("looks like C++")

    panel.select_language("python")
    expect(ui["code"]).to_have_text("draft = 1")
    assert len(list_draft_labels(ui, "code")) == 1
    panel.select_language("c")
    ui["code"].press("ControlOrMeta+z")
    expect(ui["code"]).to_contain_text("stdio.h")
    ui.page.reload()
    panel.select_language("cpp")
    expect(ui["code"]).to_contain_text("iostream")


def test_typed_code_is_detected_at_run_unless_the_user_undoes_that(ui):
    panel = CodePanel(ui).open_page().select_language("c")
    panel.enter_source("")
    ui.page.keyboard.type("print('yes')")
    expect(ui["code-language"]).to_have_value("c")
    assert panel.run_source() == "accepted", panel.debug_text
    expect(ui["code-language"]).to_have_value("python")

    panel.enter_source(CPP_SOURCE)
    ui["language-note"].get_by_role("button", name="Undo: use Python").click()
    assert panel.run_source() == "error"
    assert "SyntaxError" in panel.debug_text


def test_java_source_suggests_command_line(ui, host):
    panel = CodePanel(ui).open_page()
    assert panel.run_source("import java.util.*;\npublic class Main {}") == "unsupported"
    expect(ui["unsupported-language"]).to_contain_text("looks like Java")
    expect(ui.page.locator("#misfit-command")).to_contain_text(
        f"puzzlepad hunt quartets --site {host.url} Main.java"
    )


@pytest.mark.offline
def test_file_and_link_select_language_without_downloading_compiler(new_user, host, tmp_path):
    sender, recipient = new_user(), new_user()
    CodePanel(sender).open_page()
    (tmp_path / "a.cc").write_text(CPP_SOURCE)
    sender.page.locator("#code-file").set_input_files(tmp_path / "a.cc")
    sender.page.locator("#code-standard").select_option("c++17")
    sender.create_link()
    sender.page.locator("#share-code").check()
    recipient.page.goto(sender.create_link())
    expect(recipient["code-language"]).to_have_value("cpp")
    expect(recipient.page.locator("#code-standard")).to_have_value("c++17")
    expect(recipient.page.locator("#compiler")).to_contain_text("Fetch now")
    assert not [path for path, _ in host.sent if "llvm" in path]
