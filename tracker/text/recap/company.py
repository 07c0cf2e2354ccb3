"""Who set out, and who joined the party or left it afterwards."""

from collections.abc import Sequence

from tracker.engine.bidi import isolated
from tracker.engine.model import events as ev
from tracker.engine.model.member_sheet import Field
from tracker.engine.model.state import Status
from tracker.text.recap.cast import Cast, Fate
from tracker.text.vocabulary import listed

_MOST_SETTING_OUT = 12  # who are named


class Company:
    """Follows the party through a story, and names each change in it once."""

    def __init__(self, cast: Cast) -> None:
        self._cast = cast
        self._told: Sequence[str] = ()
        self._has_been_with: set[str] = set()
        events = [news.event for news in cast.book.news]
        self._raised = {event.member for event in events if isinstance(event, ev.Revived)}
        self._parted = {
            event.member
            for event in events
            if isinstance(event, ev.Edited) and event.field is Field.STATUS
            if event.after in (Status.DEAD, Status.AWAY, Status.IN_CARE)
        }

    def news(self, party: Sequence[str], leaving: str = "") -> str:
        """Name the party, or say how it has changed. It may be `leaving` a place to march."""
        before = self._told
        if not party or party == before:
            return ""
        told = self._changes(before, party) if before else self._setting_out(party, leaving)
        self._told = party
        self._has_been_with.update(party)
        return told

    def last_news(self) -> str:
        """Say how the party stands at the end, if that has not been said."""
        book = self._cast.book
        party = tuple(m.id for m in book.state.members if m.with_party and book.tells_of(m.id))
        return self.news(party)

    def _setting_out(self, party: Sequence[str], leaving: str) -> str:
        names = listed(self._cast.names(party), _MOST_SETTING_OUT)
        if leaving:
            return f"{names} set out from {isolated(leaving)}."
        return "" if self._cast.book.is_of_a_few or not party[1:] else f"The party was {names}."

    def _changes(self, before: Sequence[str], party: Sequence[str]) -> str:
        """Tell who came and who left. A death, a raising and going away are news of their own."""
        book, fates = self._cast.book, {}
        for who in party:
            if who not in before and who not in self._raised:
                fates[who] = Fate(f"{'re' if who in self._has_been_with else ''}joined the party")
        for who in before:
            if who not in party and who not in self._parted:
                is_kept = book.state.find(who) is not None
                fates[who] = Fate("stayed behind" if is_kept else "left the party")
        return " ".join(self._cast.sentences(fates))
