"""How far a march goes."""

from fractions import Fraction
from math import floor

from msgspec.structs import replace

from tracker.engine import limits
from tracker.engine.model.commands import March
from tracker.engine.model.land import ONE_BETTER, Category, TerrainOrWeather, Way
from tracker.engine.rules.outcome import Outcome

SPEEDS = {
    Category.GOOD: Fraction(1),
    Category.AVERAGE: Fraction(1),
    Category.BAD: Fraction(2, 3),
    Category.WORST: Fraction(1, 2),
}
_ON_A_ROAD = Fraction(3, 2)


def speed(terrain: TerrainOrWeather, way: Way) -> Fraction:
    """Return the share of the party's pace that it makes over this terrain and path.

    A trail never slows a terrain that has a speed of its own.
    """
    own = SPEEDS[terrain.category] if terrain.speed is None else Fraction(terrain.speed, 100)
    if way is Way.TRAIL:
        return max(own, SPEEDS[ONE_BETTER[terrain.category]])
    return own * _ON_A_ROAD if way is Way.ROAD else own


def whole_miles(miles: Fraction) -> int:
    """Round to the nearest mile, with halves up."""
    return floor(miles + Fraction(1, 2))


def usual_miles(pace: int, terrain: TerrainOrWeather, way: Way) -> int:
    return min(whole_miles(pace * speed(terrain, way)), limits.MILES.high)


def miles_of(march: March, pace: int) -> int:
    if march.miles is None:
        return usual_miles(pace, march.terrain, march.way)
    return limits.MILES.check(march.miles)


def count_miles(outcome: Outcome, march: March, *, is_lost: bool) -> int | None:
    """Add a march's miles to the totals and return them, or None if miles are not counted.

    A party that is lost walks a whole day, even where its route had a short one.
    """
    state = outcome.state
    if state.journey.pace is None:
        return None
    walked = replace(march, miles=None) if is_lost and march.miles_by_route else march
    miles = miles_of(walked, state.journey.pace)
    outcome.update(miles=state.miles + miles, miles_out=state.miles_out + miles)
    return miles
