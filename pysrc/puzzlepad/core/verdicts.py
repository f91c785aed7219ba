"""A checker's verdict on one output."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from puzzlepad.core.messages import Message


class Verdict(NamedTuple):
    """`reason` explains `accepted`, and `details` add further information."""

    accepted: bool
    reason: Message
    details: tuple[Message, ...] = ()

    def render(self, lang: str = "en") -> str:
        title = Message("common.accepted" if self.accepted else "common.rejected")
        return "\n".join(part.render(lang) for part in (title, self.reason, *self.details))

    def __str__(self) -> str:
        return self.render()

    def __bool__(self) -> bool:
        return self.accepted


class ProofLine(Message):
    """A verdict's detail that the explanation gives as well, so that a page need not repeat it."""

    __slots__ = ()


class RuleOffer(Message):
    """A verdict's detail that points to another of the puzzle's rules, named by its `rule`."""

    __slots__ = ()


def mark_as_proof(lines: Iterable[Message]) -> tuple[Message, ...]:
    return tuple(ProofLine(line.key, **line.args) for line in lines)


def serialize_verdict(
    status: str, title: Message, reason: Message, details: Sequence[Message]
) -> dict[str, object]:
    """Returns a verdict's JSON, omitting each ProofLine in `details`.

    "offer" is the rule of a RuleOffer.
    """
    return {
        "status": status,
        "title": title,
        "reason": reason,
        "details": [detail for detail in details if not isinstance(detail, ProofLine)],
        "offer": next((d.args["rule"] for d in details if isinstance(d, RuleOffer)), None),
    }
