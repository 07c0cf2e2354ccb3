import pytest

from tests.helpers import plain_sample, travelling_sample
from tests.ui.fonts import use_font
from tests.ui.gm import GM
from tracker.ui.manual.opening import shared_manual
from tracker.ui.widgets import keys


@pytest.fixture(autouse=True)
def whose_keys(request, monkeypatch):
    if request.config.getoption("--mac-keys"):
        monkeypatch.setattr(keys, "SYSTEM", "darwin")


@pytest.fixture
def newcomer(qtbot, monkeypatch):
    """A GM who has not started Wayworn yet."""
    use_font(monkeypatch, "usual")
    gm = GM()
    yield gm
    gm.leave()
    if shared_manual.cache_info().currsize:
        shared_manual().close()
        shared_manual.cache_clear()


@pytest.fixture
def gm(newcomer):
    """A GM with the sample party open, and just the two house rules."""
    return newcomer.launch(plain_sample())


@pytest.fixture
def traveller(newcomer):
    """A GM with the sample party on its first morning, with a calendar, miles and rations."""
    return newcomer.launch(travelling_sample())
