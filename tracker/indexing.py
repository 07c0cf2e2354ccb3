"""An entry made ready for the file, where it is found again by the words that tell of it."""

from tracker.engine.play import Entry
from tracker.reports.journal import entry_text
from tracker.storage.codec import Packed, pack


def packed(entry: Entry) -> Packed:
    return pack(entry, entry_text(entry))
