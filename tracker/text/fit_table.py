"""Days of rest until each member is fit again, with columns that say the same merged."""

from collections import defaultdict
from collections.abc import Sequence

from tracker.engine.model.calendar import Calendar
from tracker.engine.model.state import State
from tracker.engine.rules.time_to_heal import Lodging, fit_on, party_fit_after, rest_needed
from tracker.text.dates import capitalised, day_ahead
from tracker.text.vocabulary import counted

_PLACES = {Lodging.CAMP: "in camp", Lodging.INN: "at an inn", Lodging.PHYSICIAN: "with a physician"}
_HEALED = "hit points full", "wounds gone"  # in the order of a `Fit`


def fit_table(state: State, calendar: Calendar | None) -> tuple[list[str], list[list[str]]]:
    """Return the table's headings, and a row for the whole party and each living member."""
    alike = defaultdict[tuple[str, ...], list[tuple[str, Lodging]]](list)
    for part, title in enumerate(_HEALED):
        for place in Lodging:
            alike[_column(state, calendar, place, part)].append((title, place))
    names = ["The whole party", *(member.label for member in state.living)]
    rows = [list(row) for row in zip(names, *alike, strict=True)]
    return ["\nMember", *map(_heading, alike.values())], rows


def _column(state: State, calendar: Calendar | None, place: Lodging, part: int) -> tuple[str, ...]:
    def cell(days: int, morning: int | None) -> str:
        date = f", {day_ahead(morning, state.day, calendar)}" if calendar and morning else ""
        return counted(days, "day") + date if days else "now"

    night = place.value
    mornings = {m.id: fit_on(state, m, night)[part] for m in state.in_play}
    party = cell(party_fit_after(state, night)[part], max(mornings.values(), default=None))
    waits = ((m.id, rest_needed(state, m, night)[part]) for m in state.living)
    return party, *(cell(days, mornings.get(who)) for who, days in waits)


def _heading(columns: Sequence[tuple[str, Lodging]]) -> str:
    by_places = defaultdict[str, list[str]](list)
    for title in dict.fromkeys(title for title, _ in columns):
        places = [_PLACES[place] for each, place in columns if each == title]
        by_places["anywhere" if len(places) == len(_PLACES) else " or ".join(places)].append(title)
    return ";\n".join(f"{capitalised(', '.join(t))}\n{where}" for where, t in by_places.items())
