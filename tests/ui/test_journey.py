"""A whole journey, from the welcome to an export."""

import json

from tests.helpers import ODD_NAME, always
from tracker.engine.model.state import Stat
from tracker.ui.roster.cells import Column


def test_a_first_campaign(newcomer, tmp_path):
    gm = newcomer.launch()
    party = f"Ada\tFighter\t4\t40\t16\t12\t13\n{ODD_NAME}\tThief\t2\t22\t9\t15\t9\nMule\t\t\t7\n\n"
    with gm.answering("The Long Walk\n", party):
        gm.click("New campaign")
    assert [gm.cell(m.label, Column.NAME) for m in gm.state.members] == [
        "1 Ada Fighter 4",
        f"2 {ODD_NAME} Thief 2",
        "3 Mule",
    ]

    # Three marches in fair weather. Every die shows 2, which the plains forgive.
    gm.window.bridge.dice = always(2)
    gm.choose("Weather", "Fair")
    for terrain, hazard in (("Plains", "1"), ("Woods", "2"), ("Swamp", "3")):
        gm.choose("Terrain", terrain)
        assert gm.find(f"Hazard Number {hazard}")
        gm.click("Resolve day")
    assert [(m.hp, m.wear) for m in gm.state.members] == [(26, 14), (16, 6), (5, 2)]

    # A critical, then a fireball that one of its two targets saves against.
    gm.select("Ada")
    gm.click("Critical")
    gm.fill("Hit line", "3 ogre's club")
    gm.press("Return")
    gm.click("STR")
    assert not gm.find("Critical").isChecked()
    gm.select("Ada", ODD_NAME)
    gm.click_row(ODD_NAME, Column.NOTES)
    gm.fill("Hit line", "14 fireball")
    assert gm.readout.endswith(f"is halved for {ODD_NAME}, and wounds Ada.")
    gm.click("Damage")
    assert [gm.cell("Ada", c) for c in (Column.STR, Column.DEX)] == ["15/16", "11/12"]

    def bind_adas_cuts(dialog):
        gm.click("First aid for Ada")
        gm.fill("First aid bonus", "1\n")

    with gm.answering(bind_adas_cuts):
        gm.click("End fight")
    assert gm.member("Ada").hp == 9 + (2 - 2 + 1) + (2 + 1)

    # On through a blizzard with no shelter, where every die shows 5 and then 3.
    gm.window.bridge.dice = always(5)
    gm.choose("Weather", "Blizzard")
    gm.click("Stop before night")
    gm.choose("Camp", "Exposed")
    assert gm.cell("Mule", Column.NOTES) == "Night risk 17%"
    gm.window.bridge.dice = always(3)
    gm.click("Resolve night")
    assert "Mule is laid out" in gm.readout
    assert gm.cell("Mule", Column.NOTES) == "Laid out"

    gm.select("Ada")
    gm.heal("Potion of healing")
    assert [gm.member("Ada").lost(stat) for stat in Stat] == [0, 1, 0]
    before_the_inn = gm.state

    gm.click("Bed rest")
    gm.click("Physician")
    gm.fill("Days", "7")
    gm.click("Rest 7 days")
    assert (gm.state.day, gm.member("Ada").hp, gm.member("Ada").wounds) == (12, 40, ())

    def gain_a_level(dialog):
        gm.fill("Level", "5")
        gm.fill("Max hp", "46")
        assert gm.find("Current hp").text() == "46"
        gm.press("Return")

    with gm.answering(gain_a_level):
        gm.press("F2")
    assert "reaches level 5" in gm.journal[0]

    gm.press("Ctrl+Z", "Ctrl+Z")
    assert gm.state == before_the_inn
    gm.click("Undo potion of healing on Ada")
    undone, journal = gm.state, gm.journal

    gm.launch()
    assert (gm.state, gm.journal[:6]) == (undone, journal[:6])
    assert gm.find("Redo potion of healing on Ada").isEnabled()

    def save_as_json(dialog):
        gm.choose("Format", "JSON")
        with gm.answering(lambda files: gm.pick_file(files, tmp_path / "party")):
            gm.click("Save…")

    with gm.answering(save_as_json):
        gm.click_item("Share", "Save the party")
    summary = json.loads((tmp_path / "party.json").read_bytes())
    assert (summary["campaign"], summary["day"]) == ("The Long Walk", 5)
    assert [(m["name"], m["hp"], m["str_lost"]) for m in summary["members"]] == [
        ("Ada", 6, 1),
        (ODD_NAME, 4, 0),
        ("Mule", 0, 0),
    ]
