import re

import pytest

from tests.helpers import ODD_NAME, edit, fields, played
from tracker.engine.errors import Refused
from tracker.engine.model.commands import AddMember, ChangeRations, Remedy, Source, Throw
from tracker.engine.model.state import Stat
from tracker.line.grammar import Blow, Gift, Spell, Treatment, read_line

NAMES = (
    *("Brannoc", "Maelis", "Éowyn", "Al", "Aldo", "Guard 1", "Guard 2", "Sir Tam Reed", "Þórr"),
    *("Orc", "Maud", ODD_NAME, "Pip", "Conan", "Andrei", "3rd spearman", "2 Crows", "Ysolde"),
    *("Ring", "Tom", "Reed", "שרה"),
)
STATE = played(
    *(AddMember(name, fields({"name": name, "max_hp": 9})) for name in NAMES),
    AddMember("twin", fields({"name": "Orc", "max_hp": 9})),
    edit("Maud", status="dead"),
    edit("Guard 2", status="dead"),
    edit("Tom", status="in_town"),
)


@pytest.mark.parametrize(
    ("line", "who"),
    [
        ("14", ""),
        ("BRAN 14", "Brannoc"),
        ("bran mae* #3 21 fireball", "Brannoc, Maelis*, Éowyn"),
        ("bran, #2*,eow 5", "Brannoc, Maelis*, Éowyn"),
        ("bran and mae 6", "Brannoc, Maelis"),
        ("bran and andrei 6", "Brannoc, Andrei"),
        ("al 3", "Al"),
        ("ald 3", "Aldo"),
        ("ma 4", "Maelis"),
        ("guard 1 2", "Guard 1"),
        ("guard 3", "Guard 1"),
        ("gu 1 5", "Guard 1"),
        ("bran & mae 6", "Brannoc, Maelis"),
        ("sir tam* 4", "Sir Tam Reed*"),
        ("sir tam reed 4", "Sir Tam Reed"),
        ("sir tam, reed 4", "Sir Tam Reed, Reed"),
        ("tam 4", "Sir Tam Reed"),
        ("thorr 4", "Þórr"),
        ("orc (2) 4", "twin"),
        ("orc 2 4", "twin"),
        ("<b> 4", ODD_NAME),
        ("3rd spearman 4", "3rd spearman"),
        ("2 crows 5", "2 Crows"),
        ("bran and 2 crows 5", "Brannoc, 2 Crows"),
        ("cona 2", "Conan"),
        ("bran and ring 5", "Brannoc, Ring"),
        ("to 5", "Tom"),
        ("שרה 5", "שרה"),
        ("\uff03\uff11 \uff14", "Brannoc"),
    ],
)
def test_who(line, who):
    targets = read_line(line, STATE).targets
    assert ", ".join(name + "*" * saved for name, saved in targets.items()) == who


def test_all_is_the_living_with_the_party_and_a_star_can_single_one_out():
    targets = read_line("all pip* 20", STATE).targets
    assert {member.id for member in STATE.members} - targets.keys() == {"Maud", "Guard 2", "Tom"}
    assert [name for name, saved in targets.items() if saved] == ["Pip"]


@pytest.mark.parametrize(
    ("line", "action"),
    [
        ("bran +5", Gift(5)),
        ("+5", Gift(5)),
        ("bran heal 5", Gift(5)),
        ("bran heal d8+1 a shrine", Gift(Throw(1, 8, 1), "a shrine")),
        ("bran -5", Blow(5)),
        ("bran −5", Blow(5)),
        ("bran 20 half", Blow(20, all_saved=True)),
        ("bran 20*", Blow(20, all_saved=True)),
        ("bran 2d6+1 ogre", Blow(Throw(2, 6, 1), cause="ogre")),
        ("bran 2d6 + 1", Blow(Throw(2, 6, 1))),
        ("bran 2d6 +1", Blow(Throw(2, 6, 1))),
        ("bran 2d6+ 1 ogre", Blow(Throw(2, 6, 1), cause="ogre")),
        ("bran 2d6 − 1 ogre", Blow(Throw(2, 6, -1), cause="ogre")),
        ("bran 2d6 +1 save", Blow(Throw(2, 6, 1), all_saved=True)),
        ("bran heal d8 + 1", Gift(Throw(1, 8, 1))),
        ("bran 9 crit dex ogre", Blow(9, critical=True, stats=(Stat.DEX,), cause="ogre")),
        ("bran 20 con: artist", Blow(20, stats=(Stat.CON,), cause="artist")),
        ("bran D8", Blow(Throw(1, 8))),
        ("all 2 wear hunger", Blow(2, wear=True, cause="hunger")),
        ("4 nowound save poison", Blow(4, all_saved=True, cannot_wound=True, cause="poison")),
        (
            "bran 9 CRIT dex str An ogre's club, at the ford",
            Blow(9, critical=True, stats=(Stat.DEX, Stat.STR), cause="An ogre's club, at the ford"),
        ),
        ("bran 6: Ysolde's 2nd arrow", Blow(6, cause="Ysolde's 2nd arrow")),
        ("bran 6 half: orc", Blow(6, all_saved=True, cause="orc")),
        ("bran 6:half orc", Blow(6, cause="half orc")),
        ("bran 6 trap: 2 spikes", Blow(6, cause="trap: 2 spikes")),
        ("bran 6 half-orc", Blow(6, cause="half-orc")),
        ("bran 6 cave bear", Blow(6, cause="cave bear")),
        ("bran clw", Spell(Source.CURE_LIGHT_WOUNDS)),
        ("bran clw dex", Spell(Source.CURE_LIGHT_WOUNDS, (Stat.DEX,))),
        ("bran clw 5", Spell(Source.CURE_LIGHT_WOUNDS, wear=5)),
        ("bran clw 1d6+1", Spell(Source.CURE_LIGHT_WOUNDS, wear=Throw(1, 6, 1))),
        ("bran potion d6 + 1 wear", Spell(Source.POTION_OF_HEALING, wear=Throw(1, 6, 1))),
        ("bran healspell", Spell(Source.HEAL)),
        ("bran extra str con", Spell(Source.POTION_OF_EXTRA_HEALING, (Stat.STR, Stat.CON))),
        ("bran ring 3", Spell(Source.RING_OF_REGENERATION, rounds=3)),
        ("bran ring 3 wear", Spell(Source.RING_OF_REGENERATION, wear=3)),
        ("bran 20 half damage", Blow(20, all_saved=True)),
        ("bran 5 back stab", Blow(5, cause="back stab")),
        ("bran +5 healing", Gift(5, "healing")),
        ("bran first aid", Treatment(Remedy.FIRST_AID)),
        ("bran aid", Treatment(Remedy.FIRST_AID)),
        ("bran aid +1", Treatment(Remedy.FIRST_AID, 1)),
        ("drink -1", Treatment(Remedy.DRINK, -1)),
    ],
)
def test_what(line, action):
    found = read_line(line, STATE).action
    assert (type(found), found) == (type(action), action)


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("14 pip", "“pip 14”"),
        ("3 14", "“#3 14”"),
        ("gu 2", "For Guard 2, pick them"),
        ("bran mae 20*", "on the name"),
        ("bran* 20 failed save", "only on those who save"),
        ("bran 20 fireball no save", "type “bran 20 fireball”"),
        ("bran 20 save faild", "whole damage"),
        ("bran 20 made save", "“bran 20 save”"),
        ("bran 20 sace", "slip for “save”"),
        ("bran 5 heak", "slip for “heal”"),
        ("bran 5 regen", "put a + before"),
        ("bran 5 hp left", "edit the member"),
        ("bran +5 wear", "change no number"),
        ("bran: 14", "colon comes after"),
        ("bran+5", "“bran +5”"),
        ("bran 6 mae", "names Maelis"),
        ("bran 6 Ysolde's arrow", "“bran 6: Ysolde's arrow”"),
        ("bran 5 heal", "put a + before"),
        ("bran heal", "“bran +5” to give 5 hit points back, or “bran healspell”"),
        ("bran heal -5", "“bran +5”"),
        ("bran 14 /2", "one number"),
        ("bran 14/2", "no whole number"),
        ("bran 7 x2", "one number"),
        ("bran 7 twice", "change no number"),
        ("bran 2 d6", "2d6+1"),
        ("bran 1d8 +1 sword", "“bran 1d8+1 sword” if so, or “bran 1d8: +1 sword”"),
        ("bran 20 con artist", "“bran 20: con artist” if so, or “bran 20 con: artist”"),
        ("bran 20 dex trap", "“bran 20: dex trap”"),
        ("bran 20 save dex trap", "“bran 20 save: dex trap”"),
        ("bran 20 con damage trap", "“bran 20 con: trap”"),
        ("bran 20 dex half", "“bran 20 half” if so"),
        ("bran 20 dex save", "“bran 20 save” if so, or “bran 20 save dex”"),
        ("bran 5 fire + 3 cold", "one number"),
        ("bran 1,000", "one number"),
        ("bran 20 save failed", "whole damage: type “bran 20”"),
        ("bran 20 failed save", "whole damage: type “bran 20”"),
        ("bran 20 no save", "whole damage: type “bran 20”"),
        ("bran 5 no wound", "change no number"),
        ("bran 5 crit miss", "change no number"),
        ("bran 5 critical mass", "“bran 5: critical mass”"),
        ("6 half orc", "“6: half orc”"),
        ("bran con 2", "Put “con” after the damage"),
        ("bran to 6", "Leave out “to”"),
        ("all but pip 3", "Leave out “but”"),
        ("guard 2", "For Guard 2, pick them"),
        ("2 crows", "For 2 Crows, type “#15”"),
        ("bran 2 crows 5", "part of a name"),
        ("ring 5", "For Ring, type “#17”"),
        ("sir tam ree 4", "one member or two"),
        ("a 3", "#4 Al, #5 Aldo"),
        ("orc 3", "#9 Orc, #20 Orc (2)"),
        ("zed 3", "starts with “zed”"),
        ("#99 3", "no number 99"),
        ("bran", "now the damage"),
        ("bran and 3", "a name after"),
        ("bran bran 3", "named twice"),
        ("all pip 3", "one of “all”"),
        ("bran 0", "from 1 to 9,999"),
        ("bran 10000", "from 1 to 9,999"),
        ("bran 100d6", "from 1 to 99"),
        ("bran 3 4", "one number"),
        ("bran 14 mae 9", "names Maelis"),
        ("bran 21 mae* fireball", "with the targets"),
        ("bran mae* 21 save", "not both"),
        ("bran* +5", "only a hit"),
        ("bran 9 cr", "“crit” in full"),
        ("bran 9 crit d", "“dex” in full"),
        ("bran 9 crti", "slip for “crit”"),
        ("bran 9 nowund", "slip for “nowound”"),
        ("bran 9 axe dex", "before the cause"),
        ("bran +5 potion", "straight after the name"),
        ("pip clw bran", "“bran clw”"),
        ("heal bran 5", "“bran heal 5”"),
        ("bran aid 2", "“bran aid +1”"),
        ("bran ccw dex", "every stat"),
        ("bran clw: Hild", "takes no cause"),
        ("bran ring d4", "“bran ring d4 wear”"),
        ("bran clw -d6", "“bran clw 5”"),
        ("bran " * 400, "at most 1,000"),
    ],
    ids=lambda text: text[:24],
)
def test_an_unclear_line_says_what_to_type(line, advice):
    with pytest.raises(Refused, match=re.escape(advice)):
        read_line(line, STATE)


@pytest.mark.parametrize(
    ("line", "change"),
    [
        ("rations +20", ChangeRations(20, is_change=True)),
        ("Rations -5: mould", ChangeRations(-5, True, "mould")),
        ("ration 1,000", ChangeRations(1000)),
        ("rations +1d6 forage", ChangeRations(Throw(1, 6), True, "forage")),
        ("rations -d4 + 1 rats, again", ChangeRations(Throw(1, 4, 1), True, "rats, again", True)),
        ("rations +6 Brannoc's hunt", ChangeRations(6, True, "Brannoc's hunt")),
        ("rations +14: 2 days each", ChangeRations(14, True, "2 days each")),
    ],
)
def test_rations(line, change):
    assert read_line(line, STATE).action == change


@pytest.mark.parametrize(
    "line",
    ["rations", "20 rations", "+20 rations", "bran rations 2", "rations 2x", "rations 1,00"],
)
def test_rations_are_never_taken_for_a_hit(line):
    with pytest.raises(Refused, match="rations \\+20"):
        read_line(line, STATE)


def test_the_start_of_a_name_prefers_the_party_and_a_whole_name_reaches_anyone():
    state = played(edit("Maelis", status="away"), edit("Al", status="in_town"), state=STATE)
    state = played(edit("Maud", status="travelling"), state=state)
    reached = [[*read_line(f"{name} 3", state).targets] for name in ("ma", "maelis", "al", "#2")]
    assert reached == [["Maud"], ["Maelis"], ["Al"], ["Éowyn"]]


@pytest.mark.parametrize("line", ["bran 6 + 1", "bran 6 +1", "bran 2d6 + 1d4", "bran 2d6 + 1 + 2"])
def test_a_sum_is_refused_and_is_not_offered_as_a_cause(line):
    with pytest.raises(Refused, match="does not add up") as refusal:
        read_line(line, STATE)
    assert "cause" not in str(refusal.value)


@pytest.mark.parametrize(
    "rest",
    ["+5 (each)", "+1d6 for everyone", "+3 days", "+1 week's", "+2 each", "+5 x 7", "+5 - 2"],
)
def test_rations_are_refused_where_the_cause_may_be_part_of_the_number(rest):
    with pytest.raises(Refused, match="would change no number"):
        read_line(f"rations {rest}", STATE)


@pytest.mark.parametrize("rest", ["1d6", "1d6 forage", "5 eaten", "5 more"])
def test_rations_with_no_sign_never_replace_the_store_by_mistake(rest):
    with pytest.raises(Refused, match=f"gained or lost. Type “rations .{rest}”"):
        read_line(f"rations {rest}", STATE)
