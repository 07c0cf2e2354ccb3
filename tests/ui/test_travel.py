import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QApplication

from tests.helpers import always, entries
from tracker.engine.model.land import Camp, Category, TerrainOrWeather
from tracker.ui.roster.model import Column


def test_the_hazard_is_shown_with_its_sum_before_and_after_the_weather_is_rolled(gm):
    travel = gm.panels.travel
    gm.choose("Terrain", "Mountains")
    gm.choose("Path", "Trail")
    assert (travel.figure.text(), travel.hazard.plain) == (
        "2–5",
        "Hazard · 2–3 with a cloak\nMountains on a trail 2 + weather 0–3",
    )
    gm.window.bridge.dice = always(1)
    gm.click("Roll")
    assert (travel.figure.text(), gm.cell("Ysolde", Column.DICE)) == ("5", "2d6, hurt on 1–3")
    gm.window.bridge.dice = always(6)
    gm.click("Resolve day")
    assert "Worst weather 3 = Hazard 5" in gm.journal[1]
    assert gm.find("Weather").currentText() == "Roll each day"


def test_what_carries_over_a_night_and_a_restart(gm):
    for name, choice in (
        ("Terrain", "Hills"),
        ("Path", "Road"),
        ("Weather", "Rain"),
        ("Camp", "Secure"),
    ):
        gm.choose(name, choice)
    gm.click("Guide succeeded")
    gm.click("No sleep")
    gm.fill("Where", "Hex 0412")
    gm.press("Ctrl+Return")
    assert gm.journal[1].startswith("Day 1 · Hex 0412 · March")
    for _ in range(2):
        shown = [
            gm.find(name).currentText().split()[0]
            for name in ("Terrain", "Path", "Weather", "Camp")
        ]
        assert shown == ["Hills", "Road", "Rain", "Sheltered"]
        assert not gm.find("Guide succeeded").isChecked()
        assert not gm.find("No sleep").isChecked()
        assert gm.find("Where").text() == ""
        gm.launch()


@pytest.mark.parametrize("days", ["", "x", "0", "366"])
def test_a_bad_number_of_days_changes_nothing(gm, days):
    gm.fill("Days", days)
    gm.press("Ctrl+Return")
    assert "from 1 to 365" in gm.panels.travel.problem.text()
    assert gm.state.day == 1


def test_a_guide_is_asked_about_once_for_the_whole_march(gm):
    gm.window.bridge.dice = always(6)
    gm.fill("Days", "3")
    gm.click("Guide succeeded")
    with gm.answering(lambda dialog: (gm.click("Day 2"), gm.press("Return"))):
        gm.click("March 3 days")
    gm.press("F8", "Return")  # the three quiet days are folded
    assert ["with a guide" in text for text in gm.journal[6:0:-2]] == [True, False, True]


def test_resting_until_whole_with_someone_up(gm):
    gm.type("bran ys 1 crit str\n")
    with gm.answering("\n"):
        gm.press("Ctrl+E")
    gm.click("Bed rest")
    gm.menu("Ysolde", start=gm.find("Who is up").menu())
    gm.click("Until whole")
    gm.click("Rest 3 days")
    assert [m.points_lost for m in gm.state.members[:2]] == [0, 1]
    assert (gm.find("Who is up").text(), gm.find("Rest 1 day").isEnabled()) == (
        "Nobody is up",
        True,
    )


def test_back_to_last_night_makes_room_for_an_ambush(gm):
    gm.press("Ctrl+Return")
    march = gm.journal[1]
    gm.click("Back to last night")
    assert (gm.journal[0], gm.state.day) == (march, 1)
    assert gm.find("Resolve night").isEnabled()


def test_an_undone_day_says_that_it_keeps_its_dice(gm):
    gm.press("Ctrl+Return")
    first = gm.journal[1]
    gm.press("Ctrl+Z", "Ctrl+Return")
    assert gm.journal[1] == first
    gm.press("Ctrl+Z")
    gm.click("Same dice. Roll afresh")
    gm.press("Ctrl+Return")
    assert gm.journal[1] != first


def test_safe_day_shows_only_under_its_setting(gm):
    assert not gm.panels.travel.inputs.ticks["safe_day"].isVisible()
    with gm.answering(lambda dialog: (gm.choose("Travel dice", "By days"), gm.click("Save"))):
        gm.menu("Edit", "House rules")
    gm.click("Safe day")
    gm.press("Ctrl+Return")
    assert {member.days_out for member in gm.state.members} == {0}


def test_the_wheel_does_not_change_a_dropdown(gm):
    terrain, point = gm.find("Terrain"), QPointF(5, 5)
    terrain.setFocus()
    keys = Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier, Qt.ScrollPhase.NoScrollPhase
    QApplication.sendEvent(
        terrain, QWheelEvent(point, point, QPoint(), QPoint(0, -120), *keys, False)
    )
    assert terrain.currentIndex() == 0


def test_the_gms_own_land_is_saved_and_a_rename_is_followed(gm):
    def add_desert(dialog):
        gm.fill("Terrain name", "Steppe")
        gm.click("Add terrain")
        gm.type("Desert\tB\n")

    with gm.answering(add_desert):
        gm.menu("Edit", "Terrain and weather")
    gm.launch()
    assert gm.find("Terrain").currentText() == "Steppe  +1"
    gm.choose("Terrain", "Desert")
    gm.click("March only")
    assert entries(gm.campaign)[-1].command.terrain == TerrainOrWeather("Desert", Category.BAD)


def test_a_long_march_says_when_it_stopped_early(gm):
    gm.window.bridge.dice = always(1)
    gm.fill("Days", "20")
    gm.click("March 20 days")
    assert gm.panels.travel.problem.text() == "Stopped with 16 days to go: someone is laid out."


def test_a_physician_outside_a_secure_place_is_pointed_out(gm):
    gm.click("Bed rest")
    gm.click("Physician")
    assert "only in a secure place" in gm.panels.travel.hazard.plain


def test_a_refused_weather_roll_leaves_the_chosen_weather(gm):
    gm.choose("Weather", "Rain")
    gm.press("Ctrl+Shift+Return", "Ctrl+Shift+W", "Ctrl+Return")
    assert gm.find("Weather").currentText().startswith("Rain")


@pytest.mark.parametrize("keys", ["Ctrl+1", "Ctrl+2", "Ctrl+3"])
def test_the_activity_keys_leave_the_night_alone_once_the_march_is_made(gm, keys):
    gm.choose("Camp", "Exposed")
    gm.click("March only")
    before = gm.campaign.choices
    gm.press(keys)
    assert gm.campaign.choices == before
    assert gm.panels.travel.problem.text() == "Today's march is made. Resolve the night first."
    gm.click("Resolve night")
    assert entries(gm.campaign)[-1].command.camp is Camp.EXPOSED


def test_only_the_chosen_activity_is_lit(gm):
    names = "March", "Bed rest", "Town or dungeon"
    gm.click("Bed rest")
    assert [gm.find(name).isChecked() for name in names] == [False, True, False]
    gm.press("Ctrl+3")
    assert [gm.find(name).isChecked() for name in names] == [False, False, True]


def test_the_key_for_roll_leaves_named_weather_alone(gm):
    gm.choose("Weather", "Blizzard")
    gm.press("Ctrl+Shift+W")
    assert (gm.campaign.to_undo, gm.campaign.choices.weather.name) == (None, "Blizzard")
