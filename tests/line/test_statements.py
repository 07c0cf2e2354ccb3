"""Conditions, drains, levels, deaths and notes on the line."""

import pytest

from tests.helpers import PARTY, adding, new_id, played
from tracker.engine.errors import Refused
from tracker.engine.model import commands as do
from tracker.engine.model.commands import Throw, TimeUnit
from tracker.engine.model.state import Stat
from tracker.line.applying import Ticks, line_to_apply

STATE = played(*adding(*PARTY, {"name": "Isolde", "max_hp": 5}, {"name": "Deadeye", "max_hp": 5}))
ADA = ("Ada",)


def commands(line):
    picked = [STATE.member("Bram")]
    return line_to_apply(line, STATE, picked, Ticks(), new_id).commands


@pytest.mark.parametrize(
    ("line", "command"),
    [
        ("ada is poisoned", do.GiveCondition(ADA, "poisoned")),
        ("is Charmed by Set", do.GiveCondition(("Bram",), "Charmed by Set")),
        ("ada is diseased for 30 days", do.GiveCondition(ADA, "diseased", 30)),
        (
            "ada and bram are paralysed 2d4 + 1 turns",
            do.GiveCondition(("Ada", "Bram"), "paralysed", Throw(2, 4, 1), TimeUnit.TURNS),
        ),
        ("ada is blind 1 hour", do.GiveCondition(ADA, "blind", 1, TimeUnit.HOURS)),
        ("ada is weak 14 days in bed", do.GiveCondition(ADA, "weak", 14, TimeUnit.REST_DAYS)),
        (
            "ada has mummy rot 2 weeks no healing",
            do.GiveCondition(ADA, "mummy rot", 2, TimeUnit.WEEKS, no_healing=True),
        ),
        ("ada is cursed secret", do.GiveCondition(ADA, "cursed", secret=True)),
        ("ada is not poisoned", do.EndCondition(ADA, "poisoned")),
        ("ada is no longer blind", do.EndCondition(ADA, "blind")),
        ("ada has no mummy rot", do.EndCondition(ADA, "mummy rot")),
        (
            "ada drain str 2 8 turns: shadow",
            do.GiveCondition(ADA, "shadow", 8, TimeUnit.TURNS, drain=((Stat.STR, 2),)),
        ),
        (
            "ada drain str 1 con 3",
            do.GiveCondition(ADA, "", drain=((Stat.STR, 1), (Stat.CON, 3))),
        ),
        ("ada level +1 hp +1d8", do.ChangeLevel("Ada", Throw(1, 8))),
        ("ada level -2 hp -6: wight", do.ChangeLevel("Ada", 6, 2, True, "wight")),
        ("note: the abbot lies: 5 times", do.AddNote("the abbot lies: 5 times")),
        ("Share : 300 gp", do.AddNote("300 gp", shared=True)),
    ],
)
def test_what_it_means(line, command):
    assert commands(line) == [command]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("ada dead: spider venom", "spider venom"),
        ("ada is dead", None),
        ("ada dies: x", "x"),
    ],
)
def test_a_death(line, cause):
    [death] = commands(line)
    assert (death.member, death.changes, death.cause) == ("Ada", {"status": "dead"}, cause)


@pytest.mark.parametrize(("line", "who"), [("is 5", "Isolde"), ("dead 5", "Deadeye")])
def test_the_new_words_still_start_a_name_in_a_hit(line, who):
    assert commands(line)[0].targets[0].member == who


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("ada poisoned", "“ada is poisoned”"),
        ("ada bram diseased 3 days", "“ada bram is diseased 3 days”"),
        ("ada str -2", "“ada drain str 2”"),
        ("ada is 5", "Name the condition"),
        ("ada is poisoned 3", "turns, hours, days"),
        ("ada is stunned 3 rounds", "turns, hours, days"),
        ("ada is ill three days", "as a number"),
        ("ada is blind and deaf", "a line of its own"),
        ("ada is poisoned: spider", "takes no cause"),
        ("ada is not poisoned 3 days", "“ada is not poisoned”"),
        ("ada is away", "a status"),
        ("ada is not dead", "raise the dead"),
        ("ada is cured", "is not poisoned"),
        ("ada is wounded", "For damage"),
        ("ada* is poisoned", "only a hit"),
        ("ada dead spider", "“ada dead: spider”"),
        ("dead", "Deadeye: now the damage"),
        ("ada drain 2", "drain str 2"),
        ("ada drain str 2 shadow", "a colon"),
        ("ada level +1", "hp \\+1d8"),
        ("ada level -1 hp +6", "“ada level -1 hp -6”"),
    ],
)
def test_it_never_guesses(line, advice):
    with pytest.raises(Refused, match=advice):
        commands(line)


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        ("ada is doomed (secret)", "“ada is doomed secret”"),
        ("ada is secretly charmed 3 days", "“ada is charmed 3 days secret”"),
        ("ada has secret lycanthropy", "“ada has lycanthropy secret”"),
        ("ada has mummy rot, no healing at all", "no healing”"),
        ("ada has rot and cannot heal 3 days", "“ada has rot 3 days no healing”"),
        ("ada raise", "Raise from the dead"),
        ("2 days", "To let time pass"),
        ("ada 4 turns", "To let time pass"),
        ("25 hours", "from 1 to 24"),
    ],
)
def test_what_would_leak_or_do_nothing_is_refused_with_the_way_to_say_it(line, meant):
    with pytest.raises(Refused, match=meant):
        commands(line)


def test_until_cured_is_no_part_of_the_name():
    [given] = commands("ada has mummy rot no healing until cured")
    assert given == do.GiveCondition(ADA, "mummy rot", no_healing=True)
