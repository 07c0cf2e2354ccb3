"""Three evenings of play, as a GM would type them."""

from tests.helpers import PLAINS, SWAMP, WOODS, adding, at, edit, new_id, seeded
from tracker.engine.model import commands as do
from tracker.engine.model.land import Camp, Way
from tracker.line.applying import Ticks, line_to_apply

CAMP, INN = do.Night(Camp.SHELTERED), do.Night(Camp.SECURE)
REST = do.Night(Camp.SECURE, rest=True)
SHEETS = [
    {"name": name, "class": calling, "level": level, "max_hp": hp, "str": 13, "dex": 11, "con": con}
    for name, calling, level, hp, con in (
        ("Aldric", "Fighter", 4, 28, 13),
        ("Cass", "Cleric", 3, 16, 11),
        ("Dunstan", "Dwarf", 3, 21, 14),
        ("Elowen", "Elf", 2, 9, 9),
        ("Tam", "Thief", 2, 7, 10),
        ("Fenn", "Halfling", 1, 5, 10),
        ("Gerda", "Fighter", 1, 7, 12),
    )
]


def typed(campaign, *lines):
    for line in lines:
        read = line_to_apply(line, campaign.state, [], Ticks(), new_id)
        campaign.do(*read.commands, dice=seeded(1))


def marching(campaign, days, terrain, to="", way=Way.NONE):
    for day in range(1, days + 1):
        march = do.March(terrain, way, where=to, arrives=day == days)
        campaign.do(march, CAMP, dice=seeded(campaign.state.day))


def the_way_out(campaign):
    at(campaign, 5)
    campaign.do(
        *adding(*SHEETS), do.ChangeJourney({"pace": 24, "rations": 35}), do.Arrive("Kelven")
    )
    campaign.do(*(edit(who, status="in_town") for who in ("Fenn", "Gerda")))
    marching(campaign, 2, PLAINS, "Old Ford", Way.ROAD)
    typed(campaign, "ald 15 str: ogre's club", "cass 12 con: ogre's club", "dun 3 wolf")
    campaign.do(do.EndFight(), do.Magic("Cass", do.Source.POTION_OF_HEALING), dice=seeded())
    marching(campaign, 3, SWAMP, "the Barrow")


def the_barrow(campaign):
    at(campaign, 12)
    campaign.do(*[REST] * 2)
    typed(campaign, "tam 9 pit trap", "elo 1 dart trap", "tam +5: cure light wounds")
    typed(campaign, "ald 4 ghoul", "dun 3 ghoul", "ald and dun are paralysed 2d4 turns")
    campaign.do(edit("Aldric", str_lost=0))
    typed(campaign, "cass 2 shadow", "cass drain str 2 8 turns: shadow")
    campaign.do(do.EndFight(), dice=seeded())
    typed(campaign, "dun 2 wight", "dun level -1 hp -6: wight", "ald 6 mummy")
    typed(campaign, "ald has mummy rot no healing", "elo 1 spider", "elo dead: spider venom")
    campaign.do(do.WriteEpitaph("Elowen", "She never liked cobwebs"), do.EndFight(), dice=seeded())
    typed(campaign, "share: 300 gp from the barrow.")
    campaign.do(CAMP)


def the_way_home(campaign):
    at(campaign, 19)
    marching(campaign, 4, WOODS)
    marching(campaign, 2, PLAINS, "Kelven", Way.ROAD)
    campaign.do(*(edit(member.id, status="in_town") for member in campaign.state.living), INN)
    typed(campaign, "ald is not mummy rot", "tam level +1 hp +3")
    campaign.do(*[REST] * 4)
    typed(campaign, "rations 40")
    campaign.do(*[do.Night(Camp.SECURE, rest=True, physician=True)] * 5)


TOLD = [
    [
        "Days 1–2: Aldric, Cass, Dunstan, Elowen and Tam set out from Kelven. Two days across"
        " the plains by road, 72 miles, with foul weather for a day, arriving at Old Ford.",
        "Day 3: In a fight, a wolf hurt Dunstan. An ogre's club wounded Aldric (STR −1) and"
        " Cass (CON −1). A potion of healing mended Cass's wound.",
        "Days 3–5: Three days through the swamp, 36 miles, arriving at the Barrow.",
        "The party is now at the Barrow, with 2 days' food.",
        "Still hurt: Aldric (20 of 28 hp, STR down to 12), Tam (4 of 7 hp) and Elowen (6 of 9"
        " hp). Cass and Dunstan are a little worn. Three days of rest would mend it all.",
    ],
    [
        "The party was Aldric, Cass, Dunstan, Elowen and Tam.",
        "Days 6–7: Two days of rest at the Barrow.",
        "Day 8: A dart trap hurt Elowen. A pit trap laid out Tam. Cure light wounds brought Tam"
        " round.",
        "In a fight, a ghoul hurt Aldric and Dunstan. A shadow drained Cass (STR −2). Aldric"
        " and Dunstan were paralysed.",
        "In another fight, a mummy hurt Aldric, and a spider hurt Elowen. A wight drained"
        " Dunstan to level 2. Aldric was left with mummy rot.",
        "Elowen died of spider venom. The epitaph reads “She never liked cobwebs”.",
        "300 gp from the barrow.",
        "The party is now at the Barrow, with 1 day's food.",
        "Still hurt: Aldric (21 of 28 hp). Aldric still has mummy rot, which stops natural"
        " healing.",
    ],
    [
        "Days 9–12: Aldric, Cass, Dunstan and Tam set out from the Barrow. Four days through"
        " the woods, 64 miles. Tam had the worst of it, and lost 3 hit points. The food ran out,"
        " and five hungry nights followed.",
        "Days 13–14: Two days across the plains by road, 72 miles, arriving at Kelven.",
        "Days 15–24: Ten days there, nine of them at rest, partly with a physician. Aldric was"
        " cured of mummy rot. Tam reached level 3.",
        "The party now has 40 rations.",
        "All four are fit.",
    ],
]
"""The recap of each."""
