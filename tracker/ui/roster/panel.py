"""The party's panel: the roster under its heading or, with nobody in it, ways to add members."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import QModelIndex, QPoint, Qt, Signal, Slot
from PySide6.QtGui import QResizeEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from tracker.campaign.campaign import new_id
from tracker.campaign.change import Change
from tracker.engine.model.commands import EditMember, EndFight, March, Night
from tracker.engine.model.events import MemberEvent
from tracker.engine.model.member_sheet import Field
from tracker.engine.model.state import Condition, Fight, Member
from tracker.engine.play import Entry
from tracker.engine.rules.checks import has_a_check
from tracker.text import vocabulary
from tracker.text.previews.outlooks import todays_dice, todays_dice_heading
from tracker.text.report import RowNews
from tracker.ui.actions import Actions
from tracker.ui.bridge import Bridge
from tracker.ui.conditions.dialog import ConditionDialog
from tracker.ui.roster.cells import STAT_COLUMNS, Column, columns_in_use, row_of
from tracker.ui.roster.folding import Folding, FoldLine
from tracker.ui.roster.heading import Heading
from tracker.ui.roster.model import RosterModel
from tracker.ui.roster.selection import Selection
from tracker.ui.roster.view import RosterView, Spot
from tracker.ui.widgets.buttons import ActionButton, Button
from tracker.ui.widgets.layout import STRETCH, box, column, row
from tracker.ui.widgets.measures import control_height
from tracker.ui.widgets.menu import Menu
from tracker.ui.widgets.text import Label

_LATER = Qt.ConnectionType.QueuedConnection
_LEAST_RISK_SHOWN = 0.01
_A_FEW = 8  # rows, which are shown even at the cost of what is under them


class Roster(QWidget):
    help_page = "party.md"
    wounds_requested = Signal()
    save_toggled = Signal(str)  # a member's id
    rows_counted = Signal()  # it may want another height

    def __init__(
        self, bridge: Bridge, actions: Actions, member_menu: Menu, importing: Menu
    ) -> None:
        super().__init__()
        self._bridge, self._menu = bridge, member_menu
        self._compact = self._shows_risk = False
        self._attended: set[str] = set()  # ids of those kept in view, since they were just hit
        self._folding = Folding()
        self.model = RosterModel(self)
        self.view = RosterView(self.model, actions)
        self.heading = Heading(self.view, actions)
        self._selection = Selection(self.view, self.model, bridge)
        self._invitation = _invitation(actions, importing)
        layout = column(self.heading, self.view, self._invitation, spacing=0)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self.view.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)

        self.view.customContextMenuRequested.connect(self._show_menu)
        self.view.spot_pressed.connect(self._press)
        self.view.condition_clicked.connect(self._change_condition, _LATER)
        self.view.clicked.connect(self._clicked)
        self.view.pressed.connect(self._stop_attending)
        self.view.verticalScrollBar().actionTriggered.connect(self._stop_attending)
        self.heading.everyone.clicked.connect(self._pick_all)
        self.model.replaced.connect(self.rows_counted)
        bridge.changed.connect(self._changed)
        bridge.selection_changed.connect(self._show_whether_all)
        self.refresh()

    def set_compact(self, compact: bool) -> None:
        self._compact = compact
        self._show_parts()

    def heights(self) -> tuple[int, int, int]:
        """Return the roster's height for a few small rows, for all small, and for all large."""
        if not self.model.rows:
            return (4 * control_height(self),) * 3
        pens, count = self.view.delegate.pens, len(self.model.rows)
        heading = 0 if self._compact else control_height(self)
        small, large = pens.least_row, pens.most_row
        return (
            heading + min(count, _A_FEW) * small,
            heading + count * small,
            heading + count * large,
        )

    @Slot(object)
    def show_news(self, news: Mapping[str, RowNews]) -> None:
        self.model.show_news(news)

    @Slot()
    def start_showing_risk(self) -> None:
        """Start showing the risks of the road, which need numpy and so wait for the first paint."""
        self._shows_risk = True
        self.refresh()

    @Slot()
    def refresh(self) -> None:
        state, risks, dice = self._bridge.state, dict[str, str](), dict[str, str]()
        self.view.dice_heading = ""
        with self._bridge.on_its_own():
            risks = self._risks() if self._shows_risk and state.fight is not Fight.OPEN else {}
        if self._bridge.preferences.real_dice:
            with self._bridge.on_its_own():
                today = self._bridge.campaign.today
                if has_a_check(state, today):
                    dice = {m.id: todays_dice(state, m, today) for m in state.members}
                self.view.dice_heading = todays_dice_heading(state, today)
        rows = [
            line
            if isinstance(line, FoldLine)
            else row_of(
                line, dice.get(line.member.id, ""), risks.get(line.member.id, ""), state.day
            )
            for line in self._folding.lines(state)
        ]
        self.view.in_use = columns_in_use(state, bool(dice))
        self.model.show(rows)
        self.heading.explains_wear = any(member.wear for member in state.living)
        self.heading.update()
        self._show_parts()
        self._show_whether_all()
        self.view.fit()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.view.fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._scroll_to_attended()

    def _risks(self) -> dict[str, str]:
        from tracker.engine.odds.forecast import risks_today

        today = self._bridge.campaign.today
        return {
            who: f"{'March' if today.march else 'Night'} risk {vocabulary.percent(chance)}"
            for who, chance in risks_today(self._bridge.state, today).items()
            if chance.value >= _LEAST_RISK_SHOWN
        }

    def _show_parts(self) -> None:
        has_members = bool(self.model.rows)
        self.heading.setVisible(has_members and not self._compact)
        self.view.setVisible(has_members)
        self._invitation.setVisible(not has_members)

    @property
    def _whole_party(self) -> list[str]:
        return [member.id for member in self._bridge.state.everyone]

    @Slot()
    def _show_whether_all(self) -> None:
        party, picked = self._whole_party, {member.id for member in self._bridge.selected}
        self.heading.everyone.setChecked(len(party) > 1 and picked.issuperset(party))

    @Slot(bool)
    def _pick_all(self, on: bool) -> None:
        self._bridge.select(self._whole_party if on else [])
        self._show_whether_all()

    @Slot(object, int)
    def _press(self, spot: Spot, line: int) -> None:
        member, fold = self.model.member_at(line), self.model.fold_at(line)
        if fold:
            self._toggle(fold, line)
        elif member and spot is Spot.NUMBER:
            others = [each.id for each in self._bridge.selected if each.id != member.id]
            self._bridge.select(others if member in self._bridge.selected else [member.id, *others])
        elif member and spot is Spot.CLOAK:
            self._bridge.do_or_tell(EditMember(new_id(), member.id, {Field.GEAR: not member.gear}))
        elif member:
            self.save_toggled.emit(member.id)

    @Slot(object, object)
    def _change_condition(self, member: Member, condition: Condition) -> None:
        if self._bridge.may_play():
            ConditionDialog(self._bridge, [member], condition).run()

    def _toggle(self, fold: FoldLine, line: int) -> None:
        is_full = self.view.verticalScrollBar().maximum() > 0
        self._folding.toggle(fold)
        self.refresh()
        self._selection.drop_the_hidden()
        self._attended = set()
        self._selection.move_cursor_to(line)
        if is_full and not fold.is_open:  # or else the roster makes room to show them
            self.view.scrollTo(self.model.index(line + 1, Column.NAME))

    @Slot(QPoint)
    def _show_menu(self, point: QPoint) -> None:
        self._menu.popup(self.view.viewport().mapToGlobal(point))

    @Slot(QModelIndex)
    def _clicked(self, index: QModelIndex) -> None:
        member = self.model.member_at(index.row())
        if (
            member
            and (member.wounds or member.conditions[1:])
            and index.column() in (Column.NOTES, *STAT_COLUMNS)
        ):
            self.wounds_requested.emit()

    @Slot(object)
    def _changed(self, change: Change | None) -> None:
        if change is not None:
            self._attended = _named_in(change.entries)
            selected = {member.id for member in self._bridge.selected}
            self._folding.follow(change.before, change.after, self._attended, selected)
        self.refresh()
        if change is not None:
            self._selection.drop_the_hidden()
            self._scroll_to_attended()

    def _scroll_to_attended(self) -> None:
        lines = self.model.lines_of(self._attended)
        for line in lines[-1:] + lines[:1]:  # all of them if they fit, and else the first
            self.view.scrollTo(self.model.index(line, Column.NAME))

    @Slot()
    def _stop_attending(self) -> None:
        self._attended = set()


def _invitation(actions: Actions, importing: Menu) -> QWidget:
    add = ActionButton(actions.add_members, "Add members", "primary")
    bring = Button(
        "Import", icon="file-input", tip="A spreadsheet or notes. You can also drop one."
    )
    bring.with_menu(importing)
    words = row(STRETCH, Label("Nobody is in the party yet.", "muted"), STRETCH)
    return box(column(STRETCH, words, row(STRETCH, add, bring, STRETCH), STRETCH, spacing=8))


def _named_in(entries: Sequence[Entry]) -> set[str]:
    aimed = (e for e in entries if not isinstance(e.command, March | Night | EndFight))
    return {event.member for e in aimed for event in e.events if isinstance(event, MemberEvent)}
