"""Where the party is, and how far it has to go, in words."""

from tracker.engine.bidi import isolated
from tracker.engine.model import events as ev
from tracker.engine.model.state import State, Whereabouts
from tracker.engine.model.trips import Trip
from tracker.engine.travel.days_left import progress_of
from tracker.text import journey
from tracker.text.dates import capitalised
from tracker.text.vocabulary import counted


def place_phrase(here: Whereabouts, kilometres: bool) -> str:
    """Say where the party is, as the words after "it is". Blank if no place was ever named."""
    if here.is_there:
        return f"at {isolated(here.last_place)}"
    if here.destination:
        return f"on the way to {isolated(here.destination)}"
    if not here.last_place:
        return ""
    far = f"{journey.distance(here.miles_on, kilometres)} on from" if here.miles_on else "past"
    return f"{far} {isolated(here.last_place)}"


def place_in_brief(here: Whereabouts) -> str:
    """Say where the party is in the fewest words, as in "To the Tower"."""
    if here.destination:
        return f"To {isolated(here.destination)}"
    lead = "At" if here.is_there else "Past"
    return f"{lead} {isolated(here.last_place)}" if here.last_place else ""


def dateline_facts(state: State) -> tuple[str, str, str]:
    """Return the place, the miles since the last secure night, and the food. Any may be blank.

    Those miles are left out where the place has miles of its own.
    """
    here, kilometres = state.whereabouts, state.journey.kilometres
    has_own_miles = here.last_place and here.miles_on and not here.destination
    counts_miles = state.journey.pace and not has_own_miles
    miles = f"{journey.distance(state.miles_out, kilometres)} out" if counts_miles else ""
    return capitalised(place_phrase(here, kilometres)), miles, journey.food(state)


def arrival_phrase(arrival: ev.Arrived) -> str:
    return f"{'passes' if arrival.goes_on else 'arrives at'} {isolated(arrival.place)}"


def progress_text(trip: Trip, state: State) -> tuple[str, str]:
    """Say how much of a trip is done and how much is to go, as in "48 of 72 miles"."""
    done, left, miles_done, miles_left = progress_of(trip, state)
    to_go = f"{counted(left, 'day')} to go"
    if miles := miles_done + miles_left:
        return f"{miles_done:,} of {journey.distance(miles, state.journey.kilometres)}", to_go
    is_rest = all(day.night.rest for _, day in trip.runs)
    return f"{done} of {counted(done + left, 'day')}{' of rest' if is_rest else ''}", to_go
