"""What xlsx and ods have in common: zipped XML, read only as far as it is needed.

They are read here because no library both shows hidden and struck rows, errors and formulas with no
value, and skips the empty space before a stray cell.
"""

import io
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Literal, NamedTuple, cast
from xml.etree.ElementTree import Element, XMLPullParser
from zipfile import ZipFile

from tracker.engine.errors import Refused
from tracker.importers.table import MOST_COLUMNS, Row

_MOST_TAGS, _MOST_BYTES = 1_200_000, 50_000_000  # in one workbook
_CHUNK = 2**16
# Excel keeps both .xls files and workbooks with a password in this older container.
_COMPOUND_FILE = bytes.fromhex("d0cf11e0a1b11ae1")
_ENCRYPTED_STREAM = "EncryptedPackage".encode("utf_16_le")
_ENCRYPTED_FLAG = 1
_MANIFEST = "META-INF/manifest.xml"
SAVE_OR_PASTE = "Save the roster as xlsx, or copy it and paste it into the window."


class TooLarge(Exception):
    """Raised when a workbook passes the size limits. The rest of it is not read."""


MergedDown = dict[int, tuple[str, int]]  # by column, the latest such cell's text and last row


class Worksheet(NamedTuple):
    name: str
    is_hidden: bool
    rows: Iterable[Row]  # to be read, or abandoned, before the next sheet is asked for


class Package:
    """A workbook's zip file, which raises `TooLarge` once too much XML has been read from it."""

    def __init__(self, source: str, data: bytes) -> None:
        """Open the workbook, or raise `Refused` if it has a password or is in the old format."""
        locked = Refused(f"{source} has a password. Save a copy without one, and import that.")
        if data.startswith(_COMPOUND_FILE):
            old = Refused(f"{source} is in the old .xls format, despite its name. {SAVE_OR_PASTE}")
            raise locked if _ENCRYPTED_STREAM in data else old
        self._archive = ZipFile(io.BytesIO(data))
        self._parts = {_key(part.filename): part for part in self._archive.infolist()}
        self._tags = self._bytes = self._searched = 0
        if any(part.flag_bits & _ENCRYPTED_FLAG for part in self._parts.values()) or (
            _MANIFEST in self and self.search(_MANIFEST, rb"encryption-data\b")
        ):
            raise locked

    def __contains__(self, part: str) -> bool:
        return _key(part) in self._parts

    def search(self, part: str, pattern: bytes) -> list[bytes]:
        """List a pattern's matches in a part, which is much quicker than parsing it."""
        with self._archive.open(self._parts[_key(part)]) as file:
            data = file.read(_MOST_BYTES - self._searched)
        self._searched += len(data)
        return re.findall(pattern, data)

    def events(
        self, part: str, kinds: Sequence[Literal["start", "end"]], tags: Sequence[str]
    ) -> Iterator[tuple[str, str, Element]]:
        """Yield the event, tag and element for each element with these tags, in any namespace."""
        parser: XMLPullParser[Element] = XMLPullParser(kinds)
        endings = tuple(f"}}{tag}" for tag in tags)
        with self._archive.open(self._parts[_key(part)]) as file:
            while chunk := file.read(_CHUNK):
                self._bytes += len(chunk)
                self._tags += chunk.count(b"<") + chunk.count(b"/>")
                if self._bytes > _MOST_BYTES or self._tags > _MOST_TAGS:
                    raise TooLarge
                parser.feed(chunk)
                for event, element in cast(Iterator[tuple[str, Element]], parser.read_events()):
                    if element.tag.endswith(endings):
                        yield event, element.tag.rpartition("}")[2], element
        parser.close()

    def elements(self, part: str, *tags: str) -> Iterator[Element]:
        """Yield each whole element with these tags. It is emptied when the next is asked for."""
        for _, _, element in self.events(part, ["end"], tags):
            yield element
            element.clear()


def _key(part: str) -> str:
    """Return a part's name in one spelling, since programs differ in its case and its slashes."""
    return part.replace("\\", "/").lstrip("/").casefold()


def attribute(element: Element, name: str, default: str = "") -> str:
    """Return an attribute in any namespace, since those of strict and transitional files differ."""
    found = (text for key, text in element.items() if key.rpartition("}")[2] == name)
    return next(found, default)


def row_of(number: int, cells: Mapping[int, str], is_hidden: bool, merged: MergedDown) -> Row:
    """Build a row from cells by column number.

    Of any cells past the column limit, the last is kept just after it, to be reported as left out.
    """
    near = {column: text for column, text in cells.items() if column < MOST_COLUMNS}
    if len(near) < len(cells):
        near[MOST_COLUMNS] = cells[max(cells)]
    texts = [near.get(column, "") for column in range(max(near, default=-1) + 1)]
    above = ((n, text) for n, (text, last) in merged.items() if number <= last and n not in cells)
    return Row(number, texts, "it is hidden" if is_hidden else "", tuple(above))


def number_text(value: str, is_signed: bool = False) -> str:
    """Format a stored number to ten significant digits, with a plus sign if asked.

    What is not a number comes back as it is, to be reported with its row if it is needed.
    """
    try:
        return format(float(value), "+.10g" if is_signed else ".10g")
    except ValueError:
        return value
