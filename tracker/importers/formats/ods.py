"""The sheets of an OpenDocument spreadsheet."""

from collections.abc import Iterator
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
from tracker.importers.table import KEPT_ROWS, MOST_COLUMNS, Row

_OFFICE, _TABLE, _TEXT = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}" for name in ("office", "table", "text")
)
_GAPS = {f"{_TEXT}{tag}": " " for tag in ("s", "tab", "line-break")}


class Spreadsheet:
    def __init__(self, package: Package) -> None:
        self._struck: set[str] = set()  # the names of styles that strike text out
        self._hidden: set[str] = set()  # the names of styles that hide a worksheet
        if "styles.xml" in package:
            for style in package.elements("styles.xml", "style"):
                self._note_style(style)
        self._events = package.events(
            "content.xml", ["start", "end"], ["style", "table", "table-row"]
        )

    def sheets(self) -> Iterator[Worksheet]:
        for event, tag, element in self._events:
            if (event, tag) == ("end", "style"):
                self._note_style(element)
            elif (event, tag) == ("end", "table-row"):  # a row of a worksheet that was skipped
                element.clear()
            elif (event, tag) == ("start", "table"):
                is_hidden = attribute(element, "style-name") in self._hidden
                yield Worksheet(attribute(element, "name"), is_hidden, self._rows())

    def _note_style(self, style: Element) -> None:
        """Record the style's name if it strikes text out or hides a worksheet."""
        name = attribute(style, "name")
        lines = {attribute(part, "text-line-through-style") for part in style} - {""}
        if lines - {"none"} or (
            not lines and attribute(style, "parent-style-name") in self._struck
        ):
            self._struck.add(name)
        if any(attribute(part, "display") == "false" for part in style):
            self._hidden.add(name)

    def _rows(self) -> Iterator[Row]:
        number, merged = 1, MergedDown()
        for event, tag, row in self._events:
            if (event, tag) == ("end", "table"):
                return
            if (event, tag) == ("end", "table-row"):
                repeats = int(row.get(f"{_TABLE}number-rows-repeated") or 1)
                is_hidden = row.get(f"{_TABLE}visibility", "visible") != "visible"
                cells = self._cells(row, number, merged)
                row.clear()
                for offset in range(min(repeats, KEPT_ROWS) if cells else 0):
                    yield row_of(number + offset, cells, is_hidden, merged)
                number += repeats

    def _cells(self, row: Element, number: int, merged: MergedDown) -> dict[int, str]:
        """Return the text of a row's filled cells by column, and note those merged downwards."""
        cells, column = dict[int, str](), 0
        row_style = row.get(f"{_TABLE}default-cell-style-name")
        for cell in row:
            repeats = int(cell.get(f"{_TABLE}number-columns-repeated") or 1)
            # A merged cell keeps the old text of those that it covers, which nobody sees.
            if cell.tag != f"{_TABLE}covered-table-cell" and (text := self._value(cell)):
                is_struck = cell.get(f"{_TABLE}style-name", row_style) in self._struck
                stop = max(column + 1, min(column + repeats, MOST_COLUMNS))
                shown = struck(text) if is_struck and "~~" not in text else text
                cells |= dict.fromkeys(range(column, stop), shown)
                if (height := cell.get(f"{_TABLE}number-rows-spanned")) and column < MOST_COLUMNS:
                    merged[column] = shown, number + int(height) - 1
            column += repeats
        return cells

    def _value(self, cell: Element) -> str:
        shown = "\n".join(self._text(part) for part in cell if part.tag == f"{_TEXT}p")
        kind = cell.get(f"{_OFFICE}value-type")
        if kind == "float" and not shown.startswith(("#", "Err:")):
            return number_text(cell.get(f"{_OFFICE}value", ""), shown.startswith("+"))
        if kind in ("date", "boolean"):
            return cell.get(f"{_OFFICE}{kind}-value", shown)
        has_no_result = cell.get(f"{_TABLE}formula") and not kind and not len(cell)
        return NO_VALUE if has_no_result else shown or cell.get(f"{_OFFICE}string-value", "")

    def _text(self, element: Element) -> str:
        inner = (_GAPS.get(part.tag) or self._text(part) for part in element)
        tails = (part.tail or "" for part in element)
        text = (element.text or "") + "".join(map(str.__add__, inner, tails))
        return struck(text) if element.get(f"{_TEXT}style-name") in self._struck else text
