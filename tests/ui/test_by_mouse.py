"""The usual jobs by clicks alone, at each of the three sizes."""

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QApplication

from tests.helpers import always
from tracker.campaign import files
from tracker.engine.model.state import Stat
from tracker.ui.roster.cells import Column


@pytest.fixture(params=["full", "half", "compact"])
def gm(request, newcomer):
    """A GM with the sample as it ships, who has not clicked yet."""
    gm = newcomer.launch(sample=True)
    gm.window.bridge.dice = always(2)
    if request.param == "half":
        gm.window.resize(683, 700)
    elif request.param == "compact":
        gm.click("Compact")
    gm.settle()
    gm.clicks = 0
    return gm


def places(gm, *names):
    return [gm.find(name).mapTo(gm.window, gm.find(name).rect().center()) for name in names]


def test_a_hit(gm):
    gm.select("Ysolde")
    gm.type("9 ogre")
    assert gm.cell("Ysolde", Column.HP).endswith("→ 17")
    gm.click("Damage")
    assert (gm.cell("Ysolde", Column.HP), gm.clicks) == ("17/27 · 1 wear · −9", 2)
    assert gm.readout == "Hit on Ysolde: 9 hit points lost."


def test_a_critical_with_its_stat(gm):
    gm.select("Ysolde")
    gm.type("4")
    for name in ("Critical", "Damage", "DEX"):
        gm.click(name)
    assert (gm.cell("Ysolde", Column.NOTES), gm.clicks) == ("DEX −1 · DEX 8/9", 4)


def test_a_fireball_on_four_of_whom_one_saves(gm):
    gm.select("Ysolde", "Maelis", "Corwin", "Pip")
    gm.type("12 fireball")
    gm.click_row("Maelis", Column.NOTES)
    assert [gm.cell(name, Column.NOTES) for name in ("Maelis", "Pip")] == ["saved", "a wound"]
    gm.click("Damage")
    assert ([member.hp for member in gm.state.members[:5]], gm.clicks) == ([40, 14, 7, 5, -5], 6)
    assert gm.readout.endswith("four are hurt, and Pip is wounded in DEX and is laid out.")


def test_a_spell_on_a_wound_and_a_potion_on_wear(gm):
    gm.select("Brannoc")
    gm.heal("Cure light wounds")
    assert (gm.member("Brannoc").lost(Stat.STR), gm.clicks) == (0, 3)
    gm.select("Hild")
    gm.heal("Potion of healing", "1d4")
    assert (gm.member("Hild").hp, gm.clicks) == (5, 6)
    assert QApplication.focusWidget() is gm.find("Hit line")


def test_a_level(gm):
    gm.select("Pip")

    def answer(dialog):
        gm.type("1d4+1")
        assert "the maximum goes from 7 to 9–12." in gm.words()
        gm.click("Level up")

    with gm.answering(answer):
        if gm.window.bridge.preferences.compact:  # where the click that picks is a right click
            gm.clicks += 1
            gm.menu("Level up", start=gm.window.menus.member)
        else:
            gm.click("Level up")
    pip = gm.member("Pip")
    assert (pip.level, pip.hp, pip.max_hp, gm.clicks) == (3, 10, 10, 3)
    assert gm.journal[0] == "Pip reaches level 3 · [2] +1 = 3 · Max hp 7 → 10 · Current hp 7 → 10"


def test_a_week_in_bed_with_a_physician(gm):
    gm.click("Bed rest")
    gm.click("Physician")
    gm.click_into("Days")
    gm.type("7")
    gm.click("Rest 7 days")
    assert (gm.state.day, gm.clicks) == (15, 4)
    assert (gm.campaign.latest.command.camp, gm.member("Brannoc").wounds) == ("secure", ())


def test_the_recap_on_the_clipboard(gm):
    gm.click_item("Share", "Copy the latest recap")
    assert ("ogre's club" in QApplication.clipboard().text(), gm.clicks) == (True, 2)


def test_the_buttons_and_the_rows_hold_still_through_a_fight(gm):
    def where():
        last_row = gm.panels.roster.view.rowViewportPosition(7)
        return places(gm, "Critical", "Heal", "More", "Resolve day"), last_row

    before, damage = where(), places(gm, "Damage")
    gm.select("Ysolde", "Corwin")
    for text in ("2d6 fire", "\n", "bran 3 crit\n", "s\n", "zed\n"):
        gm.type(text)
        assert (where(), places(gm, "Damage")) == (before, damage)
    gm.type("bran +2")
    assert (where(), places(gm, "Apply")) == (before, damage)


def test_after_a_day_typing_goes_to_the_line(gm):
    gm.click_into("To")
    gm.type("Ford")
    gm.press("Ctrl+Return")
    gm.type("3")
    assert (gm.find("Hit line").text(), gm.find("To").text()) == ("3", "")


def test_an_empty_roster_offers_to_add_or_import(newcomer):
    gm = newcomer.launch(files.create("Empty"))
    QApplication.clipboard().setText("Name,HP\nWren,4")
    with gm.answering(lambda dialog: gm.click("Import 1 member")):
        gm.click_item("Import", "From the clipboard")
    gm.press("Ctrl+Z")
    with gm.answering("Moss\t\t\t5\n\n"):
        gm.click("Add members")
    assert gm.cell("Moss", Column.HP) == "5/5"


def test_the_sample_opens_in_mid_story_and_ready_to_march(newcomer):
    gm = newcomer.launch(sample=True)
    story = gm.panels.member.wounds.rows
    assert [story.index(line).data().split(" · ")[0] for line in range(2)] == [
        *("STR −1", "A notch in the left ear")
    ]
    assert (gm.state.day, gm.state.marched, len(gm.state.living)) == (8, False, 8)
    assert (gm.find("Terrain").currentText(), gm.readout[:8]) == ("Plains  +1", "13 March")


def test_a_hit_on_another_waits_for_the_stat_and_never_lands_on_the_first(gm):
    gm.select("Ysolde")
    gm.type("2")
    gm.click("Critical")
    gm.click("Damage")
    gm.select("Corwin")
    gm.type("3 wolf")
    gm.click("Damage")
    assert "Answer that first" in gm.readout
    gm.click("STR")
    gm.click("Damage")
    assert [gm.member(name).hp for name in ("Ysolde", "Corwin")] == [24, 14]
    assert gm.member("Corwin").wounds == ()


def test_a_line_that_waits_for_the_stat_is_for_whoever_was_picked_then(gm):
    gm.select("Ysolde")
    gm.type("2 crit\n3\n")
    gm.select("Corwin")
    gm.click("STR")
    assert [gm.member(name).hp for name in ("Ysolde", "Corwin")] == [21, 17]
    assert gm.window.bridge.current.name == "Corwin"


def test_a_number_is_never_dropped_by_magic_on_a_wound(gm):
    gm.select("Brannoc")
    gm.heal("Potion of healing", "3")
    assert ("takes no number" in gm.words(), gm.member("Brannoc").lost(Stat.STR)) == (True, 1)
    gm.press("Escape")
    gm.type("3")
    gm.click("Heal")
    assert "→" not in gm.cell("Brannoc", Column.HP)  # it is not shown as damage
    gm.click("Potion of healing")
    assert (gm.member("Brannoc").hp, gm.member("Brannoc").lost(Stat.STR)) == (43, 1)


def test_the_ways_to_heal_hold_still(gm):
    def spot():
        return gm.find("Cure light wounds").mapToGlobal(QPoint())

    gm.select("Hild")
    gm.click("Heal")
    before = spot()
    gm.click("Cure light wounds")
    for text in ("", "2", "x"):
        gm.type(text)
        assert spot() == before


def test_picking_several_says_how_to_drop_one(gm):
    gm.select("Ysolde", "Pip")
    assert gm.readout.startswith("2 picked. Click a number")
