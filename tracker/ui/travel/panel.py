"""The travel panel: today's choices, the Hazard Number, and the buttons that play the day."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress

from msgspec.structs import replace
from PySide6.QtCore import Signal, Slot
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QButtonGroup, QSizePolicy, QWidget

from tracker.campaign.change import Change
from tracker.engine import limits
from tracker.engine.errors import Refused
from tracker.engine.step import has_kept_dice
from tracker.engine.travel.day_choices import Activity, TravelChoices
from tracker.engine.travel.playing_days import stopped_by
from tracker.storage.errors import StorageError
from tracker.text.journey import carry_on_text, days_waiting, food_warning, why_stopped
from tracker.text.previews import hazard_outlook, resolve_text
from tracker.text.spans import Span, Style, joined
from tracker.text.vocabulary import ACTIVITIES, BLANK
from tracker.ui.actions import Actions
from tracker.ui.bridge import Bridge
from tracker.ui.travel import workflow
from tracker.ui.travel.inputs import Part, TravelInputs
from tracker.ui.widgets.controls import ActionButton
from tracker.ui.widgets.layout import STRETCH, box, column, row
from tracker.ui.widgets.text import Label, Problem, SpanLabel, set_tip


class TravelPanel(QWidget):
    about_to_play = Signal()

    def __init__(self, bridge: Bridge, actions: Actions) -> None:
        super().__init__()
        self._bridge, self._actions = bridge, actions
        self._activities = QButtonGroup(self)
        for index, action in enumerate(actions.activities.actions()):
            button = ActionButton(action, ACTIVITIES[Activity(action.data())], "segment")
            button.setCheckable(True)
            self._activities.addButton(button, index)
        segments = row(*self._activities.buttons(), spacing=3)
        for index, text in enumerate(ACTIVITIES.values()):
            segments.setStretch(index, len(text) + 6)  # with room for the chosen one's bold
        self._activity_row = box(segments)
        self._marched = Label("Today's march is made. Now the night.", "muted")
        tip = "Roll today's weather now, to describe it before the march."
        self._roll = ActionButton(actions.roll_weather, "Roll", tip=tip)
        self.inputs = TravelInputs(Part.WHOLE_DAY, self._roll)
        self.problem = Problem()
        self.figure, self.hazard = Label(look="figure"), SpanLabel()
        notice = row(self.figure, self.hazard, spacing=10)
        notice.setStretch(1, 1)
        self.resolve_button = ActionButton(actions.resolve_day, "", "primary")
        self.resolve_button.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        tip = "Stop before the night, so that an evening fight fits."
        self.march_button = ActionButton(actions.march_only, "March only", tip=tip)
        self.carry_on_button = ActionButton(actions.carry_on, "")
        self._give_up = ActionButton(actions.give_up_days, "", "link", "Give up the days left.")
        self._give_up.say("✕", "Give up the days left")
        tip = "Take back the night and keep the march."
        self.back_button = ActionButton(
            actions.back_to_last_night, "Back to last night", "link", tip
        )
        tip = "This day was undone, and will use the dice it had. Roll new ones instead."
        self.afresh_button = ActionButton(
            actions.roll_afresh, "Same dice. Roll afresh", "link", tip
        )
        # The window places these three, so that they stay in view when the rest must scroll.
        self.notice = box(notice, "notice", (10, 3))
        self._foot = column(
            self.problem,
            row(
                self.resolve_button,
                self.march_button,
                self.carry_on_button,
                self._give_up,
                spacing=4,
            ),
            spacing=3,
        )
        self.buttons = box(self._foot)
        self.links = box(row(STRETCH, self.afresh_button, self.back_button))
        self.setLayout(column(self._activity_row, self._marched, self.inputs, spacing=3))
        actions.activities.triggered.connect(self._choose_activity)
        actions.resolve_day.chosen.connect(self._resolve)
        actions.march_only.chosen.connect(self._march_only)
        actions.roll_weather.chosen.connect(self._roll_weather)
        actions.back_to_last_night.chosen.connect(self._back_to_last_night)
        actions.roll_afresh.chosen.connect(self._roll_afresh)
        actions.modifiers.triggered.connect(self._choose_modifier)
        actions.carry_on.chosen.connect(self._carry_on)
        actions.give_up_days.chosen.connect(self._give_up_days)
        actions.rest_until.chosen.connect(self._rest_until)
        self.inputs.miles.textEdited.connect(self._typed)
        self.inputs.picked.connect(self._picked)
        self.inputs.days.textEdited.connect(self._typed)
        self.inputs.where.editingFinished.connect(self._typed)
        bridge.changed.connect(self._changed)
        self._refresh()

    def set_compact(self, compact: bool) -> None:
        self.inputs.compact = compact
        # A message must not push the buttons, which stand on the bottom of a tab but not of a card.
        self._foot.removeWidget(self.problem)
        self._foot.insertWidget(0 if compact else 1, self.problem)
        self._refresh()

    def save_where(self) -> None:
        """As the window closes, where a failure leaves it among the unsaved words."""
        where = self.inputs.where
        with suppress(Refused, StorageError):
            if where.isModified():
                self._bridge.campaign.choose(
                    replace(self._choices, where=where.checked(limits.PLACE))
                )
                where.setModified(False)

    @Slot()
    def _resolve(self) -> None:
        self._play(workflow.resolve_days)

    @Slot()
    def _carry_on(self) -> None:
        self._play(workflow.carry_on)

    @Slot()
    def _give_up_days(self) -> None:
        workflow.choose(self._bridge, self._choices.giving_up(self._bridge.state))

    @Slot()
    def _rest_until(self) -> None:
        self._play(workflow.rest_until)

    @Slot()
    def _march_only(self) -> None:
        self._play(workflow.march_only)

    @Slot()
    def _roll_weather(self) -> None:
        workflow.roll_weather(self._bridge)

    @Slot()
    def _back_to_last_night(self) -> None:
        with self._playing():
            self._bridge.save(self._bridge.campaign.take_back_night)

    @Slot()
    def _roll_afresh(self) -> None:
        self._bridge.save(self._bridge.campaign.roll_afresh)

    @Slot(QAction)
    def _choose_activity(self, action: QAction) -> None:
        self.inputs.days.setModified(False)
        with self._choosing():
            workflow.choose_activity(self._bridge, Activity(action.data()))

    @Slot(QAction)
    def _choose_modifier(self, action: QAction) -> None:
        with self._choosing():
            workflow.choose_modifier(self._bridge, int(action.data()))

    @property
    def _choices(self) -> TravelChoices:
        return self._bridge.campaign.choices

    def _play(self, days: Callable[[Bridge], None]) -> None:
        with self._playing():
            if self._save_typing():
                days(self._bridge)

    @contextmanager
    def _choosing(self) -> Iterator[None]:
        """The menu has already moved its tick, which a refusal must put back."""
        with self._showing_refusals():
            try:
                yield
            finally:
                self._refresh()

    def _playing(self) -> AbstractContextManager[None]:
        self.about_to_play.emit()
        return self._showing_refusals()

    @contextmanager
    def _showing_refusals(self) -> Iterator[None]:
        self.problem.tell()
        try:
            yield
        except Refused as refusal:
            self.problem.tell(str(refusal))
            if not self.isVisible():
                self._bridge.told.emit(str(refusal))

    def _save_typing(self) -> bool:
        where, choices = self.inputs.where, self.inputs.read_typed(self._choices)
        self.inputs.days.setModified(False)
        self.inputs.miles.setModified(False)
        if not workflow.choose(self._bridge, choices):
            return False  # the place stays as typed, to be saved with the next try
        where.setModified(False)
        return True

    @Slot()
    def _picked(self) -> None:
        self.problem.tell()
        picked = self.inputs.read_picks(self._choices)
        workflow.choose(self._bridge, self._choices.with_picks(picked, self._bridge.state))

    @Slot()
    def _typed(self) -> None:
        if self._is_typing:
            with self._showing_refusals():
                self._save_typing()
            self.resolve_button.say(self._button_text())

    @Slot(object)
    def _changed(self, change: Change | None) -> None:
        before = self._hazard_in_words
        self._refresh()
        if change is None and self._hazard_in_words != before:  # a choice has changed it
            self.figure.voice.say_after_a_pause(self._hazard_in_words)
        if change and change.entries:
            self.problem.tell(why_stopped(stopped_by(change.entries), self._days_left))

    @property
    def _hazard_in_words(self) -> str:
        return f"{self.figure.accessibleName()}. {self.hazard.plain}"

    @property
    def _is_typing(self) -> bool:
        inputs = self.inputs
        return any(field.isModified() for field in (inputs.where, inputs.days, inputs.miles))

    @property
    def _days_left(self) -> int:
        return len(self._choices.days_left(self._bridge.state))

    def _show_days_left(self) -> None:
        left = self._days_left
        self._actions.carry_on.setEnabled(left > 0)
        self._actions.give_up_days.setEnabled(left > 0)
        has_room = not self.march_button.isVisibleTo(self.buttons)
        self.carry_on_button.say(
            carry_on_text(self._choices, self._bridge.state, has_room), "Carry on"
        )
        about = days_waiting(self._choices, self._bridge.state)
        set_tip(self.carry_on_button, about)
        for button in (self.carry_on_button, self._give_up):
            button.setVisible(left > 0)

    def _refresh(self) -> None:
        campaign, state, choices = self._bridge.campaign, self._bridge.state, self._choices
        if not self._is_typing:
            self.problem.tell()
        self._activities.button(list(ACTIVITIES).index(choices.activity)).setChecked(True)
        for group, chosen in (
            (self._actions.activities, choices.activity),
            (self._actions.modifiers, str(choices.modifier)),
        ):
            next(each for each in group.actions() if each.data() == chosen).setChecked(True)
        self._activity_row.setVisible(not state.marched)
        self._marched.setVisible(state.marched)
        self.inputs.show_choices(choices, state, campaign.land)
        self._actions.roll_weather.setEnabled(choices.weather is None and state.weather is None)
        for show_part in (self._show_buttons, self._show_hazard, self._show_links):
            with self._bridge.on_its_own():
                show_part()

    def _show_hazard(self) -> None:
        campaign, state, choices = self._bridge.campaign, self._bridge.state, self._choices
        figure, reasons = BLANK, list[Span]()
        try:
            figure, reasons = hazard_outlook(state, campaign.today, campaign.land)
            is_long = choices.days > 1 and not choices.until_whole and not state.marched
            if is_long and (hunger := food_warning(state, choices.camp, choices.days)):
                reasons = joined([reasons, [Span(hunger, Style.HARM)]], "\n")
        finally:  # a blank is better than yesterday's number
            self.figure.setText(figure)
            self.figure.setAccessibleName(f"Hazard Number {figure}")
            self.hazard.show_spans(reasons)

    def _show_buttons(self) -> None:
        state, choices = self._bridge.state, self._choices
        self.resolve_button.say(self._button_text())
        is_marching = choices.activity is Activity.MARCH
        self.march_button.setVisible(not self._days_left if state.marched else is_marching)
        self._show_days_left()
        self.march_button.setEnabled(choices.can_stop_before_night(state))

    def _show_links(self) -> None:
        campaign, state = self._bridge.campaign, self._bridge.state
        kept = has_kept_dice(campaign.kept_dice.on(state.day), state)
        self._actions.roll_afresh.setEnabled(kept)
        self.afresh_button.setVisible(kept)
        self.back_button.setVisible(bool(campaign.since_last_night()) and not kept)

    def _button_text(self) -> str:
        state, choices = self._bridge.state, self._choices
        return resolve_text(state, choices, has_days=not self.inputs.days.isModified())
