"""Fonts that the tests bring themselves, so that no result depends on the machine's own."""

from functools import cache
from importlib.resources import files

from PySide6.QtGui import QFont, QFontDatabase

from tracker.ui import theme

FONTS = {
    "usual": ("fontpkg_arimo", "Arimo[wght].ttf"),  # with the metrics of Arial and Liberation Sans
    "tall": ("fontpkg_noto_sans", "NotoSans[wdth,wght].ttf"),
    "wide": ("fontpkg_montserrat", "Montserrat[wght].ttf"),  # wider still than DejaVu Sans
}


@cache
def _family(kind):
    package, name = FONTS[kind]
    loaded = QFontDatabase.addApplicationFont(str(files(package) / "files" / name))
    return QFontDatabase.applicationFontFamilies(loaded)[0]


@cache
def paper_font():
    """A font with a bold of its own. Qt makes up any other in a PDF by writing each word twice."""
    for style in ("Regular", "Bold", "Italic"):
        QFontDatabase.addApplicationFont(str(files("fontpkg_lato") / "files" / f"Lato-{style}.ttf"))
    return QFont("Lato", 10)


def use_font(monkeypatch, kind):
    """Windows that are opened from now on take it for the system's."""
    monkeypatch.setattr(theme, "system_font", lambda: QFont(_family(kind), 10))
