"""Judges an output by the exact rule (the statement's machine only) or by the contest's rule."""

from typing import NamedTuple

from puzzlepad.core.errors import InputError
from puzzlepad.core.messages import Message
from puzzlepad.core.verdicts import RuleOffer, Verdict
from puzzlepad.puzzles.epic_win.contest import (
    describe_undecided,
    get_worst_score_args,
    judge_by_contest_rule,
)
from puzzlepad.puzzles.epic_win.difference import Difference, find_first_difference
from puzzlepad.puzzles.epic_win.output import MachineFormatError, read_machine
from puzzlepad.puzzles.epic_win.rules import Machine
from puzzlepad.puzzles.epic_win.scoring import Scores, score_answer, score_machine
from puzzlepad.puzzles.epic_win.solve import Opponent, build_answer


class MachineReview(NamedTuple):
    """A submitted machine, its first difference from the answer, and its score from each start."""

    submitted: Machine
    answer: Machine
    candidate_sets: list[int]
    difference: Difference | None
    scores: Scores

    @property
    def is_exact(self) -> bool:
        return self.difference is None and len(self.submitted.moves) == len(self.candidate_sets)


def check(machine: Machine, output: str, rule: str = "exact") -> Verdict:
    try:
        submitted = read_machine(output)
    except MachineFormatError as error:
        return Verdict(False, error.reason, (*error.causes, Message("epic-win.epic.unplayable")))
    if rule == "contest":
        # `score_answer` is faster than `score_machine` and has no round limit.
        exact_review = review_if_exact(Opponent(machine), submitted)
        return judge_by_contest_rule(
            machine,
            submitted,
            exact_review.scores if exact_review else score_machine(machine, submitted),
        )
    return _judge_by_exact_rule(review_machine(Opponent(machine), submitted), len(machine.moves))


def _judge_by_exact_rule(review: MachineReview, start_count: int) -> Verdict:
    epic_note = describe_epic_test(review.scores, start_count)
    if review.is_exact:
        return Verdict(
            True, Message("epic-win.exact", count=len(review.candidate_sets)), (epic_note,)
        )
    if review.scores.is_epic(start_count):
        epic_note = RuleOffer(
            "epic-win.epic.offer", rule="contest", **get_worst_score_args(review.scores)
        )
    sizes = {"expected": len(review.candidate_sets), "found": len(review.submitted.moves)}
    if review.difference is None:
        return Verdict(False, Message("epic-win.extra_states", **sizes), (epic_note,))
    if sizes["expected"] == sizes["found"]:
        return Verdict(False, review.difference.reason, (epic_note,))
    return Verdict(
        False, review.difference.reason, (Message("epic-win.size_mismatch", **sizes), epic_note)
    )


def review_machine(opponent: Opponent, submitted: Machine) -> MachineReview:
    answer, candidate_sets = build_answer(opponent)
    difference = find_first_difference(opponent, answer, candidate_sets, submitted)
    if difference is None:  # Extra states are unreachable, so the scores are the answer's.
        scores = score_answer(opponent, answer, candidate_sets)
    else:
        scores = score_machine(Machine(opponent.moves, opponent.transitions), submitted)
    return MachineReview(submitted, answer, candidate_sets, difference, scores)


def review_if_exact(opponent: Opponent, submitted: Machine) -> MachineReview | None:
    """Return the review of `submitted` if it equals the statement's machine, otherwise None."""
    try:
        answer, candidate_sets = build_answer(opponent)
    except InputError:  # The answer exceeds MAX_ANSWER_STATES, so `submitted` cannot equal it.
        return None
    if len(submitted.moves) != len(candidate_sets) or find_first_difference(
        opponent, answer, candidate_sets, submitted
    ):
        return None
    return MachineReview(
        submitted, answer, candidate_sets, None, score_answer(opponent, answer, candidate_sets)
    )


def describe_epic_test(scores: Scores, start_count: int) -> Message:
    """Describe the result of the 99% test, which is only informational under the exact rule."""
    is_epic = scores.is_epic(start_count)
    if is_epic is None:
        return describe_undecided(scores)
    return Message(
        "epic-win.epic.passes" if is_epic else "epic-win.epic.fails", **get_worst_score_args(scores)
    )
