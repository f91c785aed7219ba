"""Infers the structure of one input that has no spec, for the shrinker, messages and pictures."""

from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from puzzlepad.spec.inference.samples.candidates import LayoutCandidate
from puzzlepad.spec.inference.samples.evidence import Evidence
from puzzlepad.spec.inference.samples.graph_guesses import list_graph_shapes
from puzzlepad.spec.inference.samples.layout_search import QUICK_LIMITS, list_layouts
from puzzlepad.spec.inference.samples.strings import list_length_proposals
from puzzlepad.spec.model import InputSpec, Values
from puzzlepad.spec.reader import read_input
from puzzlepad.spec.syntax.parser import parse_spec

AMBIGUITY_COST = 1.5  # Layouts within this many bits of the best one are about as likely.
MAX_SHARING_COST = 4.0
MAX_LAYOUTS = 4
MAX_EVIDENCE_CHARS = 50_000  # Of all other inputs together.


class InferredLayout(NamedTuple):
    text: str  # Format lines, kinds, `graph` or `tree` lines, and equations such as `|S| = N`.
    spec: InputSpec
    values: Values
    is_ambiguous: bool  # Whether another layout explains the inputs about as well.


def infer_layout(text: str, other_inputs: Sequence[str] = ()) -> InferredLayout | None:
    """Returns the most likely layout of the input `text`, or None if none was found.

    `other_inputs` are inputs of the same problem, which settle what small values leave open. They
    are ignored if they have another format.
    """
    candidates, inputs = _find_candidates(text, other_inputs)
    return _build_layout(candidates[0], inputs, len(candidates) > 1) if candidates else None


def list_input_layouts(text: str, other_inputs: Sequence[str] = ()) -> list[InferredLayout]:
    """Returns the result of `infer_layout`, and then the layouts that are about as likely."""
    candidates, inputs = _find_candidates(text, other_inputs)
    return [_build_layout(each, inputs, len(candidates) > 1) for each in candidates]


def _find_candidates(
    text: str, other_inputs: Sequence[str]
) -> tuple[list[LayoutCandidate], list[str]]:
    """Returns the most likely layouts, and the inputs that they read, with `text` first."""
    if not text.removeprefix("\ufeff").strip():
        return [], []
    inputs, size = [text], 0
    for other in dict.fromkeys(other_inputs):
        if other.removeprefix("\ufeff").strip() and size + len(other) <= MAX_EVIDENCE_CHARS:
            inputs.append(other)
            size += len(other)
    candidates = list_layouts(inputs, limits=QUICK_LIMITS)
    if len(inputs) > 1 and not (candidates and _is_shared_format(candidates[0], inputs)):
        return _find_candidates(text, ())
    max_cost = candidates[0].cost + AMBIGUITY_COST if candidates else 0
    return [each for each in candidates[:MAX_LAYOUTS] if each.cost <= max_cost], inputs


def _is_shared_format(shared: LayoutCandidate, inputs: Sequence[str]) -> bool:
    """Whether `shared` suits the first of `inputs`, or else the others, nearly as their own does.

    A loose layout, such as any lines up to the end, reads inputs of unrelated formats too.
    """
    return any(
        shared.cost <= candidate.cost + MAX_SHARING_COST
        for part in (inputs[1:], inputs[:1])
        for candidate in list_layouts(part, limits=QUICK_LIMITS)[:1]
    )


def _build_layout(
    candidate: LayoutCandidate, inputs: Sequence[str], is_ambiguous: bool
) -> InferredLayout:
    spec = parse_spec(candidate.text)
    input_values = [read_input(spec, each) for each in inputs]
    evidence = Evidence(spec, input_values)
    codes = [shape.format_code() for shape in list_graph_shapes(evidence)]
    for _, proposal in list_length_proposals(evidence):
        codes += islice(filter(evidence.is_satisfied, proposal.codes), 1)
    text = candidate.text + "".join(f"{code}\n" for code in codes)
    return InferredLayout(text, parse_spec(text) if codes else spec, input_values[0], is_ambiguous)
