import re
from pathlib import Path

import pytest
from msgspec.structs import replace

from tests.helpers import adding, always, corrected, edit, entries
from tracker.engine.model.commands import EndFight, Throw
from tracker.engine.model.state import Fight, Stat
from tracker.line.examples import FORMS
from tracker.ui.dialogs import progress
from tracker.ui.roster.cells import Column

MANUAL = Path(__file__).parents[2] / "docs" / "the-line.md"


def hit_points(gm, *names):
    return [gm.member(name).hp for name in names]


def lost(gm, name):
    return [gm.member(name).lost(stat) for stat in Stat]


def line(gm):
    return gm.find("Hit line").text()


@pytest.mark.parametrize("example", [example for example, _ in FORMS])
def test_each_form_that_help_shows_works_and_is_in_the_manual(gm, example):
    gm.window.bridge.do(edit(gm.member("Brannoc").id, hp=30, wear=6, dex_lost=2))
    gm.type("pip 1\nbran is poisoned 3 days\n")
    gm.window.bridge.do(EndFight())
    gm.type("pip 1 nowound\n")
    before = gm.state, gm.journal
    gm.type(example)
    assert re.search(r"takes|hits|→|^Brannoc|^Ends|secret note|passes", gm.readout)
    gm.press("Return")
    assert (line(gm), (gm.state, gm.journal) != before) == ("", True)
    assert f"`{example}`" in MANUAL.read_text(encoding="utf-8")


def test_three_cures_take_three_lines(gm):
    gm.type("bran 1 crit dex\nys 1 crit con\nmae 6 wear\nbran clw\nys potion con\nmae clw 4\n")
    assert (lost(gm, "Brannoc"), lost(gm, "Ysolde")) == ([0, 0, 0], [0, 0, 0])
    assert gm.member("Maelis").wear == 2


def test_hit_points_given_back_stop_at_the_maximum_and_replay_as_a_change(gm):
    gm.type("bran 12\n+5\n")
    assert gm.journal[0].endswith("gives back 5 · Brannoc: 5 superficial healed: +5, now 38 hp")
    blow = entries(gm.campaign)[8].command
    after = [corrected(gm.campaign, 8, replace(blow, damage=n)).state for n in (15, 2)]
    assert [state.members[0].hp for state in after] == [35, 45]


def test_one_roll_serves_all_targets_is_shown_and_outlasts_a_correction(gm):
    gm.window.bridge.dice = always(3)
    gm.type("bran ys* 2d6+1 ogre")
    assert gm.cell("Brannoc", Column.HP) == "45/45 · → 32–42"
    gm.press("Return")
    assert ("the dice come to 7" in gm.readout, "[3] [3] +1 = 7" in gm.journal[0]) == (True, True)
    assert hit_points(gm, "Brannoc", "Ysolde") == [38, 24]
    blow = replace(gm.campaign.latest.command, damage=Throw(3, 6))
    assert corrected(gm.campaign, 8, blow, always(6)).state.members[0].hp == 45 - 3 - 3 - 6


def test_rolled_damage_is_at_least_1(gm):
    gm.window.bridge.dice = always(1)
    gm.type("bran d4-2\n")
    assert (gm.member("Brannoc").hp, "counts as 1" in gm.journal[0]) == (44, True)


def test_a_rolled_critical_asks_for_as_many_stats_as_its_roll_wounds(gm):
    gm.window.bridge.dice = always(20)
    gm.type("bran d20 crit\n")
    gm.window.bridge.dice = always(1)
    gm.type("dc")
    gm.pause()
    assert (gm.member("Brannoc").hp, lost(gm, "Brannoc")) == (25, [0, 1, 1])


def test_real_dice_with_two_digit_faces_are_typed_and_never_guessed(gm):
    gm.press("Ctrl+Shift+D")

    def roll(dialog):
        gm.type("1 13\n")
        assert "Give 2 faces from 1 to 12" in gm.words()
        gm.press("Backspace")
        gm.type("2\n")

    with gm.answering(roll, "1\n"):
        gm.type("bran 2d12\nbran d20\n")
    assert (gm.member("Brannoc").hp, "[1*] [12*] = 13" in gm.journal[1]) == (31, True)


def test_hunger_as_wear_outlasts_a_night_in_tents_and_opens_no_fight(gm):
    gm.window.bridge.dice = always(6)
    gm.type("all 2 wear hunger\n")
    assert gm.state.fight is Fight.NONE
    gm.press("Ctrl+Return")
    assert {member.max_hp - member.hp for member in gm.state.members} == {2}


def test_the_dead_are_passed_over_by_a_blast_and_by_a_status_for_all(gm):
    gm.window.bridge.do(edit(gm.member("Pip").id, status="dead"))
    gm.type("bran pip 2")
    assert "passes over Pip" in gm.readout
    gm.press("Return", "F5", "Ctrl+A")
    gm.type("1\n")
    assert hit_points(gm, "Brannoc", "Pip") == [42, 7]
    gm.press("F5", "Ctrl+A")
    gm.menu("Party", "Status", "In town")
    assert [member.label for member in gm.state.members if member.status != "in_town"] == ["Pip"]


def test_aid_for_all_reaches_those_who_can_use_it_in_one_step(gm):
    gm.window.bridge.dice = always(1)
    gm.type("bran ys 6\nall aid +1\n")
    assert hit_points(gm, "Brannoc", "Ysolde") == [41, 23]
    assert gm.campaign.to_undo.label.text == "first aid for 2 members"


@pytest.mark.parametrize(
    ("lines", "why"),
    [
        ("bran 6\nbran clw\n", "Magic never heals those"),
        ("bran 6 wear\nbran clw\n", "could instead heal up to 6 wear"),
        ("bran 1 crit str\nbran clw dex\n", "could instead heal the wound to STR"),
        ("bran 1\nbran 2 con\n", "wounds nobody"),
        ("bran 1\nall clw\n", "for one member"),
        ("bran 1\nys +3\n", "already at full"),
    ],
)
def test_what_cannot_help_says_why_and_changes_nothing(gm, lines, why):
    gm.type(lines)
    assert why in gm.readout
    assert gm.campaign.journal.end == 9


def test_up_recalls_lines_and_down_comes_back_to_the_one_being_typed(gm):
    gm.type("bran 1\nys 2\nmae 3")
    gm.press("Escape")
    gm.type("pi")
    seen = [
        (gm.press(key), line(gm))[1] for key in ("Up", "Up", "Up", "Up", "Down", "Down", "Down")
    ]
    assert seen == ["mae 3", "ys 2", "bran 1", "bran 1", "ys 2", "mae 3", "pi"]


def test_tab_completes_names_and_words_but_enter_reads_only_what_was_typed(gm):
    gm.type("br\t4 no\t")
    assert line(gm) == "Brannoc 4 nowound "
    gm.fill("Hit line", "ys dr\t")
    assert line(gm) == "ys drink "
    gm.fill("Hit line", "ys 4 cr\n")
    assert (line(gm), gm.campaign.to_undo) == ("ys 4 cr", None)


def test_typing_ahead_through_the_stat_question(gm):
    gm.type("bran 5 crit\ndcorwin 3\n")
    assert (lost(gm, "Brannoc"), gm.member("Corwin").hp) == ([0, 1, 0], 15)


def test_lines_typed_past_an_unanswered_question_wait_and_answer_nothing(gm):
    gm.type("bran 5 crit\nhild 2\ncorwin 3\n")
    assert (gm.campaign.to_undo, "Where is Brannoc wounded?" in gm.readout) == (None, True)
    gm.type("dex\n")
    assert (lost(gm, "Brannoc"), hit_points(gm, "Hild", "Corwin")) == ([0, 1, 0], [4, 15])


@pytest.mark.parametrize("next_line", ["cor 4", "c 4", "d6 orc"])
def test_the_first_letter_of_the_next_line_is_no_answer(gm, next_line):
    gm.type(f"ys 2 crit\n{next_line}\n")
    gm.pause()
    assert (gm.campaign.to_undo, "Where is Ysolde wounded?" in gm.readout) == (None, True)


@pytest.mark.parametrize("answer", ["dex\n", "d\n", "DEX\n"])
def test_the_stat_can_be_typed_out(gm, answer):
    gm.type(f"ys 2 crit\n{answer}")
    assert (lost(gm, "Ysolde"), line(gm)) == ([0, 1, 0], "")


def test_the_next_line_is_not_typed_onto_a_refused_one_and_the_miss_is_told(gm):
    gm.type("bran 5 heal\nys 3\n")
    assert hit_points(gm, "Brannoc", "Ysolde") == [45, 24]
    assert "Not applied: “bran 5 heal”" in gm.readout
    gm.type("brn 4\nbran 4\n")
    assert "Not applied" not in gm.readout


@pytest.mark.parametrize("seconds_before_progress", [0, 9])
def test_a_line_typed_into_the_dice_sheet_waits_for_the_dice(
    gm, monkeypatch, seconds_before_progress
):
    monkeypatch.setattr(progress, "_QUICK", seconds_before_progress)
    gm.press("Ctrl+Shift+D")
    with gm.answering("cor 3\n2\n"):
        gm.type("bran 17\n")
    assert (lost(gm, "Brannoc"), hit_points(gm, "Brannoc", "Corwin")) == ([0, 1, 0], [28, 15])


@pytest.mark.parametrize(
    "key",
    [
        *("Ctrl+Return", "Ctrl+Shift+Return", "Ctrl+E", "Ctrl+Shift+P", "Ctrl+U", "Ctrl+Z"),
        *("Ctrl+J", "Ctrl+R", "Ctrl+B", "Ctrl+Shift+W", "F2"),
    ],
)
def test_nothing_moves_on_past_an_unanswered_question(gm, key):
    gm.type("bran 1\nyso 14 crit wolf\n")
    before = gm.state
    gm.press(key, "Return")
    assert gm.state == before
    assert "Where is Ysolde wounded, point 1 of 2? Answer that first" in gm.readout
    gm.type("dd\n")
    assert (lost(gm, "Ysolde"), gm.state.day) == ([0, 2, 0], 1)


def test_a_menu_with_no_key_waits_for_the_answer_too(gm):
    gm.type("bran 5 crit\n")
    gm.menu("Party", "Status", "In town")
    assert (gm.campaign.to_undo, "Answer that first" in gm.readout) == (None, True)


@pytest.mark.parametrize("who", ["#22", "bran #22"])
def test_the_member_who_was_hit_scrolls_into_view(gm, who):
    gm.window.bridge.do(*adding(*({"name": f"Spear {n}", "max_hp": 9} for n in range(14))))
    gm.press("Ctrl+Shift+K")
    roster = gm.panels.roster.view
    roster.verticalScrollBar().setValue(roster.verticalScrollBar().maximum() // 2)
    gm.type(f"{who} 1\n")
    row = roster.visualRect(roster.model().index(21 if who == "#22" else 0, Column.NAME))
    assert roster.viewport().rect().contains(row)
