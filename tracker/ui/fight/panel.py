"""The line with its buttons, and the sentence that says what it will do or has done."""

from collections.abc import Mapping

from PySide6.QtCore import Qt, Signal, Slot
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from tracker.campaign.change import Change
from tracker.engine.bidi import isolated
from tracker.engine.errors import Refused
from tracker.engine.model.commands import GiveBack, Hit, Magic, Night, PassTime
from tracker.engine.model.state import Fight
from tracker.line.applying import Ticks, read_for_healing
from tracker.line.completion import Completion, complete
from tracker.line.tokens import quote
from tracker.text.previews.action_result import action_result
from tracker.text.previews.line_preview import line_preview
from tracker.text.report import Report, RowNews
from tracker.text.spans import Span, Spans, Style, joined, plain
from tracker.text.undo_labels import dated
from tracker.text.vocabulary import listed
from tracker.ui.actions import Actions
from tracker.ui.bridge import Bridge
from tracker.ui.dialogs.death import just_died
from tracker.ui.dialogs.unsaved_text import WHERE_KEPT
from tracker.ui.fight.buttons import LineButtons
from tracker.ui.fight.line_field import LineField
from tracker.ui.fight.line_workflow import LineWorkflow
from tracker.ui.fight.readout import Readout
from tracker.ui.fight.stat_bar import StatBar
from tracker.ui.healing.popup import HealPopup, Patients
from tracker.ui.widgets.buttons import ActionButton
from tracker.ui.widgets.controls import Tick
from tracker.ui.widgets.keys import ENTER_KEYS, key_text, latin_letter, typed_text
from tracker.ui.widgets.layout import column, padded, row
from tracker.ui.widgets.measures import control_height
from tracker.ui.widgets.menu import Menu
from tracker.ui.widgets.text import set_tip

_HOW = "Click a member, or the numbers of several. Type how much, and click Damage or Heal."
_HOW_TO_PICK = " Click a number to add or drop one, or a name to start again."
_HELP = "It also takes whole lines, such as “bran 14” and “bran clw”. {} shows every form."
_SIDES, _SPACING = 10, 5  # pixels


class FightPanel(QWidget):
    help_page = "fights.md"
    news_changed = Signal(object)  # for the roster's rows, by member id

    def __init__(self, bridge: Bridge, actions: Actions, time_menu: Menu) -> None:
        super().__init__()
        self._bridge, self._actions = bridge, actions
        self._calendar = bridge.campaign.calendar
        self._result = self._result_of(bridge.campaign.last_change())
        self._savers: set[str] = set()  # ids of those whose Saved is ticked
        self._heal_popup: HealPopup | None = None  # made when first needed
        self._is_healing_by_the_line = self.is_stacked = False
        self._is_picking = False  # whether the GM has picked anyone since the last result
        self._overtaken = ""  # a line that was waiting when time passed, whose news comes first
        self.news: Mapping[str, RowNews] = {}
        self.line: LineField = LineField(self._completion, self._sees_key)
        set_tip(self.line, _HELP.format(key_text(actions.shortcuts)))
        self.critical = Tick("Critical", tip="It always wounds, and the attacker picks the stat.")
        self.buttons = LineButtons(actions, time_menu, self.apply)
        self.stats, self.readout = StatBar(), Readout()
        self.workflow: LineWorkflow = LineWorkflow(bridge, self.line, self._read_ticks)
        self.change_stat = ActionButton(actions.change_stat, "Change stat", "link")
        self.epitaph = ActionButton(actions.epitaph, "Epitaph…", "link")
        self.keep_scar = ActionButton(actions.keep_scar, "Keep a scar", "link")
        self._top = row(self.line, self.critical, self.buttons, spacing=8)
        self._top.setStretch(0, 1)
        foot = row(self.readout, self.stats, self.change_stat, self.epitaph, self.keep_scar)
        foot.setStretch(0, 1)
        self._layout = column(self._top, foot, spacing=_SPACING)
        self.setLayout(padded(self._layout, _SIDES, _SPACING))

        self.line.textChanged.connect(self._preview)
        self.critical.clicked.connect(self._preview)
        self.buttons.kinds_changed.connect(self._preview)
        self.stats.picked.connect(self.workflow.answer)
        self.stats.cancelled.connect(self.workflow.give_up_question)
        self.workflow.moved_on.connect(self._preview)
        self.workflow.applied.connect(self._applied)
        actions.go_to_line.chosen.connect(self.take_focus)
        actions.heal.chosen.connect(self._offer_healing)
        actions.change_stat.chosen.connect(self.take_focus)
        actions.change_stat.chosen.connect(self.workflow.change_last_stats)
        actions.keep_scar.changed.connect(self._preview)
        bridge.changed.connect(self._changed)
        bridge.selection_changed.connect(self._picked)
        bridge.told.connect(self._tell)
        bridge.noted.connect(self._note)
        self._changed(None)

    def arrange(self, width: int, sentence_lines: int) -> None:
        """Put the buttons beside the line if this width has room, and else under it."""
        beside = (self.critical.sizeHint() + self.buttons.sizeHint()).width() + 2 * (_SIDES + 8)
        is_stacked = width - beside < self.line.least_width
        if is_stacked != self.is_stacked:
            self.is_stacked = is_stacked
            (self._layout if is_stacked else self._top).insertWidget(
                1 if is_stacked else 2, self.buttons
            )
            self._preview()
        self.readout.keep_room_for(sentence_lines)

    def usual_height(self) -> int:
        rows = 2 if self.is_stacked else 1
        return rows * (control_height(self) + _SPACING) + self.readout.kept_height + 2 * _SPACING

    @Slot()
    def take_focus(self) -> None:
        self.line.take_focus()

    def start_typing(self, text: str) -> None:
        """Begin a new line with text that was typed while the focus was elsewhere."""
        self.line.setFocus()
        self.workflow.begin_anew(text)

    def hand_over_line(self) -> str:
        """Return what is typed, for a window that takes this one's place."""
        self.workflow.give_up_question()
        return self.line.text()

    @Slot()
    def apply(self) -> None:
        """Do what the line says, or else say what it lacks."""
        self.line.setFocus()
        if self.line.text().strip():
            self.workflow.enter()
        elif not self.workflow.question:
            self._note("Type how much in the field first: 14, or dice such as 2d6+1.")

    @Slot(str)
    def toggle_save(self, member_id: str) -> None:
        self._savers ^= {member_id}
        self._preview()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS:
            if not event.isAutoRepeat():
                self.line.setFocus()
                self.workflow.enter()
        elif event.key() != Qt.Key.Key_Escape:
            super().keyPressEvent(event)
        elif self.workflow.question:
            self.workflow.give_up_question()
        elif not event.isAutoRepeat():
            self.workflow.forget_refusal()
            self._clear()

    def _read_ticks(self) -> Ticks:
        return Ticks(self.critical.isChecked(), saved=self._savers, **self.buttons.kinds)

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

    def _completion(self, line: str) -> Completion | None:
        return None if self.workflow.question else complete(line, self._bridge.state)

    @Slot()
    def _offer_healing(self) -> None:
        """Open Heal for those picked, or for whoever and however much the line names."""
        bridge = self._bridge
        picked = sorted(bridge.selected, key=lambda member: member != bridge.current)
        patients = Patients([member for member in picked if member.alive])
        match read_for_healing(self.line.text(), bridge.state, bridge.selected):
            case ([Hit(damage=n, cause=why) | GiveBack(hit_points=n, cause=why)], members, _):
                patients = Patients(members, n, why)
            case ([Magic(wear=wear)], members, _) if wear:
                patients = Patients(members, wear)
        if not patients.members:
            self._tell("Pick a living member first. To raise the dead, click More.")
            return
        if self._heal_popup is None:
            self._heal_popup = HealPopup(bridge, self.buttons.heal)
            self._heal_popup.healed.connect(self._healed)
            self._heal_popup.closed.connect(self._preview)
        self._is_healing_by_the_line = patients.amount is not None
        self._heal_popup.offer(patients)
        self._preview()  # its number is no longer damage

    @Slot()
    def _healed(self) -> None:
        if self._is_healing_by_the_line:  # or its number would be waiting to hit them
            self._clear()

    @Slot()
    def _applied(self) -> None:
        self._clear()
        if missed := self._missed():
            self.readout.voice.say(plain(missed))

    def _missed(self) -> Spans:
        """Name the lines that were entered and not played, or nothing if there are none."""
        lines = [quote(line) for line in self.workflow.missed]
        recall = f"Up recalls {'them' if lines[1:] else 'it'}."
        return [Span(f"Not applied: {listed(lines, 3)}. {recall}", Style.HARM)] if lines else []

    def _clear(self) -> None:
        self.critical.setChecked(False)
        self.buttons.clear_kinds()
        self._savers = set()
        self.line.put_away()
        self._preview()

    @Slot()
    def _picked(self) -> None:
        self._is_picking = True
        self._savers &= {member.id for member in self._bridge.selected}
        self._preview()

    @Slot()
    def _preview(self) -> None:
        """Show the open question, or else what the line would do, or else the last result."""
        if self.workflow.is_saving:  # the line is about to be cleared
            return
        typing, question = bool(self.line.text().strip()), self.workflow.question
        has_room = not (typing or question or self.is_stacked)  # or else it is under More
        self.change_stat.setVisible(has_room and self.change_stat.isEnabled())
        self.epitaph.setVisible(not (typing or question) and self.epitaph.isEnabled())
        self.keep_scar.setVisible(not (typing or question) and self._actions.keep_scar.isEnabled())
        self.line.ask_for_a_stat(question is not None)
        self.stats.show_question(question)
        if question:
            report, is_hit = self._question_report(question.text), True
        elif typing and not self._is_preview_held_back():
            report, is_hit = self._line_report()
        else:
            report, is_hit = self._idle_report(), True
        self.buttons.show_whether_hit(is_hit)
        sentence = joined([self._missed(), report.sentence], " ")
        is_news = plain(sentence) != self.readout.label.plain
        self.readout.show_spans(sentence)
        if report.rows != self.news:
            self.news = report.rows
            self.news_changed.emit(report.rows)
        if question and is_news:
            self.readout.voice.say(plain(report.sentence))
        elif not question and (is_news or not typing):
            self.readout.voice.say_after_a_pause(plain(report.sentence) if typing else "")

    def _is_preview_held_back(self) -> bool:
        if self.line.text() != self._overtaken:
            self._overtaken = ""
        return bool(self._overtaken or (self._heal_popup and self._heal_popup.isVisible()))

    def _question_report(self, question: str) -> Report:
        ahead = self.workflow.ahead
        how = "" if self.workflow.is_listening else " Press S, D or C, and Enter."
        waiting = f" Then: {'; '.join(map(isolated, ahead))}" if ahead else ""
        return Report([Span(question, Style.HARM), Span(how), Span(waiting, Style.MUTED)])

    def _line_report(self) -> tuple[Report, bool]:
        """Return the line's preview, and whether it is a hit, as far as can be told."""
        is_hit = True
        try:
            commands, _, passed_over = self.workflow.what_to_apply()
            is_hit = isinstance(commands[0], Hit)
            return line_preview(self._bridge.state, commands, passed_over), is_hit
        except Refused as refusal:
            return Report([Span(str(refusal), Style.MUTED)], self._offering_saves({})), is_hit

    def _idle_report(self) -> Report:
        reminder = self.buttons.reminder
        sentence = [Span(reminder, Style.STRONG)] if reminder else self._result.sentence
        if not reminder and self._is_picking and (count := len(self._bridge.selected)) > 1:
            sentence = [Span(f"{count} picked.", Style.STRONG), Span(_HOW_TO_PICK, Style.MUTED)]
        return Report(sentence, self._offering_saves(self._result.rows))

    def _offering_saves(self, rows: Mapping[str, RowNews]) -> Mapping[str, RowNews]:
        """Add a Saved tick for each of several who are picked, even before a hit is typed."""
        picked = [member.id for member in self._bridge.selected if member.alive]
        if len(picked) < 2:
            return rows
        ticks = {
            who: rows.get(who, RowNews())._replace(saved=who in self._savers) for who in picked
        }
        return {**rows, **ticks}

    @Slot(str)
    def _tell(self, message: str) -> None:
        self.readout.show_spans(joined([self._missed(), [Span(message, Style.HARM)]], " "))
        self.readout.voice.say(message)

    @Slot(str)
    def _note(self, message: str) -> None:
        self.readout.show_spans([Span(message)])
        self.readout.voice.say(message)

    @Slot(object)
    def _changed(self, change: Change | None) -> None:
        campaign = self._bridge.campaign
        if change is not None or self._calendar != campaign.calendar:
            self._calendar = campaign.calendar
            self._result = self._result_of(change or campaign.last_change())
            self._is_picking = False
        if change is not None and not self.workflow.is_saving:
            self.workflow.missed = []  # the GM has moved on
            has_time_passed = any(isinstance(e.command, PassTime | Night) for e in change.played)
            self._overtaken = self.line.text() if has_time_passed else ""
        self.buttons.show_whether_fighting(campaign.state.fight is Fight.OPEN)
        self.buttons.show_whether_wounding(campaign.state.rules.wounds)
        self.critical.setVisible(campaign.state.rules.wounds)
        self._actions.epitaph.grey_out(
            "" if just_died(campaign.latest) else "Nobody has just died."
        )
        self._actions.heal.grey_out("" if campaign.state.living else "There is nobody to heal.")
        self._actions.change_stat.grey_out(self.workflow.why_no_stat_to_change)
        self._preview()
        if change is not None:
            self.readout.voice.say(self._result.read_aloud(campaign.state))

    def _result_of(self, change: Change | None) -> Report:
        if change is None:
            return Report([Span(_HOW, Style.MUTED)])
        label = dated(change.label, self._calendar)
        result = Report([Span(label)])
        with self._bridge.on_its_own():
            result = action_result(
                label, change.before, change.after, change.played, self._calendar
            )
        kept = (
            [Span(f"What you undid is kept in {WHERE_KEPT}.", Style.MUTED)]
            if change.set_aside
            else []
        )
        return result._replace(sentence=joined([result.sentence, kept], " "))
