"""Parsing, generating, shrinking and editing maps."""

from random import Random

import pytest

from puzzlepad import InputError
from puzzlepad.puzzles.save_the_world import PUZZLE
from puzzlepad.puzzles.save_the_world.rules import get_ring


def generate_heroes(shape, size, seed=0):
    return PUZZLE.shapes[shape](Random(seed), size)


@pytest.mark.parametrize(
    ("text", "line", "expected_text"),
    [
        ("2\n1 1\n0 0\n", 3, "hero 2 on (0, 0)"),
        ("3\n1 1\n2 2\n1 1\n", 4, "hero 3 on (1, 1), where hero 1"),
        ("1\n1 y\n", 2, "a y coordinate"),
        ("1\n1.5 2\n", 2, "“1.5”"),
        ("1\n1001 0\n", 2, "limit of ±1,000"),
        ("1\n0 -1001\n", 2, "limit of ±1,000"),
        ("2\n1 1\n", 2, "Expected 2 heroes"),
        ("1\n1 1\n2 2\n", 3, "end after 1 hero"),
        ("2001\n1 1\n", 1, "limit is 2,000 heroes"),
    ],
)
def test_invalid_input_reports_line_and_cause(text, line, expected_text):
    with pytest.raises(InputError) as raised:
        PUZZLE.parse(text)
    assert raised.value.line == line
    assert expected_text in str(raised.value)


def test_notes_appear_only_above_contest_limits():
    assert (
        PUZZLE.list_notes(((15, -15),)) == PUZZLE.list_notes(generate_heroes("random", 500)) == []
    )
    [range_note] = PUZZLE.list_notes(((1, 1), (3, -16)))
    assert "Hero 2 starts at (3, -16)" in str(range_note)
    [count_note] = PUZZLE.list_notes(generate_heroes("crowd", 501))
    assert "501 heroes" in str(count_note)


@pytest.mark.parametrize(
    ("shape", "predicate"),
    [
        ("crowd", lambda heroes: max(map(get_ring, heroes)) <= 4),
        ("ring", lambda heroes: len(set(map(get_ring, heroes))) == 1),
        ("diagonals", lambda heroes: all(abs(x) == abs(y) for x, y in heroes)),
        ("axes", lambda heroes: all(x * y == 0 for x, y in heroes)),
        ("block", lambda heroes: max(heroes)[0] - min(heroes)[0] <= 4),
        ("mirrored", lambda heroes: sum((-x, y) in heroes for x, y in heroes) >= 4),
        ("rim", lambda heroes: set(map(get_ring, heroes)) == {15}),
    ],
)
def test_shape_satisfies_its_predicate(shape, predicate):
    assert all(predicate(generate_heroes(shape, 8, seed)) for seed in range(30))
    assert not all(predicate(generate_heroes("random", 8, seed)) for seed in range(30))


@pytest.mark.parametrize("shape", PUZZLE.shapes)
def test_shrink_candidates_are_valid_and_strictly_smaller(shape):
    def get_sort_key(heroes):
        rings = [get_ring(cell) for cell in heroes]
        return len(heroes), sum(abs(x) + abs(y) for x, y in heroes), rings != sorted(rings)

    for size in (1, 2, 7, 100):
        heroes = generate_heroes(shape, size)
        for candidate in PUZZLE.shrink(heroes):
            assert PUZZLE.parse(PUZZLE.write(candidate)) == candidate
            assert PUZZLE.list_notes(candidate) == []
            assert get_sort_key(candidate) < get_sort_key(heroes)


def test_edit_toggles_hero_and_preserves_order():
    heroes = ((1, 1), (2, 0), (0, 3))
    assert PUZZLE.edit(heroes, {"x": 2, "y": 0}) == ((1, 1), (0, 3))
    assert PUZZLE.edit(heroes, {"x": -1000, "y": 1000}) == (*heroes, (-1000, 1000))


def test_edit_supports_empty_map():
    assert PUZZLE.edit(((1, 1),), {"x": 1, "y": 1}) == ()
    assert PUZZLE.edit(((1, 1), (2, 0)), {"clear": True}) == ()
    assert PUZZLE.edit((), {"x": 1, "y": 1}) == ((1, 1),)


@pytest.mark.parametrize(
    ("change", "key"),
    [
        ({"x": 0, "y": 0}, "at_home"),
        ({"x": 1001, "y": 0}, "invalid_coordinates"),
        ({"x": 1.5, "y": 0}, "invalid_coordinates"),
        ({"x": True, "y": "2"}, "invalid_coordinates"),
        ({}, "invalid_coordinates"),
    ],
)
def test_edit_rejects_invalid_cell(change, key):
    with pytest.raises(InputError) as raised:
        PUZZLE.edit(((1, 1),), change)
    assert raised.value.message.key == f"save-the-world.edit.{key}"


def test_edit_at_max_size_allows_only_removal():
    heroes = generate_heroes("crowd", 2000)
    assert PUZZLE.edit(heroes, dict(zip("xy", heroes[0], strict=True))) == heroes[1:]
    with pytest.raises(InputError, match="limit is 2,000"):
        PUZZLE.edit(heroes, {"x": 999, "y": 999})
