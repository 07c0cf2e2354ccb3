"""The one sheet that ends a fight."""

from PySide6.QtCore import Slot

from tracker.campaign.campaign import new_id
from tracker.engine import limits
from tracker.engine.model.commands import Command, EditMember, EndFight, WriteEpitaph
from tracker.engine.model.member_sheet import Field
from tracker.engine.model.state import Fight, Status
from tracker.storage.codec import TypedTexts
from tracker.text import vocabulary
from tracker.text.typed_words import typed_words
from tracker.ui.bridge import Bridge
from tracker.ui.dialogs.base import Dialog
from tracker.ui.dialogs.form_context import Context
from tracker.ui.fight.breath_form import BreathForm
from tracker.ui.widgets.controls import Dropdown, TextField
from tracker.ui.widgets.layout import keep_size_when_hidden
from tracker.ui.widgets.text import Label, shortened

_MANY = 4  # fallen, from which one button marks them all


class EndFightDialog(Dialog):
    def __init__(self, bridge: Bridge, *, time_is_passing: bool = False) -> None:
        super().__init__(bridge.window, "End fight", "End fight")
        self._bridge = bridge
        form, state = self.form, bridge.state
        if time_is_passing:
            form.add_wide(Label("A fight is still open. End it before time passes?", "title"))
            self.add_button("Go on without a breath", self._skip_breath)
        self._fallen: dict[str, tuple[Dropdown[bool], TextField]] = {}
        fallen = [member for member in state.members if member.laid_out]
        if fallen:
            form.add_wide(Label("First, the fallen. Whether they live is your call.", "heading"))
        for member in fallen:
            fate = Dropdown(f"Fate of {member.label}", [(False, "Laid out"), (True, "Dead")])
            fate.setFixedWidth(fate.sizeHint().width())
            fate.activated.connect(self._fates_changed)
            [(about, _)] = typed_words(WriteEpitaph(member.id, ""), state)
            epitaph = TextField(about, hint="An epitaph, if you like")
            keep_size_when_hidden(epitaph)
            form.add(
                f"{shortened(member.label)}, at {vocabulary.number(member.hp)} hp", fate, epitaph
            )
            epitaph.hide()
            self._fallen[member.id] = fate, epitaph
        if len(fallen) >= _MANY:
            self.add_button("All the fallen are dead", self._mark_all_dead, "destroys")
        context = Context(form, state, bridge.campaign.land, bridge.campaign.calendar)
        self._breath = BreathForm(context, EndFight())

    def submit(self) -> bool:
        return self._bridge.do(*self._deaths(), self._breath.command())

    def unused_words(self) -> TypedTexts:
        spared = (epitaph for fate, epitaph in self._fallen.values() if not fate.value)
        return [(epitaph.about, epitaph.unsaved_text) for epitaph in spared if epitaph.unsaved_text]

    @Slot()
    def _skip_breath(self) -> None:
        if self.attempt(lambda: self._bridge.do(*self._deaths())):
            self.accept()

    @Slot()
    def _mark_all_dead(self) -> None:
        for fate, _ in self._fallen.values():
            fate.select(True)
        self._fates_changed()

    @Slot()
    def _fates_changed(self) -> None:
        for fate, epitaph in self._fallen.values():
            epitaph.setVisible(fate.value)
        self._breath.leave_out({who for who, (fate, _) in self._fallen.items() if fate.value})

    def _deaths(self) -> list[Command]:
        commands: list[Command] = []
        for who, (fate, epitaph) in self._fallen.items():
            if fate.value:
                commands.append(EditMember(new_id(), who, {Field.STATUS: Status.DEAD}))
                if text := epitaph.checked(limits.EPITAPH):
                    commands.append(WriteEpitaph(who, text))
        return commands


def ready_for_time_to_pass(bridge: Bridge) -> bool:
    """Offer to end an open fight, and return False if the GM calls the whole thing off."""
    is_open = bridge.state.fight is Fight.OPEN
    return not is_open or EndFightDialog(bridge, time_is_passing=True).run()
