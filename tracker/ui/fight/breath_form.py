"""The form for the end of a fight: who catches breath, and who gets first aid or a drink."""

from collections.abc import Collection, Mapping, Sequence

from PySide6.QtCore import QObject, Slot
from PySide6.QtWidgets import QWidget

from tracker.engine import limits
from tracker.engine.model.commands import Aid, EndFight, Remedy
from tracker.engine.model.events import Recovered
from tracker.engine.model.state import State
from tracker.engine.rules.fights import in_the_fight
from tracker.engine.rules.recovery import has_had, winded
from tracker.engine.step import preview, preview_at_most
from tracker.text import vocabulary
from tracker.ui.dialogs.form_context import Build, Context
from tracker.ui.widgets.controls import NumberField, Tick
from tracker.ui.widgets.measures import control_height
from tracker.ui.widgets.text import Label, shortened

_TITLES = {Remedy.FIRST_AID: "First aid", Remedy.DRINK: "Drink"}


class BreathForm(QObject):
    def __init__(
        self, context: Context, end: EndFight, fates: Mapping[str, QWidget], over_fates: QWidget
    ) -> None:
        """List the members who are hurt. A member's `fates` widget, if any, ends their row."""
        form, state = context.form, context.state
        super().__init__(form)
        self._context, self._fates = context, fates
        self._old = {(aid.member, aid.remedy): aid.bonus for aid in end.aid}
        self._ticks: dict[tuple[str, Remedy], Tick] = {}
        self._dead: Collection[str] = ()
        self._gain_labels: dict[str, Label] = {}
        self._gains = _gains(state)
        self._for_all = {r: Tick(text, name=f"{text} for all") for r, text in _TITLES.items()}
        self._bonuses = {remedy: self._bonus_field(remedy) for remedy in Remedy}
        wanted = {*self._gains, *fates}
        in_order = (member.id for member in state.members if member.id in wanted)
        listed = dict.fromkeys([*in_order, *(aid.member for aid in end.aid)])
        form.add_wide(Label(_what_happens(state), "muted", wrap=True))
        if not listed:
            return
        ticks = self._for_all.values()
        form.add_table(["", "Hit points", "Gets back", *ticks, over_fates], map(self._row, listed))
        aid, drink = self._bonuses.values()
        form.add("Bonus to first aid", aid, Label("to drink"), drink)
        for tick in self._for_all.values():
            tick.clicked.connect(self._tick_all)
        self._follow()

    def command(self) -> EndFight:
        self._context.form.complete()
        aids = []
        for who, remedy in dict.fromkeys([*self._old, *self._ticks]):
            if who not in self._dead and self._ticks[who, remedy].isChecked():
                bonus = self._bonuses[remedy].value_if_any
                aids.append(
                    Aid(who, remedy, self._old.get((who, remedy), 0) if bonus is None else bonus)
                )
        return EndFight(tuple(aids))

    def leave_out(self, dead: Collection[str]) -> None:
        self._context.form.complete()
        self._dead = dead
        for (who, _), tick in self._ticks.items():
            tick.setVisible(who not in dead)
            self._gain_labels[who].setVisible(who not in dead)
        self._follow()

    def _bonus_field(self, remedy: Remedy) -> NumberField:
        """Make the field for a remedy's bonus. It is blank where each member had their own."""
        first, *others = {n for (_, kind), n in self._old.items() if kind is remedy} or {0}
        return NumberField(limits.BONUS, None if others else first, f"{_TITLES[remedy]} bonus")

    def _can_have(self, who: str, remedy: Remedy) -> bool:
        """Return whether to offer a remedy. Even the laid out may be up in time to drink."""
        member = self._context.state.find(who)
        is_open = member is not None and who in self._gains and not has_had(member, remedy)
        return is_open or (who, remedy) in self._old

    def _row(self, who: str) -> Sequence[QWidget]:
        member, name = self._context.state.find(who), self._context.name_of(who)
        for remedy, title in vocabulary.REMEDIES.items():
            own = self._old.get((who, remedy)) if not self._bonuses[remedy].text() else None
            text = "" if own is None else vocabulary.signed(own)
            tick = Tick(text, (who, remedy) in self._old, f"{title} for {name}")
            self._ticks[who, remedy] = tick
            tick.setEnabled(self._can_have(who, remedy))
            tick.clicked.connect(self._follow)
        hit_points = vocabulary.hit_points(member) if member else ""
        label = Label(shortened(name, 16), "heading")
        label.setMinimumHeight(control_height(label))  # so that every row is as tall as a fate
        return (
            label,
            Label(hit_points, "problem" if who in self._fates else ""),
            self._gain_labels.setdefault(who, Label(self._gains.get(who, ""))),
            *(self._ticks[who, remedy] for remedy in Remedy),
            self._fates.get(who) or QWidget(),
        )

    def _offered(self, remedy: Remedy) -> list[Tick]:
        ticks = (t for (who, r), t in self._ticks.items() if r is remedy and who not in self._dead)
        return [tick for tick in ticks if tick.isEnabled()]

    @Slot(bool)
    def _tick_all(self, on: bool) -> None:
        self._context.form.complete()
        remedy = next(each for each, tick in self._for_all.items() if tick is self.sender())
        for tick in self._offered(remedy):
            tick.setChecked(on)

    @Slot()
    def _follow(self) -> None:
        for remedy, for_all in self._for_all.items():
            ticks = [tick.isChecked() for tick in self._offered(remedy)]
            for_all.setChecked(bool(ticks) and all(ticks))


def _gains(state: State) -> dict[str, str]:
    """Say how much each member's breath can give back, by id."""
    if not winded(state):
        return {}
    least, most = (
        {e.member: e.gained for e in trial(state, EndFight()).events if isinstance(e, Recovered)}
        for trial in (preview, preview_at_most)
    )
    return {who: vocabulary.from_to(least[who], most[who]) for who in least}


def _what_happens(state: State) -> str:
    told = "Those who were in it catch their breath." if winded(state) else "Nobody needs a breath."
    stuck = [shortened(m.label) for m in in_the_fight(state) if m.superficial and m.cannot_heal]
    return f"{told} A condition keeps {vocabulary.listed(stuck)} from healing." if stuck else told


def end_fight_form(context: Context, end: EndFight) -> Build:
    return BreathForm(context, end, {}, QWidget()).command
