"""Heal, which has every way in one place, and More."""

from PySide6.QtWidgets import QApplication

from tests.helpers import always, edit
from tracker.engine.model.state import Fight, Stat
from tracker.engine.rules.magic import POWERS
from tracker.ui.healing.remedy_button import RemedyButton


def test_each_way_says_what_it_would_do(gm):
    gm.type("bran 20 str\n")
    gm.click("Heal")
    gm.type("5")
    gm.click("Five more…")
    effects = {power.title: gm.find(power.title).effect for power in POWERS.values()}
    assert effects["Cure light wounds"] == "STR 15 → 16"
    assert effects["Cure serious wounds"] == "STR 15 → 16, 1 wasted"
    assert gm.find("First aid").effect == "1 to 3 hp back"
    assert "Give: 25 → 30 hp" in gm.words()
    gm.press("Return")
    assert (gm.member("Brannoc").hp, QApplication.activePopupWidget()) == (30, None)


def test_what_cannot_help_says_why_once(gm):
    gm.type("bran 5 nowound\n")
    gm.click("Heal")
    assert not any(button.isVisible() for button in gm.front.findChildren(RemedyButton))
    assert gm.words().count("only for a fight") == gm.words().count("only wounds and wear") == 1


def test_aid_and_drink_take_a_bonus_and_reach_all_who_are_picked(gm):
    gm.window.bridge.dice = always(1)
    gm.type("bran ys 10\n")
    gm.select("Brannoc", "Ysolde", "Pip")
    gm.click("Heal")
    gm.fill("Bonus", "2")
    assert gm.find("Strong drink").effect == "d3+2 for 2 of them"
    gm.click("Strong drink")
    assert [member.hp for member in gm.state.members[:2]] == [38, 20]
    gm.click("Heal")
    assert (gm.find("Strong drink").isEnabled(), gm.find("First aid").isEnabled()) == (False, True)


def test_magic_on_wear_asks_how_much_and_never_guesses(gm):
    gm.window.bridge.do(edit(gm.member("Brannoc").id, hp=30, wear=9, dex_lost=1))
    gm.window.bridge.dice = always(3)
    gm.click("Heal")
    gm.click("9 wear")
    gm.click("Potion of healing")
    assert ("Type how much first" in gm.words(), gm.member("Brannoc").hp) == (True, 30)
    gm.type("1d6+1")
    assert gm.find("Potion of healing").effect == "d6+1: 2 to 7 hp back"
    gm.click("Potion of healing")
    assert (gm.member("Brannoc").wear, gm.member("Brannoc").points_lost) == (5, 1)
    assert "[3] +1 = 4" in gm.journal[0]
    gm.click("Heal")
    gm.click("5 wear")
    gm.click("Potion of healing")
    assert gm.member("Brannoc").wear == 1, "it has the dice that it had before"


def test_another_stat_can_be_aimed_at_and_the_ring_asks_for_rounds(gm):
    gm.window.bridge.do(edit(gm.member("Brannoc").id, str_lost=1, dex_lost=3))
    gm.click("Heal")
    gm.click("STR −1")
    gm.click("Five more…")
    gm.click("Staff of healing")
    with gm.answering("2\n"):
        gm.heal("Ring of regeneration")
    assert [gm.member("Brannoc").lost(stat) for stat in Stat] == [0, 1, 0]


def test_a_number_typed_before_heal_is_used_and_does_not_stay_to_hit(gm):
    gm.type("ys 9\nbran 1\nys 4 a kind word")
    gm.heal("Give")
    assert (gm.member("Ysolde").hp, gm.find("Hit line").text()) == (22, "")
    assert gm.campaign.latest.command.cause == "a kind word"


def test_more_sets_the_next_hit_alone_and_says_so(gm):
    gm.click_item("More", "As wear")
    assert gm.readout == "The next hit is wear, which heals slowly."
    gm.click_item("More", "Everyone saves")
    gm.type("40\n")
    assert (gm.member("Brannoc").wear, gm.state.fight) == (20, Fight.NONE)
    gm.type("2\n")
    assert (gm.member("Brannoc").superficial, gm.state.fight) == (2, Fight.OPEN)


def test_damage_with_nothing_typed_says_what_to_type(gm):
    gm.click("Damage")
    assert gm.readout.startswith("Type how much")
