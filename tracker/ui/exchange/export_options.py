"""The export dialog's choices: what, of whom, of when, and in which format."""

from enum import Enum

from PySide6.QtCore import QObject, Signal, Slot

from tracker.campaign import periods
from tracker.campaign.export import Content, Format, formats_holding
from tracker.campaign.summarising import Request, Who
from tracker.engine.history.period import Period
from tracker.line.dates import Seek
from tracker.text.dates import evening_in_a_list
from tracker.text.vocabulary import counted
from tracker.ui.bridge import Bridge
from tracker.ui.dialogs.date_field import DateField
from tracker.ui.widgets.controls import Dropdown, Tick
from tracker.ui.widgets.form import Form
from tracker.ui.widgets.text import Label, shortened


class What(Enum):
    PARTY = "Party summary"
    RECAP = "Recap"
    LOG = "Travel log"


_CONTENT = {What.PARTY: None, What.RECAP: Content.RECAP, What.LOG: Content.LOG}


class ExportOptions(QObject):
    changed = Signal()

    def __init__(self, form: Form, bridge: Bridge, what: What, position: int | None) -> None:
        """Add the choices to `form`, starting at the evening that holds `position` or the last."""
        super().__init__(form)
        self._form, self._journal = form, bridge.campaign.journal
        day = bridge.state.day
        self._calendar = calendar = bridge.campaign.calendar
        self.what = Dropdown("What", [(each, each.value) for each in What]).select(what)
        self.format = Dropdown[Format]("Format")
        self.who = Dropdown("Who", _people(bridge))
        self._has_chosen_who = False
        self.who.activated.connect(self._note_who)  # before the form hears of it
        form.add("What", self.what, self.format, self.who)
        self.log = Tick("Add the travel log")
        self.journal = Tick("Add the journal")
        self.notes = Tick("Include GM notes", tip="Secret notes, reminders and the GM's dice.")
        form.add("", self.log, self.journal, self.notes)
        self.when = Dropdown("When", self._periods())
        if position is not None:
            self.when.select(periods.evening_at(self._journal, position))
        self.first = DateField("First day", max(1, day - 7), day, calendar, Seek.BACK)
        self.last = DateField("Last day", day, day, calendar, Seek.BACK)
        self._to = Label("to")
        form.add("When", self.when, self.first, self._to, self.last)
        form.edited.connect(self._follow)
        self._follow()

    @property
    def content(self) -> Content | None:
        """What takes the place of the party's summary, if anything."""
        return _CONTENT[self.what.value]

    def request(self) -> Request:
        what = self.what.value
        wants = (what is What.RECAP, what is What.LOG or _is_on(self.log), _is_on(self.journal))
        period = self._period() if any(wants) else None
        recap, log, journal = (period if wanted else None for wanted in wants)
        who = self.who.value if what is What.PARTY else Who.EVERYONE
        return Request(who, recap, log, journal, _is_on(self.notes))

    def _period(self) -> Period:
        return self.when.value or periods.of_days(self._journal, self.first.day, self.last.day)

    def _periods(self) -> list[tuple[Period | None, str]]:
        """List the periods on offer, with the evenings newest first."""
        titles = {
            period: evening_in_a_list(each.time, each.day, self._calendar)
            for each, period in reversed(periods.of_evenings(self._journal).items())
        }
        last = periods.last_evening(self._journal)
        first = [(last, f"Last evening: {titles.pop(last)}")] if last in titles else []
        whole = periods.whole(self._journal), "The whole campaign"
        return [*first, whole, (None, "Some days…"), *titles.items()]

    @Slot()
    def _note_who(self) -> None:
        self._has_chosen_who = True

    @Slot()
    def _follow(self) -> None:
        what, fitting = self.what.value, formats_holding(self.content)
        chosen = self.format.value if self.format.count() else fitting[0]
        self.format.offer((each, each.title) for each in fitting)
        chosen = self.format.select(chosen).value
        if not self._has_chosen_who:
            self.who.select(Who.EVERYONE if chosen.is_read_back else Who.WITH_PARTY)
        self.who.setVisible(what is What.PARTY)
        self.log.setVisible(what is What.RECAP)
        self.log.setEnabled(what is What.RECAP and Content.LOG in chosen.holds)
        self.journal.setEnabled(Content.JOURNAL in chosen.holds)
        self.notes.setEnabled(what is What.PARTY or _is_on(self.journal))
        self._form.show_row(self.when, what is not What.PARTY or _is_on(self.journal))
        for part in (self.first, self._to, self.last):
            part.setVisible(self.when.value is None)
        self.changed.emit()


def _is_on(tick: Tick) -> bool:
    return tick.isChecked() and tick.isEnabled()


def _people(bridge: Bridge) -> list[tuple[Who | frozenset[str], str]]:
    people: list[tuple[Who | frozenset[str], str]] = [
        (Who.WITH_PARTY, "Those with the party"),
        (Who.EVERYONE, "Everyone"),
    ]
    if len(selected := bridge.selected) > 1:
        ids = frozenset(member.id for member in selected)
        people.append((ids, f"The {counted(len(ids), 'member')} picked"))
    # Whoever is selected comes first.
    members = sorted(bridge.state.members, key=lambda member: member not in selected)
    return people + [(frozenset({m.id}), f"Sheet of {shortened(m.label)}") for m in members]
