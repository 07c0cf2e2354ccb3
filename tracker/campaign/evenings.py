"""Where evenings of play begin."""

from datetime import datetime, timedelta
from itertools import takewhile

from msgspec.structs import replace

from tracker.engine.history.news import makes_a_recap
from tracker.engine.model.commands import BeginEvening, Hit, March, Night
from tracker.engine.play import Entry
from tracker.storage.journal import Journal

_PLAY = (March, Night, Hit)
_LULL = timedelta(hours=6)


def local_time() -> datetime:
    return datetime.now().astimezone()


class Timekeeper:
    """Gives the entries of one step their time, and finds whether one begins an evening."""

    def __init__(self, journal: Journal, now: datetime) -> None:
        self._journal = journal
        self._time = now.isoformat(timespec="seconds")
        self._has_played = False
        self.earlier_opener: int | None = None  # a position, if the evening begins before the step

    def stamped(self, entry: Entry) -> Entry:
        begins = isinstance(entry.command, BeginEvening)
        if isinstance(entry.command, _PLAY) and not self._has_played:
            self._has_played, begins = True, self._ends_a_lull()
            self.earlier_opener = self._first_of_the_lead_in() if begins else None
            begins = begins and self.earlier_opener is None
        return replace(entry, time=self._time, begins_evening=begins)

    def _first_of_the_lead_in(self) -> int | None:
        """Return the position of the first news from the last six hours, if there is any.

        What was entered nearer to the last play than to now stays with that play.
        """
        within, played = _LULL, self._journal.last_of(*_PLAY)
        if played and played.time:
            within = min(within, _between(played.time, self._time) / 2)
        earlier = self._journal.summaries_before(self._journal.end)
        recent = takewhile(lambda each: _are_close(each.time, self._time, within), earlier)
        return min((each.position for each in recent if makes_a_recap(each)), default=None)

    def _ends_a_lull(self) -> bool:
        """Return whether six hours have passed without play. Undone play does not count."""
        evening = self._journal.evening_at(self._journal.end)
        if evening and _are_close(evening.time, self._time):
            return False
        played = self._journal.last_of(*_PLAY)
        return not (played and _are_close(played.time, self._time))


def in_its_evening(new: Entry, old: Entry, lost_opener: Entry | None) -> Entry:
    """Return a replayed entry with the time and the evening that it had before.

    If the entry that opened its evening has just been taken out, it opens the evening instead.
    """
    takes_over = lost_opener is not None and _are_close(lost_opener.time, old.time)
    return replace(new, time=old.time, begins_evening=old.begins_evening or takes_over)


def opens_with_play(entry: Entry) -> bool:
    """Return whether an evening began with this entry, and should outlast its removal.

    One that the GM merely announced should not.
    """
    return entry.begins_evening and not isinstance(entry.command, BeginEvening)


def _are_close(time: str, other: str, within: timedelta = _LULL) -> bool:
    if not (time and other):
        return time == other
    return _between(time, other) < within


def _between(time: str, other: str) -> timedelta:
    return abs(datetime.fromisoformat(time) - datetime.fromisoformat(other))
