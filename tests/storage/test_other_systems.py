"""Windows' and macOS' folders and names, as far as any system can stand in for them."""

import errno
import os
import re
import shutil
import sys
import threading
from contextlib import closing
from datetime import datetime
from pathlib import Path
from unicodedata import normalize

import pytest

from tests.storage.released import FIXTURE
from tracker.campaign import files
from tracker.campaign.campaign import Campaign
from tracker.cli import main
from tracker.engine.progress import Cancelled, finish
from tracker.storage import backups, folders
from tracker.storage.atomic import replacing, write_whole
from tracker.storage.errors import InUse
from tracker.storage.interrupted_save import rollback_file
from tracker.storage.lock import Lock
from tracker.storage.preferences import Preferences
from tracker.storage.unsaved_words import UnsavedWords, unsaved_words
from tracker.storage.upgrades import old_folders

STORE = "Packages/PythonSoftwareFoundation.Python.3.12_qbz5n2kfra8p0/LocalCache/Local/wayworn"
OLD_BACKUP = "2026-05-04 21.10.00.wayworn"


@pytest.fixture
def app_data(tmp_path, monkeypatch):
    monkeypatch.setattr(folders, "SYSTEM", "win32")
    monkeypatch.delenv("WAYWORN_HOME")
    monkeypatch.setattr(Path, "home", lambda: tmp_path / "profile")
    monkeypatch.setenv("LOCALAPPDATA", str(tmp_path / "profile" / "AppData" / "Local"))
    return tmp_path / "profile" / "AppData" / "Local"


def as_version_1_left_it(home, campaign, seen_as=None):
    """The campaign, one backup of it, and preferences that name it."""
    folder = home / "backups" / folders.key_for(campaign)
    folder.mkdir(parents=True)
    campaign.parent.mkdir(exist_ok=True)
    for path in (campaign, folder / OLD_BACKUP):
        shutil.copyfile(FIXTURE, path)
    last = str(seen_as or campaign).replace("\\", "\\\\")
    text = f'{{"last_campaign": "{last}", "theme": "dark"}}'
    (home / "preferences.json").write_text(text, encoding="utf-8")
    return campaign


def is_home(path):
    assert path.read_bytes() == FIXTURE.read_bytes()
    assert [backup.path.name for backup in backups.backups_of(path)] == [OLD_BACKUP]
    return Preferences.load() == Preferences(str(path), "dark")


@pytest.mark.parametrize("place", ["wayworn", STORE])
def test_campaigns_leave_app_data_with_their_backups_and_the_gm_is_told(
    app_data, tmp_path, place, capsys
):
    old = app_data / place
    as_version_1_left_it(old, old / "Salt.wayworn", seen_as=app_data / "wayworn" / "Salt.wayworn")
    assert main(["export", "-o", str(tmp_path / "party.json")]) == 0
    assert is_home(new := tmp_path / "profile" / "Wayworn Campaigns" / "Salt.wayworn")
    assert f"has moved to “{new}”" in capsys.readouterr().err
    assert (list(old.rglob("*.wayworn")), old_folders.move_old_files().remarks) == ([], [])


@pytest.mark.parametrize("was_there", [True, False])
def test_a_campaign_that_is_put_in_an_old_folder_later_stays_there(app_data, was_there):
    old = Path.home() / "Wayworn"
    if was_there:
        as_version_1_left_it(old, old / "Salt.wayworn")
    assert len(old_folders.move_old_files().remarks) == was_there
    old.mkdir(exist_ok=True)
    later = shutil.copyfile(FIXTURE, old / "Later.wayworn")
    assert (old_folders.move_old_files().remarks, later.exists()) == ([], True)


def test_a_half_made_save_moves_with_its_campaign(app_data):
    old = Path.home() / "Wayworn"
    rollback_file(as_version_1_left_it(old, old / "Salt.wayworn")).write_bytes(b"to be undone")
    old_folders.move_old_files()
    assert rollback_file(folders.campaigns() / "Salt.wayworn").read_bytes() == b"to be undone"
    assert list(old.glob("Salt*")) == []


def test_only_our_own_files_leave_a_clone_in_the_home_folder(app_data, tmp_path):
    clone = tmp_path / "profile" / "Wayworn"
    as_version_1_left_it(clone, clone / "Salt.wayworn")
    UnsavedWords(clone / "unsaved-words.jsonl").keep([("Note", "the abbot lies")])
    unsaved_words().keep([("Note", "typed since")])
    theirs = [
        clone / name for name in ("README.md", "tests/old.wayworn", "backups/maps-20260504/a.png")
    ]
    for path in theirs:
        path.parent.mkdir(exist_ok=True)
        path.write_text("not ours")
    assert len(old_folders.move_old_files().remarks) == 1
    assert is_home(tmp_path / "profile" / "Wayworn Campaigns" / "Salt.wayworn")
    assert {path for path in clone.rglob("*") if path.is_file()} == set(theirs)
    assert [each.text for each in unsaved_words().newest_first()] == [
        "typed since",
        "the abbot lies",
    ]


@pytest.mark.parametrize("started_from", ["terminal", "Finder"])
def test_on_a_mac_a_terminal_and_the_finder_have_the_same_campaigns(
    app_data, monkeypatch, started_from
):
    monkeypatch.setattr(folders, "SYSTEM", "darwin")
    data, config = Path.home() / ".local" / "share" / "wayworn", Path.home() / ".config" / "wayworn"
    as_version_1_left_it(data, data / "Salt.wayworn")
    config.mkdir(parents=True)
    (data / "preferences.json").rename(config / "preferences.json")
    for name, folder in (("XDG_DATA_HOME", data), ("XDG_CONFIG_HOME", config)):
        monkeypatch.setenv(name, str(folder.parent) if started_from == "terminal" else "")
    library = Path.home() / "Library" / "Application Support" / "wayworn"
    assert files.create("Salt") == library / "Salt.wayworn"
    old_folders.move_old_files()
    assert is_home(library / "Salt 2.wayworn")


@pytest.mark.skipif(sys.platform == "win32", reason="it has no fcntl to stand in with")
@pytest.mark.parametrize("is_offered", [True, False])
def test_on_a_mac_a_file_is_flushed_to_the_drive_itself(tmp_path, monkeypatch, is_offered):
    calls = []

    def full_sync(_descriptor, command):
        calls.append(command)
        if not is_offered:
            raise OSError(errno.ENOTSUP, "A network drive")

    monkeypatch.setattr(folders, "SYSTEM", "darwin")
    monkeypatch.setattr("fcntl.fcntl", full_sync)
    monkeypatch.setattr(os, "fsync", lambda _descriptor: calls.append("fsync"))
    write_whole(tmp_path / "file", b"words")
    assert calls == ([51] if is_offered else [51, "fsync"]) * 2  # the file, and then its folder


def test_it_does_not_inherit_the_backups_of_a_campaign_that_had_its_name(app_data):
    with closing(Campaign(gone := files.create("Salt"))) as campaign:
        finish(campaign.safekeeping.back_up(datetime(2030, 1, 1)))
    gone.unlink()
    old = Path.home() / "Wayworn"
    as_version_1_left_it(old, old / "Salt.wayworn")
    old_folders.move_old_files()
    assert is_home(gone)


def test_one_kept_elsewhere_stays_there_and_keeps_its_backups(app_data, tmp_path):
    path = as_version_1_left_it(app_data / "wayworn", tmp_path / "Dropbox" / "Salt.wayworn")
    old_folders.move_old_files()
    assert is_home(path)


@pytest.mark.parametrize("is_unplugged", [False, True])
def test_the_last_campaign_is_not_taken_for_a_namesake_that_has_moved(
    app_data, tmp_path, is_unplugged
):
    old = app_data / "wayworn"
    path = as_version_1_left_it(old, tmp_path / "Dropbox" / "Salt.wayworn")
    (shutil.move if is_unplugged else shutil.copyfile)(path, old / path.name)
    old_folders.move_old_files()
    if is_unplugged:
        shutil.copyfile(FIXTURE, path)  # plugged in again
    assert is_home(path)


def test_a_name_that_is_taken_is_not_overwritten(app_data):
    newer = files.create("Salt")
    before, old = newer.read_bytes(), app_data / "wayworn"
    as_version_1_left_it(old, old / "Salt.wayworn")
    assert "Salt 2.wayworn”." in old_folders.move_old_files().remarks[0]
    assert is_home(newer.with_name("Salt 2.wayworn"))
    assert newer.read_bytes() == before


@pytest.mark.parametrize("fault", [OSError(errno.EIO, "Disk error"), KeyboardInterrupt()])
@pytest.mark.parametrize("at", range(3))
def test_a_move_that_fails_or_dies_is_finished_later(app_data, monkeypatch, fault, at):
    old, renames = app_data / "wayworn", iter(range(99))
    as_version_1_left_it(old, old / "Salt.wayworn")

    def rename(path, target, real=Path.replace):
        if next(renames) == at:
            raise fault
        return real(path, target)

    monkeypatch.setattr(Path, "replace", rename)
    try:
        assert "Disk error" in old_folders.move_old_files().remarks[0]
    except KeyboardInterrupt:
        assert next(renames) == at + 1
    assert "has moved" in old_folders.move_old_files().remarks[0]
    assert is_home(folders.campaigns() / "Salt.wayworn")


def test_backups_follow_when_each_start_finds_another_file_held(app_data, monkeypatch):
    files.create("Salt")
    old = app_data / "wayworn"
    as_version_1_left_it(old, old / "Salt.wayworn")
    for held in (OLD_BACKUP, "Salt.wayworn", ""):

        def rename(path, target, held=held, real=os.replace):
            if path.name == held:
                raise PermissionError(13, "Access is denied")
            return real(path, target)

        monkeypatch.setattr(Path, "replace", rename)
        assert ("Access is denied" in old_folders.move_old_files().remarks[0]) == bool(held)
    assert is_home(folders.campaigns() / "Salt 2.wayworn")


def test_a_campaign_that_is_held_keeps_no_other_waiting(app_data, monkeypatch):
    def refusing_abbey(source, target, real=Path.replace):
        if source.name == "Abbey.wayworn":
            raise PermissionError(errno.EACCES, "Access is denied")
        return real(source, target)

    old = app_data / "wayworn"
    abbey = as_version_1_left_it(old, old / "Abbey.wayworn")
    as_version_1_left_it(old, old / "Salt.wayworn")
    running = old / "backups" / folders.key_for(abbey) / "last action.wayworn"
    running.write_text("stale")
    with monkeypatch.context() as holding:
        holding.setattr(Path, "replace", refusing_abbey)
        assert "Abbey.wayworn” could not be moved" in old_folders.move_old_files().remarks[0]
    assert is_home(folders.campaigns() / "Salt.wayworn")
    running.write_text("played since")
    folder = backups.folder_of(old_folders.move_old_files().moved[abbey])
    assert (folder / running.name).read_text() == "played since"


@pytest.mark.skipif(sys.platform == "win32", reason="a link needs an administrator")
def test_a_folder_on_a_drive_that_is_unplugged_is_looked_in_later(app_data, tmp_path):
    app_data.mkdir(parents=True)
    (old := Path.home() / "Wayworn").symlink_to(tmp_path / "drive")
    assert old_folders.move_old_files().remarks == []
    (tmp_path / "drive").mkdir()
    as_version_1_left_it(old, old / "Salt.wayworn")
    old_folders.move_old_files()
    assert is_home(folders.campaigns() / "Salt.wayworn")


def test_a_campaign_that_is_named_by_its_old_path_is_followed(app_data, saved):
    old = Path.home() / "Wayworn"
    path = as_version_1_left_it(old, old / "Salt.wayworn")
    assert main(["import", str(saved("a.csv", "Name,HP\nZed,4")), "--into", str(path)]) == 0
    with closing(Campaign(folders.campaigns() / path.name)) as campaign:
        assert (campaign.state.members[-1].name, path.exists()) == ("Zed", False)


def test_they_can_be_moved_from_another_drive(app_data, monkeypatch):
    def rename(path, target, real=Path.replace):
        if path.is_relative_to(app_data) and path.is_file():
            raise OSError(errno.EXDEV, "Another disk drive")
        return real(path, target)

    old = app_data / "wayworn"
    as_version_1_left_it(old, old / "Salt.wayworn")
    monkeypatch.setattr(Path, "replace", rename)
    old_folders.move_old_files()
    assert not any(path.is_file() for path in old.rglob("*"))
    assert is_home(folders.campaigns() / "Salt.wayworn")


@pytest.mark.parametrize("stale", ["3.11", "3.13"])
def test_of_two_pythons_the_one_last_played_in_keeps_the_name(app_data, stale):
    for old in (app_data / STORE, app_data / STORE.replace("3.12", stale)):
        path = as_version_1_left_it(old, old / "Salt.wayworn", app_data / "wayworn/Salt.wayworn")
    os.utime(path, (1e9, 1e9))
    assert re.search(rf"Python\.{stale}.*Salt 2", old_folders.move_old_files().remarks[1])
    assert is_home(folders.campaigns() / "Salt.wayworn")


def test_a_chosen_home_is_never_moved(app_data, monkeypatch):
    old = app_data / "wayworn"
    path = as_version_1_left_it(old, old / "Salt.wayworn")
    monkeypatch.setenv("WAYWORN_HOME", str(old))
    assert (old_folders.move_old_files().remarks, is_home(path)) == ([], True)


@pytest.mark.parametrize("spell", [str.lower, lambda name: normalize("NFD", name)])
def test_on_a_mac_every_spelling_has_one_lock_and_one_folder_of_backups(home, monkeypatch, spell):
    monkeypatch.setattr(folders, "SYSTEM", "darwin")
    path = files.create("Zoë")
    other = path.with_name(spell(path.name))
    with closing(Campaign(path)) as campaign:
        finish(campaign.safekeeping.back_up(datetime(2030, 1, 1)))
        with pytest.raises(InUse):
            Lock(other)
    assert backups.backups_of(other) == backups.backups_of(path) != []


def test_a_file_that_another_program_holds_is_named_as_such(
    campaign, tmp_path, monkeypatch, capsys
):
    def held(scratch, target):
        raise PermissionError(13, "Access is denied", str(scratch), None, str(target))

    monkeypatch.setattr(Path, "replace", held)
    for culprit in ("a virus scanner", "Excel"):
        assert main(["export", "Test", "-o", str(tmp_path / "party.csv")]) == 1
        assert f"such as {culprit}" in capsys.readouterr().err
        (tmp_path / "party.csv").touch()


@pytest.fixture
def virus_scanner(monkeypatch):
    """Holds each file for a moment just as it is to be renamed or deleted."""

    def really_holding(real):
        def change(path, *more, **options):
            if path.is_file() and path not in scanned:
                scanned.add(path)
                threading.Timer(0.1, path.open("rb").close).start()
            return real(path, *more, **options)

        return change

    def refusing_once(real):
        def change(path, *more, **options):
            if path.exists() and path not in scanned:
                scanned.add(path)
                raise PermissionError(13, "Access is denied")
            return real(path, *more, **options)

        return change

    scanned, held = set(), really_holding if sys.platform == "win32" else refusing_once
    monkeypatch.setattr(folders, "SYSTEM", "win32")
    for name in ("rename", "replace", "unlink"):
        monkeypatch.setattr(Path, name, held(getattr(Path, name)))


def test_a_virus_scanner_stops_nothing_and_leaves_nothing_behind(home, virus_scanner):
    path, now = files.create("Salt"), datetime(2030, 1, 1)
    with closing(Campaign(path)) as campaign:
        finish(campaign.safekeeping.back_up(now))
        finish(campaign.safekeeping.save_copy(home / "Copy.wayworn", now))
    files.move(path, home / "Pepper.wayworn")
    Preferences(theme="dark").save()
    with pytest.raises(Cancelled), replacing(home / "given up") as scratch:
        scratch.touch()
        raise Cancelled
    assert [path.stem for path in files.campaigns()] == ["Copy", "Pepper"]
    assert len(backups.backups_of(home / "Pepper.wayworn")) == 1
    assert (Preferences.load().theme, list(home.rglob("*.partial"))) == ("dark", [])
