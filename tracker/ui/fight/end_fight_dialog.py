"""The one sheet that ends a fight."""

from PySide6.QtCore import QSize, Slot
from PySide6.QtWidgets import QWidget

from tracker.engine.model.commands import Command, EndFight
from tracker.engine.model.state import Fight, Member
from tracker.engine.rules.fights import fallen_in_the_fight
from tracker.engine.rules.recovery import has_aftermath
from tracker.storage.codec import TypedTexts
from tracker.ui.bridge import Bridge
from tracker.ui.dialogs.base import Dialog
from tracker.ui.dialogs.death import DeathFields
from tracker.ui.dialogs.form_context import Context
from tracker.ui.fight.breath_form import BreathForm
from tracker.ui.widgets.buttons import Button, Segments
from tracker.ui.widgets.measures import control_height
from tracker.ui.widgets.text import Label, shortened

_MANY = 4  # who are laid out, from which one button marks them all


class EndFightDialog(Dialog):
    help_page = "fights.md"

    def __init__(self, bridge: Bridge, *, time_is_passing: bool = False) -> None:
        super().__init__(bridge.window, "End fight", "End fight")
        self._bridge = bridge
        form, state = self.form, bridge.state
        if time_is_passing:
            form.add_wide(Label("A fight is still open. End it before time passes?", "heading"))
            self.add_button("Go on with no healing", self._skip_breath)
        fallen = fallen_in_the_fight(state)
        self._fates = {member.id: self._fate_of(member) for member in fallen}
        all_dead = Button("All dead", self._mark_all_dead, "harm") if fallen[_MANY - 1 :] else None
        context = Context(form, state, bridge.campaign.land, bridge.campaign.calendar)
        self._breath = BreathForm(context, EndFight(), self._fates, all_dead or QWidget())
        self._deaths = {member.id: DeathFields(bridge, member) for member in fallen}
        for member, death in zip(fallen, self._deaths.values(), strict=True):
            form.add(f"{shortened(member.label, 16)} dies of", death.cause, death.epitaph)
            form.show_row(death.cause, False)

    def submit(self) -> bool:
        return self._bridge.do(*self._death_commands(), self._breath.command())

    def unused_words(self) -> TypedTexts:
        spared = (death for who, death in self._deaths.items() if who not in self._dead)
        fields = (field for death in spared for field in (death.cause, death.epitaph))
        return [(field.about, field.unsaved_text) for field in fields if field.unsaved_text]

    def sizeHint(self) -> QSize:
        """Keep room for a few deaths, so that marking one does not move the buttons."""
        spare = max(0, min(len(self._deaths), _MANY - 1) - len(self._dead))
        return (super().sizeHint() + QSize(0, spare * (control_height(self) + 7))).boundedTo(
            self.room
        )

    @property
    def _dead(self) -> list[str]:
        return [who for who, fate in self._fates.items() if fate.buttons[-1].isChecked()]

    def _fate_of(self, member: Member) -> Segments:
        fate = Segments([Button("", look="segment") for _ in range(2)])
        for button, text in zip(fate.buttons, ("Laid out", "Dead"), strict=True):
            button.say(text, f"{member.label} is {text.lower()}")
        fate.buttons[0].setChecked(True)
        fate.group.idClicked.connect(self._fates_changed)
        return fate

    @Slot()
    def _skip_breath(self) -> None:
        if self.attempt(lambda: self._bridge.do(*self._death_commands())):
            self.accept()

    @Slot()
    def _mark_all_dead(self) -> None:
        for fate in self._fates.values():
            fate.buttons[-1].setChecked(True)
        self._fates_changed()

    @Slot()
    def _fates_changed(self) -> None:
        dead = self._dead
        for who, death in self._deaths.items():
            self.form.show_row(death.cause, who in dead)
        self._breath.leave_out(dead)
        self.grow()
        for who in dead[-1:]:
            self.scroller.ensureWidgetVisible(self._deaths[who].cause)

    def _death_commands(self) -> list[Command]:
        return [command for who in self._dead for command in self._deaths[who].commands()]


def end_the_fight(bridge: Bridge, *, time_is_passing: bool = False) -> bool:
    """End the open fight, asking only if there is cause to. False if the GM calls it off."""
    if has_aftermath(bridge.state):
        return EndFightDialog(bridge, time_is_passing=time_is_passing).run()
    return time_is_passing or bridge.do_or_tell(EndFight())  # passing time closes it too


def ready_for_time_to_pass(bridge: Bridge) -> bool:
    """Offer to end an open fight, and return False if the GM calls the whole thing off."""
    return bridge.state.fight is not Fight.OPEN or end_the_fight(bridge, time_is_passing=True)
