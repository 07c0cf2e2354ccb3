"""Which page of the manual is about which part of the window."""

from typing import Protocol, runtime_checkable

from PySide6.QtCore import QObject

FIRST_PAGE, RULES = "first-evening.md", "rules.md"


@runtime_checkable
class _HasAPage(Protocol):
    help_page: str  # its file, and perhaps "#" and a heading


def page_for(widget: QObject | None) -> str:
    """Return the `help_page` of a widget, or of the nearest one around it that has any."""
    while widget is not None:
        if isinstance(widget, _HasAPage):
            return widget.help_page
        widget = widget.parent()
    return FIRST_PAGE
