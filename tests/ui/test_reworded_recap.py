"""The GM's own wording of a recap never falls off, in the window or on the command line."""

import shutil

import pytest
from PySide6.QtWidgets import QApplication

from tests.helpers import at
from tests.storage.released import FORMAT_2, record_of
from tracker.cli import main
from tracker.engine.model import commands as do

SECRET, MASKED = "Ulric the doppelganger", "a masked man"


@pytest.fixture
def reworded(traveller):
    gm = traveller
    at(gm.campaign, 5)
    gm.type(f"bran 5: {SECRET}\n")

    def reword(dialog):
        gm.wait_for(dialog.previewing)
        gm.fill("The recap", f"Brannoc was hurt by {MASKED}.")
        gm.press("Escape")

    with gm.answering(reword):
        gm.menu("File", "Share", "Edit or save")
    QApplication.clipboard().setText("")
    return gm


def copied(gm, *answers):
    with gm.answering(*answers):
        gm.press("Ctrl+Shift+R")
    return QApplication.clipboard().text()


def exported(gm, tmp_path, capsys, *options):
    """The recap's text or else the refusal, followed by any remark."""
    out = tmp_path / "recap.txt"
    failed = main(["export", str(gm.campaign.path), "-o", str(out), "--recap", *options])
    return ("" if failed else out.read_text(encoding="utf-8")) + capsys.readouterr().err


def test_it_goes_out_from_both_while_the_story_stands(reworded, tmp_path, capsys):
    with reworded.answering("The mayor is in the cellar\n"):
        reworded.press("Ctrl+J")
    for text in (copied(reworded), exported(reworded, tmp_path, capsys, "last")):
        assert (MASKED in text, SECRET in text) == (True, False)


@pytest.mark.parametrize(("button", "words"), [("Use mine", MASKED), ("Use these", SECRET)])
def test_after_more_play_the_window_asks_once_and_the_command_line_refuses(
    reworded, tmp_path, capsys, button, words
):
    gm = reworded
    gm.type("rations +20\n")
    assert "has changed since you reworded" in exported(gm, tmp_path, capsys, "last")
    assert not (tmp_path / "recap.txt").exists()
    assert copied(gm, lambda dialog: gm.press("Return")) == ""

    def choose(dialog):
        assert MASKED in gm.find("The recap").toPlainText()
        assert SECRET in gm.find("The journal's words").toPlainText()
        gm.click(button)

    assert words in copied(gm, choose)
    assert words in copied(gm)
    assert words in exported(gm, tmp_path, capsys, "last")
    assert any(MASKED in edit.text for edit in gm.campaign.recap_edits.edits)


def test_the_export_dialog_lets_nothing_out_until_it_is_answered(reworded):
    gm = reworded
    gm.type("rations +20\n")

    def copy(dialog):
        gm.wait_for(dialog.previewing)
        gm.click("Copy as text")
        assert ("First choose" in gm.words(), QApplication.clipboard().text()) == (True, "")
        gm.click("Use mine")
        gm.click("Copy as text")
        gm.press("Escape")

    with gm.answering(copy):
        gm.menu("File", "Share", "Edit or save")
    assert MASKED in QApplication.clipboard().text()


def test_two_evenings_that_read_alike_do_not_share_it(reworded):
    gm = reworded
    [edit] = gm.campaign.recap_edits.edits
    with gm.answering("\n"):
        gm.press("Ctrl+E")
    gm.menu("Day", "Time", "Sleep")
    at(gm.campaign, 12)
    gm.type(f"bran 5: {SECRET}\n")
    assert edit.original.splitlines()[0] in (text := copied(gm))
    assert MASKED not in text


def test_it_is_asked_about_when_its_evening_is_joined_to_another(reworded):
    gm = reworded
    at(gm.campaign, 12)
    gm.type("pip 1 rat\n")
    gm.menu("Edit", "Evenings", "Join")
    assert MASKED in copied(gm, lambda dialog: gm.click("Use mine"))


def test_the_command_line_refuses_the_same_play_told_another_way(reworded, tmp_path, capsys):
    assert "Leave out --member" in exported(reworded, tmp_path, capsys, "last", "--member", "Pip")
    at(reworded.campaign, 12)
    reworded.type("pip 1 rat\n")
    assert "since you reworded it" in exported(reworded, tmp_path, capsys, "all")


def test_format_2_offers_its_newest_for_the_last_evening(newcomer, tmp_path, capsys):
    gm = newcomer.launch(shutil.copyfile(FORMAT_2, tmp_path / "old.wayworn"))
    *_, newest = record_of(FORMAT_2)["recap edits"].values()
    assert "since you reworded it" in exported(gm, tmp_path, capsys, "last")
    assert newest in copied(gm, lambda dialog: gm.click("Use mine"))
    assert newest in exported(gm, tmp_path, capsys, "last")


def test_it_is_asked_about_when_its_evening_is_undone_and_begun_again(reworded):
    gm = reworded
    gm.press("Ctrl+Z")
    gm.type(f"rations +20\nbran 6: {SECRET}\n")
    assert MASKED in copied(gm, lambda dialog: gm.click("Use mine"))


def test_the_lines_that_differ_are_marked_and_in_view(traveller):
    gm = traveller
    gm.window.bridge.do(*(do.AddNote(f"line {n}", shared=True) for n in range(60)))
    gm.type("pip 1\n")

    def reword(dialog):
        gm.wait_for(dialog.previewing)
        text = gm.find("The recap")
        text.type_over(text.toPlainText().replace("line 3\n", "line three\n"))
        gm.press("Escape")

    def look(_dialog):
        gm.settle()
        boxes = gm.find("The recap"), gm.find("The journal's words")
        marked = [[each.cursor.selectedText() for each in box.extraSelections()] for box in boxes]
        assert marked == [["• line three"], ["• line 3", "• the gate opens"]]
        assert all(box.firstVisibleBlock().blockNumber() > 30 for box in boxes)
        gm.press("Escape")

    with gm.answering(reword):
        gm.menu("File", "Share", "Edit or save")
    gm.type("share: the gate opens\n")
    copied(gm, look)
