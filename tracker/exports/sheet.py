"""What the party's sheet holds, in the order in which paper, the picture and HTML all give it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tracker.engine.bidi import isolated
from tracker.engine.model.state import Member, State, Status
from tracker.exports.profile import Profile
from tracker.text import vocabulary
from tracker.text.cards import Card, CardLine
from tracker.text.spans import Span, Style, joined, plain
from tracker.text.vocabulary import listed

_WHERE = {
    Status.IN_TOWN: "in town",
    Status.IN_CARE: "in a physician's care",
    Status.AWAY: "away",
}


class Section(NamedTuple):
    heading: str
    cards: Sequence[Card] = ()
    followers: Sequence[Card] = ()  # who have no scores, and get a line each
    lines: Sequence[CardLine] = ()


class Sheet(NamedTuple):
    sections: list[Section]
    has_wear: bool  # so that its hatching needs a key


WEAR_KEY = "Wear, which only rest or magic heals."


def sheet_of_party(
    profiles: Sequence[Profile], others: Sequence[Profile], state: State, *, is_own: bool
) -> Sheet:
    """Arrange members on a sheet: cards and lines for `profiles`, and names for the `others`."""
    has_wear = any(each.member.wear and each.member.alive for each in profiles)
    present = {member.id for member in state.present}
    if is_own:
        cards = [each.card(with_status=each.member.id not in present) for each in profiles]
        return Sheet([Section("", cards)], has_wear)
    living = [each for each in profiles if each.member.alive]
    here = _split([p.card(with_status=False) for p in living if p.member.id in present])
    there = _split([p.card(with_status=True) for p in living if p.member.id not in present])
    dead = [_grave(each) for each in (*profiles, *others) if not each.member.alive]
    sections = (
        Section("", here[0]),
        Section("With them" if here[0] else "", followers=here[1]),
        Section("Elsewhere", *there, list(_whereabouts([each.member for each in others]))),
        Section("The dead", lines=dead),
    )
    return Sheet([each for each in sections if any(each[1:])], has_wear)


def named_in_lines(others: Sequence[Profile]) -> Iterator[str]:
    """Name the members who are elsewhere or dead, for a format with no cards."""
    yield from (plain(line.spans) for line in _whereabouts([each.member for each in others]))
    for each in others:
        if not each.member.alive:
            yield plain(joined([[Span(f"Dead: {each.member.label}")], each.last_words.spans]))


def _split(cards: Sequence[Card]) -> tuple[list[Card], list[Card]]:
    return [each for each in cards if each.scores], [each for each in cards if not each.scores]


def _whereabouts(members: Sequence[Member]) -> Iterator[CardLine]:
    """Yield a sentence for each place where some of these members are."""
    groups = defaultdict[tuple[Status, str], list[str]](list)
    for member in members:
        if member.status in _WHERE:
            groups[member.status, member.away_reason].append(member.label)
    for (status, reason), names in groups.items():
        why = f" ({isolated(reason)})" if reason else ""
        where = f" {'are' if names[1:] else 'is'} {_WHERE[status]}{why}."
        yield CardLine("", ((Span(listed(names, len(names)), Style.STRONG), Span(where)),))


def _grave(profile: Profile) -> CardLine:
    calling = vocabulary.class_and_level(profile.member)
    who = Span(profile.member.label, Style.STRONG), Span(calling and f" {calling}", Style.MUTED)
    return CardLine("", (who, *profile.last_words.phrases))
