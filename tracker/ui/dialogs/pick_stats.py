"""Asking where wound points fall: one sheet for all of a hit's targets."""

from msgspec.structs import replace
from PySide6.QtCore import Slot
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QButtonGroup, QWidget

from tracker.engine.commands import Hit
from tracker.engine.hits import pickable
from tracker.engine.state import Stat, State
from tracker.ui.widgets.controls import Button
from tracker.ui.widgets.dialog import Dialog
from tracker.ui.widgets.text import Label, shortened

_MOST_ROWS = 8  # for one target; the last takes every further point
_STATS = list(Stat)


class PickStatsDialog(Dialog):
    """Closes by itself once every point has a stat."""

    width_in_letters = 44

    def __init__(self, parent: QWidget, state: State, hit: Hit, points: dict[str, int]) -> None:
        super().__init__(parent, "Where does the wound fall?")
        self._hit = hit
        self._rows: list[tuple[str, QButtonGroup]] = []
        who = "The attacker picks" if hit.critical else "Pick"
        self.form.add_wide(Label(f"{who} the stat. Press S, D or C.", "heading"))
        for member_id, count in points.items():
            member = state.member(member_id)
            for point in range(1, min(count, _MOST_ROWS) + 1):
                rest = f"–{count}" if point == _MOST_ROWS < count else ""
                label = shortened(member.label) + (f", point {point}{rest}" if count > 1 else "")
                group = QButtonGroup(self)
                for stat in pickable(member):
                    button = Button(f"{stat.name} {member.score(stat)}")
                    button.setCheckable(True)
                    group.addButton(button, _STATS.index(stat))
                group.idClicked.connect(self._picked)
                self.form.add(label, *group.buttons())
                self._rows.append((member_id, group))

    def hit(self) -> Hit:
        picks: dict[str, tuple[Stat, ...]] = {}
        for member_id, group in self._rows:
            picks[member_id] = (*picks.get(member_id, ()), _STATS[group.checkedId()])
        targets = (replace(t, stats=picks.get(t.member, t.stats)) for t in self._hit.targets)
        return replace(self._hit, targets=tuple(targets))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        initials = [stat[0] for stat in _STATS]
        if event.text().lower() not in initials:
            super().keyPressEvent(event)
        elif button := self._unpicked()[0].button(initials.index(event.text().lower())):
            button.click()

    def _unpicked(self) -> list[QButtonGroup]:
        return [group for _, group in self._rows if group.checkedId() < 0]

    @Slot()
    def _picked(self) -> None:
        if unpicked := self._unpicked():
            unpicked[0].buttons()[0].setFocus()
        else:
            self.accept()
