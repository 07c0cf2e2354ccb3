"""The party as a table."""

from enum import IntEnum
from typing import NamedTuple

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, Qt, Signal

from tracker.engine.day_choices import Day
from tracker.engine.rule_numbers import HALVED_UNDER_HP
from tracker.engine.state import Member, Stat, State, Status
from tracker.text import vocabulary
from tracker.text.previews import todays_dice, todays_dice_heading
from tracker.text.spans import Span, Style, joined, plain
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
        self.rows: list[Row] = []
        self._headings = list(HEADINGS)

    def show(self, state: State, today: Day, risks: dict[str, str]) -> None:
        """`risks` is the chance to fall, by member id."""
        if (heading := todays_dice_heading(state, today)) != self._headings[Column.DICE]:
            self._headings[Column.DICE] = heading
            self.headerDataChanged.emit(Qt.Orientation.Horizontal, Column.DICE, Column.DICE)
        rows = [
            Row(
                member,
                _cells(number, member, todays_dice(state, member, today), risks.get(member.id)),
            )
            for number, member in enumerate(state.members, 1)
        ]
        if [row.member.id for row in rows] != [row.member.id for row in self.rows]:
            self.beginResetModel()
            self.rows = rows
            self.endResetModel()
            return
        changed = [line for line, row in enumerate(rows) if row != self.rows[line]]
        self.rows = rows
        if changed:
            self.dataChanged.emit(self.index(changed[0], 0), self.index(changed[-1], max(Column)))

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
        return _TICKABLE if index.column() == Column.GEAR else _SHOWN

    def data(self, index: Index, role: int = _Role.DisplayRole) -> object:
        if not index.isValid():
            return None
        row, column = self.rows[index.row()], Column(index.column())
        if role in _TEXT_ROLES:
            return plain(row.cells[column])
        if role == _Role.CheckStateRole and column is Column.GEAR:
            return Qt.CheckState.Checked if row.member.gear else Qt.CheckState.Unchecked
        return tooltip(_tip(row, column)) if role == _Role.ToolTipRole else None

    def setData(self, index: Index, value: object, role: int = _Role.EditRole) -> bool:
        """Asks for the change. The model shows it only once it is saved."""
        if role != _Role.CheckStateRole or not index.isValid() or index.column() != Column.GEAR:
            return False
        checked = Qt.CheckState(value) is Qt.CheckState.Checked
        self.gear_toggled.emit(self.rows[index.row()].member.id, checked)
        return True


def _cells(
    number: int, member: Member, facing: str, risk: str | None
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
            Span(f"{number} ", Style.MUTED),
            Span(member.label, strong),
            Span(f" {vocabulary.calling(member)}", Style.MUTED),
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
