"""To and At, progress, getting lost and the planner's places, in the window."""

import pytest
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

from tests.campaign.test_journey import Sixes
from tests.helpers import always, edit
from tests.ui.gm import rows_of
from tests.ui.test_dates_and_miles import header
from tests.ui.test_planner import shown, type_days
from tracker.engine.dice import Purpose
from tracker.engine.model import commands as do
from tracker.ui.planner.window import Planner


@pytest.fixture
def gm(traveller):
    traveller.window.bridge.do(do.ChangeJourney({"lost": True}), do.Arrive("the Keep"))
    traveller.window.bridge.dice = Sixes()
    return traveller


def test_the_field_is_to_for_a_march_and_at_otherwise(gm):
    gm.fill("To", "the Caves")
    gm.click("Stay put")
    assert gm.find("At").text() == "the Keep"
    gm.click("March")
    assert (gm.find("To").text(), "At the Keep" in header(gm)) == ("the Caves", True)
    gm.click("Stop before night")
    assert (gm.find("At").text(), "At the Caves" in header(gm)) == ("the Caves", True)
    assert gm.readout.endswith("the party arrives at the Caves.")


@pytest.mark.parametrize("then", ["\n", "\t", "Ctrl+Shift+R", "Ctrl+Return", "quit"])
def test_a_place_typed_under_at_is_recorded_once_whatever_comes_next(gm, then):
    gm.click("Stay put")
    gm.fill("At", "the Caves")
    {"quit": lambda _: gm.launch(), "\n": gm.type, "\t": gm.type}.get(then, gm.press)(then)
    assert "At the Caves" in header(gm)
    assert gm.journal.count("the party arrives at the Caves") == 1
    if then == "Ctrl+Shift+R":
        assert "Now at the Caves" in QApplication.clipboard().text()


def test_at_follows_undo_and_a_blank_moves_nobody(gm):
    gm.click("Bed rest")
    gm.fill("At", "the inn\n")
    gm.press("Ctrl+Z")
    assert gm.find("At").text() == "the Keep"
    gm.fill("At", "\n")
    assert gm.find("At").text() == "the Keep"


def test_lost_shows_until_it_is_counted_anyway_even_after_a_restart(gm):
    gm.window.bridge.dice = Sixes(Purpose.LOST, 2)
    gm.fill("To", "the Tower")
    gm.fill("Days", "3")
    gm.click("March 3 days")
    gm.launch(gm.campaign.path)
    assert "Lost · On the way to the Tower" in header(gm)
    assert "24 of 72 miles · 2 days to go" in gm.words()
    gm.click("Count it anyway")
    assert ("Lost" in header(gm), "48 of 72 miles · 1 day to go" in gm.words()) == (False, True)
    gm.window.bridge.dice = Sixes()
    gm.click("Carry on")
    assert "At the Tower" in header(gm)


def test_the_header_and_the_nights_choice_name_the_weather_once_it_is_known(gm):
    gm.choose("Camp", "Exposed")
    gm.choose("Weather", "Snow")
    assert "Snow" in header(gm)
    with gm.options():
        assert gm.find("Night's weather").currentText() == "Snow, as by day"


def test_foraging_and_hungry_days(gm):
    gm.type("rations 0\n")
    gm.press("Ctrl+Return", "Ctrl+Return")
    assert header(gm).endswith("no food after 2 hungry days")
    gm.window.bridge.dice = always(5)
    gm.type("rations +2d6 forage")
    assert gm.readout == "Rations 0 → 2–12 · “forage”."
    gm.type("\n")
    assert header(gm).endswith("1 day's food")


def test_a_reminder_that_repeats(gm):
    def listed(dialog):
        assert rows_of(dialog.table) == [["Tue 21 March 1200", "wages", "every 7 days"]]
        gm.press("Escape")

    with gm.answering("wages\t+7\t7\n", listed):
        gm.menu("Day", "Reminders")
        gm.menu("Day", "Reminders")


def test_meanwhile_offers_the_days_that_the_away_are_behind(gm):
    gm.window.bridge.do(edit(gm.member("Pip").id, status="away"))
    gm.fill("Days", "4")
    gm.click("March 4 days")

    def answer(behind, days):
        def on_the_dialog(dialog):
            assert (behind in gm.words(), gm.find("Days").text()) == (True, days)
            gm.click("Play their days")

        return on_the_dialog

    with gm.answering(answer("4 days behind", "4"), answer("level with the party", "1")):
        gm.menu("Party", "Meanwhile")
        gm.menu("Party", "Meanwhile")


def test_a_route_to_a_named_place_and_the_way_back(gm, qtbot):
    gm.click("Plan a route")
    [(editor, odds)] = gm.window.findChild(Planner).columns.items()
    assert len(editor.legs) == 1
    gm.choose("Unit", "hexes", editor)
    type_days(gm, qtbot, editor, "8")
    qtbot.keyClicks(gm.find("To", editor), "the Tower")
    shown(qtbot, odds, "14 rations of 98 carried; 28 there and back\n31% to be lost at least once")
    assert odds.headline.text() == "Arrives on Wed 15 March at the Tower"
    gm.click("Set out", editor)
    assert "At the Tower" in header(gm)
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    gm.click("Plan a route")
    planner = gm.window.findChild(Planner)
    gm.click("Reverse", planner)
    assert gm.find("To", planner).text() == "the Keep"
    gm.click("Set out", planner)
    assert ("At the Keep" in header(gm), gm.state.miles) == (True, 96)
