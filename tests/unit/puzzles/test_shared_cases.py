"""Outside cases, where `../shared/cases/<puzzle>/` exists: NAME.in, with NAME.ans or NAME.wrong."""

import pytest

import puzzlepad
from tests.support.command_line import ROOT, invoke_cli

CASES = ROOT.parent / "shared" / "cases"

pytestmark = pytest.mark.skipif(not CASES.is_dir(), reason="there is no ../shared/cases")


def parametrize_cases(*patterns):
    paths = sorted(path for pattern in patterns for path in CASES.glob(f"*/{pattern}"))
    return pytest.mark.parametrize("path", paths, ids=lambda p: f"{p.parent.name}/{p.name}")


@parametrize_cases("*.in")
def test_the_answer_is_accepted_and_explained(path):
    puzzle, text = path.parent.name, path.read_text("utf-8")
    status, answer, _ = invoke_cli("solve", puzzle, path)
    assert (status, answer) == (0, puzzlepad.solve(puzzle, text))
    assert invoke_cli("check", puzzle, path, "-", stdin=answer).status == 0
    assert invoke_cli("explain", puzzle, path)[:2] == (0, puzzlepad.explain(puzzle, text))
    known = path.with_suffix(".ans")
    # SAVE the World accepts many outputs, so its answers are not compared.
    if known.exists() and puzzle in ("epic-win", "quartets"):
        assert answer.split() == known.read_text("utf-8").split()


@parametrize_cases("*.ans", "*.wrong")
def test_a_known_output_gets_its_known_verdict(path):
    puzzle, given, right = path.parent.name, path.with_suffix(".in"), path.suffix == ".ans"
    verdict = puzzlepad.check(puzzle, given.read_text("utf-8"), path.read_text("utf-8"))
    assert verdict.accepted == right
    assert invoke_cli("check", puzzle, given, path)[:2] == (0 if right else 1, f"{verdict}\n")
