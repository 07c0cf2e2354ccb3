"""What xlsx and ods have in common: zipped XML, read only as far as it is needed.

They are read here because no library both shows hidden and struck rows, errors and formulas with no
value, and skips the empty space before a stray cell.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Literal, NamedTuple, cast
from xml.etree.ElementTree import Element, XMLPullParser
from zipfile import ZipFile

from tracker.importers.table import MOST_COLUMNS, Row

_MOST_TAGS, _MOST_BYTES = 1_200_000, 50_000_000  # in one workbook
_CHUNK = 2**16


class TooLarge(Exception):
    """Raised when a workbook passes the size limits. The rest of it is not read."""


class Worksheet(NamedTuple):
    name: str
    is_hidden: bool
    rows: Iterable[Row]  # to be read, or abandoned, before the next sheet is asked for


class Package:
    """A workbook's zip file, which raises `TooLarge` once too much XML has been read from it."""

    def __init__(self, archive: ZipFile) -> None:
        self.archive = archive
        self._tags = self._bytes = 0

    def events(
        self, part: str, kinds: Sequence[Literal["start", "end"]], tags: Sequence[str]
    ) -> Iterator[tuple[str, str, Element]]:
        """Yield the event, tag and element for each element with these tags, in any namespace."""
        parser: XMLPullParser[Element] = XMLPullParser(kinds)
        endings = tuple(f"}}{tag}" for tag in tags)
        with self.archive.open(part) as file:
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


def attribute(element: Element, name: str, default: str = "") -> str:
    """Return an attribute in any namespace, since those of strict and transitional files differ."""
    found = (text for key, text in element.items() if key.rpartition("}")[2] == name)
    return next(found, default)


def row_of(number: int, cells: Mapping[int, str], is_hidden: bool) -> Row:
    """Build a row from cells by column number.

    Of any cells past the column limit, the last is kept just after it, to be reported as left out.
    """
    near = {column: text for column, text in cells.items() if column < MOST_COLUMNS}
    if len(near) < len(cells):
        near[MOST_COLUMNS] = cells[max(cells)]
    texts = [near.get(column, "") for column in range(max(near, default=-1) + 1)]
    return Row(number, texts, "it is hidden" if is_hidden else "")


def number_text(value: str, is_signed: bool = False) -> str:
    """Format a stored number to ten significant digits, with a plus sign if asked."""
    return format(float(value), "+.10g" if is_signed else ".10g")
