"""Errors in what the user supplied."""

from puzzlepad.core.messages import Message


class InputError(ValueError):
    """Input that is malformed or exceeds a limit.

    `line` counts from 1, and is None if no line is at fault.
    """

    def __init__(self, message: Message, line: int | None = None) -> None:
        super().__init__(message, line)
        self.message = message
        self.line = line

    def render(self, lang: str = "en") -> str:
        if self.line is None:
            return self.message.render(lang)
        return Message("common.at_line", line=self.line, message=self.message).render(lang)

    def __str__(self) -> str:
        return self.render()


class NotJudgedError(InputError):
    """The checker reached a limit of ours, so the output is neither accepted nor rejected."""
