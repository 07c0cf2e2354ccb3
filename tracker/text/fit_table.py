"""Days of rest until each member is fit again, with columns that say the same merged."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import compress

from tracker.engine.model.calendar import Calendar
from tracker.engine.model.state import State
from tracker.engine.rules.time_to_heal import (
    Lodging,
    fit_on,
    never_heals,
    party_fit_after,
    rest_needed,
)
from tracker.text.dates import capitalised, day_ahead
from tracker.text.vocabulary import counted

_PLACES = {Lodging.CAMP: "in camp", Lodging.INN: "at an inn", Lodging.PHYSICIAN: "with a physician"}
_NEVER = "not by rest"
_HEALED = "hit points full", "wounds gone", "conditions over"  # in the order of a `Fit`


def fit_table(state: State, calendar: Calendar | None) -> tuple[list[str], list[list[str]]]:
    """Return the table's headings, and a row for the whole party and each living member."""
    alike = defaultdict[tuple[str, ...], list[tuple[str, Lodging]]](list)
    has_wounds = state.rules.wounds or any(member.wounds for member in state.living)
    waits = (rest_needed(state, member, Lodging.INN.value) for member in state.living)
    is_shown = True, has_wounds, any(wait.conditions for wait in waits)
    for part, title in compress(enumerate(_HEALED), is_shown):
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
    cells = {m: cell(rest_needed(state, m, night)[part], mornings.get(m.id)) for m in state.living}
    for member in cells:
        is_stuck, has_no_end = never_heals(member), any(not c.clock for c in member.conditions)
        is_hurt = member.hp < member.max_hp
        if (is_stuck and is_hurt, is_stuck and bool(member.wounds), has_no_end)[part]:
            cells[member] = _NEVER
    if any(text == _NEVER for member, text in cells.items() if member.in_play):
        party = f"{party}, but not all"
    return party, *cells.values()


def _heading(columns: Sequence[tuple[str, Lodging]]) -> str:
    by_places = defaultdict[str, list[str]](list)
    for title in dict.fromkeys(title for title, _ in columns):
        places = [_PLACES[place] for each, place in columns if each == title]
        by_places["anywhere" if len(places) == len(_PLACES) else " or ".join(places)].append(title)
    return ";\n".join(f"{capitalised(', '.join(t))}\n{where}" for where, t in by_places.items())
