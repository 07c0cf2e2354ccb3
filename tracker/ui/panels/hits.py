"""The line, its preview, and the buttons that end a fight."""

from functools import partial

from PySide6.QtCore import Qt, Signal, Slot
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame

from tracker.campaign import Change, new_id
from tracker.engine.bidi import isolated
from tracker.engine.commands import Hit
from tracker.engine.errors import Refused
from tracker.engine.hits import awaits_stats, with_any_stats, wound_points
from tracker.engine.state import Fight
from tracker.engine.step import Plan, in_turn, with_dice
from tracker.line.completion import Completion, complete
from tracker.line.orders import Order, Ticks, order_for
from tracker.line.stat_question import StatQuestion
from tracker.reports.changes import result_line
from tracker.reports.line_preview import line_preview
from tracker.reports.spans import Span, Spans, Style, joined
from tracker.storage.unsaved_words import unsaved_words
from tracker.ui.bridge import Bridge
from tracker.ui.panels.line_field import LineField
from tracker.ui.panels.readout import Readout
from tracker.ui.panels.save_ticks import SaveTicks
from tracker.ui.panels.stat_bar import StatBar
from tracker.ui.widgets.controls import Button, Tick
from tracker.ui.widgets.keys import ENTER_KEYS
from tracker.ui.widgets.layout import STRETCH, box, column, padded, reorder_tabs, row
from tracker.ui.widgets.text import Label, shortened, tooltip
from tracker.ui.widgets.typing import WHERE_KEPT

_HINT = "Type who and what: “bran 14”, “bran +5”, “bran clw”. Ctrl+/ shows every form."
_HELP = "Ctrl+D comes here, Tab completes a word, Up recalls a line, and Ctrl+/ shows every form."


class HitPanel(QFrame):
    end_fight_requested = Signal()
    hours_requested = Signal()
    sleep_requested = Signal()

    def __init__(self, bridge: Bridge) -> None:
        super().__init__()
        self._bridge = bridge
        last = bridge.campaign.last_change()
        self._result = _result_of(last) if last else [Span(_HINT, Style.MUTED)]
        self._save_columns = 5
        self._arranged: tuple[bool, bool] | None = None
        self._saving = False
        self._prompt = ""
        self._asking_about = ""  # the line whose stat question is open
        self._ahead: list[str] = []  # lines entered while it is
        self.setObjectName("card")
        self.line = LineField(self._completion, self._answers)
        self.line.setToolTip(tooltip(_HELP))
        self.critical = Tick("Critical")
        self.saved = Tick("Saved", tip="Half damage, rounded down.")
        self.harmless = Tick("Cannot wound", tip="Such as poison: no wound, and no fight opens.")
        self.saves = SaveTicks()
        self.stats = StatBar()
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
        self._layout = column(
            self._top, self._second, self.saves, self._foot, self.stats, spacing=3
        )
        self.setLayout(padded(self._layout, 10, 6))
        self.line.textChanged.connect(self._preview)
        for tick in (self.critical, self.saved, self.harmless):
            tick.clicked.connect(self._preview)
        self.saves.toggled.connect(self._preview)
        self.stats.moved_on.connect(self._preview)
        self.stats.cancelled.connect(self.give_up_question)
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
        """A new line, begun with the focus elsewhere."""
        self.line.setFocus()
        if not (self._is_listening() and self.stats.take_word(text)):
            self._set_aside([self.line.text()])
            self.line.type_over(text)

    @Slot()
    def apply(self) -> None:
        line = self.line.text()
        self.line.setFocus()
        if not line.strip():
            return
        if self.stats.question:
            self.line.setText("")
            if not self.stats.take_word(line):
                self._ahead.append(line)
                self._preview()
            return
        try:
            self._carry_out(self._order())
        except Refused as refusal:
            self._tell(str(refusal))

    @Slot()
    def repick_stats(self) -> None:
        """Move the wounds of the hit just made. It is a correction with nothing after it."""
        campaign, wounded = self._bridge.campaign, self._wounded()
        if self.stats.question:
            return
        if not (campaign.latest and isinstance(campaign.latest.command, Hit) and wounded):
            self._tell("The last entry is not a hit that wounded. Use Correct… in the journal.")
            return
        position = campaign.journal.end - 1

        def correct(hit: Hit) -> None:
            correction = campaign.correction(position, hit)
            correction.advance(self._bridge.dice)
            self._bridge.save(partial(campaign.accept, correction))
            self._catch_up()

        before = campaign.journal.state_before(position)
        self._asking_about = ""
        self.line.put_away()
        self.line.setFocus()
        self.stats.ask(StatQuestion(before, campaign.latest.command, wounded), correct)

    @Slot()
    def give_up_question(self) -> None:
        """Nothing is applied. The line comes back, and those typed after it can be had again."""
        if self.stats.question:
            self.stats.drop()
            self._set_aside([*self._ahead, self.line.text()])
            self._ahead = []
            self.line.type_over(self._asking_about)
            self._preview()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS:
            if not event.isAutoRepeat():
                self.apply()
        elif event.key() != Qt.Key.Key_Escape:
            super().keyPressEvent(event)
        elif self.stats.question:
            self.give_up_question()
        elif not event.isAutoRepeat():
            self._clear()

    def _order(self) -> Order:
        ticked = (tick.isChecked() for tick in (self.critical, self.saved, self.harmless))
        critical, all_saved, cannot_wound = ticked
        ticks = Ticks(critical, all_saved, cannot_wound, self.saves.saved)
        return order_for(self.line.text(), self._bridge.state, self._bridge.selected, ticks, new_id)

    def _carry_out(self, order: Order) -> None:
        hit = order.commands[0]
        if not (isinstance(hit, Hit) and awaits_stats(hit)):
            self._save(order, in_turn(*order.commands))
        elif trial := self._bridge.roll_for(with_any_stats(hit)):  # the damage decides the points
            if not (points := wound_points(trial.events)):
                self._save(order, with_dice(hit, trial.dice))
                return

            def finish(picked: Hit) -> None:
                typed_ahead = self.line.text()
                self.line.type_over(self._asking_about)
                self._save(order, with_dice(picked, trial.dice))
                self._catch_up(typed_ahead)

            self._asking_about = self.line.text()
            self.line.setText("")
            self.stats.ask(StatQuestion(self._bridge.state, hit, points), finish)

    def _save(self, order: Order, plan: Plan) -> None:
        self._saving = True
        try:
            done = self._bridge.run(plan)
        finally:
            self._saving = False
        if not done:
            self._preview()
            return
        self._clear()
        if len(order.members) == 1 or len(self._bridge.selected) > 1:  # or a bare 5 would hit all
            self._bridge.select([order.members[0].id])

    def _catch_up(self, unfinished: str = "") -> None:
        """Play the lines entered during a question, up to any that does not go through."""
        waiting, self._ahead = self._ahead, []
        while waiting and not self.line.text() and not self.stats.question:
            self.line.type_over(waiting.pop(0))
            self.apply()
        if self.line.text():
            self._set_aside([*waiting, unfinished])
        else:
            self._ahead = waiting
            self.line.type_over(unfinished)

    def _set_aside(self, lines: list[str]) -> None:
        for line in filter(str.strip, lines):
            self.line.remember(line)
            unsaved_words().keep([(self.line.about, line)])

    def _is_listening(self) -> bool:
        """Once the GM has typed past the question, an S, D or C is only the start of a name."""
        return bool(self.stats.question) and not self.line.text() and not self._ahead

    def _answers(self, event: QKeyEvent) -> bool:
        return self._is_listening() and self.stats.take_key(event)

    def _completion(self, line: str) -> Completion | None:
        return complete(line, self._bridge.state.members)

    def _wounded(self) -> dict[str, int]:
        latest = self._bridge.campaign.latest
        return wound_points(latest.events) if latest else {}

    def _clear(self) -> None:
        for tick in (self.critical, self.saved, self.harmless, *self.saves.ticks.values()):
            tick.setChecked(False)
        self.line.put_away()

    @Slot()
    def _preview(self) -> None:
        if self._saving:  # the line is about to be cleared
            return
        typing, question = bool(self.line.text().strip()), self.stats.question
        self.change_stat.setVisible(not typing and not question and bool(self._wounded()))
        self.line.setPlaceholderText("which stat?" if question else self._prompt)
        spans = self._result
        if question:
            how = "Press S, D or C." if self._is_listening() else "Type str, dex or con, and Enter."
            waiting = f" Then: {'; '.join(map(isolated, self._ahead))}" if self._ahead else ""
            spans = [Span(question.text, Style.ALARM), Span(f" {how}"), Span(waiting, Style.MUTED)]
        elif typing:
            try:
                order = self._order()
                spans = line_preview(self._bridge.state, order.commands, order.passed_over)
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
            self.give_up_question()  # it was about the party as it stood
        self._refresh()

    @Slot()
    def _refresh(self) -> None:
        selected, fighting = self._bridge.selected, self._bridge.state.fight is Fight.OPEN
        several = len(selected) > 1
        who = f"{len(selected)} selected" if several else "".join(m.label for m in selected)
        self._prompt = f"{shortened(who)}: damage" if who else "who, damage"
        self.saves.offer([m for m in selected if m.alive] if several else [], self._save_columns)
        self.saved.setVisible(not several)
        self.saved.setChecked(self.saved.isChecked() and not several)
        self.end_fight.setEnabled(fighting)
        self._preview()


def _result_of(change: Change) -> Spans:
    result = result_line(change.label, change.before, change.after, change.entries)
    kept = [Span(f"Undone words are in {WHERE_KEPT}", Style.MUTED)] if change.set_aside else []
    return joined([result, kept])
