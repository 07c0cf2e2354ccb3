"""A dungeon day and its weeks of recovery, and each house rule alone, in the window."""

import pytest
from PySide6.QtCore import QPoint

from tests.helpers import adding, always, edit
from tracker.campaign import files
from tracker.engine.model.commands import ChangeRules
from tracker.engine.model.state import Stat
from tracker.ui.planner.window import Planner
from tracker.ui.roster.cells import Column


def filling(gm, button, ticks=(), **fields):
    def answer(_dialog):
        for name, text in fields.items():
            name = name.replace("_", " ")
            gm.choose(name, text) if name in ("Unit", "As before") else gm.fill(name, text)
        for name in (*ticks, button):
            gm.click(name)

    return answer


def columns(gm):
    return set(gm.panels.roster.view.delegate.columns.widths)


@pytest.fixture(params=["full", "compact"])
def sized(request, gm):
    gm.window.bridge.dice = always(3)
    if request.param == "compact":
        gm.click("Compact")
    return gm


def test_a_condition_is_given_changed_and_ended_by_clicks(sized):
    gm = sized
    gm.select("Pip", "Hild")
    with gm.answering(filling(gm, "Give", Condition="paralysed", Lasts="2d4", Unit="turns")):
        gm.click_item("More", "Condition")
    assert gm.cell("Hild", Column.NOTES).endswith("Paralysed · 6 turns")
    with gm.answering(filling(gm, "Save", Lasts="2")):
        gm.select("Pip")
        gm.click_row("Pip", Column.NOTES, 30)
    with gm.answering(filling(gm, "End it")):
        gm.click_row("Hild", Column.NOTES, 30)
    assert [gm.cell(name, Column.NOTES) for name in ("Pip", "Hild")] == ["Paralysed · 2 turns", ""]
    assert gm.readout.endswith(": paralysed (ended).")


def test_an_earlier_condition_is_offered_with_its_settings(gm):
    gm.type("bran drain str 1 2d4 turns: shadow\n")
    gm.select("Ysolde")
    with gm.answering(lambda _dialog: (gm.click("Shadow"), gm.click("Give"))):
        gm.click_item("More", "Condition")
    assert gm.cell("Ysolde", Column.STR) == "11/12"
    assert gm.panels.member.wounds.rows.index(0).data().startswith("Shadow · STR −1, ")


@pytest.mark.parametrize(
    ("field", "text", "why"), [("Lasts", "1000", "1 to 999"), ("Condition", "x" * 41, "at most 40")]
)
def test_past_a_limit_it_says_so_beside_the_field(gm, field, text, why):
    def answer(dialog):
        gm.fill("Condition", "old")
        gm.fill(field, f"{text}\n")
        assert (why in gm.words(), dialog.problem.text()) == (True, "")
        gm.press("Escape")

    with gm.answering(answer):
        gm.click_item("More", "Condition")


def test_a_dungeon_day_and_its_weeks_of_recovery_by_the_line(gm):
    gm.window.bridge.dice = always(2)
    gm.type("ys and cor are paralysed 2d4 turns\nbran drain str 2 8 turns: shadow\n")
    gm.type("mae level -1 hp -3: wight\ncor 6 mummy\ncor has mummy rot 2 weeks no healing\n")
    gm.type("pip 9 nowound: spider venom\npip is dead")
    assert gm.readout == "Pip dies from “spider venom”."
    gm.type("\n")
    with gm.answering("Quick, but not enough\n"):
        gm.click("Epitaph…")
    gm.type("share: 300 gp from the barrow\n")
    gm.click("End fight")  # nobody can catch their breath, so nothing is asked
    gm.click("Bed rest")
    gm.choose("Camp", "Secure")
    gm.click("Until fit")
    gm.click("Rest 15 days")
    assert "a condition has worn off" in gm.words()
    gm.click("Carry on")
    assert (gm.member("Corwin").hp, gm.member("Brannoc").score(Stat.STR)) == (18, 16)
    assert (gm.member("Maelis").level, gm.member("Maelis").max_hp) == (4, 11)
    gm.click_at(
        gm.panels.roster.view.viewport(),
        QPoint(60, gm.panels.roster.view.rowViewportPosition(7) + 8),
    )
    assert gm.cell("Pip", Column.NOTES) == "Dead 15 days"


def by_more(gm):
    gm.click_item("More", "Dead")


def by_status(gm):
    gm.menu("Party", "Status", "Dead")


def by_the_editor(gm):
    gm.press("F2")


@pytest.mark.parametrize("way", [by_more, by_status, by_the_editor, lambda gm: gm.press("Ctrl+E")])
def test_each_way_to_mark_a_death_offers_the_last_blow_and_an_epitaph(gm, way):
    def answer(dialog):
        editing = dialog.windowTitle() == "Edit member"
        if editing:
            gm.choose("Status", "Dead")
        elif dialog.windowTitle() == "End fight":
            gm.click("Pip is dead")
        assert gm.find("Cause" if editing else "Cause of death of Pip").text() == "ogre"
        gm.fill("Epitaph of Pip", "Gone\n")

    gm.type("pip 1 rat\npip 8 ogre\n")
    with gm.answering(answer):
        way(gm)
    story = gm.campaign.journal.chronicle(gm.member("Pip").id)
    assert (story.cause_of_death, story.epitaph) == ("ogre", "Gone")


def test_raising_offers_days_of_bed_rest(gm):
    gm.type("pip dead: fall\n")
    gm.window.bridge.select([gm.member("Pip").id])
    with gm.answering(filling(gm, "Save", ["They need bed rest"])):
        gm.menu("Party", "Status", "Travelling")
    assert gm.cell("Pip", Column.NOTES).startswith("Recovering · 14 days in bed")
    assert gm.member("Pip").wear == 6


def test_a_level_is_lost_by_clicks(gm):
    with gm.answering(filling(gm, "Lose a level", Hit_points_lost="6", Cause="wight")):
        gm.click_item("More", "Lose a level")
    assert gm.journal[0].startswith("Brannoc drops to level 6 “wight”")
    assert gm.member("Brannoc").max_hp == 39


def test_ac_and_player_have_a_column_only_if_someone_has_one(gm):
    assert not columns(gm) & {Column.AC, Column.PLAYER}
    with gm.answering(filling(gm, "Save", AC="5 [14]")):
        gm.press("F2")
    assert (gm.cell("Brannoc", Column.AC), Column.PLAYER in columns(gm)) == ("5 [14]", False)
    gm.window.bridge.do(edit(gm.member("Pip").id, player="Sam"))
    assert columns(gm) >= {Column.AC, Column.PLAYER}


@pytest.mark.parametrize(
    ("choice", "rules"),
    [
        ("Both", (True, True, "split")),
        ("Travel damage only", (True, False, "slow")),
        ("Wounds only", (False, True, "quick")),
    ],
)
def test_a_new_campaign_asks_which_rules(gm, choice, rules):
    with gm.answering(filling(gm, "Create", [choice], Campaign_name="New"), "\n"):
        gm.press("Ctrl+N")
    assert (gm.state.rules.travel_damage, gm.state.rules.wounds, gm.state.rules.recovery) == rules


def alone(newcomer, **rules):
    ada = {"name": "Ada", "max_hp": 20, "str": 9, "dex": 9, "con": 9}
    return newcomer.launch(files.create("Alone", [ChangeRules(rules), *adding(ada)]))


def test_with_travel_damage_alone_wounds_take_no_room_and_no_fight_is_asked_about(newcomer):
    gm = alone(newcomer, wounds=False, recovery="slow")
    assert (Column.STR in columns(gm), gm.panels.fight.critical.isVisible()) == (False, False)
    gm.type("15")
    assert "wound" not in gm.readout + gm.words()
    gm.type("\n")
    gm.click("Resolve day")
    assert (gm.state.day, gm.member("Ada").wounds) == (2, ())


def test_with_wounds_alone_the_hazard_takes_no_room(newcomer):
    gm = alone(newcomer, travel_damage=False, recovery="quick")
    gm.choose("Weather", "Blizzard")
    gm.choose("Camp", "Exposed")
    assert (gm.panels.travel.inputs.terrain.isVisible(), Column.GEAR in columns(gm)) == (
        False,
        False,
    )
    gm.click("Resolve day")
    assert (gm.state.day, gm.member("Ada").hp, "Blizzard" in gm.days[0]) == (2, 20, True)
    assert "azard" not in gm.words() + "".join(gm.journal)
    gm.click("Plan a route")
    gm.settle()
    assert "laid out" not in gm.words(gm.window.findChild(Planner))


def test_the_dead_are_raised_from_more(gm):
    gm.type("pip dead: troll\n")
    gm.window.bridge.select([gm.member("Pip").id])
    assert "Cause: troll." in gm.panels.member.outlook.text()
    with gm.answering("\n"):
        gm.click_item("More", "Raise from the dead")
    assert (gm.member("Pip").hp, gm.readout) == (1, "Pip lives again, at 1 hp.")
