"""Injects faults into an output's layout, so that the unaffected heroes are known."""

from collections import Counter
from random import Random

import pytest

import puzzlepad
from puzzlepad.core.messages import LANGUAGES
from puzzlepad.puzzles.save_the_world import PUZZLE
from tests.unit.puzzles.save_the_world import oracle, spiral

THREE_HEROES = "3\n-1 1\n0 1\n1 1\n"
MUTATIONS = ("blank", "drop", "split", "join")
EXTRA_LINES = ("count", "debug", "blank line")


def get_figure(text, output):
    return PUZZLE.explain(PUZZLE.parse(text), output, {})["figure"]


def mutate_layout(rng, orders, mutations, extra_line):
    """Returns the mutated output, and the heroes whose lines were changed."""
    lines = [f"{letters}\n" for letters in orders]
    affected_heroes = set()
    for mutation, hero in zip(
        mutations, rng.sample(range(len(orders)), len(mutations)), strict=True
    ):
        letters = orders[hero]
        split_index = rng.randrange(len(letters))
        lines[hero] = {
            "blank": rng.choice(("\n", " \n")),
            "drop": "",
            "split": f"{letters[:split_index]} {letters[split_index:]}\n",
            "join": letters,
        }[mutation]
        affected_heroes.add(hero)
        if mutation == "join":
            affected_heroes.add(next((h for h in range(hero + 1, len(lines)) if lines[h]), hero))
    if extra_line == "count":
        lines.insert(0, f"{len(orders)}\n")
    elif extra_line:
        lines.insert(rng.randint(0, len(lines)), "debug\n" if extra_line == "debug" else "\n")
    return "".join(lines).replace("\n", rng.choice(("\n", "\r\n"))), affected_heroes


def generate_solved_cases(count):
    for seed in range(count):
        rng = Random(seed)
        text = puzzlepad.generate(PUZZLE.name, rng.choice(list(PUZZLE.shapes)), 2 + seed % 7, seed)
        uses_spiral = rng.random() < 0.1
        yield (
            rng,
            text,
            (spiral.solve(text) if uses_spiral else PUZZLE.solve(PUZZLE.parse(text))).split(),
        )


@pytest.mark.slow
def test_hero_with_correct_line_is_never_marked():
    rule_counts = Counter()
    for rng, text, orders in generate_solved_cases(3000):
        mutations = sorted(rng.choices(MUTATIONS, k=rng.randint(0, 2)), key=MUTATIONS.index)
        output, affected_heroes = mutate_layout(
            rng, orders, mutations, rng.choice((None, None, *EXTRA_LINES))
        )
        verdict = puzzlepad.check(PUZZLE.name, text, output)
        assert verdict.accepted == (oracle.find_violations(text, output) == [])
        if fault := get_figure(text, output)["fault"]:
            marked = set(fault["heroes"])
            if mutations == ["split", "join"] and fault["cell"] and len(marked) > 1:
                # Two lines joined and split at another offset are two wrong routes, which can
                # collide.
                assert marked & affected_heroes, (text, output)
            else:
                assert marked <= affected_heroes, (text, output, str(verdict))
            assert all(verdict.render(lang) for lang in LANGUAGES)
            rule_counts[fault["label"].key.rpartition(".")[2]] += 1
    assert min(rule_counts["too_few"], rule_counts["too_many"], rule_counts["shifted"]) >= 100


@pytest.mark.parametrize("mutation", ["blank", "drop"])
def test_missing_orders_mark_heroes_and_preserve_other_routes(mutation):
    for rng, text, orders in generate_solved_cases(300):
        output, affected_heroes = mutate_layout(
            rng, orders, [mutation] * rng.randint(1, len(orders) - 1), None
        )
        figure = get_figure(text, output)
        assert set(figure["fault"]["heroes"]) == affected_heroes
        assert figure["orders"] == [
            "" if h in affected_heroes else route for h, route in enumerate(orders)
        ]
        assert (
            puzzlepad.check(PUZZLE.name, text, output).reason.args["hero"]
            == min(affected_heroes) + 1
        )


@pytest.mark.parametrize(
    ("output", "expected_suffix", "marked"),
    [
        ("C\n\nDZA\n", "found 2. Line 2 is blank, and no string brings hero 2 home.", (1,)),
        ("W\n\nDZA\n", "found 2. Line 2 is blank, and no string brings hero 2 home.", (1,)),
        ("ZD\nDZA\n", "found 2. Hero 1 is the first that no string brings home.", (0,)),
        ("\nC\nZD\n", "found 2. Hero 3 is the first that no string brings home.", (2,)),
        ("CZD\nDZA\n", "but found 2.", ()),
        ("3\nC\nZD\n", "String 2 would bring hero 1 home, but that hero gets string 1.", ()),
        ("\nZD\nDZ A\n", "input. Line 1 is blank, and no string brings hero 1 home.", (0,)),
        ("Z\nC\nDZA\n\n", "its orders end after tick 1 at (-2, 0), short of home.", (0,)),
        ("C\nW XX\n", "would bring hero 2 home if nothing stood between them.", ()),
        ("C\n\nZ\n\nDZA\n", "its orders end after tick 1 at (-1, 0), short of home.", (1,)),
    ],
)
def test_verdict_locates_layout_fault(output, expected_suffix, marked):
    assert (
        puzzlepad.check(PUZZLE.name, THREE_HEROES, output).reason.render().endswith(expected_suffix)
    )
    assert get_figure(THREE_HEROES, output)["fault"]["heroes"] == marked
