"""Checks an output. A wrong answer's verdict includes an honest deal or a proof."""

from typing import NamedTuple

from puzzlepad.core.messages import Message
from puzzlepad.core.output_tokens import describe_invalid_characters, read_output_tokens
from puzzlepad.core.text import quote_token
from puzzlepad.core.verdicts import Verdict, mark_as_proof
from puzzlepad.puzzles.quartets.proof import build_report, describe_hands, find_honest_deal
from puzzlepad.puzzles.quartets.rules import Log
from puzzlepad.puzzles.quartets.solve import find_first_contradiction

_DIGITS = "0123456789"


class OutputAnalysis(NamedTuple):
    verdict: Verdict
    contradiction_number: int | None  # The first action after which no deal is honest.
    early_number: int | None = None  # The output's action, if some deal is still honest after it.
    is_too_late: bool = False  # The output is `yes`, or an action after the contradiction.


def check(log: Log, output: str) -> Verdict:
    verdict, contradiction_number, early_number, is_too_late = analyze_output(log, output)
    if early_number:
        honest_log = log[: contradiction_number - 1] if contradiction_number else log
        introduction = Message("quartets.honest_through", action=len(honest_log))
        return verdict._replace(
            details=mark_as_proof([introduction, *describe_hands(find_honest_deal(honest_log))])
        )
    if is_too_late and contradiction_number:
        return verdict._replace(
            details=mark_as_proof(build_report(log, contradiction_number).list_messages())
        )
    return verdict


def analyze_output(log: Log, output: str) -> OutputAnalysis:
    contradiction_number = find_first_contradiction(log)
    tokens = read_output_tokens(output, 3)
    if (rejection := _find_format_error(tokens, len(log))) is not None:
        expected = Message(
            "quartets.answer_no" if contradiction_number else "quartets.answer_yes",
            k=contradiction_number,
        )
        return OutputAnalysis(
            rejection._replace(details=(*rejection.details, expected)), contradiction_number
        )
    output_number = int(tokens[1]) if tokens[0] == "no" else None
    early_number, is_too_late = None, False
    if output_number == contradiction_number:
        key = "quartets.correct_no" if contradiction_number else "quartets.correct_yes"
    elif output_number is None:
        key = "quartets.false_negative"
        is_too_late = True
    elif contradiction_number is None or output_number < contradiction_number:
        key = "quartets.too_early" if contradiction_number else "quartets.false_positive"
        early_number = output_number
    else:
        key = "quartets.too_late"
        is_too_late = True
    reason = Message(key, accused=output_number, k=contradiction_number)
    verdict = Verdict(output_number == contradiction_number, reason)
    return OutputAnalysis(verdict, contradiction_number, early_number, is_too_late)


def _find_format_error(tokens: list[str], action_count: int) -> Verdict | None:
    """Returns a rejection unless `tokens` is `yes`, or `no` and a number up to `action_count`."""
    if not tokens:
        return Verdict(False, Message("quartets.empty_output"))
    first_token, *rest = tokens
    if first_token not in ("yes", "no"):
        reason = Message("quartets.invalid_first_token", found=quote_token(first_token))
        return Verdict(False, reason, describe_invalid_characters(first_token, "yesno" + _DIGITS))
    if first_token == "no":
        if not rest:
            return Verdict(False, Message("quartets.missing_number"))
        if (rejection := _validate_action_number(rest.pop(0), action_count)) is not None:
            return rejection
    if rest:
        reason = Message("quartets.extra_output", found=quote_token(rest[0]))
        return Verdict(False, reason, describe_invalid_characters(rest[0], "yesno" + _DIGITS))
    return None


def _validate_action_number(token: str, action_count: int) -> Verdict | None:
    is_number = token.isascii() and token.isdecimal() and len(token) < 20
    if is_number and token != str(int(token)):
        return Verdict(False, Message("quartets.leading_zero", found=quote_token(token)))
    if is_number and 1 <= int(token) <= action_count:
        return None
    reason = Message("quartets.invalid_number", found=quote_token(token), n=action_count)
    return Verdict(False, reason, describe_invalid_characters(token, _DIGITS))
