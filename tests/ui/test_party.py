import sys

import pypdf
import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.helpers import ODD_NAME, edit
from tracker.engine.model.member_sheet import Field
from tracker.ui.roster.cells import Column


def names(gm):
    return [member.label for member in gm.state.members]


def test_the_roster_model_is_sound(gm, qtmodeltester):
    qtmodeltester.check(gm.panels.roster.model)
    gm.type("bran 20\n")
    gm.menu("Party", "Remove")
    assert gm.panels.roster.model.rowCount() == 7


@pytest.mark.parametrize(
    ("typed", "field", "message"),
    [
        ("\t\t\t5", "Name", "cannot be blank"),
        ("x" * 81 + "\t\t\t5", "Name", "at most 80"),
        ("Al", "Max hp", "from 1 to 999"),
        ("Al\t\t100\t5", "Level", "from 0 to 99"),
        ("Al\t\t\tten", "Max hp", "whole number"),
        ("Al\t\t\t5\t\t31", "DEX", "from 1 to 30"),
    ],
    ids=range(6),
)
def test_a_bad_entry_gets_a_message_at_its_field(gm, typed, field, message):
    def add(dialog):
        gm.type(typed + "\n")
        assert message in gm.words(dialog.form)
        assert QApplication.focusWidget().accessibleName() == field
        gm.press("Escape")

    with gm.answering(add):
        gm.press(gm.add_keys)
    assert gm.campaign.to_undo is None


def test_duplicate_reorder_gear_and_remove(gm):
    gm.type("odo 1 nowound\n")
    gm.click_item("This member's menu", "Duplicate")
    gm.press("F5", "Alt+Up")
    assert names(gm)[6:] == ["Odo", "Odo (2)", "Thistle"]
    gm.select("Odo (2)", column=Column.GEAR)
    assert [(m.hp, m.gear) for m in gm.state.members[6:8]] == [(3, False), (4, True)]
    gm.select("Odo", "Thistle")
    gm.press("F5", "Del")
    assert names(gm)[6:] == ["Odo (2)"]


def test_an_odd_name_shows_as_typed(gm):
    gm.window.bridge.do(edit(gm.member("Brannoc").id, name=ODD_NAME))
    gm.type("#1 3\n")
    assert gm.panels.member.title.text() == ODD_NAME
    assert "&lt;b&gt;D&amp;D" in gm.panels.fight.readout.label.text()
    assert gm.panels.header.undo.text().endswith(ODD_NAME.replace("&", "&&"))
    assert "&lt;b&gt;" in gm.panels.roster.model.index(0, 0).data(Qt.ItemDataRole.ToolTipRole)


def test_a_scar_stays_on_the_sheet_and_the_chronicle_tells_the_whole_story(gm):
    gm.type("pip 11 dex: wolf\n")
    with gm.answering("two fingers gone\t \n"):
        gm.click_link(gm.panels.member.wounds)
    gm.heal("Cure serious wounds")
    for _ in range(9):
        gm.type("pip 1 crit str\n")
    wounds = gm.panels.member.wounds.model()
    scar = "Day 1 · DEX −1 · wolf · healed day 1 by cure serious wounds · Scar: “two fingers gone”"
    assert wounds.index(9).data() == "two fingers gone · scar, day\xa01"
    with gm.answering("\n"):
        gm.menu("Party", "Status", "Dead")

    def write_and_read(dialog):
        with gm.answering(
            "Quick, but not enough\n", lambda note: (gm.type("owed 5 gp"), gm.click("Save"))
        ):
            gm.click("Epitaph…")
            gm.click("GM note…")
        story = [dialog.story.model().index(row).data() for row in (0, 10, 11, 12)]
        assert story == [
            "Day 1 · Died · wolf · “Quick, but not enough”",
            "Day 1 · Laid out at −4 hp",
            scar,
            "Day 1 · Joined the party",
        ]
        assert "10 wounds · 1 scar · laid out 1 time" in gm.words()
        assert "GM note: owed 5 gp" in gm.words()
        gm.press("Escape")

    with gm.answering(write_and_read):
        gm.click_item("This member's menu", "Chronicle")


def test_pasted_cells_are_remapped_mended_and_imported_as_one_step(gm):
    QApplication.clipboard().setText(
        "Name\tVigour\tLvl\nWren\t7\t2\nMoss\t2d4\t1\nRat\t1\t0\nPip\t11\t3\n"
    )

    def preview(dialog):
        gm.press("Return")
        assert "row 2: No column gives hit points" in gm.words()
        gm.choose("Read “Vigour” as", "Hit points")
        assert "row 3: “2d4”" in gm.words()
        dialog.grid.item(2, 0).setCheckState(Qt.CheckState.Unchecked)
        gm.choose("If already in the party", "Update")
        dialog.grid.setFocus()
        dialog.grid.setCurrentCell(1, 3)
        gm.type("5")  # and no Enter
        gm.click("Import 3 members")

    gm.select("Odo")
    with gm.answering(preview):
        gm.press("Ctrl+V")
    found = [(m.name, m.level, m.max_hp, m.dexterity) for m in gm.state.members]
    assert [found[4], *found[8:]] == [
        ("Pip", 3, 11, 16),
        ("Wren", 2, 7, None),
        ("Moss", 1, 5, None),
    ]
    gm.press("Ctrl+Z")
    assert (len(gm.state.members), gm.member("Pip").max_hp) == (8, 7)


@pytest.mark.parametrize("place", ["Ctrl+D", "F5", "F6", "F8"])
def test_a_pasted_party_opens_the_preview_wherever_the_keyboard_is(gm, place):
    QApplication.clipboard().setText("Name\tHP\nWren\t7\n")
    gm.press(place)
    with gm.answering(lambda _: gm.click("Import 1 member")):
        gm.press("Ctrl+V")
    assert (gm.member("Wren").hp, gm.panels.fight.line.text()) == (7, "")


def test_one_pasted_line_goes_to_the_line(gm):
    QApplication.clipboard().setText("pip 2\n")
    gm.press("Ctrl+D", "Ctrl+V")
    assert gm.panels.fight.line.text().strip() == "pip 2"


@pytest.mark.parametrize("way", ["paste", "button"])
def test_add_members_gives_way_to_an_import(gm, tmp_path, way):
    (tmp_path / "a.csv").write_text(text := "Name,HP\nWren,7\n")
    QApplication.clipboard().setText(text)
    answers = {
        "paste": [lambda _: gm.press("Ctrl+V")],
        "button": [lambda _: gm.click("Import…"), lambda d: gm.pick_file(d, tmp_path / "a.csv")],
    }
    with gm.answering(*answers[way], lambda _: gm.click("Import 1 member")):
        gm.press(gm.add_keys)
    assert gm.member("Wren").hp == 7


@pytest.mark.parametrize("hit_points", ["5", "12"])
def test_typing_the_hit_points_settles_who_is_who(gm, hit_points):
    QApplication.clipboard().setText(
        "## Sister Ada, Cleric 2\nHP 12/12\n# End\n|Name|HP|\n|-|-|\n|Ada|5/12|"
    )

    def preview(dialog):
        gm.press("Return")
        assert "may be one member" in gm.words()
        dialog.grid.setFocus()
        dialog.grid.setCurrentCell(0, list(Field).index(Field.HP))
        gm.type(hit_points)
        gm.click("Import 1 member")

    with gm.answering(preview):
        gm.press("Ctrl+V")
    assert (gm.member("Sister Ada").hp, len(gm.state.members)) == (int(hit_points), 9)


def test_a_cell_that_is_opened_and_left_settles_nothing(gm):
    QApplication.clipboard().setText("Name,HP,STR\nZed,1,12,14\nYan,9,10")

    def preview(dialog):
        dialog.grid.setFocus()
        dialog.grid.setCurrentCell(0, list(Field).index(Field.CLASS))
        gm.press("F2")
        gm.click("Import 2 members")
        assert "may be shifted" in gm.words()
        dialog.reject()

    with gm.answering(preview):
        gm.press("Ctrl+V")


def test_one_name_twice_stops_the_import_until_one_is_unticked(gm):
    QApplication.clipboard().setText(
        "## Ada, Elf 2\nHP 12/12\nPlayer: Jo\n# End\n|Name|Class|HP|\n|-|-|-|\n|Ada|Elf|5/12|"
    )

    def preview(dialog):
        for field, text in ((Field.HP, "5"), (Field.PLAYER, "Samantha Richardson the Third")):
            dialog.grid.setFocus()
            dialog.grid.setCurrentCell(0, list(Field).index(field))
            gm.type(f"{text}\n")
        gm.click("Import 2 members")
        assert "Untick one, or rename it" in gm.words()
        dialog.grid.item(1, 0).setCheckState(Qt.CheckState.Unchecked)
        gm.click("Import 1 member")

    with gm.answering(preview):
        gm.press("Ctrl+V")
    assert (gm.member("Ada").hp, gm.member("Ada").player) == (5, "Samantha Richardson the Third")


@pytest.mark.filterwarnings("ignore:.*QDragEnterEvent")  # 6.12 retires the only form in Qt 6.8
def test_several_files_dropped_or_chosen(gm, tmp_path):
    paths = [tmp_path / "a.csv", tmp_path / "b.md"]
    paths[0].write_text("Name,HP\nWren,7\n")
    paths[1].write_text("| Name | HP |\n|-|-|\n| Moss | 5 |\n")
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(path) for path in paths])
    how = Qt.DropAction.CopyAction, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    with gm.answering(lambda dialog: gm.click("Import 2 members")):
        QApplication.sendEvent(gm.window, QDragEnterEvent(QPointF(99, 99).toPoint(), *how))
        QApplication.sendEvent(gm.window, QDropEvent(QPointF(99, 99), *how))
    assert names(gm)[8:] == ["Wren", "Moss"]

    def read_why(dialog):
        assert "a.csv has no table" in gm.words()
        gm.press("Return")

    paths[0].write_text("")
    with gm.answering(lambda files: gm.pick_file(files, *paths), read_why):
        gm.press("Ctrl+I")


def test_the_export_preview_follows_its_options_and_copies(gm):
    with gm.answering("the guide lies\n"):
        gm.press("Ctrl+J")

    def export(dialog):
        gm.choose("Format", "Markdown")
        gm.click("Add the journal")
        gm.wait_for(dialog.previewing)
        assert "Brannoc** joins" in dialog.preview.toPlainText()
        assert "the guide lies" not in dialog.preview.toPlainText()
        gm.click("Include GM notes")
        gm.wait_for(dialog.previewing)
        gm.click("Copy as text")
        assert "the guide lies" in dialog.preview.toPlainText()
        assert QApplication.clipboard().text() == dialog.preview.toPlainText()
        gm.press("Escape")

    with gm.answering(export):
        gm.press("Ctrl+Shift+E")
    gm.press("Ctrl+Shift+C")
    assert QApplication.clipboard().text().startswith("The Salt Road, day 1\n\nBrannoc (Fighter 7)")


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere the dialog is the system's own")
def test_print(gm, tmp_path):
    def to_a_file(dialog):
        dialog.printer().setOutputFileName(str(tmp_path / "sheet.pdf"))
        dialog.done(1)

    with gm.answering(to_a_file):
        gm.press("Ctrl+P")
    assert (
        pypdf.PdfReader(tmp_path / "sheet.pdf", strict=True).metadata.title
        == "The Salt Road, day 1"
    )


def test_done_adds_the_member_just_typed(gm):
    with gm.answering(lambda dialog: (gm.type("Rat\t\t\t2"), gm.click("Done"))):
        gm.press(gm.add_keys)
    assert names(gm)[-1] == "Rat"


def test_space_gives_gear_to_the_selected_and_nobody_selected_is_told_so(gm):
    gm.select("Pip", "Odo", "Odo")
    gm.press("F5", "Space")
    assert [gm.member(name).gear for name in ("Pip", "Odo")] == [True, False]
    gm.press("Del", "Del")
    assert (len(gm.state.members), gm.readout) == (7, "Pick a member first.")


def test_a_right_click_among_several_selected_is_for_the_row_clicked(gm):
    gm.type("bran mae 1 crit str\n")
    gm.select("Maelis", "Brannoc")
    roster = gm.panels.roster.view
    maelis = roster.visualRect(roster.model().index(2, 0)).center()
    QTest.mouseClick(roster.viewport(), Qt.MouseButton.RightButton, pos=maelis)
    gm.heal("Cure light wounds")
    assert [gm.member(name).points_lost for name in ("Brannoc", "Maelis")] == [1, 0]


def test_the_gm_settles_a_doubt_and_chooses_the_encoding_in_the_preview(gm, saved):
    path = saved("party.csv", "Name,HP,Damage,Title\nŤomáš,9,4,Kim\n~~Bo~~,5,,\n".encode("cp1250"))

    def preview(dialog):
        assert "is not text in Unicode or in Western" in gm.words()
        gm.choose("Text encoding", "Central European (W")
        gm.click("Import 1 member")
        assert "“Damage” is not read" in gm.words()
        gm.choose("Read “Damage” as", "Hit points lost")
        account = gm.find("What is left out").toPlainText()
        assert all(part in account for part in ("Windows-1250", "“Bo” is left", "read: “Title”."))
        gm.click("Import 1 member")

    with gm.answering(lambda files: gm.pick_file(files, path), preview):
        gm.press("Ctrl+I")
    assert [(m.name, m.hp, m.max_hp) for m in gm.state.members[8:]] == [("Ťomáš", 5, 9)]


def test_a_guessed_name_is_said_in_the_preview_until_one_is_typed(gm, saved):
    path = saved("untitled.md", "HP: 5\n")

    def preview(dialog):
        remark = dialog.grid.item(0, dialog.grid.columnCount() - 1)
        assert remark.text().startswith("The name is a guess: “untitled”")
        assert "is a guess" in gm.find("What is left out").toPlainText()
        dialog.grid.setFocus()
        dialog.grid.setCurrentCell(0, 0)
        gm.type("Moss\n")
        assert "guess" not in remark.text() + dialog.account.toPlainText()
        gm.click("Import 1 member")

    with gm.answering(lambda files: gm.pick_file(files, path), preview):
        gm.press("Ctrl+I")
    assert names(gm)[8:] == ["Moss"]


def test_a_folder_of_notes(gm, saved):
    for name in ("Moss", "Wren"):
        folder = saved(f"vault/{name}.md", "---\nhp: 5\n---\n").parent
    with gm.answering(lambda files: gm.pick_file(files, folder), "\n"):
        gm.menu("File", "Import", "From a folder")
    assert names(gm)[8:] == ["Moss", "Wren"]
