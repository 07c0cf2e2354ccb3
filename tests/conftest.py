import pytest
from hypothesis import HealthCheck, settings

from tests.helpers import PARTY, adding
from tracker.campaign import files
from tracker.campaign.campaign import Campaign
from tracker.storage.log import error_log

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--mac-keys", action="store_true", help="give the window a Mac's keys")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test can touch a real campaign, or a real trash can."""
    monkeypatch.setenv("WAYWORN_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    (tmp_path / "data").mkdir()
    yield tmp_path / "home"
    for handler in error_log().handlers if error_log.cache_info().currsize else ():
        handler.close()
    error_log.cache_clear()


@pytest.fixture(autouse=True)
def same_font_at_the_start(request):
    """No test paints in the machine's font, or in the one that an earlier test chose."""
    if "qapp" in request.fixturenames:
        from tests.ui.fonts import paper_font

        request.getfixturevalue("qapp").setFont(paper_font())


@pytest.fixture
def campaign():
    """Ada, Bram and a mule, whose ids are their names."""
    opened = Campaign(files.create("Test", adding(*PARTY)))
    yield opened
    opened.close()


@pytest.fixture
def saved(tmp_path):
    """Writes a file, and gives its path."""

    def saved(name, content):
        (path := tmp_path / name).parent.mkdir(exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return saved


@pytest.fixture(scope="session")
def qapp_cls():
    from tracker.ui.app import Application

    return Application
