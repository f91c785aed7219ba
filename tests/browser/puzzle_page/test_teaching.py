"""The initial view, the standalone statement, the write-up's step links, and embedding."""

import re
from itertools import product

import pytest
from playwright.sync_api import expect

import puzzlepad
from puzzlepad.core.messages import Message
from puzzlepad.puzzles.registry import list_puzzles
from tests.browser.puzzle_page.layout import PHONE, assert_page_is_valid
from tests.support.drafts import open_second_tab, wait_for_stored_draft
from tests.support.links import decode_link, encode_fragment

DUMP_STORAGE = "JSON.stringify([{ ...localStorage }, { ...sessionStorage }])"
FITS_VIEWPORT = """() => { const { scrollWidth, scrollHeight } = document.documentElement;
    return scrollWidth <= innerWidth && scrollHeight <= innerHeight }"""


def assert_embed_shows_only_figure_and_stores_nothing(ui, puzzle):
    text = puzzlepad.generate(puzzle.name, size=puzzle.default_size, seed=5)
    ui.solve_input(text)
    ui["step"].fill("2")
    caption = ui.page.locator(".caption").text_content()
    ui.create_link()
    ui.page.get_by_text("Embed in a page").click()
    snippet = ui.page.locator("#snippet").input_value()
    assert 'allow="clipboard-write"' in snippet
    draft = puzzle.read_example(puzzle.examples[1]) + "\n"
    ui.solve_input(draft)
    wait_for_stored_draft(ui, draft)

    embedder = open_second_tab(ui)
    ui.page.close()
    embedder.page.goto(f"{ui.site}licences.txt")
    storage_before = embedder.page.evaluate(DUMP_STORAGE)
    embedder.page.set_content(snippet)
    frame = embedder.page.frame_locator("iframe")
    expect(frame.locator(".caption")).to_have_text(caption)
    for selector in ("header", "#input", "#output", ".headline"):
        expect(frame.locator(selector)).to_be_hidden()
    embedded_frame = embedder.page.frames[1]
    assert embedded_frame.evaluate("[innerWidth, innerHeight]") == [720, 480]
    for key in ("End", "ArrowLeft"):
        frame.get_by_test_id("step").press(key)
        assert embedded_frame.evaluate(FITS_VIEWPORT)
    embedder.page.reload()
    assert embedder.page.evaluate(DUMP_STORAGE) == storage_before


def test_initial_view_writeup_figure_and_embed(ui, puzzle):
    ui.open_puzzle(puzzle.name)
    expect(ui.page.get_by_text(str(Message(f"{puzzle.name}.intro")))).to_be_in_viewport(ratio=1)
    expect(ui["step"]).to_have_value("0")
    expect(ui.page.get_by_label(f"contest: {puzzle.contest_size:,}")).to_be_in_viewport()
    initial_input = ui["input"].input_value()

    ui.page.get_by_role("button", name="How it is solved").click()
    assert ui.page.locator("#writeup figure svg").count() >= 2
    links, aside = ui.page.locator(".step-link").all(), ui.page.locator("#writeup aside")
    assert len(links) >= 3
    for link in links:
        link.click()
        fields = decode_link(link.get_attribute("href"))[1]
        problem = puzzle.parse(fields["input"])
        captions = puzzle.explain(problem, puzzle.solve(problem), fields["options"])["captions"]
        expect(aside.locator(".caption")).to_have_text(str(captions[fields["step"]]))
        expect(aside.get_by_role("slider")).to_be_in_viewport(ratio=1)
        expect(link).to_be_in_viewport()
        text = ui.page.locator("#writeup article").bounding_box()
        assert text["x"] + text["width"] <= aside.bounding_box()["x"]
    ui.page.keyboard.press("Home")
    expect(aside.get_by_role("slider")).to_have_value("0")
    assert_page_is_valid(ui)
    ui.page.keyboard.press("Escape")
    expect(ui["input"]).to_have_value(initial_input)
    assert "#" not in ui.page.url

    assert_embed_shows_only_figure_and_stores_nothing(ui, puzzle)


def test_standalone_statements_are_accessible_and_have_correct_samples(new_user):
    ui = new_user(**PHONE)
    for puzzle, lang in product(list_puzzles(), ["en", "ko"]):
        ui.page.goto(f"{ui.site}{'' if lang == 'en' else 'ko/'}{puzzle.name}/statement/")
        text, output = ui.page.locator(".sample").first.locator("pre").all_text_contents()
        assert puzzlepad.check(puzzle.name, text, output), ui.page.url
        origin = Message(f"{puzzle.name}.origin").render(lang)
        expect(ui.page.get_by_text(origin).first).to_be_visible()
        assert_page_is_valid(ui)


def test_statement_prints_in_full_from_sheet(ui):
    def count_pdf_pages():
        return len(re.findall(rb"/Type /Page\b", ui.page.pdf(width="15cm", height="8cm")))

    ui.open_puzzle("quartets").page.get_by_role("button", name="Problem").click()
    sheet_page_count = count_pdf_pages()
    ui.page.get_by_role("link", name="Open on its own page").click()
    expect(ui.page.locator("main h1")).to_have_text("Quartets")
    assert abs(count_pdf_pages() - sheet_page_count) <= 1
    assert sheet_page_count > 3


def test_embedded_game_with_hint_fits_frame(new_user, puzzle):
    ui, level = new_user(viewport={"width": 720, "height": 480}), puzzle.levels[-1]
    link = encode_fragment(
        puzzle=puzzle.name, tab="play", level=level, input=puzzle.read_level(level)
    )
    ui.page.goto(f"{ui.site}ko/{puzzle.name}/?embed{link}")
    expect(ui["play-status"]).to_have_attribute("data-outcome", "playing")
    ui.page.keyboard.press("H")
    expect(ui.page.locator(".remark p")).to_be_visible()
    assert ui.page.evaluate(FITS_VIEWPORT)


@pytest.mark.core
def test_embed_replays_output_and_reports_damaged_link(ui):
    link = encode_fragment(input="2\n1 A 2 1A no\n2 Q 1\n", output="yes")
    ui.page.goto(f"{ui.site}quartets/?embed{link}")
    expect(ui["step"]).to_have_value("2")
    ui.page.goto(f"{ui.site}ko/quartets/?embed{link[:-4]}")
    expect(ui["error"]).to_be_visible()
