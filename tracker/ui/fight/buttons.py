"""The buttons beside the line. Each keeps its size and place, whatever it says."""

from collections.abc import Callable

from PySide6.QtCore import Signal, Slot
from PySide6.QtWidgets import QSizePolicy, QStackedWidget, QWidget

from tracker.ui.actions import Actions
from tracker.ui.widgets.buttons import ActionButton, Button
from tracker.ui.widgets.layout import row
from tracker.ui.widgets.menu import Menu

_KINDS = {
    "all_saved": ("&Everyone saves, for half damage", "Everyone saves against the next hit."),
    "cannot_wound": ("&Cannot wound, as with poison", "The next hit cannot wound."),
    "wear": ("As &wear, as with hunger or thirst", "The next hit is wear, which heals slowly."),
}
"""The rarer kinds of hit by their field of `Ticks`: the menu's words, and a reminder."""


class LineButtons(QWidget):
    kinds_changed = Signal()

    def __init__(self, actions: Actions, time_menu: Menu, apply: Callable[[], None]) -> None:
        super().__init__()
        self.damage = Button("Damage", apply, "danger", "Enter", "swords")
        self.damage.keep_room_for("Damage", "Apply")
        self.heal = ActionButton(actions.heal, "Heal", "good")
        self.heal.has_arrow = True
        self.more = Button("More", tip="Rarer hits, conditions and death")
        menu = self.more.with_menu()
        self._kinds = {field: menu.addAction(text) for field, (text, _) in _KINDS.items()}
        for kind in self._kinds.values():
            kind.setCheckable(True)
            kind.triggered.connect(self._kind_chosen)
        menu.addAction(actions.change_stat)
        menu.addSeparator()
        menu.addActions([actions.condition, actions.lose_level, actions.death, actions.raising])
        self._of_wounds = self._kinds["cannot_wound"], actions.change_stat
        self._time = Button("Time", icon="hourglass")
        self._time.with_menu(time_menu)
        self._end_fight = ActionButton(actions.end_fight, "End fight")
        self._last = QStackedWidget()
        for button in (self._time, self._end_fight):
            self._last.addWidget(button)
        for widget in (self.damage, self.heal, self.more, self._last):
            widget.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.setLayout(row(self.damage, self.heal, self.more, self._last))

    @property
    def kinds(self) -> dict[str, bool]:
        return {field: kind.isChecked() for field, kind in self._kinds.items()}

    @property
    def reminder(self) -> str:
        """What More has set for the next hit, or a blank."""
        return " ".join(_KINDS[field][1] for field, is_set in self.kinds.items() if is_set)

    def clear_kinds(self) -> None:
        for kind in self._kinds.values():
            kind.setChecked(False)
        self.more.restyle("")

    def show_whether_hit(self, is_hit: bool) -> None:
        self.damage.say("Damage" if is_hit else "Apply")
        self.damage.restyle(*(("danger", "swords") if is_hit else ("primary", "check")))

    def show_whether_wounding(self, has_wounds: bool) -> None:
        for action in self._of_wounds:
            action.setVisible(has_wounds)

    def show_whether_fighting(self, is_fighting: bool) -> None:
        self._last.setCurrentWidget(self._end_fight if is_fighting else self._time)

    @Slot()
    def _kind_chosen(self) -> None:
        self.more.restyle("destroys" if self.reminder else "")
        self.kinds_changed.emit()
