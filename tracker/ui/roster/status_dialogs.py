"""Changes of status that need more said: who sets out, why away, and with what life."""

from collections.abc import Sequence

from PySide6.QtCore import Slot

from tracker.campaign.campaign import new_id
from tracker.engine import limits
from tracker.engine.bidi import isolated
from tracker.engine.model.commands import Command, EditMember, GiveCondition, TimeUnit
from tracker.engine.model.member_sheet import Field, Value
from tracker.engine.model.state import Member, Status
from tracker.engine.rules.conditions import RECOVERING
from tracker.engine.rules.party import status_on_setting_out
from tracker.text import vocabulary
from tracker.ui.bridge import Bridge
from tracker.ui.dialogs.base import Dialog
from tracker.ui.widgets.controls import Dropdown, NumberField, TextField, Tick
from tracker.ui.widgets.form import Form
from tracker.ui.widgets.text import Label, shortened

_USUAL_REST = 14  # days, as after raise dead in B/X
_LEFT_BEHIND = (Status.IN_TOWN, Status.IN_CARE, Status.IN_CAMP, Status.AWAY)


def needs_asking(members: Sequence[Member], status: Status) -> bool:
    is_raising = status is not Status.DEAD and any(not member.alive for member in members)
    return is_raising or (status is Status.AWAY and bool(members))


class StatusDialog(Dialog):
    help_page = "party.md"

    def __init__(self, bridge: Bridge, members: Sequence[Member], status: Status) -> None:
        raised = [member for member in members if not member.alive]
        title = "Raise the dead" if raised else vocabulary.STATUSES[status]
        super().__init__(bridge.window, title, "Save")
        self._bridge, self._members, self._status = bridge, members, status
        names = vocabulary.listed([shortened(member.label) for member in members])
        text = "With how many hit points?" if raised else f"Time will pass {names} by."
        self.form.add_wide(Label(text, "heading", wrap=True))
        self._hit_points = {}
        for member in raised:
            field = NumberField(
                limits.Range("Hit points", 1, member.max_hp), 1, f"Hit points of {member.label}"
            )
            self.form.add(shortened(member.label), field, Label(f"of {member.max_hp}")).selectAll()
            self._hit_points[member.id] = field
        self._needs_rest = Tick("They need", name="They need bed rest")
        self._rest = NumberField(limits.DURATION, _USUAL_REST, "Days of bed rest")
        self._rest.setEnabled(False)
        self._needs_rest.toggled.connect(self._rest.setEnabled)
        if raised:
            hint = "It shows as a condition, and counts down as they rest."
            self.form.add("", self._needs_rest, self._rest, Label("days of bed rest"), hint=hint)
        reasons = {member.away_reason for member in members}
        self._reason = reasons.pop() if len(reasons) == 1 else ""
        self._why = _why_field(self.form, self._reason) if status is Status.AWAY else None

    def submit(self) -> bool:
        shared: dict[Field, Value] = {Field.STATUS: self._status}
        why = self._why.checked(limits.AWAY_REASON) if self._why else ""
        if why or self._reason:  # a blank field leaves alone reasons that differ
            shared[Field.AWAY_REASON] = why
        lives: dict[str, dict[Field, Value]] = {
            who: {Field.HP: field.value} for who, field in self._hit_points.items()
        }
        edits: list[Command] = [
            EditMember(new_id(), m.id, shared | lives.get(m.id, {})) for m in self._members
        ]
        if self._needs_rest.isChecked():
            edits.append(
                GiveCondition(tuple(lives), RECOVERING, self._rest.value, TimeUnit.REST_DAYS)
            )
        return self._bridge.do(*edits)


class SettingOutDialog(Dialog):
    help_page = "party.md"
    width_in_letters = 72

    def __init__(self, bridge: Bridge) -> None:
        super().__init__(bridge.window, "Who sets out?", "Save")
        self._bridge = bridge
        self._ticks = {
            m: Tick(shortened(m.label), m.with_party, m.label) for m in bridge.state.living
        }
        self.form.add_table(
            ["Sets out", "", "Player", "Hit points", "Now"],
            (
                [
                    tick,
                    Label(shortened(vocabulary.class_and_level(member)), "muted"),
                    Label(shortened(isolated(member.player), 12), "muted"),
                    Label(vocabulary.hit_points(member)),
                    Label(_how_they_are(member), "muted", wrap=True),
                ]
                for member, tick in self._ticks.items()
            ),
        )
        places = [(status, vocabulary.STATUSES[status]) for status in _LEFT_BEHIND]
        self._others = self.form.add(
            "Those who leave the party are", Dropdown("The others", places)
        )
        self._others.select(Status.IN_CAMP if bridge.state.in_camp else Status.IN_TOWN)
        self._why = _why_field(self.form, "")
        self.add_button("Untick all", self._untick_all)
        self.form.edited.connect(self._follow)
        self._follow()

    def submit(self) -> bool:
        edits = []
        for member, tick in self._ticks.items():
            status = status_on_setting_out(member, tick.isChecked(), self._others.value)
            changes: dict[Field, Value] = {Field.STATUS: status}
            if status is Status.AWAY:
                changes[Field.AWAY_REASON] = self._why.checked(limits.AWAY_REASON)
            if status is not member.status:
                edits.append(EditMember(new_id(), member.id, changes))
        return self._bridge.do(*edits)

    @Slot()
    def _untick_all(self) -> None:
        for tick in self._ticks.values():
            tick.setChecked(False)
        self._follow()

    @Slot()
    def _follow(self) -> None:
        self._why.setEnabled(self._others.value is Status.AWAY)
        going = sum(tick.isChecked() for tick in self._ticks.values())
        self.ok.say(vocabulary.counted(going, "sets out", "set out"), "Save")


def _how_they_are(member: Member) -> str:
    conditions = (shortened(isolated(each.name), 20) for each in member.conditions)
    return ", ".join([shortened(vocabulary.standing_and_why(member), 32), *conditions])


def _why_field(form: Form, reason: str) -> TextField:
    field = TextField(
        vocabulary.FIELDS[Field.AWAY_REASON], reason, "retired, or gone back for help"
    )
    return form.add("Why", field, hint="Players can read this in summaries.")
