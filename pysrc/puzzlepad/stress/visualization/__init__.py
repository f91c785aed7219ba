"""Draws an input as bars, a grid, points, a tree or a graph, by its spec or an inferred layout.

The result's types are declared in site/pages/stress/visualization/figures.ts.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import TypedDict

from puzzlepad.core.errors import InputError
from puzzlepad.core.messages import Message
from puzzlepad.spec.inference.samples.input_layout import list_input_layouts
from puzzlepad.spec.reader import read_input
from puzzlepad.spec.syntax.parser import parse_spec
from puzzlepad.stress.visualization import bars, graphs, grid, points
from puzzlepad.stress.visualization.cases import Case, list_cases
from puzzlepad.stress.visualization.figures import (
    Drawing,
    Geometry,
    format_label,
    format_value,
    join_captions,
)
from puzzlepad.stress.visualization.queries import list_queries

MAX_CHARS = 20_000
MAX_LINES = 400
MAX_CASES = 12
MAX_TITLE_VALUES = 8

# In order of preference, where several kinds fit.
_DRAW_FUNCTIONS: dict[str, Callable[[Case], Drawing | None]] = {
    "tree": graphs.draw_tree,
    "graph": graphs.draw_graph,
    "grid": grid.draw_case,
    "points": points.draw_case,
    "bars": bars.draw_case,
}


class Visualization(TypedDict):
    guess: str | None
    figures: dict[str, Geometry]


def visualize_input(
    text: str, spec_text: str | None = None, other_inputs: Sequence[str] = ()
) -> Visualization:
    """Returns a figure for each kind that fits `text`, and the likely kind if there is one.

    Unless `text` has the layout of `spec_text`, a layout is inferred from it and `other_inputs`.
    """
    figures: dict[str, Geometry] = {}
    guesses: list[str | None] = []
    is_small = len(text) <= MAX_CHARS and text.count("\n") <= MAX_LINES
    for cases in _list_readings(text, spec_text, other_inputs) if is_small else ():
        likely_kinds = []
        for kind, draw_case in _DRAW_FUNCTIONS.items():
            drawings = list(map(draw_case, cases[:MAX_CASES]))
            if any(drawings) and kind not in figures:
                figures[kind] = _build_figure(cases, drawings)
            likely_kinds += [kind for drawing in drawings if drawing and drawing.is_likely]
        if not guesses or any(case.list_tables() for case in cases) or likely_kinds:
            guesses.append(next(iter(likely_kinds), None))
    return {"guess": _reconcile_guesses(guesses), "figures": figures}


def _reconcile_guesses(guesses: list[str | None]) -> str | None:
    """`guesses` has the likely kind of the best layout, and of each other that has an array."""
    kinds = set(guesses)
    # A format that counts its edges is not only for trees, and a grid is rarely a valid edge list.
    if kinds == {"tree", "graph"} or (kinds == {"graph", "grid"} and guesses[0] == "graph"):
        return "graph"
    return guesses[0] if len(kinds) == 1 else None


def _list_readings(
    text: str, spec_text: str | None, other_inputs: Sequence[str]
) -> list[list[Case]]:
    """Returns the cases of `text` under each layout that it may have, the most likely first."""
    with suppress(InputError):
        if spec_text:
            spec = parse_spec(spec_text)
            return [list(list_cases(spec, read_input(spec, text), is_inferred=False))]
    layouts = list_input_layouts(text, other_inputs)
    return [list(list_cases(each.spec, each.values, is_inferred=True)) for each in layouts]


def _build_figure(cases: list[Case], drawings: list[Drawing | None]) -> Geometry:
    drawn = [(index, drawing) for index, drawing in enumerate(drawings) if drawing]
    caption = drawn[0][1].caption
    if len(cases) > 1:
        key = "picture.cases" if len(drawn) == len(cases) else "picture.some_cases"
        caption = join_captions(Message(key, n=len(cases), drawn=len(drawn)), caption)
    geometries = [
        {
            **drawing.build_geometry(),
            "number": index + 1 if len(cases) > 1 else None,
            "title": _format_scalars(cases[index]),
            "queries": list_queries(cases[index], drawing),
        }
        for index, drawing in drawn
    ]
    return {"caption": caption, "cases": geometries}


def _format_scalars(case: Case) -> str:
    """Returns a text such as "N = 3, K = 2". An inferred layout's names would mean nothing."""
    texts = [
        f"{variable.name} = {format_label(format_value(value))}"
        for variable, value in case.list_values(0)
        if value is not None and variable.kind != "string" and not case.is_inferred
    ]
    return ", ".join(texts[:MAX_TITLE_VALUES])
