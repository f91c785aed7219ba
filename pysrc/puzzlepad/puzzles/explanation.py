"""What a puzzle's `explain` function takes and returns."""

from collections.abc import Mapping
from typing import TypedDict

from puzzlepad.core.messages import Message

# A view's settings, such as the hidden start state. They may come from a link, so validate them.
ViewOptions = Mapping[str, object]


class Explanation(TypedDict):
    """The steps that the player shows. It is sent as JSON, with each Message rendered."""

    headline: Message  # The result, in one sentence.
    captions: list[Message]  # One sentence per step, from step 0.
    opens_at: int  # The step to show first: a wrong output's first fault.
    figure: Mapping[str, object] | None  # None when it cannot be drawn; captions[0] says why.
