"""Engine values to and from what the file holds."""

import zlib
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from tracker.engine.bidi import without_isolates
from tracker.engine.dice import Roll
from tracker.engine.model.commands import Command
from tracker.engine.model.events import (
    Event,
    MemberEvent,
    StoryEvent,
    WoundDescribed,
    Wounded,
    WoundHealed,
)
from tracker.engine.model.state import State
from tracker.engine.play import Entry, EntrySummary

DECODE_ERRORS = (zlib.error, msgspec.DecodeError, UnicodeDecodeError)
NOBODY, EVENING = "", "Evening"  # the member and kind under which the story lists evenings

TypedTexts = list[tuple[str, str]]
"""Pairs of what a text is about, and the text as the GM typed it."""


class _Body(msgspec.Struct, omit_defaults=True):
    command: Command
    events: tuple[Event, ...]
    time: str = ""
    begins_evening: bool = False


_bodies = msgspec.json.Decoder(_Body)
_states = msgspec.json.Decoder(State)
_rolls = msgspec.json.Decoder(tuple[Roll, ...])
_story_events: msgspec.json.Decoder[StoryEvent] = msgspec.json.Decoder(StoryEvent)


class EntryRow(NamedTuple):
    day: int
    kind: str
    words: str | None
    dice: bytes | None
    body: bytes
    search: str


class Packed(NamedTuple):
    """An entry ready to insert. Without `row` only the state after it has changed."""

    state: bytes
    row: EntryRow | None = None
    members: tuple[str, ...] = ()
    story: tuple[tuple[int, str, str, str | None, int, str], ...] = ()


def tag_of(kind: type[msgspec.Struct]) -> str:
    return str(kind.__struct_config__.tag)


def to_json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def squeeze(value: object) -> bytes:
    return zlib.compress(msgspec.json.encode(value))


def searchable(text: str) -> str:
    return without_isolates(text).casefold()


def pack(entry: Entry, text: str, words: TypedTexts) -> Packed:
    row = EntryRow(
        entry.day,
        tag_of(type(entry.command)),
        to_json(words) if words else None,
        squeeze(entry.dice) if entry.dice else None,
        squeeze(_Body(entry.command, entry.events, entry.time, entry.begins_evening)),
        searchable(text),
    )
    members = {event.member for event in entry.events if isinstance(event, MemberEvent)}
    story = tuple(
        (ordinal, event.member, tag_of(type(event)), _wound_of(event), entry.day, to_json(event))
        for ordinal, event in enumerate(entry.events)
        if isinstance(event, StoryEvent)
    )
    if entry.begins_evening:
        story += ((len(entry.events), NOBODY, EVENING, None, entry.day, entry.time),)
    return Packed(squeeze(entry.state), row, tuple(members), story)


def unpack(day: int, dice: bytes | None, body: bytes, state: bytes) -> Entry:
    found = _bodies.decode(zlib.decompress(body))
    rolls = unpack_dice(dice) if dice else ()
    after = unpack_state(state)
    return Entry(day, found.command, rolls, found.events, after, found.time, found.begins_evening)


def unpack_summary(position: int, day: int, body: bytes) -> EntrySummary:
    found = _bodies.decode(zlib.decompress(body))
    return EntrySummary(
        position, day, found.command, found.events, found.begins_evening, found.time
    )


def with_command(body: bytes, command: Command) -> bytes:
    return squeeze(replace(_bodies.decode(zlib.decompress(body)), command=command))


def unpack_state(state: bytes) -> State:
    return _states.decode(zlib.decompress(state))


def unpack_dice(dice: bytes) -> tuple[Roll, ...]:
    return _rolls.decode(zlib.decompress(dice))


def unpack_story(event: str) -> StoryEvent:
    return _story_events.decode(event)


def _wound_of(event: StoryEvent) -> str | None:
    if isinstance(event, Wounded):
        return event.wound.id
    return event.wound if isinstance(event, WoundHealed | WoundDescribed) else None
