"""How a member who is away spent their last day, which is what Meanwhile first offers."""

from tracker.engine.model.commands import March, Meanwhile, Night
from tracker.engine.model.day import Day
from tracker.engine.model.state import Member
from tracker.engine.rules.checks import marches
from tracker.engine.rules.night import night_of
from tracker.storage.journal import Journal


def last_day_of(member: Member, journal: Journal) -> Day | None:
    """Return their latest day apart or, if they have had none yet, their last with the party."""
    apart = journal.last_day_apart(member.id)
    if apart and isinstance(apart.command, Meanwhile):
        then = journal.state_before(apart.position + 1).find(member.id)
        if then and then.own_day == member.own_day:
            return Day(apart.command.march, apart.command.night)
    match journal.travel_on((member.own_day or 0) - 1):
        case [*earlier, last] if isinstance(last.command, Night):
            then = journal.state_before(last.position).find(member.id) or member
            march = next((e.command for e in earlier if isinstance(e.command, March)), None)
            return Day(march if marches(then) else None, night_of(then, last.command))
    return None
