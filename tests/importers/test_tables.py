import datetime

import openpyxl
import pytest

from tests.importers.reading import members_in
from tracker.engine.errors import Refused

ROWS = [
    [
        "Character",
        "Player",
        "Class",
        "Lvl",
        "Armor Class",
        "HP",
        "Temp HP",
        "Con",
        "Strength",
        "DEX",
    ],
    ["Zoë d’Arc", "Kim", "Cleric", 3, 4, "11/14", 2, 15, 12, 9],
    ["Åsa", "Lee", "Fighter/Thief", 2, 7, 9, 0, 10, 13, 16],
]
KEYS = ("name", "class", "level", "hp", "max_hp", "str", "dex", "con")
EXPECTED = [
    ("Zoë d’Arc", "Cleric", 3, 11, 14, 12, 9, 15),
    ("Åsa", "Fighter/Thief", 2, 9, 9, 13, 16, 10),
]


def joined(delimiter=",", end="\n"):
    return "".join(delimiter.join(map(str, row)) + end for row in ROWS)


def piped(rows):
    header, *body = ("| " + " | ".join(map(str, row)) + " |" for row in rows)
    return "\n".join([header, "|---" * len(rows[0]) + "|", *body]) + "\n"


@pytest.fixture
def read(tmp_path):
    def read(content, name="party.csv", keys=KEYS):
        path = tmp_path / name
        if content is not None:
            path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return members_in(path, keys=keys)

    return read


@pytest.mark.parametrize(
    "content",
    [
        joined(),
        joined(";", "\r\n").encode("cp1252"),
        joined().encode("utf-8-sig"),
        joined("\t").encode("utf-16"),
        ("\ufeff" + joined("\t")).encode("utf-16-be"),
        "Saved from a page with charset=cp1252\n\n" + joined(),
        joined(",", "\r"),
        joined(" , "),
        joined(",", ",,\n,,,\n\n"),
        "sep=;\n" + joined(";"),
        "Our party, as of Tuesday\n\n" + joined(";"),
        "Character\n" + joined(),
        joined().replace("Strength", "STRENGTH").replace("Character", "character_name"),
        joined() + "Total,,,,,23\n",
        "```csv\n" + joined() + "```\n",
    ],
    ids=range(15),
)
def test_a_roster_as_people_save_it_reads_like_a_clean_one(read, content):
    assert read(content) == EXPECTED


def test_xlsx_with_the_roster_on_a_later_sheet(read, tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Item", "Cost"])
    book.active.append(["Rope", 1])
    sheet = book.create_sheet("Party")
    for row in [["The company"], [], *ROWS]:
        sheet.append(row)
    book.save(tmp_path / "party.xlsx")
    assert read(None, "party.xlsx") == EXPECTED
    sheet["F4"] = datetime.date(2030, 9, 12)
    book.save(tmp_path / "party.xlsx")
    with pytest.raises(Refused, match=r"party.xlsx, sheet Party, row 4: “2030-09-12.*is a date"):
        read(None, "party.xlsx")


def test_the_roster_far_down_a_note_with_other_tables(read):
    roster = piped(ROWS).replace("Åsa", r"[[People/Åsa Berg\|Åsa]]").replace("15", "**15**")
    roster = roster.replace("Zoë d’Arc", "[Zoë d’Arc](#zoe)")
    shops = piped([["Name", "Price"], ["Mule", 30]])
    foes = piped([["Name", "HP"], ["Ogre", 19]])
    assert (
        read(f"{shops}\n" + "A line of prose.\n" * 600 + f"{roster}\n{foes}", "log.md") == EXPECTED
    )


def test_pasted_cells():
    assert members_in(joined("\t"), keys=KEYS) == members_in(piped(ROWS), keys=KEYS) == EXPECTED


@pytest.mark.parametrize(
    ("headers", "cells", "expected"),
    [
        ("HP", "9", {"hp": 9, "max_hp": 9}),
        ("Current HP", "9", {"hp": 9, "max_hp": 9}),
        ("HP,Max HP", "-2,9", {"hp": -2, "max_hp": 9}),
        ("Health,curr_hp", "9,4", {"hp": 4, "max_hp": 9}),
        ("hp_current,Total HP", "full,9.0", {"hp": 9, "max_hp": 9}),
        ("Temp HP,Level", "5,--", {"hp": None, "max_hp": None, "level": None}),
        ("Class & Level", "Magic-User 12", {"class": "Magic-User", "level": 12}),
        ("Class/Level", "3rd level Elf", {"class": "Elf", "level": 3}),
        ("Class/Level", "Mule", {"class": "Mule", "level": None}),
        (
            "STR,DEX,CON",
            "18/76,14 (+1),**8**",
            {"str": 18, "str_percentile": 76, "dex": 14, "con": 8},
        ),
        ("Str Score", "18(00)", {"str": 18, "str_percentile": 100}),
        ("HP,Max", "5,12", {"hp": 5, "max_hp": 12}),
        ("HP,Status", "4,Deceased (troll)", {"status": "dead"}),
        ("Type,Prime,HP", "PC,STR,8", {"name": "Ada", "hp": 8}),
        ("STR,STR +/-", "9,2", {"str": 9}),
        ("Gear,Status", "rope,Poisoned", {"gear": None, "status": None}),
    ],
)
def test_cells(read, headers, cells, expected):
    assert read(f"Name,{headers}\nAda,{cells}\n", keys=expected) == [tuple(expected.values())]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("Name,HP\nAda,4\nOgre,2d10\n", "party.csv, row 3: “2d10”"),
        ("Name,HP\nAda,12-Sep\n", "row 2: “12-Sep” is a date"),
        ("Name,HP\nAda,9/12/2030\n", "is a date"),
        ("Name,HP\nAda,15/12\n", "row 2: Hit points cannot be above the maximum"),
        ("Name,HP,Max HP\nAda,3/8,9\n", "row 2: “3/8”"),
        ("Name,HP,CON\nAda,4,31\n", "from 1 to 30"),
        ("Name,HP\nAda,4,5\n", "more cells than the header"),
        ("Name,HP\n,4\n", "row 2: There is no name"),
        ("Name,HP,Health\nAda,4,5\n", "“HP” and “Health”"),
        ("Ada,4\nBram,5\n", "no column is headed Name"),
        (
            "Name,HP\nAda,4\nHP,Name\n5,Ada\n",
            "row 2: “Ada” and “Ada” .party.csv, row 4. may be one",
        ),
        ('Name,HP,Notes\nAda,4,"The Bold\nBram,5,\n', "row 2: a quotation mark is never closed"),
        ("Name,HP\nAda,full\n", "row 2: “full” needs a maximum"),
        ('Name,HP,Notes,AC,XP\nAda,4,"tall\nBram,5\n', "never closed"),
        ('Name\tHP\tHome\nAda\t4\t"\nBram\t5\t"\n', "never closed"),
        ("", "no table of members"),
        (b"\x89PNG\0\0\x81\x8d", "is not text"),
        ("Name,HP\n" + "Orc,4\n" * 101, "more than the 100 members"),
        ("x" * 10_000_001, "over 10 MB"),
    ],
    ids=range(19),
)
def test_what_cannot_be_read_is_refused_with_its_place_and_cause(read, content, message):
    with pytest.raises(Refused, match=message):
        read(content)


@pytest.mark.parametrize("name", ["Иван", "Björn", "李", "Þórr", "Ωmega"])
def test_short_utf8_files_are_never_taken_for_windows_1252(read, name):
    assert read(f"Name,HP\n{name},5\nIvan,5\n", keys=["name"]) == [(name,), ("Ivan",)]


def test_notes_over_several_lines_and_other_tables_leave_the_roster_alone(read):
    roster = 'Name,HP,Notes\nAda,10,"Sword.\nOwes Bo, 50 gp, 2 sp"\n"Bo",5,\n\n'
    shop = "Name,Cost,1st floor\n" + "Rope,1,2\n" * 110
    assert read(roster + shop, keys=["name", "hp"]) == [("Ada", 10), ("Bo", 5)]


def test_what_a_note_has_struck_out_is_not_read(read):
    assert read(piped([["Name", "HP"], ["Ada", "~~1~~2"]]), "a.md", ["hp"]) == [(2,)]
