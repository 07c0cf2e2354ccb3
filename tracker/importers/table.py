"""What every reader gives: blocks of a document, and the tables that are found in them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import IntEnum, StrEnum
from typing import NamedTuple

from tracker.engine import limits
from tracker.engine.bidi import isolated
from tracker.engine.errors import Refused
from tracker.engine.model.member_sheet import Field
from tracker.importers.headers import CLASS_OR_LEVEL, HIT_POINTS, SCORES, Role
from tracker.text.vocabulary import listed

MOST_ROWS, MOST_COLUMNS, MOST_CELLS = 20_000, 256, 100_000
KEPT_ROWS = 2 * limits.MOST_MEMBERS  # enough to tell that there are too many, among other rows


class Row(NamedTuple):
    number: int
    cells: Sequence[str]
    unticked_reason: str = ""  # blank unless it should start unticked

    def at(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


class Heading(NamedTuple):
    number: int
    depth: int
    text: str


class Text(NamedTuple):
    number: int
    text: str


class Labelled(NamedTuple):
    """A label with its value, such as "HP: 7", and the number of its line or row."""

    number: int
    label: str
    value: str
    is_unclear: bool = False  # a remark that may change the numbers beside it


Grid = list[Row]
Block = Heading | Text | Labelled | Grid


class RowKind(StrEnum):
    """What each of a table's rows was in its file: a row, a column or a line of text."""

    ROW = "row"
    COLUMN = "column"
    LINE = "line"


class Likeness(IntEnum):
    """How like a roster a table is. Only the rows of a file's likeliest tables start ticked."""

    ONLY_NAMES = 0
    SOME_FACTS = 1
    ONLY_HIT_POINTS = 2
    ROSTER = 3


@dataclass(eq=False)
class Table:
    """Rows that may be members, with the role that each column is read as."""

    source: str
    header: Row
    roles: list[Role | None]
    rows: list[Row] = field(default_factory=list)
    verbatim: bool = False  # its text needs no tidying: a program wrote it
    row_kind: RowKind = RowKind.ROW
    likeness: Likeness = Likeness.ROSTER
    doubts: dict[int, str] = field(default_factory=dict)  # by column, until the GM settles it

    def place(self, row: Row) -> str:
        """Return where the row is, such as "party.csv, row 3"."""
        return f"{isolated(self.source)}, {self.row_kind} {row.number}"

    def title(self, column: int) -> str:
        """Return the column's header in quotation marks, for a message."""
        return f"“{isolated(self.heading(column)[:40])}”"

    def heading(self, column: int) -> str:
        return self.header.at(column) or f"Column {column + 1}"

    def values(self, column: int) -> list[str]:
        """List the column's cells that are not empty."""
        return [row.at(column) for row in self.rows if row.at(column)]

    @property
    def unread(self) -> list[int]:
        """List the columns that hold something but have no role."""
        return [n for n, role in enumerate(self.roles) if role is None and self.values(n)]

    @property
    def problem(self) -> str | None:
        """Return why the columns cannot be read with their present roles, or None."""
        where = isolated(self.source)
        if Field.NAME not in self.roles:
            return f"{where}: no column is headed Name or Character."
        for role in filter(None, self.roles):
            twins = [self._with_value(n) for n, each in enumerate(self.roles) if each is role]
            if len(twins) > 1:
                return f"{self.place(self.header)}: {listed(twins)} claim the same value."
        return next((f"{where}: {doubt}" for doubt in self.doubts.values()), None)

    def _with_value(self, column: int) -> str:
        """Return the column's title, followed by its value if it is a label in a note."""
        is_label = self.row_kind is RowKind.LINE
        return (
            f"{self.title(column)} ({self.rows[0].at(column)})" if is_label else self.title(column)
        )

    def settle(self, column: int, role: Role | None) -> None:
        """Set the column's role as the GM chose it, which ends any doubt about it."""
        self.roles[column] = role
        self.doubts.pop(column, None)


def likeness_of(roles: Sequence[Role | None]) -> Likeness:
    has_more = not (CLASS_OR_LEVEL | SCORES).isdisjoint(roles)
    if Field.NAME not in roles:
        return Likeness.ONLY_NAMES
    if HIT_POINTS.isdisjoint(roles):
        return Likeness.SOME_FACTS if has_more else Likeness.ONLY_NAMES
    return Likeness.ROSTER if has_more else Likeness.ONLY_HIT_POINTS


def too_many(source: str) -> Refused:
    return Refused(f"{source} has more than the {limits.MOST_MEMBERS} members a party may hold.")
