"""Classification of inputs by shape, and the geometry of their figures."""

import json
from itertools import combinations
from math import dist
from random import Random

import pytest

from puzzlepad.core.messages import LANGUAGES
from puzzlepad.stress.visualization import visualize_input
from tests.support.fuzzing import SCALE

# A slash represents a line break.
GUESSES = {
    "bars": [
        "4/2 1 1 2",
        "3/5 -1000000007 0",
        "3 10/-1 0.5 1000000000000000000",
        "100 4/5 6 7 8",
        "5/1 2 3 4 5/9 9 8 9 9",
        "3 7/10/20/30",
        "4 2/4 1 3 2/1 3/2 4",
        "4/5 6 7 8/2/1 3/2 4",
        "2/3/1 2 3/1/5",
    ],
    "grid": [
        "1 1/#",
        "2 3/S.#/..E",
        "3 2/S.#/..E",
        "2 4/1 2 3 4/5 6 7 8",
        "3/010/101/010",
        "4/abba",
        "#.#/.../#.#",
        "2/1 2/.#/2 2/../#.",
    ],
    "points": ["3/-1 4/2 -3/0 0", "4/0 0/7 0/7 5/0 5"],
    "tree": [
        "3/1 2/1 3",
        "4/0 1/0 2/2 3",
        "4/1 2 9/1 3 9/3 4 9",
        "4/7 7 8 9/1 2/1 3/3 4",
        "5/1 1 2 2",
        "5/-1 0 0 1 1",
        "4 2/1 2/1 3/3 4/2 4/1 4",
        "2/3/1 2/2 3/2/1 2",
    ],
    "graph": [
        "3 3/1 2/2 3/3 1",
        "4 4/1 2/2 3/3 4/4 1",
        "4 3/1 2/2 3/3 4",
        "5 2/0 1/3 4",
        "3 3/1 2 5/2 3 7/3 1 9",
        "3 3/1 2 1/2 3 1/3 1 2",
        "3 4/1 2 7/2 3 8/3 1 9/3 3 6",
        "4 4/1 2 5/2 3 5/3 4 5/4 4 1",
        "4 4 1/1 2/2 3/3 4/1 3/2 4",
    ],
    None: [
        "",
        "7",
        "1 2",
        "hello world",
        "5/1 2 3",
        "2/1 2",  # An array, or a tree.
        "3/10/20/30",  # An array, or three cases.
        "3/1 5/2 6/4 9",  # Points, or intervals.
        "3/1 3 2/1 2 3",  # Two permutations, or a weighted tree.
        "3 3/cat/dog/hen",
        "20 2/5 3/10 2",
        "4/1 2/2 3/3 1",
        "4/1 2/2 3/3 4/4 1",
        "3 3/add 1 2/del 1 2/add 2 2",
    ],
}


def get_figure_cases(text, kind, spec_text=None):
    visualization = visualize_input(text.replace("/", "\n"), spec_text)
    assert spec_text is None or visualization["guess"] == kind
    return visualization["figures"][kind]["cases"]


def extract_edges(graph):
    """Returns the labels of each curve's two end vertices, and the curve's own label."""
    names = {tuple(vertex["at"]): vertex["label"] for vertex in graph["vertices"]}
    return [
        (*sorted(names[tuple(edge["curve"][end])] for end in (0, -1)), edge["label"])
        for edge in graph["edges"]
    ]


@pytest.mark.parametrize(
    ("kind", "text"), [(kind, text) for kind, texts in GUESSES.items() for text in texts]
)
def test_input_kind_is_guessed(kind, text):
    assert visualize_input(text.replace("/", "\n"))["guess"] == kind


def test_bar_heights_are_proportional_and_rounding_is_marked():
    [case] = get_figure_cases("4/-1000000000 0 3000000000 1000000007", "bars")
    [bars] = case["arrays"]
    assert [bar["height"] for bar in bars] == pytest.approx([-0.25, 0, 0.75, 0.25])
    assert [bar["label"] for bar in bars] == ["-1e9", "0", "3e9", "≈1e9"]


def test_each_case_and_query_is_drawn_without_a_spec():
    cases = get_figure_cases("3/3/7 8 9/1/5/2/4 4", "bars")
    assert [[bar["text"] for bar in case["arrays"][0]] for case in cases] == [
        ["7", "8", "9"],
        ["5"],
        ["4", "4"],
    ]
    [case] = get_figure_cases("3 2/7 8 9/1 2/1 3", "bars")
    assert [query["text"] for query in case["queries"]] == ["1 2", "1 3"]


def test_spec_gives_a_triangle_its_weights_and_directions():
    spec_text = "N M\nU_i V_i W_i for i in 1..M\ngraph(N, U, V): directed"
    [graph] = get_figure_cases("3 3/1 2 1/2 3 1/3 1 2", "graph", spec_text)
    assert extract_edges(graph) == [("1", "2", "1"), ("2", "3", "1"), ("1", "3", "2")]
    assert graph["title"] == "N = 3, M = 3"
    tips = [edge["arrow"][0] for edge in graph["edges"]]
    heads = [min(graph["vertices"], key=lambda each: dist(each["at"], tip)) for tip in tips]
    assert [vertex["label"] for vertex in heads] == ["2", "3", "1"]


def test_spec_separates_cases_of_one_value():
    spec_text = "T\nrepeat T:\n  N K\n  A_0 ... A_{N-1}"
    cases = get_figure_cases("2/1 5/7/1 6/8", "bars", spec_text)
    assert [(case["number"], case["title"], case["start"]) for case in cases] == [
        (1, "N = 1, K = 5", 0),
        (2, "N = 1, K = 6", 0),
    ]


@pytest.mark.parametrize(
    ("spec_text", "text", "kind", "expected"),
    [
        (
            "N Q\nA_1 ... A_N\n1 P X | 2 L R for i in 1..Q\nP <= N\nL <= R <= N\nX <= 9",
            "4 2/5 5 5 5/1 4 2/2 1 3",
            "bars",
            {"1 4 2": [3], "2 1 3": [0, 1, 2]},
        ),
        (
            "N\nS\nQ\nL R for i in 1..Q\nS: [ab]\n|S| = N\n0 <= L <= R < N",
            "3/aba/1/1 2",
            "grid",
            {"1 2": [1, 2]},
        ),
        (
            "H W\nS_i for i in 1..H\nR C for i in 1..1\nS: [.#]\n|S| = W\nR <= H\nC <= W",
            "2 3/.../.#./2 2",
            "grid",
            {"2 2": [4]},
        ),
        (
            "N Q\nP_2 ... P_N\nU V for i in 1..Q\ntree(N, P)\nU < V <= N",
            "3 1/1 1/1 3",
            "tree",
            {"1 3": [0, 2]},
        ),
    ],
)
def test_query_marks_the_items_that_it_indexes(spec_text, text, kind, expected):
    [case] = get_figure_cases(text, kind, spec_text)
    assert {query["text"]: query["marks"] for query in case["queries"]} == expected


def test_input_that_breaks_the_spec_is_drawn_by_its_own_layout():
    for spec_text in ("N M", "1 <="):
        assert visualize_input("4\n2 1 1 2", spec_text)["guess"] == "bars"


def test_grid_accepts_either_dimension_order():
    for header in ("2 3", "3 2"):
        [case] = get_figure_cases(f"{header}/S.#/..E", "grid")
        assert ["".join(cell["text"] for cell in row) for row in case["rows"]] == ["S.#", "..E"]


def test_large_coordinates_stay_distinct_and_equal_points_merge():
    big = 10**18
    [case] = get_figure_cases(f"3/{big} 0/{big + 2} 1/{big} 0", "points")
    assert [(p["x"], p["y"], p["label"]) for p in case["points"]] == [(0, 0, "1,3"), (1, 0.5, "2")]


def test_parent_is_above_its_children():
    [tree] = get_figure_cases("5/3 3 -1 1 1", "tree")
    assert [edge[:2] for edge in extract_edges(tree)] == [
        ("1", "3"),
        ("2", "3"),
        ("1", "4"),
        ("1", "5"),
    ]
    y = {vertex["label"]: vertex["at"][1] for vertex in tree["vertices"]}
    assert y["3"] < y["1"] == y["2"] < y["4"] == y["5"]


@pytest.mark.parametrize("seed", range(30))
def test_graph_layout_is_complete_disjoint_and_in_bounds(seed):
    rng = Random(seed)
    n, m = rng.randint(1, (4, 12, 40)[seed % 3]), rng.randint(1, 40)
    rows = [[str(rng.randint(1, n)) for _ in range(3)] for _ in range(m)]
    text = "/".join([f"{n} {m}", *map(" ".join, rows)])
    [graph] = get_figure_cases(text, "graph", "N M\nU V W for i in 1..M\ngraph(N, U, V)")
    assert extract_edges(graph) == [(*sorted(row[:2]), row[2]) for row in rows]
    assert len({str(edge["curve"]) for edge in graph["edges"]}) == m
    positions, radius = [vertex["at"] for vertex in graph["vertices"]], graph["radius"]
    assert len(positions) == n
    assert all(dist(a, b) > 2 * radius for a, b in combinations(positions, 2))
    for axis in (0, 1):
        assert all(
            radius <= position[axis] <= graph["size"][axis] - radius for position in positions
        )


def test_large_input_has_no_figure():
    for text in (f"100000\n{'1 ' * 100_000}", f"1000\n{'1 ' * 1000}", "1 2\n" * 1000):
        assert visualize_input(text) == {"guess": None, "figures": {}}


def test_arbitrary_text_is_serializable_in_both_languages():
    rng = Random(0)
    unusual_tokens = [
        "-1",
        "0",
        "007",
        "0.5",
        "1e99",
        "1e999",
        "nan",
        "9" * 5000,
        "²",
        "#.",
        "{n}",
        "-0",
    ]
    for pair in list(combinations(unusual_tokens, 2)) * 2 * SCALE:
        tokens = ["1", "2", "2", "3", *pair]
        width = rng.randint(1, 3)
        widths = [rng.choice((width, width, 1, 2)) for _ in range(rng.randint(1, 6))]
        result = visualize_input("\n".join(" ".join(rng.choices(tokens, k=k)) for k in widths))
        assert result["guess"] in (None, *result["figures"])
        for figure in result["figures"].values():
            assert all(figure["caption"].render(lang) for lang in LANGUAGES)
            json.dumps(figure["cases"], allow_nan=False)
