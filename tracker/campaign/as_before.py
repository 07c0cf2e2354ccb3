"""What the window offers first, because it is what was done before."""

from collections import Counter

from tracker.engine.model.commands import Magic, March, Meanwhile, Night, Source, Throw
from tracker.engine.model.day import Day
from tracker.engine.model.events import Edited
from tracker.engine.model.member_sheet import Field
from tracker.engine.model.state import Member
from tracker.engine.rules.checks import marches
from tracker.engine.rules.night import night_of
from tracker.storage.journal import Journal

_USUAL_SOURCES = Source.CURE_LIGHT_WOUNDS, Source.POTION_OF_HEALING, Source.CURE_SERIOUS_WOUNDS


def last_day_of(member: Member, journal: Journal) -> Day | None:
    """Return an away member's latest day apart or, before any, their last with the party."""
    for apart in journal.recent_of(Meanwhile):
        if isinstance(apart.command, Meanwhile) and member.id in apart.command.members:
            then = journal.state_before(apart.position + 1).find(member.id)
            if then and then.own_day == member.own_day:
                return Day(apart.command.march, apart.command.night)
            break
    match journal.travel_on((member.own_day or 0) - 1):
        case [*earlier, last] if isinstance(last.command, Night):
            then = journal.state_before(last.position).find(member.id) or member
            march = next((e.command for e in earlier if isinstance(e.command, March)), None)
            return Day(march if marches(then) else None, night_of(then, last.command))
    return None


def usual_magic(journal: Journal) -> dict[Source, Throw | None]:
    """Return every source of magic, the most used first, with the dice that it last had."""
    used = [each.command for each in journal.recent_of(Magic) if isinstance(each.command, Magic)]
    uses = Counter(magic.source for magic in used)
    dice = {magic.source: magic.wear for magic in used[::-1] if isinstance(magic.wear, Throw)}
    ranked = sorted(Source, key=lambda source: (-uses[source], source not in _USUAL_SOURCES))
    return {source: dice.get(source) for source in ranked}


def hit_points_of_level(member: Member, journal: Journal) -> int | None:
    """Return what a member's present level added to their maximum, if the journal has it."""
    for entry in journal.levels_gained(member.id):
        edits = {e.field: (e.before, e.after) for e in entry.events if isinstance(e, Edited)}
        match edits.get(Field.LEVEL), edits.get(Field.MAX_HP):
            case (old, int(new)), (int(before), int(after)) if new == member.level:
                return after - before if (old or 0) == new - 1 and after > before else None
    return None
