"""Who is in a recap, and the ways of naming them that its parts share."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple, TypeVar

from tracker.engine.history.chronicle import Chronicle
from tracker.engine.history.logbook import Logbook, News
from tracker.engine.model import events as ev
from tracker.engine.model.calendar import Calendar
from tracker.text.recap.prose import named, stopped

E = TypeVar("E", bound=ev.MemberEvent)
MOST_DETAILED = 3  # of a member's wounds, or of sentences of one kind


class Fate(NamedTuple):
    """What a member did or suffered, as the words after their name."""

    words: str
    is_passive: bool = False  # so that "was" or "were" comes first

    def of(self, names: Sequence[str]) -> str:
        if self.is_passive:
            return named(names, f"was {self.words}", f"were {self.words}")
        return named(names, self.words)


class Cast(NamedTuple):
    """The members of a logbook. Epitaphs and scars are as the GM last wrote them."""

    book: Logbook
    chronicles: Mapping[str, Chronicle]
    calendar: Calendar | None

    def name(self, member_id: str, detail: str = "") -> str:
        label = self.book.members[member_id].label
        return f"{label} ({detail})" if detail else label

    def names(self, member_ids: Iterable[str]) -> list[str]:
        return [self.name(who) for who in dict.fromkeys(member_ids) if who in self.book.members]

    def clauses(self, fates: Mapping[str, Fate]) -> Iterator[str]:
        """Yield a clause for each fate, naming all who share it. `fates` is by member id."""
        for fate in dict.fromkeys(fates.values()):
            yield fate.of(self.names(who for who, theirs in fates.items() if theirs == fate))

    def sentences(self, fates: Mapping[str, Fate]) -> Iterator[str]:
        return map(stopped, self.clauses(fates))


def by_member(news: Iterable[News], kind: type[E]) -> dict[str, list[E]]:
    """Return the events of one kind, by member id."""
    found = defaultdict[str, list[E]](list)
    for each in news:
        if isinstance(each.event, kind):
            found[each.event.member].append(each.event)
    return found


def still_dead(news: Iterable[News]) -> dict[str, News]:
    """Return the death of each member who is dead at the end of this news, by member id."""
    dead = {}
    for each in news:
        if isinstance(each.event, ev.Died):
            dead[each.event.member] = each
        elif isinstance(each.event, ev.Revived):
            dead.pop(each.event.member, None)
    return dead
