"""The one sheet that ends a fight."""

from PySide6.QtCore import Slot

from tracker.engine.model.commands import Command, EndFight
from tracker.engine.model.state import Fight
from tracker.engine.rules.fights import fallen_in_the_fight
from tracker.engine.rules.recovery import has_aftermath
from tracker.storage.codec import TypedTexts
from tracker.text import vocabulary
from tracker.ui.bridge import Bridge
from tracker.ui.dialogs.base import Dialog
from tracker.ui.dialogs.death import DeathFields
from tracker.ui.dialogs.form_context import Context
from tracker.ui.fight.breath_form import BreathForm
from tracker.ui.widgets.controls import Dropdown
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
        self._fallen: dict[str, tuple[Dropdown[bool], DeathFields]] = {}
        fallen = fallen_in_the_fight(state)
        if fallen:
            form.add_wide(Label("First, the fallen. Whether they live is your call.", "heading"))
        for member in fallen:
            fate = Dropdown(f"Fate of {member.label}", [(False, "Laid out"), (True, "Dead")])
            fate.setFixedWidth(fate.sizeHint().width())
            fate.activated.connect(self._fates_changed)
            death = DeathFields(bridge, member)
            at = f"{shortened(member.label)}, at {vocabulary.number(member.hp)} hp"
            form.add(at, fate, death.cause, death.epitaph)
            for field in (death.cause, death.epitaph):
                keep_size_when_hidden(field)
                field.hide()
            self._fallen[member.id] = fate, death
        self.width_in_letters = 96 if fallen else self.width_in_letters
        if len(fallen) >= _MANY:
            self.add_button("All the fallen are dead", self._mark_all_dead, "destroys")
        context = Context(form, state, bridge.campaign.land, bridge.campaign.calendar)
        self._breath = BreathForm(context, EndFight())

    def submit(self) -> bool:
        return self._bridge.do(*self._deaths(), self._breath.command())

    def unused_words(self) -> TypedTexts:
        spared = (death for fate, death in self._fallen.values() if not fate.value)
        fields = (field for death in spared for field in (death.cause, death.epitaph))
        return [(field.about, field.unsaved_text) for field in fields if field.unsaved_text]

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
        for fate, death in self._fallen.values():
            death.cause.setVisible(fate.value)
            death.epitaph.setVisible(fate.value)
        self._breath.leave_out({who for who, (fate, _) in self._fallen.items() if fate.value})

    def _deaths(self) -> list[Command]:
        dead = (death for fate, death in self._fallen.values() if fate.value)
        return [command for death in dead for command in death.commands()]


def end_the_fight(bridge: Bridge, *, time_is_passing: bool = False) -> bool:
    """End the open fight, asking only if there is cause to. False if the GM calls it off."""
    if has_aftermath(bridge.state):
        return EndFightDialog(bridge, time_is_passing=time_is_passing).run()
    return time_is_passing or bridge.do_or_tell(EndFight())  # passing time closes it too


def ready_for_time_to_pass(bridge: Bridge) -> bool:
    """Offer to end an open fight, and return False if the GM calls the whole thing off."""
    return bridge.state.fight is not Fight.OPEN or end_the_fight(bridge, time_is_passing=True)
