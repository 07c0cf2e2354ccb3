"""The form for the end of a fight: who catches breath, and who gets first aid or a drink."""

from collections.abc import Collection, Sequence

from PySide6.QtCore import QObject, Slot
from PySide6.QtWidgets import QWidget

from tracker.engine import limits
from tracker.engine.model.commands import Aid, EndFight, Remedy
from tracker.engine.rule_numbers import BREATH_DIE
from tracker.engine.rules.fights import in_the_fight
from tracker.engine.rules.recovery import breath_modifiers, has_had, winded
from tracker.text import vocabulary
from tracker.ui.dialogs.form_context import Build, Context
from tracker.ui.widgets.controls import NumberField, Tick
from tracker.ui.widgets.text import Label, shortened

_HEADINGS = ("Member", "Hp", "Gets back", "First aid", "Bonus", "Drink", "Bonus")


class BreathForm(QObject):
    def __init__(self, context: Context, end: EndFight) -> None:
        form = context.form
        super().__init__(form)
        self._context = context
        self._old = {(aid.member, aid.remedy): aid.bonus for aid in end.aid}
        self._given: dict[tuple[str, Remedy], tuple[Tick, NumberField]] = {}
        self._rows: dict[str, Sequence[QWidget]] = {}
        self._left_out: Collection[str] = ()
        self._winded = {member.id: member for member in winded(context.state)}
        listed = dict.fromkeys([*self._winded, *(aid.member for aid in end.aid)])
        hurt = (m for m in in_the_fight(context.state) if m.superficial and m.cannot_heal)
        if names := [shortened(member.label) for member in hurt]:
            form.add_wide(
                Label(f"A condition keeps {vocabulary.listed(names)} from healing.", "muted")
            )
        if not listed:
            form.add_wide(Label("Nobody has lost hit points that a breather would bring back."))
            return
        self._heading = form.add_wide(
            Label(
                "Those who were hurt catch their breath, and get some hit points back.", "heading"
            )
        )
        self._for_all = Tick("First aid for all")
        self._bonus_for_all = NumberField(limits.BONUS, 0, "First aid for all, bonus")
        if len(listed) > 1:
            form.add("", self._for_all, Label("with a bonus of"), self._bonus_for_all)
        self._table = form.add_table(_HEADINGS, map(self._row, listed))
        self._for_all.clicked.connect(self._aid_all)
        self._bonus_for_all.textEdited.connect(self._share_bonus)
        self._show_whether_all()

    def command(self) -> EndFight:
        self._context.form.complete()
        wanted = (key for key in dict.fromkeys([*self._old, *self._given]) if self._is_ticked(key))
        return EndFight(tuple(Aid(*key, self._given[key][1].value) for key in wanted))

    def leave_out(self, member_ids: Collection[str]) -> None:
        self._context.form.complete()
        self._left_out = member_ids
        for who, cells in self._rows.items():
            for cell in cells:
                cell.setVisible(who not in member_ids)
        for part in (self._heading, self._table) if self._rows else ():
            part.setVisible(not self._rows.keys() <= set(member_ids))

    def _is_ticked(self, key: tuple[str, Remedy]) -> bool:
        return key[0] not in self._left_out and self._given[key][0].isChecked()

    def _row(self, who: str) -> Sequence[QWidget]:
        member, label = self._winded.get(who), self._context.name_of(who)
        facts = shortened(label), "", ""
        if member:
            breath = vocabulary.breath_working(breath_modifiers(self._context.state, member))
            facts = shortened(label), vocabulary.hit_points(member), f"d{BREATH_DIE} {breath}"
        cells: list[QWidget] = [Label(text) for text in facts]
        for remedy, title in vocabulary.REMEDIES.items():
            name, key = f"{title} for {label}", (who, remedy)
            had = member is not None and has_had(member, remedy)
            tick = Tick("Had it" if had else "", key in self._old, name)
            tick.setEnabled(key in self._old or not had)
            bonus = NumberField(limits.BONUS, self._old.get(key, 0), f"{name}, bonus")
            bonus.setEnabled(tick.isChecked())
            tick.toggled.connect(bonus.setEnabled)
            tick.clicked.connect(self._show_whether_all)
            self._given[key] = tick, bonus
            cells += self._given[key]
        self._rows[who] = cells
        return cells

    def _first_aids(self) -> list[tuple[Tick, NumberField]]:
        given = self._given.items()
        return [
            pair for (_, kind), pair in given if kind is Remedy.FIRST_AID and pair[0].isEnabled()
        ]

    @Slot(bool)
    def _aid_all(self, on: bool) -> None:
        self._context.form.complete()
        for tick, _ in self._first_aids():
            tick.setChecked(on)

    @Slot(str)
    def _share_bonus(self, text: str) -> None:
        self._context.form.complete()
        for _, bonus in self._first_aids():
            bonus.setText(text)

    @Slot()
    def _show_whether_all(self) -> None:
        ticks = [tick.isChecked() for tick, _ in self._first_aids()]
        self._for_all.setChecked(bool(ticks) and all(ticks))


def end_fight_form(context: Context, end: EndFight) -> Build:
    return BreathForm(context, end).command
