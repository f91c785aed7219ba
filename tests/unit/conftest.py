import gc

import pytest


@pytest.fixture(scope="session", autouse=True)
def _reduce_garbage_collection():
    """Excludes the objects of pytest's collection from every scan, and scans less often."""
    gc.freeze()
    gc.set_threshold(50_000)
