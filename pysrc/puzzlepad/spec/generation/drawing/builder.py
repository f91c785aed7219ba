"""Makes one attempt at an input: draws its numbers and strings, repairs them, and checks them."""

from puzzlepad.core.errors import InputError
from puzzlepad.spec.generation.drawing.budget import OperationBudget
from puzzlepad.spec.generation.drawing.checker import InputChecker
from puzzlepad.spec.generation.drawing.choices import store_choices
from puzzlepad.spec.generation.drawing.numbers import NumberDrawer
from puzzlepad.spec.generation.drawing.repair import Repairer
from puzzlepad.spec.generation.drawing.sampler import Sampler
from puzzlepad.spec.generation.drawing.state import DrawError, DrawState
from puzzlepad.spec.generation.drawing.texts import StringDrawer, store_reals
from puzzlepad.spec.generation.planning.plan import Plan
from puzzlepad.spec.model import Choice
from puzzlepad.spec.writer import write_input


class InputBuilder:
    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self._checker = InputChecker(plan)
        blocks = [(plan.spec.layout, ()), *((loop.body, loop.chain) for loop in plan.loops)]
        self._choices = [
            (node, loops) for body, loops in blocks for node in body if isinstance(node, Choice)
        ]

    def build_input(self, sampler: Sampler, budget: OperationBudget) -> str:
        """Returns a valid input, or raises DrawError or BudgetError."""
        state = DrawState(budget)
        try:
            return self._draw_text(state, sampler)
        except DrawError as error:
            failure = error
        except InputError:  # A power has too many digits, for which validation rejects the input.
            lines = (at for at, code in enumerate(self._plan.spec.code_lines, 1) if "^" in code)
            failure = DrawError(next(lines, 1))
        failure.work = state.work
        raise failure.with_traceback(None)  # Its frames would keep the drawn values in memory.

    def _draw_text(self, state: DrawState, sampler: Sampler) -> str:
        plan, drawer = self._plan, NumberDrawer(state, sampler)
        drawer.draw_block(plan.root)
        for name, min_decimals in plan.min_decimals.items():
            store_reals(state, plan.quantity_by_name[name], min_decimals)
        for name, rules in plan.texts.items():
            StringDrawer(state, sampler, plan.quantity_by_name[name], rules).store_strings()
        if not sampler.is_exhaustive:
            Repairer(plan, state, sampler).repair_values()
        for choice, loops in self._choices:
            store_choices(state, sampler, choice, loops)
        state.budget.spend_operations(self._checker.estimate_operations(state.iteration_counts))
        is_proven = not sampler.is_exhaustive and not state.has_unchecked_graph
        self._checker.check_values(state.values, drawer.copies, are_graphs_proven=is_proven)
        text = write_input(plan.spec, state.values)
        self._checker.check_text(text, state.values)
        return text
