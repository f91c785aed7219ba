"""The order of a hunt's inputs, its judging rule and its report, on a toy puzzle."""

import re
import shlex
from pathlib import Path

import pytest

from puzzlepad.core.errors import NotJudgedError
from puzzlepad.core.messages import Message
from puzzlepad.core.verdicts import RuleOffer, Verdict
from puzzlepad.puzzles import registry
from tests.support import sums
from tests.support.command_line import invoke_cli
from tests.support.hunt_command import (
    get_section,
    get_verdict_lines,
    invoke_hunt,
    make_shell_command,
)
from tests.support.links import decode_link

pytestmark = pytest.mark.usefixtures("workspace")

SITE = "https://example.org"


def make_sum_command(error):
    """Returns a command that prints the sum plus `error`, an awk expression in `n` and `sum`."""
    return ["awk", f"NR == 1 {{ n = $1 }} NR > 1 {{ sum += $1 }} END {{ print sum + ({error}) }}"]


def check_sum(numbers, output, rule="exact"):
    error = abs(int(output) - sum(numbers))
    if error > 1_000_000:
        raise NotJudgedError(Message("judging.too_large", megabytes=1))
    accepted = error <= {"exact": 0, "near": 1}[rule]
    offers = [RuleOffer("common.accepted", rule="near")] * (not accepted and error == 1)
    return Verdict(accepted, Message("execution.exit_status", status=error), tuple(offers))


@pytest.fixture(autouse=True)
def install_toy_puzzle(monkeypatch):
    """Replaces every puzzle. It uses Quartets' name and shape names, which have messages."""
    puzzle = sums.make_toy()
    puzzle.name = "quartets"
    puzzle.shapes = dict.fromkeys(registry.find_puzzle("quartets").shapes, sums.make_shape(0))
    puzzle.check, puzzle.explain, puzzle.rules = check_sum, print, ("exact", "near")
    puzzle.solve = lambda numbers: f"{sum(numbers)}\n"
    puzzle.list_notes = lambda numbers: [Message("cli.empty")] * (max(numbers) > 999)
    monkeypatch.setattr(registry, "find_puzzle", lambda name: puzzle)


@pytest.mark.slow
def test_long_counterexample_is_truncated_and_saved():
    status, out, _ = invoke_hunt(make_sum_command(f"2 * (n == {sums.CONTEST_SIZE})"))
    assert (status, get_verdict_lines(out)[0]) == (1, "Wrong answer")
    assert len(out.splitlines()) < 50
    assert f"need the largest size, {sums.CONTEST_SIZE} rows" in out
    *shown, omission_note = get_section(out, "Input").splitlines()
    omitted_count, path = re.fullmatch(r"\((\d+) more lines; .* “(.*)”\)", omission_note).groups()
    saved_lines = Path(path).read_text().splitlines()
    assert saved_lines[: len(shown)] == shown
    assert len(saved_lines) == len(shown) + int(omitted_count) == sums.CONTEST_SIZE + 1
    assert list(Path().iterdir()) == []


def test_input_files_run_first_in_order():
    Path("passes.in").write_text("1\n5\n")
    Path("fails.in").write_text("2\n777\n0\n")
    status, out, _ = invoke_hunt(
        make_sum_command("2 * (sum == 777)"),
        "--input",
        "passes.in",
        "--input",
        "fails.in",
        "--verbose",
    )
    assert status == 1
    assert "Found on try 2," in out
    assert get_section(out, "Input") == "1\n777\n"


def test_input_file_outside_contest_limits_is_rejected():
    Path("huge.in").write_text("1\n1000\n")
    status, out, err = invoke_hunt(make_sum_command(0), "--input", "huge.in")
    assert (status, out) == (2, "")
    assert "huge.in" in err


def test_hunt_continues_after_unjudged_input():
    Path("hard.in").write_text("1\n777\n")
    status, out, _ = invoke_hunt(
        make_sum_command("2000000 * (sum == 777)"), "--input", "hard.in", "--seconds", 1e-9
    )
    assert status == 0
    assert "Passed: Examples" in out
    assert "1 input was not judged. The output is larger" in out


def test_flaky_failure_is_reported_with_rerun_counts(tmp_path):
    Path("one.in").write_text("1\n0\n")
    # The program hangs on any other input, and is wrong on this one in every second run.
    marker = tmp_path / "marker"
    hang_on_other_inputs = '[ "$(tail -n 1)" = 0 ] || exec sleep 60'
    flaky = make_shell_command(
        f"{hang_on_other_inputs}; mkdir {marker} && exec echo 5; rmdir {marker}; echo 0"
    )
    status, out, _ = invoke_hunt(flaky, "--input", "one.in")
    assert (status, get_section(out, "Your program's output")) == (1, "5\n")
    assert "again in 10 of 20 more runs" in out


def test_rule_option_applies_to_hunt_and_its_link():
    assert get_verdict_lines(invoke_hunt(make_sum_command(1)).out)[-1].endswith("add --rule near")
    assert invoke_hunt(make_sum_command(1), "--rule", "near", "--seconds", 0.2).status == 0
    status, out, _ = invoke_hunt(make_sum_command(2), "--rule", "near", "--site", SITE)
    assert (status, decode_link(get_section(out, "See it step by step").strip())[1]["rule"]) == (
        1,
        "near",
    )


def test_rule_option_applies_to_check_and_link():
    Path("a.in").write_text("1\n5\n")
    status, out, _ = invoke_cli("check", "toy", "a.in", "-", stdin="6")
    assert status == 1
    assert out.endswith("add --rule near\n")
    assert invoke_cli("check", "toy", "a.in", "-", "--rule", "near", stdin="6").status == 0
    for rule, expected_field in (("near", "near"), ("exact", None)):
        out = invoke_cli("link", "toy", "a.in", "--site", SITE, "--rule", rule).out
        assert decode_link(out)[1].get("rule") == expected_field


@pytest.mark.slow
def test_unconfirmed_timeout_is_not_a_failure(tmp_path):
    slow_once = make_shell_command(
        f"mkdir {tmp_path}/once && sleep 60; exec {shlex.join(make_sum_command(0))}"
    )
    status, out, _ = invoke_hunt(slow_once, "--time-limit", 1, "--seconds", 0.01)
    assert status == 0
    assert "1 input failed once" in out
