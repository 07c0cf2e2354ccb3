"""Giving a condition to those who are picked, or changing one that a member has."""

from collections.abc import Sequence

from PySide6.QtCore import Slot

from tracker.engine.bidi import isolated
from tracker.engine.model.commands import EndCondition, GiveCondition
from tracker.engine.model.state import Condition, Member
from tracker.engine.rules.conditions import as_it_stands
from tracker.text.conditions import settings_in_brief
from tracker.text.vocabulary import listed
from tracker.ui.bridge import Bridge
from tracker.ui.conditions.form import ConditionForm
from tracker.ui.dialogs.base import Dialog
from tracker.ui.dialogs.form_context import Context
from tracker.ui.widgets.controls import Dropdown
from tracker.ui.widgets.text import ElidedLabel, shortened

_LOOKED_BACK = 200  # conditions given


class ConditionDialog(Dialog):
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
        elif earlier := self._earlier():
            self._again = Dropdown[GiveCondition | None](
                "As before", [(None, "A new one"), *earlier]
            )
            self.form.add("As before", self._again).activated.connect(self._repeat)
        context = Context(self.form, bridge.state, campaign.land, campaign.calendar)
        self._fields = ConditionForm(context, self._start)
        self._fields.name.take_focus()

    def submit(self) -> bool:
        return self._bridge.do(self._fields.command())

    def _earlier(self) -> list[tuple[GiveCondition, str]]:
        """List the campaign's conditions, each as it was last given, the latest first."""
        everyone = [member.id for member in self._bridge.state.members]
        given = self._bridge.campaign.journal.earlier_conditions(everyone, _LOOKED_BACK)
        latest: dict[str, GiveCondition] = {}
        for each in sorted(given, key=lambda each: bool(each.replaces)):  # a change has time left
            latest.setdefault(each.label.casefold(), each)
        return [
            (c, " · ".join([isolated(c.label), *settings_in_brief(c)])) for c in latest.values()
        ]

    @Slot()
    def _repeat(self) -> None:
        self._fields.show_settings(self._again.value or self._start)

    @Slot()
    def _end(self) -> None:
        if self.attempt(lambda: self._bridge.do(EndCondition(self._ids, self._start.replaces))):
            self.reject()  # since whatever was typed here has not been saved
