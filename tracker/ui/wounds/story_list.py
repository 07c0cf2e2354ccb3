"""A list of a member's wounds, or of their whole story, in which a wound can be described."""

from collections.abc import Sequence

from PySide6.QtCore import Slot

from tracker.engine.history.chronicle import WoundRecord
from tracker.engine.model.state import Condition
from tracker.text.spans import Line, Spans
from tracker.ui.bridge import Bridge
from tracker.ui.conditions.dialog import ConditionDialog
from tracker.ui.widgets.passage import Passage
from tracker.ui.widgets.passage_view import PassageModel, PassageView
from tracker.ui.wounds.describe_dialog import DescribeDialog


class StoryList(PassageView):
    def __init__(self, bridge: Bridge, name: str) -> None:
        super().__init__(name, PassageModel())
        self._bridge = bridge
        self._member = ""
        self._records: list[WoundRecord | Condition | None] = []
        self.link_text, self.when_empty = "Describe", "No wounds or scars."
        self.link_clicked.connect(self.describe_current)
        self.activated.connect(self.describe_current)

    def show_story(
        self, member_id: str, story: Sequence[tuple[Spans, WoundRecord | Condition | None]]
    ) -> None:
        self._member = member_id
        self._records = [record for _, record in story]
        lines = [[Line(spans)] for spans, _ in story]
        if lines != [passage.lines for passage in self.rows.passages]:
            self.rows.show([Passage(each) for each in lines])

    def link_on(self, line: int) -> str:
        return "Change" if isinstance(self._records[line], Condition) else self.link_text

    def has_link(self, line: int) -> bool:
        return self._records[line] is not None

    @Slot()
    def describe_current(self) -> None:
        """Open the wound or condition that is picked in the list or, with none, the first."""
        line = self.currentIndex().row()
        record = self._records[line] if line >= 0 else next(filter(None, self._records), None)
        if isinstance(record, Condition) and self._bridge.may_play():
            ConditionDialog(self._bridge, [self._bridge.state.member(self._member)], record).run()
        elif isinstance(record, WoundRecord):
            DescribeDialog(self._bridge, self._member, record).run()
