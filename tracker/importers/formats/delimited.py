"""Text with commas, semicolons, tabs or bars between its cells."""

import csv
import io
import re
from collections import deque
from collections.abc import Iterator
from itertools import islice

from tracker.engine.errors import Refused
from tracker.importers.headers import role_of
from tracker.importers.table import MOST_ROWS, Row
from tracker.text.csv_guard import unguarded

_DELIMITERS = "\t;,|"
_SAMPLE = 20_000  # characters


def delimited(source: str, text: str) -> Iterator[Row]:
    """Return the rows of the text, guessing its delimiter."""
    if not any(each in text for each in _DELIMITERS):
        text = re.sub(" {2,}", "\t", text)  # columns lined up with spaces
    delimiter = max(_DELIMITERS, key=lambda each: _fit(text[:_SAMPLE], each))
    rows = _records(source, text.rstrip(f"{delimiter}\r\n"), delimiter)
    return _without_runaway_quotes(source, rows, _is_strict_csv(text, delimiter))


def _reader(text: str, delimiter: str, strict: bool = False) -> Iterator[list[str]]:
    lines = io.StringIO(text, newline="")
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict)


def _records(source: str, text: str, delimiter: str) -> Iterator[Row]:
    number = 0
    try:
        for number, cells in enumerate(_reader(text, delimiter), 1):
            yield Row(number, [unguarded(cell) for cell in cells])
    except csv.Error as error:
        why = "a cell is too long, or a quotation mark is never closed"
        raise Refused(f"{source}, row {number + 1}: {why}.") from error


def _is_strict_csv(text: str, delimiter: str) -> bool:
    try:
        deque(islice(_reader(text, delimiter, strict=True), MOST_ROWS), maxlen=0)
    except csv.Error:
        return False
    return True


def _without_runaway_quotes(source: str, rows: Iterator[Row], is_strict: bool) -> Iterator[Row]:
    """Yield the rows, but raise `Refused` at a quotation mark that is never closed.

    A stray quote, or a ditto mark, takes the next rows into its cell, where they would be lost.
    """
    for row in rows:
        for lines in map(str.splitlines, row.cells):
            if len(lines) > 1 and not (is_strict and lines[0]):
                raise Refused(f"{source}, row {row.number}: a quotation mark is never closed.")
        yield row


def _fit(sample: str, delimiter: str) -> tuple[int, int]:
    """Score a delimiter by how many known headers it brings out, then by how often it occurs."""
    rows = _records("The file", sample, delimiter)
    known = max((sum(role_of(cell) is not None for cell in row.cells) for row in rows), default=0)
    return known, sample.count(delimiter)
