"""What a form needs to know, and what it gives back."""

from collections.abc import Callable
from typing import NamedTuple

from tracker.engine.model.calendar import Calendar
from tracker.engine.model.commands import Command
from tracker.engine.model.land import Land
from tracker.engine.model.state import State
from tracker.text import vocabulary
from tracker.ui import dropdown_options
from tracker.ui.widgets.controls import Dropdown
from tracker.ui.widgets.form import Form

Build = Callable[[], Command]
"""Reads a form into its command. Raises `Refused` for a bad entry."""


class Context(NamedTuple):
    form: Form
    state: State  # just before the command
    land: Land
    calendar: Calendar | None

    def who(self, member_id: str) -> Dropdown[str]:
        dropdown = Dropdown("Member", dropdown_options.members(self.state.members)).select(
            member_id
        )
        return self.form.add("Member", dropdown)

    def name_of(self, member_id: str) -> str:
        """Return a member's name, or a stand-in if a correction has taken them out."""
        return vocabulary.label_in(self.state, member_id)
