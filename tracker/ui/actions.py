"""Everything that a menu offers, with its keys. A button for the same thing shares the action.

Each feature connects the actions that are its own, and `window/menus.py` only arranges them.
"""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, Signal, Slot
from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QWidget

from tracker.text import vocabulary
from tracker.ui.widgets.keys import is_mac

QUIT_KEYS = "Ctrl+Q"
_THEMES = {"system": "Follow the system", "light": "Light", "dark": "Dark"}


Guard = Callable[[], bool]
"""Returns whether an action may go ahead, and has told the GM why if not."""


class Action(QAction):
    """Emits `chosen` when a key, menu or button triggers it and its guard agrees."""

    chosen = Signal()

    def __init__(self, text: str, window: QWidget, guard: Guard | None) -> None:
        super().__init__(text, window)
        self._guard = guard
        self.triggered.connect(self._ask_the_guard)

    @Slot()
    def _ask_the_guard(self) -> None:
        if self._guard is None or self._guard():
            self.chosen.emit()


class Actions:
    def __init__(self, window: QWidget, may_read: Guard, may_play: Guard) -> None:
        self._window = window
        make, on_a_mac = self._make, is_mac()
        reading, playing = partial(make, guard=may_read), partial(make, guard=may_play)

        self.new_campaign = make("&New campaign…", "Ctrl+N")
        self.open_campaign = make("&Open…", "Ctrl+O")
        self.open_sample = make("Try the sample party")
        self.import_members = playing("&Import members…", "Ctrl+I")
        self.import_folder = playing("Import a &folder of notes…")
        self.paste_members = playing("Paste members…")
        self.export = reading("&Export…", "Ctrl+Shift+E")
        self.copy_summary = reading("&Copy summary for chat", "Ctrl+Shift+C")
        self.recap = reading("Rec&ap for the players…")
        self.copy_recap = reading("Cop&y last recap for chat", "Ctrl+Shift+R")
        self.print_summary = reading("&Print…", "Ctrl+P")
        self.save_copy = make("&Save a copy…")
        self.restore = make("Restore from &backup…")
        self.rename_campaign = make("&Rename campaign…")
        self.delete_campaign = make("&Delete campaign…")
        self.quit = make("&Quit", QUIT_KEYS)
        self.quit.setMenuRole(QAction.MenuRole.QuitRole)

        self.undo = playing("&Undo", "Ctrl+Z")
        self.redo = playing("&Redo", "Ctrl+Shift+Z", "Ctrl+Y")
        self.correct = playing("&Correct an entry…", "Ctrl+R")
        self.copy_entry = reading("Copy an entry as &text")
        self.add_note = playing("Add a &note…", "Ctrl+J")
        self.search = reading("&Search the journal", "Ctrl+F")
        self.begin_evening = playing("&Begin a new evening")
        self.evening_began_here = playing("The evening began with this &entry")
        self.join_evenings = playing("&Join this evening to the one before")
        self.unsaved_words = make("Unsaved w&ords…")
        self.house_rules = playing("&House rules…")
        self.land = make("Terrain and &weather…")
        self.calendar = reading("Ca&lendar…")
        self.journey = playing("&Miles, rations and checks…")
        self.real_dice = make("Use real &dice", "Ctrl+Shift+D", checkable=True)

        self.first_aid = playing("&First aid…")
        self.drink = playing("Strong drin&k…")
        self.statuses = self._group({s.value: text for s, text in vocabulary.STATUSES.items()})
        self.statuses.setExclusionPolicy(QActionGroup.ExclusionPolicy.None_)
        self.toggle_gear = playing("C&loak on or off")
        self.edit_member = playing("&Edit member…", "F2")
        self.chronicle = reading("&Chronicle…", "Ctrl+Shift+H")
        self.private_note = playing("GM &note…")
        self.add_members = playing("&Add members…", "Ctrl+Shift+M" if on_a_mac else "Ctrl+M")
        self.duplicate = playing("Du&plicate")
        self.setting_out = playing("&Who sets out?", "Ctrl+Shift+O")
        self.meanwhile = playing("Meanw&hile…")
        self.sorts = self._group({key.value: text for key, text in vocabulary.SORT_KEYS.items()})
        for action in self.sorts.actions():
            action.setCheckable(False)
        self.move_up = playing("Move &up", "Alt+Up", anywhere=False)  # dropdowns want these keys
        self.move_down = playing("Move &down", "Alt+Down", anywhere=False)
        self.remove_member = playing("&Remove")

        self.go_to_line = make("Go to the &hit line", "Ctrl+D")
        self.change_stat = playing("&Change the last wound's stat…", "Ctrl+Shift+S")
        self.end_fight = playing("&End fight…", "Ctrl+E")
        self.pass_hours = playing("Hours &pass…", "Ctrl+Shift+P")
        self.sleep = playing("&Sleep 8 hours")

        # Hints show the first. A Mac laptop has no key called Enter.
        enters = ("Return", "Enter") if on_a_mac else ("Enter", "Return")
        self.resolve_day = playing("&Resolve day", *(f"Ctrl+{key}" for key in enters))
        self.march_only = playing("&March only", *(f"Ctrl+Shift+{key}" for key in enters))
        self.roll_weather = playing("Roll today's &weather", "Ctrl+Shift+W")
        self.back_to_last_night = playing("&Back to last night", "Ctrl+B")
        self.roll_afresh = make("Roll an undone day &afresh")
        self.activities = QActionGroup(window)
        for number, (activity, text) in enumerate(vocabulary.ACTIVITIES.items(), 1):
            today = make(f"Today: {text}", f"Ctrl+{number}", checkable=True)
            self.activities.addAction(today).setData(activity)
        self.modifiers = self._group({str(n): text for n, text in vocabulary.MODIFIERS.items()})
        self.carry_on = playing("&Carry on", "Ctrl+G")
        self.give_up_days = make("&Give up the days left")
        self.rest_until = playing("Rest &until…", "Ctrl+U")
        self.rations = playing("Ra&tions…")
        self.reminders = playing("Rem&inders…", "Ctrl+Shift+J")
        self.set_day = playing("&Set the day…")
        self.plan_route = make("&Plan a route…", "Ctrl+L")
        self.fit_again = make("&Fit again…", "Ctrl+Shift+L")

        self.compact = make("&Compact window", "Ctrl+Shift+K", checkable=True)
        self.on_top = make("Keep the compact window on &top", checkable=True)
        self.minimise = make("Minimise", *["Ctrl+M"] if on_a_mac else [])
        self.minimise.setVisible(on_a_mac)
        self.go_to_party = make("Go to the &party", "F5")
        self.go_to_travel = make("Go to t&ravel", "F6", "Ctrl+T")
        self.go_to_wounds = make("Go to &wounds", "F7")
        self.go_to_journal = make("Go to the &journal", "F8")
        self.earlier_evening = reading("&Earlier evening", "Ctrl+PgDown")
        self.later_evening = reading("Later eve&ning", "Ctrl+PgUp")
        self.themes = self._group(_THEMES)
        self.larger_text = make("&Larger text", "Ctrl++", "Ctrl+=")
        self.smaller_text = make("&Smaller text", "Ctrl+-")
        self.usual_text = make("&Usual text size", "Ctrl+0")

        self.rules = make("&Rules", "F1")
        self.shortcuts = make("The line and &shortcuts", "Ctrl+/")
        self.about = make("&About Wayworn")
        self.about.setMenuRole(QAction.MenuRole.AboutRole)

    def _make(
        self,
        text: str,
        *keys: str,
        checkable: bool = False,
        anywhere: bool = True,
        guard: Guard | None = None,
    ) -> Action:
        """Make an action.

        Unless its keys work `anywhere`, they work only in the widget that adds it.
        """
        action = Action(text, self._window, guard)
        action.setObjectName(action.iconText().rstrip("…"))  # its text may come to name a step
        action.setAutoRepeat(False)
        action.setMenuRole(QAction.MenuRole.NoRole)  # or a Mac moves it, going by its first word
        action.setCheckable(checkable)
        action.setShortcuts([QKeySequence(key) for key in keys])
        if not anywhere:
            action.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        elif keys:
            self._window.addAction(action)  # so that it works while the menu bar is hidden
        return action

    def _group(self, texts: dict[str, str]) -> QActionGroup:
        group = QActionGroup(self._window)
        for value, text in texts.items():
            group.addAction(self._make(text, checkable=True)).setData(value)
        return group
