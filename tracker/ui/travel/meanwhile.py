"""Days of march or rest for those who are away."""

from msgspec.structs import replace
from PySide6.QtCore import QObject, Slot

from tracker.campaign.as_before import last_day_of
from tracker.engine import limits
from tracker.engine.model.commands import Meanwhile
from tracker.engine.model.day import Day
from tracker.engine.model.state import State, Status
from tracker.engine.natural_order import naturally
from tracker.engine.rules.meanwhile import as_their_own_party, days_behind
from tracker.engine.travel import playing_days
from tracker.engine.travel.day_choices import Activity, TravelChoices
from tracker.text import vocabulary
from tracker.ui.bridge import Bridge
from tracker.ui.dialogs.base import Dialog
from tracker.ui.dialogs.form_context import Build, Context
from tracker.ui.travel.inputs import TravelInputs
from tracker.ui.travel.parts import Part
from tracker.ui.widgets.controls import Dropdown, Tick
from tracker.ui.widgets.text import Label, shortened


class _MeanwhileForm(QObject):
    def __init__(
        self,
        context: Context,
        members: tuple[str, ...],
        choices: TravelChoices,
        inputs: TravelInputs,
    ) -> None:
        super().__init__(context.form)
        self._context, self.choices, self._inputs = context, choices, inputs
        away = {m.id: m for m in context.state.members if m.status is Status.AWAY}
        self._ticks = {
            who: Tick(shortened(context.name_of(who)), who in members, context.name_of(who))
            for who in dict.fromkeys([*members, *away])
        }
        facts = {
            who: (
                vocabulary.hit_points(member),
                shortened(vocabulary.standing_and_why(member), 40),
                _behind(days_behind(context.state, member)),
            )
            for who, member in away.items()
        }
        rows = ([tick, *map(Label, facts.get(who, ()))] for who, tick in self._ticks.items())
        context.form.add_table(["Who", "Hit points", "Status", "Their time"], rows)
        self._activity = Dropdown("Activity", vocabulary.ACTIVITIES.items()).select(
            choices.activity
        )
        context.form.add_wide(self._activity).activated.connect(self._picked)
        context.form.add_wide(inputs).picked.connect(self._picked)
        context.form.edited.connect(self._picked)
        inputs.show_choices(choices, self.their_party, context.land)

    @property
    def members(self) -> tuple[str, ...]:
        return tuple(who for who, tick in self._ticks.items() if tick.isChecked())

    @property
    def their_party(self) -> State:
        return as_their_own_party(self._context.state, self.members)

    def offer_days(self, days: int) -> None:
        self.choices = replace(self.choices, days=days)
        self._picked()

    @Slot()
    def _picked(self) -> None:
        self.choices = replace(self._inputs.read_picks(self.choices), activity=self._activity.value)
        self._inputs.show_choices(self.choices, self.their_party, self._context.land)
        self._context.form.grew.emit()


def _behind(days: int) -> str:
    if not days:
        return "level with the party"
    return f"{vocabulary.counted(abs(days), 'day')} {'behind' if days > 0 else 'ahead'}"


def meanwhile_form(context: Context, command: Meanwhile) -> Build:
    choices = TravelChoices().for_day(Day(command.march, command.night))
    inputs = TravelInputs(Part.MARCH | Part.NIGHT, correcting=True)
    form = _MeanwhileForm(context, command.members, choices, inputs)

    def build() -> Meanwhile:
        march = form.choices.march() if form.choices.activity is Activity.MARCH else None
        day = Day(march, form.choices.night()).in_season(command.night.season)
        return Meanwhile(form.members, *day)

    return build


class MeanwhileDialog(Dialog):
    help_page = "party.md#split-the-party-or-retire-someone"

    def __init__(self, bridge: Bridge, members: tuple[str, ...]) -> None:
        super().__init__(bridge.window, "Meanwhile", "Play their days")
        self._bridge = bridge
        campaign = bridge.campaign
        text = (
            "They stay away, and the party's own day does not move. It stops if anyone is laid out."
        )
        self.form.add_wide(Label(text, "muted", wrap=True))
        self._inputs = TravelInputs(Part.MARCH | Part.NIGHT | Part.LENGTH)
        context = Context(self.form, bridge.state, campaign.land, campaign.calendar)
        choices = TravelChoices(terrain=campaign.choices.terrain)
        if members and (day := last_day_of(bridge.state.member(members[0]), campaign.journal)):
            choices = choices.for_day(day).next_morning(marched=day.march is not None)
        self._form = _MeanwhileForm(context, members, choices, self._inputs)
        self.form.edited.connect(self._offer_days)
        self._offer_days()

    @Slot()
    def _offer_days(self) -> None:
        """Offer the days that take none of those ticked past the party's own day."""
        state = self._bridge.state
        behind = min((days_behind(state, state.member(w)) for w in self._form.members), default=1)
        self._form.offer_days(max(limits.DAYS.low, min(behind, limits.DAYS.high)))

    def submit(self) -> bool:
        bridge, party = self._bridge, self._form.their_party
        choices = self._inputs.read_typed(self._form.choices)
        day = Meanwhile(self._form.members, *choices.today(party).in_season(bridge.campaign.season))
        days, start = choices.days_to_play(party), bridge.campaign.journal.end
        if not bridge.run(playing_days.meanwhile(day, days)):
            return False
        if (played := bridge.campaign.journal.end - start) < days:
            fallen = (bridge.state.member(who).label for who in self._fallen())
            bridge.told.emit(
                f"Meanwhile stopped after {played} of {days} days."
                f" Laid out: {vocabulary.listed(sorted(fallen, key=naturally))}."
            )
        return True

    def _fallen(self) -> set[str]:
        latest = self._bridge.campaign.latest
        return latest.laid_out if latest else set()
