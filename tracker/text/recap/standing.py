"""Where the party is at the end of a recap, and in what health."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice

from msgspec.structs import replace

from tracker.engine.bidi import isolated
from tracker.engine.history.logbook import Logbook
from tracker.engine.model.state import Condition, Member, Stat
from tracker.engine.rules.loss import hits_wear
from tracker.engine.rules.time_to_heal import Lodging, never_heals, rest_needed
from tracker.text import journey
from tracker.text.conditions import drain_text, is_adjective, time_left
from tracker.text.places import place_phrase
from tracker.text.recap.news import condition_noun
from tracker.text.recap.prose import MOST_NAMED, in_words, named, sentence, so_many, stopped
from tracker.text.vocabulary import listed, number

_ONLY_SLIGHTLY = 0.75  # of their hit points


def whereabouts(book: Logbook, stayed_at: str) -> str:
    """Say where the party is and what food it has, unless the story has just left it there."""
    state = replace(book.state, hungry_days=0) if book.hungers else book.state  # which is told
    if not state.in_play:
        return ""
    place, food = place_phrase(state.whereabouts, book.kilometres), journey.food(state)
    if not place or (stayed_at and stayed_at == state.whereabouts.place):
        return f"The party now has {food}." if food else ""
    at = f"The party is now {place}"
    return f"{at}, with {food}." if food else stopped(at)


def health(book: Logbook) -> Iterator[str]:
    """Say how those whose story it is stand. Those who stayed at home are left out."""
    state, companions = book.state, book.companions
    in_play = (member for member in state.in_play if book.tells_of(member.id))
    members = [member for member in in_play if member.with_party or member.id in companions]
    hurt = [m for m in members if m.hp < m.max_hp or m.wounds or m.conditions]
    if not hurt:
        if len(members) > 2 and not all(book.members[who].alive for who in companions):
            yield "The survivors are fit."
        elif members:
            yield _all_are_fit(members, len(members) == len(state.living))
        return
    hurt.sort(key=lambda member: (not member.wounds, member.hp / member.max_hp))
    if down := [member.label for member in hurt if member.laid_out]:
        yield named(down, "is still laid out.", "are still laid out.")
    up = [m for m in hurt if m.wounds or (m.hp < m.max_hp and not m.laid_out)]
    slight = [m for m in members if m in up and _is_only_slightly_hurt(m)]
    if worse := [_hurts(member) for member in up if member not in slight]:
        yield f"Still hurt: {listed(worse, MOST_NAMED)}."
    if slight:
        is_all_wear = not hits_wear(state.rules) and not any(m.superficial for m in slight)
        how = "a little worn." if is_all_wear else "slightly hurt."
        yield named([member.label for member in slight], f"is {how}", f"are {how}")
    yield from _lasting_conditions(hurt)
    can_heal = [member for member in hurt if not never_heals(member)]
    waits = [rest_needed(state, member, Lodging.INN.value).whole for member in can_heal]
    if days := max(waits, default=0):
        what = "what rest can" if any(member.conditions for member in hurt) else "it all"
        yield sentence(f"{so_many(days, 'day')} of rest would mend {what}")


def _all_are_fit(members: Sequence[Member], is_everyone: bool) -> str:
    if len(members) <= 2:
        return named([member.label for member in members], "is fit.", "are fit.")
    return "Everyone is fit." if is_everyone else f"All {in_words(len(members))} are fit."


def _is_only_slightly_hurt(member: Member) -> bool:
    return not (member.wounds or member.conditions) and member.hp >= _ONLY_SLIGHTLY * member.max_hp


def _lasting_conditions(members: Sequence[Member]) -> Iterator[str]:
    sharing = defaultdict[Condition, list[str]](list)
    for member in members:
        for condition in member.conditions:
            sharing[condition].append(member.label)
    for condition, names in islice(sharing.items(), MOST_NAMED):
        if is_adjective(condition) or condition.drain:
            how = isolated(condition.name) if is_adjective(condition) else "drained"
            told = named(names, f"is still {how}", f"are still {how}")
        else:
            told = f"{named(names, 'still has', 'still have')} {condition_noun(condition)}"
        drain = f" ({drain_text(condition.drain)})" if condition.drain else ""
        time = f", with {time_left(condition)} to go" if condition.clock else ""
        healing = ", which stops natural healing" if condition.no_healing else ""
        yield stopped(f"{told}{drain}{time}{healing}")
    if (more := len(sharing) - MOST_NAMED) > 0:
        yield f"The party's summary has {in_words(more)} more."


def _hurts(member: Member) -> str:
    lost = (stat for stat in Stat if member.lost(stat))
    facts = [f"{number(member.hp)} of {member.max_hp} hp"] if member.hp < member.max_hp else []
    facts += (f"{stat.name} down to {member.score(stat)}" for stat in lost)
    return f"{member.label} ({', '.join(facts)})"
