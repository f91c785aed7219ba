"""Edits the numbers that a generator prints, by solving for the choices behind them.

The generator is a black box. It may offset, scale or round a choice, take its remainder, or apply a
curve to it, so the function from a choice to its number is sampled by running the generator alone.
"""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple, Protocol

from puzzlepad.engine.cases import TestCase
from puzzlepad.engine.scheduler import Steps
from puzzlepad.stress.generation.hooks import MAX_CHOICE
from puzzlepad.stress.generation.invocation import ChoiceSequence
from puzzlepad.stress.shrink import decimals
from puzzlepad.stress.shrink.number_search import Attempt, Number

MAX_SOLVER_STEPS = 12
MAX_ENUMERATED_CHOICE = 32  # A choice with no greater value may be an index into an unsorted list.
MAX_EXACT_DECIMALS = 6  # A longer real is searched only to SEARCHED_DECIMALS.
SEARCHED_DECIMALS = 3


class ChoiceReplayer(Protocol):
    @property
    def best_case(self) -> TestCase:
        """The best input, with all of its choices recorded."""

    def probe_sequence(self, sequence: ChoiceSequence) -> Steps[TestCase | None]:
        """Runs only the generator, with `sequence` as its forced choices."""

    def try_case(self, case: TestCase) -> Steps[Attempt]: ...


class _Slope(NamedTuple):
    """The number changes by about `value_change` when its choice changes by `choice_change`."""

    choice_change: int
    value_change: int

    def get_step(self, value_change: int) -> int:
        """Returns the change of the choice that is nearest to causing `value_change`."""
        numerator = 2 * value_change * self.choice_change + self.value_change
        return numerator // (2 * self.value_change)


class ChoiceNumberEditor:
    """A NumberEditor for the numbers that `find_numbers` traces to a choice."""

    def __init__(self, replayer: ChoiceReplayer) -> None:
        self.numbers: list[Number] = []
        self.choice_indices: list[int] = []  # Parallel to `numbers`.
        self._slopes: list[_Slope] = []  # Parallel to `numbers`.
        self._replayer = replayer
        # The choices of the best input. Some may be replaced by others that print the same text.
        self._choices: list[int] = list(replayer.best_case.provenance.choices)
        self._cases: dict[tuple[int, ...], TestCase | None] = {}

    def find_numbers(self) -> Steps[None]:
        indices = range(len(self._choices))
        for index in indices:
            yield from self._neutralize_choice(index)
        traceable_indices = []
        for index in indices:
            if (yield from self._is_list_index(index)):
                yield from self._enumerate_choice(index)
            else:
                traceable_indices.append(index)
        for index in traceable_indices:
            yield from self._trace_choice(index)

    def try_values(self, targets: Mapping[int, int]) -> Steps[Attempt]:
        if len(targets) == 1:
            case = yield from self._solve_choice(*next(iter(targets.items())))
        else:
            case = yield from self._generate_case(
                {
                    self.choice_indices[index]: self._predict_choice(index, target)
                    for index, target in targets.items()
                }
            )
        if case is None:
            return Attempt.REJECTED
        previous_text, previous_choices = self._text, self._choices
        attempt = yield from self._try_case(case)
        if attempt is Attempt.SHRUNK:
            previous_numbers = list(self.numbers)
            self._update_numbers(previous_text, targets)
            if len(targets) == 1:
                self._update_slope(next(iter(targets)), previous_numbers, previous_choices)
        return attempt

    def _neutralize_choice(self, index: int) -> Steps[None]:
        """Moves the choice to an end of its range, if that does not change the input.

        It could otherwise block another choice, as in the maximum of several random numbers.
        """
        for choice in (0, MAX_CHOICE) if self._choices[index] else ():
            if not (case := (yield from self._generate_case({index: choice}))):
                return  # The choice is a size, and its maximum could be slow to generate.
            if case.text == self._text and case.provenance.choices != self._choices:
                self._choices = list(case.provenance.choices)
                return

    def _is_list_index(self, index: int) -> Steps[bool]:
        """Whether the choice has few values, and does not print consecutive integers."""
        last_case = yield from self._generate_case({index: MAX_ENUMERATED_CHOICE + 1})
        if not last_case or (last := last_case.provenance.choices[index]) > MAX_ENUMERATED_CHOICE:
            return False
        for choice in {0, last} - {self._choices[index]}:
            case = yield from self._generate_case({index: choice})
            if case and (change := _find_change(self._text, case.text)):
                before, after = map(decimals.parse_number, change)
                step = (choice - self._choices[index]) * decimals.ONE
                if before is None or after is None or after - before != step:
                    return True
        return False

    def _enumerate_choice(self, index: int) -> Steps[None]:
        """Tries every value of a choice that prints a number of several characters."""
        for choice in range(MAX_ENUMERATED_CHOICE + 1):
            case = yield from self._generate_case({index: choice})
            if not case or case.provenance.choices[index] != choice:
                return
            if change := _find_change(self._text, case.text):
                if len(change[0]) == 1:
                    return
                yield from self._try_case(case)

    def _trace_choice(self, index: int) -> Steps[None]:
        """Adds the number that the choice at `index` changes, if there is one."""
        choice = self._choices[index]
        tokens: list[str] = []
        slopes: list[_Slope] = []
        for other_choice in (choice - 1 if choice else 1, 0 if choice else MAX_CHOICE):
            case = yield from self._generate_case({index: other_choice})
            if not (case or choice):
                return  # The choice is a size.
            if case and (change := _find_change(self._text, case.text)):
                before, after = (decimals.parse_number(token) or 0 for token in change)
                tokens += change
                slopes.append(_Slope(case.provenance.choices[index] - choice, after - before))
        if not slopes:
            return
        value = decimals.parse_number(tokens[0]) or 0
        decimal_count = max(map(decimals.count_decimals, tokens))
        if decimal_count > MAX_EXACT_DECIMALS:
            decimal_count = SEARCHED_DECIMALS
        # The step to a neighbouring choice is exact for an integer, but is rounding for a real.
        slope = slopes[-1 if decimal_count else 0]
        if slope.choice_change == -1 and len(slopes) == 2:
            yield from self._reduce_modulo(index, slope.get_step(-slopes[1].value_change))
        self.numbers.append(Number(value, decimals.get_unit(decimal_count)))
        self.choice_indices.append(index)
        self._slopes.append(slope)

    def _reduce_modulo(self, index: int, remainder: int) -> Steps[None]:
        """Replaces a choice with `remainder` if it prints the same, so lowering it cannot wrap."""
        if 0 <= remainder < self._choices[index]:
            case = yield from self._generate_case({index: remainder})
            if case and case.text == self._text:
                self._choices = list(case.provenance.choices)

    def _predict_choice(self, index: int, target: int) -> int:
        slope, change = self._slopes[index], target - self.numbers[index].value
        step = slope.get_step(change)
        if change and not step:
            step = 1 if change * slope.choice_change * slope.value_change > 0 else -1
        return self._choices[self.choice_indices[index]] + step

    def _solve_choice(self, index: int, target: int) -> Steps[TestCase | None]:
        """Returns another input whose number at `index` is near `target`, by the secant method."""
        number, choice_index = self.numbers[index], self.choice_indices[index]
        errors = {self._choices[choice_index]: number.value - target}  # By choice.
        cases_by_distance: dict[int, TestCase] = {}
        choice = self._predict_choice(index, target)
        for _ in range(MAX_SOLVER_STEPS):
            case = yield from self._generate_case({choice_index: choice})
            if case is None or (choice := case.provenance.choices[choice_index]) in errors:
                break
            error = _read_value(_list_changes(self._text, case.text), number.value) - target
            if error != number.value - target:
                cases_by_distance[abs(error)] = case
            errors[choice] = error
            if 2 * abs(error) < number.unit:
                break
            choice = _choose_next_choice(errors)
        return cases_by_distance[min(cases_by_distance)] if cases_by_distance else None

    def _generate_case(self, replacements: Mapping[int, int]) -> Steps[TestCase | None]:
        """Returns None if `replacements` of choices change the number of choices or of tokens."""
        choices = list(self._choices)
        for index, choice in replacements.items():
            choices[index] = max(0, choice)
        if choices == self._choices:
            return self._replayer.best_case._replace(
                provenance=self._replayer.best_case.provenance._replace(choices=choices)
            )
        if (key := tuple(choices)) not in self._cases:
            case = yield from self._replayer.probe_sequence(choices)
            is_alike = case and (len(case.provenance.choices), len(case.text.split())) == (
                len(choices),
                len(self._text.split()),
            )
            self._cases[key] = case if is_alike else None
        return self._cases[key]

    def _try_case(self, case: TestCase) -> Steps[Attempt]:
        attempt = yield from self._replayer.try_case(case)
        if attempt is Attempt.SHRUNK:
            self._choices = list(case.provenance.choices)
        return attempt

    def _update_numbers(self, previous_text: str, targets: Mapping[int, int]) -> None:
        """Reads the new values. A number with no target may have moved with another."""
        printed_values = set(map(decimals.parse_number, self._text.split()))
        changes = _list_changes(previous_text, self._text)
        new_values = {decimals.parse_number(new) for _, new in changes}
        for index, number in enumerate(self.numbers):
            value = targets.get(index, number.value)
            if value not in (printed_values if value == number.value else new_values):
                value = _read_value(changes, number.value)
            self.numbers[index] = number._replace(value=value)

    def _update_slope(self, index: int, numbers: list[Number], choices: list[int]) -> None:
        """Measures the slope from the previous `numbers` and `choices`, since a curve's varies."""
        choice_index = self.choice_indices[index]
        slope = _Slope(
            self._choices[choice_index] - choices[choice_index],
            self.numbers[index].value - numbers[index].value,
        )
        if all(slope):
            self._slopes[index] = slope

    @property
    def _text(self) -> str:
        return self._replayer.best_case.text


def _choose_next_choice(errors: Mapping[int, int]) -> int:
    """Returns the root of the line through the two least `errors`, or else bisects a bracket."""
    nearest, *others = sorted(errors, key=lambda choice: abs(errors[choice]))
    second = next((choice for choice in others if errors[choice] != errors[nearest]), None)
    if second is None:
        return nearest + 4 * (others[-1] - nearest)  # The number has not changed yet.
    slope = _Slope(second - nearest, errors[second] - errors[nearest])
    root = nearest + slope.get_step(-errors[nearest])
    overshooting = [choice for choice in others if errors[choice] * errors[nearest] < 0]
    if not overshooting:
        return root
    bound = min(overshooting, key=lambda choice: abs(choice - nearest))
    return root if min(nearest, bound) < root < max(nearest, bound) else (nearest + bound) // 2


def _list_changes(text: str, changed_text: str) -> list[tuple[str, str]]:
    """Returns the old and new token of each changed number. Sorting may have moved one."""
    before, after = text.split(), changed_text.split()
    removed, added = Counter(before) - Counter(after), Counter(after) - Counter(before)
    if removed.total() == added.total() == 1:
        before, after = list(removed), list(added)
    pairs = ((old, new) for old, new in zip(before, after, strict=True) if old != new)
    return [
        pair
        for pair in pairs
        if None not in (values := set(map(decimals.parse_number, pair))) and len(values) == 2
    ]


def _find_change(text: str, changed_text: str) -> tuple[str, str] | None:
    return next(iter(_list_changes(text, changed_text)), None)


def _read_value(changes: list[tuple[str, str]], value: int) -> int:
    """Returns what the number with `value` has become after `changes`."""
    for old, new in changes:
        if decimals.parse_number(old) == value:
            return decimals.parse_number(new) or 0
    return value
