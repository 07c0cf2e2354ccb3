"""The line, its preview, and the buttons that end a fight."""

from PySide6.QtCore import Qt, Slot
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame

from tracker.campaign.change import Change
from tracker.engine.bidi import isolated
from tracker.engine.errors import Refused
from tracker.engine.model.state import Fight
from tracker.line.applying import Ticks
from tracker.line.completion import Completion, complete
from tracker.line.tokens import quote
from tracker.text.line_preview import line_preview
from tracker.text.result_line import result_line
from tracker.text.spans import Span, Spans, Style, joined, plain
from tracker.text.undo_labels import dated
from tracker.ui.actions import Actions
from tracker.ui.bridge import Bridge
from tracker.ui.dialogs.unsaved_text import WHERE_KEPT
from tracker.ui.fight.line_field import LineField
from tracker.ui.fight.line_workflow import LineWorkflow
from tracker.ui.fight.readout import Readout
from tracker.ui.fight.save_ticks import SaveTicks
from tracker.ui.fight.stat_bar import StatBar
from tracker.ui.widgets.controls import ActionButton, Button, Tick
from tracker.ui.widgets.keys import ENTER_KEYS, key_text, latin_letter, typed_text
from tracker.ui.widgets.layout import STRETCH, box, column, padded, reorder_tabs, row
from tracker.ui.widgets.text import Label, set_tip, shortened

_HINT = "Type who and what: “bran 14”, “bran +5”, “bran clw”. {} shows every form."
_HELP = "{} comes here, Tab completes a word, Up recalls a line, and {} shows every form."


class FightPanel(QFrame):
    def __init__(self, bridge: Bridge, actions: Actions) -> None:
        super().__init__()
        self._bridge = bridge
        self._calendar = bridge.campaign.calendar
        self._hint = _HINT.format(key_text(actions.shortcuts))
        self._result = self._result_of(bridge.campaign.last_change())
        self._save_columns = 5
        self._arranged: tuple[bool, bool] | None = None
        self._prompt = ""
        self.setObjectName("card")
        self.line: LineField = LineField(self._completion, self._sees_key)
        set_tip(self.line, _HELP.format(key_text(actions.go_to_line), key_text(actions.shortcuts)))
        self.critical = Tick("Critical")
        self.saved = Tick("Saved", tip="Half damage, rounded down.")
        self.harmless = Tick("Cannot wound", tip="Such as poison: no wound, and no fight opens.")
        self.saves = SaveTicks()
        self.stats = StatBar()
        self.workflow: LineWorkflow = LineWorkflow(bridge, self.line, self._read_ticks)
        self.end_fight = ActionButton(actions.end_fight, "End fight…")
        self.time = Button("Time")
        self.time.with_menu().addActions([actions.pass_hours, actions.sleep])
        self.readout = Readout()
        self.change_stat = ActionButton(actions.change_stat, "Change stat…", "link")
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
        self.stats.picked.connect(self.workflow.answer)
        self.stats.cancelled.connect(self.workflow.give_up_question)
        self.workflow.moved_on.connect(self._preview)
        self.workflow.applied.connect(self._applied)
        actions.go_to_line.chosen.connect(self.take_focus)
        actions.change_stat.chosen.connect(self.take_focus)
        actions.change_stat.chosen.connect(self.workflow.change_last_stats)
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
        self._save_columns = 3 if stacked else 7
        self.readout.least_lines = 2 if compact else 1
        reorder_tabs(self)
        self._refresh()

    @Slot()
    def take_focus(self) -> None:
        self.line.setFocus()
        self.line.selectAll()

    def start_typing(self, text: str) -> None:
        """A new line, begun with the focus elsewhere."""
        self.line.setFocus()
        self.workflow.begin_anew(text)

    def hand_over_line(self) -> str:
        """What is typed, for a window that takes this one's place."""
        self.workflow.give_up_question()
        return self.line.text()

    @Slot()
    def apply(self) -> None:
        self.line.setFocus()
        self.workflow.enter()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS:
            if not event.isAutoRepeat():
                self.apply()
        elif event.key() != Qt.Key.Key_Escape:
            super().keyPressEvent(event)
        elif self.workflow.question:
            self.workflow.give_up_question()
        elif not event.isAutoRepeat():
            self.workflow.forget_refusal()
            self._clear()

    def _read_ticks(self) -> Ticks:
        critical, saved, harmless = (
            t.isChecked() for t in (self.critical, self.saved, self.harmless)
        )
        return Ticks(critical, saved, harmless, self.saves.saved)

    def _sees_key(self, event: QKeyEvent) -> bool:
        workflow = self.workflow
        if text := typed_text(event):
            workflow.note_key(text, latin_letter(event))
            return event.isAutoRepeat()
        if event.key() == Qt.Key.Key_Backspace and workflow.question and not self.line.text():
            workflow.take_back_answer()
            return True
        if event.key() == Qt.Key.Key_Control:  # a shortcut is coming, and must find the hit made
            workflow.take_initials()
        return False

    @Slot(str)
    def _applied(self, missed: str) -> None:
        if missed:
            note = Span(f"Not applied: {quote(missed)}. Up recalls it.", Style.HARM)
            self._result = joined([self._result, [note]])
            self.readout.voice.say(note.text)
        self._clear()

    def _completion(self, line: str) -> Completion | None:
        return None if self.workflow.question else complete(line, self._bridge.state)

    @Slot()
    def _clear(self) -> None:
        for tick in (self.critical, self.saved, self.harmless, *self.saves.ticks.values()):
            tick.setChecked(False)
        self.line.put_away()

    @Slot()
    def _preview(self) -> None:
        if self.workflow.is_saving:  # the line is about to be cleared
            return
        typing, question = bool(self.line.text().strip()), self.workflow.question
        self.change_stat.setVisible(
            not typing and not question and bool(self.workflow.last_wounded)
        )
        self.line.setPlaceholderText("which stat?" if question else self._prompt)
        spans = self._result
        self.stats.show_question(question)
        if question:
            listening, ahead = self.workflow.is_listening, self.workflow.ahead
            how = "Press S, D or C." if listening else "Press S, D or C, and Enter."
            waiting = f" Then: {'; '.join(map(isolated, ahead))}" if ahead else ""
            spans = [Span(question.text, Style.ALARM), Span(f" {how}"), Span(waiting, Style.MUTED)]
        elif typing:
            try:
                to_apply = self.workflow.what_to_apply()
                spans = line_preview(self._bridge.state, to_apply.commands, to_apply.passed_over)
            except Refused as refusal:
                spans = [Span(str(refusal), Style.MUTED)]
        is_news = plain(spans) != self.readout.label.plain
        self.readout.show_spans(spans)
        if question and is_news:
            self.readout.voice.say(plain(spans))
        elif not question and (is_news or not typing):
            self.readout.voice.say_after_a_pause(plain(spans) if typing else "")

    @Slot(str)
    def _tell(self, message: str) -> None:
        self.readout.show_spans([Span(message, Style.HARM)])
        self.readout.voice.say(message)

    @Slot(str)
    def _note(self, message: str) -> None:
        self.readout.show_spans([Span(message)])
        self.readout.voice.say(message)

    @Slot(object)
    def _changed(self, change: Change | None) -> None:
        if change is not None:
            self._result = self._result_of(change)
        if self._calendar != self._bridge.campaign.calendar:
            self._calendar = self._bridge.campaign.calendar
            self._result = self._result_of(self._bridge.campaign.last_change())
        self._refresh()
        if change is not None:
            self.readout.voice.say(plain(self._result))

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

    def _result_of(self, change: Change | None) -> Spans:
        if change is None:
            return [Span(self._hint, Style.MUTED)]
        label = dated(change.label, self._calendar)
        result = [Span(label)]
        with self._bridge.on_its_own():
            result = result_line(label, change.before, change.after, change.entries)
        kept = [Span(f"Undone words are in {WHERE_KEPT}", Style.MUTED)] if change.set_aside else []
        return joined([result, kept])
