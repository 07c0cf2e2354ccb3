"""Every way to heal those who are picked: by the GM's word, by aid or drink, and by magic."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Qt, Signal, Slot
from PySide6.QtWidgets import QWidget

from tracker.campaign.as_before import usual_magic
from tracker.engine import limits
from tracker.engine.errors import Refused
from tracker.engine.model.commands import Aid, Amount, Command, GiveBack, Remedy, Source, Throw
from tracker.engine.model.state import Member
from tracker.engine.rule_numbers import AID_DIE
from tracker.engine.rules.loss import hits_wear
from tracker.engine.rules.magic import has_magic
from tracker.engine.rules.recovery import why_no_aid
from tracker.text import vocabulary
from tracker.text.previews.line_preview import healing_preview
from tracker.ui.bridge import Bridge
from tracker.ui.dialogs.amount_field import AmountField
from tracker.ui.dialogs.command import CommandDialog
from tracker.ui.dialogs.popup import Popup
from tracker.ui.healing.magic_form import magic_form
from tracker.ui.healing.magic_list import MagicList
from tracker.ui.healing.remedy_button import RemedyButton
from tracker.ui.widgets.buttons import Button
from tracker.ui.widgets.controls import BadEntry, NumberField
from tracker.ui.widgets.layout import STRETCH, box, column, padded, row, rule
from tracker.ui.widgets.measures import em
from tracker.ui.widgets.text import ElidedLabel, Label, shortened

_HOW = "Type how many hit points, and click Give. Magic on wear takes its number from here too."


class Patients(NamedTuple):
    """Who is to be healed, and anything that the GM had already typed for it."""

    members: Sequence[Member]  # magic is for the first
    amount: Amount | None = None
    cause: str = ""


class HealPopup(Popup):
    help_page = "healing.md"
    healed = Signal()

    def __init__(self, bridge: Bridge, button: QWidget) -> None:
        super().__init__(button, "Heal")
        self._bridge, self._patients = bridge, Patients(())
        self._title = ElidedLabel(look="heading")
        self._amount = AmountField("How much", limits.HEALING, None, "5, or 1d6+1")
        give = Button("Give", self._give_back, "good", "Hit points back, by your word.")
        self._message = Label(look="muted", wrap=True)
        self._message.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._remedies = {each: RemedyButton(text) for each, text in vocabulary.REMEDIES.items()}
        self._bonus = NumberField(limits.BONUS, name="Bonus")
        self._bonus.digits = 2
        bonus = row(Label("Bonus to either", "muted"), STRETCH, self._bonus)
        self._bonus_row, self._why_no_aid = box(bonus), Label(look="muted", wrap=True)
        self._magic = MagicList(self._typed_amount)
        by_word = row(Label("Hit points, by your word"), STRETCH, self._amount, give)
        aid = padded(column(self._bonus_row, self._why_no_aid), 5, 0)
        self._aid_part = box(column(rule(), *self._remedies.values(), aid, spacing=2))
        self._magic_part = box(column(rule(), self._magic, spacing=4))
        content = column(
            padded(column(self._title, by_word, self._message, spacing=4), 5, 0),
            self._aid_part,
            self._magic_part,
            STRETCH,
            spacing=5,
        )
        content.addStrut(27 * em(button))
        self.hold(content)

        self._amount.returnPressed.connect(self._give_back)
        self._remedies[Remedy.FIRST_AID].clicked.connect(self._first_aid)
        self._remedies[Remedy.DRINK].clicked.connect(self._drink)
        self._magic.picked.connect(self._use_magic)
        for edited in (self._amount.textEdited, self._bonus.textEdited, self._magic.changed):
            edited.connect(self._show_effects)

    def offer(self, patients: Patients) -> None:
        self._patients, (first, *others) = patients, patients.members
        who = f"{len(patients.members)} members" if others else shortened(first.label, 32)
        self._title.setText(f"Heal {who}")
        self._amount.setText("" if patients.amount is None else vocabulary.amount(patients.amount))
        self._bonus.setText("0")
        state, members = self._bridge.state, patients.members
        self._magic.rank(usual_magic(self._bridge.campaign.journal))
        self._magic.offer(state, first, bool(others), patients.amount is not None)
        self._aid_part.setVisible(not hits_wear(state.rules) or any(m.superficial for m in members))
        self._magic_part.setVisible(has_magic(state.rules) or bool(first.wounds or first.wear))
        self._message.setFixedHeight(2 * self.fontMetrics().lineSpacing() + 2)  # so no row moves
        self._show_effects()
        self.drop()
        self._amount.take_focus()

    @Slot()
    def _show_effects(self) -> None:
        try:
            given = f"Give: {self._effect(self._gift())}"
        except Refused as refusal:
            given = str(refusal) if self._amount.text().strip() else _HOW
        self._tell(given, "muted")
        self._show_remedies()
        self._magic.show_effects()
        self.grow()

    def _tell(self, message: str, look: str) -> None:
        self._message.restyle(look)
        self._message.answer(message)

    def _show_remedies(self) -> None:
        reasons = []
        for remedy, button in self._remedies.items():
            try:
                button.show_effect(self._effect(*self._aids(remedy)), can_help=True)
            except BadEntry:
                button.show_effect("", can_help=True)
            except Refused as refusal:
                button.show_effect("", can_help=False)
                reasons.append(str(refusal))
        self._why_no_aid.setText(" ".join(dict.fromkeys(reasons)))
        self._why_no_aid.setVisible(bool(reasons))
        can_have_any = len(reasons) < len(self._remedies)
        for part in (*self._remedies.values(), self._bonus_row):
            part.setVisible(can_have_any)

    def _effect(self, first: GiveBack | Aid, *more: Aid) -> str:
        """Say what healing would do to one member or, for several, how much each would get."""
        members = self._patients.members
        who = first.member if isinstance(first, Aid) else members[0].id
        effect = healing_preview(self._bridge.state, first, who)
        if len(members) == 1:
            return effect
        if isinstance(first, GiveBack):
            return f"{vocabulary.amount(first.hit_points)} each"
        return f"{vocabulary.amount(Throw(1, AID_DIE, first.bonus))} for {1 + len(more)} of them"

    def _typed_amount(self, usual: Amount | None = None) -> Amount:
        if self._amount.text().strip():
            return self._amount.value
        if usual is None:
            raise BadEntry("Type how much first: a number, or dice.", self._amount)
        return usual

    def _gift(self) -> GiveBack:
        members = tuple(member.id for member in self._patients.members)
        return GiveBack(members, self._typed_amount(), self._patients.cause)

    def _aids(self, remedy: Remedy) -> list[Aid]:
        """List the aid for each member who can have it. Raises `Refused` if none can."""
        state, members = self._bridge.state, self._patients.members
        reasons = {member.id: why_no_aid(state, member.id, remedy) for member in members}
        if all(reasons.values()):
            raise Refused(str(reasons[members[0].id]))
        bonus = self._bonus.value_if_any or 0
        return [Aid(who, remedy, bonus) for who, reason in reasons.items() if not reason]

    @Slot()
    def _give_back(self) -> None:
        self._heal(lambda: [self._gift()])

    @Slot()
    def _first_aid(self) -> None:
        self._heal(partial(self._aids, Remedy.FIRST_AID))

    @Slot()
    def _drink(self) -> None:
        self._heal(partial(self._aids, Remedy.DRINK))

    @Slot(object)
    def _use_magic(self, source: Source) -> None:
        if self._magic.is_on_a_wound and self._amount.text().strip():
            self._tell("A wound takes no number. Clear it, or click Give.", "problem")
            self._amount.take_focus()
            return
        if not self._magic.needs_rounds(source):
            self._heal(lambda: [self._magic.command(source)])
            return
        self.hide()
        magic = self._magic.command(source)
        if (
            CommandDialog(self._bridge, "Magic", magic_form, magic, "Heal")
            .about(self.help_page)
            .run()
        ):
            self.healed.emit()

    def _heal(self, read: Callable[[], Sequence[Command]]) -> None:
        try:
            commands = read()
        except Refused as refusal:
            self._tell(str(refusal), "problem")
            if isinstance(refusal, BadEntry):
                refusal.widget.setFocus()
            return
        self.hide()  # first, since real dice may be asked for
        if self._bridge.do_or_tell(*commands):
            self.healed.emit()
