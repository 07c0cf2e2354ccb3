"""The party as a table."""

from collections.abc import Collection, Iterable
from enum import IntEnum
from typing import NamedTuple

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, Qt, Signal

from tracker.engine.bidi import isolated
from tracker.engine.model.state import Member, Stat, State, Status
from tracker.engine.model.trips import Day
from tracker.engine.rule_numbers import HALVED_UNDER_HP
from tracker.text import vocabulary
from tracker.text.previews import todays_dice_heading
from tracker.text.spans import Span, Style, joined, plain
from tracker.ui.roster.folding import FoldLine, MemberLine
from tracker.ui.widgets.passage_view import Index
from tracker.ui.widgets.text import tooltip

_Role = Qt.ItemDataRole


class Column(IntEnum):
    NAME = 0
    HP = 1
    STR = 2
    DEX = 3
    CON = 4
    GEAR = 5
    DICE = 6
    STATUS = 7
    BRIEF = 8  # what matters most of the columns that a narrow roster hides


STAT_COLUMNS = {Column.STR: Stat.STR, Column.DEX: Stat.DEX, Column.CON: Stat.CON}
HEADINGS = (
    "Party",
    "Hit points",
    "STR",
    "DEX",
    "CON",
    "Cloak",
    "Today's dice",
    "Status",
    "Status",
)
_DICE_HELP = (
    "The dice of the next hazard check, and the faces that hurt. Until the weather is rolled,"
    f" they are given for fair weather. Under {HALVED_UNDER_HP} hp the damage is halved."
)
_INDENT = "\u2007 "  # as wide as a digit and its space
_SHOWN = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
_TICKABLE = _SHOWN | Qt.ItemFlag.ItemIsUserCheckable
_TEXT_ROLES = (_Role.DisplayRole.value, _Role.AccessibleTextRole.value)


class Row(NamedTuple):
    member: Member
    cells: tuple[tuple[Span, ...], ...]


class RosterModel(QAbstractTableModel):
    gear_toggled = Signal(str, bool)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.rows: list[Row | FoldLine] = []
        self._headings = list(HEADINGS)

    def show(
        self,
        state: State,
        lines: Iterable[MemberLine | FoldLine],
        today: Day,
        dice: dict[str, str],
        risks: dict[str, str],
    ) -> None:
        """Show these lines, with today's `dice` and the chance to fall by member id."""
        if (heading := todays_dice_heading(state, today)) != self._headings[Column.DICE]:
            self._headings[Column.DICE] = heading
            self.headerDataChanged.emit(Qt.Orientation.Horizontal, Column.DICE, Column.DICE)
        rows = [line if isinstance(line, FoldLine) else _row(line, dice, risks) for line in lines]
        if list(map(_identity, rows)) != list(map(_identity, self.rows)):
            self.beginResetModel()
            self.rows = rows
            self.endResetModel()
            return
        changed = [line for line, row in enumerate(rows) if row != self.rows[line]]
        self.rows = rows
        if changed:
            self.dataChanged.emit(self.index(changed[0], 0), self.index(changed[-1], max(Column)))

    @property
    def member_rows(self) -> dict[int, Row]:
        """By line."""
        return {line: row for line, row in enumerate(self.rows) if isinstance(row, Row)}

    def member_at(self, line: int) -> Member | None:
        row = self.rows[line] if 0 <= line < len(self.rows) else None
        return row.member if isinstance(row, Row) else None

    def fold_at(self, line: int) -> FoldLine | None:
        row = self.rows[line] if 0 <= line < len(self.rows) else None
        return row if isinstance(row, FoldLine) else None

    def lines_of(self, member_ids: Collection[str]) -> list[int]:
        return [line for line, row in self.member_rows.items() if row.member.id in member_ids]

    def rowCount(self, parent: Index = QModelIndex()) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = QModelIndex()) -> int:
        return 0 if parent.isValid() else len(HEADINGS)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> object:
        if orientation is Qt.Orientation.Horizontal:
            if role in _TEXT_ROLES:
                return self._headings[section]
            if role == _Role.ToolTipRole and section == Column.DICE:
                return tooltip(_DICE_HELP)
        return None

    def flags(self, index: Index) -> Qt.ItemFlag:
        if not index.isValid():
            return Qt.ItemFlag.NoItemFlags
        if self.fold_at(index.row()):
            return Qt.ItemFlag.ItemIsEnabled
        return _TICKABLE if index.column() == Column.GEAR else _SHOWN

    def data(self, index: Index, role: int = _Role.DisplayRole) -> object:
        if not index.isValid():
            return None
        row, column = self.rows[index.row()], Column(index.column())
        if isinstance(row, FoldLine):
            return plain(fold_cell(row)) if role in _TEXT_ROLES and column is Column.NAME else None
        if role in _TEXT_ROLES:
            return plain(row.cells[column])
        if role == _Role.CheckStateRole and column is Column.GEAR:
            return Qt.CheckState.Checked if row.member.gear else Qt.CheckState.Unchecked
        return tooltip(_tip(row, column)) if role == _Role.ToolTipRole else None

    def setData(self, index: Index, value: object, role: int = _Role.EditRole) -> bool:
        """Asks for the change. The model shows it only once it is saved."""
        member = self.member_at(index.row())
        if role != _Role.CheckStateRole or member is None or index.column() != Column.GEAR:
            return False
        checked = Qt.CheckState(value) is Qt.CheckState.Checked
        self.gear_toggled.emit(member.id, checked)
        return True


def fold_cell(line: FoldLine) -> tuple[Span, ...]:
    mark, title = "▾" if line.is_open else "▸", vocabulary.ROSTER_GROUPS[line.fold]
    return Span(f"{mark} ", Style.MUTED), Span(title), Span(f" · {line.size}", Style.MUTED)


def _identity(row: Row | FoldLine) -> object:
    return row.fold if isinstance(row, FoldLine) else row.member.id


def _row(line: MemberLine, dice: dict[str, str], risks: dict[str, str]) -> Row:
    member = line.member
    # Those who are away roll nothing, so their reason has the room.
    facing = isolated(member.away_reason) or dice.get(member.id, "")
    return Row(member, _cells(line.number, member, facing, risks.get(member.id)))


def _cells(
    number: int | None, member: Member, facing: str, risk: str | None
) -> tuple[tuple[Span, ...], ...]:
    strong = Style.STRONG if member.alive else Style.MUTED
    warning = (Span(f"{risk} to fall", Style.HARM),) if risk else ()
    condition = vocabulary.condition(member)
    status = Span(condition, Style.ALARM if member.laid_out else Style.MUTED)
    unusual = member.laid_out or member.status is not Status.TRAVELLING
    lowered = tuple(Span(text, Style.HARM) for text in vocabulary.lowered_scores(member))
    notable = (status,) if unusual else ()
    brief = (*notable, *warning, *lowered)
    gist = (*notable, *warning) or ((status,) if member.wounds else ())
    return (
        (
            Span(f"{number} " if number else _INDENT, Style.MUTED),
            Span(member.label, strong),
            Span(f" {vocabulary.class_and_level(member)}", Style.MUTED),
        ),
        (
            Span(vocabulary.number(member.hp), Style.HARM if member.laid_out else strong),
            Span(f"/{member.max_hp}", Style.MUTED),
            Span((f" · {member.wear} wear" if member.wear else ""), Style.MUTED),
        ),
        *(_score(member, stat) for stat in Stat),
        (),
        (Span(facing),),
        tuple(joined([span] for span in gist)),
        tuple(joined([span] for span in brief)),
    )


def _score(member: Member, stat: Stat) -> tuple[Span, ...]:
    if not member.lost(stat):
        return (Span(vocabulary.score(member, stat)),)
    style = Style.HARM if member.score(stat) else Style.ALARM
    return Span(f"▾{member.score(stat)}", style), Span(f"/{member.base(stat)}", Style.MUTED)


def _tip(row: Row, column: Column) -> str:
    member = row.member
    if column is Column.HP:
        return (
            f"{vocabulary.hit_points(member)}: {member.superficial} superficial, {member.wear} wear"
        )
    if column is Column.GEAR:
        return vocabulary.CLOAK_HELP
    if column is Column.BRIEF:
        parts = (
            plain(row.cells[column]),
            plain(row.cells[Column.DICE]),
            "Click for wounds and magic.",
        )
        return "\n".join(filter(None, parts))
    return plain(row.cells[column])
