"""The commands that run no program: their outputs, exit statuses and localized messages."""

import re

import pytest

import puzzlepad
from puzzlepad.core.messages import LANGUAGES
from puzzlepad.core.output_tokens import MAX_OUTPUT_BYTES
from puzzlepad.puzzles import registry
from tests.support.command_line import invoke_cli
from tests.support.links import decode_link

COMMANDS = ["list", "example", "solve", "check", "explain", "generate", "hunt", "stress", "link"]
COMMANDS += ["test", "receive"]
OPPONENT, MACHINE = "2\nR 1 1 2\nP 2 2 1\n", "3\nR 2 3 1\nP 2 1 1\nS 1 2 1\n"
SITE = "https://example.org/pad"

for_each_puzzle = pytest.mark.parametrize("puzzle", registry.list_puzzles(), ids=lambda p: p.name)


def is_korean(text):
    return bool(re.search("[가-힣]", text))


@pytest.fixture(autouse=True)
def create_example_files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.in").write_text(OPPONENT)
    (tmp_path / "a.out").write_text(MACHINE)
    (tmp_path / "-a.in").write_text(OPPONENT)


@for_each_puzzle
@pytest.mark.parametrize("lang", LANGUAGES)
def test_list_prints_examples_and_shapes(puzzle, lang):
    status, out, _ = invoke_cli("list", "--lang", lang)
    assert status == 0
    assert f"{puzzle.name}: {puzzle.title.render(lang)}" in out
    assert {*puzzle.examples, *puzzle.shapes} <= set(out.split())


@for_each_puzzle
@pytest.mark.parametrize("lang", LANGUAGES)
def test_explain_matches_the_library(puzzle, lang):
    text = invoke_cli("example", puzzle.name, puzzle.examples[0]).out
    assert text == puzzle.read_example(puzzle.examples[0])
    expected = puzzlepad.explain(puzzle.name, text, lang)
    assert invoke_cli("explain", puzzle.name, "--lang", lang, stdin=text) == (0, expected, "")


@pytest.mark.parametrize(
    "arguments",
    [
        "solve epic-win",
        "solve epic-win -",
        "solve epic-win a.in",
        "solve epic-win -- -a.in",
        "solve epic-win --lang ko a.in",
        "solve epic-win a.in --lang=ko",
        "--lang ko solve epic-win a.in",
    ],
)
def test_solve_prints_only_the_answer(arguments):
    stdin = "" if "a.in" in arguments else OPPONENT
    assert invoke_cli(*arguments.split(), stdin=stdin) == (0, MACHINE, "")


def test_note_goes_to_stderr_and_preserves_exit_status():
    status, out, err = invoke_cli("solve", "save-the-world", stdin="1\n16 0\n")
    assert (status, out) == (0, "A" * 16 + "\n")
    assert err.startswith("Note: ")


def test_check_exit_status_matches_verdict():
    status, out, _ = invoke_cli("check", "epic-win", "a.in", "a.out")
    assert (status, out.splitlines()[0]) == (0, "Accepted")
    status, out, _ = invoke_cli("check", "epic-win", "a.in", "-", stdin=MACHINE.lower())
    assert (status, out.splitlines()[0]) == (1, "Wrong answer")
    assert "letter case" in out


def test_check_rejects_binary_output_as_wrong_answer():
    assert invoke_cli("check", "epic-win", "a.in", "-", stdin=bytes(range(256))).status == 1


@pytest.mark.parametrize(("extra", "status"), [(0, 0), (1, 2)])
def test_check_enforces_output_size_limit(extra, status):
    output = MACHINE.ljust(MAX_OUTPUT_BYTES + extra)
    result = invoke_cli("check", "epic-win", "a.in", "-", stdin=output)
    assert (result.status, "Not judged" in result.err) == (status, status == 2)


def test_output_size_limit_depends_on_puzzle(tmp_path):
    (tmp_path / "hero.in").write_text("1\n1 0\n")
    output = "A".ljust(MAX_OUTPUT_BYTES + 1)
    assert invoke_cli("check", "save-the-world", "hero.in", "-", stdin=output).status == 0


@pytest.mark.parametrize(
    ("encoding", "cause"), [("utf-8-sig", "byte-order mark"), ("utf-16", "UTF-16")]
)
def test_check_rejects_byte_order_mark_and_utf16(encoding, cause, tmp_path):
    (tmp_path / "a.out").write_text(MACHINE, encoding=encoding)
    status, out, _ = invoke_cli("check", "epic-win", "a.in", "a.out")
    assert status == 1
    assert cause in out


def test_link_preserves_byte_order_mark_in_output(tmp_path):
    (tmp_path / "a.out").write_text(MACHINE, encoding="utf-8-sig")
    out = invoke_cli("link", "epic-win", "--site", SITE, "--output", "a.out", stdin=OPPONENT).out
    assert decode_link(out)[1] == {
        "puzzle": "epic-win",
        "input": OPPONENT,
        "output": "\ufeff" + MACHINE,
    }


@for_each_puzzle
def test_generate_prints_a_reproducible_random_seed(puzzle):
    first, second = (invoke_cli("generate", puzzle.name, "--size", 30) for _ in range(2))
    assert first.err != second.err
    seed = first.err.split()[-1]
    assert invoke_cli("generate", puzzle.name, "--size", 30, "--seed", seed) == (0, first.out, "")


@for_each_puzzle
def test_generate_matches_the_library(puzzle):
    shape = list(puzzle.shapes)[-1]
    text = puzzlepad.generate(puzzle.name, shape, 9, seed=0)
    assert invoke_cli("generate", puzzle.name, "--shape", shape, "--size", 9, "--seed", 0) == (
        0,
        text,
        "",
    )


@pytest.mark.parametrize(("lang", "directory"), [("en", ""), ("ko", "ko/")])
def test_link_encodes_input_for_the_localized_page(lang, directory):
    status, out, err = invoke_cli("link", "epic-win", "--site", SITE, "a.in", "--lang", lang)
    assert (status, err) == (0, "")
    assert decode_link(out) == (
        f"{SITE}/{directory}epic-win/",
        {"puzzle": "epic-win", "input": OPPONENT},
    )


def test_long_link_prints_sharing_instructions():
    text = puzzlepad.generate("epic-win", size=1_000)
    status, out, err = invoke_cli("link", "epic-win", "--site", SITE, stdin=text)
    assert (status, decode_link(out)[1]["input"]) == (0, text)
    assert "Open button" in err


@pytest.mark.parametrize(
    "arguments",
    [
        "solve epic-win",
        "explain epic-win",
        "check epic-win - a.out",
        f"link epic-win --site {SITE}",
    ],
)
def test_invalid_input_is_rejected_with_line_number(arguments):
    status, out, err = invoke_cli(*arguments.split(), stdin=b"\xef\xbb\xbf2\nR 1 1 2\nX 2 2 1\n")
    assert (status, out) == (2, "")
    assert re.fullmatch("puzzlepad: Line 3: Expected .*“X”.\n", err)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("", "COMMAND"),
        ("fly", "fly"),
        ("solve", "PUZZLE"),
        ("solve chess", "quartets"),
        ("solve ../cli", "quartets"),
        ("solve quartets missing.in", "missing.in"),
        ("solve quartets .", "“.”"),
        ("solve quartets a.in b.in", "b.in"),
        ("solve quartets --fast", "--fast"),
        ("solve quartets a.in", "Epic Win"),
        ("check epic-win a.in", "OUTPUT"),
        ("check epic-win - -", "OUTPUT"),
        ("example quartets nothing", "nothing"),
        ("generate quartets --shape blob", "blob"),
        ("generate quartets --size", "--size"),
        ("generate quartets --size many", "many"),
        ("generate quartets --size 0", "10,000"),
        ("generate quartets --size 10001", "10,000"),
        ("link epic-win a.in", "--site"),
        ("link epic-win a.in --site example.org", "https://"),
        (f"link epic-win --site {SITE} --output -", "OUTPUT"),
        (f"link epic-win a.in --site {SITE} --output gone.out", "gone.out"),
        ("check quartets a.in a.out --rule contest", "contest"),
        ("hunt epic-win --rule lenient -- true", "lenient"),
        ("hunt quartets --input gone.in -- true", "gone.in"),
        ("hunt quartets --input a.in -- true", "a.in"),
        ("hunt quartets", "./a.out"),
        ("hunt quartets --", "./a.out"),
        ("hunt quartets -- ./missing", "./missing"),
        ("hunt quartets -- ./a.in", "./a.in"),
        ("hunt quartets --seconds 0 -- true", "--seconds"),
        ("hunt quartets --time-limit nan -- true", "--time-limit"),
        ("hunt quartets --save no/where.in -- true", "where.in"),
        ("hunt quartets --site nowhere -- true", "https://"),
    ],
)
def test_usage_error_is_localized(arguments, cause):
    status, out, err = invoke_cli(*arguments.split())
    assert (status, out) == (2, "")
    assert cause in err
    status, out, err = invoke_cli("--lang", "ko", *arguments.split())
    assert (status, out) == (2, "")
    assert is_korean(err.partition("puzzlepad: ")[2].splitlines()[0])


def test_unknown_language_is_rejected():
    status, _, err = invoke_cli("list", "--lang", "fr")
    assert status == 2
    assert "ko" in err


@pytest.mark.parametrize("command", [[], *([name] for name in COMMANDS)], ids=str)
def test_help_is_localized(command):
    status, out, _ = invoke_cli(*command, "--help")
    assert (status, is_korean(out)) == (0, False)
    assert "--lang" in out
    status, out, _ = invoke_cli(*command, "--help", "--lang", "ko")
    assert status == 0
    assert out.startswith("사용법: ")
    assert not re.search("options|arguments|default", out)
