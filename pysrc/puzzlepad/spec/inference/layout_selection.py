"""Chooses the input's layout from those that the statement describes and that fit the samples."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice
from typing import Any, NamedTuple

from puzzlepad.core.errors import InputError
from puzzlepad.core.messages import Message
from puzzlepad.spec.inference.alignment import Alignment, align_outline
from puzzlepad.spec.inference.codes import list_counters
from puzzlepad.spec.inference.outline import UNKNOWN_COUNT, Outline, Slot
from puzzlepad.spec.inference.outline_layouts import OutlineWriter
from puzzlepad.spec.inference.samples.candidates import LayoutCandidate
from puzzlepad.spec.inference.samples.evidence import Evidence
from puzzlepad.spec.inference.samples.layout_search import list_layouts
from puzzlepad.spec.model import InputSpec, Line, walk_layout
from puzzlepad.spec.reader import INTEGER, REAL, read_input
from puzzlepad.spec.syntax.parser import parse_spec

MAX_REPAIR_COUNT = 6
_SCORE_PER_BIT = 0.12  # Converts a sample layout's cost to the scale of `Alignment.score`.
_DECISIVE_COST = 3.0
_MAX_COST_PENALTY = 5.0
_GUESSED_OUTLINE_PENALTY = 1.5


class Layout(NamedTuple):
    format_lines: list[str]
    kind_lines: list[str]
    slots: dict[str, Slot]  # What the statement says of each variable, by its name.
    doubt: Message | None = None  # Why the layout is a guess.


def select_layout(outline: Outline, samples: Sequence[str], sources: Sequence[str]) -> Layout:
    """Raises InputError if the statement describes no layout, and none fits `samples`."""
    stated_layouts = []
    shown_layouts = _list_shown_layouts(outline, samples)
    for layout in chain(shown_layouts, _list_described_layouts(outline, samples)):
        if not layout.doubt:
            return layout
        stated_layouts.append((outline, layout))
    repaired_layouts = (
        (repair, layout)
        for repair in islice(outline.list_repairs(), MAX_REPAIR_COUNT)
        for layout in _list_described_layouts(repair, samples)
    )
    candidates = list_layouts(samples, sources) if samples else []
    scored_layouts = list(_score_candidates(outline, candidates, samples))
    for source, layout in islice(chain(stated_layouts, repaired_layouts), 1):
        spec = parse_spec("\n".join(layout.format_lines + layout.kind_lines))
        score = align_outline(source, spec).score - _GUESSED_OUTLINE_PENALTY
        scored_layouts.append((score, layout))
    if not scored_layouts:
        raise InputError(Message("infer.no_layout" if samples else "infer.no_format"))
    return max(scored_layouts, key=lambda pair: pair[0])[1]


def _list_shown_layouts(outline: Outline, samples: Sequence[str]) -> Iterator[Layout]:
    """Yields the layout in the statement's format block, if it reads every sample."""
    named_slots = {slot.name: slot for slot in outline.slots if slot.name}
    for lines in outline.formats[:1]:
        doubt = Message("infer.guess.several_formats") if len(outline.formats) > 1 else None
        yield from _fit_kinds(Layout(list(lines), [], named_slots, doubt), samples)


def _list_described_layouts(outline: Outline, samples: Sequence[str]) -> Iterator[Layout]:
    """Yields the layouts that the statement's sentences describe, if they read every sample."""
    if not outline.lines:
        return
    writer = OutlineWriter(outline)
    for text, is_guess in writer.list_variants():
        is_partial = is_guess or outline.formats or outline.is_partial
        doubt = Message("infer.guess.partial_layout") if is_partial else None
        lines = list(filter(None, text.split("\n")))
        if text.startswith("repeat until EOF") and not outline.block and _are_one_line(samples):
            continue  # "Each line has X and Y" alone does not show that there may be several.
        yield from _fit_kinds(Layout(lines, [], writer.slots_by_name, doubt), samples)


def _are_one_line(samples: Sequence[str]) -> bool:
    return bool(samples) and all("\n" not in sample.strip() for sample in samples)


def _fit_kinds(layout: Layout, samples: Sequence[str]) -> Iterator[Layout]:
    """Yields `layout` with the kinds of its values in `samples`, unless it cannot read them."""
    try:
        spec = parse_spec("\n".join(layout.format_lines))
    except InputError:
        return
    counters = list_counters(spec)
    for variable in spec.variables.values():
        variable.kind = "integer" if variable.name in counters else "string"
    sample_values = _read_samples(spec, samples)
    if sample_values is None:
        for name in set(_list_line_ends(spec)) - counters:
            slot = layout.slots.get(name)
            spec.variables[name].has_spaces = bool(slot and _may_have_spaces(slot))
        sample_values = _read_samples(spec, samples)
    if sample_values is None:
        return
    if _has_single_column(spec, sample_values):
        return
    kinds = {
        name: _find_kind([token for values in sample_values for token in _flatten(values, name)])
        for name in spec.variables
        if name not in counters
    }
    slots = {name: slot for name, slot in layout.slots.items() if name in spec.variables}
    yield layout._replace(
        kind_lines=[f"{name}: {kind}" for name, kind in kinds.items() if kind != "integer"],
        slots=slots,
    )


def _has_single_column(spec: InputSpec, sample_values: list[dict[str, Any]]) -> bool:
    """Whether `spec` has a grid whose width is 1 in every sample, and so likely no grid."""
    evidence = Evidence(spec, sample_values)
    grids = (variable for variable in evidence.variables if variable.rank == 2)
    return any(set(map(len, evidence.list_groups(grid))) == {1} for grid in grids)


def _may_have_spaces(slot: Slot) -> bool:
    """A stated number of strings is an array, and not one text."""
    return slot.kind == "string" and slot.count in (None, UNKNOWN_COUNT)


def _read_samples(spec: InputSpec, samples: Sequence[str]) -> list[dict[str, Any]] | None:
    try:
        return [read_input(spec, sample) for sample in samples]
    except InputError:
        return None


def _list_line_ends(spec: InputSpec) -> list[str]:
    """Returns the names of the variables that are the last item of their line."""
    items = (node.items[-1] for node in walk_layout(spec.layout) if isinstance(node, Line))
    return [
        variable.name for item in items for variable in spec.variables.values() if item is variable
    ]


def _flatten(values: dict[str, Any], name: str) -> list[str]:
    items = [values.get(name)]
    while any(isinstance(item, list) for item in items):
        items = [each for item in items for each in (item if isinstance(item, list) else [item])]
    return [item for item in items if item is not None]


def _find_kind(tokens: list[str]) -> str:
    if all(map(INTEGER.fullmatch, tokens)):
        return "integer"
    if all(map(REAL.fullmatch, tokens)):
        return "real"
    return "text" if any(len(token.split()) > 1 for token in tokens) else "string"


def _score_candidates(
    outline: Outline, candidates: list[LayoutCandidate], samples: Sequence[str]
) -> Iterator[tuple[float, Layout]]:
    """Yields each of the samples' `candidates` with the statement's names, after its score."""
    for candidate in candidates if outline.lines else candidates[:1]:
        spec = parse_spec(candidate.text)
        alignment = align_outline(outline, spec)
        penalty = min(_MAX_COST_PENALTY, _SCORE_PER_BIT * (candidate.cost - candidates[0].cost))
        if any(variable.rank == 2 for variable in spec.variables.values()):
            penalty += _MAX_COST_PENALTY * _has_single_column(
                spec, _read_samples(spec, samples) or []
            )
        is_clear = candidate is candidates[0] and all(
            other.cost > candidate.cost + _DECISIVE_COST for other in candidates[1:]
        )
        is_certain = alignment.is_complete and (alignment.has_stated_counts or is_clear)
        doubt = None if is_certain else Message("infer.guess.sample_layout")
        yield (
            alignment.score - penalty,
            _apply_alignment(candidate, alignment)._replace(doubt=doubt),
        )


def _apply_alignment(candidate: LayoutCandidate, alignment: Alignment) -> Layout:
    slots = list(alignment.slots.values())
    new_names = {
        name: slot.name
        for name, slot in alignment.slots.items()
        if slot.name and slots.count(slot) == 1
    }
    renamed = candidate.rename_variables(alignment.counter_names | new_names)
    slots_by_name = {
        new_name: alignment.slots[name]
        for name, new_name in zip(candidate.names, renamed.names, strict=True)
        if name in alignment.slots
    }
    return Layout(renamed.format_lines, renamed.kind_lines, slots_by_name)
