"""Forms for hits, and for getting over them."""

from collections.abc import Sequence
from itertools import combinations

from PySide6.QtWidgets import QWidget

from tracker.engine import limits
from tracker.engine.model.commands import Aid, GiveBack, Hit, PassTime, Target
from tracker.engine.model.state import Stat
from tracker.engine.rule_numbers import AID_DIE
from tracker.text import vocabulary
from tracker.ui.dialogs.amount_field import AmountField
from tracker.ui.dialogs.form_context import Build, Context
from tracker.ui.widgets.controls import Dropdown, NumberField, TextField, Tick
from tracker.ui.widgets.text import shortened

_STAT_PICKS = [(), *combinations(Stat, 1), *combinations(Stat, 2), tuple(Stat)]


def hit_form(context: Context, hit: Hit) -> Build:
    form = context.form
    critical, harmless = Tick("Critical", hit.critical), Tick("Cannot wound", not hit.can_wound)
    wear = Tick("As wear", hit.wear, tip="Hunger or thirst: it cannot wound, and heals slowly.")
    damage = AmountField("Damage", limits.DAMAGE, hit.damage)
    form.add("Damage", damage, critical, harmless, wear)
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
            wear.isChecked(),
            hit.for_all and [target.member for target in targets] == list(old),
            hit.involves_all,
        )

    # The old targets come first and in order, so that an untouched form gives the same hit.
    listed = dict.fromkeys([*old, *(member.id for member in context.state.living)])
    form.add_table(["Who is hit", "Saved", "A wound falls on"], map(row_for, listed))
    return build


def aid_form(context: Context, aid: Aid) -> Build:
    who = context.who(aid.member)
    remedy = context.form.add(
        "Gets", Dropdown("Remedy", vocabulary.REMEDIES.items()).select(aid.remedy)
    )
    hint = f"The helper's or the drink's, added to a d{AID_DIE}."
    bonus = context.form.add("Bonus", NumberField(limits.BONUS, aid.bonus), hint=hint)
    bonus.setFocus()
    bonus.selectAll()
    return lambda: Aid(who.value, remedy.value, bonus.value)


def give_back_form(context: Context, command: GiveBack) -> Build:
    form = context.form
    amount = form.add("Hit points", AmountField("Hit points", limits.HEALING, command.hit_points))
    amount.selectAll()
    cause = form.add("Cause", TextField("Cause", command.cause))
    listed = dict.fromkeys([*command.members, *(member.id for member in context.state.living)])
    ticks = {
        who: Tick(shortened(context.name_of(who)), who in command.members, context.name_of(who))
        for who in listed
    }
    form.add_table(["Who gets them"], [[tick] for tick in ticks.values()])

    def build() -> GiveBack:
        members = tuple(who for who, tick in ticks.items() if tick.isChecked())
        for_all = command.for_all and members == command.members
        return GiveBack(members, amount.value, cause.checked(limits.CAUSE), for_all)

    return build


def time_form(context: Context, command: PassTime) -> Build:
    length = NumberField(limits.TURNS, command.in_turns if command.turns else command.hours, "Time")
    in_turns = Dropdown("Unit", [(False, "hours"), (True, "turns")]).select(bool(command.turns))
    hint = "An hour is 6 turns, and gives back some superficial loss. The day does not change."
    context.form.add("How long", length, in_turns, hint=hint).selectAll()

    def build() -> PassTime:
        length.limit = limits.TURNS if in_turns.value else limits.HOURS
        typed = PassTime(turns=length.value) if in_turns.value else PassTime(hours=length.value)
        return command if typed.in_turns == command.in_turns else typed

    return build
