"""Parses each sentence of an English explanation, and verifies it against the whole log.

A sentence that matches no pattern fails, so new wording needs a new check. Players, sets and
actions are numbered as in the statement, and cards are names such as "3C".
"""

import re
from functools import cache
from itertools import combinations

from tests.unit.puzzles.quartets import oracle

GROUPS = [group for size in (1, 2, 3) for group in combinations(oracle.PLAYERS, size)]
PLACEHOLDER_PATTERNS = {
    "<n>": r"(\d+)",
    "<ns>": r"(\d+(?:(?:, | and )\d+)*)",
    "<card>": r"(\d[A-D])",
    "<cards>": r"(\d[A-D](?:(?:, | and )\d[A-D])*)",
    "<text>": "(.+)",
    "<items>": r"(.+?\))",
}
SENTENCE_CHECKS = []


def register_sentence(pattern):
    """Registers the decorated check for `pattern`. Each placeholder's match becomes an argument."""
    placeholders = re.findall("|".join(PLACEHOLDER_PATTERNS), pattern)
    regex = re.compile(
        re.sub(
            "|".join(PLACEHOLDER_PATTERNS),
            lambda placeholder: PLACEHOLDER_PATTERNS[placeholder[0]],
            pattern,
        )
    )
    converters = {"<n>": int, "<ns>": extract_numbers, "<cards>": extract_cards}

    def register_check(check):
        SENTENCE_CHECKS.append(
            (regex, [converters.get(placeholder, str) for placeholder in placeholders], check)
        )
        return check

    return register_check


def extract_numbers(text):
    return [int(number) for number in re.findall(r"\d+", text)]


def extract_cards(text):
    set_match = re.search(r"all of set (\d)", text)
    return get_suit_cards(set_match[1]) if set_match else re.findall(r"\d[A-D]", text)


def get_suit_cards(suit):
    return [f"{suit}{letter}" for letter in oracle.LETTERS]


def parse_citations(items):
    """Parses `items` into pairs of a card list and the parenthesized text that follows it."""
    return [
        (extract_cards(cards), note) for cards, note in re.findall(r"([^()]+) \((.+?)\)", items)
    ]


@cache
def count_min_cards(trusted_rows):
    """Returns the minimum number of one set's cards dealt to each of GROUPS, or None on a conflict.

    Each of `trusted_rows` is (row, whether to trust its question, whether to trust its denial).
    """
    states = oracle.INITIAL_STATES
    for row, *trust in trusted_rows:
        states = oracle.apply_row(states, row, *trust)
    distributions = {tuple(sorted(dealt)) for dealt, _ in states}
    return (
        [min(sum(map(s.count, group)) for s in distributions) for group in GROUPS]
        if states
        else None
    )


class FactChecker:
    def __init__(self, text):
        self.rows = oracle.parse_rows(text)
        self.transfers = {card: [] for suit in oracle.SETS for card in get_suit_cards(suit)}
        for n, row in enumerate(self.rows, 1):
            if row[1] == "Q":
                for card in get_suit_cards(row[2]):
                    self.transfers[card].append((n, int(row[0]), "table"))
            elif row[4] == "yes":
                self.transfers[row[3]].append((n, int(row[2]), int(row[0])))
        self.used_checks = set()
        self.last_usable_action = 0  # The last action that the current proof may cite.
        self.cheaters = {}  # Maps each named cheater to the action cited as proof.
        self._reset_proof()

    def check_sentence(self, sentence):
        for regex, converters, check in SENTENCE_CHECKS:
            if match := regex.fullmatch(sentence):
                self.used_checks.add(check)
                return check(
                    self,
                    *(
                        convert(placeholder)
                        for convert, placeholder in zip(converters, match.groups(), strict=True)
                    ),
                )
        raise AssertionError(f"no check for: {sentence}")

    # Queries on the log.

    def is_satisfiable(self, last_action, claims=None):
        """Tests Hall's condition for `claims` (None for all), up to `last_action`."""
        trusted_rows = dict.fromkeys(oracle.SETS, ())
        for n, row in enumerate(self.rows[:last_action], 1):
            trust = [claims is None or (n, int(row[column])) in claims for column in (0, 2)]
            trusted_rows[oracle.get_suit(row)] += ((tuple(row), *trust),)
        min_counts = list(map(count_min_cards, trusted_rows.values()))
        if None in min_counts:
            return False
        totals = map(sum, zip(*min_counts, strict=True))
        return all(need <= 8 * len(group) for need, group in zip(totals, GROUPS, strict=True))

    def can_be_honest(self, player, last_action):
        return self.is_satisfiable(last_action, {(n, player) for n in range(1, last_action + 1)})

    def is_exposed_by(self, player, n):
        could_be_honest = self.can_be_honest(player, n - 1)
        return (
            could_be_honest and self.is_satisfiable(n, set()) and not self.can_be_honest(player, n)
        )

    def is_first_contradiction(self, n):
        return self.is_satisfiable(n - 1) and not self.is_satisfiable(n)

    def get_last_transfer(self, card, before):
        return next(
            (transfer for transfer in reversed(self.transfers[card]) if transfer[0] < before), None
        )

    def get_first_transfer(self, card):
        return next(iter(self.transfers[card]), (None, None, None))

    # The state of the current proof.

    def _reset_proof(self):
        self.claims = set()  # (action, player)
        self.candidate_cards = {}  # The cards that each asker may hold.
        self.denials = []
        self.group = []
        self.counted = []  # Card names, or (player, set) for a card implied by a question.

    def _record_denial(self, n, player, card):
        assert self.rows[n - 1][2:] == [str(player), card, "no"]
        self.claims.add((n, player))

    def _record_question(self, n, player, suit):
        """Checks that `player` asks in `suit` at action `n`, and returns the suit's cards."""
        row = self.rows[n - 1]
        assert (row[0], row[1], row[3][0]) == (str(player), "A", str(suit))
        transfers = [self.get_last_transfer(card, n) for card in get_suit_cards(suit)]
        assert player not in [transfer[2] for transfer in transfers if transfer], (
            "holds a received card"
        )
        self.claims.add((n, player))
        return get_suit_cards(suit)

    def _check_exclusions(self, items, n, asker):
        """Verifies why `asker` lacks the cards in `items` at action `n`, and returns them."""
        excluded_cards = []
        for cards, reason in parse_citations(items):
            excluded_cards += cards
            *player, action = extract_numbers(reason)
            for card in cards:
                last_transfer, first_transfer = (
                    self.get_last_transfer(card, n),
                    self.get_first_transfer(card),
                )
                match re.sub(r"\d+", "#", reason):
                    case "given away in action #":
                        assert last_transfer[:2] == (action, asker)
                    case "with player # since action #":
                        assert (
                            (last_transfer[0], last_transfer[2])
                            == (action, *player)
                            != (action, asker)
                        )
                    case "still with player #, as action # shows":
                        assert not last_transfer
                        assert first_transfer[:2] == (action, *player) != (action, asker)
                    case "still with player #, as the quartet in action # shows":
                        assert not last_transfer
                        assert first_transfer == (action, *player, "table")
                        assert player != [asker]
                    case "which player # denies in action #":
                        self._record_denial(action, asker, card)
                        assert player == [asker]
                        assert not self.get_last_transfer(card, max(n, action))
                    case _:
                        raise AssertionError(f"no check for: {reason}")
        return excluded_cards

    def _count_cards(self, cards, total):
        self.counted += cards
        assert len(set(self.counted)) == len(self.counted) == total

    def _check_conclusion(self, actions, players):
        assert actions == sorted({n for n, _ in self.claims})
        assert players == sorted({player for _, player in self.claims})
        assert self.is_satisfiable(self.last_usable_action, set())
        assert not self.is_satisfiable(self.last_usable_action, self.claims)
        self._reset_proof()

    # Checks for headlines.

    @register_sentence(r"Nobody can be caught: some deal makes the whole log honest\.")
    def check_no_contradiction(self):
        assert self.is_satisfiable(len(self.rows))

    @register_sentence(r"Someone cheated, and action <n> proves it\.")
    def check_someone_cheated(self, n):
        assert self.is_first_contradiction(n)
        assert self.is_satisfiable(n, set())
        self.last_usable_action = n

    @register_sentence(r"Players? <ns> cheated, and action <n> proves it\.")
    def check_named_cheaters(self, players, n):
        assert self.is_first_contradiction(n)
        assert all(self.is_exposed_by(p, n) for p in players)
        self.cheaters |= dict.fromkeys(players, n)
        self.last_usable_action = n

    @register_sentence(r"Action <n> cannot happen with a real deck, whoever lies\.")
    def check_impossible_action(self, n):
        assert self.is_first_contradiction(n)
        assert not self.is_satisfiable(n, set())
        self.last_usable_action = n

    @register_sentence(r"Later, <text>\.")
    def check_later_cheaters(self, text):
        for n, player in re.findall(r"action (\d+) exposes player (\d)", text):
            assert int(n) > self.last_usable_action
            assert self.is_exposed_by(int(player), int(n))
            self.cheaters[int(player)] = int(n)

    @register_sentence(
        r"The answer is still action <n>, but the log goes on, and action <n> exposes player <n>\."
    )
    def check_later_introduction(self, answer, n, player):
        assert self.is_first_contradiction(answer)
        assert self.cheaters[player] == n
        self.last_usable_action = n

    # Checks for conflicts about one card.

    @register_sentence(
        r"Player <n> takes <card> in action <n> and has not given it up by action <n>,"
        r" when it comes out of player <n>'s hand\."
    )
    def check_duplicate_card(self, holder, card, since, n, player):
        assert self.get_last_transfer(card, n)[::2] == (since, holder)
        assert holder != player
        assert self.get_last_transfer(card, n + 1)[:2] == (n, player)

    @register_sentence(r"In action <n>, player <n> denies having <card>\.")
    def check_denial(self, n, player, card):
        self._record_denial(n, player, card)
        self.denials.append((n, player, card))

    @register_sentence(
        r"But player <n> took <card> in action <n>, and had not given it up by action <n>\."
    )
    def check_earlier_transfer(self, player, card, since, n):
        assert self.denials == [(n, player, card)]
        assert self.get_last_transfer(card, n)[::2] == (since, player)

    @register_sentence(
        r"But player <n> (?:hands|lays) <card> (?:over|down) in action <n> without having received"
        r" it before, so held it from the deal until then\."
    )
    def check_later_transfer(self, player, card, n):
        [(denial_action, *denial)] = self.denials
        assert denial == [player, card]
        assert denial_action < n
        assert self.get_first_transfer(card)[:2] == (n, player)

    @register_sentence(
        r"Up to action <n>, <card> does not change hands, so whoever was dealt it still has it\."
        r" Yet by then all four players deny it\."
    )
    def check_denied_by_all(self, last_action, card):
        assert not self.get_last_transfer(card, last_action + 1)
        assert {p for n, p, c in self.denials if c == card and n <= last_action} == set(
            oracle.PLAYERS
        )

    # Checks for conflicts within one set.

    @register_sentence(
        r"In action <n>, player <n> asks in set <n>, and so claims one of its cards\. At that"
        r" moment we can rule out <items>\. That leaves (?:one of )?<cards>, which player <n> must"
        r" have been dealt\."
    )
    def check_question(self, n, player, suit, reasons, remaining, repeated_player):
        assert sorted(
            self._check_exclusions(reasons, n, player) + remaining
        ) == self._record_question(n, player, suit)
        assert repeated_player == player
        assert not any(self.get_last_transfer(card, n) for card in remaining)
        self.candidate_cards[player] = remaining

    @register_sentence(
        r"In action <n>, player <n> asks in set <n>, and so claims one of its cards\. But at that"
        r" moment we can rule out <items>\. That leaves nothing\."
    )
    def check_question_without_cards(self, n, player, suit, reasons):
        self.check_question(n, player, suit, reasons, [], player)

    @register_sentence(
        r"Players <ns> each need a card of their own, but only <cards> (?:is|are) left for them\."
    )
    def check_too_few_cards(self, players, cards):
        assert players == sorted(self.candidate_cards)
        assert len(cards) < len(players)
        assert set(cards) == {
            card for remaining in self.candidate_cards.values() for card in remaining
        }

    # Checks for conflicts with the hand size.

    @register_sentence(
        r"Player <n> was dealt exactly eight cards\. Count the cards that must be among them\."
    )
    def check_group_of_one(self, player):
        self.group = [player]

    @register_sentence(
        r"Players <ns> were dealt exactly 16 cards between them\. Count the cards [a-z ]+\."
    )
    def check_group_of_two(self, players):
        assert len(set(players)) == 2
        self.group = players

    @register_sentence(
        r"Player <n> was dealt eight cards, so exactly 24 went to the other three\. [A-Za-z ]+\."
    )
    def check_group_of_three(self, player):
        self.group = [other for other in oracle.PLAYERS if other != player]

    @register_sentence(
        r"Player <n> shows <items> without having received (?:it|them) before,"
        r" so was dealt (?:it|them)\. That makes <n>\."
    )
    def check_revealed_cards(self, player, items, total):
        revealed = [
            (card, extract_numbers(note))
            for cards, note in parse_citations(items)
            for card in cards
        ]
        assert player in self.group
        assert all(self.get_first_transfer(card)[:2] == (*n, player) for card, n in revealed)
        self._count_cards([card for card, _ in revealed], total)

    @register_sentence(
        r"Players? <ns> (?:each deny|denies) <items> before any hand-over of [a-z ]+,"
        r" so (?:none of them was dealt \w+|\w+ \w+ dealt to the others)\. That makes <n>\."
    )
    def check_forced_cards(self, players, items, total):
        assert sorted(players + self.group) == list(oracle.PLAYERS)
        for [card], note in parse_citations(items):
            for player, n in zip(players, extract_numbers(note), strict=True):
                self._record_denial(n, player, card)
                assert not self.get_last_transfer(card, n)
        self._count_cards(extract_cards(items), total)

    @register_sentence(
        r"Questions add to the count\. In each one below, the asker holds no received card of the"
        r" set, so must have been dealt one\."
    )
    def check_questions_introduction(self):
        assert self.group  # `_record_question` verifies the statement for each question.

    @register_sentence(
        r"In actions? <ns>, player <n> asks in sets? <ns>, of which we have counted no card that"
        r" could be theirs\. That makes <n>\."
    )
    def check_question_in_new_suit(self, actions, player, suits, total):
        assert player in self.group
        for n, suit in zip(actions, suits, strict=True):
            assert not set(self._record_question(n, player, suit)) & set(self.counted)
        self._count_cards([(player, suit) for suit in suits], total)

    @register_sentence(
        r"In action <n>, player <n> asks in set <n> without <items>, so was dealt another of its"
        r" cards\. That makes <n>\."
    )
    def check_question_in_counted_suit(self, n, player, suit, reasons, total):
        counted = set(self._record_question(n, player, suit)) & set(self.counted)
        assert player in self.group
        assert counted == set(self._check_exclusions(reasons, n, player))
        self._count_cards([(player, suit)], total)

    @register_sentence(r"That is <n> cards where the eight-card limit allows only <n>\.")
    def check_overfull_total(self, total, limit):
        assert len(self.counted) == total > limit == 8 * len(self.group)

    # Checks for conclusions.

    @register_sentence(
        r"This uses facts alone, and nobody's word\. The log cannot come from a real deck, .+"
    )
    def check_facts_conclusion(self):
        assert not self.claims
        assert not self.is_satisfiable(self.last_usable_action, set())

    @register_sentence(
        r"So that one claim, in action <n>, is false: player <n> certainly cheated\."
    )
    def check_claim_conclusion(self, n, player):
        self.check_player_conclusion(1, [n], player, player)

    @register_sentence(
        r"So these <n> claims \(actions <ns>\) cannot all be true\. They are all player <n>'s,"
        r" so player <n> certainly cheated\."
    )
    def check_player_conclusion(self, count, actions, player, repeated_player):
        assert (count, repeated_player, self.cheaters[player]) == (
            len(self.claims),
            player,
            self.last_usable_action,
        )
        self._check_conclusion(actions, [player])

    @register_sentence(
        r"So these <n> claims \(actions? <ns>\) cannot all be true: at least one of players <ns>"
        r" lied\. Up to action <n>, nobody's own claims clash with the facts, so those actions do"
        r" not say who\."
    )
    def check_group_conclusion(self, count, actions, players, last_action):
        assert (count, last_action) == (len(self.claims), self.last_usable_action)
        assert all(self.can_be_honest(player, last_action) for player in oracle.PLAYERS)
        self._check_conclusion(actions, players)
