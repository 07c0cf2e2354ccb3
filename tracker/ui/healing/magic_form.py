"""The form for magical healing."""

from itertools import combinations

from PySide6.QtCore import QObject, Slot

from tracker.engine import limits
from tracker.engine.errors import Refused
from tracker.engine.model.commands import Magic
from tracker.engine.model.state import Stat
from tracker.engine.rules.magic import POWERS
from tracker.text.previews.line_preview import magic_preview
from tracker.ui.dialogs.amount_field import AmountField
from tracker.ui.dialogs.form_context import Build, Context
from tracker.ui.widgets.controls import Dropdown, NumberField
from tracker.ui.widgets.text import Label

_Aim = tuple[Stat, ...] | None
"""The stats named, or None for wear."""


class _MagicForm(QObject):
    def __init__(self, context: Context, magic: Magic) -> None:
        form = context.form
        super().__init__(form)
        self._state, self._given = context.state, magic
        self._who = context.who(magic.member)
        sources = [(source, power.title) for source, power in POWERS.items()]
        self._source = form.add("Source", Dropdown("Source", sources).select(magic.source))
        self._aim = form.add("Heals", Dropdown[_Aim]("Heals"))
        self._rounds = form.add("Rounds", NumberField(limits.ROUNDS, magic.rounds))
        self._wear = form.add(
            "Wear healed", AmountField("Wear healed", limits.WEAR_HEALED, magic.wear)
        )
        self._result = form.add_wide(Label(wrap=True))
        self._result.setMinimumHeight(3 * self._result.fontMetrics().lineSpacing())
        self._offer_aims(magic.stats if magic.wear is None else None)
        self._refresh()
        form.edited.connect(self._refresh)
        for field in (self._rounds, self._wear):
            if field.isEnabled():
                field.setFocus()
                field.selectAll()

    def command(self) -> Magic:
        if self._aim.value is None:
            return Magic(self._who.value, self._source.value, wear=self._wear.value)
        rounds = self._rounds.value if self._rounds.isEnabled() else 1
        return Magic(self._who.value, self._source.value, self._aim.value, rounds=rounds)

    def _offer_aims(self, current: _Aim) -> None:
        most = POWERS[self._source.value].stats_to_name
        aims: list[tuple[_Aim, str]] = [((), "Wounds, the worst first" if most else "Wounds")]
        picks = [stats for count in range(1, most + 1) for stats in combinations(Stat, count)]
        if self._source.value is self._given.source and self._given.stats not in ((), *picks):
            picks.append(self._given.stats)
        aims += [(stats, " and ".join(stat.name for stat in stats)) for stats in picks]
        self._aim.offer([*aims, (None, "Wear")])
        self._aim.select(current)

    @Slot()
    def _refresh(self) -> None:
        self._offer_aims(self._aim.value)
        heals_wear = self._aim.value is None
        self._wear.setEnabled(heals_wear)
        self._rounds.setEnabled(POWERS[self._source.value].per_round and not heals_wear)
        try:
            self._result.answer(f"Would heal {magic_preview(self._state, self.command())}.")
        except Refused as refusal:
            self._result.answer(str(refusal))


def magic_form(context: Context, magic: Magic) -> Build:
    return _MagicForm(context, magic).command
