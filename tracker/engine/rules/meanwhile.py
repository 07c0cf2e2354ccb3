"""A day for members who are away, while the party's own stands still."""

from msgspec.structs import replace

from tracker.engine.errors import Refused
from tracker.engine.model.commands import Meanwhile
from tracker.engine.model.state import Member, State, Status
from tracker.engine.rules.falls import report_falls
from tracker.engine.rules.march import march
from tracker.engine.rules.night import pass_night
from tracker.engine.rules.outcome import Outcome


def as_their_own_party(state: State, member_ids: tuple[str, ...]) -> State:
    """Return a state in which only these members travel, with no miles, rations or checks."""
    members = (replace(m, status=Status.TRAVELLING) for m in state.members if m.id in member_ids)
    return State(state.day, tuple(members), state.rules)


def days_behind(state: State, member: Member) -> int:
    """Return how many of the party's days a member has missed. It is below 0 if they are ahead."""
    return 0 if member.own_day is None else state.day - member.own_day


def with_own_days(state: State) -> State:
    """Return the state with a day of their own for each who has gone away, and for nobody else."""
    members = tuple(
        replace(member, own_day=state.next_whole_day if member.own_day is None else None)
        if (member.status is Status.AWAY) == (member.own_day is None)
        else member
        for member in state.members
    )
    return replace(state, members=members)


def pass_day_apart(outcome: Outcome, command: Meanwhile) -> None:
    """Play one day for members who are away, and change nothing else."""
    if not command.members:
        raise Refused("Tick whom it is for.")
    for member in map(outcome.state.member, command.members):
        if member.status is not Status.AWAY:
            raise Refused(f"{member.label} is not away.")
    morning = as_their_own_party(outcome.state, command.members)
    apart = Outcome(morning, outcome.dice)
    if command.march:
        march(apart, command.march)
        report_falls(apart, morning)  # the night may have them up again
    pass_night(apart, command.night)
    for member in apart.state.members:
        own_day = outcome.state.day - days_behind(outcome.state, member) + 1
        outcome.put(replace(member, status=Status.AWAY, own_day=own_day))
    outcome.events += apart.events
