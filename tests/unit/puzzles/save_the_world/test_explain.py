"""Verifies the values in explanations against the oracle."""

import pytest

import puzzlepad
from puzzlepad import library
from puzzlepad.core.messages import LANGUAGES
from puzzlepad.puzzles.save_the_world import PUZZLE
from puzzlepad.puzzles.save_the_world.explain import MAX_TICKS
from tests.unit.puzzles.save_the_world import oracle, spiral
from tests.unit.puzzles.save_the_world.random_cases import generate_cases

MAPS = [
    library.generate(PUZZLE.name, shape, size) for shape in PUZZLE.shapes for size in (1, 5, 30)
]


def explain_output(text, output):
    return PUZZLE.explain(PUZZLE.parse(text), output, {})


def trace_route(start, letters):
    cells = [start]
    for dx, dy in map(oracle.MOVES.get, letters):
        cells.append((cells[-1][0] + dx, cells[-1][1] + dy))
    return cells


def get_distance(cell):
    return max(map(abs, cell))


def get_short_key(message):
    return message.key.removeprefix("save-the-world.")


def test_lower_bound_is_correct_and_tight():
    for text in MAPS:
        figure = explain_output(text, puzzlepad.solve(PUZZLE.name, text))["figure"]
        reason_args = figure["boundReason"].args
        assert reason_args["count"] == sum(
            get_distance(cell) >= reason_args["ring"] for cell in oracle.parse_starts(text)
        )
        assert (
            reason_args["ring"] + reason_args["count"] - 1
            == reason_args["best"]
            == oracle.compute_earliest_ticks(text)[-1]
        )
        assert figure["bound"] == oracle.compute_earliest_ticks(text)


@pytest.mark.parametrize("solve", [lambda text: puzzlepad.solve(PUZZLE.name, text), spiral.solve])
def test_captions_match_simulation_at_each_tick(solve):
    for text in MAPS:
        output = solve(text)
        lengths = [len(orders) for orders in output.split()]
        rings = [get_distance(cell) for cell in oracle.parse_starts(text)]
        bound = oracle.compute_earliest_ticks(text)
        explanation = explain_output(text, output)
        assert explanation["opens_at"] == 0
        assert len(explanation["captions"]) == max(lengths) + 1
        for tick, caption in enumerate(explanation["captions"][1:], 1):
            caption_args = caption.args
            remaining_heroes = [hero for hero, length in enumerate(lengths) if length > tick]
            assert caption_args["tick"] == tick
            assert ("hero" in caption_args) == (tick in lengths)
            if "hero" in caption_args:
                hero = lengths.index(tick)
                assert (caption_args["hero"], caption_args["left"]) == (
                    hero + 1,
                    len(remaining_heroes),
                )
                assert caption_args["how"].args == {"ring": rings[hero], "by": tick - rings[hero]}
            elif get_short_key(caption) == "step.too_far":
                assert tick < caption_args["ring"] <= min(rings[hero] for hero in remaining_heroes)
            else:
                assert caption_args["home"] == len(lengths) - len(remaining_heroes)
                assert caption_args["max_home"] == sum(
                    arrival_tick <= tick for arrival_tick in bound
                )


def test_replay_opens_at_checker_fault():
    for text, output in generate_cases(1000):
        explanation = explain_output(text, output)
        figure, captions = explanation["figure"], explanation["captions"]
        assert len(captions) == figure["lastTick"] + 1
        assert all(caption.render(lang) for caption in captions[:20] for lang in LANGUAGES)
        violations = oracle.find_violations(text, output)
        assert bool(violations) == bool(figure["fault"])
        if violations:
            tick = (
                0
                if get_short_key(figure["fault"]["label"]) == "rule.shifted"
                else violations[0].tick
            )
            assert explanation["opens_at"] == figure["fault"]["tick"] == tick
            verdict = puzzlepad.check(PUZZLE.name, text, output)
            assert captions[explanation["opens_at"]] == verdict.reason


def test_marked_heroes_occupy_fault_cell():
    for text, output in generate_cases(1000):
        figure = explain_output(text, output)["figure"]
        assert figure["keys"] == oracle.MOVES
        routes = [
            trace_route(start, orders[:moves])
            for start, orders, moves in zip(
                figure["starts"], figure["orders"], figure["moves"], strict=True
            )
        ]
        for arrival in figure["arrivals"]:
            assert routes[arrival["hero"]].index((0, 0)) == arrival["tick"]
        if (fault := figure["fault"]) and fault["cell"]:
            is_before_move = get_short_key(fault["label"]) in (
                "rule.invalid_key",
                "rule.incomplete",
                "rule.leaves_home",
            )
            for hero in fault["heroes"]:
                for tick in fault["letters"]:
                    assert routes[hero][tick - is_before_move] == fault["cell"]


def test_arrival_caption_precedes_leaves_home_fault():
    captions = explain_output("2\n1 1\n0 3\n", "ZA XXX")["captions"]
    assert [get_short_key(caption) for caption in captions[1:3]] == [
        "step.arrives",
        "fault.leaves_home",
    ]


def test_narration_matches_solver_routes():
    for text in MAPS:
        starts, orders = oracle.parse_starts(text), puzzlepad.solve(PUZZLE.name, text).split()
        lines = [line.args for line in PUZZLE.narrate(PUZZLE.parse(text)) if "hero" in line.args]
        assert [line["tick"] for line in lines] == oracle.compute_earliest_ticks(text)
        for line in lines:
            cells = trace_route(starts[line["hero"] - 1], orders[line["hero"] - 1])
            assert line["tick"] == len(cells) - 1 == line["ring"] + line["spare"]
            assert line["top"] == max(map(get_distance, cells))


def test_spiral_solution_is_drawable_at_contest_size():
    text = library.generate(PUZZLE.name, "rim", 500)
    assert explain_output(text, spiral.solve(text))["figure"]["lastTick"] == 960


def test_oversized_output_has_caption_but_no_figure():
    text = library.generate(PUZZLE.name, "crowd", 2000)
    explanation = explain_output(text, puzzlepad.solve(PUZZLE.name, text))
    assert explanation["figure"] is None
    assert [get_short_key(caption) for caption in explanation["captions"]] == ["step.too_large"]
    assert explanation["headline"].args["best"] == oracle.compute_earliest_ticks(text)[-1]


def test_oversized_output_is_replayed_up_to_early_fault():
    explanation = explain_output("1\n1 1\n", "DWZ" + "X" * 10 * MAX_TICKS)
    assert explanation["opens_at"] == explanation["figure"]["lastTick"] == 3
    assert len(explanation["figure"]["orders"][0]) < 100
