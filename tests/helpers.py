"""Short ways to say what tests need often."""

import json
import random
from datetime import UTC, datetime
from itertools import count

from msgspec.structs import replace

from tracker.campaign import files
from tracker.engine.dice import RandomDice
from tracker.engine.model import commands as do
from tracker.engine.model.calendar import GREGORIAN, Date
from tracker.engine.model.land import Category, TerrainOrWeather
from tracker.engine.model.member_sheet import Field
from tracker.engine.model.state import Stat, State
from tracker.engine.model.trips import Trip
from tracker.engine.progress import finish
from tracker.engine.step import Step, in_turn
from tracker.engine.travel import playing_days
from tracker.storage import bundled

ODD_NAME = "<b>D&D</b> | Þórr 李"
PLAINS = TerrainOrWeather("Plains", Category.AVERAGE)
WOODS = TerrainOrWeather("Woods", Category.BAD)
SWAMP = TerrainOrWeather("Swamp", Category.WORST)
FAIR = TerrainOrWeather("Fair", Category.AVERAGE)
BLIZZARD = TerrainOrWeather("Blizzard", Category.WORST)
PARTY = (
    {"name": "Ada", "class": "Fighter", "level": 4, "max_hp": 40, "str": 16, "dex": 12, "con": 13},
    {"name": "Bram", "class": "Thief", "level": 2, "max_hp": 12, "str": 9, "dex": 15, "con": 9},
    {"name": "Mule", "max_hp": 9},
)

_ids = count()


def new_id():
    return f"t{next(_ids)}"


def fields(values):
    return {Field(key): value for key, value in values.items()}


def adding(*sheets):
    return [do.AddMember(sheet["name"], fields(sheet)) for sheet in sheets]


def hit(who, damage, *stats, **options):
    return do.Hit(new_id(), (do.Target(who, stats=tuple(map(Stat, stats))),), damage, **options)


def edit(who, **changes):
    return do.EditMember(new_id(), who, fields(changes))


def seeded(seed=0):
    return RandomDice(random.Random(seed).randint)


def always(face):
    return RandomDice(lambda _low, high: min(face, high))


def played(*commands, state=None, dice=None):
    step = Step(state or State(), dice or seeded())
    finish(in_turn(*commands)(step))
    return step.state


def entries(campaign):
    """As the rules gave them, without the time of day."""
    return [untimed(entry) for _, entry in campaign.journal.read(0, campaign.journal.end)]


def untimed(entry):
    return replace(entry, time="", begins_evening=False)


def corrected(campaign, position, command, dice=None):
    correction = campaign.correction(position, command)
    while not correction.done:
        correction.advance(dice or seeded())
    return correction


def resolve(campaign, dice=None, guided=None, until=None, **choices):
    """Choose, and press Resolve. `guided` has the days, from 0, on which the guide succeeds."""
    campaign.choose(replace(campaign.choices, **choices))
    days = playing_days.chosen_days(campaign.choices, campaign.state)
    days = [day.with_march(guide=n in guided) for n, day in enumerate(days)] if guided else days
    plan = playing_days.resolve(
        campaign.choices, campaign.state, Trip.of(new_id(), days, until=until), campaign.calendar
    )
    return finish(campaign.run(plan, dice or seeded()))


def plain_sample():
    """The sample party with just the two house rules."""
    return _sample_party()


def travelling_sample():
    """The sample party on its first morning, with a calendar, miles and rations."""
    journey = do.ChangeJourney({"pace": 24, "rations": 98})
    return _sample_party(journey, calendar=GREGORIAN.with_date(1, Date(1200, 3, 14)))


def _sample_party(*first, calendar=None):
    sample = json.loads((bundled.FOLDER / "sample.json").read_bytes())
    members = (do.AddMember(new_id(), fields(sheet)) for sheet in sample["members"])
    return files.create(sample["name"], [*first, *members], calendar)


def at(campaign, day, hour=19):
    """Set the GM's clock to this day of December 2026."""
    campaign.clock = lambda: datetime(2026, 12, day, hour, tzinfo=UTC)
