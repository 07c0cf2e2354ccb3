"""A dialog that gives one command."""

from tracker.engine.commands import Command
from tracker.ui.bridge import Bridge
from tracker.ui.forms.catalogue import fill_form
from tracker.ui.forms.context import Context
from tracker.ui.widgets.controls import TextField
from tracker.ui.widgets.dialog import Dialog


class CommandDialog(Dialog):
    def __init__(
        self, bridge: Bridge, title: str, start: Command, ok: str, focus: str = ""
    ) -> None:
        super().__init__(bridge.window, title, ok)
        self._bridge = bridge
        self._build = fill_form(Context(self.form, bridge.state, bridge.campaign.land), start)
        self._shown = start
        if field := self.form.fields.get(focus):
            field.setFocus()
            if isinstance(field, TextField):
                field.selectAll()

    def submit(self) -> bool:
        return self._bridge.do(self._build())


class RewriteDialog(CommandDialog):
    """For text outside the state, where only the dialog can tell that nothing changed."""

    def submit(self) -> bool:
        return self._build() == self._shown or super().submit()
