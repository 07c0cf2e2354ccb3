"""From an entered line to a saved step, by way of the question of where a critical falls."""

import re
from collections.abc import Callable
from difflib import SequenceMatcher
from functools import partial
from typing import Protocol

from PySide6.QtCore import QObject, QTimer, Signal, Slot

from tracker.campaign.campaign import new_id
from tracker.engine.errors import Refused
from tracker.engine.model.commands import Hit, PassTime
from tracker.engine.model.state import Stat
from tracker.engine.rules.hits import awaits_stats, with_any_stats, wound_points
from tracker.engine.step import Plan, in_turn, with_dice
from tracker.line.applying import LineToApply, Ticks, line_to_apply
from tracker.line.stat_question import StatQuestion
from tracker.line.tokens import quote
from tracker.storage.unsaved_words import unsaved_words
from tracker.ui.bridge import Bridge
from tracker.ui.fight.end_fight_dialog import ready_for_time_to_pass
from tracker.ui.widgets.typed_ahead import waiting_keys

_PAUSE = 350  # milliseconds
_A_SECOND_TRY = 0.6  # a line this like the refused one is taken to be that, mended


class LineInput(Protocol):
    about: str

    def text(self) -> str: ...
    def setText(self, text: str, /) -> None: ...
    def type_over(self, text: str) -> None: ...
    def selectAll(self) -> None: ...
    def remember(self, line: str) -> None: ...


class LineWorkflow(QObject):
    moved_on = Signal()  # the question, or what waits for it, has changed
    applied = Signal()

    def __init__(self, bridge: Bridge, line: LineInput, ticks: Callable[[], Ticks]) -> None:
        super().__init__(bridge)
        self._bridge, self._line, self._ticks = bridge, line, ticks
        self.question: StatQuestion | None = None
        self.ahead: list[str] = []  # lines entered while the question is open
        self.is_saving = False
        self.missed: list[str] = []  # lines that were entered and not played, to be told
        self._refused = ""  # the line in the field, if it did not go through
        self._saw_refusal = False  # or else that line was typed ahead
        self._latin: dict[int, str] = {}  # by letter typed, the Latin one on its key
        self._pause = QTimer(self)
        self._pause.setSingleShot(True)
        self._pause.timeout.connect(self.take_initials)
        self._asking_about = ""
        self._use_answer: Callable[[Hit], object] = bool
        self._picked_when_asked: list[str] = []
        bridge.open_question = self._insist_on_answer
        waiting_keys().not_played.connect(self._not_played)
        waiting_keys().arriving.connect(self._make_way)

    @property
    def is_listening(self) -> bool:
        """Whether an initial alone would answer. Once lines are waiting, it takes Enter too."""
        return bool(self.question) and not self.ahead

    @property
    def last_wounded(self) -> dict[str, int]:
        """The wound points of the latest entry, by member id."""
        latest = self._bridge.campaign.latest
        return wound_points(latest.events) if latest else {}

    @property
    def why_no_stat_to_change(self) -> str:
        if self.last_wounded:
            return ""
        return "The last entry is not a hit that wounded. Use Correct in the journal."

    def what_to_apply(self) -> LineToApply:
        state, selected = self._bridge.state, self._bridge.selected
        return line_to_apply(self._line.text(), state, selected, self._ticks(), new_id)

    @Slot()
    def enter(self) -> None:
        self._enter(is_typed_ahead=waiting_keys().is_sending)

    def forget_refusal(self) -> None:
        self._refused, self.missed = "", []

    def begin_anew(self, text: str) -> None:
        self._set_aside([self._line.text()])
        self._line.type_over(text)
        self.note_key(text, text)

    def note_key(self, typed: str, latin: str) -> None:
        """Start the pause after which an initial answers, unless more follows as in "dex"."""
        if self.question and not self.ahead:
            self._latin[ord(typed[0])] = latin or typed
            self._pause.start(_PAUSE)

    @Slot()
    def take_initials(self) -> None:
        self._pause.stop()
        if self.question and not self.ahead:
            typed = self._line.text().strip().translate(self._latin)
            if stats := self.question.initials_in(typed):
                self._line.setText("")
                self.answer(*stats)

    @Slot(object)
    def answer(self, *stats: Stat) -> None:
        if question := self.question:
            for stat in stats:
                question.answer(stat)
            self.question = None if question.is_answered else question
            self.moved_on.emit()
            if question.is_answered:
                self._finish(question.hit())

    def take_back_answer(self) -> None:
        if self.question:
            self.question.take_back()
            self.moved_on.emit()

    @Slot()
    def give_up_question(self) -> None:
        """Cancel the hit in question. Its line comes back, and those typed after it are kept."""
        if self.question:
            self._miss([*self.ahead, self._line.text()])
            self.question, self.ahead = None, []
            self._line.type_over(self._asking_about)
            self.moved_on.emit()

    @Slot()
    def change_last_stats(self) -> None:
        """Move the wounds of the hit just made. It is a correction with nothing after it."""
        campaign = self._bridge.campaign
        if not (campaign.latest and isinstance(campaign.latest.command, Hit)):
            return
        position = campaign.journal.end - 1

        def correct(hit: Hit) -> None:
            correction = campaign.correction(position, hit)
            correction.advance(self._bridge.dice)
            self._bridge.save(partial(campaign.accept, correction))
            unfinished = self._line.text() or self._asking_about
            self._line.setText("")
            self._catch_up(unfinished)

        before = campaign.journal.state_before(position)
        self._ask(StatQuestion(before, campaign.latest.command, self.last_wounded), correct)

    @property
    def _picked(self) -> list[str]:
        return [member.id for member in self._bridge.selected]

    def _enter(self, *, is_typed_ahead: bool) -> None:
        line = self._line.text()
        if not line.strip():
            return
        if self.question:
            self._enter_during(self.question, line)
            return
        if not is_typed_ahead:
            self.missed = []  # they have been in view
        if not (self._saw_refusal and _is_a_second_try(self._refused, line)):
            self._miss([self._refused])
        self._refused, self._saw_refusal = "", not is_typed_ahead
        try:
            self._carry_out(self.what_to_apply())
        except Refused as refusal:
            self._bridge.told.emit(str(refusal))
        if not self.question:
            self._hold_if_unplayed()

    def _hold_if_unplayed(self) -> None:
        self._refused = self._line.text()
        self._line.remember(self._refused)
        self._line.selectAll()  # or a GM who is not looking would type the next line onto it

    def _finish(self, hit: Hit) -> None:
        """Make the hit, and any lines that wait. Whoever was picked since then stays picked."""
        picked, when_asked = self._picked, self._picked_when_asked
        if picked != when_asked:
            self._bridge.select(when_asked)
        self._use_answer(hit)
        if picked != when_asked:
            self._bridge.select(picked)

    def _enter_during(self, question: StatQuestion, line: str) -> None:
        self._line.setText("")
        in_latin = line.strip().translate(self._latin)
        initials = question.initials_in(in_latin)
        match [(initials, "")] if initials else question.readings_of(line.strip()):
            case [] | [([], _)] if self._picked != self._picked_when_asked:
                self._line.type_over(line)  # it is for those others, so it cannot follow the hit
                self._bridge.told.emit(self._insist_on_answer())
            case [(stats, rest)]:
                self.ahead += filter(None, [rest])
                self.answer(*stats)
            case []:  # it will be refused in its turn
                self.ahead.append(line)
                self.moved_on.emit()
            case _:
                self._set_aside([line])
                self._bridge.told.emit(
                    f"{question.text} {quote(line)} could be the answer or a line, so it is"
                    " neither. Press S, D or C first; Up brings it back."
                )

    def _carry_out(self, to_apply: LineToApply) -> None:
        hit = to_apply.commands[0]
        if isinstance(hit, PassTime) and not ready_for_time_to_pass(self._bridge):
            return
        if not (isinstance(hit, Hit) and awaits_stats(hit)):
            self._save(to_apply, in_turn(*to_apply.commands))
        elif trial := self._bridge.roll_for(with_any_stats(hit)):  # the damage decides the points

            def finish(picked: Hit) -> None:
                unfinished = self._line.text()
                self._line.type_over(self._asking_about)
                self._save(to_apply, with_dice(picked, trial.dice))
                self._catch_up(unfinished)

            if points := wound_points(trial.events):
                self._ask(StatQuestion(self._bridge.state, hit, points), finish)
            else:
                self._save(to_apply, with_dice(hit, trial.dice))

    def _ask(self, question: StatQuestion, use_answer: Callable[[Hit], object]) -> None:
        self.question, self._use_answer = question, use_answer
        self._asking_about, self._picked_when_asked = self._line.text(), self._picked
        self._line.setText("")
        self.moved_on.emit()

    def _save(self, to_apply: LineToApply, plan: Plan) -> None:
        self.is_saving = True
        try:
            done = self._bridge.run(plan)
        finally:
            self.is_saving = False
        if not done:
            self.moved_on.emit()
            return
        self.applied.emit()
        if len(to_apply.members) == 1 or (to_apply.members and len(self._bridge.selected) > 1):
            self._bridge.select([to_apply.members[0].id])  # or a bare 5 would hit them all

    def _catch_up(self, unfinished: str) -> None:
        """Play the lines entered during a question, until one asks a question of its own."""
        waiting, self.ahead = self.ahead, []
        self._hold_if_unplayed()
        while waiting and not self.question:
            self._line.type_over(waiting.pop(0))
            self._enter(is_typed_ahead=True)
        self.ahead = waiting
        if unfinished:
            self._line.type_over(unfinished)
        if unfinished or self.question:
            self.moved_on.emit()

    @Slot(object)
    def _not_played(self, lines: list[str]) -> None:
        """Keep lines that were typed ahead in vain. The last takes the field, if that is free."""
        if not (self._line.text() or self.question):
            self._line.type_over(lines.pop())
            self._saw_refusal = False
            self._hold_if_unplayed()
        self._miss(lines)
        self.moved_on.emit()

    @Slot()
    def _make_way(self) -> None:
        """Set aside a line that was left unfinished, or what was typed ahead would run into it."""
        if (unfinished := self._line.text()) != self._refused and not self.question:
            self._miss([unfinished])
            self._line.setText("")

    def _miss(self, lines: list[str]) -> None:
        self.missed += filter(str.strip, lines)
        self._set_aside(lines)

    def _set_aside(self, lines: list[str]) -> None:
        for line in filter(str.strip, lines):
            self._line.remember(line)
            unsaved_words().keep([(self._line.about, line)])

    def _insist_on_answer(self) -> str:
        """Return why nothing else can be played, or a blank if no question is open."""
        if self.question is None:
            return ""
        return f"{self.question.text} Answer that first, or cancel the hit."


def _is_a_second_try(refused: str, line: str) -> bool:
    """Return whether a line is so like the refused one, and starts so like it, as to mend it."""
    pairs = (refused, line), (refused.partition(" ")[0], line.partition(" ")[0])
    is_alike = all(SequenceMatcher(None, *pair).ratio() >= _A_SECOND_TRY for pair in pairs)
    return is_alike and set(re.findall(r"\d+", refused)) <= set(re.findall(r"\d+", line))
