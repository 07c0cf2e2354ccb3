"""The rule reference, the list of shortcuts, and About."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import qVersion
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QMenu, QWidget

from tracker import __version__
from tracker.line.examples import FORMS
from tracker.storage import bundled
from tracker.ui.dialogs.base import Dialog
from tracker.ui.dialogs.message import Message, paragraphs
from tracker.ui.widgets.page import Page
from tracker.ui.widgets.table import TextTable

_NOT_IN_A_MENU = (
    ("The line", "Apply it", "Enter"),
    ("The line", "Complete the word", "Tab"),
    ("The line", "Recall an earlier line", "Up"),
    ("The line", "Clear it", "Esc"),
    ("Roster", "Edit the member", "Enter"),
    ("Roster", "Cloak on or off", "Space"),
    ("Roster", "Remove the member", "Del"),
    ("Roster", "Paste members", "Ctrl+V"),
    ("Journal", "Copy the entry", "Ctrl+C"),
    ("Dice sheet", "Roll the rest", "R"),
)
_RULES_STYLE = (
    "table { border-collapse: collapse; margin-top: 8px; }"
    "td, th { padding: 3px 8px; border-bottom: 1px solid gray; text-align: left; }"
)


class RulesDialog(Dialog):
    width_in_letters = 110

    def __init__(self, parent: QWidget) -> None:
        from markdown_it import MarkdownIt  # Qt's own Markdown gives cramped tables

        super().__init__(parent, "Rules", cancel="Close")
        self.page = Page("Rules")
        html = MarkdownIt("commonmark").enable("table").render(bundled.rule_reference())
        self.page.document().setDefaultStyleSheet(_RULES_STYLE)
        self.page.setHtml(html)
        self.add_growing(self.page)


class ShortcutsDialog(Dialog):
    width_in_letters = 104

    def __init__(self, parent: QWidget, menus: Sequence[QMenu]) -> None:
        super().__init__(parent, "The line and shortcuts", cancel="Close")
        native = QKeySequence.SequenceFormat.NativeText
        rows = [
            (menu.menuAction().iconText(), action.objectName(), ", ".join(keys))
            for menu in menus
            for action in menu.actions()
            if (
                keys := [
                    k for key in action.shortcuts() if "Return" not in (k := key.toString(native))
                ]
            )
        ]
        self.table = TextTable("Shortcuts", ["Where", "What", "Type or press"], stretch=1)
        self.table.most_rows = 30
        forms = [("The line", meaning, example) for example, meaning in FORMS]
        self.table.show_rows([*forms, *_NOT_IN_A_MENU[:4], *rows, *_NOT_IN_A_MENU[4:]])
        self.add_growing(self.table)


def about(parent: QWidget, campaign: Path) -> None:
    text = [
        f"Wayworn {__version__}, a party tracker for old-school D&D.",
        f"This campaign is kept in {campaign}",
        f"Built with Qt {qVersion()} and PySide6, which are copyright The Qt Company Ltd. and"
        " others, and are used under the GNU Lesser General Public License, version 3. The"
        " packaged application has the licence texts in its “licences” folder.",
    ]
    Message(parent, "About Wayworn", paragraphs(text)).run()
