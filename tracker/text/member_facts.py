"""What an action did to each member, as clauses of a sentence and as news on their row."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from msgspec.structs import replace

from tracker.engine.bidi import isolated
from tracker.engine.model.state import Member, Stat, State
from tracker.engine.play import Entry
from tracker.text import vocabulary
from tracker.text.conditions import condition_in_full
from tracker.text.report import RowNews, named_or_counted
from tracker.text.spans import Span, Spans, Style
from tracker.text.vocabulary import counted, listed, number, signed

_HURT, _WOUNDED = 3, 6  # the order of each
_MOST_NAMED = 4


class Fact(NamedTuple):
    """Something that happened to a member, in the words for each place in a sentence."""

    order: int  # in the sentence, which ends with what matters most
    of_one: str  # after their name
    of_several: str  # after the names of all those to whom the same happened
    alone: str  # where the action's own name has already said who
    style: Style = Style.PLAIN
    after_name: str = " "
    of_each: str = ""  # after the names of several, if it is the very same for them all

    @property
    def is_harm(self) -> bool:
        return self.style is Style.HARM or (self.order, self.style) == (_WOUNDED, Style.PLAIN)


def versions_of_members(
    before: State, entries: Sequence[Entry], after: State
) -> dict[str, list[Member]]:
    """Return each member as they were at each point of an action, by id."""
    versions = defaultdict[str, list[Member]](list)
    for state in (before, *(entry.state for entry in entries), after):
        for member in state.members:
            versions[member.id].append(member)
    return versions


def _loss_and_gain(lives: Sequence[Member]) -> tuple[int, int]:
    """Add up the loss and the gain apart, so that a night cannot hide what a march took."""
    moves = [later.hp - earlier.hp for earlier, later in pairwise(lives)]
    return -sum(move for move in moves if move < 0), sum(move for move in moves if move > 0)


def hit_point_changes(lives: Sequence[Member]) -> tuple[Span, ...]:
    """Return what a member lost and what they gained, from their versions in order."""
    loss, gain = _loss_and_gain(lives) if lives[0].alive else (0, 0)  # a raising is no loss
    totals = (-loss, Style.HARM), (gain, Style.GOOD)
    return tuple(Span(signed(n), style) for n, style in totals if n)


def _score_changes(old: Member, new: Member) -> dict[Stat, int]:
    return {stat: change for stat in Stat if (change := old.lost(stat) - new.lost(stat))}


def row_news(lives: Sequence[Member], fell: bool) -> RowNews:
    old, new = lives[0], lives[-1]
    scores = tuple(
        Span(f"{stat.name} {signed(change)}", Style.GOOD if change > 0 else Style.HARM)
        for stat, change in _score_changes(old, new).items()
    )
    is_up_again = fell and new.alive and not new.laid_out
    notes = (Span("Was laid out", Style.HARM),) if is_up_again else ()
    return RowNews(hit_point_changes(lives), notes, scores=scores)


def facts_of(lives: Sequence[Member], fell: bool) -> Iterator[Fact]:
    old, new = lives[0], lives[-1]
    if old.alive != new.alive:
        again = f"again, at {number(new.hp)} hp"
        lives_again = Fact(1, f"lives {again}", "live again", f"alive {again}")
        yield lives_again if new.alive else Fact(9, "is dead", "are dead", "dead", Style.HARM)
        return
    if new.status is not old.status:
        now = f"now {vocabulary.STATUSES[new.status].lower()}"
        yield Fact(1, f"is {now}", f"are {now}", now)
    if new.level != old.level and new.level is not None:
        now = f"now level {new.level}"
        yield Fact(2, f"is {now}", f"are {now}", now)
    loss, gain = _loss_and_gain(lives)
    if loss:
        lost, each = f"{counted(loss, 'hit point')} lost", f"lose {loss} hp each"
        yield Fact(_HURT, f"loses {loss} hp", "are hurt", lost, of_each=each)
    if gain and (gain >= loss or len(lives) == 2):
        verb, how = ("gains", "gained") if new.max_hp > old.max_hp else ("gets back", "back")
        several = f"{'gain' if new.max_hp > old.max_hp else 'get back'} hit points"
        yield Fact(4, f"{verb} {gain} hp", several, f"{counted(gain, 'hit point')} {how}")
    changes = _score_changes(old, new)
    if healed := [f"{s.name} back to {new.score(s)}" for s, n in changes.items() if n > 0]:
        yield Fact(5, f"has {listed(healed)}", "heal a wound", listed(healed))
    if hurt := [stat.name for stat, change in changes.items() if change < 0]:
        stats = listed(hurt)
        yield Fact(_WOUNDED, f"is wounded in {stats}", "are wounded", f"a wound to {stats}")
    yield from _condition_facts(old, new)
    if new.laid_out and (fell or not old.laid_out):
        yield Fact(8, "is laid out", "are laid out", "laid out", Style.HARM)
    elif fell:
        but = "laid out but"
        yield Fact(7, f"was {but} is up", f"were {but} are up", f"{but} up again", Style.HARM)
    elif old.laid_out and not new.laid_out:
        yield Fact(7, "is up again", "are up again", "up again")


def _condition_facts(old: Member, new: Member) -> Iterator[Fact]:
    """Yield the conditions that have begun or ended. One that is only counted down is no news."""
    for each in new.conditions:
        was, told = old.condition(each.name), condition_in_full(each)
        if was is None or each.left > was.left or replace(each, left=was.left) != was:
            yield Fact(6, told, told, told, Style.CONDITION, ": ")
    for each in old.conditions:
        if new.condition(each.name) is None:
            over = f"{isolated(each.name)} (ended)"
            yield Fact(6, over, over, over, Style.GOOD, ": ")


def clauses_of(facts: dict[str, list[Fact]], label: str) -> list[Spans]:
    """Tell the facts, which are given by member's name, with a clause for each kind."""
    if len(facts) == 1 and label.endswith(next(iter(facts))):
        return [[Span(f.alone, f.style)] for told in facts.values() for f in told if f.alone]
    alike = defaultdict[tuple[int, str], dict[str, Fact]](dict)
    for name, theirs in facts.items():
        for fact in theirs:
            alike[fact.order, fact.of_several][name] = fact
    worse = {n for n, told in facts.items() for f in told if f.order > _HURT and f.is_harm}
    clauses, last_named = list[Spans](), list[str]()
    for _, group in sorted(alike.items()):
        names, fact = list(group), next(iter(group.values()))
        if fact.order == _HURT and names[1:] and worse.issuperset(names):
            continue  # it goes without saying
        is_the_same = fact.of_each and len({each.of_one for each in group.values()}) == 1
        told = (fact.of_each if is_the_same else fact.of_several) if names[1:] else fact.of_one
        is_counted = fact.style is Style.PLAIN and label  # with no label it starts the sentence
        who = named_or_counted(names) if is_counted else listed(names, _MOST_NAMED)
        is_a_verb = fact.after_name == " "
        if names == last_named and is_a_verb:
            clauses[-1] += [Span(" and "), Span(told, fact.style)]
        else:
            clauses.append([Span(who + fact.after_name + told, fact.style)])
        last_named = names if is_a_verb else []
    return clauses
