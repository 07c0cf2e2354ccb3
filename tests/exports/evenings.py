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
