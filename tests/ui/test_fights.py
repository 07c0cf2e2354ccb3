import pytest
from PySide6.QtWidgets import QApplication

from tests.helpers import always
from tracker.engine.model.state import Fight, Stat, Status
from tracker.ui.roster.cells import Column


@pytest.mark.parametrize("compact", [False, True], ids=["full", "compact"])
def test_a_fight_and_a_three_day_march_by_keyboard_alone(gm, compact):
    gm.window.bridge.dice = always(2)
    gm.press(*["Ctrl+Shift+K"] * compact, "F8", "Ctrl+D")
    gm.keystrokes = 0
    gm.type("br 14\n")
    assert (gm.member("Brannoc").hp, gm.keystrokes) == (31, 6)
    gm.type("ys 3 crit dex\nbran mae* #4 13 fireball\n")
    gm.type("hild 1 crit\nc")
    gm.pause()
    assert [m.points_lost for m in gm.state.members] == [0, 1, 0, 1, 0, 1, 0, 0]
    with gm.answering(" \n"):  # tick first aid for all, and accept
        gm.press("Ctrl+E")
    assert (gm.state.fight, gm.member("Brannoc").hp) == (Fight.OVER, 18 + 2 + 2)

    gm.press("Ctrl+T", "H", "Tab", "T", "Tab", "F")
    gm.keystrokes = 0
    gm.press("Ctrl+Return")
    assert (gm.state.day, gm.keystrokes) == (2, 1)
    gm.press("F6")
    while QApplication.focusWidget().accessibleName() != "Days":
        gm.press("Tab")
    gm.type("3")
    gm.press("Ctrl+Return")
    assert (gm.state.day, gm.campaign.to_undo.label.text) == (5, "Days 2–4")
    gm.press("F8", "Right")
    assert "Hills on a trail 1 + Fair 0 = Hazard 1" in gm.journal[2]


def test_click_a_row_and_type_a_number(gm):
    gm.select("Thistle")
    gm.type("4")
    assert gm.readout == "4 damage takes Thistle to 5 hp, and deals no wound (no CON)."
    gm.press("Return")
    assert (gm.member("Thistle").hp, QApplication.focusWidget()) == (5, gm.find("Hit line"))


def test_an_unclear_line_changes_nothing_and_stays_to_be_mended(gm):
    gm.type("zed 4\n")
    assert (gm.campaign.to_undo, gm.find("Hit line").text()) == (None, "zed 4")
    assert "starts with “zed”" in gm.readout


def test_escape_from_the_stat_question_changes_nothing(gm):
    gm.type("bran 4 crit\n")
    gm.press("Escape")
    assert (gm.campaign.to_undo, gm.find("Hit line").text()) == (None, "bran 4 crit")


def test_a_rolled_stat_can_be_changed(gm):
    gm.window.bridge.dice = always(1)
    gm.type("bran 17\n")
    gm.click("Change stat")
    gm.type("d")
    gm.pause()
    assert [gm.member("Brannoc").lost(stat) for stat in Stat] == [0, 1, 0]


def test_ctrl_z_undoes_typing_first_and_then_the_campaign(gm):
    gm.type("bran 4\npip")
    gm.press("Ctrl+Z")
    assert (gm.find("Hit line").text(), gm.member("Brannoc").hp) == ("", 41)
    gm.press("Ctrl+Z")
    assert gm.member("Brannoc").hp == 45
    gm.press("Ctrl+Y")
    assert gm.member("Brannoc").hp == 41


def test_the_dead_are_named_before_anyone_breathes_in_one_step(gm):
    gm.window.bridge.dice = always(6)
    gm.type("pip odo 8\n")

    def pip_dies(dialog):
        gm.click("Pip is dead")
        gm.press("Return")

    with gm.answering(pip_dies):
        gm.press("Ctrl+E")
    assert (gm.member("Pip").status, gm.member("Pip").hp, gm.member("Odo").hp) == (
        Status.DEAD,
        -1,
        0,
    )
    gm.press("Ctrl+Z")
    assert (gm.member("Pip").alive, gm.state.fight) == (True, Fight.OPEN)


def test_end_fight_is_offered_before_time_passes(gm):
    gm.type("bran 10\n")
    with gm.answering(lambda dialog: gm.press("Escape")):
        gm.press("Ctrl+Return")
    assert gm.state.day == 1
    with gm.answering(lambda dialog: gm.click("Go on with no healing"), "2\n"):
        gm.menu("Day", "Time", "Longer")
    assert gm.member("Brannoc").hp == 35 + 2 * 4
    gm.menu("Day", "Time", "Sleep")
    assert gm.member("Brannoc").hp == 45


def test_enter_presses_the_button_that_has_the_focus(gm):
    gm.type("bran 5 crit\n")
    gm.find("STR").setFocus()
    gm.press("Return")
    assert gm.member("Brannoc").lost(Stat.STR) == 1
    with gm.answering(lambda dialog: (dialog.cancel.setFocus(), gm.press("Return"))):
        gm.press("Ctrl+E")
    assert gm.state.fight is Fight.OPEN


def test_a_bare_number_after_a_blast_hits_only_one(gm):
    gm.select("Brannoc", "Ysolde")
    gm.type("5\n1\n")
    assert [member.hp for member in gm.state.members[:2]] == [39, 22]


def test_the_last_result_tells_weather_loss_and_gain_even_after_a_restart(gm):
    gm.window.bridge.dice = always(6)
    gm.press("Ctrl+Return")
    assert gm.readout == "Day 1 (Plains, fair weather): nobody is hurt."
    gm.type("odo 3 nowound\n")
    gm.window.bridge.dice = always(1)
    gm.press("Ctrl+Return")
    for _ in range(2):
        assert gm.readout == (
            "Day 2 (Plains, worst weather): eight are hurt, and Odo gets back 3 hp and was laid"
            " out but is up."
        )
        assert gm.cell("Odo", Column.HP).endswith("−1 · +3")
        gm.launch()


def test_many_fallen_can_be_marked_dead_at_once(gm):
    gm.type("bran 1\nall 15 nowound\n")

    def answer(dialog):
        gm.click("All dead")
        gm.click("End fight")

    with gm.answering(answer):
        gm.press("Ctrl+E")
    assert [member.name for member in gm.state.living] == ["Brannoc", "Ysolde", "Corwin"]
