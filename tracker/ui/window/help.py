"""The list of shortcuts, and About."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import Qt, qVersion
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QWidget

from tracker import __version__
from tracker.line.examples import FORMS
from tracker.ui.dialogs.base import Dialog
from tracker.ui.dialogs.message import Message, paragraphs
from tracker.ui.widgets.keys import CLOSE_KEYS, delete_keys, key_text, keys_of
from tracker.ui.widgets.table import TextTable

_ON_THE_LINE = (
    ("The line", "Apply it", "Enter"),
    ("The line", "Complete the word", "Tab"),
    ("The line", "Recall an earlier line", "Up"),
    ("The line", "Clear it", "Esc"),
)


class ShortcutsDialog(Dialog):
    help_page = "the-line.md"
    width_in_letters, is_wide = 100, True

    def __init__(self, parent: QWidget, actions: Sequence[QAction]) -> None:
        super().__init__(parent, "The line and shortcuts", cancel="Close")
        rows = [(_where(action), action.objectName(), _keys_of(action)) for action in actions]
        rows += [
            ("Roster", "Edit the member", "Enter"),
            ("Roster", "Cloak on or off", "Space"),
            ("Roster", "Remove the member", key_text(delete_keys()[0])),
            ("Anywhere", "Paste a table of members", key_text(QKeySequence.StandardKey.Paste)),
            ("Journal", "Copy the entry", key_text(QKeySequence.StandardKey.Copy)),
            ("Journal", "Open or close a folded row", "Enter"),
            ("Other windows", "Close it", key_text(QKeySequence(CLOSE_KEYS))),
            ("Dice sheet", "Roll the rest", "R"),
        ]
        self.table = TextTable("Shortcuts", ["Where", "What", "Type or press"], stretch=1)
        self.table.most_rows, self.table.most_letters = 30, 45
        forms = [("The line", meaning, example) for example, meaning in FORMS]
        self.table.show_rows([*forms, *_ON_THE_LINE, *rows])
        self.add_growing(self.table)


def _where(action: QAction) -> str:
    return "Roster" if action.shortcutContext() is Qt.ShortcutContext.WidgetShortcut else "Anywhere"


def _keys_of(action: QAction) -> str:
    """List an action's keys. Enter and Return are one key to the GM."""
    first, *others = keys_of(action)
    keys = [first, *(each for each in others if not each.toString().endswith(("Enter", "Return")))]
    return ", ".join(map(key_text, keys))


def about(parent: QWidget, campaign: Path) -> None:
    text = [
        f"Wayworn {__version__}, a party tracker for old-school D&D.",
        f"This campaign is kept in {campaign}",
        f"Built with Qt {qVersion()} and PySide6, which are copyright The Qt Company Ltd. and"
        " others, and are used under the GNU Lesser General Public License, version 3. The"
        " packaged application has the licence texts in its “licences” folder.",
        "The icons are Lucide's, used under the ISC licence.",
    ]
    Message(parent, "About Wayworn", paragraphs(text)).run()
