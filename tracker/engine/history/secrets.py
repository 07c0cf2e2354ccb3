"""What is for the GM alone, and stays out of what players are given.

Nothing is public by default. mypy asks for a choice on each new command, event and kind of dice,
and a new field of the state is left out until it is listed here.
"""

from typing import TypeVar, assert_never

from msgspec.structs import replace

from tracker.engine.dice import Purpose
from tracker.engine.model import commands as do
from tracker.engine.model import events as ev
from tracker.engine.model.journey_settings import Journey
from tracker.engine.model.state import Member, State
from tracker.engine.play import Entry, EntrySummary

E = TypeVar("E", bound=ev.Event)

_PUBLIC_SETTINGS = "pace", "kilometres", "hex_miles", "rations"
_PUBLIC_STATE = (
    *("day", "rules", "marched", "weather", "fight", "fight_lineup", "turn"),
    *("where", "has_left", "miles_on", "destination", "miles", "miles_out", "hungry_days"),
)


def is_secret(entry: Entry | EntrySummary) -> bool:
    """Return whether an entry has nothing that the players may see."""
    if _is_gm_note(entry.command):
        return True
    if isinstance(entry.command, do.ConditionCommand):
        return not _publicly_affected(entry)
    return not any(map(_is_public, entry.events))


def _is_gm_note(command: do.Command) -> bool:
    """Return whether the whole command is the GM's secret."""
    match command:
        case do.AddNote():
            return not command.shared
        case do.GiveCondition() | do.EndCondition():
            return False  # each member's may be secret or not
        case do.WritePrivateNote() | do.AddReminder() | do.AddTurnReminder() | do.DropReminder():
            return True
        case do.RollWeather() | do.March() | do.Night() | do.SetDay() | do.ChangeRules():
            return False
        case do.Meanwhile() | do.SortParty() | do.ChangeJourney() | do.ChangeRations():
            return False
        case do.Hit() | do.GiveBack() | do.Aid() | do.EndFight() | do.Magic():
            return False
        case do.PassTime() | do.Sleep() | do.DescribeWound() | do.WriteEpitaph():
            return False
        case do.BeginEvening() | do.Arrive() | do.GiveUpDestination():
            return False
        case (
            do.AddMember()
            | do.EditMember()
            | do.ChangeLevel()
            | do.MoveMember()
            | do.RemoveMember()
        ):
            return False
    assert_never(command)


def for_players(entry: Entry) -> Entry | None:
    """Return the entry without its secrets, or None if that leaves nothing to tell."""
    if is_secret(entry):
        return None
    return replace(
        entry,
        command=_without_secrets(entry),
        dice=tuple(roll for roll in entry.dice if _are_public_dice(roll.purpose)),
        events=tuple(map(without_rolled_time, filter(_is_public, _but_its_dice(entry)))),
        state=state_for_players(entry.state),
    )


def state_for_players(state: State) -> State:
    """Return the state with only its public fields."""
    journey = Journey(**{name: getattr(state.journey, name) for name in _PUBLIC_SETTINGS})
    members = tuple(_member_for_players(m) if m.conditions else m for m in state.members)
    public = {name: getattr(state, name) for name in _PUBLIC_STATE}
    return State(journey=journey, members=members, **public)


def without_rolled_time(event: E) -> E:
    """Return an event with none of a condition's time left, if that came from dice."""
    if isinstance(event, ev.ConditionEvent) and event.condition.rolled:
        return replace(event, condition=replace(event.condition, left=0))
    return event


def _member_for_players(member: Member) -> Member:
    """Return a member without secret conditions. One whose time was rolled has no known end."""
    shown = (replace(c, left=0, clock=None) if c.rolled else c for c in member.public_conditions)
    return replace(member, conditions=tuple(shown))


def _but_its_dice(entry: Entry) -> list[ev.Event]:
    """List an entry's events, without the roll of a condition's time."""
    if not isinstance(entry.command, do.GiveCondition):
        return list(entry.events)
    return [e for e in entry.events if not isinstance(e, ev.AmountRolled) or e.drains]


def _publicly_affected(entry: Entry | EntrySummary) -> tuple[str, ...]:
    """Return the ids of those who gain or lose a condition that the players can see."""
    changes = (event for event in entry.events if isinstance(event, ev.ConditionEvent))
    return tuple(event.member for event in changes if not event.condition.secret)


def _without_secrets(entry: Entry) -> do.Command:
    """Return an entry's command without its secret parts.

    A march is given as it turned out, since how it was planned would show that the party was lost.
    """
    match command := entry.command:
        case do.March():
            passed = (e.place for e in entry.events if isinstance(e, ev.Arrived) and e.goes_on)
            here = entry.state.whereabouts
            where, arrives = here.place or here.destination, not here.destination
            outcome = {"where": where, "arrives": arrives, "passes": tuple(passed)}
            own_miles = None if command.miles_by_route else command.miles
            unplanned = {
                "miles": own_miles,
                "miles_by_route": False,
                "miles_beyond": 0,
                "trips": (),
            }
            return replace(command, **outcome, **unplanned, counts_if_lost=True)
        case do.ChangeJourney(changes=changes):
            return do.ChangeJourney({k: v for k, v in changes.items() if k in _PUBLIC_SETTINGS})
        case do.SetDay():
            return do.SetDay(command.day)
        case do.PassTime():
            return replace(command, cut_short_by=0)
        case do.GiveCondition():
            return do.GiveCondition(_publicly_affected(entry), command.label)
        case do.EndCondition():
            ended = (e.condition for e in entry.events if isinstance(e, ev.ConditionEnded))
            name = next(each.name for each in ended if not each.secret)
            return do.EndCondition(_publicly_affected(entry), name)
    return command


def _is_public(event: ev.Event) -> bool:
    match event:
        case ev.Noted():
            return event.shared
        case ev.ConditionGiven() | ev.ConditionEnded():
            return not event.condition.secret
        case ev.JourneyChanged():
            return event.setting in _PUBLIC_SETTINGS
        case ev.SecretCheckRolled() | ev.PrivateNoteWritten():
            return False
        case ev.ReminderSet() | ev.TurnReminderSet() | ev.ReminderDropped() | ev.ReminderDue():
            return False
        case ev.WeatherRolled() | ev.HazardFaced() | ev.Checked() | ev.Travelled() | ev.Arrived():
            return True
        case ev.RationsEaten() | ev.DayEnded() | ev.TimePassed() | ev.FightClosed():
            return True
        case ev.AmountRolled() | ev.Struck() | ev.Wounded() | ev.PointsLost() | ev.LaidOut():
            return True
        case ev.Recovered() | ev.Restored() | ev.Mended() | ev.WoundHealed() | ev.BackUp():
            return True
        case ev.AidUnused() | ev.MagicWasted() | ev.WoundDescribed() | ev.EpitaphWritten():
            return True
        case ev.Joined() | ev.Left() | ev.Moved() | ev.Sorted() | ev.Edited():
            return True
        case ev.LevelGained() | ev.LevelLost() | ev.Died() | ev.Revived():
            return True
        case ev.RuleChanged() | ev.DaySet() | ev.EveningBegun() | ev.DestinationGivenUp():
            return True
    assert_never(event)


def _are_public_dice(purpose: Purpose) -> bool:
    match purpose:
        case Purpose.ENCOUNTER | Purpose.LOST | Purpose.DURATION:
            return False
        case Purpose.WEATHER | Purpose.MARCH | Purpose.NIGHT_WEATHER | Purpose.NIGHT:
            return True
        case Purpose.DAMAGE | Purpose.STAT | Purpose.HEALING | Purpose.HIT_POINTS:
            return True
        case Purpose.BREATH | Purpose.FIRST_AID | Purpose.DRINK | Purpose.RATIONS | Purpose.DRAIN:
            return True

    assert_never(purpose)
