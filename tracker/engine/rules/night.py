"""The night that ends a day."""

from typing import NamedTuple

from msgspec.structs import replace

from tracker.engine import limits
from tracker.engine.errors import Refused
from tracker.engine.model.commands import Night
from tracker.engine.model.events import DayEnded
from tracker.engine.model.house_rules import Rules
from tracker.engine.model.land import Camp
from tracker.engine.model.state import Fight, Member, State, Status
from tracker.engine.model.trips import count_day
from tracker.engine.rules.checks import checks_ahead, so_far
from tracker.engine.rules.conditions import a_night, count_down
from tracker.engine.rules.hazard import roll_check
from tracker.engine.rules.loss import regain
from tracker.engine.rules.outcome import Outcome
from tracker.engine.rules.places import be_at
from tracker.engine.rules.rations import eat
from tracker.engine.rules.recovery import restore
from tracker.engine.rules.reminders import announce_reminders
from tracker.engine.rules.secret_checks import chances_in_camp, roll_secret_checks
from tracker.engine.rules.turns import end_the_turns
from tracker.engine.rules.wounds import BED_REST, PHYSICIANS_CARE, Care, mend


class Relief(NamedTuple):
    """What a night does for one member."""

    superficial: bool = False
    wear: int = 0
    care: Care | None = None  # None: it is no bed rest

    @property
    def sixths(self) -> int:
        return self.care.sixths if self.care else 0

    def given_to(self, member: Member) -> Member:
        superficial = member.superficial if self.superficial else 0
        return regain(member, superficial=superficial, wear=self.wear)


def night_of(member: Member, night: Night) -> Night:
    """Return the party's night as this member has it, which depends on their status."""
    if member.status in (Status.IN_TOWN, Status.IN_CARE):
        return Night(Camp.SECURE, rest=True, physician=member.status is Status.IN_CARE)
    rest = (night.rest or member.status is Status.IN_CAMP) and member.id not in night.up
    return replace(night, rest=rest)


def lodged_in(state: State) -> Camp:
    """Return the camp of a party that has marched towards its lodging."""
    return Camp.SECURE if state.whereabouts.place else Camp.SHELTERED


def could_be_up(member: Member, night: Night) -> bool:
    """Return whether the day is rest for this member, unless they are named as up and about."""
    return member.with_party and night_of(member, replace(night, up=())).rest


def has_physician(night: Night) -> bool:
    return night.physician and night.camp is Camp.SECURE


def is_bed_rest(member: Member, night: Night) -> bool:
    """Return whether the day that this night ends was spent in bed, whether or not it heals."""
    own = night_of(member, night)
    return own.rest and not own.broken and own.camp is not Camp.EXPOSED


def relief(member: Member, night: Night, rules: Rules) -> Relief:
    """Work out what this night gives back to one member."""
    own = night_of(member, night)
    if own.broken or own.camp is Camp.EXPOSED or member.cannot_heal:
        return Relief()
    secure = own.camp is Camp.SECURE
    mends_wear = secure or own.rest or rules.camp_heals_wear
    care = PHYSICIANS_CARE if has_physician(own) else BED_REST
    rate = rules.rest_rate or max(1, member.level or 0)
    return Relief(True, rate if mends_wear else 0, care if own.rest else None)


def left_unhealed(state: State, night: Night) -> list[Member]:
    """List the wounded for whom the day that this night ends is no bed rest."""
    wounded = (member for member in state.in_play if member.wounds and not member.cannot_heal)
    return [member for member in wounded if not is_bed_rest(member, night)]


def days_out_after(member: Member, night: Night, days_out: int) -> int:
    own = night_of(member, night)
    return 0 if own.camp is Camp.SECURE or own.safe_day else days_out + 1


def pass_night(outcome: Outcome, night: Night) -> None:
    """Play the night: any check, then healing and food, and then the next morning begins."""
    if night.rest and outcome.state.marched:
        raise Refused("A day with a march cannot be a rest day.")
    be_at(outcome, limits.PLACE.check(night.where))
    end_the_turns(outcome)
    for check in checks_ahead(so_far(outcome.state), None, night):
        roll_check(outcome, check)
    roll_secret_checks(outcome, chances_in_camp(outcome.state, night))
    for member in outcome.state.in_play:
        given = relief(member, night, outcome.state.rules)
        rested = mend(outcome, restore(outcome, member, given.given_to(member)), given.care)
        rested = outcome.put(
            replace(rested, days_out=days_out_after(member, night, member.days_out))
        )
        count_down(outcome, rested, a_night(is_bed_rest(member, night)))
    eat(outcome, night.camp)
    _end_day(outcome, night)
    announce_reminders(outcome)


def _end_day(outcome: Outcome, night: Night) -> None:
    state = outcome.state
    outcome.update(day=state.day + 1, marched=False, weather=None, fight=Fight.NONE, due=())
    if night.camp is Camp.SECURE:
        outcome.update(miles_out=0, lost=False)
    outcome.update(trip_days=count_day(state, night.trips))
    outcome.emit(DayEnded())
