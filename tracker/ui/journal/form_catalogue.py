"""The form in which each command is corrected."""

from typing import assert_never

from tracker.engine.model import commands as do
from tracker.ui.calendar.reminders import drop_form, reminder_form, turn_reminder_form
from tracker.ui.conditions.form import condition_form, ending_form
from tracker.ui.dialogs.form_context import Build, Context
from tracker.ui.fight import forms as fight
from tracker.ui.fight.breath_form import end_fight_form
from tracker.ui.healing.magic_form import magic_form
from tracker.ui.journal.note_form import note_form
from tracker.ui.roster import forms as roster
from tracker.ui.roster.level_up import level_form
from tracker.ui.settings.house_rules_form import rules_form
from tracker.ui.settings.journey_form import journey_form
from tracker.ui.travel import forms as travel
from tracker.ui.travel.meanwhile import meanwhile_form
from tracker.ui.travel.rations_form import rations_form
from tracker.ui.wounds import forms as wounds


def fill_form(context: Context, command: do.Command) -> Build:
    """Add the rows for `command` to the context's form, showing its present values."""
    match command:
        case do.RollWeather() | do.Sleep() | do.BeginEvening() | do.GiveUpDestination():
            return lambda: command
        case do.March():
            return travel.march_form(context, command)
        case do.Night():
            return travel.night_form(context, command)
        case do.Arrive():
            return travel.place_form(context, command)
        case do.SetDay():
            return travel.day_form(context, command)
        case do.Meanwhile():
            return meanwhile_form(context, command)
        case do.ChangeJourney():
            return journey_form(context, command)
        case do.ChangeRations():
            return rations_form(context, command)
        case do.AddReminder():
            return reminder_form(context, command)
        case do.AddTurnReminder():
            return turn_reminder_form(context, command)
        case do.DropReminder():
            return drop_form(context, command)
        case do.SortParty():
            return roster.sort_form(context, command)
        case do.Hit():
            return fight.hit_form(context, command)
        case do.GiveBack():
            return fight.give_back_form(context, command)
        case do.Aid():
            return fight.aid_form(context, command)
        case do.PassTime():
            return fight.time_form(context, command)
        case do.EndFight():
            return end_fight_form(context, command)
        case do.Magic():
            return magic_form(context, command)
        case do.AddMember() | do.EditMember():
            return roster.sheet_form(context, command)
        case do.ChangeLevel():
            return level_form(context, command)
        case do.GiveCondition():
            return condition_form(context, command)
        case do.EndCondition():
            return ending_form(context, command)
        case do.MoveMember():
            return roster.move_form(context, command)
        case do.RemoveMember():
            return roster.remove_form(context, command)
        case do.ChangeRules():
            return rules_form(context, command)
        case do.AddNote():
            return note_form(context, command)
        case do.DescribeWound():
            return wounds.wound_form(context, command)
        case do.WriteEpitaph():
            return wounds.epitaph_form(context, command)
        case do.WritePrivateNote():
            return wounds.private_note_form(context, command)
    assert_never(command)
