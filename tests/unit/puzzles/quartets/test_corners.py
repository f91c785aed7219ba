"""Tests the corner cases that run at the start of every stress test."""

from functools import cache
from itertools import combinations, islice
from random import Random

import puzzlepad
from puzzlepad.core.messages import Message, read_package_text
from puzzlepad.puzzles.input_order import COVERING_INPUT_COUNT, generate_search_cases
from puzzlepad.puzzles.quartets import PUZZLE
from tests.unit.puzzles.quartets import oracle
from tests.unit.puzzles.quartets.short_logs import format_short_lies
from tests.unit.puzzles.quartets.wrong._reference_solver import ReferenceSolver
from tests.unit.puzzles.test_wrong_solutions import list_wrong_programs, load_program


@cache
def generate_corner_inputs(seed):
    return [PUZZLE.write(log) for log in PUZZLE.generate_corner_cases(Random(seed))]


def test_short_lies_file_matches_exhaustive_search():
    assert read_package_text("puzzles/quartets/short_lies.txt") == format_short_lies()


def test_corner_cases_are_valid_and_end_at_first_contradiction():
    for seed in range(20):
        for text in generate_corner_inputs(seed):
            assert puzzlepad.notes("quartets", text) == [], text
            assert puzzlepad.solve("quartets", text) == f"no\n{len(oracle.parse_rows(text))}\n", (
                text
            )


def test_initial_test_cases_include_all_corner_cases():
    sources = [
        test_case.source
        for test_case in islice(generate_search_cases(PUZZLE, 0), COVERING_INPUT_COUNT)
    ]
    assert sources.count(Message("quartets.corner_cases")) == len(generate_corner_inputs(0))


def test_corner_cases_fail_wrong_programs_without_minimum_size():
    programs = [
        path for path in list_wrong_programs(PUZZLE) if "NEEDS_ROWS" not in load_program(path)
    ]
    get_expected = cache(lambda text: puzzlepad.solve("quartets", text))
    for path in programs:
        solve, failing_index = load_program(path)["solve"], 0
        for seed in range(20):
            texts = generate_corner_inputs(seed)
            # Start at the index that failed for the previous seed, which usually fails again.
            indices = [*range(failing_index, len(texts)), *range(failing_index)]
            failing_index = next(
                (i for i in indices if solve(texts[i]) != get_expected(texts[i])), None
            )
            assert failing_index is not None, (path, seed)


def find_overfull_groups(text):
    """Returns the groups that need too many cards. No single set in `text` may have a conflict."""
    solver = ReferenceSolver()
    solver.solve(text)
    totals = map(sum, zip(*solver.min_counts.values(), strict=True))
    groups = [group for group, n in zip(solver.groups, totals, strict=True) if n > 8 * len(group)]
    return tuple(groups)


def test_corner_cases_cover_every_overfull_group_and_action_kind():
    groups = [group for size in (1, 2, 3) for group in combinations(oracle.PLAYERS, size)]
    for seed in range(3):
        covered = set()
        for text in generate_corner_inputs(seed):
            last = oracle.parse_rows(text)[-1]
            covered.add((find_overfull_groups(text), "Q" if last[1] == "Q" else last[-1]))
        assert {overfull for overfull, _ in covered} >= {(group,) for group in groups}
        assert covered >= {(((p,),), kind) for p in oracle.PLAYERS for kind in ("Q", "yes", "no")}
        final_kinds = {
            (len(overfull[0]), kind == "Q") for overfull, kind in covered if len(overfull) == 1
        }
        assert final_kinds == {
            (size, on_quartet) for size in (1, 2, 3) for on_quartet in (True, False)
        }
