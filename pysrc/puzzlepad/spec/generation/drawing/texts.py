"""Turns the drawn quantities into a spec's values: reals and strings."""

from collections.abc import Iterator
from decimal import Decimal
from itertools import product
from typing import Any

from puzzlepad.spec.generation.drawing.sampler import Sampler
from puzzlepad.spec.generation.drawing.state import DrawError, DrawState
from puzzlepad.spec.generation.drawing.words import WordDrawer
from puzzlepad.spec.generation.planning.plan import (
    DESCENDING_PROPERTIES,
    DISTINCT_PROPERTIES,
    TextRules,
)
from puzzlepad.spec.generation.planning.quantities import Quantity
from puzzlepad.spec.properties import ORDER_BY_PROPERTY

MAX_REDRAW_COUNT = 12
WORD_OPERATIONS = 20  # Of drawing one word again. See `OperationBudget`.
MAX_LISTED_WORD_COUNT = 1 << 17  # Of the words of one length that are listed to find unused ones.


def _map_nested(items: Any, depth: int, function: Any) -> Any:
    """Applies `function` to each value in lists that are nested `depth` deep, unless it is None."""
    if items is None or not depth:
        return None if items is None else function(items)
    if depth == 1:
        return [None if each is None else function(each) for each in items]
    return [_map_nested(each, depth - 1, function) for each in items]


def store_reals(state: DrawState, quantity: Quantity, min_decimals: int) -> None:
    assert quantity.variable
    max_decimals = len(str(quantity.unit)) - 1

    def make_real(units: int) -> Decimal:
        decimals = max_decimals
        while decimals > min_decimals and units % 10 == 0:
            units, decimals = units // 10, decimals - 1
        return Decimal(f"{units}E-{decimals}")

    state.values[quantity.variable.name] = _map_nested(
        state.values[quantity.key], quantity.depth, make_real
    )


class StringDrawer:
    """Draws the strings of one variable, whose lengths are the values of `length`."""

    def __init__(
        self, state: DrawState, sampler: Sampler, length: Quantity, rules: TextRules
    ) -> None:
        assert length.variable
        self._state, self._sampler, self._length, self._rules = state, sampler, length, rules
        self._name = length.variable.name
        self._words = WordDrawer(sampler, length.variable, rules)
        self._used: set[str] = set()
        self._unused: dict[int, Iterator[str]] = {}  # By their length, in a random order.

    def store_strings(self) -> None:
        state, length, name = self._state, self._length, self._name
        state.values[name] = _map_nested(
            state.values[length.key], length.depth, self._words.draw_word
        )
        properties = [] if self._sampler.is_exhaustive else self._rules.properties
        distinct = [x for x in properties if x.name in DISTINCT_PROPERTIES]
        if distinct or (self._rules.excluded and not self._sampler.is_exhaustive):
            depth = min((len(each.loops) for each in distinct), default=0)
            for _ in state.iterate_paths(name, length.loops[:depth]):
                self._used, self._unused = set(self._rules.excluded), {}
                for _ in state.iterate_paths(name, length.loops[depth:]):
                    self._replace_used_word(is_distinct=bool(distinct))
        for each in properties:
            if each.name in ORDER_BY_PROPERTY and len(each.variables) == 1:
                for _ in state.iterate_paths(name, each.loops):
                    words = state.get_value(name, len(each.loops))
                    if words and None not in words:
                        words.sort(reverse=each.name in DESCENDING_PROPERTIES)

    def _replace_used_word(self, *, is_distinct: bool) -> None:
        state = self._state
        word = state.get_value(self._name, self._length.depth)
        if word in self._used:
            word = next(filter(self._is_unused, self._list_candidates(len(word))), word)
            state.set_value(self._name, word)
        if is_distinct and word:
            self._used.add(word)

    def _is_unused(self, word: str) -> bool:
        self._state.budget.spend_operations(WORD_OPERATIONS + len(word))
        return word not in self._used

    def _list_candidates(self, length: int) -> Iterator[str]:
        """Yields words of `length`, and then of the nearest other lengths that are allowed."""
        yield from self._list_words(length)
        self._state.budget.spend_operations(WORD_OPERATIONS * MAX_REDRAW_COUNT)
        try:
            domain = self._state.find_domain(self._length)
        except DrawError:
            return
        start = domain.find_index(length)
        for distance, sign in product(range(1, MAX_REDRAW_COUNT), (1, -1)):
            if 0 <= start + sign * distance < domain.size:
                yield from self._list_words(domain.get_value(start + sign * distance))

    def _list_words(self, length: int) -> Iterator[str]:
        rules, letters = self._rules, self._words.alphabet.replace(" ", "")
        if length not in self._unused:
            for _ in range(MAX_REDRAW_COUNT):
                yield self._words.draw_word(length, is_uniform=True)
            is_few = length < 20 and len(letters) ** length <= MAX_LISTED_WORD_COUNT
            if rules.members:
                words = [each for each in rules.members if len(each) == length]
            elif is_few and not rules.pattern:
                words = list(map("".join, product(letters, repeat=length)))
            else:
                return
            self._unused[length] = iter(self._sampler.shuffle_items(words))
        while word := next(self._unused[length], None):
            yield word
