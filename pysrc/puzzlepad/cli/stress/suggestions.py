"""Names the option that would accept an output."""

from collections.abc import Iterable, Iterator

from puzzlepad.core.messages import Message
from puzzlepad.stress.judging.comparison import Suggestion


def add_comparison_options(details: Iterable[Message]) -> Iterator[Message]:
    """Yields a verdict's `details`, with the matching option after each Suggestion."""
    for detail in details:
        yield detail
        if isinstance(detail, Suggestion):
            tolerance = detail.args.get("tolerance")
            option = f"--tolerance {tolerance:g}" if tolerance else "--ignore-case"
            yield Message("cli.stress.suggested_option", option=option)
