"""The contest's rule: accept any machine that wins 99% of the rounds from every start state."""

from puzzlepad.core.errors import NotJudgedError
from puzzlepad.core.messages import Message
from puzzlepad.core.verdicts import Verdict
from puzzlepad.puzzles.epic_win.cycle import Cycle, find_cycle
from puzzlepad.puzzles.epic_win.rules import ROUNDS, Machine
from puzzlepad.puzzles.epic_win.scoring import MAX_PLAYED_ROUNDS, REQUIRED_WINS, Scores


def judge_by_contest_rule(opponent: Machine, player: Machine, scores: Scores) -> Verdict:
    is_epic = scores.is_epic(len(opponent.moves))
    if is_epic is None:
        raise NotJudgedError(describe_undecided(scores))
    if is_epic:
        return Verdict(True, Message("epic-win.contest.passes", **get_worst_score_args(scores)))
    reason = Message("epic-win.contest.fails", **get_worst_score_args(scores), needed=REQUIRED_WINS)
    cycle = find_cycle(opponent, player, scores.worst_start)
    return Verdict(False, reason, (describe_cycle(cycle),))


def get_worst_score_args(scores: Scores) -> dict[str, int]:
    start = scores.worst_start
    return {"start": start + 1, "wins": scores.wins[start], "rounds": ROUNDS}


def describe_undecided(scores: Scores) -> Message:
    return Message("epic-win.epic.undecided", start=len(scores.wins) + 1, limit=MAX_PLAYED_ROUNDS)


def describe_cycle(cycle: Cycle) -> Message:
    if cycle.length > 1:
        return Message("epic-win.cycle.long", **cycle._asdict())
    key = "epic-win.cycle.one_won" if cycle.wins else "epic-win.cycle.one_not_won"
    return Message(key, first=cycle.first)
