"""Shrinks the best input by the edits of one layout."""

from collections.abc import Iterable
from itertools import islice
from random import Random

from puzzlepad.core.messages import Message
from puzzlepad.engine.cases import TestCase
from puzzlepad.engine.problem import ShrinkContext
from puzzlepad.engine.scheduler import Steps
from puzzlepad.spec.model import Values
from puzzlepad.spec.shrink.cells import read_cells
from puzzlepad.spec.shrink.editor import InputEditor, ItemList, ItemLister
from puzzlepad.spec.shrink.mutation import mutate_values
from puzzlepad.stress.generation.invocation import Provenance
from puzzlepad.stress.shrink.number_search import MAX_SEARCHED_TOKENS, Attempt, minimize_numbers
from puzzlepad.stress.shrink.sort_key import count_tokens, get_sort_key
from puzzlepad.stress.shrink.text_numbers import TextNumberEditor

MAX_SMALL_TOKENS = 60  # Up to this size, every edit is tried.
MAX_SMALL_CHARS = 1_000
MIN_LARGE_CHARS = 20_000
QUICK_CHUNK_COUNT, THOROUGH_CHUNK_COUNT = 8, 64
MAX_LISTS = 12  # Of one dimension in a large input, such as the arrays of different cases.
MUTATION_COUNT = 400
MIN_TRUNCATED_ITEMS = 1_000
# A long list is first truncated to its length divided by each of these.
TRUNCATION_DIVISORS = (1_000, 100, 10)


def is_small_input(text: str) -> bool:
    return len(text) <= MAX_SMALL_CHARS and count_tokens(text) <= MAX_SMALL_TOKENS


class LayoutReducer:
    """`values` are those of `context.best`, as `editor` reads them."""

    def __init__(
        self, context: ShrinkContext, editor: InputEditor, values: Values, *, is_quick: bool
    ) -> None:
        self.valid_edit_count = 0
        self._context = context
        self._editor = editor
        self._is_quick = is_quick
        self._max_chunk_count = QUICK_CHUNK_COUNT if is_quick else THOROUGH_CHUNK_COUNT
        self._load_best_input(values)

    def delete_items(self) -> Steps[None]:
        for dimension in self._editor.structure.dimensions:
            max_count = MAX_SMALL_TOKENS if self._is_small else MAX_LISTS
            for list_items in self._editor.list_deletions(dimension, self._values, max_count):
                yield from self._edit_chunks(list_items)

    def lower_values(self) -> Steps[None]:
        for list_items in self._editor.list_simplifications():
            yield from self._edit_chunks(list_items)
        if self._key[0] > MAX_SEARCHED_TOKENS:
            return
        yield from self._try_edits(self._editor.list_substitutions(self._values))
        numbers = TextNumberEditor(self._editor, lambda: self._values, self._try_edits)
        yield from numbers.round_reals()
        yield from minimize_numbers(numbers, self._context.best, numbers.list_groups())

    def mutate_reductions(self, rng: Random) -> Steps[None]:
        """Mutates the values of passing deletions, since a smaller failure may need new values."""
        key = self._key
        yield from self.delete_items()  # The engine has the results already.
        if not (templates := list(self._passing_reductions.values())) or key != self._key:
            return
        examples = {
            variable: list(read_cells(self._values, variable).values())
            for variable in self._editor.value_variables
        }
        mutations = (
            mutate_values(rng.choice(templates), examples, rng) for _ in range(4 * MUTATION_COUNT)
        )
        yield from self._try_together(islice(self._editor.write_edits(mutations), MUTATION_COUNT))

    def _edit_chunks(self, list_items: ItemLister) -> Steps[None]:
        """Edits chunks from the end backward, from half of the items down to single items."""
        count, propose_edits = yield from self._truncate_items(list_items)
        length, initial_valid_count = (count + 1) // 2, self.valid_edit_count
        while self._is_worth_trying(length, count, self.valid_edit_count > initial_valid_count):
            stop = count
            while stop > 0:
                chunk = range(max(0, stop - length), stop)
                if (yield from self._try_edits(propose_edits(chunk))) is Attempt.SHRUNK:
                    count, propose_edits = list_items(self._values)
                    stop = min(chunk.start, count)
                elif not self._is_small and count > length * self._max_chunk_count:
                    break  # There are too many chunks of this length to try them all.
                else:
                    stop -= 1 if self._is_small and length <= 4 else length
            length = min((length + 1) // 2 if length > 4 else length - 1, count)

    def _truncate_items(self, list_items: ItemLister) -> Steps[ItemList]:
        """A truncated input runs much faster than a halved one, and may save ten bisections."""
        items = list_items(self._values)
        can_truncate = items.size >= MIN_TRUNCATED_ITEMS and not self._context.is_slow
        for divisor in TRUNCATION_DIVISORS if can_truncate else ():
            edits = items.propose_edits(range(items.size // divisor, items.size))
            if (yield from self._try_edits(edits)) is Attempt.SHRUNK:
                return list_items(self._values)
        return items

    def _is_worth_trying(self, length: int, count: int, has_valid_edit: bool) -> bool:
        """Whether chunks of `length` out of `count` items are likely to repay their runs."""
        if not length or 4 * length > count:
            return length > 0
        if self._context.is_slow or (self._is_quick and self._is_large):
            return 4 * length == count  # Another dimension may allow larger steps.
        return has_valid_edit or self._is_small or not (self._is_quick or self._is_large)

    def _try_edits(self, edits: Iterable[Values]) -> Steps[Attempt]:
        """Tries `edits`. For a large input, whose runs are slow, stops at the first valid edit."""
        candidates = self._editor.write_edits(edits)
        for batch in ([each] for each in candidates) if self._is_large else [candidates]:
            if (attempt := (yield from self._try_together(batch))) is not Attempt.REJECTED:
                self.valid_edit_count += 1
                return attempt
        return Attempt.REJECTED

    def _try_together(self, candidates: Iterable[tuple[str, Values]]) -> Steps[Attempt]:
        edits = {text: values for text, values in candidates if get_sort_key(text) < self._key}
        source = Message("hunt.source.shrinking")
        cases = (TestCase(text, source, Provenance()) for text in edits)
        if (yield from self._context.try_candidates(cases)):
            self._load_best_input(edits[self._context.best.text])
            return Attempt.SHRUNK
        passing_texts = list(filter(self._context.has_passed, edits))
        for text in passing_texts if self._is_small else ():
            if count_tokens(text) < self._key[0]:
                self._passing_reductions[text] = edits[text]
        return Attempt.PASSED if passing_texts else Attempt.REJECTED

    def _load_best_input(self, values: Values) -> None:
        text = self._context.best.text
        self._values, self._key, self._is_small = values, get_sort_key(text), is_small_input(text)
        self._is_large = self._key[0] > MAX_SEARCHED_TOKENS or len(text) > MIN_LARGE_CHARS
        self._passing_reductions: dict[str, Values] = {}  # The shorter edits that passed, by text.
