"""Days of rest until each member, and the party, is fit again."""

from tracker.text.fit_table import fit_table
from tracker.ui.bridge import Bridge
from tracker.ui.dialogs.base import Dialog
from tracker.ui.widgets.table import TextTable
from tracker.ui.widgets.text import Label


class FitAgainDialog(Dialog):
    help_page = "healing.md#rest"
    is_wide = True

    def __init__(self, bridge: Bridge) -> None:
        super().__init__(bridge.window, "Fit again", cancel="Close")
        headings, rows = fit_table(bridge.state, bridge.campaign.calendar)
        self.width_in_letters = 18 + 17 * (len(headings) - 1)
        self.table = TextTable("Days until fit", headings)
        self.table.show_rows(rows)
        self.table.selectRow(0)
        text = (
            "Days of unbroken bed rest. Camp is a sheltered camp. Anyone left in town or in care"
            " is counted as staying there, and the party does not wait for those who are away."
        )
        self.form.add_wide(Label(text, "muted", wrap=True))
        self.add_growing(self.table)
