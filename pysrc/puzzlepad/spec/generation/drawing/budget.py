"""Bounds the running time of drawing by counting operations, so that results are reproducible."""

# An operation takes about as long as drawing one element of an array.
MAX_STARTUP_OPERATIONS = 3_000_000  # For the first input, or for one batch of small inputs.
MAX_INPUT_OPERATIONS = 60_000_000  # For all attempts at any other input.
ELEMENTS_PER_OPERATION = 6  # Of a column that one arithmetic operator is applied to.


class BudgetError(Exception):
    """Is no DrawError, so that nothing retries after it."""


class OperationBudget:
    def __init__(self, operation_count: int) -> None:
        self._remaining_count = operation_count

    @property
    def is_exhausted(self) -> bool:
        return self._remaining_count < 0

    def spend_operations(self, operation_count: int) -> None:
        """Raises BudgetError if fewer than `operation_count` remain."""
        self._remaining_count -= operation_count
        if self._remaining_count < 0:
            raise BudgetError
