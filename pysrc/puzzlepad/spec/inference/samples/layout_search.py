"""Finds the layouts that read all samples, and ranks them."""

from collections.abc import Sequence

from puzzlepad.spec.inference.samples.candidates import LayoutCandidate
from puzzlepad.spec.inference.samples.columns import classify_fields, score_columns
from puzzlepad.spec.inference.samples.enumeration import (
    CompleteLayout,
    SearchLimits,
    enumerate_layouts,
)
from puzzlepad.spec.inference.samples.matching import Sample, collect_columns
from puzzlepad.spec.inference.samples.naming import name_fields
from puzzlepad.spec.inference.samples.read_order.agreement import apply_reads, list_program_reads

MAX_CANDIDATES = 12
THOROUGH_LIMITS = SearchLimits(24, max_cost_gap=8, max_steps=40_000, max_extra_steps=15_000)
QUICK_LIMITS = SearchLimits(16, max_cost_gap=5, max_steps=10_000, max_extra_steps=3_000)
MAX_SCORED_TOKENS = 50_000  # Over all layouts. At least two layouts are scored.


def list_layouts(
    samples: Sequence[str], sources: Sequence[str] = (), limits: SearchLimits = THOROUGH_LIMITS
) -> list[LayoutCandidate]:
    """Returns the layouts that read all `samples`, the cheapest first.

    `sources` are programs that read such inputs. Their order of reading ranks and names layouts.
    """
    parsed_samples = [sample for sample in map(Sample, dict.fromkeys(samples)) if sample.rows]
    if not parsed_samples:
        return []
    token_count = sum(sample.token_count for sample in parsed_samples)
    max_count = min(limits.max_layouts, 2 + MAX_SCORED_TOKENS // token_count)
    layouts = enumerate_layouts(parsed_samples, limits._replace(max_layouts=max_count))
    candidates = list(filter(None, (_complete_layout(each, parsed_samples) for each in layouts)))
    if programs := list_program_reads(sources):
        candidates = [apply_reads(candidate, programs) for candidate in candidates]
    return sorted(candidates, key=lambda candidate: candidate.cost)[:MAX_CANDIDATES]


def _complete_layout(layout: CompleteLayout, samples: Sequence[Sample]) -> LayoutCandidate | None:
    cost, nodes = layout
    if not (columns := collect_columns(nodes, samples)):
        return None
    kinds = classify_fields(nodes, columns)
    names = name_fields(nodes, columns.alternatives, kinds)
    if not names or not all(columns.tokens[field] for field in names):
        return None
    cost += score_columns(nodes, columns, kinds)
    return LayoutCandidate(cost, nodes, columns.alternatives, kinds, names)
