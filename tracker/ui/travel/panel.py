"""The travel panel at work: it shows today's choices, saves them, and plays the day."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from msgspec.structs import replace
from PySide6.QtCore import Slot
from PySide6.QtGui import QAction

from tracker.campaign.change import Change
from tracker.engine import limits
from tracker.engine.errors import Refused, why_refused
from tracker.engine.model.commands import Arrive, GiveUpDestination
from tracker.engine.model.events import ConditionEnded, ReminderDue
from tracker.engine.model.land import Camp
from tracker.engine.step import has_kept_dice
from tracker.engine.travel.day_choices import Activity, TravelChoices
from tracker.engine.travel.days_left import progress_of
from tracker.engine.travel.stops import stopped_by
from tracker.storage.errors import StorageError
from tracker.text import journey
from tracker.text.places import progress_text
from tracker.text.previews.outlooks import HazardOutlook, hazard_outlook, resolve_text
from tracker.text.spans import Span, Style, joined
from tracker.text.vocabulary import ACTIVITIES, BLANK
from tracker.ui.actions import Actions
from tracker.ui.bridge import Bridge
from tracker.ui.travel import workflow
from tracker.ui.travel.card import TravelCard
from tracker.ui.travel.parts import is_doing
from tracker.ui.widgets.focus import hand_focus_home
from tracker.ui.widgets.layout import keep_size_when_hidden
from tracker.ui.widgets.text import set_tip

_STOPS_TURNS = ReminderDue | ConditionEnded


class TravelPanel(TravelCard):
    def __init__(self, bridge: Bridge, actions: Actions) -> None:
        super().__init__(actions)
        self._bridge, self._actions = bridge, actions
        self._is_saving_where = False
        actions.activities.triggered.connect(self._choose_activity)
        actions.resolve_day.chosen.connect(self._resolve)
        actions.stop_before_night.chosen.connect(self._stop_before_night)
        actions.camp.chosen.connect(self._camp)
        actions.roll_weather.chosen.connect(self._roll_weather)
        actions.back_to_last_night.chosen.connect(self._back_to_last_night)
        actions.roll_afresh.chosen.connect(self._roll_afresh)
        actions.carry_on.chosen.connect(self._carry_on)
        actions.give_up_days.chosen.connect(self._give_up_days)
        actions.rest_until.chosen.connect(self._rest_until)
        actions.count_lost_day.chosen.connect(self._count_lost_day)
        self.clear_options.clicked.connect(self._clear_options)
        self.inputs.picked.connect(self._picked)
        self.inputs.roll_wanted.connect(self._roll_now)
        self.inputs.options.miles.textEdited.connect(self._typed)
        self.inputs.options.miles.returnPressed.connect(self.options.hide)
        self.inputs.days.textEdited.connect(self._typed)
        self.inputs.where.editingFinished.connect(self._typed)
        bridge.about_to_act.connect(self._save_place)
        bridge.changed.connect(self._changed)
        self._refresh()

    def arrange(self, *, is_short: bool, is_compact: bool, has_links: bool) -> None:
        super().arrange(is_short=is_short, is_compact=is_compact, has_links=has_links)
        with self._bridge.on_its_own():
            self._show_buttons()
            self._show_hazard()

    def save_where(self) -> None:
        """Save the typed place as the window closes. If that fails, it joins the unsaved words."""
        where = self.inputs.where
        with suppress(Refused, StorageError):
            if where.isModified():
                campaign, place = self._bridge.campaign, where.checked(limits.PLACE)
                if not self.inputs.names_the_place:
                    campaign.choose(replace(self._choices, where=place))
                elif place:
                    campaign.do(Arrive(place))
                where.setModified(False)

    @Slot()
    def _resolve(self) -> None:
        self._play(workflow.resolve_days)

    @Slot()
    def _camp(self) -> None:
        self._play(workflow.camp_for_the_night)

    @Slot()
    def _carry_on(self) -> None:
        self._play(workflow.carry_on)

    @Slot()
    def _give_up_days(self) -> None:
        bridge = self._bridge
        if self._choices.gives_up_destination(bridge.state):
            bridge.do_or_tell(GiveUpDestination())
        else:
            workflow.choose(bridge, self._choices.giving_up(bridge.state))

    @Slot()
    def _count_lost_day(self) -> None:
        with self._showing_refusals():
            self._bridge.count_lost_day()

    @Slot()
    def _rest_until(self) -> None:
        self._play(workflow.rest_until)

    @Slot()
    def _stop_before_night(self) -> None:
        self._play(workflow.stop_before_night)

    @Slot()
    def _roll_now(self) -> None:
        self.inputs.weather.select(self._choices.weather)  # until the roll has been made
        if self._bridge.may_play():
            self._roll_weather()

    @Slot()
    def _roll_weather(self) -> None:
        workflow.roll_weather(self._bridge)

    @Slot()
    def _back_to_last_night(self) -> None:
        with self._showing_refusals():
            self._bridge.save(self._bridge.campaign.take_back_night)

    @Slot()
    def _roll_afresh(self) -> None:
        self._bridge.save(self._bridge.campaign.roll_afresh)

    @Slot()
    def _clear_options(self) -> None:
        self.inputs.options.miles.setModified(False)
        workflow.choose(self._bridge, self._choices.without_options(self._bridge.state))

    @Slot(QAction)
    def _choose_activity(self, action: QAction) -> None:
        self.inputs.days.setModified(False)
        with self._showing_refusals():
            try:
                if not self.inputs.where.isModified() or self._save_where():
                    workflow.choose_activity(self._bridge, Activity(action.data()))
            finally:
                self._refresh()  # the button has moved its mark, which a refusal must put back

    @property
    def _choices(self) -> TravelChoices:
        return self._bridge.campaign.choices

    def _play(self, days: Callable[[Bridge], None]) -> None:
        with self._showing_refusals():
            if self._save_typing():
                days(self._bridge)
                hand_focus_home(self)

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
        if self.inputs.where.isModified() and not self._save_where():
            return False
        choices = self.inputs.read_typed(self._choices)
        self.inputs.days.setModified(False)
        self.inputs.options.miles.setModified(False)
        return workflow.choose(self._bridge, choices)

    def _save_where(self) -> bool:
        """Save the typed place. If that fails it stays as typed, to be saved with the next try."""
        where, bridge = self.inputs.where, self._bridge
        place = where.checked(limits.PLACE)
        if self._is_saving_where:  # a message about it has taken the focus from the field
            return False
        self._is_saving_where = True
        try:
            if self.inputs.names_the_place:
                is_saved = workflow.name_the_place(bridge, place)
            else:
                is_saved = workflow.choose(bridge, replace(self._choices, where=place))
        finally:
            self._is_saving_where = False
        where.setModified(not is_saved)
        if is_saved and not place:
            self._refresh()  # a blank does not move the party, so its place shows again
        return is_saved

    @Slot()
    def _save_place(self) -> None:
        if self.inputs.names_the_place and self.inputs.where.isModified():
            with self._showing_refusals():
                self._save_where()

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
            self._show_buttons()

    @Slot(object)
    def _changed(self, change: Change | None) -> None:
        before = self.notice.in_words
        self._refresh()
        if change is None and self.notice.in_words != before:  # a choice has changed it
            self.notice.figure.voice.say_after_a_pause(self.notice.in_words)
        if change and change.entries:
            left = len(self._choices.days_left(self._bridge.state))
            self.problem.tell(journey.why_stopped(stopped_by(change.entries), left))

    @property
    def _is_typing(self) -> bool:
        return any(field.isModified() for field in self.inputs.typed_fields)

    def _refresh(self) -> None:
        campaign, state, choices = self._bridge.campaign, self._bridge.state, self._choices
        if not self._is_typing:
            self.problem.tell()
        self.activities.buttons[list(ACTIVITIES).index(choices.activity)].setChecked(True)
        self.activities.setVisible(not state.marched)
        self.marched.setVisible(state.marched)
        self.inputs.show_choices(choices, state, campaign.land)
        events = campaign.latest.events if campaign.latest else ()
        self.turns.show_state(state, has_news=any(isinstance(e, _STOPS_TURNS) for e in events))
        self.options_set.setText(" · ".join(journey.options_set(choices, state)))
        self.options_row.setVisible(bool(self.options_set.text()))
        self.options.grow()
        known = state.weather or choices.weather
        self._actions.roll_weather.grey_out(f"Today's weather is {known.label}." if known else "")
        for show_part in (self._show_buttons, self._show_hazard, self._show_links):
            with self._bridge.on_its_own():
                show_part()

    def _show_hazard(self) -> None:
        campaign, state, choices = self._bridge.campaign, self._bridge.state, self._choices
        outlook, hunger = HazardOutlook(BLANK, [], "", []), ""
        try:
            outlook = hazard_outlook(state, campaign.today, campaign.land)
            if not (choices.is_one_night(state) or choices.until_whole):
                camp = Camp.SHELTERED if choices.lodging else choices.camp
                hunger = journey.food_warning(state, camp, choices.days - choices.lodging)
        finally:  # a blank is better than yesterday's number
            self.notice.show_outlook(outlook)
            remarks = [*outlook.remarks, [Span(hunger, Style.HARM)] if hunger else []]
            # Its room is kept where Resolve day stands under it.
            keep_size_when_hidden(self.notice, state.rules.travel_damage and not self.is_short)
            self.notice.setVisible(bool(outlook.working))
            if outlook.distance and not state.rules.travel_damage:
                remarks.insert(0, [Span(f"{outlook.distance} today", Style.MUTED)])
            if self.is_compact and choices.trips.waiting(state):
                remarks.append([Span(self.progress.text(), Style.MUTED)])
            elif self.is_compact and outlook.working:
                working = [Span(each.text, Style.MUTED) for each in outlook.title[1:]]
                remarks.append([Span(outlook.working, Style.MUTED), *working])
            self.remarks.show_spans(joined(remarks, "\n"))
            self.remarks.setVisible(any(remarks))

    def _show_buttons(self) -> None:
        actions, state, choices = self._actions, self._bridge.state, self._choices
        self.resolve_button.say(resolve_text(state, choices, not self.inputs.days.isModified()))
        actions.stop_before_night.grey_out(why_refused(lambda: choices.check_can_stop(state)))
        is_marching = is_doing(Activity.MARCH, choices, state)
        left = len(choices.days_left(state))
        has_room = not (self.is_compact and left)  # there, Carry on takes its place
        self.stop_button.setVisible(is_marching and choices.is_one_night(state) and has_room)
        self.carry_on_button.say(
            f"Carry on · {left}" if self.is_compact else "Carry on", "Carry on"
        )
        actions.carry_on.grey_out(why_refused(lambda: choices.waiting_trip(state)))
        if trip := choices.trips.waiting(state):
            self.progress.show_progress(*progress_text(trip, state), progress_of(trip, state).share)
        self.waiting.setVisible(trip is not None)
        set_tip(self.carry_on_button, journey.days_waiting(choices, state))

    def _show_links(self) -> None:
        campaign, state = self._bridge.campaign, self._bridge.state
        kept = has_kept_dice(campaign.kept_dice.on(state.day), state)
        no_way_back = why_refused(campaign.since_last_night)
        self._actions.back_to_last_night.grey_out(no_way_back)
        self.show_links(kept=kept, lost=state.lost, can_go_back=not no_way_back)
