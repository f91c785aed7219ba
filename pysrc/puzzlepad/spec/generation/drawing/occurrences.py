"""Overwrites values so that each counted item occurs as often as was drawn."""

from collections.abc import Collection, Sequence
from itertools import accumulate, chain
from typing import Any

from puzzlepad.spec.generation.drawing.cells import Cell, get_part, list_paths, set_part
from puzzlepad.spec.generation.drawing.sampler import Sampler
from puzzlepad.spec.generation.planning.plan import Occurrences
from puzzlepad.spec.model import Values


def fit_occurrences(
    values: Values,
    sampler: Sampler,
    counted: Sequence[Occurrences],
    fillers: Sequence[Any],
    fixed_cells: Collection[Cell],
) -> None:
    """All of `counted` have one variable and one depth. `fillers` replace the surplus items."""
    variable, depth = counted[0].variable, counted[0].quantity.depth
    is_text = variable.kind == "string"
    fillers = [x for x in fillers if all(x != each.item for each in counted)]
    for prefix in list(list_paths(values, variable, (), depth)):
        paths = list(list_paths(values, variable, prefix, len(variable.loops)))
        parts = [get_part(values, variable, path) for path in paths]
        items = list(chain.from_iterable(parts)) if is_text else parts
        starts = list(accumulate((len(each) if is_text else 1 for each in parts), initial=0))
        indices_by_path = dict(zip(paths, map(range, starts, starts[1:]), strict=True))
        fixed: set[int] = set()
        for cell in fixed_cells:
            if cell.variable is variable and (indices := indices_by_path.get(cell.path)):
                fixed.update(indices if cell.offset is None else [indices[cell.offset]])
        targets = {each.item: _get_target(values, each, prefix) for each in counted}
        fit_items(sampler, items, targets, fillers, fixed)
        for path, indices in indices_by_path.items():
            part = items[indices.start : indices.stop]
            set_part(values, variable, path, "".join(part) if is_text else part[0])


def _get_target(values: Values, counted: Occurrences, prefix: tuple[int, ...]) -> int:
    target = values[counted.quantity.key]
    for position in prefix:
        target = target[position]
    return int(target or 0)


def fit_items(
    sampler: Sampler, items: list[Any], targets: dict[Any, int], fillers: list[Any], fixed: set[int]
) -> None:
    """Changes `items`, except at the indices `fixed`, toward the counts in `targets`."""
    surplus: list[int] = []
    missing: list[Any] = []
    for item, target in targets.items():
        indices = [index for index, each in enumerate(items) if each == item]
        movable = [index for index in indices if index not in fixed]
        surplus += sampler.shuffle_items(movable)[: max(0, len(indices) - target)]
        missing += [item] * (target - len(indices))
    others = [index for index, each in enumerate(items) if each not in targets]
    if len(missing) > len(surplus):
        free = [index for index in others if index not in fixed]
        surplus += sampler.shuffle_items(free)[: len(missing) - len(surplus)]
    fillers = [items[index] for index in others[:64]] or fillers
    if fillers:
        missing += [sampler.pick_item(fillers) for _ in range(len(surplus) - len(missing))]
    for index, item in zip(sampler.shuffle_items(surplus), missing, strict=False):
        items[index] = item
