"""Slips of the hand that must not put a wrong fact in the record."""

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.helpers import adding, always, edit, hit
from tests.ui.test_look import out_of_view
from tracker.engine.model.state import Fight, Stat
from tracker.ui import theme

LEFT, PLAIN = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
CONTROL, ALT = Qt.KeyboardModifier.ControlModifier, Qt.KeyboardModifier.AltModifier


def send_key(gm, key, text, held=PLAIN, place=0, repeat=False):
    event = QKeyEvent(QEvent.Type.KeyPress, key, held, place, place, 0, text, repeat)
    QApplication.sendEvent(QApplication.focusWidget(), event)
    gm.settle()


@pytest.mark.parametrize(
    ("field", "typed", "told", "hit_points"),
    [
        ("Current hp", "+5", "Current hp 30 → 35", (35, 45)),
        ("Current hp", "-5", "Current hp 30 → 25", (25, 45)),
        ("Current hp", "+50", "Current hp 30 → 45", (45, 45)),
        ("Current hp", "=-5", "", (-5, 45)),
        ("Max hp", "+5", "Max hp 45 → 50", (35, 50)),
    ],
)
def test_a_signed_number_in_the_editor_is_a_change(gm, field, typed, told, hit_points):
    gm.type("bran 15\n")

    def change(dialog):
        gm.fill(field, typed)
        assert told in gm.words()
        gm.press("Return")

    with gm.answering(change):
        gm.press("F2")
    assert (gm.member("Brannoc").hp, gm.member("Brannoc").max_hp) == hit_points


def test_below_0_a_total_shows_its_sign_and_a_bare_minus_is_refused_with_both_readings(gm):
    gm.type("odo 7\n")

    def change(dialog):
        assert gm.find("Current hp").text() == "=-3"
        gm.fill("Current hp", "-2\n")
        assert "“=-5” to lose 2 more, or “=-2”" in gm.words()
        gm.fill("Current hp", "+2\n")

    with gm.answering(change):
        gm.press("F2")
    assert gm.member("Odo").hp == -1


def test_a_change_to_both_maximum_and_current_is_not_counted_twice(gm):
    gm.type("bran 8\n")

    def change(dialog):
        gm.fill("Max hp", "+5")
        gm.fill("Current hp", "+5\n")
        assert "already moves current hit points" in gm.words()
        gm.fill("Current hp", "42\n")

    with gm.answering(change):
        gm.press("F2")
    assert (gm.member("Brannoc").hp, gm.member("Brannoc").max_hp) == (42, 50)


def test_a_modifier_is_not_taken_for_a_new_members_score(gm):
    def add(dialog):
        gm.type("Al\t\t\t5\t+2\n")
        assert "without a sign" in gm.words()
        assert [button.text() for button in dialog.buttons.buttons()] == ["Add", "Import…", "Done"]
        gm.press("Escape")

    with gm.answering(add):
        gm.press(gm.add_keys)


def test_after_a_mouse_choice_typing_goes_to_the_line(gm):
    terrain = gm.find("Terrain")
    QTest.mouseClick(terrain, LEFT)
    QTest.qWait(QApplication.doubleClickInterval() + 20)  # until then Qt takes it for that click
    view = terrain.view()
    hills = view.visualRect(view.model().index(2, 0)).center()
    QTest.mouseClick(view.window().windowHandle(), LEFT, pos=view.mapTo(view.window(), hills))
    gm.settle()
    gm.type("mae 5\n")
    assert (gm.campaign.choices.terrain.name, gm.member("Maelis").hp) == ("Hills", 9)


@pytest.mark.parametrize("control", ["Pick all", "March"])
def test_a_click_takes_the_focus_out_of_a_field_or_dropdown(gm, control):
    gm.fill("To", "Ford")
    gm.click(control)
    gm.type("mae 5\n")
    assert (gm.campaign.choices.where, gm.member("Maelis").hp) == ("Ford", 9)


def test_typing_in_the_journal_goes_to_the_line(gm):
    gm.press("F8")
    gm.type("mae 5\n")
    assert gm.member("Maelis").hp == 9


def test_no_action_repeats_while_its_key_is_held(gm):
    assert [action.text() for action in gm.window.actions() if action.autoRepeat()] == []
    gm.select("Odo")
    send_key(gm, Qt.Key.Key_Delete, "", repeat=True)
    gm.find("Resolve day").setFocus()
    send_key(gm, Qt.Key.Key_Return, "\r", repeat=True)
    assert gm.campaign.to_undo is None


def test_a_held_enter_does_not_answer_the_dialog_that_it_opened(gm):
    gm.type("bran 5\n")

    def hold(dialog):
        send_key(gm, Qt.Key.Key_Return, "\r", repeat=True)
        assert gm.state.fight is Fight.OPEN
        gm.press("Escape")

    with gm.answering(hold):
        gm.press("Ctrl+Return")


@pytest.mark.parametrize("compact", [False, True])
@pytest.mark.parametrize("name", ["Resolve day", "Stop before night"])
def test_a_double_click_is_one_action_and_nothing_moves_under_the_pointer(gm, name, compact):
    gm.window.bridge.dice = always(6)
    gm.press(*["Ctrl+Shift+K"] * compact)
    gm.choose("Camp", "Exposed")
    button = gm.find(name)
    point = button.mapTo(gm.window, button.rect().center())
    QTest.mouseDClick(gm.window.windowHandle(), LEFT, pos=point)
    gm.settle()
    assert gm.campaign.journal.end == 8 + (2 if name == "Resolve day" else 1)
    assert button.mapTo(gm.window, button.rect().center()) == point


def test_alt_down_moves_a_member_only_in_the_roster(gm):
    gm.press("F6", "Alt+Down")
    assert QApplication.activePopupWidget()
    gm.press("Escape")
    assert gm.campaign.to_undo is None
    gm.press("F5", "Alt+Down")
    assert gm.state.members[1].name == "Brannoc"


@pytest.mark.parametrize("activity", ["Bed rest", "Stay put"])
def test_a_party_that_does_not_march_stays_where_it_slept(gm, activity):
    gm.choose("Camp", "Secure")
    gm.click("Resolve day")
    gm.launch().click(activity)
    assert gm.find("Camp").currentText() == "Secure (inn)"
    gm.click("March")
    assert gm.find("Camp").currentText() == "Sheltered (tents)"


def test_the_panel_says_beforehand_whose_wounds_will_not_heal(gm):
    gm.type("bran pip 1 crit str\n")
    gm.click("Stay put")
    assert "Bed rest would heal the wounds of Brannoc and Pip." in gm.panels.travel.remarks.plain
    assert theme.colors().harm not in gm.panels.travel.remarks.text()
    gm.click("Bed rest")
    assert "would heal" not in gm.panels.travel.remarks.plain


@pytest.mark.parametrize(("letter", "stat"), list(zip("\u044b\u0432\u0441", Stat, strict=True)))
def test_the_stat_keys_work_on_a_russian_layout(gm, letter, stat):
    gm.type(f"bran 1 crit\n{letter}")
    gm.pause()
    assert gm.member("Brannoc").lost(stat) == 1


def test_the_dice_sheet_takes_wide_digits_and_a_russian_r(gm):
    gm.press("Ctrl+Shift+D")
    with gm.answering("\uff14\u043a"):
        gm.press("Ctrl+Return")
    assert "weather [4*] [" in gm.journal[1]


def test_altgr_types_a_roster_number_from_the_roster(gm):
    gm.press("F5")
    send_key(gm, Qt.Key.Key_3, "#", CONTROL | ALT)
    gm.type("3 5\n")
    assert gm.member("Maelis").hp == 9


def test_heals_first_is_offered_only_while_there_is_a_tie(gm):
    gm.type("bran 1 crit str\n")
    assert "Heals first" not in gm.words()
    with gm.answering(lambda dialog: ("Heals first" not in gm.words()) and gm.press("Escape")):
        gm.press("F2")
    gm.type("bran 1 crit dex\n")
    gm.choose("Heals first", "DEX")
    gm.heal("Cure light wounds")
    assert [gm.member("Brannoc").lost(stat) for stat in Stat] == [1, 0, 0]
    assert "Heals first" not in gm.words()


def test_end_fight_aids_all_in_one_tick_and_buries_the_dead(gm):
    gm.window.bridge.dice = always(2)
    gm.type("bran ys pip 9\n")

    def end(dialog):
        gm.click("First aid for all")
        gm.fill("First aid bonus", "1")
        gm.click("Pip is dead")
        gm.fill("Epitaph of Pip", "Quick, but not enough\n")

    with gm.answering(end):
        gm.press("Ctrl+E")
    assert [gm.member(name).hp for name in ("Brannoc", "Ysolde", "Pip")] == [41, 22, -2]
    assert gm.campaign.journal.chronicle(gm.member("Pip").id).epitaph == "Quick, but not enough"
    assert ("Pip" not in gm.journal[0], gm.campaign.to_undo.label.text) == (True, "end of fight")


@pytest.mark.parametrize("more", [1, 14])
@pytest.mark.parametrize("player", ["gm", "traveller"])
def test_compact_cuts_off_neither_line_hazard_dice_nor_wounded_scores(request, player, more):
    gm = request.getfixturevalue(player)
    bridge, roster, readout = gm.window.bridge, gm.panels.roster, gm.panels.fight.readout
    bridge.dice = always(1)
    bridge.do(*adding(*({"name": f"Spearman {n}", "max_hp": 9} for n in range(more))))
    brannoc = gm.member("Brannoc").id
    bridge.do(edit(brannoc, str_lost=1, dex_lost=1, con_lost=1), hit(brannoc, 45, can_wound=False))
    gm.press("Ctrl+Shift+K")
    gm.choose("Camp", "Exposed")
    for act in (lambda: gm.type("all 2d4 rockfall"), lambda: gm.press("Escape", "Ctrl+Return")):
        act()
        gm.settle()
        figure = gm.panels.travel.notice.figure
        assert (gm.window.width(), gm.window.height()) == (380, 560)
        assert not {"Hit line", "Resolve day"} & set(out_of_view(gm.window))
        assert figure.visibleRegion().boundingRect() == figure.rect()
        assert readout.label.heightForWidth(readout.width()) <= readout.height()
    first, *_ = roster.view.delegate.labels_of(roster.model.rows[0]).placed
    assert first.label.text == "Laid out"
