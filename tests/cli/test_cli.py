import json
import os
import re
import subprocess
import sys

import pytest
from PIL import Image

from tests.helpers import ODD_NAME, adding, at, edit, hit
from tests.storage.broken_files import snapshot
from tracker import __version__
from tracker.cli import main
from tracker.engine.model import commands as do
from tracker.engine.model.land import Camp
from tracker.engine.model.member_sheet import Field
from tracker.storage.preferences import Preferences

AWKWARD_NAMES = (
    ODD_NAME,
    "=SUM(A1)",
    "'=already",
    "-",
    'Tam "the, Bold"; Jr',
    "**Bold**",
    "Total",
    "Name",
)


def wayworn(*arguments):
    """As a separate process with no display at all."""
    unset = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    environment = {key: value for key, value in os.environ.items() if key not in unset}
    command = [sys.executable, "-m", "tracker", *map(str, arguments)]
    return subprocess.run(command, env=environment, capture_output=True, text=True, check=False)


def members_of(campaign, folder):
    assert main(["export", campaign, "-o", str(folder / "check.json")]) == 0
    members = json.loads((folder / "check.json").read_bytes())["members"]
    return [{field: member[field] for field in Field} for member in members]


def test_version_and_help():
    assert wayworn("--version").stdout.strip() == f"wayworn {__version__}"
    assert "wayworn export" in wayworn("--help").stdout


@pytest.mark.parametrize(("name", "start"), [("out.md", b"# Test"), ("out.pdf", b"%PDF")])
def test_export_takes_the_last_campaign_even_while_it_is_open(campaign, tmp_path, name, start):
    Preferences(last_campaign=str(campaign.path)).save()
    assert wayworn("export", "-o", tmp_path / name).returncode == 0
    assert (tmp_path / name).read_bytes().startswith(start)
    assert campaign.do(hit("Ada", 1))  # the export did not disturb the window's file


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["export", "-o", "x.md"], "No campaign has been opened yet"),
        (["export", "Test", "-o", "x.docx"], "must end in one of"),
        (["export", "Test", "-o", "no/such/folder.md"], "could not be written"),
        (["export", "Test", "-o", "x.csv", "--journal", "all"], "Only .pdf, .html and .md"),
        (["export", "Test", "-o", "x.md", "--journal", "5-2"], "comes after"),
        (["import", "x.csv"], "--into"),
        (["import", "gone.csv", "--dry-run"], "cannot be read"),
    ],
)
def test_mistakes_are_explained(campaign, capsys, arguments, message):
    assert main(arguments) == 1
    assert message in capsys.readouterr().err


@pytest.mark.parametrize("suffix", [".csv", ".json"])
def test_an_export_imports_as_the_same_members(campaign, tmp_path, suffix):
    campaign.do(*adding(*({"name": name, "class": name, "max_hp": 5} for name in AWKWARD_NAMES)))
    campaign.do(hit("Ada", 44, "dex"), edit("Ada", wear=6, mending=4, gear=True, days_out=3))
    campaign.do(edit("Bram", str=18, str_percentile=100, status="in_care", heals_first="str"))
    campaign.do(edit("Mule", status="dead", name="Bram"))
    path = str(tmp_path / f"party{suffix}")
    assert main(["export", "Test", "-o", path]) == main(["import", path, "--into", "New"]) == 0
    assert members_of("New", tmp_path) == members_of("Test", tmp_path)


def test_import_skips_names_already_present(campaign, tmp_path, capsys):
    (tmp_path / "a.csv").write_text("Name,HP\nADA,\nCato,6\n")
    assert main(["import", str(tmp_path / "a.csv"), "--into", "Test"]) == 1
    assert "already open" in capsys.readouterr().err
    campaign.close()
    assert main(["import", str(tmp_path / "a.csv"), "--into", "Test"]) == 0
    found = [(m["name"], m["hp"]) for m in members_of("Test", tmp_path)]
    assert found == [("Ada", 40), ("Bram", 12), ("Mule", 9), ("Cato", 6)]


@pytest.mark.parametrize("into", ["Test", "New"])
def test_import_changes_nothing_where_the_gm_would_be_needed(
    campaign, home, tmp_path, capsys, into
):
    campaign.close()
    (tmp_path / "good.csv").write_text("Name,HP\nCato,6\n")
    (tmp_path / "poor.csv").write_text("Name,Level\nDov,2\n")
    before = snapshot(home)
    assert (
        main(["import", str(tmp_path / "good.csv"), str(tmp_path / "poor.csv"), "--into", into])
        == 1
    )
    assert "poor.csv, row 2: No column gives hit points" in capsys.readouterr().err
    assert snapshot(home) == before


def test_a_dry_run_prints_null_for_what_is_lacking_and_writes_nothing(home, tmp_path, capsys):
    (tmp_path / "a.csv").write_text("Name,Level\nDov,2\n")
    assert main(["import", str(tmp_path / "a.csv"), "--dry-run"]) == 0
    expected = dict.fromkeys(Field) | {"name": "Dov", "level": 2}
    assert json.loads(capsys.readouterr().out) == {"members": [expected]}
    assert not home.exists()


def test_a_recap_a_log_and_chosen_members(campaign, tmp_path, capsys):
    for day, cause in ((5, "wolf"), (12, "dart")):
        at(campaign, day)
        campaign.do(hit("Ada", 2, cause=cause), do.Night(Camp.SECURE))

    def written(name, *options):
        if main(["export", "Test", "-o", str(tmp_path / name), *options]):
            return capsys.readouterr().err
        return (tmp_path / name).read_text(encoding="utf-8-sig")

    for when, causes in (("last", ["dart"]), ("all", ["wolf", "dart"]), ("1-1", ["wolf"])):
        assert re.findall("wolf|dart", written("a.txt", "--recap", when).lower()) == causes
    assert re.findall("wolf|dart", written("a.md", "--journal")) == ["dart"]
    assert len(written("a.csv", "--log").splitlines()) == 3
    chosen = json.loads(written("a.json", "--member", "mule", "--member", "AD"))["members"]
    assert [member["name"] for member in chosen] == ["Ada", "Mule"]
    assert "The campaign has: Ada, Bram, Mule" in written("b.md", "--member", "Zed")
    assert "can hold the recap" in written("b.csv", "--recap", "last")
    assert "Nothing is recorded" in written("b.md", "--recap", "9")
    assert not list(tmp_path.glob("b.*"))


@pytest.mark.parametrize("options", [[], ["--recap", "all"]])
def test_a_picture_needs_no_display(campaign, tmp_path, options):
    campaign.do(hit("Ada", 14, cause="ogre"))
    command = [sys.executable, "-m", "tracker", "export", "Test", "-o", tmp_path / "party.png"]
    subprocess.run([*command, *options], check=True)
    with Image.open(tmp_path / "party.png") as picture:
        assert (picture.width, picture.convert("L").getextrema()[0] < 60) == (840, True)
