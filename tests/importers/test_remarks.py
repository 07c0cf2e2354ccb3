"""A clear number is read whatever stands near it, and a bad one is placed on its own line."""

import pytest

from tests.importers.reading import account_of, told
from tracker.engine.errors import Refused

FORMS = {
    "a.csv": "Name;HP\nAda;{}\n",
    "label.md": "# Ada\nHP: {}\n",
    "table.md": "# Ada\n| AC | HP |\n|-|-|\n| 7 | {} |\n",
    "front.md": '---\nname: Ada\nhp: "{}"\n---\n',
}


@pytest.mark.parametrize(
    ("cell", "hit_points", "remark"),
    [
        ("9 (2d4+1, rolled: 3 and 5)", "9/9", "(2d4+1, rolled: 3 and 5)"),
        ("9 (4+5)", "9/9", "(4+5)"),
        ("9 (max at first level)", "9/9", "(max at first level)"),
        ("4/9 [poisoned]", "4/9", "[poisoned]"),
        ("4 of 9 - a bad week", "4/9", "a bad week"),
        ("9 hp after resting", "9/9", "after resting"),
        ("9 (+1)", "9/9", "(+1)"),
        ("9 (4 left, poisoned)", "4/9", "poisoned"),
        ("4 (out of 9) and limping", "4/9", "and limping"),
        ("9*", "9/9", "*"),
    ],
)
@pytest.mark.parametrize("file", FORMS)
def test_a_remark_after_a_clear_number_is_named_and_stops_nothing(
    saved, file, cell, hit_points, remark
):
    path = saved(file, FORMS[file].format(cell))
    assert told(path) == [f"Ada - - {hit_points}"]
    place = {"a.csv": "row 2", "label.md": "line 2", "table.md": "line 4", "front.md": "line 3"}
    assert f"{place[file]}: “{remark}” after" in account_of(path)


@pytest.mark.parametrize(
    "cell",
    [
        "9 or 10",
        "2 d6",
        "9 (12)",
        "9 (down to 2)",
        "9 (3 damage)",
        "4 (hurt) / 9",
        "9 Sep",
        "4 von 9",
    ],
)
@pytest.mark.parametrize("file", FORMS)
def test_a_number_that_is_not_clear_still_stops(saved, file, cell):
    with pytest.raises(Refused, match=r"cannot be used|is a date"):
        told(saved(file, FORMS[file].format(cell)))


@pytest.mark.parametrize("cell", ["/ 9", "-/9", "__ / 9"])
@pytest.mark.parametrize("file", FORMS)
def test_blank_current_hit_points_leave_the_maximum(saved, file, cell):
    path = saved(file, FORMS[file].format(cell))
    assert told(path) == ["Ada - - 9/9"]
    assert "no current hit points are given" in account_of(path)


@pytest.mark.parametrize(
    ("note", "member"),
    [
        ("9 hp (rolled twice)", "Ada - - 9/9"),
        ("hp 9 — lucky dice", "Ada - - 9/9"),
        ("HP 9, AC 4, left-handed since day 3", "Ada - - 9/9"),
        ("HP: 0 slain by a wolf\nMax HP: 9", "Ada - - 0/9 - - - dead"),
        ("HP: 9\nLevel: 2 (1,300 xp)\nSTR: 18/20 (was 17)", "Ada - 2 9/9 18"),
        ("HP: 9\n|Stat|Dice|Value|\n|-|-|-|\n|STR|11|13|\n|DEX|1, 2, 3|6|", "Ada - - 9/9 13 6"),
        (
            "HP: 9\nSTR: 13\n|Skill|By|Roll|\n|-|-|-|\n|Doors|STR|+1|\n|Axe|Str|d8|",
            "Ada - - 9/9 13",
        ),
        ("hp:: 9\n\n**HP:** `= this.hp` / `$= dv.current().hp`", "Ada - - 9/9"),
    ],
)
def test_what_stands_near_a_number_does_not_hide_it(saved, note, member):
    assert told(saved("note.md", f"# Ada\n{note}\n")) == [member]


def test_null_in_front_matter_is_blank(saved):
    note = "---\nname: Ada\nclass: ~\nlevel: [~, 2]\nhp: 9\nstr: ~\ndex: NULL\n---\n"
    assert told(saved("note.md", note)) == ["Ada - 2 9/9"]


@pytest.mark.parametrize(
    ("rest", "named"),
    [
        ("She reached level 3 in the crypt.", "line 3 is not read: “She reached level 3"),
        ("Human Thief", "line 3 is not read: “Human Thief”"),
        ("Calling: Thief", "line 3 is not read: “Calling: Thief”"),
        ("## Bo, Elf 2", "line 3 is not read: “Bo, Elf 2”"),
        ("## Notes\nLevel: 3", "line 4: “Level: 3” is nobody's"),
        ("Level: `=this.level`", "line 3: lines and cells with a formula"),
    ],
)
def test_an_unread_class_or_level_is_named(saved, rest, named):
    path = saved("note.md", f"# Ada\nHP: 9\n{rest}\n")
    assert told(path) == ["Ada - - 9/9"]
    assert named in account_of(path)


def test_broken_front_matter_with_no_hit_points_is_named(saved):
    path = saved("note.md", "---\nclass: Elf\ntitle: Ada: a life\n---\n# Ada\nHP: 9\n")
    assert told(path) == ["Ada - - 9/9"]
    assert "line 3: the front matter is not YAML" in account_of(path)


@pytest.mark.parametrize(
    ("file", "text", "message"),
    [
        ("a.md", "# Ada\nHP: 9\n\nSTR: 40", "a.md, line 4: “40”"),
        ("a.md", "# Ada\nElf 1\nHP: Lots (Really)", r"line 3: “Lots \(Really\)”"),
        ("a.md", "# Ada\nElf 1\nHP: 12/9", "line 3: Hit points cannot be above"),
        ("a.md", "# Ada\nElf 1\nHP: ?/9", r"line 3: “\?” cannot be used. Hit points"),
        ("a.md", "# Ada\nHP: 9\nClass: Elf 900", "line 3: “900”"),
        ("a.md", "---\nname: Ada\nhp: 9\nstats:\n  con: high\n---\n", "line 5: “high”"),
        ("a.md", "# Ada\nHP: 9\n\nHP: 4", "line 4: There is no name"),
        ("a.md", "# Ada\nHP: 9\nWounds: 4", "line 3: “Wounds” is not read"),
        ("a.md", "|Name|HP|\n|-|-|\n|Ada|9|\n\n# Ada\n\nSTR: 40", "line 7: “40”"),
        ("a.md", '---\nname: "Ada\nhp: 9\nstr: 9\n---\n', "line 2: the front matter is not YAML"),
        ("a.md", "---\nname: Ada\nhp: 9\x07\n---\n", "line 3: the front matter is not YAML"),
        ("a.csv", "Name,Ada,Bo\nHP,4,5\nSTR,9,40", "column 3, row 3: “40”"),
        ("a.csv", "Name,HP\nAda,4\nBo," + "x" * 140_000, "row 3: a cell is too long"),
    ],
    ids=range(13),
)
def test_a_refusal_gives_the_line_of_the_bad_value(saved, file, text, message):
    with pytest.raises(Refused, match=message):
        told(saved(file, text))
