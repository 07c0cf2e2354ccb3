"""The sources of magic for one member, each with what it would do."""

from collections.abc import Callable

from PySide6.QtCore import Signal, Slot
from PySide6.QtWidgets import QButtonGroup, QWidget

from tracker.engine.errors import Refused, why_refused
from tracker.engine.model.commands import Amount, Magic, Source
from tracker.engine.model.state import Member, Stat, State
from tracker.engine.rules.magic import POWERS
from tracker.engine.rules.wounds import next_to_heal
from tracker.engine.step import preview
from tracker.text.line_preview import magic_preview
from tracker.text.vocabulary import signed
from tracker.ui.healing.remedy_button import RemedyButton
from tracker.ui.widgets.buttons import Button, Segments
from tracker.ui.widgets.layout import STRETCH, box, column, padded, row
from tracker.ui.widgets.text import Label, shortened

_AIMS = (*Stat, None)  # None is wear


class MagicList(QWidget):
    picked = Signal(object)  # a Source
    aim_changed = Signal()

    def __init__(self, amount: Callable[[], Amount]) -> None:
        """Make the list. `amount` gives the wear to be healed, or raises `Refused`."""
        super().__init__()
        self._amount = amount
        self._title, self._remark = Label(look="muted"), Label(look="muted", wrap=True)
        self._aims = Segments([Button("", look="segment") for _ in _AIMS])
        self._sources = QButtonGroup(self)
        self._buttons = {source: RemedyButton(power.title) for source, power in POWERS.items()}
        for index, button in enumerate(self._buttons.values()):
            self._sources.addButton(button, index)
        self._list = box(column(*self._buttons.values(), spacing=1))
        heading = column(row(self._title, STRETCH, self._aims), self._remark, spacing=3)
        self.setLayout(column(padded(heading, 5, 0), self._list, spacing=3))
        self._aims.group.idClicked.connect(self.aim_changed)
        self._sources.idClicked.connect(self._clicked)

    def offer(
        self, state: State, member: Member, is_one_of_several: bool, has_amount: bool
    ) -> None:
        """Offer each wounded stat and the wear.

        It starts on the stat that would heal next, unless there is an amount for the wear.
        """
        self._state, self._member = state, member
        for aim, button in zip(_AIMS, self._aims.buttons, strict=True):
            lost = member.lost(aim) if aim else member.wear
            button.say(f"{aim.name} {signed(-lost)}" if aim else f"{lost} wear")
            button.setVisible(lost > 0)
        first = next_to_heal(member) if member.wounds and not (has_amount and member.wear) else None
        self._aims.buttons[_AIMS.index(first)].setChecked(True)
        self._can_help = bool(member.wounds or member.wear)
        self._aims.setVisible(self._can_help)
        self._list.setVisible(self._can_help)
        whose = f" for {shortened(member.label, 16)}" if is_one_of_several else ""
        self._title.setText(f"Magic{whose}")
        usual = Magic(member.id, Source.CURE_LIGHT_WOUNDS)
        self._remark.setText(
            _what_for(member) if self._can_help else why_refused(lambda: preview(state, usual))
        )

    def show_effects(self) -> None:
        for source, button in self._buttons.items():
            try:
                effect = magic_preview(self._state, self.command(source))
            except Refused:
                effect = "type how much" if self._aim is None else ""
            button.show_effect(f"{effect}, a round" if self.needs_rounds(source) else effect, True)

    def command(self, source: Source) -> Magic:
        """Return the use of this source on what is aimed at. Raises `Refused` for a bad amount."""
        if self._aim is None:
            return Magic(self._member.id, source, wear=self._amount())
        is_named = POWERS[source].stats_to_name and self._aim is not next_to_heal(self._member)
        return Magic(self._member.id, source, (self._aim,) if is_named else ())

    def needs_rounds(self, source: Source) -> bool:
        return POWERS[source].per_round and self._aim is not None

    @property
    def is_on_a_wound(self) -> bool:
        return self._aim is not None

    @property
    def _aim(self) -> Stat | None:
        return _AIMS[self._aims.group.checkedId()]

    @Slot(int)
    def _clicked(self, index: int) -> None:
        self.picked.emit(list(POWERS)[index])


def _what_for(member: Member) -> str:
    harms = (harm for harm, has in (("a wound", member.wounds), ("wear", member.wear)) if has)
    others = ", but not cuts and bruises" if member.superficial else ""
    return f"It heals {' or '.join(harms)}{others}."
