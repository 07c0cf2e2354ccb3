"""AC, the player and a cloak are read if they can be, and never stop an import."""

import json
import re

import pytest

from tracker.cli import main


def imported(tmp_path, capsys, text, name="party.csv"):
    (tmp_path / name).write_text(text, encoding="utf-8")
    assert main(["import", str(tmp_path / name), "--dry-run"]) == 0
    said = capsys.readouterr()
    members = json.loads(said.out)["members"]
    return [(each["ac"], each["player"], bool(each["gear"])) for each in members], said.err


def test_they_are_read(tmp_path, capsys):
    text = "Player,Name,Armour Class,HP,Cloak\nSam,Ada,5 [14],9,x\n,Bram,-1,4,no\n"
    assert imported(tmp_path, capsys, text)[0] == [("5 [14]", "Sam", True), ("-1", None, False)]


def test_in_a_note(tmp_path, capsys):
    text = "# Ada\nClass: Fighter\nHP: 9\nAC: 4\nPlayer: Sam\n"
    assert imported(tmp_path, capsys, text, "ada.md")[0] == [("4", "Sam", False)]


@pytest.mark.parametrize(
    "text",
    ["- Ada — 6/8 HP, AC 5 — at the inn", "Ada (Elf 1): AC 5 (chain) - worn, hp 4"],
)
def test_ac_is_read_beside_a_remark(tmp_path, capsys, text):
    assert imported(tmp_path, capsys, text, "party.md")[0][0][0].startswith("5")


@pytest.mark.parametrize("text", ["## Equipment\nAC: 5", "Her mail gives AC 5."])
def test_an_ac_that_is_not_read_is_named(tmp_path, capsys, text):
    members, remarks = imported(tmp_path, capsys, f"# Ada\nHP: 9\n{text}", "ada.md")
    assert (members[0][0], bool(re.search("AC:? 5", remarks))) == (None, True)


def test_ac_is_read_from_shadowdarklings_and_named_from_foundry(tmp_path, capsys):
    dark = '{"name": "Ada", "maxHitPoints": 4, "armorClass": 11, "stats": {}}'
    assert imported(tmp_path, capsys, dark, "a.json")[0] == [("11", None, False)]
    actor = '{"name": "Ada", "system": {"hp": {"max": 4}, "ac": {"value": 0}}}'
    assert "the AC “worked out by Foundry" in imported(tmp_path, capsys, actor, "b.json")[1]


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("Name,HP,AC,Cloak\nAda,9,#REF!,#REF!\n", "the AC “#REF!” cannot be used"),
        (f"Name,HP,AC\nAda,9,{'plate ' * 9}\n", "is left out"),
        ("Name,HP,AC,AAC,Player\nAda,9,,,\n,,,,Sam\n", "no name"),
    ],
)
def test_what_cannot_be_used_is_named_and_stops_nothing(tmp_path, capsys, text, told):
    members, remarks = imported(tmp_path, capsys, text)
    assert (members, told in remarks) == ([(None, None, False)], True)


def test_of_two_columns_for_it_the_first_is_read(tmp_path, capsys):
    assert imported(tmp_path, capsys, "Name,HP,AC,AAC\nAda,9,5,14\n")[0] == [("5", None, False)]
