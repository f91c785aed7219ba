"""Defines which failures of a sanitized build are retried on a build without sanitizers.

Sanitizers cost time, memory and stack, so only an unsanitized build is blamed for exhausting one
of those. Both drivers apply these values: execution/pool.py, and the page's cpp/program.ts.
"""

from puzzlepad.core.runs import Outcome

RETRIED_OUTCOMES: tuple[Outcome, ...] = ("timed_out", "out_of_memory")
# The values of `cause` with which the page reports an exhausted stack or address space.
RETRIED_CAUSES = ("stack_overflow", "stack_limit", "engine_stack", "memory_capacity")
