"""A brute-force reference: replays every assignment of each set, and discards those with a lie.

Players and sets are numbered as in the statement. A set's state is a pair: the initial holder and
the current holder of each of its cards.
"""

from collections import Counter
from functools import cache, lru_cache
from itertools import product

PLAYERS = (1, 2, 3, 4)
SETS = "12345678"
LETTERS = "ABCD"
INITIAL_HAND_SIZES = (8, 8, 8, 8)
# A frozenset caches its hash, so it is a cheap key for the memoized functions below.
INITIAL_STATES = frozenset((dealt, dealt) for dealt in product(PLAYERS, repeat=4))


def parse_rows(text):
    return [line.split() for line in text.splitlines()[1:]]


def solve(text):
    states = make_initial_states()
    for number, row in enumerate(parse_rows(text), 1):
        suit = get_suit(row)
        previous_count = len(states[suit])
        states[suit] = apply_row(states[suit], row)
        if len(states[suit]) < previous_count and not count_deals(states.values()):
            return f"no\n{number}\n"
    return "yes\n"


def make_initial_states():
    return dict.fromkeys(SETS, INITIAL_STATES)


def get_suit(row):
    return row[2] if row[1] == "Q" else row[3][0]


def apply_row(states, row, trust_asker=True, trust_denial=True):
    """Applies `row` to `states`, and drops the inconsistent ones. Ignores untrusted claims."""
    return _apply_row_cached(states, tuple(row), trust_asker, trust_denial)


@lru_cache(maxsize=5000)
def _apply_row_cached(states, row, trust_asker, trust_denial):
    return frozenset(_list_next_states(states, row, trust_asker, trust_denial))


def _list_next_states(states, row, trust_asker, trust_denial):
    x = int(row[0])
    if row[1] == "Q":
        return [(dealt, current) for dealt, current in states if current == (x, x, x, x)]
    y, k = int(row[2]), LETTERS.index(row[3][1])
    if trust_asker:
        states = [(dealt, current) for dealt, current in states if x in current]
    if row[4] == "yes":
        return [
            (dealt, (*current[:k], x, *current[k + 1 :]))
            for dealt, current in states
            if current[k] == y
        ]
    return [(dealt, current) for dealt, current in states if current[k] != y or not trust_denial]


def filter_states(rows, trusted=None):
    """Returns each set's states after `rows`, given `trusted` (action, player) claims or all."""
    states = make_initial_states()
    for number, row in enumerate(rows, 1):
        trust = [trusted is None or (number, int(row[column])) in trusted for column in (0, 2)]
        states[get_suit(row)] = apply_row(states[get_suit(row)], row, *trust)
    return states


def count_deals(sets):
    """Counts the combinations of one state from each of `sets` that deal everyone eight cards."""
    return count_by_hand_sizes(sets)[INITIAL_HAND_SIZES]


def count_by_hand_sizes(sets):
    """Counts the combinations of one state from each of `sets`, by initial hand sizes."""
    distributions = map(_count_distributions, sets)
    # The count is order-independent. Least constrained sets go first, so logs share cached
    # prefixes.
    return _convolve_distributions(tuple(sorted(distributions, key=len, reverse=True)))


@cache
def _count_distributions(states):
    """Returns pairs of the four players' dealt card counts and how many of `states` have them."""
    return frozenset(Counter(tuple(map(dealt.count, PLAYERS)) for dealt, _ in states).items())


@lru_cache(maxsize=2000)
def _convolve_distributions(distributions):
    if not distributions:
        return Counter({(0, 0, 0, 0): 1})
    counts = Counter()
    for (a, b, c, d), prefix_count in _convolve_distributions(distributions[:-1]).items():
        for (e, f, g, h), suit_count in distributions[-1]:
            if a + e <= 8 and b + f <= 8 and c + g <= 8 and d + h <= 8:
                counts[a + e, b + f, c + g, d + h] += prefix_count * suit_count
    return counts


def count_current_holders(states):
    """Returns, for each card and player, the number of deals in which the player now holds it."""
    card_counts = []
    for suit in SETS:
        rest = count_by_hand_sizes(states[other] for other in SETS if other != suit)
        counts = [[0] * 4 for _ in LETTERS]
        for dealt, current in states[suit]:
            for k, player in enumerate(current):
                counts[k][player - 1] += rest[tuple(8 - dealt.count(p) for p in PLAYERS)]
        card_counts += counts
    return card_counts


def is_honest_deal(deal, rows):
    """Whether nobody lies in `rows` under `deal`, which lists the initial holders of 1A to 8D."""
    states = {}
    for index, suit in enumerate(SETS):
        dealt = tuple(deal[4 * index : 4 * index + 4])
        states[suit] = frozenset([(dealt, dealt)])
    for row in rows:
        states[get_suit(row)] = apply_row(states[get_suit(row)], row)
    return all(states.values()) and tuple(map(deal.count, PLAYERS)) == INITIAL_HAND_SIZES
