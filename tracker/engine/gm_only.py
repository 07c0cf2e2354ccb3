"""What is for the GM alone, and stays out of what players are given."""

from typing import assert_never

from tracker.engine import commands as do


def is_gm_note(command: do.Command) -> bool:
    match command:
        case do.AddNote() | do.WritePrivateNote():
            return True
        case do.RollWeather() | do.March() | do.Night() | do.SetDay() | do.ChangeRules():
            return False
        case do.Hit() | do.GiveBack() | do.Aid() | do.EndFight() | do.Magic():
            return False
        case do.PassHours() | do.Sleep() | do.DescribeWound() | do.WriteEpitaph():
            return False
        case do.AddMember() | do.EditMember() | do.MoveMember() | do.RemoveMember():
            return False
    assert_never(command)
