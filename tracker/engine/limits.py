"""What may be entered, and the message for what may not."""

import re
from typing import NamedTuple

from tracker.engine.errors import Refused
from tracker.engine.rule_numbers import SECRET_CHECK_DIE, SIXTHS_PER_POINT, TURNS_PER_HOUR

_WHOLE_NUMBER = re.compile(r"[+-]?\d{1,9}")
_PLAIN_SIGNS = str.maketrans("−\uff0d\uff0b", "--+")
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]+")


class Range(NamedTuple):
    """The whole numbers that may be entered for something, and its name in a refusal."""

    label: str
    low: int
    high: int

    def check(self, value: object) -> int:
        if type(value) is not int or not self.low <= value <= self.high:
            raise Refused(
                f"{self.label} must be a whole number from {self.low:,} to {self.high:,}."
            )
        return value

    def parse(self, text: str) -> int:
        digits = text.strip().translate(_PLAIN_SIGNS)
        return self.check(int(digits) if _WHOLE_NUMBER.fullmatch(digits) else None)


class Length(NamedTuple):
    """The length that a text may have, and its name in a refusal."""

    label: str
    most: int
    required: bool = False

    def check(self, value: object) -> str:
        """Return the text on one line and without padding. Raises `Refused` past the limit."""
        return self.check_lines(_CONTROLS.sub(" ", str(value or "")))

    def check_lines(self, value: str) -> str:
        """Do as `check` does, but keep the line breaks."""
        text = value.strip()
        if self.required and not text:
            raise Refused(f"{self.label} cannot be blank.")
        if len(text) > self.most:
            raise Refused(f"{self.label} can have at most {self.most:,} characters.")
        return text


MOST_MEMBERS = 100
MOST_ROUTES = 3
MOST_MONTHS = 100
MOST_WEEKDAYS = 30
MOST_SEASONS = 12
MOST_REMINDERS = 100
MOST_CONDITIONS = 10  # on one member

LEVEL = Range("Level", 0, 99)
LEVELS = Range("The levels", 1, LEVEL.high)
MAX_HP = Range("Maximum hit points", 1, 999)
HP = Range("Hit points", -9_999, MAX_HP.high)
HP_GAINED = MAX_HP._replace(label="The hit points")
WEAR = Range("Wear", 0, HP.high - HP.low)
SCORE = Range("A score", 1, 30)
PERCENTILE = Range("Exceptional strength", 1, 100)
POINTS_LOST = Range("Points lost", 0, SCORE.high)
MENDING = Range("Mending", 0, SIXTHS_PER_POINT - 1)
DRAIN = Range("A drain", 1, SCORE.high)
DURATION = Range("A condition's time", 1, 999)
REST_RATE = Range("The rate of rest", 0, 9)
DAYS_OUT = Range("Days out", 0, 9_999)
DAMAGE = Range("Damage", 1, 9_999)
HEALING = DAMAGE._replace(label="Hit points given back")
DICE = Range("The number of dice", 1, 99)
SIDES = Range("A die's sides", 2, 100)
DICE_BONUS = Range("What is added to dice", -99, 99)
BONUS = Range("A bonus", -20, 20)
HOURS = Range("Hours", 1, 24)
TURNS = Range("Turns", 1, HOURS.high * TURNS_PER_HOUR)
ROUNDS = Range("Rounds", 1, 999)
WEAR_HEALED = Range("Wear healed", 1, 9_999)
DAYS = Range("Days", 1, 365)
DAY = Range("The day", 1, 999_999)
MILES = Range("A day's distance", 0, 999)
PACE = Range("The pace", 1, MILES.high)
HEX = Range("A hex", 1, MILES.high)
DISTANCE = Range("A leg's length", 1, 99_999)
SPEED = Range("A terrain's speed", 1, 400)
CHANCE_IN_SIX = Range("A chance in six", 0, SECRET_CHECK_DIE)
HAZARD_MODIFIER = Range("The hazard modifier", -3, 3)
RATIONS = Range("Rations", 0, 99_999)
REPEAT = Range("The days between repeats", 1, 9_999)
YEAR = Range("The year", -99_999, 99_999)
MONTH_DAYS = Range("A month's days", 1, 999)
DAY_OF_MONTH = Range("The day of the month", 1, MONTH_DAYS.high + 1)
LEAP_EVERY = Range("The years between leap years", 1, 9_999)
SEASON_MODIFIER = Range("A season's modifier", -2, 2)

NAME = Length("A name", 80, required=True)
CLASS = Length("A class", 80)
ARMOUR_CLASS = Length("An AC", 20)
PLAYER = Length("A player's name", 40)
CONDITION = Length("A condition", 40, required=True)
PLACE = Length("A place", 80)
CAUSE = Length("A cause", 200)
DESCRIPTION = Length("A description", 200)
EPITAPH = Length("An epitaph", 200)
AWAY_REASON = Length("A reason", 80)
REMINDER = Length("A reminder", 200, required=True)
LINE = Length("A line", 1_000)
NOTE = Length("A note", 5_000)
