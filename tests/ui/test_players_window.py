"""The players' window."""

import re
import shutil
from itertools import combinations

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.campaign.test_journey import Sixes
from tests.helpers import FAIR, ODD_NAME, adding, edit, hit, travelling_sample
from tracker.engine.dice import Purpose
from tracker.engine.model import commands as do


def opened(gm):
    gm.menu("File", "Share", "Players")
    return gm.switcher.side_windows.players


def test_it_shows_the_day_and_each_member_with_the_party(traveller):
    gm = traveller
    players = opened(gm)
    gm.window.bridge.do(do.Arrive("the Barrow"), edit(gm.member("Odo").id, status="in_town"))
    gm.type("bran 17 str: ogre\npip is paralysed 3 turns\npip 2\npip +1\nmae 99")
    words = players.accessibleName()
    assert words.startswith("Tue 14 March. At the Barrow. 16 days' food.")
    assert "Brannoc 28/45, −17, STR 15/16, STR −1 · ogre · 14 March." in words
    assert "Pip 6/7, +1, Paralysed · 3 turns." in words
    assert ("Maelis 14/14." in words, "Odo" in words) == (True, False)
    gm.press("Escape", "Ctrl+Z")
    assert "Pip 5/7, Paralysed" in players.accessibleName()


def test_it_shows_a_death_only_if_the_players_were_there(gm):
    players = opened(gm)
    gm.window.bridge.do(edit(gm.member("Odo").id, status="away"))
    gm.type("odo dead: assassin\npip dead\nbran level +1 hp +5\n")
    shown = {each.member.name: each for each in players.view.members}
    assert ("Odo" in shown, shown["Pip"].labels[0].text) == (False, "Dead")
    assert shown["Brannoc"].last_change == ()


def test_opened_late_it_keeps_no_secret_and_has_the_days_dead_and_the_camp(gm):
    gm.window.bridge.do(edit(gm.member("Thistle").id, status="in_camp"))
    gm.type("pip dead\nodo is paralysed 2d4 turns\nbran is marked secret\nbran 3 nowound\n")
    players = opened(gm)
    for part in (
        "Brannoc 42/45. ",
        "Pip 7/7, Dead",
        "Odo 4/4, Paralysed. ",
        "Thistle 9/9, In camp",
    ):
        assert part in players.accessibleName()
    gm.type("yso 1 nowound\n")
    gm.window.bridge.do(do.Night(do.Camp.EXPOSED, FAIR))
    assert ("Pip" in players.accessibleName(), "Ysolde 26/27. " in players.accessibleName()) == (
        False,
        True,
    )


def test_a_days_loss_is_not_hidden_by_its_night(traveller):
    gm = traveller
    players = opened(gm)
    gm.type("bran 3\n")
    gm.choose("Terrain", "Swamp")
    with gm.answering(lambda dialog: gm.click("Go on with no healing")):
        gm.press("Ctrl+Return")
    loss, gain = players.view.members[0].last_change
    assert (loss.text, gain.text) == (f"−{gm.member('Brannoc').wear}", "+3")


def test_it_opens_with_no_secret_in_what_it_is_fed(gm):
    gm.type("bran is marked secret\nodo is paralysed 2d4 turns\n")
    shown = {card.member.name: card.member for card in opened(gm).view.members}
    assert shown["Brannoc"].conditions == ()
    assert [(each.name, each.left) for each in shown["Odo"].conditions] == [("paralysed", 0)]


def test_a_last_change_goes_with_its_day(gm):
    players = opened(gm)
    gm.type("bran 3 wear\n")
    assert [span.text for span in players.view.members[0].last_change] == ["−3"]
    gm.window.bridge.do(do.Night(do.Camp.SHELTERED))
    assert players.view.members[0].last_change == ()


@pytest.mark.parametrize(("wounds", "older"), [(3, 0), (4, 2), (5, 3)])
def test_a_card_has_the_latest_wounds_and_counts_the_rest(gm, wounds, older):
    players, bran = opened(gm), gm.member("Brannoc").id
    gm.window.bridge.do(
        *(hit(bran, 1, "str", critical=True, cause=f"orc {n}") for n in range(wounds))
    )
    words = players.accessibleName()
    assert [n for n in range(wounds) if f"orc {n}" in words] == list(range(older, wounds))
    assert re.findall(r"(\d) older wounds", words) == ([str(older)] if older else [])


def test_it_is_the_same_with_and_without_secrets_through_undo_too(newcomer, tmp_path):
    start = travelling_sample()

    def pictures(secrets):
        gm = newcomer.launch(shutil.copyfile(start, tmp_path / f"{secrets}.wayworn"))
        players, bridge, seen = opened(gm), gm.window.bridge, []
        bridge.dice = Sixes(Purpose.LOST, 1)
        pip, bran = gm.member("Pip").id, gm.member("Brannoc").id
        hidden = [
            do.ChangeJourney({"lost": True}),
            do.AddNote("spy"),
            do.GiveCondition((pip,), "charmed", 1, secret=True),
            do.AddReminder("r", 2, "rent"),
        ]
        march = do.March(gm.campaign.land.terrains[0]), do.Night(do.Camp.SHELTERED)
        steps = [[hit(pip, 2)], [hit(bran, 17, "str")], march, [hit(bran, 1)]]
        for secret, step in zip(hidden, steps, strict=True):
            for commands in [[secret]] * secrets + [step]:
                bridge.do(*commands)
                seen.append((players.view, players.grab().toImage()))
        while gm.campaign.to_undo:
            bridge.undo()
            seen.append((players.view, players.grab().toImage()))
        return [
            (view.date, image)
            for n, (view, image) in enumerate(seen)
            if not n or view != seen[n - 1][0]
        ]

    plain = pictures(False)
    assert len(plain) == 8
    assert pictures(True)[1:] == plain


@pytest.mark.parametrize("size", [(1920, 1080), (600, 900), (320, 200)])
@pytest.mark.parametrize("more", [0, 12, 92])
def test_the_cards_fill_it_and_never_overlap(gm, size, more):
    players = opened(gm)
    gm.window.bridge.do(*adding(*({"name": f"{ODD_NAME}{n}", "max_hp": 999} for n in range(more))))
    gm.type("bran 17 str: ogre\nbran has mummy rot 12 weeks no healing\n")
    players.resize(*size)
    gm.settle()
    scale, cards = players.grid
    assert len(cards) == 8 + more
    assert not any(one.intersects(other) for one, other in combinations(cards, 2))
    right, bottom = max(c.right() for c in cards) * scale, max(c.bottom() for c in cards) * scale
    assert 0.9 * size[0] < right <= size[0]
    assert 0.7 * size[1] < bottom <= 0.9 * size[1]


def test_it_leaves_the_keyboard_follows_the_campaign_and_closes_with_the_program(gm):
    players = opened(gm)
    assert players.testAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
    gm.menu("File", "Try the sample")
    assert (players.isVisible(), players.view.place) == (True, "At the Long Grass")
    assert gm.menu_item("File", "Share", "Players").isChecked()
    players.close()
    assert not gm.menu_item("File", "Share", "Players").isChecked()
    assert opened(gm).isVisible()
    gm.window.close()
    assert not players.isVisible()


def test_it_remembers_its_screen_and_leaves_one_that_is_unplugged(gm, qapp):
    players = opened(gm)
    players.resize(500, 300)
    gm.menu("Fill this screen", start=players.screens.menu())
    assert players.isFullScreen()
    path = gm.campaign.path
    gm.window.close()
    players = opened(gm.launch(path))
    assert players.isFullScreen()
    qapp.screenRemoved.emit(players.screen())
    assert (players.isVisible(), players.isFullScreen(), players.width()) == (True, False, 500)
    players.close()
    gm.switcher.preferences.players_screen = "a television that is elsewhere"
    assert not opened(gm).isFullScreen()


def test_keys_that_it_is_given_reach_the_gms_window(gm):
    players, before = opened(gm), gm.member("Pip").hp
    QTest.keyClicks(players, "pip 2")
    QTest.keyClick(players, Qt.Key.Key_Return)
    QTest.keyClicks(players, "cor 2")
    for hit_points in (before - 2, before):  # the typing is undone first
        players.activateWindow()
        QApplication.processEvents()
        QTest.keyClick(players, Qt.Key.Key_Z, Qt.KeyboardModifier.ControlModifier)
        assert (gm.member("Pip").hp, gm.panels.fight.line.text()) == (hit_points, "")
    QTest.keyClick(players, Qt.Key.Key_W, Qt.KeyboardModifier.ControlModifier)
    assert (players.isVisible(), gm.window.isVisible()) == (False, True)


def test_over_the_gms_own_screen_it_deals_no_blows_and_escape_leaves(gm):
    players, before = opened(gm), gm.state
    QTest.mouseDClick(players, Qt.MouseButton.LeftButton)
    QApplication.processEvents()
    assert QApplication.activeWindow() is players
    QTest.keyClicks(players, "pip 2\r")
    assert (gm.state, gm.panels.fight.line.text(), players.isFullScreen()) == (before, "", True)
    QTest.keyClick(players, Qt.Key.Key_Escape)
    QApplication.processEvents()
    assert QApplication.activeWindow() is gm.window
    assert (players.isVisible(), players.isFullScreen()) == (True, False)
    assert gm.menu_item("File", "Share", "Players").isChecked()
    gm.type("pip 2\n")
    assert gm.state != before


def test_its_keys_do_not_reach_behind_a_dialog(gm):
    gm.type("pip 2\n")
    players, before = opened(gm), gm.state

    def press(dialog):
        QTest.keyClick(players, Qt.Key.Key_Z, Qt.KeyboardModifier.ControlModifier)
        QTest.keyClicks(players, "pip 2")
        assert (gm.state, gm.find("Name", dialog).text()) == (before, "pip 2")
        dialog.reject()

    with gm.answering(press):
        gm.press(gm.add_keys)
