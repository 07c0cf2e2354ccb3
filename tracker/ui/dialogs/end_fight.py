"""The one sheet that ends a fight."""

from PySide6.QtCore import Slot

from tracker.campaign import new_id
from tracker.engine.commands import EditMember, EndFight
from tracker.engine.sheet import Field
from tracker.engine.state import Fight, Status
from tracker.reports import words
from tracker.ui.bridge import Bridge
from tracker.ui.forms.context import Context
from tracker.ui.forms.fight import end_fight_form
from tracker.ui.widgets.controls import Dropdown
from tracker.ui.widgets.dialog import Dialog
from tracker.ui.widgets.text import Label, shortened


class EndFightDialog(Dialog):
    def __init__(self, bridge: Bridge, *, time_is_passing: bool = False) -> None:
        super().__init__(bridge.window, "End fight", "End fight")
        self._bridge = bridge
        form = self.form
        if time_is_passing:
            form.add_wide(Label("A fight is still open. End it before time passes?", "title"))
            self.add_button("Go on without a breath", self._skip_breath)
        self._dead: dict[str, Dropdown[bool]] = {}
        fallen = [member for member in bridge.state.members if member.laid_out]
        if fallen:
            form.add_wide(Label("First, the fallen. Whether they live is your call.", "heading"))
        for member in fallen:
            fate = Dropdown(f"Fate of {member.label}", [(False, "Laid out"), (True, "Dead")])
            label = f"{shortened(member.label)}, at {words.number(member.hp)} hp"
            self._dead[member.id] = form.add(label, fate)
        self._build = end_fight_form(Context(form, bridge.state, bridge.campaign.land), EndFight())

    def submit(self) -> bool:
        return self._bridge.do(*self._deaths(), self._build())

    @Slot()
    def _skip_breath(self) -> None:
        if self._bridge.do(*self._deaths()):
            self.accept()

    def _deaths(self) -> list[EditMember]:
        dead = [member for member, fate in self._dead.items() if fate.value]
        return [EditMember(new_id(), member, {Field.STATUS: Status.DEAD}) for member in dead]


def ready_for_time_to_pass(bridge: Bridge) -> bool:
    """Offers to end an open fight first. False if the GM calls the whole thing off."""
    is_open = bridge.state.fight is Fight.OPEN
    return not is_open or EndFightDialog(bridge, time_is_passing=True).run()
