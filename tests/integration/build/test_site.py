"""What the build writes."""

import re
import shutil
from concurrent.futures import ThreadPoolExecutor
from urllib.request import urlopen

from playwright.sync_api import expect

from sitegen.server import StaticServer
from sitegen.toolchain import ROOT
from tests.support.project import build_project, copy_project, run_project_python


def read_files(directory):
    return {
        str(f.relative_to(directory)): f.read_bytes() for f in directory.rglob("*") if f.is_file()
    }


def test_a_second_build_elsewhere_is_identical(dist, tmp_path):
    first, second = read_files(dist), read_files(build_project(copy_project(tmp_path)))
    assert first.keys() == second.keys()
    assert [path for path in first if first[path] != second[path]] == []


def test_new_puzzle_needs_only_two_directories(tmp_path, ui, host):
    project = copy_project(tmp_path)
    shutil.copytree(ROOT / "tests/fixtures/toy/python", project / "pysrc/puzzlepad/puzzles/tallest")
    shutil.copytree(ROOT / "tests/fixtures/toy/site", project / "site/puzzles/tallest")

    assert "tallest" in run_project_python(project, "-m", "puzzlepad", "list")
    assert (
        run_project_python(project, "-m", "puzzlepad", "solve", "tallest", input="2 8 3") == "8\n"
    )

    host.directory = build_project(project)
    ui.page.goto(f"{host.url}ko/")
    ui.page.get_by_role("link", name="가장 높은 탑").click()
    ui.solve_input("4\n1\n9\n2\n2\n")
    ui.expect_output("9\n")
    expect(ui["figure"].locator("rect")).to_have_count(4)
    assert ui.check_output("2") == "wrong"
    ui["code-tab"].click()
    ui["hunt"].click()
    expect(ui["input"]).to_have_value(re.compile(r"^2\n"))
    expect(ui["verdict"]).to_have_attribute("data-status", "wrong")


def test_pages_have_no_root_relative_url_or_unrendered_markdown(dist):
    pages = list(dist.rglob("*.html"))
    assert len(pages) >= 8
    for page in pages:
        html = page.read_text("utf-8")
        assert not re.search(r'(href|src)="/', html)
        prose = "".join(re.findall(r"<article.*?</article>", html, re.DOTALL))
        assert not re.search(
            r"\*\*|\$|\\[a-z]", re.sub(r"<(pre|code).*?</\1>", "", prose, flags=re.S)
        )


def test_the_licences_of_what_ships_are_included(dist):
    licences = (dist / "licences.txt").read_text("utf-8")
    for name in (
        "pyodide",
        "preact",
        "d3-zoom",
        "@codemirror/view",
        "@yowasp/clang",
        "micropip",
        "sortedcontainers",
        "ac_library_python",
    ):
        assert re.search(rf"^{name} \d.*\n=+\n\n\S", licences, re.MULTILINE)
    assert "LLVM Exceptions" in licences
    assert "Mozilla Public License" in licences
    assert "PYTHON SOFTWARE FOUNDATION LICENSE" in licences
    # Of code that is compiled into Pyodide: the Mersenne Twister, dtoa, SipHash, mimalloc, the
    # Zstandard bindings, HACL*, the Unicode data, MiniLZ4 and error-stack-parser.
    for copyright_holder in (
        *("Makoto Matsumoto", "Lucent Technologies", "Marek Majkowski", "Daan Leijen", "Ma Lin"),
        *("HACL* Contributors", "Unicode, Inc.", "Pierre Curto", "Eric Wendelin"),
    ):
        assert copyright_holder in licences


def test_every_file_is_within_the_limit_of_github_pages(dist):
    assert max(map(len, read_files(dist).values())) < 100e6


def test_development_server_uses_loopback_and_wasm_mime_type(dist):
    [wasm] = dist.glob("assets/*.wasm")
    with StaticServer(dist) as server, ThreadPoolExecutor() as pool:
        pool.submit(server.handle_request)
        assert server.server_address[0] == "127.0.0.1"
        with urlopen(f"{server.url}assets/{wasm.name}") as response:
            assert response.headers["Content-Type"] == "application/wasm"
            assert response.read() == wasm.read_bytes()
