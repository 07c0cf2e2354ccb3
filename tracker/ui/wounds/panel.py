"""The selected member's scores, healing and wounds."""

from PySide6.QtCore import Qt, Slot
from PySide6.QtWidgets import QFrame, QSizePolicy, QWidget

from tracker.campaign.campaign import new_id
from tracker.campaign.change import Change
from tracker.engine.history.chronicle import WoundRecord
from tracker.engine.model.calendar import Calendar
from tracker.engine.model.commands import EditMember
from tracker.engine.model.house_rules import Rules
from tracker.engine.model.member_sheet import Field
from tracker.engine.model.state import Member, Stat
from tracker.engine.rules.bonuses import modifier
from tracker.engine.rules.hits import threshold
from tracker.engine.rules.time_to_heal import Lodging, days_to_next_point
from tracker.engine.rules.wounds import can_tie, next_to_heal
from tracker.text import vocabulary
from tracker.text.chronicle import wound_line
from tracker.text.previews import fit_sentence
from tracker.text.spans import Span, Style
from tracker.ui import dropdown_options
from tracker.ui.actions import Actions
from tracker.ui.bridge import Bridge
from tracker.ui.widgets.controls import ActionButton, Button, Dropdown
from tracker.ui.widgets.layout import STRETCH, box, column, padded, row
from tracker.ui.widgets.text import ElidedLabel, Label, SpanLabel
from tracker.ui.wounds.magic_menu import MagicMenu
from tracker.ui.wounds.story_list import StoryList

_RECENT_WOUNDS = 8


class _ScoreTile(QFrame):
    def __init__(self, stat: Stat) -> None:
        super().__init__()
        self._stat = stat
        self.text = SpanLabel()
        self.text.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setObjectName("tile")
        self.setLayout(padded(column(self.text), 2, 2))

    def show_score(self, member: Member, rules: Rules) -> None:
        stat = self._stat
        base, score, lost = member.base(stat), member.score(stat), member.lost(stat)
        now, was = (modifier(rules.bonus_table, stat, each) for each in (score, base))
        figure = (
            Span(str(score), Style.HARM)
            if lost
            else Span(vocabulary.score(member, stat), Style.STRONG)
        )
        note = Span("" if now is None else vocabulary.signed(now), Style.MUTED)
        if score == 0:
            note = Span("your call", Style.ALARM)
        elif now is not None and was is not None and now != was:
            note = Span(f"{vocabulary.signed(now)}, was {vocabulary.signed(was)}", Style.HARM)
        of_base = Span((f" of {base}" if lost else ""), Style.MUTED)
        self.text.show_spans(
            [Span(f"{stat.name} "), figure, of_base, Span("\n"), note, Span("\u200b")]
        )


class WoundPanel(QWidget):
    def __init__(self, bridge: Bridge, actions: Actions) -> None:
        super().__init__()
        self._bridge = bridge
        self._listed: tuple[str, Calendar | None] | None = None
        self.title = ElidedLabel(look="heading")
        self.threshold = Label(look="muted")
        self.tiles = {stat: _ScoreTile(stat) for stat in Stat}
        self.heals_first = Dropdown("Heals first in a tie", dropdown_options.STATS)
        self.heals_first.setToolTip("The stat that has lost most heals first. This settles a tie.")
        self._tie = box(row(Label("Heals first"), self.heals_first))
        self.magic = Button("Magic")
        self.magic.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        MagicMenu(bridge, self.magic.with_menu())
        self.progress = Label(look="muted", wrap=True)
        self.wounds = StoryList(bridge, "Wounds and scars")
        self._describe = Button("Describe…", self.wounds.describe_current, "link")
        chronicle = ActionButton(actions.chronicle, "Chronicle…", "link")
        details = column(
            row(*self.tiles.values(), spacing=4),
            row(self._tie, STRETCH, self.magic),
            self.progress,
            row(
                Label("Wounds and scars", "heading"), STRETCH, self._describe, chronicle, spacing=0
            ),
            self.wounds,
            spacing=4,
        )
        self._details = box(details)
        layout = column(row(self.title, STRETCH, self.threshold), self._details, spacing=4)
        layout.setStretch(1, 1)
        layout.addStretch(0)
        self.setLayout(layout)
        self.heals_first.activated.connect(self._set_heals_first)
        bridge.changed.connect(self._changed)
        bridge.selection_changed.connect(self._refresh)
        self._refresh()

    @Slot()
    def _set_heals_first(self) -> None:
        if member := self._bridge.current:
            edit = EditMember(new_id(), member.id, {Field.HEALS_FIRST: self.heals_first.value})
            self._bridge.do_or_tell(edit)

    @Slot(object)
    def _changed(self, change: Change | None) -> None:
        if change and self._listed and change.may_touch_story_of(self._listed[0]):
            self._listed = None
        self._refresh()

    @Slot()
    def _refresh(self) -> None:
        member, rules = self._bridge.current, self._bridge.state.rules
        self._details.setVisible(member is not None)
        if member is None:
            self.title.setText("Wounds")
            self.threshold.setText("Select a member")
            return
        limit = threshold(member, rules)
        self.title.setText(f"Wounds · {member.label}")
        self.threshold.setText(
            "No CON: cannot be wounded" if limit is None else f"threshold {limit}"
        )
        for tile in self.tiles.values():
            tile.show_score(member, rules)
        self.heals_first.select(member.heals_first)
        self._tie.setVisible(can_tie(member))
        self.magic.setEnabled(member.alive)
        progress = ""
        with self._bridge.on_its_own():
            progress = self._progress_of(member)
        self.progress.setText(progress)
        listed = member.id, self._bridge.campaign.calendar
        if self._listed != listed:
            self._listed, records = None, list[WoundRecord]()
            with self._bridge.on_its_own():
                records, self._listed = self._wounds_of(member), listed
            self.wounds.show_story(member.id, [(wound_line(r, listed[1]), r) for r in records])
            self._describe.setEnabled(bool(records))

    def _progress_of(self, member: Member) -> str:
        state, calendar = self._bridge.state, self._bridge.campaign.calendar
        fit = f"{fit_sentence(member, state, calendar) or 'Dead'}."
        if not (member.wounds and member.alive):
            return fit
        days = vocabulary.counted(days_to_next_point(state, member, Lodging.INN.value), "day")
        return f"{next_to_heal(member).name} heals next, in {days} of bed rest. {fit}"

    def _wounds_of(self, member: Member) -> list[WoundRecord]:
        """List the open wounds, then the scars and then the latest few, each newest first."""
        chronicle = self._bridge.campaign.journal.recent_wounds(member, _RECENT_WOUNDS)
        newest_first = list(chronicle.wounds.values())[::-1]
        return sorted(newest_first, key=lambda r: (not r.open_points, not r.scar))
