"""Engine values to and from what the file holds."""

import zlib
from typing import NamedTuple

import msgspec

from tracker.engine.events import MemberEvent, StoryEvent, WoundDescribed, Wounded, WoundHealed
from tracker.engine.play import Entry

DECODE_ERRORS = (zlib.error, msgspec.DecodeError, UnicodeDecodeError)

_entries = msgspec.json.Decoder(Entry)
_story_events: msgspec.json.Decoder[StoryEvent] = msgspec.json.Decoder(StoryEvent)


class Packed(NamedTuple):
    """An entry, ready to insert, with its rows for the two indexes."""

    day: int
    search: str
    body: bytes
    members: set[str]
    story: list[tuple[int, str, str, str | None, int, str]]


def tag_of(kind: type[msgspec.Struct]) -> str:
    return str(kind.__struct_config__.tag)


def to_json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def pack(entry: Entry, text: str) -> Packed:
    members = {event.member for event in entry.events if isinstance(event, MemberEvent)}
    story = [
        (ordinal, event.member, tag_of(type(event)), _wound_of(event), entry.day, to_json(event))
        for ordinal, event in enumerate(entry.events)
        if isinstance(event, StoryEvent)
    ]
    body = zlib.compress(msgspec.json.encode(entry))
    return Packed(entry.day, text.casefold(), body, members, story)


def unpack(body: bytes) -> Entry:
    return _entries.decode(zlib.decompress(body))


def unpack_story(event: str) -> StoryEvent:
    return _story_events.decode(event)


def _wound_of(event: StoryEvent) -> str | None:
    if isinstance(event, Wounded):
        return event.wound.id
    return event.wound if isinstance(event, WoundHealed | WoundDescribed) else None
