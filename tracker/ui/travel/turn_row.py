"""The row by which turns pass while the party stays put."""

from functools import partial

from PySide6.QtWidgets import QWidget

from tracker.engine.model.state import State
from tracker.text.turns import next_reminders, time_taken, turn_name
from tracker.ui.actions import Actions
from tracker.ui.widgets.buttons import ActionButton
from tracker.ui.widgets.layout import row
from tracker.ui.widgets.text import ElidedLabel, set_tip, shortened

_LONGEST_REMINDER, _SHORT_REMINDER = 18, len("Torch in 12 turns")  # letters


class TurnRow(QWidget):
    help_page = "off-the-road.md"

    def __init__(self, actions: Actions) -> None:
        super().__init__()
        self.next_turn = ActionButton(actions.next_turn, "Next turn", "good")
        self.clock = ElidedLabel(look="heading")
        self.reminder = ActionButton(actions.remind_in_turns, "", "link")
        layout = row(self.next_turn, self.clock, self.reminder)
        layout.setStretch(1, 1)
        self.setLayout(layout)

    def show_state(self, state: State, *, has_news: bool) -> None:
        """Show the turn. Quick clicks each pass one, but none may sweep away news."""
        self.next_turn.repeats = not has_news
        ahead = next_reminders(state, 1, partial(shortened, most=_LONGEST_REMINDER))
        has_room = state.turn and len(ahead) <= _SHORT_REMINDER
        self.clock.setText(
            turn_name(state.turn) + (f" · {time_taken(state.turn)}" if has_room else "")
        )
        self.reminder.say(ahead or "Remind me…", "Remind me in some turns")
        set_tip(self.reminder, next_reminders(state))
