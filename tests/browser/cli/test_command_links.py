"""The links that the command line writes open on the built site."""

import re
import shutil

from playwright.sync_api import expect

import puzzlepad
from tests.support.command_line import invoke_cli
from tests.support.hunt_command import get_section, get_verdict_lines, require_tool


def test_link_opens_localized_page_with_answer(ui):
    text = "예제 입력 🂡\n2\nR 1 1 2\nP 2 2 1\n"
    ui.page.goto(invoke_cli("link", "epic-win", "--site", ui.site, "--lang", "ko", stdin=text).out)
    expect(ui["input"]).to_have_value(text)
    expect(ui.page.locator("html")).to_have_attribute("lang", "ko")
    ui.expect_output(puzzlepad.solve("epic-win", text))


def test_hunt_link_replays_wrong_output(ui, tmp_path):
    saved = tmp_path / "fail.in"
    report = invoke_cli(
        "hunt", "save-the-world", "--save", saved, "--site", ui.site, "--", "echo", "W"
    )
    ui.page.goto(get_section(report.out, "See it step by step").strip())
    expect(ui["input"]).to_have_value(saved.read_text())
    expect(ui["answer"]).to_have_value("W\n")
    expect(ui["verdict"]).to_have_attribute("data-status", "wrong")
    expect(ui["verdict"]).to_contain_text(get_verdict_lines(report.out)[1])


def test_problem_round_trips_through_link_and_download(ui, tmp_path):
    """The generator is in C, so that its hook runs both natively and in the browser."""
    require_tool("cc")
    files = {
        "sol.py": "print(min(int(input()), 6))",
        "ref.py": "print(input())",
        "gen.c": "#include <stdio.h>\n#include <stdlib.h>\n"
        'int main() { printf("%d", rand() % 999); }',
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    options = ["--time-limit", 20, "--memory-limit", 128, "--tolerance", 0.001, "--site", ui.site]
    report = invoke_cli("stress", tmp_path / "sol.py", tmp_path, *options)
    ui.page.goto(re.search(r"http\S+#v1\.\S+", report.out)[0])
    expect(ui["input"]).to_have_value(re.compile(r"^[789]\n$"))
    ui["hunt"].click()
    assert ui["verdict"].get_attribute("data-status") == "wrong"
    expect(ui["verdict"]).to_contain_text("smaller random numbers in the generator")

    with ui.page.expect_download() as download:
        ui.page.locator("#problems").click()
        ui.page.locator("#download-problem").click()
    shutil.unpack_archive(download.value.path(), tmp_path / "zip", "zip")
    [solution] = (tmp_path / "zip").rglob("sol.py")
    _, out, err = invoke_cli("stress", solution, solution.parent)
    assert "found 6" in out
    assert "time limit 20 s, memory limit 128 MB and tolerance 0.001" in err
