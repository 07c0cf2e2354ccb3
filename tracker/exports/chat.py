"""The summary as plain text, short enough for one chat message."""

import re
from collections.abc import Iterator
from itertools import chain, pairwise

from msgspec.structs import replace

from tracker.engine.bidi import closed, isolated
from tracker.engine.history.chronicle import WoundRecord
from tracker.engine.model.calendar import Calendar
from tracker.exports.profile import Profile, scar_text
from tracker.exports.recap import Recap
from tracker.exports.summary import Summary
from tracker.text import vocabulary
from tracker.text.dates import day_name
from tracker.text.places import dateline_facts
from tracker.text.spans import plain, utf16_length

MESSAGE_LENGTH = 2_000
# Ever shorter allowances for (a name, a member's wounds and scars).
_ALLOWANCES = [*((80, story) for story in (10_000, 300, 200, 150, 110, 80, 50)), (40, 50), (24, 30)]
_LINE_ALLOWANCES = range(1_500, 119, -20)
_MOST_RECAP_LINES = 40
# Marks that format whatever stands between two of them.
_LOOKALIKES = str.maketrans("*_~`|", "\u2217\u02cd\u223c\u02cb\u2223")
# Where a space of no width breaks a mention, a link, an emoji code or the start of a list.
_MARKUP = re.compile(r"[@<\]\\#&]|:(?=\S)|^ *(?=[->+/]|\d+[.)] )", re.MULTILINE)
_ADDRESS = re.compile(
    r"""(?: (?<![a-z]) [a-z]+://
          | (?<![\w.+@-]) (?: www\. | [\w-]+ (?:\.[\w-]+)* \.[a-z]{2,} (?::\d+)? / ) )
        (?: [^\s<>"“”`|\]\u2066-\u2069] | \](?!\() )+ (?<![*.,;:!?])  # the rest of a link
      | (?<![\w.+@-]) [\w.+-]+ @ [\w-]+ (?:\.[\w-]+)+  # an email address
    """,
    re.VERBOSE | re.IGNORECASE,
)
_CALLS_EVERYONE = re.compile(r"@(?=(?:everyone|here|channel)\b)")


def chat_text(summary: Summary) -> str:
    """Write a summary or a recap as text for a group chat.

    To fit one message, wounds and scars are shortened first and then names. Numbers and notes never
    are.
    """
    if summary.recap:
        return _recap_text(summary.campaign, summary.recap, summary.recap.paragraphs)
    drafts = (_inert("\n".join(_lines(summary, *room))) + "\n" for room in _ALLOWANCES)
    whole = next(drafts)
    # A party that cannot fit one message anyway is told in full.
    fitting = (text for text in chain([whole], drafts) if utf16_length(text) <= MESSAGE_LENGTH)
    return next(fitting, whole)


def recap_message(campaign: str, recap: Recap) -> tuple[str, bool]:
    """Return a recap that fits one message, and whether it had to be shortened.

    The longest lines are shortened first.
    """
    lines = recap.paragraphs
    drafts = chain(
        [lines],
        ([_cut(line, room) for line in lines] for room in _LINE_ALLOWANCES),
        (
            [_cut(line, _LINE_ALLOWANCES[-1]) for line in (*lines[:kept], "…", *lines[-1:])]
            for kept in range(_MOST_RECAP_LINES, -1, -1)
        ),
    )
    texts = ((_recap_text(campaign, recap, draft), draft != lines) for draft in drafts)
    return next(each for each in texts if utf16_length(each[0]) <= MESSAGE_LENGTH)


def _recap_text(campaign: str, recap: Recap, lines: list[str]) -> str:
    return _inert("\n".join([f"{isolated(campaign)} · {recap.heading}", "", *lines])) + "\n"


def _inert(text: str) -> str:
    """Stop users' words from formatting or pinging. Web and email addresses stay as typed.

    Wayworn's own words have none of these marks. A backslash would show in most chats.
    """
    pieces, end = list[str](), 0
    plain_text = text.translate(_LOOKALIKES)  # as long as `text`, so that places in it hold
    for address in _ADDRESS.finditer(text):
        # A chat would ping even from inside an address, where %40 means the same as @.
        kept = _CALLS_EVERYONE.sub("%40", address[0])
        pieces += _broken_up(plain_text, end, address.start()), kept
        end = address.end()
    return "".join([*pieces, _broken_up(plain_text, end, len(text))])


def _broken_up(text: str, start: int, stop: int) -> str:
    """Return that part of the text, with a space of no width after each piece of markup."""
    ends = (mark.end() for mark in _MARKUP.finditer(text, start, stop))
    return "\u200b".join(text[left:right] for left, right in pairwise([start, *ends, stop]))


def _lines(summary: Summary, name_room: int, story_room: int) -> Iterator[str]:
    title = f"{isolated(_cut(summary.campaign, name_room))}, {summary.date}"
    yield " · ".join([title, *filter(None, dateline_facts(summary.state))])
    for profile in summary.profiles or ():
        member = profile.member
        name = replace(member, name=_cut(member.name, name_room)).label
        particulars = f" ({_cut(profile.particulars, name_room)})" if profile.particulars else ""
        scores = " ".join(
            f"{s.name} {s.in_full}" for s in profile.scores if s.text != vocabulary.BLANK
        )
        facts = (f"{profile.hit_points} hp", scores, profile.standing, profile.fit)
        yield ""
        yield f"{name}{particulars}: {' · '.join(filter(None, facts))}"
        if story := _story(profile):
            yield f"  {_cut(story, story_room)}"
        if profile.note:
            yield f"  GM note: {isolated(profile.note)}"
    if summary.chronicle:
        yield from ("", "Chronicle", *(plain(line.spans) for line in summary.chronicle))
    if summary.others:
        yield from ("", _cut(summary.others, 4 * story_room))


def _story(profile: Profile) -> str:
    calendar = profile.calendar
    wounds = (_wound(record, calendar) for record in profile.wounds)
    parts = {
        "Away": isolated(profile.member.away_reason),
        "Conditions": ", ".join(profile.condition_lines),
        "Wounds": ", ".join(wounds),
        "Scars": ", ".join(scar_text(r, calendar) for r in profile.scars if not r.open_points),
        "Cause of death": isolated(profile.cause_of_death),
        "Epitaph": isolated(profile.epitaph),
    }
    return ". ".join(f"{heading}: {text}" for heading, text in parts.items() if text)


def _wound(record: WoundRecord, calendar: Calendar | None) -> str:
    wound = record.wound
    origin = filter(
        None, (isolated(record.description or wound.cause), day_name(wound.day, calendar))
    )
    return f"{wound.stat.name} {vocabulary.signed(-record.open_points)} ({', '.join(origin)})"


def _cut(text: str, room: int) -> str:
    """Shorten the text to `room` characters. An address is left out sooner than cut in two."""
    if len(text) <= room:
        return text
    end = room - 1
    for address in _ADDRESS.finditer(text):
        if address.start() < end <= address.end():
            end = address.start()
    return closed(text[:end]) + "…"
