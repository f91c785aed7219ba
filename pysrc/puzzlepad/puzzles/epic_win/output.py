"""Parses an output as a machine, as strictly as a contest judge would."""

from puzzlepad.core.messages import Message
from puzzlepad.core.output_tokens import describe_invalid_characters, read_output_tokens
from puzzlepad.core.text import quote_token
from puzzlepad.puzzles.epic_win.rules import LETTERS, MAX_ANSWER_STATES, MOVE_BY_LETTER, Machine

_DIGITS = "0123456789"
_ROW_WIDTH = 4


class MachineFormatError(Exception):
    def __init__(self, reason: Message, causes: tuple[Message, ...] = ()) -> None:
        super().__init__(reason, causes)
        self.reason = reason
        self.causes = causes


def read_machine(output: str) -> Machine:
    tokens = read_output_tokens(output, 1 + _ROW_WIDTH * MAX_ANSWER_STATES + 1)
    if not tokens:
        raise MachineFormatError(Message("epic-win.output.empty"))
    count = _read_count(tokens[0])
    end = 1 + _ROW_WIDTH * count
    state_by_token = {str(state + 1): state for state in range(count)}
    moves, transitions = [], []
    for offset in range(1, end, _ROW_WIDTH):
        row = tokens[offset : offset + _ROW_WIDTH]
        try:
            move, r, p, s = row
            transitions.append((state_by_token[r], state_by_token[p], state_by_token[s]))
            moves.append(MOVE_BY_LETTER[move])
        except (KeyError, ValueError):
            raise _create_row_error(row, len(moves) + 1, state_by_token) from None
    if len(tokens) > end:
        reason = Message("epic-win.output.too_long", count=count, found=quote_token(tokens[end]))
        raise MachineFormatError(reason, _diagnose_number(tokens[end]))
    return Machine(moves, transitions)


def _read_count(token: str) -> int:
    if _is_ascii_decimal(token) and token[0] != "0" and len(token) < 10:
        count = int(token)
        if count <= MAX_ANSWER_STATES:
            return count
    reason = Message("epic-win.output.bad_count", limit=MAX_ANSWER_STATES, found=quote_token(token))
    raise MachineFormatError(reason, _diagnose_number(token))


def _create_row_error(
    row: list[str], state: int, state_by_token: dict[str, int]
) -> MachineFormatError:
    count = len(state_by_token)
    if row and row[0] not in MOVE_BY_LETTER:
        reason = Message("epic-win.output.bad_move", state=state, found=quote_token(row[0]))
        return MachineFormatError(reason, describe_invalid_characters(row[0], LETTERS))
    for token in row[1:]:
        if token not in state_by_token:
            found = quote_token(token)
            reason = Message("epic-win.output.bad_next", state=state, count=count, found=found)
            zero_based_causes = (Message("epic-win.output.from_one"),) if token == "0" else ()
            return MachineFormatError(reason, zero_based_causes + _diagnose_number(token))
    return MachineFormatError(Message("epic-win.output.too_short", count=count, whole=state - 1))


def _diagnose_number(token: str) -> tuple[Message, ...]:
    if token.startswith(("0", "+")) and _is_ascii_decimal(token[1:]):
        return (Message("epic-win.output.padded"),)
    return describe_invalid_characters(token, _DIGITS)


def _is_ascii_decimal(token: str) -> bool:
    return token.isascii() and token.isdecimal()
