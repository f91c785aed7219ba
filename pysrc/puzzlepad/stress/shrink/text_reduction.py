"""Shrinks an input by editing its text: by the spec, or by a guessed layout and the validator."""

from collections.abc import Callable, Iterator
from random import Random

from puzzlepad.engine.problem import ShrinkContext
from puzzlepad.engine.scheduler import Steps
from puzzlepad.spec.inference.samples.input_layout import list_input_layouts
from puzzlepad.spec.model import InputSpec
from puzzlepad.spec.shrink.editor import InputEditor
from puzzlepad.spec.shrink.token_editor import TokenEditor
from puzzlepad.stress.shrink.layout_reduction import LayoutReducer, is_small_input

MAX_INFERRED_LAYOUTS = 3  # For one input.


class TextReductionPass:
    """With `has_validator`, it also tries edits that `spec` does not vouch for."""

    def __init__(
        self, context: ShrinkContext, seed: int, spec: InputSpec | None, *, has_validator: bool
    ) -> None:
        self._context = context
        self._rng = Random(f"cut {seed}")  # Changing the salt changes every seed's result.
        self._spec_editor = InputEditor(spec) if spec else None
        self._has_validator = has_validator
        # Earlier layouts are kept, since a larger input is better evidence. The keys are specs.
        self._inferred_editors: dict[str, InputEditor] = {}
        self._inferred_inputs: set[str] = set()

    def delete_chunks(self) -> Steps[None]:
        while (yield from self._apply_step(LayoutReducer.delete_items, is_quick=True)):
            pass

    def minimize_text(self) -> Steps[None]:
        context, has_shrunk = self._context, True
        while has_shrunk and not context.is_slow:
            has_shrunk = yield from self._apply_step(LayoutReducer.delete_items)
            if not has_shrunk:
                has_shrunk = yield from self._apply_step(LayoutReducer.lower_values)
            if not has_shrunk and is_small_input(context.best.text):
                has_shrunk = yield from self._apply_step(
                    lambda reducer: reducer.mutate_reductions(self._rng), max_layout_count=1
                )

    def _apply_step(
        self,
        step: Callable[[LayoutReducer], Steps[None]],
        *,
        is_quick: bool = False,
        max_layout_count: int | None = None,
    ) -> Steps[bool]:
        """Runs `step` with each layout until one shrinks the input, and returns whether one did.

        A large input is edited only by the first layout that gives valid edits.
        """
        best, layout_count = self._context.best, 0
        for editor in self._list_editors(best.text):
            if (values := editor.read_values(best.text)) is None:
                continue
            reducer = LayoutReducer(self._context, editor, values, is_quick=is_quick)
            yield from step(reducer)
            if self._context.best is not best:
                return True
            layout_count += reducer.valid_edit_count > 0
            if layout_count == (max_layout_count if is_small_input(best.text) else 1):
                break
        return False

    def _list_editors(self, text: str) -> Iterator[InputEditor]:
        """Yields the most reliable first, and infers a layout only when it is reached."""
        if self._spec_editor:
            yield self._spec_editor
        if not self._has_validator:
            return
        yield from list(self._inferred_editors.values())
        if text not in self._inferred_inputs:
            self._inferred_inputs.add(text)
            for layout in list_input_layouts(text)[:MAX_INFERRED_LAYOUTS]:
                if layout.text not in self._inferred_editors:
                    self._inferred_editors[layout.text] = InputEditor(layout.spec, is_inferred=True)
                    yield self._inferred_editors[layout.text]
        yield TokenEditor()
