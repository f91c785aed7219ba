"""Finds the arrays that only repeat values of an earlier array. No constraint generates those."""

from collections.abc import Mapping, Sequence
from itertools import combinations

from puzzlepad.spec.inference.draft import SpecDraft
from puzzlepad.spec.inference.outline import Slot
from puzzlepad.spec.inference.readings import Reading
from puzzlepad.spec.inference.samples.evidence import Evidence
from puzzlepad.spec.model import Variable
from puzzlepad.spec.statement.model import Sentence

MAX_ARRAY_COUNT = 8
MIN_VALUE_COUNT = 3  # Different values that the later array repeats.
MIN_SPARSITY = 4  # The range of numbers, divided by their count. Dense ones repeat by chance.


def list_reference_sentences(
    draft: SpecDraft, slots: Mapping[str, Slot], readings: Sequence[Reading]
) -> list[Sentence]:
    """Returns the sentence that introduces each such array, to be quoted."""
    evidence = Evidence(draft.typed_spec, draft.read_samples(draft.typed_spec))
    arrays = [each for each in evidence.variables if each.rank == 1][:MAX_ARRAY_COUNT]
    return [
        readings[min(slots[later.name].reading_indices)].sentence
        for earlier, later in combinations(arrays, 2)
        if later.name in slots and _repeats_values(later, earlier, evidence)
    ]


def _repeats_values(later: Variable, earlier: Variable, evidence: Evidence) -> bool:
    values = set(evidence.get_column(later))
    if later.loops == earlier.loops or len(values) < MIN_VALUE_COUNT:
        return False
    groups = zip(evidence.list_groups(later), evidence.list_groups(earlier), strict=False)
    is_sparse = later.kind == "string" or max(values) - min(values) >= MIN_SPARSITY * len(values)
    return is_sparse and all(set(subset) <= set(superset) for subset, superset in groups)
