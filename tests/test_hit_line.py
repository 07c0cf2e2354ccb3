import pytest

from tests.helpers import ODD_NAME, adding, edit, fields, played
from tracker.engine.commands import AddMember
from tracker.engine.errors import Refused
from tracker.engine.state import Stat
from tracker.hit_line import read_hit

NAMES = (
    "Brannoc",
    "Maelis",
    "Éowyn",
    "Al",
    "Aldo",
    "Guard 2",
    "Sir Tam Reed",
    "Þórr",
    "Orc",
    "Maud",
)
MEMBERS = played(
    *adding(*({"name": name, "max_hp": 9} for name in (*NAMES, ODD_NAME))),
    AddMember("twin", fields({"name": "Orc", "max_hp": 9})),
    edit("Maud", status="dead"),
).members


@pytest.mark.parametrize(
    ("line", "targets", "damage"),
    [
        ("14", {}, 14),
        ("BRAN 14", {"Brannoc": False}, 14),
        ("bran mae* #3 21 fireball", {"Brannoc": False, "Maelis": True, "Éowyn": False}, 21),
        ("bran, #2*, eow 5", {"Brannoc": False, "Maelis": True, "Éowyn": False}, 5),
        ("al 3", {"Al": False}, 3),
        ("ald 3", {"Aldo": False}, 3),
        ("guard 2 5", {"Guard 2": False}, 5),
        ("guard 2", {"Guard 2": False}, 2),
        ("sir tam* 4", {"Sir Tam Reed": True}, 4),
        ("reed 4", {"Sir Tam Reed": False}, 4),
        ("thorr 4", {"Þórr": False}, 4),
        ("ma 4", {"Maelis": False}, 4),
        ("orc (2) 4", {"twin": False}, 4),
        ("orc 2 4", {"twin": False}, 4),
        ("<b> 4", {ODD_NAME: False}, 4),
    ],
)
def test_targets_and_damage(line, targets, damage):
    assert read_hit(line, MEMBERS)[:2] == (targets, damage)


def test_flags_come_before_the_cause_which_is_kept_as_typed():
    reading = read_hit("bran 9 CRIT dex str Ogre's club, 2 hands", MEMBERS)
    assert (reading.critical, reading.stats) == (True, (Stat.DEX, Stat.STR))
    assert reading.cause == "Ogre's club, 2 hands"
    assert read_hit("4 nowound save poison", MEMBERS)[2:5] == (True, False, True)


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("a 3", "#4 Al, #5 Aldo"),
        ("orc 3", r"#9 Orc, #12 Orc \(2\)"),
        ("zed 3", "starts with “zed”"),
        ("#13 3", "no number 13"),
        ("bran", "now the damage"),
        ("bran bran 3", "named twice"),
        ("bran 0", "from 1 to 9,999"),
        ("bran 10000", "from 1 to 9,999"),
        ("bran -3", "from 1 to 9,999"),
        ("bran 2d6", "whole number"),
        ("bran 3 4", "one number"),
        ("bran 7 + 3", "one number"),
        ("bran 7 +3", "one number"),
        ("bran 14 mae 9", "second hit"),
        ("bran 21 mae* fireball", "with the targets"),
        ("bran 14 *", "with the targets"),
        ("bran 9 crti", "slip for “crit”"),
        ("bran 9 axe dex", "before the cause"),
        ("bran crit 3", "after the damage"),
        ("bran 3 axe crit", "before the cause"),
    ],
)
def test_an_unclear_line_says_why(line, why):
    with pytest.raises(Refused, match=why):
        read_hit(line, MEMBERS)
