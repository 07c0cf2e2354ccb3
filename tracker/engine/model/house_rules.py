"""The house-rule settings."""

from enum import StrEnum

from msgspec import Struct


class Recovery(StrEnum):
    SPLIT = "split"
    SLOW = "slow"
    QUICK = "quick"


class TravelDice(StrEnum):
    BY_HP = "by_hp"
    BY_DAYS = "by_days"


class BonusTable(StrEnum):
    BX = "bx"
    ODND = "odnd"
    ADND = "adnd"
    MODERN = "modern"


class Rules(Struct, frozen=True, forbid_unknown_fields=True):
    recovery: Recovery = Recovery.SPLIT
    travel_dice: TravelDice = TravelDice.BY_HP
    camp_heals_wear: bool = False
    death_spiral: bool = False
    grievous: bool = False
    bonus_table: BonusTable = BonusTable.BX
    travel_damage: bool = True
    wounds: bool = True
    rest_rate: int = 0  # wear healed by a day of rest; 0 is 1 per level
