"""What befell the members, as a recap tells it: no dice, and like things in one sentence."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice

from msgspec.structs import replace

from tracker.engine.bidi import isolated
from tracker.engine.history.logbook import News
from tracker.engine.model import events as ev
from tracker.engine.model.commands import Hit
from tracker.engine.model.member_sheet import Field
from tracker.engine.model.state import Clock, Condition, Status
from tracker.text.causes import as_noun, is_ailment
from tracker.text.conditions import drain_text, is_a_drain, is_adjective
from tracker.text.dates import day_name
from tracker.text.life_changes import status_change_in
from tracker.text.recap.cast import Cast, Fate, by_member, still_dead
from tracker.text.recap.harm import HarmTeller
from tracker.text.recap.healing import mended_wounds, recoveries, scars
from tracker.text.recap.prose import (
    MOST_NAMED,
    commonest,
    in_words,
    quote,
    quoting,
    sentence,
    so_many,
    stopped,
    weather_noun,
)
from tracker.text.vocabulary import listed

_MOST_CONDITIONS = 20
# Who is with the party or in town is told where the party changes.
_MOVES_TOLD = Status.AWAY, Status.IN_CARE, Status.IN_CAMP


class NewsTeller:
    """Turns the news of one scene, or of a whole period, into sentences."""

    def __init__(self, news: Sequence[News], cast: Cast, blows: Sequence[Hit] = ()) -> None:
        self._harm, self._cast = HarmTeller(news, blows, cast), cast
        self._dead = still_dead(news)
        # What else befell the killed no longer matters.
        self._news = [n for n in news if not (n.member and n.member.id in self._harm.killed)]

    def topics(self, lead: str = "") -> list[str]:
        """Return the sentences on each topic that has any news, apart from deaths and epitaphs.

        Those on harm start with the `lead`.
        """
        news, cast = self._news, self._cast
        told = (
            *(self._hardships(), self._harm.sentences(lead), self._raised(), self._conditions()),
            *(recoveries(news, cast), mended_wounds(news, cast), scars(news, cast)),
            *(self._levels(), self._moves()),
        )
        return [text for sentences in told if (text := " ".join(sentences))]

    def deaths(self, *, dated: bool = False) -> str:
        """Tell the deaths that no blow has told, and the epitaph of each member's last death."""
        fates, inscribed = dict[str, Fate](), list[str]()
        for who, death in self._dead.items():
            story, name = self._cast.chronicles[who], self._cast.name(who)
            last = [day for day, event in story.timeline if isinstance(event, ev.Died)][-1]
            has_epitaph = story.epitaph and death.day == last and len(inscribed) < MOST_NAMED
            when = day_name(death.day, self._cast.calendar, year=False) if dated else ""
            fate = _manner_of_death(death, when)
            if has_epitaph:
                whose = f"{name}'s" if who in self._harm.killed else f"{fate.of([name])}. The"
                inscribed.append(stopped(f"{whose} epitaph reads {quote(story.epitaph)}"))
            elif who not in self._harm.killed:
                fates[who] = fate
        if len(set(fates.values())) > MOST_NAMED:
            fates = dict.fromkeys(fates, Fate("died"))
        return " ".join([*inscribed, *self._cast.sentences(fates)])

    def _hardships(self) -> Iterator[str]:
        if skies := [news.night_weather.name for news in self._news if news.night_weather]:
            weather = listed(commonest(map(weather_noun, skies)))
            yield sentence(f"{so_many(len(skies), 'night')} in the open, in {weather}")
        days = (news.day for news in self._news if isinstance(news.event, ev.RationsEaten))
        if hungers := [self._cast.book.hungers[day] for day in days]:
            nights = sum(hunger.nights for hunger in hungers)
            if hungers[0].is_new:
                yield f"The food ran out, and {so_many(nights, 'hungry night')} followed."
            else:
                more = f"{in_words(nights)} more nights" if nights > 1 else "another night"
                yield f"The party went hungry for {more}."

    def _conditions(self) -> Iterator[str]:
        """Tell of the conditions that began, and of the end of those that outlast a day."""
        begun = defaultdict[str, dict[str, Fate]](dict)  # by the condition's name
        ended = defaultdict[str, dict[str, Fate]](dict)
        for event in (news.event for news in self._news):
            if isinstance(event, ev.ConditionEvent) and event.member not in self._dead:
                condition, who = event.condition, event.member
                key = condition.name.casefold()
                if isinstance(event, ev.ConditionEnded):
                    if condition.clock is Clock.TURNS:
                        continue
                    if fate := begun[key].get(who):
                        begun[key][who] = fate._replace(words=f"{fate.words} for a time")
                    else:
                        ended[key][who] = _without_condition(condition, event.ran_out)
                elif not (event.is_change or is_a_drain(condition)):
                    begun[key][who] = _with_condition(condition)
                    ended[key].pop(who, None)
        for fates in islice(filter(None, (*begun.values(), *ended.values())), _MOST_CONDITIONS):
            yield from self._cast.sentences(fates)

    def _raised(self) -> Iterator[str]:
        fates, deaths = {}, dict[str, Fate]()
        for news in self._news:
            if isinstance(news.event, ev.Died):
                deaths[news.event.member] = _manner_of_death(news, "")
            elif isinstance(news.event, ev.Revived):
                death = deaths.get(news.event.member)
                again = death and death._replace(words=f"{death.words}, but returned to life")
                fates[news.event.member] = again or Fate("returned to life")
        return self._cast.sentences(fates)

    def _levels(self) -> Iterator[str]:
        """Tell who ended on another level, unless the cause of that has been told."""
        fates, losses = {}, by_member(self._news, ev.LevelLost)
        for who, edits in by_member(self._news, ev.Edited).items():
            levels = [edit for edit in edits if edit.field is Field.LEVEL]
            if not levels:
                continue
            drained_to = [loss.level for loss in losses[who] if loss.cause]
            before, after = drained_to[-1] if drained_to else levels[0].before, levels[-1].after
            if isinstance(before, int) and isinstance(after, int) and before != after:
                fates[who] = Fate(f"{'reached' if after > before else 'dropped to'} level {after}")
        if groups := list(self._cast.clauses(fates)):
            yield f"{groups[0]}, and {groups[1]}." if len(groups) == 2 else f"{'; '.join(groups)}."

    def _moves(self) -> Iterator[str]:
        """Tell who went away or into care. Of those who stayed at home, only a reason is news."""
        fates, companions = {}, self._cast.book.companions
        for who, edits in by_member(self._news, ev.Edited).items():
            firsts = {edit.field: edit for edit in reversed(edits)}
            net = {e.field: replace(e, before=firsts[e.field].before) for e in edits}
            move = status_change_in([edit for edit in net.values() if edit.before != edit.after])
            if (
                move
                and net[Field.STATUS].after in _MOVES_TOLD
                and (who in companions or move.reason)
            ):
                fates[who] = Fate(quoting(move.verb.past, move.reason))
        return self._cast.sentences(fates)


def _manner_of_death(death: News, date: str) -> Fate:
    cause = death.event.cause if isinstance(death.event, ev.Died) else ""
    noun, when = as_noun(cause), f" on {date}" if date else ""
    if is_ailment(cause):
        return Fate(f"died of {noun}{when}")
    if noun:
        return Fate(f"killed by {noun}{when}", is_passive=True)
    return Fate(f"died{when} ({isolated(cause)})" if cause else f"died{when}")


def condition_noun(condition: Condition) -> str:
    return as_noun(condition.name) or quote(condition.name)


def _with_condition(condition: Condition) -> Fate:
    if not is_adjective(condition):
        return Fate(f"left with {condition_noun(condition)}", is_passive=True)
    name, drain = isolated(condition.name), drain_text(condition.drain)
    return Fate(f"{name} ({drain})" if drain else name, is_passive=True)


def _without_condition(condition: Condition, ran_out: bool) -> Fate:
    if is_adjective(condition):
        return Fate(f"no longer {isolated(condition.name)}", is_passive=True)
    if condition.drain:
        return Fate(
            f"got back the {listed([stat.name for stat, _ in condition.drain])} that was drained"
        )
    noun = condition_noun(condition)
    noun = f"the {noun.partition(' ')[2]}" if noun.startswith(("a ", "an ")) else noun
    if ran_out:
        return Fate(f"recovered from {noun}")
    return Fate(f"{'cured' if is_ailment(condition.name) else 'freed'} of {noun}", is_passive=True)
