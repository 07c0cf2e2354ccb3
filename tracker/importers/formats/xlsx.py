"""The sheets of an Excel workbook."""

import posixpath
import re
from collections.abc import Iterator
from datetime import date, timedelta
from itertools import islice, product
from typing import NamedTuple
from urllib.parse import unquote
from xml.etree.ElementTree import Element

from tracker.importers.cells import NO_VALUE, struck
from tracker.importers.formats.workbook import (
    MergedDown,
    Package,
    Worksheet,
    attribute,
    number_text,
    row_of,
)
from tracker.importers.table import MOST_CELLS, MOST_COLUMNS, MOST_ROWS, Row

_USUAL_BOOK = "xl/workbook.xml"
_BUILT_IN_DATES = {*range(14, 23), *range(27, 37), *range(45, 48), *range(50, 59)}
# In a number format, "_D" is a space as wide as a D, and "*-" fills the cell with dashes.
_PADDING = re.compile(r'("[^"]*"|\\.)|[_*].')
_NOT_A_CODE = re.compile(r'"[^"]*"|\\.|\[[^\]]{3,}\]|General', re.IGNORECASE)
_ESCAPE = re.compile("_x([0-9A-Fa-f]{4})_")
_MERGED = rb"""mergeCell\s+ref=["']([A-Z]{1,3}\d{1,7}:[A-Z]{1,3}\d{1,7})["']"""
_DAY_ZERO, _LAST_DAY = date(1899, 12, 30), 2_900_000
_TRUE = ("1", "true")


class _CellStyle(NamedTuple):
    is_struck: bool = False
    is_date: bool = False
    is_signed: bool = False


class Workbook:
    def __init__(self, package: Package) -> None:
        self._package = package
        self._book = _links(package, "").get("officeDocument", _USUAL_BOOK)
        self._parts = _links(package, self._book)
        self._styles = self._read_styles() if self._parts.get("styles", "") in package else []
        self._strings: list[str] = []
        # Read only as far as a cell asks, since most may belong to a long sheet that is skipped.
        self._more_strings = map(
            _text, package.elements(self._parts.get("sharedStrings", ""), "si")
        )

    def sheets(self) -> Iterator[Worksheet]:
        listed = [
            (sheet.get("name", ""), sheet.get("state", "visible"), attribute(sheet, "id"))
            for sheet in self._package.elements(self._book, "sheet")
        ]
        for name, state, link in listed:
            yield Worksheet(
                _unescaped(name), state not in ("visible", ""), self._rows(self._parts[link])
            )

    def _read_styles(self) -> list[_CellStyle]:
        codes, fonts, styles = dict[str, str](), list[bool](), []
        for group in self._package.elements(self._parts["styles"], "numFmts", "fonts", "cellXfs"):
            for each in group:
                number = each.get("numFmtId") or "0"
                if group.tag.endswith("numFmts"):
                    codes[number] = _PADDING.sub(r"\1", each.get("formatCode", ""))
                elif group.tag.endswith("fonts"):
                    fonts.append(_is_struck(each))
                else:
                    code, font = codes.get(number, ""), int(each.get("fontId") or 0)
                    has_date = re.search("[dmyhs]", _NOT_A_CODE.sub("", code), re.IGNORECASE)
                    is_date = bool(has_date) if code else int(number) in _BUILT_IN_DATES
                    is_signed = "+" in code.partition("0")[0].partition("#")[0]
                    styles.append(_CellStyle(font < len(fonts) and fonts[font], is_date, is_signed))
        return styles

    def _rows(self, part: str) -> Iterator[Row]:
        number, merged = 0, MergedDown()
        areas = list(islice(self._merged_areas(part), MOST_CELLS))
        last_rows = {(rows.start, columns.start): rows.stop - 1 for rows, columns in areas}
        hidden = (place for area in areas for place in islice(product(*area), 1, None))
        covered = set(islice(hidden, MOST_CELLS))  # these may keep text that nobody sees
        for row in self._package.elements(part, "row"):
            number, column, cells = int(row.get("r") or number + 1), -1, {}
            for cell in row:
                column = _column_of(cell.get("r", "")) if cell.get("r") else column + 1
                if len(cell) and (number, column) not in covered and (text := self._cell(cell)):
                    cells[column] = text
                    if (number, column) in last_rows and column < MOST_COLUMNS:
                        merged[column] = text, last_rows[number, column]
            if cells:
                yield row_of(number, cells, row.get("hidden") in _TRUE, merged)

    def _merged_areas(self, part: str) -> Iterator[tuple[range, range]]:
        """Yield the rows and the columns of each merged cell."""
        for area in self._package.search(part, _MERGED):
            first, last = area.decode().split(":")
            top, bottom = map(int, re.findall(rb"\d+", area))
            rows = range(top, min(bottom, top + MOST_ROWS) + 1)
            yield rows, range(_column_of(first), min(_column_of(last), MOST_COLUMNS) + 1)

    def _cell(self, cell: Element) -> str:
        index, kind = int(cell.get("s") or 0), cell.get("t") or "n"
        style = self._styles[index] if index < len(self._styles) else _CellStyle()
        parts = {child.tag.rpartition("}")[2]: child for child in cell}
        value = parts["v"].text if "v" in parts else None
        if "is" in parts:
            text = _text(parts["is"])
        elif not value:
            text = NO_VALUE if "f" in parts and not (kind == "str" and "v" in parts) else ""
        elif kind == "s":
            text = self._string(int(value))
        elif kind == "b":
            text = "true" if value in _TRUE else "false"
        elif kind == "n" and style.is_date:
            text = str(_DAY_ZERO + timedelta(min(max(0, float(value)), _LAST_DAY)))
        else:
            text = number_text(value, style.is_signed) if kind == "n" else _unescaped(value)
        return struck(text) if style.is_struck and "~~" not in text else text

    def _string(self, index: int) -> str:
        """Return a shared string, reading the list only as far as that one."""
        while index >= len(self._strings) and (text := next(self._more_strings, None)) is not None:
            self._strings.append(text)
        return self._strings[index]


def _links(package: Package, part: str) -> dict[str, str]:
    """Return the parts that this one links to, by the id of each link and by its kind."""
    folder, name = posixpath.split(part)
    links, found = posixpath.join(folder, "_rels", f"{name}.rels"), {}
    for link in package.elements(links, "Relationship") if links in package else ():
        target = unquote(link.get("Target", "")).replace("\\", "/")
        path = posixpath.normpath(posixpath.join("/", folder, target)).lstrip("/")
        found[link.get("Id", "")] = found[posixpath.basename(link.get("Type", ""))] = path
    return found


def _column_of(reference: str) -> int:
    """Return the column of a reference such as "C7", counting from 0."""
    column = 0
    for letter in reference.rstrip("0123456789")[:3].upper():
        column = 26 * column + ord(letter) - ord("A") + 1
    return column - 1


def _is_struck(font: Element | None) -> bool:
    strike = None if font is None else font.find("{*}strike")
    return strike is not None and strike.get("val", "1") in _TRUE


def _text(string: Element) -> str:
    """Return the text of a string that is plain or in runs, marking any run that is struck out."""
    text = ""
    for part in string:
        if part.tag.endswith("}t"):
            text += _unescaped(part.text or "")
        elif part.tag.endswith("}r"):
            run = _unescaped(part.findtext("{*}t", ""))
            text += struck(run) if _is_struck(part.find("{*}rPr")) else run
    return text


def _unescaped(text: str) -> str:
    """Replace each "_xHHHH_" with its character. One such as an emoji takes two of them."""
    if "_x" not in text:
        return text
    halves = _ESCAPE.sub(lambda found: chr(int(found[1], 16)), text)
    return halves.encode("utf_16", "surrogatepass").decode("utf_16", "replace")
