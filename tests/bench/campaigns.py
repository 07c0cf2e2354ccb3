"""Long campaigns, played through the real door so that the file is as years of play leave it."""

import random
from contextlib import closing, suppress

from tests.helpers import SWAMP, WOODS, adding, hit, seeded
from tracker.campaign import files
from tracker.campaign.campaign import Campaign
from tracker.engine.errors import Refused
from tracker.engine.model import commands as do
from tracker.engine.model.calendar import GREGORIAN
from tracker.engine.model.day import Day
from tracker.engine.model.land import Camp
from tracker.engine.travel.routes import Leg, Route

NAMES = ("Bran", "Ysa", "Mae", "Cor", "Pip", "Hild", "Odo", "Tam", "Wren", "Moss", "Garr", "Una")
CAUSES = ("orc's axe", "a falling portcullis", "ogre's club, left shoulder", "fireball", "wolf", "")


def build(name, entries):
    scores = {"str": 15, "dex": 13, "con": 12}
    sheets = [
        {"name": who, "class": "Fighter", "level": 3 + n // 2, "max_hp": 22 + 4 * n, **scores}
        for n, who in enumerate(NAMES)
    ]
    chance, dice = random.Random(1), seeded(1)
    setup = [do.ChangeJourney({"pace": 24, "rations": 99_999}), *adding(*sheets)]
    with closing(Campaign(files.create(name, setup, GREGORIAN))) as campaign:
        campaign._database.rows("PRAGMA synchronous = OFF")  # only while building
        campaign.set_routes(
            tuple(Route(f"Route {n}", (Leg(6, SWAMP), Leg(2, None))) for n in "123")
        )
        while campaign.journal.end < entries:
            for step in _a_day(campaign, chance):
                with suppress(Refused):
                    campaign.do(*step, dice=dice)
        return campaign.path


def _a_day(campaign, chance):
    for _ in range(6):
        yield [hit(chance.choice(NAMES), chance.randint(1, 15), cause=chance.choice(CAUSES))]
    yield [do.EndFight()]
    if wounded := [member for member in campaign.state.members if member.wounds]:
        member = max(wounded, key=lambda each: each.points_lost)
        if chance.random() < 0.1:
            yield [do.DescribeWound(member.id, member.wounds[0].id, "a long white seam", True)]
        yield [do.Magic(member.id, do.Source.CURE_CRITICAL_WOUNDS)]
    if chance.random() < 0.2:
        yield [do.AddNote("The ferryman swears that the tower was not there last spring.")]
        yield [do.WritePrivateNote(chance.choice(NAMES), "Owes the guild 300 gp. " * 5)]
    camp = chance.choice([Camp.SHELTERED, Camp.SECURE])
    march = do.March(chance.choice([WOODS, SWAMP]), where="Hex 0412")
    yield Day(march, do.Night(camp)).in_season(campaign.season)
