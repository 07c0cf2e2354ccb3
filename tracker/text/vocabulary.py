"""The names of things, as the GM reads them."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Literal

from tracker.engine import limits
from tracker.engine.bidi import isolated
from tracker.engine.dice import Purpose
from tracker.engine.model.commands import Amount, Remedy, SortKey, Throw
from tracker.engine.model.events import Hazard
from tracker.engine.model.house_rules import BonusTable, Recovery, TravelDice
from tracker.engine.model.land import FAIR, Camp, TerrainOrWeather, Way
from tracker.engine.model.lineup import RosterGroup
from tracker.engine.model.member_sheet import Field, Value
from tracker.engine.model.state import Member, Stat, State, Status
from tracker.engine.travel.day_choices import Activity

if TYPE_CHECKING:  # numpy loads after the first paint
    from tracker.engine.odds.member_risk import Chance

BLANK = "–"
FORMER_MEMBER = "A former member"
STATUSES = {
    Status.TRAVELLING: "Travelling",
    Status.IN_CAMP: "In camp",
    Status.IN_TOWN: "In town",
    Status.IN_CARE: "In care",
    Status.AWAY: "Away",
    Status.DEAD: "Dead",
}
ACTIVITIES = {Activity.MARCH: "March", Activity.REST: "Bed rest", Activity.STAY: "Stay put"}
KEPT_FROM_PLAYERS = "Left out of summaries unless you ask for GM notes."
CLOAK_HELP = "A cloak, furs or the like make the weather one category better."
CAMPS = {Camp.SECURE: "Secure", Camp.SHELTERED: "Sheltered", Camp.EXPOSED: "Exposed"}
WAYS = {Way.NONE: "No path", Way.TRAIL: "Trail", Way.ROAD: "Road"}
REMEDIES = {Remedy.FIRST_AID: "First aid", Remedy.DRINK: "Strong drink"}
PURPOSES = {
    Purpose.WEATHER: "weather",
    Purpose.MARCH: "march",
    Purpose.NIGHT_WEATHER: "night's weather",
    Purpose.NIGHT: "exposed night",
    Purpose.STAT: "wounded stat",
    Purpose.BREATH: "breath",
    Purpose.FIRST_AID: "first aid",
    Purpose.DRINK: "drink",
    Purpose.DAMAGE: "damage",
    Purpose.HEALING: "healing",
    Purpose.HIT_POINTS: "hit points for the level",
    Purpose.ENCOUNTER: "encounter",
    Purpose.LOST: "getting lost",
    Purpose.RATIONS: "rations",
    Purpose.DURATION: "how long it lasts",
    Purpose.DRAIN: "points drained",
}
FIELDS = {
    Field.NAME: "Name",
    Field.CLASS: "Class",
    Field.LEVEL: "Level",
    Field.MAX_HP: "Max hp",
    Field.HP: "Current hp",
    Field.WEAR: "Wear",
    Field.STR: "STR",
    Field.PERCENTILE: "Exceptional STR",
    Field.DEX: "DEX",
    Field.CON: "CON",
    Field.STR_LOST: "STR lost",
    Field.DEX_LOST: "DEX lost",
    Field.CON_LOST: "CON lost",
    Field.GEAR: "Cloak",
    Field.HEALS_FIRST: "Heals first",
    Field.DAYS_OUT: "Days out",
    Field.MENDING: "Mending",
    Field.STATUS: "Status",
    Field.AWAY_REASON: "Why away",
    Field.EATS: "Eats rations",
    Field.AC: "AC",
    Field.PLAYER: "Player",
}
ROSTER_GROUPS = {group: STATUSES[Status[group.name]] for group in RosterGroup}
MODIFIERS = {
    n: f"Hazard {n:+}".replace("-", "−") if n else "Hazard ±0"
    for n in range(limits.HAZARD_MODIFIER.low, limits.HAZARD_MODIFIER.high + 1)
}
SORT_KEYS = {
    SortKey.NAME: "Name",
    SortKey.CLASS: "Class",
    SortKey.LEVEL: "Level",
    SortKey.MAX_HP: "Maximum hit points",
}
SETTINGS = {
    "travel_damage": "Travel damage",
    "wounds": "Wounds",
    "rest_rate": "A day of rest heals",
    "recovery": "Recovery",
    "travel_dice": "Travel dice",
    "camp_heals_wear": "Camp heals wear",
    "death_spiral": "Death spiral",
    "grievous": "Grievous wounds",
    "bonus_table": "Bonus table",
}
_SETTING_VALUES: dict[str | bool, str] = {
    Recovery.SPLIT: "Fights heal fast, the road heals slowly",
    Recovery.SLOW: "Everything heals slowly",
    Recovery.QUICK: "Everything heals overnight",
    TravelDice.BY_HP: "By hit points",
    TravelDice.BY_DAYS: "By days out",
    BonusTable.BX: "B/X",
    BonusTable.ODND: "OD&D",
    BonusTable.ADND: "AD&D",
    BonusTable.MODERN: "Modern",
    True: "On",
    False: "Off",
}
_MENDING = (
    "out of bed: healing starts over",
    "a wound has begun to heal",
    "a wound is a third healed",
    "a wound is half healed",
    "a wound is two thirds healed",
    "a wound is nearly healed",
)


def setting_text(value: str | bool | int) -> str:
    """Name the value of a house rule. The only one that is a number is the rate of rest."""
    if isinstance(value, bool | str):
        return _SETTING_VALUES[value]
    return counted(value, "hit point") if value else "1 hit point per level"


def number(value: int) -> str:
    return str(value).replace("-", "−")


def signed(value: int) -> str:
    return f"{value:+}".replace("-", "−")


def amount(value: Amount) -> str:
    if not isinstance(value, Throw):
        return str(value)
    dice = f"{value.number if value.number > 1 else ''}d{value.sides}"
    return dice + (signed(value.bonus) if value.bonus else "")


def from_to(one: int, other: int) -> str:
    low, high = sorted((one, other))
    return number(low) if low == high else f"{number(low)} to {number(high)}"


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count:,} {one if count == 1 else many or one + 's'}"


def listed(names: Sequence[str], most: int = 6) -> str:
    *others, last = (
        names if len(names) <= most else [*names[: most - 1], f"{len(names) - most + 1} more"]
    )
    return f"{', '.join(others)} and {last}" if others else last


def field_value(field: Field, value: Value) -> str:
    if value is None or value == "":
        return "blank"
    if field is Field.STATUS:
        return STATUSES[Status(str(value))].lower()
    if field is Field.HEALS_FIRST:
        return str(value).upper()
    if isinstance(value, bool):
        return "yes" if value else "no"
    return number(value) if isinstance(value, int) else isolated(value)


def class_and_level(member: Member) -> str:
    if member.level is None:
        return isolated(member.class_name)
    return f"{isolated(member.class_name) or 'Level'} {member.level}"


def hit_points(member: Member) -> str:
    return f"{number(member.hp)}/{member.max_hp}"


def hp_shares(member: Member) -> tuple[int, int, int]:
    """Split a bar of 100 into hit points, superficial loss and wear."""
    hp = -(-max(0, member.hp) * 100 // member.max_hp)
    wear = min(member.wear * 100 // member.max_hp, 100 - hp) if member.superficial else 100 - hp
    return hp, 100 - hp - wear, wear


def hp_warning(member: Member) -> Literal["", "half", "quarter"]:
    """Say whether a member is down to a half or a quarter, at which every bar changes colour."""
    left = hp_shares(member)[0]
    return "quarter" if left <= 25 else "half" if left <= 50 else ""


def score(member: Member, stat: Stat) -> str:
    """Write a score, as current and base if they differ."""
    base = member.base(stat)
    if base is None:
        return BLANK
    if member.is_lowered(stat):
        return f"{member.score(stat)}/{base}"
    if stat is Stat.STR and member.percentile:
        return f"{base}({member.percentile % 100:02})"
    return str(base)


def standing(member: Member) -> str:
    """Name a member's status, or what matters more than it: being laid out or wounded."""
    place = "" if member.status is Status.TRAVELLING else STATUSES[member.status]
    if member.laid_out:
        return f"Laid out, {place.lower()}" if place else "Laid out"
    return place or ("Wounded" if member.wounds else STATUSES[member.status])


def standing_and_why(member: Member) -> str:
    return ": ".join(filter(None, (standing(member), isolated(member.away_reason))))


def dead_for(member: Member, today: int) -> str:
    """Say how long a member has been dead, which decides whether they can be raised."""
    if member.died_on is None or member.died_on > today:
        return STATUSES[Status.DEAD]
    days = today - member.died_on
    return f"Dead {counted(days, 'day')}" if days else "Died today"


def rolled_weather(weather: TerrainOrWeather) -> str:
    return "fair weather" if weather == FAIR else weather.label.lower()


def mending(sixths: int) -> str:
    """Say how far bed rest has got with the next wound point."""
    return _MENDING[sixths]


def modifier_change(now: int | None, was: int | None) -> str:
    """Describe a score's modifier, as in "bonus +2" or "+1, was +2"."""
    if now is None:
        return ""
    if was is not None and was != now:
        return f"{signed(now)}, was {signed(was)}"
    return f"{'bonus' if now > 0 else 'penalty'} {signed(now)}" if now else "no bonus"


def breath_working(modifiers: Sequence[int]) -> str:
    """Write what is added to the breath die: its fixed penalty, and then the bonus for CON."""
    penalty, bonus = modifiers
    for_con = f", {'plus' if bonus > 0 else 'less'} {abs(bonus)} for CON" if bonus else ""
    return f"less {-penalty}{for_con}"


def hazard_sum(hazard: Hazard) -> str:
    parts = (f"{'−' if n < 0 else '+'} {isolated(name)} {abs(n)}" for name, n in hazard.parts)
    return " ".join(parts).removeprefix("+ ")


def percent(chance: "Chance") -> str:
    """Write a chance as a percentage. Only the impossible is 0%, and only the certain 100%."""
    if chance.certain or not chance.possible:
        return "100%" if chance.certain else "0%"
    return uncertain_percent(chance.value, "about " if chance.approximate else "")


def uncertain_percent(chance: float, about: str = "") -> str:
    """Write the chance of something that may or may not happen, never as 0% or 100%."""
    return "<1%" if chance < 0.01 else ">99%" if chance > 0.99 else f"{about}{round(chance * 100)}%"


def label_in(state: State, member_id: str) -> str:
    member = state.find(member_id)
    return member.label if member else FORMER_MEMBER
