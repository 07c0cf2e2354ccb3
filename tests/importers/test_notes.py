import pytest

from tests.importers.reading import account_of, told
from tracker.engine.errors import Refused
from tracker.engine.progress import finish
from tracker.importers.batch import read_batch

ADA = "Ada Thief 2 4/9 10 15 12"
NOTES = {
    "front matter": """---
name: Ada
class: "[[Thief]]"
level: 2
hp: {current: 4, max: 9}
abilities:
  strength: {score: 10, modifier: 0}
  dexterity: 15 (+1)
  constitution: 12
saves: {dex: 13}
tags: [pc]
---
# Ada
She lost 5 hp to a wolf, and is level with the river.
""",
    "the file's name": "---\nclass: Thief\nlvl: 2\nmaxHP: 9\nhp: 4\n"
    "str: 10\ndex: 15\ncon: 12\n---\n",
    "title and body": """---
title: Ada, Level 2 Thief
---
## Stats
STR 10 INT 9 WIS 8 DEX 15 CON 12 CHA 7
## Combat
- **Hit Points:** 4 of 9
- **AC:** 7
""",
    "bullets": """# The party
## Ada
*Human Thief, 2nd level*
- **HP**: 4 (max 9)
- Str: 10, Dex: 15 (+1), Con: 12
- Gear: rope, 3 torches
- Weapon: dagger
### Spells
- Level: 1
""",
    "fields": "Class:: Thief\nLevel:: 2\nHP:: 4/9\nSTR:: 10\nDEX:: 15\nCON:: 12\n",
    "one line": "**Ada** (Thief 2): AC 7; hp 4/9; #AT 1; S 10, I 9, W 8, D 15, C 12, Ch 7.\n",
    "one line with dashes": "- Ada, 2nd level Thief — 4/9 hp, Str 10, Dex 15, Con 12\n",
    "a module's line": "Ada, Thief 2 (AC 4; T2; hp 4/9; D 1-8; S 10, I 9, W 16, D 15, C 12, Ch 11)",
    "remarks": "Ada, level 2 Thief, HP 9 (currently 4), STR 10, DEX 15 (+1 AC, missiles), CON 12",
    "lined up": "# Ada\nThief 2\nSTR DEX CON\n10 15 12\n## Hit points\n\n4/9\n",
    "inline fields": "[class:: Thief 2] [hp:: 4/9] [str:: 10] [dex:: 15] [con:: 12]",
    "a spell's table": """# Ada
Class: Thief 2
HP: 4/9
<!-- HP: 1 -->
| Name | Level | Range |
|-|-|-|
| Sleep | 1 | 240 |
## Rolled at the table
STR 10 DEX 15 CON 12
""",
    "scores first": "**Ada** (Thief 2): S 10, I 9, W 8, D 15, C 12, Ch 7; 4/9 hp",
    "hard spaces": "## Ada — Thief, 2nd level (Kim's)\nHP: 4/9\nSTR 10 DEX 15 CON 12".replace(
        " ", "\xa0"
    ),
    "labels in a row": "Name: Ada\nClass: Thief Level: 2 HP: 4/9\nSTR 10, DEX 15, CON 12",
    "a gap under the name": "Ada\n\nClass: Thief 2\nHP: 4/9\nSTR 10, DEX 15, CON 12",
    "a line that describes": "## Ada (Thief 2)\nHP 4/9\n\n**Human | Good**\n\nSTR 10 DEX 15 CON 12",
    "an unknown label": "## Ada, Thief 2\nSTR 10 DEX 15 CON 12\n### Hit Points\n"
    "Hit Dice: 1d4 per Thief level\nHit points: 4/9\nWolf: AC 7, STR 14",
    "remarks on scores": "## Ada, Thief 2\nSTR 10, DEX 15, CON 12\nHP: 4/9\nDEX 15: +1 to hit\n"
    "DEX: +1 AC\nDexterity 15 (+1)\nThief Abilities: climb walls 88%",
    "scores under a line": "Ada: Thief 2, HP 4/9\nSTR 10 DEX 15 CON 12",
    "bonuses": "# Ada, Thief 2\nHP 4/9\nSTR 10 DEX 15 CON 12\n## Her Bonuses\nDEX: +1",
    "bold name": "**Ada**\nClass: Thief | Level: 2 | HP: 4/9\nSTR 10 / DEX 15 / CON 12\n",
    "nested list": "- Ada\n  - Class: Thief  Level: 2\n  - hp 4/9\n  - STR 10, DEX 15, CON 12\n",
    "small tables": """## Ada — Thief 2
| | STR | DEX | CON |
|---|---|---|---|
| Score | 10 | 15 | 12 |
| Mod | 0 | +1 | 0 |

| Stat | Current | Max |
|---|---|---|
| HP | 4 | 9 |
""",
    "tables down the side": """| Name | Class | Level |
|---|---|---|
| Ada | Thief | 2 |

| Ability | Score | Modifier |
|---|---|---|
| Strength | 10 | 0 |
| Dexterity | 15 | +1 |
| Constitution | 12 | 0 |

HP: 4/9
""",
    "a roster and a sheet": """| Name | Class | HP |
|---|---|---|
| Ada | Thief 2 | 4/9 |

## Ada
STR 10, DEX 15, CON 12
""",
    "a list in front matter": """---
party:
  - name: Ada
    class: Thief 2
    hp: 4/9
    stats: {str: 10, dex: 15, con: 12}
---
""",
}


@pytest.mark.parametrize("kind", NOTES)
@pytest.mark.parametrize("name", ["Ada.md", "Ada.txt"])
def test_one_character_however_they_are_written(saved, kind, name):
    assert told(saved(name, NOTES[kind].replace("\n", "\r\n"))) == [ADA]


def test_several_characters_and_what_is_not_one(saved):
    note = """# Session 3
The ogre hit Bo for 6 hp, twice. Then, 5 hp down, he fled.
Goblins (6): AC 6, HD 1-1, hp 3

Name: Bo
HP: 5
Name: Cy
HP: 6
Status: slain
## Di
- HP: 7
### Mule
- HP: 9
## Equipment
- hp: 2
"""
    path = saved("log.md", note)
    assert told(path) == ["Bo - - 5/5", "Cy - - 6/6 - - - dead", "Di - - 7/7", "Mule - - 9/9"]
    named = ("line 2 is not read: “The ogre", "“Goblins (6)” is left out", "“hp: 2” is nobody's")
    assert all(part in account_of(path) for part in named)
    assert told(note) == told(path)


@pytest.mark.parametrize(
    ("note", "cause"),
    [
        ("Ada has 4 hp and a STR of 10.", "no table of members, nor a character's labels"),
        ("---\nhp: 4\nname: Ada: the Bold\n---\n", "line 3: the front matter is not YAML"),
        ("# Ada\nClass: Elf\nHP: 4\n\nHP: 9", "line 5: There is no name"),
        ("---\nhp: 4\n---\n# Ada\nHP: 9", "claim the same value"),
        ("Bo\n\nLawful\n\nHP: 4\n\nCy\n\nChaotic\n\nHP: 5", "There is no name"),
        ("# Tuesday Gang\n## Bo\nHP: 4", "no name.*“Tuesday Gang”.*“Bo”"),
        ("# Ada\nHP: 9\nSTR 12\nCurrent STR: 9", "may hold scores"),
        ("# Ada\nHP: 9\nWounds: 4", "“Wounds” is not read"),
        ("# Ada\nHP 9, AC 4, down to 2", "“down to 2” is not read"),
        ("---\nhp: 4\ntags: [pc, dead]\n---\n", "“tags” is not read, and says"),
        ("# Ada\nHP: 9\n## Notes\nCurrent HP: 2", "“Current HP, in line 4” is not read"),
        ("# Ada\nHP: 9\nSTR: +1", "looks like a modifier"),
        ("# Ada\nMax HP: 9\nCurrent HP: about half", "“about half” cannot be used"),
        ("---\nhp: 4\nstats: [9, 10, 11]\n---\n", "“stats” is not read"),
    ],
)
def test_what_a_note_leaves_unclear_is_refused(saved, note, cause):
    with pytest.raises(Refused, match=cause):
        told(saved("Ada.md", note))


@pytest.mark.parametrize(
    "note",
    [
        "Ada (Elf 1): AC 5, hp 4, DEAD",
        "Ada, Elf 1, hp 4. Killed by ghouls.",
        "Ada, Elf 1, hp 4 (dead)",
        "# Ada\nElf 1\nHP: 4\n- [x] Dead",
        "# Ada\nElf 1\nHP: 4\n## Notes\nStatus: Dead",
        "# Ada\nElf 1\nHP: 4\n## The end\nDied: session 4",
    ],
)
def test_a_death_is_read_wherever_it_is_labelled(note):
    assert told(note) == ["Ada Elf 1 4/4 - - - dead"]


@pytest.mark.parametrize(
    ("note", "named"),
    [
        ("| Name | HP |\n|-|-|\n| Ada | 4 |\n## Sir Mordred\nAC 2, HP 30", "“Sir Mordred” is left"),
        ("Ada (Elf 1): hp 4\n~~Bo (Elf 1): hp 5~~", "“Bo” is left out: it is struck"),
        ("Ada (Elf 1): hp 4\n\nDead:\nBo (Elf 1): hp 5", "under “Dead”"),
        ("# Party\nAda\nAC 5, HP 4\n\nAfter the fight, hp 3.", "line 5 is not read"),
        ("Ada (Elf 1): hp 4\n## Cy\nHits: 5", "“Hits: 5” is nobody's"),
    ],
)
def test_who_is_not_one_of_the_party_is_named(note, named):
    assert [line.split()[0] for line in told(note)] == ["Ada"]
    assert named in account_of(note)


def test_a_folder_or_several_files(saved):
    paths = [
        saved("vault/Ada.md", NOTES["the file's name"]),
        saved("vault/Awards.md", "| Character | XP |\n|-|-|\n| Ada | 9 |\n| Bo | 9 |\n"),
        saved("vault/Bo.md", "---\nhp: 5\n---\n"),
        saved("vault/The inn.md", "A low room."),
    ]
    saved("vault/map.png", b"\x89PNG")
    for folder in ("Dead", "Monsters"):
        saved(f"vault/{folder}/Di of {folder}.md", "HP: 5")
    saved("vault/.trash/Cy.md", "HP: 5")
    assert told(paths[0].parent) == told(*paths) == [ADA, "Bo - - 5/5"]
    account = account_of(paths[0].parent)
    assert all(
        name in account for name in ("Awards.md", "The inn.md", "map.png", "of Dead", "of Mon")
    )


def test_front_matter_that_refers_to_itself_ends(saved):
    laughs = "".join(f"k{n}: &k{n} [{f'*k{n - 1}, ' * 30}]\n" for n in range(1, 12))
    assert told(saved("Ada.md", f"---\nhp: 4\nk0: &k0 [a]\n{laughs}---\n")) == ["Ada - - 4/4"]


@pytest.mark.parametrize(
    "note",
    [
        "Ada\n\nClass: Elf\nHP 4\n\nBo\n\nClass: Elf\nHP 4",
        "**Ada**\nOf the Woods\nClass: Elf\nHP 4\n**Bo**\nClass: Elf\nHP 4",
        "- Ada\n  - Class: Elf\n  - HP 4\n  - Rope\n- Bo\n  - Class: Elf\n  - HP 4",
        "# Tuesday Gang\nAda, Elf\nHP 4\nBo, Elf\nHP 4",
        "## Ada (Elf)\nHP 4\n\nBo\n\nClass: Elf\nHit Points: 4",
        "**Ada**\n\nRace: Elf\n\nClass: Elf\n\nHP 4\n\n**Bo**\n\nRace: Elf\n\nClass: Elf\n\nHP 4",
        "Ada\nLawful\nTall\nClass: Elf\nHP 4\nMace\nShield\nBo\nClass: Elf\nHP 4",
        "Ada\nHP 4\nClass: Elf\n\nCy\nStatus: dead\n\nBo\nHP 4\nClass: Elf",
        "Ada: hp 4\nClass: Elf\nBo: hp 4\nClass: Elf",
    ],
)
def test_a_label_that_comes_again_begins_another_member(note):
    assert told(note) == ["Ada Elf - 4/4", "Bo Elf - 4/4"]


def test_one_with_no_clear_name_is_left_blank_with_their_own_labels():
    batch = finish(read_batch(["Ada\nLevel: 2\nHP 4\n\nLevel: 3\nHP 5"]))
    assert [(d.texts.get("name"), d.texts["level"], d.wanted) for d in batch.drafts] == [
        ("Ada", "2", True),
        (None, "3", True),
    ]


@pytest.mark.parametrize("later", ["Ada", "Sister Ada of Ur"])
def test_names_that_may_be_one_member_with_other_hit_points_are_asked_about(later):
    note = f"## Sister Ada (Cleric 2)\nHP: 12\n## At the end\n|Name|HP|\n|-|-|\n|{later}|{{}}|\n"
    with pytest.raises(Refused, match=f"“Sister Ada” and “{later}”.*may be one member"):
        told(note.format("5/12"))
    assert told(note.format("12/12")) == ["Sister Ada Cleric 2 12/12"]


def test_in_a_list_of_names_each_keeps_their_own_labels():
    assert told("Ada\nMax HP: 12\n\nBo\nHP: 3") == ["Ada - - 12/12", "Bo - - 3/3"]
