"""Asking which wording of a recap to copy, when the GM's own may be out of date."""

from tracker.engine.history.period import Period
from tracker.ui.bridge import Bridge
from tracker.ui.dialogs.base import Dialog
from tracker.ui.exchange.recap_editor import RecapEditor


class WordingDialog(Dialog):
    help_page = "recaps.md"
    width_in_letters = 84

    def __init__(self, bridge: Bridge, period: Period, generated: str) -> None:
        super().__init__(bridge.window, "Which recap to copy?")
        self.editor = RecapEditor(bridge)
        self.editor.show_recap(period, generated)
        self.editor.setMinimumHeight(24 * self.fontMetrics().lineSpacing())
        self.editor.answered.connect(self.accept)
        self.add_growing(self.editor)
        self.cancel.setFocus()  # so that a key meant for the hit line changes neither

    def done(self, result: int) -> None:
        self.editor.save()
        super().done(result)
