import pytest
from PySide6.QtWidgets import QApplication

from tests.ui.gm import rows_of
from tests.ui.test_campaign_files import reading
from tracker.storage import folders
from tracker.storage.unsaved_words import UnsavedWords, unsaved_words


def on_the_disk():
    fresh = UnsavedWords(folders.campaigns() / "unsaved-words.jsonl")
    return [(unsaved.about, unsaved.text) for unsaved in fresh.newest_first()]


def escaping(gm, text):
    return gm.answering(lambda dialog: (gm.type(text), gm.press("Escape")))


def test_a_gm_note_left_by_escape_is_offered_again_until_it_is_saved(gm):
    def write_note(answering):
        def in_the_chronicle(dialog):
            with answering:
                gm.click("GM note…")
            gm.press("Escape")

        with gm.answering(in_the_chronicle):
            gm.menu("Party", "Chronicle")

    write_note(escaping(gm, "A changeling.\nNobody knows."))
    assert "kept in Edit > Unsaved words" in gm.readout

    def bring_back(dialog):
        assert gm.find("GM note").toPlainText() == ""
        gm.click("Bring back the unsaved words")
        gm.click("Save")

    write_note(gm.launch().answering(bring_back))
    note = gm.campaign.journal.chronicle(gm.member("Brannoc").id).private_note
    assert (note, on_the_disk()) == ("A changeling.\nNobody knows.", [])


@pytest.mark.parametrize(
    ("titles", "about"),
    [
        (("Edit", "Add a note"), "Note"),
        (("Party", "Add members"), "Name"),
        (("File", "New"), "Campaign name"),
    ],
)
def test_escape_keeps_words_from_any_dialog_but_not_numbers(gm, titles, about):
    with escaping(gm, "Wren"):
        gm.menu(*titles)
    with escaping(gm, "12"):
        gm.menu("Day", "Set the day")
    assert on_the_disk() == [(about, "Wren")]


def test_a_note_that_was_undone_and_played_past_can_be_copied_and_forgotten(gm):
    gm.type("bran 5\n")
    with gm.answering("the ferryman lies\n"):
        gm.press("Ctrl+J")
    gm.press("Ctrl+Z", "Ctrl+Z")
    gm.type("bran 6\n")
    assert "Edit > Unsaved words" in gm.readout

    def copy(dialog):
        assert [row[1:] for row in rows_of(dialog.table)] == [["Note", "the ferryman lies"]]
        gm.click("Copy")

    with gm.answering(copy, lambda dialog: (gm.click("Forget"), gm.press("Escape"))):
        gm.menu("Edit", "Unsaved words")
        gm.menu("Edit", "Unsaved words")
    assert (QApplication.clipboard().text(), on_the_disk()) == ("the ferryman lies", [])


def test_closing_keeps_an_open_dialog_the_hit_line_and_the_place(gm):
    gm.type("bran 5 a rusty pike")
    gm.fill("To", "Hex 0412")
    with gm.answering(lambda dialog: (gm.type("half a thought"), gm.window.close())):
        gm.press("Ctrl+J")
    assert on_the_disk() == [("Hit line", "bran 5 a rusty pike"), ("Note", "half a thought")]
    assert gm.launch().find("To").text() == "Hex 0412"


def test_escape_clears_the_hit_line(gm):
    gm.type("bran 5")
    gm.press("Escape")
    assert gm.find("Hit line").text() == ""


def test_a_place_that_could_not_be_saved_stays_in_its_field(gm):
    gm.fill("To", "Hex 0412")
    gm.campaign._database.rows("PRAGMA query_only = ON")
    with reading(gm, "read-only", "Close"):
        gm.press("Ctrl+Return")
    gm.press("Ctrl+Return")
    assert gm.journal[1].startswith("Marched · the party arrives at Hex 0412")


def test_words_that_the_disk_will_not_take_are_shown_before_quitting(gm):
    blocked = folders.campaigns() / "unsaved-words.jsonl"
    blocked.mkdir()
    with escaping(gm, "half a thought"):
        gm.press("Ctrl+J")

    def stay(dialog):
        assert gm.find("The words in full").toPlainText() == "Note: half a thought"
        gm.click("Cancel")

    with gm.answering(stay):
        gm.press("Ctrl+Q")
    assert gm.window.isVisible()
    blocked.rmdir()
    gm.window.close()
    assert on_the_disk() == [("Note", "half a thought")]


def test_a_line_cut_short_by_a_full_disk_costs_no_other_words(home):
    unsaved_words().keep([("Note", "first")])
    with (home / "unsaved-words.jsonl").open("ab") as file:
        file.write(b'{"kept": "20')
    unsaved_words().keep([("Note", "second")])
    assert on_the_disk() == [("Note", "second"), ("Note", "first")]


def test_escape_from_a_cell_of_the_import_preview_keeps_its_words(gm):
    QApplication.clipboard().setText("Name\tHP\nZed\t12\n")

    def rename(dialog):
        dialog.grid.setFocus()
        dialog.grid.setCurrentCell(0, 0)
        gm.press("F2")
        gm.type("Zedekiah")
        gm.press("Escape", "Escape")

    with gm.answering(rename):
        gm.menu("File", "Import", "From the clip")
    assert on_the_disk() == [("Name", "Zedekiah")]


def test_a_line_that_typing_in_the_roster_replaces_is_kept(gm):
    gm.type("bran 5 a rusty pike")
    gm.press("F5")
    gm.type("2")
    assert (gm.find("Hit line").text(), on_the_disk()) == (
        "2",
        [("Hit line", "bran 5 a rusty pike")],
    )
