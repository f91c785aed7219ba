"""The `Picture` component in isolation, in a narrow viewport, with geometry from Python."""

import json
import subprocess

from playwright.sync_api import expect

from puzzlepad.core.messages import load_templates
from puzzlepad.stress.visualization import visualize_input
from sitegen.toolchain import ROOT

ENTRY_SCRIPT = """
import "./site/platform/styles/theme.css";
import "./site/platform/styles/base.css";
import { h, render } from "preact";
import { Picture } from "./site/pages/stress/visualization/picture";
window.showPicture = (pictures, chosen = null) => render(
  h(Picture, { pictures, chosen, onChoose: (choice) => showPicture(pictures, choice) }),
  document.querySelector("main"),
);
"""

# (input, picture kind, element selector, element count, substring of the text alternative)
CASES = [
    ("3\n5 -1000000007 0", "bars", ".bar", 3, "5, -1000000007, 0"),
    ("2\n3\n1 2 3\n1\n4", "bars", ".bar", 4, "1, 2, 3"),
    ("2 3\n<b>\n#..", "grid", ".square", 6, "< b >; # . ."),
    ("2 50\n" + f"{'#' * 50}\n" * 2, "grid", ".wall", 100, "# # #"),
    ("3\n-1 4\n2 -3\n0 0", "points", ".dot", 3, "(-1, 4) (2, -3) (0, 0)"),
    ("4\n1 2\n1 3\n3 4", "tree", ".vertex", 4, "1–2, 1–3, 3–4"),
    ("3 4\n1 2 7\n2 3 8\n3 1 9\n3 3 6", "graph", ".wire", 4, "3–3 (6)"),
]


def test_each_picture_kind_is_rendered_and_selectable(browsers, tmp_path):
    bundler = [ROOT / "node_modules/.bin/esbuild", "--bundle", f"--outfile={tmp_path}/main.js"]
    subprocess.run(bundler, input=ENTRY_SCRIPT, text=True, cwd=ROOT, check=True)
    messages = {f"picture.{key}": text for key, text in load_templates("picture", "en").items()}
    (tmp_path / "index.html").write_text(
        '<!doctype html><meta charset="utf-8"><link rel="stylesheet" href="main.css">'
        f'<script id="config" type="application/json">{json.dumps({"messages": messages})}</script>'
        '<main></main><script src="main.js"></script>'
    )
    with browsers("chromium").new_context(viewport={"width": 320, "height": 640}) as context:
        page = context.new_page()
        errors = []
        page.on("pageerror", lambda error: errors.append(error.stack))
        page.goto((tmp_path / "index.html").as_uri())
        assert errors == []
        figure, menu = page.get_by_test_id("figure"), page.get_by_role("combobox")

        def show_picture(text, chosen=None, spec_text=None):
            result = json.dumps(visualize_input(text, spec_text), default=str)
            page.evaluate(
                "([result, chosen]) => showPicture(JSON.parse(result), chosen)", [result, chosen]
            )

        for text, kind, selector, count, alt_text in CASES:
            show_picture(text)
            expect(menu).to_have_value(kind)
            expect(figure.locator(selector)).to_have_count(count)
            assert alt_text in figure.get_by_role("img").first.get_attribute("aria-label")
            assert page.evaluate("document.documentElement.scrollWidth") == 320

        spec_text = "N M Q\nU V for i in 1..M\nX for i in 1..Q\ngraph(N, U, V): directed\nX <= N"
        show_picture("2 1 2\n2 1\n1\n2", spec_text=spec_text)
        expect(figure.locator(".arrow")).to_have_count(1)
        expect(figure.locator("g:has(.marked)")).to_have_text("2")
        figure.get_by_role("button", name="1").click()
        expect(figure.locator("g:has(.marked)")).to_have_text("1")

        show_picture("3\n<i>a</i> <b>\n<b> c\nc d")
        expect(figure).to_have_count(0)
        menu.select_option("graph")
        expect(figure).to_contain_text("<b>")
        menu.select_option("none")
        expect(figure).to_have_count(0)

        show_picture("3\n1 2 3", chosen="graph")  # A selection that does not fit this input.
        expect(menu).to_have_value("bars")
        show_picture("")
        expect(menu).to_have_count(0)
