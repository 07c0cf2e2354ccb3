"""Describing a wound, in the GM's own words or by a click on a place."""

from PySide6.QtCore import Slot
from PySide6.QtWidgets import QAbstractButton, QButtonGroup

from tracker.engine.bidi import isolated
from tracker.engine.history.chronicle import WoundRecord
from tracker.engine.model.commands import DescribeWound
from tracker.text.dates import day_name
from tracker.text.scars import PLACES, described_as
from tracker.ui.bridge import Bridge
from tracker.ui.dialogs.command import RewriteDialog
from tracker.ui.widgets.buttons import Button
from tracker.ui.widgets.controls import TextField
from tracker.ui.widgets.layout import box, column, row
from tracker.ui.wounds.forms import DESCRIPTION, wound_form

_IN_A_ROW = 3


class DescribeDialog(RewriteDialog):
    def __init__(
        self, bridge: Bridge, member_id: str, record: WoundRecord, *, as_scar: bool = False
    ) -> None:
        self._wound = wound = record.wound
        name, day = (
            bridge.state.member(member_id).label,
            day_name(wound.day, bridge.campaign.calendar),
        )
        now = DescribeWound(member_id, wound.id, record.description, record.scar)
        start = DescribeWound(member_id, wound.id, record.description, record.scar or as_scar)
        super().__init__(
            bridge, f"{name}: {wound.stat.name} wound of {day}", wound_form, start, "Save"
        )
        self._shown = now
        field = self.form.fields[DESCRIPTION]
        assert isinstance(field, TextField)
        self._field = field
        if not record.description:
            self._offer_places()

    def _offer_places(self) -> None:
        places, self._places = PLACES[self._wound.stat], QButtonGroup(self)
        buttons = [Button(place) for place in places]
        for button in buttons:
            self._places.addButton(button)
        rows = (row(*buttons[n : n + _IN_A_ROW]) for n in range(0, len(buttons), _IN_A_ROW))
        example = isolated(described_as(places[0], self._wound))
        self._choices = self.form.add(
            "Or where", box(column(*rows)), hint=f"One click saves it, as in “{example}”."
        )
        self._places.buttonClicked.connect(self._save_place)
        self._field.textChanged.connect(self._guard_typed_words)

    @Slot()
    def _guard_typed_words(self) -> None:
        self._choices.setEnabled(not self._field.text().strip())

    @Slot(QAbstractButton)
    def _save_place(self, button: QAbstractButton) -> None:
        self._field.setText(described_as(button.text(), self._wound))
        self.try_submit()
