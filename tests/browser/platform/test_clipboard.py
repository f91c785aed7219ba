"""Text that the page reports as copied is on the clipboard."""

import pytest
from playwright.sync_api import expect

from sitegen.scripts import bundle_script

ADD_BUTTON_SCRIPT = """() => {
  const button = document.body.appendChild(document.createElement("button"));
  button.textContent = "Copy";
  button.onclick = async () => { button.textContent = await clipboard.copyToClipboard(%s) };
}"""


def press_copy(page, argument):
    """Click and return a button whose text becomes the result of copying `argument`, in JS."""
    module = bundle_script("site/platform/clipboard.ts", "--global-name=clipboard").decode()
    page.evaluate(f"() => {{ {module}; window.clipboard = clipboard }}")
    page.evaluate(ADD_BUTTON_SCRIPT % argument)
    page.locator("body > button").click()
    return page.locator("body > button")


def expect_on_clipboard(page, text):
    """Paste into a blank page, since the site would open a pasted link, and expect `text`."""
    page.goto("data:text/html,<textarea></textarea>")
    page.locator("textarea").press("ControlOrMeta+v")
    expect(page.locator("textarea")).to_have_value(text)


@pytest.mark.core
def test_share_copies_link(ui):
    link = ui.open_puzzle("quartets").create_link()
    expect(ui.page.locator("#share-status")).to_contain_text("Copied")
    expect_on_clipboard(ui.page, link)


@pytest.mark.core
def test_copy_awaits_promised_text_and_reports_failure(ui, browser_name):
    ui.page.goto(ui.site)
    delayed_text = "new Promise((resolve) => setTimeout(resolve, 100, '늦은 text'))"
    expect(press_copy(ui.page, delayed_text)).to_have_text("true")
    expect_on_clipboard(ui.page, "늦은 text")

    # A data: URL is an insecure context, like plain HTTP, except in Firefox.
    if browser_name != "firefox":
        assert not ui.page.evaluate("isSecureContext")
        expect(press_copy(ui.page, "'insecure'")).to_have_text("true")
        expect_on_clipboard(ui.page, "insecure")

    ui.page.goto(ui.site)
    expect(press_copy(ui.page, "Promise.reject(new Error('no text'))")).to_have_text("false")
