"""The journey in words: miles, food, checks, and why a step stopped."""

import re
from collections.abc import Sequence

from tracker.engine.bidi import isolated
from tracker.engine.dice import Purpose
from tracker.engine.model import events as ev
from tracker.engine.model.land import Camp
from tracker.engine.model.state import State
from tracker.engine.rules.rations import days_of_food, mouths, rations_for
from tracker.engine.travel.day_choices import TravelChoices
from tracker.engine.travel.stops import Stop
from tracker.text.spans import Span, Spans, Style
from tracker.text.vocabulary import MODIFIERS, counted, listed

_STOPS = {
    Stop.ENCOUNTER: "there is an encounter",
    Stop.LAID_OUT: "someone is laid out",
    Stop.GOING_SHORT: "the food has run out",
    Stop.REMINDER: "a reminder is due",
    Stop.CONDITION_OVER: "a condition has worn off",
}
SECRET_CHECKS = {
    Purpose.ENCOUNTER: ("no encounter", "ENCOUNTER"),
    Purpose.LOST: ("not lost", "LOST"),
}
"""By die: what it is called when it does not come up, and when it does."""
CHANGED_SECRET_CHECKS = {
    Purpose.ENCOUNTER: ("there is no longer an encounter", "there is now an encounter"),
    Purpose.LOST: ("the party is no longer lost", "the party is now lost"),
}
JOURNEY_SETTINGS = {
    "pace": "Pace",
    "kilometres": "Kilometres",
    "hex_miles": "Hex",
    "rations": "Rations",
    "encounters": "Check for encounters",
    "lost": "Check for getting lost",
}


def unit_name(kilometres: bool) -> str:
    return "km" if kilometres else "miles"


def distance(miles: int, kilometres: bool) -> str:
    return counted(miles, "km", "km") if kilometres else counted(miles, "mile")


def in_the_other_unit(searched: str, kilometres: bool) -> str:
    """Return a search as it would read before the unit was renamed. Blank if it names no unit."""
    unit, other = (r"km", "mile") if kilometres else (r"miles?", "km")
    text, count = re.subn(rf"\b{unit}\b", other, searched, flags=re.IGNORECASE)
    return text if count else ""


def setting_value(value: int | bool | None) -> str:
    return "on" if value is True else "off" if value is None or value is False else f"{value:,}"


def food(state: State, *, briefly: bool = False) -> str:
    """Say how long the rations last, or how long the party has gone short.

    It is blank if rations are not counted.
    """
    rations, days = state.journey.rations, days_of_food(state)
    if rations is None:
        return ""
    if days and briefly:
        return counted(days, "day")
    if days:
        return "1 day's food" if days == 1 else f"{days:,} days' food"
    store = counted(rations, "ration") if rations else "no food"
    if not state.hungry_days:
        return store
    hunger = counted(int(state.hungry_days), "hungry day")
    return hunger if briefly else f"{store} after {hunger}"


def food_detail(state: State) -> str:
    eat = counted(mouths(state), "member eats", "members eat")
    return f"{counted(state.journey.rations or 0, 'ration')}. {eat} one each night in the wild."


def food_warning(state: State, camp: Camp, nights: int) -> str:
    """Return a warning if so many nights there would eat more than is carried, or a blank."""
    carried, needed = state.journey.rations, nights * rations_for(state, camp)
    if carried is None or needed <= carried:
        return ""
    return f"That takes {counted(needed, 'ration')}, and the party carries {carried:,}."


def announcement(event: ev.Event) -> Spans:
    """Return an alarm for an event that the GM must not miss, or nothing for any other."""
    match event:
        case ev.SecretCheckRolled(comes_up=True):
            return [Span(SECRET_CHECKS[event.purpose][True], Style.ALARM)]
        case ev.RationsEaten(short=short) if short:
            hungry = f" {counted(short, 'goes', 'go')} hungry"
            return [Span("OUT OF FOOD", Style.ALARM), Span(hungry, Style.HARM)]
        case ev.ReminderDue():
            times = [Span(f" ({event.times:,} times)")] if event.times > 1 else []
            return [*reminder(event.text), *times]
    return []


def reminder(text: str) -> Spans:
    return [Span("REMINDER", Style.ALARM), Span(f" {isolated(text)}", Style.STRONG)]


def how_often(every: int, unit: str = "day") -> str:
    return "once" if not every else f"every {unit}" if every == 1 else f"every {every:,} {unit}s"


def why_stopped(stops: Sequence[Stop], days_left: int) -> str:
    """Say why a step stopped early, or return a blank if no days are left."""
    reasons = [_STOPS[stop] for stop in stops if stop is not Stop.LOST]  # which has its own notice
    return f"Stopped early: {listed(reasons)}." if reasons and days_left else ""


def days_waiting(choices: TravelChoices, state: State) -> str:
    trip = choices.trips.waiting(state)
    if trip is None:
        return ""
    left = trip.days_left(state)
    route = f" of “{isolated(trip.route)}”" if trip.route else ""
    march = left[0].march
    first = f"a march, in {march.terrain.label}" if march else "a day without a march"
    return f"Play the {counted(len(left), 'day')}{route} still to go. The next is {first}."


def options_set(choices: TravelChoices, state: State) -> list[str]:
    """Name the rare travel choices that are set and that apply today."""
    march, night = choices.today(state)
    names = [member.label for member in state.members if member.id in night.up]
    has_own_miles = choices.miles is not None and not choices.has_planned_miles(state)
    is_exposed = night.camp is Camp.EXPOSED
    options = {
        distance(choices.miles or 0, state.journey.kilometres): march and has_own_miles,
        MODIFIERS[choices.modifier]: march and march.modifier,
        f"{night.weather and night.weather.label} at night": night.weather and is_exposed,
        "Night's weather rolled": night.roll_weather and is_exposed and (march or state.marched),
        "No sleep": night.broken,
        "Safe day": night.safe_day,
        f"Out of bed: {listed(names or [''], 3)}": names,
    }
    return [text for text, is_set in options.items() if is_set]
