"""What the window shows, and leaves out, when a fight goes badly."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from tests.helpers import adding, always, corrected, edit, hit
from tracker.engine.model import commands as do
from tracker.engine.model.state import Clock
from tracker.storage.unsaved_words import unsaved_words
from tracker.text.spans import plain
from tracker.ui.healing.remedy_button import RemedyButton
from tracker.ui.roster.cells import Column
from tracker.ui.window.panel_layout import Shape


def labels(gm, name):
    roster = gm.panels.roster
    row = next(row for row in roster.model.member_rows.values() if row.member.name == name)
    return [each.label.text for each in roster.view.delegate.labels_of(row).placed]


def test_a_narrow_row_has_its_most_urgent_label_and_counts_the_rest(gm):
    gm.press("Ctrl+Shift+K")
    gm.type("cor is paralysed 3 turns\ncor 19 dex\nyso 14 str\nbran 17 str\nbran 17 dex\n")
    assert labels(gm, "Corwin") == ["Laid out", "+2"]
    assert (labels(gm, "Ysolde"), labels(gm, "Brannoc")) == (["STR 11/12"], ["2 wounds"])
    assert all(text in gm.cell("Corwin", Column.NOTES) for text in ("Paralysed", "DEX 12/13"))


def test_saved_keeps_its_word_beside_a_condition(gm):
    gm.press("Ctrl+Shift+K")
    gm.type("bran is poisoned\nbran 17")
    roster = gm.panels.roster
    placed = roster.view.delegate.labels_of(roster.model.rows[0])
    assert placed.tick_width == roster.view.delegate.pens.saved_width
    assert "Poisoned" in labels(gm, "Brannoc")


def test_a_correction_says_when_the_dead_were_no_longer_laid_out(gm):
    gm.type("odo 15 troll\nodo dead\n")
    correction = corrected(gm.campaign, gm.campaign.journal.end - 2, hit(gm.member("Pip").id, 1))
    assert [member.name for member in correction.die_standing] == ["Odo"]


def test_the_risk_is_the_marchs_and_is_not_shown_in_a_fight(gm):
    gm.window.bridge.do(edit(gm.member("Odo").id, hp=1))
    assert gm.cell("Odo", Column.NOTES).startswith("March risk ")
    gm.type("bran 1\n")
    assert gm.cell("Odo", Column.NOTES) == ""


def test_a_narrow_journal_gives_results_alone_until_a_click(gm):
    gm.press("Ctrl+Shift+K", "F8", "Ctrl+D")
    gm.type("bran cor 19 dex\n")
    view = gm.panels.journal.view
    line = next(n for n, row in enumerate(view.rows.rows) if row.has_an_entry)
    passage, brief = view.rows.passages[line], view.visualRect(view.rows.index(line))
    assert plain(passage.lines[1].brief) == "18 → −1  DEX −1  LAID OUT"
    assert brief.height() < 4 * view.look.line_height
    QTest.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, pos=brief.center())
    gm.settle()
    assert view.visualRect(view.rows.index(line)).height() > brief.height()


def test_a_large_party_has_the_journal_at_the_side(gm):
    gm.window.resize(1280, 700)
    gm.window.bridge.do(*adding(*({"name": f"Spear {n}", "max_hp": 5} for n in range(6))))
    gm.settle()
    view = gm.panels.journal.view
    assert (gm.panels.shape, view.height() > 15 * view.look.line_height) == (Shape.CROWDED, True)


def test_a_quiet_night_has_no_row_and_is_corrected_from_its_days_heading(gm):
    gm.click("Resolve day")
    assert not any("Night in" in text for text in gm.journal)

    def look(_dialog):
        assert gm.find("Camp").currentText() == "Sheltered (tents)"
        gm.press("Escape")

    with gm.answering(look):
        gm.click_link(gm.panels.journal.view)


@pytest.mark.parametrize("line", ["5 potion", "bran 5 potion", "bran potion 5"])
def test_heal_takes_the_number_from_any_line_and_leaves_no_text(gm, line):
    gm.window.bridge.do(edit(gm.member("Brannoc").id, hp=30, wear=9))
    gm.type(line)
    gm.heal("Potion of healing")
    assert (gm.member("Brannoc").hp, gm.find("Hit line").text()) == (35, "")


def test_heal_lists_the_most_used_sources_first(gm):
    bran = gm.member("Brannoc").id
    gm.window.bridge.do(edit(bran, str_lost=3), do.Magic(bran, do.Source.STAFF_OF_HEALING))
    gm.click("Heal")
    shown = (button for button in gm.front.findChildren(RemedyButton) if button.isVisible())
    assert [button.text() for button in sorted(shown, key=RemedyButton.y)] == [
        *("Staff of healing", "Cure light wounds", "Potion of healing")
    ]


def test_a_usual_condition_is_a_click_with_a_fitting_unit(gm):
    def give(_dialog):
        gm.click("Paralysed")
        gm.type("3\n")

    with gm.answering(give):
        gm.menu("Condition", start=gm.window.menus.member)
    [given] = gm.member("Brannoc").conditions
    assert (given.name, given.left, given.clock) == ("paralysed", 3, Clock.TURNS)


def test_the_card_shows_the_gms_note(gm):
    gm.window.bridge.do(do.WritePrivateNote(gm.member("Brannoc").id, "Morale 8"))
    assert gm.panels.member.wounds.rows.index(0).data() == "Morale 8"


def test_losing_a_level_offers_what_that_level_gave(gm):
    gm.type("bran level +1 hp +6\nbran level +1 hp +3\n")
    for left in (51, 45):
        with gm.answering("\n"):
            gm.click_item("More", "Lose a level")
        assert gm.member("Brannoc").max_hp == left


def test_settings_has_the_theme_and_the_text_size(gm):
    def choose(_dialog):
        gm.choose("Theme", "Dark")
        gm.choose("Text size", "120")

    gm.settings("Dice and looks", choose)
    assert gm.menu_item("View", "Theme", "Dark").isChecked()
    assert gm.window.bridge.preferences.text_percent == 120


def test_what_has_no_use_takes_no_room(gm):
    assert not gm.menu_item("Edit", "Unsaved").isVisible()
    unsaved_words().keep([("Note", "the abbot lies")])
    assert gm.menu_item("Edit", "Unsaved").isVisible()
    gm.click("Stop before night")
    gm.press("Ctrl+Shift+D")
    travel = gm.panels.travel
    assert not (travel.notice.isVisible() or travel.stop_button.isVisible())
    assert gm.panels.roster.view.isColumnHidden(Column.DICE)


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("bran yso 17", "Hit on 2 members: Brannoc and Ysolde are wounded."),
        ("all 1 wear", "Hit on 8 members: eight lose 1 hp each."),
        ("note: the abbot lies", "Note: it is in the journal."),
        ("rations 20", "Rations: off → 20."),
        (
            "bran drain str 1d4 2d4 turns: shadow",
            "The dice come to 4 and 2 for STR. Brannoc: shadow (STR −2, 4 turns).",
        ),
    ],
)
def test_results_can_be_read_aloud(gm, line, told):
    gm.window.bridge.dice = always(2)
    gm.type(f"{line}\n")
    assert gm.readout == told
