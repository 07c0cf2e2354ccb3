"""The pages of Settings. Each fills a form, and reads it into whatever there is to save."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from tracker.engine.model.commands import ChangeJourney, ChangeRules, Command
from tracker.storage.preferences import LARGEST_TEXT, SMALLEST_TEXT, TEXT_STEP
from tracker.ui.actions import THEMES
from tracker.ui.bridge import Bridge
from tracker.ui.calendar.editor import CalendarEditor
from tracker.ui.dialogs.form_context import Context
from tracker.ui.settings.house_rules_form import rules_form
from tracker.ui.settings.journey_form import journey_form
from tracker.ui.settings.land import LandEditor
from tracker.ui.widgets.controls import Dropdown, Tick
from tracker.ui.widgets.text import Label


class Changes(NamedTuple):
    """What a page has to save: commands for the journal, or a write outside it."""

    commands: Sequence[Command] = ()
    write: Callable[[], None] | None = None
    keeps_its_words: bool = True  # or else what was typed on it goes unused


Read = Callable[[], Changes]
"""Reads a page. Raises `Refused` for a bad entry."""


class SettingsPage(NamedTuple):
    fill: Callable[[Context, Bridge], Read]
    help_page: str
    has_tables: bool = False  # and so needs a wide window


def _house_rules(context: Context, _bridge: Bridge) -> Read:
    build = rules_form(context, ChangeRules({}))
    return lambda: Changes([build()])


def _journey(context: Context, _bridge: Bridge) -> Read:
    build = journey_form(context, ChangeJourney({}))
    return lambda: Changes([build()])


def _calendar(context: Context, bridge: Bridge) -> Read:
    campaign = bridge.campaign
    editor = CalendarEditor(
        context.form, campaign.calendar, campaign.state.day, campaign.earlier_calendars
    )

    def read() -> Changes:
        calendar = editor.read()
        write = partial(campaign.set_calendar, calendar) if calendar != campaign.calendar else None
        return Changes(write=write, keeps_its_words=editor.is_in_use)

    return read


def _land(context: Context, bridge: Bridge) -> Read:
    editor = LandEditor(context.form, context.land, context.state.journey)

    def read() -> Changes:
        land, *renames = editor.read()
        is_new = land != bridge.campaign.land
        return Changes(write=partial(bridge.campaign.set_land, land, *renames) if is_new else None)

    return read


def _this_computer(context: Context, bridge: Bridge) -> Read:
    form, preferences = context.form, bridge.preferences
    hint = "The players roll at the table, and you type the faces into one sheet for the party."
    real = form.add("Dice", Tick("Use real dice", preferences.real_dice), hint=hint)
    theme = form.add("Theme", Dropdown("Theme", THEMES.items()).select(preferences.theme).snug())
    percents = sorted(
        {*range(SMALLEST_TEXT, LARGEST_TEXT + 1, TEXT_STEP), preferences.text_percent}
    )
    size = Dropdown("Text size", [(each, f"{each}%") for each in percents])
    form.add("Text size", size.select(preferences.text_percent).snug())
    form.add_wide(Label("These hold for every campaign.", "muted"))

    def write() -> None:
        bridge.use_real_dice(real.isChecked())
        bridge.look_chosen.emit(theme.value, size.value)

    return lambda: Changes(write=write)


PAGES = {
    "House rules": SettingsPage(_house_rules, "rules.md"),
    "Journey": SettingsPage(_journey, "the-journey.md#count-miles"),
    "Calendar": SettingsPage(_calendar, "the-journey.md", has_tables=True),
    "Terrain and weather": SettingsPage(
        _land, "travel.md#add-your-own-terrain-or-weather", has_tables=True
    ),
    "Dice and looks": SettingsPage(_this_computer, "window.md#roll-real-dice"),
}
