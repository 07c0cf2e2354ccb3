from pathlib import Path

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMenu

from tests.helpers import always, at, edit
from tracker.engine.model import commands as do
from tracker.ui.journal.rows import Kind

FIRST, SECOND = (f"Evening of Saturday {day} December 2026" for day in (5, 12))


def rows(gm):
    model = gm.panels.journal.model
    return [
        model.index(line).data() for line, row in enumerate(model.rows) if row.kind is not Kind.DAY
    ]


def two_evenings(gm):
    for day, line in ((5, "bran 5 wolf\npip 1 wolf\n"), (12, "ys 3 dart\n")):
        at(gm.campaign, day)
        gm.type(line)


def test_evenings_are_headings_that_can_be_jumped_between(gm):
    two_evenings(gm)
    assert [rows(gm)[line] for line in (0, 2, 5)] == [SECOND, FIRST, "Before the first evening"]
    gm.press("Ctrl+PgDown")
    assert rows(gm)[:2] == ["Later evenings", FIRST]
    gm.press("Ctrl+PgUp")
    assert rows(gm)[0] == SECOND
    gm.click("Search and filter")
    gm.click_item("Go to an evening of play", "Saturday 5")
    assert rows(gm)[1] == FIRST
    gm.type("bran 1\n")
    assert rows(gm)[0] == SECOND


def test_the_gm_moves_the_start_of_an_evening(gm):
    two_evenings(gm)
    gm.menu("Edit", "Evenings", "Join")
    assert (rows(gm)[0], FIRST in rows(gm)[1:]) == (FIRST, False)
    gm.press("F8", "Down")
    gm.menu("Edit", "Evenings", "The evening began")
    assert [rows(gm)[line] for line in (0, 3)] == [FIRST, FIRST]
    for _ in range(2):
        gm.menu("Edit", "Evenings", "Begin")
    assert rows(gm)[:3] == [SECOND, "A new evening begins", FIRST]


def test_ninety_days_in_town_are_one_row_that_opens(gm, qtmodeltester):
    gm.press("Ctrl+2")
    gm.choose("Camp", "Secure")
    gm.fill("Days", "90")
    gm.press("Ctrl+Return")
    assert gm.journal[0] == "Days 1–90 · 90 quiet days, resting in a secure place"
    assert "joins" in gm.journal[1]
    view = gm.panels.journal.view
    qtmodeltester.check(view.model())
    spot = view.visualRect(view.model().index(1)).center()
    QTest.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, pos=spot)
    assert [heading[:6] for heading in gm.days[:2]] == ["Day 90", "Day 89"]
    gm.press("F8", "Left")
    assert "joins" in gm.journal[1]
    gm.press("Ctrl+Return")  # the day just played shows in full
    assert [text[:9] for text in gm.journal[:2]] == ["Rest day ", "Days 1–90"]
    gm.press("Ctrl+Return", "Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
    assert "joins" in gm.journal[0]


def test_a_day_that_hurts_or_stops_the_party_is_not_folded(gm):
    gm.choose("Weather", "Fair")
    for face, days in ((6, "3"), (1, "1"), (6, "4")):
        gm.window.bridge.dice = always(face)
        gm.fill("Days", days)
        gm.press("Ctrl+Return")
    assert [text[:8] for text in gm.journal[:4]] == ["Days 5–8", "Day 4   ", "Marched ", "Days 1–3"]
    assert gm.days[0].split() == ["Day", "4", "Plains", "Fair", "Sheltered"]


def test_one_key_copies_the_last_evening_with_its_shared_notes(gm):
    two_evenings(gm)
    for keys in ("A spy\n", "The inn is full\t \n"):
        with gm.answering(keys):
            gm.press("Ctrl+J")
    gm.press("Ctrl+Shift+R")
    text = QApplication.clipboard().text()
    assert text.startswith("The Salt Road · Day 1\nThe party: Brannoc")
    assert "\n• Fight, continued (dart).\n• The inn is full\n" in text
    assert not any(word in text for word in ("spy", "wolf"))


def test_an_edit_goes_out_and_is_never_lost(gm, tmp_path):
    two_evenings(gm)

    def write(dialog):
        gm.choose("Format", "Markdown")
        gm.wait_for(dialog.previewing)
        gm.fill("The recap", "A *fine* night")
        for when, words in (("Saturday 5", "Fight (wolf)"), ("Last", "A *fine* night")):
            gm.choose("When", when)
            gm.wait_for(dialog.previewing)
            assert words in gm.find("The recap").toPlainText()
        with gm.answering(lambda files: gm.pick_file(files, tmp_path / "recap.md")):
            gm.click("Save…")

    def again(dialog):
        gm.wait_for(dialog.previewing)
        assert gm.find("The recap").toPlainText() == "A *fine* night"
        gm.click("Start again")
        gm.press("Escape")

    for answer, words in ((write, "night"), (again, "(dart)")):
        with gm.answering(answer):
            gm.menu("File", "Share", "Edit or save")
        gm.press("Ctrl+Shift+R")
        assert words in QApplication.clipboard().text()
    assert (tmp_path / "recap.md").read_text().endswith("\nA \\*fine\\* night\n\n")

    def bring_back(dialog):
        gm.wait_for(dialog.previewing)
        gm.menu("A *fine*", start=gm.find("Earlier wordings").findChild(QMenu))
        gm.press("Escape")

    with gm.answering(bring_back):
        gm.menu("File", "Share", "Edit or save")
    gm.press("Ctrl+Shift+R")
    assert "night" in QApplication.clipboard().text()


def test_the_window_exports_the_party_the_selected_or_one_sheet_and_the_last_evening(gm):
    two_evenings(gm)
    gm.window.bridge.do(edit(gm.member("Odo").id, status="in_town"))
    gm.select("Pip", "Hild")

    def look(dialog):
        def shown(name, start):
            gm.choose(name, start)
            gm.wait_for(dialog.previewing)
            return dialog.preview.toPlainText()

        assert "Porter" in shown("Format", "CSV")
        gm.choose("Format", "Markdown")
        gm.click("Add the journal")
        party = shown("Who", "Those")
        assert [part in party for part in ("Odo is in town.", "Porter", "dart", "wolf")] == [
            1,
            0,
            1,
            0,
        ]
        gm.click("Add the journal")
        assert shown("Who", "The 2 members picked").count("\n| ") == 3
        assert "## Chronicle" in shown("Who", "Sheet of Pip")
        assert "| Day 1 |" in shown("What", "Travel log")
        gm.press("Escape")

    with gm.answering(look):
        gm.press("Ctrl+Shift+E")


def test_a_long_recap_is_copied_whole_and_offered_in_parts(gm):
    notes = [f"{n}: {'and so on ' * 30}".strip() for n in range(10)]
    gm.window.bridge.do(*(do.AddNote(note, shared=True) for note in notes))
    copies = []

    def copy_each(_dialog):
        assert "a chat message holds 2,000" in gm.words()
        copies.append(QApplication.clipboard().text())
        for part in (1, 2):
            gm.click(f"Copy part {part} of 2")
            copies.append(QApplication.clipboard().text())
        gm.click("Close")

    with gm.answering(copy_each):
        gm.press("Ctrl+Shift+R")
    whole, *parts = copies
    assert [note for note in notes if note in whole] == notes
    assert [note for part in parts for note in notes if note in part] == notes


@pytest.mark.parametrize("what", ["The latest recap", "The party summary"])
def test_the_picture_that_is_copied_is_the_one_previewed_and_saved(gm, tmp_path, what):
    two_evenings(gm)
    gm.menu("File", "Share", "Copy as a picture", what)
    copied = QApplication.clipboard().image()

    def save(dialog):
        gm.choose("Format", "Picture")
        gm.wait_for(dialog.previewing)
        assert dialog.pages.images == [copied]
        with gm.answering(lambda files: gm.pick_file(files, tmp_path / "party.png")):
            gm.click("Save…")

    with gm.answering(save):
        gm.menu("File", "Share", "Edit or save" if "recap" in what else "Save the party")
    assert QImage(str(tmp_path / "party.png")).convertToFormat(copied.format()) == copied


def test_save_remembers_its_folder(gm, tmp_path):
    (folder := tmp_path / "handouts").mkdir()
    started_in = []

    def pick(files):
        started_in.append(Path(files.directory().path()))
        gm.pick_file(files, folder / f"{len(started_in)}.pdf")

    def save(_dialog):
        with gm.answering(pick):
            gm.click("Save…")

    for _ in range(2):
        with gm.answering(save):
            gm.press("Ctrl+Shift+E")
        gm.launch(gm.campaign.path)
    assert [each == folder for each in started_in] == [False, True]
