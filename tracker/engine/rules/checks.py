"""Which hazard checks a day holds, and whom each falls on. Play, odds and previews all ask here."""

from typing import NamedTuple

from tracker.engine.dice import Purpose
from tracker.engine.model.commands import March, Night
from tracker.engine.model.day import Day
from tracker.engine.model.land import Camp, TerrainOrWeather
from tracker.engine.model.seasons import Season
from tracker.engine.model.state import Member, State, Status


class SoFar(NamedTuple):
    """What has been settled of a day already. By default, nothing."""

    marched: bool = False
    weather: TerrainOrWeather | None = None
    hurts: bool = True  # or else the campaign has no travel damage

    def tomorrow(self) -> "SoFar":
        return SoFar(hurts=self.hurts)


class HazardCheck(NamedTuple):
    """One roll against the Hazard Number, for a march or an exposed night."""

    march: March | None  # None: an exposed night
    weather: TerrainOrWeather | None  # None: yet to be rolled
    weather_roll: Purpose = Purpose.WEATHER  # the day's one roll, or one of the night's own
    season: Season | None = None
    hurts: bool = True  # or else it only settles the weather

    def falls_on(self, member: Member) -> bool:
        return self.hurts and (marches(member) if self.march else member.with_party)


def so_far(state: State) -> SoFar:
    return SoFar(state.marched, state.weather, state.rules.travel_damage)


def marches(member: Member) -> bool:
    return member.status is Status.TRAVELLING


def checks_ahead(known: SoFar, march: March | None, night: Night | None) -> list[HazardCheck]:
    """List the hazard checks that this march and this night hold, in order."""
    checks = []
    if march:
        known = known._replace(marched=True, weather=march.weather or known.weather)
        checks.append(HazardCheck(march, known.weather, season=march.season))
    if night and night.camp is Camp.EXPOSED:
        checks.append(_exposed_night(known, night)._replace(season=night.season))
    return [check._replace(hurts=known.hurts) for check in checks]


def has_a_check(state: State, today: Day) -> bool:
    return any(check.hurts for check in checks_ahead(so_far(state), *today))


def _exposed_night(known: SoFar, night: Night) -> HazardCheck:
    """Return the night's check, in the weather that it names, rolls or takes from the day."""
    if night.weather:
        return HazardCheck(None, night.weather)
    if night.roll_weather and known.marched:
        return HazardCheck(None, None, Purpose.NIGHT_WEATHER)
    return HazardCheck(None, known.weather)
