"""Light and dark looks, and the text size."""

from string import Template
from typing import Any, cast

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QColor, QFont, QFontDatabase, QIcon, QPalette
from PySide6.QtWidgets import QApplication

from tracker.drawing.colors import DARK, LIGHT, Colors
from tracker.storage import bundled
from tracker.storage.preferences import Preferences

_SMALLEST_BASE_SIZE = 10.0  # points
# Qt's names for these classes. PySide takes them as text, though its stubs may say bytes.
_LISTS: Any = "QAbstractItemView"
_ALL_WIDGETS: Any = "QWidget"

LOOK_CHANGES = (QEvent.Type.FontChange, QEvent.Type.PaletteChange, QEvent.Type.StyleChange)


def colors() -> Colors:
    return DARK if QApplication.palette().window().color().lightness() < 128 else LIGHT


def system_font() -> QFont:
    return QFontDatabase.systemFont(QFontDatabase.SystemFont.GeneralFont)


def apply_theme(preferences: Preferences) -> None:
    # Swapping one sheet for another restyles each widget once for every ancestor that it has.
    cast(QApplication, QApplication.instance()).setStyleSheet("")
    apply_palette(preferences)
    apply_style_sheet()


def apply_palette(preferences: Preferences) -> None:
    """Set the colours and the font, from which the style sheet takes its own."""
    system_is_dark = QApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
    dark = system_is_dark if preferences.theme == "system" else preferences.theme == "dark"
    chosen = DARK if dark else LIGHT
    font = system_font()
    size = max(font.pointSizeF(), _SMALLEST_BASE_SIZE) * preferences.text_percent / 100
    font.setPointSizeF(size)
    QApplication.setPalette(_palette(chosen))
    QApplication.setFont(font)


def apply_style_sheet() -> None:
    app = cast(QApplication, QApplication.instance())
    chosen, size = colors(), app.font().pointSizeF()
    sheet = Template((bundled.FOLDER / "theme.qss").read_text(encoding="utf-8"))
    sizes = {"small": size * 0.9, "large": size * 1.15, "huge": size * 1.3}
    points = {name: f"{value:.1f}pt" for name, value in sizes.items()}
    folder = bundled.FOLDER.as_posix()
    app.setStyleSheet(sheet.substitute(chosen._asdict() | points, folder=folder))
    # A new sheet brings back the system's own fonts for lists, menus and, on a Mac, buttons.
    if app.font(_LISTS) != app.font():
        app.setFont(app.font())  # which forgets them, but tells only the windows
        app.setFont(app.font(), _ALL_WIDGETS)


def use_icon() -> None:
    QApplication.setWindowIcon(QIcon(str(bundled.FOLDER / "icon.png")))


def _palette(chosen: Colors) -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(QColor(chosen.card), QColor(chosen.window))
    for color, roles in (
        (chosen.card, (role.Base, role.AlternateBase, role.ToolTipBase)),
        (chosen.ink, (role.Text, role.WindowText, role.ButtonText, role.ToolTipText)),
        (chosen.muted, (role.PlaceholderText,)),
        (chosen.primary, (role.Highlight, role.Accent)),
        (chosen.on_fill, (role.HighlightedText,)),
        (chosen.good, (role.Link, role.LinkVisited)),
    ):
        for each in roles:
            palette.setColor(each, QColor(color))
    for each in (role.Text, role.WindowText, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, QColor(chosen.edge))
    return palette
