import pytest

from tests.helpers import plain_sample, travelling_sample
from tests.ui.fonts import use_font
from tests.ui.gm import GM


@pytest.fixture
def newcomer(qtbot, monkeypatch):
    """A GM who has not started Wayworn yet."""
    use_font(monkeypatch, "usual")
    gm = GM()
    yield gm
    gm.leave()


@pytest.fixture
def gm(newcomer):
    """A GM with the sample party open, and just the two house rules."""
    return newcomer.launch(plain_sample())


@pytest.fixture
def traveller(newcomer):
    """A GM with the sample party on its first morning, with a calendar, miles and rations."""
    return newcomer.launch(travelling_sample())
