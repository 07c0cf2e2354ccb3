"""A dialog that gives one command."""

from collections.abc import Callable
from typing import Self, TypeVar

from tracker.engine.model.commands import Command
from tracker.ui.bridge import Bridge
from tracker.ui.dialogs.base import Dialog
from tracker.ui.dialogs.form_context import Build, Context
from tracker.ui.widgets.controls import TextField

C = TypeVar("C", bound=Command)


class CommandDialog(Dialog):
    def __init__(
        self, bridge: Bridge, title: str, fill: Callable[[Context, C], Build], start: C, ok: str
    ) -> None:
        super().__init__(bridge.window, title, ok)
        self._bridge = bridge
        campaign = bridge.campaign
        self._build = fill(
            Context(self.form, bridge.state, campaign.land, campaign.calendar), start
        )
        self._shown: Command = start

    def about(self, help_page: str) -> Self:
        """Name the page of the manual that F1 opens."""
        self.help_page = help_page
        return self

    def start_in(self, field_name: str) -> None:
        field = self.form.fields[field_name]
        field.setFocus()
        if isinstance(field, TextField):
            field.selectAll()

    def submit(self) -> bool:
        return self._bridge.do(self._build())


class RewriteDialog(CommandDialog):
    """A dialog for a text that the state does not hold, which saves only if that has changed."""

    help_page = "healing.md"

    def submit(self) -> bool:
        return self._build() == self._shown or super().submit()
