"""The picked member's card: their scores, healing, wounds and scars."""

from PySide6.QtCore import Slot
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QWidget

from tracker.campaign.campaign import new_id
from tracker.campaign.change import Change
from tracker.engine.bidi import isolated
from tracker.engine.history.chronicle import WoundRecord
from tracker.engine.model.calendar import Calendar
from tracker.engine.model.commands import EditMember, WriteEpitaph
from tracker.engine.model.member_sheet import Field
from tracker.engine.model.state import Condition, Member, Stat
from tracker.engine.rules.wounds import next_to_heal, tied_to_heal
from tracker.text import vocabulary
from tracker.text.chronicle import last_words, wound_in_brief
from tracker.text.conditions import condition_details
from tracker.text.dates import capitalised
from tracker.text.previews.outlooks import wound_outlook
from tracker.text.spans import Span, Spans, Style, joined
from tracker.ui.actions import Actions
from tracker.ui.bridge import Bridge
from tracker.ui.dialogs.command import RewriteDialog
from tracker.ui.dialogs.death import just_died
from tracker.ui.widgets.buttons import ActionButton, Button
from tracker.ui.widgets.controls import Dropdown
from tracker.ui.widgets.layout import STRETCH, box, column, row, rule
from tracker.ui.widgets.menu import Menu
from tracker.ui.widgets.text import ElidedLabel, Label, set_tip
from tracker.ui.wounds.chronicle_dialog import ChronicleDialog
from tracker.ui.wounds.forms import epitaph_form
from tracker.ui.wounds.score_tile import ScoreTile
from tracker.ui.wounds.story_list import StoryList

_RECENT_WOUNDS = 8
_SPACING = 5  # pixels


class MemberCard(QWidget):
    help_page = "healing.md"

    def __init__(self, bridge: Bridge, actions: Actions, member_menu: Menu) -> None:
        super().__init__()
        self._bridge = bridge
        # Whose wounds, how they are dated, and the conditions above them.
        self._listed: tuple[str, Calendar | None, tuple[Condition, ...]] | None = None
        self.title, self.calling = ElidedLabel(look="title"), ElidedLabel(look="muted")
        self.level_up = ActionButton(actions.level_up, "Level up", "link")
        self._more = Button("This member's menu", look="quiet", icon="ellipsis")
        self._more.show_words(False).with_menu(member_menu)
        self.tiles = {stat: ScoreTile(stat) for stat in Stat}
        self.outlook = Label(look="muted", wrap=True)
        self.heals_first = Dropdown[Stat]("Heals first")
        set_tip(self.heals_first, "Heals first, of the stats that have lost most.")
        self._tie = box(row(Label("Heals first"), self.heals_first, STRETCH))
        self.wounds = StoryList(bridge, "Wounds and scars")
        self._nobody = Label("Click a member to see how they stand.", "muted", wrap=True)
        heading = row(
            self.title, self.calling, STRETCH, self.level_up, self._more, spacing=_SPACING
        )
        top, self._rule = (
            column(heading, row(*self.tiles.values()), self.outlook, self._tie),
            rule(),
        )
        self._halves = column(top, self._rule, self.wounds)
        top.addStretch(0)
        self._halves.setStretch(2, 1)
        self._details = box(self._halves)
        layout = column(self._nobody, self._details)
        layout.setStretch(1, 1)
        layout.addStretch(0)
        self.setLayout(layout)

        self.heals_first.activated.connect(self._set_heals_first)
        actions.chronicle.chosen.connect(self._chronicle)
        actions.epitaph.chosen.connect(self._epitaph)
        bridge.changed.connect(self._changed)
        bridge.selection_changed.connect(self._refresh)
        self._refresh()

    def arrange(self, *, is_low: bool) -> None:
        """Put the list of wounds beside the scores if the card is low, and else under them."""
        across, down = QBoxLayout.Direction.LeftToRight, QBoxLayout.Direction.TopToBottom
        self._halves.setDirection(across if is_low else down)
        self._halves.setStretch(0, is_low)
        self._rule.setVisible(not is_low)
        self._halves.setSpacing(3 * _SPACING if is_low else _SPACING)

    def least_width(self) -> int:
        return sum(tile.minimumSizeHint().width() + 6 for tile in self.tiles.values()) - 6

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_heading()

    def _fit_heading(self) -> None:
        """Leave out the class and level where they would take room from the name."""
        parts = self.title, self.calling, self.level_up, self._more
        wanted = sum(part.sizeHint().width() + _SPACING for part in parts) - _SPACING
        is_low = self._halves.direction() is QBoxLayout.Direction.LeftToRight
        self.calling.setVisible(wanted <= self.width() // (2 if is_low else 1))

    @Slot()
    def _set_heals_first(self) -> None:
        if member := self._bridge.current:
            edit = EditMember(new_id(), member.id, {Field.HEALS_FIRST: self.heals_first.value})
            self._bridge.do_or_tell(edit)

    @Slot(object)
    def _changed(self, change: Change | None) -> None:
        if change and self._listed and self._listed[0] in change.stories_touched:
            self._listed = None
        self._refresh()

    @Slot()
    def _refresh(self) -> None:
        member, state = self._bridge.current, self._bridge.state
        self._details.setVisible(member is not None)
        self._nobody.setVisible(member is None)
        if member is None:
            return
        self.title.setText(member.label)
        self.calling.setText(vocabulary.class_and_level(member))
        self._fit_heading()
        for tile in self.tiles.values():
            tile.show_score(member, state.rules)
            tile.setVisible(state.rules.wounds or any(map(member.is_lowered, Stat)))
        self.wounds.when_empty = "No wounds or scars." if state.rules.wounds else "No conditions."
        tied = tied_to_heal(member) if member.alive else []
        self.heals_first.offer((stat, stat.name) for stat in tied)
        self.heals_first.select(next_to_heal(member))
        self._tie.setVisible(bool(tied))
        outlook = ""
        with self._bridge.on_its_own():
            outlook = wound_outlook(member, state, self._bridge.campaign.calendar)
            if not member.alive:
                outlook += last_words(self._bridge.campaign.journal.chronicle(member.id))
        self.outlook.setText(outlook)
        self._show_wounds(member)

    def _show_wounds(self, member: Member) -> None:
        """List the conditions, the GM's note, the open wounds, the scars and the latest few."""
        campaign = self._bridge.campaign
        if self._listed != (listed := (member.id, campaign.calendar, member.conditions)):
            self._listed, records, note = None, list[WoundRecord](), ""
            with self._bridge.on_its_own():
                note = campaign.journal.private_note(member.id)
                chronicle = campaign.journal.recent_wounds(member, _RECENT_WOUNDS)
                records, self._listed = list(chronicle.wounds.values())[::-1], listed
            records.sort(key=lambda record: (not record.open_points, not record.scar))
            conditions = [(_condition_line(each), each) for each in member.conditions]
            noted = [([Span("eye-off", Style.ICON), Span(isolated(note), Style.QUOTE)], None)]
            wounds = [(self._line_for(record), record) for record in records]
            self.wounds.show_story(member.id, [*conditions, *(noted if note else ()), *wounds])

    @Slot()
    def _epitaph(self) -> None:
        if who := just_died(self._bridge.campaign.latest):
            blank = WriteEpitaph(who, "")
            RewriteDialog(self._bridge, "Epitaph", epitaph_form, blank, "Save").run()

    @Slot()
    def _chronicle(self) -> None:
        if member := self._bridge.current:
            ChronicleDialog(self._bridge, member.id).run()

    def _line_for(self, record: WoundRecord) -> Spans:
        icon = "bandage" if record.open_points else "scroll-text" if record.scar else "check"
        today, calendar = self._bridge.state.day, self._bridge.campaign.calendar
        return [Span(icon, Style.ICON), *wound_in_brief(record, today, calendar)]


def _condition_line(condition: Condition) -> Spans:
    name, details = isolated(capitalised(condition.name)), condition_details(condition)
    told = joined([[Span(name, Style.CONDITION)], [Span(details)] if details else []])
    return [Span("eye-off" if condition.secret else "sparkles", Style.ICON), *told]
