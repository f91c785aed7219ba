"""Chooses the alternative of each line that has several, and clears the others' variables."""

from puzzlepad.spec.generation.drawing.sampler import Sampler
from puzzlepad.spec.generation.drawing.state import DrawError, DrawState
from puzzlepad.spec.model import Choice, Loop, Variable, walk_layout


def store_choices(
    state: DrawState, sampler: Sampler, choice: Choice, loops: tuple[Loop, ...]
) -> None:
    """Every variable of `choice` has been drawn, or is None if it had no valid value."""
    names = [
        [each.name for each in walk_layout((line,)) if isinstance(each, Variable)]
        for line in choice.alternatives
    ]
    options = list(range(len(names)))
    if not sampler.is_exhaustive and sampler.draw_boolean(0.5):
        options += [sampler.pick_item(options)] * sampler.pick_item((1, 2, 6))
    values, depth = state.values, len(loops)
    if not loops:  # It is then handled as a column of one row.
        columns = {name: [values[name]] for name in choice.names}
        [values[choice.selector]] = _choose_rows(sampler, choice, names, options, columns, 1)
        values.update((name, column[0]) for name, column in columns.items())
        return
    for _ in state.iterate_paths(choice.selector, loops[:-1]):
        columns = {name: state.get_value(name, depth - 1) for name in choice.names}
        count = len(state.get_value(choice.selector, depth - 1))
        state.set_value(
            choice.selector, _choose_rows(sampler, choice, names, options, columns, count)
        )


def _choose_rows(
    sampler: Sampler,
    choice: Choice,
    names: list[list[str]],
    options: list[int],
    columns: dict[str, list[object]],
    count: int,
) -> list[int]:
    """Returns each row's alternative. `names` has the variables of each alternative."""
    selectors = [options[each] for each in sampler.list_indices(0, len(options), count)]
    if any(_has_gap(column) for column in columns.values()):
        for row, selector in enumerate(selectors):
            available = [
                x for x in options if not any(_has_gap([columns[y][row]]) for y in names[x])
            ]
            if not available:
                raise DrawError(choice.line)
            selectors[row] = selector if selector in available else sampler.pick_item(available)
    for name, column in columns.items():
        is_kept = [name in each for each in names]
        if not all(is_kept):
            column[:] = [
                x if is_kept[at] else None for x, at in zip(column, selectors, strict=True)
            ]
    return selectors


def _has_gap(column: list[object]) -> bool:
    has_arrays = bool(column) and isinstance(column[0], list)
    return None in column or (has_arrays and any(None in each for each in column))  # type: ignore[operator]
