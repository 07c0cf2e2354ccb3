"""One scene of a recap as one line. The GM's words stand in brackets, quotation marks or a label.

"Fight (wight). Hrolf lost a level and was wounded (STR −1). Paralysed: Ilsabet. Wat died."
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import groupby, takewhile
from typing import NamedTuple

from msgspec.structs import replace

from tracker.engine.bidi import isolated, without_isolates
from tracker.engine.history.chronicle import Chronicle
from tracker.engine.history.logbook import Logbook, Scene
from tracker.engine.history.news import News
from tracker.engine.model import commands as do
from tracker.engine.model import events as ev
from tracker.engine.model.state import Stat
from tracker.engine.rules.magic import POWERS
from tracker.text.dates import capitalised
from tracker.text.life_changes import verb_for
from tracker.text.recap.headings import days_of_rest, ground_of
from tracker.text.vocabulary import listed, signed


class _Fate(NamedTuple):
    """What a member did or suffered, as the words after their name."""

    words: str
    is_passive: bool = False  # so that "was" or "were" comes first
    is_each: bool = False  # so that "each" follows it, if it is said of several


class _Sentence(NamedTuple):
    """One sentence of a line. Neighbours with the same fates are told together."""

    place: int  # among the scene's news
    who: str  # a member's name; blank if the words are the whole sentence
    fates: tuple[_Fate, ...]


class _Label(NamedTuple):
    """What members must share to be listed under one condition."""

    name: str
    is_end: bool
    bout: int  # how many times it has ended for them already


class SceneTeller:
    """Tells a logbook's scenes, which it must be given in order."""

    def __init__(self, book: Logbook, chronicles: Mapping[str, Chronicle]) -> None:
        self._book, self._chronicles = book, chronicles
        self._scars_told: set[tuple[str, str]] = set()

    def lines_for(self, scene: Scene) -> list[str]:
        """Tell a scene, in one line as a rule. Any line may be blank."""
        match scene.commands[0]:
            case do.AddNote(text=text):
                return [isolated(text.strip())]
            case do.Magic() as magic:
                return [self._healing(scene, magic)]
            case do.DescribeWound() as described:
                return [self._scar(described)]
        causes = _causes(scene)
        if len(scene.hits) > 1 or scene.goes_on:
            fight = "Fight, continued" if scene.goes_on else "Fight"
            return [f"{fight}{_in_brackets(', '.join(causes))}. {self._told(scene)}".strip()]
        if not causes:
            return [f"{self._meanwhile(scene)} {self._told(scene)}".strip()]
        # One blow may be a trap or a fall, so it is no fight, and its label covers only its work.
        own = list(takewhile(partial(_is_the_work_of, scene.hits[0]), scene.news))
        told = self._told(replace(scene, news=own))
        rest = self._told(Scene(scene.before, news=scene.news[len(own) :]))
        return [told and f"{_as_label(causes[0])}: {told}", rest]

    def _told(self, scene: Scene) -> str:
        sentences = [*self._moves(scene), *self._conditions(scene), *self._fates(scene)]
        return " ".join(_in_words(sorted(sentences, key=lambda each: each.place)))

    def _name(self, member_id: str) -> str:
        return self._book.members[member_id].label

    def _healing(self, scene: Scene, magic: do.Magic) -> str:
        healed = [news.event for news in scene.news if isinstance(news.event, ev.WoundHealed)]
        points = Counter[Stat]()
        for each in healed:
            points[each.change.stat] += each.change.after - each.change.before
        wounds = "wounds" if len({each.wound for each in healed}) > 1 else "wound"
        still_open = {each.wound for each in healed} - {
            each.wound for each in healed if each.closed
        }
        how = f"{wounds} {'eased' if still_open else 'healed'} ({_by_score(points, +1)})"
        return f"{POWERS[magic.source].title}: {self._name(magic.member)}'s {how}."

    def _scar(self, described: do.DescribeWound) -> str:
        scar = described.member, described.wound
        record = self._chronicles[described.member].wounds.get(described.wound)
        if scar in self._scars_told or not (record and record.scar):
            return ""
        self._scars_told.add(scar)
        look = record.description and f": “{isolated(record.description)}”"
        return f"{self._name(described.member)} will carry a scar{look or '.'}"

    def _meanwhile(self, scene: Scene) -> str:
        """Tell what a group did while it was away. Blank for any other scene."""
        days = [command for command in scene.commands if isinstance(command, do.Meanwhile)]
        if not days:
            return ""
        spells = []
        for (ground, is_rest), alike in groupby(
            days, lambda day: (ground_of(day.march) if day.march else "", day.night.rest)
        ):
            count = len(list(alike))
            length = "a day" if count == 1 else f"{count:,} days"
            spent = f"marched for {length} ({ground})" if ground else f"stayed put for {length}"
            spells.append(f"had {days_of_rest(count)}" if is_rest else spent)
        names = [self._name(who) for who in days[0].members if who in self._book.members]
        return f"Meanwhile, {listed(names, len(names))} {', then '.join(spells)}."

    def _moves(self, scene: Scene) -> Iterator[_Sentence]:
        """Yield who joined the party, left it or came back to it, and when its food ran out."""

        for place, (event, _, before, after) in enumerate(scene.news):
            match event:
                case ev.RationsEaten():
                    yield _Sentence(place, "", (_Fate("The food ran out."),))
                    continue
                case ev.Joined() if after and after.alive:
                    words = "joined the party"
                case ev.Left() if before and before.alive:
                    words = "left the party"
                case ev.Edited() if before and after:
                    verb = verb_for(before.status, after.status)
                    words = verb.past + _in_brackets(isolated(after.away_reason))
                case _:
                    continue
            yield _Sentence(place, self._name(event.member), (_Fate(words),))

    def _conditions(self, scene: Scene) -> Iterator[_Sentence]:
        """Yield a label for each condition that began, drained more or ended, with who had it."""
        places: dict[_Label, tuple[int, str]] = {}  # with the words as they were first typed
        drains = defaultdict[_Label, dict[str, Counter[Stat]]](dict)  # and then by member
        ended = Counter[tuple[str, str]]()  # by member and name
        for place, (event, _, before, after) in enumerate(scene.news):
            if not (isinstance(event, ev.ConditionEvent) and before and after):
                continue
            name, is_end = event.condition.name, isinstance(event, ev.ConditionEnded)
            lost = Counter({s: (before.score(s) or 0) - (after.score(s) or 0) for s in Stat})
            if not is_end and before.condition(name) and not +lost:
                continue
            label = _Label(name.casefold(), is_end, ended[event.member, name.casefold()])
            ended[event.member, label.name] += is_end
            words = f"Ended ({isolated(name)})" if is_end else _as_label(name)
            places.setdefault(label, (place, words))
            drains[label].setdefault(event.member, Counter()).update({} if is_end else +lost)
        for label, (place, words) in places.items():
            theirs = drains[label].items()
            names = [self._name(who) + _in_brackets(_by_score(lost, -1)) for who, lost in theirs]
            yield _Sentence(place, "", (_Fate(f"{words}: {listed(names, len(names))}."),))

    def _fates(self, scene: Scene) -> Iterator[_Sentence]:
        """Yield a sentence for each member who came to harm, changed level or was raised."""
        theirs = defaultdict[str, list[tuple[int, News]]](list)
        for place, news in enumerate(scene.news):
            if isinstance(news.event, ev.MemberEvent):
                theirs[news.event.member].append((place, news))
        for who, placed in theirs.items():
            if fates := _fates_of(placed, scene):
                last = max(fates)
                yield _Sentence(last, self._name(who), tuple(fates[at] for at in sorted(fates)))
                yield from self._epitaph(who, scene.before.day, scene.news[last], len(scene.news))

    def _epitaph(self, who: str, day: int, news: News, place: int) -> Iterator[_Sentence]:
        """Yield a member's epitaph, if this news is the death that it was written for."""
        if isinstance(news.event, ev.Died) and (story := self._chronicles[who]).epitaph:
            lives = [(d, e) for d, e in story.timeline if isinstance(e, ev.Died | ev.Revived)]
            if lives[-1] == (day, news.event):
                words = f"{self._name(who)}'s epitaph: “{isolated(story.epitaph)}”"
                yield _Sentence(place, "", (_Fate(words),))


def _fates_of(placed: Sequence[tuple[int, News]], scene: Scene) -> dict[int, _Fate]:
    """Return what befell one member, by its place in the news. Like things are added up."""
    fates: dict[int, _Fate] = {}
    firsts: dict[object, int] = {}
    wounds, levels_lost = Counter[Stat](), Counter[str]()  # the levels are by cause
    death = max((place for place, news in placed if isinstance(news.event, ev.Died)), default=-1)
    for place, (event, command, before, _) in placed:
        match event:
            case ev.Wounded():
                wounds[event.wound.stat] += event.wound.points
                fate = _Fate(f"wounded ({_by_score(wounds, -1)})", is_passive=True)
                fates[firsts.setdefault(ev.Wounded, place)] = fate
            case ev.LevelLost(cause=cause) if before:
                levels_lost[cause] += (before.level or 0) - event.level
                levels = "a level" if levels_lost[cause] == 1 else f"{levels_lost[cause]} levels"
                fate = _Fate(f"lost {levels}{_own_cause(cause, scene)}")
                fates[firsts.setdefault(cause, place)] = fate
            case ev.LevelGained():
                fate = _Fate(f"reached level {event.level}")
                fates[place if levels_lost else firsts.setdefault(ev.LevelGained, place)] = fate
            case ev.LaidOut() if place > death:
                fate = _Fate(f"laid out{_by_the_journey(command)}", is_passive=True)
                fates[firsts.setdefault(ev.LaidOut, place)] = fate
            case ev.Died():
                fates[place] = _Fate(f"died{_own_cause(event.cause, scene)}")
            case ev.Revived():
                fates[place] = _Fate("returned to life")
    # A blow that stands alone has no "Fight" before it, and so needs something to say.
    if not fates and len(scene.hits) == 1 and not scene.goes_on:
        blows = ((at, news.event) for at, news in placed if isinstance(news.event, ev.Struck))
        return {at: _Fate(f"lost {b.damage} hp", is_each=True) for at, b in blows if b.damage}
    return fates


def _is_the_work_of(hit: do.Hit, news: News) -> bool:
    is_its_kill = isinstance(news.event, ev.Died) and news.event.cause == hit.cause
    return news.command is hit or is_its_kill


def _by_the_journey(command: do.Command) -> str:
    match command:
        case do.March():
            return " by the road"
        case do.Night() | do.Meanwhile(march=None):
            return " by a night in the open"
    return ""


def _causes(scene: Scene) -> list[str]:
    """List the causes of a scene's blows, each once and as it was first typed."""
    typed: dict[str, str] = {}
    for hit in scene.hits:
        typed.setdefault(hit.cause.strip().casefold(), isolated(hit.cause.strip()))
    return list(filter(None, typed.values()))


def _own_cause(cause: str, scene: Scene) -> str:
    """Put a cause in brackets, unless it is the only one that the line starts with."""
    is_told = [each.casefold() for each in _causes(scene)] == [isolated(cause).casefold()]
    return "" if is_told else _in_brackets(isolated(cause))


def _in_words(sentences: Sequence[_Sentence]) -> Iterator[str]:
    for fates, alike in groupby(sentences, lambda each: each.fates):
        names = [sentence.who for sentence in alike if sentence.who]
        if not names:
            yield fates[0].words
            continue
        deeds: list[str] = []
        for is_passive, run in groupby(fates, lambda fate: fate.is_passive):
            words = [fate.words for fate in run]
            was = "were" if names[1:] else "was"
            deeds += [f"{was} {' and '.join(words)}"] if is_passive else words
        *first, last = deeds
        comma = "," if len(fates) > 2 else ""
        told = f"{', '.join(first)}{comma} and {last}" if first else last
        each = " each" if names[1:] and fates[-1].is_each else ""
        yield f"{listed(names, len(names))} {told}{each}."


def _by_score(points: Counter[Stat], sign: int) -> str:
    return ", ".join(f"{s.name} {signed(sign * points[s])}" for s in Stat if points[s])


def _in_brackets(text: str) -> str:
    return f" ({text})" if text else ""


def _as_label(words: str) -> str:
    """Start some words with a capital, unless the GM has put one elsewhere in the first."""
    bare = without_isolates(words)
    return isolated(capitalised(bare) if bare.partition(" ")[0].islower() else bare)
