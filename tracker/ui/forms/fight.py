"""Forms for hits, and for getting over them."""

from collections.abc import Sequence
from itertools import combinations

from PySide6.QtWidgets import QWidget

from tracker.engine import limits
from tracker.engine.commands import Aid, EndFight, Hit, PassHours, Remedy, Target
from tracker.engine.recovery import breath_modifiers, catches_breath, has_had
from tracker.engine.state import Stat
from tracker.reports import words
from tracker.ui.forms.context import Build, Context
from tracker.ui.widgets.controls import Dropdown, NumberField, TextField, Tick
from tracker.ui.widgets.text import Label, shortened

_STAT_PICKS = [(), *combinations(Stat, 1), *combinations(Stat, 2), tuple(Stat)]


def hit_form(context: Context, hit: Hit) -> Build:
    form = context.form
    critical, harmless = Tick("Critical", hit.critical), Tick("Cannot wound", not hit.can_wound)
    damage = form.add("Damage", NumberField(limits.DAMAGE, hit.damage), critical, harmless)
    damage.selectAll()
    cause = form.add("Cause", TextField("Cause", hit.cause))
    old = {target.member: target for target in hit.targets}
    rows: dict[str, tuple[Tick, Tick, Dropdown[tuple[Stat, ...]]]] = {}

    def row_for(member_id: str) -> Sequence[QWidget]:
        name, target = context.name_of(member_id), old.get(member_id, Target(member_id))
        picks = dict.fromkeys([*_STAT_PICKS, target.stats])
        names = [(stats, " + ".join(stat.name for stat in stats) or "Rolled") for stats in picks]
        rows[member_id] = (
            Tick(shortened(name), member_id in old, name),
            Tick("", target.saved, f"{name} saved"),
            Dropdown(f"{name}'s wounded stat", names).select(target.stats),
        )
        return rows[member_id]

    def build() -> Hit:
        form.complete()
        targets = tuple(
            Target(member_id, saved.isChecked(), stats.value)
            for member_id, (is_hit, saved, stats) in rows.items()
            if is_hit.isChecked()
        )
        return Hit(
            hit.id,
            targets,
            damage.value,
            critical.isChecked(),
            not harmless.isChecked(),
            cause.checked(limits.CAUSE),
        )

    # The old targets come first and in order, so that an untouched form gives the same hit.
    listed = dict.fromkeys([*old, *(member.id for member in context.state.living)])
    form.add_table(["Who is hit", "Saved", "A wound falls on"], map(row_for, listed))
    return build


def aid_form(context: Context, aid: Aid) -> Build:
    who = context.who(aid.member)
    remedy = context.form.add("Gets", Dropdown("Remedy", words.REMEDIES.items()).select(aid.remedy))
    hint = "The helper's or the drink's, added to a d3."
    bonus = context.form.add("Bonus", NumberField(limits.BONUS, aid.bonus), hint=hint)
    bonus.setFocus()
    bonus.selectAll()
    return lambda: Aid(who.value, remedy.value, bonus.value)


def end_fight_form(context: Context, end: EndFight) -> Build:
    form, state = context.form, context.state
    old = {(aid.member, aid.remedy): aid.bonus for aid in end.aid}
    given: dict[tuple[str, Remedy], tuple[Tick, NumberField]] = {}
    winded = {member.id: member for member in state.members if catches_breath(member)}

    def row_for(who: str) -> Sequence[QWidget]:
        member, label = winded.get(who), context.name_of(who)
        facts = shortened(label), "", ""
        if member:
            breath = " ".join(words.signed(m) for m in breath_modifiers(state, member) if m)
            facts = shortened(label), words.hit_points(member), f"d6 {breath}"
        cells: list[QWidget] = [Label(text) for text in facts]
        for remedy, title in words.REMEDIES.items():
            name, key = f"{title} for {label}", (who, remedy)
            had = member is not None and has_had(member, remedy)
            tick = Tick("Had it" if had else "", key in old, name)
            tick.setEnabled(key in old or not had)
            bonus = NumberField(limits.BONUS, old.get(key, 0), f"{name}, bonus")
            bonus.setEnabled(tick.isChecked())
            tick.toggled.connect(bonus.setEnabled)
            given[key] = tick, bonus
            cells += given[key]
        return cells

    def build() -> EndFight:
        form.complete()
        ticked = (key for key in dict.fromkeys([*old, *given]) if given[key][0].isChecked())
        return EndFight(tuple(Aid(*key, given[key][1].value) for key in ticked))

    if listed := dict.fromkeys([*winded, *(aid.member for aid in end.aid)]):
        form.add_wide(Label("Everyone with superficial loss catches their breath.", "heading"))
        form.add_table(
            ["Member", "Hp", "Breath", "First aid", "Bonus", "Drink", "Bonus"], map(row_for, listed)
        )
    else:
        form.add_wide(Label("Nobody has superficial loss to get back."))
    return build


def hours_form(context: Context, command: PassHours) -> Build:
    hint = "Each hour gives back some superficial loss. The day does not change."
    hours = context.form.add("Hours", NumberField(limits.HOURS, command.hours), hint=hint)
    hours.selectAll()
    return lambda: PassHours(hours.value)
