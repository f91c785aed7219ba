"""Lists all of a spec's inputs, the smallest first, by replaying the builder's choices."""

from collections.abc import Iterator
from random import Random

from puzzlepad.spec.generation.drawing.budget import (
    MAX_STARTUP_OPERATIONS,
    BudgetError,
    OperationBudget,
)
from puzzlepad.spec.generation.drawing.builder import InputBuilder
from puzzlepad.spec.generation.drawing.domain import Domain
from puzzlepad.spec.generation.drawing.sampler import Profile, Sampler
from puzzlepad.spec.generation.drawing.state import DrawError
from puzzlepad.spec.generation.planning.quantities import Quantity

MAX_CHOICE_COUNT = 300  # Of one input. A larger one is not enumerated.


class _TooManyChoicesError(Exception):
    pass


class _ExhaustiveSampler(Sampler):
    """Takes the first `width` options of each choice, in lexicographic order over the runs."""

    is_exhaustive = True

    def __init__(self, width: int) -> None:
        super().__init__(Random(0), Profile(width, width, "tiny", is_exact=True))
        self.is_complete = True  # Whether no choice has had more than `width` options.
        self.width = width
        self._choices: list[list[int]] = []  # The index taken, and the number of options.
        self.choice_count = 0  # The choices that the current run has made.

    def advance_choices(self) -> bool:
        """Prepares the next run. Returns False after the last."""
        choices = self._choices
        del choices[self.choice_count :]
        while choices and choices[-1][0] + 1 >= choices[-1][1]:
            choices.pop()
        if choices:
            choices[-1][0] += 1
        self.choice_count = 0
        return bool(choices)

    def pick_index(self, size: int) -> int:
        self.is_complete &= size <= self.width
        if self.choice_count == len(self._choices):
            if self.choice_count == MAX_CHOICE_COUNT:
                raise _TooManyChoicesError
            self._choices.append([0, min(size, self.width)])
        self.choice_count += 1
        return self._choices[self.choice_count - 1][0]

    def list_indices(self, start: int, size: int, count: int) -> list[int]:
        return [start + self.pick_index(size) for _ in range(count)]

    def pick_value_index(self, quantity: Quantity, domain: Domain) -> int:
        width = max(1, self.width - 2) if quantity.is_case_count else self.width
        self.is_complete &= domain.size <= width
        start, width = domain.find_window(width)
        return start + self.pick_index(width)


class Enumeration:
    """Each round allows more values per choice, and so repeats the inputs of the last."""

    def __init__(self, builder: InputBuilder, first_width: int = 1) -> None:
        self.is_complete = False  # Whether every input has been listed.
        self._builder = builder
        self._sampler: _ExhaustiveSampler | None = _ExhaustiveSampler(first_width)

    def list_inputs(self, step_budget: int) -> Iterator[str]:
        """Continues from where the last call stopped. A step is one choice, or one attempt."""
        budget = OperationBudget(MAX_STARTUP_OPERATIONS)
        while step_budget > 0 and (sampler := self._sampler):
            try:
                text = self._builder.build_input(sampler, budget)
            except DrawError:
                text = None
            except (_TooManyChoicesError, BudgetError):
                self._sampler = None
                return
            step_budget -= sampler.choice_count + 1
            if not sampler.advance_choices():
                self.is_complete = sampler.is_complete
                width = sampler.width + max(1, sampler.width // 2)
                self._sampler = None if self.is_complete else _ExhaustiveSampler(width)
            if text:
                yield text
