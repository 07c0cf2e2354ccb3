"""An entry made ready for the file, where it is found again by the words that tell of it."""

from msgspec.structs import replace

from tracker.engine.play import Entry
from tracker.storage.codec import Packed, TypedTexts, pack, squeeze
from tracker.text.journal import entry_text
from tracker.text.typed_words import typed_words


def words_in(entry: Entry) -> TypedTexts:
    return [(about, text) for about, text in typed_words(entry.command, entry.state) if text]


def packed(entry: Entry) -> Packed:
    return pack(entry, entry_text(entry), words_in(entry))


def packed_in_place_of(old: Entry, new: Entry) -> Packed:
    """Pack a replayed entry, or only its state if nothing else has changed.

    The text is compared too, since a member's new name changes nothing but that.
    """
    if replace(new, state=old.state) == old and entry_text(new) == entry_text(old):
        return Packed(squeeze(new.state))
    return packed(new)
