import pytest

from tests.helpers import always, edit
from tests.ui.gm import rows_of
from tracker.ui.planner.window import Planner


@pytest.fixture
def planner(gm):
    gm.click("Plan a route")
    return gm.window.findChild(Planner)


def shown(qtbot, odds, start):
    qtbot.waitUntil(lambda: start in f"{odds.headline.text()} {odds.facts.plain}")
    return {name: chance for name, chance, _ in rows_of(odds.table)}


def type_days(gm, qtbot, editor, text):
    field = gm.find("Days", editor)
    field.selectAll()
    qtbot.keyClicks(field, text)


def test_figures_follow_each_edit_and_the_party(gm, qtbot, planner):
    editor, odds = next(iter(planner.columns.items()))
    gm.choose("Terrain", "Swamp", editor)
    gm.choose("Weather", "Fair", editor)
    type_days(gm, qtbot, editor, "1")
    assert set(shown(qtbot, odds, "Nobody can be").values()) == {"0%"}
    gm.window.bridge.do(edit(gm.member("Odo").id, hp=2, wear=2))
    assert shown(qtbot, odds, "anyone is laid out: 17%")["Odo"] == "17%"
    assert "May be laid out: Odo 17%; others 0%" in odds.facts.plain
    assert [spread[1:] for spread in odds.chart.outlook.hp] == [(2, 2), (0, 2)]


def test_a_duplicate_tries_gear_for_all_and_routes_are_saved(gm, qtbot, planner):
    editor = next(iter(planner.columns))
    type_days(gm, qtbot, editor, "4")
    gm.choose("Weather", "Blizzard", editor)
    gm.click("Duplicate", editor)
    gm.click("Add route", planner)
    (first, bare), (copy, geared), _ = planner.columns.items()
    gm.click("Cloaks for all", copy)
    gm.click("Add leg", first)
    assert not gm.find("Add route", planner).isEnabled()
    qtbot.waitUntil(lambda: bool(bare.forecast and geared.forecast and bare.forecast.days == 5))
    assert geared.forecast.anyone.value < bare.forecast.anyone.value
    gm.launch()
    saved = [(route.name, len(route.legs), route.gear_for_all) for route in gm.campaign.routes]
    assert saved == [("Route 1", 2, False), ("Route 1 (copy)", 1, True), ("Route 3", 1, False)]


def test_past_365_days_it_says_so(gm, qtbot, planner):
    editor, odds = next(iter(planner.columns.items()))
    type_days(gm, qtbot, editor, "365")
    gm.click("Add leg", editor)
    assert shown(qtbot, odds, "No odds") == {}
    assert "366 days; the limit is 365" in odds.facts.plain


def test_a_large_job_shows_progress_and_gives_way_to_the_next_edit(gm, qtbot, planner):
    gm.window.bridge.do(*(edit(member.id, max_hp=999) for member in gm.state.members))
    editor, odds = next(iter(planner.columns.items()))
    type_days(gm, qtbot, editor, "365")
    qtbot.waitUntil(odds.progress.isVisible)
    type_days(gm, qtbot, editor, "2")
    assert len(shown(qtbot, odds, "on arrival")) == 8


def test_fit_again(gm):
    gm.window.bridge.do(edit(gm.member("Pip").id, hp=2, wear=5, str_lost=2))

    def read(dialog):
        days = ["3 days", "6 days", "4 days"]
        rows = rows_of(dialog.table)
        assert [dialog.table.horizontalHeaderItem(n).text() for n in (1, 2, 3)] == [
            "Hit points full\nanywhere",
            "Wounds gone\nin camp or at an inn",
            "Wounds gone\nwith a physician",
        ]
        assert [rows[0], rows[5], rows[1]] == [
            ["The whole party", *days],
            ["Pip", *days],
            ["Brannoc", *["now"] * 3],
        ]
        gm.press("Escape")

    with gm.answering(read):
        gm.menu("Day", "Fit again")


def test_a_bad_entry_in_one_route_does_not_lose_edits_to_another(gm, qtbot, planner):
    gm.click("Add route", planner)
    first, second = planner.columns
    type_days(gm, qtbot, second, "x")
    type_days(gm, qtbot, first, "12")
    assert [route.legs[0].length for route in gm.campaign.routes] == [12, 1]
    with gm.answering(lambda dialog: gm.click("Remove")):
        gm.click("Remove", second)
    assert [route.legs[0].length for route in gm.campaign.routes] == [12]


def test_the_planner_leaves_room_on_the_screen_for_its_title_bar(gm, planner):
    gm.click("Add route", planner)
    assert planner.screen().availableGeometry().adjusted(0, 24, 0, 0).contains(planner.geometry())


def test_a_route_in_hexes_leads_with_its_arrival_and_sets_out(traveller, qtbot):
    gm = traveller
    gm.window.bridge.dice = always(6)
    gm.type("rations 20\n")
    gm.click("Plan a route")
    planner = gm.window.findChild(Planner)
    editor, odds = next(iter(planner.columns.items()))
    gm.choose("Unit", "hexes", editor)
    type_days(gm, qtbot, editor, "18")
    shown(qtbot, odds, "35 rations of 20 carried: 15 short")
    assert odds.headline.text() == "Arrives on Sat 18 March"
    assert odds.facts.plain.startswith("5 days, 108 miles\n")
    gm.click("Cloaks for all", editor)
    with gm.answering(lambda question: gm.click("Give cloaks and set out")):
        gm.click("Set out", editor)
    assert gm.panels.travel.problem.text() == "Stopped early: the food has run out."
    gm.click("Carry on")
    assert (gm.state.day, gm.state.miles, gm.member("Odo").gear) == (6, 108, True)
    gm.press("Ctrl+Z", "Ctrl+Z")
    assert (gm.state.day, gm.member("Odo").gear) == (1, False)
