"""A party of fourteen, and its expedition to a barrow."""

from tests.exports.evenings import CAMP, typed
from tests.helpers import FAIR, SWAMP, adding, always, at, edit
from tracker.campaign import files
from tracker.campaign.campaign import Campaign
from tracker.engine.model import commands as do
from tracker.engine.model.calendar import GREGORIAN, Date
from tracker.engine.model.land import Camp, Category, TerrainOrWeather

_KEYS = "name", "class", "level", "max_hp", "str", "dex", "con", "ac", "player"
HEROES = [
    dict(zip(_KEYS, row, strict=True))
    for row in (
        ("Hrolf", "Fighter", 4, 26, 16, 10, 14, "2", "Sam"),
        ("Ilsabet", "Elf", 2, 10, 11, 15, 9, "4", "Noor"),
        ("Sister Agnes", "Cleric", 4, 19, 12, 9, 13, "3", "Jo"),
        ("Durgan", "Dwarf", 3, 22, 15, 8, 16, "2", "Max"),
        ("Mordwen", "Magic-user", 3, 8, 7, 13, 9, "9", "Ari"),
        ("Tobbo", "Halfling", 2, 9, 10, 16, 12, "5", "Lee"),
        ("Finch", "Thief", 3, 9, 9, 17, 10, "6", "Kit"),
    )
]
FOLLOWERS = [
    {"name": name, "class": calling, "max_hp": hp}
    for name, calling, hp in (
        *(("Wat", "Man-at-arms", 5), ("Old Perkin", "Porter", 1), ("Nib", "Torchbearer", 4)),
        *(("Fang", "Dog", 11), ("Bess", "Mule", 9), ("Cuthred", "Guard", 6), ("Dot", "Cook", 3)),
    )
]
GALE = TerrainOrWeather("Gale", Category.BAD)


def grey_marches():
    setup = [*adding(*HEROES, *FOLLOWERS), do.ChangeJourney({"pace": 18, "rations": 110})]
    setup += [edit(who, status="in_town") for who in ("Cuthred", "Dot")]
    calendar = GREGORIAN.with_date(1, Date(1200, 10, 26))
    campaign = Campaign(files.create(files.unused_name("The Grey Marches"), setup, calendar))
    at(campaign, 5)

    def play(*commands, face=6):
        campaign.do(*commands, dice=always(face))

    def march(where="", arrives=True, weather=FAIR):
        return do.March(SWAMP, weather=weather, where=where, arrives=arrives)

    play(march("the Barrow", arrives=False))
    typed(campaign, "hrolf 15 dex: lizard man's spear", "fang 2: lizard man's spear")
    play(do.EndFight())
    typed(campaign, "share: Took 340 sp and a jade idol from the lizard men")
    play(CAMP, march("the Barrow", arrives=False), CAMP, march("the Barrow"), CAMP)
    play(do.Night(Camp.SHELTERED, rest=True))
    play(*(edit(who, status="in_camp") for who in ("Old Perkin", "Bess")))
    typed(campaign, "finch dead: poison needle")
    play(do.WriteEpitaph("Finch", "He did check for traps."))
    typed(campaign, "hrolf 2 ghouls", "agnes 2 ghouls", "hrolf and agnes are paralysed 2d4 turns")
    play(do.EndFight(), do.PassTime(2))
    typed(campaign, "ils 1 giant rats", "nib 1 giant rats", "ils has rat fever no healing")
    play(do.EndFight())
    typed(campaign, "hrolf 4 wight", "hrolf level -1 hp -6: wight", "hrolf 20 str: the Barrow King")
    typed(campaign, "durgan 17 con: the Barrow King", "wat 6 wight", "wat is dead")
    play(do.EndFight(), do.Magic("Durgan", do.Source.POTION_OF_HEALING))
    scar = next(iter(campaign.journal.chronicle("Durgan").wounds))
    play(do.DescribeWound("Durgan", scar, "A white seam across the shoulder", True))
    typed(campaign, "share: The Barrow King is slain. 4,200 gp and a silver crown")
    play(*(edit(who, status="travelling") for who in ("Old Perkin", "Bess")), CAMP)
    play(march(), CAMP, march(), CAMP)
    play(march("the Hermit's Oak", weather=GALE), CAMP, face=2)
    return campaign
