"""Light and dark looks, and the text size."""

from string import Template
from typing import NamedTuple, cast

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QColor, QFont, QFontDatabase, QIcon, QPalette
from PySide6.QtWidgets import QApplication

from tracker.storage import bundled
from tracker.storage.preferences import Preferences
from tracker.text.spans import Style

_SMALLEST_BASE_SIZE = 10.0  # points


class Colors(NamedTuple):
    window: str
    card: str
    selected: str
    notice: str
    line: str
    edge: str
    ink: str
    muted: str
    harm: str
    good: str
    primary: str
    alarm: str
    on_fill: str
    hp: str
    low_hp: str  # a bar at half or less
    warning: str  # its figure
    hatch: str
    harm_tint: str
    good_tint: str
    tile: str
    condition: str
    condition_tint: str

    def of(self, style: Style) -> str:
        match style:
            case Style.MUTED | Style.QUOTE | Style.DIE:
                return self.muted
            case Style.CONDITION | Style.SECRET:
                return self.condition
            case Style.HARM:
                return self.harm
            case Style.GOOD | Style.HEADING:
                return self.good
            case Style.ALARM | Style.HARMING_DIE:
                return self.on_fill
        return self.ink


LIGHT = Colors(
    window="#f1eee7",
    card="#ffffff",
    selected="#dfeee7",
    notice="#f7f0dd",
    line="#dcd7ca",
    edge="#b0aa9b",
    ink="#211f1a",
    muted="#5f5a50",
    harm="#a1251b",
    good="#1f6048",
    primary="#2b5f4e",
    alarm="#a1251b",
    on_fill="#ffffff",
    hp="#4b8a6d",
    low_hp="#c98a26",
    warning="#85560a",
    hatch="#b9b19d",
    harm_tint="#fbe6e3",
    good_tint="#cbe6d8",
    tile="#f1eee7",
    condition="#553596",
    condition_tint="#ece5fa",
)
DARK = Colors(
    window="#1a1b19",
    card="#262824",
    selected="#2e453b",
    notice="#383427",
    line="#3d3f39",
    edge="#65675e",
    ink="#ece9e0",
    muted="#bab5a8",
    harm="#ffa398",
    good="#8fd3b4",
    primary="#37745f",
    alarm="#b3342a",
    on_fill="#ffffff",
    hp="#5aa583",
    low_hp="#d19a3d",
    warning="#ecc06a",
    hatch="#6b6d63",
    harm_tint="#4a2a26",
    good_tint="#1d3a2f",
    tile="#1a1b19",
    condition="#cfbcff",
    condition_tint="#372d55",
)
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
