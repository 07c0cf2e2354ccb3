"""A file, or pasted cells, read into the tables that may be its roster."""

from pathlib import Path

from charset_normalizer import from_bytes

from tracker.engine.errors import Refused
from tracker.engine.member_sheet import Field
from tracker.importers import SUFFIXES, grids
from tracker.importers.actors import json_table
from tracker.importers.table import Table

MOST_BYTES = 10_000_000
PASTED = "Pasted cells"


def read_file(path: Path) -> list[Table]:
    """Likeliest first."""
    source, suffix = path.name, path.suffix.lower()
    if suffix not in SUFFIXES:
        raise Refused(f"{source} is not a kind that Wayworn reads: {', '.join(SUFFIXES)}.")
    try:
        with path.open("rb") as file:
            data = file.read(MOST_BYTES + 1)
    except OSError as error:
        raise Refused(f"{path} cannot be read: {error.strerror}.") from error
    _check_size(source, len(data))
    if suffix in (".xlsx", ".ods"):
        return _rosters(source, grids.workbook(source, data))
    readings = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=2)
    # Almost any bytes can be read as Windows-1252, so that reading counts last.
    decoded = min(readings, key=lambda reading: reading.encoding == "cp1252", default=None)
    if decoded is None or "\0" in str(decoded):
        raise Refused(f"{source} is not text in UTF-8, UTF-16 or Windows-1252.")
    if suffix == ".json":
        return _rosters(source, [json_table(source, str(decoded))])
    read = grids.markdown if suffix in (".md", ".markdown") else grids.delimited
    return _rosters(source, read(source, str(decoded)))


def read_pasted(text: str) -> list[Table]:
    _check_size(PASTED, len(text))
    return _rosters(PASTED, grids.markdown(PASTED, text) or grids.delimited(PASTED, text))


def _check_size(source: str, size: int) -> None:
    if size > MOST_BYTES:
        raise Refused(f"{source} is over {MOST_BYTES // 1_000_000} MB, the limit for a roster.")


def _rosters(source: str, tables: list[Table]) -> list[Table]:
    tables = sorted((t for t in tables if t.rows), key=lambda table: -table.known_columns)
    if not tables:
        raise Refused(f"{source} has no table of members.")
    named = [table for table in tables if Field.NAME in table.roles]
    return [table for table in named if table.known_columns > 1] or named[:1] or tables[:1]
