from functools import cache

import pytest

from puzzlepad.puzzles.quartets import calling, deals, explain

count_deals_cached = cache(deals.count_deals)


@pytest.fixture(autouse=True)
def memoize_deal_counts(monkeypatch):
    """`count_deals` is pure, dominates the time of `explain`, and often gets the same masks."""
    for module in (calling, explain):
        monkeypatch.setattr(module, "count_deals", count_deals_cached)
