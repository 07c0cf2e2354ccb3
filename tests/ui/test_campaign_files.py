import shutil
import sys
from datetime import datetime

import pytest
from PySide6.QtWidgets import QApplication

from tests.helpers import ODD_NAME
from tests.storage.broken_files import BREAKS, snapshot
from tests.ui.gm import rows_of
from tracker.storage import backups, folders
from tracker.ui.dialogs.unexpected import report_unexpected


def reading(gm, text, button):
    def answer(dialog):
        assert text in gm.words(dialog)
        gm.click(button)

    return gm.answering(answer)


def test_a_new_campaign_takes_its_recovery_and_campaigns_can_be_switched(gm):
    def create(dialog):
        gm.type("The Salt Road\n")
        assert "already a campaign" in gm.words()
        gm.fill("Campaign name", ODD_NAME)
        gm.click("Everything heals slowly")
        gm.click("Create")

    with gm.answering(create, "\n"):
        gm.press("Ctrl+N")
    assert (gm.state.rules.recovery, gm.window.windowTitle()) == ("slow", f"{ODD_NAME} – Wayworn")
    gm.menu("File", "Switch to", "The Salt Road")
    assert len(gm.launch().state.members) == 8


@pytest.mark.parametrize(("breaking", "message"), BREAKS.values(), ids=BREAKS)
def test_a_bad_file_is_explained_and_left_alone(newcomer, campaign, home, breaking, message):
    campaign.close()
    breaking(campaign.path)
    before = snapshot(home)
    with reading(newcomer, message, "Close"):
        newcomer.launch(campaign.path)
    newcomer.quit()
    assert snapshot(home) == before


@pytest.mark.parametrize("kind", ["cut short", "bad table"])
def test_for_a_damaged_file_the_newest_good_backup_is_offered(newcomer, campaign, kind):
    campaign.back_up(datetime(2030, 6, 1))
    campaign.close()
    BREAKS[kind][0](campaign.path)
    with reading(newcomer, "01 June 2030", "Open the backup"):
        newcomer.launch(campaign.path)
    assert newcomer.state == campaign.state
    assert newcomer.campaign.path != campaign.path


def test_a_campaign_open_elsewhere_is_refused(newcomer, campaign):
    with reading(newcomer, "already open in another Wayworn window", "Close"):
        newcomer.launch(campaign.path)
    assert newcomer.window is None


def test_on_a_read_only_disk_the_hit_is_not_shown_and_can_be_tried_again(gm):
    gm.campaign._database.rows("PRAGMA query_only = ON")
    with reading(gm, "read-only", "Close"):
        gm.type("bran 5\n")
    assert (gm.member("Brannoc").hp, len(gm.journal)) == (45, 8)
    gm.press("Return")
    assert gm.member("Brannoc").hp == 40


def test_a_copy_put_back_by_a_sync_tool_is_noticed_and_reloaded(gm, tmp_path):
    with gm.answering(lambda files: gm.pick_file(files, tmp_path / "away 31.12")):
        gm.menu("File", "Save a copy")
    gm.type("bran 5\n")
    shutil.copyfile(tmp_path / "away 31.12.wayworn", gm.campaign.path)
    with reading(gm, "replaced from outside", "Reload"):
        gm.type("bran 1\n")
    assert gm.member("Brannoc").hp == 45
    with gm.answering(lambda files: gm.pick_file(files, tmp_path / "away 31.12.wayworn")):
        gm.press("Ctrl+O")
    assert gm.campaign.path.name == "away 31.12.wayworn"


def test_backups_made_on_opening_and_in_play_follow_a_rename_and_can_be_restored(gm):
    gm.press("Ctrl+Return")
    gm.window.upkeep.timer.timeout.emit()
    assert len(backups.backups_of(gm.campaign.path)) == 2
    with gm.answering("Tuesdays\n"):
        gm.menu("File", "Rename")
    assert list(snapshot(folders.campaigns())) == ["Tuesdays.wayworn"]

    def restore_the_oldest(dialog):
        rows = rows_of(dialog.table)
        assert [day for _, day, _ in rows[-2:]] == ["2", "1"]
        assert rows[-1][2].startswith("Brannoc, Ysolde")
        dialog.table.selectRow(len(rows) - 1)
        gm.click("Open as a new campaign")

    with gm.answering(restore_the_oldest):
        gm.menu("File", "Restore")
    assert (gm.state.day, len(snapshot(folders.campaigns()))) == (1, 2)


@pytest.mark.skipif(sys.platform != "linux", reason="only there can the trash be redirected")
def test_delete_moves_the_campaign_to_the_trash(gm, tmp_path):
    with reading(gm, "The Salt Road", "Move to trash"):
        gm.menu("File", "Delete")
    assert (tmp_path / "data/Trash/files/The Salt Road.wayworn").exists()
    assert gm.launch().find("Restore from backup…").isEnabled()


def test_an_unexpected_error_is_logged_and_shown_and_nothing_is_written(gm, home, monkeypatch):
    monkeypatch.setattr(sys, "excepthook", report_unexpected)
    monkeypatch.setattr("tracker.storage.steps.Steps.append", lambda *_: 1 / 0)
    before = snapshot(home)
    gm.type("bran 5")
    with gm.answering(lambda dialog: (gm.click("Copy details"), gm.click("Close"))):
        gm.click("Apply")
    assert "ZeroDivisionError" in QApplication.clipboard().text()
    assert QApplication.clipboard().text() in folders.log_file().read_text(encoding="utf-8")
    assert (snapshot(home), gm.member("Brannoc").hp) == (before, 45)
