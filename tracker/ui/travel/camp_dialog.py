"""The question that a march puts about those who are in camp."""

from PySide6.QtCore import Slot

from tracker.campaign.campaign import new_id
from tracker.engine.model.commands import EditMember
from tracker.engine.model.member_sheet import Field, Value
from tracker.engine.model.state import Status
from tracker.text import vocabulary
from tracker.ui.bridge import Bridge
from tracker.ui.dialogs.base import Dialog
from tracker.ui.widgets.controls import Tick
from tracker.ui.widgets.text import Label, shortened

_IF_LEFT = {
    Status.IN_CAMP: "Whoever stays rests in camp today, and shares the party's night.",
    Status.AWAY: "A camp does not move. Whoever stays is Away until you bring them back.",
}


class CampDialog(Dialog):
    help_page = "off-the-road.md#leave-some-in-camp"
    width_in_letters = 44

    def __init__(self, bridge: Bridge, if_left: Status) -> None:
        super().__init__(bridge.window, "Those in camp", "March")
        self._if_left = if_left
        self._ticks = {m: Tick(shortened(m.label), True, m.label) for m in bridge.state.in_camp}
        self.form.add_table(
            ["Comes along", "Hit points"],
            ([tick, Label(vocabulary.hit_points(m))] for m, tick in self._ticks.items()),
        )
        self.form.add_wide(Label(_IF_LEFT[if_left], "muted", wrap=True))
        self.add_button("Leave them", self._leave_them)

    @property
    def edits(self) -> list[EditMember]:
        edits = []
        for member, tick in self._ticks.items():
            status = Status.TRAVELLING if tick.isChecked() else self._if_left
            changes: dict[Field, Value] = {Field.STATUS: status}
            if status is Status.AWAY:
                changes[Field.AWAY_REASON] = "left in camp"
            edits.append(EditMember(new_id(), member.id, changes))
        return edits

    @Slot()
    def _leave_them(self) -> None:
        for tick in self._ticks.values():
            tick.setChecked(False)
        self.accept()
