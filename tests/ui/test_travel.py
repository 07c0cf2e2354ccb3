import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QApplication

from tests.helpers import always, entries
from tracker.engine.model.commands import March
from tracker.engine.model.land import Camp, Category, TerrainOrWeather


def test_the_hazard_is_shown_with_its_sum_before_and_after_the_weather_is_rolled(gm):
    travel = gm.panels.travel.notice
    gm.choose("Terrain", "Mountains")
    gm.choose("Path", "Trail")
    assert (travel.figure.text(), travel.words.plain) == (
        "2–5",
        "Hazard, 2–3 with a cloak\nMountains on a trail 2 + weather 0–3",
    )
    gm.window.bridge.dice = always(1)
    gm.choose("Weather", "Roll it now")
    assert (travel.figure.text(), gm.find("Weather").currentText()) == (
        "5",
        "Rolled: worst weather",
    )
    gm.window.bridge.dice = always(6)
    gm.click("Resolve day")
    assert "Worst weather 3 = Hazard 5" in gm.journal[1]
    assert gm.find("Weather").currentText() == "Random weather"


def test_what_carries_over_a_night_and_a_restart(gm):
    for name, choice in (
        ("Terrain", "Hills"),
        ("Path", "Road"),
        ("Weather", "Rain"),
        ("Camp", "Secure"),
    ):
        gm.choose(name, choice)
    with gm.options():
        gm.click("No sleep")
    gm.fill("To", "Hex 0412")
    gm.press("Ctrl+Return")
    assert gm.journal[1].startswith("Marched · the party arrives at Hex 0412")
    for _ in range(2):
        shown = [
            gm.find(name).currentText().split()[0]
            for name in ("Terrain", "Path", "Weather", "Camp")
        ]
        assert shown == ["Hills", "Road", "Rain", "Sheltered"]
        assert "No sleep" not in gm.words()
        assert gm.find("To").text() == ""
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
    gm.choose("Path", "With a guide")
    with gm.answering(lambda dialog: (gm.click("Day 2"), gm.press("Return"))):
        gm.click("March 3 days")
    gm.press("F8", "Return")  # the three quiet days are folded
    assert ["with a guide" in text for text in gm.journal[6:0:-2]] == [True, False, True]
    assert gm.find("Path").currentText() == "No path"


def test_resting_until_whole_with_someone_up(gm):
    gm.type("bran ys 1 crit str\n")
    with gm.answering("\n"):
        gm.press("Ctrl+E")
    gm.click("Bed rest")
    with gm.options():
        gm.click_item("Who is in bed", "Ysolde")
    assert "Out of bed: Ysolde" in gm.words()
    gm.click("Until fit")
    gm.click("Rest 3 days")
    assert [m.points_lost for m in gm.state.members[:2]] == [0, 1]
    assert ("Out of bed" in gm.words(), gm.find("Rest 1 day").isEnabled()) == (False, True)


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
    gm.click("Reroll")
    gm.press("Ctrl+Return")
    assert gm.journal[1] != first


def test_safe_day_shows_only_under_its_setting(gm):
    with gm.options():
        assert "Days out" not in gm.words()
    gm.settings("House rules", lambda dialog: gm.choose("Travel dice", "By days"))
    with gm.options():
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

    gm.settings("Terrain and weather", add_desert)
    gm.launch()
    assert gm.find("Terrain").currentText() == "Steppe  +1"
    gm.choose("Terrain", "Desert")
    gm.click("Stop before night")
    assert entries(gm.campaign)[-1].command.terrain == TerrainOrWeather("Desert", Category.BAD)


def test_a_long_march_says_when_it_stopped_early(gm):
    gm.window.bridge.dice = always(1)
    gm.fill("Days", "20")
    gm.click("March 20 days")
    assert gm.panels.travel.problem.text() == "Stopped early: someone is laid out."
    assert "4 of 20 days · 16 days to go" in gm.words()


def test_a_physician_outside_a_secure_place_is_pointed_out(gm):
    gm.click("Bed rest")
    gm.click("Physician")
    assert gm.find("Camp").currentText() == "Secure (inn)"
    gm.choose("Camp", "Sheltered")
    assert "only in a secure place" in gm.panels.travel.remarks.plain


def test_a_refused_weather_roll_leaves_the_chosen_weather(gm):
    gm.choose("Weather", "Rain")
    gm.press("Ctrl+Shift+Return", "Ctrl+Shift+W", "Ctrl+Return")
    assert gm.find("Weather").currentText().startswith("Rain")


@pytest.mark.parametrize("keys", ["Ctrl+1", "Ctrl+2", "Ctrl+3"])
def test_the_activity_keys_leave_the_night_alone_once_the_march_is_made(gm, keys):
    gm.choose("Camp", "Exposed")
    gm.click("Stop before night")
    before = gm.campaign.choices
    gm.press(keys)
    assert gm.campaign.choices == before
    assert gm.panels.travel.problem.text() == "Today's march is made. Resolve the night first."
    gm.click("Resolve night")
    assert entries(gm.campaign)[-1].command.camp is Camp.EXPOSED


def test_only_the_chosen_activity_is_lit(gm):
    names = "March", "Bed rest", "Stay put"
    gm.click("Bed rest")
    assert [gm.find(name).isChecked() for name in names] == [False, True, False]
    gm.press("Ctrl+3")
    assert [gm.find(name).isChecked() for name in names] == [False, False, True]


def test_the_key_for_roll_leaves_named_weather_alone(gm):
    gm.choose("Weather", "Blizzard")
    gm.press("Ctrl+Shift+W")
    assert (gm.campaign.to_undo, gm.campaign.choices.weather.name) == (None, "Blizzard")
    assert gm.readout == "Today's weather is Blizzard."


def test_rolling_now_takes_the_place_of_chosen_weather(gm):
    gm.window.bridge.dice = always(6)
    gm.choose("Weather", "Blizzard")
    weather = gm.find("Weather")
    weather.setCurrentIndex(0)
    weather.activated.emit(0)
    assert (weather.currentText(), weather.findText("Roll it now")) == ("Rolled: fair", -1)


@pytest.mark.parametrize(
    ("chosen", "later"), [("Pouring rain", "Random weather"), ("Fair", "Fair")]
)
@pytest.mark.parametrize("activity", ["Bed rest", "Stay put"])
def test_hard_weather_does_not_outlast_a_day_without_a_march(gm, activity, chosen, later):
    gm.choose("Weather", chosen)
    gm.click(activity)
    gm.press("Ctrl+Return")
    gm.click("March")
    assert gm.find("Weather").currentText().startswith(later)


def test_nor_does_it_wait_in_the_days_left_of_a_march(gm):
    gm.window.bridge.dice = always(1)
    gm.choose("Weather", "Pouring rain")
    gm.fill("Days", "9")
    gm.press("Ctrl+Return", "Ctrl+2", "Ctrl+Return")
    gm.window.bridge.dice = always(6)
    gm.click("Carry on")
    marches = [entry.command for entry in entries(gm.campaign) if type(entry.command) is March]
    assert [march.weather and march.weather.name for march in marches] == [
        *["Pouring rain"] * 4,
        *[None] * 5,
    ]
