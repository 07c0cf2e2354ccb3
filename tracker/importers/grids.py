"""Delimited text, workbooks and Markdown notes as tables."""

import csv
import io
import re
from collections import deque
from collections.abc import Iterator
from itertools import groupby, islice
from zipfile import BadZipFile, ZipFile

from markdown_it import MarkdownIt
from markdown_it.token import Token
from python_calamine import CalamineError, CalamineWorkbook

from tracker.engine.errors import Refused
from tracker.importers.headers import role_of
from tracker.importers.table import MOST_ROWS, Row, Table, tables_in, too_long
from tracker.text.csv_guard import unguarded

_DELIMITERS = "\t;,|"
_SAMPLE = 20_000  # characters
_MOST_UNPACKED = 50_000_000  # bytes
_MOST_TABLE_LINES = 300
_EMBED = re.compile(r"!\[\[[^\[\]]*\]\]")
_WIKI_LINK = re.compile(r"(?<!\\)\[\[(?:[^\[\]|]*[|/])?([^\[\]|/]*)\]\]")
_FENCE = re.compile(r"[\s>]*(```|~~~)")


def delimited(source: str, text: str) -> list[Table]:
    delimiter = max(_DELIMITERS, key=lambda each: _fit(text[:_SAMPLE], each))
    rows = _records(source, text.rstrip(f"{delimiter}\r\n"), delimiter)
    return tables_in(source, _without_runaway_quotes(source, rows, _is_strict_csv(text, delimiter)))


def workbook(source: str, data: bytes) -> list[Table]:
    try:
        if sum(part.file_size for part in ZipFile(io.BytesIO(data)).infolist()) > _MOST_UNPACKED:
            raise Refused(f"{source} unpacks to over 50 MB. Save the roster in a file of its own.")
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = [
            book.get_sheet_by_name(name, load_merged_cells=False) for name in book.sheet_names
        ]
    except (BadZipFile, CalamineError) as error:
        raise Refused(f"{source} cannot be read as a spreadsheet: {error}.") from error
    tables = []
    for sheet in sheets:
        if sheet.total_height > MOST_ROWS:
            raise too_long(f"{source}, sheet {sheet.name}")
        cells = enumerate(sheet.to_python(), 1 + (sheet.start or (0, 0))[0])
        rows = (Row(number, [_cell_text(cell) for cell in row]) for number, row in cells)
        tables += tables_in(f"{source}, sheet {sheet.name}" if len(sheets) > 1 else source, rows)
    return tables


def markdown(source: str, text: str) -> list[Table]:
    tables: list[Table] = []
    rows: list[Row] = []
    cells: list[str] = []
    for token in (
        MarkdownIt("commonmark").enable(["table", "strikethrough"]).parse(_tables(source, text))
    ):
        if token.type == "table_open":
            rows = []
        elif token.type == "tr_open" and token.map:
            rows.append(Row(token.map[0] + 1, cells := []))
        elif token.type == "inline":
            cells.append(_shown_text(token))
        elif token.type == "tr_close":
            cells = []
        elif token.type == "table_close":
            tables += tables_in(source, rows)
    return tables


def _reader(text: str, delimiter: str, strict: bool = False) -> Iterator[list[str]]:
    lines = io.StringIO(text, newline="")
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict)


def _records(source: str, text: str, delimiter: str) -> Iterator[Row]:
    number = 0
    try:
        for number, cells in enumerate(_reader(text, delimiter), 1):
            yield Row(number, [unguarded(cell) for cell in cells])
    except csv.Error as error:
        raise Refused(f"{source}, row {number + 1}: {error}.") from error


def _is_strict_csv(text: str, delimiter: str) -> bool:
    try:
        deque(islice(_reader(text, delimiter, strict=True), MOST_ROWS), maxlen=0)
    except csv.Error:
        return False
    return True


def _without_runaway_quotes(source: str, rows: Iterator[Row], is_strict: bool) -> Iterator[Row]:
    """A stray quote, or a ditto mark, takes the next rows into its cell, where they are lost."""
    for row in rows:
        for lines in map(str.splitlines, row.cells):
            if len(lines) > 1 and not (is_strict and lines[0]):
                raise Refused(f"{source}, row {row.number}: a quotation mark is never closed.")
        yield row


def _fit(sample: str, delimiter: str) -> tuple[int, bool]:
    """The right delimiter is the one that brings out the most known headers."""
    rows = _records("The file", sample, delimiter)
    known = max((sum(role_of(cell) is not None for cell in row.cells) for row in rows), default=0)
    return known, delimiter in sample


def _cell_text(cell: object) -> str:
    whole = isinstance(cell, float) and cell.is_integer()
    return f"{cell:.0f}" if whole else unguarded(str(cell))


def _tables(source: str, note: str) -> str:
    """The note with all but its likely tables blanked, since parsing a long one takes seconds."""
    lines: list[str] = []
    for piped, group in groupby(re.split(r"\r\n?|\n", note), key=lambda line: "|" in line):
        run = list(group)
        wanted = _MOST_TABLE_LINES if piped and _may_head_a_roster(run[:3]) else 0
        lines += [_WIKI_LINK.sub(r"\1", _EMBED.sub("", line)) for line in run[:wanted]]
        lines += [line if _FENCE.match(line) else "" for line in run[wanted:]]
        if len(lines) > MOST_ROWS and wanted:
            raise too_long(source)
    return "\n".join(line.lstrip() for line in lines).rstrip()


def _may_head_a_roster(lines: list[str]) -> bool:
    return any(role_of(cell) for line in lines for cell in line.split("|"))


def _shown_text(cell: Token) -> str:
    """Without its markup, and without what has been struck out."""
    text, struck = "", False
    for token in cell.children or ():
        if token.type in ("s_open", "s_close"):
            struck = token.type == "s_open"
        elif token.type in ("text", "code_inline", "html_inline") and not struck:
            text += _html_text(token.content) if token.type == "html_inline" else token.content
    return text


def _html_text(tag: str) -> str:
    return " " if tag.lower().startswith("<br") else tag
