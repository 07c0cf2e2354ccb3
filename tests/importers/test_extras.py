"""AC, the player and a cloak are read if they can be, and never stop an import."""

import json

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
