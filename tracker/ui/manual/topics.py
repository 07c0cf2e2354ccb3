"""Which page of the manual is about which part of the window."""

from PySide6.QtWidgets import QWidget

FIRST_PAGE, RULES = "first-evening.md", "rules.md"
PAGES = {
    "calendar": "the-journey.md",
    "campaigns": "files.md",
    "campaigns.naming": FIRST_PAGE,
    "campaigns.welcome": FIRST_PAGE,
    "conditions": "fights.md#give-a-condition",
    "dialogs.dice_sheet": "window.md#roll-real-dice",
    "dialogs.unsaved_words": "mistakes.md#get-back-words-that-you-did-not-save",
    "exchange": "recaps.md",
    "exchange.import_dialog": "import.md",
    "fight": "fights.md",
    "healing": "healing.md",
    "journal": "mistakes.md",
    "planner": "planning.md",
    "planner.fit_again_dialog": "healing.md#rest",
    "roster": "party.md",
    "settings": RULES,
    "settings.journey_form": "the-journey.md#count-miles",
    "settings.land": "travel.md#add-your-own-terrain-or-weather",
    "travel": "travel.md",
    "travel.camp_dialog": "off-the-road.md#leave-some-in-camp",
    "travel.turn_row": "off-the-road.md",
    "travel.meanwhile": "party.md#split-the-party-or-retire-someone",
    "travel.rations_form": "the-journey.md#count-rations",
    "window.help": "the-line.md",
    "wounds": "healing.md",
}
"""By the folder or module of `tracker.ui` in which a widget is written."""


def page_for(widget: QWidget | None) -> str:
    """Return the page about a widget, or about the nearest one around it that has a page.

    A widget that only holds another module's form names that module in `help_module`.
    """
    while widget is not None:
        module = getattr(widget, "help_module", type(widget).__module__).removeprefix("tracker.ui.")
        if page := PAGES.get(module) or PAGES.get(module.partition(".")[0]):
            return page
        widget = widget.parentWidget()
    return FIRST_PAGE
