"""The form for a condition: its name, its time and its effects."""

from msgspec.structs import replace
from PySide6.QtCore import QObject, Slot

from tracker.engine import limits
from tracker.engine.model.commands import ConditionCommand, EndCondition, GiveCondition, TimeUnit
from tracker.engine.model.state import Stat, drain_name
from tracker.engine.rules import conditions
from tracker.engine.rules.conditions import as_it_stands, parts_alike, spelled_out
from tracker.text import vocabulary
from tracker.text.conditions import UNITS
from tracker.ui.dialogs.amount_field import AmountField
from tracker.ui.dialogs.form_context import Build, Context
from tracker.ui.widgets.controls import Dropdown, TextField, Tick
from tracker.ui.widgets.text import Label, shortened


class ConditionForm(QObject):
    def __init__(self, context: Context, command: GiveCondition) -> None:
        super().__init__(context.form)
        form, member = context.form, context.state.find(next(iter(command.members), ""))
        self._had = had = member.condition(command.replaces) if member else None
        self._given, self._shown = command, spelled_out(command, had) if had else command
        self.name = TextField("Condition")
        self.time = AmountField("Lasts", limits.DURATION, None, "3, or 2d4")
        self._unit = Dropdown[TimeUnit]("Unit", UNITS.items()).snug()
        self._no_healing = Tick("Rest, breath and first aid do nothing", name="No healing")
        self._drain = {s: AmountField(f"{s.name} drained", limits.DRAIN, None) for s in Stat}
        self._secret = Tick("Keep it from the players", name="Secret")
        form.add("Condition", self.name)
        form.add("Lasts", self.time, self._unit, hint="Leave it blank to end it yourself.")
        scores = (part for s, field in self._drain.items() for part in (Label(s.name), field))
        form.add("Drains", *scores, hint="Points or dice. They come back when it ends.")
        form.add("No healing", self._no_healing)
        form.add("Secret", self._secret)
        form.fields |= {
            conditions.NAME: self.name,
            conditions.TIME: self.time,
            conditions.EFFECT: self._no_healing,
            conditions.SECRET: self._secret,
        }
        self.show_settings(self._shown)

    @Slot(object)
    def show_settings(self, given: GiveCondition) -> None:
        self.name.give(given.name)
        self.name.setPlaceholderText(drain_name(given.drain) or "paralysed, or mummy rot")
        self.time.setText("" if given.time is None else vocabulary.amount(given.time))
        self._unit.select(given.unit)
        self._no_healing.setChecked(given.no_healing)
        self._secret.setChecked(given.secret)
        drain = {stat: vocabulary.amount(points) for stat, points in given.drain}
        for stat, field in self._drain.items():
            field.setText(drain.get(stat, ""))

    def command(self) -> GiveCondition:
        """Read the form. A change leaves untouched each part that the GM has not set."""
        typed = self._typed()
        if typed == self._shown:
            return self._given
        if self._had is None:
            return typed
        as_had = parts_alike(typed, as_it_stands("", self._had))
        set_before = set(parts_alike(typed, self._shown)) - set(self._given.untouched)
        return replace(typed, untouched=tuple(part for part in as_had if part not in set_before))

    def _typed(self) -> GiveCondition:
        drain = tuple((s, field.value) for s, field in self._drain.items() if field.text().strip())
        is_nameless = drain and not self.name.text().strip()
        return replace(
            self._shown,
            name="" if is_nameless else self.name.checked(limits.CONDITION),
            time=self.time.value if self.time.text().strip() else None,
            unit=self._unit.value,
            no_healing=self._no_healing.isChecked(),
            drain=drain,
            secret=self._secret.isChecked(),
        )


def condition_form(context: Context, command: GiveCondition) -> Build:
    ticks = _who_ticks(context, command.members)
    form = ConditionForm(context, command)
    return lambda: _for_the_ticked(form.command(), ticks)


def ending_form(context: Context, command: EndCondition) -> Build:
    ticks = _who_ticks(context, command.members)
    name = context.form.add("Condition", TextField("Condition", command.name))
    return lambda: _for_the_ticked(replace(command, name=name.checked(limits.CONDITION)), ticks)


def _who_ticks(context: Context, named: tuple[str, ...]) -> dict[str, Tick]:
    everyone = dict.fromkeys([*named, *(member.id for member in context.state.living)])
    names = {who: context.name_of(who) for who in everyone}
    ticks = {who: Tick(shortened(name), who in named, name) for who, name in names.items()}
    context.form.add_table(["Who"], ([tick] for tick in ticks.values()))
    return ticks


def _for_the_ticked(command: ConditionCommand, ticks: dict[str, Tick]) -> ConditionCommand:
    members = tuple(who for who, tick in ticks.items() if tick.isChecked())
    return replace(command, members=members, for_all=command.for_all and members == command.members)
