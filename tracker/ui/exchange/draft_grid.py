"""The grid of draft members in the import preview."""

from collections.abc import Sequence
from itertools import islice

from PySide6.QtCore import QAbstractItemModel, Qt, Signal, Slot
from PySide6.QtGui import QColor
from PySide6.QtWidgets import (
    QAbstractItemDelegate,
    QAbstractItemView,
    QHeaderView,
    QLineEdit,
    QStyledItemDelegate,
    QTableWidgetItem,
    QWidget,
)

from tracker.engine.model.member_sheet import BASE_FIELD, LENGTHS, Field
from tracker.engine.progress import Work
from tracker.importers.drafts import Draft, IfPresent, Verdict
from tracker.text import vocabulary
from tracker.text.dates import capitalised
from tracker.ui import theme
from tracker.ui.dialogs.unsaved_text import keeper
from tracker.ui.widgets.controls import Dropdown
from tracker.ui.widgets.jobs import Job
from tracker.ui.widgets.passage_view import Index
from tracker.ui.widgets.table import TextTable
from tracker.ui.widgets.text import tooltip

_FIELDS = list(Field)
_ALWAYS_SHOWN = {Field.NAME, Field.CLASS, Field.LEVEL, Field.MAX_HP, Field.HP, *BASE_FIELD.values()}
_CHOICE, _REMARK = len(_FIELDS), len(_FIELDS) + 1
_IF_PRESENT = [
    (IfPresent.SKIP, "Skip"),
    (IfPresent.UPDATE, "Update"),
    (IfPresent.ADD, "Add another"),
]


class _Typing(QStyledItemDelegate):
    """Reports each cell that is typed in, even with the same text, which settles a doubt."""

    typed = Signal(int, int, str)

    def setModelData(self, editor: QWidget, _model: QAbstractItemModel, index: Index) -> None:
        assert isinstance(editor, QLineEdit)
        if editor.isModified():
            self.typed.emit(index.row(), index.column(), editor.text())


class DraftGrid(TextTable):
    edited = Signal()
    row_padding = 10

    def __init__(self) -> None:
        headings = [*(vocabulary.FIELDS[field] for field in _FIELDS), "Already in party", "Remark"]
        super().__init__("Members to import", headings, stretch=_REMARK)
        self._drafts: Sequence[Draft] = ()
        self._choices: dict[int, Dropdown[IfPresent]] = {}
        self._offering = Job(self)
        self.setShowGrid(True)
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectItems)
        trigger = QAbstractItemView.EditTrigger
        self.setEditTriggers(trigger.DoubleClicked | trigger.EditKeyPressed | trigger.AnyKeyPressed)
        self.horizontalHeader().setSectionResizeMode(_REMARK, QHeaderView.ResizeMode.Interactive)
        self.horizontalHeader().setStretchLastSection(True)
        self.setItemDelegate(typing := _Typing(self))
        typing.typed.connect(self._store_text)
        self.itemChanged.connect(self._store_tick)

    def show_drafts(self, drafts: Sequence[Draft]) -> None:
        """Make an empty row for each draft, for `show_verdicts` to fill."""
        self._offering.cancel()
        self._drafts, self._choices = drafts, {}
        self.setRowCount(0)
        self.setRowCount(len(drafts))

    def show_verdicts(self, verdicts: Sequence[Verdict]) -> None:
        """Fill in the cells, mark those with problems, and hide the columns that are not used."""
        self.blockSignals(True)
        used = set(_ALWAYS_SHOWN)
        rows = [(draft, draft.texts) for draft in self._drafts]
        for (_, texts), verdict in zip(rows, verdicts, strict=True):
            used |= {field for field, text in texts.items() if text} | set(verdict.problems)
        shown = [(place, field) for place, field in enumerate(_FIELDS) if field in used]
        for line, ((draft, texts), verdict) in enumerate(zip(rows, verdicts, strict=True)):
            for place, field in shown:
                self._show(line, place, texts.get(field, ""), verdict.problems.get(field))
            tick = Qt.CheckState.Checked if draft.wanted else Qt.CheckState.Unchecked
            self._cell(line, 0).setCheckState(tick)
            problem = next(iter(verdict.problems.values()), None)
            remark = capitalised(draft.name_doubt if draft.wanted else draft.unticked_reason)
            self._show(line, _REMARK, problem or remark or draft.where, problem)
            for place in (_CHOICE, _REMARK):
                self._cell(line, place).setFlags(Qt.ItemFlag.ItemIsEnabled)
        self.blockSignals(False)
        for place, field in enumerate(_FIELDS):
            self.setColumnHidden(place, field not in used)
        self.setColumnHidden(_CHOICE, not any(verdict.present for verdict in verdicts))
        offering = self._offer_choices(verdicts)
        if len(list(islice(offering, self.most_rows))) < len(verdicts):
            self._offering.start(offering)
        else:
            self._offering.cancel()
        for place in (*dict(shown), _CHOICE):
            self.resizeColumnToContents(place)
        self.viewport().update()

    def closeEditor(self, editor: QWidget, hint: QAbstractItemDelegate.EndEditHint) -> None:
        """Close a cell's editor. Text that Escape would discard is kept as unsaved text."""
        field = _FIELDS[min(self.currentColumn(), len(_FIELDS) - 1)]
        is_escape = hint is QAbstractItemDelegate.EndEditHint.RevertModelCache
        if is_escape and field in LENGTHS and isinstance(editor, QLineEdit) and editor.isModified():
            keeper().keep([(vocabulary.FIELDS[field], editor.text())] if editor.text() else [])
        super().closeEditor(editor, hint)

    def _cell(self, line: int, place: int) -> QTableWidgetItem:
        item: QTableWidgetItem | None = self.item(line, place)
        if item is None:
            self.setItem(line, place, item := QTableWidgetItem())
        return item

    def _show(self, line: int, place: int, text: str, problem: str | None) -> None:
        colors, item = theme.colors(), self._cell(line, place)
        item.setText(text)
        item.setToolTip(tooltip(problem or ""))
        item.setForeground(QColor(colors.harm if problem else colors.ink))
        item.setBackground(QColor(colors.notice if problem else colors.card))

    def _offer_choices(self, verdicts: Sequence[Verdict]) -> Work[None]:
        """Add or remove each row's "already in party" dropdown, yielding after each row.

        A dropdown is slow to make, so those out of view can be left until later.
        """
        for line, verdict in enumerate(verdicts):
            self._offer_choice(line, verdict.present is not None)
            yield line / len(verdicts)

    def _offer_choice(self, line: int, present: bool) -> None:
        if present and line not in self._choices:
            choice = Dropdown("If already in the party", _IF_PRESENT)
            choice.select(self._drafts[line].if_present).activated.connect(self._chosen)
            self._choices[line] = choice
            self.setCellWidget(line, _CHOICE, choice)
        elif not present and line in self._choices:
            self._choices.pop(line).hide()
            self.removeCellWidget(line, _CHOICE)

    @Slot()
    def _chosen(self) -> None:
        for line, choice in self._choices.items():
            self._drafts[line].if_present = choice.value
        self.edited.emit()

    @Slot(int, int, str)
    def _store_text(self, line: int, place: int, text: str) -> None:
        self._drafts[line].edits[_FIELDS[place]] = text.strip()
        self.edited.emit()

    @Slot(QTableWidgetItem)
    def _store_tick(self, item: QTableWidgetItem) -> None:
        self._drafts[item.row()].wanted = item.checkState() is Qt.CheckState.Checked
        self.edited.emit()
