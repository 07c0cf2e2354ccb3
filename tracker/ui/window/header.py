"""The bar across the top: where the party stands, and the buttons that belong to no panel."""

from PySide6.QtCore import Qt, Slot
from PySide6.QtWidgets import QFrame

from tracker.text.undo_labels import dated
from tracker.ui.actions import Actions
from tracker.ui.bridge import Bridge
from tracker.ui.widgets.buttons import ActionButton, Button
from tracker.ui.widgets.layout import padded, row
from tracker.ui.widgets.measures import em
from tracker.ui.widgets.text import set_tip
from tracker.ui.window.facts import Facts
from tracker.ui.window.menus import Menus

# The window's width, in ems, from which each button has its words.
_NAMED_UNDO_FROM, _WORDS_FROM, _WORDED_SHARE_FROM = 84, 64, 49
_A_LONG_UNDO = "Undo hit on 12 members"


class Header(QFrame):
    def __init__(self, bridge: Bridge, actions: Actions, menus: Menus) -> None:
        super().__init__()
        self._bridge, self._names_undo = bridge, False
        self._is_narrow = False
        self.setObjectName("bar")
        self.facts = Facts(actions)
        self.undo = ActionButton(actions.undo, "Undo", "quiet")
        self.undo.alignment = (
            Qt.AlignmentFlag.AlignRight
        )  # so that its words stay under the pointer
        self.redo = ActionButton(actions.redo, "Redo", "quiet")
        self.undo.repeats = self.redo.repeats = True
        self.plan = ActionButton(actions.plan_route, "", "quiet", "Compare the odds of routes.")
        self.plan.say("Plan", "Plan a route")
        self.share = Button("Share", look="quiet", icon="share-2", tip="Recaps and summaries")
        self.share.with_menu(menus.share)
        self.share.has_arrow = False
        self.settings = ActionButton(actions.settings, "Settings", "quiet")
        self.on_top = ActionButton(actions.on_top, "On top", "quiet", "Stay above other windows.")
        self.on_top.follow_check(actions.on_top)
        self.shrink = ActionButton(actions.compact, "Compact", "quiet")
        self.expand = ActionButton(actions.compact, "Expand", "quiet")
        self.shrink.restyle("quiet", "minimize-2")
        self.expand.restyle("quiet", "maximize-2")
        self.menu_button = Button("Menu", look="quiet", icon="menu")
        self.menu_button.with_menu().addActions([menu.menuAction() for menu in menus.all])
        self._full_only: tuple[Button, ...] = self.redo, self.plan, self.settings, self.shrink
        self._compact_only = self.on_top, self.expand, self.menu_button
        for button in (self.redo, self.settings, self.shrink, *self._compact_only):
            button.show_words(False)
        self._layout = row(
            *(self.facts, self.undo, self.redo, self.plan, self.share),
            *(self.settings, self.shrink, *self._compact_only),
            spacing=2,
        )
        self._layout.setStretch(0, 1)
        self.setLayout(self._layout)
        bridge.changed.connect(self._refresh)

    def arrange(self, width: int, *, compact: bool) -> None:
        ems = 0 if compact else width / em(self)
        self._is_narrow = ems < _WORDS_FROM
        for button in self._full_only:
            button.setVisible(not compact)
        for button in self._compact_only:
            button.setVisible(compact)
        self._names_undo = ems >= _NAMED_UNDO_FROM
        self.undo.keep_room_for(_A_LONG_UNDO if self._names_undo else "Undo")
        self.undo.show_words(ems >= _WORDS_FROM)
        self.share.show_words(ems >= _WORDED_SHARE_FROM)
        self.plan.show_words(ems >= _WORDS_FROM)
        self._layout.setSpacing(0 if compact else 2)
        padded(self._layout, *((7, 2) if compact else (12, 5)))
        self._refresh()

    @Slot()
    def _refresh(self) -> None:
        campaign = self._bridge.campaign
        for button, verb, step in (
            (self.undo, "Undo", campaign.to_undo),
            (self.redo, "Redo", campaign.to_redo),
        ):
            name = f"{verb} {dated(step.label, campaign.calendar)}" if step else verb
            button.say(name if self._names_undo else verb, name)
            set_tip(button, name)
        self._layout.activate()  # now, or it would resize the facts while they are being fitted
        self.facts.show_campaign(campaign, briefly=self._is_narrow)
