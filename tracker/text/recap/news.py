"""What befell the members, as a recap tells it: no dice, and like things in one sentence."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from typing import NamedTuple, TypeVar

from msgspec.structs import replace

from tracker.engine.bidi import isolated
from tracker.engine.history.chronicle import Chronicle
from tracker.engine.history.logbook import News
from tracker.engine.model import events as ev
from tracker.engine.model.calendar import Calendar
from tracker.engine.model.commands import AddMember, EditMember, Hit, Magic, Source
from tracker.engine.model.member_sheet import Field
from tracker.engine.model.state import Clock, Condition, Member, Wound
from tracker.text.conditions import drain_text, is_adjective
from tracker.text.dates import day_name
from tracker.text.life_changes import status_change_in
from tracker.text.recap.prose import (
    MOST_NAMED,
    commonest,
    in_words,
    named,
    quote,
    quoting,
    sentence,
    so_many,
    stopped,
    weather_noun,
)
from tracker.text.vocabulary import listed, signed

E = TypeVar("E", bound=ev.MemberEvent)
_MOST_DETAILED = 3  # of a member's wounds, or of ways of healing
_MAGIC = {
    Source.CURE_LIGHT_WOUNDS: "cure light wounds",
    Source.POTION_OF_HEALING: "a potion of healing",
    Source.STAFF_OF_HEALING: "a staff of healing",
    Source.CURE_SERIOUS_WOUNDS: "cure serious wounds",
    Source.POTION_OF_EXTRA_HEALING: "a potion of extra-healing",
    Source.CURE_CRITICAL_WOUNDS: "cure critical wounds",
    Source.HEAL: "a heal spell",
    Source.RING_OF_REGENERATION: "a ring of regeneration",
}


class _Fate(NamedTuple):
    """What a member did or suffered, as the words after their name."""

    words: str
    is_passive: bool = False  # so that "was" or "were" comes first

    def of(self, names: Sequence[str]) -> str:
        if self.is_passive:
            return named(names, f"was {self.words}", f"were {self.words}")
        return named(names, self.words)


_DIED = _Fate("died")


class Cast(NamedTuple):
    """Who is in the story. Epitaphs and scars are as the GM last wrote them."""

    members: Mapping[str, Member]
    chronicles: Mapping[str, Chronicle]
    calendar: Calendar | None


class NewsTeller(NamedTuple):
    """Turns the news of one scene, or of a whole period, into sentences."""

    news: Sequence[News]
    cast: Cast
    dated: bool = False  # whether a death needs its day
    known_cause: str = ""  # which need not be said again
    on_the_road: bool = False
    blows: Sequence[Hit] = ()  # of the fight that it is about
    is_the_beginning: bool = False

    def topics(self) -> list[str]:
        """Return a sentence or several for each topic that has any news, apart from deaths."""
        told = (
            *(self._joined(), self._hardships(), self._wounded(), self._laid_out()),
            self._conditions(),
            *(self._raised(), self._healed(), self._scarred(), self._levels(), self._moves()),
        )
        return [text for sentences in told if (text := " ".join(sentences))]

    def deaths(self) -> str:
        """Tell of those who are dead at the end. An epitaph goes with a member's last death."""
        fates, inscribed = dict[str, _Fate](), list[str]()
        for who, day in self._dead.items():
            fate, story = self._manner_of_death(who, day), self.cast.chronicles[who]
            is_last = day == [d for d, event in story.timeline if isinstance(event, ev.Died)][-1]
            if story.epitaph and is_last and len(inscribed) < MOST_NAMED:
                epitaph = stopped(f"The epitaph reads {quote(story.epitaph)}")
                inscribed.append(f"{fate.of([self._name(who)])}. {epitaph}")
            else:
                fates[who] = fate
        return " ".join(
            [*inscribed, *self._together(_if_few(fates) or dict.fromkeys(fates, _DIED))]
        )

    @property
    def _dead(self) -> dict[str, int]:
        """The day on which each of those who are still dead died, by member id."""
        dead = {}
        for day, event, *_ in self.news:
            if isinstance(event, ev.Died):
                dead[event.member] = day
            elif isinstance(event, ev.Revived):
                dead.pop(event.member, None)
        return dead

    @property
    def _killed(self) -> set[str]:
        """The ids of those who died of this fight's blows, whose wounds then need no telling."""
        struck = {target.member for blow in self.blows for target in blow.targets}
        deaths = (news.member for news in self.news if isinstance(news.event, ev.Died))
        return {m.id for m in deaths if m and m.hp <= 0} & struck & self._dead.keys()

    def _manner_of_death(self, who: str, day: int) -> _Fate:
        when = f" on {day_name(day, self.cast.calendar, year=False)}" if self.dated else ""
        if cause := self._of(ev.Died)[who][-1].cause:
            why = f" ({isolated(cause)})" if cause != self.known_cause else ""
            is_killed = who in self._killed
            return _Fate(f"{'killed' if is_killed else 'died'}{when}{why}", is_passive=is_killed)
        if who in self._killed:
            *_, last = (b for b in self.blows if any(t.member == who for t in b.targets))
            is_news = last.cause and last.cause != self.known_cause
            return _Fate(
                f"killed ({isolated(last.cause)})" if is_news else "killed", is_passive=True
            )
        return _Fate(f"died{when}")

    def _of(self, kind: type[E]) -> dict[str, list[E]]:
        """Return the events of one kind, by member id."""
        found = defaultdict[str, list[E]](list)
        for news in self.news:
            if isinstance(news.event, kind):
                found[news.event.member].append(news.event)
        return found

    def _name(self, member_id: str, detail: str = "") -> str:
        label = self.cast.members[member_id].label
        return f"{label} ({detail})" if detail else label

    def _together(self, fates: Mapping[str, _Fate]) -> Iterator[str]:
        """Yield a sentence for each fate, naming all who share it. `fates` is by member id."""
        return map(stopped, self._clauses(fates))

    def _clauses(self, fates: Mapping[str, _Fate]) -> Iterator[str]:
        for fate in dict.fromkeys(fates.values()):
            yield fate.of([self._name(who) for who, theirs in fates.items() if theirs == fate])

    def _joined(self) -> Iterator[str]:
        joiners = (news.member for news in self.news if isinstance(news.event, ev.Joined))
        fate = _Fate("made up the party" if self.is_the_beginning else "joined the party")
        return self._together({member.id: fate for member in joiners if member and member.in_play})

    def _hardships(self) -> Iterator[str]:
        nights = (news for news in self.news if isinstance(news.event, ev.HazardFaced))
        if skies := [news.night_weather.name for news in nights if news.night_weather]:
            weather = listed(commonest(map(weather_noun, skies)))
            yield sentence(f"{so_many(len(skies), 'night')} in the open, in {weather}")
        if any(isinstance(news.event, ev.RationsEaten) for news in self.news):
            yield "The food ran out."

    def _wounded(self) -> Iterator[str]:
        killed = self._killed
        details = {
            who: self._wound_details(who, [event.wound for event in events])
            for who, events in self._of(ev.Wounded).items()
            if who not in killed
        }
        if not details:
            return
        (who, detail), *rest = details.items()
        others = [self._name(*each) for each in rest]
        too = f", as {'were' if others[1:] else 'was'} {listed(others, MOST_NAMED)}" if rest else ""
        yield f"{self._name(who)} was wounded ({detail}){too}."

    def _wound_details(self, who: str, wounds: Sequence[Wound]) -> str:
        if len(wounds) > _MOST_DETAILED:
            return so_many(len(wounds), "wound")
        points = Counter[str]()
        for wound in wounds:
            points[wound.stat.name] += wound.points
        records = filter(None, (self.cast.chronicles[who].wounds.get(w.id) for w in wounds))
        # A scar has its own sentence.
        described = [quote(r.description) for r in records if r.description and not r.scar]
        causes = commonest(isolated(w.cause) for w in wounds if w.cause != self.known_cause)
        lost = [f"{stat} {signed(-count)}" for stat, count in points.items()]
        return ", ".join([*(described or causes), *lost])

    def _laid_out(self) -> Iterator[str]:
        fell = "laid out by the journey" if self.on_the_road else "laid out"
        killed, risen, fates = self._killed, self._of(ev.BackUp), {}
        for who, falls in self._of(ev.LaidOut).items():
            if who not in killed:
                times = {1: "", 2: " twice"}.get(len(falls), f" {in_words(len(falls))} times")
                is_up = who in risen and not self._now(who).laid_out
                ending = ", but got up again" if is_up and not (self.dated or times) else times
                fates[who] = _Fate(fell + ending, is_passive=True)
        return self._together(_if_few(fates) or dict.fromkeys(fates, _Fate(fell, is_passive=True)))

    def _conditions(self) -> Iterator[str]:
        """Tell of the conditions that began, and of the end of those that had begun earlier."""
        begun = defaultdict[str, dict[str, _Fate]](dict)  # by the condition's name
        ended = defaultdict[str, dict[str, _Fate]](dict)
        for event in (news.event for news in self.news):
            if isinstance(event, ev.ConditionEvent) and event.member not in self._killed:
                key, who = event.condition.name.casefold(), event.member
                if isinstance(event, ev.ConditionGiven):
                    if who in begun[key] or not event.is_change:
                        begun[key][who] = _with_condition(event.condition)
                elif who not in begun[key] and event.condition.clock is not Clock.TURNS:
                    ended[key][who] = _without_condition(event.condition)
        for fates in islice(filter(None, (*begun.values(), *ended.values())), MOST_NAMED):
            yield from self._together(fates)

    def _now(self, who: str) -> Member:
        """Return a member as they were at the last news of them."""
        return next(n.member for n in reversed(self.news) if n.member and n.member.id == who)

    def _raised(self) -> Iterator[str]:
        fates, has_died = {}, set()
        for _, event, *_ in self.news:
            if isinstance(event, ev.Died):
                has_died.add(event.member)
            elif isinstance(event, ev.Revived):
                died_first = "died, and " if event.member in has_died else ""
                fates[event.member] = _Fate(f"{died_first}returned to life")
        return self._together(fates)

    def _healed(self) -> Iterator[str]:
        groups = defaultdict[tuple[str, str], list[str]](list)
        healings, killed = self._of(ev.WoundHealed), self._killed
        for who in healings:
            if who not in killed:
                cures = sorted(set(self._cures_of(who)))
                verb = "eased" if self._now(who).wounds else "healed"
                groups[listed(cures) if cures else "", verb].append(who)
        if len(groups) > _MOST_DETAILED:
            yield from self._together(dict.fromkeys(healings, _Fate("had wounds healed")))
            return
        for (cure, verb), members in groups.items():
            names = listed([self._name(who) for who in members], MOST_NAMED)
            count = len({event.wound for event in healings[members[0]]})
            own = f"{names}'s wounds" if count > 1 else f"{names}'s wound"
            if cure:
                yield sentence(f"{cure} {verb} {f'the wounds of {names}' if members[1:] else own}")
            else:
                yield f"The wounds of {names} {verb}." if members[1:] else f"{own} {verb}."

    def _cures_of(self, who: str) -> Iterator[str]:
        """Yield what healed each of a member's wounds. The GM's own edit is not named."""
        for news in self.news:
            if isinstance(news.event, ev.WoundHealed) and news.event.member == who:
                if isinstance(news.command, Magic):
                    yield _MAGIC[news.command.source]
                elif not isinstance(news.command, AddMember | EditMember):
                    yield news.event.how

    def _scarred(self) -> Iterator[str]:
        scars = [
            (who, record.description)
            for who, events in self._of(ev.WoundDescribed).items()
            for wound in dict.fromkeys(event.wound for event in events if event.scar)
            if (record := self.cast.chronicles[who].wounds.get(wound)) and record.scar
        ]
        if len(scars) > _MOST_DETAILED:
            yield from self._together({who: _Fate("scarred", is_passive=True) for who, _ in scars})
            return
        for who, look in scars:
            yield stopped(quoting(f"{self._name(who)} will carry a scar", look))

    def _levels(self) -> Iterator[str]:
        """Tell who ended on another level. A level that was gained and lost again is no news."""
        fates = {}
        for who, edits in self._of(ev.Edited).items():
            levels = [edit for edit in edits if edit.field is Field.LEVEL]
            before, after = (levels[0].before, levels[-1].after) if levels else (None, None)
            if isinstance(before, int) and isinstance(after, int) and before != after:
                causes = commonest(isolated(each.cause) for each in self._of(ev.LevelLost)[who])
                why = f" ({listed(causes)})" if causes and after < before else ""
                fates[who] = _Fate(
                    f"{'reached' if after > before else 'dropped to'} level {after}{why}"
                )
        if groups := list(self._clauses(fates)):
            yield f"{groups[0]}, and {groups[1]}." if len(groups) == 2 else f"{'; '.join(groups)}."

    def _moves(self) -> Iterator[str]:
        fates = {}
        for who, edits in self._of(ev.Edited).items():
            firsts = {edit.field: edit for edit in reversed(edits)}
            net = {e.field: replace(e, before=firsts[e.field].before) for e in edits}
            if move := status_change_in(
                [edit for edit in net.values() if edit.before != edit.after]
            ):
                fates[who] = _Fate(quoting(move.verb.past, move.reason))
        alive = (who for who in self._of(ev.Left) if self.cast.members[who].alive)
        return self._together(fates | dict.fromkeys(alive, _Fate("left the party")))


def _with_condition(condition: Condition) -> _Fate:
    name, drain = isolated(condition.name), drain_text(condition.drain)
    if is_adjective(condition):
        return _Fate(f"{name} ({drain})" if drain else name, is_passive=True)
    return _Fate(f"drained ({name}, {drain})", is_passive=True) if drain else _Fate(f"had {name}")


def _without_condition(condition: Condition) -> _Fate:
    name = isolated(condition.name)
    return _Fate(
        f"no longer {name}" if is_adjective(condition) else f"rid of {name}", is_passive=True
    )


def _if_few(fates: dict[str, _Fate]) -> dict[str, _Fate]:
    """Return the fates if few sentences can tell them, or else none."""
    return fates if len(set(fates.values())) <= _MOST_DETAILED else {}
