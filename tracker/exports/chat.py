"""The summary as plain text for a group chat."""

import re
from collections.abc import Iterator
from itertools import pairwise

from tracker.engine.bidi import isolated
from tracker.engine.history.chronicle import WoundRecord
from tracker.engine.model.calendar import Calendar
from tracker.exports.profile import Profile, scar_text
from tracker.exports.sheet import named_in_lines
from tracker.exports.summary import Summary
from tracker.text import vocabulary
from tracker.text.dates import day_name
from tracker.text.places import dateline_facts
from tracker.text.spans import plain, utf16_length

MESSAGE_LENGTH = 2_000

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
    """Write a summary or a recap as text for a group chat. Nothing is cut, however long it is."""
    if summary.recap:
        lines = [f"{isolated(summary.campaign)} · {summary.recap.heading}", summary.recap.text]
        return _inert("\n".join(lines).strip()) + "\n"
    return _inert("\n".join(_lines(summary))) + "\n"


def in_messages(text: str) -> list[str]:
    """Divide a text into parts that each fit one message.

    A part ends at a blank line if that leaves it half full, else between lines, and else between
    words.
    """
    parts, rest = [], text.strip()
    while utf16_length(rest) > MESSAGE_LENGTH:
        most = rest.encode("utf-16-le")[: 2 * MESSAGE_LENGTH].decode("utf-16-le", errors="ignore")
        ends = most.rfind("\n\n", len(most) // 2), most.rfind("\n"), most.rfind(" "), len(most)
        end = next(each for each in ends if each > 0)
        parts.append(rest[:end].rstrip())
        rest = rest[end:].lstrip()
    return [*parts, rest]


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


def _lines(summary: Summary) -> Iterator[str]:
    yield " · ".join([summary.title, *filter(None, dateline_facts(summary.state))])
    for profile in summary.profiles or ():
        particulars = f" ({profile.particulars})" if profile.particulars else ""
        scores = " ".join(
            f"{s.name} {s.in_full}" for s in profile.scores if s.text != vocabulary.BLANK
        )
        facts = (f"{profile.hit_points} hp", scores, profile.standing, profile.recovery)
        yield ""
        yield f"{profile.member.label}{particulars}: {' · '.join(filter(None, facts))}"
        if story := _story(profile):
            yield f"  {story}"
        if profile.note:
            yield f"  GM note: {isolated(profile.note)}"
    if summary.chronicle:
        yield from ("", "Chronicle", *(plain(line.spans) for line in summary.chronicle))
    if summary.others:
        yield from ("", *named_in_lines(summary.others))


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
