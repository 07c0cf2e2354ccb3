"""Labelled rows, each with room for a message beside its field."""

from collections.abc import Iterable, Sequence
from itertools import chain, islice
from typing import TypeVar

from PySide6.QtCore import Qt, Signal, Slot
from PySide6.QtWidgets import (
    QAbstractButton,
    QComboBox,
    QGridLayout,
    QLineEdit,
    QSizePolicy,
    QWidget,
)

from tracker.engine.errors import Refused
from tracker.engine.progress import Work, finish
from tracker.ui.widgets.controls import BadEntry
from tracker.ui.widgets.jobs import Job
from tracker.ui.widgets.layout import STRETCH, box, column, reorder_tabs, row
from tracker.ui.widgets.measures import control_height
from tracker.ui.widgets.text import Label, Problem

W = TypeVar("W", bound=QWidget)
_ROWS_AT_ONCE = 26


class Form(QWidget):
    edited = Signal()
    grew = Signal()  # it may need more room

    def __init__(self) -> None:
        super().__init__()
        self.fields: dict[str, QWidget] = {}  # by the name that a refusal gives
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setHorizontalSpacing(10)
        self._grid.setVerticalSpacing(7)
        self._grid.setColumnStretch(1, 1)
        self._problems: dict[QWidget, Problem] = {}
        self._rows: dict[QWidget, tuple[QWidget, QWidget]] = {}  # by their first field
        self._filling: Work[None] | None = None

    def add(self, label: str, first: W, *more: QWidget, hint: str = "") -> W:
        widgets: list[QWidget] = [first, *more]
        unfixed = (w for w in widgets if w.maximumWidth() > w.minimumWidth())
        grows = any(
            w.sizePolicy().horizontalPolicy() == QSizePolicy.Policy.Expanding for w in unfixed
        )
        cell = column(
            row(*widgets, *([STRETCH] if not grows else [])), problem := Problem(), spacing=2
        )
        if hint:
            cell.addWidget(Label(hint, "muted", wrap=True))
        caption = Label(label)
        first_line = min(max(w.sizeHint().height() for w in widgets), control_height(self))
        caption.setMinimumHeight(first_line)  # so that it is level with its field
        line = self._grid.rowCount()
        self._grid.addWidget(caption, line, 0, Qt.AlignmentFlag.AlignTop)
        self._rows[first] = caption, box(cell)  # addLayout would wrap each item in it
        self._grid.addWidget(self._rows[first][1], line, 1)
        self._watch(widgets, problem)
        return first

    def show_row(self, first: QWidget, shown: bool) -> None:
        for part in self._rows[first]:
            part.setVisible(shown)

    def add_wide(self, widget: W) -> W:
        self._grid.addWidget(widget, self._grid.rowCount(), 0, 1, 2)
        return widget

    def add_table(
        self, headings: Sequence[str | QWidget], rows: Iterable[Sequence[QWidget]]
    ) -> QWidget:
        """Add a table of widgets.

        Rows past a screenful are made in slices, so call `complete` before reading them.
        """
        grid, problem = QGridLayout(), Problem()
        grid.setHorizontalSpacing(12)
        grid.setVerticalSpacing(3)
        table = self.add_wide(box(column(grid, problem)))

        def fill() -> Work[None]:
            top = [Label(each, "muted") if isinstance(each, str) else each for each in headings]
            for line, cells in enumerate(chain([top], rows)):
                for place, cell in enumerate(cells):
                    grid.addWidget(cell, line, place)
                    if self.isVisible():
                        cell.show()  # now, or the cost would escape the slice
                self._watch(cells, problem)
                yield 0

        self._filling = fill()
        if len(list(islice(self._filling, _ROWS_AT_ONCE))) == _ROWS_AT_ONCE:
            job = Job(self)
            job.finished.connect(self._filled)
            job.start(self._filling)
        return table

    def complete(self) -> None:
        if self._filling:
            finish(self._filling)

    @Slot()
    def _filled(self) -> None:
        reorder_tabs(self)

    def clear_problems(self) -> None:
        for problem in self._problems.values():
            problem.tell()

    def point_out(self, refusal: Refused) -> QWidget | None:
        """Show the message beside its field, and return that field, if it has one here."""
        field = refusal.widget if isinstance(refusal, BadEntry) else None
        field = field or self.fields.get(refusal.field or "")
        if field is None or field not in self._problems:
            return None
        self._problems[field].tell(str(refusal))
        return field

    def _watch(self, widgets: Sequence[QWidget], problem: Problem) -> None:
        for widget in widgets:
            self._problems[widget] = problem
            if isinstance(widget, QLineEdit):
                widget.textEdited.connect(self.edited)
            elif isinstance(widget, QComboBox):
                widget.activated.connect(self.edited)
            elif isinstance(widget, QAbstractButton):
                widget.clicked.connect(self.edited)
