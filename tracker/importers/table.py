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
    from_above: tuple[tuple[int, str], ...] = ()  # each cell merged down into it, by column

    def at(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


class Heading(NamedTuple):
    number: int  # 0 for the name of a worksheet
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
    is_front_matter: bool = False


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
    FOES = 1
    SOME_FACTS = 2
    ONLY_HIT_POINTS = 3
    ROSTER = 4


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
    lines: Sequence[int] = ()  # by column, where a member's values stand one below another
    name_doubt: str = ""  # blank unless the name is a guess, or the note gives two

    def place(self, row: Row, column: int | None = None) -> str:
        """Return where the row or one of its cells is, such as "party.csv, row 3"."""
        where = f"{self.row_kind} {row.number}"
        if column is not None and column < len(self.lines):
            line = self.lines[column]
            where = f"line {line}" if self.row_kind is RowKind.LINE else f"{where}, row {line}"
        return f"{isolated(self.source)}, {where}"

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
            twins = [n for n, each in enumerate(self.roles) if each is role]
            if len(twins) > 1:
                titles = listed([self.title(n) for n in twins])
                return f"{self.place(self.header, twins[-1])}: {titles} claim the same value."
        return next(
            (f"{self.place(self.header, n)}: {why}" for n, why in self.doubts.items()), None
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
