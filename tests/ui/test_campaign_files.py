import shutil
import subprocess
import sys
from datetime import datetime

import pytest
from PySide6.QtWidgets import QApplication

from tests.helpers import ODD_NAME
from tests.storage.broken_files import BREAKS, snapshot
from tests.storage.released import FORMAT_2
from tests.ui.gm import rows_of
from tracker.engine.progress import finish
from tracker.storage import backups, folders
from tracker.storage.backup_contents import state_in
from tracker.ui.dialogs.unexpected import report_unexpected
from tracker.ui.roster.cells import Column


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
        gm.click("Travel damage only")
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
    finish(campaign.safekeeping.back_up(datetime(2030, 6, 1)))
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
    gm.window.backup_timer.timer.timeout.emit()
    gm.wait_for(gm.window.backup_timer.job)
    assert len(backups.backups_of(gm.campaign.path)) == 2
    with gm.answering("Tuesdays\n"):
        gm.menu("File", "Rename")
    assert list(snapshot(folders.campaigns())) == ["Tuesdays.wayworn"]

    def restore_the_oldest(dialog):
        gm.wait_for(dialog.listing)
        rows = rows_of(dialog.table)
        assert [day for _, day, _, _ in rows[-2:]] == ["2", "1"]
        assert rows[-1][3].startswith("Brannoc, Ysolde")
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


def test_a_crash_leaves_its_traceback():
    crash = "import os; from tracker.storage import log; log.watch_for_crashes(); os.abort()"
    subprocess.run([sys.executable, "-c", crash], check=False, cwd=folders.campaigns().parent)
    assert "Fatal Python error" in folders.crash_file().read_text(encoding="utf-8")


def test_an_unexpected_error_is_logged_and_shown_and_nothing_is_written(gm, home, monkeypatch):
    monkeypatch.setattr(sys, "excepthook", report_unexpected)
    monkeypatch.setattr("tracker.storage.steps.Steps.put", lambda *_: 1 / 0)
    before = snapshot(home)
    gm.type("bran 5")
    with gm.answering(lambda dialog: (gm.click("Copy details"), gm.click("Close"))):
        gm.click("Damage")
    assert "ZeroDivisionError" in QApplication.clipboard().text()
    assert QApplication.clipboard().text() in folders.log_file().read_text(encoding="utf-8")
    assert (snapshot(home), gm.member("Brannoc").hp) == (before, 45)


@pytest.mark.parametrize("put", [shutil.copyfile, shutil.move])
def test_reload_loses_neither_play_nor_typing_and_restore_says_why(gm, tmp_path, put):
    if put is shutil.move and sys.platform == "win32":
        pytest.skip("Windows does not let an open file be replaced")
    shutil.copyfile(gm.campaign.path, tmp_path / "older")
    with gm.answering("the ferryman lies\n"):
        gm.press("Ctrl+J")
    put(tmp_path / "older", gm.campaign.path)
    with reading(gm, "is safe", "Reload"):
        gm.type("bran 1 pike\n")
    gm.wait_for(gm.window.backup_timer.job)
    assert (len(gm.journal), gm.find("Hit line").text()) == (8, "bran 1 pike")

    def restore_the_kept_one(dialog):
        reasons = [why for _, _, why, _ in rows_of(dialog.table)]
        dialog.table.selectRow(reasons.index("The file was replaced"))
        gm.click("Open as a new campaign")

    with gm.answering(restore_the_kept_one):
        gm.menu("File", "Restore")
    assert gm.journal[0].endswith("the ferryman lies")


def test_play_is_kept_when_the_window_closes_on_a_replaced_file(gm, tmp_path):
    shutil.copyfile(path := gm.campaign.path, tmp_path / "older")
    gm.type("bran 5\n")
    shutil.copyfile(tmp_path / "older", path)
    gm.quit()
    assert state_in(backups.backups_of(path)[0]).members[0].hp == 40


def test_restore_tells_two_campaigns_of_one_name_apart(gm, tmp_path):
    (tmp_path / "stick").mkdir()
    gm.launch(shutil.copyfile(gm.campaign.path, tmp_path / "stick" / gm.campaign.path.name))

    def look(dialog):
        dropdown = gm.find("Campaign")
        assert dropdown.currentText() == "The Salt Road, in stick"
        assert {dropdown.itemText(0), dropdown.itemText(1)} > {"The Salt Road, in home"}
        gm.press("Escape")

    with gm.answering(look):
        gm.menu("File", "Restore")


def test_quitting_asks_first_if_replaced_play_cannot_be_kept(gm, tmp_path):
    shutil.copyfile(path := gm.campaign.path, tmp_path / "older")
    gm.type("bran 5\n")
    shutil.copyfile(tmp_path / "older", path)
    shutil.rmtree(folders.backups())
    with reading(gm, "could not be kept", "Cancel"):
        gm.press("Ctrl+Q")
    assert gm.window.isVisible()


def test_a_failure_that_repeats_while_it_is_explained_opens_one_dialog(gm, tmp_path):
    shutil.copyfile(path := gm.campaign.path, tmp_path / "older")
    gm.type("bran 5\n")
    shutil.copyfile(tmp_path / "older", path)

    def wait_ten_minutes(dialog):
        gm.window.backup_timer.timer.timeout.emit()
        gm.wait_for(gm.window.backup_timer.job)
        gm.click("Cancel")

    with gm.answering(wait_ten_minutes):
        gm.type("bran 1\n")
    assert gm.member("Brannoc").hp == 40


def test_starting_on_an_older_copy_says_so_once_and_offers_the_later_play(gm, tmp_path):
    shutil.copyfile(path := gm.campaign.path, tmp_path / "older")
    gm.press(*["Ctrl+Return"] * 2)
    gm.quit()
    shutil.copyfile(tmp_path / "older", path)
    with reading(gm, "ends on day 1. The play that it lacks ends on day 3", "Open that play"):
        gm.launch(path)
    assert (gm.state.day, gm.campaign.path != path) == (3, True)
    assert gm.launch(path).state.day == 1


def test_it_says_so_too_if_the_older_copy_is_of_an_earlier_format(newcomer, tmp_path):
    gm = newcomer.launch(path := shutil.copyfile(FORMAT_2, tmp_path / "old.wayworn"))
    gm.type("#1 1\n")
    gm.quit()
    shutil.copyfile(FORMAT_2, path)
    with reading(gm, "lacks some play", "Go on with this file"):
        gm.launch(path)


def test_it_says_so_too_if_the_window_closed_without_a_word_on_the_older_copy(gm, tmp_path):
    shutil.copyfile(path := gm.campaign.path, tmp_path / "older")
    gm.type("bran 5\n")
    shutil.copyfile(tmp_path / "older", path)
    gm.quit()
    with reading(gm, "lacks some play", "Open that play"):
        gm.launch(path)
    assert gm.member("Brannoc").hp == 40


def test_restore_lists_the_last_action(gm):
    gm.type("bran 5\n")

    def restore(dialog):
        assert rows_of(dialog.table)[0][2] == "Your last action"
        gm.click("Open as a new campaign")

    with gm.answering(restore):
        gm.menu("File", "Restore")
    assert gm.member("Brannoc").hp == 40


@pytest.fixture
def replaced(gm, tmp_path):
    """A GM whose open file has just had an older copy put over it."""
    shutil.copyfile(gm.campaign.path, tmp_path / "older")
    gm.type("bran 5\n")
    shutil.copyfile(tmp_path / "older", gm.campaign.path)
    return gm


@pytest.mark.parametrize(
    "key", ["Ctrl+Shift+R", "Ctrl+Shift+C", "Ctrl+Shift+E", "Ctrl+R", "Ctrl+P", "Ctrl+Shift+H"]
)
def test_reload_is_offered_before_anything_is_read(replaced, key):
    QApplication.clipboard().setText("as it was")
    with reading(replaced, "replaced from outside", "Reload"):
        replaced.press(key)
    assert (replaced.member("Brannoc").hp, QApplication.clipboard().text()) == (45, "as it was")


def test_any_other_read_of_a_replaced_file_offers_reload_too(replaced, monkeypatch):
    gm = replaced
    with reading(gm, "replaced from outside", "Cancel"):
        gm.select("Pip")
    monkeypatch.setattr(sys, "excepthook", gm.switcher.report)
    with reading(gm, "replaced from outside", "Reload"):
        gm.panels.journal.evenings.menu().aboutToShow.emit()


@pytest.mark.parametrize(
    "part",
    [
        "tracker.engine.odds.forecast.risks_today",
        "tracker.ui.roster.panel.todays_dice",
        "tracker.ui.travel.panel.hazard_outlook",
        "tracker.ui.wounds.panel.wound_outlook",
        "tracker.ui.fight.panel.action_result",
    ],
)
def test_a_failure_in_one_part_leaves_no_other_stale(gm, monkeypatch, part):
    errors = []
    gm.press("Ctrl+Shift+D")  # which brings today's dice in
    monkeypatch.setattr(sys, "excepthook", lambda kind, *_: errors.append(kind))
    monkeypatch.setattr(part, lambda *_: 1 / 0)
    gm.type("1 turn\nbran 17 dex\n")  # the risks are not worked out in a fight
    assert set(errors) == {ZeroDivisionError}
    assert gm.cell("Brannoc", Column.HP).startswith("28/45")
    assert "DEX" in gm.panels.member.wounds.rows.index(0).data()
    assert ("Hit for 17" in gm.journal[0], "Brannoc" in gm.readout) == (True, True)
    assert (gm.find("End fight").isEnabled(), gm.find("Hit line").text()) == (True, "")
