"""Random parties and commands. Many of the commands will be refused, as a GM's are."""

from typing import get_args

from hypothesis import strategies as st
from msgspec.structs import replace

from tests.helpers import BLIZZARD, FAIR, PLAINS, SWAMP, WOODS, fields
from tracker.engine.model import commands as do
from tracker.engine.model.house_rules import BonusTable, Recovery, TravelDice
from tracker.engine.model.land import Camp, Category, TerrainOrWeather, Way
from tracker.engine.model.member_sheet import Field
from tracker.engine.model.state import Stat, Status

NAMES = ("Ada", "Bram", "Cato")
who = st.sampled_from(NAMES)
ids = st.integers(0, 2**48).map("{:x}".format)
flag = st.booleans()
score = st.none() | st.integers(1, 18)
stats = st.lists(st.sampled_from(Stat), max_size=2).map(tuple)
terrain = st.sampled_from([PLAINS, WOODS, SWAMP])
weather = st.sampled_from([None, FAIR, TerrainOrWeather("Rain", Category.BAD), BLIZZARD])
settings = st.fixed_dictionaries(
    {
        "recovery": st.sampled_from(Recovery),
        "travel_dice": st.sampled_from(TravelDice),
        "camp_heals_wear": flag,
        "death_spiral": flag,
        "grievous": flag,
        "bonus_table": st.sampled_from(BonusTable),
        "travel_damage": st.sampled_from([True, True, False]),
        "wounds": st.sampled_from([True, True, False]),
        "rest_rate": st.sampled_from([0, 0, 2]),
    }
)


def joining(name):
    sheet = {"name": st.just(name), "max_hp": st.integers(1, 60), "level": st.integers(0, 9)}
    sheet |= {"str": score, "dex": score, "con": score, "gear": flag}
    return st.builds(do.AddMember, st.just(name), st.fixed_dictionaries(sheet).map(fields))


setup = st.tuples(st.builds(do.ChangeRules, settings), *map(joining, NAMES))
targets = st.lists(st.builds(do.Target, who, flag, stats), min_size=1, max_size=2).map(tuple)
aid = st.builds(do.Aid, who, st.sampled_from(do.Remedy), st.integers(-3, 3))
numbers = [Field.HP, Field.MAX_HP, Field.WEAR, Field.STR, Field.CON, Field.DEX_LOST, Field.LEVEL]
changes = st.dictionaries(st.sampled_from(numbers), st.integers(-2, 30), min_size=1, max_size=2)
amount = st.integers(1, 45) | st.builds(
    do.Throw, st.integers(1, 3), st.sampled_from([6, 20]), st.integers(-2, 2)
)
hits = st.builds(
    do.Hit, ids, targets, amount, flag, flag, wear=st.sampled_from([0, 0, 1]).map(bool)
)
gifts = st.builds(
    do.GiveBack, st.lists(who, min_size=1, max_size=2, unique=True).map(tuple), amount
)
shifts = st.dictionaries(st.sampled_from(numbers), st.integers(-9, 9), min_size=1, max_size=2)
places = st.sampled_from(["Ford", "the Tower"])
marches = st.builds(
    do.March, terrain, st.sampled_from(Way), flag, weather, modifier=st.integers(-1, 1)
)
marches_to_places = st.builds(
    replace,
    marches,
    where=st.just("") | places,
    arrives=flag,
    passes=st.lists(places, max_size=1).map(tuple),
    counts_if_lost=flag,
)
journeys = st.fixed_dictionaries(
    {
        "pace": st.sampled_from([None, 18, 24]),
        "kilometres": flag,
        "rations": st.sampled_from([None, 0, 5]),
        "encounters": flag,
        "lost": flag,
    }
)
rations = st.builds(do.ChangeRations, st.integers(-3, 9), flag) | st.builds(
    do.ChangeRations, st.just(do.Throw(1, 6)), st.just(True), is_loss=flag
)
nights = st.builds(
    lambda camp, sky, rolled, *more: do.Night(camp, sky, rolled and not sky, *more),
    st.sampled_from(Camp),
    weather,
    *[flag] * 5,
    st.lists(who, max_size=2, unique=True).map(tuple),
)
meanwhiles = st.builds(
    lambda members, march, night: do.Meanwhile(
        members, march, replace(night, rest=night.rest and not march, up=())
    ),
    st.lists(who, min_size=1, max_size=2, unique=True).map(tuple),
    st.none() | marches,
    nights,
)
condition_names = st.sampled_from(["poisoned", "rot"])
giving = st.builds(
    do.GiveCondition,
    st.tuples(who),
    condition_names,
    st.sampled_from([None, 2, do.Throw(1, 4)]),
    st.sampled_from(do.TimeUnit),
    flag,
    st.sampled_from([(), (), ((Stat.CON, 2),), ((Stat.STR, do.Throw(1, 4)),)]),
    st.sampled_from([False, False, True]),
)
texts = st.sampled_from(["the abbot lies", "4,200 gp"])
changing = st.builds(
    replace,
    giving,
    replaces=condition_names,
    untouched=st.lists(st.sampled_from(do.ConditionPart), unique=True).map(tuple),
)
BY_KIND = {
    do.RollWeather: [st.just(do.RollWeather())],
    do.March: [marches_to_places],
    do.Night: [nights],
    do.Arrive: [st.builds(do.Arrive, places)],
    do.GiveUpDestination: [st.just(do.GiveUpDestination())],
    do.Meanwhile: [meanwhiles],
    do.Hit: [hits, hits.map(lambda hit: do.Hit(hit.id, hit.targets[:1], hit.damage))],
    do.GiveBack: [gifts],
    do.Aid: [aid],
    do.EndFight: [st.builds(do.EndFight, st.lists(aid, max_size=2).map(tuple))],
    do.PassTime: [
        st.builds(do.PassTime, st.integers(1, 9)),
        st.builds(do.PassTime, turns=st.integers(1, 9)),
    ],
    do.Sleep: [st.just(do.Sleep())],
    do.Magic: [
        st.builds(
            do.Magic,
            who,
            st.sampled_from(do.Source),
            stats,
            st.none() | st.integers(1, 9) | st.just(do.Throw(1, 6, 1)),
        )
    ],
    do.AddMember: [joining("Dov"), joining("Cato")],
    do.EditMember: [
        st.builds(do.EditMember, ids, who, st.just({}), shifts),
        st.builds(do.EditMember, ids, who, changes),
        st.builds(
            do.EditMember,
            ids,
            who,
            st.fixed_dictionaries({Field.STATUS: st.sampled_from(Status)}),
            cause=st.sampled_from([None, "", "venom"]),
        ),
    ],
    do.ChangeLevel: [
        st.builds(
            do.ChangeLevel, who, st.sampled_from([3, do.Throw(1, 8)]), st.integers(1, 2), flag
        )
    ],
    do.GiveCondition: [giving, changing],
    do.EndCondition: [st.builds(do.EndCondition, st.tuples(who), condition_names)],
    do.MoveMember: [st.builds(do.MoveMember, who, st.integers(0, 2))],
    do.RemoveMember: [st.just(do.RemoveMember("Cato"))],
    do.SortParty: [st.builds(do.SortParty, st.sampled_from(do.SortKey))],
    do.ChangeJourney: [st.builds(do.ChangeJourney, journeys)],
    do.ChangeRations: [rations],
    do.ChangeRules: [st.builds(do.ChangeRules, settings)],
    do.AddTurnReminder: [
        st.builds(do.AddTurnReminder, ids, st.integers(1, 7), st.just("the ransom"), st.booleans())
    ],
    do.AddReminder: [
        st.builds(
            do.AddReminder,
            st.sampled_from("xy") | ids,
            st.integers(1, 5),
            st.just("the ransom"),
            st.integers(0, 2),
        )
    ],
    do.DropReminder: [st.builds(do.DropReminder, st.sampled_from("xy"))],
    do.SetDay: [st.builds(do.SetDay, st.integers(1, 9))],
    do.BeginEvening: [st.just(do.BeginEvening())],
    do.AddNote: [st.builds(do.AddNote, texts, flag)],
    do.DescribeWound: [st.builds(do.DescribeWound, who, st.just("0.str"), texts, flag)],
    do.WriteEpitaph: [st.builds(do.WriteEpitaph, who, texts)],
    do.WritePrivateNote: [st.builds(do.WritePrivateNote, who, texts)],
}
# Looked up by the engine's own list, so that a new command fails here until it has an example.
command = st.one_of(*(each for kind in get_args(do.Command) for each in BY_KIND[kind]))
commands = st.lists(command, min_size=8, max_size=30)
