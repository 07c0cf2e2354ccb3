"""Who came to harm, told by cause, so that each cause is named once.

"An ogre's club wounded Brannoc (STR −1) and Maelis (CON −1), and killed Odo."
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from enum import IntEnum, auto

from msgspec import Struct, field

from tracker.engine.bidi import isolated
from tracker.engine.history.logbook import News
from tracker.engine.model import commands as do
from tracker.engine.model import events as ev
from tracker.engine.model.state import Stat, Wound
from tracker.text.causes import as_noun, unnumbered
from tracker.text.conditions import drain_text, is_a_drain
from tracker.text.dates import capitalised
from tracker.text.recap.cast import MOST_DETAILED, Cast, Fate, still_dead
from tracker.text.recap.prose import MOST_NAMED, in_words, quote, so_many, stopped
from tracker.text.vocabulary import listed

_MOST_CAUSES = 6  # that get a sentence each
_JOURNEY, _WEATHER = "the journey", "the weather"
_MOST_HURT = 4  # who are named for a mere hurt


class _Degree(IntEnum):
    HURT = auto()
    WOUNDED = auto()
    DRAINED = auto()
    LAID_OUT = auto()
    KILLED = auto()

    @property
    def verb(self) -> str:
        return self.name.lower().replace("_", " ")


class _Harm(Struct):
    """What one cause did to one member."""

    degree: _Degree = _Degree.HURT
    wounds: list[Wound] = field(default_factory=list)
    points: Counter[Stat] = field(default_factory=Counter)  # wounded or drained
    level: int | None = None  # that they dropped to
    falls: int = 0


class HarmTeller:
    def __init__(self, news: Sequence[News], blows: Sequence[do.Hit], cast: Cast) -> None:
        """Gather the harm in some news, and in the `blows` that brought it about."""
        self._cast = cast
        self._harms = defaultdict[str, dict[str, _Harm]](dict)  # by cause, then by member id
        self._causes = _merged([blow.cause for blow in blows])
        self.killed = _killed(news, blows)
        for blow in blows:
            for target in blow.targets:
                self._note(blow.cause, target.member, _Degree.HURT)
        for each in news:
            self._take_in(each)
        for who, cause in self.killed.items():
            self._harms[self._cause(cause)][who] = _Harm(_Degree.KILLED)

    def sentences(self, lead: str = "") -> list[str]:
        """Tell the harm. The first sentence starts with any `lead`, such as "In a fight"."""
        told: list[str] = []
        for clause, starts_with_a_name in self._clauses():
            if lead and not told:
                told.append(f"{lead}, {clause}")
            else:
                told.append(clause if starts_with_a_name else capitalised(clause))
        return list(map(stopped, told))

    def _take_in(self, news: News) -> None:
        match event := news.event:
            case ev.Wounded(wound=wound):
                harm = self._note(wound.cause, event.member, _Degree.WOUNDED)
                harm.wounds.append(wound)
                harm.points[wound.stat] += wound.points
            case ev.LaidOut():
                self._note(_cause_of(news.command), event.member, _Degree.LAID_OUT).falls += 1
            case ev.LevelLost() if event.cause:
                self._note(event.cause, event.member, _Degree.DRAINED).level = event.level
            case ev.ConditionGiven() if is_a_drain(event.condition):
                given = news.command
                if isinstance(given, do.GiveCondition) and given.drain and not given.replaces:
                    harm = self._note(given.name, event.member, _Degree.DRAINED)
                    harm.points.update(dict(given.drain))

    def _note(self, cause: str, who: str, degree: _Degree) -> _Harm:
        """Return a member's harm from this cause. That of the killed is not kept for telling."""
        if who in self.killed or who not in self._cast.book.members:
            return _Harm()
        harm = self._harms[self._cause(cause)].setdefault(who, _Harm())
        harm.degree = max(harm.degree, degree)
        return harm

    def _cause(self, typed: str) -> str:
        return self._causes.setdefault(typed.casefold(), typed)

    def _clauses(self) -> Iterator[tuple[str, bool]]:
        """Yield each clause, and whether it starts with a member's name."""
        grave = {
            cause: worse
            for cause, harms in self._harms.items()
            if (worse := {w: harm for w, harm in harms.items() if harm.degree > _Degree.HURT})
        }
        slight = {c: list(harms) for c, harms in self._harms.items() if harms and c not in grave}
        least = sorted(grave, key=lambda cause: _gravity(grave[cause]), reverse=True)[_MOST_CAUSES:]
        lesser = {cause: grave.pop(cause) for cause in least}
        if len(slight) > 1 or grave:
            slight.pop("", None)  # which would add nothing
        yield from self._merely_hurt(slight)
        yield from ((clause, True) for clause in self._without_causes(lesser))
        for cause, harms in sorted(grave.items(), key=lambda each: _has_killed(each[1])):
            if cause in (_JOURNEY, _WEATHER) and all(harm.falls for harm in harms.values()):
                yield (
                    Fate(f"laid out by {cause}", is_passive=True).of(self._cast.names(harms)),
                    True,
                )
            elif noun := as_noun(cause):
                yield f"{noun} {self._deeds(noun, harms)}", False
            else:
                yield from ((clause, True) for clause in self._suffered(isolated(cause), harms))

    def _merely_hurt(self, hurt: dict[str, list[str]]) -> Iterator[tuple[str, bool]]:
        nouns = {cause: noun for cause in hurt if (noun := as_noun(cause))}
        if len(nouns) > MOST_DETAILED:
            things = list(nouns.values())
            shown = things if len(things) <= _MOST_CAUSES else [*things[: _MOST_CAUSES - 1], "more"]
            everyone = [who for cause in nouns for who in hurt[cause]]
            yield f"{listed(shown)} hurt {self._a_few(everyone)}", False
        elif nouns:
            *first, last = (f"{noun} hurt {self._a_few(hurt[c])}" for c, noun in nouns.items())
            yield f"{', '.join(first)}, and {last}" if first else last, False
        for cause in [cause for cause in hurt if cause not in nouns][:MOST_DETAILED]:
            for clause in self._suffered(isolated(cause), dict.fromkeys(hurt[cause], _Harm())):
                yield clause, True

    def _a_few(self, member_ids: Sequence[str]) -> str:
        names = self._cast.names(member_ids)
        return listed(names) if len(names) <= _MOST_HURT else f"{in_words(len(names))} of the party"

    def _deeds(self, noun: str, harms: dict[str, _Harm]) -> str:
        """Say what a cause did, as the words after its name."""
        deeds = []
        for degree, group in _by_degree(harms):
            victims = [self._victim(who, harm, noun) for who, harm in group.items()]
            deeds.append(f"{degree.verb} {listed(victims, MOST_NAMED)}")
        *first, last = deeds
        return f"{', '.join(first)}, and {last}" if len(harms) > len(deeds) > 1 else listed(deeds)

    def _victim(self, who: str, harm: _Harm, noun: str) -> str:
        if harm.degree is _Degree.DRAINED and not harm.points:
            return f"{self._cast.name(who)} to level {harm.level}"
        return self._cast.name(who, self._details(who, harm, noun)) + _times(harm.falls)

    def _suffered(self, remark: str, harms: dict[str, _Harm]) -> Iterator[str]:
        """Tell of harm whose cause is blank, or is a remark that can only stand in brackets."""
        for degree, group in _by_degree(harms):
            details = {who: self._details(who, harm) for who, harm in group.items()}
            if len(group) == 1:
                [(who, harm)] = group.items()
                names, verb = [self._cast.name(who)], degree.verb + _times(harm.falls)
                aside = ", ".join(filter(None, (remark, details[who])))
            else:
                names = [self._cast.name(who, detail) for who, detail in details.items()]
                verb, aside = degree.verb, remark
            yield Fate(f"{verb} ({aside})" if aside else verb, is_passive=True).of(names)
            remark = ""

    def _without_causes(self, grave: dict[str, dict[str, _Harm]]) -> Iterator[str]:
        for degree in _Degree:
            who = (w for harms in grave.values() for w, h in harms.items() if h.degree is degree)
            if names := self._cast.names(who):
                yield Fate(degree.verb, is_passive=True).of(names)

    def _details(self, who: str, harm: _Harm, noun: str = "") -> str:
        """List a member's lost points and level, after the GM's own words for their wounds."""
        if len(harm.wounds) > MOST_DETAILED:
            return so_many(len(harm.wounds), "wound")
        records = (self._cast.chronicles[who].wounds.get(wound.id) for wound in harm.wounds)
        looks = (r.description for r in records if r and r.description and not r.scar)
        parts = (
            *(quote(look.removesuffix(f", from {noun}")) for look in looks),  # a scar is told later
            drain_text(tuple(harm.points.items())),
            "" if harm.level is None else f"down to level {harm.level}",
        )
        return ", ".join(filter(None, parts))


def _killed(news: Sequence[News], blows: Sequence[do.Hit]) -> dict[str, str]:
    """Return the cause of death of each member who died of these blows, by member id."""
    last_blow = {target.member: blow.cause for blow in blows for target in blow.targets}
    killed = {}
    for who, death in still_dead(news).items():
        cause = death.event.cause if isinstance(death.event, ev.Died) else ""
        had_fallen = death.member is not None and death.member.hp <= 0
        if who in last_blow and (cause == last_blow[who] if cause else had_fallen):
            killed[who] = last_blow[who]
    return killed


def _merged(causes: Sequence[str]) -> dict[str, str]:
    """Return the cause to tell for each one, casefolded. "Wight's touch" gives way to "wight"."""
    typed = {cause.casefold(): cause for cause in reversed(causes)}
    merged = {}
    for key, cause in typed.items():
        if not key:
            continue
        first, *rest = key.replace("’", "'").split()
        owner = first.removesuffix("'s")
        is_its_doing = rest and (owner != first or not as_noun(cause))
        thing = owner if is_its_doing else unnumbered(key)
        plainer = f"{thing}s", f"{thing}es", f"{thing[:-1]}ves", thing
        merged[key] = next((typed[each] for each in plainer if each in typed), unnumbered(cause))
    return merged


def _cause_of(command: do.Command) -> str:
    match command:
        case do.Hit() | do.ChangeLevel():
            return command.cause
        case do.March() | do.Meanwhile(march=do.March()):
            return _JOURNEY
        case do.Night() | do.Meanwhile():
            return _WEATHER
    return ""


def _by_degree(harms: dict[str, _Harm]) -> Iterator[tuple[_Degree, dict[str, _Harm]]]:
    for degree in _Degree:
        if group := {who: harm for who, harm in harms.items() if harm.degree is degree}:
            yield degree, group


def _gravity(harms: dict[str, _Harm]) -> tuple[bool, bool, int]:
    """Rank a cause by whether it killed, then took a level, and then by how many it harmed."""
    return _has_killed(harms), any(h.level is not None for h in harms.values()), len(harms)


def _has_killed(harms: dict[str, _Harm]) -> bool:
    return any(harm.degree is _Degree.KILLED for harm in harms.values())


def _times(count: int) -> str:
    return "" if count < 2 else " twice" if count == 2 else f" {in_words(count)} times"
