"""The numbers in the rules, for the rules themselves and for the words that explain them."""

HAZARD_DIE = 6  # sides
HP_PER_HAZARD_DIE = 10
DAYS_PER_HAZARD_DIE = 3
HALVED_UNDER_HP = 10

WEATHER_DICE, WEATHER_DIE = 2, 6

SECRET_CHECK_DIE = 6  # for an encounter, and for getting lost

BREATH_DIE = 6
BREATH_PENALTY = -2
AID_DIE = 3
MAX_HP_PER_HOURLY_POINT = 10

SIXTHS_IN_BED = 2
SIXTHS_WITH_PHYSICIAN = 3
SIXTHS_PER_POINT = 6

TURNS_PER_HOUR, MINUTES_PER_HOUR = 6, 60
HOURS_OF_SLEEP = 8
DAYS_PER_WEEK = 7
