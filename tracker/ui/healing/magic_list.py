"""The sources of magic for one member, each with what it would do."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import Signal, Slot
from PySide6.QtWidgets import QButtonGroup, QWidget

from tracker.engine.errors import Refused
from tracker.engine.model.commands import Amount, Magic, Source, Throw
from tracker.engine.model.state import Member, Stat, State
from tracker.engine.rules.magic import POWERS
from tracker.engine.rules.wounds import next_to_heal
from tracker.text.dates import capitalised
from tracker.text.previews.line_preview import magic_preview
from tracker.text.report import number_word
from tracker.text.vocabulary import amount, signed
from tracker.ui.healing.remedy_button import RemedyButton
from tracker.ui.widgets.buttons import Button, Segments
from tracker.ui.widgets.layout import STRETCH, box, column, padded, row
from tracker.ui.widgets.text import Label, shortened

_AIMS = (*Stat, None)  # None is wear
_SHOWN_AT_FIRST = 3  # sources


class MagicList(QWidget):
    picked = Signal(object)  # a Source
    changed = Signal()

    def __init__(self, amount: Callable[[Amount | None], Amount]) -> None:
        """Make the list. `amount` gives the wear to heal, given the usual, or raises `Refused`."""
        super().__init__()
        self._amount = amount
        self._title, self._remark = Label(look="muted"), Label(look="muted", wrap=True)
        self._aims = Segments([Button("", look="segment") for _ in _AIMS])
        self._sources = QButtonGroup(self)
        self._buttons = {source: RemedyButton(power.title) for source, power in POWERS.items()}
        for index, button in enumerate(self._buttons.values()):
            self._sources.addButton(button, index)
        more = f"{capitalised(number_word(len(POWERS) - _SHOWN_AT_FIRST))} more…"
        self._more, self._rows = Button(more, self._show_all, "link"), column(spacing=1)
        self._list = box(column(self._rows, row(self._more, STRETCH), spacing=1))
        heading = column(row(self._title, STRETCH, self._aims), self._remark, spacing=3)
        self.setLayout(column(padded(heading, 5, 0), self._list, spacing=3))
        self._aims.group.idClicked.connect(self.changed)
        self._sources.idClicked.connect(self._clicked)

    def rank(self, usual: Mapping[Source, Throw | None]) -> None:
        """Put the sources in this order, with the dice that each last had, and show the first."""
        self._usual = usual
        for place, source in enumerate(usual):
            self._rows.insertWidget(place, self._buttons[source])
            self._buttons[source].setVisible(place < _SHOWN_AT_FIRST)
        self._more.show()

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
        self._title.setText(f"Magic{whose}{' on' if self._can_help else ''}")
        self._remark.setText("It heals only wounds and wear, and there are none.")
        self._remark.setVisible(not self._can_help)

    def show_effects(self) -> None:
        for source, button in self._buttons.items():
            try:
                effect = magic_preview(self._state, magic := self.command(source))
                effect = (
                    f"{amount(magic.wear)}: {effect}" if isinstance(magic.wear, Throw) else effect
                )
            except Refused:
                effect = "type how much" if self._aim is None else ""
            button.show_effect(f"{effect}, a round" if self.needs_rounds(source) else effect, True)

    def command(self, source: Source) -> Magic:
        """Return the use of this source on what is aimed at. Raises `Refused` for a bad amount."""
        if self._aim is None:
            return Magic(self._member.id, source, wear=self._amount(self._usual[source]))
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

    @Slot()
    def _show_all(self) -> None:
        self._more.hide()
        for button in self._buttons.values():
            button.show()
        self.changed.emit()
