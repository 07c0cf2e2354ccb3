"""The form that goes with each command."""

from collections.abc import Callable
from typing import Any

from tracker.engine import commands as do
from tracker.ui.forms import breath, fight, magic, member, rules, travel, writing
from tracker.ui.forms.context import Build, Context


def _no_inputs(_context: Context, command: do.Command) -> Build:
    return lambda: command


_FORMS: dict[type, Callable[[Context, Any], Build]] = {
    do.RollWeather: _no_inputs,
    do.March: travel.march_form,
    do.Night: travel.night_form,
    do.Hit: fight.hit_form,
    do.Aid: fight.aid_form,
    do.EndFight: breath.end_fight_form,
    do.GiveBack: fight.give_back_form,
    do.PassHours: fight.hours_form,
    do.Sleep: _no_inputs,
    do.Magic: magic.magic_form,
    do.AddMember: member.sheet_form,
    do.EditMember: member.sheet_form,
    do.MoveMember: member.move_form,
    do.RemoveMember: member.remove_form,
    do.ChangeRules: rules.rules_form,
    do.SetDay: writing.day_form,
    do.AddNote: writing.note_form,
    do.DescribeWound: writing.wound_form,
    do.WriteEpitaph: writing.epitaph_form,
    do.WritePrivateNote: writing.private_note_form,
}


def fill_form(context: Context, command: do.Command) -> Build:
    """Add the rows for `command` to the context's form, showing its present values."""
    return _FORMS[type(command)](context, command)
