"""Verifies the game against the oracle and the checker."""

from collections import Counter
from contextlib import suppress
from random import Random

import pytest

from puzzlepad import library
from puzzlepad.core.errors import InputError
from puzzlepad.puzzles.gameplay import InvalidMoveError
from puzzlepad.puzzles.save_the_world import PUZZLE
from puzzlepad.puzzles.save_the_world.incremental_checker import get_checker
from tests.unit.puzzles.save_the_world import oracle

KEY_BY_STEP = {step: key for key, step in oracle.MOVES.items()}
TWO_HEROES = ((-2, 0), (2, 0))


def play_moves(heroes, *moves):
    return PUZZLE.play(heroes, moves, 0)


def generate_tiny_map(rng, max_size=4):
    cells = [(x, y) for x in range(-2, 3) for y in range(-2, 3) if x or y]
    return tuple(rng.sample(cells, rng.randint(1, max_size)))


def generate_random_route(rng, cell):
    """Returns up to 3 random moves from `cell`, then a direct route home that may end early."""
    x, y = cell
    keys = rng.choices(list(oracle.MOVES), k=rng.randrange(4))
    for key in keys:
        x, y = x + oracle.MOVES[key][0], y + oracle.MOVES[key][1]
    while (x or y) and rng.random() < 0.97:
        dx, dy = (x < 0) - (x > 0), (y < 0) - (y > 0)
        keys.append(KEY_BY_STEP[dx, dy])
        x, y = x + dx, y + dy
    return "".join(keys)


def assert_hints_win_at_par(heroes, moves):
    moves = list(moves)
    # The hinted plan may change once, from the solver's to one with the player's routes.
    for _ in range(2 * len(heroes)):
        if move := PUZZLE.get_hint(heroes, moves, 0).move:
            moves.append(move)
        else:
            break
    position, text = play_moves(heroes, *moves), PUZZLE.write(heroes)
    assert (position.outcome, position.at_par) == ("won", True), (heroes, moves)
    assert oracle.find_violations(text, position.output) == []
    assert max(map(len, position.output.split())) == oracle.compute_earliest_ticks(text)[-1]
    return position


def test_game_outcome_matches_checker_and_oracle():
    rng, outcome_counts = Random(1), Counter()
    for _ in range(3000):
        heroes = generate_tiny_map(rng)
        orders = [generate_random_route(rng, cell) for cell in heroes]
        text, output = PUZZLE.write(heroes), "\n".join(orders) + "\n"
        violations = oracle.find_violations(text, output)
        assert PUZZLE.check(heroes, output).accepted == (not violations)
        try:
            position = play_moves(
                heroes, *(f"{hero}:0{keys}" for hero, keys in enumerate(orders, 1))
            )
        except InvalidMoveError:
            outcome_counts["rejected"] += 1
            assert violations
            continue
        outcome_counts[position.outcome] += 1
        assert (position.outcome == "won") == (not violations), (heroes, orders)
        assert position.output == (None if violations else output)
        if not violations:
            assert position.at_par == (
                max(map(len, orders)) == oracle.compute_earliest_ticks(text)[-1]
            )
        marked = [(fault["tick"], fault["cell"]) for fault in position.figure["faults"]]
        for tick, rule, _, cell in violations:
            assert ((tick, cell) in marked) or rule in ("incomplete", "too_few")
    assert min(outcome_counts[kind] for kind in ("won", "broken", "playing", "rejected")) > 50


def test_position_is_independent_of_cached_state():
    rng, outcomes = Random(3), set()
    for _ in range(100):
        heroes, moves, history = generate_tiny_map(rng), [], []
        for _ in range(8):
            hero = rng.randrange(len(heroes))
            move = f"{hero + 1}:0{generate_random_route(rng, heroes[hero])}"
            with suppress(InvalidMoveError):
                history.append(([*moves, move], play_moves(heroes, *moves, move)))
                moves.append(move)
        for played_moves, position in history:
            get_checker.cache_clear()
            assert play_moves(heroes, *played_moves) == position
            outcomes.add(position.outcome)
    assert outcomes == {"playing", "broken", "won"}


def test_prefix_of_valid_plan_has_no_fault():
    rng = Random(2)
    for seed in range(100):
        heroes = PUZZLE.parse(library.generate(PUZZLE.name, "crowd", 10, seed))
        prefixes = [keys[: rng.randrange(len(keys))] for keys in PUZZLE.solve(heroes).split()]
        moves = [f"{hero}:0{keys}" for hero, keys in enumerate(prefixes, 1)]
        assert play_moves(heroes, *moves).outcome == "playing"


def test_fault_is_reported_immediately_and_can_be_corrected():
    heroes = ((3, 1), (3, -1))
    broken = play_moves(heroes, "1Z", "2Q")
    assert broken.outcome == "broken"
    assert broken.status.render().startswith("Heroes 1 and 2 are on the same cell at tick 1.")
    assert play_moves(heroes, "1Z", "2Q", "2C").outcome == "playing"


def test_opposite_step_erases_but_route_replacement_is_literal():
    assert play_moves(TWO_HEROES, "1WE", "1ZD").figure["orders"] == ["WD", ""]
    assert play_moves(TWO_HEROES, "1WE", "1:1X").figure["orders"] == ["WX", ""]
    assert play_moves(TWO_HEROES, "1WE", "1:1X").outcome == "broken"


@pytest.mark.parametrize("level", PUZZLE.levels)
def test_hints_win_each_level_at_par(level):
    assert_hints_win_at_par(PUZZLE.parse(PUZZLE.read_level(level)), [])


@pytest.mark.parametrize("shape", PUZZLE.shapes)
def test_hints_win_generated_maps_at_par(shape):
    for seed, size in enumerate((1, 2, 5, 12, 40)):
        assert_hints_win_at_par(PUZZLE.parse(library.generate(PUZZLE.name, shape, size, seed)), [])


def test_hints_win_at_par_from_any_position():
    rng = Random(3)
    for _ in range(300):
        heroes, moves = generate_tiny_map(rng, max_size=12), []
        for hero, cell in enumerate(heroes, 1):
            move = f"{hero}:0{generate_random_route(rng, cell)[: rng.randrange(9)]}"
            with suppress(InvalidMoveError):
                play_moves(heroes, move)
                moves.append(move)
        assert_hints_win_at_par(heroes, moves)


def test_hints_preserve_routes_and_prefixes_that_allow_par():
    assert assert_hints_win_at_par(TWO_HEROES, ["1WDC"]).output.split()[0] == "WDC"
    assert assert_hints_win_at_par(TWO_HEROES, ["1E"]).output.split()[0] == "EC"


def test_hint_completes_plan_at_contest_size():
    heroes = PUZZLE.parse(PUZZLE.read_example("full-house"))
    moves = [f"{hero}:0{keys}" for hero, keys in enumerate(PUZZLE.solve(heroes).split(), 1)]
    assert_hints_win_at_par(heroes, moves[1:])


@pytest.mark.parametrize(
    "move",
    [
        "",
        "1",
        "D",
        "0D",
        "3D",
        "01D",
        "1S",
        "1d",
        "1:",
        "1:1",
        "1:-1",
        "1D\n",
        "\u0661D",
        None,
        7,
        "1DDD",
        "1:0DDA",
        "1" + "W" * 504,
    ],
    ids=lambda move: ascii(move)[:12],
)
def test_invalid_move_is_rejected(move):
    for function in (PUZZLE.play, PUZZLE.get_hint):
        with pytest.raises(InvalidMoveError):
            function(TWO_HEROES, [move], 0)


def test_empty_map_shows_instructions_and_oversized_map_is_rejected():
    assert "no heroes yet" in play_moves(()).status.render()
    assert PUZZLE.get_hint((), [], 0).move is None
    for heroes in ([(x, 1) for x in range(501)], [(x, 1000) for x in range(200)]):
        with pytest.raises(InputError, match="too large to play"):
            play_moves(tuple(heroes))
