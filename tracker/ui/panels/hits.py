"""The hit line, its preview, and the buttons that end a fight."""

from functools import partial

from PySide6.QtCore import Qt, Signal, Slot
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame

from tracker.campaign import Change, new_id
from tracker.engine.commands import Hit, Target
from tracker.engine.errors import Refused
from tracker.engine.events import Struck
from tracker.engine.hits import with_any_stats
from tracker.engine.play import Entry
from tracker.engine.state import Fight
from tracker.engine.step import preview
from tracker.hit_line import read_hit
from tracker.reports.changes import result_line
from tracker.reports.outlook import hit_preview
from tracker.reports.spans import Span, Spans, Style, joined
from tracker.ui import dialogs
from tracker.ui.bridge import Bridge
from tracker.ui.panels.readout import Readout
from tracker.ui.panels.save_ticks import SaveTicks
from tracker.ui.widgets.controls import ENTER_KEYS, Button, TextField, Tick
from tracker.ui.widgets.layout import STRETCH, box, column, padded, reorder_tabs, row
from tracker.ui.widgets.text import Label, shortened, tooltip
from tracker.ui.widgets.typing import WHERE_KEPT

_HINT = [
    Span(
        "Select a row and type the damage, or type a name too: “bran 14”, “bran 9 crit dex”.",
        Style.MUTED,
    )
]
_HELP = (
    "Who, damage, flags, cause (Ctrl+D).\nWho: the start of a name, or #3; add * for a save."
    "\nFlags: crit, str, dex, con, save, nowound."
)


class HitPanel(QFrame):
    end_fight_requested = Signal()
    hours_requested = Signal()
    sleep_requested = Signal()

    def __init__(self, bridge: Bridge) -> None:
        super().__init__()
        self._bridge = bridge
        last = bridge.campaign.last_change()
        self._result = _result_of(last) if last else _HINT
        self._save_columns = 5
        self._arranged: tuple[bool, bool] | None = None
        self.setObjectName("card")
        self.line = TextField("Hit line")
        self.line.setToolTip(tooltip(_HELP))
        self.critical = Tick("Critical")
        self.saved = Tick("Saved", tip="Half damage, rounded down.")
        self.harmless = Tick("Cannot wound", tip="Poison or hunger: no wound, and no fight opens.")
        self.saves = SaveTicks()
        self.end_fight = Button("End fight…", self.end_fight_requested.emit, tip="Ctrl+E")
        self.time = Button("Time")
        menu = self.time.with_menu()
        menu.addAction("Hours pass…").triggered.connect(self.hours_requested)
        menu.addAction("Sleep 8 hours").triggered.connect(self.sleep_requested)
        self.readout = Readout()
        self.change_stat = Button("Change stat…", self.repick_stats, "link")
        self._apply = Button("Apply", self.apply, "primary")
        self._ticks = box(row(self.critical, self.saved, self.harmless, spacing=10))
        self._top = row(
            Label("Hit", "heading"), self.line, self._ticks, self._apply, self.end_fight, self.time
        )
        self._second = row(STRETCH)
        self._foot = row(self.readout)
        self._layout = column(self._top, self._second, self.saves, self._foot, spacing=3)
        self.setLayout(padded(self._layout, 10, 6))
        self.line.textChanged.connect(self._preview)
        for tick in (self.critical, self.saved, self.harmless):
            tick.clicked.connect(self._preview)
        self.saves.toggled.connect(self._preview)
        bridge.changed.connect(self._changed)
        bridge.selection_changed.connect(self._refresh)
        bridge.told.connect(self._tell)
        bridge.noted.connect(self._note)
        self._refresh()

    def arrange(self, *, compact: bool, stacked: bool) -> None:
        if self._arranged == (compact, stacked):
            return
        self._arranged = compact, stacked
        (self._second if stacked else self._top).insertWidget(0 if stacked else 2, self._ticks)
        (self._second if stacked else self._foot).addWidget(self.change_stat)
        self.change_stat.say("Stat…" if compact else "Change stat…", "Change stat…")
        self._apply.setVisible(not compact)
        padded(self._layout, *((6, 4) if compact else (10, 6)))
        self._save_columns = 3 if stacked else 5
        self.readout.least_lines = 2 if compact else 1
        reorder_tabs(self)
        self._refresh()

    @Slot()
    def take_focus(self) -> None:
        self.line.setFocus()
        self.line.selectAll()

    @Slot(str)
    def start_typing(self, text: str) -> None:
        self.take_focus()
        self.line.insert(text)

    @Slot()
    def apply(self) -> None:
        bridge = self._bridge
        if not self.line.text().strip():
            self.line.setFocus()
            self._note("Type the damage first.")
            return
        try:
            hit = self._hit()
            points = _points(preview(bridge.state, with_any_stats(hit)))
            unpicked = {
                t.member: points[t.member] for t in hit.targets if points[t.member] and not t.stats
            }
            if hit.critical and unpicked:
                dialog = dialogs.PickStatsDialog(self, bridge.state, hit, unpicked)
                if not dialog.run():
                    return
                hit = dialog.hit()
            done = bridge.do(hit)
        except Refused as refusal:
            self._tell(str(refusal))
            return
        if done:
            self._clear()
            if len(hit.targets) == 1 or len(bridge.selected) > 1:  # or a bare 5 would hit them all
                bridge.select([hit.targets[0].member])
        self.line.setFocus()

    @Slot()
    def repick_stats(self) -> None:
        """Move the wounds of the hit just made. It is a correction with nothing after it."""
        campaign = self._bridge.campaign
        latest, wounded = campaign.latest, self._wounded()
        if not (latest and isinstance(latest.command, Hit) and wounded):
            self._tell("The last entry is not a hit that wounded. Use Correct… in the journal.")
            return
        position = campaign.journal.end - 1
        before = campaign.journal.state_before(position)
        dialog = dialogs.PickStatsDialog(self, before, latest.command, wounded)
        if dialog.run():
            correction = campaign.correction(position, dialog.hit())
            correction.advance(self._bridge.dice)
            self._bridge.save(partial(campaign.accept, correction))
        self.line.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS:
            self.apply()
        elif event.key() == Qt.Key.Key_Escape:
            self._clear()
        else:
            super().keyPressEvent(event)

    def _hit(self) -> Hit:
        reading = read_hit(self.line.text(), self._bridge.state.members)
        saves = reading.targets or dict.fromkeys((m.id for m in self._bridge.selected), False)
        if not saves:
            raise Refused("Select who is hit, or type a name before the damage.")
        all_saved = reading.all_saved or self.saved.isChecked()
        targets = tuple(
            Target(who, saved or all_saved or who in self.saves.saved, reading.stats)
            for who, saved in saves.items()
        )
        critical = reading.critical or self.critical.isChecked()
        harmless = reading.cannot_wound or self.harmless.isChecked()
        return Hit(new_id(), targets, reading.damage, critical, not harmless, reading.cause)

    def _wounded(self) -> dict[str, int]:
        latest = self._bridge.campaign.latest
        return {who: n for who, n in _points(latest).items() if n} if latest else {}

    def _clear(self) -> None:
        for tick in (self.critical, self.saved, self.harmless, *self.saves.ticks.values()):
            tick.setChecked(False)
        self.line.setText("")

    @Slot()
    def _preview(self) -> None:
        typing = bool(self.line.text().strip())
        self.change_stat.setVisible(not typing and bool(self._wounded()))
        spans = self._result
        if typing:
            try:
                hit = self._hit()
                spans = hit_preview(hit, preview(self._bridge.state, with_any_stats(hit)))
            except Refused as refusal:
                spans = [Span(str(refusal), Style.MUTED)]
        self.readout.show_spans(spans)

    @Slot(str)
    def _tell(self, message: str) -> None:
        self.readout.show_spans([Span(message, Style.HARM)])

    @Slot(str)
    def _note(self, message: str) -> None:
        self.readout.show_spans([Span(message)])

    @Slot(object)
    def _changed(self, change: Change | None) -> None:
        if change is not None:
            self._result = _result_of(change)
        self._refresh()

    @Slot()
    def _refresh(self) -> None:
        selected, fighting = self._bridge.selected, self._bridge.state.fight is Fight.OPEN
        several = len(selected) > 1
        who = f"{len(selected)} selected" if several else "".join(m.label for m in selected)
        self.line.setPlaceholderText(f"{shortened(who)}: damage" if who else "who, damage")
        self.saves.offer(selected if several else [], self._save_columns)
        self.saved.setVisible(not several)
        self.saved.setChecked(self.saved.isChecked() and not several)
        self.end_fight.setEnabled(fighting)
        self._preview()


def _points(entry: Entry) -> dict[str, int]:
    return {event.member: event.points for event in entry.events if isinstance(event, Struck)}


def _result_of(change: Change) -> Spans:
    result = result_line(change.label, change.before, change.after, change.entries)
    kept = [Span(f"Undone words are in {WHERE_KEPT}", Style.MUTED)] if change.set_aside else []
    return joined([result, kept])
