"""Giving a condition to those who are picked, or changing one that a member has."""

from collections.abc import Sequence

from PySide6.QtCore import Slot
from PySide6.QtWidgets import QButtonGroup, QGridLayout

from tracker.engine.bidi import isolated
from tracker.engine.model.commands import EndCondition, GiveCondition, TimeUnit
from tracker.engine.model.state import Condition, Member
from tracker.engine.rules.conditions import as_it_stands
from tracker.text.conditions import settings_in_brief
from tracker.text.dates import capitalised
from tracker.text.vocabulary import listed
from tracker.ui.bridge import Bridge
from tracker.ui.conditions.form import ConditionForm
from tracker.ui.dialogs.base import Dialog
from tracker.ui.dialogs.form_context import Context
from tracker.ui.widgets.buttons import Button
from tracker.ui.widgets.controls import Dropdown
from tracker.ui.widgets.layout import box
from tracker.ui.widgets.text import ElidedLabel, shortened

_LOOKED_BACK = 200  # conditions given
_USUAL = (
    *(GiveCondition((), name, unit=TimeUnit.TURNS) for name in ("paralysed", "poisoned", "asleep")),
    *(GiveCondition((), name, unit=TimeUnit.DAYS) for name in ("charmed", "diseased", "cursed")),
)
_ACROSS = 3  # buttons


class ConditionDialog(Dialog):
    help_page = "fights.md#give-a-condition"

    def __init__(
        self, bridge: Bridge, members: Sequence[Member], had: Condition | None = None
    ) -> None:
        """Ask for a new condition or, with one that a member `had`, for changes to it."""
        super().__init__(bridge.window, "Condition", "Save" if had else "Give")
        self._bridge, campaign = bridge, bridge.campaign
        self._ids = tuple(member.id for member in members)
        self._start = as_it_stands(members[0].id, had) if had else GiveCondition(self._ids, "")
        self.form.add_wide(ElidedLabel(listed([shortened(m.label) for m in members], 4), "title"))
        if had:
            self.add_button("End it", self._end, "good")
        else:
            self._offer(self._earlier())
        context = Context(self.form, bridge.state, campaign.land, campaign.calendar)
        self._fields = ConditionForm(context, self._start)
        self._fields.name.take_focus()

    def submit(self) -> bool:
        return self._bridge.do(self._fields.command())

    def _earlier(self) -> dict[str, GiveCondition]:
        """Return the campaign's conditions as each was last given, the latest first, by name."""
        everyone = [member.id for member in self._bridge.state.members]
        given = self._bridge.campaign.journal.earlier_conditions(everyone, _LOOKED_BACK)
        latest: dict[str, GiveCondition] = {}
        for each in sorted(given, key=lambda each: bool(each.replaces)):  # a change has time left
            latest.setdefault(each.label.casefold(), each)
        return latest

    def _offer(self, earlier: dict[str, GiveCondition]) -> None:
        """Add a button for each of the latest conditions and usual ones, and list any others."""
        usual = (each for each in _USUAL if each.name not in earlier)
        self._offered = [*earlier.values(), *usual][: len(_USUAL)]
        self._chips, grid = QButtonGroup(self), QGridLayout()
        for index, each in enumerate(self._offered):
            name = shortened(isolated(capitalised(each.label)), 16)
            chip = Button(name, tip=" · ".join(settings_in_brief(each)))
            self._chips.addButton(chip, index)
            grid.addWidget(chip, *divmod(index, _ACROSS))
        self._chips.idClicked.connect(self._pick)
        self.form.add_wide(box(grid))
        older = [
            (each, " · ".join([isolated(each.label), *settings_in_brief(each)]))
            for each in list(earlier.values())[len(_USUAL) :]
        ]
        if older:
            self._again = Dropdown[GiveCondition | None]("As before", [(None, "Others"), *older])
            self.form.add("As before", self._again).activated.connect(self._repeat)

    @Slot(int)
    def _pick(self, index: int) -> None:
        self._fields.show_settings(self._offered[index])
        self._fields.time.take_focus()

    @Slot()
    def _repeat(self) -> None:
        self._fields.show_settings(self._again.value or self._start)

    @Slot()
    def _end(self) -> None:
        if self.attempt(lambda: self._bridge.do(EndCondition(self._ids, self._start.replaces))):
            self.reject()  # since whatever was typed here has not been saved
