"""Which of a note's names is taken, and what is said when it may be the wrong one."""

import pytest

from tests.importers.reading import account_of, told
from tracker.cli import main

SCORES = "STR 10, DEX 15, CON 12"


@pytest.mark.parametrize(
    "note",
    [
        "# Ada\nHP: 4",
        "Name: Ada\nHP: 4",
        "# Ada the Bold\nName: Ada\nHP: 4",
        "---\nname: Ada\n---\n# Ada\nName: Ada\nHP: 4",
        "---\nname: ~\ntitle: Ada\nhp: 4\n---\n",
        "---\ntitle: The party\n---\n# Ada\nHP: 4",
        "# Character sheet: Ada\nHP: 4",
        "# Ada — Stats\nHP: 4",
        "# Ada\nTitle: Veteran\nHP: 4",
        "# Ada's sheet, Ada\n## PC\nName: Ada\n## Combat\nHP: 4",
        "# Session 3\n## Ada\nHP: 4",
        "# Ada\n## How she stands\nIt was a bad week.\n  - HP 4",
        "# Ada\n## Level 3 Thief\nHP: 4",
    ],
)
def test_a_clear_name_is_taken_without_a_word(saved, note):
    path = saved("note.md", note)
    assert told(path) == ["Ada - - 4/4"]
    assert "the name" not in account_of(path)


@pytest.mark.parametrize(
    ("file", "note", "said"),
    [
        ("a.md", "---\nname: Bo\n---\nName: Ada\nHP: 4", "a label, but the front matter says “Bo”"),
        (
            "a.md",
            "---\ntitle: Bo\nname: Ada\nhp: 4\n---\n",
            "front matter, but the title says “Bo”",
        ),
        ("a.md", "---\ntitle: Ada\nhp: 4\n---\n# Bo", "the title, but a heading says “Bo”"),
        ("a.md", "---\ntitle: Ada\n---\n# Bo\nHP: 4", "the title, but a heading says “Bo”"),
        ("a.md", "# Bo\nName: Ada\nHP: 4", "a label, but a heading says “Bo”"),
        ("a.md", "---\nname: Ada\n---\n## Secret Numbers\nHP: 4", "says “Secret Numbers”"),
        ("Ada.md", "# Ada\n## Secret Numbers\nHP: 4", "a subheading says “Secret Numbers”"),
        ("a.md", "# Ada\n**Secret Numbers**\nHP: 4", "a subheading says “Secret Numbers”"),
        ("Ada.md", "HP: 4", "a guess: “Ada” is from the name of the file"),
        ("Ada.md", "## How she stands\nHP: 4", "a guess: “Ada” is from the name of the file"),
        ("Ada.md", "---\nhp: 4\n---\n# Notes on her life", "a guess: “Ada” is from the name of"),
        ("Ada.csv", "HP,4\nAC,7", "a guess: “Ada” is from the name of the file"),
        ("a.md", "Ada\nHP: 4", "a guess: “Ada” is from the line above the labels"),
    ],
)
def test_a_guess_or_a_disagreement_is_said(saved, capsys, file, note, said):
    path = saved(file, note)
    assert told(path) == ["Ada - - 4/4"]
    assert main(["import", str(path), "--dry-run"]) == 0
    remarks = capsys.readouterr().err
    assert ": “Ada” is from" in remarks
    assert said in remarks


@pytest.mark.parametrize(
    ("note", "members"),
    [
        (f"# Ada\nHP: 4\n**Rolled:** {SCORES}", ["Ada - - 4/4 10 15 12"]),
        (f"# Ada, Elf 1\n## First Night\n{SCORES}\n## Later\nHP: 4", ["Ada Elf 1 4/4 10 15 12"]),
        ("# Ada\nHP: 4\n## Who she is\nName: Ada\nClass(es): Elf 1", ["Ada Elf 1 4/4"]),
        ("---\nname: Gang\n---\n## Ada\nHP: 4\n## Bo\nHP: 5", ["Ada - - 4/4", "Bo - - 5/5"]),
        ("---\ntitle: Gang\n---\n# Ada\nHP: 4\n# Bo\nHP: 5", ["Ada - - 4/4", "Bo - - 5/5"]),
        ("# Gang\n## Ada\nHP: 4\n## bo the small\nHP: 5", ["Ada - - 4/4", "bo the small - - 5/5"]),
        ("---\nname: Gang\n---\n## Ada, Elf 1\nHP: 4", ["Ada Elf 1 4/4"]),
        ("## PC\nName: Ada\nHP: 4\n## PC\nName: Bo\nHP: 5", ["Ada - - 4/4", "Bo - - 5/5"]),
        ("# Ada\nHP: 4\nWolf: AC 7, STR 14, dead", ["Ada - - 4/4"]),
        ("# Ada\nHP: 4\n## Her Patron\nName: Zed\nClass: Wizard", ["Ada - - 4/4"]),
    ],
)
def test_a_subheading_goes_on_with_a_character_unless_it_is_another(saved, note, members):
    assert told(saved("note.md", note)) == members


@pytest.mark.parametrize(
    ("title", "member"),
    [
        ("Ada Lee, the Grim Level 2 Thief of the Docks", "Ada Lee Thief 2 4/4"),
        ("Ada, a Chaotic 2nd level Half-Elf Beastmaster of Ur", "Ada Beastmaster 2 4/4"),
        ("Ada of Ur, Neutral Thief, level 2", "Ada of Ur Thief 2 4/4"),
        ("Ada, <s>Level 3</s> Level 2 Thief", "Ada Thief 2 4/4"),
        ("<b>Ada</b>, ~~3rd~~ 2nd level Thief", "Ada Thief 2 4/4"),
        ("RIP Ada, Thief 2", "Ada Thief 2 4/4 - - - dead"),
        ("R.I.P. - Ada", "Ada - - 4/4 - - - dead"),
        ("[Dead] Ada", "Ada - - 4/4 - - - dead"),
        ("Ada, Level 2 Thief (deceased)", "Ada Thief 2 4/4 - - - dead"),
        ("Rip Tanner, Thief 2", "Rip Tanner Thief 2 4/4"),
        ("Ada - Dead", "Ada - - 4/4 - - - dead"),
        ("RIP: Ada", "Ada - - 4/4 - - - dead"),
        ("Dead Eye Ada", "Dead Eye Ada - - 4/4"),
    ],
)
@pytest.mark.parametrize("form", ['---\ntitle: "{}"\nhp: 4\n---\n', "# {}\nHP: 4\n"])
def test_a_title_is_taken_apart(saved, form, title, member):
    assert told(saved("note.md", form.format(title))) == [member]


def test_a_death_in_the_title_counts_though_a_label_gives_the_name(saved):
    assert told(saved("note.md", "# RIP Ada\nName: Ada\nHP: 4")) == ["Ada - - 4/4 - - - dead"]


@pytest.mark.parametrize(
    ("note", "member", "said"),
    [
        (f"# Ada\n{SCORES}\nClass: Thief\n## Horse\nHP: 13", "Ada Thief - - 10 15 12", "“Horse”"),
        ("# Ada\nHP 4\n## Tom (hireling)\nStatus: killed", "Ada - - 4/4", "is nobody's"),
        ("# Ada\nHP 4\n## Quest\nStatus: away", "Ada - - 4/4 - - - away", "character above it"),
        (f"# Ada\nHP 4\n## Old Bo\n{SCORES}", "Ada - - 4/4 10 15 12", "says “Old Bo”"),
        (
            "# Ada, Squire to a 9th level Paladin\nHP 4",
            "Ada, Squire to a 9th level Paladin - - 4/4",
            "guess",
        ),
    ],
)
def test_what_may_be_someone_elses_is_never_taken_without_a_word(saved, note, member, said):
    path = saved("1.md", note)
    assert told(path) == [member]
    assert said in account_of(path)
