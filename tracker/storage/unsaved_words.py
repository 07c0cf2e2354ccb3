"""Words that the GM typed and no campaign holds, kept until the GM lets them go."""

from collections.abc import Collection
from contextlib import closing, suppress
from datetime import datetime
from functools import cache
from pathlib import Path

import msgspec

from tracker.storage import folders
from tracker.storage.atomic import flush_to_the_drive, write_whole
from tracker.storage.codec import TypedTexts
from tracker.storage.errors import InUse
from tracker.storage.lock import Lock

_PATIENCE = 3  # seconds to wait for another window


class UnsavedText(msgspec.Struct, frozen=True):
    kept: datetime
    about: str
    text: str


_lines = msgspec.json.Encoder()


class UnsavedWords:
    """The list of unsaved words.

    It has a file of its own, since the campaign's may be the very thing that cannot be written.
    """

    def __init__(self, path: Path) -> None:
        self._path = path
        self.unwritten: list[UnsavedText] = []  # held in memory until the disk takes them

    def keep(self, words: TypedTexts) -> None:
        self.unwritten += [UnsavedText(datetime.now(), about, text) for about, text in words]
        self.flush()

    def flush(self) -> None:
        if self.unwritten:
            with suppress(OSError, InUse), self._locked():
                self._path.parent.mkdir(parents=True, exist_ok=True)
                with self._path.open("ab") as file:
                    # The last line may have been cut short by a full disk.
                    file.write(b"\n" + _lines.encode_lines(self.unwritten))
                    file.flush()
                    flush_to_the_drive(file.fileno())
                self.unwritten = []

    def newest_first(self) -> list[UnsavedText]:
        """List the unsaved texts, newest first and each only once."""
        latest: dict[tuple[str, str], UnsavedText] = {}
        for unsaved in reversed([*self._written(), *self.unwritten]):
            latest.setdefault((unsaved.about, unsaved.text), unsaved)
        return list(latest.values())

    def forget(self, words: Collection[tuple[str, str]]) -> None:
        self.unwritten = [each for each in self.unwritten if (each.about, each.text) not in words]
        # On a failure they stay in the list, where the GM sees them.
        with suppress(OSError, InUse), self._locked():
            written = self._written()
            left = [each for each in written if (each.about, each.text) not in words]
            if left != written:
                write_whole(self._path, _lines.encode_lines(left))

    def _locked(self) -> closing[Lock]:
        """Keep other windows from adding words that a rewrite of the file would then drop."""
        return closing(Lock(self._path, _PATIENCE))

    def _written(self) -> list[UnsavedText]:
        texts = []
        with suppress(OSError):
            for line in self._path.read_bytes().splitlines():
                with suppress(ValueError, msgspec.DecodeError):
                    texts.append(msgspec.json.decode(line, type=UnsavedText))
        return texts


def unsaved_words() -> UnsavedWords:
    return _at(folders.unsaved_words_file())


_at = cache(UnsavedWords)
