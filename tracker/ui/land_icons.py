"""The icon for each terrain, weather and camp. A GM's own name takes that of its category."""

from tracker.engine.model.land import Camp, Category, TerrainOrWeather

CAMP_ICONS = {Camp.SECURE: "house", Camp.SHELTERED: "tent", Camp.EXPOSED: "moon"}
_TERRAINS = {
    "countryside": "wheat",
    "hills": "mountain",
    "woods": "trees",
    "swamp": "waves-horizontal",
    "dense forest": "tree-pine",
    "mountains": "mountain-snow",
}
_WEATHERS = {
    **dict.fromkeys(("fair", "sunny", "crisp", "clear and cold"), "sun"),
    **dict.fromkeys(("cloudy", "overcast", "grey and cold"), "cloud"),
    **dict.fromkeys(("sleet", "freezing rain"), "cloud-hail"),
    "thunderstorms": "cloud-lightning",
    "gale": "wind",
    "rain": "cloud-rain",
    "snow": "cloud-snow",
    "hot and humid": "thermometer-sun",
    "pouring rain": "cloud-rain-wind",
    "blizzard": "snowflake",
    "baking heat": "flame",
}
_GOING = {Category.BAD: "mountain", Category.WORST: "mountain-snow"}
_SKIES = {Category.BAD: "cloud", Category.WORST: "cloud-lightning"}


def camp_icon(bed: tuple[Camp, bool]) -> str:
    camp, lodging = bed
    return "map-pin" if lodging else CAMP_ICONS[camp]


def terrain_icon(terrain: TerrainOrWeather) -> str:
    return _TERRAINS.get(terrain.name.casefold()) or _GOING.get(terrain.category, "sprout")


def weather_icon(weather: TerrainOrWeather | None) -> str:
    """Name the icon for a weather, or for one that is yet to be rolled."""
    if weather is None:
        return "dices"
    return _WEATHERS.get(weather.name.casefold()) or _SKIES.get(weather.category, "cloud-sun")
