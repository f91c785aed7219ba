"""Output beyond the 16 MB that the page stores, on SAVE the World, which allows 128 MB."""

from textwrap import dedent
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

import puzzlepad
from tests.support.code_panel import CodePanel

ONE_HERO = "1\n0 -1\n"


def make_printer(megabytes):
    return f"import sys\nfor _ in range({megabytes}): sys.stdout.write('W' * 2**20)"


@pytest.fixture
def panel(ui):
    return CodePanel(ui).open_page("save-the-world", text=ONE_HERO)


def test_run_fails_only_for_output_over_the_contest_limit(panel):
    assert panel.run_source(make_printer(16)) == "wrong", panel.debug_text
    for megabytes in (17, 128):
        assert panel.run_source(make_printer(megabytes)) == "unsupported", panel.debug_text
        assert "allows 128 MB" in panel.verdict_text
    assert panel.run_source(make_printer(129)) == "error"
    assert "Output limit exceeded" in panel.verdict_text

    # Endless output exceeds the output limit even if reaching it takes longer than the time limit.
    panel.set_seconds(time_limit=2)
    source = "import time\nwhile True: print('W' * 2**24); time.sleep(0.3)"
    assert panel.run_source(source) == "error", panel.debug_text
    assert "more than 128 MB" in panel.verdict_text


def test_hunt_shrinks_endless_output_to_one_hero(panel):
    source = dedent("""
        for _ in range(int(input())):
            x, y = map(int, input().split())
            while y < 0: print("W" * 9999, end="")
            print("X")
    """)
    panel.set_seconds(hunt_seconds=60)
    assert panel.hunt_source(source) == "error", panel.debug_text
    assert "Output limit exceeded" in panel.verdict_text
    expect(panel.ui["input"]).to_have_value(ONE_HERO)


def test_hunt_does_not_shrink_to_an_output_within_the_limit(panel):
    source = "for _ in range(200 if int(input()) > 2 else 2): print('W' * 2**20)"
    panel.set_seconds(hunt_seconds=60)
    assert panel.hunt_source(source) == "error", panel.debug_text
    assert int(panel.ui["input"].input_value().split()[0]) > 2


def test_hunt_with_unjudged_inputs_is_not_accepted(panel):
    panel.set_seconds(hunt_seconds=1, time_limit=30)
    assert panel.hunt_source(make_printer(17)) == "unsupported", panel.debug_text
    assert "not judged" in panel.verdict_text

    text = puzzlepad.generate("save-the-world", size=1)
    answer = puzzlepad.solve("save-the-world", text)
    source = f"print({answer!r} if open(0).read() == {text!r} else 'W' * 2**24)"
    # Saved failures are tried first, so this input passes before any other is left unjudged.
    key = f"puzzlepad:2:{urlsplit(panel.ui.site).path}save-the-world:failures:1"
    panel.page.evaluate(
        "([key, text]) => { localStorage[key] = JSON.stringify({text}) }", [key, text]
    )
    assert panel.hunt_source(source) == "unsupported", panel.debug_text
    assert "Not fully judged" in panel.verdict_text
    assert "allows 128 MB" in panel.verdict_text
