import pytest

from tests.ui.gm import GM


@pytest.fixture
def newcomer(qtbot, qapp):
    """A GM who has not started Wayworn yet."""
    qapp.setStyle("Fusion")
    gm = GM()
    yield gm
    gm.leave()


@pytest.fixture
def gm(newcomer):
    """A GM with the sample party open."""
    return newcomer.launch(sample=True)
