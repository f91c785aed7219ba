"""Parses every English caption clause by clause, and verifies it against the oracle's game."""

import re
from collections import Counter
from itertools import combinations, islice
from math import inf
from random import Random

from puzzlepad.puzzles.epic_win import PUZZLE
from tests.unit.puzzles.epic_win import oracle
from tests.unit.puzzles.epic_win.machines import (
    append_unreachable_state,
    build_ring,
    expand_lines,
    format_machine,
    generate_inputs,
    generate_random_machine,
    load_contest_solver,
    mutate_output,
    prepend_moves,
)

LETTER_BY_NAME = {"rock": "R", "paper": "P", "scissors": "S"}
PREDICATES = {}


def register_predicate(pattern):
    """Register a predicate for captions that match `pattern`, where # is a number and @ a move."""
    pattern = pattern.replace("#", r"(\d[\d,]*\d|\d)").replace("@", "(rock|paper|scissors)")
    return lambda predicate: PREDICATES.setdefault(re.compile(pattern), predicate)


class ReferenceGame:
    """The oracle's data for one game, and for the round selected by `seek_round`."""

    def __init__(self, text, output, start):
        self.text, self.output, self.start = text, output, start
        self.move, self.transitions = oracle.parse_machine(text)
        self.our_move, self.our_transitions = oracle.parse_machine(output)
        self.e = oracle.compute_distances(self.move, self.transitions)
        self.answer = oracle.solve(text)
        distinct_rounds, self.first = oracle.play_until_repeat(text, output, start)
        self.cycle_rounds = distinct_rounds[self.first - 1 :]
        self.cycle_wins = sum(oracle.BEATS[m] == x for _, _, m, x in self.cycle_rounds)
        self.rounds = list(
            islice(oracle.iterate_rounds(text, output, start), len(distinct_rounds) + 5)
        )
        self.candidate_sets = [self.reduce_candidates(self.move)]
        for _, _, m, x in self.rounds:
            self.candidate_sets.append(
                self.reduce_candidates(
                    {self.transitions[q][x] for q in self.candidate_sets[-1] if self.move[q] == m}
                )
            )
        self.number = 0
        self.pattern_counts = Counter()

    def reduce_candidates(self, states):
        is_equivalent = all(self.e[a][b] == inf for a, b in combinations(states, 2))
        return {min(states)} if is_equivalent else set(states)

    def seek_round(self, number):
        self.number = number
        self.their_state, self.our_state, self.m, self.x = self.rounds[number - 1]
        self.candidates, self.remaining = self.candidate_sets[number - 1 : number + 1]
        self.survivors = {q for q in self.candidates if self.move[q] == self.m}
        self.successors = {self.transitions[q][self.x] for q in self.survivors}

    def count_wins(self):
        return oracle.count_wins(self.text, self.output, self.start, 10**9)

    def takes_transition(self, start, observed_move):
        rounds, _ = oracle.play_until_repeat(self.text, self.output, start)
        return any(
            (our_state, m) == (self.our_state, observed_move) for _, our_state, m, _ in rounds
        )

    def is_first_difference(self, state, column):
        expected_tokens, actual_tokens = self.answer.split()[1:], self.output.split()[1:]
        index = 4 * (state - 1) + column
        return (
            state == self.our_state
            and expected_tokens[:index] == actual_tokens[:index]
            and expected_tokens[index] != actual_tokens[index]
        )

    def is_true_caption(self, caption):
        [(pattern, found)] = [(p, found) for p in PREDICATES if (found := p.fullmatch(caption))]
        self.pattern_counts[pattern] += 1
        values = [
            int(part.replace(",", ""))
            if re.fullmatch(r"[\d,]+", part)
            else LETTER_BY_NAME.get(part, part)
            for part in found.groups()
        ]
        return PREDICATES[pattern](self, *values)


@register_predicate(
    r"The opponent secretly starts in state #, so for all we know it is in any of its # states\."
)
def verify_opening_all(game, start, size):
    return (start, size) == (game.start, len(game.candidate_sets[0])) and size == len(game.move)


@register_predicate(
    r"The opponent secretly starts in state #, but no play tells its # states apart, so state 1 .*"
)
def verify_opening_equivalent(game, start, size):
    return (start, size, {1}) == (game.start, len(game.move), game.candidate_sets[0])


@register_predicate(r"The opponent has only one state, so its move is no secret\.")
def verify_opening_single(game):
    return len(game.move) == 1


@register_predicate(
    r"The opponent starts in state #, and your machine wins # of 1,000,000,000 rounds\. (.*)"
)
def verify_opening_contest(game, start, wins, cycle):
    return (start, wins) == (game.start, game.count_wins()) and game.is_true_caption(cycle)


@register_predicate(
    r"From round # on, the game repeats a cycle of # rounds, and the machine wins # of them\."
)
def verify_long_cycle(game, *cycle):
    return cycle == (game.first, len(game.cycle_rounds), game.cycle_wins)


@register_predicate(
    r"From round # on, the game repeats one round, which the machine (wins|does not win)\."
)
def verify_one_round_cycle(game, first, result):
    return (first, 1, result == "wins") == (game.first, len(game.cycle_rounds), game.cycle_wins)


@register_predicate(r"\(# rounds? (?:is|are) left out\.\) (.*)")
def verify_omitted_rounds(game, count, caption):
    game.seek_round(game.number + count)
    return game.is_true_caption(caption)


@register_predicate(r"Round #: (our|your) @ (beats|draws with|loses to) their @; (.*)\.")
def verify_round(game, number, possessive, x, result, m, consequence):
    results = {
        "beats": oracle.BEATS[m] == x,
        "draws with": m == x,
        "loses to": oracle.BEATS[x] == m,
    }
    is_ours = game.output == game.answer
    return (
        (number, x, m, possessive == "our") == (game.number, game.x, game.m, is_ours)
        and results[result]
        and game.is_true_caption(consequence)
    )


@register_predicate(
    r"Round # shows the first difference: your state # plays @, where the rule gives @\."
)
def verify_wrong_move(game, number, state, found, expected):
    answer_value = oracle.parse_machine(game.answer)[0][state]
    return (number, found, expected) == (
        game.number,
        game.x,
        answer_value,
    ) and game.is_first_difference(state, 0)


def is_wrong_transition(game, number, state, observed_move, found, expected):
    answer_value = oracle.parse_machine(game.answer)[1][state][observed_move]
    is_first = game.is_first_difference(state, 1 + "RPS".index(observed_move))
    return is_first and (number, found, expected) == (
        game.number,
        game.our_transitions[state][observed_move],
        answer_value,
    )


@register_predicate(
    r"Round # shows the first difference: on seeing @, your state # goes to state #, "
    r"where the rule gives state #\."
)
def verify_wrong_transition(game, number, observed_move, state, *targets):
    return observed_move == game.m and is_wrong_transition(
        game, number, state, observed_move, *targets
    )


@register_predicate(
    r"Round # reaches the first difference: your state #'s arrow for @ leads to state #, "
    r"where the rule gives state #\. Here they play @; (.*)\."
)
def verify_unused_transition(game, number, state, observed_move, found, expected, m, witness_note):
    game.observed_move = observed_move
    is_wrong = is_wrong_transition(game, number, state, observed_move, found, expected)
    return is_wrong and observed_move != m == game.m and game.is_true_caption(witness_note)


@register_predicate("no game takes that arrow, but the statement still specifies it")
def verify_no_witness(game):
    return not any(game.takes_transition(start, game.observed_move) for start in game.move)


@register_predicate("the game from state # takes that arrow")
def verify_witness(game, start):
    return game.takes_transition(start, game.observed_move)


@register_predicate("every candidate plays that, so the count stays at #")
def verify_no_elimination(game, size):
    return size == len(game.candidates) == len(game.survivors) == len(game.remaining)


@register_predicate("# candidates? that would have played otherwise drops? out, and (.*)")
def verify_elimination(game, dropped, rest):
    return dropped == len(game.candidates - game.survivors) and game.is_true_caption(rest)


@register_predicate("no candidate drops out, but (.*)")
def verify_reduction_only(game, rest):
    return game.candidates == game.survivors and game.is_true_caption(rest)


@register_predicate("# (?:is|are) left")
def verify_remaining_count(game, remaining):
    return remaining == len(game.survivors) == len(game.remaining)


@register_predicate("some move to the same state, which leaves #")
def verify_merge(game, remaining):
    return remaining == len(game.successors) == len(game.remaining) < len(game.survivors)


@register_predicate("those left behave alike from now on, so the smallest stands for them all")
def verify_equivalence(game):
    return len(game.successors) > len(game.remaining) == 1


@register_predicate("state # was the only candidate, so their move was no secret")
def verify_known_state(game, state):
    return game.candidates == {state} == {game.their_state}


@register_predicate(
    "the only candidate, state #, behaves just like the true state, so their move was no secret"
)
def verify_known_equivalent(game, state):
    return game.candidates == {state} and game.e[state][game.their_state] == inf


@register_predicate(
    "(we win|your machine wins) every later round too, for # wins out of 1,000,000,000"
)
def verify_final_score(game, subject, wins):
    is_always_won = all(
        oracle.BEATS[m] == x for _, _, m, x in game.rounds[game.number - 1 :] + game.cycle_rounds
    )
    return is_always_won and (subject == "we win", wins) == (
        game.output == game.answer,
        game.count_wins(),
    )


@register_predicate(
    "both machines are back where they were in round #, so the game repeats from there for ever"
)
def verify_repetition(game, earlier):
    return earlier < game.number and game.rounds[earlier - 1] == game.rounds[game.number - 1]


@register_predicate("the game goes on, but the replay stops here")
def verify_truncation(game):
    return game.number == game.last_shown


@register_predicate("next, your machine is in state # and theirs in state #")
def verify_next_states(game, our_state, their_state):
    return (their_state, our_state) == game.rounds[game.number][:2]


@register_predicate("your machine stays in state # and theirs in state #, for ever")
def verify_fixed_point(game, our_state, their_state):
    return (
        (their_state, our_state)
        == (game.their_state, game.our_state)
        == game.rounds[game.number][:2]
    )


@register_predicate("this is round # of a cycle of #, in which you win #")
def verify_cycle_position(game, *values):
    return values == (game.number - game.first + 1, len(game.cycle_rounds), game.cycle_wins)


def verify_captions(text, output, rule, start=None):
    """Assert that each caption correctly describes the figure's round at the same step."""
    explanation = PUZZLE.with_rule(rule).explain(PUZZLE.parse(text), output, {"start": start})
    figure_game = explanation["figure"]["game"]
    reference = ReferenceGame(text, output, figure_game["start"] + 1)
    reference.last_shown = len(figure_game["rounds"])
    assert figure_game["isUserMachine"] == (output != reference.answer)
    opening, *captions = explanation["captions"]
    assert reference.is_true_caption(str(opening)), opening.render()
    for caption, (their_state, our_state, _, *extra_fields) in zip(
        captions, figure_game["rounds"], strict=True
    ):
        reference.seek_round(reference.number + 1)
        assert reference.is_true_caption(str(caption)), caption.render()
        assert caption.render("ko") != caption.render("en")
        assert (their_state + 1, our_state + 1) == (reference.their_state, reference.our_state)
        if figure_game["kind"] == "search":
            assert extra_fields[2] == len(reference.remaining)
        else:
            assert extra_fields == [reference.number]
    return explanation, reference


def test_every_caption_matches_reference_game():
    rng, solve_by_copies = Random(7), load_contest_solver("right_copies")
    games = [
        (build_ring(3, "RRP"), prepend_moves("S" * 150, build_ring(350, "P" * 200 + "S" * 150)))
    ]
    for text in [*map(PUZZLE.read_example, PUZZLE.examples), *generate_inputs([1, 4, 7])]:
        answer = oracle.solve(text)
        mutated = mutate_output(answer, rng)[0]
        outputs = [
            answer,
            append_unreachable_state(answer),
            mutated,
            mutate_output(mutated, rng)[0],
            solve_by_copies(text),
        ]
        games += [(text, output) for output in (*outputs, generate_random_machine(rng, 4))]
    pattern_counts = Counter()
    for text, output in games:
        for rule in PUZZLE.rules:
            for start in (None, rng.randint(1, int(text.split()[0]))):
                pattern_counts += verify_captions(text, output, rule, start)[1].pattern_counts
    assert set(pattern_counts) == set(PREDICATES)


def test_replay_opens_on_wrong_transition_if_reachable():
    rng, taken = Random(8), Counter()
    for text in generate_inputs([3, 6], seeds=6):
        output = mutate_output(mutate_output(oracle.solve(text), rng)[0], rng)[0]
        explanation, reference = verify_captions(text, output, "exact")
        difference = explanation["figure"]["game"]["difference"]
        if difference and difference["observedMove"] is not None:
            reference.seek_round(explanation["opens_at"])
            observed_move = "RPS"[difference["observedMove"]]
            assert reference.our_state == difference["state"] + 1
            assert (reference.m == observed_move) == any(
                reference.takes_transition(start, observed_move) for start in reference.move
            )
            taken[reference.m == observed_move] += 1
    assert min(taken[True], taken[False]) > 10


def test_caption_reports_unreachable_transition():
    text = expand_lines("5 / R 2 3 1 / R 3 1 4 / R 4 4 5 / P 1 5 2 / S 5 2 3")
    rows = [line.split() for line in oracle.solve(text).splitlines()[1:]]
    rows[1] = ["P", 5, 3, 2]
    explanation, _ = verify_captions(text, format_machine(rows), "exact")
    caption = str(explanation["captions"][explanation["opens_at"]])
    assert "arrow for scissors" in caption
    assert "Here they play rock; no game takes that arrow" in caption


def test_failing_contest_replay_opens_on_non_win_in_cycle():
    rng = Random(9)
    games = [(text, generate_random_machine(rng, 5)) for text in generate_inputs([6])]
    games.append(
        (build_ring(1, "R"), prepend_moves("S" * 150, build_ring(400, "P" * 300 + "R" * 100)))
    )
    for text, output in games:
        explanation, reference = verify_captions(text, output, "contest")
        figure_game = explanation["figure"]["game"]
        if reference.count_wins() < 990_000_000:
            _, _, outcome, number = figure_game["rounds"][explanation["opens_at"] - 1]
            assert outcome < 1
            assert number >= reference.first
        cycle = figure_game["cycle"]
        assert figure_game["rounds"][cycle["step"] - 1][3] == cycle["first"] == reference.first
        assert sum(cycle["nonWinCounts"]) == len(reference.cycle_rounds) - reference.cycle_wins
        assert set(cycle["theirTransitions"]) == {
            (q - 1, "RPS".index(x)) for q, _, _, x in reference.cycle_rounds
        }
        assert set(cycle["ourTransitions"]) == {
            (s - 1, "RPS".index(m)) for _, s, m, _ in reference.cycle_rounds
        }
