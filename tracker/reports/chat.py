"""The summary as plain text, short enough for one chat message."""

from collections.abc import Iterator
from itertools import chain

from tracker.reports import words
from tracker.reports.spans import utf16_length
from tracker.reports.summary import Profile, Summary, scar_text

MESSAGE_LENGTH = 2_000
# Ever shorter allowances for (a name, a member's wounds and scars).
_ALLOWANCES = [*((80, story) for story in (10_000, 300, 200, 150, 110, 80, 50)), (40, 50), (24, 30)]


def chat_text(summary: Summary) -> str:
    """Wounds and scars give way first, then names. Numbers and asked-for notes never do."""
    drafts = ("\n".join(_lines(summary, *allowance)) + "\n" for allowance in _ALLOWANCES)
    whole = next(drafts)
    # A party that cannot fit one message anyway is told in full.
    fitting = (text for text in chain([whole], drafts) if utf16_length(text) <= MESSAGE_LENGTH)
    return next(fitting, whole)


def _lines(summary: Summary, name_room: int, story_room: int) -> Iterator[str]:
    yield f"{_cut(summary.campaign, name_room)}, day {summary.day}"
    for profile in summary.profiles:
        member = profile.member
        name = _cut(member.name, name_room) + member.label.removeprefix(member.name)
        calling = f" ({_cut(profile.calling, name_room)})" if profile.calling else ""
        scores = " ".join(f"{s.name} {s.text}" for s in profile.scores if s.text != words.BLANK)
        facts = (f"{profile.hit_points} hp", scores, profile.condition, profile.fit)
        yield ""
        yield f"{name}{calling}: {' · '.join(filter(None, facts))}"
        if story := _story(profile):
            yield f"  {_cut(story, story_room)}"
        if profile.note:
            yield f"  GM note: {profile.note}"


def _story(profile: Profile) -> str:
    wounds = [
        f"{r.wound.stat.name} {words.signed(-r.open_points)}"
        f" ({', '.join(filter(None, (r.description or r.wound.cause, f'day {r.wound.day}')))})"
        for r in profile.wounds
    ]
    parts = {
        "Wounds": ", ".join(wounds),
        "Scars": ", ".join(scar_text(record) for record in profile.scars if not record.open_points),
        "Epitaph": profile.epitaph,
    }
    return ". ".join(f"{heading}: {text}" for heading, text in parts.items() if text)


def _cut(text: str, room: int) -> str:
    return text if len(text) <= room else text[: room - 1] + "…"
