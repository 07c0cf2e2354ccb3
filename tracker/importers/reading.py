"""Reads one file, or pasted text, into the tables that may hold members."""

import re
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path
from typing import TypeVar
from xml.etree.ElementTree import ParseError
from zipfile import BadZipFile

from tracker.engine.bidi import isolated
from tracker.engine.errors import Refused
from tracker.importers import SUFFIXES, layouts
from tracker.importers.documents import Document
from tracker.importers.encodings import USUAL, decoded, title_of
from tracker.importers.formats import ods, xlsx
from tracker.importers.formats.actors import json_table
from tracker.importers.formats.delimited import delimited
from tracker.importers.formats.markdown import Note
from tracker.importers.formats.workbook import SAVE_OR_PASTE, Package, TooLarge, Worksheet
from tracker.importers.table import (
    MOST_CELLS,
    MOST_COLUMNS,
    MOST_ROWS,
    Grid,
    Heading,
    Likeness,
    Row,
    RowKind,
    Table,
)
from tracker.text.vocabulary import listed

T = TypeVar("T")
MOST_BYTES = 10_000_000
PASTED = "Pasted cells"
NOTES = (".md", ".markdown", ".txt")
# Rosters are kept in these too, so the GM is told how to bring one over.
OTHER_DOCUMENTS = (".xls", ".xlsb", ".xlsm", ".numbers", ".doc", ".docx", ".odt", ".pages", ".pdf")
_CELLS_FOR_ANY_SHEET = 4_000  # allowed to a worksheet even after long ones
_MOST_REMARKS = 40
_BAD_ZIP = (BadZipFile, EOFError, OSError, RuntimeError, zlib.error)


@dataclass
class ParsedFile:
    """The tables found in one file or in pasted text, with remarks on what was left out."""

    source: str
    tables: list[Table] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    encoding: str = ""  # blank unless the choice of encoding mattered
    _others: list[tuple[str, Grid]] = field(default_factory=list)
    _cells: int = 0

    @property
    def likeness(self) -> int:
        """Return the best `Likeness` of the tables, or -1 if there are none."""
        return max((table.likeness for table in self.tables), default=-1)

    def add(self, source: str, document: Document) -> None:
        self.tables += document.tables
        self.remarks += document.left_out
        self._others += ((source, grid) for grid in document.other_grids)

    def add_sheet(self, source: str, stem: str, name: str, rows: Iterable[Row]) -> None:
        grids = layouts.grids_in(self._within_limits(source, rows))
        self.add(source, Document(source, stem, chain([Heading(0, 1, name)], grids)))

    def finished(self) -> "ParsedFile":
        """Add a remark for each grid that was not used, and return this object.

        If no table has names, the largest grid is offered for the GM to say what its columns hold.
        """
        is_a_bare_header = len(self._others) == 1 and layouts.is_bare_header(self._others[0][1])
        if self._others and not self.tables and not is_a_bare_header:
            self._others.sort(key=lambda other: len(other[1]))
            self.tables.append(layouts.unheaded(*self._others.pop()))
            self.tables[0].likeness = Likeness.ONLY_NAMES
        for source, grid in self._others:
            first, last = grid[0].number, grid[-1].number
            rows = f"row {first:,}" if first == last else f"the table from row {first:,}"
            start = listed(
                [f"“{isolated(cell[:30])}”" for cell in grid[0].cells if cell] or [""], 4
            )
            self.remarks.append(f"{isolated(source)}: {rows} is left out: {start}.")
        if len(self.remarks) > _MOST_REMARKS:
            more = len(self.remarks) - _MOST_REMARKS
            self.remarks[_MOST_REMARKS:] = [f"{self.source}: {more:,} more parts are left out."]
        return self

    def _within_limits(self, source: str, rows: Iterable[Row]) -> Iterator[Row]:
        """Yield rows until the limit on rows or cells is reached, then remark on the rest."""
        most = max(MOST_CELLS, self._cells + _CELLS_FOR_ANY_SHEET)
        for count, row in enumerate(rows):
            self._cells += min(len(row.cells), MOST_COLUMNS)
            if count >= MOST_ROWS or self._cells > min(most, 2 * MOST_CELLS):
                self.remarks.append(
                    f"{source} is too long: all from row {row.number:,} is left out."
                )
                return
            yield row._replace(cells=row.cells[: MOST_COLUMNS + 1])


def read_file(path: Path, encoding: str = USUAL, folder: str = "") -> ParsedFile:
    """Read a file of any supported kind, or raise `Refused`.

    `encoding` is for text that is not Unicode. The name of a `folder` may say what a note is about.
    """
    source, suffix = path.name, path.suffix.lower()
    if suffix in OTHER_DOCUMENTS:
        raise Refused(f"{source}: Wayworn does not read {suffix} files. {SAVE_OR_PASTE}")
    if suffix not in SUFFIXES:
        raise Refused(f"{source} is not a kind that Wayworn reads: {', '.join(SUFFIXES)}.")
    try:
        with path.open("rb") as file:
            data = file.read(MOST_BYTES + 1)
    except OSError as error:
        why = error.strerror or "the system gives no access to it"
        raise Refused(f"{path} cannot be read: {why}.") from error
    _check_size(source, len(data))
    if suffix in (".xlsx", ".ods"):
        return _workbook(source, path.stem, data)
    text, is_unicode = decoded(source, data, encoding)
    if suffix == ".json":
        parsed = ParsedFile(source, [table for table in [json_table(source, text)] if table.rows])
    elif suffix == ".txt":
        parsed = _note_or_table(source, path.stem, text, folder)
    elif suffix in NOTES:
        parsed = _note(source, path.stem, text, folder)
    else:
        parsed = _cells(source, path.stem, text)
    if not is_unicode and (word := re.search(r"\w{0,20}[^\0-\x7f]\w{0,20}", text)):
        parsed.encoding = encoding
        parsed.remarks.insert(
            0,
            f"{source} is not Unicode, and its text encoding is taken as {title_of(encoding)}:"
            f" “{isolated(word[0])}”. If that is wrong, choose another or save it as UTF-8.",
        )
    return parsed


def read_pasted(text: str) -> ParsedFile:
    _check_size(PASTED, len(text))
    return _note_or_table(PASTED, "", text)


def _check_size(source: str, size: int) -> None:
    if size > MOST_BYTES:
        raise Refused(f"{source} is over {MOST_BYTES // 1_000_000} MB, the limit for a roster.")


def _note(source: str, stem: str, text: str, folder: str) -> ParsedFile:
    parsed, note = ParsedFile(source), Note(source, text)
    parsed.add(source, Document(source, stem, note.blocks(), folder))
    parsed.remarks += note.left_out
    return parsed.finished()


def _cells(source: str, stem: str, text: str) -> ParsedFile:
    parsed = ParsedFile(source)
    parsed.add_sheet(source, stem, stem, delimited(source, text))
    return parsed.finished()


def _note_or_table(source: str, stem: str, text: str, folder: str = "") -> ParsedFile:
    """Read plain text both as a note and as a table, and return whichever fits better."""
    note = _note(source, stem, text, folder)
    try:
        cells = _cells(source, stem, text)
    except Refused:  # perhaps only for a quotation mark in prose
        if note.likeness > Likeness.ONLY_NAMES:
            return note
        raise
    has_rows = any(table.row_kind is not RowKind.LINE and table.likeness for table in cells.tables)
    is_a_table = has_rows and not any(table.row_kind is RowKind.ROW for table in note.tables)
    return cells if is_a_table or not note.tables else note


def _workbook(source: str, stem: str, data: bytes) -> ParsedFile:
    parsed = ParsedFile(source)
    try:
        for name, is_hidden, rows in _refusing_damage(source, _sheets(source, data)):
            sheet = f"{source}, sheet {name}"
            if is_hidden:
                parsed.remarks.append(f"{isolated(sheet)} is hidden, and is left out.")
            else:
                title = stem if re.fullmatch(r"Sheet ?\d*", name) else name
                parsed.add_sheet(sheet, stem, title, _refusing_damage(sheet, rows))
    except TooLarge:
        parsed.remarks.append(f"{source} is too large to be read to its end.")
    return parsed.finished()


def _sheets(source: str, data: bytes) -> Iterator[Worksheet]:
    package = Package(source, data)
    kind = ods.Spreadsheet if "content.xml" in package else xlsx.Workbook
    yield from kind(package).sheets()


def _refusing_damage(source: str, parts: Iterable[T]) -> Iterator[T]:
    """Yield the parts, turning any error from a damaged workbook into `Refused`."""
    try:
        yield from parts
    except (*_BAD_ZIP, LookupError, ParseError, ValueError) as error:
        if isinstance(error, _BAD_ZIP):
            why = "it is cut short, damaged or another kind of file"
        else:
            why = f"a part of it is {'missing' if isinstance(error, LookupError) else 'damaged'}"
        raise Refused(
            f"{source} cannot be read as a spreadsheet: {why}. Open it and save it again."
        ) from error
