"""Dividing a logbook into the parts that a story tells one by one."""

from collections.abc import Sequence

from msgspec import Struct, field

from tracker.engine.history.logbook import DayRecord, Logbook, News, Scene
from tracker.engine.model import commands as do
from tracker.text.recap.travel import manner_of


class Episode(Struct):
    """A leg of like marches, a stay, a fight, a note, or what happened between them."""

    scene: Scene  # the first
    days: list[DayRecord]
    place_before: str  # where the story has left the party
    bound_for: str  # as the story has already said
    is_leg: bool = False  # of marches, or a stay
    news: list[News] = field(default_factory=list)

    @property
    def is_march(self) -> bool:
        return self.is_leg and self.days[0].march is not None

    @property
    def is_stay(self) -> bool:
        return self.is_leg and not self.is_march

    @property
    def is_note(self) -> bool:
        return isinstance(self.scene.command, do.AddNote)

    @property
    def place(self) -> str:
        """Where it took place. The night may name the place of a day without a march."""
        day = self.days[0]
        named = day.night.where if day.night and not day.marched else ""
        return named or self.scene.place


def episodes_of(book: Logbook) -> list[Episode]:
    episodes: list[Episode] = []
    place = bound_for = ""
    for day in book.days:
        for scene in day.scenes:
            if isinstance(scene.command, do.Arrive):
                has_moved = scene.place or any(each.is_leg for each in episodes)
                if has_moved and scene.command.where not in ("", place):
                    episodes.append(Episode(scene, [day], place, bound_for))
                    place = scene.command.where
                continue
            is_a_halt = isinstance(scene.command, do.Night) and not day.marched
            episode = _stay_that_goes_on(episodes, day) if is_a_halt else None
            is_leg = episode is not None or _is_a_day_of_travel(scene, day)
            if episode is None and episodes and _goes_on(episodes[-1], scene, day, is_leg):
                episode = episodes[-1]
            if episode is None:
                if not (is_leg or scene.news or scene.hits or _stands_alone(scene)):
                    continue
                episodes.append(episode := Episode(scene, [day], place, bound_for, is_leg))
            elif is_leg or isinstance(scene.command, do.Meanwhile):
                episode.days.append(day)
            episode.news += scene.news
            if is_leg or scene.strikes_the_party:
                place = day.place if is_leg else episode.place
            elif scene.hits or isinstance(scene.command, do.Meanwhile):
                place = ""  # "there" would now mean where they were
            if is_leg and day.march:
                bound_for = day.here.destination
    return episodes


def _stands_alone(scene: Scene) -> bool:
    return isinstance(scene.command, do.AddNote | do.Meanwhile | do.Arrive)


def _is_a_day_of_travel(scene: Scene, day: DayRecord) -> bool:
    """Return whether this scene stands for its day among the legs of the journey.

    A day without a march does not if it has blows and is no rest, since they tell it.
    """
    if isinstance(scene.command, do.Night) and not day.marched:
        return scene.command.rest or not any(each.strikes_the_party for each in day.scenes)
    return isinstance(scene.command, do.March)


def _stay_that_goes_on(episodes: list[Episode], day: DayRecord) -> Episode | None:
    """Return the stay that this day lengthens, having moved the news since then into it.

    A fight ends a stay, but a single blow of which nothing came does not.
    """
    since = []
    for stay in reversed(episodes):
        if stay.is_leg or (stay.scene.strikes_the_party and (stay.news or stay.scene.is_fight)):
            break
        since.append(stay)
    else:
        return None
    if not stay.is_stay or not _follows(stay.days[-1], day):
        return None
    del episodes[len(episodes) - len(since) :]
    for each in reversed(since):
        if each.scene.hits or _stands_alone(each.scene):
            episodes.append(each)
        else:
            stay.news += each.news
    return stay


def _follows(latest: DayRecord, day: DayRecord) -> bool:
    return latest.day + 1 == day.day and manner_of(latest) == manner_of(day)


def _goes_on(last: Episode, scene: Scene, day: DayRecord, is_leg: bool) -> bool:
    """Return whether this scene belongs to the episode before it."""
    latest, before, command = last.days[-1], last.scene.command, scene.command
    if is_leg:
        is_alike = last.is_march and _follows(latest, day) and last.scene.party == scene.party
        return is_alike and not _ends_by_arriving(last.days, day)
    if isinstance(command, do.Meanwhile):
        return isinstance(before, do.Meanwhile) and before.members == command.members
    if latest is not day or scene.hits or _stands_alone(scene) or _stands_alone(last.scene):
        return False
    return isinstance(command, do.Night) or not last.is_leg


def _ends_by_arriving(leg: Sequence[DayRecord], next_day: DayRecord) -> bool:
    """Return whether a leg ends with its last day. It goes on where every day has a place."""
    return bool(leg[-1].place) and not all(day.place for day in (*leg[-2:], next_day))
