"""The sheets of an Excel workbook."""

import posixpath
import re
from collections.abc import Iterator
from datetime import date, timedelta
from typing import NamedTuple
from xml.etree.ElementTree import Element

from tracker.importers.cells import NO_VALUE, struck
from tracker.importers.formats.workbook import Package, Worksheet, attribute, number_text, row_of
from tracker.importers.table import Row

_BOOK, _LINKS = "xl/workbook.xml", "xl/_rels/workbook.xml.rels"
_BUILT_IN_DATES = {*range(14, 23), *range(27, 37), *range(45, 48), *range(50, 59)}
_NOT_A_CODE = re.compile(r'"[^"]*"|\\.|\[[^\]]{3,}\]|General', re.IGNORECASE)
_DAY_ZERO, _LAST_DAY = date(1899, 12, 30), 2_900_000
_TRUE = ("1", "true")


class _CellStyle(NamedTuple):
    is_struck: bool = False
    is_date: bool = False
    is_signed: bool = False


class Workbook:
    def __init__(self, package: Package) -> None:
        self._package = package
        self._parts: dict[str, str] = {}  # by the id of their link, and by their kind
        for link in package.elements(_LINKS, "Relationship"):
            part = posixpath.normpath(posixpath.join("/xl", link.get("Target", ""))).lstrip("/")
            self._parts[link.get("Id", "")] = part
            self._parts[posixpath.basename(link.get("Type", ""))] = part
        self._styles = self._read_styles() if "styles" in self._parts else []
        self._strings: list[str] = []
        # Read only as far as a cell asks, since most may belong to a long sheet that is skipped.
        self._more_strings = map(
            _text, package.elements(self._parts.get("sharedStrings", ""), "si")
        )

    def sheets(self) -> Iterator[Worksheet]:
        listed = [
            (sheet.get("name", ""), sheet.get("state", "visible"), attribute(sheet, "id"))
            for sheet in self._package.elements(_BOOK, "sheet")
        ]
        for name, state, link in listed:
            yield Worksheet(name, state != "visible", self._rows(self._parts[link]))

    def _read_styles(self) -> list[_CellStyle]:
        codes, fonts, styles = dict[str, str](), list[bool](), []
        for group in self._package.elements(self._parts["styles"], "numFmts", "fonts", "cellXfs"):
            for each in group:
                number = each.get("numFmtId", "0")
                if group.tag.endswith("numFmts"):
                    codes[number] = each.get("formatCode", "")
                elif group.tag.endswith("fonts"):
                    fonts.append(_is_struck(each))
                else:
                    code, font = codes.get(number, ""), int(each.get("fontId", 0))
                    has_date = re.search("[dmyhs]", _NOT_A_CODE.sub("", code), re.IGNORECASE)
                    is_date = bool(has_date) if code else int(number) in _BUILT_IN_DATES
                    is_signed = "+" in code.partition("0")[0].partition("#")[0]
                    styles.append(_CellStyle(font < len(fonts) and fonts[font], is_date, is_signed))
        return styles

    def _rows(self, part: str) -> Iterator[Row]:
        number = 0
        for row in self._package.elements(part, "row"):
            number, column, cells = int(row.get("r", number + 1)), -1, {}
            for cell in row:
                column = _column_of(cell.get("r", "")) if cell.get("r") else column + 1
                if len(cell) and (text := self._cell(cell)):
                    cells[column] = text
            if cells:
                yield row_of(number, cells, row.get("hidden") in _TRUE)

    def _cell(self, cell: Element) -> str:
        index, kind = int(cell.get("s", 0)), cell.get("t", "n")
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
            text = number_text(value, style.is_signed) if kind == "n" else value
        return struck(text) if style.is_struck and "~~" not in text else text

    def _string(self, index: int) -> str:
        """Return a shared string, reading the list only as far as that one."""
        while index >= len(self._strings) and (text := next(self._more_strings, None)) is not None:
            self._strings.append(text)
        return self._strings[index]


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
            text += part.text or ""
        elif part.tag.endswith("}r"):
            run = part.findtext("{*}t", "")
            text += struck(run) if _is_struck(part.find("{*}rPr")) else run
    return text.replace("_x000D_", "")
