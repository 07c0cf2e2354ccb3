"""The bar across the top: the campaign, the day, and the most used buttons."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, Slot
from PySide6.QtWidgets import QFrame, QMenu

from tracker.engine.bidi import isolated
from tracker.engine.model.state import Fight
from tracker.text.dates import day_name, day_title
from tracker.text.undo_labels import dated
from tracker.ui.actions import Actions
from tracker.ui.bridge import Bridge
from tracker.ui.widgets.controls import ActionButton, Button
from tracker.ui.widgets.layout import STRETCH, column, padded, row
from tracker.ui.widgets.text import ElidedLabel, Label, set_tip, shortened
from tracker.ui.window.whereabouts import Whereabouts

_TERSE_DATE = 16  # letters; a longer one loses its weekday in a narrow bar


class Header(QFrame):
    def __init__(self, bridge: Bridge, actions: Actions, menus: Sequence[QMenu]) -> None:
        super().__init__()
        self._bridge = bridge
        self._terse = False
        self.setObjectName("bar")
        self.name, self.day = ElidedLabel(look="title"), ElidedLabel()
        self.whereabouts = Whereabouts(actions)
        self.badge = Label("FIGHT", "badge")
        self.badge.setAccessibleName("A fight is open")
        self.undo, self.redo = ActionButton(actions.undo, ""), ActionButton(actions.redo, "")
        self.undo.repeats = self.redo.repeats = True
        self.add = ActionButton(actions.add_members, "Add members")
        self.plan = ActionButton(actions.plan_route, "Plan route")
        self.export = ActionButton(actions.export, "Export")
        self.on_top = ActionButton(
            actions.on_top, "On top", "toggle", tip="Keep this window above the others."
        )
        self.on_top.follow_check(actions.on_top)
        self.resize_button = ActionButton(actions.compact, "")
        self.menu_button = Button("Menu", look="menu")
        self.menu_button.with_menu().addActions([menu.menuAction() for menu in menus])
        self._full_only = self.name, self.add, self.plan, self.export
        self._compact_only = self.on_top, self.menu_button
        buttons = self.undo, self.redo, self.add, self.plan, self.export, self.on_top
        self._layout = row(
            self.name, self.day, self.badge, STRETCH, *buttons, self.resize_button, self.menu_button
        )
        self._layout.setAlignment(self.badge, Qt.AlignmentFlag.AlignVCenter)
        self._second = row(STRETCH)
        self._rows = column(self._layout, self._second, spacing=0)
        self.setLayout(self._rows)
        bridge.changed.connect(self._refresh)

    def arrange(self, *, compact: bool, terse: bool) -> None:
        if self._terse != terse or self.whereabouts.parent() is None:
            (self._second if terse else self._layout).insertWidget(
                0 if terse else 2, self.whereabouts
            )
        self._terse = terse
        for widget in self._full_only:
            widget.setVisible(not compact)
        for button in self._compact_only:
            button.setVisible(compact)
        self.add.say("Add" if terse else "Add members", "Add members")
        self.redo.setVisible(not compact)
        self.resize_button.say("Expand" if compact else "Compact")
        self._layout.setSpacing(3 if compact else 6)
        padded(self._rows, *((6, 3) if compact else (12, 5)))
        self._refresh()

    def _place_badge(self, below: bool) -> None:
        """A narrow bar has no room for it beside a date."""
        line = self._second if below else self._layout
        if line.indexOf(self.badge) < 0:
            place = line.count() if below else 2 + (not self._terse)
            line.insertWidget(place, self.badge, 0, Qt.AlignmentFlag.AlignVCenter)

    @Slot()
    def _refresh(self) -> None:
        campaign = self._bridge.campaign
        state = campaign.state
        self.badge.setVisible(state.fight is Fight.OPEN)
        self.name.setText(campaign.name)
        calendar = campaign.calendar
        time = " · evening" if state.marched else "" if calendar else " · morning"
        today = day_title(state.day, calendar, year=False)
        if not self._terse:
            today += time
        elif len(today) > _TERSE_DATE:
            today = day_name(state.day, calendar, year=False)
        self.day.setText(today)
        in_full = f"{day_title(state.day, calendar)}, day {state.day} of the campaign"
        season = campaign.season
        set_tip(self.day, f"{in_full}. {isolated(season.name)}." if season else "")
        self._place_badge(below=self._terse and calendar is not None)
        self.whereabouts.show_state(state, follows_the_day=not self._terse)
        for button, arrow, verb, step in (
            (self.undo, "↶", "Undo", campaign.to_undo),
            (self.redo, "↷", "Redo", campaign.to_redo),
        ):
            name = f"{verb} {dated(step.label, calendar)}" if step else verb
            worded = button is self.undo and not self._terse
            button.say(f"{arrow} {shortened(name, 32)}" if worded else arrow, name)
            set_tip(button, name)
