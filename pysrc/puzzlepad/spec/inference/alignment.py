"""Aligns the slots of an outline with the variables of a layout, by dynamic programming."""

from itertools import accumulate
from typing import NamedTuple

from puzzlepad.spec.inference.codes import resolve_code
from puzzlepad.spec.inference.outline import UNKNOWN_COUNT, Outline, OutlineLine, Slot
from puzzlepad.spec.model import InputSpec, Line, Loop, Reference, Variable, walk_layout

MAX_ALIGNED_VARIABLES = 40
_MATCH_SCORE = 2.0
_SKIPPED_SLOT_SCORE = -1.5
_SKIPPED_VARIABLE_SCORE = -1.0
_SKIPPED_COLUMN_SCORE = -0.3  # For each further variable of an omitted line.
_COUNT_SCORE = 3.0


class Alignment(NamedTuple):
    slots: dict[str, Slot]  # By the name of the variable. A run of variables may share a slot.
    score: float
    is_complete: bool  # Whether every slot and variable is paired, and no stated count differs.
    has_stated_counts: bool  # Whether the statement gives every loop's count.
    counter_names: dict[str, str]  # The statement's names for counters that it only uses.


class _Path(NamedTuple):
    score: float
    pairs: tuple[tuple[Variable, Slot], ...] = ()


def align_outline(outline: Outline, spec: InputSpec) -> Alignment:
    """Takes O(slots * variables * longest line) time."""
    variables = list(spec.variables.values())[:MAX_ALIGNED_VARIABLES]
    line_indices = _index_lines(spec)
    rows = [line_indices[variable] for variable in variables]
    # `paths[k]` is the best alignment of the slots so far with the first `k` variables.
    skip_scores = _list_skip_scores(rows, len(outline.lines))
    paths = list(map(_Path, accumulate(skip_scores, initial=0.0)))
    for line in outline.lines:
        for slot in line.slots:
            paths = _extend_paths(paths, variables, rows, skip_scores, line, slot)
    score, pairs = paths[-1]
    stated_counts = _list_stated_counts(outline, pairs)
    slots = dict(pairs)
    counter_names = _name_counters(stated_counts, slots)
    named_variables = {slot.name: variable for variable, slot in pairs if slot.name}
    named_variables |= {new: spec.variables[old] for old, new in counter_names.items()}
    agreements = [
        _compare_count(outline, loop, *stated, slots, named_variables)
        for loop, stated in stated_counts.items()
    ]
    is_paired = len(pairs) == len(spec.variables) and {*slots.values()} == {*outline.slots}
    return Alignment(
        {variable.name: slot for variable, slot in pairs},
        score + _COUNT_SCORE * sum(agreements),
        is_paired and all(agreement >= 0 for agreement in agreements),
        all(agreement > 0 for agreement in agreements),
        counter_names,
    )


def _index_lines(spec: InputSpec) -> dict[Variable, int]:
    """Numbers each variable's line. Every form of a query counts as a line."""
    indices: dict[Variable, int] = {}
    line_count = 0
    for node in walk_layout(spec.layout):
        line_count += isinstance(node, Line)
        if isinstance(node, Variable):
            indices.setdefault(node, line_count)
    return indices


def _extend_paths(
    paths: list[_Path],
    variables: list[Variable],
    rows: list[int],
    skip_scores: list[float],
    line: OutlineLine,
    slot: Slot,
) -> list[_Path]:
    """Aligns one more slot. `rows` has the index of each variable's line."""
    extended = [_Path(paths[0].score + _SKIPPED_SLOT_SCORE)]
    for end in range(1, len(paths)):
        options = [
            _Path(extended[-1].score + skip_scores[end - 1], extended[-1].pairs),
            _Path(paths[end].score + _SKIPPED_SLOT_SCORE, paths[end].pairs),
        ]
        for start in range(end - 1, -1, -1):
            run = variables[start:end]
            if len(run) > 1 and (rows[start] != rows[end - 1] or (slot.name and not slot.count)):
                break
            is_first = not start or rows[start - 1] != rows[start]
            is_last = end == len(variables) or rows[end] != rows[start]
            score = _score_run(line, slot, run)
            score += 0.75 if is_first == (slot is line.slots[0]) else -0.75
            score += 0.5 if is_last == (slot is line.slots[-1]) else -0.5
            pairs = paths[start].pairs + tuple((variable, slot) for variable in run)
            options.append(_Path(paths[start].score + score, pairs))
        extended.append(max(options, key=lambda path: path.score))
    return extended


def _list_skip_scores(rows: list[int], described_line_count: int) -> list[float]:
    """A line that the statement omits costs about the same as an array or as several scalars."""
    return [
        _SKIPPED_COLUMN_SCORE
        if row > described_line_count and row in rows[:index]
        else _SKIPPED_VARIABLE_SCORE
        for index, row in enumerate(rows)
    ]


def _score_run(line: OutlineLine, slot: Slot, run: list[Variable]) -> float:
    variable = run[0]
    is_array, is_row = bool(_get_inline_loop(variable)), bool(_get_row_loop(variable))
    score = _MATCH_SCORE
    if line.row_count:
        score += 1 if is_row else -1 if is_array else -2.5
    elif is_row and variable.rank > is_array:
        score -= 0.5 if slot.count else 1
    if slot.count:
        is_run = is_array or variable.kind == "string" or slot.count == str(len(run))
        is_run |= slot.count == UNKNOWN_COUNT and len(run) > 1 and bool(line.row_count)
        score += 1 if is_run else -0.5
    elif is_array and slot.name:
        score -= 1.5
    if slot.kind and (slot.kind == "string") != (variable.kind == "string"):
        score -= 1
    if variable.has_spaces and slot.kind != "string":
        score -= 1
    return score - (3 if slot.counted_nouns and (is_array or len(run) > 1) else 0)


def _list_stated_counts(
    outline: Outline, pairs: tuple[tuple[Variable, Slot], ...]
) -> dict[Loop, tuple[str | None, Slot]]:
    """Returns what the statement gives as each loop's count, and the first slot in the loop."""
    lines = {slot: line for line in outline.lines for slot in line.slots}
    stated_counts: dict[Loop, tuple[str | None, Slot]] = {}
    for variable, slot in reversed(pairs):
        row_count = lines[slot].row_count
        if row_loop := _get_row_loop(variable):
            stated_counts[row_loop] = row_count, slot
        if inline_loop := _get_inline_loop(variable):
            stated_counts[inline_loop] = slot.count, slot
    return stated_counts


def _name_counters(
    stated_counts: dict[Loop, tuple[str | None, Slot]], slots: dict[Variable, Slot]
) -> dict[str, str]:
    """Maps each unnamed counter to its loop's stated count, if that is a name of no slot."""
    known_names = {slot.name.lower() for slot in slots.values() if slot.name}
    counters = {
        count: counter
        for loop, (count, _) in stated_counts.items()
        if count and count.isalpha() and count.lower() not in known_names
        if (counter := _get_counter(loop)) and not (counter in slots and slots[counter].name)
    }
    return {counter.name: count for count, counter in counters.items()}


def _compare_count(
    outline: Outline,
    loop: Loop,
    count: str | None,
    slot: Slot,
    slots: dict[Variable, Slot],
    named_variables: dict[str, Variable],
) -> float:
    """Returns from 1, if the statement gives the count of `loop`, to -1, if it gives another."""
    is_stated = count and count != UNKNOWN_COUNT
    if is_stated and (expected := resolve_code(count or "", named_variables, loop.chain[:-1])):
        return 1 if expected == loop.count else -1
    counter = _get_counter(loop)
    counter_slot = slots.get(counter) if counter else None
    if counter and counter_slot and counter_slot is outline.case_counter:
        return 0.5 if not loop.parent and loop.line == counter.line + 1 else -0.5
    if loop.is_inline and loop.parent and "query" in slot.nouns and counter and not counter.rank:
        return -0.5  # A query's width equals an earlier number only by coincidence.
    if counter_slot and counter_slot.counted_nouns & slot.nouns:
        return 0.5
    if loop.count is None and outline.block and outline.block.end != "count":
        return 0.5 if bool(loop.sentinel) == (outline.block.end == "sentinel") else 0
    if loop.count is None and not loop.is_inline and count != UNKNOWN_COUNT:
        return -0.8  # The statement would have said how such a loop ends.
    return 0 if counter else -0.2


def _get_counter(loop: Loop) -> Variable | None:
    return loop.count.variable if isinstance(loop.count, Reference) else None


def _get_row_loop(variable: Variable) -> Loop | None:
    """Returns the innermost loop over lines around `variable`."""
    return next((loop for loop in reversed(variable.loops) if not loop.is_inline), None)


def _get_inline_loop(variable: Variable) -> Loop | None:
    return variable.loops[-1] if variable.loops and variable.loops[-1].is_inline else None
