"""Jumping between evenings, and saying where one began."""

from datetime import datetime
from functools import partial

from PySide6.QtCore import QObject, Slot
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu

from tracker.engine.model.commands import BeginEvening
from tracker.text.dates import evening_in_a_list
from tracker.ui.actions import Actions
from tracker.ui.bridge import Bridge
from tracker.ui.journal.model import JournalModel
from tracker.ui.journal.rows import Kind
from tracker.ui.journal.view import JournalView
from tracker.ui.widgets.menu import Menu
from tracker.ui.widgets.text import literal

_LISTED = 12  # the rest go by year


class Evenings(QObject):
    def __init__(
        self, bridge: Bridge, actions: Actions, model: JournalModel, view: JournalView, menu: QMenu
    ) -> None:
        super().__init__(view)
        self._bridge, self._actions, self._model, self._view = bridge, actions, model, view
        self._journal, self._menu = bridge.campaign.journal, menu
        self._years: dict[str, QMenu] = {}
        actions.earlier_evening.chosen.connect(self._earlier)
        actions.later_evening.chosen.connect(self._later)
        actions.begin_evening.chosen.connect(self._begin)
        actions.evening_began_here.chosen.connect(self._begin_here)
        actions.join_evenings.chosen.connect(self._join)
        view.later_wanted.connect(self._later)
        menu.aboutToShow.connect(self._fill_menu)
        menu.triggered.connect(self._chosen)

    @property
    def _stops(self) -> list[int]:
        """The positions at which the list can start: where each evening begins, and the end."""
        return [*(each.start for each in self._journal.evenings() if each.start), self._journal.end]

    @property
    def _in_view(self) -> int:
        """The position of the row at the top."""
        line = self._view.indexAt(self._view.viewport().rect().topLeft()).row()
        return min(self._model.rows[max(0, line)].position, self._model.stop - 1)

    @Slot()
    def _earlier(self) -> None:
        earlier = [stop for stop in self._stops if self._model.rows and stop <= self._in_view]
        if earlier:
            self._show_before(earlier[-1])
        else:
            self._bridge.told.emit("There is no earlier evening.")

    @Slot()
    def _later(self) -> None:
        later = [stop for stop in self._stops if self._model.rows and stop > self._in_view]
        self._show_before(later[1] if len(later) > 1 else self._journal.end)  # the first ends this

    def _show_before(self, stop: int) -> None:
        self._actions.go_to_journal.trigger()
        self._model.show_before(stop)
        self._view.scrollToTop()
        for line, row in enumerate(self._model.rows[:2]):
            if row.kind is Kind.EVENING:
                self._view.setCurrentIndex(self._model.index(line))

    @Slot()
    def _fill_menu(self) -> None:
        menu = self._menu
        menu.clear()
        while self._years:
            self._years.popitem()[1].deleteLater()
        menu.addAction(self._actions.begin_evening)
        menu.addSeparator()
        stop = self._journal.end
        for count, evening in enumerate(reversed(self._journal.evenings())):
            holder = menu if count < _LISTED or not evening.time else self._year_of(evening.time)
            title = evening_in_a_list(evening.time, evening.day, self._bridge.campaign.calendar)
            holder.addAction(literal(title)).setData(stop)
            stop = evening.start

    def _year_of(self, time: str) -> QMenu:
        year = str(datetime.fromisoformat(time).year)
        if year not in self._years:
            self._years[year] = Menu(self._menu, year)
            self._menu.addMenu(self._years[year])
        return self._years[year]

    @Slot(QAction)
    def _chosen(self, action: QAction) -> None:
        if isinstance(stop := action.data(), int):
            self._show_before(stop)

    @Slot()
    def _begin(self) -> None:
        latest = self._bridge.campaign.latest
        if latest and isinstance(latest.command, BeginEvening):
            self._bridge.told.emit("An evening has just begun.")
        else:
            self._bridge.do(BeginEvening())

    @Slot()
    def _begin_here(self) -> None:
        row = self._view.selected_row
        if row is None or row.kind is not Kind.ENTRY:
            self._bridge.told.emit("Pick the entry with which the evening began.")
        elif self._journal.entry(row.position).begins_evening:
            self._bridge.told.emit("An evening already begins with that entry.")
        else:
            self._bridge.save(partial(self._bridge.campaign.mark_evening, row.position, True))

    @Slot()
    def _join(self) -> None:
        row = self._view.selected_row
        evening = self._journal.evening_at(row.position) if row else None
        if evening and self._journal.evening_at(evening.start - 1):
            self._bridge.save(partial(self._bridge.campaign.mark_evening, evening.start, False))
        else:
            self._bridge.told.emit("There is no earlier evening to join it to.")
