"""Lists and selects the drafts in a box's menu."""

import json

from playwright.sync_api import expect

MENU_SELECTORS = {"input": "#examples", "output": "#answer-drafts", "code": "#code-drafts"}


def open_second_tab(ui):
    return type(ui)(ui.page.context.new_page(), ui.site)


def wait_for_stored_draft(ui, text):
    """Waits until a draft with `text` is in `localStorage`, where other tabs can read it."""
    keys = "Object.keys(localStorage).filter((key) => key.startsWith('puzzlepad:'))"
    stored = f"{keys}.map((key) => JSON.parse(localStorage[key]).text)"
    ui.wait_until(f"async () => {stored}.includes({json.dumps(text)})")


def list_draft_labels(ui, box):
    menu = ui.page.locator(MENU_SELECTORS[box])
    menu.dispatch_event("pointerdown")
    drafts = menu.locator("option[value^=puzzlepad]")
    expect(drafts.first).to_be_attached()
    return drafts.all_text_contents()


def select_draft(ui, box, excerpt):
    [label] = [label for label in list_draft_labels(ui, box) if excerpt in label]
    ui.page.locator(MENU_SELECTORS[box]).select_option(label=label)
