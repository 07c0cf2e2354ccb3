"""The parts of a day that a set of travel inputs asks about."""

from enum import Flag, auto

from tracker.engine.model.state import State
from tracker.engine.travel.day_choices import Activity, TravelChoices


class Part(Flag):
    """A part of the day. A correction, for one, is of a march or a night alone."""

    MARCH = auto()
    NIGHT = auto()
    LENGTH = auto()  # how many days
    PLACE = auto()
    WHOLE_DAY = MARCH | NIGHT | LENGTH | PLACE


def is_doing(activity: Activity, choices: TravelChoices, state: State) -> bool:
    return not state.marched and choices.activity is activity
