"""Who got up again, whose wounds mended and who is scarred, as a recap tells it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from tracker.engine.dice import Purpose
from tracker.engine.history.logbook import News
from tracker.engine.model import commands as do
from tracker.engine.model import events as ev
from tracker.engine.model.commands import Source
from tracker.text.causes import as_noun
from tracker.text.recap.cast import MOST_DETAILED, Cast, Fate, by_member
from tracker.text.recap.prose import MOST_NAMED, quoting, sentence, stopped
from tracker.text.vocabulary import listed

_UNNAMED_CURE = "?"
_MAGIC = {
    Source.CURE_LIGHT_WOUNDS: "a cure light wounds spell",
    Source.POTION_OF_HEALING: "a potion of healing",
    Source.STAFF_OF_HEALING: "a staff of healing",
    Source.CURE_SERIOUS_WOUNDS: "a cure serious wounds spell",
    Source.POTION_OF_EXTRA_HEALING: "a potion of extra-healing",
    Source.CURE_CRITICAL_WOUNDS: "a cure critical wounds spell",
    Source.HEAL: "a heal spell",
    Source.RING_OF_REGENERATION: "a ring of regeneration",
}


def recoveries(news: Sequence[News], cast: Cast) -> Iterator[str]:
    """Tell how those who were laid out got up, unless they fell again."""
    risen: dict[str, News] = {}
    for each in news:
        if isinstance(each.event, ev.BackUp):
            risen[each.event.member] = each
        elif isinstance(each.event, ev.LaidOut | ev.Died | ev.Revived):
            risen.pop(each.event.member, None)
    by_cure = defaultdict[str, list[str]](list)
    for who, rising in risen.items():
        by_cure[_what_raised(rising)].append(who)
    for cure, members in (by_cure if len(by_cure) <= MOST_DETAILED else {"": list(risen)}).items():
        names = listed(cast.names(members), MOST_NAMED)
        if cure == _UNNAMED_CURE:
            yield f"{Fate('healed', is_passive=True).of(cast.names(members))}, and came round."
        else:
            yield sentence(f"{cure} brought {names} round") if cure else f"{names} came round."


def _what_raised(rising: News) -> str:
    match command := rising.command:
        case do.Magic():
            return _MAGIC[command.source]
        case do.GiveBack():
            return as_noun(command.cause) or _UNNAMED_CURE
        case do.Night() | do.Sleep() | do.Meanwhile():
            return "a night's rest"
    return "first aid" if rising.remedy is Purpose.FIRST_AID else ""


def mended_wounds(news: Sequence[News], cast: Cast) -> Iterator[str]:
    """Tell what mended whose wounds. The bed rest of those who stayed at home is no news."""
    companions, healings = cast.book.companions, defaultdict[str, list[News]](list)
    for each in news:
        if isinstance(each.event, ev.WoundHealed):
            who = each.event.member
            if who in companions or not isinstance(each.command, do.Night):
                healings[who].append(each)
    at_the_end = {each.member.id: each.member for each in news if each.member}
    groups = defaultdict[tuple[str, str], list[str]](list)
    for who, theirs in healings.items():
        verb = "eased" if at_the_end[who].wounds else "mended"
        groups[listed(sorted(set(map(_cure, theirs)))), verb].append(who)
    if len(groups) > MOST_DETAILED:
        yield from cast.sentences(dict.fromkeys(healings, Fate("had wounds tended")))
        return
    for (cure, verb), members in groups.items():
        names, theirs = listed(cast.names(members), MOST_NAMED), healings[members[0]]
        wounds = {event.wound for event in by_member(theirs, ev.WoundHealed)[members[0]]}
        wounds.update(wound.id for wound in at_the_end[members[0]].wounds)
        own = f"{names}'s wounds" if len(wounds) > 1 else f"{names}'s wound"
        yield sentence(f"{cure} {verb} {f'the wounds of {names}' if members[1:] else own}")


def _cure(healing: News) -> str:
    if isinstance(healing.command, do.Magic):
        return _MAGIC[healing.command.source]
    return healing.event.how if isinstance(healing.event, ev.WoundHealed) else ""


def scars(news: Sequence[News], cast: Cast) -> Iterator[str]:
    found = [
        (who, record.description)
        for who, events in by_member(news, ev.WoundDescribed).items()
        for wound in dict.fromkeys(event.wound for event in events if event.scar)
        if (record := cast.chronicles[who].wounds.get(wound)) and record.scar
    ]
    if len(found) > MOST_DETAILED:
        yield from cast.sentences({who: Fate("will carry scars") for who, _ in found})
        return
    for who, look in found:
        yield stopped(quoting(f"{cast.name(who)} will carry a scar", look))
