"""Nothing that might be a member, hit points, a score or a death goes in silence."""

import json
import re

import pytest

from tests.importers.reading import account_of, told
from tracker.cli import main
from tracker.engine.errors import Refused


def rows(text):
    return text.replace(" ; ", "\n") + "\n"


def piped(text):
    """Rows are split by semicolons. One that starts with ^ is a header, and # a heading."""
    lines = []
    for row in text.split(" ; "):
        cells = row.lstrip("^").split(",")
        lines.append(row if row[:1] in ("", "#") else f"| {' | '.join(cells)} |")
        lines += ["|---" * len(cells) + "|"] * row.startswith("^")
    return "\n".join(lines)


@pytest.mark.parametrize(
    ("table", "members"),
    [
        ("Name,HP,HP Left ; Ada,15,4", "Ada - - 4/15"),
        ("Name,Remaining HP,HP ; Ada,4,15", "Ada - - 4/15"),
        ("Name,HP,Damage Taken ; Ada,15,11 ; Bo,9,", "Ada - - 4/15 ; Bo - - 9/9"),
        ("Name,Max HP,Damage,HP ; Ada,15,11,4", "Ada - - 4/15"),
        ("Name,HP,Damage,AC,XP,Gold ; Ada,15,1d8+1,4,200,9", "Ada - - 15/15"),
        ("Name,HP,Wounds ; Ada,15,0", "Ada - - 15/15"),
        ("Name,Current,Max ; Ada,4,15", "Ada - - 4/15"),
        (",Hit Points,,Spells, ; Name,Cur,Max,Cur,Max ; Ada,4,15,1,2", "Ada - - 4/15"),
        ("Name,HP,,Saves,Scores ; ,Now,Max,STR,STR ; Ada,4,15,2,13", "Ada - - 4/15 13"),
        (
            "Name,HP,Status ; A,4,R.I.P. ; B,5,☠ ; C,6,killed by a troll",
            "A - - 4/4 - - - dead ; B - - 5/5 - - - dead ; C - - 6/6 - - - dead",
        ),
        (
            "Name,HP,Status ; A,4,not dead ; B,5,dead drunk ; C,6,Away team",
            "A - - 4/4 ; B - - 5/5 ; C - - 6/6",
        ),
        ("Name,HP,Dead? ; Ada,4,no ; Bo,5,x", "Ada - - 4/4 ; Bo - - 5/5 - - - dead"),
        ("Name,HP,Alive ; Ada,4,TRUE ; Bo,5,FALSE", "Ada - - 4/4 ; Bo - - 5/5 - - - dead"),
        (
            "Name,HP ; Ada (dead),4 ; † Bo,5 ; Rip,6",
            "Ada - - 4/4 - - - dead ; Bo - - 5/5 - - - dead ; Rip - - 6/6",
        ),
        (
            "Name,Class,HP ; Ada,Thief 2,4 ; Bo,Cleric (3rd level),5",
            "Ada Thief 2 4/4 ; Bo Cleric 3 5/5",
        ),
        (
            "Name,Class/Level,HP ; Ada,Thief L2,4 ; Bo,Fighter 3/Thief 4,5",
            "Ada Thief 2 4/4 ; Bo Fighter/Thief 4 5/5",
        ),
        ("Party,HP ; Ada (Thief 2),4 ; Guard (2),5", "Ada Thief 2 4/4 ; Guard (2) - - 5/5"),
        ("Name,HP,Killed by ; Ada,4, ; Bo,5,a troll", "Ada - - 4/4 ; Bo - - 5/5 - - - dead"),
        ("Name,HP,Status ; Ada,4,Died fighting ghouls", "Ada - - 4/4 - - - dead"),
        ("Name,HP,Status,Died ; Ada,4,Dead (raised),No (raised)", "Ada - - 4/4"),
        ("Name,HP,Death,Wands ; Ada,9 (4 left),12,13", "Ada - - 4/9"),
        ("Name,Class,HP ; Ada,Elf,4 ; Retainers ; Name,HP ; Bo,5", "Ada Elf - 4/4 ; Bo - - 5/5"),
        ("Name    Class   HP ; Ada Bo  Elf     4", "Ada Bo Elf - 4/4"),
        ("Name,Ada,Max ; HP,4,5", "Ada - - 4/4 ; Max - - 5/5"),
        ("Name,Ada ; HP,4 ; STR,13,+1", "Ada - - 4/4 13"),
        ("Name:,Ada ; HP:,4,/,9", "Ada - - 4/9"),
        ("Name,HP,Con/Str/Dex ; Ada,4,9/10/11", "Ada - - 4/4 10 11 9"),
        ("Name,HP,S,I,W,D,C,Ch ; Ada,4,10,3,4,11,12,5", "Ada - - 4/4 10 11 12"),
        ("Name,HP,Strength,Agility,Stamina,Luck ; Ada,4,10,11,12,5", "Ada - - 4/4 10 11 12"),
        ("Name,Ada,Bo ; Class,Thief,Elf ; AC,7,5 ; HP,4/6,5", "Ada Thief - 4/6 ; Bo Elf - 5/5"),
        (",Ada,Bo ; HP,4,5 ; CON,9,10", "Ada - - 4/4 - - 9 ; Bo - - 5/5 - - 10"),
        ("Name:,Ada,Class:,Thief ; STR,9,HP,4", "Ada Thief - 4/4 9"),
        ("Name,HP ; Ada,4 ; , ; Name,STR ; Ada,9", "Ada - - 4/4 9"),
    ],
)
def test_tables_as_they_are_kept(saved, table, members):
    assert told(saved("party.csv", rows(table))) == members.split(" ; ")


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ("Name,HP,Class,Damage ; Ada,15,Thief,11", "“Damage” is not read.*--ignore-column"),
        ("Name,Max HP,HP,Dmg ; Ada,15,15,11", "“Dmg” is not read"),
        ("Name,HP,Cur ; Ada,15,11", "“Cur” is not read"),
        ("Name,HP,Schaden ; Ada,15,11", "“Schaden” is not read"),
        ("Name,HP,,Class ; Ada,15,11,Thief", "“Column 3” is not read"),
        ("Name,HP,Slots,Max ; Ada,6,8,14", "“Max” is not read"),
        ("Name,HP,STR,Current STR ; Ada,6,14,12", "“Current STR” is not read, and may hold scores"),
        ("Name,HP,Stats ; Ada,6,14 9 12", "“Stats” is not read"),
        ("Name,HP,Notes ; Ada,6,Died in the crypt", "“Notes” is not read, and says “Died"),
        ("Name,HP,STR,DEX ; Ada,6,+1,0", "STR “.1” looks like a modifier"),
        ("Name,HP,STR,DEX ; Ada,6,1,2", "the scores look like modifiers: 1, 2"),
        ("Name,Max HP,HP ; Ada,6,#REF!", "row 2: Current hp is the spreadsheet's error “#REF!”"),
        ("Name,HP,Dead? ; Ada,6,nein", "“nein”, which may or may not be a death"),
        ("Name,Max HP,HP ; Ada,6,?", "“.” cannot be used"),
        ("Name,HP,AC,HP after session ; Ada,6,4,2", "“HP after session” is not read"),
        ("Name,Class,HP ; Ada,Elf,6 ; , ; Bo,Elf,unknown ; Cy,Elf,4", "row 4: “unknown”"),
        ("Name,HP ; Ada,6,dead", "row 2: A cell with no header tells of a death"),
        ("Name,HP,Dead ; Ada,6,#N/A", "error “#N/A”"),
        ("Name,HP,Damage taken ; Ada,6,lots", "6 less lots"),
        ("Name,Max HP,HP ; Ada,6,~~4~~", "“4” is struck out"),
        ("Name,Klasse,TP ; Ada,Dieb,4", "headers are not known: “Klasse” and “TP”"),
        ("Character,XP ; Ada (Thief 2),400", "no table holds members"),
    ],
)
def test_what_could_change_a_members_numbers_stops_the_import(saved, table, cause):
    with pytest.raises(Refused, match=cause):
        told(saved("party.csv", rows(table)))


@pytest.mark.parametrize(
    ("table", "named"),
    [
        ("Name,HP,Player,Torches ; Ada,4,Kim,2", "not read: “Torches”"),
        ("Name,HP,Status ; Ada,4,Deadly poison", "row 2: the status “Deadly poison” is not known"),
        ("Name,HP,Status ; Ada,4, ; Bo,0,dead", "row 3: “Bo” is left out: they are dead"),
        ("Name,HP ; Ada,4 ; Bo,dead", "row 3: “Bo” is left out: they are dead"),
        ("Name,HP ; The front rank, ; Ada,4", "“The front rank” is left out: it has nothing but"),
        ("Name,HP ; Ada,4 ; The fallen, ; Bo,5", "“Bo” is left out: it stands under “The fallen”"),
        ("Name,HP ; Ada,4 ; ,0", "row 3: “0” is left out: it has no name"),
        ("Name,HP ; Ada,4,tall", "row 2: “tall” has no header"),
        ("Name,HP ; Ada,4 ; , ; Item,Cost ; Rope,1", "the table from row 4 is left out: “Item”"),
        ("Name,Level,HP ; Ada,1/2,4", "of the levels 1/2, the highest"),
        ("Name,HP left ; Ada,4", "the current 4 hit points stand for it"),
    ],
)
def test_what_is_left_out_is_named(saved, table, named):
    path = saved("party.csv", rows(table))
    assert [line.split()[0] for line in told(path)] == ["Ada"]
    assert named in account_of(path)


@pytest.mark.parametrize(
    ("note", "names", "named"),
    [
        ("^Name,HP ; Ada,4 ;  ;  ; Bo,5", "Ada Bo", ""),
        ("^Name,HP ; Ada,4 ; ## Dead ; Bo,5", "Ada", "under “Dead”"),
        ("^Name,Class,HP ; Ada,Elf,4 ; ## Retainers ; ^Name,HP ; Bo,5", "Ada Bo", ""),
        ("# The Dead Marshes ; ^Name,HP ; Ada,4 ; # Monsters ; ^Name,HP ; Orc,5", "Ada", "“Orc”"),
        ("^Name,HP ; Ada,4 ;  ; ^Name,HD,HP ; Orc,1,5", "Ada", "“Orc”"),
        (
            "^Character,XP,Share ; Ada,9,1 ; Bo,9,1 ;  ; ^Name,HP ; Ada,4",
            "Ada",
            "row 1: this table",
        ),
        ("^Name,HP ; Ada,4 ; ~~Bo~~,~~5~~ ; ~~Cy~~ RIP,5", "Ada", "“Cy” is left out: it is struck"),
        ("^Name,HP ; ~~Bo~~ Ada,~~5~~ 4", "Ada", ""),
    ],
)
def test_tables_in_a_note(saved, note, names, named):
    path = saved("log.md", piped(note))
    assert [line.split()[0] for line in told(path)] == names.split()
    assert named in account_of(path)


def run(capsys, *arguments):
    code = main(["import", *map(str, arguments)])
    return code, *capsys.readouterr()


def test_into_refuses_a_doubt_until_the_column_is_ignored(saved, capsys, home):
    path = saved("party.csv", "Name,HP,Damage\nAda,15,3\n")
    code, _, said = run(capsys, path, "--into", "New")
    assert (code, '--ignore-column "Damage"' in said, home.exists()) == (1, True, False)
    assert "no column “Damge”" in run(capsys, path, "--dry-run", "--ignore-column", "Damge")[2]
    code, out, said = run(capsys, path, "--into", "New", "--ignore-column", "damage")
    assert (code, out[:7], "not read: “Damage”" in said) == (0, "Added 1", True)


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ("Name,Class,Vigour ; Ada,Thief,4", "gives hit points.*“Vigour”"),
        ("Name,Class,HP ; Ada,Thief,", "Nothing is given for “HP”"),
        ("Name,HP ; ~~Ada~~,4", "No member is left"),
    ],
)
def test_a_refusal_names_the_real_cause(saved, capsys, table, cause):
    code, _, said = run(capsys, saved("party.csv", rows(table)), "--into", "New")
    assert code == 1
    assert re.search(cause, said)


@pytest.mark.parametrize(
    ("name", "encoding", "misread"),
    [
        ("Łucja", "windows-1250", "£ucja"),
        ("Мирон", "cp1251", "Ìèðîí"),
        ("René", "macroman", "RenŽ"),
    ],
)
def test_how_old_text_was_read_is_said_and_can_be_chosen(saved, capsys, name, encoding, misread):
    old, new = (saved(f"{e}.csv", f"Name,HP\n{name},4\n".encode(e)) for e in (encoding, "utf-8"))
    said = run(capsys, old, "--dry-run")[2]
    assert all(part in said for part in (misread, "Windows-1252", "--encoding", "UTF-8"))
    for path in (old, new):
        _, out, said = run(capsys, path, "--dry-run", "--encoding", encoding)
        assert (json.loads(out)["members"][0]["name"], bool(said)) == (name, path is old)


def test_a_pattern_is_expanded_unless_it_is_a_files_name(saved, capsys):
    for name in ("a", "b", "[ab]"):
        folder = saved(f"{name}.csv", f"Name,HP\n{name},4\n").parent
    for pattern, names in (("?.csv", ["a", "b"]), ("[ab].csv", ["[ab]"])):
        found = json.loads(run(capsys, folder / pattern, "--dry-run")[1])["members"]
        assert [member["name"] for member in found] == names
