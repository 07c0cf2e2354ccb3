import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.helpers import always
from tracker.engine.model.state import Stat
from tracker.ui.dialogs.progress import ProgressDialog


@pytest.fixture
def gm(gm):
    gm.press("Ctrl+Shift+D")
    gm.window.bridge.dice = always(6)
    return gm


def test_one_sheet_takes_the_weather_and_then_every_check_by_digits_alone(gm):
    def roll(dialog):
        gm.type("0794.3")  # only the 4 and the 3 are faces
        assert QApplication.focusWidget().accessibleName() == "Brannoc, march, 4d6"
        gm.type("1162" + "66" + "666661" + "\n")

    with gm.answering(roll):
        gm.press("Ctrl+Return")
    assert [member.wear for member in gm.state.members] == [2, 0, 0, 0, 0, 0, 0, 1]
    assert "weather [4*] [3*] = 7, fair" in gm.journal[1]


def test_backspace_goes_back_a_die_and_later_rounds_follow_it(gm):
    gm.choose("Path", "Road")

    def roll(dialog):
        gm.type("11")
        gm.press("Backspace")
        gm.type("6\n")  # fair weather on a road needs no checks

    with gm.answering(roll):
        gm.press("Ctrl+Return")
    assert "Hazard 0, no check" in gm.journal[1]


def test_roll_the_rest_fills_the_blanks_unmarked(gm):
    with gm.answering("551r"):
        gm.press("Ctrl+Return")
    assert "Brannoc: [1*] [6] [6] [6]" in gm.journal[1]


def test_escape_changes_nothing_and_enter_waits_for_every_die(gm):
    def give_up(dialog):
        gm.type("551\n")
        assert "Some dice are missing" in gm.words()
        gm.press("Escape")

    with gm.answering(give_up):
        gm.press("Ctrl+Return")
    assert gm.campaign.to_undo is None


def test_a_wounds_stat_breath_and_aid_are_asked_for_too(gm):
    with gm.answering("42\n"):  # a d3 has no 4
        gm.type("bran 20\n")
    assert gm.member("Brannoc").lost(Stat.DEX) == 1

    def with_first_aid(dialog):
        with gm.answering("53\n"):
            gm.type(" \n")

    with gm.answering(with_first_aid):
        gm.press("Ctrl+E")
    assert gm.member("Brannoc").hp == 25 + 5 + 3


def test_faces_typed_while_progress_covers_the_sheet_land_on_their_own_dice(gm, monkeypatch):
    def slowly(plan, dice, real=gm.campaign.rehearse):
        while covered and not isinstance(QApplication.activeModalWidget(), ProgressDialog):
            yield 0
        if covered:
            QTest.keyClicks(QApplication.activeModalWidget(), covered.pop())
        return (yield from real(plan, dice))

    def roll(dialog):
        covered.append("116")
        gm.type("43" + "2" + "66" + "666661" + "\n")

    covered = []
    monkeypatch.setattr(gm.campaign, "rehearse", slowly)
    with gm.answering(roll):
        gm.press("Ctrl+Return")
    assert "Brannoc: [1*] [1*] [6*] [2*]" in gm.journal[1]
