"""The travel panel: today's choices, the Hazard Number, and the buttons that play the day."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import Signal, Slot
from PySide6.QtWidgets import QButtonGroup, QSizePolicy, QWidget

from tracker.engine import limits
from tracker.engine.commands import RollWeather
from tracker.engine.errors import Refused
from tracker.engine.step import has_kept_dice
from tracker.engine.travel import Activity, Choices
from tracker.reports.outlook import hazard_outlook
from tracker.reports.words import counted
from tracker.storage.errors import StorageError
from tracker.ui import dialogs
from tracker.ui.bridge import Bridge
from tracker.ui.panels.travel_fields import TravelFields
from tracker.ui.widgets.controls import Button
from tracker.ui.widgets.layout import STRETCH, box, column, row
from tracker.ui.widgets.text import Label, Problem, SpanLabel

ACTIVITIES = {Activity.MARCH: "March", Activity.REST: "Bed rest", Activity.STAY: "Town or dungeon"}
_VERBS = {Activity.MARCH: "March", Activity.REST: "Rest", Activity.STAY: "Stay"}


class TravelPanel(QWidget):
    about_to_play = Signal()

    def __init__(self, bridge: Bridge) -> None:
        super().__init__()
        self._bridge = bridge
        self._activities = QButtonGroup(self)
        for index, text in enumerate(ACTIVITIES.values()):
            button = Button(text, look="segment")
            button.setCheckable(True)
            self._activities.addButton(button, index)
        segments = row(*self._activities.buttons(), spacing=3)
        for index, text in enumerate(ACTIVITIES.values()):
            segments.setStretch(index, len(text) + 6)  # with room for the chosen one's bold
        self._activity_row = box(segments)
        self._marched = Label("Today's march is made. Now the night.", "muted")
        self.fields = TravelFields()
        self.problem = Problem()
        self.figure, self.hazard = Label(look="figure"), SpanLabel()
        self.figure.setAccessibleName("Hazard Number")
        notice = row(self.figure, self.hazard, spacing=10)
        notice.setStretch(1, 1)
        self.resolve_button = Button("", self.resolve, "primary", "Ctrl+Enter")
        self.resolve_button.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        tip = "Stop before the night, so that an evening fight fits."
        self.march_button = Button("March only", self.march_only, tip=tip)
        tip = "Take back the night and keep the march."
        self.back_button = Button("Back to last night", self.back_to_last_night, "link", tip)
        tip = "This day was undone, and will use the dice it had. Roll new ones instead."
        self.afresh_button = Button("Same dice. Roll afresh", self.roll_afresh, "link", tip)
        # The workspace places these three, so that they stay in view when the rest must scroll.
        self.notice = box(notice, "notice", (10, 3))
        self._foot = column(self.problem, row(self.resolve_button, self.march_button), spacing=3)
        self.buttons = box(self._foot)
        self.links = box(row(STRETCH, self.afresh_button, self.back_button))
        self.setLayout(column(self._activity_row, self._marched, self.fields, spacing=3))
        self._activities.idClicked.connect(self.choose_activity)
        self.fields.picked.connect(self._picked)
        self.fields.roll.clicked.connect(self.roll_weather)
        self.fields.days.textEdited.connect(self._typed)
        self.fields.where.editingFinished.connect(self._typed)
        bridge.changed.connect(self._refresh)
        self._refresh()

    def set_compact(self, compact: bool) -> None:
        self.fields.compact = compact
        # A message must not push the buttons, which stand on the bottom of a tab but not of a card.
        self._foot.removeWidget(self.problem)
        self._foot.insertWidget(0 if compact else 1, self.problem)
        self._refresh()

    @Slot(int)
    def choose_activity(self, index: int) -> None:
        if self._bridge.state.marched:  # the buttons are hidden, but their keys still come here
            self.problem.tell("Today's march is made. Resolve the night first.")
            return
        self.fields.days.setModified(False)
        self._choose(self._bridge.campaign.choices_for(list(ACTIVITIES)[index]))

    @Slot()
    def resolve(self) -> None:
        self._attempt(self._resolve)

    @Slot()
    def march_only(self) -> None:
        self._attempt(self._march_only)

    @Slot()
    def roll_weather(self) -> None:
        if self._bridge.do_or_tell(RollWeather()):
            self._choose(replace(self._choices, weather=None))

    @Slot()
    def back_to_last_night(self) -> None:
        self._attempt(partial(self._bridge.save, self._bridge.campaign.take_back_night))

    @Slot()
    def roll_afresh(self) -> None:
        self._bridge.save(self._bridge.campaign.roll_afresh)

    def save_where(self) -> None:
        """As the window closes, where a failure leaves it among the unsaved words."""
        where = self.fields.where
        with suppress(Refused, StorageError):
            if where.isModified():
                self._bridge.campaign.choose(
                    replace(self._choices, where=where.checked(limits.PLACE))
                )
                where.setModified(False)

    @property
    def _choices(self) -> Choices:
        return self._bridge.campaign.choices

    def _resolve(self) -> None:
        bridge = self._bridge
        if not self._save_typing():
            return
        days = self._choices.days_to_play(bridge.state)
        guided = None
        if days > 1 and self._choices.guide and self._choices.activity is Activity.MARCH:
            dialog = dialogs.GuideDaysDialog(self, bridge.state.day, days)
            if not dialog.run():
                return
            guided = dialog.guided_days
        if not dialogs.ready_for_time_to_pass(bridge):
            return
        # Counted again, since a rest until whole is shorter if the fight's end left someone dead.
        first, days = bridge.state.day, self._choices.days_to_play(bridge.state)
        done = bridge.run(bridge.campaign.travel_plan(guided))
        if done and (played := bridge.state.day - first) < days:
            self.problem.tell(f"Stopped after {played} of {days} days: someone is laid out.")

    def _march_only(self) -> None:
        if self._bridge.state.marched:
            self._bridge.do(self._choices.march())  # the engine says why not
        elif not self._choices.can_stop_before_night(self._bridge.state):
            raise Refused("March only is for a single day, with March chosen.")
        elif self._save_typing() and dialogs.ready_for_time_to_pass(self._bridge):
            self._bridge.do(self._choices.march())

    def _attempt(self, action: Callable[[], object]) -> None:
        self.about_to_play.emit()
        try:
            action()
        except Refused as refusal:
            self.problem.tell(str(refusal))
            if not self.isVisible():
                self._bridge.told.emit(str(refusal))

    def _choose(self, choices: Choices) -> bool:
        self.problem.tell()
        if choices == self._choices:
            self._refresh()
            return True
        return self._bridge.save(partial(self._bridge.campaign.choose, choices))

    def _save_typing(self) -> bool:
        where, days = self.fields.where, self.fields.days
        count = (
            days.value
            if days.isEnabled() and not self._bridge.state.marched
            else self._choices.days
        )
        choices = replace(self._choices, where=where.checked(limits.PLACE), days=count)
        days.setModified(False)
        if not self._choose(choices):
            return False  # the place stays as typed, to be saved with the next try
        where.setModified(False)
        return True

    @Slot()
    def _picked(self) -> None:
        self._choose(self.fields.read_picks(self._choices))

    @Slot()
    def _typed(self) -> None:
        if self.fields.where.isModified() or self.fields.days.isModified():
            self._attempt(self._save_typing)
            self.resolve_button.say(self._button_text())

    @Slot()
    def _refresh(self) -> None:
        campaign, state, choices = self._bridge.campaign, self._bridge.state, self._choices
        if not (self.fields.days.isModified() or self.fields.where.isModified()):
            self.problem.tell()
        self._activities.button(list(ACTIVITIES).index(choices.activity)).setChecked(True)
        self._activity_row.setVisible(not state.marched)
        self._marched.setVisible(state.marched)
        self.fields.show_choices(choices, state, campaign.land)
        today = choices.today(state)
        figure, reasons = hazard_outlook(state, today)
        self.figure.setText(figure)
        self.hazard.show_spans(reasons)
        self.resolve_button.say(self._button_text())
        self.march_button.setVisible(state.marched or choices.activity is Activity.MARCH)
        self.march_button.setEnabled(choices.can_stop_before_night(state))
        kept = has_kept_dice(campaign.kept_dice.on(state.day), state)
        self.afresh_button.setVisible(kept)
        self.back_button.setVisible(bool(campaign.since_last_night()) and not kept)

    def _button_text(self) -> str:
        state, choices = self._bridge.state, self._choices
        if state.marched:
            return "Resolve night"
        if self.fields.days.isModified():  # what is typed there is not a number of days
            return f"{_VERBS[choices.activity]}…"
        try:
            days = choices.days_to_play(state)
        except Refused:
            return "Rest until whole"
        if days == 1 and choices.activity is not Activity.REST:
            return "Resolve day"
        return f"{_VERBS[choices.activity]} {counted(days, 'day')}"
