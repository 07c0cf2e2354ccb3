"""Seasons, which name rolled weather and may make it better or worse."""

from msgspec import Struct

# The lowest total of each name in a season's list.
NAMED_FROM = (2, 3, 4, 5, 8)


class Season(Struct, frozen=True):
    """A season's names for rolled weather, and what it adds to the dice.

    Each march and night carries its season, so that a new calendar never rewrites their weather.
    """

    name: str
    weathers: tuple[str, ...]  # one for each of `NAMED_FROM`
    modifier: int = 0  # added to the weather dice


SPRING = Season("Spring", ("Pouring rain", "Sleet", "Rain", "Cloudy", "Mild"))
SUMMER = Season("Summer", ("Baking heat", "Thunderstorms", "Hot and humid", "Hazy", "Sunny"))
AUTUMN = Season("Autumn", ("Pouring rain", "Gale", "Rain", "Overcast", "Crisp"))
WINTER = Season("Winter", ("Blizzard", "Freezing rain", "Snow", "Grey and cold", "Clear and cold"))
SEASONS = (SPRING, SUMMER, AUTUMN, WINTER)
