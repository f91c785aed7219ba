"""Tokenizes an output as a contest judge does: on ASCII white space, with no normalization."""

from puzzlepad.core.errors import NotJudgedError
from puzzlepad.core.messages import Message
from puzzlepad.core.normalization import REPLACEMENT_CHARACTER, SEPARATORS, normalize_characters

# The page's limit on an output, and the default limit of a puzzle.
MAX_OUTPUT_BYTES = 16 * 2**20


def read_output_tokens(output: str, max_count: int) -> list[str]:
    """Returns the first `max_count` tokens.

    Request one more than expected to detect extra output.
    """
    tokens = output.encode(errors="replace").split(None, max_count)[:max_count]
    return [token.decode() for token in tokens]


def check_output_size(output: str, max_bytes: int = MAX_OUTPUT_BYTES) -> None:
    can_skip_encoding = output.isascii() or len(output) > max_bytes
    if len(output if can_skip_encoding else output.encode(errors="replace")) > max_bytes:
        raise NotJudgedError(Message("judging.too_large", megabytes=max_bytes >> 20))


def describe_invalid_characters(token: str, alphabet: str) -> tuple[Message, ...]:
    """Explains the characters of `token` that are outside `alphabet` but look valid."""
    invalid_characters = set(token).difference(alphabet)
    if "\0" in invalid_characters:
        return (Message("judging.not_text"),)
    causes = {
        "judging.not_utf8": REPLACEMENT_CHARACTER in invalid_characters,
        "judging.invisible": not all(map(str.isprintable, invalid_characters)),
        "judging.look_alike": any(
            normalize_characters(c) not in ("", c) for c in invalid_characters
        ),
        "judging.punctuation": any(c in SEPARATORS for c in invalid_characters),
        "judging.letter_case": bool(invalid_characters)
        and all(c.swapcase() in alphabet for c in invalid_characters),
    }
    return tuple(Message(key) for key, applies in causes.items() if applies)
