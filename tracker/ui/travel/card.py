"""The travel panel's widgets, and where they stand in a tall card or a short one."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QBoxLayout, QSizePolicy, QWidget

from tracker.text.vocabulary import ACTIVITIES
from tracker.ui.actions import Actions
from tracker.ui.dialogs.popup import Popup
from tracker.ui.travel.hazard_notice import HazardNotice
from tracker.ui.travel.inputs import SPACING, TravelInputs
from tracker.ui.travel.parts import Part
from tracker.ui.travel.progress import TripProgress
from tracker.ui.travel.turn_row import TurnRow
from tracker.ui.widgets.buttons import ActionButton, Button, Segments
from tracker.ui.widgets.layout import SCROLL_BAR, STRETCH, Scroller, box, column, row
from tracker.ui.widgets.measures import control_height, em
from tracker.ui.widgets.text import Label, Problem, SpanLabel

_ROWS_OF_CHOICES = 4


class TravelCard(QWidget):
    """Lays out the travel panel. Whatever comes and goes is kept from moving Resolve day."""

    help_page = "travel.md"

    def __init__(self, actions: Actions) -> None:
        super().__init__()
        self.is_short = self.is_compact = False
        self._has_kept_dice = self._is_lost = self._can_go_back = False
        self._make_choices(actions)
        self._make_foot(actions)
        self._make_remarks(actions)
        self._scrolled = column(STRETCH, spacing=SPACING)
        self._scroller = Scroller(box(self._scrolled))
        self._scroller.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._layout = column(
            self._scroller, self._choices_box, self._foot, self._remarks_box, spacing=SPACING
        )
        self._layout.setStretch(0, 1)
        self.setLayout(self._layout)

    def arrange(self, *, is_short: bool, is_compact: bool, has_links: bool) -> None:
        """Place the widgets.

        In a short card the buttons stand at the bottom, and the choices scroll above them. Unless
        the card `has_links`, the window places them.
        """
        self.is_short, self.is_compact = is_short, is_compact
        self._choices_box.setMinimumHeight(self._choices_height)
        self.notice.set_brief(is_compact)
        self._scroller.setVisible(is_short)
        above = [self._choices_box] if is_compact else [self._choices_box, self.notice]
        order = [*above, self._remarks_box] if is_short else [*above, self._foot, self._remarks_box]
        for place, widget in enumerate(order):
            (self._scrolled if is_short else self._layout).insertWidget(place, widget)
        if is_short:
            self._layout.insertWidget(0, self._scroller, 1)
        if is_compact:
            self._buttons.insertWidget(0, self.notice)
            self._buttons.addWidget(self.waiting)
        else:
            self._foot_layout.insertWidget(1, self.waiting)
        self.progress.setVisible(not is_compact)
        up, down = QBoxLayout.Direction.BottomToTop, QBoxLayout.Direction.TopToBottom
        self._foot_layout.setDirection(up if is_short else down)
        if has_links:
            self._remarks_layout.addWidget(self.links)
        self._fit_links()
        self.links.setMinimumHeight(0 if is_short else self.back_button.sizeHint().height())

    def show_links(self, *, kept: bool, lost: bool, can_go_back: bool) -> None:
        self._has_kept_dice, self._is_lost, self._can_go_back = kept, lost, can_go_back
        self._fit_links()

    def _fit_links(self) -> None:
        """Show the links that apply, as far as there is room for them."""
        kept, lost = self._has_kept_dice, self._is_lost
        counts = lost and not (kept and self.is_compact)
        self.afresh_button.say("Reroll" if counts else "Reroll the undone day", "Reroll")
        self.count_button.say(
            "Count it anyway" if kept else "Lost. Count it anyway", "Count it anyway"
        )
        self.afresh_button.setVisible(kept)
        self.count_button.setVisible(counts)
        self.back_button.setVisible(self._can_go_back and not (kept or lost))

    def least_width(self) -> int:
        """Return the width that it needs, with room for a scroll bar."""
        segments = sum(button.minimumSizeHint().width() for button in self.activities.buttons)
        return max(self.inputs.least_width(), segments) + SCROLL_BAR

    def heights(self, *, is_compact: bool) -> tuple[int, int, int]:
        """Return a short card's height with its choices scrolled, whole, and with room to spare."""
        line, text = control_height(self) + SPACING, self.fontMetrics().lineSpacing() + 1
        notice = 0 if is_compact else 2 * (text + 4) + SPACING
        whole = self._choices_height + notice + line
        return 3 * line, whole, whole + (text + SPACING if is_compact else 2 * line)

    @property
    def _choices_height(self) -> int:
        return _ROWS_OF_CHOICES * (control_height(self) + SPACING) - SPACING

    def _make_choices(self, actions: Actions) -> None:
        todays = zip(actions.activities.actions(), ACTIVITIES.values(), strict=True)
        self.activities = Segments([ActionButton(each, text, "segment") for each, text in todays])
        self.marched = Label("Today's march is made. Now the night.", "muted")
        self.options_button = Button("Options", look="link", tip="What is seldom needed")
        self.options_button.has_arrow = True
        self.fit_again = ActionButton(actions.fit_again, "Fit again…", "link", "When will they be?")
        until = ActionButton(actions.rest_until, "Until a date", "link")
        self.turns = TurnRow(actions)
        self.inputs = TravelInputs(
            Part.WHOLE_DAY,
            options_button=self.options_button,
            rest_links=(until, self.fit_again),
            turn_row=self.turns,
            stay_link=ActionButton(actions.rest_until, "Stay until a date", "link"),
        )
        self.options = Popup(self.options_button, "Options")
        options = column(
            self.inputs.options, Label("What you set here clears after the night.", "muted")
        )
        options.addStrut(26 * em(self))
        self.options.hold(options)
        self.options_button.clicked.connect(self.options.drop)
        choices = column(self.activities, self.marched, self.inputs, spacing=SPACING)
        choices.setStretch(2, 1)
        self._choices_box = box(choices)
        self._choices_box.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

    def _make_foot(self, actions: Actions) -> None:
        self.notice, self.problem = HazardNotice(), Problem()
        self.resolve_button = ActionButton(actions.resolve_day, "", "primary")
        self.resolve_button.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        tip = "Make the march, and leave the night until after a fight."
        self.stop_button = ActionButton(actions.stop_before_night, "Stop before night", tip=tip)
        self._buttons = row(self.resolve_button, self.stop_button, spacing=SPACING)
        self.progress = TripProgress()
        self.carry_on_button = ActionButton(actions.carry_on, "Carry on", "good")
        give_up = ActionButton(actions.give_up_days, "Give up the days left", "quiet")
        waiting = row(self.progress, self.carry_on_button, give_up.show_words(False), spacing=2)
        waiting.setStretch(0, 1)
        self.waiting = box(waiting)
        self._foot_layout = column(box(self._buttons), self.waiting, self.problem, spacing=SPACING)
        self._foot = box(self._foot_layout)

    def _make_remarks(self, actions: Actions) -> None:
        self.options_set, self.remarks = Label(look="heading", wrap=True), SpanLabel()
        self.clear_options = Button("Clear", look="link")
        self.clear_options.say("Clear", "Clear the options")
        set_options = row(self.options_set, self.clear_options)
        set_options.setStretch(0, 1)
        self.options_row = box(set_options)
        tip = "Take back the night and keep the march, as for an ambush."
        self.back_button = ActionButton(
            actions.back_to_last_night, "Back to last night", "link", tip
        )
        tip = "This day was undone, and will use the dice it had. Roll new ones instead."
        self.afresh_button = ActionButton(actions.roll_afresh, "", "link", tip)
        tip = "A day on which the party is lost is still to be travelled. Let it count after all."
        self.count_button = ActionButton(actions.count_lost_day, "", "link", tip)
        self.links = box(row(STRETCH, self.count_button, self.afresh_button, self.back_button))
        self._remarks_layout = column(self.options_row, self.remarks, self.links, spacing=0)
        self._remarks_box = box(self._remarks_layout)
