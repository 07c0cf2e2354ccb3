"""Days of rest until each member, and the party, is fit again."""

from tracker.engine.rules.time_to_heal import Fit, Lodging, fit_after, party_fit_after
from tracker.text import vocabulary
from tracker.ui.bridge import Bridge
from tracker.ui.dialogs.base import Dialog
from tracker.ui.widgets.table import TextTable
from tracker.ui.widgets.text import Label

_PLACES = {Lodging.CAMP: "In camp", Lodging.INN: "At an inn", Lodging.PHYSICIAN: "With a physician"}


class FitAgainDialog(Dialog):
    width_in_letters = 116

    def __init__(self, bridge: Bridge) -> None:
        super().__init__(bridge.window, "Fit again", cancel="Close")
        state = bridge.state
        headings = [
            f"{place}:\n{what}" for place in _PLACES.values() for what in ("hp full", "wounds gone")
        ]
        rows = [
            [m.label, *_cells([fit_after(m, place.value, state.rules) for place in _PLACES])]
            for m in state.living
        ]
        party = _cells([party_fit_after(state, place.value) for place in _PLACES])
        self.table = TextTable("Days until fit", ["\nMember", *headings])
        self.table.show_rows([["The whole party", *party], *rows])
        self.table.selectRow(0)
        text = (
            "Days of unbroken bed rest. Camp is a sheltered camp. Anyone left in town or in care"
            " is counted as staying there."
        )
        self.form.add_wide(Label(text, "muted", wrap=True))
        self.add_growing(self.table)


def _cells(fits: list[Fit]) -> list[str]:
    return [vocabulary.counted(days, "day") if days else "now" for fit in fits for days in fit]
