"""Everything that a menu or a key does. A button for the same thing shares the action.

Each feature connects the actions that are its own, and `window/menus.py` only arranges them.
"""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, Signal, SignalInstance, Slot
from PySide6.QtGui import QAction, QActionGroup, QKeySequence, QShortcut
from PySide6.QtWidgets import QWidget

from tracker.text import vocabulary
from tracker.ui.widgets.keys import help_keys, is_mac, key_text, keys_of, laptop_order
from tracker.ui.widgets.menu import name_icon

QUIT_KEYS = "Ctrl+Q"
THEMES = {"system": "Follow the system", "light": "Light", "dark": "Dark"}
_ACTIVITY_ICONS = "footprints", "bed", "map-pin"

Guard = Callable[[], bool]
"""Returns whether an action may go ahead, and has told the GM why if not."""


class Action(QAction):
    """Emits `chosen` when a key, menu or button triggers it and its guard agrees."""

    chosen = Signal()
    refused = Signal(str)  # why it is greyed, when its key is pressed all the same

    def __init__(self, text: str, window: QWidget, guard: Guard | None) -> None:
        super().__init__(text, window)
        self._window, self._guard = window, guard
        self._why_greyed = ""
        self._keys_while_greyed: QShortcut | None = None
        self._key_in_title = ""
        self.triggered.connect(self._ask_the_guard)

    def keep_keys_from_a_macs_menu(self) -> None:
        """Have Qt handle this action's keys, and show the first in its title instead.

        A Mac's menu bar is handed the first key, and fires it while it is held, from any window and
        whatever has the focus. It is handed a blank one.
        """
        self._key_in_title = f"   {key_text(self)}"
        self.setShortcuts([QKeySequence(), *self.shortcuts()])
        self.retitle(self.text())

    def retitle(self, text: str) -> None:
        self.setIconText("")
        self.setText(text)
        if self._key_in_title:
            self.setIconText(self.iconText())  # which is what buttons and tooltips show
            self.setText(text + self._key_in_title)

    def grey_out(self, why: str) -> None:
        """Disable the action, and let its key say why. A blank reason enables it again."""
        if why == self._why_greyed:
            return
        self._why_greyed = why
        self.setEnabled(not why)
        is_everywhere = self.shortcutContext() is Qt.ShortcutContext.WindowShortcut
        if self._keys_while_greyed is None and keys_of(self) and is_everywhere:
            self._keys_while_greyed = QShortcut(self._window)
            self._keys_while_greyed.setKeys(keys_of(self))
            self._keys_while_greyed.setAutoRepeat(False)
            self._keys_while_greyed.activated.connect(self.request)
        if self._keys_while_greyed:
            self._keys_while_greyed.setEnabled(bool(why))

    def request(self) -> None:
        """Trigger the action or, if it is greyed, say why."""
        if not self._why_greyed:
            self.trigger()
        elif self._guard is None or self._guard():
            self.refused.emit(self._why_greyed)

    @Slot()
    def _ask_the_guard(self) -> None:
        if self._guard is None or self._guard():
            self.chosen.emit()


class Actions:
    def __init__(
        self, window: QWidget, may_read: Guard, may_play: Guard, tell: SignalInstance
    ) -> None:
        self._window, self._tell = window, tell
        self.with_keys: list[Action] = []
        make, on_a_mac = self._make, is_mac()
        self._may_play = may_play
        reading, playing = partial(make, guard=may_read), partial(make, guard=may_play)

        self.new_campaign = make("&New campaign…", "Ctrl+N", icon="file-plus")
        self.open_campaign = make("&Open…", "Ctrl+O", icon="folder-open")
        self.open_sample = make("Try the sample part&y")
        self.import_members = playing("From a &file…", "Ctrl+I", icon="file-spreadsheet")
        self.import_members.setObjectName("Import members from a file")
        self.import_folder = playing("From a folder of &notes…", icon="folder-open")
        self.paste_members = playing("From the &clipboard…", icon="clipboard-paste")
        self.copy_recap = reading("Copy the latest &recap", "Ctrl+Shift+R", icon="clipboard-copy")
        self.recap = reading("&Edit or save a recap…", icon="scroll-text")
        self.copy_summary = reading("&Copy the party summary", "Ctrl+Shift+C", icon="copy")
        self.picture_of_recap = reading("The latest &recap", icon="scroll-text")
        self.picture_of_party = reading("The &party summary", icon="users")
        self.export = reading("&Save the party summary…", "Ctrl+Shift+E", icon="file-down")
        self.print_summary = reading("&Print the party summary…", "Ctrl+P", icon="printer")
        self.players_window = make("Players' &window", checkable=True)
        self.save_copy = make("Save a &copy…", icon="save")
        self.restore = make("Restore from &backup…", icon="history")
        self.rename_campaign = make("&Rename campaign…", icon="pencil")
        self.delete_campaign = make("&Delete campaign…", icon="trash-2")
        self.quit = make("&Quit", QUIT_KEYS)
        self.quit.setMenuRole(QAction.MenuRole.QuitRole)

        self.undo = playing("&Undo", "Ctrl+Z", icon="undo-2")
        self.redo = playing("&Redo", "Ctrl+Shift+Z", "Ctrl+Y", icon="redo-2")
        self.correct = playing("&Correct an entry…", "Ctrl+R", icon="square-pen")
        self.copy_entry = reading("Copy an entry as &text", icon="copy")
        self.add_note = playing("Add a &note…", "Ctrl+J", icon="pencil-line")
        self.search = reading("Search the journal", "Ctrl+F", icon="search")
        self.begin_evening = playing("&Begin a new evening")
        self.evening_began_here = playing("The evening began with this &entry")
        self.join_evenings = playing("&Join this evening to the one before")
        self.earlier_evening = reading(
            "Show an e&arlier evening", *laptop_order("Ctrl+PgDown", "Ctrl+[")
        )
        self.later_evening = reading("Show a &later evening", *laptop_order("Ctrl+PgUp", "Ctrl+]"))
        self.unsaved_words = make("Unsaved w&ords…")
        self.settings = playing("&Settings…", "Ctrl+,", icon="settings")
        self.settings.setMenuRole(QAction.MenuRole.PreferencesRole)
        self.real_dice = make("Real dice on or off", "Ctrl+Shift+D")

        add_keys = "Ctrl+Shift+M" if on_a_mac else "Ctrl+M"
        self.add_members = playing("&Add members…", add_keys, icon="user-plus")
        self.heal = playing("&Heal…", icon="heart-pulse")
        self.level_up = playing("&Level up…", icon="chevrons-up")
        self.lose_level = playing("Lose a &level…", icon="chevrons-down")
        self.condition = playing("Con&dition or drain…", icon="sparkles")
        self.death = playing("De&ad…", icon="skull")
        self.raising = playing("&Raise from the dead…", icon="sunrise")
        self.epitaph = playing("Write an epitaph")
        self.keep_scar = playing("Keep a healed wound as a scar")
        self.edit_member = playing(
            "&Edit member…", *laptop_order("F2", "Ctrl+Shift+I"), icon="user-pen"
        )
        self.toggle_gear = playing("Has a cloa&k", checkable=True)
        self.statuses = self._group({s.value: text for s, text in vocabulary.STATUSES.items()})
        self.statuses.setExclusionPolicy(QActionGroup.ExclusionPolicy.None_)
        self.chronicle = reading("&Chronicle and GM note…", "Ctrl+Shift+H", icon="book-open")
        self.duplicate = playing("Du&plicate", icon="copy-plus")
        self.remove_member = playing("&Remove", icon="user-minus")
        self.setting_out = playing("&Who sets out?", "Ctrl+Shift+O", icon="signpost")
        self.meanwhile = playing("&Meanwhile…")
        sorts = {key.value: f"Sort by {text.lower()}" for key, text in vocabulary.SORT_KEYS.items()}
        self.sorts = self._group(sorts, checkable=False)
        self.move_up = playing("Move &up", "Alt+Up", anywhere=False)  # dropdowns want these keys
        self.move_down = playing("Move &down", "Alt+Down", anywhere=False)

        self.change_stat = playing("&Move the last wound to another stat…", "Ctrl+Shift+S")
        self.end_fight = playing("&End fight…", "Ctrl+E", icon="flag")
        self.next_turn = playing(
            "&Next turn", *laptop_order("F9", "Ctrl+Shift+T"), icon="hourglass"
        )
        self.pass_an_hour = playing("An &hour")
        self.pass_longer = playing("&Longer…", "Ctrl+Shift+P")
        self.pass_longer.setObjectName("Let hours or turns pass")
        self.sleep = playing("&Sleep 8 hours, the same day", icon="moon")
        self.remind_in_turns = playing("&Remind me in some turns…", icon="bell")
        self.camp = playing("&Camp for the night, ending the day", icon="tent")

        # Hints show the first. A Mac laptop has no key called Enter.
        enters = ("Return", "Enter") if on_a_mac else ("Enter", "Return")
        self.resolve_day = playing(
            "&Resolve day", *(f"Ctrl+{k}" for k in enters), icon="footprints"
        )
        self.stop_before_night = playing(
            "Stop before &night", *(f"Ctrl+Shift+{key}" for key in enters), icon="sunset"
        )
        self.roll_weather = playing("Roll today's weather now", "Ctrl+Shift+W")
        self.back_to_last_night = playing("&Back to last night", "Ctrl+B", icon="moon-star")
        self.roll_afresh = make("Reroll the undone day")
        self.activities = QActionGroup(window)
        for place, (activity, text) in enumerate(vocabulary.ACTIVITIES.items()):
            today = make(f"Today: {text}", f"Ctrl+{place + 1}", icon=_ACTIVITY_ICONS[place])
            self.activities.addAction(today).setData(activity)
        self.carry_on = playing("&Carry on", "Ctrl+G", icon="fast-forward")
        self.give_up_days = make("Give up the days left", icon="x")
        self.count_lost_day = playing("Count it anyway")
        self.rest_until = playing("Rest until a date", "Ctrl+U")
        self.rations = playing("R&ations…", icon="wheat")
        self.reminders = playing("Rem&inders…", "Ctrl+Shift+J", icon="bell")
        self.set_day = playing("&Set the day…", icon="calendar")
        self.plan_route = make("&Plan a route…", "Ctrl+L", icon="map")
        self.fit_again = make("&Fit again…", "Ctrl+Shift+L", icon="bed")

        self.compact = make("&Compact window", "Ctrl+Shift+K", checkable=True)
        self.on_top = make("Keep the compact window on &top", checkable=True, icon="pin")
        self.minimise = make("Minimise", *["Ctrl+M"] if on_a_mac else [])
        self.minimise.setVisible(on_a_mac)
        self.go_to_line = make("Go to the line", "Ctrl+D")
        self.go_to_party = make("Go to the party", *laptop_order("F5", "Ctrl+5"))
        self.go_to_travel = make("Go to travel", *laptop_order("F6", "Ctrl+T"), "Ctrl+6")
        self.go_to_wounds = make("Go to the member's card", *laptop_order("F7", "Ctrl+7"))
        self.go_to_journal = make("Go to the journal", *laptop_order("F8", "Ctrl+8"))
        self.themes = self._group(THEMES)
        self.larger_text = make("&Larger text", "Ctrl++", "Ctrl+=")
        self.smaller_text = make("&Smaller text", "Ctrl+-")
        self.usual_text = make("&Usual text size", "Ctrl+0")

        self.manual = make("&Manual", icon="book-open")
        self.help_here = make("Help with what you are using", *help_keys())
        self.rules = make("&Rules", icon="scale")
        self.shortcuts = make("The line and &shortcuts", "Ctrl+/", icon="keyboard")
        self.about = make("&About Wayworn", icon="info")
        self.about.setMenuRole(QAction.MenuRole.AboutRole)

    def _make(
        self,
        text: str,
        *keys: str,
        icon: str = "",
        checkable: bool = False,
        anywhere: bool = True,
        guard: Guard | None = None,
    ) -> Action:
        """Make an action.

        Unless its keys work `anywhere`, they work only in the widget that adds it.
        """
        action = Action(text, self._window, guard)
        action.setObjectName(action.iconText().rstrip("…"))  # its text may come to name a step
        name_icon(action, icon)
        action.setAutoRepeat(False)
        action.setMenuRole(QAction.MenuRole.NoRole)  # or a Mac moves it, going by its first word
        action.setCheckable(checkable)
        action.setShortcuts([QKeySequence(key) for key in keys])
        if keys and is_mac() and (checkable or guard is self._may_play):
            action.keep_keys_from_a_macs_menu()
        action.refused.connect(self._tell)
        if keys:
            self.with_keys.append(action)
        if not anywhere:
            action.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        elif keys:
            self._window.addAction(action)  # so that it works without a menu
        return action

    def _group(self, texts: dict[str, str], checkable: bool = True) -> QActionGroup:
        group = QActionGroup(self._window)
        for value, text in texts.items():
            group.addAction(self._make(text, checkable=checkable)).setData(value)
        return group
