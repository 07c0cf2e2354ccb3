"""From an entered line to a saved step, by way of the question of where a critical falls."""

from collections.abc import Callable
from functools import partial
from typing import Protocol

from PySide6.QtCore import QObject, Signal, Slot

from tracker.campaign.campaign import Change, new_id
from tracker.engine.commands import Hit
from tracker.engine.errors import Refused
from tracker.engine.rules.hits import awaits_stats, with_any_stats, wound_points
from tracker.engine.state import Stat
from tracker.engine.step import Plan, in_turn, with_dice
from tracker.line.orders import Order, Ticks, order_for
from tracker.line.stat_question import StatQuestion, stat_meant
from tracker.storage.unsaved_words import unsaved_words
from tracker.ui.bridge import Bridge


class Line(Protocol):
    about: str

    def text(self) -> str: ...
    def setText(self, text: str, /) -> None: ...
    def type_over(self, text: str) -> None: ...
    def remember(self, line: str) -> None: ...


class LineWorkflow(QObject):
    moved_on = Signal()  # the question, or what waits for it, has changed
    applied = Signal()

    def __init__(self, bridge: Bridge, line: Line, ticks: Callable[[], Ticks]) -> None:
        super().__init__(bridge)
        self._bridge, self._line, self._ticks = bridge, line, ticks
        self.question: StatQuestion | None = None
        self.ahead: list[str] = []  # lines entered while the question is open
        self.is_saving = False
        self._asking_about = ""
        self._use_answer: Callable[[Hit], object] = bool
        bridge.changed.connect(self._changed)

    @property
    def is_listening(self) -> bool:
        """Once the GM has typed past the question, an S, D or C is only the start of a name."""
        return bool(self.question) and not self._line.text() and not self.ahead

    @property
    def last_wounded(self) -> dict[str, int]:
        """The wound points of the latest entry, by member id."""
        latest = self._bridge.campaign.latest
        return wound_points(latest.events) if latest else {}

    def order(self) -> Order:
        bridge = self._bridge
        return order_for(self._line.text(), bridge.state, bridge.selected, self._ticks(), new_id)

    @Slot()
    def enter(self) -> None:
        line = self._line.text()
        if not line.strip():
            return
        if not self.question:
            try:
                self._carry_out(self.order())
            except Refused as refusal:
                self._bridge.told.emit(str(refusal))
            return
        self._line.setText("")
        if stat := stat_meant(line):
            self.answer(stat)
        else:
            self.ahead.append(line)
            self.moved_on.emit()

    def begin_anew(self, text: str) -> None:
        if self.is_listening and (stat := stat_meant(text)):
            self.answer(stat)
        else:
            self._set_aside([self._line.text()])
            self._line.type_over(text)

    @Slot(object)
    def answer(self, stat: Stat) -> None:
        if question := self.question:
            question.answer(stat)
            self.question = None if question.is_answered else question
            self.moved_on.emit()
            if question.is_answered:
                self._use_answer(question.hit())

    def take_back_answer(self) -> None:
        if self.question:
            self.question.take_back()
            self.moved_on.emit()

    @Slot()
    def give_up_question(self) -> None:
        """Nothing is applied. The line comes back, and those typed after it can be had again."""
        if self.question:
            self._set_aside([*self.ahead, self._line.text()])
            self.question, self.ahead = None, []
            self._line.type_over(self._asking_about)
            self.moved_on.emit()

    @Slot()
    def change_last_stats(self) -> None:
        """Move the wounds of the hit just made. It is a correction with nothing after it."""
        campaign = self._bridge.campaign
        if self.question:
            return
        if not (campaign.latest and isinstance(campaign.latest.command, Hit) and self.last_wounded):
            self._bridge.told.emit(
                "The last entry is not a hit that wounded. Use Correct… in the journal."
            )
            return
        position = campaign.journal.end - 1

        def correct(hit: Hit) -> None:
            correction = campaign.correction(position, hit)
            correction.advance(self._bridge.dice)
            self._bridge.save(partial(campaign.accept, correction))
            self._catch_up(self._line.text() or self._asking_about)

        before = campaign.journal.state_before(position)
        self._ask(StatQuestion(before, campaign.latest.command, self.last_wounded), correct)

    def _carry_out(self, order: Order) -> None:
        hit = order.commands[0]
        if not (isinstance(hit, Hit) and awaits_stats(hit)):
            self._save(order, in_turn(*order.commands))
        elif trial := self._bridge.roll_for(with_any_stats(hit)):  # the damage decides the points

            def finish(picked: Hit) -> None:
                unfinished = self._line.text()
                self._line.type_over(self._asking_about)
                self._save(order, with_dice(picked, trial.dice))
                self._catch_up(unfinished)

            if points := wound_points(trial.events):
                self._ask(StatQuestion(self._bridge.state, hit, points), finish)
            else:
                self._save(order, with_dice(hit, trial.dice))

    def _ask(self, question: StatQuestion, use_answer: Callable[[Hit], object]) -> None:
        self.question, self._use_answer = question, use_answer
        self._asking_about = self._line.text()
        self._line.setText("")
        self.moved_on.emit()

    def _save(self, order: Order, plan: Plan) -> None:
        self.is_saving = True
        try:
            done = self._bridge.run(plan)
        finally:
            self.is_saving = False
        if not done:
            self.moved_on.emit()
            return
        self.applied.emit()
        if len(order.members) == 1 or len(self._bridge.selected) > 1:  # or a bare 5 would hit all
            self._bridge.select([order.members[0].id])

    def _catch_up(self, unfinished: str) -> None:
        """Play the lines entered during a question, up to any that does not go through."""
        waiting, self.ahead = self.ahead, []
        while waiting and not self._line.text() and not self.question:
            self._line.type_over(waiting.pop(0))
            self.enter()
        if self._line.text() not in ("", unfinished):
            self._set_aside([*waiting, unfinished])
        else:
            self.ahead = waiting if self.question else []
            self._set_aside([] if self.question else waiting)
            self._line.type_over(unfinished)
            if self.question:
                self.moved_on.emit()

    def _set_aside(self, lines: list[str]) -> None:
        for line in filter(str.strip, lines):
            self._line.remember(line)
            unsaved_words().keep([(self._line.about, line)])

    @Slot(object)
    def _changed(self, change: Change | None) -> None:
        if change is not None:
            self.give_up_question()  # it was about the party as it stood
