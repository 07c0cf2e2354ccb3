"""Finding the roster in a grid of cells."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from tracker.engine import limits
from tracker.engine.errors import Refused
from tracker.engine.member_sheet import Field
from tracker.importers.headers import Role, role_of

MOST_ROWS = 20_000
_NUMBER = re.compile(r"-?\d[\d/.,() +-]*")


class Row(NamedTuple):
    number: int
    cells: Sequence[str]


@dataclass
class Table:
    source: str
    header: Row
    roles: list[Role | None]
    rows: list[Row] = field(default_factory=list)
    verbatim: bool = False  # its text needs no tidying: a program wrote it

    @property
    def known_columns(self) -> int:
        return len(set(self.roles) - {None})

    @property
    def is_only_a_title(self) -> bool:
        """A lone "Character" above the real header."""
        return len(self.header.cells) == 1

    @property
    def problem(self) -> str | None:
        """Why the columns cannot be read as they are mapped."""
        where = f"{self.source}, row {self.header.number}"
        if Field.NAME not in self.roles:
            return f"{where}: no column is headed Name or Character."
        for role in filter(None, self.roles):
            twins = [h for h, r in zip(self.header.cells, self.roles, strict=True) if r is role]
            if len(twins) > 1:
                return f"{where}: the columns “{twins[0]}” and “{twins[1]}” claim the same value."
        return None

    def add(self, row: Row) -> None:
        """Keeps only enough to tell that there are too many, should this be the roster."""
        if len(self.rows) < limits.MOST_MEMBERS + 2:  # one may be a line of totals
            self.rows.append(row)


def too_many(source: str) -> Refused:
    return Refused(f"{source} has more than the {limits.MOST_MEMBERS} members a party may hold.")


def too_long(source: str) -> Refused:
    return Refused(f"{source} goes on past row {MOST_ROWS:,}. Put the roster in a file of its own.")


def tables_in(source: str, grid: Iterable[Row]) -> list[Table]:
    """A header row starts a table. A grid without one is a table for the GM to map."""
    tables: list[Table] = []
    above: list[Row] = []
    for row in _filled(source, grid):
        roles = [role_of(cell) for cell in row.cells]
        table = Table(source, row, roles, verbatim=Field.STR_LOST in roles)
        if tables and set(row.cells) == set(tables[-1].header.cells) and roles == tables[-1].roles:
            continue
        if _starts_a_table(table, tables[-1] if tables else None):
            if tables and tables[-1].is_only_a_title:
                tables.pop()
            tables.append(table)
        elif tables:
            tables[-1].add(row)
        else:
            above.append(row)
    if tables or not above:
        return [table for table in tables if table.rows]
    return [_unheaded(source, above)]


def _starts_a_table(table: Table, current: Table | None) -> bool:
    """Further down it takes more, since a member's own cells can say "PC" or "STR"."""
    if Field.NAME not in table.roles:
        return False
    if current is None or current.is_only_a_title:
        return True
    cells = table.header.cells
    if current.verbatim or len(cells) == 1 or any(_NUMBER.fullmatch(cell) for cell in cells):
        return False
    under_name = table.roles.index(Field.NAME) == current.roles.index(Field.NAME)
    return under_name or table.known_columns > 1


def _filled(source: str, grid: Iterable[Row]) -> Iterator[Row]:
    for row in grid:
        if any(map(str.isalnum, "".join(row.cells))):  # not blank, nor a ruled line
            if row.number > MOST_ROWS:
                raise too_long(source)
            cells = [cell.strip() for cell in row.cells]
            while not cells[-1]:
                cells.pop()
            yield Row(row.number, cells)


def _unheaded(source: str, rows: list[Row]) -> Table:
    width = max(len(row.cells) for row in rows)
    header = max(rows, key=lambda row: sum(role_of(cell) is not None for cell in row.cells))
    if any(map(role_of, header.cells)):
        rows = rows[rows.index(header) + 1 :]
        cells = [*header.cells, *[""] * (width - len(header.cells))]
    else:
        cells = [f"Column {number}" for number in range(1, width + 1)]
    return Table(source, Row(header.number, cells), [role_of(cell) for cell in cells], rows)
