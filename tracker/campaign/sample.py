"""The sample campaign, which opens after a week of play."""

import random
from contextlib import closing
from pathlib import Path

import msgspec

from tracker.campaign import files
from tracker.campaign.campaign import Campaign
from tracker.engine.dice import RandomDice
from tracker.engine.model.calendar import GREGORIAN, Date
from tracker.engine.model.commands import AddMember, ChangeJourney, Command
from tracker.engine.model.member_sheet import Field, Value
from tracker.engine.replay import in_season
from tracker.storage import bundled


class _Sample(msgspec.Struct):
    name: str
    date: Date
    journey: dict[str, int | bool | None]
    members: list[dict[Field, Value]]  # each one's name is also their id
    seed: int  # of the dice, so that every GM gets the same story
    steps: list[list[Command]]


def create_sample() -> Path:
    """Make a new copy of the sample, play its first week, and return its path."""
    sample = msgspec.json.decode((bundled.FOLDER / "sample.json").read_bytes(), type=_Sample)
    members = (AddMember(str(sheet[Field.NAME]), sheet) for sheet in sample.members)
    setup: list[Command] = [ChangeJourney(sample.journey), *members]
    path = files.create(files.unused_name(sample.name), setup, GREGORIAN.with_date(1, sample.date))
    dice = RandomDice(random.Random(sample.seed).randint)
    with closing(Campaign(path)) as campaign:
        for step in sample.steps:
            campaign.do(*(in_season(command, campaign.season) for command in step), dice=dice)
    return path
