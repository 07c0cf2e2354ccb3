import shutil

import pytest

from tests.helpers import always, entries, plain_sample
from tests.storage.released import FIXTURE


@pytest.fixture
def slow(newcomer, monkeypatch):
    """A GM on a machine so slow that all work is long, and waits for them to answer it."""
    monkeypatch.setattr("tracker.ui.dialogs.progress._QUICK", 0)
    monkeypatch.setattr("tracker.ui.widgets.jobs._SLICE", 0)
    return newcomer


def a_year_of_rest(gm):
    gm.launch(plain_sample()).window.bridge.dice = always(6)
    gm.click("Bed rest")
    gm.fill("Days", "365")
    gm.press("Ctrl+D")
    gm.answers_progress = True


def test_a_long_step_shows_progress_and_cancelling_changes_nothing(slow):
    a_year_of_rest(slow)
    before = entries(slow.campaign)

    def cancel(dialog):
        assert slow.find("Progress").value() < 100
        slow.type("bran 5\n")
        slow.click("Cancel")

    with slow.answering(cancel):
        slow.press("Ctrl+Return")
    assert (entries(slow.campaign), slow.campaign.to_undo) == (before, None)
    assert slow.find("Hit line").text() == "bran 5"


def test_what_is_typed_during_a_long_step_follows_it(slow, qtbot):
    a_year_of_rest(slow)

    def type_ahead(dialog):
        slow.answers_progress = False
        slow.type("bran 5\n")
        qtbot.waitUntil(dialog.isHidden, timeout=60_000)

    with slow.answering(type_ahead):
        slow.press("Ctrl+Return")
    assert (slow.state.day, slow.member("Brannoc").hp) == (366, 40)


def test_a_long_upgrade_can_be_cancelled_and_tried_again(slow, tmp_path):
    path = shutil.copyfile(FIXTURE, tmp_path / "old.wayworn")
    slow.answers_progress = True
    with slow.answering(lambda dialog: slow.press("Escape")):
        slow.launch(path)
    assert (slow.window, path.read_bytes()) == (None, FIXTURE.read_bytes())
    slow.answers_progress = False
    assert slow.launch(path).state.day == 10


def test_a_long_step_can_be_cancelled_from_the_dice_sheet(slow):
    slow.launch(plain_sample()).window.bridge.preferences.real_dice = True
    slow.answers_progress = True
    slow.click("Bed rest")
    slow.choose("Camp", "Exposed")
    with slow.options():
        slow.choose("Night's weather", "Blizzard")
    before = entries(slow.campaign)

    def type_the_dice(sheet):
        with slow.answering(lambda dialog: slow.press("Escape")):
            slow.type("6" * 12)

    with slow.answering(type_the_dice):
        slow.press("Ctrl+Return")
    assert entries(slow.campaign) == before
