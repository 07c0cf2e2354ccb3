"""What every reader gives: blocks of a document, and the tables that are found in them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import IntEnum, StrEnum
from typing import NamedTuple

from tracker.engine import limits
from tracker.engine.bidi import isolated
from tracker.engine.errors import Refused
from tracker.engine.model.member_sheet import Field
from tracker.importers.headers import CALLING, HIT_POINTS, SCORES, Role
from tracker.text.vocabulary import listed

MOST_ROWS, MOST_COLUMNS, MOST_CELLS = 20_000, 256, 100_000
KEPT_ROWS = 2 * limits.MOST_MEMBERS  # enough to tell that there are too many, among other rows


class Row(NamedTuple):
    number: int
    cells: Sequence[str]
    aside: str = ""  # why it comes unticked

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
    number: int
    label: str
    value: str
    is_unclear: bool = False  # a remark that may change the numbers beside it


Grid = list[Row]
Block = Heading | Text | Labelled | Grid


class Unit(StrEnum):
    """What a table's rows are in its file."""

    ROW = "row"
    COLUMN = "column"
    LINE = "line"


class Likeness(IntEnum):
    """How like a roster a table is. Only a file's likeliest start ticked."""

    ONLY_NAMES = 0
    SOME_FACTS = 1
    ONLY_HIT_POINTS = 2
    ROSTER = 3


@dataclass(eq=False)
class Table:
    source: str
    header: Row
    roles: list[Role | None]
    rows: list[Row] = field(default_factory=list)
    verbatim: bool = False  # its text needs no tidying: a program wrote it
    unit: Unit = Unit.ROW
    likeness: Likeness = Likeness.ROSTER
    doubts: dict[int, str] = field(default_factory=dict)  # by column, until the GM settles it

    def place(self, row: Row) -> str:
        return f"{isolated(self.source)}, {self.unit} {row.number}"

    def title(self, column: int) -> str:
        return f"“{isolated(self.heading(column)[:40])}”"

    def heading(self, column: int) -> str:
        return self.header.at(column) or f"Column {column + 1}"

    def values(self, column: int) -> list[str]:
        return [row.at(column) for row in self.rows if row.at(column)]

    @property
    def unread(self) -> list[int]:
        """The columns that hold something and are read as nothing."""
        return [n for n, role in enumerate(self.roles) if role is None and self.values(n)]

    @property
    def problem(self) -> str | None:
        """Why the columns cannot be read as they are mapped."""
        where = isolated(self.source)
        if Field.NAME not in self.roles:
            return f"{where}: no column is headed Name or Character."
        for role in filter(None, self.roles):
            twins = [self._with_value(n) for n, each in enumerate(self.roles) if each is role]
            if len(twins) > 1:
                return f"{self.place(self.header)}: {listed(twins)} claim the same value."
        return next((f"{where}: {doubt}" for doubt in self.doubts.values()), None)

    def _with_value(self, column: int) -> str:
        is_label = self.unit is Unit.LINE
        return (
            f"{self.title(column)} ({self.rows[0].at(column)})" if is_label else self.title(column)
        )

    def settle(self, column: int, role: Role | None) -> None:
        self.roles[column] = role
        self.doubts.pop(column, None)


def likeness_of(roles: Sequence[Role | None]) -> Likeness:
    has_more = not (CALLING | SCORES).isdisjoint(roles)
    if Field.NAME not in roles:
        return Likeness.ONLY_NAMES
    if HIT_POINTS.isdisjoint(roles):
        return Likeness.SOME_FACTS if has_more else Likeness.ONLY_NAMES
    return Likeness.ROSTER if has_more else Likeness.ONLY_HIT_POINTS


def too_many(source: str) -> Refused:
    return Refused(f"{source} has more than the {limits.MOST_MEMBERS} members a party may hold.")
