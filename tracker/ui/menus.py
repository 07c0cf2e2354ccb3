"""Every action, in its menu and with its shortcut."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QPoint, Qt, Slot
from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMenu

from tracker import library
from tracker.reports import words
from tracker.ui import dialogs
from tracker.ui.panels.magic_menu import MagicMenu
from tracker.ui.panels.travel import ACTIVITIES
from tracker.ui.widgets.text import literal, shortened

if TYPE_CHECKING:
    from tracker.ui.main_window import MainWindow

_TITLES = ("&File", "&Edit", "&Party", "Fi&ght", "&Day", "&View", "&Help")
_THEMES = {"system": "Follow the system", "light": "Light", "dark": "Dark"}


class Menus(QObject):
    def __init__(self, window: "MainWindow") -> None:
        super().__init__(window)
        self._window = window
        self.all = [window.menuBar().addMenu(title) for title in _TITLES]

    def fill(self) -> None:
        """Left until the window has been painted, since only the titles show."""
        window = self._window
        fillers = (
            self._file,
            self._edit,
            self._party,
            self._fight,
            self._day,
            self._view,
            self._help,
        )
        for menu, fill in zip(self.all, fillers, strict=True):
            fill(menu)
            window.workspace.header.menu.addMenu(menu)
        window.bridge.changed.connect(self._refresh)
        window.view.changed.connect(self._refresh)
        self._refresh()

    @Slot(QPoint)
    def show_for_member(self, point: QPoint) -> None:
        self.all[_TITLES.index("&Party")].popup(
            self._window.workspace.roster.viewport().mapToGlobal(point)
        )

    def _add(self, menu: QMenu, text: str, slot: Callable[..., object], *keys: str) -> QAction:
        action = menu.addAction(text)
        action.triggered.connect(slot)
        action.setAutoRepeat(False)
        if keys:
            action.setShortcuts([QKeySequence(key) for key in keys])
            self._window.addAction(action)  # so that it works while the menu bar is hidden
        return action

    def _file(self, menu: QMenu) -> None:
        shell, exchange = self._window.shell, self._window.exchange
        self._add(menu, "&New campaign…", shell.new_campaign, "Ctrl+N")
        self._add(menu, "&Open…", shell.choose_file, "Ctrl+O")
        self._campaigns = menu.addMenu("S&witch to")
        self._campaigns.aboutToShow.connect(self._list_campaigns)
        self._campaigns.triggered.connect(shell.switch_to)
        self._add(menu, "Try the sample party", shell.open_sample)
        menu.addSeparator()
        self._add(menu, "&Import members…", exchange.choose_rosters, "Ctrl+I")
        self._add(menu, "Paste members…", exchange.paste_roster)
        self._add(menu, "&Export summary…", exchange.export, "Ctrl+Shift+E")
        self._add(menu, "&Copy summary for chat", exchange.copy_summary, "Ctrl+Shift+C")
        self._add(menu, "&Print…", exchange.print_summary, "Ctrl+P")
        menu.addSeparator()
        self._add(menu, "&Save a copy…", shell.save_copy)
        self._add(menu, "Restore from &backup…", shell.restore_backup)
        self._add(menu, "&Rename campaign…", shell.rename_campaign)
        self._add(menu, "&Delete campaign…", shell.delete_campaign)
        menu.addSeparator()
        self._add(menu, "&Quit", self._window.close, "Ctrl+Q")

    def _edit(self, menu: QMenu) -> None:
        window = self._window
        journal = window.workspace.journal
        self._undo = self._add(menu, "Undo", window.bridge.undo, "Ctrl+Z")
        self._redo = self._add(menu, "Redo", window.bridge.redo, "Ctrl+Shift+Z", "Ctrl+Y")
        menu.addSeparator()
        self._add(menu, "&Correct an entry…", journal.correct, "Ctrl+R")
        self._add(menu, "Copy an entry as &text", journal.copy)
        self._add(menu, "Add a &note…", journal.add_note, "Ctrl+J")
        self._add(menu, "&Search the journal", window.workspace.search_journal, "Ctrl+F")
        self._add(menu, "Unsaved w&ords…", self._show_unsaved_words)
        menu.addSeparator()
        self._add(menu, "&House rules…", window.table.house_rules)
        self._add(menu, "Terrain and &weather…", window.table.land)
        dice = self._add(menu, "Use real &dice", window.table.use_real_dice, "Ctrl+Shift+D")
        dice.setCheckable(True)
        dice.setChecked(window.bridge.preferences.real_dice)

    def _party(self, menu: QMenu) -> None:
        party = self._window.party
        self._add(menu, "&First aid…", party.first_aid)
        self._add(menu, "Strong drin&k…", party.drink)
        MagicMenu(self._window.bridge, menu.addMenu("&Magic"))
        self._statuses = menu.addMenu("&Status")
        for status, text in words.STATUSES.items():
            action = self._statuses.addAction(text)
            action.setData(status.value)
            action.setCheckable(True)
        self._statuses.aboutToShow.connect(self._tick_statuses)
        self._statuses.triggered.connect(party.set_status)
        self._add(menu, "C&loak on or off", party.toggle_gear)
        menu.addSeparator()
        self._add(menu, "&Edit member…", party.edit, "F2")
        self._add(menu, "&Chronicle…", party.chronicle, "Ctrl+Shift+H")
        self._add(menu, "GM &note…", party.private_note)
        menu.addSeparator()
        self._add(menu, "&Add members…", party.add, "Ctrl+M")
        self._add(menu, "Du&plicate", party.duplicate)
        for text, slot, key in (
            ("Move &up", party.move_up, "Alt+Up"),
            ("Move &down", party.move_down, "Alt+Down"),
        ):
            move = self._add(menu, text, slot)
            move.setShortcut(QKeySequence(key))
            move.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)  # dropdowns want these keys
            self._window.workspace.roster.addAction(move)
        self._add(menu, "&Remove", party.remove)

    def _fight(self, menu: QMenu) -> None:
        table, hits = self._window.table, self._window.workspace.hits
        self._add(menu, "Go to the &hit line", hits.take_focus, "Ctrl+D")
        self._add(menu, "&Change the last wound's stat…", hits.repick_stats, "Ctrl+Shift+S")
        self._add(menu, "&End fight…", table.end_fight, "Ctrl+E")
        menu.addSeparator()
        self._add(menu, "Hours &pass…", table.pass_hours, "Ctrl+Shift+P")
        self._add(menu, "&Sleep 8 hours", table.sleep)

    def _day(self, menu: QMenu) -> None:
        table, travel = self._window.table, self._window.workspace.travel
        self._add(menu, "&Resolve day", travel.resolve, "Ctrl+Return", "Ctrl+Enter")
        self._add(menu, "&March only", travel.march_only, "Ctrl+Shift+Return", "Ctrl+Shift+Enter")
        self._add(menu, "Roll today's &weather", travel.roll_weather, "Ctrl+Shift+W")
        self._add(menu, "&Back to last night", travel.back_to_last_night, "Ctrl+B")
        self._add(menu, "Roll an undone day &afresh", travel.roll_afresh)
        menu.addSeparator()
        for index, text in enumerate(ACTIVITIES.values()):
            self._add(menu, f"Today: {text}", self._choose_activity, f"Ctrl+{index + 1}").setData(
                index
            )
        self._add(menu, "&Set the day…", table.set_day)
        menu.addSeparator()
        self._add(menu, "&Plan a route…", table.plan_route, "Ctrl+L")
        self._add(menu, "&Fit again…", table.fit_again, "Ctrl+Shift+L")

    def _view(self, menu: QMenu) -> None:
        view, workspace = self._window.view, self._window.workspace
        self._compact = self._add(menu, "&Compact window", view.toggle_compact, "Ctrl+Shift+K")
        self._on_top = self._add(menu, "Keep the compact window on &top", view.toggle_on_top)
        for action in (self._compact, self._on_top):
            action.setCheckable(True)
        menu.addSeparator()
        self._add(menu, "Go to the &party", workspace.focus_roster, "F5")
        self._add(menu, "Go to t&ravel", workspace.show_travel, "F6", "Ctrl+T")
        self._add(menu, "Go to &wounds", workspace.focus_wounds, "F7")
        self._add(menu, "Go to the &journal", workspace.show_journal, "F8")
        menu.addSeparator()
        themes, group = menu.addMenu("T&heme"), QActionGroup(self)
        for theme, text in _THEMES.items():
            action = group.addAction(themes.addAction(text))
            action.setData(theme)
            action.setCheckable(True)
            action.setChecked(theme == self._window.bridge.preferences.theme)
        group.triggered.connect(view.set_theme)
        self._add(menu, "&Larger text", view.larger_text, "Ctrl++", "Ctrl+=")
        self._add(menu, "&Smaller text", view.smaller_text, "Ctrl+-")
        self._add(menu, "&Usual text size", view.usual_text, "Ctrl+0")

    def _help(self, menu: QMenu) -> None:
        self._add(menu, "&Rules", self._show_rules, "F1")
        self._add(menu, "The line and &shortcuts", self._show_shortcuts, "Ctrl+/")
        self._add(menu, "&About Wayworn", self._show_about)

    @Slot()
    def _choose_activity(self) -> None:
        action, workspace = self.sender(), self._window.workspace
        if isinstance(action, QAction):
            workspace.reveal(workspace.travel)
            workspace.travel.choose_activity(action.data())

    @Slot()
    def _tick_statuses(self) -> None:
        held = {member.status for member in self._window.bridge.selected}
        for action in self._statuses.actions():
            action.setChecked(action.data() in held)

    @Slot()
    def _show_unsaved_words(self) -> None:
        dialogs.UnsavedWordsDialog(self._window).run()

    @Slot()
    def _show_rules(self) -> None:
        dialogs.RulesDialog(self._window).run()

    @Slot()
    def _show_shortcuts(self) -> None:
        dialogs.ShortcutsDialog(self._window, self.all).run()

    @Slot()
    def _show_about(self) -> None:
        dialogs.about(self._window, self._window.bridge.campaign.path)

    @Slot()
    def _list_campaigns(self) -> None:
        self._campaigns.clear()
        for path in library.campaigns():
            action = self._campaigns.addAction(literal(path.stem))
            action.setData(str(path))
            action.setCheckable(True)
            action.setChecked(path == self._window.bridge.campaign.path)

    @Slot()
    def _refresh(self) -> None:
        campaign, preferences = self._window.bridge.campaign, self._window.bridge.preferences
        for action, verb, step in (
            (self._undo, "&Undo", campaign.to_undo),
            (self._redo, "&Redo", campaign.to_redo),
        ):
            action.setText(f"{verb} {literal(shortened(step.label, 50))}" if step else verb)
            action.setEnabled(step is not None)
        self._compact.setChecked(preferences.compact)
        self._on_top.setChecked(preferences.on_top)
        self._window.workspace.header.on_top.setChecked(preferences.on_top)
