import pytest

from tests.support.code_panel import CodePanel


@pytest.fixture
def panel(ui):
    return CodePanel(ui).open_page()
