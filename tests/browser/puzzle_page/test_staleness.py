"""A result is marked as stale, or removed, when the texts that it was computed from change."""

from playwright.sync_api import expect

from tests.support.code_panel import CodePanel
from tests.support.links import decode_link, encode_fragment
from tests.support.programs import make_correct_solution

CHEATING_INPUT = "2\n1 A 2 1A no\n2 Q 1\n"


def test_stress_test_result_follows_changes_of_the_code_and_the_input(ui):
    panel = CodePanel(ui).open_page()
    badge = ui.page.locator(".headline .badge")
    assert panel.hunt_source("print('yes')") == "wrong"
    expect(badge).to_have_text("Your output")
    counterexample = ui["input"].input_value()
    ui.page.locator("#examples").select_option("1")
    expect(ui["verdict"]).to_have_attribute("data-stale", "true")
    expect(ui["verdict"]).to_contain_text("another input")
    expect(ui.page.locator(".output-text")).to_have_attribute("data-stale", "true")
    ui.page.get_by_role("button", name="Show its counterexample").click()
    expect(ui["input"]).to_have_value(counterexample)
    expect(badge).to_have_text("Your output")
    expect(ui["verdict"]).to_have_attribute("data-stale", "false")
    panel.set_seconds(time_limit=4)
    expect(ui["verdict"]).to_contain_text("A limit")

    panel.enter_source(make_correct_solution())
    expect(badge).to_have_text("Output of earlier code")
    ui.create_link()
    ui.page.locator("#share-output").check()
    panel.set_seconds(hunt_seconds=1)
    assert panel.hunt_source() == "accepted"
    expect(badge).to_have_count(0)
    assert "output" not in decode_link(ui.create_link())[1]

    expect(ui["verdict"]).to_have_attribute("data-stale", "false")
    ui["code"].press("x")
    expect(ui["verdict"]).to_have_attribute("data-stale", "true")
    expect(ui["verdict"]).to_contain_text("The code has changed")
    ui["code"].press("Backspace")
    expect(ui["verdict"]).not_to_contain_text("The code has changed")

    # Opening a link cancels a stress test that is in progress.
    panel.set_seconds(hunt_seconds=60)
    ui["hunt"].click()
    expect(ui.page.locator(".progress")).to_contain_text("passed")
    ui.open_puzzle("quartets", fragment=encode_fragment(input=CHEATING_INPUT, code="sent = 1"))
    expect(ui["code"]).to_have_text("sent = 1")
    expect(ui.page.locator(".progress, .verdict")).to_have_count(0)


def test_editing_a_checked_output_ends_its_replay(ui):
    ui.open_puzzle("save-the-world").solve_input("1\n1 0\n")
    ui.check_output("WAX")
    expect(ui["step"]).to_have_attribute("max", "3")
    ui["answer"].press("A")
    expect(ui["step"]).to_have_attribute("max", "1")
    expect(ui.page.locator(".headline .badge")).to_have_count(0)


def test_link_reproduces_the_replayed_figure_or_warns_the_sender(new_user):
    ui = new_user(permissions=["clipboard-read", "clipboard-write"])
    panel = CodePanel(ui).open_page(text=CHEATING_INPUT)
    warning, status = ui.page.locator("#share-caveat"), ui.page.locator("#share-status")
    reader = new_user()
    for judge_output in (
        lambda: panel.run_source("print('yes')"),
        lambda: ui.check_output("no\n1"),
    ):
        assert judge_output() == "wrong"
        ui.wait_for_explanation()
        ui["step"].fill("1")
        ui.page.get_by_label("face up").click()
        shared = decode_link(ui.create_link())[1]
        assert (shared["step"], [*shared["options"]], "output" in shared) == (1, ["faceUp"], False)
        expect(warning).to_contain_text("leaves out")
        expect(status).to_be_empty()

        ui.page.locator("#share-output").check()
        expect(status).to_have_text("Copied")
        expect(warning).to_be_hidden()
        reader.page.goto(ui.page.evaluate("navigator.clipboard.readText()"))
        for selector in (".headline h2", ".caption", ".q-board"):
            expect(reader.page.locator(selector)).to_have_text(
                ui.page.locator(selector).text_content()
            )
        ui.page.locator("#share-output").uncheck()


def test_error_is_cleared_when_the_input_changes(ui):
    ui.open_puzzle("quartets", fragment=encode_fragment(input=CHEATING_INPUT)[:-3])
    expect(ui["error"]).to_contain_text("damaged")
    ui["input"].press("7")
    expect(ui["error"]).to_be_hidden()
    ui["solve"].click()
    expect(ui["error"]).to_contain_text("Line 1")
    ui["input"].press("Delete")
    expect(ui["error"]).to_be_hidden()
