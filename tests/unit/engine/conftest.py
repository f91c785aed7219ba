import pytest

from tests.support.sums import make_toy


@pytest.fixture
def toy():
    return make_toy()
